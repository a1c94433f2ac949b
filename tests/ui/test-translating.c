/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A translator's work in the window: starting a language, and trying it while editing its file. */
#include <glib/gstdio.h>

#include "document/storage.h"
#include "ui/driver.h"
#include "ui/preferences/translation-file.h"
#include "ui/preferences/translation-trial.h"

static TactusSession *first_session; /* Weak, to see that a replaced window is freed. */

static TactusWindow *
get_only_window (void)
{
  GList *windows = gtk_application_get_windows (driver_get_application ());

  g_assert_cmpuint (g_list_length (windows), ==, 1);
  return windows->data;
}

static TactusSession *
get_session (void)
{
  return tactus_window_get_session (get_only_window ());
}

/* Writes a catalogue that translates the Save button, on its line 5. */
static void
write_catalogue (const char *path, const char *language, const char *save)
{
  g_autofree char *text = g_strdup_printf (
      "msgid \"\"\nmsgstr \"Language: %s\\nContent-Type: text/plain; charset=UTF-8\\n\"\n\n"
      "msgid \"Save\"\nmsgstr %s\n",
      language, save);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static guint
count_files (const char *folder, const char *pattern)
{
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name; entries != NULL && (name = g_dir_read_name (entries)) != NULL;)
    count += g_pattern_match_simple (pattern, name);
  return count;
}

static guint
count_journals (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "tactus", "recovery", NULL);

  return count_files (folder, "*.journal");
}

static void
stop_trial (void)
{
  tactus_translation_trial_stop ();
  DRIVER_WAIT (driver_find ("Save") != NULL);
  driver_close_all ();
}

static void
test_saving_comes_back_to_the_same_place (void)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "fr.po", NULL);
  g_autofree char *sample =
      g_build_filename (g_getenv ("TACTUS_SOURCE_DIR"), "charts", "first-light.tactus.json", NULL);
  TactusSession *session = driver_open (sample);
  TactusDocument *document = tactus_session_get_document (session);

  driver_command (session, "next-difficulty");
  driver_command (session, "select-all");
  driver_command (session, "mirror");
  driver_command (session, "show-timing-page");
  g_object_set (session, "snap", 6, NULL);
  tactus_session_seek (session, 21.5);
  DRIVER_WAIT (count_journals () == 1);

  guint n_selected = tactus_note_list_get_length (tactus_session_get_selection (session));

  g_set_weak_pointer (&first_session, session);
  write_catalogue (path, "fr", "\"Sauver\"");
  tactus_translation_trial_start (path);
  DRIVER_WAIT (driver_find ("Sauver") != NULL);
  write_catalogue (path, "fr", "\"Enregistrer\"");
  DRIVER_WAIT (driver_find ("Enregistrer") != NULL);
  DRIVER_WAIT (first_session == NULL);

  session = get_session ();
  g_assert_true (tactus_session_get_document (session) == document);
  g_assert_true (tactus_document_is_modified (document));
  g_assert_cmpuint (count_journals (), ==, 1);
  g_assert_cmpuint (tactus_session_get_chart_index (session), ==, 1);
  g_assert_cmpfloat (tactus_session_get_playhead_s (session), ==, 21.5);
  g_assert_cmpint (tactus_session_get_modes (session)->snap, ==, 6);
  g_assert_cmpuint (tactus_note_list_get_length (tactus_session_get_selection (session)), ==,
                    n_selected);
  g_assert_nonnull (driver_find ("Timing Points"));
  g_assert_cmpuint (count_files (g_get_tmp_dir (), "tactus-translation*"), ==, 0);

  /* A fault gives its line, and the last good version stays. */
  write_catalogue (path, "fr", "\"Enregistrer\" oops");
  DRIVER_WAIT (driver_shows ("fr.po:5"));
  g_assert_true (get_session () == session);
  driver_screenshot ("translation-fault");

  /* The new window has the old one's history and audio. */
  DRIVER_WAIT (tactus_session_get_onsets (session) != NULL);
  driver_command (session, "undo");
  g_assert_false (tactus_document_is_modified (document));
  tactus_playback_play (driver_get_playback (session));
  DRIVER_WAIT (tactus_session_get_playhead_s (session) > 21.6);
  stop_trial ();
  DRIVER_WAIT (count_journals () == 0);
}

static void
test_a_dialog_is_not_closed (void)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "he.po", NULL);
  TactusSession *session = driver_edit_empty ();

  driver_command (session, "preferences");
  DRIVER_WAIT (driver_is_preferences (driver_get_top_window ()));
  write_catalogue (path, "he", "\"שמירה\"");
  tactus_translation_trial_start (path);
  DRIVER_WAIT (gtk_widget_get_default_direction () == GTK_TEXT_DIR_RTL);
  /* Nothing is to happen, so there is no state to wait for. */
  driver_run_for_ms (300);
  g_assert_true (get_session () == session);

  gtk_window_close (driver_get_top_window ());
  DRIVER_WAIT (driver_find ("שמירה") != NULL);
  driver_press ("<Control>comma");
  driver_click_on ("Stop Trying");
  DRIVER_WAIT (driver_find ("Save") != NULL);
  g_assert_false (tactus_translation_trial_is_running ());
  g_assert_cmpint (gtk_widget_get_default_direction (), ==, GTK_TEXT_DIR_LTR);
  driver_close_all ();
}

static void
test_starting_a_language (void)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "pl.po", NULL);
  g_autofree char *text = NULL;

  driver_command (driver_edit_empty (), "preferences");
  driver_click_on ("code_entry");
  driver_type ("Polish");
  g_assert_false (gtk_widget_get_sensitive (driver_find ("Create File…")));
  driver_screenshot ("translation-preferences");
  driver_fill (driver_find ("code_entry"), "pl");
  driver_choose_file (path);
  DRIVER_WAIT (driver_shows ("Trying “pl.po”"));

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, "Language: pl"));
  g_assert_nonnull (strstr (text, "nplurals=3"));
  g_assert_nonnull (strstr (text, "#. Translators:"));

  g_autoptr (GString) edited = g_string_new (text);

  g_string_replace (edited, "\nmsgid \"Save\"\nmsgstr \"\"", "\nmsgid \"Save\"\nmsgstr \"Zapisać\"",
                    1);
  g_assert_true (g_file_set_contents (path, edited->str, -1, NULL));
  DRIVER_WAIT (driver_find ("Zapisać") != NULL);
  stop_trial ();
}

static void
test_an_installed_language_starts_translated (void)
{
  g_autoptr (GBytes) file = tactus_translation_create ("de", NULL);
  const char *text = g_bytes_get_data (file, NULL);
  gssize size = (gssize)g_bytes_get_size (file);

  g_assert_nonnull (g_strstr_len (text, size, "msgid \"Save\"\nmsgstr \"Speichern\""));
  g_assert_nonnull (g_strstr_len (text, size, "#. Translators:"));
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/translating/same-place", test_saving_comes_back_to_the_same_place);
  g_test_add_func ("/translating/dialog-is-not-closed", test_a_dialog_is_not_closed);
  g_test_add_func ("/translating/starting-a-language", test_starting_a_language);
  g_test_add_func ("/translating/installed-language", test_an_installed_language_starts_translated);
  return g_test_run ();
}
