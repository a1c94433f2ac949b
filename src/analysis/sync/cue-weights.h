/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* The weight of each cue, in the order of its enum in meter-cues.h.
 * tools/train-sync/fit-weights.py writes this file. */

static const double tactus_bar_weights[] = {
  0.96, -0.01, 4.25, 2.37, 2.81,
};
static const double tactus_phase_weights[] = {
  1.18,
  0.25,
  0.52,
};
static const double tactus_octave_weights[] = {
  1.05, -2.48, 1.45, 6.22, 1.94, 2.54, 3.71, 3.81, 1.54,
};
