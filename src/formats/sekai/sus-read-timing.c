/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/importing.h"
#include "formats/convert/steps.h"
#include "formats/sekai/sekai-groups.h"
#include "formats/sekai/sus-reader.h"
#include "model/sorted-search.h"

#include <glib/gi18n.h>
#include <math.h>

#define BEAT TACTUS_TICKS_PER_BEAT
#define TOLERANCE_S 100e-6

void
tactus_sus_place_bars (TactusSusReader *reader)
{
  const TactusSusBarLength four_beats = { .beats = 4, .length = 4 * BEAT };

  g_array_sort (reader->bar_lengths, tactus_steps_compare_doubles);
  if (reader->bar_lengths->len == 0
      || g_array_index (reader->bar_lengths, TactusSusBarLength, 0).bar > 0)
    g_array_prepend_val (reader->bar_lengths, four_beats);

  TactusSusBarLength *all = (TactusSusBarLength *)reader->bar_lengths->data;

  for (guint i = 1; i < reader->bar_lengths->len; i++)
    all[i].position = all[i - 1].position + (all[i].bar - all[i - 1].bar) * all[i - 1].length;
}

TactusSusBarLength
tactus_sus_find_bar (const TactusSusReader *reader, double bar)
{
  const TactusSusBarLength *all = (const TactusSusBarLength *)reader->bar_lengths->data;
  TactusSusBarLength found =
      all[TACTUS_SORTED_COUNT (reader->bar_lengths->len, i, all[i].bar <= bar) - 1];

  found.position += (bar - found.bar) * found.length;
  found.bar = bar;
  return found;
}

/* The number of the bar that a position lies in. */
static double
find_bar_at (const TactusSusReader *reader, double position)
{
  const TactusSusBarLength *all = (const TactusSusBarLength *)reader->bar_lengths->data;
  const TactusSusBarLength *found =
      &all[TACTUS_SORTED_COUNT (reader->bar_lengths->len, i, all[i].position <= position) - 1];

  return found->bar + floor ((position - found->position) / found->length);
}

gint64
tactus_sus_get_ticks (const TactusSusReader *reader, double position)
{
  if (reader->map != NULL)
    return tactus_beat_map_place (reader->map, position);
  return llround (fmin (position, (double)TACTUS_MAX_TICKS + 1));
}

/* Whether a position between ticks has a tempo too slow for the nearest tick to keep its time. */
static gboolean
is_too_fine (const TactusSusReader *reader, double position)
{
  if (position == floor (position))
    return FALSE;

  const TactusSusTempo *all = (const TactusSusTempo *)reader->tempos->data;
  guint n_before = TACTUS_SORTED_COUNT (reader->tempos->len, i, all[i].position < position);
  double bpm = n_before > 0 ? fabs (all[n_before - 1].bpm) : TACTUS_SUS_DEFAULT_BPM;

  return fabs (position - round (position)) / (double)BEAT * 60 > TOLERANCE_S * bpm;
}

static gboolean
has_too_fine_positions (const TactusSusReader *reader)
{
  gboolean found = FALSE;

  for (guint i = 0; i < reader->pairs->len; i++)
    found |= is_too_fine (reader, g_array_index (reader->pairs, TactusSusPair, i).position);
  for (guint i = 0; i < reader->tempos->len; i++)
    found |= is_too_fine (reader, g_array_index (reader->tempos, TactusSusTempo, i).position);
  return found;
}

/* Whether every position can keep its beat. */
static gboolean
has_usable_tempos (const TactusSusReader *reader)
{
  gboolean has_negative = FALSE;

  for (guint i = 0; i < reader->tempos->len; i++)
    {
      double bpm = g_array_index (reader->tempos, TactusSusTempo, i).bpm;

      if (!(fabs (bpm) >= TACTUS_MIN_BPM && fabs (bpm) <= TACTUS_MAX_BPM))
        return FALSE;
      has_negative |= bpm < 0;
    }
  /* With a negative tempo the times are not the game's anyway, so the beats matter more. */
  return has_negative || !has_too_fine_positions (reader);
}

/* Replaces the unusable tempos with a warning, and keeps the notes' times. */
static TactusTiming *
make_repaired_timing (TactusSusReader *reader, double offset_s, GError **error)
{
  reader->map = tactus_beat_map_new ((double)BEAT);
  for (guint i = 0; i < reader->bar_lengths->len; i++)
    {
      TactusSusBarLength bars = g_array_index (reader->bar_lengths, TactusSusBarLength, i);
      TactusTimingPoint meter = tactus_sus_make_meter (0, (gint64)bars.length);

      tactus_beat_map_add_meter (reader->map, bars.position, meter.beats, meter.unit);
    }
  for (guint i = 0; i < reader->tempos->len; i++)
    {
      TactusSusTempo tempo = g_array_index (reader->tempos, TactusSusTempo, i);

      tactus_beat_map_add_tempo (reader->map, tempo.position, tempo.bpm);
    }
  if (has_too_fine_positions (reader))
    tactus_beat_map_expect_fractions (reader->map);
  return tactus_beat_map_build (reader->map, offset_s, reader->stray.losses, error);
}

/* Adds the point with `file` and, as "overridden", the values that came before it at its position.
 * Takes over `file`, and leaves `overridden` empty. */
static void
add_point (GArray *points, TactusTimingPoint point, TactusProperties *file,
           TactusPropertiesBuilder *overridden)
{
  g_autoptr (TactusProperties) values = tactus_properties_builder_finish (overridden);

  if (values != NULL)
    tactus_properties_set (&file, "overridden", TACTUS_LIST (values));
  point.properties = tactus_sus_wrap_properties (NULL, file);
  g_array_append_val (points, point);
}

static void
clear_point (gpointer data)
{
  tactus_properties_unref ((TactusProperties *)((TactusTimingPoint *)data)->properties);
}

static void
add_meters (const TactusSusReader *reader, GArray *points)
{
  const TactusSusBarLength *all = (const TactusSusBarLength *)reader->bar_lengths->data;
  g_auto (TactusPropertiesBuilder) overridden = { 0 };

  for (guint i = 0; i < reader->bar_lengths->len; i++)
    {
      TactusValue beats = TACTUS_NUMBER (all[i].beats);
      gboolean is_exact = all[i].beats == all[i].length / (double)BEAT;

      if (i + 1 < reader->bar_lengths->len && all[i + 1].bar == all[i].bar)
        tactus_properties_builder_add (&overridden, NULL, beats);
      else
        add_point (points,
                   tactus_sus_make_meter (tactus_sus_get_ticks (reader, all[i].position),
                                          (gint64)all[i].length),
                   is_exact ? NULL : TACTUS_PROPERTIES_NEW ({ "beats", beats }), &overridden);
    }
}

/* Some players run backwards under a negative tempo, which a tempo map cannot do. The tempo before
 * it stands in, and the file's own is written back for as long as that is not edited. */
static void
add_tempos (const TactusSusReader *reader, GArray *points)
{
  const TactusSusTempo *all = (const TactusSusTempo *)reader->tempos->data;
  g_auto (TactusPropertiesBuilder) overridden = { 0 };
  double bpm = TACTUS_SUS_DEFAULT_BPM;
  guint n_negative = 0;

  if (reader->tempos->len == 0 || all[0].position > 0)
    add_point (points, TACTUS_TEMPO_POINT (0, bpm),
               TACTUS_PROPERTIES_NEW ({ "implied", TACTUS_BOOLEAN (TRUE) }), &overridden);
  for (guint i = 0; i < reader->tempos->len; i++)
    {
      gint64 ticks = tactus_sus_get_ticks (reader, all[i].position);
      gboolean is_negative = all[i].bpm < 0;

      if (i + 1 < reader->tempos->len
          && tactus_sus_get_ticks (reader, all[i + 1].position) == ticks)
        {
          tactus_properties_builder_add (&overridden, NULL, TACTUS_NUMBER (all[i].bpm));
          continue;
        }
      bpm = is_negative ? bpm : all[i].bpm;
      n_negative += is_negative;
      add_point (points, TACTUS_TEMPO_POINT (ticks, bpm),
                 TACTUS_PROPERTIES_NEW (
                     { "division",
                       all[i].division > 0 ? TACTUS_INTEGER (all[i].division) : TACTUS_ABSENT },
                     { "negative_bpm", is_negative ? TACTUS_NUMBER (all[i].bpm) : TACTUS_ABSENT },
                     { "stand_in_bpm", is_negative ? TACTUS_NUMBER (bpm) : TACTUS_ABSENT }),
                 &overridden);
    }
  if (n_negative > 0)
    tactus_losses_add_remark (
        reader->stray.losses,
        /* Translators: %u is a number of tempo changes. */
        ngettext ("%u negative tempo is kept, but Tactus plays on at the tempo before it",
                  "%u negative tempos are kept, but Tactus plays on at the tempo before them",
                  n_negative),
        n_negative);
}

/* Has a point for every line of the file, even one that changes nothing. */
static TactusTiming *
make_timing (TactusSusReader *reader, double offset_s, GError **error)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));

  g_array_set_clear_func (points, clear_point);
  add_meters (reader, points);
  add_tempos (reader, points);
  return tactus_timing_new (tactus_us_from_s (offset_s), (TactusTimingPoint *)points->data,
                            points->len, NULL, error);
}

/* One `bar'tick:value` of a #TIL or #VOLUME line. */
typedef struct
{
  gint64 ticks;
  const char *speed_group; /* NULL for a volume. */
  double value;
  double bars_back;        /* The tick may run past the end of its bar, by this many bars. */
  TactusSpan spelling;     /* Of a volume, or of a speed that has more after it. */
  gboolean has_last_comma; /* It ends its line, and a comma follows it. */
  gboolean is_tight;       /* It is a volume with no space after the comma before it. */
} Entry;

static gboolean
parse_entry (const TactusSusReader *reader, TactusSpan text, Entry *entry)
{
  double bar, tick;

  if (!tactus_span_read_whole (tactus_span_cut (&text, '\''), &bar, NULL) || bar > 1e15
      || !tactus_span_to_number (tactus_span_cut (&text, ':'), &tick) || !(fabs (tick) < 1e15))
    return FALSE;

  double position = round (tactus_sus_find_bar (reader, bar).position
                           + tick * (double)BEAT / reader->ticks_per_beat);

  entry->spelling = tactus_span_trim (text);
  entry->value = tactus_span_to_number_or (tactus_span_cut (&text, ':'), NAN);
  if (position < 0 || !isfinite (entry->value))
    return FALSE;
  if (entry->speed_group != NULL && tactus_span_is_empty (text))
    entry->spelling.end = entry->spelling.start;
  entry->ticks = tactus_sus_get_ticks (reader, position);
  entry->bars_back = fmin (find_bar_at (reader, position) - bar, 1e15);
  return TRUE;
}

static gboolean
parse_lists (TactusSusReader *reader, GArray *entries, GError **error)
{
  for (guint i = 0; i < reader->lists->len; i++)
    for (TactusSusList list = g_array_index (reader->lists, TactusSusList, i);
         !tactus_span_is_empty (list.entries);)
      {
        TactusSpan text = tactus_span_cut (&list.entries, ',');
        Entry entry = { .speed_group = list.speed_group };

        if (tactus_span_is_empty (text))
          continue;
        if (!tactus_import_check_points (++reader->n_timing_points, error))
          return tactus_span_prefix_error (reader->stray.content, text.start, error);
        entry.is_tight = list.speed_group == NULL && text.start[-1] == ',';
        entry.has_last_comma = tactus_span_is_empty (list.entries) && list.entries.end[-1] == ',';
        if (parse_entry (reader, text, &entry))
          g_array_append_val (entries, entry);
        else
          tactus_stray_lines_add_part (&reader->stray, text);
      }
  return TRUE;
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first, *b = second;

  return a->speed_group != b->speed_group ? g_strcmp0 (a->speed_group, b->speed_group)
                                          : tactus_steps_compare (a, b);
}

/* What the entry's event keeps of how it was written. An overridden entry has no event, so it also
 * needs its value. */
static TactusProperties *
describe_entry (const Entry *entry, gboolean is_overridden)
{
  g_autofree char *spelling =
      tactus_span_is_empty (entry->spelling) ? NULL : tactus_span_dup (entry->spelling);

  return TACTUS_PROPERTIES_NEW (
      { "value", is_overridden ? TACTUS_NUMBER (entry->value) : TACTUS_ABSENT },
      { "bars_back",
        entry->bars_back != 0 ? TACTUS_INTEGER ((gint64)entry->bars_back) : TACTUS_ABSENT },
      { "spelling", TACTUS_TEXT (spelling) },
      { "last_comma", entry->has_last_comma ? TACTUS_BOOLEAN (TRUE) : TACTUS_ABSENT },
      { "tight", entry->is_tight ? TACTUS_BOOLEAN (TRUE) : TACTUS_ABSENT });
}

static TactusEvent
make_event (const Entry *entry)
{
  if (entry->speed_group != NULL)
    return tactus_speed_new (entry->ticks, entry->value);

  g_autoptr (TactusProperties) fields =
      TACTUS_PROPERTIES_NEW ({ "volume", TACTUS_NUMBER (entry->value) });

  return tactus_event_new (TACTUS_SUS_VOLUME, entry->ticks, 0, fields);
}

/* Makes `speeds` those of the group with that id, and empties the array. */
static gboolean
store_speeds (TactusSusReader *reader, TactusSong *song, const char *id, GArray *speeds,
              GError **error)
{
  TactusNoteList **list = &song->speeds;

  if (id != reader->main_group)
    {
      TactusScrollGroup *group = tactus_sekai_add_group (reader->groups, id, error);

      if (group == NULL)
        return FALSE;
      list = &group->speeds;
    }
  tactus_note_list_replace (list, tactus_speeds_new (speeds));
  g_array_set_size (speeds, 0);
  return TRUE;
}

static gboolean
read_lists (TactusSusReader *reader, TactusSong *song, GError **error)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GArray) speeds = tactus_note_array_new ();
  g_auto (TactusPropertiesBuilder) overridden = { 0 };

  if (!parse_lists (reader, entries, error))
    return FALSE;
  g_array_sort (entries, compare_entries);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      gboolean is_overridden = i + 1 < entries->len && compare_entries (entry, entry + 1) == 0;
      g_autoptr (TactusProperties) file = describe_entry (entry, is_overridden);

      if (is_overridden)
        {
          tactus_properties_builder_add (&overridden, NULL, TACTUS_MAP (file));
          continue;
        }

      g_autoptr (TactusProperties) earlier = tactus_properties_builder_finish (&overridden);
      TactusEvent event = make_event (entry);

      if (earlier != NULL)
        tactus_properties_set (&file, "overridden", TACTUS_LIST (earlier));
      if (file != NULL)
        tactus_note_set_property (&event, "sekai/file", TACTUS_MAP (file));
      g_array_append_val (entry->speed_group != NULL ? speeds : reader->events, event);
      if (speeds->len > 0 && (i + 1 == entries->len || entry[1].speed_group != entry->speed_group)
          && !store_speeds (reader, song, entry->speed_group, speeds, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
tactus_sus_read_timing (TactusSusReader *reader, TactusSong *song, double offset_s, GError **error)
{
  if (!tactus_import_check_time (offset_s, error))
    return FALSE;
  g_array_sort (reader->tempos, tactus_steps_compare_doubles);
  if (reader->tempos->len == 0)
    tactus_import_report_no_tempo (TACTUS_SUS_DEFAULT_BPM, reader->stray.losses);

  TactusTiming *timing = has_usable_tempos (reader)
                             ? make_timing (reader, offset_s, error)
                             : make_repaired_timing (reader, offset_s, error);

  if (timing == NULL)
    return FALSE;
  tactus_song_take_timing (song, timing);
  return read_lists (reader, song, error);
}
