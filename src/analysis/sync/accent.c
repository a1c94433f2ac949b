/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Tells the beat from the off-beat, and the bar's first beat from the others. Loudness alone
 * cannot: hi-hats and guitars often stress the off-beat. But chords change and instruments
 * enter on the beat, kick and snare fall on alternate beats, and a swung pair starts with its long
 * note. */

#include "analysis/sync/accent.h"

#include "analysis/sync/pattern.h"

#include <math.h>

#define BINS TACTUS_PATTERN_BINS

typedef enum
{
  CUE_RISE, /* one for each band */
  CUE_CHORD_OVER_BEAT = CUE_RISE + TACTUS_N_BANDS,
  CUE_CHORD_OVER_TWO_BEATS,
  CUE_ENTRY,
  CUE_BASS_FLUX,
  CUE_BASS_LEVEL,
  N_CUES,
} Cue;

/* Log odds for having the most of a cue, against having none of it. */
static const double beat_weights[N_CUES] = { 2.5, 2, 2.5, 2, 3, 2, 2.5, 2, 0 };
static const double bar_weights[N_CUES] = {
  [CUE_CHORD_OVER_TWO_BEATS] = 4, [CUE_BASS_FLUX] = 1.5, [CUE_BASS_LEVEL] = 4
};
#define SWING_WEIGHT 2.5
#define OPENING_WEIGHT 1.0
/* Bars are in three only if that gives so much more contrast than four. */
#define WALTZ_CONTRAST 1.5

#define EDGE_REACH_S 0.02
#define EDGE_HEIGHT 0.7
/* From where the attack curve has risen that far to the start of the sound. */
#define EDGE_LEAD_S 0.0012

typedef struct
{
  double of[N_CUES];
} Cues;

/* The mean of a curve between two times. Values at the ends count by their overlap. */
static double
mean_between (const float *values, gsize count, gsize stride, double step_s, double from_s,
              double to_s)
{
  double from = from_s / step_s + 0.5, to = to_s / step_s + 0.5, sum = 0;

  for (gssize i = (gssize)MAX (0, from); (double)i < MIN (to, (double)count); i++)
    sum += values[i * stride] * (MIN (to, i + 1.0) - MAX (from, (double)i));
  return sum / (to - from);
}

static double
frames_mean (const TactusOnsets *onsets, const float *values, double from_s, double to_s)
{
  return mean_between (values, onsets->n_frames, 1, onsets->frame_step_s, from_s, to_s);
}

/* One minus the cosine between the pitch classes before and after an instant. */
static double
measure_chord_change (const TactusOnsets *onsets, double time_s, double span_s)
{
  /* Silence is like itself, and not undefined. */
  double product = 0.01, before_squares = 0.01, after_squares = 0.01;

  for (int pitch = 0; pitch < TACTUS_N_PITCH_CLASSES; pitch++)
    {
      const float *values = (const float *)onsets->chroma + pitch;
      double before = mean_between (values, onsets->n_chromas, TACTUS_N_PITCH_CLASSES,
                                    onsets->chroma_step_s, time_s - span_s, time_s);
      double after = mean_between (values, onsets->n_chromas, TACTUS_N_PITCH_CLASSES,
                                   onsets->chroma_step_s, time_s, time_s + span_s);

      product += before * after;
      before_squares += before * before;
      after_squares += after * after;
    }
  return 1 - product / sqrt (before_squares * after_squares);
}

/* How much louder the bands are for a while after an instant than before it. It is squared, so
 * that the few places where an instrument comes in outweigh the many where nothing does. */
static double
measure_entry (const TactusOnsets *onsets, double time_s, double span_s)
{
  double sum = 0;

  for (int band = 0; band < TACTUS_N_BANDS; band++)
    {
      double faint = 0.1 * onsets->mean_level[band] + 1e-5;
      double before = frames_mean (onsets, onsets->level[band], time_s - span_s, time_s);
      double after = frames_mean (onsets, onsets->level[band], time_s, time_s + span_s);

      sum += pow (fdim (log (after + faint), log (before + faint)), 2);
    }
  return sum;
}

static Cues
measure_cues (const TactusOnsets *onsets, double time_s, double period_s)
{
  /* A note's pitch is heard a little after its attack. */
  double pitch_s = time_s + 0.02;
  Cues cues;

  for (int band = 0; band < TACTUS_N_BANDS; band++)
    cues.of[CUE_RISE + band] =
        fdim (frames_mean (onsets, onsets->level[band], time_s, time_s + 0.08),
              frames_mean (onsets, onsets->level[band], time_s - 0.08, time_s - 0.01));
  cues.of[CUE_CHORD_OVER_BEAT] = measure_chord_change (onsets, pitch_s, period_s);
  cues.of[CUE_CHORD_OVER_TWO_BEATS] = measure_chord_change (onsets, pitch_s, 2 * period_s);
  cues.of[CUE_ENTRY] = measure_entry (onsets, time_s - 0.02, 2 * period_s);
  cues.of[CUE_BASS_FLUX] =
      frames_mean (onsets, onsets->flux[TACTUS_BAND_BASS], time_s - 0.015, time_s + 0.025);
  cues.of[CUE_BASS_LEVEL] =
      frames_mean (onsets, onsets->level[TACTUS_BAND_BASS], time_s, time_s + period_s / 2);
  return cues;
}

/* Fills `means` with the mean cues of every `cycle`th beat, for each start. */
static void
average_cues (const TactusStretch *stretch, const GArray *beats, double phase, int cycle,
              Cues *means)
{
  for (int start = 0; start < cycle; start++)
    {
      int count = 0;

      means[start] = (Cues){ 0 };
      for (guint i = start; i < beats->len; i += cycle)
        {
          double time_s = tactus_beats_get_time_s (beats, i + phase);
          double period_s = tactus_beats_get_time_s (beats, i + phase + 1) - time_s;

          /* The music's own start and end would outweigh everything between. */
          if (time_s - 2 * period_s < stretch->items[0].time_s
              || time_s + 2 * period_s > stretch->end_s)
            continue;

          Cues cues = measure_cues (stretch->onsets, time_s, period_s);

          count++;
          for (int cue = 0; cue < N_CUES; cue++)
            means[start].of[cue] += (cues.of[cue] - means[start].of[cue]) / count;
        }
    }
}

/* Scores each candidate by how its cues compare with the most that any has. */
static void
weigh_cues (const Cues *candidates, int count, const double *weights, double *scores)
{
  for (int cue = 0; cue < N_CUES; cue++)
    {
      /* Keeps the rounding noise of an absent cue from counting. */
      double most = cue < CUE_CHORD_OVER_BEAT ? 1e-5 : 1e-3;

      for (int i = 0; i < count; i++)
        most = MAX (most, candidates[i].of[cue]);
      for (int i = 0; i < count; i++)
        scores[i] += weights[cue] * candidates[i].of[cue] / most;
    }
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

/* From -1 to 1: whether the notes after `phase` go long-short or short-long. */
static double
measure_swing (const TactusPattern *pattern, double phase)
{
  return (pattern_peak (pattern, phase + 0.6, phase + 0.76)
          - pattern_peak (pattern, phase + 0.24, phase + 0.4))
         / pattern_peak (pattern, 0, 1);
}

double
tactus_accent_choose_phase (const TactusStretch *stretch, GArray *beats)
{
  TactusPattern pattern;
  double slots[BINS], scores[BINS], total = 0;
  Cues candidates[BINS];

  tactus_pattern_learn (&pattern, stretch, beats);

  int n_slots = tactus_pattern_find_slots (&pattern, slots);

  if (n_slots == 0)
    return 0;
  for (int i = 0; i < n_slots; i++)
    {
      Cues alternate[2];

      average_cues (stretch, beats, slots[i], 2, alternate);
      for (int cue = 0; cue < N_CUES; cue++)
        candidates[i].of[cue] = MAX (alternate[0].of[cue], alternate[1].of[cue]);
      /* Entries are too rare to be split between odd and even beats. */
      candidates[i].of[CUE_ENTRY] = alternate[0].of[CUE_ENTRY] + alternate[1].of[CUE_ENTRY];
      scores[i] = SWING_WEIGHT * measure_swing (&pattern, slots[i]);
    }
  weigh_cues (candidates, n_slots, beat_weights, scores);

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

  double height = lowest + EDGE_HEIGHT * (sums[peak] - lowest);

  while (edge < peak && !(sums[edge] < height && sums[edge + 1] >= height))
    edge++;
  if (edge < peak)
    tactus_beats_delay (
        beats, (edge - reach + (height - sums[edge]) / (sums[edge + 1] - sums[edge])) * step_s
                   + EDGE_LEAD_S);
}

/* Returns how far the best start of a bar stands above the mean. */
static double
score_bars (const TactusStretch *stretch, const GArray *beats, int bar_beats, double *scores)
{
  Cues means[4];
  double sum = 0;

  average_cues (stretch, beats, 0, bar_beats, means);
  weigh_cues (means, bar_beats, bar_weights, scores);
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
