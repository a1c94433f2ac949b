/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* A small synthetic band whose every beat is known. */

#include "analysis/sync/beats.h"
#include "audio/pcm.h"

#define BAND_RATE 16000

typedef enum
{
  BAND_ROCK,  /* kick and snare on alternate beats, hi-hats on the eighths */
  BAND_SWING, /* the second eighth comes two thirds of the way through the beat */
  BAND_SKA,   /* chords and loud hi-hats on the off-beats only */
  BAND_WALTZ, /* bass on the first beat of three, chords on the others */
} BandStyle;

/* Appends `count` beats (double, seconds) at one tempo. The list must hold its first beat. */
void band_add_beats (GArray *beats, int count, double bpm);
GArray *band_beats_new (double first_s, int count, double bpm);
/* Fails the test unless each beat is later than the one before. */
void band_assert_in_order (const GArray *beats);

/* Plays all but the last beat, which ends the music. The first starts a bar. */
TactusPcm *band_play (BandStyle style, const GArray *beats, int rate);
TactusPcm *band_noise (double length_s, double amplitude);
/* Syllables of uneven length and pitch, with pauses. */
TactusPcm *band_babble (double length_s);

/* Minutes of audio are slow to analyse, so these two write the results directly. The first gives an
 * onset on every eighth, except from the position `pause_from` to `pause_to`. */
TactusOnsets *band_write_onsets (const GArray *beats, double pause_from, double pause_to);
/* Makes the network sure of `beats`, which must lie within the audio, and of nothing else. */
void band_write_probabilities (TactusOnsets *onsets, const GArray *beats);
