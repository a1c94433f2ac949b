/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/format-table.h"
#include "model/commands/bars.h"
#include "model/commands/difficulties.h"
#include "model/commands/events.h"
#include "model/commands/key-entry.h"
#include "model/commands/lanes.h"
#include "model/commands/note-settings.h"
#include "model/commands/paste.h"
#include "model/commands/place.h"
#include "model/commands/sketch.h"
#include "model/commands/speeds.h"
#include "model/commands/transform.h"
#include "model/history.h"

#define N_SEEDS 6
#define N_EDITS 1000
#define N_BEATS 24

#define PICK(n) g_rand_int_range (random, 0, (n))

static gint64
pick_ticks (GRand *random)
{
  return PICK (8) == 0 ? PICK (N_BEATS * 12) * BEATS (1) / 12 + PICK (2)
                       : PICK (N_BEATS * 2) * BEATS (0.5);
}

static TactusOutcome *
place_random_notes (const TactusTarget *target, GRand *random)
{
  static const char *const shapes[] = { "0:0",   "0:0L",       "0:0*",          "0:0w2",
                                        "0:0-1", "0:0w2-2.5U", "0:0i>1:1w2>2:0" };
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (int n_left = 1 + PICK (8); n_left > 0; n_left--)
    {
      g_autoptr (TactusNoteList) shape = sketch_read (shapes[PICK (G_N_ELEMENTS (shapes))]);
      TactusNote note = *tactus_note_list_get (shape, 0);

      note.ticks = pick_ticks (random);
      note.lane = (gint16)PICK (MAX (tactus_target_get_chart (target)->lanes - 1, 1));
      tactus_note_array_add (notes, &note);
    }
  return tactus_command_replace (target, NULL, notes);
}

/* Each of these puts back as many notes as it takes. */
static TactusOutcome *
rearrange (const TactusTarget *target, GRand *random)
{
  int number = PICK (5);

  switch (PICK (15))
    {
    case 0:
      return tactus_command_move (target, pick_ticks (random) / 4 - BEATS (3), number - 2);
    case 1:
      return tactus_command_mirror (target);
    case 2:
      return tactus_command_reverse (target);
    case 3:
      return tactus_command_scale (target, number == 0 ? 2 : 0.5);
    case 4:
      return tactus_command_quantize (target, number);
    case 5:
      return tactus_command_shuffle (target, g_rand_int (random));
    case 6:
      return tactus_command_set_type (target, number, 2);
    case 7:
      return tactus_command_cycle_flick (target);
    case 8:
      return tactus_command_set_width (target, 1 + number / 3);
    case 9:
      return tactus_command_set_ease (target, number - 2, PICK (3));
    case 10:
      return tactus_command_set_tag (target, number > 2 ? "\"roll\"" : "");
    case 11:
      return tactus_command_set_length (target, BEATS (number * 0.5));
    case 12:
      return tactus_command_set_lane (target, number);
    case 13:
      return tactus_command_set_lanes (target, 3 + number);
    default:
      return tactus_command_set_position (target, pick_ticks (random));
    }
}

static TactusOutcome *
retime (const TactusTarget *target, GRand *random)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);
  const TactusTimingPoint *old =
      &g_array_index (points, TactusTimingPoint, PICK ((int)points->len));
  gint64 ticks = pick_ticks (random);
  TactusTimingPoint point = tactus_suggest_point (timing, PICK (TACTUS_N_TIMING_KINDS), ticks);
  TactusKeep keep = PICK (2);

  switch (PICK (13))
    {
    case 0:
      return tactus_command_replace_point (target, NULL, &point, keep);
    case 1:
      return tactus_command_replace_point (target, old, &point, keep);
    case 2:
      return tactus_command_replace_point (target, old, NULL, keep);
    case 3:
      return tactus_command_set_bpm (target, ticks, g_rand_double_range (random, 90, 180), keep);
    case 4:
      return tactus_command_set_offset (target, PICK (2000000) - 1000000, keep);
    case 5:
      return tactus_command_pin_line (
          target, ticks,
          tactus_timing_get_time_s (timing, ticks) + g_rand_double_range (random, -0.1, 0.1), keep);
    case 6:
      return tactus_command_set_meter (target, ticks, 2 + PICK (6), 8);
    case 7:
      return tactus_command_set_own_timing (target, PICK (2), keep);
    case 8:
      return tactus_command_insert_bars (target, ticks, 1, PICK (2));
    case 9:
      return tactus_command_set_speed (target, pick_ticks (random), ticks, PICK (4));
    case 10:
      return tactus_command_set_own_speeds (target, PICK (2));
    case 11:
      return tactus_command_set_section (target, pick_ticks (random), ticks, "Verse");
    default:
      return tactus_command_remove_bars (target, ticks, 1, PICK (2));
    }
}

static TactusOutcome *
add_or_remove (const TactusTarget *target, GRand *random)
{
  gint64 ticks = pick_ticks (random);
  TactusKeyPress stroke = { PICK (3), ticks, pick_ticks (random), PICK (2) };
  double press_s = g_rand_double_range (random, 0, 10);

  switch (PICK (12))
    {
    case 0:
      return tactus_command_delete (target);
    case 1:
      return tactus_command_duplicate (target);
    case 2:
      return tactus_command_paste (target, target->selection, ticks, PICK (2));
    case 3:
      return tactus_command_enter_key_presses (target, &stroke, 1);
    case 4:
      return tactus_command_record (target, stroke.lane, press_s, press_s + g_rand_double (random),
                                    1, 4);
    case 5:
      return tactus_command_set_section (target, ticks, stroke.to_ticks, PICK (2) ? "Verse" : "");
    case 6:
      if (target->song->charts->len > 2)
        return tactus_command_delete_chart (target);
      return PICK (2) ? tactus_command_add_chart (target) : tactus_command_duplicate_chart (target);
    case 7:
      return PICK (2) ? tactus_command_move_chart (target, PICK (3) - 1)
                      : tactus_command_rename_chart (target, "Easy");
    default:
      return place_random_notes (target, random);
    }
}

static TactusNoteList *
pick_selection (const TactusNoteList *notes, GRand *random)
{
  g_autoptr (GArray) picked = tactus_note_array_new ();
  gint64 from_ticks = pick_ticks (random);
  TactusNoteIter iter =
      tactus_note_list_iterate_range (notes, from_ticks, from_ticks + BEATS (1 + PICK (8)));

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    if (PICK (4) > 0)
      tactus_note_array_add (picked, note);
  return tactus_note_list_new (picked);
}

/* Pair by pair, unlike the placing rule's own sweep. */
static void
assert_no_overlaps (const TactusNoteList *notes)
{
  for (guint i = 0; i < tactus_note_list_get_length (notes); i++)
    {
      const TactusNote *a = tactus_note_list_get (notes, i), *b;
      gint64 end_ticks = a->type == TACTUS_NOTE_HOLD ? tactus_note_get_end_ticks (a) : a->ticks;

      g_assert_true (tactus_note_is_long (a) == (a->length_ticks > 0));
      for (guint k = i + 1; k < tactus_note_list_get_length (notes)
                            && (b = tactus_note_list_get (notes, k))->ticks <= end_ticks;
           k++)
        g_assert_true (a->lane + a->width <= b->lane || b->lane + b->width <= a->lane);
    }
}

static guint
count_notes (const TactusSong *song)
{
  guint n_notes = 0;

  for (guint i = 0; i < song->charts->len; i++)
    n_notes += tactus_note_list_get_length (tactus_song_get_chart (song, i)->notes);
  return n_notes;
}

static void
check_outcome (const TactusTarget *target, const TactusOutcome *outcome, gboolean keeps_count)
{
  const TactusChart *chart = tactus_song_find_chart (outcome->song, target->chart_id, NULL);

  for (guint i = 0; i < outcome->song->charts->len; i++)
    assert_no_overlaps (tactus_song_get_chart (outcome->song, i)->notes);
  for (guint i = 0;
       outcome->selection != NULL && i < tactus_note_list_get_length (outcome->selection); i++)
    g_assert_true (
        tactus_note_list_find (chart->notes, tactus_note_list_get (outcome->selection, i), NULL));
  if (keeps_count)
    g_assert_cmpint (count_notes (outcome->song) != count_notes (target->song), ==,
                     outcome->remark != NULL
                         && g_regex_match_simple ("same place|removed", outcome->remark, 0, 0));
}

static void
edit_at_random (TactusHistory *history, GRand *random)
{
  const TactusSong *song = tactus_history_get_song (history);
  const TactusChart *chart = tactus_song_get_chart (song, PICK ((int)song->charts->len));
  g_autoptr (TactusNoteList) selection = pick_selection (chart->notes, random);
  TactusTarget target = { song, chart->id, selection };
  int kind = PICK (6);
  g_autoptr (TactusOutcome) outcome = (kind < 3   ? rearrange
                                       : kind < 4 ? retime
                                                  : add_or_remove) (&target, random);
  g_autoptr (GError) error = NULL;

  if (outcome->song == NULL)
    {
      g_assert_nonnull (outcome->remark);
      return;
    }
  check_outcome (&target, outcome, kind < 4);
  tactus_history_commit (history, "Edit", outcome->song, &error);
  g_assert_true (error == NULL || error->code == TACTUS_ERROR_LIMIT);
}

static GBytes *
write_file (const TactusSong *song)
{
  g_autoptr (GError) error = NULL;
  GBytes *bytes = tactus_format_write (tactus_format_get_native (), song, NULL, NULL, &error);

  g_assert_no_error (error);
  return bytes;
}

static void
assert_file (const TactusSong *song, GBytes *expected)
{
  g_autoptr (GBytes) bytes = write_file (song);

  g_assert_true (g_bytes_equal (bytes, expected));
}

static void
test_random_edits (gconstpointer seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autoptr (TactusSong) song = sketch_song ("0:0 1:1U 2:2-4 5:0>6:3 7:1*");
  g_autoptr (TactusHistory) history = tactus_history_new (song);
  g_autoptr (GBytes) first = write_file (song);
  g_autoptr (GError) error = NULL;

  while (tactus_history_get_position (history) < N_EDITS)
    {
      if (PICK (20) == 0)
        tactus_history_undo (history);
      edit_at_random (history, random);
    }

  g_autoptr (GBytes) last = write_file (tactus_history_get_song (history));
  g_autoptr (TactusSong) reopened = tactus_format_read (last, NULL, NULL, NULL, &error);

  g_assert_no_error (error);
  assert_file (reopened, last);
  g_assert_false (g_bytes_equal (first, last));
  for (guint i = 0; i < N_EDITS; i++)
    g_assert_nonnull (tactus_history_undo (history));
  assert_file (tactus_history_get_song (history), first);
  for (guint i = 0; i < N_EDITS; i++)
    g_assert_nonnull (tactus_history_redo (history));
  assert_file (tactus_history_get_song (history), last);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint seed = 1; seed <= (g_test_thorough () ? 100 * N_SEEDS : N_SEEDS); seed++)
    {
      g_autofree char *path = g_strdup_printf ("/random-edits/%u", seed);

      g_test_add_data_func (path, GUINT_TO_POINTER (seed), test_random_edits);
    }
  return g_test_run ();
}
