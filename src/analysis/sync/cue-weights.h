/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* The weight of each cue, in the order of its enum in meter-cues.h or confidence.h.
 * tools/train-sync/fit-weights.py writes this file. */

static const double tactus_bar_weights[] = {
  0.66, 0.53, 2.51, 2.16, 0.90, 0.78,
};
static const double tactus_phase_weights[] = {
  0.95,
  0.25,
  0.62,
};
static const double tactus_octave_weights[] = {
  -2.55, -6.57, 1.33, 19.50, 2.85, 1.90,
};
static const double tactus_confidence_weights[] = {
  0.23, 0.32, 0.08, 2.87, -1.70, -0.57, -0.60, -0.96,
};
