/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/chart.h"

/* How hard the chart is to play, on the scale of a chart's `level`: about 2 for a note a second, 9
 * for five, and 20 for a dozen. It is 0 where there is nothing to play. */
double tactus_level_estimate (const TactusChart *chart, const TactusTiming *timing);
