/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells the beat from the off-beat, and the bar's first beat from the others. Loudness alone
 * cannot: hi-hats and guitars often stress the off-beat. But chords change and fills end on the
 * beat, drums there cover the whole spectrum, and a swung pair starts with its long note. */

#include "analysis/sync/accent.h"

#include "analysis/sync/cues.h"
#include "analysis/sync/curves.h"
#include "analysis/sync/pattern.h"

#include <math.h>

#define BINS TACTUS_PATTERN_BINS

/* The weights are log odds for having the most of a cue, against having none of it. They come from
 * a logistic regression on music of known beats, rounded to halves. */
static const struct
{
  int cycle; /* A beat is judged by the best of so many in a row: by its bar's first, for 4. */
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
#define OPENING_WEIGHT 1.0
/* Bars are in three only if that gives so much more contrast than four. */
#define WALTZ_CONTRAST 1.5

#define EDGE_REACH_S 0.02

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

static int
find_highest (const double *values, int count)
{
  int highest = 0;

  for (int i = 1; i < count; i++)
    if (values[i] > values[highest])
      highest = i;
  return highest;
}

static double
pattern_peak (const TactusPattern *pattern, double from, double to)
{
  float peak = 0;

  for (int i = 0; i < (to - from) * BINS; i++)
    peak = MAX (peak, pattern->all[(tactus_pattern_bin (from) + i) % BINS]);
  return peak;
}

/* How much more is played so far before `phase` than as far after it. */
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

double
tactus_accent_choose_phase (const TactusStretch *stretch, GArray *beats)
{
  TactusPattern pattern;
  double slots[BINS], scores[BINS], total = 0;
  TactusCues candidates[BINS];

  tactus_pattern_learn (&pattern, stretch, beats);

  int n_slots = tactus_pattern_find_slots (&pattern, slots);

  if (n_slots == 0)
    return 0;
  for (int i = 0; i < n_slots; i++)
    {
      candidates[i] = measure_phase (stretch, beats, slots[i]);
      scores[i] = score_rhythm (&pattern, slots[i]);
    }
  weigh_cues (candidates, n_slots, FALSE, scores);

  int best = find_highest (scores, n_slots);

  for (int i = 0; i < n_slots; i++)
    total += exp (scores[i] - scores[best]);
  tactus_beats_rotate (beats, remainder (slots[best], 1));
  return 1 / total;
}

/* Instruments take different times to speak, so the beat is where the earliest of them start, not
 * where their sum peaks. */
void
tactus_accent_meet_attacks (const TactusStretch *stretch, GArray *beats)
{
  double step_s = stretch->onsets->attack_step_s;
  int reach = (int)(EDGE_REACH_S / step_s), count = 2 * reach + 1;
  g_autofree double *sums = g_new0 (double, count);

  for (guint beat = 0; beat < beats->len; beat++)
    for (int i = 0; i < count; i++)
      sums[i] += tactus_onsets_attack_at (stretch->onsets,
                                          TACTUS_BEAT_S (beats, beat) + (i - reach) * step_s);

  int peak = find_highest (sums, count), edge = 0;
  double lowest = sums[peak];

  for (int i = 0; i < peak; i++)
    lowest = MIN (lowest, sums[i]);

  double height = lowest + TACTUS_EDGE_HEIGHT * (sums[peak] - lowest);

  while (edge < peak && !(sums[edge] < height && sums[edge + 1] >= height))
    edge++;
  if (edge < peak)
    tactus_beats_delay (
        beats, (edge - reach + (height - sums[edge]) / (sums[edge + 1] - sums[edge])) * step_s
                   + tactus_edge_get_lead_s (sums[peak] / beats->len));
}

/* Returns how far the best start of a bar stands above the mean. */
static double
score_bars (const TactusStretch *stretch, const GArray *beats, int bar_beats, double *scores)
{
  TactusCues means[4];
  double sum = 0;

  tactus_cues_average (stretch, beats, 0, bar_beats, means);
  weigh_cues (means, bar_beats, TRUE, scores);
  for (int i = 0; i < bar_beats; i++)
    sum += scores[i];
  return scores[find_highest (scores, bar_beats)] - sum / bar_beats;
}

guint
tactus_accent_find_downbeat (const TactusStretch *stretch, const GArray *beats, int *bar_beats)
{
  double in_three[3] = { 0 }, in_four[4] = { 0 };
  double contrast = score_bars (stretch, beats, 4, in_four);
  double opening = tactus_beats_get_position (beats, stretch->items[0].time_s);
  guint first = (guint)MAX (0, ceil (opening - 0.1));

  *bar_beats =
      score_bars (stretch, beats, 3, in_three) > WALTZ_CONTRAST * MAX (contrast, 0.5) ? 3 : 4;

  double *scores = *bar_beats == 3 ? in_three : in_four;

  /* Music that starts at full strength on a beat most often starts a bar. */
  if (fabs (opening - first) < 0.1)
    scores[first % *bar_beats] += OPENING_WEIGHT * stretch->items[0].strength;

  guint downbeat = find_highest (scores, *bar_beats);

  while (downbeat < first)
    downbeat += *bar_beats;
  return downbeat;
}
