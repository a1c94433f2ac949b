/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Spectral flux on a semitone scale with logarithmic magnitudes (after Böck and Widmer, 2013),
 * and pitch classes from the peaks of a longer transform. */

#include "analysis/sync/curves.h"

#include <gst/fft/gstfftf32.h>
#include <math.h>

#define FLUX_WINDOW_S 0.04
#define LOWEST_HZ 35.0
#define HIGHEST_HZ 16000.0
#define MAX_FILTERS 112
/* Magnitudes above 1 / COMPRESSION of the song's RMS count by their ratio, not their size. */
#define COMPRESSION 60.0f
/* A frame is compared with the louder of the frames 2 and 3 before it. */
#define HISTORY 4

#define CHROMA_RATE 5500
#define CHROMA_WINDOW 1024
#define CHROMA_LOWEST_HZ 50.0
#define CHROMA_HIGHEST_HZ 1500.0

typedef struct
{
  GstFFTF32 *fft;
  int size;
  float *window;
  float *windowed;
  GstFFTF32Complex *bins;
  float *power; /* adds up to the mean square of the samples */
} Transform;

static void
transform_init (Transform *self, int size)
{
  self->fft = gst_fft_f32_new (size, FALSE);
  self->size = size;
  self->window = g_new (float, size);
  self->windowed = g_new (float, size);
  self->bins = g_new (GstFFTF32Complex, size / 2 + 1);
  self->power = g_new (float, size / 2 + 1);
  for (int i = 0; i < size; i++)
    self->window[i] = (float)((1 - cos (2 * G_PI * i / size)) * sqrt (4.0 / 3) / size);
}

static void
transform_clear (Transform *self)
{
  gst_fft_f32_free (self->fft);
  g_free (self->window);
  g_free (self->windowed);
  g_free (self->bins);
  g_free (self->power);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Transform, transform_clear)

static void
transform_run (Transform *self, const float *centre)
{
  int size = self->size;
  const float *samples = centre - size / 2;

  for (int i = 0; i < size; i++)
    self->windowed[i] = samples[i] * self->window[i];
  gst_fft_f32_fft (self->fft, self->windowed, self->bins);
  for (int i = 0; i <= size / 2; i++)
    self->power[i] = self->bins[i].r * self->bins[i].r + self->bins[i].i * self->bins[i].i;
}

/* Runs of bins a semitone wide, or one bin wide where bins are wider than that. */
typedef struct
{
  int count;
  int edges[MAX_FILTERS + 1];
  TactusBand bands[MAX_FILTERS];
} Filters;

static void
filters_init (Filters *self, int rate, int size)
{
  double bin_hz = (double)rate / size;
  int end = MIN (size / 2, (int)(HIGHEST_HZ / bin_hz));

  self->count = 0;
  self->edges[0] = (int)ceil (LOWEST_HZ / bin_hz);
  while (self->count < MAX_FILTERS && self->edges[self->count] < end)
    {
      int bin = self->edges[self->count];
      int next = (int)lround (bin * exp2 (1 / 12.0));
      double hz = bin * bin_hz;

      self->bands[self->count] = hz < 160    ? TACTUS_BAND_BASS
                                 : hz < 640  ? TACTUS_BAND_LOW
                                 : hz < 4000 ? TACTUS_BAND_MID
                                             : TACTUS_BAND_HIGH;
      self->edges[++self->count] = CLAMP (next, bin + 1, end);
    }
}

void
tactus_chunk_measure_flux (const TactusChunk *chunk, TactusOnsets *onsets)
{
  g_auto (Transform) transform = { 0 };
  Filters filters;
  float history[HISTORY][MAX_FILTERS] = { 0 };

  transform_init (&transform, 1 << lround (log2 (chunk->rate * FLUX_WINDOW_S)));
  filters_init (&filters, chunk->rate, transform.size);

  for (int frame = 1 - HISTORY; frame < chunk->n_frames; frame++)
    {
      float *current = history[(frame + HISTORY) % HISTORY];
      const float *older = history[(frame + 2 * HISTORY - 2) % HISTORY];
      const float *oldest = history[(frame + 2 * HISTORY - 3) % HISTORY];
      float flux[TACTUS_N_BANDS] = { 0 };
      float energy[TACTUS_N_BANDS] = { 0 };

      transform_run (&transform, chunk->mono + frame * chunk->hop);
      for (int f = 0; f < filters.count; f++)
        {
          float power = 0;

          for (int bin = filters.edges[f]; bin < filters.edges[f + 1]; bin++)
            power += transform.power[bin];
          current[f] = logf (1 + COMPRESSION * sqrtf (power));
          flux[filters.bands[f]] += MAX (0, current[f] - MAX (older[f], oldest[f]));
          energy[filters.bands[f]] += power;
        }
      for (int band = 0; band < TACTUS_N_BANDS && frame >= 0; band++)
        {
          onsets->flux[band][chunk->first_frame + frame] = flux[band];
          onsets->level[band][chunk->first_frame + frame] = sqrtf (energy[band]) * chunk->song_rms;
        }
    }
}

/* A triangular average is enough of a low-pass filter here: music has little energy to alias. */
static float *
decimate (const float *samples, int factor, int count)
{
  float *result = g_new0 (float, count);

  for (int tap = 1 - factor; tap < factor; tap++)
    {
      float weight = (float)(factor - ABS (tap)) / (float)(factor * factor);

      for (int i = 0; i < count; i++)
        result[i] += weight * samples[i * factor + tap];
    }
  return result;
}

static void
add_peaks (const float *power, double bin_hz, float *chroma)
{
  int end = MIN ((int)(CHROMA_HIGHEST_HZ / bin_hz), CHROMA_WINDOW / 2);

  for (int bin = (int)(CHROMA_LOWEST_HZ / bin_hz); bin < end; bin++)
    {
      if (power[bin] < 1e-5f || power[bin] <= power[bin - 1] || power[bin] < power[bin + 1])
        continue;

      /* Under a Hann window, three magnitudes give a sinusoid's place between the bins. */
      float below = sqrtf (power[bin - 1]), peak = sqrtf (power[bin]);
      float above = sqrtf (power[bin + 1]);
      float place = (float)bin + 2 * (above - below) / (below + 2 * peak + above);
      long midi_note = lroundf (69 + 12 * log2f (place * (float)bin_hz / 440));

      chroma[midi_note % TACTUS_N_PITCH_CLASSES] += peak;
    }
  /* Keeps the loudest note from drowning the rest of the chord. */
  for (int pitch = 0; pitch < TACTUS_N_PITCH_CLASSES; pitch++)
    chroma[pitch] = sqrtf (chroma[pitch]);
}

void
tactus_chunk_measure_chroma (const TactusChunk *chunk, TactusOnsets *onsets)
{
  g_auto (Transform) transform = { 0 };
  int factor = (chunk->rate + CHROMA_RATE / 2) / CHROMA_RATE;
  int count = chunk->n_frames * chunk->hop / factor + CHROMA_WINDOW;
  g_autofree float *low = decimate (chunk->mono - CHROMA_WINDOW / 2 * factor, factor, count);

  transform_init (&transform, CHROMA_WINDOW);
  for (int frame = 0; frame < chunk->n_frames; frame += TACTUS_FRAMES_PER_CHROMA)
    {
      transform_run (&transform, low + CHROMA_WINDOW / 2 + frame * chunk->hop / factor);
      add_peaks (transform.power, (double)chunk->rate / factor / CHROMA_WINDOW,
                 onsets->chroma[(chunk->first_frame + frame) / TACTUS_FRAMES_PER_CHROMA]);
    }
}
