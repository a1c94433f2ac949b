/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/regrid.h"
#include "model/grid.h"

#include <math.h>

#define BEATS(count) ((gint64)((count) * TACTUS_TICKS_PER_BEAT))

/* 120 BPM from 1 s, a stop, then 150 BPM in three from 17.5 s, and another stop. */
static TactusTiming *
charted_timing (void)
{
  const TactusTimingPoint points[] = {
    TACTUS_TEMPO_POINT (0, 120),
    TACTUS_METER_POINT (0, 4, 4),
    TACTUS_STOP_POINT (BEATS (6), 500000, FALSE),
    TACTUS_TEMPO_POINT (BEATS (32), 150),
    TACTUS_METER_POINT (BEATS (32), 3, 4),
    TACTUS_STOP_POINT (BEATS (50), 250000, TRUE),
  };

  return tactus_timing_new (1000000, points, G_N_ELEMENTS (points), NULL, NULL);
}

static void
assert_same_time (const TactusTiming *a, gint64 a_ticks, const TactusTiming *b, gint64 b_ticks)
{
  g_assert_cmpfloat_with_epsilon (tactus_timing_get_time_s (a, a_ticks),
                                  tactus_timing_get_time_s (b, b_ticks), 2e-6);
}

static void
test_scale_and_shift (void)
{
  g_autoptr (TactusTiming) timing = charted_timing ();
  g_autoptr (TactusTiming) doubled = tactus_regrid_scale (timing, 2);
  g_autoptr (TactusTiming) restored = tactus_regrid_scale (doubled, 0.5);
  g_autoptr (TactusTiming) later = tactus_regrid_shift (timing, BEATS (0.5));
  g_autoptr (TactusTiming) past_a_change = tactus_regrid_shift (timing, BEATS (40));

  g_assert_true (tactus_timing_equal (restored, timing));
  g_assert_cmpint (tactus_grid_get_bar_at (later, 0).start_ticks, ==, 0);
  for (int beat = -4; beat < 60; beat++)
    {
      assert_same_time (timing, BEATS (beat), doubled, BEATS (2 * beat));
      assert_same_time (timing, BEATS (beat), later, BEATS (beat - 0.5));
      assert_same_time (timing, BEATS (beat), past_a_change, BEATS (beat - 40));
    }
  g_assert_null (tactus_regrid_scale (timing, TACTUS_MAX_BPM));
}

static void
test_adopt_keeps_the_charters_meters (void)
{
  g_autoptr (TactusTiming) charted = charted_timing ();
  g_autoptr (TactusTiming) found = tactus_timing_new_steady (171, 12000);
  g_autoptr (TactusTiming) adopted = tactus_regrid_adopt (charted, found);

  assert_same_time (adopted, BEATS (100), found, BEATS (100));
  g_assert_cmpint (tactus_grid_get_bar_at (adopted, BEATS (40)).beats, ==, 3);
}

/* Every beat of `source` between the times is a beat of `result`, and a bar line if it was one. */
static void
assert_grid_kept (const TactusTiming *result, const TactusTiming *source, double from_s,
                  double to_s)
{
  for (int beat = -8; beat < 120; beat++)
    {
      double time_s = tactus_timing_get_time_s (source, BEATS (beat));
      gint64 ticks = tactus_timing_get_ticks (result, time_s);
      gint64 nearest_ticks = BEATS (llround (tactus_ticks_to_beats (ticks)));

      if (time_s < from_s || time_s > to_s)
        continue;
      g_assert_cmpfloat_with_epsilon (tactus_timing_get_time_s (result, nearest_ticks), time_s,
                                      0.00101);
      if (tactus_grid_get_bar_at (source, BEATS (beat)).start_ticks == BEATS (beat))
        g_assert_cmpint (tactus_grid_get_bar_at (result, nearest_ticks).start_ticks, ==,
                         nearest_ticks);
    }
}

static void
test_splice_changes_only_the_stretch (void)
{
  g_autoptr (TactusTiming) base = charted_timing ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (int i = 0; i < 300; i++)
    {
      double start_s = i % 7 == 0 ? -INFINITY : g_rand_double_range (rand, 1.5, 20);
      double from_s = MAX (start_s, 0);
      double end_s = i % 5 == 0 ? INFINITY : from_s + g_rand_double_range (rand, 4, 12);
      g_autoptr (TactusTiming) found = tactus_timing_new_steady (
          g_rand_double_range (rand, 70, 200), tactus_us_from_s (from_s + g_rand_double (rand)));
      g_autoptr (TactusTiming) result = tactus_regrid_splice (base, found, start_s, end_s);

      assert_grid_kept (result, base, -INFINITY, start_s);
      assert_grid_kept (result, found, start_s + 1.3, end_s - 1.3);
      assert_grid_kept (result, base, end_s + 2.5, INFINITY);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/regrid/scale-and-shift", test_scale_and_shift);
  g_test_add_func ("/regrid/adopt", test_adopt_keeps_the_charters_meters);
  g_test_add_func ("/regrid/splice", test_splice_changes_only_the_stretch);
  return g_test_run ();
}
