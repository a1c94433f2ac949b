/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What an edit costs on a chart of 100,000 notes: the command, its commit to the history, and the
 * preview's game brought up to date. The baseline sets that game up from nothing. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "model/commands/place.h"
#include "model/commands/transform.h"
#include "model/history.h"
#include "model/play/stage.h"

#define N_NOTES 100000
#define N_STEPS 1000
#define N_BULK_RUNS 9
#define ROW_TICKS (TACTUS_TICKS_PER_BEAT / 4)

typedef struct
{
  TactusHistory *history;
  TactusStage *stage;
} Session;

static double
get_cpu_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double
get_heap_mb (void)
{
  struct mallinfo2 info = mallinfo2 ();

  return (double)(info.uordblks + info.hblkhd) / 1e6;
}

/* Two notes on every sixteenth, in the left three of six lanes, with holds, flicks and slides. */
static TactusSong *
new_song (void)
{
  static const TactusNoteType types[] = { TACTUS_NOTE_HOLD, TACTUS_NOTE_FLICK, TACTUS_NOTE_SLIDE };
  g_autoptr (GArray) notes = tactus_note_array_new ();
  TactusSong *song = tactus_song_new ();

  for (int i = 0; i < N_NOTES; i++)
    {
      g_auto (TactusNote) note = TACTUS_NOTE (TACTUS_NOTE_TAP, i / 2 * ROW_TICKS, i % 3);

      note.length_ticks = ROW_TICKS / 2;
      tactus_note_set_type (&note, i % 10 < 3 ? types[i % 10] : TACTUS_NOTE_TAP);
      tactus_note_array_add (notes, &note);
    }
  tactus_chart_take_notes (tactus_song_take_chart (song, tactus_chart_new ("Long", 6)),
                           tactus_note_list_new (notes));
  return song;
}

static TactusTarget
select_all (const Session *session)
{
  const TactusSong *song = tactus_history_get_song (session->history);

  return (TactusTarget){ song, 1, tactus_song_get_chart (song, 0)->notes };
}

static void
update_preview (Session *session)
{
  TactusTarget target = select_all (session);

  if (session->stage != NULL
      && tactus_stage_update (session->stage, target.song, tactus_target_get_chart (&target)))
    return;
  g_clear_pointer (&session->stage, tactus_stage_free);
  session->stage = tactus_stage_new (target.song, tactus_target_get_chart (&target),
                                     &(TactusStageOptions){ 0 }, NULL);
  g_assert_nonnull (session->stage);
}

static void
commit (Session *session, TactusOutcome *outcome)
{
  g_assert_nonnull (tactus_history_commit (session->history, "Edit", outcome->song, NULL));
  tactus_outcome_free (outcome);
}

/* Spread over the chart, in a free lane. */
static TactusNote
get_step_note (int step)
{
  return TACTUS_NOTE (TACTUS_NOTE_TAP, step * 7919 % (N_NOTES / 2) * ROW_TICKS, 4);
}

static void
place_note (Session *session, int step)
{
  TactusTarget target = select_all (session);
  TactusNote note = get_step_note (step);

  commit (session, tactus_command_replace_note (&target, NULL, &note));
}

static void
delete_note (Session *session, int step)
{
  TactusTarget target = select_all (session);
  TactusNote note = get_step_note (step);

  commit (session, tactus_command_replace_note (&target, &note, NULL));
}

static void
undo (Session *session, int step)
{
  g_assert_nonnull (tactus_history_undo (session->history));
}

static void
mirror_all (Session *session, int step)
{
  TactusTarget target = select_all (session);

  commit (session, tactus_command_mirror (&target));
}

static void
drop_preview (Session *session, int step)
{
  g_clear_pointer (&session->stage, tactus_stage_free);
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Prints and returns the median. */
static double
measure (Session *session, const char *name, void (*run) (Session *, int), int n_runs,
         double baseline_ms)
{
  g_autofree double *costs_ms = g_new (double, n_runs);
  double edit_ms = 0;

  for (int i = 0; i < n_runs; i++)
    {
      double start_ms = get_cpu_ms ();

      run (session, i);
      edit_ms += get_cpu_ms () - start_ms;
      update_preview (session);
      costs_ms[i] = get_cpu_ms () - start_ms;
    }
  qsort (costs_ms, n_runs, sizeof *costs_ms, compare_doubles);
  printf ("%-28s median %8.3f ms, worst %8.3f ms", name, costs_ms[n_runs / 2],
          costs_ms[n_runs - 1]);
  if (baseline_ms > 0)
    printf (", %.3f of the baseline; mean without the preview %.3f ms",
            costs_ms[n_runs / 2] / baseline_ms, edit_ms / n_runs);
  printf ("\n");
  return costs_ms[n_runs / 2];
}

int
main (void)
{
  g_autoptr (TactusSong) song = new_song ();
  Session session = { tactus_history_new (song) };
  double baseline_ms = measure (&session, "baseline: a new preview", drop_preview, N_BULK_RUNS, 0);
  double start_mb = get_heap_mb ();

  measure (&session, "place one note", place_note, N_STEPS, baseline_ms);
  printf ("%-28s %.2f MB\n", "1,000 undo steps add", get_heap_mb () - start_mb);
  measure (&session, "delete one note", delete_note, N_STEPS, baseline_ms);
  measure (&session, "undo one note", undo, 2 * N_STEPS, baseline_ms);
  measure (&session, "mirror all", mirror_all, N_BULK_RUNS, baseline_ms);
  measure (&session, "undo mirroring all", undo, N_BULK_RUNS, baseline_ms);

  tactus_stage_free (session.stage);
  tactus_history_free (session.history);
  return 0;
}
