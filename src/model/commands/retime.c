/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/retime.h"

#include "model/commands/place.h"
#include "model/commands/reshape.h"
#include "model/grid.h"

#include <glib/gi18n.h>
#include <math.h>

/* Two times this close are the same. That is finer than any file stores, and far finer than a tick
 * at any usual tempo. */
#define SAME_TIME_S 1e-7
#define AUDIBLE_MOVE_S 1e-3

typedef struct
{
  const TactusTiming *before, *after;
} Retiming;

static gint64
keep_time (gint64 ticks, gconstpointer data)
{
  const Retiming *retiming = data;
  double time_s = tactus_timing_get_time_s (retiming->before, ticks);

  if (fabs (tactus_timing_get_time_s (retiming->after, ticks) - time_s) < SAME_TIME_S)
    return ticks;
  return tactus_timing_get_ticks (retiming->after, time_s);
}

/* Adds the notes that could not keep their times to `n_moved`. */
static GArray *
dup_retimed_notes (const TactusNoteList *list, const Retiming *retiming, guint *n_moved)
{
  GArray *notes = tactus_note_list_dup_array (list);

  for (guint i = 0; i < notes->len; i++)
    {
      TactusNote *note = &g_array_index (notes, TactusNote, i);
      double time_s = tactus_timing_get_time_s (retiming->before, note->ticks);

      tactus_note_reshape_ticks (note, keep_time, retiming);
      *n_moved +=
          fabs (tactus_timing_get_time_s (retiming->after, note->ticks) - time_s) > AUDIBLE_MOVE_S;
    }
  return notes;
}

static int
compare_ticks (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

/* Whether two heads or ends that were apart come to share a position, as they do inside a stop. */
static gboolean
brings_notes_together (const GArray *notes, const Retiming *retiming)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < notes->len; i++)
    {
      const TactusNote *note = &g_array_index (notes, TactusNote, i);
      gint64 ends[] = { note->ticks, tactus_note_get_end_ticks (note) };

      g_array_append_vals (array, ends, note->length_ticks > 0 ? 2 : 1);
    }
  g_array_sort (array, compare_ticks);

  const gint64 *ticks = (const gint64 *)array->data;

  for (guint i = 1; i < array->len; i++)
    if (ticks[i] != ticks[i - 1]
        && keep_time (ticks[i], retiming) == keep_time (ticks[i - 1], retiming))
      return TRUE;
  return FALSE;
}

static void
keep_times (const TactusTarget *target, const Retiming *retiming, TactusOutcome *outcome)
{

  TactusPlacingCount count = { 0 };
  guint n_moved = 0, n_selected_moved = 0;

  TACTUS_FOR_EACH_TRACK (slot, outcome->song)
    {
      TactusChart *chart = slot.chart;

      if (*slot.list == NULL || !tactus_target_shares_timing (target, &slot))
        continue;
      if (slot.track != TACTUS_TRACK_NOTES)
        {
          tactus_note_list_replace (
              slot.list, tactus_events_reshape_ticks (*slot.list, slot.track, keep_time, retiming));
          continue;
        }

      g_autoptr (GArray) removed = tactus_note_list_dup_array (chart->notes);
      g_autoptr (GArray) added = dup_retimed_notes (chart->notes, retiming, &n_moved);

      tactus_note_list_unref (tactus_place_notes (chart, retiming->after, removed, added,
                                                  !brings_notes_together (removed, retiming),
                                                  &count));
    }

  const TactusChart *chart = tactus_song_find_chart (outcome->song, target->chart_id, NULL);
  g_autoptr (GArray) selected = dup_retimed_notes (target->selection, retiming, &n_selected_moved);
  g_autoptr (GArray) surviving = tactus_note_array_new ();

  for (guint i = 0; i < selected->len; i++)
    if (tactus_note_list_find (chart->notes, &g_array_index (selected, TactusNote, i), NULL))
      tactus_note_array_add (surviving, &g_array_index (selected, TactusNote, i));
  outcome->selection = tactus_note_list_new (surviving);

  if (n_moved > 0)
    tactus_outcome_remark (outcome,
                           /* Translators: %u is a number of notes. */
                           ngettext ("%u note fell inside a stop and moved to its beat",
                                     "%u notes fell inside a stop and moved to its beat", n_moved),
                           n_moved);
  tactus_placing_count_remark (&count, outcome);
}

TactusOutcome *
tactus_command_set_timing (const TactusTarget *target, const TactusTiming *timing, TactusKeep keep)
{
  Retiming retiming = { tactus_target_get_timing (target), timing };
  TactusOutcome *outcome = tactus_outcome_new (tactus_song_copy (target->song));
  TactusChart *chart = tactus_song_find_chart (outcome->song, target->chart_id, NULL);

  if (chart->timing != NULL)
    tactus_chart_take_timing (chart, tactus_timing_ref (timing));
  else
    tactus_song_take_timing (outcome->song, tactus_timing_ref (timing));
  if (keep == TACTUS_KEEP_TIMES)
    keep_times (target, &retiming, outcome);
  return outcome;
}

static TactusOutcome *
set_points (const TactusTarget *target, gint64 offset_us, const GArray *points, TactusKeep keep)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (TactusTiming) timing =
      tactus_timing_new (offset_us, (const TactusTimingPoint *)points->data, points->len,
                         tactus_timing_get_properties (tactus_target_get_timing (target)), &error);

  if (timing == NULL)
    return tactus_outcome_new_refused ("%s", error->message);
  return tactus_command_set_timing (target, timing, keep);
}

TactusOutcome *
tactus_command_set_offset (const TactusTarget *target, gint64 offset_us, TactusKeep keep)
{
  g_autoptr (GArray) points = tactus_timing_dup_points (tactus_target_get_timing (target));

  return set_points (target, offset_us, points, keep);
}

static gboolean
is_same_place (const TactusTimingPoint *a, const TactusTimingPoint *b)
{
  return a->kind == b->kind && a->ticks == b->ticks
         && (a->kind != TACTUS_TIMING_STOP || !a->delay == !b->delay);
}

static gboolean
remove_point (GArray *points, const TactusTimingPoint *point)
{
  for (guint i = 0; i < points->len; i++)
    if (is_same_place (&g_array_index (points, TactusTimingPoint, i), point))
      {
        g_array_remove_index (points, i);
        return TRUE;
      }
  return FALSE;
}

TactusOutcome *
tactus_command_replace_point (const TactusTarget *target, const TactusTimingPoint *old_point,
                              const TactusTimingPoint *new_point, TactusKeep keep)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);
  gboolean has_moved = old_point != NULL && remove_point (points, old_point);
  gboolean has_replaced = new_point != NULL && remove_point (points, new_point);

  if (new_point != NULL)
    g_array_append_vals (points, new_point, 1);

  TactusOutcome *outcome = set_points (target, tactus_timing_get_offset_us (timing), points, keep);

  if (outcome->song != NULL && has_moved && has_replaced)
    tactus_outcome_remark (outcome, _ ("The timing point that was there was replaced"));
  return outcome;
}

static guint
find_tempo_in_force (const TactusTiming *timing, gint64 ticks)
{
  return MAX (tactus_timing_count_points_to (timing, TACTUS_TIMING_TEMPO, ticks), 1) - 1;
}

TactusOutcome *
tactus_command_set_bpm (const TactusTarget *target, gint64 ticks, double bpm, TactusKeep keep)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  guint n_tempos;
  TactusTimingPoint tempo = tactus_timing_get_points (
      timing, TACTUS_TIMING_TEMPO, &n_tempos)[find_tempo_in_force (timing, ticks)];

  tempo.bpm = bpm;
  return tactus_command_replace_point (target, NULL, &tempo, keep);
}

TactusOutcome *
tactus_command_set_meter (const TactusTarget *target, gint64 ticks, int beats, int unit)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  guint n_meters, n_passed = tactus_timing_count_points_to (timing, TACTUS_TIMING_METER, ticks);
  const TactusTimingPoint *meters =
      tactus_timing_get_points (timing, TACTUS_TIMING_METER, &n_meters);
  TactusTimingPoint meter = n_passed > 0 ? meters[n_passed - 1] : TACTUS_METER_POINT (0, 4, 4);

  meter.beats = beats;
  meter.unit = unit;
  return tactus_command_replace_point (target, NULL, &meter, TACTUS_KEEP_BEATS);
}

/* The tempo at which a stretch now played at `bpm` takes `extra_s` longer; 0 if there is none. */
static double
stretch_bpm (double bpm, gint64 length_ticks, double extra_s)
{
  double beats = tactus_ticks_to_beats (length_ticks);
  double length_s = beats * 60 / bpm + extra_s;

  return length_s > 0 ? beats * 60 / length_s : 0;
}

TactusOutcome *
tactus_command_pin_line (const TactusTarget *target, gint64 ticks, double time_s, TactusKeep keep)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  gint64 offset_us = tactus_timing_get_offset_us (timing);
  double shift_s = time_s - tactus_timing_get_time_s (timing, ticks);

  if (ticks <= 0)
    return tactus_command_set_offset (target, offset_us + tactus_us_from_s (shift_s), keep);

  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);
  guint previous = find_tempo_in_force (timing, ticks - 1);
  guint current = find_tempo_in_force (timing, ticks);
  TactusTimingPoint before = tempos[previous], after = tempos[current];
  gint64 start_ticks = previous == 0 ? 0 : MAX (before.ticks, 0);
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);

  before.bpm = stretch_bpm (before.bpm, ticks - start_ticks, shift_s);
  if (before.ticks
      >= ticks) /* This is the first tempo, which also holds before its own position. */
    {
      remove_point (points, &before);
      before.ticks = 0;
    }
  if (after.ticks != ticks)
    after = TACTUS_TEMPO_POINT (ticks, after.bpm);
  if (current + 1 < n_tempos)
    after.bpm = stretch_bpm (after.bpm, tempos[current + 1].ticks - ticks, -shift_s);
  else if (current == previous || after.bpm == tempos[previous].bpm)
    after.bpm = before.bpm;
  if (before.bpm == 0 || after.bpm == 0)
    return tactus_outcome_new_refused (_ ("A bar line cannot pass a tempo change"));

  g_array_append_val (points, before);
  g_array_append_val (points, after);
  return set_points (target, offset_us, points, keep);
}

TactusTimingPoint
tactus_suggest_point (const TactusTiming *timing, TactusTimingKind kind, gint64 ticks)
{
  double bpm = tactus_timing_get_bpm_at (timing, ticks);
  TactusBar bar = tactus_grid_get_bar_at (timing, ticks);

  switch (kind)
    {
    case TACTUS_TIMING_TEMPO:
      return TACTUS_TEMPO_POINT (ticks, bpm);
    case TACTUS_TIMING_METER:
      return TACTUS_METER_POINT (ticks, bar.beats, bar.unit);
    default:
      return TACTUS_STOP_POINT (ticks, tactus_us_from_s (60 / bpm), FALSE);
    }
}
