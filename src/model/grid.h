/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/timing.h"

/* Bars and snap lines. Bar 1 starts at beat 0, and each meter starts a new bar. Snap lines divide
 * the quarter note and count from their bar's start, so every bar line is one. A `division` of 0
 * means that snap is off: every tick is a line. Every call costs one binary search. */

#define TACTUS_MAX_DIVISION 192

typedef struct
{
  gint64 number;
  gint64 start_ticks;
  gint64 end_ticks;  /* Early where a meter cuts the bar short. */
  gint64 beat_ticks; /* One count of the meter: an eighth note in 6/8. */
  int beats, unit;
} TactusBar;

TactusBar tactus_grid_get_bar_at (const TactusTiming *timing, gint64 ticks);
TactusBar tactus_grid_get_bar (const TactusTiming *timing, gint64 number);

/* The nearest line, and the nearest ones strictly after and before. */
gint64 tactus_grid_snap (const TactusTiming *timing, gint64 ticks, int division);
gint64 tactus_grid_next (const TactusTiming *timing, gint64 ticks, int division);
gint64 tactus_grid_previous (const TactusTiming *timing, gint64 ticks, int division);
/* The line nearest in seconds, which differs from the nearest in ticks beside a stop. */
gint64 tactus_grid_snap_time (const TactusTiming *timing, double time_s, int division);

/* The coarsest division that has a line exactly here, or 0 where none up to the maximum has. */
int tactus_grid_get_division_at (const TactusTiming *timing, gint64 ticks);
