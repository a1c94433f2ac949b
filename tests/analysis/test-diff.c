/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/diff/diff.h"
#include "fixture.h"
#include "formats/format-table.h"

/* One letter a change: added, removed or changed. */
static char *
describe_changes (const TactusDiff *diff, guint index)
{
  const GArray *changes = g_array_index (diff->charts, TactusChartDiff, index).changes;
  GString *letters = g_string_new (NULL);

  for (guint i = 0; i < changes->len; i++)
    g_string_append_c (letters, "arc"[g_array_index (changes, TactusChange, i).kind]);
  return g_string_free (letters, FALSE);
}

static void
expect (const TactusNote *before, guint n_before, const TactusNote *after, guint n_after,
        const char *kinds)
{
  g_autoptr (TactusSong) old_song = fixture_song (before, n_before);
  g_autoptr (TactusSong) new_song = fixture_song (after, n_after);
  g_autoptr (TactusDiff) diff = tactus_diff_new (old_song, new_song);
  g_autofree char *letters = describe_changes (diff, 0);

  g_assert_cmpstr (letters, ==, kinds);
  g_assert_cmpuint (diff->others->len, ==, 0);
}

static void
test_kinds (void)
{
  expect (NOTES (TAP (1, 0)), NOTES (TAP (1, 0)), "");
  expect (NOTES (TAP (1, 0), TAP (2, 0)), NOTES (TAP (2, 0), TAP (3, 0)), "ra");
  expect (NOTES (TAP (1, 0), TAP (1, 0)), NOTES (TAP (1, 0)), "r");
  expect (NOTES (TAP (1, 0), TAP (2, 0), TAP (3, 0)),
          NOTES (HOLD (1, 1.5, 0), TAP (2, 3), TAP (3.25, 0)), "ccc");
  /* The note in the same place is the partner, not the first in line. */
  expect (NOTES (TAP (1, 0), TAP (1, 2)), NOTES (MINE (1, 2)), "rc");
}

static void
assert_other_change (const TactusSong *old, const TactusSong *new, const char *expected)
{
  g_autoptr (TactusDiff) diff = tactus_diff_new (old, new);

  g_assert_cmpuint (diff->others->len, ==, 1);
  g_assert_cmpstr (diff->others->pdata[0], ==, expected);
}

static void
test_scroll_groups (void)
{
  g_autoptr (TactusSong) plain = tactus_song_new ();

  tactus_song_take_chart (plain, tactus_chart_new ("Hard", 4));

  g_autoptr (TactusSong) grouped = tactus_song_copy (plain);

  tactus_scroll_groups_add (tactus_song_get_chart (grouped, 0)->scroll_groups, "slow", NULL);

  g_autoptr (TactusSong) slowed = tactus_song_copy (grouped);
  g_auto (TactusNote) speed = tactus_speed_new (0, 0.5);

  tactus_note_list_replace (tactus_song_find_group_speeds (slowed, 1, "slow"),
                            tactus_note_list_new_single (&speed));
  assert_other_change (plain, grouped, "The scroll group “slow” was added to “Hard”");
  assert_other_change (grouped, slowed, "The scroll group “slow” of “Hard” changed");
  assert_other_change (slowed, plain, "The scroll group “slow” was removed from “Hard”");
}

static void
test_charts_are_paired (void)
{
  g_autoptr (TactusSong) old_song = fixture_song (NOTES (TAP (1, 0)));
  g_autoptr (TactusSong) new_song = tactus_song_copy (old_song);

  fixture_add_chart (old_song, "Gone", NOTES (TAP (5, 0)));
  fixture_add_chart (old_song, "Easy", NOTES (TAP (2, 0), TAP (4, 0)));
  fixture_add_chart (new_song, "Beginner", NOTES (TAP (2, 0), TAP (4, 0), TAP (6, 0)));
  fixture_add_chart (new_song, "New", NOTES (TAP (8, 0), TAP (9, 0)));
  tactus_song_take_timing (new_song, tactus_timing_new_steady (150, 0));

  g_autoptr (TactusDiff) diff = tactus_diff_new (old_song, new_song);
  static const char *const kinds[] = { "", "a", "aa", "r" };
  static const char *const sentences[] = { "The timing changed", "“Easy” was renamed “Beginner”",
                                           "The difficulty “New” was added",
                                           "The difficulty “Gone” was removed" };

  g_assert_cmpuint (diff->charts->len, ==, 4);
  g_assert_cmpuint (diff->others->len, ==, 4);
  for (guint i = 0; i < 4; i++)
    {
      g_autofree char *letters = describe_changes (diff, i);

      g_assert_cmpstr (letters, ==, kinds[i]);
      g_assert_cmpstr (diff->others->pdata[i], ==, sentences[i]);
    }
}

static void
test_changes_lead_from_old_to_new (void)
{
  for (guint32 seed = 0; seed < 10; seed++)
    {
      g_autoptr (TactusSong) old_song = fixture_random_song (seed, 4, 300, 8);
      g_autoptr (TactusSong) new_song = fixture_random_song (seed + 100, 4, 280, 8);
      g_autoptr (TactusDiff) diff = tactus_diff_new (old_song, new_song);
      const TactusChartDiff *pair = &g_array_index (diff->charts, TactusChartDiff, 0);
      g_autoptr (GArray) removed = tactus_note_array_new ();
      g_autoptr (GArray) added = tactus_note_array_new ();
      g_autoptr (GArray) wanted = tactus_note_list_dup_array (pair->new_chart->notes);

      for (guint i = 0; i < pair->changes->len; i++)
        {
          const TactusChange *change = &g_array_index (pair->changes, TactusChange, i);

          if (change->kind != TACTUS_CHANGE_ADDED)
            tactus_note_array_add (removed, change->old_note);
          if (change->kind != TACTUS_CHANGE_REMOVED)
            tactus_note_array_add (added, change->new_note);
        }

      g_autoptr (TactusSong) patched =
          tactus_song_change_notes (old_song, pair->old_chart->id, removed, added);

      fixture_assert_notes (tactus_song_get_chart (patched, 0), (TactusNote *)wanted->data,
                            wanted->len);
    }
}

static TactusSong *
read_text (const char *text, gsize length, GBytes **saved)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);
  TactusSong *song = tactus_format_read (bytes, NULL, NULL, NULL, NULL);

  *saved = song != NULL ? tactus_format_write (tactus_format_get_native (), song, NULL, NULL, NULL)
                        : NULL;
  return song;
}

/* Each letter and digit of a file that uses every member is changed in turn. The diff must be empty
 * exactly when the two songs save alike. */
static void
test_reports_what_a_save_writes (void)
{
  g_autofree char *path = g_build_filename (g_getenv ("G_TEST_SRCDIR"), "formats", "data",
                                            "everything.tactus.json", NULL);
  g_autofree char *text = NULL;
  g_autoptr (GBytes) old_saved = NULL;
  gsize length = 0;
  guint n_differing = 0;

  g_assert_true (g_file_get_contents (path, &text, &length, NULL));

  g_autoptr (TactusSong) old_song = read_text (text, length, &old_saved);

  for (gsize i = 0; i + 1 < length; i++)
    {
      char original = text[i];
      g_autoptr (GBytes) saved = NULL;

      if (!g_ascii_isalnum (original) || g_ascii_isalnum (text[i + 1]))
        continue;
      text[i] = original == '1' ? '2' : '1';

      g_autoptr (TactusSong) song = read_text (text, length, &saved);

      text[i] = original;
      if (song == NULL)
        continue;

      g_autoptr (TactusDiff) diff = tactus_diff_new (old_song, song);
      guint n_reported = diff->others->len;

      for (guint chart = 0; chart < diff->charts->len; chart++)
        n_reported += g_array_index (diff->charts, TactusChartDiff, chart).changes->len;
      g_assert_cmpint (n_reported == 0, ==, g_bytes_equal (saved, old_saved));
      n_differing += n_reported > 0;
    }
  g_assert_cmpuint (n_differing, >, 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diff/all-that-a-save-writes", test_reports_what_a_save_writes);
  g_test_add_func ("/diff/kinds", test_kinds);
  g_test_add_func ("/diff/charts", test_charts_are_paired);
  g_test_add_func ("/diff/old-to-new", test_changes_lead_from_old_to_new);
  g_test_add_func ("/diff/scroll-groups", test_scroll_groups);
  return g_test_run ();
}
