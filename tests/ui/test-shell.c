/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/driver.h"

static void
retitle (TactusEditor *editor, const char *title)
{
  g_autoptr (TactusSong) song = tactus_song_copy (tactus_editor_get_song (editor));

  tactus_song_set_text (&song->title, title);
  g_assert_true (tactus_editor_commit (editor, "Retitle", song, NULL));
}

static void
test_undo_by_key_and_button (void)
{
  TactusEditor *editor = driver_edit_empty ();

  retitle (editor, "<b>Bold</b> & co");
  DRIVER_WAIT (driver_shows ("• <b>Bold</b> & co"));
  driver_press ("<Control>z");
  g_assert_cmpstr (tactus_editor_get_song (editor)->title, ==, "");
  driver_click_on ("Redo “Retitle”");
  g_assert_cmpstr (tactus_editor_get_song (editor)->title, ==, "<b>Bold</b> & co");
  g_assert_true (gtk_widget_is_focus (tactus_editor_get_timeline (editor)));
  driver_close_all ();
}

static void
test_menu_runs_command (void)
{
  TactusEditor *editor = driver_edit_empty ();

  retitle (editor, "One");
  driver_click_on ("Main Menu");
  driver_click_on ("Edit");
  driver_screenshot ("menu");
  driver_click_on ("Undo");
  DRIVER_WAIT (*tactus_editor_get_song (editor)->title == '\0');
  DRIVER_WAIT (gtk_widget_is_focus (tactus_editor_get_timeline (editor)));
  driver_close_all ();
}

static void
test_toasts_and_notices_are_plain_text (void)
{
  TactusWindow *window = tactus_editor_get_window (driver_edit_empty ());

  tactus_window_toast (window, "first");
  tactus_window_toast (window, "<i>a</i> & b");
  tactus_window_show_notice (window, "test", "<u>c</u> & d", NULL, NULL);
  DRIVER_WAIT (driver_shows ("<i>a</i> & b") && driver_shows ("<u>c</u> & d"));
  driver_click_on ("Dismiss");
  g_assert_false (driver_shows ("<u>c</u>"));
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/shell/undo", test_undo_by_key_and_button);
  g_test_add_func ("/shell/menu", test_menu_runs_command);
  g_test_add_func ("/shell/plain-text", test_toasts_and_notices_are_plain_text);
  return g_test_run ();
}
