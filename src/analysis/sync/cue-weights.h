/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* The weight of each cue, in the order of its enum in meter-cues.h or confidence.h.
 * tools/train-sync/fit-weights.py writes this file. */

static const double tactus_bar_weights[] = {
  0.67, 0.53, 2.52, 2.17, 0.89, 0.79,
};
static const double tactus_phase_weights[] = {
  0.94,
  0.25,
  0.63,
};
static const double tactus_octave_weights[] = {
  -2.61, -6.57, 1.41, 19.37, 2.84, 1.92,
};
static const double tactus_confidence_weights[] = {
  0.17, 0.27, -0.09, 2.90, -1.69, -0.55, -0.61, -1.00,
};
