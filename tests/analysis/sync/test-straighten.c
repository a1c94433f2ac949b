/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tracked beats are made even where the song was made to a click. The onsets are written directly,
 * because minutes of audio would be slow to analyse. */

#include "analysis/sync/straighten.h"
#include "analysis/sync/tempo-change.h"
#include "band.h"

#include <math.h>

/* An onset on every eighth, except from the position `pause_from` to `pause_to`. */
static TactusOnsets *
make_onsets (const GArray *beats, double pause_from, double pause_to)
{
  double duration_s = TACTUS_BEAT_S (beats, beats->len - 1);
  g_autoptr (TactusPcm) silence = tactus_pcm_new (100, 1, 1);
  TactusOnsets *onsets = tactus_onsets_detect (silence, NULL, NULL, NULL, NULL);

  g_free (onsets->items);
  onsets->items = g_new (TactusOnset, 2 * (gsize)beats->len);
  onsets->duration_s = duration_s;
  for (guint eighth = 0; eighth + 2 < 2 * beats->len; eighth++)
    if (eighth < 2 * pause_from || eighth >= 2 * pause_to)
      onsets->items[onsets->n_items++] =
          (TactusOnset){ tactus_beats_get_time_s (beats, eighth / 2.0), 1, 2, { 1 } };
  return onsets;
}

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
  for (guint i = 1; i < tracked->len; i++)
    g_assert_cmpfloat (TACTUS_BEAT_S (tracked, i), >, TACTUS_BEAT_S (tracked, i - 1));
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
      g_autoptr (TactusOnsets) onsets = make_onsets (beats, pauses[i][0], pauses[i][1]);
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

  g_autoptr (TactusOnsets) onsets = make_onsets (beats, 0, 0);
  g_autoptr (GArray) tracked = g_array_copy (beats);

  assert_straightened (onsets, tracked, beats);
}

static void
test_slip_to_the_off_beat (void)
{
  g_autoptr (GArray) beats = make_two_tempos ();
  g_autoptr (TactusOnsets) onsets = make_onsets (beats, 0, 0);
  g_autoptr (GArray) tracked = g_array_copy (beats);

  for (guint i = 97; i < tracked->len; i++)
    TACTUS_BEAT_S (tracked, i) += 0.2;
  assert_straightened (onsets, tracked, beats);
}

static void
test_drift_stays (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.5, 0, 1);

  for (int i = 0; i < 200; i++)
    band_add_beats (beats, 1, 120 * (1 + 0.015 * sin (2 * G_PI * i / 100)));

  g_autoptr (TactusOnsets) onsets = make_onsets (beats, 0, 0);
  g_autoptr (GArray) tracked = g_array_copy (beats);

  assert_straightened (onsets, tracked, beats);
}

static gboolean
needs_map_for_late_passage (double late_s)
{
  g_autoptr (GArray) steady = band_beats_new (0.5, 160, 130);
  g_autoptr (GArray) played = g_array_copy (steady);

  for (guint i = 60; i < 108; i++)
    TACTUS_BEAT_S (played, i) += late_s;

  g_autoptr (TactusOnsets) onsets = make_onsets (played, 0, 0);
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);

  return tactus_tempo_change_is_real (&stretch, steady, played);
}

static void
test_late_instrument_is_no_tempo_change (void)
{
  g_assert_false (needs_map_for_late_passage (0.028));
  g_assert_true (needs_map_for_late_passage (0.055));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/straighten/wandering-in-a-pause", test_wandering_in_a_pause);
  g_test_add_func ("/straighten/real-wandering", test_real_wandering_stays);
  g_test_add_func ("/straighten/slip", test_slip_to_the_off_beat);
  g_test_add_func ("/straighten/drift", test_drift_stays);
  g_test_add_func ("/straighten/late-instrument", test_late_instrument_is_no_tempo_change);
  return g_test_run ();
}
