/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/transport/tap-test.h"
#include "ui/widgets/event-clock.h"

#define MS(n) ((gint64)(n) * 1000)

static void
assert_dated (TactusEventClock *clock, guint32 stamp_ms, gint64 now_us, gint64 expected_us)
{
  g_assert_cmpint (ABS (tactus_event_clock_convert (clock, stamp_ms, now_us) - expected_us), <=,
                   500);
}

static void
test_monotonic_stamps (void)
{
  TactusEventClock clock = { 0 };
  const gint64 wrap_ms = (gint64)G_MAXUINT32 + 1;

  assert_dated (&clock, 70000, MS (70050), MS (70000));
  assert_dated (&clock, 0, MS (71000), MS (71000));
  assert_dated (&clock, G_MAXUINT32 - 9, MS (wrap_ms + 40), MS (wrap_ms - 10));
}

static void
test_other_origin (void)
{
  TactusEventClock clock = { 0 };

  /* Stamps count from 900 s. The first event waited 30 ms and the second none. */
  assert_dated (&clock, 1000, MS (901030), MS (901030));
  assert_dated (&clock, 2000, MS (902000), MS (902000));
  assert_dated (&clock, 3000, MS (903050), MS (903000));

  /* Their clock stood still for a minute. */
  assert_dated (&clock, 4000, MS (964000), MS (964000));
  assert_dated (&clock, 5000, MS (965050), MS (965000));
}

static gboolean
measure (const int *errors_ms, gint64 *latency_us)
{
  TactusTapTest test = { 0 };

  for (int beat = 0; beat < TACTUS_TAP_TEST_TAPS; beat++)
    {
      gint64 time_us = (gint64)beat * TACTUS_TAP_TEST_BEAT_US + MS (errors_ms[beat % 4]);

      g_assert_false (tactus_tap_test_is_done (&test));
      tactus_tap_test_add (&test, time_us);
      tactus_tap_test_add (&test, time_us + MS (20)); /* A bounce. */
    }
  return tactus_tap_test_get_latency (&test, latency_us);
}

static void
test_tapping (void)
{
  gint64 latency_us;

  g_assert_true (measure ((int[]){ -35, -25, -45, 200 }, &latency_us));
  g_assert_cmpint (latency_us, ==, MS (-30));
  g_assert_true (measure ((int[]){ 390, 400, 400, 410 }, &latency_us));
  g_assert_cmpint (latency_us, ==, MS (400));
  g_assert_false (measure ((int[]){ -140, 0, 150, 300 }, &latency_us));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/event-clock/monotonic-stamps", test_monotonic_stamps);
  g_test_add_func ("/event-clock/other-origin", test_other_origin);
  g_test_add_func ("/tap-test/median", test_tapping);
  return g_test_run ();
}
