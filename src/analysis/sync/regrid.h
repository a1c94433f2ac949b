/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Functions that make a new timing for the same music, such as one at double the tempo. Each
 * returns NULL if a tempo, a position or the offset would be out of range. */

#include "model/timing.h"

/* Multiplies every tempo by `factor`. Tempo changes, meters and stops stay at their times. */
TactusTiming *tactus_regrid_scale (const TactusTiming *timing, double factor);
/* Moves beat 0, and with it the bar lines, to where `ticks` is now. Tempo changes keep their times.
 * */
TactusTiming *tactus_regrid_shift (const TactusTiming *timing, gint64 ticks);

/* Returns `found` with its beats renumbered, so that the position `ticks` falls as near as it can
 * to the time that it has in `base`. */
TactusTiming *tactus_regrid_count_like (const TactusTiming *found, const TactusTiming *base,
                                        gint64 ticks);

/* Returns `base` with the offset and the tempos of `found`, and without stops. It takes the meter
 * of `found` too, unless `base` has a meter other than 4/4. */
TactusTiming *tactus_regrid_adopt (const TactusTiming *base, const TactusTiming *found);
/* Returns `base` with the grid of `found` from the beat before `start_s` to the bar after `end_s`.
 * One beat at each end is made longer or shorter, so that every beat and bar line outside keeps its
 * time. Either time may be infinite. If the start is before beat 1, `found` also sets the offset.
 */
TactusTiming *tactus_regrid_splice (const TactusTiming *base, const TactusTiming *found,
                                    double start_s, double end_s);

/* Moves the whole grid later, or earlier for a negative delay. */
TactusTiming *tactus_regrid_delay (const TactusTiming *timing, gint64 delay_us, GError **error);
