/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Finds the one tempo that fits a whole stretch best. Over minutes of music, a tiny error in the
 * tempo smears the onsets when all the beats are laid on top of each other, so this is very exact.
 */

#include "analysis/sync/steady.h"

#include "analysis/sync/pattern.h"

#include <math.h>

/* Tempos are compared by their drift, which is how far a change of tempo moves the last beat
 * against the first. */
#define FIRST_SPAN_S 240.0
#define FIRST_RANGE 0.012
#define COARSE_DRIFT_S 0.004
#define WIDENING_STEPS 12
#define FINE_DRIFT_S 0.0005
#define FINE_STEPS 24
#define EDGE_STEPS 3

/* A round tempo is taken if it barely drifts from the measured one, or if it drifts a little and
 * the attacks line up nearly as sharply, as they do where the playing is loose. */
#define UNHEARD_DRIFT_S 0.009
#define ROUND_SHARPNESS 0.7
#define ROUND_DRIFT_S 0.035

/* Tries `n_steps` periods on either side of `period_s`, and returns that at which the onsets gather
 * most tightly. */
static double
search_onsets (const TactusStretch *stretch, double period_s, int n_steps)
{
  double step = COARSE_DRIFT_S / (stretch->end_s - stretch->start_s);
  double best_s = period_s, most = 0;

  for (int i = -n_steps; i <= n_steps; i++)
    {
      double gathering = tactus_pattern_measure_gathering (stretch, period_s * (1 + i * step));

      if (gathering > most)
        {
          most = gathering;
          best_s = period_s * (1 + i * step);
        }
    }
  return best_s;
}

/* Only the middle four minutes are searched widely. The span is then doubled again and again, with
 * a few steps each time, which keeps the cost in proportion to the song's length. */
double
tactus_steady_find_period_s (const TactusStretch *stretch, double period_s)
{
  double length_s = stretch->end_s - stretch->start_s;
  double middle_s = stretch->start_s + length_s / 2;
  double span_s = MIN (length_s, FIRST_SPAN_S);
  int n_steps = (int)(FIRST_RANGE * span_s / COARSE_DRIFT_S);

  while (TRUE)
    {
      TactusStretch part =
          tactus_stretch (stretch->onsets, middle_s - span_s / 2, middle_s + span_s / 2);

      period_s = search_onsets (&part, period_s, n_steps);
      if (span_s >= length_s)
        return period_s;
      span_s = MIN (length_s, 2 * span_s);
      n_steps = WIDENING_STEPS;
    }
}

/* How steeply the attack curve rises once all its beats are laid on top of each other. Rising
 * edges agree between instruments better than peaks do. */
static double
measure_sharpness (const TactusStretch *stretch, double period_s)
{
  const TactusOnsets *onsets = stretch->onsets;
  double period = period_s / onsets->attack_step_s;
  double middle = (stretch->start_s + stretch->end_s) / 2 / onsets->attack_step_s;
  double half = (stretch->end_s - stretch->start_s) / 2 / onsets->attack_step_s;
  int width = (int)period + EDGE_STEPS;
  g_autofree float *sum = g_new0 (float, width);
  double sharpness = 0;

  for (int beat = -(int)(half / period); beat * period + width + 2 < half; beat++)
    {
      double place = MAX (0, middle + beat * period);
      const float *attack = onsets->attack + (gsize)place;
      float late = (float)(place - floor (place));

      for (int i = 0; i < width; i++)
        sum[i] += attack[i] + late * (attack[i + 1] - attack[i]);
    }
  for (int i = EDGE_STEPS; i < width; i++)
    sharpness += pow (MAX (0, sum[i] - sum[i - EDGE_STEPS]), 2);
  return sharpness;
}

double
tactus_steady_find_bpm (const TactusStretch *stretch, double period_s)
{
  double length_s = stretch->end_s - stretch->start_s;
  double coarse_bpm = 60 / period_s;
  double bpm = coarse_bpm, sharpest = 0;

  for (int i = -FINE_STEPS; i <= FINE_STEPS; i++)
    {
      double tried_bpm = coarse_bpm * (1 + i * FINE_DRIFT_S / length_s);
      double sharpness = measure_sharpness (stretch, 60 / tried_bpm);

      if (sharpness > sharpest)
        {
          sharpest = sharpness;
          bpm = tried_bpm;
        }
    }

  /* A tempo such as 87.5 counts as round, because it is whole at double the tempo. Such
   * tempos are rarer, so they must be nearer. */
  for (int parts = 1; parts <= 2; parts++)
    {
      double round_bpm = round (bpm * parts) / parts;
      double drift_s = fabs (round_bpm / bpm - 1) * length_s;

      if (drift_s <= UNHEARD_DRIFT_S / parts
          || (drift_s <= ROUND_DRIFT_S
              && measure_sharpness (stretch, 60 / round_bpm) >= ROUND_SHARPNESS * sharpest))
        return round_bpm;
    }

  double scale = pow (10, ceil (log10 (length_s / bpm / FINE_DRIFT_S)));

  return round (bpm * scale) / scale;
}
