/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "runtime/allocations.h"
#include "runtime/timeline.h"

#include <time.h>

/* A note every 10 ms and a second of travel put 100 notes on the screen. */
#define NOTE_GAP_US 10000
#define FRAME_US 16667
#define N_FRAMES 400
#define N_ROUNDS 200

typedef struct
{
  double step_us, played_step_us, seek_us;
  size_t n_allocations;
} Costs;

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

static double
median (double *costs_us)
{
  qsort (costs_us, N_ROUNDS, sizeof *costs_us, compare_costs);
  return costs_us[N_ROUNDS / 2];
}

/* Each round starts at another place, so that a long chart is read from cold memory as in play. */
static Costs
measure (int n_notes)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  TactusGame *game = new_game (n_notes);
  TactusBot *bot;
  double steps_us[N_ROUNDS], played_steps_us[N_ROUNDS], seeks_us[N_ROUNDS];

  assert_ok (tactus_bot_new (game, NULL, &bot));
  allocations.count = 0;
  for (int round = 0; round < N_ROUNDS; round++)
    {
      gint64 places_us[3];
      for (int i = 0; i < 3; i++)
        places_us[i] = (gint64)g_rand_int_range (rand, 1, n_notes - 800) * NOTE_GAP_US;
      steps_us[round] = time_frames (game, NULL, places_us[0]);
      played_steps_us[round] = time_frames (game, bot, places_us[1]);

      double began_us = get_cpu_time_us ();
      tactus_game_seek (game, places_us[2]);
      tactus_game_advance (game, places_us[2]);
      seeks_us[round] = get_cpu_time_us () - began_us;
    }

  Costs costs = { median (steps_us), median (played_steps_us), median (seeks_us),
                  allocations.count };
  g_print ("%6d notes: step %.3f us, with the bot playing %.3f us, seek %.1f us, %zu allocations\n",
           n_notes, costs.step_us, costs.played_step_us, costs.seek_us, costs.n_allocations);
  tactus_bot_free (bot);
  tactus_game_free (game);
  return costs;
}

int
main (void)
{
  Costs small = measure (1000), large = measure (100000);
  double ratio = large.played_step_us / small.played_step_us;

  g_print ("100,000 notes to 1,000: step %.2f, with the bot playing %.2f\n",
           large.step_us / small.step_us, ratio);
  return !(large.played_step_us < 2 && ratio < 1.2 && large.seek_us < 50
           && small.n_allocations + large.n_allocations == 0);
}
