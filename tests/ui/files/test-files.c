/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "document/file-io.h"
#include "document/paths.h"
#include "document/recent.h"
#include "document/scratch.h"
#include "ui/driver.h"
#include "ui/files/files.h"

static guint
count_windows (void)
{
  return g_list_length (gtk_application_get_windows (driver_get_application ()));
}

static guint
count_notes (TactusSession *session)
{
  return tactus_note_list_get_length (tactus_session_get_chart (session)->notes);
}

static gboolean
is_modified (TactusSession *session)
{
  return tactus_document_is_modified (tactus_session_get_document (session));
}

static TactusSession *
await_session (TactusWindow *window)
{
  DRIVER_WAIT (tactus_window_get_session (window) != NULL);
  driver_settle ();
  return tactus_window_get_session (window);
}

static void
open_in (TactusWindow *window, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  tactus_files_open (window, file);
}

static gboolean
is_entry (GtkWidget *widget, gpointer user_data)
{
  return GTK_IS_ENTRY (widget);
}

static gboolean
has_id (GtkWidget *widget, gpointer id)
{
  return g_str_equal (gtk_widget_get_name (widget), id);
}

static void
set_up (const char *field, const char *text)
{
  driver_fill (
      driver_walk (driver_walk (driver_find ("setup"), has_id, (gpointer)field), is_entry, NULL),
      text);
}

static void
test_new_song_to_saved_chart (void)
{
  TactusWindow *window = driver_new_window ();

  driver_click_on ("Open Song");
  driver_choose_file (scratch_write_audio ("tune.wav", 100));

  TactusSession *session = await_session (window);

  set_up ("bpm-field", "150");
  set_up ("meter-field", "3/4");
  set_up ("milliseconds-field", "250");
  set_up ("lanes-field", "6");
  driver_screenshot ("new-song");
  driver_click_on ("Done");
  g_assert_null (driver_find ("setup"));
  driver_click_beat (session, 2, 5);

  driver_press ("<Control>w");
  driver_screenshot ("close");
  driver_click_on ("Cancel");
  g_assert_cmpuint (count_windows (), ==, 1);
  driver_press ("<Control>w");
  driver_click_on ("Save");
  driver_type_file_name (scratch_path ("out/mine"));
  DRIVER_WAIT (count_windows () == 0);

  g_autoptr (TactusSongFile) saved =
      tactus_song_file_load (scratch_path ("out/mine.tactus.json"), NULL, NULL);
  const TactusNote *note = tactus_note_list_get (tactus_song_get_chart (saved->song, 0)->notes, 0);
  g_autoptr (GPtrArray) journals = tactus_journal_file_list ();
  guint n_runs;

  g_assert_cmpstr (saved->song->title, ==, "tune");
  g_assert_cmpstr (saved->song->audio, ==, "../tune.wav");
  g_assert_cmpint (note->lane, ==, 5);
  g_assert_cmpint (tactus_timing_get_time_us (saved->song->timing, note->ticks), ==, 1050000);
  g_assert_cmpint (tactus_timing_get_bar_runs (saved->song->timing, &n_runs)->beats, ==, 3);
  g_assert_cmpuint (journals->len, ==, 0);
}

static void
test_start_page (void)
{
  const char *gone = scratch_path ("gone.tactus.json");
  g_autoptr (TactusSong) song = scratch_new_song (1);

  tactus_song_set_text (&song->title, "<b>Rock & Roll");
  g_assert_true (tactus_song_save (song, "/", scratch_path ("rock.tactus.json"), NULL));
  tactus_recent_add (gone);
  tactus_recent_add (scratch_path ("rock.tactus.json"));

  TactusWindow *window = driver_new_window ();

  DRIVER_WAIT (driver_shows ("<b>Rock & Roll") && driver_shows ("128 BPM")
               && driver_shows ("No such file"));
  driver_screenshot ("start-page");
  driver_click_on ("Remove from List");
  DRIVER_WAIT (!driver_shows ("gone.tactus.json") && driver_shows ("128 BPM")
               && driver_shows ("<b>Rock"));
  driver_click_on ("Hard 9");
  driver_click_on ("First Light");

  TactusSession *session = await_session (window);

  g_assert_cmpstr (tactus_session_get_chart (session)->name, ==, "Hard");
  g_assert_null (tactus_document_get_path (tactus_session_get_document (session)));
  driver_close_all ();
}

static void
test_play_from_start_page (void)
{
  TactusWindow *window = driver_new_window ();

  driver_click_on ("Play");

  TactusSession *session = await_session (window);

  DRIVER_WAIT (tactus_session_get_modes (session)->playtesting);
  g_assert_nonnull (tactus_document_get_pcm (tactus_session_get_document (session)));
  driver_close_all ();
}

static gboolean
drop (TactusWindow *window, const char *path)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (window));
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean is_taken = FALSE;

  g_value_set_boxed (g_value_init (&value, GDK_TYPE_FILE_LIST), &(GSList){ file });
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_DROP_TARGET (controller))
        g_signal_emit_by_name (controller, "drop", &value, 0.0, 0.0, &is_taken);
    }
  return is_taken;
}

static void
test_bad_files (void)
{
  TactusWindow *window = driver_new_window ();

  g_assert_true (
      drop (window, scratch_write ("<i>.tactus.json", "{\"format\": \"tactus\", \"version\": 9}")));
  DRIVER_WAIT (driver_shows ("<i>.tactus.json: version"));
  driver_press ("Escape");
  open_in (window, scratch_write ("empty.ogg", ""));
  DRIVER_WAIT (driver_shows ("empty.ogg") && driver_shows ("Could Not Open"));
  driver_press ("Escape");
  g_assert_null (tactus_window_get_session (window));

  open_in (window,
           scratch_write ("odd.tactus.json",
                          "{\"format\": \"tactus\", \"version\": 1, \"audio\": \"lost.wav\", "
                          "\"timing\": {\"tempos\": "
                          "[{\"beat\": 0, \"bpm\": 120}]}, \"charts\": [{\"lanes\": 4, \"notes\": "
                          "[{\"beat\": 1, \"time\": 9, \"lane\": 0, \"type\": \"spin\"}]}]}"));

  TactusDocument *document = tactus_session_get_document (await_session (window));

  DRIVER_WAIT (driver_shows ("lost.wav") && driver_shows ("2 warnings"));
  driver_screenshot ("notices");
  driver_click_on ("Details");
  DRIVER_WAIT (driver_shows ("• "));
  driver_screenshot ("warnings");
  driver_press ("Escape");
  driver_click_on ("Locate Audio…");
  driver_choose_file (scratch_write_audio ("found.wav", 10));
  DRIVER_WAIT (tactus_document_get_pcm (document) != NULL && !driver_shows ("lost.wav"));
  driver_close_all ();
}

/* The window offers no flicks for a game that has none, so this goes straight to the session. */
static void
add_flick (TactusSession *session)
{
  g_autoptr (GArray) notes = tactus_note_array_new ();

  tactus_note_array_add (notes, &TACTUS_NOTE (TACTUS_NOTE_FLICK, 8 * TACTUS_TICKS_PER_BEAT, 0));

  g_autoptr (TactusSong) song = tactus_song_change_notes (
      tactus_session_get_song (session), tactus_session_get_chart (session)->id, NULL, notes);

  g_assert_true (tactus_session_commit (session, "Add", song, NULL));
}

static void
test_foreign_files (void)
{
  const char *text = "#TITLE:Caf\xe9;\n#MUSIC:TUNE.WAV;\n#BPMS:0=150;\n#NOTES:dance-single::Hard:9:"
                     ":\n1000\n0100\n0010\n0001\n;\n";
  const char *path = scratch_write ("steps.sm", text);

  scratch_write_audio ("tune.wav", 30);

  TactusSession *session = driver_open (path);

  g_assert_nonnull (tactus_document_get_pcm (tactus_session_get_document (session)));
  g_assert_true (driver_shows ("not in Unicode"));
  driver_click_beat (session, 1, 3);
  g_assert_false (driver_shows ("--encoding"));

  /* The first save asks, and later ones do not. */
  driver_press ("<Control>s");
  DRIVER_WAIT (driver_shows ("“steps.sm” will be overwritten"));
  g_assert_cmpstr (scratch_read (path), ==, text);
  driver_click_on ("Save");
  DRIVER_WAIT (!is_modified (session));
  g_assert_cmpuint (scratch_count_saved_notes (path), ==, 5);
  driver_click_beat (session, 2, 3);
  driver_press ("<Control>s");
  DRIVER_WAIT (!is_modified (session));
  g_assert_cmpuint (scratch_count_saved_notes (path), ==, 6);

  /* An edit that the format cannot hold asks again, and offers the native format. */
  text = scratch_read (path);
  add_flick (session);
  driver_press ("<Control>s");
  DRIVER_WAIT (driver_shows ("cannot hold"));
  driver_screenshot ("save-in-place");
  driver_click_on ("Save as Tactus Chart…");
  driver_choose_file (scratch_path ("steps"));
  DRIVER_WAIT (!is_modified (session));
  g_assert_cmpstr (scratch_read (path), ==, text);
  g_assert_cmpuint (scratch_count_saved_notes (scratch_path ("steps.tactus.json")), ==, 7);
  driver_close_all ();

  g_autofree char *folder = g_path_get_dirname (path);

  g_remove (scratch_path ("steps.tactus.json"));
  session = driver_open (folder);
  g_assert_true (tactus_document_saves_in_place (tactus_session_get_document (session)));
  g_assert_cmpuint (count_notes (session), ==, 6);
  driver_close_all ();
}

static void
test_read_only_file_offers_save_as (void)
{
  const char *path = scratch_write_song ("song.tactus.json", 1);
  TactusSession *session = driver_open (path);

  scratch_write_song ("taken.tactus.json", 9);
  g_assert_cmpint (g_chmod (path, 0444), ==, 0);
  driver_click_beat (session, 1, 3);
  driver_press ("<Control>s");
  DRIVER_WAIT (driver_shows ("read-only"));
  driver_screenshot ("read-only");
  driver_click_on ("Save As…");
  driver_choose_file (scratch_path ("taken"));
  DRIVER_WAIT (driver_shows ("already exists"));
  g_assert_cmpuint (scratch_count_saved_notes (scratch_path ("taken.tactus.json")), ==, 9);
  driver_click_on ("Replace");
  DRIVER_WAIT (!is_modified (session));
  g_assert_cmpuint (scratch_count_saved_notes (path), ==, 1);
  g_assert_cmpuint (scratch_count_saved_notes (scratch_path ("taken.tactus.json")), ==, 2);

  driver_command (session, "restore-backup");
  DRIVER_WAIT (driver_shows ("Easy: 9 notes"));
  driver_screenshot ("restore");
  driver_click_on ("Restore");
  DRIVER_WAIT (count_notes (session) == 9 && TACTUS_IS_WINDOW (driver_get_top_window ()));
  driver_press ("<Control>z");
  g_assert_cmpuint (count_notes (session), ==, 2);
  driver_close_all ();
}

static void
test_changed_by_another_program (void)
{
  const char *path = scratch_write_song ("song.tactus.json", 1);
  TactusSession *session = driver_open (path);

  scratch_write_song ("song.tactus.json", 2);
  DRIVER_WAIT (count_notes (session) == 2 && driver_shows ("was reloaded"));
  driver_click_beat (session, 1, 3);
  scratch_write_song ("song.tactus.json", 8);
  driver_click_on ("Keep My Version");
  driver_press ("<Control>s");
  DRIVER_WAIT (driver_shows ("Replace the File?"));
  driver_screenshot ("conflict");
  g_assert_cmpuint (scratch_count_saved_notes (path), ==, 8);
  driver_click_on ("Replace");
  DRIVER_WAIT (!is_modified (session) && !driver_shows ("another program"));
  g_assert_cmpuint (scratch_count_saved_notes (path), ==, 3);

  driver_click_beat (session, 2, 0);
  scratch_write_song ("song.tactus.json", 6);
  DRIVER_WAIT (driver_shows ("Reload the File?"));
  driver_click_on ("Reload");
  DRIVER_WAIT (count_notes (session) == 6 && !is_modified (session));
  driver_close_all ();
}

static void
test_one_window_a_file_and_quit (void)
{
  const char *first = scratch_write_song ("first.tactus.json", 1);
  const char *second = scratch_write_song ("second.tactus.json", 1);
  TactusSession *session = driver_open (first);

  driver_click_beat (session, 1, 3);
  open_in (tactus_window_for_session (session), first);
  open_in (tactus_window_for_session (session), second);
  DRIVER_WAIT (count_windows () == 2
               && driver_get_top_window () != GTK_WINDOW (tactus_window_for_session (session)));
  scratch_add_note (tactus_session_get_document (
      tactus_window_get_session (TACTUS_WINDOW (driver_get_top_window ()))));

  driver_press ("<Control>q");
  driver_click_on ("Cancel");
  g_assert_cmpuint (count_windows (), ==, 2);
  driver_press ("<Control>q");
  driver_click_on ("Discard");
  DRIVER_WAIT (count_windows () == 1 && driver_shows ("Save Changes?"));
  driver_click_on ("Save");
  DRIVER_WAIT (count_windows () == 0);

  g_autoptr (GPtrArray) journals = tactus_journal_file_list ();

  g_assert_cmpuint (scratch_count_saved_notes (first) + scratch_count_saved_notes (second), ==, 3);
  g_assert_cmpuint (journals->len, ==, 0);
}

static void
leave_unsaved_work (const char *path)
{
  g_autoptr (TactusSongFile) file = tactus_song_file_open (path, NULL, NULL, NULL);
  g_autoptr (TactusDocument) document = tactus_document_new_from_file (file);

  tactus_document_protect (document);
  scratch_add_note (document);
  scratch_add_note (document);
}

static void
test_recovery (void)
{
  const char *path = scratch_write_song ("song.tactus.json", 1);

  leave_unsaved_work (scratch_write_audio ("<a> & b.wav", 30));
  leave_unsaved_work (path);

  TactusWindow *window = driver_new_window ();

  DRIVER_WAIT (driver_shows ("<a> & b") && driver_shows ("3 notes · song.tactus.json"));
  driver_screenshot ("unsaved-work");
  open_in (window, path);
  DRIVER_WAIT (driver_shows ("Recover Unsaved Work?"));
  driver_screenshot ("recover");
  driver_press ("Return");

  TactusSession *session = await_session (window);

  g_assert_cmpuint (count_notes (session), ==, 3);
  driver_press ("<Control>z");
  driver_press ("<Control>s");
  DRIVER_WAIT (scratch_count_saved_notes (path) == 2);
  driver_close_all ();

  window = driver_new_window ();
  driver_click_on ("Recover");
  session = await_session (window);
  g_assert_cmpuint (count_notes (session), ==, 2);
  g_assert_true (is_modified (session));
  DRIVER_WAIT (tactus_document_get_pcm (tactus_session_get_document (session)) != NULL);
  driver_close_all ();

  leave_unsaved_work (path);
  driver_new_window ();
  driver_click_on ("Discard");
  DRIVER_WAIT (driver_shows ("Discard Unsaved Work?"));
  driver_click_on ("Discard");
  DRIVER_WAIT (driver_shows ("Sample Songs") && !driver_shows ("Unsaved Work"));
  driver_close_all ();
}

static void
test_journal_failure_is_shown (void)
{
  g_autofree char *own = g_build_filename (g_get_user_state_dir (), "tactus", NULL);
  g_autofree char *obstacle = g_build_filename (own, "recovery", NULL);

  g_assert_cmpint (g_mkdir_with_parents (own, 0700), ==, 0);
  g_assert_true (g_file_set_contents (obstacle, "", 0, NULL));
  driver_click_beat (driver_edit_empty (), 1, 1);
  DRIVER_WAIT (driver_shows ("would not survive a crash"));
  g_assert_cmpint (g_unlink (obstacle), ==, 0);
  DRIVER_WAIT (!driver_shows ("would not survive a crash"));
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  scratch_init ();
  driver_init (&argc, &argv);
  scratch_add_test ("/files/new-song", test_new_song_to_saved_chart);
  scratch_add_test ("/files/start-page", test_start_page);
  scratch_add_test ("/files/bad-files", test_bad_files);
  scratch_add_test ("/files/foreign", test_foreign_files);
  scratch_add_test ("/files/read-only", test_read_only_file_offers_save_as);
  scratch_add_test ("/files/changed", test_changed_by_another_program);
  scratch_add_test ("/files/quit", test_one_window_a_file_and_quit);
  scratch_add_test ("/files/recovery", test_recovery);
  scratch_add_test ("/files/journal-failure", test_journal_failure_is_shown);
  scratch_add_test ("/files/play", test_play_from_start_page);
  return scratch_run ();
}
