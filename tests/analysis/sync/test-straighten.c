/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tracked beats are made even where the song was made to a click. The onsets are written directly,
 * because minutes of audio would be slow to analyse. */

#include "analysis/sync/straighten.h"
#include "analysis/sync/tempo-change.h"
#include "analysis/sync/tempo-map.h"
#include "band.h"

#include <math.h>

/* Moves the beats from `first` to `last` along half a sine wave that is `height_s` high. */
static void
add_bump (GArray *beats, int first, int last, double height_s)
{
  for (int i = first; i <= last; i++)
    TACTUS_BEAT_S (beats, i) += height_s * sin (G_PI * (i - first) / (last - first));
}

/* Straightens `tracked`, and checks that it then has every one of the `expected` beats. */
static void
assert_straightened (const TactusOnsets *onsets, GArray *tracked, const GArray *expected)
{
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);

  tactus_straighten_beats (&stretch, tracked);
  band_assert_in_order (tracked);
  for (guint i = 0; i < expected->len; i++)
    {
      double time_s = TACTUS_BEAT_S (expected, i);
      double nearest = round (tactus_beats_get_position (tracked, time_s));

      g_assert_cmpfloat_with_epsilon (tactus_beats_get_time_s (tracked, nearest), time_s, 0.002);
    }
}

static GArray *
make_two_tempos (void)
{
  GArray *beats = band_beats_new (0.5, 96, 128);

  band_add_beats (beats, 96, 150);
  return beats;
}

static void
test_wandering_in_a_pause (void)
{
  static const int pauses[][2] = { { 0, 12 }, { 20, 32 }, { 88, 102 }, { 180, 192 } };
  g_autoptr (GArray) beats = make_two_tempos ();

  for (guint i = 0; i < G_N_ELEMENTS (pauses); i++)
    {
      g_autoptr (TactusOnsets) onsets = band_write_onsets (beats, pauses[i][0], pauses[i][1]);
      g_autoptr (GArray) tracked = g_array_copy (beats);

      add_bump (tracked, pauses[i][0], pauses[i][1], 0.07);
      assert_straightened (onsets, tracked, beats);
    }
}

static void
test_real_wandering_stays (void)
{
  g_autoptr (GArray) beats = make_two_tempos ();

  add_bump (beats, 70, 86, 0.07);

  g_autoptr (TactusOnsets) onsets = band_write_onsets (beats, 0, 0);
  g_autoptr (GArray) tracked = g_array_copy (beats);

  assert_straightened (onsets, tracked, beats);
}

static void
test_slip_to_the_off_beat (void)
{
  g_autoptr (GArray) beats = make_two_tempos ();
  g_autoptr (TactusOnsets) onsets = band_write_onsets (beats, 0, 0);
  g_autoptr (GArray) tracked = g_array_copy (beats);

  for (guint i = 97; i < tracked->len; i++)
    TACTUS_BEAT_S (tracked, i) += 0.2;
  assert_straightened (onsets, tracked, beats);
}

static void
test_coasting_at_either_end (void)
{
  g_autoptr (GArray) beats = make_two_tempos ();
  g_autoptr (TactusOnsets) quiet_opening = band_write_onsets (beats, 0, 32);
  g_autoptr (TactusOnsets) quiet_ending = band_write_onsets (beats, 160, 192);
  g_autoptr (GArray) slow_opening = g_array_copy (beats);
  g_autoptr (GArray) fast_ending = g_array_copy (beats);

  for (int i = 0; i <= 32; i++)
    {
      TACTUS_BEAT_S (slow_opening, 32 - i) -= 0.006 * i;
      TACTUS_BEAT_S (fast_ending, 160 + i) -= 0.006 * i;
    }
  assert_straightened (quiet_opening, slow_opening, beats);
  assert_straightened (quiet_ending, fast_ending, beats);
}

/* Every eighth at 180 BPM is on a triplet at 120, so only the network tells the two apart. */
static void
test_related_tempo_stays (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.5, 96, 120);

  band_add_beats (beats, 48, 180);

  g_autoptr (TactusOnsets) onsets = band_write_onsets (beats, 0, 0);
  g_autoptr (GArray) tracked = g_array_copy (beats);

  band_write_probabilities (onsets, beats);
  assert_straightened (onsets, tracked, beats);
}

static void
test_opening_on_the_off_beat (void)
{
  g_autoptr (GArray) beats = make_two_tempos ();
  g_autoptr (TactusOnsets) onsets = band_write_onsets (beats, 0, 0);
  g_autoptr (GArray) tracked = g_array_copy (beats);

  band_write_probabilities (onsets, beats);
  for (guint i = 0; i < 96; i++)
    TACTUS_BEAT_S (tracked, i) -= 30 / 128.0;
  assert_straightened (onsets, tracked, beats);
}

static void
test_drift_stays (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.5, 0, 1);

  for (int i = 0; i < 200; i++)
    band_add_beats (beats, 1, 120 * (1 + 0.015 * sin (2 * G_PI * i / 100)));

  g_autoptr (TactusOnsets) onsets = band_write_onsets (beats, 0, 0);
  g_autoptr (GArray) tracked = g_array_copy (beats);

  assert_straightened (onsets, tracked, beats);
}

/* The first tempo ends 6 ms from where 128 BPM would. */
static void
test_long_runs_get_whole_tempos (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.5, 96, 128.017);

  band_add_beats (beats, 96, 150);

  g_autoptr (TactusOnsets) onsets = band_write_onsets (beats, 0, 0);
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);
  g_autoptr (TactusTiming) map = tactus_tempo_map_from_changing (&stretch, beats);

  g_assert_cmpuint (tactus_timing_count_points_to (map, TACTUS_TIMING_TEMPO, TACTUS_MAX_TICKS), ==,
                    2);
  g_assert_cmpfloat (tactus_timing_get_bpm_at (map, 0), ==, 128);
  g_assert_cmpfloat (tactus_timing_get_bpm_at (map, 100 * TACTUS_TICKS_PER_BEAT), ==, 150);
}

static gboolean
needs_map_for_late_passage (double late_s, guint n_beats)
{
  g_autoptr (GArray) steady = band_beats_new (0.5, 240, 130);
  g_autoptr (GArray) played = g_array_copy (steady);

  for (guint i = 60; i < 60 + n_beats; i++)
    TACTUS_BEAT_S (played, i) += late_s;

  g_autoptr (TactusOnsets) onsets = band_write_onsets (played, 0, 0);
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);

  return tactus_tempo_change_is_real (&stretch, steady, played);
}

static void
test_late_instrument_is_no_tempo_change (void)
{
  g_assert_false (needs_map_for_late_passage (0.028, 48));
  g_assert_true (needs_map_for_late_passage (0.028, 80));
  g_assert_true (needs_map_for_late_passage (0.055, 48));
}

static gboolean
needs_map (TactusOnsets *onsets, const GArray *steady, const GArray *played)
{
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);

  band_write_probabilities (onsets, played);
  return tactus_tempo_change_is_real (&stretch, steady, played);
}

static gboolean
needs_map_for_quiet_ending (double bpm)
{
  g_autoptr (GArray) steady = band_beats_new (0.5, 200, 128);
  g_autoptr (GArray) played = band_beats_new (0.5, 160, 128);

  band_add_beats (played, 32, bpm);

  g_autoptr (TactusOnsets) onsets = band_write_onsets (played, 0, 0);

  for (gsize i = 2 * 160; i < onsets->n_items; i++)
    onsets->items[i].strength = 0.05f;
  return needs_map (onsets, steady, played);
}

static void
test_quiet_ending_at_another_tempo (void)
{
  g_assert_true (needs_map_for_quiet_ending (115));
  /* This is more likely to be an echo. */
  g_assert_false (needs_map_for_quiet_ending (115.4));
}

static void
test_quiet_opening_that_eases_into_the_song (void)
{
  g_autoptr (GArray) played = band_beats_new (0.5, 32, 115);

  band_add_beats (played, 4, 116.5);

  double start_s = TACTUS_BEAT_S (played, 36);
  g_autoptr (GArray) steady = band_beats_new (start_s - 42 * 60 / 128.0, 202, 128);

  band_add_beats (played, 160, 128);

  g_autoptr (TactusOnsets) onsets = band_write_onsets (played, 0, 0);

  for (gsize i = 0; i < 2 * 36; i++)
    onsets->items[i].strength = 0.05f;
  g_assert_true (needs_map (onsets, steady, played));
}

static gboolean
needs_map_after_pause (double pause_beats)
{
  g_autoptr (GArray) steady = band_beats_new (0.5, 160, 150);
  g_autoptr (GArray) played = g_array_copy (steady);

  for (guint i = 96; i < played->len; i++)
    TACTUS_BEAT_S (played, i) += pause_beats * 60 / 150;

  g_autoptr (TactusOnsets) onsets = band_write_onsets (played, 0, 0);

  return needs_map (onsets, steady, played);
}

static void
test_pause_of_a_sixteenth (void)
{
  g_assert_true (needs_map_after_pause (0.25));
  /* This one cannot be told from a passage that stresses its off-beats. */
  g_assert_false (needs_map_after_pause (0.5));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/straighten/wandering-in-a-pause", test_wandering_in_a_pause);
  g_test_add_func ("/straighten/real-wandering", test_real_wandering_stays);
  g_test_add_func ("/straighten/slip", test_slip_to_the_off_beat);
  g_test_add_func ("/straighten/coasting", test_coasting_at_either_end);
  g_test_add_func ("/straighten/related-tempo", test_related_tempo_stays);
  g_test_add_func ("/straighten/opening-on-the-off-beat", test_opening_on_the_off_beat);
  g_test_add_func ("/straighten/drift", test_drift_stays);
  g_test_add_func ("/straighten/whole-tempos", test_long_runs_get_whole_tempos);
  g_test_add_func ("/straighten/late-instrument", test_late_instrument_is_no_tempo_change);
  g_test_add_func ("/straighten/quiet-ending", test_quiet_ending_at_another_tempo);
  g_test_add_func ("/straighten/quiet-opening", test_quiet_opening_that_eases_into_the_song);
  g_test_add_func ("/straighten/pause-of-a-sixteenth", test_pause_of_a_sixteenth);
  return g_test_run ();
}
