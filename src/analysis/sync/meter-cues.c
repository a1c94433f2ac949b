/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/meter-cues.h"

#include "analysis/sync/accent.h"
#include "analysis/sync/cue-weights.h"
#include "analysis/sync/sections.h"

#include <math.h>

/* This is added to a probability before its logarithm is taken, because the difference between two
 * very small probabilities says little. */
#define FAINT 0.03
/* A sound or a file is on a bar line if the line is at most this much earlier or later. Encoding as
 * MP3 puts about 25 ms of silence before the music, and files are often encoded twice. */
#define LINE_EARLY_S 0.02
#define LINE_LATE_S 0.07
/* The music starts when it reaches this share of the song's mean loudness. */
#define AUDIBLE_SHARE 0.03
/* It starts abruptly, and does not fade in, if within ABRUPT_S it reaches ABRUPT_SHARE of the
 * greatest loudness within OPENING_S. */
#define ABRUPT_S 0.06
#define ABRUPT_SHARE 0.35
#define OPENING_S 0.4
/* In beats: how near a section must start to a bar line. */
#define SECTION_REACH 0.26
/* What a downbeat counts for, beside a beat, in choosing the beats that a halved tempo keeps. */
#define DOWNBEAT_WEIGHT 2.0
/* How far a measured tempo may be from one that ends in .5, to count as that tempo. */
#define HALF_BPM_REACH 0.015
/* In sixteenths: how near to halfway between two an onset must be, to be a thirty-second note. */
#define FAST_NOTE_REACH 0.125
/* In a shuffle, this many times more is played two thirds of the way through the beat than halfway,
 * and the network finds a beat halfway less likely than this share of the real ones. */
#define SHUFFLE_RATIO 3.0
#define SHUFFLE_OFF_BEATS 0.2

double
tactus_cues_weigh (const double *cues, const double *weights, int count)
{
  double score = 0;

  for (int i = 0; i < count; i++)
    score += weights[i] * cues[i];
  return score;
}

double
tactus_meter_cues_average (const TactusStretch *stretch,
                           float (*curve) (const TactusOnsets *onsets, double time_s),
                           const GArray *beats, double first, int stride)
{
  double sum = 0;
  int count = 0;

  for (guint i = 0; i < beats->len; i += stride)
    {
      double time_s = tactus_beats_get_time_s (beats, first + i);

      if (time_s >= stretch->start_s && time_s <= stretch->end_s)
        {
          sum += curve (stretch->onsets, time_s);
          count++;
        }
    }
  return sum / MAX (1, count);
}

static double
average_beats (const TactusStretch *stretch, const GArray *beats, double first, int stride)
{
  return tactus_meter_cues_average (stretch, tactus_onsets_beat_at, beats, first, stride);
}

static double
average_downbeats (const TactusStretch *stretch, const GArray *beats, double first, int stride)
{
  return tactus_meter_cues_average (stretch, tactus_onsets_downbeat_at, beats, first, stride);
}

static float
find_loudest (const TactusOnsets *onsets, double from_s, double length_s)
{
  float loudest = 0;

  for (int i = 0; i * onsets->frame_step_s <= length_s; i++)
    loudest =
        fmaxf (loudest, tactus_onsets_loudness_at (onsets, from_s + i * onsets->frame_step_s));
  return loudest;
}

/* The time at which the music starts, or NAN if it fades in or starts before the stretch. */
static double
find_abrupt_start_s (const TactusStretch *stretch)
{
  const TactusOnsets *onsets = stretch->onsets;
  double power = 0;

  for (int band = 0; band < TACTUS_N_BANDS; band++)
    power += onsets->mean_level[band] * onsets->mean_level[band];
  for (gsize frame = 0; frame < onsets->n_frames; frame++)
    {
      double time_s = (double)frame * onsets->frame_step_s;

      if (tactus_onsets_loudness_at (onsets, time_s) > AUDIBLE_SHARE * sqrt (power))
        {
          gboolean is_abrupt = find_loudest (onsets, time_s, ABRUPT_S)
                               >= ABRUPT_SHARE * find_loudest (onsets, time_s, OPENING_S);

          return is_abrupt && time_s >= stretch->start_s - LINE_LATE_S ? time_s : NAN;
        }
    }
  return NAN;
}

/* A candidate for the bar lines: every `bar_beats` beats from the position `first`. */
typedef struct
{
  const GArray *beats;
  int first, bar_beats;
} BarLines;

static gboolean
is_on_bar_line (const BarLines *lines, double time_s)
{
  double position = tactus_beats_get_position (lines->beats, time_s);
  double line = position - remainder (position - lines->first, lines->bar_beats);
  double late_s = tactus_beats_get_time_s (lines->beats, line) - time_s;

  return late_s >= -LINE_EARLY_S && late_s <= LINE_LATE_S;
}

/* Measures every cue but the accents. `sections` were found with the same list of beats. */
static TactusBarCues
measure_bar_lines (const TactusStretch *stretch, const BarLines *lines, const GArray *sections)
{
  double music_start_s = find_abrupt_start_s (stretch);
  TactusBarCues cues = { {
      [TACTUS_BAR_CUE_NETWORK] =
          log (FAINT + average_downbeats (stretch, lines->beats, lines->first, lines->bar_beats)),
      [TACTUS_BAR_CUE_FILE_START] = stretch->start_s == 0 && is_on_bar_line (lines, 0),
      [TACTUS_BAR_CUE_FIRST_SOUND] =
          !isnan (music_start_s) && is_on_bar_line (lines, music_start_s),
  } };

  for (guint i = 0; i < sections->len; i++)
    {
      const TactusSectionStart *start = &g_array_index (sections, TactusSectionStart, i);

      if (fabs (remainder (start->position - lines->first, lines->bar_beats)) < SECTION_REACH)
        cues.of[TACTUS_BAR_CUE_SECTIONS] += start->share;
    }
  return cues;
}

void
tactus_meter_cues_measure_bars (const TactusStretch *stretch, const GArray *beats, int bar_beats,
                                TactusBarCues cues[TACTUS_MAX_BAR_BEATS])
{
  g_autoptr (GArray) sections = tactus_sections_find (stretch, beats);
  double accents[TACTUS_MAX_BAR_BEATS] = { 0 };

  tactus_accent_score_downbeats (stretch, beats, bar_beats, accents);
  for (int i = 0; i < bar_beats; i++)
    {
      cues[i] = measure_bar_lines (stretch, &(BarLines){ beats, i, bar_beats }, sections);
      cues[i].of[TACTUS_BAR_CUE_ACCENTS] = accents[i];
    }
}

/* The best score, without the accents, that any of the beats has as the start of a bar in four. */
static double
score_best_downbeat (const TactusStretch *stretch, const GArray *beats)
{
  g_autoptr (GArray) sections = tactus_sections_find (stretch, beats);
  double best = -G_MAXDOUBLE;

  for (int i = 0; i < 4; i++)
    {
      TactusBarCues cues = measure_bar_lines (stretch, &(BarLines){ beats, i, 4 }, sections);

      best = fmax (best, tactus_cues_weigh (cues.of, tactus_bar_weights, TACTUS_N_BAR_CUES));
    }
  return best;
}

int
tactus_meter_cues_measure_phases (const TactusStretch *stretch, const GArray *beats,
                                  TactusPhaseCues cues[TACTUS_PATTERN_BINS])
{
  double slots[TACTUS_PATTERN_BINS], accents[TACTUS_PATTERN_BINS] = { 0 };
  TactusPattern pattern;

  tactus_pattern_learn (&pattern, stretch, beats);

  int n_slots = tactus_pattern_find_slots (&pattern, slots);

  tactus_accent_score_phases (stretch, beats, &pattern, slots, n_slots, accents);
  for (int i = 0; i < n_slots; i++)
    {
      g_autoptr (GArray) moved = g_array_copy ((GArray *)beats);

      tactus_beats_rotate (moved, slots[i]);
      cues[i].phase = slots[i];
      cues[i].of[TACTUS_PHASE_CUE_NETWORK] = log (FAINT + average_beats (stretch, moved, 0, 1));
      cues[i].of[TACTUS_PHASE_CUE_ACCENTS] = accents[i];
      cues[i].of[TACTUS_PHASE_CUE_BARS] = score_best_downbeat (stretch, moved);
    }
  return n_slots;
}

/* Keeps every other beat. The downbeats must be among those, also where the snare between them is
 * louder. */
static void
halve_tempo (const TactusStretch *stretch, GArray *beats)
{
  double scores[2];

  for (int i = 0; i < 2; i++)
    scores[i] = average_beats (stretch, beats, i, 2)
                + DOWNBEAT_WEIGHT * average_downbeats (stretch, beats, i, 2);
  tactus_beats_rotate (beats, scores[1] > scores[0] ? -1 : 0);
  tactus_beats_recount (beats, 2);
}

/* Finds the likeliest downbeat of four. Fills in its probability, and that of a downbeat two beats
 * later as a share of it. */
static void
measure_downbeats (const TactusStretch *stretch, const GArray *beats, TactusOctaveCues *cues)
{
  double means[4];
  int best = 0;

  for (int i = 0; i < 4; i++)
    {
      means[i] = average_downbeats (stretch, beats, i, 4);
      best = means[i] > means[best] ? i : best;
    }
  cues->of[TACTUS_OCTAVE_CUE_HALF_BARS] = means[(best + 2) % 4] / (means[best] + 1e-6);
  cues->of[TACTUS_OCTAVE_CUE_BAR_LINES] = means[best];
}

/* Charters seldom write a tempo at which the music is full of thirty-second notes. */
static void
measure_notes (const TactusStretch *stretch, const GArray *beats, TactusOctaveCues *cues)
{
  double all = 0, fast = 0;

  for (const TactusOnset *onset = stretch->items; onset < stretch->items + stretch->n_items;
       onset++)
    {
      double sixteenths = 4 * tactus_beats_get_position (beats, onset->time_s);

      all += onset->strength / (double)beats->len;
      if (fabs (remainder (sixteenths - 0.5, 1)) < FAST_NOTE_REACH)
        fast += onset->strength / (double)beats->len;
    }
  cues->of[TACTUS_OCTAVE_CUE_NOTES] = log (FAINT + all);
  cues->of[TACTUS_OCTAVE_CUE_FAST_NOTES] = log (FAINT + fast);
}

static gboolean
is_played_on_triplets (const TactusStretch *stretch, const GArray *beats)
{
  TactusPattern pattern;

  tactus_pattern_learn (&pattern, stretch, beats);
  return pattern.all[tactus_pattern_bin (2.0 / 3)]
         > fmax (1, SHUFFLE_RATIO * pattern.all[tactus_pattern_bin (0.5)]);
}

GArray *
tactus_meter_cues_measure_octave (const TactusStretch *stretch, const GArray *beats,
                                  TactusOctaveCues *cues)
{
  GArray *slow = g_array_copy ((GArray *)beats);
  double bpm = 60 / tactus_beats_get_mean_period_s (beats);
  int octaves = (int)floor (log2 (bpm / TACTUS_SLOWEST_BPM));

  bpm /= exp2 (octaves);
  if (octaves < 0)
    tactus_beats_recount (slow, exp2 (octaves));
  for (int i = 0; i < octaves; i++)
    halve_tempo (stretch, slow);

  double off_beats = average_beats (stretch, slow, 0.5, 1);

  *cues = (TactusOctaveCues){
    .of = {
        [TACTUS_OCTAVE_CUE_CONSTANT] = 1,
        [TACTUS_OCTAVE_CUE_TEMPO] = log2 (bpm / 100),
        [TACTUS_OCTAVE_CUE_OFF_BEATS] = log (FAINT + off_beats),
        [TACTUS_OCTAVE_CUE_SIXTEENTHS] =
            (average_beats (stretch, slow, 0.25, 1) + average_beats (stretch, slow, 0.75, 1)) / 2,
        [TACTUS_OCTAVE_CUE_HALF_BPM] = fabs (remainder (bpm - 0.5, 1)) < HALF_BPM_REACH,
    },
    .octaves = octaves,
    .is_shuffle = off_beats < SHUFFLE_OFF_BEATS * average_beats (stretch, slow, 0, 1)
                  && is_played_on_triplets (stretch, slow),
  };
  measure_downbeats (stretch, slow, cues);
  measure_notes (stretch, slow, cues);
  return slow;
}
