/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Types Japanese and Korean through a real IBus daemon, on the test's own display and bus. It skips
 * where IBus or an engine is not installed. */
#include <signal.h>
#include <sys/prctl.h>

#include "ui/editing/sketch-editor.h"
#include "ui/widgets/entry-row.h"

/* Both engines would start in Latin mode. GTK 4 drops the keys that an engine forwards. */
static const char engine_settings[] = "[org/freedesktop/ibus/engine/anthy/common]\n"
                                      "input-mode=0\n"
                                      "[org/freedesktop/ibus/engine/hangul]\n"
                                      "initial-input-mode='hangul'\n"
                                      "use-event-forwarding=false\n";

static void
end_with_parent (gpointer user_data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

/* Runs `ibus COMMAND ARGUMENT`, and returns what it printed, or NULL if it failed. */
static char *
run_ibus (const char *command, const char *argument)
{
  g_autofree char *output = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **)(const char *[]){ "ibus", command, argument, NULL }, NULL,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output, NULL,
                     &status, NULL)
      || status != 0)
    return NULL;
  return g_steal_pointer (&output);
}

static gboolean
is_daemon_listening (void)
{
  g_autofree char *engines = run_ibus ("list-engine", "--name-only");

  return engines != NULL;
}

/* Returns NULL where IBus is not installed. */
static GSubprocess *
start_daemon (void)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autofree char *folder = g_build_filename (g_get_user_config_dir (), "glib-2.0/settings", NULL);
  g_autofree char *keyfile = g_build_filename (folder, "keyfile", NULL);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (keyfile, engine_settings, -1, NULL));
  g_subprocess_launcher_setenv (launcher, "GSETTINGS_BACKEND", "keyfile", TRUE);
  /* The Japanese engine needs the system's own Python, which has the GObject bindings. */
  g_subprocess_launcher_setenv (launcher, "PATH", "/usr/bin:/bin", TRUE);
  g_subprocess_launcher_unsetenv (launcher, "G_DEBUG");
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);

  GSubprocess *daemon = g_subprocess_launcher_spawn (
      launcher, NULL, "ibus-daemon", "--panel=disable", "--emoji-extension=disable", NULL);

  if (daemon != NULL)
    DRIVER_WAIT (is_daemon_listening ());
  return daemon;
}

/* Skips the test and returns FALSE where the engine or GTK's module for IBus is missing. */
static gboolean
use_engine (const char *name)
{
  GIOExtensionPoint *modules = g_io_extension_point_lookup ("gtk-im-module");
  /* This may report a failure after it has switched, if it cannot set the keyboard's layout. */
  G_GNUC_UNUSED g_autofree char *switched = run_ibus ("engine", name);
  g_autofree char *engine = run_ibus ("engine", NULL);

  if (g_io_extension_point_get_extension_by_name (modules, "ibus") != NULL && engine != NULL
      && g_str_has_prefix (engine, name))
    return TRUE;
  g_test_skip_printf ("ibus-gtk4 or ibus-%s is not installed", name);
  return FALSE;
}

static char *preedit; /* What the input method is composing in the watched field. */

static void
on_preedit_changed (GtkText *text, const char *new_preedit, gpointer user_data)
{
  g_free (preedit);
  preedit = g_strdup (new_preedit);
  g_test_message ("Composing “%s” in “%s”", preedit, gtk_editable_get_text (GTK_EDITABLE (text)));
}

/* Types into the field that has the focus, and waits until the input method shows that text. */
static GtkEditable *
compose (const char *keys, const char *expected)
{
  GtkWidget *text = gtk_window_get_focus (driver_get_top_window ());

  g_assert_true (GTK_IS_TEXT (text));
  g_signal_handlers_disconnect_by_func (text, on_preedit_changed, NULL);
  g_signal_connect (text, "preedit-changed", G_CALLBACK (on_preedit_changed), NULL);
  on_preedit_changed (GTK_TEXT (text), "", NULL);
  driver_type (keys);
  DRIVER_WAIT (g_str_equal (preedit, expected));
  return GTK_EDITABLE (text);
}

/* Presses Enter or Esc for the input method, and checks that the field has kept the focus. */
static void
end_composing (GtkEditable *text, const char *key, const char *expected)
{
  driver_press (key);
  DRIVER_WAIT (*preedit == '\0' && g_str_equal (gtk_editable_get_text (text), expected));
  driver_settle ();
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (text)));
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (text)));
}

static void
click_field (const char *name)
{
  driver_click_widget (
      GTK_WIDGET (tactus_entry_row_get_editable (TACTUS_ENTRY_ROW (driver_find (name)))));
}

static void
test_japanese_in_the_sidebar (void)
{
  if (!use_engine ("anthy"))
    return;

  TactusSession *session = edit_sketch ("");

  click_field ("title-field");
  end_composing (compose ("yoru ", "夜"), "Return", "夜");
  end_composing (compose ("ne", "ね"), "Escape", "夜");
  end_composing (compose ("no12", "の１２"), "Return", "夜の１２");
  g_assert_false (tactus_session_get_modes (session)->playing);
  driver_press ("Return");
  await_timeline_focus (session);
  g_assert_cmpstr (tactus_session_get_song (session)->title, ==, "夜の１２");
  assert_chart (session, "");

  /* Full-width digits are a number. */
  click_field ("bpm-field");
  end_composing (compose ("180", "１８０"), "Return", "１８０");
  driver_press ("Return");
  await_timeline_focus (session);
  g_assert_cmpfloat (tactus_timing_get_bpm_at (tactus_session_get_timing (session), 0), ==, 180);

  /* An Esc that the input method has no use for leaves the field. */
  click_field ("artist-field");
  end_composing (compose ("a", "あ"), "Return", "あ");
  driver_press ("Escape");
  await_timeline_focus (session);
  g_assert_cmpstr (tactus_session_get_song (session)->artist, ==, "");
  driver_close_all ();
}

static void
test_japanese_in_a_popover_and_the_search (void)
{
  if (!use_engine ("anthy"))
    return;

  TactusSession *session = edit_sketch ("64:0");

  tactus_session_seek_ticks (session, BEATS (8));
  driver_press ("<Control>b");
  end_composing (compose ("sabi", "さび"), "Return", "さび");
  end_composing (compose ("ne", "ね"), "Escape", "さび");
  driver_press ("Return");
  await_timeline_focus (session);
  driver_press ("Home");

  /* The section is found while its name is still being composed. */
  driver_press ("<Control>k");
  end_composing (compose ("ne", "ね"), "Escape", "");

  GtkEditable *text = compose ("sa", "さ");

  DRIVER_WAIT (driver_find ("Open…") == NULL);
  g_assert_true (driver_shows ("Section at 0:04"));
  driver_screenshot ("search-japanese");
  end_composing (text, "Return", "さ");
  driver_press ("Return");
  await_timeline_focus (session);
  g_assert_cmpint (tactus_session_get_playhead_ticks (session), ==, BEATS (8));
  driver_close_all ();
}

/* A Korean input method holds the last syllable back until the next key or a change of focus. */
static void
test_korean_keeps_its_last_syllable (void)
{
  if (!use_engine ("hangul"))
    return;

  TactusSession *session = edit_sketch ("");

  click_field ("title-field");
  compose ("gksrmf", "글");
  driver_press ("Return");
  await_timeline_focus (session);
  g_assert_cmpstr (tactus_session_get_song (session)->title, ==, "한글");

  click_field ("artist-field");
  compose ("rktn", "수");
  driver_click_on ("Slide");
  driver_click_beat (session, 1, 1);
  DRIVER_WAIT (*tactus_session_get_song (session)->artist != '\0');
  g_assert_cmpstr (tactus_session_get_song (session)->artist, ==, "가수");
  driver_press ("Escape");

  driver_press ("F2");
  compose ("djfudna", "움");
  driver_press ("<Control>k");
  DRIVER_WAIT (driver_find ("search_box") != NULL);
  g_assert_cmpstr (tactus_session_get_chart (session)->name, ==, "어려움");
  compose ("djf", "얼");
  DRIVER_WAIT (driver_find ("Open…") == NULL);
  g_assert_true (driver_shows ("Switch to this difficulty"));
  driver_press ("Return");
  await_timeline_focus (session);
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  /* IBus keeps its address in this folder, so a daemon of the user's own is never reached. */
  g_autofree char *config_folder = g_dir_make_tmp ("tactus-ibus-XXXXXX", NULL);

  g_setenv ("XDG_CONFIG_HOME", config_folder, TRUE);
  g_setenv ("GTK_IM_MODULE", "ibus", TRUE);
  g_unsetenv ("IBUS_ADDRESS");

  g_autoptr (GSubprocess) daemon = start_daemon ();

  driver_init (&argc, &argv);
  g_test_add_func ("/input-method/japanese-sidebar", test_japanese_in_the_sidebar);
  g_test_add_func ("/input-method/japanese-popover-search",
                   test_japanese_in_a_popover_and_the_search);
  g_test_add_func ("/input-method/korean", test_korean_keeps_its_last_syllable);

  int status = g_test_run ();

  if (daemon != NULL)
    {
      g_subprocess_send_signal (daemon, SIGTERM);
      g_subprocess_wait (daemon, NULL, NULL);
    }
  return status;
}
