/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The speed tools, judged by how far the runtime would scroll, on random tempo maps. */
#include "model/commands/sketch.h"

#include <math.h>

#include "model/commands/speed-tools.h"
#include "model/commands/speeds.h"
#include "model/play/scroll.h"

#define N_ROUNDS 200

/* How far the notes move between two positions, in seconds at speed 1. */
static double
measure (const TactusTiming *timing, const TactusNoteList *speeds, gint64 from_ticks,
         gint64 to_ticks)
{
  g_autoptr (GArray) changes = tactus_play_dup_scroll (timing, speeds, G_MININT64, G_MAXINT64);
  gint64 time_us = tactus_timing_get_time_us (timing, from_ticks),
         end_us = tactus_timing_get_time_us (timing, to_ticks);
  double factor = 1, distance_s = 0;

  for (guint i = 0; i < changes->len; i++)
    {
      const TactusScrollChange *change = &g_array_index (changes, TactusScrollChange, i);

      if (change->time_us >= end_us)
        break;
      distance_s += factor * tactus_us_to_s (MAX (change->time_us - time_us, 0));
      time_us = MAX (time_us, change->time_us);
      factor = change->factor;
    }
  return distance_s + factor * tactus_us_to_s (end_us - time_us);
}

static TactusSong *
make_song (GRand *random)
{
  TactusSong *song = sketch_song ("0:0 5:1 5.75:2 9:3 30:0");
  g_autoptr (GArray) speeds = tactus_note_array_new ();
  TactusTimingPoint points[6];

  for (guint i = 0; i < G_N_ELEMENTS (points); i++)
    {
      gint64 ticks = i > 0 ? g_rand_int_range (random, 1, (int)BEATS (16)) : 0;
      TactusEvent speed = tactus_speed_new (g_rand_int_range (random, 0, (int)BEATS (16)),
                                            g_rand_double_range (random, -1, 3));

      points[i] = i == 1 ? TACTUS_STOP_POINT (ticks, 300000, g_rand_boolean (random))
                         : TACTUS_TEMPO_POINT (ticks, g_rand_double_range (random, 60, 300));
      g_array_append_val (speeds, speed);
    }
  tactus_song_take_timing (song, tactus_timing_new (0, points, G_N_ELEMENTS (points), NULL, NULL));
  tactus_note_list_replace (&song->speeds, tactus_speeds_new (speeds));
  return song;
}

/* Whatever the tool, the range keeps its length on the screen and the rest is as it was. */
static void
test_average_is_held (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (16);
  g_autoptr (TactusNoteList) none = tactus_note_list_new (NULL);

  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (TactusSong) song = make_song (random);
      TactusTarget target = { song, tactus_song_get_chart (song, 0)->id, none };
      gint64 start_ticks = BEATS (g_rand_int_range (random, 4, 24) / 4.0);
      TactusRange range = { start_ticks,
                            start_ticks + BEATS (g_rand_int_range (random, 1, 24) / 3.0) };
      TactusStutter stutter = { g_rand_double_range (random, -2, 5),
                                g_rand_double_range (random, 0.05, 0.95), 1,
                                g_rand_int_range (random, 0, 5) };
      g_autoptr (TactusOutcome) outcome =
          round % 2 == 0
              ? tactus_command_stutter_speed (&target, range, &stutter)
              : tactus_command_teleport_speed (&target, range, g_rand_double_range (random, -1, 2),
                                               g_rand_boolean (random));
      const TactusNoteList *speeds = outcome->song->speeds;
      double plain_s = measure (song->timing, none, range.start_ticks, range.end_ticks);

      /* The runtime's whole microseconds are a thousandth of a teleport's millisecond. */
      g_assert_cmpfloat_with_epsilon (
          measure (song->timing, speeds, range.start_ticks, range.end_ticks), plain_s,
          plain_s * (round % 2 == 0 ? 0.0002 : 0.003));
      g_assert_cmpfloat_with_epsilon (measure (song->timing, speeds, 0, range.start_ticks),
                                      measure (song->timing, song->speeds, 0, range.start_ticks),
                                      1e-9);
      g_assert_cmpfloat_with_epsilon (
          measure (song->timing, speeds, range.end_ticks, BEATS (30)),
          measure (song->timing, song->speeds, range.end_ticks, BEATS (30)), 1e-9);
    }
}

static void
test_ramp_curves (void)
{
  /* Each curve's speed a quarter of the way from 1 to 16. */
  static const double expected[] = { [TACTUS_RAMP_STRAIGHT] = 4.75,
                                     [TACTUS_RAMP_EASE_IN] = 1.9375,
                                     [TACTUS_RAMP_EASE_OUT] = 7.5625,
                                     [TACTUS_RAMP_SMOOTH] = 3.3438,
                                     [TACTUS_RAMP_RATIO] = 2 };
  g_autoptr (TactusSong) song = sketch_song ("");
  TactusTarget target = { song, tactus_song_get_chart (song, 0)->id };

  for (guint curve = 0; curve < G_N_ELEMENTS (expected); curve++)
    {
      g_autoptr (TactusOutcome) outcome =
          tactus_command_ramp_speed (&target, (TactusRange){ 0, BEATS (5) }, 1, 16, curve, 1);

      g_assert_cmpfloat (tactus_speeds_get_factor_at (outcome->song->speeds, BEATS (1)), ==,
                         expected[curve]);
      g_assert_cmpfloat (tactus_speeds_get_factor_at (outcome->song->speeds, BEATS (4)), ==, 16);
      g_assert_cmpfloat (tactus_speeds_get_factor_at (outcome->song->speeds, BEATS (5)), ==, 1);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/speed-tools/average-is-held", test_average_is_held);
  g_test_add_func ("/speed-tools/ramp-curves", test_ramp_curves);
  return g_test_run ();
}
