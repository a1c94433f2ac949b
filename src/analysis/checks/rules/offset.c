/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/checks/check.h"
#include "analysis/sync/beats.h"
#include "analysis/sync/lag.h"

#include <glib/gi18n.h>
#include <math.h>

/* Players do not feel a smaller lag than this, and soft attacks blur the measurement. */
#define LEAST_LAG_S 0.008
/* The least lag that is reported for one chart among several, which may follow an instrument with a
 * slower attack. */
#define LEAST_LONE_LAG_S 0.015
/* Notes on these lines are on the grid. Those that were recorded without a snap are not. */
#define GRID_TICKS (TACTUS_TICKS_PER_BEAT / 48)
#define LEAST_SHARE_ON_GRID 0.9
/* The grid's lag is not the notes' if they differ by more than a slow instrument explains. */
#define MOST_INSTRUMENT_LAG_S 0.02

/* Adds the times of the chart's notes. Returns how many of them are on the grid. */
static guint
add_note_times (const TactusCheckRun *run, const TactusChart *chart, GArray *times_s)
{
  const TactusTiming *timing = tactus_song_get_timing (run->song, chart);
  TactusNoteIter iter = tactus_note_list_iterate (chart->notes);
  guint n_on_grid = 0;

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter));)
    if (note->type != TACTUS_NOTE_MINE)
      {
        double time_s = tactus_timing_get_time_s (timing, note->ticks);

        g_array_append_val (times_s, time_s);
        n_on_grid += note->ticks % GRID_TICKS == 0;
      }
  return n_on_grid;
}

/* Replaces `lag_s` by the lag of the notes that are on beats, if they show a clear one. The notes
 * between beats can mislead: straight eighths all miss the sounds of a swung rhythm, and fast runs
 * fit at more than one lag. */
static void
prefer_notes_on_beats (const TactusOnsets *onsets, const TactusTiming *timing,
                       const GArray *times_s, double *lag_s)
{
  g_autoptr (GArray) on_beats_s = g_array_new (FALSE, FALSE, sizeof (double));
  double on_beat_lag_s;

  for (guint i = 0; i < times_s->len; i++)
    {
      double time_s = g_array_index (times_s, double, i);
      double ticks = (double)tactus_timing_get_ticks (timing, time_s);

      if (fabs (remainder (ticks, TACTUS_TICKS_PER_BEAT)) < TACTUS_TICKS_PER_BEAT / 96.0)
        g_array_append_val (on_beats_s, time_s);
    }
  if (tactus_lag_measure (onsets, on_beats_s, &on_beat_lag_s))
    *lag_s = on_beat_lag_s;
}

/* How much later than the notes the audio sounds. FALSE where that is not consistent.
 *
 * The notes show which sounds are meant. If they are on the grid, the exact figure is then taken
 * from the grid's beats, as automatic sync takes it. Otherwise notes that follow a slow instrument
 * would ask for one offset, and sync for another. */
static gboolean
measure_lag (const TactusCheckRun *run, const TactusTiming *timing, GArray *times_s,
             guint n_on_grid, double *lag_s)
{
  const TactusOnsets *onsets = run->facts->onsets;
  gboolean is_on_grid = n_on_grid >= LEAST_SHARE_ON_GRID * times_s->len;

  if (!tactus_lag_measure (onsets, times_s, lag_s))
    return FALSE;
  if (is_on_grid)
    {
      prefer_notes_on_beats (onsets, timing, times_s, lag_s);

      TactusStretch whole = tactus_stretch (onsets, 0, onsets->duration_s);
      g_autoptr (GArray) beats = tactus_beats_new_from_timing (&whole, timing);
      double grid_lag_s = tactus_lag_align_beats (onsets, beats, *lag_s);

      if (fabs (grid_lag_s - *lag_s) <= MOST_INSTRUMENT_LAG_S)
        *lag_s = grid_lag_s;
    }
  return TRUE;
}

static gboolean
measure_chart (const TactusCheckRun *run, const TactusChart *chart, double *lag_s)
{
  g_autoptr (GArray) times_s = g_array_new (FALSE, FALSE, sizeof (double));
  guint n_on_grid = add_note_times (run, chart, times_s);

  return measure_lag (run, tactus_song_get_timing (run->song, chart), times_s, n_on_grid, lag_s);
}

/* A problem's amount is the lag, in seconds. */
static TactusProblem *
add_lag (TactusCheckRun *run, double lag_s)
{
  TactusProblem *problem = tactus_check_add (run, NULL);

  problem->amount = round (lag_s * 1000) / 1000;
  problem->right_offset_us =
      tactus_timing_get_offset_us (run->timing) + tactus_us_from_s (problem->amount);
  return problem;
}

/* Notes can be off their sounds while the grid is right, as straight notes are over a swung rhythm.
 * Moving the offset would then undo what automatic sync found. */
static gboolean
is_grid_in_sync (const TactusCheckRun *run)
{
  const TactusOnsets *onsets = run->facts->onsets;
  TactusStretch whole = tactus_stretch (onsets, 0, onsets->duration_s);
  g_autoptr (GArray) beats = tactus_beats_new_from_timing (&whole, run->timing);
  double lag_s;

  return tactus_lag_measure (onsets, beats, &lag_s) && fabs (lag_s) < LEAST_LAG_S / 2;
}

/* Charts that share the song's timing are measured together, as one offset moves them all. If one
 * of them is in sync, the offset is not to blame, and check_chart() reports the others. */
static void
check_song (TactusCheckRun *run)
{
  g_autoptr (GArray) times_s = g_array_new (FALSE, FALSE, sizeof (double));
  double lag_s, chart_lag_s;
  guint n_on_grid = 0;

  if (run->facts->onsets == NULL)
    return;
  for (guint i = 0; i < run->song->charts->len; i++)
    if (tactus_song_get_chart (run->song, i)->timing == NULL)
      n_on_grid += add_note_times (run, tactus_song_get_chart (run->song, i), times_s);
  if (!measure_lag (run, run->timing, times_s, n_on_grid, &lag_s) || fabs (lag_s) < LEAST_LAG_S
      || is_grid_in_sync (run))
    return;
  for (guint i = 0; i < run->song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (run->song, i);

      if (chart->timing == NULL && measure_chart (run, chart, &chart_lag_s)
          && fabs (chart_lag_s) < LEAST_LAG_S && fabs (chart_lag_s - lag_s) >= LEAST_LONE_LAG_S)
        return;
    }
  add_lag (run, lag_s);
}

static gboolean
is_song_out_of_sync (const TactusReport *report)
{
  for (guint i = 0; i < report->problems->len && !tactus_report_get_problem (report, i)->chart; i++)
    if (tactus_report_get_problem (report, i)->check == &tactus_check_offset)
      return TRUE;
  return FALSE;
}

/* Where the notes of only one chart are off, as after recording them with a delay, moving the
 * song's offset would spoil the others. */
static void
check_chart (TactusCheckRun *run)
{
  gboolean has_own_timing = run->chart->timing != NULL;
  double lag_s;

  if (run->facts->onsets != NULL && measure_chart (run, run->chart, &lag_s)
      && fabs (lag_s) >= (has_own_timing ? LEAST_LAG_S : LEAST_LONE_LAG_S)
      && (has_own_timing || !is_song_out_of_sync (run->report)))
    add_lag (run, lag_s)->can_fix = has_own_timing;
}

static char *
describe (const TactusProblem *problem)
{
  double lag_ms = fabs (problem->amount) * 1000;

  if (problem->amount > 0)
    /* Translators: the placeholder is a number of milliseconds. */
    return g_strdup_printf (_ ("The notes are %.0f ms early against the audio"), lag_ms);
  /* Translators: the placeholder is a number of milliseconds. */
  return g_strdup_printf (_ ("The notes are %.0f ms late against the audio"), lag_ms);
}

static void
move_offset (TactusCheckFix *fix)
{
  const TactusProblem *problem = g_ptr_array_index (fix->problems, 0);
  g_autoptr (GArray) points = tactus_timing_dup_points (fix->timing);
  TactusTiming *timing =
      tactus_timing_new (problem->right_offset_us, (TactusTimingPoint *)points->data, points->len,
                         tactus_timing_get_properties (fix->timing), NULL);

  if (timing != NULL && fix->chart != NULL)
    tactus_chart_take_timing (fix->chart, timing);
  else if (timing != NULL)
    tactus_song_take_timing (fix->song, timing);
}

const TactusCheck tactus_check_offset = {
  .id = "offset",
  .severity = TACTUS_SEVERITY_WARNING,
  .title = N_ ("Out of Sync"),
  .fix_label = N_ ("Correct Offset"),
  .check_song = check_song,
  .check_chart = check_chart,
  .describe = describe,
  .fix = move_offset,
};
