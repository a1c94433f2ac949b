/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clone-hero/guitar-output.h"

#include "formats/clone-hero/chart-file.h"
#include "formats/clone-hero/guitar-events.h"
#include "formats/clone-hero/sync-points.h"
#include "formats/convert/flatten.h"
#include "formats/convert/steps.h"
#include "formats/song-folder.h"
#include "model/sorted-search.h"

#include <glib/gi18n.h>
#include <math.h>

#define BEAT TACTUS_TICKS_PER_BEAT
#define USUAL_CHART_RESOLUTION 192
#define USUAL_MIDI_RESOLUTION 480
/* The header of a MIDI file has 15 bits for it. */
#define MAX_MIDI_RESOLUTION 32767
#define MAX_TEMPO_US 0xffffff
/* What convert/retime.h allows itself. */
#define MAX_DRIFT_US 80

/* By TactusGuitarFormat. */
static const char *const format_names[] = { NULL, "chart", "midi" };

void
tactus_guitar_set_source (TactusSong *song, TactusGuitarFormat format, gint64 resolution)
{
  tactus_properties_set (&song->properties, TACTUS_GUITAR_FILE "format",
                         TACTUS_TEXT (format_names[format]));
  tactus_properties_set (&song->properties, TACTUS_GUITAR_FILE "resolution",
                         resolution > 0 ? TACTUS_INTEGER (resolution) : TACTUS_ABSENT);
}

TactusGuitarFormat
tactus_guitar_get_source (const TactusSong *song)
{
  const char *name = tactus_properties_get_text (song->properties, TACTUS_GUITAR_FILE "format", "");

  for (guint format = TACTUS_GUITAR_CHART_FORMAT; format < G_N_ELEMENTS (format_names); format++)
    if (g_str_equal (name, format_names[format]))
      return format;
  return TACTUS_GUITAR_OTHER_FORMAT;
}

/* A number of the file's ticks from song.ini, or 0. */
static gint64
get_ini_ticks (const TactusSong *song, const char *key)
{
  return (gint64)fmin (fmax (tactus_song_ini_get_number (song, key), 0), G_MAXINT);
}

gint64
tactus_guitar_get_longest_tap (const TactusSong *song, double resolution)
{
  gint64 threshold = get_ini_ticks (song, "sustain_cutoff_threshold");

  return threshold > 0 ? threshold : (gint64)floor (resolution / 3) + 1;
}

static TactusHopoRule
get_hopo_rule (const TactusGuitarOutput *output, gboolean is_midi)
{
  gint64 resolution = output->target.resolution;
  gint64 threshold = get_ini_ticks (output->song, "hopo_frequency");

  if (threshold == 0 && get_ini_ticks (output->song, "eighthnote_hopo") > 0)
    threshold = resolution / 2;
  if (threshold == 0)
    threshold = is_midi ? resolution / 3 + 1 : resolution * 65 / 192;
  return (TactusHopoRule){ threshold, is_midi };
}

static gint64
scale (gint64 ticks, gint64 resolution)
{
  return (ticks * resolution + BEAT / 2) / BEAT;
}

/* Whether a reader makes exactly these ticks of one of the file's ticks. This also holds for a
 * resolution such as 100, whose ticks fall between those of Tactus. */
static gboolean
is_on_file_tick (gint64 ticks, gint64 resolution)
{
  return ABS (scale (ticks, resolution) * BEAT - ticks * resolution) * 2 <= resolution;
}

static gboolean
can_hold_point (const TactusTimingPoint *point, gboolean is_midi)
{
  const TactusProperties *lines;

  if (point->kind == TACTUS_TIMING_STOP || point->ticks < 0)
    return FALSE;
  if (point->kind != TACTUS_TIMING_TEMPO)
    return TRUE;
  if (is_midi)
    return 60e6 / point->bpm <= MAX_TEMPO_US;
  return fabs (point->bpm * 1000 - round (point->bpm * 1000)) < 1e-6
         || tactus_sync_points_get_lines (point, TACTUS_CHART_FILE_SPELLING, &lines);
}

/* Whether rounding each tempo to MIDI's microseconds would move some note by too much. */
static gboolean
drifts_in_midi (const TactusSong *song)
{
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (song->timing, TACTUS_TIMING_TEMPO, &n_tempos);
  gint64 end_ticks = tactus_timing_get_ticks (song->timing, tactus_song_get_end_s (song));
  double drift_us = 0;

  for (guint i = 0; i < n_tempos && tempos[i].ticks < end_ticks && fabs (drift_us) <= MAX_DRIFT_US;
       i++)
    {
      gint64 next_ticks = i + 1 < n_tempos ? MIN (tempos[i + 1].ticks, end_ticks) : end_ticks;
      double tempo_us = 60e6 / tempos[i].bpm;

      drift_us +=
          (round (tempo_us) - tempo_us) * tactus_ticks_to_beats (next_ticks - tempos[i].ticks);
    }
  return fabs (drift_us) > MAX_DRIFT_US;
}

static gboolean
can_keep_timing (const TactusGuitarOutput *output, gboolean has_offset)
{
  const TactusSong *song = output->song;
  g_autoptr (GArray) points = tactus_timing_dup_points (song->timing);

  if (output->source == TACTUS_GUITAR_OTHER_FORMAT
      || (!has_offset && tactus_timing_get_offset_us (song->timing) != 0))
    return FALSE;
  /* The retimer would add tempos to hold the times. A conversion needs that, but a tempo that was
   * edited in a MIDI song has to stay one tempo. */
  if (output->target.is_midi && output->source == TACTUS_GUITAR_CHART_FORMAT
      && drifts_in_midi (song))
    return FALSE;
  for (guint i = 0; i < points->len; i++)
    if (!can_hold_point (&g_array_index (points, TactusTimingPoint, i), output->target.is_midi))
      return FALSE;
  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);

      if (chart->timing != NULL || tactus_note_list_get_summary (chart->notes)->start_ticks < 0)
        return FALSE;
    }
  return TRUE;
}

static void
note_if_between_ticks (gint64 ticks, int resolution, gint64 *common_step)
{
  if (!is_on_file_tick (ticks, resolution))
    *common_step = tactus_steps_get_common_divisor (*common_step, ABS (ticks));
}

/* The least multiple of the base resolution that has a tick for every note and timing point. */
static int
fit_resolution (const TactusGuitarOutput *output, int max)
{
  int base = output->base_resolution;
  gint64 step = BEAT;

  /* song.ini states these in the file's ticks, so they would change their meaning. */
  if (get_ini_ticks (output->song, "hopo_frequency") > 0
      || get_ini_ticks (output->song, "sustain_cutoff_threshold") > 0)
    return base;
  for (guint i = 0; i < output->points->len; i++)
    note_if_between_ticks (g_array_index (output->points, TactusTimingPoint, i).ticks, base, &step);
  for (guint i = 0; i < output->song->charts->len; i++)
    {
      TACTUS_FOR_EACH_NOTE (note, tactus_song_get_chart (output->song, i)->notes)
        {
          note_if_between_ticks (note->ticks, base, &step);
          note_if_between_ticks (tactus_note_get_end_ticks (note), base, &step);
        }
    }

  gint64 needed = BEAT / step;

  return base * (int)MIN (needed / tactus_steps_get_common_divisor (needed, base), max / base);
}

static TactusTiming *
shift_timing (const TactusTiming *timing, gint64 shift_us, GError **error)
{
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);

  return tactus_timing_new (tactus_timing_get_offset_us (timing) + shift_us,
                            (const TactusTimingPoint *)points->data, points->len, NULL, error);
}

/* A copy of the song in which everything sounds `shift_us` later. */
static TactusSong *
shift_song (const TactusSong *song, gint64 shift_us, GError **error)
{
  g_autoptr (TactusSong) copy = tactus_song_copy (song);

  for (guint i = 0; i <= copy->charts->len; i++)
    {
      TactusTiming **member =
          i < copy->charts->len ? &tactus_song_get_chart (copy, i)->timing : &copy->timing;
      TactusTiming *shifted = *member != NULL ? shift_timing (*member, shift_us, error) : NULL;

      if (*member == NULL)
        continue;
      if (shifted == NULL)
        return NULL;
      tactus_timing_unref (*member);
      *member = shifted;
    }
  return g_steal_pointer (&copy);
}

static gboolean
fit_timing (TactusGuitarOutput *output, gboolean has_offset, GError **error)
{
  gboolean is_midi = output->target.is_midi;
  int max = is_midi ? MAX_MIDI_RESOLUTION : (int)BEAT;
  gint64 base =
      tactus_properties_get_integer (output->song->properties, TACTUS_GUITAR_FILE "resolution", 0);
  /* With this target the retimer moves nothing. */
  TactusRetimeTarget target = { (int)BEAT, TACTUS_TEMPO_EXACT, .has_offset = TRUE };

  output->keeps_timing = can_keep_timing (output, has_offset);
  if (base < 1 || base > max || (!output->keeps_timing && BEAT % base != 0))
    base = is_midi ? USUAL_MIDI_RESOLUTION : USUAL_CHART_RESOLUTION;
  if (!output->keeps_timing)
    {
      target.resolution = tactus_retime_fit_resolution (output->song, NULL, (int)base,
                                                        (int)BEAT / (is_midi ? 2 : 1));
      target.precision = is_midi ? TACTUS_TEMPO_MICROSECONDS : TACTUS_TEMPO_THOUSANDTHS;
      target.has_offset = has_offset;
    }
  output->retimer = tactus_retimer_new (output->song, NULL, &target, output->losses, error);
  if (output->retimer == NULL)
    return FALSE;
  output->timing =
      output->keeps_timing ? output->song->timing : tactus_retimer_get_timing (output->retimer);
  output->points = tactus_timing_dup_points (output->timing);
  output->base_resolution = output->keeps_timing ? (int)base : target.resolution;
  output->target.resolution =
      output->keeps_timing ? fit_resolution (output, max) : target.resolution;
  output->target.offset_us = tactus_timing_get_offset_us (output->timing);

  guint n_tempos;
  const TactusTimingPoint *first =
      tactus_timing_get_points (output->timing, TACTUS_TIMING_TEMPO, &n_tempos);

  /* In a song the first tempo also holds before its position, but a game would use 120 BPM there.
   */
  if (first->ticks > 0)
    g_array_append_val (output->points, TACTUS_TEMPO_POINT (0, first->bpm));
  return TRUE;
}

TactusGuitarOutput *
tactus_guitar_output_new (const TactusSong *song, TactusGuitarFormat format, gboolean writes_ini,
                          GPtrArray *losses, GError **error)
{
  g_autoptr (TactusGuitarOutput) output = g_new0 (TactusGuitarOutput, 1);
  gboolean is_midi = format == TACTUS_GUITAR_MIDI_FORMAT;

  output->source = tactus_guitar_get_source (song);
  output->losses = losses;
  output->target = (TactusSongValuesTarget){ is_midi, writes_ini, .charts = output->charts };

  /* MIDI has no offset. The `delay` of song.ini holds it for the game's own songs, so that moving
   * the offset leaves the MIDI file alone. Otherwise it becomes leading bars, apart from the delay
   * that an unchanged song.ini goes on adding. */
  gboolean has_offset = !is_midi || (writes_ini && output->source != TACTUS_GUITAR_OTHER_FORMAT);
  gint64 delay_us = tactus_us_from_s (tactus_song_ini_get_number (song, "delay") / 1000);

  output->song = has_offset ? tactus_song_ref (song) : shift_song (song, -delay_us, error);
  if (output->song == NULL || !fit_timing (output, has_offset, error))
    return NULL;

  guint n_left_out = tactus_guitar_assign_slots (output->song, output->charts);

  for (int slot = 0; is_midi && slot < TACTUS_GUITAR_N_SLOTS; slot++)
    if (tactus_guitar_get_instrument (slot / TACTUS_GUITAR_N_DIFFICULTIES)->track == NULL)
      n_left_out += g_steal_pointer (&output->charts[slot]) != NULL;
  output->n_lost_charts = n_left_out;
  return g_steal_pointer (&output);
}

void
tactus_guitar_output_free (TactusGuitarOutput *output)
{
  g_clear_pointer (&output->points, g_array_unref);
  g_clear_pointer (&output->retimer, tactus_retimer_free);
  g_clear_pointer (&output->song, tactus_song_unref);
  g_free (output);
}

gint64
tactus_guitar_output_scale (const TactusGuitarOutput *output, gint64 ticks)
{
  int base = output->base_resolution;

  if (is_on_file_tick (ticks, base))
    return scale (ticks, base) * (output->target.resolution / base);
  return scale (ticks, output->target.resolution);
}

static gint64
retime (const TactusGuitarOutput *output, const TactusChart *chart, gint64 ticks)
{
  if (!output->keeps_timing)
    ticks =
        tactus_retimer_place (output->retimer, tactus_song_get_timing (output->song, chart), ticks);
  return MAX (ticks, 0);
}

gint64
tactus_guitar_output_place (const TactusGuitarOutput *output, const TactusChart *chart,
                            gint64 ticks)
{
  return tactus_guitar_output_scale (output, retime (output, chart, ticks));
}

gint64
tactus_guitar_get_elapsed_us (const TactusTiming *timing, gint64 ticks)
{
  double time_us = tactus_timing_get_time_s (timing, ticks) * G_USEC_PER_SEC;

  /* Many times end in exactly half a microsecond. The extra thousandth keeps the rounding error
   * that the offset brings from deciding which way those go. */
  return (gint64)floor (time_us - (double)tactus_timing_get_offset_us (timing) + 0.501);
}

gint64
tactus_guitar_output_get_elapsed_us (const TactusGuitarOutput *output, gint64 ticks)
{
  return tactus_guitar_get_elapsed_us (output->timing, retime (output, NULL, ticks));
}

/* The words of a tag are checked by tactus_guitar_output_make_gems(), which knows the lane. */
static gboolean
accept_tag (const TactusNote *note)
{
  return TRUE;
}

GArray *
tactus_guitar_output_make_gems (const TactusGuitarOutput *output, int slot, TactusTally *tally)
{
  GArray *gems = g_array_new (FALSE, FALSE, sizeof (TactusGem));
  TactusGuitarController controller = tactus_guitar_get_slot_controller (slot);
  const TactusFlatTarget target = { TACTUS_KEEPS_OVERLAPS | TACTUS_KEEPS_TOUCHING,
                                    tactus_guitar_get_n_lanes (controller), accept_tag };
  gboolean is_midi = output->target.is_midi;

  if (output->charts[slot] == NULL)
    return gems;

  g_autoptr (GArray) notes =
      tactus_flatten_chart (output->song, output->charts[slot], output->retimer, &target, tally);

  for (guint i = 0; i < notes->len; i++)
    {
      const TactusFlatNote *note = &g_array_index (notes, TactusFlatNote, i);
      TactusGemFlags possible = tactus_gem_get_possible_flags (controller, note->lane);
      gboolean has_other_words;
      TactusGem gem = { tactus_guitar_output_scale (output, note->start),
                        tactus_guitar_output_scale (output, note->end), note->lane,
                        tactus_gem_parse_tag (note->source, &has_other_words),
                        .source = note->source };

      if (is_midi && slot % TACTUS_GUITAR_N_DIFFICULTIES != TACTUS_GUITAR_EXPERT)
        possible &= ~TACTUS_GEM_DOUBLE;
      if (has_other_words || (gem.flags & ~possible) != 0)
        tactus_tally_add (tally, TACTUS_TALLY_TAG, note->source);
      /* From 20,000 ticks a beat on, the nearest tick is too close for anyone to tell. */
      if (output->target.resolution < 20000
          && !is_on_file_tick (note->start, output->base_resolution)
          && !is_on_file_tick (note->start, output->target.resolution))
        tactus_tally_add (tally, TACTUS_TALLY_MOVED, note->source);
      gem.flags &= possible;
      g_array_append_val (gems, gem);
    }
  if (controller != TACTUS_GUITAR_DRUMS)
    tactus_gems_convert_forcing (
        gems,
        get_hopo_rule (output, output->source == TACTUS_GUITAR_OTHER_FORMAT
                                   ? is_midi
                                   : output->source == TACTUS_GUITAR_MIDI_FORMAT),
        get_hopo_rule (output, is_midi));
  return gems;
}

gint64
tactus_guitar_output_convert_solo_end (const TactusGuitarOutput *output, const GArray *gems,
                                       gint64 end)
{
  const TactusGem *items = (const TactusGem *)gems->data;
  guint index = TACTUS_SORTED_COUNT (gems->len, i, items[i].start < end);

  if (index == gems->len || items[index].start != end
      || output->target.is_midi == (output->source == TACTUS_GUITAR_MIDI_FORMAT))
    return end;
  return output->target.is_midi ? end + 1 : end - 1;
}

static gboolean
is_named (const char *path, const char *stem)
{
  g_autofree char *own_stem = tactus_song_folder_dup_stem (path != NULL ? path : stem);

  return g_ascii_strcasecmp (own_stem, stem) == 0;
}

/* The games find album art, and the audio of a MIDI file, only under their usual names. */
static void
report_unnamed_files (const TactusGuitarOutput *output, const TactusSong *song)
{
  gboolean finds_jacket = is_named (song->jacket, "album") || is_named (song->jacket, "label");
  gboolean finds_audio =
      !output->target.is_midi || is_named (song->audio, "song")
      || (output->source == TACTUS_GUITAR_MIDI_FORMAT && tactus_song_values_has_read_audio (song));

  tactus_flatten_report_details (song, NULL,
                                 (finds_jacket ? 0 : TACTUS_DETAIL_JACKET)
                                     | (finds_audio ? 0 : TACTUS_DETAIL_AUDIO),
                                 output->losses);
}

void
tactus_guitar_output_report (const TactusGuitarOutput *output, const TactusSong *song)
{
  guint n_events = output->n_lost_events;

  tactus_tally_report_count (TACTUS_TALLY_CHART, output->n_lost_charts, output->losses);
  if (n_events > 0)
    tactus_losses_add (
        output->losses,
        /* Translators: %u is a count. A part is an instrument or the vocals. */
        ngettext ("%u event or note of another part is left out because the format has no place "
                  "for it",
                  "%u events or notes of other parts are left out because the format has no place "
                  "for them",
                  n_events),
        n_events);
  tactus_flatten_report_song (song, NULL, TACTUS_KEEPS_SECTIONS | TACTUS_KEEPS_STEMS,
                              output->losses);
  report_unnamed_files (output, song);
  tactus_song_values_report (song, &output->target, output->losses);
}

GBytes *
tactus_guitar_write_song_ini (const TactusSong *song, TactusGuitarFormat format,
                              gboolean is_in_place)
{
  g_autoptr (TactusGuitarOutput) output = tactus_guitar_output_new (song, format, TRUE, NULL, NULL);

  return output != NULL ? tactus_song_values_make_ini (song, &output->target, is_in_place) : NULL;
}
