/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Selecting a stretch of time, the graph of scroll speeds, the context menu and timestamps. */
#include "session/pointer-fixture.h"

#include "session/pointer/context-menu.h"
#include "session/pointer/speed-curve.h"

#define RULER_X 30

#define assert_range(self, from, to)                                                            \
  G_STMT_START                                                                                  \
  {                                                                                             \
    g_assert_cmpint (tactus_session_get_range ((self)->session).start_ticks, ==, BEATS (from)); \
    g_assert_cmpint (tactus_session_get_range ((self)->session).end_ticks, ==, BEATS (to));     \
  }                                                                                             \
  G_STMT_END

static TactusPointerRequest
drag_in_ruler (Fixture *self, const TactusPress *press, double beat, double to_beat)
{
  TactusGeometry geometry = tactus_session_get_geometry (self->session);
  double lane = tactus_geometry_get_lane_position (&geometry, RULER_X);

  return drag (self, press, beat, lane, to_beat, lane);
}

/* Runs a command with one argument, and returns why it was refused, or NULL. */
static char *
run_with (Fixture *self, const char *command, const char *name, const char *text)
{
  g_autoptr (TactusCall) call = tactus_call_new (self->session, command);
  g_autoptr (GError) error = NULL;

  g_assert_true (tactus_call_parse (call, name, text, NULL));
  return tactus_call_run (call, &error) ? NULL : g_strdup (error->message);
}

static void
test_ruler (Fixture *self, gconstpointer notes)
{
  /* It starts on a bar number and runs backward, and the end is left out. */
  drag_in_ruler (self, LEFT, 4.02, 0.95);
  assert_range (self, 1, 4);
  assert_selected (self->session, "1:1 2:2-5");
  g_assert_cmpuint (count_steps (self->session), ==, 0);
  drag_in_ruler (self, SHIFT, 2, 2);
  assert_range (self, 1, 2);
  drag_in_ruler (self, LEFT, 3.95, 3.95);
  g_assert_cmpint (tactus_session_get_playhead_ticks (self->session), ==, BEATS (4));

  run (self, "mirror");
  tactus_session_undo (self->session);
  assert_range (self, 1, 2);
  click (self, LEFT, 0, 0);
  assert_range (self, 0, 0);
}

static void
test_shift_click (Fixture *self, gconstpointer notes)
{
  click (self, LEFT, 1, 1);
  click (self, SHIFT, 2, 2);
  assert_range (self, 1, 2.25);
  assert_selected (self->session, "1:1 2:2-5");
  click (self, SHIFT, 0, 0);
  assert_range (self, 0, 2.25);
  click (self, SHIFT, 3, 0);
  assert_range (self, 0, 3);
  tactus_pointer_back_out (self->pointer);
  assert_range (self, 0, 0);
}

static double
get_speed_lane (Fixture *self, double speed)
{
  TactusGeometry geometry = tactus_session_get_geometry (self->session);

  return tactus_geometry_get_lane_position (&geometry, tactus_speed_curve_get_x (&geometry, speed));
}

static TactusPointerRequest
drag_speed (Fixture *self, const TactusPress *press, double beat, double speed, double to_beat,
            double to_speed)
{
  return drag (self, press, beat, get_speed_lane (self, speed), to_beat,
               get_speed_lane (self, to_speed));
}

static void
assert_speeds (const TactusNoteList *speeds, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  TACTUS_FOR_EACH_NOTE (speed, speeds)
    g_string_append_printf (text, "%s%g:%g", text->len > 0 ? " " : "",
                            tactus_ticks_to_beats (speed->ticks), tactus_speed_get_factor (speed));
  g_assert_cmpstr (text->str, ==, expected);
}

#define GRAPH(self) tactus_session_get_speed_graph ((self)->session)

static void
test_speed_points (Fixture *self, gconstpointer notes)
{
  g_object_set (self->session, "speed-graph", TRUE, NULL);
  drag_speed (self, LEFT, 1, 0.5, 1, 0.5);
  drag_speed (self, LEFT, 2, 1, 2.5, 4);
  drag_speed (self, LEFT, 3, -1, 3, -1);
  assert_speeds (GRAPH (self)->speeds, "1:0.5 2.5:4 3:-1");
  drag_speed (self, LEFT, 2.5, 4, 2, 1.5);
  assert_speeds (GRAPH (self)->speeds, "1:0.5 2:1.5 3:-1");

  drag_speed (self, SHIFT, 0.5, 0, 3.5, 2);
  assert_speeds (GRAPH (self)->selection, "1:0.5 2:1.5");
  drag_speed (self, LEFT, 1, 0.5, 2, 0.75);
  assert_speeds (GRAPH (self)->speeds, "2:0.75 3:1.75");
  run (self, "double");
  assert_speeds (GRAPH (self)->selection, "2:0.75 4:1.75");
  g_assert_true (drag_speed (self, RIGHT, 2, 0.75, 2, 0.75).opens_menu);

  g_autoptr (TactusCall) form = drag_speed (self, DOUBLE, 4, 1.75, 4, 1.75).call;

  g_assert_cmpint (tactus_call_get_ticks (form, "beat"), ==, BEATS (4));
  click (self, LEFT, 1, 1);
  assert_speeds (GRAPH (self)->selection, "");
  drag_speed (self, RIGHT, 2, 0.75, 2, 0.75);
  assert_speeds (GRAPH (self)->speeds, "4:1.75");
  drag_speed (self, RIGHT, 3, 0, 4.5, 0);
  assert_speeds (GRAPH (self)->speeds, "");
  assert_chart (self->session, notes);
  g_assert_cmpuint (count_steps (self->session), ==, 8);
}

static double
read_curve (Fixture *self, double time_s)
{
  TactusScene scene = tactus_scene_read (self->session);
  g_autoptr (GArray) bands = tactus_speed_curve_lay_out (&scene, scene.speed_graph->speeds);
  guint i = 0;

  while (g_array_index (bands, TactusSpeedBand, i).top
         > tactus_geometry_get_y (&scene.geometry, time_s))
    i++;
  return g_array_index (bands, TactusSpeedBand, i).last;
}

/* StepMania scrolls twice as fast at twice the tempo, and not at all in a stop. */
static void
test_curve_is_what_the_player_sees (Fixture *self, gconstpointer notes)
{
  g_assert_null (run_with (self, "set-profile", "profile", "stepmania-single"));
  tactus_session_seek_ticks (self->session, BEATS (1));
  g_assert_null (run_with (self, "add-stop", "milliseconds", "250"));
  tactus_session_seek_ticks (self->session, BEATS (4));
  g_assert_null (run_with (self, "add-tempo", "bpm", "120"));
  tactus_session_seek_ticks (self->session, BEATS (2));
  g_assert_null (run_with (self, "add-tempo", "bpm", "240"));
  g_assert_false (tactus_session_get_modes (self->session)->speed_graph);
  g_assert_null (run_with (self, "add-speed", "factor", "1.5"));
  g_assert_true (tactus_session_get_modes (self->session)->speed_graph);
  tactus_session_seek (self->session, 0);
  g_assert_cmpfloat (read_curve (self, 0.4), ==, 1);
  g_assert_cmpfloat (read_curve (self, 0.6), ==, 0);
  g_assert_cmpfloat (read_curve (self, 0.8), ==, 1);
  g_assert_cmpfloat (read_curve (self, 1.5), ==, 3);
  g_assert_cmpfloat (read_curve (self, 2), ==, 1.5);

  g_assert_null (run_with (self, "cancel-tempo-speed", "keep-speeds", "true"));
  g_assert_cmpfloat (read_curve (self, 1.5), ==, 1.5);
  g_assert_null (run_with (self, "cancel-tempo-speed", "keep-speeds", "false"));
  g_assert_cmpfloat (read_curve (self, 1.5), ==, 1);
  drag_speed (self, LEFT, 3, 0.5, 3, 0.5);
  g_assert_cmpfloat (tactus_speeds_get_factor_at (GRAPH (self)->speeds, BEATS (3)), ==, 0.25);
}

/* Each is far thinner than a pixel, wherever it falls between two rows. */
static void
test_curve_shows_every_teleport (Fixture *self, gconstpointer notes)
{
  g_autoptr (GArray) points = tactus_note_array_new ();
  guint n_seen = 0;

  for (int i = 0; i < 40; i++)
    {
      TactusEvent jump[] = { tactus_speed_new (BEATS (i * 0.0937), 400),
                             tactus_speed_new (BEATS (i * 0.0937) + 10, 1) };

      g_array_append_vals (points, jump, G_N_ELEMENTS (jump));
    }

  g_autoptr (TactusNoteList) speeds = tactus_speeds_new (points);
  TactusScene scene = tactus_scene_read (self->session);
  g_autoptr (GArray) bands = tactus_speed_curve_lay_out (&scene, speeds);

  for (guint i = 0; i < bands->len; i++)
    n_seen += g_array_index (bands, TactusSpeedBand, i).highest == 400;
  g_assert_cmpuint (n_seen, ==, 40);
}

static void
test_trial (Fixture *self, gconstpointer notes)
{
  g_autoptr (TactusCall) call = tactus_call_new (self->session, "repeat");
  g_autoptr (TactusOutcome) outcome = NULL;

  g_assert_null (run_with (self, "set-profile", "profile", "osu-mania"));
  g_assert_null (run_with (self, "add-event", "kind", "kiai"));
  drag_in_ruler (self, LEFT, 0, 2);
  g_assert_true (tactus_call_try (call, &outcome, NULL));
  tactus_session_set_trial (self->session, outcome);
  assert_notes (tactus_scene_read_shown (self->session).notes, "1:1 3:1 5:1 7:1");
  g_assert_cmpuint (
      tactus_note_list_get_length (
          tactus_event_lanes_get_chart (tactus_session_get_shown_event_lanes (self->session))
              ->notes),
      ==, 4);
  assert_chart (self->session, "1:1");
  run (self, "mirror");
  assert_notes (tactus_scene_read_shown (self->session).notes, "1:2");
}

static gboolean
is_offered (Fixture *self, const char *name)
{
  g_autoptr (GPtrArray) commands = tactus_context_menu_list (self->session);

  return g_ptr_array_find (
      commands, tactus_registry_find (tactus_session_get_registry (self->session), name), NULL);
}

static void
test_context_menu (Fixture *self, gconstpointer notes)
{
  g_assert_true (click (self, RIGHT, 3, 0).opens_menu);
  g_assert_true (is_offered (self, "paste-here") && !is_offered (self, "add-tempo"));
  g_assert_true (drag_in_ruler (self, RIGHT, 3, 3).opens_menu);
  g_assert_true (is_offered (self, "add-tempo") && !is_offered (self, "remove-tempo"));

  /* Its commands work where it was opened. */
  tactus_pointer_set_menu_open (self->pointer, TRUE);
  g_assert_null (run_with (self, "add-speed", "factor", "2"));
  tactus_pointer_set_menu_open (self->pointer, FALSE);
  assert_speeds (GRAPH (self)->speeds, "3:2");

  TactusGeometry geometry = tactus_session_get_geometry (self->session);
  double label_lane = tactus_geometry_get_lane_position (&geometry, geometry.labels_x + 40);

  g_assert_true (drag (self, RIGHT, 3.05, label_lane, 3.05, label_lane).opens_menu);
  g_assert_true (is_offered (self, "remove-speed") && !is_offered (self, "add-tempo"));
  drag_in_ruler (self, LEFT, 0, 2);
  g_assert_true (click (self, RIGHT, 1, 1).opens_menu);
  g_assert_true (is_offered (self, "stutter-speed") && is_offered (self, "insert-range"));
}

static void
test_timestamps (Fixture *self, gconstpointer notes)
{
  static const char *const texts[] = {
    "00:00:500 (500|1,1001|2) - ",
    "  00:00:499 (499|1, 1000|2) - move this, unlike 2000|3 \xff\r\n",
    "osu://edit/00:00:500%20(500%7C1,1000%7C2)",
    "500|2,1000|3",
    "quaver://editor/500|2,1000|3,1000|3 is 100% wrong",
  };
  g_autoptr (GString) copied = g_string_new (NULL), told = g_string_new (NULL);

  g_signal_connect_swapped (self->session, "copied", G_CALLBACK (g_string_assign), copied);
  g_signal_connect_swapped (self->session, "message", G_CALLBACK (g_string_assign), told);
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *text = g_utf8_make_valid (texts[i], -1);

      run (self, "select-all");
      tactus_session_seek (self->session, 9);
      g_assert_null (
          run_with (self, i % 2 == 0 ? "go-to" : "paste", i % 2 == 0 ? "place" : "notes", text));
      assert_selected (self->session, "1:1 2:2-5");
      g_assert_cmpint (tactus_session_get_playhead_ticks (self->session), ==, BEATS (1));
    }
  run (self, "copy-timestamp");
  g_assert_cmpstr (copied->str, ==, "00:00:500 (500|1,1000|2) - ");
  g_assert_null (run_with (self, "set-profile", "profile", "quaver"));
  run (self, "copy-timestamp");
  g_assert_cmpstr (copied->str, ==, "500|2,1000|3");

  g_assert_null (run_with (self, "go-to", "time", "01:00:250 (60250|1) -"));
  g_assert_nonnull (strstr (told->str, "1 note of that timestamp"));
  run (self, "copy-timestamp");
  g_assert_cmpstr (copied->str, ==, "01:00:250 - ");

  g_autofree char *refusal = run_with (self, "go-to", "place", "59:00:000 - ");

  g_assert_cmpstr (refusal, ==, "That is outside the song");
}

#define NOTES "0:0 1:1 2:2-5 4:3"

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD ("ruler", NOTES, test_ruler);
  ADD ("shift-click", NOTES, test_shift_click);
  ADD ("speed-points", NOTES, test_speed_points);
  ADD ("speed-curve", "0:0 40:0", test_curve_is_what_the_player_sees);
  ADD ("teleports", "", test_curve_shows_every_teleport);
  ADD ("trial", "1:1", test_trial);
  ADD ("context-menu", "1:1", test_context_menu);
  ADD ("timestamps", NOTES, test_timestamps);
  return g_test_run ();
}
