/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

/* How much better the `tracked` beats fit the music than the `steady` ones, in the passage where
 * they gain most. The unit is a beat whose sounds are all on one grid and none on the other. */
double tactus_tempo_change_measure_gain (const TactusStretch *stretch, const GArray *steady,
                                         const GArray *tracked);

/* Whether the music leaves the `steady` beats for the `tracked` ones far enough, and for long
 * enough, that a charter would write a tempo map. */
gboolean tactus_tempo_change_is_real (const TactusStretch *stretch, const GArray *steady,
                                      const GArray *tracked);
