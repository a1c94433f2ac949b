/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/history.h"

static TactusHistory *
new_history (void)
{
  g_autoptr (TactusSong) song = tactus_song_new ();

  tactus_song_take_chart (song, tactus_chart_new ("Easy", 4));
  tactus_song_take_chart (song, tactus_chart_new ("Hard", 4));
  return tactus_history_new (song);
}

static const TactusEdit *
place (TactusHistory *history, gint64 ticks, int lane, GError **error)
{
  g_autoptr (GArray) notes = tactus_note_array_new ();

  tactus_note_array_add (notes, &TACTUS_NOTE (TACTUS_NOTE_TAP, ticks, lane));

  g_autoptr (TactusSong) song =
      tactus_song_change_notes (tactus_history_get_song (history), 2, NULL, notes);

  return tactus_history_commit (history, "Place", song, error);
}

static void
test_a_deleted_chart_comes_back_whole (void)
{
  g_autoptr (TactusHistory) history = new_history ();

  g_assert_null (place (history, 5, 1, NULL)->old_fields);

  g_autoptr (TactusSong) before = tactus_song_ref (tactus_history_get_song (history));
  g_autoptr (TactusSong) song = tactus_song_copy (before);

  g_ptr_array_remove_index (song->charts, 1);
  tactus_history_commit (history, "Delete", song, NULL);
  g_assert_cmpstr (tactus_history_undo (history)->label, ==, "Delete");
  g_assert_null (tactus_edit_new ("", before, tactus_history_get_song (history)));
  tactus_history_redo (history);
  g_assert_null (tactus_edit_new ("", song, tactus_history_get_song (history)));
}

static void
test_revisions_name_states (void)
{
  g_autoptr (TactusHistory) history = new_history ();

  place (history, 0, 0, NULL);

  guint64 saved = tactus_history_get_revision (history);

  place (history, 1, 0, NULL);
  tactus_history_undo (history);
  g_assert_cmpuint (tactus_history_get_revision (history), ==, saved);
  tactus_history_undo (history);
  place (history, 2, 0, NULL);
  g_assert_cmpuint (tactus_history_get_revision (history), !=, saved);
  g_assert_null (tactus_history_redo (history));
}

static void
test_refusals_leave_no_step (void)
{
  g_autoptr (TactusHistory) history = new_history ();
  g_autoptr (GError) outside = NULL, too_late = NULL;

  g_assert_null (
      tactus_history_commit (history, "Nothing", tactus_history_get_song (history), NULL));
  g_assert_null (place (history, 0, 4, &outside));
  g_assert_error (outside, TACTUS_ERROR, TACTUS_ERROR_INVALID);
  g_assert_null (place (history, TACTUS_TICKS_PER_BEAT * 43201, 0, &too_late));
  g_assert_error (too_late, TACTUS_ERROR, TACTUS_ERROR_LIMIT);
  g_assert_cmpuint (tactus_history_get_length (history), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/deleted-chart", test_a_deleted_chart_comes_back_whole);
  g_test_add_func ("/history/revisions", test_revisions_name_states);
  g_test_add_func ("/history/refusals", test_refusals_leave_no_step);
  return g_test_run ();
}
