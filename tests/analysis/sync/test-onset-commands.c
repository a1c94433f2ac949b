/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/onset-commands.h"

#define BEAT TACTUS_TICKS_PER_BEAT

static void
test_delay_moves_every_timing (void)
{
  g_autoptr (TactusSong) song = tactus_song_new ();
  g_autoptr (GError) error = NULL;

  tactus_song_take_chart (song, tactus_chart_new ("Shared", 4));
  tactus_chart_take_timing (tactus_song_take_chart (song, tactus_chart_new ("Own", 4)),
                            tactus_timing_new_steady (90, 500));

  g_autoptr (TactusSong) delayed = tactus_song_delay (song, -2000, NULL);

  g_assert_cmpint (tactus_timing_get_offset_us (delayed->timing), ==, -2000);
  g_assert_null (tactus_song_get_chart (delayed, 0)->timing);
  g_assert_cmpint (tactus_timing_get_offset_us (tactus_song_get_chart (delayed, 1)->timing), ==,
                   -1500);
  g_assert_cmpint (tactus_timing_get_offset_us (song->timing), ==, 0);
  g_assert_null (tactus_song_delay (song, tactus_us_from_s (2 * TACTUS_MAX_TIME_S), &error));
  g_assert_nonnull (error);
}

/* At 120 BPM: a hold from 0.5 s to 1.5 s, and a tap at 2 s. */
static void
test_heads_move_to_near_onsets (void)
{
  TactusOnset items[] = { { 0.4375 }, { 0.6 }, { 1.51 }, { 2.1 } };
  TactusOnsets onsets = { .items = items, .n_items = G_N_ELEMENTS (items) };
  TactusNote hold = TACTUS_NOTE (TACTUS_NOTE_HOLD, BEAT, 0);
  g_autoptr (TactusSong) song = tactus_song_new ();
  g_autoptr (GArray) notes = tactus_note_array_new ();
  TactusChart *chart = tactus_song_take_chart (song, tactus_chart_new ("Normal", 4));

  hold.length_ticks = 2 * BEAT;
  tactus_note_array_add (notes, &hold);
  tactus_note_array_add (notes, &TACTUS_NOTE (TACTUS_NOTE_TAP, 4 * BEAT, 1));
  tactus_chart_take_notes (chart, tactus_note_list_new (notes));

  TactusTarget target = { song, chart->id, chart->notes };
  g_autoptr (TactusOutcome) moved = tactus_command_move_to_onsets (&target, &onsets);
  g_autoptr (TactusOutcome) too_far =
      tactus_command_pin_to_onset (&target, &onsets, 4 * BEAT, TACTUS_KEEP_BEATS);
  const TactusNoteList *result = tactus_song_get_chart (moved->song, 0)->notes;

  g_assert_cmpint (tactus_note_list_get (result, 0)->ticks, ==, BEAT * 7 / 8);
  g_assert_cmpint (tactus_note_get_end_ticks (tactus_note_list_get (result, 0)), ==, 3 * BEAT);
  g_assert_cmpint (tactus_note_list_get (result, 1)->ticks, ==, 4 * BEAT);
  g_assert_null (too_far->song);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/onset-commands/delay", test_delay_moves_every_timing);
  g_test_add_func ("/onset-commands/onsets", test_heads_move_to_near_onsets);
  return g_test_run ();
}
