/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clock/clock-values.h"
#include "formats/osu/osu-old-objects.h"
#include "formats/osu/osu-settings.h"
#include "formats/osu/osu.h"
#include "formats/text/append.h"
#include "formats/text/encoding.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

typedef struct
{
  GString *out;
  const TactusSong *song;
  const TactusChart *chart;
  int lanes;
  double delay_ms;
  guint n_bad_names; /* File names that had to be changed to fit on their line. */
} Writer;

static void
append_time (Writer *writer, double time_ms, char separator)
{
  tactus_clock_append_ms (writer->out, time_ms - writer->delay_ms);
  g_string_append_c (writer->out, separator);
}

static void
append_int (Writer *writer, int value, char separator)
{
  tactus_clock_append_ms (writer->out, value);
  g_string_append_c (writer->out, separator);
}

/* The format has no escapes, so the characters that would end the name are replaced. */
static void
append_name (Writer *writer, const char *name, const char *separators)
{
  if (*name == '\0')
    return;

  g_autofree char *line = tactus_text_dup_line (name);

  writer->n_bad_names += strpbrk (line, separators) != NULL;
  g_string_append (writer->out, g_strdelimit (line, separators, '_'));
}

static void
append_quoted_name (Writer *writer, const char *name)
{
  g_string_append_c (writer->out, '"');
  append_name (writer, name, "\"");
  g_string_append_c (writer->out, '"');
}

/* Ends the line with a comma and `rest`, unless that is empty. */
static void
end_line (Writer *writer, const char *rest)
{
  tactus_text_append_line (writer->out, *rest != '\0' ? "," : "", rest, "");
}

/* A break, a video or a sound. `type` starts the line, unless the file spelled that otherwise. */
static void
write_event (Writer *writer, const TactusClockEvent *timed, const char *type)
{
  const TactusEvent *event = timed->event;
  const TactusProperties *fields = tactus_event_get_fields (event);
  const TactusProperties *file =
      tactus_properties_get_map (tactus_note_get_properties (event), "osu/file");
  const char *name = tactus_properties_get_text (fields, "file", "");
  gboolean is_break = tactus_event_is_kind (event, TACTUS_OSU_EVENT_BREAK);
  gboolean is_sound = tactus_event_is_kind (event, TACTUS_CLOCK_EVENT_SOUND);
  int volume = tactus_clock_get_int (fields, "volume", 100);

  if (!is_break && *name == '\0')
    return;
  append_name (writer, tactus_properties_get_text (file, "type", type), ",");
  g_string_append_c (writer->out, ',');
  append_time (writer, tactus_clock_get_event_start_ms (timed->timing, event), ',');
  if (is_break)
    {
      append_time (writer, tactus_clock_get_event_end_ms (timed->timing, event), '\n');
      return;
    }
  if (is_sound)
    {
      append_name (writer, tactus_properties_get_text (file, "layer", "0"), ",");
      g_string_append_c (writer->out, ',');
    }
  append_quoted_name (writer, name);
  if (is_sound && (volume != 100 || !tactus_properties_get_boolean (file, "has_no_volume", FALSE)))
    g_string_append_printf (writer->out, ",%d", volume);
  end_line (writer, tactus_properties_get_text (file, "rest", ""));
}

static void
write_events_of_kind (Writer *writer, const char *kind, const char *type)
{
  g_autoptr (GArray) events = tactus_clock_list_events (writer->song, writer->chart, kind);

  for (guint i = 0; i < events->len; i++)
    write_event (writer, &g_array_index (events, TactusClockEvent, i), type);
}

static void
write_events (Writer *writer)
{
  const TactusProperties *data = tactus_properties_get_map (writer->chart->properties, "osu");

  g_string_append (writer->out, "\n[Events]\n//Background and Video events\n");
  if (writer->song->jacket != NULL)
    {
      append_name (writer, tactus_properties_get_text (data, "file/before_background", "0,0,"),
                   "\"");
      append_quoted_name (writer, writer->song->jacket);
      end_line (writer, tactus_properties_get_text (data, "file/after_background", "0,0"));
    }
  write_events_of_kind (writer, TACTUS_OSU_EVENT_VIDEO, "Video");
  g_string_append (writer->out, "//Break Periods\n");
  write_events_of_kind (writer, TACTUS_OSU_EVENT_BREAK, "2");
  g_string_append (writer->out, "//Storyboard\n");
  tactus_osu_append_kept_lines (writer->out, tactus_properties_get_text (data, "storyboard", ""));
  g_string_append (writer->out, "//Storyboard Sound Samples\n");
  write_events_of_kind (writer, TACTUS_CLOCK_EVENT_SOUND, "Sample");
}

static void
write_timing_point (Writer *writer, const TactusClockLine *line)
{
  double beat_ms = (line->is_tempo ? 60000 : -100) / line->value;

  append_time (writer, line->time_ms, ',');
  if (isfinite (beat_ms))
    tactus_clock_append_value (writer->out, beat_ms);
  else
    g_string_append (writer->out, isnan (beat_ms) ? "NaN" : beat_ms > 0 ? "Infinity" : "-Infinity");
  g_string_append_c (writer->out, ',');
  append_int (writer, line->beats, ',');
  append_int (writer, line->sound.sample_set, ',');
  append_int (writer, line->sound.sample_index, ',');
  append_int (writer, line->sound.volume, ',');
  append_int (writer, line->is_tempo || (line->flags & TACTUS_CLOCK_LINE_IS_RED), ',');
  append_int (writer, (int)(line->flags & TACTUS_CLOCK_LINE_EFFECTS) | line->sound.is_kiai, '\n');
}

/* The end of a note's line, such as "2:3:0:55:piano.wav". */
static void
append_sample (Writer *writer, const TactusProperties *properties)
{
  const TactusProperties *data = tactus_properties_get_map (properties, "osu");
  int volume = tactus_clock_get_int (data, "volume", 0);

  /* Quaver plays a keysound at full volume unless it has one of its own. */
  if (volume == 0 && tactus_properties_get_text (properties, "quaver/keysound", NULL) != NULL)
    volume = tactus_clock_get_int (properties, "quaver/volume", 100);
  append_int (writer,
              tactus_clock_sample_set_from_value (tactus_properties_get (data, "sample_set")), ':');
  append_int (writer,
              tactus_clock_sample_set_from_value (tactus_properties_get (data, "addition_set")),
              ':');
  append_int (writer, tactus_clock_get_int (data, "sample_index", 0), ':');
  append_int (writer, volume, ':');
  append_name (writer, tactus_clock_get_shared_text (properties, TACTUS_CLOCK_OSU, "keysound"),
               ",:");
  g_string_append_c (writer->out, '\n');
}

/* A slider or spinner is kept with its own sample as text, which would hide these. */
static gboolean
has_sample (const TactusProperties *data)
{
  static const char *const names[] = { "sample_set", "addition_set", "sample_index", "volume",
                                       "keysound" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (tactus_properties_get (data, names[i]).type != TACTUS_VALUE_ABSENT)
      return TRUE;
  return FALSE;
}

/* Writes the note as the slider or spinner that it was read from, provided that the game would
 * make the same note of that. Returns whether it did. */
static gboolean
write_old_object (Writer *writer, TactusOsuOldObjects *old, const TactusClockNote *note,
                  guint hit_sounds)
{
  const TactusProperties *data = tactus_properties_get_map (note->properties, "osu");
  const char *slider = tactus_properties_get_text (data, "file/slider", NULL);
  const char *text =
      slider != NULL ? slider : tactus_properties_get_text (data, "file/spinner", NULL);

  if (text == NULL || has_sample (data) || strchr (text, '\n') != NULL)
    return FALSE;

  TactusSpan rest = tactus_span_of_string (text);
  double x = tactus_span_to_number_or (tactus_span_cut (&rest, ','), 0), end_ms = note->end_ms;

  tactus_span_cut (&rest, ',');

  TactusSpan x_and_y = { text, rest.start }, type = tactus_span_cut (&rest, ',');
  gboolean is_hold = tactus_note_is_long (note->source);

  if (slider != NULL)
    {
      /* The end is rounded down, so a change of the offset may move it by a millisecond. */
      if (tactus_osu_get_lane (x, writer->lanes) != note->lane
          || !(fabs (tactus_osu_get_slider_end_ms (old, note->start_ms, rest) - end_ms) <= 1))
        return FALSE;
    }
  else
    {
      TactusOsuOldObjects after = *old;

      if (!is_hold)
        end_ms = note->start_ms + tactus_properties_get_number (data, "file/length_ms", NAN);
      if (!tactus_clock_check_time (end_ms, NULL)
          || is_hold != (end_ms - note->start_ms >= TACTUS_OSU_SHORTEST_SPINNER_MS)
          || tactus_osu_draw_spinner_lane (&after, hit_sounds, end_ms - note->start_ms)
                 != note->lane)
        return FALSE;
      *old = after;
    }

  g_string_append_len (writer->out, x_and_y.start, (gssize)tactus_span_get_length (x_and_y));
  append_time (writer, note->start_ms, ',');
  g_string_append_len (writer->out, type.start, (gssize)tactus_span_get_length (type));
  g_string_append_printf (writer->out, ",%u", hit_sounds);
  if (slider == NULL)
    {
      g_string_append_c (writer->out, ',');
      tactus_clock_append_ms (writer->out, end_ms - writer->delay_ms);
    }
  end_line (writer, rest.start);
  return TRUE;
}

static void
write_note (Writer *writer, TactusOsuOldObjects *old, const TactusClockNote *note)
{
  guint other_bits =
      (guint)MAX (tactus_clock_get_int (note->properties, "osu/file/sound_bits", 0), 0);
  guint hit_sounds = tactus_clock_get_additions (note->properties, TACTUS_CLOCK_OSU)
                     | (other_bits & ~(guint)TACTUS_HIT_SOUND_ADDITIONS);

  if (write_old_object (writer, old, note, hit_sounds))
    return;
  append_int (writer, (2 * note->lane + 1) * TACTUS_OSU_FIELD_WIDTH / (2 * writer->lanes), ',');
  g_string_append (writer->out, "192,");
  append_time (writer, note->start_ms, ',');
  append_int (writer, isnan (note->end_ms) ? TACTUS_OSU_CIRCLE : TACTUS_OSU_HOLD, ',');
  append_int (writer, (int)hit_sounds, ',');
  if (!isnan (note->end_ms))
    append_time (writer, note->end_ms, ':');
  if (note->properties != NULL)
    append_sample (writer, note->properties);
  else
    g_string_append (writer->out, "0:0:0:0:\n");
}

GBytes *
tactus_osu_write (const TactusSong *song, const TactusWriteOptions *options, GPtrArray *losses,
                  GError **error)
{
  const TactusChart *chart = tactus_song_get_chart (song, options->chart_index);
  int version =
      tactus_clock_get_int (chart->properties, "osu/file/version", TACTUS_OSU_LATEST_VERSION);
  Writer writer = { g_string_new (NULL), song, chart, tactus_osu_count_lanes (chart),
                    tactus_osu_get_delay_ms (version) };
  const TactusFlatTarget target = { TACTUS_KEEPS_OVERLAPS | TACTUS_KEEPS_TOUCHING, writer.lanes };
  const char *other_sections =
      tactus_properties_get_text (chart->properties, "osu/other_sections", "");
  g_auto (TactusClockChart) timed = tactus_clock_chart_new (TACTUS_CLOCK_OSU);
  g_auto (TactusTally) tally = { 0 };

  tactus_flatten_report_song (song, chart, TACTUS_KEEPS_SPEEDS, losses);
  tactus_flatten_report_details (song, chart, TACTUS_DETAIL_LEVEL, losses);
  tactus_clock_chart_fill (&timed, song, chart, &target, &tally, losses);
  g_string_append_printf (writer.out, "osu file format v%d\n", version);
  tactus_osu_settings_write (writer.out, song, chart, writer.delay_ms);
  /* These come early, since a [Variables] section must be before the events that use it. */
  g_string_append (writer.out, *other_sections != '\0' ? "\n" : "");
  tactus_osu_append_kept_lines (writer.out, other_sections);
  write_events (&writer);

  g_string_append (writer.out, "\n[TimingPoints]\n");
  for (guint i = 0; i < timed.lines->len; i++)
    write_timing_point (&writer, &g_array_index (timed.lines, TactusClockLine, i));

  g_auto (TactusOsuOldObjects) old =
      tactus_osu_old_objects_new (timed.lines, writer.lanes, chart->properties);

  g_string_append (writer.out, "\n[HitObjects]\n");
  for (guint i = 0; i < timed.notes->len; i++)
    write_note (&writer, &old, &g_array_index (timed.notes, TactusClockNote, i));

  tactus_report_added_lanes (chart, writer.lanes, losses);
  tactus_tally_report (&tally, song, chart, losses);
  if (writer.n_bad_names > 0)
    tactus_losses_add (
        losses,
        ngettext (
            /* Translators: %u is a number of file names. */
            "%u file name has a comma, colon or quote that osu! cannot read, which becomes “_”",
            "%u file names have a comma, colon or quote that osu! cannot read, which becomes “_”",
            writer.n_bad_names),
        writer.n_bad_names);
  return g_string_free_to_bytes (writer.out);
}
