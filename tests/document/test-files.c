/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "document/file-io.h"
#include "document/game-sets.h"
#include "document/paths.h"
#include "document/recent.h"
#include "formats/format-table.h"

static gboolean
write_text (const char *path, const char *text, GError **error)
{
  g_autoptr (GBytes) content = g_bytes_new (text, strlen (text));

  return tactus_file_write (path, content, error);
}

static void
test_links_and_mode_survive (void)
{
  const char *target = scratch_write ("real/song", "old");
  GStatBuf status;

  g_assert_cmpint (g_chmod (target, 0664), ==, 0);
  g_assert_cmpint (symlink ("real/song", scratch_path ("near")), ==, 0);
  g_assert_cmpint (symlink (scratch_path ("near"), scratch_path ("far")), ==, 0);
  g_assert_true (write_text (scratch_path ("far"), "new", NULL));
  g_assert_cmpstr (scratch_read (target), ==, "new");
  g_assert_true (g_file_test (scratch_path ("far"), G_FILE_TEST_IS_SYMLINK));
  g_assert_true (g_file_test (scratch_path ("near"), G_FILE_TEST_IS_SYMLINK));
  g_assert_cmpint (g_stat (target, &status), ==, 0);
  g_assert_cmpuint (status.st_mode & 07777, ==, 0664);

  g_assert_cmpint (symlink ("not-yet", scratch_path ("dangling")), ==, 0);
  g_assert_true (write_text (scratch_path ("dangling"), "", NULL));
  g_assert_cmpstr (scratch_read (scratch_path ("not-yet")), ==, "");
}

static void
test_write_that_fails_part_way (void)
{
  const char *target = scratch_write ("real/song", "old");
  g_autofree char *text = g_strnfill (100000, 'x');

  g_assert_cmpint (symlink (target, scratch_path ("link")), ==, 0);
  for (gsize room = 1; room < 100000; room *= 7)
    {
      g_autoptr (GError) error = NULL;

      scratch_limit_file_size (room);

      gboolean is_written =
          write_text (room % 4 == 1 ? target : scratch_path ("link"), text, &error);

      scratch_limit_file_size (0);
      g_assert_false (is_written);
      g_assert_true (g_str_has_suffix (error->message, "”: File too large"));
      g_assert_cmpstr (scratch_read (target), ==, "old");
      g_assert_cmpuint (scratch_count_files (scratch_path ("real")), ==, 1);
    }
}

static void
test_refused_targets (void)
{
  const struct
  {
    const char *path;
    int code;
  } cases[] = {
    { scratch_write ("locked", "old"), G_IO_ERROR_READ_ONLY },
    { scratch_path ("pipe"), G_IO_ERROR_NOT_REGULAR_FILE },
    { scratch_path ("loop"), G_IO_ERROR_NOT_REGULAR_FILE },
    { scratch_path ("gone/song"), G_IO_ERROR_NOT_FOUND },
  };

  g_assert_cmpint (g_chmod (cases[0].path, 0444), ==, 0);
  g_assert_cmpint (mkfifo (cases[1].path, 0600), ==, 0);
  g_assert_cmpint (symlink ("loop", cases[2].path), ==, 0);
  g_assert_cmpint (g_rmdir (scratch_path ("gone")), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (write_text (cases[i].path, "new", &error));
      g_assert_error (error, G_IO_ERROR, cases[i].code);
      g_assert_nonnull (strstr (error->message, cases[i].path));
    }
  g_assert_cmpstr (scratch_read (cases[0].path), ==, "old");
  g_assert_null (tactus_song_file_open (cases[1].path, NULL, NULL, NULL));
}

static void
test_file_past_the_limit (void)
{
  const char *path = scratch_write ("huge.tactus.json", "{\"format\": \"tactus\"");
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (truncate (path, (off_t)3 << 30), ==, 0);
  g_assert_null (tactus_song_file_open (path, NULL, NULL, &error));
  g_assert_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT);
  g_assert_nonnull (strstr (error->message, "64 MB"));
}

static void
assert_found (const char *name, const char *expected)
{
  g_autofree char *found = tactus_path_find (scratch_path ("."), name);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_names_in_other_spellings (void)
{
  scratch_write ("Audio/Caf\u00e9.OGG", "");
  scratch_write ("a.png", "");
  scratch_write ("A.png", "");
  scratch_write ("caf\xe9.wav", "");
  assert_found ("audio\\CAF\u00c9.ogg", "Audio/Caf\u00e9.OGG");
  assert_found (".\\AUDIO//cafe\u0301.ogg", "./Audio/Caf\u00e9.OGG");
  assert_found ("a.png", "a.png");
  assert_found ("caf\ufffd.wav", "caf\xe9.wav");
  assert_found ("audio", NULL);
  assert_found ("other.ogg", NULL);
  assert_found ("", NULL);
}

static void
test_saved_paths_name_the_same_files (void)
{
  g_autoptr (TactusSong) song = scratch_new_song (1);
  const char *audio = scratch_write_audio ("songs/a/mix.wav", 1);

  song->audio = g_strdup ("./mix.wav");
  song->stems = g_strsplit ("stems/bass.wav", " ", -1);
  song->jacket = g_strdup (scratch_path ("art.png"));
  scratch_write ("deep/down/here/other", "");
  g_assert_cmpint (symlink ("deep/down/here", scratch_path ("shortcut")), ==, 0);
  g_assert_true (
      tactus_song_save (song, scratch_path ("songs/a"), scratch_path ("songs/a/same.json"), NULL));

  g_autofree char *through_link = g_build_filename (scratch_path ("shortcut"), "moved.json", NULL);

  g_assert_true (tactus_song_save (song, scratch_path ("songs/a"), through_link, NULL));

  g_autoptr (TactusSongFile) same =
      tactus_song_file_load (scratch_path ("songs/a/same.json"), NULL, NULL);
  g_autoptr (TactusSongFile) moved = tactus_song_file_load (through_link, NULL, NULL);
  g_auto (GStrv) paths = tactus_song_dup_audio_paths (moved->song, moved->folder);

  scratch_assert_same_song (same->song, song);
  g_assert_cmpstr (moved->song->audio, ==, "../../../songs/a/mix.wav");
  g_assert_cmpstr (moved->song->jacket, ==, "../../../art.png");
  g_assert_cmpstrv (paths,
                    ((const char *[]){ audio, scratch_path ("songs/a/stems/bass.wav"), NULL }));
}

static void
test_open_tells_audio_from_charts (void)
{
  const char *audio = scratch_write_audio ("My Song.wav", 1);
  g_autofree char *digest = tactus_file_compute_digest (audio, NULL, NULL);
  g_autoptr (TactusSongFile) song = tactus_song_file_open (audio, NULL, NULL, NULL);
  g_autoptr (TactusSongFile) unnamed =
      tactus_song_file_open (scratch_write_audio ("download", 1), NULL, NULL, NULL);
  g_autoptr (TactusSongFile) chart =
      tactus_song_file_open (scratch_write_song ("chart.wav", 3), NULL, NULL, NULL);

  g_assert_null (song->format);
  g_assert_cmpstr (song->song->title, ==, "My Song");
  g_assert_cmpstr (song->song->audio, ==, "My Song.wav");
  g_assert_cmpstr (song->song->audio_sha256, ==, digest);
  g_assert_cmpstr (unnamed->song->audio, ==, "download");
  g_assert_true (chart->format == tactus_format_get_native ());
}

static void
test_archive_files_follow_the_save (void)
{
  const char *archive = game_sets_write_zip (
      "in/set.osz", (const char *const[]){ "a.osu", game_sets_make_map ("Easy", 1, ""), "audio.wav",
                                           "sound", NULL });
  g_autoptr (TactusSongFile) file = tactus_song_file_load (archive, NULL, NULL);
  const char *const cases[][2] = { { "free/song.json", "audio.wav" },
                                   { "taken/song.json", "Tune-2/audio.wav" } };

  g_assert_cmpstr (scratch_read (file->song->audio), ==, "sound");
  scratch_write ("taken/audio.wav", "mine");
  g_assert_cmpint (symlink ("../in", scratch_path ("taken/Tune")), ==, 0);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      const char *path = scratch_path (cases[i / 2][0]);

      g_assert_true (tactus_song_save (file->song, file->folder, path, NULL));

      g_autoptr (TactusSongFile) saved = tactus_song_file_load (path, NULL, NULL);
      g_autofree char *audio = tactus_path_resolve (saved->folder, saved->song->audio);

      g_assert_cmpstr (saved->song->audio, ==, cases[i / 2][1]);
      g_assert_cmpstr (scratch_read (audio), ==, "sound");
    }
  g_assert_cmpstr (scratch_read (scratch_path ("taken/audio.wav")), ==, "mine");
  g_assert_cmpuint (scratch_count_files (scratch_path ("in")), ==, 1);
}

/* Most file systems allow 255 bytes, which leaves no room to add anything to this name. */
static void
test_longest_name (void)
{
  g_autoptr (GString) name = g_string_new (".tactus.json");

  while (name->len < 252)
    g_string_prepend (name, "曲");

  const char *path = scratch_write_song (name->str, 1);
  g_autoptr (TactusDocument) document = game_sets_open (path);

  scratch_add_note (document);
  g_assert_true (scratch_save (document, path, NULL));
  g_assert_cmpuint (scratch_count_saved_notes (path), ==, 2);
}

static gboolean has_no_modes;

/* These two take the place of the C library's functions, for GLib too, so that a test can act as a
 * Windows share, where a file's mode cannot be changed. */

int
fchmod (int fd, mode_t mode)
{
  errno = EPERM;
  return has_no_modes ? -1 : (int)syscall (SYS_fchmod, fd, mode);
}

int
chmod (const char *file, mode_t mode)
{
  errno = EPERM;
  return has_no_modes ? -1 : fchmodat (AT_FDCWD, file, mode, 0);
}

static void
test_save_where_modes_cannot_change (void)
{
  const char *path = scratch_write_song ("song.tactus.json", 1);
  g_autoptr (TactusDocument) document = game_sets_open (path);
  g_autoptr (GError) error = NULL;

  has_no_modes = TRUE;
  g_assert_cmpint (g_chmod (path, 0600), ==, -1);
  scratch_add_note (document);
  scratch_save (document, path, &error);
  has_no_modes = FALSE;
  g_assert_no_error (error);
  g_assert_cmpuint (scratch_count_saved_notes (path), ==, 2);
}

static void
test_recent_list (void)
{
  for (int i = 0; i < 20; i++)
    {
      g_autofree char *path = g_strdup_printf ("/songs/%d", i);

      tactus_recent_add (path);
    }
  tactus_recent_add ("/songs/15");
  tactus_recent_remove ("/songs/19");

  g_autoptr (GPtrArray) recent = tactus_recent_list ();

  g_assert_cmpuint (recent->len, ==, TACTUS_MAX_RECENT - 1);
  g_assert_cmpstr (recent->pdata[0], ==, "/songs/15");
  g_assert_cmpstr (recent->pdata[1], ==, "/songs/18");
}

static void
assert_recent (const char *expected)
{
  g_autoptr (GPtrArray) recent = tactus_recent_list ();

  g_ptr_array_add (recent, NULL);

  g_autofree char *joined = g_strjoinv (" ", (GStrv)recent->pdata);

  g_assert_cmpstr (joined, ==, expected);
}

static void
test_recent_links_are_migrated (void)
{
  const char *const targets[] = { "/z", "/caf\xe9 & <b>", "/a" };
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "tactus", "recent", NULL);
  g_autofree char *list = g_strconcat (folder, ".xbel", NULL);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (targets); i++)
    {
      /* As Tactus 0.1 names them: the time in microseconds. */
      g_autofree char *link = g_strdup_printf ("%s/0000170000000000000%u", folder, i);

      g_assert_cmpint (symlink (targets[i], link), ==, 0);
    }
  assert_recent ("/a /caf\xe9 & <b> /z");
  tactus_recent_add ("/new");
  assert_recent ("/new /a /caf\xe9 & <b> /z");
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));

  g_assert_true (g_file_set_contents (list, "<xbel", -1, NULL));
  tactus_recent_add ("/after-damage");
  assert_recent ("/after-damage");
}

int
main (int argc, char **argv)
{
  scratch_init ();
  g_test_init (&argc, &argv, NULL);
  scratch_add_test ("/write/links-and-mode", test_links_and_mode_survive);
  scratch_add_test ("/write/fails-part-way", test_write_that_fails_part_way);
  scratch_add_test ("/write/longest-name", test_longest_name);
  scratch_add_test ("/write/no-modes", test_save_where_modes_cannot_change);
  scratch_add_test ("/write/refused", test_refused_targets);
  scratch_add_test ("/read/past-the-limit", test_file_past_the_limit);
  scratch_add_test ("/read/audio-or-chart", test_open_tells_audio_from_charts);
  scratch_add_test ("/paths/other-spellings", test_names_in_other_spellings);
  scratch_add_test ("/paths/after-saving", test_saved_paths_name_the_same_files);
  scratch_add_test ("/paths/from-an-archive", test_archive_files_follow_the_save);
  scratch_add_test ("/recent/list", test_recent_list);
  scratch_add_test ("/recent/migration", test_recent_links_are_migrated);
  return scratch_run ();
}
