/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The loudness curves of the whole recordings propose a few shifts. The waveforms, compared at
 * places all through the song, choose among them and make the choice exact. */

#include "analysis/sync/align.h"

#include "model/bounds.h"

#include <gst/fft/gstfftf32.h>
#include <math.h>

#define RATE 8000
#define STEP 40 /* samples to a step of the loudness curve: 5 ms */
#define STEPS_PER_READ 1000
#define EVENING_STEPS 100
#define N_PROPOSALS 10
#define PROPOSAL_GAP_STEPS 10

#define N_PROBES 12
#define PROBE_LENGTH 4000
#define PROBE_REACH 80
#define SILENT_SQUARES (PROBE_LENGTH * 1e-9)
#define LEAST_LIKENESS 0.3
#define AGREEMENT_S 0.001

/* The slope of the waveform at RATE. A slope has no deep bass, whose long periods would blur the
 * match. Each value averages the file's samples over its own span, so any rate gives the same. */
static float *
read_slope (const TactusPcm *pcm, gint64 first, int count)
{
  double ratio = (double)pcm->rate / RATE, start = ((double)first - 1) * ratio + 0.5;
  gint64 first_frame = (gint64)floor (start);
  int n_frames = (int)((count + 1) * ratio) + 3;
  g_autofree float *mono = g_new (float, n_frames);
  float *slope = g_new (float, count);
  double sum = 0, last_integral = 0, last_mean = 0;
  int frame = 0;

  tactus_pcm_read_mono (pcm, first_frame, n_frames, mono);
  for (int i = 0; i < count + 2; i++)
    {
      double place = start - (double)first_frame + i * ratio;

      for (; frame < (int)place; frame++)
        sum += mono[frame];

      double integral = sum + (place - frame) * mono[frame];
      double mean = (integral - last_integral) / ratio;

      if (i >= 2)
        slope[i - 2] = (float)(mean - last_mean);
      last_integral = integral;
      last_mean = mean;
    }
  return slope;
}

static int
count_steps (const TactusPcm *pcm)
{
  return (int)(pcm->n_frames * RATE / pcm->rate / STEP) + 1;
}

/* Divides by the size of the last few values, or a loud chorus would outbid the true match. */
static void
even_out (float *changes, int count)
{
  float mean_square = 0;

  for (int i = 0; i < count; i++)
    {
      mean_square += (changes[i] * changes[i] - mean_square) / EVENING_STEPS;
      mean_square = MAX (mean_square, 1e-6f);
      changes[i] /= sqrtf (mean_square);
    }
}

/* The spectrum of how the loudness changes from step to step. */
static GstFFTF32Complex *
transform_loudness (const TactusPcm *pcm, int size, GCancellable *cancellable)
{
  g_autofree float *changes = g_new0 (float, size);
  GstFFTF32Complex *bins = g_new (GstFFTF32Complex, size / 2 + 1);
  GstFFTF32 *fft = gst_fft_f32_new (size, FALSE);
  int n_steps = count_steps (pcm);
  float levels[2] = { 0 };

  for (int first = 0; first < n_steps && !g_cancellable_is_cancelled (cancellable);
       first += STEPS_PER_READ)
    {
      int count = MIN (STEPS_PER_READ, n_steps - first);
      g_autofree float *slope = read_slope (pcm, (gint64)first * STEP, count * STEP);

      for (int step = 0; step < count; step++)
        {
          float squares = 0;

          for (int i = step * STEP; i < (step + 1) * STEP; i++)
            squares += slope[i] * slope[i];

          float level = sqrtf (sqrtf (squares));

          changes[first + step] = level - levels[step % 2];
          levels[step % 2] = level;
        }
    }
  even_out (changes, n_steps);
  gst_fft_f32_fft (fft, changes, bins);
  gst_fft_f32_free (fft);
  return bins;
}

/* Fills `shifts`, in samples at RATE, with the best match first. */
static void
propose_shifts (const TactusPcm *old_pcm, const TactusPcm *new_pcm, gint64 shifts[N_PROPOSALS],
                GCancellable *cancellable)
{
  int n_new = count_steps (new_pcm);
  int size =
      2 * gst_fft_next_fast_length ((count_steps (old_pcm) + n_new) / 2 + PROPOSAL_GAP_STEPS);
  g_autofree GstFFTF32Complex *old_bins = transform_loudness (old_pcm, size, cancellable);
  g_autofree GstFFTF32Complex *bins = transform_loudness (new_pcm, size, cancellable);
  g_autofree float *matches = g_new (float, size);
  GstFFTF32 *inverse = gst_fft_f32_new (size, TRUE);

  for (int i = 0; i <= size / 2; i++)
    bins[i] = (GstFFTF32Complex){ bins[i].r * old_bins[i].r + bins[i].i * old_bins[i].i,
                                  bins[i].i * old_bins[i].r - bins[i].r * old_bins[i].i };
  gst_fft_f32_inverse_fft (inverse, bins, matches);
  gst_fft_f32_free (inverse);

  for (int proposal = 0; proposal < N_PROPOSALS; proposal++)
    {
      int best = 0;

      for (int i = 1; i < size; i++)
        if (matches[i] > matches[best])
          best = i;
      shifts[proposal] = (gint64)(best < n_new ? best : best - size) * STEP;
      for (int i = -PROPOSAL_GAP_STEPS; i <= PROPOSAL_GAP_STEPS; i++)
        matches[(best + i + size) % size] = 0;
    }
}

typedef struct
{
  double likeness; /* from 0 to 1, whichever way up the waveform is */
  double shift_s;
} Probe;

/* Returns FALSE where either recording is silent. */
static gboolean
probe_at (const TactusPcm *old_pcm, const TactusPcm *new_pcm, gint64 first, gint64 shift,
          Probe *probe)
{
  g_autofree float *old = read_slope (old_pcm, first, PROBE_LENGTH);
  g_autofree float *new =
      read_slope (new_pcm, first + shift - PROBE_REACH, PROBE_LENGTH + 2 * PROBE_REACH);
  float sums[2 * PROBE_REACH + 1] = { 0 };
  double old_squares = 0, new_squares = 0;
  int best = 1;

  for (int i = 0; i < PROBE_LENGTH; i++)
    for (int lag = 0; lag <= 2 * PROBE_REACH; lag++)
      sums[lag] += old[i] * new[i + lag];
  for (int lag = 1; lag < 2 * PROBE_REACH; lag++)
    if (fabsf (sums[lag]) > fabsf (sums[best]))
      best = lag;
  for (int i = 0; i < PROBE_LENGTH; i++)
    {
      old_squares += old[i] * old[i];
      new_squares += new[i + best] * new[i + best];
    }
  if (MIN (old_squares, new_squares) < SILENT_SQUARES)
    return FALSE;

  double below = sums[best - 1], peak = sums[best], above = sums[best + 1];
  double between = (above - below) / (2 * (2 * peak - above - below));

  between = fabs (between) < 1 ? between : 0;
  probe->likeness = fabs (peak + (above - below) * between / 4) / sqrt (old_squares * new_squares);
  probe->shift_s = ((double)shift + best - PROBE_REACH + between) / RATE;
  return TRUE;
}

/* Tries a shift all through the overlap. Returns the summed likeness of the probes that agree. */
static double
try_shift (const TactusPcm *old_pcm, const TactusPcm *new_pcm, gint64 shift,
           TactusAlignment *alignment)
{
  gint64 start = MAX (0, -shift);
  gint64 end =
      MIN ((gint64)count_steps (old_pcm) * STEP, (gint64)count_steps (new_pcm) * STEP - shift);
  Probe probes[N_PROBES];
  int n_probes = 0;
  double best = 0;

  for (int i = 0; i < N_PROBES; i++)
    n_probes +=
        probe_at (old_pcm, new_pcm,
                  start + MAX (0, end - start - PROBE_LENGTH) * (2 * i + 1) / (2 * N_PROBES), shift,
                  &probes[n_probes]);

  *alignment = (TactusAlignment){ TACTUS_MATCH_NONE };
  for (int i = 0; i < n_probes; i++)
    {
      double likeness = 0, shift_s = 0;
      int n_agreeing = 0;

      for (int j = 0; j < n_probes; j++)
        if (probes[j].likeness >= LEAST_LIKENESS
            && fabs (probes[j].shift_s - probes[i].shift_s) <= AGREEMENT_S / 2)
          {
            n_agreeing++;
            likeness += probes[j].likeness;
            shift_s += probes[j].likeness * probes[j].shift_s;
          }
      if (likeness > best && 3 * n_agreeing >= n_probes)
        {
          best = likeness;
          alignment->match =
              6 * n_agreeing >= 5 * n_probes ? TACTUS_MATCH_WHOLE : TACTUS_MATCH_PART;
          alignment->shift_us = tactus_us_from_s (shift_s / likeness);
        }
    }
  return best;
}

gboolean
tactus_align (const TactusPcm *old_pcm, const TactusPcm *new_pcm, TactusAlignment *alignment,
              GCancellable *cancellable, GError **error)
{
  gint64 shifts[N_PROPOSALS];
  double best = 0;

  *alignment = (TactusAlignment){ TACTUS_MATCH_NONE };
  propose_shifts (old_pcm, new_pcm, shifts, cancellable);
  for (int i = 0; i < N_PROPOSALS; i++)
    {
      TactusAlignment tried;
      double likeness = try_shift (old_pcm, new_pcm, shifts[i], &tried);

      /* Looped music matches itself a bar away, so a later proposal must be clearly better. */
      if (likeness > 1.02 * best)
        {
          best = likeness;
          *alignment = tried;
        }
    }
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
