/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Compares the mean spectrum of the four bars before each half beat with that of the four bars
 * after it. A section starts where they differ more than anywhere else within that distance. */

#include "analysis/sync/sections.h"

#include <math.h>

#define N_BANDS TACTUS_N_TIMBRE_BANDS
#define STEPS_PER_BEAT 2
#define SPAN_STEPS (16 * STEPS_PER_BEAT)

typedef struct
{
  double band[N_BANDS];
} Spectrum;

/* Element i of the result is the sum of the mean spectra of the first i half beats, so that the sum
 * over any span is one subtraction. */
static Spectrum *
accumulate_spectra (const TactusOnsets *onsets, const GArray *beats, int n_steps)
{
  Spectrum *totals = g_new0 (Spectrum, n_steps + 1);
  gsize from = 0;

  for (int step = 0; step <= n_steps; step++)
    {
      double time_s = tactus_beats_get_time_s (beats, (double)step / STEPS_PER_BEAT);
      gsize to = (gsize)CLAMP (time_s / onsets->timbre_step_s + 0.5, 0, (double)onsets->n_timbres);

      if (step > 0)
        totals[step] = totals[step - 1];
      for (gsize i = from; step > 0 && i < to; i++)
        for (int band = 0; band < N_BANDS; band++)
          totals[step].band[band] += onsets->timbre[i].level[band] / (double)(to - from);
      from = to;
    }
  return totals;
}

static double
measure_change (const Spectrum *total)
{
  double squares = 0;

  for (int band = 0; band < N_BANDS; band++)
    {
      double before = total->band[band] - total[-SPAN_STEPS].band[band];
      double after = total[SPAN_STEPS].band[band] - total->band[band];

      squares += (after - before) * (after - before);
    }
  return sqrt (squares);
}

static gboolean
is_peak (const double *change)
{
  for (int i = 1 - SPAN_STEPS; i < SPAN_STEPS; i++)
    if (change[i] > change[0])
      return FALSE;
  return change[0] > 0;
}

GArray *
tactus_sections_find (const TactusStretch *stretch, const GArray *beats)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (TactusSectionStart));
  int n_steps = (int)(beats->len - 1) * STEPS_PER_BEAT;
  g_autofree Spectrum *totals = accumulate_spectra (stretch->onsets, beats, n_steps);
  g_autofree double *changes = g_new0 (double, n_steps + 1);
  double sum = 0;

  for (int step = SPAN_STEPS; step + SPAN_STEPS <= n_steps; step++)
    changes[step] = measure_change (totals + step);

  /* The first and the last measurement may lie on the slope of a peak that is out of reach. */
  for (int step = SPAN_STEPS + 1; step + SPAN_STEPS < n_steps; step++)
    if (is_peak (changes + step))
      {
        TactusSectionStart start = { (double)step / STEPS_PER_BEAT, changes[step] };

        g_array_append_val (starts, start);
        sum += start.share;
      }
  for (guint i = 0; i < starts->len; i++)
    g_array_index (starts, TactusSectionStart, i).share /= sum;
  return starts;
}
