/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Chooses the beat's length from the autocorrelation of the flux. A single peak cannot tell the
 * beat from a dotted or a swung note, so each length is scored with the whole metre that it
 * implies: its subdivisions, its bars and its phrases. */

#include "analysis/sync/period.h"

#include <gst/fft/gstfftf32.h>
#include <math.h>

#define SLOWEST_BPM 55.0
#define STEPS_PER_OCTAVE 700
#define N_STEPS 1470 /* up to 236 BPM */
#define PEAK_STEPS 15
#define LONGEST_LAG_BEATS 16
#define TREND_S 0.25

/* In units of correlation. Threes must be clearly better than twos, which are far more common. */
#define TRIPLE_BAR_COST 0.8
#define TRIPLE_BEAT_COST 0.15
#define USUAL_BPM 160.0
#define UNUSUAL_COST 1.3 /* an octave away */
#define LOG_ODDS_PER_SCORE 4.0

typedef struct
{
  float *values;
  int length;
  double step_s;
} Correlation;

static void
remove_trend (const float *values, int count, int reach, float *out)
{
  double sum = 0;
  int from = 0, to = 0;

  for (int i = 0; i < count; i++)
    {
      for (; to < MIN (count, i + reach + 1); to++)
        sum += values[to];
      for (; from < i - reach; from++)
        sum -= values[from];
      out[i] = values[i] - (float)(sum / (to - from));
    }
}

/* Resamples one band's flux so that the beats, if any are given, are evenly spaced. */
static void
read_flux (const TactusStretch *stretch, TactusBand band, const GArray *beats, int count,
           float *out)
{
  const TactusOnsets *onsets = stretch->onsets;
  double step = beats ? onsets->frame_step_s / tactus_beats_get_mean_period_s (beats) : 0;
  double first = beats ? tactus_beats_get_position (beats, stretch->start_s) : 0;

  for (int i = 0; i < count; i++)
    {
      double place = beats
                         ? tactus_beats_get_time_s (beats, first + i * step) / onsets->frame_step_s
                         : floor (stretch->start_s / onsets->frame_step_s) + i;
      const float *flux = onsets->flux[band] + (gsize)CLAMP (place, 0, onsets->n_frames - 2);

      out[i] = flux[0] + (flux[1] - flux[0]) * (float)(place - floor (place));
    }
}

/* Every band has the same say, so that a quiet bass line counts as much as loud cymbals. */
static Correlation
correlate (const TactusStretch *stretch, const GArray *beats)
{
  double step_s = stretch->onsets->frame_step_s;

  int count = (int)((stretch->end_s - stretch->start_s) / step_s);
  int length = (int)(LONGEST_LAG_BEATS * 60 / SLOWEST_BPM / step_s) + 2;
  int size = 2 * gst_fft_next_fast_length ((count + length + 1) / 2);
  GstFFTF32 *forward = gst_fft_f32_new (size, FALSE), *inverse = gst_fft_f32_new (size, TRUE);
  g_autofree GstFFTF32Complex *bins = g_new (GstFFTF32Complex, size / 2 + 1);
  g_autofree GstFFTF32Complex *power = g_new0 (GstFFTF32Complex, size / 2 + 1);
  g_autofree float *flux = g_new (float, count);
  float *values = g_new0 (float, size);

  for (int band = 0; band < TACTUS_N_BANDS; band++)
    {
      double energy = 0.001 * count; /* An empty band's rounding noise gets no say. */

      read_flux (stretch, band, beats, count, flux);
      remove_trend (flux, count, (int)(TREND_S / step_s), values);
      for (int i = 0; i < count; i++)
        energy += values[i] * values[i];
      gst_fft_f32_fft (forward, values, bins);

      float scale = (float)(1 / (energy * size * TACTUS_N_BANDS));

      for (int i = 0; i <= size / 2; i++)
        power[i].r += (bins[i].r * bins[i].r + bins[i].i * bins[i].i) * scale;
    }
  gst_fft_f32_inverse_fft (inverse, power, values);
  gst_fft_f32_free (forward);
  gst_fft_f32_free (inverse);
  return (Correlation){ values, length, step_s };
}

static double
at (const Correlation *correlation, double lag_s)
{
  double place = MIN (lag_s / correlation->step_s, correlation->length - 2);
  const float *values = correlation->values + (int)place;

  return values[0] + (values[1] - values[0]) * (place - floor (place));
}

static double
score_period (const Correlation *c, double beat_s)
{
  double in_twos = at (c, 2 * beat_s) + at (c, 4 * beat_s) + at (c, 8 * beat_s)
                   + at (c, LONGEST_LAG_BEATS * beat_s);
  double in_threes = 2 * at (c, 3 * beat_s) + at (c, 6 * beat_s) + at (c, 12 * beat_s);
  /* A bar of three is not one of two, whose middle would be a beat and a half in. */
  double not_compound = 2 * MIN (0, at (c, beat_s) - at (c, 1.5 * beat_s));
  double halves = at (c, beat_s / 2);
  double thirds = MAX (at (c, beat_s / 3), at (c, 2 * beat_s / 3));

  return 2 * at (c, beat_s) + MAX (in_twos, in_threes + not_compound - TRIPLE_BAR_COST)
         + 1.5 * MAX (halves, thirds - TRIPLE_BEAT_COST)
         - UNUSUAL_COST * pow (log2 (60 / beat_s / USUAL_BPM), 2);
}

static double
measure_repetition (const Correlation *c, double beat_s)
{
  return (at (c, beat_s) + MAX (at (c, 2 * beat_s), at (c, 3 * beat_s))
          + MAX (at (c, 4 * beat_s), at (c, 6 * beat_s)))
         / 3;
}

static double
period_of_step (int step)
{
  return 60 / SLOWEST_BPM / exp2 ((double)step / STEPS_PER_OCTAVE);
}

static gboolean
is_peak (const double *scores, int step)
{
  for (int i = MAX (0, step - PEAK_STEPS); i <= MIN (N_STEPS - 1, step + PEAK_STEPS); i++)
    if (scores[i] > scores[step])
      return FALSE;
  return TRUE;
}

static int
compare_likeliest_first (gconstpointer a, gconstpointer b)
{
  const TactusPeriod *first = a, *second = b;

  return (first->probability < second->probability) - (first->probability > second->probability);
}

static gboolean
are_octaves (double a_s, double b_s)
{
  return fabs (remainder (log2 (a_s / b_s), 1)) < 0.03;
}

/* The likeliest of each family of octaves stands for it, and takes the others' probability. */
static void
merge_octaves (GArray *periods)
{
  for (guint i = 0; i < periods->len; i++)
    for (guint j = periods->len - 1; j > i; j--)
      {
        TactusPeriod *items = &g_array_index (periods, TactusPeriod, 0);

        if (are_octaves (items[i].period_s, items[j].period_s))
          {
            items[i].probability += items[j].probability;
            g_array_remove_index (periods, j);
          }
      }
}

GArray *
tactus_periods_find (const TactusStretch *stretch, const GArray *beats)
{
  GArray *periods = g_array_new (FALSE, FALSE, sizeof (TactusPeriod));
  Correlation correlation = correlate (stretch, beats);
  double scores[N_STEPS], total = 0;

  for (int step = 0; step < N_STEPS; step++)
    scores[step] = score_period (&correlation, period_of_step (step));
  for (int step = 0; step < N_STEPS; step++)
    {
      TactusPeriod period = { period_of_step (step), exp (LOG_ODDS_PER_SCORE * scores[step]),
                              measure_repetition (&correlation, period_of_step (step)) };

      if (period.repetition > 0 && is_peak (scores, step))
        {
          g_array_append_val (periods, period);
          total += period.probability;
        }
    }
  g_free (correlation.values);

  for (guint i = 0; i < periods->len; i++)
    g_array_index (periods, TactusPeriod, i).probability /= total;
  g_array_sort (periods, compare_likeliest_first);
  merge_octaves (periods);
  g_array_sort (periods, compare_likeliest_first);
  return periods;
}
