/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Ranges, the speed graph and its tools, and timestamps, in the real window. */
#include "ui/editing/sketch-editor.h"

#include "model/commands/speeds.h"
#include "session/pointer/speed-curve.h"

#define NOTES "0:0 0.5:1 1:2 1.5:3 2:0-3 2.5:2 3:1 3.5:3"

static double
get_lane_at (TactusSession *session, double x)
{
  TactusGeometry geometry = tactus_session_get_geometry (session);

  return tactus_geometry_get_lane_position (&geometry, x);
}

static double
get_speed_lane (TactusSession *session, double speed)
{
  TactusGeometry geometry = tactus_session_get_geometry (session);

  return get_lane_at (session, tactus_speed_curve_get_x (&geometry, speed));
}

static double
get_shown_speed (TactusSession *session, double beat)
{
  TactusTarget target = tactus_session_get_shown_target (session);

  return tactus_speeds_get_factor_at (tactus_target_get_speeds (&target), BEATS (beat));
}

static void
test_ramp_and_drag (void)
{
  TactusSession *session = edit_sketch (NOTES);

  driver_drag (session, 1, 0, get_lane_at (session, 30), 3, get_lane_at (session, 30));
  g_assert_cmpint (tactus_session_get_range (session).end_ticks, ==, BEATS (3));
  driver_press ("<Alt>r");
  driver_type ("0.25");
  DRIVER_WAIT (get_shown_speed (session, 0) == 0.25);
  g_assert_cmpuint (count_steps (session), ==, 0);
  driver_screenshot ("speed-ramp");
  driver_press ("Escape");
  DRIVER_WAIT (get_shown_speed (session, 0) == 1);
  await_timeline_focus (session);

  driver_press ("<Alt>s");
  type_and_enter ("1.75");
  await_timeline_focus (session);
  g_assert_cmpfloat (get_shown_speed (session, 0.125), ==, 0.25);
  driver_drag (session, 1, 3, get_speed_lane (session, 1), 3.5, get_speed_lane (session, 4));
  g_assert_cmpfloat (get_shown_speed (session, 3.5), ==, 4);
  driver_screenshot ("speed-graph");
  driver_press ("<Control>z");
  driver_press ("<Control>z");
  g_assert_cmpuint (tactus_note_list_get_length (tactus_session_get_song (session)->speeds), ==, 0);
  driver_close_all ();
}

static void
test_menu_and_loop (void)
{
  TactusSession *session = edit_sketch (NOTES);

  driver_move_to_beat (session, 2, get_lane_at (session, 30));
  driver_click (3);
  driver_click_on ("Tempo Change…");
  DRIVER_WAIT (driver_find ("Add") != NULL);
  type_and_enter ("150");
  await_timeline_focus (session);
  g_assert_cmpfloat (tactus_timing_get_bpm_at (tactus_session_get_timing (session), BEATS (1.9)),
                     ==, 120);
  g_assert_cmpfloat (tactus_timing_get_bpm_at (tactus_session_get_timing (session), BEATS (2)), ==,
                     150);

  driver_click_beat (session, 0.5, 1);
  driver_key (GDK_KEY_Shift_L, TRUE);
  driver_click_beat (session, 1.5, 3);
  driver_key (GDK_KEY_Shift_L, FALSE);
  driver_press ("l");
  g_assert_cmpint (tactus_playback_get_loop (driver_get_playback (session))->start_ticks, ==,
                   BEATS (0.5));
  g_assert_cmpint (tactus_playback_get_loop (driver_get_playback (session))->end_ticks, ==,
                   BEATS (1.75));
  driver_click (3);
  DRIVER_WAIT (driver_find ("Insert Empty Range") != NULL);
  driver_screenshot ("range-menu");
  driver_click_on ("Insert Empty Range");
  DRIVER_WAIT (count_steps (session) == 2);
  g_assert_cmpint (tactus_note_list_get (tactus_session_get_chart (session)->notes, 1)->ticks, ==,
                   BEATS (1.75));
  driver_close_all ();
}

static void
test_timestamp (void)
{
  TactusSession *session = edit_sketch (NOTES);

  select_sketch (session, "1:2 1.5:3");
  driver_press ("<Control><Shift>c");
  driver_press ("Escape");
  driver_press ("<Control>g");
  driver_press ("<Control>v");
  DRIVER_WAIT (driver_find ("00:00:500 (500|2,750|3) - ") != NULL);
  driver_press ("Return");
  await_timeline_focus (session);
  assert_notes (tactus_session_get_selection (session), "1:2 1.5:3");
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/speeds/ramp-and-drag", test_ramp_and_drag);
  g_test_add_func ("/speeds/menu-and-loop", test_menu_and_loop);
  g_test_add_func ("/speeds/timestamp", test_timestamp);
  return g_test_run ();
}
