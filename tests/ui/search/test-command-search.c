/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/call.h"
#include "session/search/command-words.h"
#include "session/search/search-index.h"
#include "ui/editing/sketch-editor.h"
#include "ui/widgets/keyboard.h"

static gboolean
is_open (void)
{
  return driver_find ("search_box") != NULL || driver_find ("submit_button") != NULL;
}

static gboolean
is_highlighted_row (GtkWidget *widget, gpointer user_data)
{
  return (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_SELECTED) != 0;
}

/* The title of the result that Enter would run. */
static const char *
get_current_title (void)
{
  GtkWidget *row = driver_walk (driver_find ("results_list"), is_highlighted_row, NULL);

  g_assert_nonnull (row);
  return gtk_label_get_text (GTK_LABEL (gtk_widget_get_first_child (row)));
}

static void
search_for (const char *query)
{
  driver_press ("<Control>k");
  driver_type (query);
}

/* All the keys are waiting at the X server before the window has seen the first. On the timeline,
 * F, L, P and the digits would edit, loop and start a playtest. */
static void
test_keys_typed_at_once (void)
{
  static const char *const keys[] = { "<Control>k", "f", "l",      "i", "p",      "Return",
                                      "<Control>k", "b", "p",      "m", "Return", "2",
                                      "4",          "0", "Return", "q" };
  TactusSession *session = edit_sketch ("0:0 1:1");

  select_sketch (session, "0:0 1:1");
  tactus_session_seek_ticks (session, BEATS (4));
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    driver_send_stroke (keys[i]);
  DRIVER_WAIT (tactus_session_get_modes (session)->tool == TACTUS_TOOL_SELECT);
  assert_chart (session, "0:3 1:2");
  g_assert_cmpfloat (tactus_timing_get_bpm_at (tactus_session_get_timing (session), BEATS (4)), ==,
                     240);
  g_assert_cmpuint (count_steps (session), ==, 2);
  g_assert_false (is_open ());
  driver_press ("<Control>z");
  g_assert_cmpfloat (tactus_timing_get_bpm_at (tactus_session_get_timing (session), BEATS (4)), ==,
                     120);
  driver_close_all ();
}

static void
test_results (void)
{
  TactusSession *session = edit_sketch ("0:0");
  TactusWindow *window = tactus_window_for_session (session);

  tactus_command_set_keys (tactus_registry_find (tactus_window_get_registry (window), "mirror"),
                           tactus_window_get_settings (window), (const char *[]){ "<Alt>m", NULL });
  search_for ("flip");
  g_assert_cmpstr (get_current_title (), ==, "Mirror");
  g_assert_true (driver_shows ("Alt+M") && driver_shows ("Transform"));
  driver_press ("Return");
  g_assert_true (driver_shows ("“Mirror” is not available right now"));
  driver_screenshot ("search");
  driver_press ("Down");
  g_assert_cmpstr (get_current_title (), !=, "Mirror");
  driver_type ("zzz");
  driver_press ("Return");
  g_assert_true (driver_shows ("Nothing matches"));
  driver_press ("Escape");
  g_assert_false (is_open ());
  g_assert_true (gtk_widget_is_focus (driver_get_timeline (session)));

  /* A click beside the panel only closes it. */
  search_for ("song");
  g_assert_cmpstr (get_current_title (), ==, "Show the Song Page");
  driver_screenshot ("search-song");
  driver_click_beat (session, 0, 2);
  g_assert_false (is_open ());
  assert_chart (session, "0:0");

  /* A command that moves the focus keeps it there. */
  search_for ("edit diff");
  driver_press ("Return");
  type_and_enter ("Extra");
  g_assert_cmpstr (tactus_session_get_chart (session)->name, ==, "Extra");

  search_for ("slide t");
  driver_click_on ("Slide Tool");
  g_assert_cmpint (tactus_session_get_modes (session)->tool, ==, TACTUS_TOOL_SLIDE);
  await_timeline_focus (session);

  /* Another window knows what was chosen last, also on the start page. */
  search_for ("hotkeys");
  driver_press ("Return");
  DRIVER_WAIT (driver_get_top_window () != GTK_WINDOW (window));
  gtk_window_close (driver_get_top_window ());
  driver_new_window ();
  driver_press ("<Control>k");
  g_assert_cmpstr (get_current_title (), ==, "Keyboard Shortcuts");
  g_assert_false (driver_shows ("Slide Tool"));
  driver_close_all ();
}

static void
test_sections_difficulties_and_forms (void)
{
  TactusSession *session = edit_sketch ("0:0 64:1");

  tactus_session_seek_ticks (session, BEATS (32));
  search_for ("bookmark");
  driver_press ("Return");
  driver_screenshot ("search-form");
  type_and_enter ("<b>Drop & 2");
  driver_command (session, "add-difficulty");
  driver_press ("Home");

  search_for ("drop");
  g_assert_cmpstr (get_current_title (), ==, "<b>Drop & 2");
  driver_press ("Return");
  g_assert_cmpint (tactus_session_get_playhead_ticks (session), ==, BEATS (32));
  search_for ("normal");
  driver_press ("Return");
  assert_chart (session, "0:0 64:1");

  /* A refused value stays in the form, Tab stays in the form, and Esc changes nothing. */
  search_for ("set bpm");
  driver_press ("Return");
  type_and_enter ("0");
  g_assert_true (driver_shows ("Enter a number"));
  for (int i = 0; i < 3; i++)
    driver_press ("Tab");
  g_assert_true (is_open ());
  driver_press ("Escape");
  g_assert_false (is_open ());
  g_assert_cmpuint (count_steps (session), ==, 2);

  /* A choice is made with the mouse, in a popover of its own. */
  select_sketch (session, "0:0");
  driver_press ("F9");
  search_for ("change type");
  driver_press ("Return");
  driver_click_widget (gtk_widget_get_last_child (driver_find ("type-field")));
  driver_click_on ("Mine");
  driver_click_on ("submit_button");
  g_assert_cmpint (tactus_note_list_get (tactus_session_get_chart (session)->notes, 0)->type, ==,
                   TACTUS_NOTE_MINE);

  search_for ("game sekai");
  driver_press ("Return");
  g_assert_cmpstr (tactus_session_get_song (session)->profile->built_in_name, ==, "project-sekai");
  driver_close_all ();
}

static void
test_words_belong_to_commands (void)
{
  const TactusRegistry *registry = tactus_window_get_registry (driver_new_window ());

  for (const TactusCommandWords *row = tactus_command_words; row->command != NULL; row++)
    if (tactus_registry_find (registry, row->command) == NULL
        || tactus_command_words_find (row->command) != row)
      g_test_fail_printf ("“%s” is not a command, or has two rows of words", row->command);
  driver_close_all ();
}

/* Each row of the manual's table is a query and the first result for it. */
static void
test_words_in_the_manual (void)
{
  g_autofree char *path =
      g_build_filename (g_getenv ("TACTUS_SOURCE_DIR"), "docs", "search.md", NULL);
  g_autoptr (GRegex) row = g_regex_new ("^\\| `(.+)` \\| (.+) \\|$", G_REGEX_MULTILINE, 0, NULL);
  const GPtrArray *commands = tactus_window_get_registry (driver_new_window ())->commands;
  g_autoptr (TactusSearchIndex) index = tactus_search_index_new (NULL);
  g_autofree char *page = NULL;
  g_autoptr (GMatchInfo) match = NULL;

  for (guint i = 0; i < commands->len; i++)
    tactus_search_index_add_command (index, commands->pdata[i], NULL, TRUE);
  g_assert_true (g_file_get_contents (path, &page, NULL, NULL));
  g_assert_true (g_regex_match (row, page, 0, &match));
  for (; g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *query = g_match_info_fetch (match, 1);
      g_autofree char *title = g_match_info_fetch (match, 2);
      g_autoptr (GPtrArray) found =
          tactus_search_index_find (index, query, (const char *const[]){ NULL });

      g_assert_cmpuint (found->len, >, 0);
      g_assert_cmpstr (((TactusSearchItem *)found->pdata[0])->title, ==, title);
    }
  driver_close_all ();
}

static void
test_shortcuts_window (void)
{
  GtkWindow *window = GTK_WINDOW (driver_new_window ());

  driver_press ("<Control>question");
  DRIVER_WAIT (driver_shows ("Undo"));
  driver_type ("resnap");
  g_assert_true (driver_shows ("Quantize") && driver_shows ("Transform"));
  g_assert_false (driver_shows ("Undo") || driver_shows ("Timing"));
  driver_press ("<Control>a");
  driver_type ("ctrl+h");
  g_assert_true (driver_shows ("Mirror"));
  g_assert_false (driver_shows ("Quantize"));
  driver_screenshot ("shortcuts");
  driver_type ("zzz");
  g_assert_true (driver_shows ("No command with a shortcut matches"));
  driver_press ("Escape");
  DRIVER_WAIT (driver_get_top_window () == window);
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/search/keys-typed-at-once", test_keys_typed_at_once);
  g_test_add_func ("/search/results", test_results);
  g_test_add_func ("/search/sections-difficulties-forms", test_sections_difficulties_and_forms);
  g_test_add_func ("/search/words", test_words_belong_to_commands);
  g_test_add_func ("/search/manual", test_words_in_the_manual);
  g_test_add_func ("/search/shortcuts-window", test_shortcuts_window);
  return g_test_run ();
}
