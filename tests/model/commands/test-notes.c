/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/commands/bars.h"
#include "model/commands/case.h"
#include "model/commands/key-entry.h"
#include "model/commands/lanes.h"
#include "model/commands/note-settings.h"
#include "model/commands/paste.h"
#include "model/commands/place.h"
#include "model/commands/select.h"
#include "model/commands/transform.h"

static TactusOutcome *
place (const TactusTarget *target, const char *text)
{
  g_autoptr (TactusNoteList) notes = sketch_read (text);
  g_autoptr (GArray) added = tactus_note_list_dup_array (notes);

  return tactus_command_replace (target, NULL, added);
}

static TactusOutcome *
paste (const TactusTarget *target, const char *text, double beat, gboolean mirrored)
{
  g_autoptr (TactusNoteList) notes = sketch_read (text);

  return tactus_command_paste (target, notes, BEATS (beat), mirrored);
}

static void
test_placing_rule (void)
{
  CASE ("1:0", "", place (target, "1:1"), "1:0 1:1", NULL);
  CASE ("1:0-2", "", place (target, "1:0U"), "1:0U", "1 note in the same place");
  CASE ("1:0 1:2 1:3", "", place (target, "1:0w3"), "1:0w3 1:3", "2 notes in the same places");
  CASE ("", "", place (target, "1:0 1:0-2"), "1:0-2", "1 note in");
  CASE ("", "", place (target, "0:0 1:3w2"), NULL, "outside the lanes");
  CASE ("", "", place (target, "1:0>2:-1"), NULL, "outside the lanes");

  CASE ("0:0-4", "", place (target, "2:0"), "0:0-1.75 2:0", "1 hold was shortened");
  CASE ("0:0-4", "", place (target, "4:0"), "0:0-3.75 4:0", "shortened");
  CASE ("2:1 3:0", "", place (target, "0:0w2-4"), "0:0w2-1.75 2:1 3:0", "shortened");
  CASE ("0:0-4", "", place (target, "1.33333:0"), "0:0-1.16667 1.33333:0", "shortened");
  CASE ("0:0-4L", "", place (target, "0.25:0"), "0:0L 0.25:0", "shortened");
  CASE ("0:0>4:0", "", place (target, "2:0"), "0:0>4:0 2:0", NULL);
}

static void
test_old_overlaps_are_left_alone (void)
{
  CASE ("0:0-4 1:0 2:1 2:1", "", place (target, "2:2"), "0:0-4 1:0 2:1 2:1 2:2", NULL);
  CASE ("0:0-4 1:0", "1:0", tactus_command_set_direction (target, TACTUS_DIRECTION_UP),
        "0:0-4 1:0 1:0U", NULL);
  CASE ("", "0:0-4 1:0 1:0", tactus_command_mirror (target), "0:3-4 1:3 1:3", NULL);
  CASE ("", "1:0 1:0 2:0", tactus_command_move (target, BEATS (1), 0), "2:0 2:0 3:0", NULL);
}

static void
test_move (void)
{
  CASE ("", "1:1>2:2", tactus_command_move (target, BEATS (-3), 5), "0:2>1:3", NULL);
  CASE ("", "1:3", tactus_command_move (target, 0, 1), NULL, "outside the lanes");
  CASE ("", "0:0", tactus_command_move (target, -1, 0), NULL, "before the song");
  CASE ("", "-2:0", tactus_command_move (target, BEATS (0.5), 0), "-1.5:0", NULL);
  CASE ("2:0U", "0:0 1:0", tactus_command_move (target, BEATS (1), 0), "1:0 2:0", "1 note in");
}

static void
test_transforms (void)
{
  CASE ("", "0:0w2L 1:0i>2:2w2R 3:1U", tactus_command_mirror (target), "0:2w2R 1:3i>2:0w2L 3:2U",
        NULL);
  CASE ("", "1:0 2:1-3 4:0i>5:1>7:3", tactus_command_reverse (target), "1:3>3:1o>4:0 5:1-6 7:0",
        NULL);
  CASE ("", "1:0 2:1-3 3:0>4:2>5:1", tactus_command_scale (target, 2), "1:0 3:1-5 5:0>7:2>9:1",
        NULL);
  CASE ("", "1:0 2:1-3", tactus_command_scale (target, 0.5), "1:0 1.5:1-2", NULL);
  CASE ("", "0.9:0 1.1:1-1.2 2:0>2.1:1>2.2:2", tactus_command_quantize (target, 2),
        "1:0 1:1-1.5 2:0>2.5:1>3:2", NULL);
  CASE ("", "0.9:0 1.1:0", tactus_command_quantize (target, 1), "1:0", "1 note in");
  CASE ("", "0.9:0", tactus_command_quantize (target, 0), NULL, "snap");
}

static void
test_properties (void)
{
  CASE ("", "0:0 1:1-2U 2:2>3:3", tactus_command_set_type (target, TACTUS_NOTE_HOLD, 4),
        "0:0-0.25 1:1-2U 2:2-3", NULL);
  CASE ("", "0:0 1:1-2", tactus_command_set_type (target, TACTUS_NOTE_SLIDE, 0), "0:0>1:0 1:1>2:1",
        NULL);
  CASE ("", "0:0R 1:1>2:0", tactus_command_set_type (target, TACTUS_NOTE_MINE, 4), "0:0* 1:1*",
        NULL);
  CASE ("", "0:0 1:1-2L", tactus_command_cycle_flick (target), "0:0U 1:1-2U", NULL);
  CASE ("", "0:0A 1:1-2L", tactus_command_cycle_flick (target), "0:0 1:1-2", NULL);
  CASE ("", "0:3 1:0>2:3", tactus_command_set_width (target, 2), "0:2w2 1:0w2>2:2w2", NULL);
  CASE ("", "0:0", tactus_command_set_width (target, 5), NULL, "outside the lanes");
  CASE ("", "0:0>1:1>2:0 0:3", tactus_command_set_ease (target, -1, TACTUS_EASE_OUT),
        "0:0o>1:1o>2:0 0:3", NULL);
  CASE ("", "0:0>1:1>2:0 0:3", tactus_command_set_length (target, BEATS (4)), "0:0>2:1>4:0 0:3-4",
        NULL);
  CASE ("", "0:0-1U", tactus_command_set_length (target, 0), "0:0U", NULL);
  CASE ("", "1:0 2:1", tactus_command_set_position (target, BEATS (-1)), "-1:0 0:1", NULL);

  g_autoptr (TactusNoteList) notes = sketch_read ("0:1i>1:2U 2:1U");
  TactusCommonProperties common = tactus_get_common_properties (notes, -1);

  g_assert_true (common.type == TACTUS_MIXED && common.length_ticks == TACTUS_MIXED);
  g_assert_true (common.lane == 1 && common.direction == TACTUS_DIRECTION_UP
                 && common.ease == TACTUS_EASE_IN);
}

static void
test_paste_and_duplicate (void)
{
  CASE ("", "", paste (target, "8:0 9:1R", 2, TRUE), "2:3 3:2L", NULL);
  CASE ("", "", paste (target, "0:4 1:6", 0, FALSE), "0:1 1:3", "shifted");
  CASE ("", "", paste (target, "0:0 1:6", 0, FALSE), NULL, "7 lanes");
  CASE ("", "0:0", tactus_command_duplicate (target), "0:0 1:0", NULL);
  CASE ("", "0:0 3:1", tactus_command_duplicate (target), "0:0 3:1 4:0 7:1", NULL);
  CASE ("", "0:0 3.75:1", tactus_command_duplicate (target), "0:0 3.75:1 4:0 7.75:1", NULL);
  CASE ("", "0:0 3:1-4", tactus_command_duplicate (target), "0:0 3:1-4 4:0 7:1-8", NULL);
  CASE ("", "0:0-2", tactus_command_duplicate (target), "0:0-2 4:0-6", NULL);
  /* A phrase keeps its place in the bar, also one that starts before the bar line. */
  CASE ("", "16:0 30:1", tactus_command_duplicate (target), "16:0 30:1 32:0 46:1", NULL);
  CASE ("", "3:0 9:1", tactus_command_duplicate (target), "3:0 9:1 11:0 17:1", NULL);
  CASE ("", "1:0 2.5:1", tactus_command_duplicate (target), "1:0 2.5:1 3:0 4.5:1", NULL);
}

static void
test_lanes (void)
{
  for (guint32 seed = 0; seed < 20; seed++)
    CASE ("0:0-9 1.5:1 1.5:3", "1:2-2", tactus_command_shuffle (target, seed),
          "0:0-9 1:2-2 1.5:1 1.5:3", NULL);
  CASE ("0:1 0:3 1:0w4 2:0>3:3", "", tactus_command_set_lanes (target, 2), "0:0 0:1 1:0w2 2:0>3:1",
        "3 notes moved");
  CASE ("0:0-2 1:3", "", tactus_command_set_lanes (target, 1), "0:0-2",
        "1 note found no free lane");
  CASE ("0:3", "", tactus_command_set_lanes (target, 32), "0:3", NULL);

  g_autoptr (TactusSong) song = sketch_song ("0:0 0:1-2 1:0 1:2 1:3 2:0w2>3:1 3:3");
  TactusTarget target = { song, 1, tactus_song_get_chart (song, 0)->notes };
  g_autoptr (GHashTable) results = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint32 seed = 0; seed < 20; seed++)
    {
      g_autoptr (TactusOutcome) outcome = tactus_command_shuffle (&target, seed);

      g_assert_cmpuint (tactus_note_list_get_length (outcome->selection), ==, 7);
      g_hash_table_add (results, sketch_write (outcome->selection));
    }
  g_assert_cmpuint (g_hash_table_size (results), >, 10);
}

static void
test_bars (void)
{
  CASE ("2:0-4 3:1-5 4:2", "",
        tactus_command_insert_bars (target, BEATS (5), 2, TACTUS_SCOPE_CHART), "2:0-4 3:1-13 12:2",
        NULL);
  CASE ("3:0-6 3:1-9 4:2 7:3-9 8:2", "",
        tactus_command_remove_bars (target, BEATS (4), 1, TACTUS_SCOPE_CHART), "3:0-4 3:1-5 4:2",
        "2 notes were removed");
  CASE ("3:0-6 8:0", "", tactus_command_remove_bars (target, BEATS (4), 1, TACTUS_SCOPE_CHART),
        "3:0-3.75 4:0", "shortened");
}

static void
test_keys (void)
{
  const TactusKeyPress strokes[] = { { 0, 0, 0 }, { 1, 0, 0 }, { 2, BEATS (2), BEATS (1), TRUE } };

  CASE ("0:0-4 2:2U", "", tactus_command_enter_key_presses (target, strokes, 3), "0:1 1:2-2U",
        NULL);
  CASE ("", "", tactus_command_record (target, 0, 0.53, 0.7, 1, 4), "1:0", NULL);
  CASE ("", "", tactus_command_record (target, 0, 0.53, 0.7, 0.5, 4), "1:0-1.5", NULL);
  CASE ("1:0", "", tactus_command_record (target, 0, 0.47, 1.02, 1, 4), "1:0-2", NULL);
  CASE ("1:0U", "", tactus_command_record (target, 0, 0.5, 0.5, 1, 4), "1:0U", NULL);
}

static void
assert_selects (const TactusTarget *target, TactusSelectBy by, gint64 value, const char *expected)
{
  g_autoptr (TactusNoteList) notes = tactus_select_matching (target, by, value);

  assert_notes (notes, expected);
}

static void
test_select (void)
{
  g_autoptr (TactusSong) song = sketch_song ("0:0w2 0.5:1U 0.75:2 1.1:3U");
  g_autoptr (TactusNoteList) one = sketch_read ("0.75:2"), two = sketch_read ("0:0w2 0.5:1U");
  g_autoptr (TactusNoteList) inverse = tactus_select_inverse (&(TactusTarget){ song, 1, two });
  TactusTarget target = { song, 1, one };

  assert_selects (&target, TACTUS_SELECT_TYPE, TACTUS_NOTE_FLICK, "0.5:1U 1.1:3U");
  assert_selects (&target, TACTUS_SELECT_LANE, 1, "0:0w2 0.5:1U");
  assert_selects (&target, TACTUS_SELECT_DIVISION, 4, "0.75:2");
  assert_selects (&target, TACTUS_SELECT_OFF_SNAP, 4, "1.1:3U");
  assert_selects (&target, TACTUS_SELECT_BEFORE, BEATS (0.5), "0:0w2");
  assert_selects (&(TactusTarget){ song, 1, two }, TACTUS_SELECT_TYPE, TACTUS_NOTE_FLICK, "0.5:1U");
  assert_notes (inverse, "0.75:2 1.1:3U");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/notes/placing-rule", test_placing_rule);
  g_test_add_func ("/notes/old-overlaps", test_old_overlaps_are_left_alone);
  g_test_add_func ("/notes/move", test_move);
  g_test_add_func ("/notes/transforms", test_transforms);
  g_test_add_func ("/notes/properties", test_properties);
  g_test_add_func ("/notes/paste", test_paste_and_duplicate);
  g_test_add_func ("/notes/lanes", test_lanes);
  g_test_add_func ("/notes/bars", test_bars);
  g_test_add_func ("/notes/keys", test_keys);
  g_test_add_func ("/notes/select", test_select);
  return g_test_run ();
}
