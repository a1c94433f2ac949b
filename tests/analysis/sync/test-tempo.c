/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/checks/check.h"
#include "analysis/sync/tempo.h"
#include "band.h"
#include "model/grid.h"

#include <math.h>

static TactusTempoEstimate *
find_between (const TactusPcm *pcm, double start_s, double end_s)
{
  g_autoptr (TactusOnsets) onsets = tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);

  return tactus_tempo_search (onsets, &(TactusTempoSearch){ start_s, end_s }, NULL, NULL, NULL,
                              NULL);
}

static TactusTempoEstimate *
find_in_band (BandStyle style, const GArray *beats)
{
  g_autoptr (TactusPcm) pcm = band_play (style, beats, BAND_RATE);

  return find_between (pcm, 0, INFINITY);
}

static guint
count_tempos (const TactusTiming *timing)
{
  return tactus_timing_count_points_to (timing, TACTUS_TIMING_TEMPO, TACTUS_MAX_TICKS);
}

/* Beat 0 must be the first of them, too. */
static void
assert_beats (const TactusTiming *timing, const GArray *beats, double tolerance_s)
{
  for (guint i = 0; i + 1 < beats->len; i++)
    g_assert_cmpfloat_with_epsilon (tactus_timing_get_time_s (timing, i * TACTUS_TICKS_PER_BEAT),
                                    g_array_index (beats, double, i), tolerance_s);
}

typedef struct
{
  const char *path;
  BandStyle style;
  double bpm, tolerance_bpm;
  int bar_beats;
} SteadyCase;

static const SteadyCase steady_cases[] = {
  { "/tempo/steady/whole-number", BAND_ROCK, 174, 0, 4 },
  { "/tempo/steady/fraction", BAND_ROCK, 123.37, 0.01, 4 },
  { "/tempo/steady/swing", BAND_SWING, 108, 0, 4 },
  { "/tempo/steady/off-beats", BAND_SKA, 140, 0, 4 },
  { "/tempo/steady/waltz", BAND_WALTZ, 156, 0, 3 },
};

static void
test_steady (gconstpointer data)
{
  const SteadyCase *song = data;
  g_autoptr (GArray) beats = band_beats_new (0.731, 36, song->bpm);
  g_autoptr (TactusTempoEstimate) estimate = find_in_band (song->style, beats);

  g_assert_cmpfloat (fabs (estimate->bpm - song->bpm), <=, song->tolerance_bpm);
  g_assert_cmpuint (count_tempos (estimate->timing), ==, 1);
  assert_beats (estimate->timing, beats, 0.002);
  g_assert_cmpint (tactus_grid_get_bar_at (estimate->timing, 0).beats, ==, song->bar_beats);
  g_assert_cmpfloat (estimate->confidence, >=, TACTUS_CONFIDENCE_HIGH);
}

/* Over this song, the tempo as played ends 7.5 ms from the whole number. */
static void
test_nearly_whole_tempo_is_rounded (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.1, 60, 150.046);
  g_autoptr (TactusTempoEstimate) estimate = find_in_band (BAND_ROCK, beats);

  g_assert_cmpfloat (estimate->bpm, ==, 150);
  assert_beats (estimate->timing, beats, 0.0075 / 2 + 0.002);
}

static void
test_jump (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.4, 24, 128);

  band_add_beats (beats, 36, 150);

  g_autoptr (TactusTempoEstimate) estimate = find_in_band (BAND_ROCK, beats);

  assert_beats (estimate->timing, beats, 0.005);
  g_assert_cmpuint (count_tempos (estimate->timing), ==, 2);
  g_assert_cmpfloat (tactus_timing_get_bpm_at (estimate->timing, 0), ==, 128);
  g_assert_cmpfloat (estimate->bpm, ==, 150);
  g_assert_cmpfloat (tactus_timing_get_bpm_at (estimate->timing, 24 * TACTUS_TICKS_PER_BEAT - 1),
                     ==, 128);
  g_assert_cmpfloat (tactus_timing_get_bpm_at (estimate->timing, 24 * TACTUS_TICKS_PER_BEAT), ==,
                     150);
}

static void
test_drift (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.4, 0, 1);

  for (int i = 0; i < 64; i++)
    band_add_beats (beats, 1, 140 * (1 + 0.02 * sin (2 * G_PI * i / 64)));

  g_autoptr (TactusTempoEstimate) estimate = find_in_band (BAND_SWING, beats);

  assert_beats (estimate->timing, beats, 0.01);
  g_assert_cmpuint (count_tempos (estimate->timing), <=, 8);
}

static void
test_loose_playing_gets_one_tempo (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.4, 48, 132);
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint i = 0; i < beats->len; i++)
    g_array_index (beats, double, i) += g_rand_double_range (rand, -0.012, 0.012);

  g_autoptr (TactusTempoEstimate) estimate = find_in_band (BAND_ROCK, beats);

  g_assert_cmpuint (count_tempos (estimate->timing), ==, 1);
  g_assert_cmpfloat_with_epsilon (estimate->bpm, 132, 0.1);
}

static void
test_stretch (void)
{
  g_autoptr (GArray) beats = band_beats_new (0, 24, 100);

  band_add_beats (beats, 24, 144);

  g_autoptr (TactusPcm) pcm = band_play (BAND_ROCK, beats, BAND_RATE);
  g_autoptr (TactusTempoEstimate) estimate = find_between (pcm, 14.3, 99);

  g_assert_cmpfloat (estimate->bpm, ==, 144);
  g_assert_cmpuint (count_tempos (estimate->timing), ==, 1);
  g_assert_cmpfloat_with_epsilon (tactus_timing_get_time_s (estimate->timing, 0), 14.4, 0.002);
}

/* Every straight off-beat misses its swung sound, but the grid and the offset are right. */
static void
test_offset_check_agrees_on_swing (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.5, 32, 150);
  g_autoptr (TactusPcm) pcm = band_play (BAND_SWING, beats, BAND_RATE);
  g_autoptr (TactusOnsets) onsets = tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);
  g_autoptr (TactusSong) song = tactus_song_new ();
  g_autoptr (GArray) notes = tactus_note_array_new ();
  TactusChart *chart = tactus_song_take_chart (song, tactus_chart_new ("Normal", 4));

  for (gint64 eighth = 0; eighth < 64; eighth++)
    if (eighth % 2 == 1 || eighth % 4 == 0)
      tactus_note_array_add (notes,
                             &TACTUS_NOTE (TACTUS_NOTE_TAP, eighth * TACTUS_TICKS_PER_BEAT / 2, 0));
  tactus_chart_take_notes (chart, tactus_note_list_new (notes));
  tactus_song_take_timing (song, tactus_timing_new_steady (150, 520000));

  g_autoptr (TactusReport) report =
      tactus_report_new (song, &(TactusCheckFacts){ .onsets = onsets }, NULL);
  gint64 offered_us = 0;

  for (guint i = 0; i < report->problems->len; i++)
    if (tactus_report_get_problem (report, i)->check == &tactus_check_offset)
      offered_us = tactus_report_get_problem (report, i)->right_offset_us;
  g_assert_cmpint (ABS (offered_us - 500000), <=, 2000);
}

static void
assert_no_beat (TactusPcm *pcm, double start_s, double end_s, const char *message)
{
  g_autoptr (TactusTempoEstimate) estimate = find_between (pcm, start_s, end_s);

  g_assert_cmpfloat (estimate->confidence, <, TACTUS_CONFIDENCE_LOW);
  g_assert_cmpstr (tactus_tempo_estimate_describe (estimate), ==, message);
  g_assert_nonnull (estimate->timing);
  tactus_pcm_unref (pcm);
}

static void
test_no_beat (void)
{
  const char *none = "No clear beat was found.", *brief = "This is too short to find a beat in.";
  g_autoptr (GArray) beats = band_beats_new (0, 5, 150);

  assert_no_beat (band_noise (6, 0), 0, 6, none);
  assert_no_beat (band_noise (12, 0.5), 0, 12, none);
  assert_no_beat (band_babble (15), 0, 15, none);
  assert_no_beat (band_play (BAND_ROCK, beats, BAND_RATE), 0, 2, brief);
  assert_no_beat (band_noise (0.001, 1), 0, 1, brief);
  assert_no_beat (band_noise (1, 1), 5, -5, brief);
}

static void
cancel_on_progress (double fraction, gpointer cancellable)
{
  g_assert_cmpfloat (fraction, <, 1);
  g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (GArray) beats = band_beats_new (0, 12, 150);
  g_autoptr (TactusPcm) pcm = band_play (BAND_ROCK, beats, BAND_RATE);
  g_autoptr (TactusOnsets) onsets = tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (tactus_tempo_search (onsets, &(TactusTempoSearch){ 0, 9 }, cancel_on_progress,
                                      cancellable, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (steady_cases); i++)
    g_test_add_data_func (steady_cases[i].path, &steady_cases[i], test_steady);
  g_test_add_func ("/tempo/nearly-whole", test_nearly_whole_tempo_is_rounded);
  g_test_add_func ("/tempo/jump", test_jump);
  g_test_add_func ("/tempo/drift", test_drift);
  g_test_add_func ("/tempo/loose-playing", test_loose_playing_gets_one_tempo);
  g_test_add_func ("/tempo/stretch", test_stretch);
  g_test_add_func ("/tempo/offset-check-on-swing", test_offset_check_agrees_on_swing);
  g_test_add_func ("/tempo/no-beat", test_no_beat);
  g_test_add_func ("/tempo/cancel", test_cancel);
  return g_test_run ();
}
