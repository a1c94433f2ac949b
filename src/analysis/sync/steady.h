/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

/* The one tempo near 60 / `period_s` that fits the whole stretch best: a whole number where that
 * fits as well, and otherwise rounded to the few decimals that the stretch's length calls for. */
double tactus_steady_find_bpm (const TactusStretch *stretch, double period_s);

/* Whether the music leaves the `steady` beats for the `tracked` ones for long enough to matter.
 * Neither has to be on the beat proper. */
gboolean tactus_steady_is_refuted (const TactusStretch *stretch, const GArray *steady,
                                   const GArray *tracked);
