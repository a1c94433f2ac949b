/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

/* From 0 to 1, in hundredths: a cautious estimate of the probability that `timing` is the grid that
 * a charter would write for the stretch, or its double or half. */
double tactus_confidence_rate (const TactusStretch *stretch, const TactusTiming *timing);
