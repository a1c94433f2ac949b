/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "audio/peaks.h"
#include "audio/signals.h"
#include "audio/spectrum.h"

#define N_BANDS 64

static TactusPeak
measure (const TactusPcm *pcm, gint64 first_frame, gint64 end_frame)
{
  gint64 first = MAX (first_frame, 0) * pcm->channels;
  gint64 end = MIN (end_frame, pcm->n_frames) * pcm->channels;
  TactusPeak peak = { 1, -1 };
  double squares = 0;

  for (gint64 i = first; i < end; i++)
    {
      float sample = pcm->samples[i] / 32768.0f;

      peak.min = MIN (peak.min, sample);
      peak.max = MAX (peak.max, sample);
      squares += sample * sample;
    }
  peak.rms = (float)sqrt (squares / (double)(end - first));
  return peak;
}

static void
test_any_range (gconstpointer channels)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (44100, GPOINTER_TO_INT (channels), 700001);

  for (gint64 i = 0; i < pcm->n_frames * pcm->channels; i++)
    pcm->samples[i] = (gint16)(g_rand_int_range (random, -2000, 2000)
                               * (i % 4999 == 0 ? g_rand_int_range (random, 1, 16) : 1));

  g_autoptr (TactusPeaks) peaks = tactus_test_new_peaks (pcm);
  for (int i = 0; i < 210; i++)
    {
      gint64 length = g_rand_int_range (random, 1 << i % 21, 2 << i % 21);
      gint64 first = g_rand_int_range (random, 1 - (int)length, (int)pcm->n_frames);
      gint64 slack = length < 256 ? 0 : length / 8;
      TactusPeak inner = measure (pcm, first, first + length), found;
      TactusPeak outer = measure (pcm, first - slack, first + length + slack);

      g_assert_true (tactus_peaks_get (peaks, first, first + length, &found));
      g_assert_true (found.max >= inner.max && found.max <= outer.max);
      g_assert_true (found.min <= inner.min && found.min >= outer.min);
      if (slack == 0 || length > 20000)
        g_assert_cmpfloat_with_epsilon (found.rms, inner.rms, 0.02 * inner.rms + 1e-6);
    }
}

static void
test_edges (void)
{
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (44100, 1, 100);
  g_autoptr (TactusPeaks) empty = tactus_peaks_new ();
  TactusPeak peak;

  pcm->samples[99] = G_MININT16;

  g_autoptr (TactusPeaks) peaks = tactus_test_new_peaks (pcm);
  g_assert_true (tactus_peaks_get (peaks, 99, 99, &peak));
  g_assert_true (peak.min == -1 && peak.max == -1 && peak.rms == 1);
  g_assert_false (tactus_peaks_get (peaks, 100, 200, &peak));
  g_assert_true (peak.min == 0 && peak.max == 0 && peak.rms == 0);
  g_assert_false (tactus_peaks_get (peaks, -5, 0, &peak));
  g_assert_false (tactus_peaks_get (empty, 0, 100, &peak));
}

static void
test_spectrum (void)
{
  const double tones_hz[] = { 215, 1000, 9000 };

  for (gsize i = 0; i < G_N_ELEMENTS (tones_hz); i++)
    {
      g_autoptr (TactusPcm) pcm = tactus_test_new_sine (44100, 2, 8000, tones_hz[i], 0.1);
      g_autoptr (TactusSpectrum) spectrum = tactus_spectrum_new (pcm, N_BANDS);
      int band = (int)(N_BANDS * log (tones_hz[i] / 40) / log (16000 / 40.0));
      float levels[N_BANDS];

      tactus_spectrum_get_column (spectrum, 4000, levels);
      g_assert_cmpfloat_with_epsilon (levels[band], 0.75, 0.02);
      g_assert_cmpfloat (levels[band - 15], <, 0.45);
      tactus_spectrum_get_column (spectrum, -4000, levels);
      g_assert_cmpfloat (levels[band], ==, 0);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/peaks/any-range/mono", GINT_TO_POINTER (1), test_any_range);
  g_test_add_data_func ("/peaks/any-range/stereo", GINT_TO_POINTER (2), test_any_range);
  g_test_add_func ("/peaks/edges", test_edges);
  g_test_add_func ("/spectrum/tones", test_spectrum);
  return g_test_run ();
}
