/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/driver.h"

#include <json-glib/json-glib.h>

#include "document/file-io.h"
#include "formats/replay-file.h"
#include "ui/preview/playfield.h"
#include "ui/widgets/playback.h"
#include "ui/widgets/settings.h"

#define BEAT TACTUS_TICKS_PER_BEAT

/* On a busy machine a test cannot hit a note on time, so most charts here have windows of half a
 * minute, and notes far enough ahead not to pass meanwhile. At 120 BPM a beat is half a second. */
#define WIDE_RULES \
  "'custom_rules': {'grades': [{'name': 'perfect', 'early': 30, 'late': 30, 'weight': 1}]}"

typedef struct
{
  TactusSession *session;
  TactusPlayfield *field;
  TactusPlaytest *playtest;
  TactusPlayback *playback;
  char *path;
} Window;

/* `members` are a chart's, with single quotes. */
static Window
open_chart (const char *members)
{
  static int n_opened;
  g_autofree char *json = g_strdup_printf ("{'format': 'tactus', 'version': 1, 'lead_in': 0.25, "
                                           "'timing': {'tempos': [{'beat': 0, 'bpm': "
                                           "120}]}, 'charts': [{'name': 'Test', 'lanes': 4, %s}]}",
                                           members);
  Window window = { .path = g_strdup_printf ("%s/%d.tactus.json", g_get_tmp_dir (), n_opened++) };

  g_assert_true (g_file_set_contents (window.path, g_strdelimit (json, "'", '"'), -1, NULL));
  window.session = driver_open (window.path);
  window.field = TACTUS_PLAYFIELD (driver_find ("preview-field"));
  window.playtest = tactus_playfield_get_playtest (window.field);
  window.playback = driver_get_playback (window.session);
  g_settings_set_double (tactus_playtest_get_settings (window.playtest), "run-up", 0.25);
  return window;
}

static void
close_window (Window *window)
{
  driver_close_all ();
  g_free (window->path);
}

static const TactusRun *
get_run (const Window *window)
{
  return tactus_playtest_get_run (window->playtest);
}

static TactusScore
get_score (const Window *window)
{
  TactusScore score = { sizeof score };

  tactus_game_get_score (tactus_run_get_pass (get_run (window), 0)->game, &score);
  return score;
}

static const TactusNote *
get_note (const Window *window, guint index)
{
  return tactus_note_list_get (tactus_session_get_chart (window->session)->notes, index);
}

static const TactusMark *
get_marks (const Window *window, guint index)
{
  return tactus_marks_lookup (tactus_playtest_get_marks (window->playtest),
                              get_note (window, index));
}

static void
add_lane (const TactusGameNote *note, TactusGameNoteState state, void *lanes)
{
  *(guint *)lanes |= 1U << note->lane;
}

/* A bit for each lane that has a note in the preview. */
static guint
get_shown_lanes (const Window *window)
{
  guint lanes = 0;

  tactus_game_visit_notes (tactus_run_get_pass (get_run (window), 0)->game, add_lane, &lanes);
  return lanes;
}

static void
change_notes (const Window *window, const TactusNote *removed, const TactusNote *added)
{
  g_autoptr (GArray) out = tactus_note_array_new ();
  g_autoptr (GArray) in = tactus_note_array_new ();

  if (removed != NULL)
    tactus_note_array_add (out, removed);
  if (added != NULL)
    tactus_note_array_add (in, added);

  g_autoptr (TactusSong) song =
      tactus_song_change_notes (tactus_session_get_song (window->session),
                                tactus_session_get_chart (window->session)->id, out, in);
  g_assert_true (tactus_session_commit (window->session, "Edit", song, NULL));
}

static void
point_at (const Window *window, double lane, double lanes_up)
{
  TactusPlayfieldLayout layout = tactus_playfield_get_layout (window->field);

  driver_move_to (GTK_WIDGET (window->field), tactus_playfield_layout_get_x (&layout, lane),
                  layout.line_y - lanes_up * layout.lane_width);
}

static void
test_preview_follows_the_session (void)
{
  Window window = open_chart ("'notes': [{'beat': 1, 'lane': 0}, {'beat': 2, 'lane': 1, 'type': "
                              "'hold', 'end_beat': 200}, {'beat': 100, 'lane': 2}]");

  g_assert_cmphex (get_shown_lanes (&window), ==, 0x3);
  tactus_session_seek_ticks (window.session, 100 * BEAT);
  g_assert_cmphex (get_shown_lanes (&window), ==, 0x6);
  driver_click_beat (window.session, 101, 3);
  g_assert_cmphex (get_shown_lanes (&window), ==, 0xe);
  driver_press ("<Control>z");

  driver_press ("Home");
  driver_press ("space");
  DRIVER_WAIT (get_score (&window).counts[0] == 2);
  g_assert_true (tactus_run_is_down (get_run (&window), 1));
  change_notes (
      &window, NULL,
      &TACTUS_NOTE (TACTUS_NOTE_TAP, tactus_session_get_playhead_ticks (window.session) + BEAT, 3));
  DRIVER_WAIT (get_score (&window).counts[0] == 3);
  g_assert_cmpuint (get_score (&window).misses, ==, 0);
  g_assert_null (get_marks (&window, 0));
  close_window (&window);
}

/* At the usual scroll speed a note is in view for one to two seconds. These are ten seconds away.
 */
static void
test_preview_follows_groups_and_trials (void)
{
  Window window = open_chart (
      "'scroll_groups': [{'name': 'slow', 'speeds': [{'beat': 0, 'factor': 0.05}]}],"
      "'notes': [{'beat': 20, 'lane': 0}, {'beat': 20, 'lane': 1, 'scroll_group': 'slow'}]");
  TactusTarget target = tactus_session_get_target (window.session);
  g_autoptr (TactusOutcome) trial = tactus_outcome_new (tactus_song_copy (target.song));
  TactusNoteList **main_speeds = tactus_song_find_group_speeds (trial->song, target.chart_id, NULL);
  TactusNoteList **slow_speeds =
      tactus_song_find_group_speeds (trial->song, target.chart_id, "slow");
  TactusNoteList *swapped = *main_speeds;

  *main_speeds = *slow_speeds;
  *slow_speeds = swapped;
  g_assert_cmphex (get_shown_lanes (&window), ==, 0x2);
  tactus_session_set_trial (window.session, trial);
  g_assert_cmphex (get_shown_lanes (&window), ==, 0x1);
  tactus_session_set_trial (window.session, NULL);
  g_assert_cmphex (get_shown_lanes (&window), ==, 0x2);
  g_assert_true (tactus_session_apply (window.session, "Swap", trial));
  g_assert_cmphex (get_shown_lanes (&window), ==, 0x1);
  driver_press ("<Control>z");
  g_assert_cmphex (get_shown_lanes (&window), ==, 0x2);
  close_window (&window);
}

static void
test_keys_play_and_leave_marks (void)
{
  Window window =
      open_chart (WIDE_RULES ", 'notes': [{'beat': 1, 'lane': 0}, {'beat': 50, 'lane': 0}, "
                             "{'beat': 51, 'lane': 1}, {'beat': 52, 'lane': 2}]");

  tactus_session_seek_ticks (window.session, 4 * BEAT);
  driver_press ("F5");
  driver_press ("d");
  driver_press ("f");
  driver_press ("1");
  g_assert_cmpuint (get_score (&window).combo, ==, 2);
  g_assert_cmpuint (tactus_note_list_get_length (tactus_session_get_chart (window.session)->notes),
                    ==, 4);

  driver_press ("BackSpace");
  g_assert_cmpuint (get_score (&window).total, ==, 0);
  driver_press ("Escape");
  g_assert_false (tactus_session_get_modes (window.session)->playing);
  g_assert_true (gtk_widget_is_focus (driver_get_timeline (window.session)));

  g_assert_null (get_marks (&window, 0));
  g_assert_cmpint (get_marks (&window, 1)->error_us, <, 0);
  g_assert_null (get_marks (&window, 3));
  change_notes (&window, get_note (&window, 1), &TACTUS_NOTE (TACTUS_NOTE_TAP, 50 * BEAT, 3));
  g_assert_null (get_marks (&window, 1));
  g_assert_nonnull (get_marks (&window, 2));
  close_window (&window);
}

typedef struct
{
  const Window *window;
  guint32 event_time_ms;
  gint64 expected_us;
} PressWatch;

static gboolean
remember_event_time (GtkEventController *controller, GdkEvent *event, PressWatch *watch)
{
  if (gdk_event_get_event_type (event) == GDK_KEY_PRESS)
    watch->event_time_ms = gdk_event_get_time (event);
  return GDK_EVENT_PROPAGATE;
}

/* This runs inside the judgement, so no correction of the clock can come in between. A press that
 * is later than the input grace allows is judged at the edge of the grace. */
static void
work_out_expected_time (PressWatch *watch)
{
  const TactusRun *run = get_run (watch->window);
  gint64 event_us =
      tactus_playback_get_event_time_us (watch->window->playback, watch->event_time_ms, NULL);

  watch->expected_us =
      MAX (event_us, tactus_run_get_pass (run, 0)->now_us - tactus_run_get_plan (run)->grace_us);
}

static void
test_press_is_judged_at_its_event_time (void)
{
  Window window =
      open_chart (WIDE_RULES ", 'notes': [{'beat': 50, 'lane': 0}, {'beat': 200, 'lane': 1}]");
  GtkWidget *root = GTK_WIDGET (tactus_window_for_session (window.session));
  GtkEventController *controller = gtk_event_controller_legacy_new ();
  PressWatch watch = { &window };

  driver_press ("F5");
  DRIVER_WAIT (tactus_playback_get_time_us (window.playback) > 0);
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect (controller, "event", G_CALLBACK (remember_event_time), &watch);
  gtk_widget_add_controller (root, controller);
  g_signal_connect_swapped (window.playtest, "measured", G_CALLBACK (work_out_expected_time),
                            &watch);

  /* The window is kept busy, so a press that was judged when it is handled would be 50 ms late. */
  driver_send_key (GDK_KEY_d, TRUE);
  g_usleep (50000);
  DRIVER_WAIT (get_score (&window).total == 1);
  g_signal_handlers_disconnect_by_data (window.playtest, &watch);
  gtk_widget_remove_controller (root, controller);
  driver_key (GDK_KEY_d, FALSE);

  gint64 judged_us = 25 * G_USEC_PER_SEC + get_marks (&window, 0)->error_us;

  g_assert_cmpuint (watch.event_time_ms, !=, GDK_CURRENT_TIME);
  g_assert_cmpint (ABS (judged_us - watch.expected_us), <=, 1000);
  close_window (&window);
}

static void
test_no_stuck_keys (void)
{
  Window window =
      open_chart (WIDE_RULES ", 'notes': [{'beat': 50, 'lane': 0}, {'beat': 51, 'lane': 0}]");

  driver_press ("F5");
  driver_key (GDK_KEY_d, TRUE);
  driver_await_repeats (2);
  g_assert_cmpuint (get_score (&window).total, ==, 1);
  g_assert_true (tactus_run_is_down (get_run (&window), 0));

  driver_new_window ();
  driver_key (GDK_KEY_Shift_L, TRUE);
  DRIVER_WAIT (!tactus_run_is_down (get_run (&window), 0));
  driver_key (GDK_KEY_Shift_L, FALSE);
  driver_key (GDK_KEY_d, FALSE);
  close_window (&window);
}

static void
test_mouse_is_a_finger (void)
{
  Window window = open_chart (
      WIDE_RULES
      ", 'notes': [{'beat': 50, 'lane': 0, 'type': 'flick', 'direction': 'up'}, {'beat': "
      "51, 'lane': 1, 'type': 'hold', 'end_beat': 52}, {'beat': 300, 'lane': 0}]");

  g_settings_set_boolean (tactus_playtest_get_settings (window.playtest), "mirror", TRUE);
  driver_press ("F11");
  g_assert_false (gtk_widget_get_mapped (driver_get_timeline (window.session)));
  driver_press ("p");
  point_at (&window, 3.5, 2);
  driver_button (1, TRUE);
  g_assert_cmpuint (get_score (&window).total, ==, 0);
  point_at (&window, 3.5, 3);
  driver_button (1, FALSE);
  g_assert_cmpuint (get_score (&window).combo, ==, 1);

  point_at (&window, 2.5, 2);
  driver_click (1);
  g_assert_cmpuint (get_score (&window).combo, ==, 3);
  driver_press ("Escape");
  driver_press ("Escape");
  g_assert_true (gtk_widget_is_focus (driver_get_timeline (window.session)));
  close_window (&window);
}

static void
test_result_and_bad_spots (void)
{
  Window window = open_chart (
      "'notes': [{'beat': 0, 'lane': 0}, {'beat': 0.5, 'lane': 1, 'type': 'hold', 'end_beat': 1}]");

  tactus_session_seek_ticks (window.session, 2 * BEAT);
  driver_press ("<Shift>F5");
  DRIVER_WAIT (driver_shows ("0.00 %"));
  driver_screenshot ("result");
  g_assert_false (tactus_session_get_modes (window.session)->playing);
  g_assert_cmpuint (tactus_playtest_get_result (window.playtest)->score.misses, ==, 3);
  g_assert_true (get_marks (&window, 1)[1].missed);

  driver_click_on ("Next Bad Spot");
  g_assert_false (driver_shows ("0.00 %"));
  g_assert_cmpint (tactus_session_get_playhead_ticks (window.session), ==, BEAT / 2);
  driver_press ("b");
  g_assert_cmpint (tactus_session_get_playhead_ticks (window.session), ==, BEAT);
  driver_press ("b");
  g_assert_cmpint (tactus_session_get_playhead_ticks (window.session), ==, 0);
  driver_press ("<Shift>b");
  g_assert_cmpint (tactus_session_get_playhead_ticks (window.session), ==, BEAT);
  close_window (&window);
}

/* Outside a playtest, F would turn the note at the playhead into a flick. */
static void
test_lane_keys_are_harmless_after_the_end (void)
{
  Window window = open_chart ("'notes': [{'beat': 0, 'lane': 1}]");

  driver_command (window.session, "toggle-preview");
  driver_press ("<Shift>F5");
  DRIVER_WAIT (!tactus_playtest_is_active (window.playtest));
  driver_type ("ff");
  g_assert_true (driver_shows ("0.00 %"));

  /* A key that is still held when the result is dismissed stays harmless. */
  driver_key (GDK_KEY_f, TRUE);
  driver_command (window.session, "leave-playtest");
  driver_await_repeats (2);
  driver_key (GDK_KEY_f, FALSE);
  g_assert_false (driver_shows ("0.00 %"));
  g_assert_cmpint (get_note (&window, 0)->type, ==, TACTUS_NOTE_TAP);

  driver_press ("f");
  g_assert_cmpint (get_note (&window, 0)->type, ==, TACTUS_NOTE_FLICK);
  close_window (&window);
}

static gboolean
has_finished_pass_with_misses (const Window *window, guint n_misses)
{
  const TactusPass *finished = tactus_run_get_pass (get_run (window), TACTUS_PASS_BEFORE);
  TactusScore score = { sizeof score };

  return finished != NULL && tactus_game_get_score (finished->game, &score) == TACTUS_STATUS_OK
         && score.misses == n_misses;
}

static void
test_loop_is_judged_slowed_and_edited (void)
{
  Window window = open_chart (
      "'notes': [{'beat': 4, 'lane': 0}, {'beat': 5, 'lane': 1}, {'beat': 40, 'lane': 1}]");
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");

  g_settings_set_string (settings, "count-in", "never");
  tactus_playback_set_loop (window.playback, &(TactusLoop){ 4 * BEAT, 5 * BEAT, TRUE });
  tactus_playback_set_speed (window.playback, 0.5);
  driver_press ("F5");
  DRIVER_WAIT (tactus_playback_get_pass (window.playback) >= 1);
  change_notes (&window, NULL, &TACTUS_NOTE (TACTUS_NOTE_TAP, 4 * BEAT + BEAT / 2, 2));
  DRIVER_WAIT (has_finished_pass_with_misses (&window, 2));
  /* A key would take turns of the main loop, in which a stall could start the loop afresh. */
  tactus_playtest_leave (window.playtest);

  const TactusPlaytestResult *result = tactus_playtest_get_result (window.playtest);
  g_assert_cmpuint (result->score.misses, ==, 2);
  g_assert_cmpfloat (result->replay->rate, ==, 0.5);
  g_assert_nonnull (get_marks (&window, 1));
  g_assert_null (get_marks (&window, 2));
  close_window (&window);
}

static void
test_saved_replay_is_judged_the_same (void)
{
  Window window = open_chart (
      WIDE_RULES ", 'random_lanes': true, 'notes': [{'beat': 50, 'lane': 0}, {'beat': 51, "
                 "'lane': 1}, {'beat': 300, 'lane': 1}]");
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "Test.replay.json", NULL);
  g_autofree char *output = NULL;

  driver_press ("F5");
  driver_type ("dfjkdfjk");
  driver_press ("Escape");
  driver_command (window.session, "save-replay");
  DRIVER_WAIT (driver_find ("Test.replay.json") != NULL);
  driver_choose_file (path);
  DRIVER_WAIT (driver_shows ("Exported “Test.replay.json”"));

  const char *command[] = {
    g_getenv ("TACTUS_CLI"), "play", window.path, "--input", path, "--json", NULL
  };
  g_assert_true (
      g_spawn_sync (NULL, (char **)command, NULL, 0, NULL, NULL, &output, NULL, NULL, NULL));

  g_autoptr (JsonNode) root = json_from_string (output, NULL);
  JsonArray *judgements = json_object_get_array_member (json_node_get_object (root), "judgements");
  g_assert_cmpuint (json_array_get_length (judgements), ==, 2);
  for (guint i = 0; i < 2; i++)
    {
      JsonObject *judgement = json_array_get_object_element (judgements, i);
      g_assert_cmpint (
          tactus_us_from_s (json_object_get_double_member (judgement, "error")), ==,
          get_marks (&window, json_object_get_int_member (judgement, "note"))->error_us);
    }

  g_autoptr (GBytes) bytes = tactus_file_read (path, G_MAXINT, NULL);
  gint64 error_us = get_marks (&window, 0)->error_us;

  driver_command (window.session, "clear-marks");
  g_assert_null (get_marks (&window, 0));
  g_assert_true (
      tactus_playtest_take_replay (window.playtest, tactus_replay_read (bytes, NULL), NULL));
  g_assert_cmpint (get_marks (&window, 0)->error_us, ==, error_us);
  g_assert_true (tactus_session_get_modes (window.session)->result_shown);
  close_window (&window);
}

/* Every hit is seconds early, which the histogram counts as its limit. */
static void
hit_early (const Window *window, int n_hits)
{
  driver_press ("F5");
  for (int i = 0; i < n_hits; i++)
    {
      driver_send_key (GDK_KEY_d, TRUE);
      driver_send_key (GDK_KEY_d, FALSE);
    }
  DRIVER_WAIT (get_score (window).total == (guint)n_hits);
  driver_press ("Escape");
  driver_press ("Home");
}

static void
test_median_is_applied (void)
{
  g_autoptr (GString) members = g_string_new (WIDE_RULES ", 'notes': [{'beat': 300, 'lane': 1}");
  for (int i = 0; i < 50; i++)
    g_string_append_printf (members, ", {'beat': 50.%02d, 'lane': 0}", i);
  Window window = open_chart (g_string_append (members, "]")->str);

  hit_early (&window, 49);
  g_assert_null (driver_find ("Apply Median…"));
  hit_early (&window, 1);
  driver_click_on ("Apply Median…");
  DRIVER_WAIT (driver_shows ("Correct by -500 ms?"));
  driver_screenshot ("correction");
  driver_click_on ("Song’s Offset");
  DRIVER_WAIT (tactus_timing_get_offset_us (tactus_session_get_timing (window.session)) == -500000);
  g_assert_cmpuint (tactus_playtest_get_hit_errors (window.playtest)->n_hits, ==, 0);
  g_assert_null (get_marks (&window, 0));

  hit_early (&window, 50);
  driver_click_on ("Apply Median…");
  DRIVER_WAIT (driver_shows ("Correct by"));
  driver_press ("Return");
  DRIVER_WAIT (tactus_playback_get_input_latency_us (window.playback) == -500000);
  g_assert_cmpint (tactus_timing_get_offset_us (tactus_session_get_timing (window.session)), ==,
                   -500000);
  g_assert_cmpuint (tactus_playtest_get_hit_errors (window.playtest)->n_hits, ==, 0);
  close_window (&window);
}

static void
test_keys_are_rebound (void)
{
  Window window = open_chart (
      WIDE_RULES
      ", 'notes': [{'beat': 50, 'lane': 0}, {'beat': 50, 'lane': 1}, {'beat': 300, 'lane': 1}]");

  driver_command (window.session, "preferences");
  driver_show_preferences_page ("playtest");
  driver_click_on ("Key for Lane 1");
  driver_press ("p");
  driver_click_on ("Key for Lane 2");
  driver_press ("k");
  driver_screenshot ("keys");
  g_assert_cmpstr (gtk_button_get_label (GTK_BUTTON (driver_find ("Key for Lane 4"))), ==, "F");
  gtk_window_close (driver_get_top_window ());

  driver_press ("F5");
  driver_type ("dkp");
  g_assert_cmpuint (get_score (&window).combo, ==, 2);
  g_assert_cmpint (get_marks (&window, 1)->error_us, <=, get_marks (&window, 0)->error_us);
  close_window (&window);
}

static void
test_scroll_speed_takes_a_comma (void)
{
  Window window = open_chart ("'notes': []");
  GSettings *settings = tactus_playtest_get_settings (window.playtest);
  static const char *const typed[] = { "1,5", "fast", "99" };

  driver_click_on ("Playtest Options");
  DRIVER_WAIT (driver_find ("scroll-speed") != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (typed); i++)
    {
      driver_fill (gtk_widget_get_first_child (driver_find ("scroll-speed")), typed[i]);
      g_assert_cmpfloat (g_settings_get_double (settings, "scroll-speed"), ==, 1.5);
    }
  driver_press ("Escape");
  close_window (&window);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/playtest/preview-follows-the-editor", test_preview_follows_the_session);
  g_test_add_func ("/playtest/preview-follows-groups-and-trials",
                   test_preview_follows_groups_and_trials);
  g_test_add_func ("/playtest/keys-play-and-leave-marks", test_keys_play_and_leave_marks);
  g_test_add_func ("/playtest/press-is-judged-at-its-event-time",
                   test_press_is_judged_at_its_event_time);
  g_test_add_func ("/playtest/lane-keys-after-the-end", test_lane_keys_are_harmless_after_the_end);
  g_test_add_func ("/playtest/no-stuck-keys", test_no_stuck_keys);
  g_test_add_func ("/playtest/mouse-is-a-finger", test_mouse_is_a_finger);
  g_test_add_func ("/playtest/result-and-bad-spots", test_result_and_bad_spots);
  g_test_add_func ("/playtest/loop-is-judged-slowed-and-edited",
                   test_loop_is_judged_slowed_and_edited);
  g_test_add_func ("/playtest/saved-replay-is-judged-the-same",
                   test_saved_replay_is_judged_the_same);
  g_test_add_func ("/playtest/median-is-applied", test_median_is_applied);
  g_test_add_func ("/playtest/keys-are-rebound", test_keys_are_rebound);
  g_test_add_func ("/playtest/scroll-speed-takes-a-comma", test_scroll_speed_takes_a_comma);
  return g_test_run ();
}
