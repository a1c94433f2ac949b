/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* Commands that look for free lanes. */

/* Deals each selected note to a random free lane. One that finds none stays in its own, under the
 * placing rule (place.h). */
TactusOutcome *tactus_command_shuffle (const TactusTarget *target, guint32 seed);
/* Changes the chart's lane count. A note in a lane that goes away moves to the nearest free one, or
 * is removed where there is none; the remark counts both. */
TactusOutcome *tactus_command_set_lanes (const TactusTarget *target, int lanes);
