/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Fits a steady beat through taps by least squares, so that each tap makes it more exact. A missed
 * beat is allowed for, a bounce is ignored, and a pause starts again. Start from all zeros. */
typedef struct
{
  guint n_taps;
  /*< private >*/
  double first_s, last_s, last_beat;
  double sum_beats, sum_s, sum_beats_squared, sum_products;
} TactusTapTempo;

void tactus_tap_tempo_add (TactusTapTempo *taps, double time_s);
/* 0 before the second tap. */
double tactus_tap_tempo_get_bpm (const TactusTapTempo *taps);
/* The same, or the whole number beside it where the taps are too few to rule that out. */
double tactus_tap_tempo_get_likely_bpm (const TactusTapTempo *taps);
