/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/onsets.h"
#include "band.h"

#include <math.h>

static TactusOnsets *
detect (const TactusPcm *pcm)
{
  return tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);
}

/* Long enough to cross from one chunk into the next. */
static void
test_every_stroke_is_found (gconstpointer rate)
{
  g_autoptr (GArray) beats = band_beats_new (0.3, 14, 137);
  g_autoptr (TactusPcm) pcm = band_play (BAND_ROCK, beats, GPOINTER_TO_INT (rate));
  g_autoptr (TactusOnsets) onsets = detect (pcm);

  g_assert_cmpuint (onsets->n_items, ==, 28);
  for (gsize i = 0; i < onsets->n_items; i++)
    g_assert_cmpfloat_with_epsilon (onsets->items[i].time_s, 0.3 + (double)i * 30 / 137, 0.002);
}

static void
test_bands_and_levels (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.5, 4, 120);
  g_autoptr (TactusPcm) pcm = band_play (BAND_ROCK, beats, BAND_RATE);
  g_autoptr (TactusOnsets) onsets = detect (pcm);
  const TactusOnset *kick = tactus_onsets_nearest (onsets, 1.52, 0.05);
  const TactusOnset *hat = tactus_onsets_nearest (onsets, 1.73, 0.05);

  g_assert_cmpfloat (kick->bands[TACTUS_BAND_BASS], >, 2 * hat->bands[TACTUS_BAND_BASS]);
  g_assert_cmpfloat (kick->strength, >, hat->strength);
  g_assert_null (tactus_onsets_nearest (onsets, 1.62, 0.05));
  g_assert_cmpfloat (tactus_onsets_loudness_at (onsets, 0.2), <, 1e-4);
  g_assert_cmpfloat (tactus_onsets_loudness_at (onsets, 0.55), >, 0.1);
  g_assert_cmpfloat (tactus_onsets_attack_at (onsets, 0.5), >, 2);
  g_assert_cmpfloat (tactus_onsets_attack_at (onsets, -1), ==, 0);
  g_assert_cmpfloat (tactus_onsets_attack_at (onsets, NAN), ==, 0);
  g_assert_cmpfloat (tactus_onsets_loudness_at (onsets, 99), ==, 0);
}

static void
test_quiet_copy_has_the_same_onsets (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.5, 4, 120);
  g_autoptr (TactusPcm) pcm = band_play (BAND_SWING, beats, BAND_RATE);
  g_autoptr (TactusOnsets) loud = detect (pcm);

  for (gint64 i = 0; i < pcm->n_frames; i++)
    pcm->samples[i] /= 30;

  g_autoptr (TactusOnsets) quiet = detect (pcm);

  g_assert_cmpuint (quiet->n_items, ==, loud->n_items);
  for (gsize i = 0; i < loud->n_items; i++)
    g_assert_cmpfloat_with_epsilon (quiet->items[i].time_s, loud->items[i].time_s, 0.001);
}

static void
test_channels_that_cancel (void)
{
  g_autoptr (GArray) beats = band_beats_new (0.5, 4, 120);
  g_autoptr (TactusPcm) mono = band_play (BAND_ROCK, beats, BAND_RATE);
  g_autoptr (TactusPcm) stereo = tactus_pcm_new (BAND_RATE, 2, mono->n_frames);

  for (gint64 i = 0; i < 2 * mono->n_frames; i++)
    stereo->samples[i] = (gint16)(mono->samples[i / 2] * (i % 2 ? -1 : 1));

  g_autoptr (TactusOnsets) onsets = detect (stereo);

  g_assert_cmpuint (onsets->n_items, ==, 8);
}

static void
test_tiny_audio_at_any_rate (void)
{
  static const int rates[] = { 1, 100, 999, 2700, 8000, 11025, 96000, 384000 };

  for (guint i = 0; i < G_N_ELEMENTS (rates); i++)
    {
      g_autoptr (TactusPcm) pcm = tactus_pcm_new (rates[i], 2, 1);
      g_autoptr (TactusOnsets) onsets = detect (pcm);

      g_assert_cmpuint (onsets->n_items, ==, 0);
      g_assert_null (tactus_onsets_nearest (onsets, 0, 1));
    }
}

static void
cancel_on_progress (double fraction, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_cancel (void)
{
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (BAND_RATE, 1, 3 * BAND_RATE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (tactus_onsets_detect (pcm, cancel_on_progress, cancellable, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/onsets/every-stroke/16000", GINT_TO_POINTER (16000),
                        test_every_stroke_is_found);
  g_test_add_data_func ("/onsets/every-stroke/44100", GINT_TO_POINTER (44100),
                        test_every_stroke_is_found);
  g_test_add_func ("/onsets/bands-and-levels", test_bands_and_levels);
  g_test_add_func ("/onsets/quiet-copy", test_quiet_copy_has_the_same_onsets);
  g_test_add_func ("/onsets/channels-that-cancel", test_channels_that_cancel);
  g_test_add_func ("/onsets/tiny-audio", test_tiny_audio_at_any_rate);
  g_test_add_func ("/onsets/cancel", test_cancel);
  return g_test_run ();
}
