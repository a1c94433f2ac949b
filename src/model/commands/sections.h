/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* Sections lie in the song's own timing, also where the chart has another. */

/* The section at exactly that position, or NULL. */
const TactusSection *tactus_find_section (const TactusSong *song, gint64 ticks);
/* The nearest section that starts after `time_s`, or before it for a negative `direction`; NULL
 * where there is none. */
const TactusSection *tactus_find_section_beyond (const TactusSong *song, double time_s,
                                                 int direction);

/* Puts a section of that name at `ticks`, in place of the one at `old_ticks` if there is one. An
 * empty name only removes. Moving onto another section is refused. */
TactusOutcome *tactus_command_set_section (const TactusTarget *target, gint64 old_ticks,
                                           gint64 ticks, const char *name);
