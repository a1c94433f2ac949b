/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells the beat from the off-beat, and the bar's first beat from the others. Loudness alone
 * cannot: hi-hats and guitars often stress the off-beat. But chords change and fills end on the
 * beat, drums there cover the whole spectrum, and a swung pair starts with its long note. */

#include "analysis/sync/accent.h"

#include "analysis/sync/accent-cues.h"

#include <math.h>

#define BINS TACTUS_PATTERN_BINS

/* Each weight is what a candidate gains by having the most of a cue, against having none of it.
 * They are rules of thumb. What their sum counts for is fitted, and is in cue-weights.h. */
static const struct
{
  int cycle; /* The cue is expected once in so many beats: 4 means once a bar. */
  double beat_weight, bar_weight;
} uses[TACTUS_N_CUES] = {
  [TACTUS_CUE_HIT] = { 1, 9.5, 0 },
  [TACTUS_CUE_CRASH] = { 2, 2.5, 0 },
  [TACTUS_CUE_BASS] = { 2, 4.5, 3 },
  [TACTUS_CUE_NEW_PITCHES] = { 4, 2, 0.5 },
  [TACTUS_CUE_ENDED_PITCHES] = { 4, 2.5, 0.5 },
  [TACTUS_CUE_CHORD_OVER_BEAT] = { 4, 2, 1 },
  [TACTUS_CUE_CHORD_OVER_BAR] = { 4, 3.5, 2 },
  [TACTUS_CUE_RETURN] = { 2, 2, 1 },
};
#define SWING_WEIGHT 2.5
#define OFF_BEAT_WEIGHT 2.0

/* Scores each candidate by how its cues compare with the most that any has. */
static void
weigh_cues (const TactusCues *candidates, int count, gboolean as_bars, double *scores)
{
  for (int cue = 0; cue < TACTUS_N_CUES; cue++)
    {
      double weight = as_bars ? uses[cue].bar_weight : uses[cue].beat_weight;
      double most = 1e-5; /* Keeps the rounding noise of an absent cue from counting. */

      for (int i = 0; i < count; i++)
        most = MAX (most, candidates[i].of[cue]);
      for (int i = 0; i < count; i++)
        scores[i] += weight * candidates[i].of[cue] / most;
    }
}

/* Each cue's mean at `phase` of the beats, on whichever beats of the bar have the most of it. */
static TactusCues
measure_phase (const TactusStretch *stretch, const GArray *beats, double phase)
{
  TactusCues bar[4], best = { 0 };

  tactus_cues_average (stretch, beats, phase, 4, bar);
  for (int cue = 0; cue < TACTUS_N_CUES; cue++)
    for (int start = 0; start < uses[cue].cycle; start++)
      {
        double sum = 0;

        for (int i = start; i < 4; i += uses[cue].cycle)
          sum += bar[i].of[cue];
        best.of[cue] = MAX (best.of[cue], sum);
      }
  return best;
}

static double
pattern_peak (const TactusPattern *pattern, double from, double to)
{
  float peak = 0;

  for (int i = 0; i < (to - from) * BINS; i++)
    peak = MAX (peak, pattern->all[(tactus_pattern_bin (from) + i) % BINS]);
  return peak;
}

/* Measures swing: how much more is played between `from` and `to` beats before `phase` than as far
 * after it. */
static double
measure_long_short (const TactusPattern *pattern, double phase, double from, double to)
{
  return pattern_peak (pattern, phase - to, phase - from)
         - pattern_peak (pattern, phase + from, phase + to);
}

/* A beat is followed by a note halfway through it or later, and seldom by one earlier. */
static double
score_rhythm (const TactusPattern *pattern, double phase)
{
  double swing = measure_long_short (pattern, phase, 0.24, 0.4)     /* of eighths */
                 + measure_long_short (pattern, phase, 0.12, 0.21); /* of sixteenths */
  double off_beat = pattern_peak (pattern, phase + 0.47, phase + 0.53);

  return (SWING_WEIGHT * swing + OFF_BEAT_WEIGHT * off_beat) / pattern_peak (pattern, 0, 1);
}

void
tactus_accent_score_phases (const TactusStretch *stretch, const GArray *beats,
                            const TactusPattern *pattern, const double *phases, int count,
                            double *scores)
{
  g_autofree TactusCues *candidates = g_new (TactusCues, count);

  for (int i = 0; i < count; i++)
    {
      candidates[i] = measure_phase (stretch, beats, phases[i]);
      scores[i] += score_rhythm (pattern, phases[i]);
    }
  weigh_cues (candidates, count, FALSE, scores);
}

void
tactus_accent_score_downbeats (const TactusStretch *stretch, const GArray *beats, int bar_beats,
                               double *scores)
{
  TactusCues means[4];

  tactus_cues_average (stretch, beats, 0, bar_beats, means);
  weigh_cues (means, bar_beats, TRUE, scores);
}
