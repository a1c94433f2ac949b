/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Decides which of the music's pulses is the beat, and which beats start bars. */

#include "analysis/sync/beats.h"

/* The beat network's mean probability at `phase` (0 to 1) of every beat within the stretch. */
double tactus_meter_rate_phase (const TactusStretch *stretch, const GArray *beats, double phase);

/* Moves beats of the right length, but of any phase, onto the beat. They are then good to about
 * 10 ms. */
void tactus_meter_choose_phase (const TactusStretch *stretch, GArray *beats);

/* How far the score of the beats as they are lies above that of the best other phase, such as the
 * off-beats. It is from -8 to 8; meter-cues.h explains scores. */
double tactus_meter_measure_phase_lead (const TactusStretch *stretch, const GArray *beats);

/* A tempo's slow reading is what doubling or halving it gives between 75 and 150 BPM. An octave is
 * a doubling of the tempo. */
typedef struct
{
  int octaves;           /* how far the tempo is above its slow reading */
  double doubling_score; /* above 0 if a charter would more likely write twice the slow reading */
} TactusOctaveRating;

TactusOctaveRating tactus_meter_rate_octave (const TactusStretch *stretch, const GArray *beats);

/* Doubles or halves the tempo of `beats` where a charter would more likely write it so. */
void tactus_meter_choose_octave (const TactusStretch *stretch, GArray *beats);

/* Returns the index of the music's first downbeat, and sets the beats in a bar: 3 or 4. */
guint tactus_meter_find_downbeat (const TactusStretch *stretch, const GArray *beats,
                                  int *bar_beats);
