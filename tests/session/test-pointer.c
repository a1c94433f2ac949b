/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Each gesture of the timeline, with no display.  */
#include "model/note-parts.h"
#include "session/pointer-fixture.h"

static void
test_note_tool (Fixture *self, gconstpointer notes)
{
  click (self, LEFT, 0.07, 0);
  drag (self, LEFT, 1, 1.5, 1.15, 1.5); /* Over 8 px, but under 3/4 of a snap. */
  drag (self, LEFT, 1, 2.5, 2, 3.3);    /* Short of the next lane's middle. */
  drag (self, LEFT, 4, 3.5, 3, 3.5);
  drag (self, LEFT, 2.5, 0.5, 3.5, 2.5);
  click (self, LEFT, 3, 1); /* A slide's body counts as empty. */
  assert_chart (self->session, "0:0 1:1 1:2-2 2.5:0>3.5:2 3:1 3:3-4");
  g_assert_cmpuint (count_steps (self->session), ==, 6);
}

static void
test_hover (Fixture *self, gconstpointer notes)
{
  const GArray *ghosts = tactus_pointer_get_overlay (self->pointer)->ghosts;

  move (self, 2.1, 3.5);
  g_assert_cmpint (g_array_index (ghosts, TactusNote, 0).ticks, ==, BEATS (2));
  g_object_set (self->session, "snap", 10, NULL);
  g_assert_cmpint (g_array_index (ghosts, TactusNote, 0).ticks, ==, BEATS (2.1));

  move (self, 1, 1.5);
  g_assert_cmpstr (tactus_pointer_get_cursor (self->pointer), ==, "grab");
  run (self, "cycle-flick");
  assert_chart (self->session, "0:0 1:1U");
  tactus_pointer_leave (self->pointer);
  g_assert_null (tactus_session_get_hover (self->session)->note);
}

static void
test_select_and_move (Fixture *self, gconstpointer notes)
{
  click (self, LEFT, 1, 0);
  assert_selected (self->session, "1:0");
  click (self, CONTROL, 3, 2);
  assert_selected (self->session, "1:0 3:2");
  click (self, CONTROL, 1, 0);
  assert_selected (self->session, "3:2");
  drag (self, SHIFT, 0.5, 0.2, 2.5, 3.5);
  assert_selected (self->session, "1:0 2:1");
  drag (self, LEFT, 1, 0.5, 1.5, 3.5); /* It stops at the last lane. */
  assert_chart (self->session, "1.5:2 2.5:3 3:2");

  set_tool (self, TACTUS_TOOL_SELECT);
  drag (self, LEFT, 2.8, 0.2, 3.5, 3.5);
  assert_selected (self->session, "3:2");
  drag (self, CONTROL, 1, 0.2, 2, 3.5);
  assert_selected (self->session, "1.5:2 3:2");
}

static void
test_backing_out (Fixture *self, gconstpointer notes)
{
  set_tool (self, TACTUS_TOOL_SELECT);
  click (self, LEFT, 1, 0);
  tactus_pointer_press (self->pointer, LEFT);
  move (self, 3, 2.5);
  tactus_pointer_back_out (self->pointer);
  tactus_pointer_release (self->pointer);
  assert_selected (self->session, "1:0");
  tactus_pointer_back_out (self->pointer);
  assert_selected (self->session, "");
  g_assert_cmpint (tactus_session_get_modes (self->session)->tool, ==, TACTUS_TOOL_SELECT);
  tactus_pointer_back_out (self->pointer);
  g_assert_cmpint (tactus_session_get_modes (self->session)->tool, ==, TACTUS_TOOL_NOTE);

  /* An edit in the middle of a drag also cancels it. */
  move (self, 1, 0.5);
  tactus_pointer_press (self->pointer, LEFT);
  move (self, 3, 2.5);
  run (self, "offset-later");
  tactus_pointer_release (self->pointer);
  assert_chart (self->session, "1:0");
}

static void
test_tails_and_edges (Fixture *self, gconstpointer notes)
{
  double handle_beats = TACTUS_HANDLE_RISE / (TACTUS_VIEW_DEFAULT_ZOOM / 2);

  click (self, LEFT, 1, 1);
  drag (self, LEFT, 1 + handle_beats, 1.5, 2, 1.5);
  assert_chart (self->session, "1:1-2");
  drag (self, LEFT, 2, 1.5, 3, 1.5);
  assert_chart (self->session, "1:1-3");
  drag (self, LEFT, 3, 1.5, 1, 1.5);
  assert_chart (self->session, "1:1");
  drag (self, LEFT, 1, 1.9, 1, 3.5);
  assert_chart (self->session, "1:1w3");
  drag (self, LEFT, 1, 1.1, 1, 2.5);
  assert_chart (self->session, "1:2w2");
}

static void
test_right_button (Fixture *self, gconstpointer notes)
{
  g_assert_false (click (self, RIGHT, 4.1, 0).opens_menu);
  drag (self, RIGHT, 0.5, 1.5, 3.5, 1.5);
  assert_chart (self->session, "0:0 2:0");
  tactus_session_undo (self->session);
  assert_selected (self->session, "1:1 3:1");
  g_assert_true (click (self, RIGHT, 3, 1).opens_menu);
  g_assert_true (click (self, RIGHT, 0.5, 3).opens_menu);

  /* The pointer goes to the menu's item, and Paste Here must still know where the click was. */
  tactus_pointer_set_menu_open (self->pointer, TRUE);
  move (self, 2, 2);
  tactus_pointer_leave (self->pointer);
  g_assert_cmpint (tactus_session_get_hover (self->session)->ticks, ==, BEATS (0.5));
}

static void
test_flick_tool (Fixture *self, gconstpointer notes)
{
  set_tool (self, TACTUS_TOOL_FLICK);
  click (self, LEFT, 1, 0);
  drag (self, LEFT, 1, 2.5, 1, 1.8);
  drag (self, LEFT, 3, 0.5, 2.5, 0.5);
  drag (self, LEFT, 3, 3.3, 3, 3.9);
  assert_chart (self->session, "1:0U 1:2L 2:3-3R 3:0D");
}

static void
test_slide_tool (Fixture *self, gconstpointer notes)
{
  set_tool (self, TACTUS_TOOL_SLIDE);
  click (self, LEFT, 0, 0);
  click (self, LEFT, 1, 2);
  click (self, LEFT, 3, 2);
  tactus_pointer_end_slide (self->pointer);
  assert_chart (self->session, "0:0>1:2>3:2");
  click (self, LEFT, 2, 2);
  assert_chart (self->session, "0:0>1:2>2:2>3:2");
  drag (self, LEFT, 2, 2.5, 2.5, 0.5);
  assert_chart (self->session, "0:0>1:2>2.5:0>3:2");
  click (self, RIGHT, 1, 2);
  assert_chart (self->session, "0:0>2.5:0>3:2");
  click (self, RIGHT, 0, 0);
  assert_chart (self->session, "");

  /* A double click, a right click and Esc each end a slide. */
  click (self, LEFT, 0, 0);
  click (self, DOUBLE, 1, 1);
  click (self, DOUBLE, 1, 1);
  click (self, LEFT, 0, 3);
  click (self, LEFT, 1, 2);
  click (self, RIGHT, 2, 2);
  click (self, LEFT, 3, 3);
  click (self, LEFT, 4, 0);
  tactus_pointer_back_out (self->pointer);
  click (self, LEFT, 2, 0);
  assert_chart (self->session, "0:0>1:1 0:3>1:2 3:3>4:0");
}

/* A slide that is still being clicked out is already one note and one undo step. */
static void
test_unfinished_slide (Fixture *self, gconstpointer notes)
{
  set_tool (self, TACTUS_TOOL_SLIDE);
  click (self, LEFT, 1, 0);
  click (self, LEFT, 2, 1);
  click (self, LEFT, 3, 0);
  tactus_session_undo (self->session);
  assert_chart (self->session, "0:3");

  click (self, LEFT, 2, 2);
  click (self, LEFT, 3, 3);
  run (self, "duplicate-difficulty");
  click (self, LEFT, 4, 0);
  assert_chart (self->session, "0:3 2:2>3:3");
  click (self, LEFT, 1, 0);
  assert_chart (self->session, "0:3 1:0>4:0 2:2>3:3");
}

static void
test_scrub_and_edge_scroll (Fixture *self, gconstpointer notes)
{
  TactusGeometry before = tactus_session_get_geometry (self->session);

  drag (self, LEFT, 1, -1, 3, -1);
  g_assert_cmpfloat_with_epsilon (tactus_session_get_playhead_s (self->session), 1.5, 0.004);
  g_assert_cmpfloat (tactus_session_get_geometry (self->session).bottom_s, ==, before.bottom_s);

  move (self, 1, 0.5);
  tactus_pointer_press (self->pointer, LEFT);
  tactus_pointer_move (self->pointer, tactus_geometry_get_x (&before, 0.5), 2);
  for (int frame = 0; frame < 120; frame++)
    g_assert_true (tactus_pointer_scroll_at_edges (self->pointer));
  tactus_pointer_release (self->pointer);
  g_assert_false (tactus_pointer_scroll_at_edges (self->pointer));
  assert_chart (self->session, "1:0-12.75");

  /* Undoing what is out of view goes there. */
  tactus_session_seek (self->session, 30);
  tactus_session_undo (self->session);
  g_assert_cmpint (tactus_session_get_playhead_ticks (self->session), ==, BEATS (1));
}

static TactusPointerRequest
drag_at_x (Fixture *self, double x, double from_s, double to_s)
{
  TactusGeometry geometry = tactus_session_get_geometry (self->session);

  tactus_pointer_move (self->pointer, x, tactus_geometry_get_y (&geometry, from_s));
  tactus_pointer_press (self->pointer, LEFT);
  tactus_pointer_move (self->pointer, x, tactus_geometry_get_y (&geometry, to_s));
  return tactus_pointer_release (self->pointer);
}

static void
test_bar_lines_and_markers (Fixture *self, gconstpointer notes)
{
  TactusSession *session = self->session;
  TactusGeometry geometry = tactus_session_get_geometry (session);
  double label_x = geometry.labels_x + TACTUS_MARKER_INDENT + 20;
  g_autoptr (TactusCall) section = tactus_call_new (session, "name-section"),
                         speed = tactus_call_new (session, "add-speed");

  g_assert_true (tactus_call_parse (section, "name", "Verse", NULL)
                 && tactus_call_parse (section, "beat", "2", NULL)
                 && tactus_call_run (section, NULL));
  g_assert_true (tactus_call_parse (speed, "beat", "1", NULL) && tactus_call_run (speed, NULL));
  drag_at_x (self, label_x, 1, 1.5);
  g_assert_nonnull (tactus_events_find_at (tactus_session_get_song (session)->sections, BEATS (3)));
  drag_at_x (self, label_x, 0.5, 0.625);
  g_assert_nonnull (
      tactus_events_find_at (tactus_session_get_song (session)->speeds, BEATS (1.25)));

  drag_at_x (self, geometry.waveform_x + 6, 2, 1.6);
  g_assert_cmpfloat_with_epsilon (tactus_timing_get_bpm_at (tactus_session_get_timing (session), 0),
                                  150, 0.5);
  drag_at_x (self, label_x, 1.6, 0.8);
  g_assert_cmpuint (tactus_timing_count_points_to (tactus_session_get_timing (session),
                                                   TACTUS_TIMING_TEMPO, BEATS (2)),
                    ==, 2);

  g_autoptr (TactusCall) clicked = drag_at_x (self, label_x, 0.8, 0.8).call;

  g_assert_cmpstr (clicked->command->name, ==, "add-tempo");
  g_assert_cmpint (tactus_call_get_ticks (clicked, "beat"), ==, BEATS (2));
}

static void
choose_game (Fixture *self, const char *name)
{
  g_autoptr (TactusCall) call = tactus_call_new (self->session, "set-profile");

  tactus_call_set (call, "profile", g_variant_new_string (name));
  g_assert_true (tactus_call_run (call, NULL));
}

static const TactusNote *
get_note (Fixture *self, guint index)
{
  return tactus_note_list_get (tactus_session_get_chart (self->session)->notes, index);
}

static void
test_wide_notes_of_a_kind (Fixture *self, gconstpointer notes)
{
  choose_game (self, "project-sekai");
  drag (self, LEFT, 1, 2.5, 1, 5.5);
  run (self, "kind-1");
  click (self, LEFT, 2, 7);
  g_assert_cmpint (get_note (self, 0)->lane, ==, 2);
  g_assert_cmpint (get_note (self, 0)->width, ==, 4);
  g_assert_null (tactus_note_get_tag (get_note (self, 0)));
  g_assert_cmpint (get_note (self, 1)->width, ==, 4);
  g_assert_cmpstr (tactus_note_get_tag (get_note (self, 1)), ==, "critical");
}

static void
test_slide_points (Fixture *self, gconstpointer notes)
{
  choose_game (self, "project-sekai");
  set_tool (self, TACTUS_TOOL_SLIDE);
  click (self, LEFT, 2, 2);
  assert_chart (self->session, "1:0>2:2i>3:1");
  click (self, SHIFT, 2, 2);
  g_assert_false (tactus_note_is_judged (get_note (self, 0), 1));
  click (self, SHIFT, 2, 2);
  g_assert_true (tactus_note_is_judged (get_note (self, 0), 1));
  g_assert_false (tactus_note_is_bent_at (get_note (self, 0), 1));
  click (self, SHIFT, 1, 0);
  g_assert_false (tactus_note_is_judged (get_note (self, 0), 0));
}

static void
test_event_tracks (Fixture *self, gconstpointer notes)
{
  choose_game (self, "osu-mania");
  tactus_session_show_event_track (self->session, "kiai", TRUE);

  TactusGeometry geometry = tactus_session_get_geometry (self->session);
  double track =
      (geometry.events_x + geometry.event_lane_width / 2 - geometry.lanes_x) / geometry.lane_width;

  drag (self, LEFT, 1, track, 2, track);
  drag (self, LEFT, 2, track, 3, track);
  drag (self, LEFT, 1, track, 1.5, track);

  const TactusEvent *event =
      tactus_note_list_get (tactus_session_get_chart (self->session)->events, 0);

  g_assert_cmpstr (tactus_note_get_tag (event), ==, "kiai");
  g_assert_cmpint (event->ticks, ==, BEATS (1.5));
  g_assert_cmpint (tactus_note_get_end_ticks (event), ==, BEATS (3.5));
  drag (self, RIGHT, 1.5, track, 1.5, track);
  g_assert_cmpuint (tactus_note_list_get_length (tactus_session_get_chart (self->session)->events),
                    ==, 0);
  assert_chart (self->session, "1:3");
  g_assert_cmpuint (count_steps (self->session), ==, 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD ("note-tool", "", test_note_tool);
  ADD ("hover", "0:0 1:1", test_hover);
  ADD ("select-and-move", "1:0 2:1 3:2", test_select_and_move);
  ADD ("backing-out", "1:0", test_backing_out);
  ADD ("tails-and-edges", "1:1", test_tails_and_edges);
  ADD ("right-button", "0:0 1:1 2:0 3:1 4:0", test_right_button);
  ADD ("flick-tool", "2:3-3 3:0", test_flick_tool);
  ADD ("slide-tool", "", test_slide_tool);
  ADD ("unfinished-slide", "0:3", test_unfinished_slide);
  ADD ("scrub-and-edge-scroll", "", test_scrub_and_edge_scroll);
  ADD ("bar-lines-and-markers", "", test_bar_lines_and_markers);
  ADD ("wide-notes-of-a-kind", "", test_wide_notes_of_a_kind);
  ADD ("slide-points", "1:0>2:2>3:1", test_slide_points);
  ADD ("event-tracks", "1:3", test_event_tracks);
  return g_test_run ();
}
