/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/signals.h"

#include <math.h>

#include "audio/encode.h"

#define LOUD 600

TactusPcm *
tactus_test_new_sine (int rate, int channels, gint64 n_frames, double hz, double level)
{
  TactusPcm *pcm = tactus_pcm_new (rate, channels, n_frames);

  for (gint64 i = 0; i < n_frames * channels; i++)
    {
      gint64 frame = i / channels;

      pcm->samples[i] = (gint16)lround (32767 * level * sin (2 * G_PI * hz * frame / rate));
    }
  return pcm;
}

void
tactus_test_add_click (TactusPcm *pcm, gint64 frame, int channel)
{
  for (int i = -2; i <= 2; i++)
    pcm->samples[(frame + i) * pcm->channels + channel] += (gint16)(24000 >> (2 * ABS (i)));
}

void
tactus_test_write_wav (const TactusPcm *pcm, const char *path)
{
  g_autoptr (GBytes) wav =
      tactus_audio_encode (pcm, TACTUS_AUDIO_FORMAT_WAV, NULL, NULL, NULL, NULL);

  g_assert_true (g_file_set_contents (path, g_bytes_get_data (wav, NULL),
                                      (gssize)g_bytes_get_size (wav), NULL));
}

TactusPeaks *
tactus_test_new_peaks (TactusPcm *pcm)
{
  TactusPeaks *peaks = tactus_peaks_new ();

  tactus_peaks_begin (peaks, pcm);
  for (gint64 frame = 0; frame < pcm->n_frames; frame += TACTUS_PEAKS_CHUNK_FRAMES)
    tactus_peaks_add_chunk (peaks, frame, MIN (TACTUS_PEAKS_CHUNK_FRAMES, pcm->n_frames - frame));
  tactus_peaks_finish (peaks, pcm->n_frames);
  return peaks;
}

TactusSong *
tactus_test_new_tapped_song (double bpm, gint64 offset_us, const double *beats, guint n_beats)
{
  TactusSong *song = tactus_song_new ();
  TactusChart *chart = tactus_song_take_chart (song, tactus_chart_new ("Taps", 4));
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (guint i = 0; i < n_beats; i++)
    tactus_note_array_add (
        notes, &TACTUS_NOTE (TACTUS_NOTE_TAP, tactus_ticks_from_beats (beats[i]), i % 4));
  tactus_chart_take_notes (chart, tactus_note_list_new (notes));
  tactus_song_take_timing (song, tactus_timing_new_steady (bpm, offset_us));
  g_assert_cmpuint (chart->id, ==, 1);
  return song;
}

gint64
tactus_test_find_peak (const TactusPcm *pcm, int channel, gint64 first_frame, gint64 end_frame)
{
  const gint16 *samples = pcm->samples + channel;
  gint64 peak = first_frame;

  for (gint64 frame = first_frame; frame < MIN (end_frame, pcm->n_frames); frame++)
    if (ABS (samples[frame * pcm->channels]) > ABS (samples[peak * pcm->channels]))
      peak = frame;
  return peak;
}

GArray *
tactus_test_find_onsets (const TactusPcm *pcm)
{
  GArray *onsets = g_array_new (FALSE, FALSE, sizeof (gint64));
  gint64 last_loud = -pcm->rate;

  for (gint64 frame = 0; frame < pcm->n_frames; frame++)
    if (ABS (pcm->samples[frame * pcm->channels]) > LOUD)
      {
        if (frame - last_loud > pcm->rate / 50)
          g_array_append_val (onsets, frame);
        last_loud = frame;
      }
  return onsets;
}

double
tactus_test_measure_hz (const TactusPcm *pcm, gint64 first_frame, gint64 end_frame)
{
  int n_rises = 0;

  for (gint64 frame = first_frame; frame < end_frame; frame++)
    n_rises +=
        pcm->samples[(frame - 1) * pcm->channels] < 0 && pcm->samples[frame * pcm->channels] >= 0;
  return (double)n_rises * pcm->rate / (double)(end_frame - first_frame);
}
