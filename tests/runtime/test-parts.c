/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "runtime/timeline.h"

#include <math.h>

static void
on_touch (const TactusTouch *touch, void *user_data)
{
  static const char *const states[] = { "enter", "stay", "exit" };
  static const char *const ways[] = { "neutral", "any", "up", "down", "left", "right" };

  g_ptr_array_add (user_data, g_strdup_printf ("%d %s %s", touch->area, states[touch->state],
                                               ways[touch->direction]));
}

typedef struct
{
  GPtrArray *reports;
  TactusTracker *tracker;
  TactusVirtualTouch *touch;
  guint64 frame;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  const TactusTouchArea areas[] = { { sizeof *areas, 0, 100, -INFINITY, INFINITY },
                                    { sizeof *areas, 100, 200, -INFINITY, INFINITY } };

  fixture->reports = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  assert_ok (tactus_tracker_new (on_touch, fixture->reports, &fixture->tracker));
  assert_ok (tactus_tracker_set_areas (fixture->tracker, areas, 2));
  assert_ok (tactus_virtual_touch_new (fixture->tracker, 0, &fixture->touch));
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  tactus_virtual_touch_free (fixture->touch);
  tactus_tracker_free (fixture->tracker);
  g_ptr_array_unref (fixture->reports);
}

static void
step (Fixture *fixture, int n_steps)
{
  for (int i = 0; i < n_steps; i++, fixture->frame++)
    {
      assert_ok (tactus_virtual_touch_update (fixture->touch, fixture->frame, 0));
      assert_ok (tactus_tracker_step (fixture->tracker, 0));
    }
}

static void
assert_reports (Fixture *fixture, const char *expected)
{
  g_autofree char *reports = g_strjoinv (", ", (char **)fixture->reports->pdata);

  g_assert_cmpstr (reports, ==, expected);
  g_ptr_array_set_size (fixture->reports, 0);
}

static void
test_reference_case (Fixture *fixture, gconstpointer data)
{
  assert_ok (tactus_virtual_touch_down (fixture->touch, 50, 0));
  assert_ok (tactus_virtual_touch_move (fixture->touch, 10, 0, 10, TACTUS_MOVE_FOLLOW));
  assert_ok (tactus_virtual_touch_lift (fixture->touch));
  step (fixture, 14);

  g_assert_cmpuint (fixture->reports->len, ==, 12);
  g_assert_cmpstr (fixture->reports->pdata[0], ==, "0 enter neutral");
  g_assert_cmpstr (fixture->reports->pdata[1], ==, "0 stay right");
  g_assert_cmpstr (fixture->reports->pdata[4], ==, "0 stay right");
  g_assert_cmpstr (fixture->reports->pdata[5], ==, "1 stay right");
  g_assert_cmpstr (fixture->reports->pdata[11], ==, "1 exit neutral");
}

static void
test_queued_moves (Fixture *fixture, gconstpointer data)
{
  tactus_virtual_touch_down (fixture->touch, 5, 0);
  tactus_virtual_touch_move (fixture->touch, 1, 2, 100, TACTUS_MOVE_FOLLOW);
  step (fixture, 2);
  tactus_virtual_touch_move (fixture->touch, -10, 0, 1, TACTUS_MOVE_REPLACE);
  tactus_virtual_touch_move (fixture->touch, 0, -1, 1, TACTUS_MOVE_FOLLOW);
  step (fixture, 3);
  assert_reports (fixture,
                  "0 enter neutral, 0 stay up, -1 stay left, -1 stay down, -1 stay neutral");

  for (int i = 0; i < 100; i++)
    assert_ok (tactus_virtual_touch_move (fixture->touch, 2, 0, 1, TACTUS_MOVE_FOLLOW));
  step (fixture, 100);
  g_assert_true (tactus_tracker_is_down (fixture->tracker, 1));
}

static void
test_tap_and_second_update (Fixture *fixture, gconstpointer data)
{
  assert_ok (tactus_virtual_touch_tap (fixture->touch, 100, 0));
  assert_ok (tactus_virtual_touch_update (fixture->touch, 0, 0));
  assert_ok (tactus_virtual_touch_update (fixture->touch, 0, 0));
  assert_reports (fixture, "1 enter neutral");
  assert_ok (tactus_virtual_touch_update (fixture->touch, 1, 0));
  assert_reports (fixture, "1 exit neutral");
}

static void
test_keys_and_lost_focus (Fixture *fixture, gconstpointer data)
{
  const TactusInput *inputs = INPUTS (RELEASE (0, 0), UP (3, 0), PRESS (1, 0), PRESS (1, 0),
                                      DOWN (3, 0, 150), DOWN (3, 0, 50));

  for (; inputs->size != 0; inputs++)
    assert_ok (tactus_tracker_input (fixture->tracker, inputs));
  step (fixture, 1);
  assert_reports (fixture, "1 enter neutral, 1 enter neutral, 1 exit neutral, 0 enter neutral");
  step (fixture, 1);
  assert_reports (fixture, "1 stay neutral, 0 stay neutral");
  assert_ok (tactus_tracker_release_all (fixture->tracker, 0));
  assert_reports (fixture, "1 exit neutral, 0 exit neutral");
  g_assert_false (tactus_tracker_is_down (fixture->tracker, 1));
}

static void
test_too_many_touches (Fixture *fixture, gconstpointer data)
{
  for (int finger = 0; finger <= TACTUS_MAX_TOUCHES; finger++)
    g_assert_cmpint (tactus_tracker_input (fixture->tracker, INPUTS (DOWN (finger, 0, 0))), ==,
                     finger < TACTUS_MAX_TOUCHES ? TACTUS_STATUS_OK
                                                 : TACTUS_STATUS_TOO_MANY_TOUCHES);
}

#define FRAME_US 16667

/* A device that reports in blocks of 10 ms and runs 0.05 % fast, heard at half speed. */
static void
test_clock_smooths (void)
{
  TactusClock *clock;
  gint64 previous_us = 0;

  assert_ok (tactus_clock_new (&clock));
  assert_ok (tactus_clock_seek (clock, 0, 0.5));
  for (gint64 now_us = 0; now_us < MS (20000); now_us += FRAME_US)
    {
      gint64 heard_us = (now_us + now_us / 2000) / 2;
      assert_ok (tactus_clock_report (clock, heard_us / 5000 * 5000, now_us));

      gint64 song_us = tactus_clock_read (clock, now_us);
      if (now_us > MS (1000))
        {
          g_assert_cmpint (ABS (song_us - previous_us - FRAME_US / 2), <, 300);
          g_assert_cmpint (ABS (song_us - heard_us), <, 4500);
          g_assert_cmpint (song_us - tactus_clock_convert (clock, now_us - MS (50)), ==, MS (25));
        }
      previous_us = song_us;
    }
  tactus_clock_free (clock);
}

static void
test_clock_waits_jumps_and_stalls (void)
{
  TactusClock *clock;

  assert_ok (tactus_clock_new (&clock));
  tactus_clock_seek (clock, MS (5000), 1);
  tactus_clock_report (clock, MS (5000), MS (0));
  g_assert_cmpint (tactus_clock_read (clock, MS (40)), ==, MS (5000));
  tactus_clock_report (clock, MS (5010), MS (50));
  g_assert_cmpint (tactus_clock_read (clock, MS (60)), ==, MS (5020));

  tactus_clock_report (clock, MS (5100), MS (70));
  g_assert_cmpint (tactus_clock_read (clock, MS (70)), ==, MS (5100));
  tactus_clock_report (clock, MS (5050), MS (80));
  g_assert_cmpint (tactus_clock_read (clock, MS (90)), ==, MS (5100));

  tactus_clock_report (clock, MS (5050), MS (200));
  g_assert_cmpint (tactus_clock_read (clock, MS (9000)), ==, MS (5100));
  tactus_clock_seek (clock, MS (-1000), 1);
  g_assert_cmpint (tactus_clock_read (clock, MS (9000)), ==, MS (-1000));
  tactus_clock_free (clock);
}

#define ADD_TOUCH_TEST(path, test) g_test_add (path, Fixture, NULL, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TOUCH_TEST ("/tracker/reference-case", test_reference_case);
  ADD_TOUCH_TEST ("/tracker/queued-moves", test_queued_moves);
  ADD_TOUCH_TEST ("/tracker/tap-and-second-update", test_tap_and_second_update);
  ADD_TOUCH_TEST ("/tracker/keys-and-lost-focus", test_keys_and_lost_focus);
  ADD_TOUCH_TEST ("/tracker/too-many-touches", test_too_many_touches);
  g_test_add_func ("/clock/smooths", test_clock_smooths);
  g_test_add_func ("/clock/waits-jumps-and-stalls", test_clock_waits_jumps_and_stalls);
  return g_test_run ();
}
