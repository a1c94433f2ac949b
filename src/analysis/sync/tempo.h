/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/onsets.h"
#include "model/timing.h"

/* Below the first there is no beat to speak of; from the second on, the grid is seldom wrong. */
#define TACTUS_CONFIDENCE_LOW 0.3
#define TACTUS_CONFIDENCE_HIGH 0.7

typedef struct
{
  /* Beat 0 is the music's first downbeat. A steady song has one tempo. With a confidence
   * of 0, it is 120 BPM from the start. */
  TactusTiming *timing;
  double bpm;              /* the tempo that holds longest */
  double confidence;       /* from 0 to 1 that the grid is right, or its double or half */
  GPtrArray *alternatives; /* of TactusTiming: other readings of the music, likeliest first */
  double start_s, end_s;   /* what was analysed */
} TactusTempoEstimate;

/* Finds the tempo map between two times, which are clamped to the audio. It blocks, and fails only
 * by being cancelled. `progress` may be NULL. */
TactusTempoEstimate *tactus_tempo_find (const TactusOnsets *onsets, double start_s, double end_s,
                                        TactusAudioProgress progress, gpointer user_data,
                                        GCancellable *cancellable, GError **error);
/* Decodes a file and does the same for all of it, with nobody watching. */
TactusTempoEstimate *tactus_tempo_find_in_file (const char *path, GError **error);
void tactus_tempo_estimate_free (TactusTempoEstimate *estimate);

/* A translated sentence on how far to trust it. */
const char *tactus_tempo_estimate_describe (const TactusTempoEstimate *estimate);
/* Such as "170 BPM, offset 0.012 s", with the tempo that holds longest before `end_s`. */
char *tactus_tempo_summarise (const TactusTiming *timing, double end_s);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusTempoEstimate, tactus_tempo_estimate_free)
