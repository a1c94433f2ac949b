/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/align.h"
#include "band.h"

#include <math.h>

static TactusPcm *
play (BandStyle style, double bpm)
{
  g_autoptr (GArray) beats = band_beats_new (0.25, 16, bpm);

  return band_play (style, beats, BAND_RATE);
}

/* A copy at another rate and level, in which everything comes `shift_s` later. */
static TactusPcm *
transfer (const TactusPcm *pcm, int rate, double gain, double shift_s)
{
  double length_s = (double)pcm->n_frames / pcm->rate + shift_s;
  TactusPcm *copy = tactus_pcm_new (rate, 1, (gint64)(length_s * rate));

  for (gint64 i = 0; i < copy->n_frames; i++)
    {
      double place = ((double)i / rate - shift_s) * pcm->rate;
      float around[2];

      tactus_pcm_read_mono (pcm, (gint64)floor (place), 2, around);
      copy->samples[i] =
          (gint16)(32767 * gain * (around[0] + (around[1] - around[0]) * (place - floor (place))));
    }
  return copy;
}

static TactusAlignment
align (const TactusPcm *old_pcm, const TactusPcm *new_pcm)
{
  TactusAlignment alignment;

  g_assert_true (tactus_align (old_pcm, new_pcm, &alignment, NULL, NULL));
  return alignment;
}

static void
test_trimmed_and_padded (void)
{
  g_autoptr (TactusPcm) song = play (BAND_ROCK, 140);
  g_autoptr (TactusPcm) trimmed = transfer (song, 22050, 0.3, -1.23456);
  g_autoptr (TactusPcm) padded_upside_down = transfer (song, 11025, -1, 0.02506);
  TactusAlignment earlier = align (song, trimmed), later = align (song, padded_upside_down);

  g_assert_cmpint (earlier.match, ==, TACTUS_MATCH_WHOLE);
  g_assert_cmpint (ABS (earlier.shift_us + 1234560), <, 100);
  g_assert_cmpint (later.match, ==, TACTUS_MATCH_WHOLE);
  g_assert_cmpint (ABS (later.shift_us - 25060), <, 100);
}

static void
test_cut_in_the_middle (void)
{
  g_autoptr (TactusPcm) song = play (BAND_ROCK, 140);
  g_autoptr (TactusPcm) cut = transfer (song, BAND_RATE, 1, 0);

  for (gint64 i = 9 * BAND_RATE / 2; i + 1500 < cut->n_frames; i++)
    cut->samples[i] = cut->samples[i + 1500];

  TactusAlignment alignment = align (song, cut);

  g_assert_cmpint (alignment.match, ==, TACTUS_MATCH_PART);
  g_assert_cmpint (ABS (alignment.shift_us), <, 100);
}

static void
test_exact_loop_with_a_trimmed_start (void)
{
  g_autoptr (TactusPcm) loop = play (BAND_ROCK, 140);

  for (gint64 i = BAND_RATE / 2; i < loop->n_frames; i++)
    loop->samples[i] = loop->samples[i - BAND_RATE / 2];

  g_autoptr (TactusPcm) trimmed = transfer (loop, BAND_RATE, 1, -1.2);

  g_assert_cmpint (ABS (align (loop, trimmed).shift_us + 1200000), <, 100);
}

static void
test_other_audio (void)
{
  g_autoptr (TactusPcm) song = play (BAND_ROCK, 140);
  g_autoptr (TactusPcm) speech = band_babble (4);
  g_autoptr (TactusPcm) silence = tactus_pcm_new (44100, 2, 1);

  g_assert_cmpint (align (song, speech).match, ==, TACTUS_MATCH_NONE);
  g_assert_cmpint (align (silence, silence).match, ==, TACTUS_MATCH_NONE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/align/trimmed-and-padded", test_trimmed_and_padded);
  g_test_add_func ("/align/cut-in-the-middle", test_cut_in_the_middle);
  g_test_add_func ("/align/exact-loop", test_exact_loop_with_a_trimmed_start);
  g_test_add_func ("/align/other-audio", test_other_audio);
  return g_test_run ();
}
