/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/editing/sketch-editor.h"
#include "ui/tour.h"
#include "ui/widgets/command-prompt.h"
#include "ui/widgets/entry-row.h"
#include "ui/widgets/game-chooser.h"
#include "ui/widgets/settings.h"

/* By its template id, or by its title in a form. */
static GtkWidget *
find_entry (const char *name)
{
  DRIVER_WAIT (driver_find (name) != NULL);
  return GTK_WIDGET (tactus_entry_row_get_editable (
      TACTUS_ENTRY_ROW (gtk_widget_get_ancestor (driver_find (name), TACTUS_TYPE_ENTRY_ROW))));
}

static void
fill (const char *name, const char *text)
{
  driver_fill (find_entry (name), text);
}

static const char *
read_field (const char *name)
{
  return gtk_editable_get_text (GTK_EDITABLE (find_entry (name)));
}

static void
choose (const char *choice, const char *option)
{
  driver_click_widget (gtk_widget_get_last_child (driver_find (choice)));
  driver_click_on (option);
}

static double
get_bpm (TactusSession *session, double beat)
{
  return tactus_timing_get_bpm_at (tactus_session_get_timing (session), BEATS (beat));
}

static void
test_song_fields (void)
{
  TactusSession *session = edit_sketch ("");

  /* Digits and letters that are keys on the timeline. */
  fill ("title-field", "12 <f> & t");
  await_timeline_focus (session);
  fill ("bpm-field", "125,89");
  fill ("meter-field", "7/8");
  fill ("milliseconds-field", "-12.5");
  fill ("Lead-In", "1,5");
  g_assert_cmpstr (tactus_session_get_song (session)->title, ==, "12 <f> & t");
  g_assert_cmpfloat (get_bpm (session, 0), ==, 125.89);
  g_assert_cmpint (tactus_timing_get_offset_us (tactus_session_get_timing (session)), ==, -12500);
  g_assert_cmpfloat (tactus_session_get_song (session)->lead_in_s, ==, 1.5);
  g_assert_cmpstr (read_field ("bpm-field"), ==, "125.89");
  g_assert_cmpuint (count_steps (session), ==, 5);
  assert_chart (session, "");

  for (int i = 0; i < 3; i++)
    driver_press ("<Control>z");
  g_assert_cmpstr (read_field ("meter-field"), ==, "4/4");

  /* Leaving a field confirms it, and so does a shortcut. */
  driver_click_widget (find_entry ("artist-field"));
  driver_type ("A");
  driver_press ("<Control>b");
  g_assert_cmpstr (tactus_session_get_song (session)->artist, ==, "A");
  driver_press ("Escape");
  await_timeline_focus (session);
  driver_click_on ("Normal");
  driver_click_widget (find_entry ("author-field"));
  driver_type ("B");
  driver_press ("Tab");
  g_assert_cmpstr (tactus_session_get_chart (session)->author, ==, "B");
  driver_close_all ();
}

static void
test_bad_values_are_refused_in_place (void)
{
  TactusSession *session = edit_sketch ("400:0");

  fill ("bpm-field", "0");
  g_assert_true (driver_shows ("Enter a number from 0.001 to 1000000"));
  g_assert_false (gtk_widget_is_focus (driver_get_timeline (session)));
  driver_screenshot ("refusal");
  fill ("bpm-field", "0.5");
  g_assert_true (driver_shows ("past the limit of 6 hours"));
  driver_press ("Escape");
  g_assert_cmpstr (read_field ("bpm-field"), ==, "120");
  g_assert_false (driver_shows ("past the limit"));
  await_timeline_focus (session);
  fill ("meter-field", "4/11");
  g_assert_true (driver_shows ("Enter a meter"));
  g_assert_cmpuint (count_steps (session), ==, 0);

  driver_click_widget (find_entry ("bpm-field"));
  driver_press ("Up");
  g_assert_cmpfloat (get_bpm (session, 0), ==, 121);
  driver_close_all ();
}

static void
test_difficulties (void)
{
  TactusSession *session = edit_sketch ("0:0 1:3");

  driver_click_on ("Difficulty Menu");
  driver_click_on ("Duplicate Difficulty");
  DRIVER_WAIT (g_str_equal (tactus_session_get_chart (session)->name, "Normal 2"));
  fill ("name-field", "Normal");
  g_assert_true (driver_shows ("Another difficulty has that name"));
  fill ("name-field", "<b>");
  fill ("level-field", "9,5");
  fill ("lanes-field", "3");
  assert_chart (session, "0:0 1:2");
  DRIVER_WAIT (driver_shows ("1 note moved to a free lane") && driver_shows ("Lv 9.5"));
  choose ("rules-field", "quaver");
  DRIVER_WAIT (g_strcmp0 (tactus_session_get_chart (session)->rules, "quaver") == 0);
  driver_click_on ("Show as Ghosts");
  g_assert_cmpint (tactus_session_get_modes (session)->ghost_chart_id, ==, 1);
  driver_screenshot ("difficulties");

  driver_command (session, "move-difficulty-up");
  g_assert_cmpstr (tactus_song_get_chart (tactus_session_get_song (session), 0)->name, ==, "<b>");
  driver_press ("<Control>Tab");
  assert_chart (session, "0:0 1:3");
  driver_press ("<Control><Shift>Tab");
  assert_chart (session, "0:0 1:2");

  /* What was being typed belongs to the difficulty that is left. */
  driver_click_widget (find_entry ("level-field"));
  driver_type ("4");
  driver_click_on ("Normal");
  assert_chart (session, "0:0 1:3");
  g_assert_cmpfloat (tactus_song_get_chart (tactus_session_get_song (session), 0)->level, ==, 4);
  g_assert_cmpstr (read_field ("level-field"), ==, "0");
  driver_command (session, "delete-difficulty");
  assert_chart (session, "0:0 1:2");
  driver_press ("<Control>z");
  assert_chart (session, "0:0 1:3");
  driver_click_on ("Add Difficulty");
  g_assert_cmpstr (tactus_session_get_chart (session)->name, ==, "Hard");
  assert_chart (session, "");
  driver_close_all ();
}

static void
test_selection_fields (void)
{
  TactusSession *session = edit_sketch ("0:0 1:3U 4:0>5:2>6:1");

  select_sketch (session, "0:0 1:3U");
  g_assert_cmpstr (read_field ("lane-field"), ==, "");
  choose ("type-field", "Hold");
  DRIVER_WAIT (count_steps (session) == 1);
  fill ("beats-field", "0,5");
  fill ("width-field", "2");
  fill ("beat-field", "1:2+1/3");
  fill ("tag-field", "roll");
  g_assert_cmpuint (tactus_note_list_get_length (tactus_session_get_selection (session)), ==, 2);
  assert_chart (session, "1.33333:0w2-1.83333 2.33333:2w2-2.83333U 4:0>5:2>6:1");
  g_assert_cmpstr (
      tactus_note_get_tag (tactus_note_list_get (tactus_session_get_chart (session)->notes, 1)), ==,
      "roll");
  g_assert_cmpstr (read_field ("time-field"), ==, "0:00.667");
  fill ("lane-field", "4");
  g_assert_true (driver_shows ("outside the lanes"));
  driver_press ("Escape");

  select_sketch (session, "4:0>5:2>6:1");
  fill ("from-point-field", "2");
  choose ("curve-field", "Ease In");
  choose ("direction-field", "Left");
  DRIVER_WAIT (count_steps (session) == 7);
  assert_chart (session, "1.33333:0w2-1.83333 2.33333:2w2-2.83333U 4:0>5:2i>6:1L");
  driver_screenshot ("selection");

  /* What was being typed belongs to the notes that are left. */
  driver_click_widget (find_entry ("tag-field"));
  driver_type ("x");
  driver_click_beat (session, 0, 3);
  g_assert_null (
      tactus_note_get_tag (tactus_note_list_get (tactus_session_get_chart (session)->notes, 0)));
  g_assert_cmpstr (
      tactus_note_get_tag (tactus_note_list_get (tactus_session_get_chart (session)->notes, 3)), ==,
      "x");
  driver_close_all ();
}

static gboolean
keep_lowest_row (GtkWidget *widget, gpointer lowest)
{
  if (g_str_equal (gtk_widget_get_css_name (widget), "row"))
    *(GtkWidget **)lowest = widget;
  return FALSE;
}

/* For a list that has not been scrolled. */
static void
click_last_point (void)
{
  GtkWidget *row = NULL;

  driver_walk (driver_find ("list"), keep_lowest_row, &row);
  driver_click_widget (row);
}

static void
test_timing_page (void)
{
  TactusSession *session = edit_sketch ("8:0");

  driver_click_on ("Timing");
  driver_click_on ("+10 ms");
  driver_click_on ("−1 ms");
  g_assert_cmpint (tactus_timing_get_offset_us (tactus_session_get_timing (session)), ==, 9000);

  choose ("keep_choice", "Keep Times");
  tactus_session_seek_ticks (session, BEATS (4));
  driver_click_on ("Add at the Playhead");
  driver_click_on ("Tempo Change…");
  DRIVER_WAIT (driver_find ("submit_button") != NULL);
  driver_screenshot ("timing");
  type_and_enter ("240");
  g_assert_cmpfloat (get_bpm (session, 4), ==, 240);
  assert_chart (session, "12:0");
  await_timeline_focus (session);

  click_last_point ();
  fill ("Position", "2:9");
  g_assert_true (driver_shows ("Enter a bar"));
  fill ("Position", "2:3");
  assert_chart (session, "10:0");
  await_timeline_focus (session);
  click_last_point ();
  driver_click_on ("Remove");
  assert_chart (session, "8:0");
  g_assert_cmpuint (count_steps (session), ==, 5);
  driver_close_all ();
}

static gboolean
is_picture (GtkWidget *widget, gpointer user_data)
{
  return GTK_IS_IMAGE (widget)
         && gtk_image_get_storage_type (GTK_IMAGE (widget)) == GTK_IMAGE_PAINTABLE;
}

static void
test_jacket (void)
{
  g_autoptr (TactusSong) song = sketch_song ("");

  song->jacket =
      g_build_filename (g_getenv ("TACTUS_SOURCE_DIR"), "charts", "first-light.png", NULL);

  TactusSession *session = driver_edit (song);
  g_autoptr (TactusSong) broken = tactus_song_copy (tactus_session_get_song (session));

  DRIVER_WAIT (driver_walk (driver_find ("jacket_button"), is_picture, NULL) != NULL);
  tactus_song_set_text (&broken->jacket, "/missing.png");
  tactus_session_commit (session, "Jacket", broken, NULL);
  DRIVER_WAIT (driver_find ("“missing.png” is missing or is not a usable picture") != NULL);
  driver_click_on ("Jacket");
  driver_click_on ("Remove Jacket");
  DRIVER_WAIT (tactus_session_get_song (session)->jacket == NULL);
  driver_close_all ();
}

static void
test_file_choosers (void)
{
  g_autofree char *picture =
      g_build_filename (g_getenv ("TACTUS_SOURCE_DIR"), "charts", "first-light.png", NULL);
  g_autofree char *path = tour_copy_sample ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *banner = g_build_filename (folder, "first-light.png", NULL);
  TactusSession *session = driver_open (path);

  driver_click_on ("Jacket");
  driver_click_on ("Choose Jacket…");
  driver_choose_file (picture);
  DRIVER_WAIT (count_steps (session) == 1);

  g_autofree char *jacket = tactus_document_resolve_path (
      tactus_session_get_document (session), tactus_session_get_song (session)->jacket);

  g_assert_cmpstr (jacket, ==, picture);

  /* A game's field for a file has a button that opens the chooser. */
  tactus_game_choose (session, "stepmania-single");
  driver_press ("<Control>4");
  driver_click_widget (gtk_widget_get_last_child (find_entry ("banner-field")));
  driver_choose_file (banner);
  DRIVER_WAIT (count_steps (session) == 3);
  g_assert_cmpstr (read_field ("banner-field"), ==, "first-light.png");
  driver_close_all ();
}

static void
test_form_for_row_out_of_view (void)
{
  TactusSession *session = driver_edit_empty ();

  tactus_command_prompt_show (tactus_call_new (session, "name-section"),
                              driver_get_timeline (session), &(GdkRectangle){ 0, -5000, 90, 20 });
  driver_settle ();
  driver_type ("Verse");
  driver_press ("Return");
  g_assert_cmpuint (tactus_note_list_get_length (tactus_session_get_song (session)->sections), ==,
                    1);
  driver_close_all ();
}

static gboolean
is_on_screen (GtkWidget *widget)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;

  return gtk_widget_get_mapped (widget) && gtk_widget_compute_bounds (widget, scroller, &bounds)
         && bounds.size.height > 0 && bounds.origin.y >= 0
         && bounds.origin.y + bounds.size.height <= (float)gtk_widget_get_height (scroller);
}

static void
test_selection_comes_first (void)
{
  static const char *const fields[] = { "type-field", "beats-field", "curve-field",
                                        "from-point-field", "tag-field" };
  g_autoptr (GSettings) settings = tactus_settings_new (NULL);
  g_autoptr (TactusSong) song = sketch_song ("4:0>5:2>6:1 8:0");

  g_settings_set (settings, "window-size", "(ii)", 1280, 720);
  tactus_song_take_chart (song, tactus_chart_new ("Hard", 4));
  tactus_song_take_chart (song, tactus_chart_new ("Expert", 4));

  TactusSession *session = driver_edit (song);

  g_assert_cmpint (gtk_widget_get_height (GTK_WIDGET (driver_get_top_window ())), <=, 720);
  select_sketch (session, "8:0");

  /* F2 has to scroll down to the difficulty's name, and a new selection back up. */
  driver_press ("F2");
  DRIVER_WAIT (is_on_screen (driver_find ("name-field")));
  driver_press ("Escape");
  select_sketch (session, "4:0>5:2>6:1");
  driver_screenshot ("selection-first");
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    DRIVER_WAIT (is_on_screen (driver_find (fields[i])));
  driver_press ("F2");
  DRIVER_WAIT (is_on_screen (driver_find ("name-field")));
  driver_close_all ();
}

static void
test_space_plays (void)
{
  static const char *const page_keys[] = { "<Control>1", "<Control>2", "<Control>3", "<Control>4" };
  TactusSession *session = edit_sketch ("400:0");
  const TactusSessionModes *modes = tactus_session_get_modes (session);

  for (guint i = 0; i < G_N_ELEMENTS (page_keys); i++)
    {
      driver_press ("Escape");
      driver_press (page_keys[i]);

      GtkWidget *focus = gtk_window_get_focus (driver_get_top_window ());

      g_test_message ("%s focuses a %s", page_keys[i], G_OBJECT_TYPE_NAME (focus));
      g_assert_true (focus != driver_get_timeline (session));
      driver_press ("space");
      g_assert_true (modes->playing);
      driver_press (i % 2 == 0 ? "space" : "<Shift>space");
      g_assert_false (modes->playing);
      g_assert_true (gtk_widget_is_focus (focus));
    }

  /* In a field it is a space, and Enter still presses a button. */
  driver_press ("<Control>1");
  fill ("title-field", "a b");
  g_assert_cmpstr (tactus_session_get_song (session)->title, ==, "a b");
  g_assert_false (modes->playing);
  driver_press ("Tab");
  gtk_widget_grab_focus (driver_find ("Add Difficulty"));
  driver_press ("Return");
  DRIVER_WAIT (tactus_session_get_song (session)->charts->len == 2);
  driver_close_all ();
}

static void
test_sidebar_comes_from_behind_the_preview (void)
{
  static const char *const cases[][2] = {
    { "F2", "name-field" },          { "<Alt>Return", "type-field" },
    { "<Control>1", "title-field" }, { "<Control>2", "list" },
    { "t", "taps_label" },           { "<Control>3", "checks_bin" },
    { "<Control>4", "game_bin" },    { "F9", "sidebar" },
  };
  TactusSession *session = edit_sketch ("0:0");

  select_sketch (session, "0:0");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      driver_press ("F11");
      g_assert_null (driver_find ("sidebar"));
      driver_press (cases[i][0]);
      if (driver_find (cases[i][1]) == NULL)
        g_test_fail_printf ("%s did not show %s", cases[i][0], cases[i][1]);
    }
  driver_press ("F11");
  driver_press ("F2");
  type_and_enter ("Wild");
  g_assert_cmpstr (tactus_session_get_chart (session)->name, ==, "Wild");
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/sidebar/song-fields", test_song_fields);
  g_test_add_func ("/sidebar/bad-values", test_bad_values_are_refused_in_place);
  g_test_add_func ("/sidebar/difficulties", test_difficulties);
  g_test_add_func ("/sidebar/selection", test_selection_fields);
  g_test_add_func ("/sidebar/timing", test_timing_page);
  g_test_add_func ("/sidebar/selection-comes-first", test_selection_comes_first);
  g_test_add_func ("/sidebar/space-plays", test_space_plays);
  g_test_add_func ("/sidebar/behind-the-preview", test_sidebar_comes_from_behind_the_preview);
  g_test_add_func ("/sidebar/jacket", test_jacket);
  g_test_add_func ("/sidebar/file-choosers", test_file_choosers);
  g_test_add_func ("/sidebar/form-for-row-out-of-view", test_form_for_row_out_of_view);
  return g_test_run ();
}
