/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/play/scroll.h"

#include "model/sorted-search.h"

#include <math.h>

/* The largest scroll speed that the runtime takes. */
#define MAX_FACTOR 1e12

/* Merges the starts and ends of stops into the speeds. Both lists are already in time order. */
typedef struct
{
  const TactusTiming *timing;
  const TactusTimingPoint *stops;
  guint n_stops;
  guint n_stop_ends_passed; /* Each stop has two ends, so this is odd during a stop. */
  double factor;
  GArray *changes;
} Merger;

static void
add_change (Merger *merger, gint64 time_us)
{
  TactusScrollChange change = { sizeof change, time_us,
                                merger->n_stop_ends_passed % 2 == 1 ? 0 : merger->factor };

  /* Rounding to microseconds must not put one change before the last. */
  if (merger->changes->len > 0)
    change.time_us =
        MAX (time_us,
             g_array_index (merger->changes, TactusScrollChange, merger->changes->len - 1).time_us);
  g_array_append_val (merger->changes, change);
}

/* The time at which a stop starts, for an even `end`, or ends. */
static gint64
get_stop_end_us (const Merger *merger, guint end)
{
  const TactusTimingPoint *stop = &merger->stops[end / 2];

  return tactus_timing_get_time_us (merger->timing, stop->ticks)
         - (stop->delay ? stop->duration_us : 0) + (end % 2 == 1 ? stop->duration_us : 0);
}

static void
add_stops_before (Merger *merger, gint64 limit_us)
{
  while (merger->n_stop_ends_passed < 2 * merger->n_stops
         && get_stop_end_us (merger, merger->n_stop_ends_passed) < limit_us)
    add_change (merger, get_stop_end_us (merger, merger->n_stop_ends_passed++));
}

static double
get_played_factor (const TactusEvent *speed)
{
  double factor = tactus_speed_get_factor (speed);

  return CLAMP (factor, -MAX_FACTOR, MAX_FACTOR);
}

static guint
count_speeds_before (const TactusTiming *timing, const TactusNoteList *speeds, gint64 time_us)
{
  return TACTUS_SORTED_COUNT (
      tactus_note_list_get_length (speeds), i,
      tactus_timing_get_time_us (timing, tactus_note_list_get (speeds, i)->ticks) < time_us);
}

GArray *
tactus_play_dup_scroll (const TactusTiming *timing, const TactusNoteList *speeds, gint64 from_us,
                        gint64 to_us)
{
  guint first = count_speeds_before (timing, speeds, from_us);
  const TactusEvent *previous = first > 0 ? tactus_note_list_get (speeds, first - 1) : NULL;
  TactusNoteIter iter = tactus_note_list_iterate_range (
      speeds, previous != NULL ? previous->ticks + 1 : G_MININT64, G_MAXINT64);
  Merger merger = { timing, .factor = previous != NULL ? get_played_factor (previous) : 1,
                    .changes = g_array_new (FALSE, FALSE, sizeof (TactusScrollChange)) };

  merger.stops = tactus_timing_get_points (timing, TACTUS_TIMING_STOP, &merger.n_stops);
  merger.n_stop_ends_passed =
      TACTUS_SORTED_COUNT (2 * merger.n_stops, i, get_stop_end_us (&merger, i) < from_us);
  for (const TactusEvent *speed; (speed = tactus_note_iter_next (&iter)) != NULL;)
    {
      gint64 time_us = tactus_timing_get_time_us (timing, speed->ticks);

      if (time_us >= to_us)
        break;
      add_stops_before (&merger, time_us);
      merger.factor = get_played_factor (speed);
      add_change (&merger, time_us);
    }
  add_stops_before (&merger, to_us);
  return merger.changes;
}

gboolean
tactus_play_find_changed_scroll (const TactusTiming *timing, const TactusNoteList *before,
                                 const TactusNoteList *after, gint64 *from_us, gint64 *to_us)
{
  g_autoptr (GArray) changed = tactus_note_array_new ();

  tactus_note_list_diff (before, after, changed, changed);
  if (changed->len == 0)
    return FALSE;

  gint64 last_us = tactus_timing_get_time_us (
      timing, g_array_index (changed, TactusEvent, changed->len - 1).ticks);
  guint next = count_speeds_before (timing, after, last_us + 1);

  *from_us = tactus_timing_get_time_us (timing, g_array_index (changed, TactusEvent, 0).ticks);
  /* Until the next speed, the end of each stop goes back to the last changed factor. */
  *to_us = next < tactus_note_list_get_length (after)
               ? tactus_timing_get_time_us (timing, tactus_note_list_get (after, next)->ticks)
               : G_MAXINT64;
  return TRUE;
}

static void
add_factor (GArray *factors, gint64 ticks, double factor)
{
  TactusEvent point = tactus_speed_new (ticks, factor);

  g_array_append_val (factors, point);
}

/* A value that the reader of an osu! or Quaver map recorded about the file (see
 * formats/clock/clock-lines.h). */
static TactusValue
get_recorded (const TactusProperties *properties, const char *path)
{
  TactusValue value = tactus_properties_get (tactus_properties_get_map (properties, "osu"), path);

  return value.type != TACTUS_VALUE_ABSENT
             ? value
             : tactus_properties_get (tactus_properties_get_map (properties, "quaver"), path);
}

static void
add_recorded_factors (GArray *factors, const TactusChart *chart)
{
  TACTUS_FOR_EACH_NOTE (event, chart->events)
    {
      TactusValue scale = get_recorded (tactus_note_get_properties (event), "file/scale");

      /* An infinite scale is recorded as text. The game then ignores the multiplier. */
      if (scale.type == TACTUS_VALUE_NUMBER && isfinite (scale.number))
        add_factor (factors, event->ticks, scale.number);
      else if (scale.type != TACTUS_VALUE_ABSENT)
        add_factor (factors, event->ticks,
                    scale.type == TACTUS_VALUE_INTEGER ? (double)scale.integer : 1);
    }
}

static void
add_tempo_factors (GArray *factors, const TactusTiming *timing, gint64 end_ticks)
{
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);
  double main_bpm = tactus_timing_get_main_bpm (timing, end_ticks);

  for (guint i = 0; i < n_tempos; i++)
    if (i > 0 || tempos[i].bpm != main_bpm)
      add_factor (factors, tempos[i].ticks, tempos[i].bpm / main_bpm);
}

TactusTempoScaling *
tactus_tempo_scaling_new (const TactusSong *song, const TactusChart *chart, const char *group)
{
  TactusTempoScaling *scaling = g_new0 (TactusTempoScaling, 1);
  g_autoptr (GArray) factors = tactus_note_array_new ();
  const char *game = song->profile != NULL ? song->profile->built_in_name : NULL;

  scaling->is_included =
      get_recorded (chart->properties, "file/tempo_scales_speed").type != TACTUS_VALUE_ABSENT;
  /* Quaver scales only the main speeds, and neither of the other games has groups. */
  if (tactus_scroll_groups_find (chart->scroll_groups, group, NULL) == NULL)
    {
      if (scaling->is_included)
        add_recorded_factors (factors, chart);
      else if (game != NULL && g_str_has_prefix (game, "stepmania"))
        add_tempo_factors (factors, tactus_song_get_timing (song, chart),
                           tactus_note_list_get_summary (chart->notes)->end_ticks);
    }
  scaling->factors = tactus_speeds_new (factors);
  return scaling;
}

void
tactus_tempo_scaling_free (TactusTempoScaling *scaling)
{
  tactus_note_list_unref (scaling->factors);
  g_free (scaling);
}

double
tactus_tempo_scaling_get_factor (const TactusTempoScaling *scaling, gint64 ticks)
{
  return tactus_speeds_get_factor_at (scaling->factors, ticks);
}
