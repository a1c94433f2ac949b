/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/pattern.h"

/* Follows the pattern through jumps and drifts of the tempo, from two thirds to one and a half
 * times 60 / `period_s`. The beats are good to about 10 ms. Returns NULL if cancelled. */
GArray *tactus_track_beats (const TactusStretch *stretch, const TactusPattern *pattern,
                            double period_s, GCancellable *cancellable);
