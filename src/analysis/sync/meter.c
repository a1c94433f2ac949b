/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/meter.h"

#include "analysis/sync/cue-weights.h"
#include "analysis/sync/meter-cues.h"

#include <math.h>

/* Bars are in three only if their downbeat stands out this many times as far as one in four. */
#define WALTZ_CONTRAST 1.5
#define LEAST_CONTRAST 0.5
/* What the network counts for in that comparison, beside the accents. */
#define CONTRAST_NETWORK_WEIGHT 3.0
/* In beats: a place this near to the grid's own lines is the grid's own phase. */
#define SAME_PHASE_REACH 0.1
/* A rival that is further behind than this score is no rival at all. */
#define MOST_PHASE_LEAD 8.0

double
tactus_meter_rate_phase (const TactusStretch *stretch, const GArray *beats, double phase)
{
  return tactus_meter_cues_average (stretch, tactus_onsets_beat_at, beats, phase, 1);
}

static double
score_phase (const TactusPhaseCues *cues)
{
  return tactus_cues_weigh (cues->of, tactus_phase_weights, TACTUS_N_PHASE_CUES);
}

void
tactus_meter_choose_phase (const TactusStretch *stretch, GArray *beats)
{
  TactusPhaseCues cues[TACTUS_PATTERN_BINS];
  int count = tactus_meter_cues_measure_phases (stretch, beats, cues), best = 0;

  for (int i = 1; i < count; i++)
    if (score_phase (&cues[i]) > score_phase (&cues[best]))
      best = i;
  if (count > 0)
    tactus_beats_rotate (beats, remainder (cues[best].phase, 1));
}

double
tactus_meter_measure_phase_lead (const TactusStretch *stretch, const GArray *beats)
{
  TactusPhaseCues cues[TACTUS_PATTERN_BINS];
  int count = tactus_meter_cues_measure_phases (stretch, beats, cues);
  double own = -INFINITY, rival = -G_MAXDOUBLE;

  for (int i = 0; i < count; i++)
    if (fabs (remainder (cues[i].phase, 1)) < SAME_PHASE_REACH)
      own = fmax (own, score_phase (&cues[i]));
    else
      rival = fmax (rival, score_phase (&cues[i]));
  return CLAMP (own - rival, -MOST_PHASE_LEAD, MOST_PHASE_LEAD);
}

static TactusOctaveRating
rate_octave (const TactusOctaveCues *cues)
{
  double score = tactus_cues_weigh (cues->of, tactus_octave_weights, TACTUS_N_OCTAVE_CUES);

  return (TactusOctaveRating){ cues->octaves, cues->is_shuffle ? -INFINITY : score };
}

TactusOctaveRating
tactus_meter_rate_octave (const TactusStretch *stretch, const GArray *beats)
{
  TactusOctaveCues cues;

  g_array_unref (tactus_meter_cues_measure_octave (stretch, beats, &cues));
  return rate_octave (&cues);
}

void
tactus_meter_choose_octave (const TactusStretch *stretch, GArray *beats)
{
  TactusOctaveCues cues;
  g_autoptr (GArray) slow = tactus_meter_cues_measure_octave (stretch, beats, &cues);

  if (rate_octave (&cues).doubling_score > 0)
    {
      /* Doubling the halved beats again would move those at which the tempo changes. */
      if (cues.octaves == 1)
        return;
      tactus_beats_recount (slow, 0.5);
    }
  g_array_append_vals (g_array_set_size (beats, 0), slow->data, slow->len);
}

/* How far the most accented beat of the bar stands above the mean of them all. The cues from the
 * file's start are left out, because they fit bars of any length. */
static double
measure_contrast (const TactusBarCues *cues, int bar_beats)
{
  double best = -G_MAXDOUBLE, sum = 0;

  for (int i = 0; i < bar_beats; i++)
    {
      double score = CONTRAST_NETWORK_WEIGHT * cues[i].of[TACTUS_BAR_CUE_NETWORK]
                     + cues[i].of[TACTUS_BAR_CUE_ACCENTS];

      best = MAX (best, score);
      sum += score;
    }
  return best - sum / bar_beats;
}

static double
score_downbeat (const TactusBarCues *cues)
{
  return tactus_cues_weigh (cues->of, tactus_bar_weights, TACTUS_N_BAR_CUES);
}

guint
tactus_meter_find_downbeat (const TactusStretch *stretch, const GArray *beats, int *bar_beats)
{
  TactusBarCues in_three[TACTUS_MAX_BAR_BEATS], in_four[TACTUS_MAX_BAR_BEATS];

  tactus_meter_cues_measure_bars (stretch, beats, 3, in_three);
  tactus_meter_cues_measure_bars (stretch, beats, 4, in_four);

  gboolean is_waltz = measure_contrast (in_three, 3)
                      > WALTZ_CONTRAST * fmax (LEAST_CONTRAST, measure_contrast (in_four, 4));
  const TactusBarCues *cues = is_waltz ? in_three : in_four;
  double opening = tactus_beats_get_position (beats, stretch->items[0].time_s);
  guint downbeat = 0;

  *bar_beats = is_waltz ? 3 : 4;
  for (int i = 1; i < *bar_beats; i++)
    if (score_downbeat (&cues[i]) > score_downbeat (&cues[downbeat]))
      downbeat = i;
  while (downbeat < opening - 0.1)
    downbeat += *bar_beats;
  return downbeat;
}
