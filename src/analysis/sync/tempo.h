/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Automatic sync: finds a recording's tempo map. Every time here is the audio's own. */

#include "analysis/sync/hints.h"
#include "model/timing.h"

/* Below the low confidence, the audio has no clear beat. From the high one on, the grid is seldom
 * wrong. */
#define TACTUS_CONFIDENCE_LOW 0.3
#define TACTUS_CONFIDENCE_HIGH 0.8

/* What to analyse, and what the charter already knows. The lists hold doubles in any order, and may
 * be NULL. Times outside the stretch are ignored. */
typedef struct
{
  double start_s, end_s; /* They are clamped to the audio. */
  /* Exact times of beats. The result has a beat within 2 ms of each. */
  const GArray *pins_s;
  /* Rough times of beats in a row, which choose the tempo and the phase. There may be pauses
   * between runs of them. Fewer than TACTUS_LEAST_TAPS are ignored. */
  const GArray *taps_s;
} TactusTempoSearch;

typedef struct
{
  /* Beat 0 is the music's first downbeat. A steady song has one tempo. Where nothing was found, the
   * confidence is 0 and this is 120 BPM from the start. */
  TactusTiming *timing;
  double bpm;        /* the tempo that holds longest */
  double confidence; /* from 0 to 1; see confidence.h */
  /* Of TactusTiming, likeliest first: unrelated tempos that also fit, or one tempo instead of a
   * map. alternatives.h has those that follow from any timing. */
  GPtrArray *alternatives;
  double start_s, end_s; /* what was analysed */
} TactusTempoEstimate;

/* Finds the tempo map. It blocks, and fails only by being cancelled. `progress` may be NULL. */
TactusTempoEstimate *tactus_tempo_search (const TactusOnsets *onsets,
                                          const TactusTempoSearch *search,
                                          TactusAudioProgress progress, gpointer user_data,
                                          GCancellable *cancellable, GError **error);
/* Decodes a file and searches all of it. It fails if the file cannot be decoded. */
TactusTempoEstimate *tactus_tempo_find_in_file (const char *path, GError **error);
/* An estimate that holds any `timing`, such as the charter's own, with the confidence in it. */
TactusTempoEstimate *tactus_tempo_rate (const TactusOnsets *onsets, const TactusTiming *timing,
                                        double start_s, double end_s);
void tactus_tempo_estimate_free (TactusTempoEstimate *estimate);

/* A translated sentence on how far to trust the estimate. */
const char *tactus_tempo_estimate_describe (const TactusTempoEstimate *estimate);
/* Returns translated text such as "170 BPM, offset 0.012 s", with the tempo that lasts longest
 * before `end_s`. Free it. */
char *tactus_tempo_summarise (const TactusTiming *timing, double end_s);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusTempoEstimate, tactus_tempo_estimate_free)
