/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/confidence.h"

#include "analysis/sync/cue-weights.h"
#include "analysis/sync/disagreement.h"
#include "analysis/sync/meter-cues.h"
#include "analysis/sync/meter.h"

#include <math.h>

/* A confident wrong grid does far more harm than a doubted right one, because the charter builds on
 * it. So the odds that the weights give are divided by this. */
#define CAUTION 2.0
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

gboolean
tactus_confidence_measure (const TactusStretch *stretch, const TactusTiming *timing,
                           TactusConfidenceCues *cues)
{
  g_autoptr (GArray) beats = tactus_beats_new_from_timing (stretch, timing);

  if (beats->len < 4 || stretch->n_items < 4)
    return FALSE;

  gint64 end_ticks = tactus_timing_get_ticks (timing, stretch->end_s);
  guint n_tempos = tactus_timing_count_points_to (timing, TACTUS_TIMING_TEMPO, TACTUS_MAX_TICKS);

  *cues = (TactusConfidenceCues){ {
      [TACTUS_CONFIDENCE_CUE_CONSTANT] = 1,
      [TACTUS_CONFIDENCE_CUE_PHASE_LEAD] = tactus_meter_measure_phase_lead (stretch, beats),
      [TACTUS_CONFIDENCE_CUE_NETWORK] =
          tactus_meter_rate_phase (stretch, beats, 0) - rate_off_beats (stretch, beats),
      [TACTUS_CONFIDENCE_CUE_WORST_FIT] = tactus_pattern_measure_worst_fit (stretch, beats),
      [TACTUS_CONFIDENCE_CUE_DISAGREEING] = sqrt (measure_disagreeing_share (stretch, beats)),
      [TACTUS_CONFIDENCE_CUE_MAP] = n_tempos > 1,
      [TACTUS_CONFIDENCE_CUE_TEMPOS] = log (n_tempos),
      [TACTUS_CONFIDENCE_CUE_ODD_TEMPO] =
          remainder (tactus_timing_get_main_bpm (timing, end_ticks), 0.5) != 0,
  } };
  return TRUE;
}

double
tactus_confidence_rate (const TactusStretch *stretch, const TactusTiming *timing)
{
  TactusConfidenceCues cues;

  if (!tactus_confidence_measure (stretch, timing, &cues))
    return 0;

  double score = tactus_cues_weigh (cues.of, tactus_confidence_weights, TACTUS_N_CONFIDENCE_CUES);
  double probability =
      fmax (1 / (1 + CAUTION * exp (-score)),
            PULSE_CONFIDENCE * ramp (cues.of[TACTUS_CONFIDENCE_CUE_WORST_FIT], 0.2, 0.5));

  /* The weights were fitted to long songs that have a beat, so two factors cover other audio. */
  g_autoptr (GArray) beats = tactus_beats_new_from_timing (stretch, timing);
  double length_s = stretch->items[stretch->n_items - 1].time_s - stretch->items[0].time_s;
  double pulse =
      fmax (tactus_meter_rate_phase (stretch, beats, 0), rate_off_beats (stretch, beats));

  return round (100 * probability * ramp (length_s, 2, 8) * ramp (pulse, 0.1, 0.3)) / 100;
}
