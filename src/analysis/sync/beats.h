/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* What the stages of the tempo finder share. A beat list is a GArray of at least two rising
 * times in seconds; a position counts beats from its first element and may be fractional. */

#include "analysis/sync/onsets.h"

/* The part of a recording that is being analysed. */
typedef struct
{
  const TactusOnsets *onsets;
  const TactusOnset *items;
  gsize n_items;
  double start_s, end_s;
} TactusStretch;

TactusStretch tactus_stretch (const TactusOnsets *onsets, double start_s, double end_s);

#define TACTUS_BEAT_S(beats, index) g_array_index (beats, double, index)

/* Evenly spaced beats that cover the stretch, one of them at `beat_s`. */
GArray *tactus_beats_new_steady (const TactusStretch *stretch, double period_s, double beat_s);
/* Both continue the first and the last beat's length outward. */
double tactus_beats_get_time_s (const GArray *beats, double position);
double tactus_beats_get_position (const GArray *beats, double time_s);
double tactus_beats_get_mean_period_s (const GArray *beats);
/* Moves every beat later by a fraction of its own length, or by a time. */
void tactus_beats_rotate (GArray *beats, double fraction);
void tactus_beats_delay (GArray *beats, double delay_s);
/* Follows the same tempo curve with beats that are `length` of the old ones long. */
void tactus_beats_recount (GArray *beats, double length);
