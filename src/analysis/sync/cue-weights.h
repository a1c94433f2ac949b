/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* The weight of each cue, in the order of its enum in meter-cues.h.
 * tools/train-sync/fit-weights.py writes this file. */

static const double tactus_bar_weights[] = {
  0.75, 0.23, 2.74, 1.80, 2.72,
};
static const double tactus_phase_weights[] = {
  1.40,
  0.19,
  0.50,
};
static const double tactus_octave_weights[] = {
  0.88, -2.45, 1.65, 7.02, 1.94, 2.12, 4.10, 3.06, 1.42,
};
