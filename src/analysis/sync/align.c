/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The loudness curves of the whole recordings propose a few shifts. The waveforms, compared at
 * places all through the song, choose among them and make the choice exact. */

#include "analysis/sync/align.h"

#include "analysis/sync/downmix.h"
#include "model/bounds.h"

#include <gst/fft/gstfftf32.h>
#include <math.h>

#define RATE 8000
#define STEP 40 /* samples to a step of the loudness curve: 5 ms */
#define STEPS_PER_READ 1000
#define EVENING_STEPS 100
#define N_PROPOSALS 8
#define PROPOSAL_GAP_STEPS 10

#define N_PROBES 12
#define PROBE_LENGTH 4000
#define PROBE_REACH 80
#define N_LAGS (2 * PROBE_REACH + 1)
#define SILENT_SQUARES (PROBE_LENGTH * 1e-9)
#define LEAST_LIKENESS 0.3f

/* Resamples the waveform to RATE, and returns its slope over two samples. Taking the slope removes
 * the deep bass, whose long periods would blur the match, and most of the treble, which encoders
 * replace with noise. Resampling by averages gives the same result from a file of any sample rate.
 */
static float *
read_slope (const TactusPcm *pcm, gint64 first, int count)
{
  double ratio = (double)pcm->rate / RATE, start = ((double)first - 1) * ratio + 0.5;
  gint64 first_frame = (gint64)floor (start);
  int n_frames = (int)((count + 2) * ratio) + 3;
  g_autofree float *mono = tactus_downmix (pcm, first_frame, n_frames);
  float *slope = g_new (float, count);
  double sum = 0, last_integral = 0, means[2] = { 0 };
  int frame = 0;

  for (int i = 0; i < count + 3; i++)
    {
      double place = start - (double)first_frame + i * ratio;

      for (; frame < (int)place; frame++)
        sum += mono[frame];

      double integral = sum + (place - frame) * mono[frame];
      double mean = (integral - last_integral) / ratio;

      if (i >= 3)
        slope[i - 3] = (float)(mean - means[i % 2]);
      last_integral = integral;
      means[i % 2] = mean;
    }
  return slope;
}

static int
count_steps (const TactusPcm *pcm)
{
  return (int)(pcm->n_frames * RATE / pcm->rate / STEP) + 1;
}

/* Divides each change of loudness by the size of the last few changes. Otherwise a loud chorus
 * would match better than the true shift does. */
static void
normalise_changes (float *changes, int count)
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
  normalise_changes (changes, n_steps);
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

/* How alike two short pieces are at each lag: from -1 to 1, and negative if one is upside down. */
typedef struct
{
  float at[N_LAGS];
} Likeness;

/* A probe compares a short piece of each recording at every lag near `shift`. Returns FALSE where
 * either recording is silent. */
static gboolean
probe (const TactusPcm *old_pcm, const TactusPcm *new_pcm, gint64 first, gint64 shift,
       Likeness *likeness)
{
  g_autofree float *old = read_slope (old_pcm, first, PROBE_LENGTH);
  g_autofree float *new = read_slope (new_pcm, first + shift - PROBE_REACH, PROBE_LENGTH + N_LAGS);
  float sums[N_LAGS] = { 0 };
  float old_squares = 0, new_squares = 0;

  for (int i = 0; i < PROBE_LENGTH; i++)
    {
      for (int lag = 0; lag < N_LAGS; lag++)
        sums[lag] += old[i] * new[i + lag];
      old_squares += old[i] * old[i];
      new_squares += new[i + PROBE_REACH] * new[i + PROBE_REACH];
    }
  if (MIN (old_squares, new_squares) < SILENT_SQUARES)
    return FALSE;
  for (int lag = 0; lag < N_LAGS; lag++)
    likeness->at[lag] = sums[lag] / sqrtf (old_squares * new_squares);
  return TRUE;
}

static int
find_best_lag (const Likeness *likeness)
{
  int best = 1;

  for (int lag = 2; lag + 1 < N_LAGS; lag++)
    if (fabsf (likeness->at[lag]) > fabsf (likeness->at[best]))
      best = lag;
  return best;
}

/* Whether a probe supports `lag`. A held tone matches itself one period away too, so `lag` need not
 * be the probe's very best. */
static gboolean
probe_supports (const Likeness *likeness, int lag)
{
  return fabsf (likeness->at[lag])
         >= MAX (LEAST_LIKENESS, 0.7f * fabsf (likeness->at[find_best_lag (likeness)]));
}

/* Probes a shift at places all through the part that both recordings have. Returns the sum of the
 * probes' correlations. */
static double
try_shift (const TactusPcm *old_pcm, const TactusPcm *new_pcm, gint64 shift,
           TactusAlignment *alignment)
{
  gint64 start = MAX (0, -shift);
  gint64 end =
      MIN ((gint64)count_steps (old_pcm) * STEP, (gint64)count_steps (new_pcm) * STEP - shift);
  gint64 span = MAX (0, end - start - PROBE_LENGTH);
  Likeness probes[N_PROBES], sum = { 0 };
  int n_probes = 0, n_agreeing = 0;

  for (int i = 0; i < N_PROBES; i++)
    n_probes += probe (old_pcm, new_pcm, start + span * (2 * i + 1) / (2 * (gint64)N_PROBES), shift,
                       &probes[n_probes]);
  for (int i = 0; i < n_probes; i++)
    for (int lag = 0; lag < N_LAGS; lag++)
      sum.at[lag] += probes[i].at[lag];

  int lag = find_best_lag (&sum);

  for (int i = 0; i < n_probes; i++)
    n_agreeing += probe_supports (&probes[i], lag);
  if (n_agreeing == 0 || 3 * n_agreeing < n_probes)
    return fabsf (sum.at[lag]);

  double below = sum.at[lag - 1], peak = sum.at[lag], above = sum.at[lag + 1];
  double between = (above - below) / (2 * (2 * peak - above - below));

  between = fabs (between) < 1 ? between : 0;
  alignment->match = 6 * n_agreeing >= 5 * n_probes ? TACTUS_MATCH_WHOLE : TACTUS_MATCH_PART;
  alignment->shift_us = tactus_us_from_s (((double)shift + lag - PROBE_REACH + between) / RATE);
  return fabs (peak + (above - below) * between / 4);
}

gboolean
tactus_align (const TactusPcm *old_pcm, const TactusPcm *new_pcm, TactusAlignment *alignment,
              GCancellable *cancellable, GError **error)
{
  /* Looped music also matches itself a bar away. So the shifts at which the files start or end
   * together are tried first, and any other must be clearly better. */
  gint64 shifts[2 + N_PROPOSALS] = { 0, (gint64)(count_steps (new_pcm) - count_steps (old_pcm))
                                            * STEP };
  double best = 0;

  *alignment = (TactusAlignment){ TACTUS_MATCH_NONE };
  propose_shifts (old_pcm, new_pcm, shifts + 2, cancellable);
  for (guint i = 0; i < G_N_ELEMENTS (shifts); i++)
    {
      TactusAlignment tried = { TACTUS_MATCH_NONE };
      double likeness = try_shift (old_pcm, new_pcm, shifts[i], &tried);

      if (likeness > 1.02 * best)
        {
          best = likeness;
          *alignment = tried;
        }
    }
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
