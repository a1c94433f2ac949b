/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The evidence for the downbeat and for doubling the tempo that does not come from the network. */

#include "analysis/sync/meter-cues.h"
#include "analysis/sync/meter.h"
#include "analysis/sync/sections.h"
#include "band.h"

#include <math.h>

static TactusOnsets *
detect (TactusPcm *pcm)
{
  TactusOnsets *onsets = tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);

  tactus_pcm_unref (pcm);
  return onsets;
}

/* Of the first four beats, exactly the one with the index `beat` must have the cue; none for -1. */
static void
assert_cue_on (const TactusStretch *stretch, const GArray *beats, TactusBarCue cue, int beat)
{
  TactusBarCues cues[TACTUS_MAX_BAR_BEATS];

  tactus_meter_cues_measure_bars (stretch, beats, 4, cues);
  for (int i = 0; i < 4; i++)
    g_assert_cmpfloat (cues[i].of[cue], ==, i == beat);
}

static void
test_file_that_starts_on_a_bar (void)
{
  g_autoptr (GArray) beats = band_beats_new (0, 8, 150);
  g_autoptr (TactusOnsets) onsets = detect (band_play (BAND_ROCK, beats, BAND_RATE));
  TactusStretch whole = tactus_stretch (onsets, 0, INFINITY), part = tactus_stretch (onsets, 1, 3);

  tactus_beats_rotate (beats, -1);
  for (TactusBarCue cue = TACTUS_BAR_CUE_FILE_START; cue <= TACTUS_BAR_CUE_FIRST_SOUND; cue++)
    {
      assert_cue_on (&whole, beats, cue, 1);
      /* A stretch may have a tempo of its own, so the file's start says nothing about it. */
      assert_cue_on (&part, beats, cue, -1);
    }
}

static void
test_silence_and_fading_in (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.6, 8, 150);
  g_autoptr (TactusOnsets) abrupt = detect (band_play (BAND_ROCK, beats, BAND_RATE));
  TactusPcm *pcm = band_noise (4, 0.5);

  for (gint64 i = 0; i < pcm->n_frames; i++)
    pcm->samples[i] = (gint16)(pcm->samples[i] * CLAMP ((double)i / BAND_RATE / 0.4 - 1.5, 0, 1));

  g_autoptr (TactusOnsets) fading = detect (pcm);
  TactusStretch abrupt_song = tactus_stretch (abrupt, 0, INFINITY);
  TactusStretch fading_song = tactus_stretch (fading, 0, INFINITY);

  assert_cue_on (&abrupt_song, beats, TACTUS_BAR_CUE_FILE_START, -1);
  assert_cue_on (&abrupt_song, beats, TACTUS_BAR_CUE_FIRST_SOUND, 0);
  assert_cue_on (&fading_song, beats, TACTUS_BAR_CUE_FIRST_SOUND, -1);
}

static void
test_section_start (void)
{
  g_autoptr (GArray) beats = band_beats_new (0, 48, 240);
  TactusPcm *pcm = band_play (BAND_ROCK, beats, BAND_RATE);

  for (gint64 i = 0; i < (gint64)(TACTUS_BEAT_S (beats, 22) * BAND_RATE); i++)
    pcm->samples[i] /= 8;

  g_autoptr (TactusOnsets) onsets = detect (pcm);
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);
  g_autoptr (GArray) starts = tactus_sections_find (&stretch, beats);

  g_assert_cmpuint (starts->len, ==, 1);
  g_assert_cmpfloat (g_array_index (starts, TactusSectionStart, 0).position, ==, 22);
  assert_cue_on (&stretch, beats, TACTUS_BAR_CUE_SECTIONS, 2);
}

static void
test_off_beats_fall_behind (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.3, 24, 140);
  g_autoptr (TactusOnsets) onsets = detect (band_play (BAND_SKA, beats, BAND_RATE));
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);

  g_assert_cmpfloat (tactus_meter_measure_phase_lead (&stretch, beats), >, 1);
  tactus_beats_rotate (beats, 0.5);
  g_assert_cmpfloat (tactus_meter_measure_phase_lead (&stretch, beats), <, -1);
}

static void
test_slow_shuffle_is_not_doubled (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.3, 16, 76);
  g_autoptr (TactusOnsets) onsets = detect (band_play (BAND_SWING, beats, BAND_RATE));
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);

  tactus_meter_choose_octave (&stretch, beats);
  g_assert_cmpfloat_with_epsilon (60 / tactus_beats_get_mean_period_s (beats), 76, 0.01);
}

static void
test_fast_notes_are_counted (void)
{
  g_autoptr (GArray) eighths = band_beats_new (0.5, 64, 100);
  g_autoptr (GArray) thirty_seconds = band_beats_new (0.5, 256, 400);
  g_autoptr (TactusOnsets) calm = band_write_onsets (eighths, 0, 0);
  g_autoptr (TactusOnsets) busy = band_write_onsets (thirty_seconds, 0, 0);
  TactusStretch calm_song = tactus_stretch (calm, 0, INFINITY);
  TactusStretch busy_song = tactus_stretch (busy, 0, INFINITY);
  TactusOctaveCues cues;

  g_array_unref (tactus_meter_cues_measure_octave (&calm_song, eighths, &cues));
  g_assert_cmpfloat_with_epsilon (exp (cues.of[TACTUS_OCTAVE_CUE_NOTES]), 2, 0.1);
  g_assert_cmpfloat_with_epsilon (exp (cues.of[TACTUS_OCTAVE_CUE_FAST_NOTES]), 0, 0.1);
  g_array_unref (tactus_meter_cues_measure_octave (&busy_song, eighths, &cues));
  g_assert_cmpfloat_with_epsilon (exp (cues.of[TACTUS_OCTAVE_CUE_NOTES]), 8, 0.1);
  g_assert_cmpfloat_with_epsilon (exp (cues.of[TACTUS_OCTAVE_CUE_FAST_NOTES]), 4, 0.1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/meter/file-that-starts-on-a-bar", test_file_that_starts_on_a_bar);
  g_test_add_func ("/meter/silence-and-fading-in", test_silence_and_fading_in);
  g_test_add_func ("/meter/section-start", test_section_start);
  g_test_add_func ("/meter/off-beats", test_off_beats_fall_behind);
  g_test_add_func ("/meter/slow-shuffle", test_slow_shuffle_is_not_doubled);
  g_test_add_func ("/meter/fast-notes", test_fast_notes_are_counted);
  return g_test_run ();
}
