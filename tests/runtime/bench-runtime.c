/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "runtime/allocations.h"
#include "runtime/timeline.h"

#include <time.h>

/* A note every 10 ms and a second of travel put 100 notes on the screen. */
#define NOTE_GAP_US 10000
#define FRAME_US 16667
#define N_FRAMES 400
#define N_ROUNDS 200

enum
{
  STEP,
  PLAYED_STEP,
  SEEK,
  N_COSTS
};

typedef struct
{
  int n_notes;
  gboolean has_groups;
  TactusGame *game;
  TactusBot *bot;
  double costs_us[N_COSTS][N_ROUNDS];
  double medians_us[N_COSTS];
} Subject;

static double
get_cpu_time_us (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Taps, flicks and holds, and one hold as long as the chart, which every seek has to find. */
static TactusGame *
new_game (int n_notes)
{
  g_autofree TactusGameNote *notes = g_new0 (TactusGameNote, n_notes + 1);
  TactusGame *game;

  notes[0] = (TactusGameNote)HOLD (7, 0, (gint64)n_notes * NOTE_GAP_US);
  for (gint64 i = 1; i < n_notes; i++)
    {
      notes[i] = (TactusGameNote)HOLD (i % 7, i * NOTE_GAP_US, (i + 5) * NOTE_GAP_US);
      if (i % 10 != 0)
        notes[i].type = i % 10 == 5 ? TACTUS_GAME_NOTE_FLICK : TACTUS_GAME_NOTE_TAP;
    }
  assert_ok (tactus_game_new (&(TactusGameOptions){ sizeof (TactusGameOptions), 8 }, &game));
  add_notes (game, notes, 0);
  return game;
}

/* Every ten notes are a scroll group of their own, as in a Quaver map full of effects. */
static void
add_groups (TactusGame *game, int n_notes)
{
  for (uint64_t id = 0; id < (uint64_t)n_notes; id++)
    {
      uint32_t group = (uint32_t)(1 + id / 10);
      TactusScrollChange speed = { sizeof speed, MS (-10000), group % 2 == 0 ? 0.7 : 1.75 };

      if (id % 10 == 0)
        assert_ok (tactus_game_set_group_scroll (game, group, &speed, 1));
      assert_ok (tactus_game_set_note_group (game, &id, 1, group));
    }
}

static double
time_frames (TactusGame *game, TactusBot *bot, gint64 start_us)
{
  tactus_game_seek (game, start_us);
  tactus_game_advance (game, start_us);

  double began_us = get_cpu_time_us ();
  for (gint64 frame = 1; frame <= N_FRAMES; frame++)
    {
      if (bot != NULL)
        tactus_bot_advance (bot, start_us + frame * FRAME_US);
      tactus_game_advance (game, start_us + frame * FRAME_US);
    }
  return (get_cpu_time_us () - began_us) / N_FRAMES;
}

static int
compare_costs (const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Each round starts at another place, so that a long chart is read from cold memory as in play. */
static void
run_round (Subject *subject, int round, GRand *rand)
{
  gint64 places_us[N_COSTS];

  for (int i = 0; i < N_COSTS; i++)
    places_us[i] = (gint64)g_rand_int_range (rand, 1, subject->n_notes - 800) * NOTE_GAP_US;
  subject->costs_us[STEP][round] = time_frames (subject->game, NULL, places_us[STEP]);
  subject->costs_us[PLAYED_STEP][round] =
      time_frames (subject->game, subject->bot, places_us[PLAYED_STEP]);

  double began_us = get_cpu_time_us ();
  tactus_game_seek (subject->game, places_us[SEEK]);
  tactus_game_advance (subject->game, places_us[SEEK]);
  subject->costs_us[SEEK][round] = get_cpu_time_us () - began_us;
}

static void
report (Subject *subject)
{
  for (int i = 0; i < N_COSTS; i++)
    {
      qsort (subject->costs_us[i], N_ROUNDS, sizeof (double), compare_costs);
      subject->medians_us[i] = subject->costs_us[i][N_ROUNDS / 2];
    }
  g_print ("%6d notes%s: step %.3f us, with the bot playing %.3f us, seek %.1f us\n",
           subject->n_notes, subject->has_groups ? " in scroll groups" : "",
           subject->medians_us[STEP], subject->medians_us[PLAYED_STEP], subject->medians_us[SEEK]);
  tactus_bot_free (subject->bot);
  tactus_game_free (subject->game);
}

int
main (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  Subject subjects[] = { { 1000 }, { 100000 }, { 1000, TRUE }, { 100000, TRUE } };
  const int n_subjects = G_N_ELEMENTS (subjects);
  const double *small_us = subjects[0].medians_us, *large_us = subjects[1].medians_us;

  for (int i = 0; i < n_subjects; i++)
    {
      subjects[i].game = new_game (subjects[i].n_notes);
      if (subjects[i].has_groups)
        add_groups (subjects[i].game, subjects[i].n_notes);
      assert_ok (tactus_bot_new (subjects[i].game, NULL, &subjects[i].bot));
    }
  allocations.count = 0;
  for (int round = 0; round < n_subjects * N_ROUNDS; round++)
    run_round (&subjects[round % n_subjects], round / n_subjects, rand);
  for (int i = 0; i < n_subjects; i++)
    report (&subjects[i]);

  double ratio = large_us[STEP] / small_us[STEP];
  double played_ratio = large_us[PLAYED_STEP] / small_us[PLAYED_STEP];
  double grouped_ratio = subjects[3].medians_us[STEP] / subjects[2].medians_us[STEP];
  g_print ("100,000 notes to 1,000: step %.2f, with the bot playing %.2f, in scroll groups %.2f\n",
           ratio, played_ratio, grouped_ratio);
  g_print ("allocations: %zu\n", allocations.count);
  return !(large_us[PLAYED_STEP] < 2 && MAX (ratio, played_ratio) < 1.2 && large_us[SEEK] < 50
           && grouped_ratio < 2 && allocations.count == 0);
}
