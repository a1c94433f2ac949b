/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Measures the evidence for the choices in meter.h. A cue is one number that speaks for or against
 * a candidate. A candidate's score is the sum of its cues, each times a weight from cue-weights.h,
 * and a score that is higher by 1 makes it e times as likely. */

#include "analysis/sync/pattern.h"

#define TACTUS_MAX_BAR_BEATS 4
/* Tempos are compared with their doubles in the octave that starts here. */
#define TACTUS_SLOWEST_BPM 75.0

/* Evidence that a beat starts the bars. */
typedef enum
{
  TACTUS_BAR_CUE_NETWORK,  /* the logarithm of the network's mean probability of a downbeat */
  TACTUS_BAR_CUE_ACCENTS,  /* the score from accent.h */
  TACTUS_BAR_CUE_SECTIONS, /* the share of the song's sections that start on these bar lines */
  /* The next two are 1 or 0. Music is usually exported or cut on bar lines. */
  TACTUS_BAR_CUE_FILE_START,  /* the file starts on a bar line */
  TACTUS_BAR_CUE_FIRST_SOUND, /* the music starts abruptly on one */
  TACTUS_N_BAR_CUES,
} TactusBarCue;

/* Evidence that a place between two lines of a grid is the beat. */
typedef enum
{
  TACTUS_PHASE_CUE_NETWORK, /* the logarithm of the network's mean probability of a beat */
  TACTUS_PHASE_CUE_ACCENTS, /* the score from accent.h */
  TACTUS_PHASE_CUE_BARS,    /* the score of the best downbeat among these beats */
  TACTUS_N_PHASE_CUES,
} TactusPhaseCue;

/* Evidence that a charter would write a tempo doubled. The tempo as it is has a score of 0. */
typedef enum
{
  TACTUS_OCTAVE_CUE_CONSTANT,   /* always 1 */
  TACTUS_OCTAVE_CUE_TEMPO,      /* in octaves above 100 BPM */
  TACTUS_OCTAVE_CUE_OFF_BEATS,  /* the logarithm of the network's mean probability on them */
  TACTUS_OCTAVE_CUE_SIXTEENTHS, /* the network's mean probability of a beat on them */
  TACTUS_OCTAVE_CUE_HALF_BARS,  /* how likely a downbeat is halfway through a bar, as a share */
  TACTUS_OCTAVE_CUE_HALF_BPM,   /* 1 for a tempo such as 87.5, which is whole only when doubled */
  TACTUS_OCTAVE_CUE_BAR_LINES,  /* the network's mean probability of the likeliest downbeat */
  TACTUS_OCTAVE_CUE_NOTES,      /* the logarithm of the onsets' strength in a beat */
  TACTUS_OCTAVE_CUE_FAST_NOTES, /* the same, of those between the sixteenths */
  TACTUS_N_OCTAVE_CUES,
} TactusOctaveCue;

typedef struct
{
  double of[TACTUS_N_BAR_CUES];
} TactusBarCues;

typedef struct
{
  double phase; /* from 0 to 1, in beats */
  double of[TACTUS_N_PHASE_CUES];
} TactusPhaseCues;

typedef struct
{
  double of[TACTUS_N_OCTAVE_CUES];
  int octaves; /* how many times the given tempo was halved to measure it; negative if doubled */
  /* A shuffle has no sounds halfway between its beats, so it is never doubled. */
  gboolean is_shuffle;
} TactusOctaveCues;

/* The sum of `count` cues, each times its weight. */
double tactus_cues_weigh (const double *cues, const double *weights, int count);

/* The mean of one of the network's curves, such as tactus_onsets_beat_at(), on every `stride` beats
 * from the position `first`. Beats outside the stretch do not count. */
double tactus_meter_cues_average (const TactusStretch *stretch,
                                  float (*curve) (const TactusOnsets *onsets, double time_s),
                                  const GArray *beats, double first, int stride);

/* Fills `cues` for each of the first `bar_beats` beats as the start of a bar. */
void tactus_meter_cues_measure_bars (const TactusStretch *stretch, const GArray *beats,
                                     int bar_beats, TactusBarCues cues[TACTUS_MAX_BAR_BEATS]);

/* Fills `cues` for each place within the beats where onsets gather, and returns their number. */
int tactus_meter_cues_measure_phases (const TactusStretch *stretch, const GArray *beats,
                                      TactusPhaseCues cues[TACTUS_PATTERN_BINS]);

/* Returns a copy of `beats` that is doubled or halved into the octave from TACTUS_SLOWEST_BPM, and
 * fills `cues` for doubling that copy. */
GArray *tactus_meter_cues_measure_octave (const TactusStretch *stretch, const GArray *beats,
                                          TactusOctaveCues *cues);
