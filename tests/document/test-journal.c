/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "document/file-io.h"
#include "document/scratch.h"

static void
change_notes (TactusChart *chart, GRand *random)
{
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();
  g_auto (TactusNote) note = TACTUS_NOTE (TACTUS_NOTE_TAP, g_rand_int_range (random, -9999, 999999),
                                          g_rand_int_range (random, 0, 4));
  const TactusNotePoint path[] = { { note.ticks, 0, 2, TACTUS_EASE_IN }, { note.ticks + 7, 3, 1 } };
  int n_notes = (int)tactus_note_list_get_length (chart->notes);

  if (g_rand_boolean (random))
    tactus_note_set_points (&note, path, G_N_ELEMENTS (path));
  if (g_rand_boolean (random))
    tactus_note_set_tag (&note, "two\nlines \"é\"");
  tactus_note_array_add (added, &note);
  if (n_notes > 0 && g_rand_boolean (random))
    tactus_note_array_add (
        removed, tactus_note_list_get (chart->notes, g_rand_int_range (random, 0, n_notes)));
  tactus_chart_take_notes (chart, tactus_note_list_apply (chart->notes, removed, added));
}

static void
add_event (TactusSong *song, GRand *random)
{
  TactusTrackSlot slot = { 0 };
  int n_tracks = 0;

  TACTUS_FOR_EACH_TRACK (each, song)
    if (g_rand_int_range (random, 0, ++n_tracks) == 0)
      slot = each;
  if (slot.list == NULL)
    g_assert_not_reached ();

  gint64 ticks = g_rand_int_range (random, 0, 999999);
  g_autoptr (GArray) added = tactus_note_array_new ();
  TactusEvent event = slot.track == TACTUS_TRACK_SPEEDS ? tactus_speed_new (ticks, 0.1)
                      : slot.track == TACTUS_TRACK_SECTIONS
                          ? tactus_section_new (ticks, "Verse\n2")
                          : tactus_event_new ("kiai", ticks, 100, NULL);

  g_array_append_val (added, event);
  tactus_note_list_replace (slot.list, *slot.list != NULL
                                           ? tactus_note_list_apply (*slot.list, NULL, added)
                                           : tactus_note_list_new (added));
}

static void
add_scroll_group (TactusChart *chart, GRand *random)
{
  g_autofree char *name = g_strdup_printf ("group %u", g_rand_int (random));
  g_auto (TactusNote) speed = tactus_speed_new (g_rand_int_range (random, 0, 999999), -2);

  tactus_note_list_replace (&tactus_scroll_groups_add (chart->scroll_groups, name, NULL)->speeds,
                            tactus_note_list_new_single (&speed));
}

static TactusSong *
change_at_random (const TactusSong *old, GRand *random)
{
  TactusSong *song = tactus_song_copy (old);
  guint index = g_rand_int_range (random, 0, (int)song->charts->len);
  int kind = g_rand_int_range (random, 0, 12);

  if (kind == 0)
    tactus_song_take_timing (song,
                             tactus_timing_new_steady (g_rand_double_range (random, 60, 240),
                                                       g_rand_int_range (random, -99999, 99999)));
  else if (kind == 1 || kind == 4)
    add_event (song, random);
  else if (kind == 5)
    tactus_properties_set (
        tactus_song_find_properties (
            song, g_rand_boolean (random) ? 0 : tactus_song_get_chart (song, index)->id),
        "game/level", TACTUS_INTEGER (g_rand_int (random)));
  else if (kind == 6)
    add_scroll_group (tactus_song_get_chart (song, index), random);
  else if (kind == 7 && tactus_song_get_chart (song, index)->scroll_groups->len > 0)
    g_array_remove_index (tactus_song_get_chart (song, index)->scroll_groups, 0);
  else if (kind == 2)
    tactus_song_take_chart (song, tactus_chart_copy (tactus_song_get_chart (song, index)));
  else if (kind == 3 && song->charts->len > 1)
    g_ptr_array_remove_index (song->charts, index);
  else
    change_notes (tactus_song_get_chart (song, index), random);
  return song;
}

static TactusJournalContent *
read_text (const char *text, gsize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);

  return tactus_journal_read (bytes, error);
}

/* Cut off anywhere, also with the zeros that a power cut leaves, it gives the last whole step. */
static void
test_cut_off (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  g_autoptr (TactusSong) first = scratch_new_song (2);
  g_autoptr (TactusHistory) history = tactus_history_new (first);
  g_autoptr (GPtrArray) songs = g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_song_unref);
  g_autoptr (GString) text = g_string_new (NULL);
  gsize ends[9];

  tactus_journal_write_start (text, first, "/songs");
  for (guint i = 0; i < G_N_ELEMENTS (ends); i++)
    {
      g_autoptr (TactusSong) next = change_at_random (tactus_history_get_song (history), random);

      ends[i] = text->len;
      g_ptr_array_add (songs, tactus_song_ref (tactus_history_get_song (history)));
      tactus_journal_write_edit (text, tactus_history_commit (history, "Step", next, NULL));
    }
  for (gsize length = 0, n_whole = 0; length < text->len; length++)
    {
      while (n_whole < G_N_ELEMENTS (ends) && ends[n_whole] <= length)
        n_whole++;
      if (length % 11 != 0 && text->str[length] != '\n' && text->str[length - 1] != '\n')
        continue;

      g_autoptr (GString) torn = g_string_new (text->str);

      memset (torn->str + length, 0, MIN (20, text->len - length));

      g_autoptr (TactusJournalContent) cut = read_text (text->str, length, NULL);
      g_autoptr (TactusJournalContent) zeroed = read_text (torn->str, torn->len, NULL);

      g_assert_cmpint (cut != NULL, ==, n_whole > 0);
      g_assert_cmpint (zeroed != NULL, ==, n_whole > 0);
      if (n_whole == 0 || cut == NULL || zeroed == NULL)
        continue;
      scratch_assert_same_song (tactus_history_get_song (cut->history), songs->pdata[n_whole - 1]);
      scratch_assert_same_song (tactus_history_get_song (zeroed->history),
                                songs->pdata[n_whole - 1]);
    }
}

/* A file of version 1, which every later Tactus must go on reading. */
static void
test_version_1 (void)
{
  g_autofree char *path =
      g_build_filename (g_getenv ("G_TEST_SRCDIR"), "document", "data", "version-1.journal", NULL);
  const char *text = scratch_read (path);
  g_autoptr (TactusJournalContent) content = read_text (text, strlen (text), NULL);

  g_assert_cmpstr (content->folder, ==, "/songs/my song");
  g_assert_cmpstr (content->file.path, ==, "/songs/my song/a.tactus.json");
  g_assert_cmpint (content->file.saved_position, ==, 0);
  /* One of its four steps changes nothing. */
  g_assert_cmpuint (tactus_history_get_length (content->history), ==, 3);
  g_assert_cmpuint (tactus_history_get_position (content->history), ==, 2);
  g_assert_cmpstr (tactus_history_get_song (content->history)->title, ==, "Renamed");
  g_assert_cmpstr (tactus_history_redo (content->history)->label, ==, "Add Slide");
  g_assert_cmpuint (scratch_count_notes (tactus_history_get_song (content->history)), ==, 3);
}

static TactusDocument *
recover_only_journal (void)
{
  g_autoptr (GPtrArray) recoveries = tactus_recovery_list ();

  g_assert_cmpuint (recoveries->len, ==, 1);

  const char *path = ((TactusRecovery *)recoveries->pdata[0])->journal_path;
  g_autoptr (TactusRecovery) recovery = tactus_recovery_claim (path, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_null (tactus_recovery_claim (path, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BUSY);
  return tactus_document_new_from_recovery (recovery);
}

static void
assert_same_history (TactusDocument *a, TactusDocument *b)
{
  guint position = tactus_history_get_position (tactus_document_get_history (a));

  g_assert_cmpuint (tactus_history_get_position (tactus_document_get_history (b)), ==, position);
  while (tactus_document_undo (a) != NULL)
    tactus_document_undo (b);
  do
    {
      scratch_assert_same_song (tactus_document_get_song (a), tactus_document_get_song (b));
      g_assert_cmpint (tactus_document_is_modified (a), ==, tactus_document_is_modified (b));
      tactus_document_redo (b);
    }
  while (tactus_document_redo (a) != NULL);
  g_assert_null (tactus_document_redo (b));
}

/* The same work goes into two documents, one of which is dropped and recovered again and again. */
static void
test_history_comes_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (TactusSong) first = scratch_new_song (2100);
  g_autoptr (TactusDocument) steady = tactus_document_new (first);
  g_autoptr (TactusDocument) fragile = tactus_document_new (first);

  tactus_document_protect (fragile);
  for (int i = 1; i <= 120; i++)
    {
      g_autoptr (TactusSong) next = change_at_random (tactus_document_get_song (steady), random);
      int kind = g_rand_int_range (random, 0, 20);

      for (int side = 0; side < 2; side++)
        {
          TactusDocument *document = side == 0 ? steady : fragile;

          if (kind > 15 && i % 3 == 0)
            tactus_document_reopen_step (document);
          if (kind < 5)
            tactus_document_undo (document);
          else if (kind < 8)
            tactus_document_redo (document);
          else if (kind == 8 && i > 60)
            g_assert_true (scratch_save (document, scratch_path ("song.tactus.json"), NULL));
          else
            tactus_document_commit (document, "Step", next, NULL);
        }
      if (i % 40 == 0 && tactus_document_is_modified (fragile))
        {
          g_assert_finalize_object (fragile);
          fragile = recover_only_journal ();
        }
    }
  g_assert_cmpstr (tactus_document_get_path (fragile), ==, scratch_path ("song.tactus.json"));
  assert_same_history (steady, fragile);
}

static guint
count_journaled_notes (void)
{
  g_autoptr (GPtrArray) paths = tactus_journal_file_list ();
  g_autoptr (GBytes) bytes =
      paths->len == 1 ? tactus_file_read (paths->pdata[0], G_MAXSIZE, NULL) : NULL;
  g_autoptr (TactusJournalContent) content =
      bytes != NULL ? tactus_journal_read (bytes, NULL) : NULL;

  return content != NULL ? scratch_count_notes (tactus_history_get_song (content->history)) : 0;
}

static TactusDocument *
new_protected_document (void)
{
  g_autoptr (TactusSong) song = scratch_new_song (0);
  TactusDocument *document = tactus_document_new (song);

  tactus_document_protect (document);
  return document;
}

static void
test_written_while_the_main_loop_is_stuck (void)
{
  g_autoptr (TactusDocument) document = new_protected_document ();
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "tactus", "recovery", NULL);

  g_assert_cmpuint (scratch_count_files (folder), ==, 0);
  for (int i = 0; i < 30; i++)
    scratch_add_note (document);
  for (int n_tries = 0; count_journaled_notes () != 30; g_usleep (5000))
    g_assert_cmpint (n_tries++, <, 10000);

  g_autoptr (GPtrArray) offered = tactus_recovery_list ();

  g_assert_cmpuint (offered->len, ==, 0);
  tactus_document_release (document);
  g_assert_cmpuint (scratch_count_files (folder), ==, 0);
}

static void
test_growing_step_is_never_missing (void)
{
  g_autoptr (TactusDocument) document = new_protected_document ();

  for (int i = 0; i < 30; i++)
    {
      tactus_document_reopen_step (document);
      scratch_add_note (document);
    }
  SCRATCH_WAIT (count_journaled_notes () == 30);

  g_autoptr (GPtrArray) paths = tactus_journal_file_list ();
  const char *text = scratch_read (paths->pdata[0]);
  guint n_before = 1;

  g_assert_cmpuint (strlen (text), <, 30 * 200);
  for (const char *end = strstr (text, "\"state\""); (end = strchr (end, '\n')) != NULL; end++)
    {
      g_autoptr (TactusJournalContent) cut = read_text (text, end + 1 - text, NULL);
      guint n_notes = scratch_count_notes (tactus_history_get_song (cut->history));

      g_assert_cmpuint (tactus_history_get_length (cut->history), ==, 1);
      g_assert_cmpuint (n_notes, >=, n_before);
      n_before = n_notes;
    }
  g_assert_cmpuint (n_before, ==, 30);
}

static void
test_failure_is_told_and_mended (void)
{
  g_autoptr (TactusDocument) document = new_protected_document ();

  scratch_add_note (document);
  SCRATCH_WAIT (count_journaled_notes () == 1);
  scratch_limit_file_size (1500);
  for (int i = 1; i < 40; i++)
    scratch_add_note (document);
  SCRATCH_WAIT (tactus_document_get_journal_error (document) != NULL);

  guint n_kept = count_journaled_notes ();

  scratch_limit_file_size (0);
  g_assert_nonnull (
      strstr (tactus_document_get_journal_error (document)->message, "File too large"));
  g_assert_true (n_kept > 1 && n_kept < 40);
  SCRATCH_WAIT (tactus_document_get_journal_error (document) == NULL);
  g_assert_cmpuint (count_journaled_notes (), ==, 40);

  g_autoptr (GPtrArray) paths = tactus_journal_file_list ();

  g_assert_cmpint (g_unlink (paths->pdata[0]), ==, 0);
  scratch_add_note (document);
  SCRATCH_WAIT (count_journaled_notes () == 41);
}

static void
test_what_is_offered (void)
{
  g_autoptr (TactusSong) song = scratch_new_song (1);
  g_autoptr (GString) saved = g_string_new (NULL);
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "tactus", "recovery", NULL);
  g_autofree char *saved_path = g_build_filename (folder, "saved.journal", NULL);
  g_autofree char *newer_path = g_build_filename (folder, "newer.journal", NULL);

  tactus_journal_write_start (saved, song, "/");
  tactus_journal_write_state (saved, 0, &(TactusFileState){ .saved_position = 0 });
  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (saved_path, saved->str, -1, NULL));
  g_assert_true (g_file_set_contents (
      newer_path, "{\"format\": \"tactus-recovery\", \"version\": 3}\n", -1, NULL));

  g_autoptr (GPtrArray) offered = tactus_recovery_list ();

  g_assert_cmpuint (offered->len, ==, 1);
  g_assert_error (((TactusRecovery *)offered->pdata[0])->error, TACTUS_ERROR, TACTUS_ERROR_REFUSED);
  g_assert_false (g_file_test (saved_path, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_test (newer_path, G_FILE_TEST_EXISTS));
  tactus_recovery_discard (newer_path);
  g_assert_cmpuint (scratch_count_files (folder), ==, 0);
}

int
main (int argc, char **argv)
{
  scratch_init ();
  g_test_init (&argc, &argv, NULL);
  scratch_add_test ("/journal/cut-off", test_cut_off);
  scratch_add_test ("/journal/version-1", test_version_1);
  scratch_add_test ("/journal/history-comes-back", test_history_comes_back);
  scratch_add_test ("/journal/main-loop-stuck", test_written_while_the_main_loop_is_stuck);
  scratch_add_test ("/journal/growing-step", test_growing_step_is_never_missing);
  scratch_add_test ("/journal/failure", test_failure_is_told_and_mended);
  scratch_add_test ("/journal/what-is-offered", test_what_is_offered);
  return scratch_run ();
}
