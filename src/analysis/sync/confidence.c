/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/confidence.h"

#include "analysis/sync/disagreement.h"
#include "analysis/sync/meter.h"
#include "analysis/sync/pattern.h"

#include <math.h>

/* The weights below add up to the logarithm of the odds that a grid is right. They are chosen, not
 * fitted: among charted songs, most grids that miss the chart do so by the chart's own mistakes, so
 * a fit learns those and ignores the real signs of doubt. A confident wrong grid does far more harm
 * than a doubted right one, because the charter builds on it, so they are cautious. */
#define BASE_SCORE (-1.7)
#define PHASE_LEAD_WEIGHT 0.35 /* how far the grid's score is ahead of its off-beats' */
#define NETWORK_WEIGHT 1.5     /* how much likelier the network finds it than other places */
#define WORST_FIT_WEIGHT 2.0   /* how well the onsets keep to it in the song's worst tenth */
#define DISAGREEING_COST 3.0   /* the root of the share of the song that disagrees with it */
#define MAP_COST 1.5           /* having more than one tempo */
#define TEMPOS_COST 0.6        /* the logarithm of the number of tempos */
/* Music whose main tempo is not round was played freely or sped up, and charters' grids for it
 * differ far more often. */
#define ODD_TEMPO_COST 2.3

/* A grid that the onsets keep to has found the pulse, even if it may be on the off-beat. */
#define PULSE_CONFIDENCE 0.35

/* 0 up to `from`, rising to 1 at `to`. */
static double
ramp (double value, double from, double to)
{
  return CLAMP ((value - from) / (to - from), 0, 1);
}

static double
measure_disagreeing_share (const TactusStretch *stretch, const GArray *beats)
{
  g_autoptr (GArray) found = tactus_disagreements_find_in_beats (stretch->onsets, beats);
  double length_s = 0;

  for (guint i = 0; i < found->len; i++)
    length_s += g_array_index (found, TactusDisagreement, i).end_s
                - g_array_index (found, TactusDisagreement, i).start_s;
  return length_s / (stretch->end_s - stretch->start_s);
}

/* The network's mean probability at the likeliest place between the beats. */
static double
rate_off_beats (const TactusStretch *stretch, const GArray *beats)
{
  double highest = 0;

  for (int twelfth = 3; twelfth <= 9; twelfth++)
    highest = fmax (highest, tactus_meter_rate_phase (stretch, beats, twelfth / 12.0));
  return highest;
}

static double
measure_tempo_cost (const TactusStretch *stretch, const TactusTiming *timing)
{
  gint64 end_ticks = tactus_timing_get_ticks (timing, stretch->end_s);
  guint n_tempos = tactus_timing_count_points_to (timing, TACTUS_TIMING_TEMPO, TACTUS_MAX_TICKS);
  gboolean is_odd = remainder (tactus_timing_get_main_bpm (timing, end_ticks), 0.5) != 0;

  return MAP_COST * (n_tempos > 1) + TEMPOS_COST * log (n_tempos) + ODD_TEMPO_COST * is_odd;
}

double
tactus_confidence_rate (const TactusStretch *stretch, const TactusTiming *timing)
{
  g_autoptr (GArray) beats = tactus_beats_new_from_timing (stretch, timing);

  if (beats->len < 4 || stretch->n_items < 4)
    return 0;

  double on_beats = tactus_meter_rate_phase (stretch, beats, 0);
  double off_beats = rate_off_beats (stretch, beats);
  double worst_fit = tactus_pattern_measure_worst_fit (stretch, beats);
  double score = BASE_SCORE + PHASE_LEAD_WEIGHT * tactus_meter_measure_phase_lead (stretch, beats)
                 + NETWORK_WEIGHT * (on_beats - off_beats) + WORST_FIT_WEIGHT * worst_fit
                 - DISAGREEING_COST * sqrt (measure_disagreeing_share (stretch, beats))
                 - measure_tempo_cost (stretch, timing);
  double probability = fmax (1 / (1 + exp (-score)), PULSE_CONFIDENCE * ramp (worst_fit, 0.2, 0.5));

  /* The weights suit long songs that have a beat, so two factors cover other audio. */
  double length_s = stretch->items[stretch->n_items - 1].time_s - stretch->items[0].time_s;
  double pulse = fmax (on_beats, off_beats);

  return round (100 * probability * ramp (length_s, 2, 8) * ramp (pulse, 0.1, 0.3)) / 100;
}
