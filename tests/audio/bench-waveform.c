/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>
#include <sndfile.h>

#include "audio/decode.h"
#include "audio/encode.h"

/* A four-minute Ogg to a complete waveform, beside libsndfile alone on one thread. */

#define LENGTH_S 240
#define N_RUNS 7
#define N_ROWS 900

static void
write_long_song (const char *sample_path, const char *path)
{
  g_autoptr (TactusPcm) sample = tactus_audio_decode_file (sample_path, NULL);
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (sample->rate, 2, (gint64)LENGTH_S * sample->rate);

  for (gint64 i = 0; i < 2 * pcm->n_frames; i++)
    pcm->samples[i] = sample->samples[i % (2 * sample->n_frames)];

  g_autoptr (GBytes) ogg =
      tactus_audio_encode (pcm, TACTUS_AUDIO_FORMAT_OGG_VORBIS, NULL, NULL, NULL, NULL);
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (ogg, NULL),
                                      (gssize)g_bytes_get_size (ogg), NULL));
}

static gint64
time_libsndfile_us (const char *path)
{
  gint64 start_us = g_get_monotonic_time ();
  SF_INFO info = { 0 };
  SNDFILE *file = sf_open (path, SFM_READ, &info);
  g_autofree short *samples = g_new (short, info.frames *info.channels);

  g_assert_cmpint (sf_readf_short (file, samples, info.frames), ==, info.frames);
  sf_close (file);
  return g_get_monotonic_time () - start_us;
}

static gint64
time_waveform_us (const char *path, TactusPeaks *peaks)
{
  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (TactusPcm) pcm =
      tactus_audio_decode ((const char *[]){ path, NULL }, peaks, NULL, NULL, NULL, NULL);

  g_assert_cmpint (pcm->n_frames, ==, (gint64)LENGTH_S * pcm->rate);
  return g_get_monotonic_time () - start_us;
}

/* The slowest zoom's best time. */
static gint64
time_screenful_us (TactusPeaks *peaks)
{
  gint64 slowest_us = 0;

  for (gint64 row_frames = 1; row_frames * N_ROWS < tactus_peaks_get_n_frames (peaks);
       row_frames = 2 * row_frames + 1)
    {
      gint64 best_us = G_MAXINT64;

      for (int run = 0; run < N_RUNS; run++)
        {
          gint64 start_us = g_get_monotonic_time ();
          TactusPeak peak;

          for (int row = 0; row < N_ROWS; row++)
            tactus_peaks_get (peaks, row * row_frames, (row + 1) * row_frames, &peak);
          gint64 taken_us = g_get_monotonic_time () - start_us;
          best_us = MIN (best_us, taken_us);
        }
      slowest_us = MAX (slowest_us, best_us);
    }
  return slowest_us;
}

int
main (int argc, char **argv)
{
  g_autoptr (TactusPeaks) peaks = tactus_peaks_new ();
  g_autofree char *path = NULL;
  gint64 baseline_us = G_MAXINT64, waveform_us = G_MAXINT64;

  g_assert_cmpint (argc, ==, 2);
  g_close (g_file_open_tmp ("tactus-XXXXXX.ogg", &path, NULL), NULL);
  write_long_song (argv[1], path);
  for (int run = 0; run < N_RUNS; run++)
    {
      gint64 theirs_us = time_libsndfile_us (path), ours_us = time_waveform_us (path, peaks);

      baseline_us = MIN (baseline_us, theirs_us);
      waveform_us = MIN (waveform_us, ours_us);
    }
  g_unlink (path);

  g_print ("Four-minute Ogg to a complete waveform: %.0f ms; libsndfile on one thread: %.0f ms; "
           "ratio %.2f (target 0.7)\n",
           (double)waveform_us / 1000, (double)baseline_us / 1000,
           (double)waveform_us / (double)baseline_us);
  g_print ("Peaks for %d rows at the slowest zoom: %.3f ms\n", N_ROWS,
           (double)time_screenful_us (peaks) / 1000);
  return 0;
}
