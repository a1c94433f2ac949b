/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* What the stages of the tempo finder share. A beat list is a GArray of at least two rising
 * times in seconds. A position counts beats from its first element, and may be fractional. */

#include "analysis/sync/onsets.h"
#include "model/timing.h"

/* The part of a recording that is being analysed, and the onsets within it. */
typedef struct
{
  const TactusOnsets *onsets;
  const TactusOnset *items;
  gsize n_items;
  double start_s, end_s;
} TactusStretch;

/* The times are clamped to the audio. The result borrows from `onsets`. */
TactusStretch tactus_stretch (const TactusOnsets *onsets, double start_s, double end_s);
/* The part of `stretch` that lies between two times. It may be empty. */
TactusStretch tactus_stretch_slice (const TactusStretch *stretch, double start_s, double end_s);

#define TACTUS_BEAT_S(beats, index) g_array_index (beats, double, index)

/* Evenly spaced beats that cover the stretch, one of them at `beat_s`. */
GArray *tactus_beats_new_steady (const TactusStretch *stretch, double period_s, double beat_s);
/* The beats of `timing` within the stretch, leaving out those less than 0.1 s after another. There
 * may be fewer than two. */
GArray *tactus_beats_new_from_timing (const TactusStretch *stretch, const TactusTiming *timing);
/* The fewest of `beats` that cover the two times, or come nearest to it. There are at least two. */
GArray *tactus_beats_slice (const GArray *beats, double start_s, double end_s);

/* These two convert between positions and times. Outside the list, they carry on with the length
 * of its first or its last beat. */
double tactus_beats_get_time_s (const GArray *beats, double position);
double tactus_beats_get_position (const GArray *beats, double time_s);
double tactus_beats_get_mean_period_s (const GArray *beats);

/* Moves every beat later by a fraction of its own length. */
void tactus_beats_rotate (GArray *beats, double fraction);
/* Moves every beat later by a time. */
void tactus_beats_delay (GArray *beats, double delay_s);
/* Follows the same tempo curve with beats that are `length` of the old ones long. */
void tactus_beats_recount (GArray *beats, double length);
