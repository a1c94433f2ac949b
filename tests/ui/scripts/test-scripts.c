/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Scripts and patterns in the window. */
#include <glib/gstdio.h>

#include "model/commands/sketch.h"
#include "session/scripts/script-library.h"
#include "ui/driver.h"
#include "ui/widgets/keyboard.h"

#define ECHO(lane)                                                                            \
  "tactus.command { name = 'my_echo', label = 'My_Echo <b>&',\n"                              \
  "  parameters = { { name = 'delay', label = 'Delay', type = 'number', default = 0.5 } },\n" \
  "  run = function (editor, arguments)\n"                                                    \
  "    assert (arguments.delay ~= 3, 'not three')\n"                                          \
  "    while arguments.delay == 9 do end\n"                                                   \
  "    for _, note in ipairs (editor:selection ()) do\n"                                      \
  "      editor:add { beat = note.beat + arguments.delay, lane = " lane " }\n"                \
  "    end\n"                                                                                 \
  "  end }\n"

/* NULL deletes the file. */
static void
save_script (const char *source)
{
  g_autofree char *folder = tactus_scripts_dup_user_folder ();
  g_autofree char *path = g_build_filename (folder, "echo.lua", NULL);

  g_assert_true (source != NULL ? g_file_set_contents (path, source, -1, NULL)
                                : g_remove (path) == 0);
}

static TactusSession *
edit_and_select (const char *notes)
{
  g_autoptr (TactusSong) song = sketch_song (notes);
  TactusSession *session = driver_edit (song);

  tactus_session_set_selection (session, tactus_session_get_chart (session)->notes);
  return session;
}

/* Whether the timeline draws those notes, which may be a preview. */
static gboolean
draws (TactusSession *session, const char *notes)
{
  TactusTarget shown = tactus_session_get_shown_target (session);
  g_autofree char *text = sketch_write (tactus_target_get_chart (&shown)->notes);

  return g_str_equal (text, notes);
}

static guint
count_steps (TactusSession *session)
{
  return tactus_history_get_position (
      tactus_document_get_history (tactus_session_get_document (session)));
}

static gboolean
has_echo (TactusSession *session)
{
  return g_action_group_has_action (G_ACTION_GROUP (tactus_window_for_session (session)),
                                    "my_echo");
}

/* A slow command closes its popover when the worker is done. The X server must have heard of that
 * before the next key is sent, or the key goes to the popover. */
static void
wait_until_gone (const char *text)
{
  DRIVER_WAIT (driver_find (text) == NULL);
  driver_settle ();
}

static void
retype (const char *text)
{
  driver_press ("<Control>a");
  driver_type (text);
}

/* Stands in for a file manager, and makes a file "opened" in the folder that it is given. */
static void
install_file_manager (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "applications", NULL);
  g_autofree char *entry = g_build_filename (folder, "files.desktop", NULL);
  g_autofree char *choices = g_build_filename (folder, "mimeapps.list", NULL);

  g_mkdir_with_parents (folder, 0777);
  g_file_set_contents (entry,
                       "[Desktop Entry]\nType=Application\nName=Files\n"
                       "Exec=env -C %f touch opened\nMimeType=inode/directory;\n",
                       -1, NULL);
  g_file_set_contents (choices, "[Default Applications]\ninode/directory=files.desktop\n", -1,
                       NULL);
}

static void
test_from_an_empty_folder_to_a_key (void)
{
  TactusSession *session = edit_and_select ("1:0");
  TactusWindow *window = tactus_window_for_session (session);
  g_autofree char *folder = tactus_scripts_dup_user_folder ();
  g_autofree char *opened = g_build_filename (folder, "opened", NULL);

  driver_click_on ("Main Menu");
  driver_click_on ("Scripts");
  driver_click_on ("Open Script Folder");
  DRIVER_WAIT (g_file_test (opened, G_FILE_TEST_EXISTS));
  save_script ("\nif");
  DRIVER_WAIT (driver_shows ("echo.lua:2: unexpected symbol"));
  driver_screenshot ("script-broken");
  save_script (ECHO ("3"));
  DRIVER_WAIT (has_echo (session));
  g_assert_false (driver_shows ("echo.lua"));

  driver_click_on ("Main Menu");
  driver_click_on ("Scripts");
  driver_screenshot ("script-menu");
  driver_click_on ("My_Echo <b>&");
  DRIVER_WAIT (draws (session, "1:0 1.5:3"));
  retype ("3");
  DRIVER_WAIT (driver_shows ("echo.lua:4: not three") && draws (session, "1:0"));
  driver_screenshot ("script-error");
  /* The window takes keys while this preview loops, and drops it for the next. */
  retype ("9");
  retype ("2");
  DRIVER_WAIT (draws (session, "1:0 3:3"));
  driver_screenshot ("script-preview");
  g_assert_cmpuint (count_steps (session), ==, 0);
  driver_press ("Return");
  wait_until_gone ("Delay");
  g_assert_cmpuint (count_steps (session), ==, 1);
  assert_notes (tactus_session_get_chart (session)->notes, "1:0 3:3");
  driver_press ("<Control>z");

  /* The key is stored by the command's name, so it outlasts the script's removal. */
  tactus_command_set_keys (tactus_registry_find (tactus_window_get_registry (window), "my_echo"),
                           tactus_window_get_settings (window),
                           (const char *[]){ "<Control><Alt>e", NULL });
  /* On Wayland, GTK keeps the pointer on the menu's item until it moves, even if the item goes. */
  driver_move_to (GTK_WIDGET (window), gtk_widget_get_width (GTK_WIDGET (window)) / 2.0, 10);
  save_script (NULL);
  DRIVER_WAIT (!has_echo (session));
  save_script (ECHO ("2"));
  DRIVER_WAIT (has_echo (session));
  driver_press ("<Control>a");
  driver_press ("<Control><Alt>e");
  DRIVER_WAIT (draws (session, "1:0 1.5:2"));
  driver_press ("Escape");
  DRIVER_WAIT (draws (session, "1:0"));

  driver_press ("<Control>k");
  driver_type ("my_echo");
  driver_press ("Return");
  DRIVER_WAIT (draws (session, "1:0 1.5:2"));
  driver_screenshot ("script-search");
  /* Closing the window stops a script that is still running. */
  retype ("9");
  driver_press ("Return");
  driver_close_all ();
  save_script (NULL);
}

static void
save_pattern (const char *name)
{
  driver_press ("<Alt>a");
  driver_type (name);
  driver_press ("Return");
  wait_until_gone ("Save as Pattern");
}

static void
test_patterns (void)
{
  TactusSession *session = edit_and_select ("0:0 0.5:1-1");

  save_pattern ("A <i>");
  tactus_session_set_range (session, (TactusRange){ BEATS (1), BEATS (3) });
  driver_command (session, "stairs");
  DRIVER_WAIT (draws (session, "0:0 0.5:1-1 1:0 1.25:1 1.5:2 1.75:3 2:2 2.25:1 2.5:0 2.75:1"));
  driver_screenshot ("pattern-stairs");
  driver_press ("Return");
  wait_until_gone ("Stairs");
  save_pattern ("B stairs up and down");
  driver_press ("<Control>z");
  g_assert_cmpuint (count_steps (session), ==, 0);
  tactus_session_set_selection (session, NULL);

  driver_move_to_beat (session, 2, 0.5);
  driver_press ("a");
  DRIVER_WAIT (draws (session, "0:0 0.5:1-1 2:0 2.5:1-3"));
  driver_press ("Right");
  DRIVER_WAIT (draws (session, "0:0 0.5:1-1 2:0 2.25:1 2.5:2 2.75:3 3:2 3.25:1 3.5:0 3.75:1"));
  driver_screenshot ("pattern-picker");
  driver_click_on ("Delete Pattern");
  DRIVER_WAIT (driver_shows ("Deleted the pattern “B stairs up and down”"));
  driver_click_on ("Mirrored");
  driver_click_on ("A <i>");
  wait_until_gone ("Mirrored");
  g_assert_cmpuint (count_steps (session), ==, 1);
  assert_notes (tactus_session_get_chart (session)->notes, "0:0 0.5:1-1 2:3 2.5:2-3");

  /* The first motion after a popover has closed may not reach the window behind it. */
  driver_move_to_beat (session, 3, 0.5);
  driver_move_to_beat (session, 3.5, 0.5);
  driver_press ("<Shift>a");
  DRIVER_WAIT (draws (session, "0:0 0.5:1-1 2:3 2.5:2-3 3.5:3 4:2-4.5"));

  driver_command (session, "restore-pattern");
  DRIVER_WAIT (driver_shows ("Restored the pattern"));
  driver_press ("a");
  DRIVER_WAIT (driver_find ("B stairs up and down") != NULL);
  driver_press ("Delete");
  DRIVER_WAIT (driver_find ("A <i>") == NULL);
  driver_press ("Delete");
  DRIVER_WAIT (driver_shows ("You have no patterns yet"));
  g_assert_true (draws (session, "0:0 0.5:1-1 2:3 2.5:2-3 3.5:3 4:2-4.5"));
  driver_press ("Escape");
  DRIVER_WAIT (!driver_shows ("You have no patterns yet"));
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  install_file_manager ();
  driver_init (&argc, &argv);
  g_test_add_func ("/scripts/from-an-empty-folder-to-a-key", test_from_an_empty_folder_to_a_key);
  g_test_add_func ("/scripts/patterns", test_patterns);
  return g_test_run ();
}
