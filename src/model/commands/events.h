/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* Edits of event tracks: sections and a game's own events. Scroll speeds are in speeds.h. */

/* Takes `old_event` out of a track and puts `new_event` in. Either may be NULL. `chart_id` is 0 for
 * a track of the song itself. The track must exist. */
TactusOutcome *tactus_command_replace_event (const TactusTarget *target, guint chart_id,
                                             TactusTrack track, const TactusEvent *old_event,
                                             const TactusEvent *new_event);

/* Puts a section of that name at `ticks`, in place of the one at `old_ticks` if there is one. An
 * empty name only removes. Moving onto another section is refused. Sections have their positions in
 * the song's own timing, also where the chart has another. */
TactusOutcome *tactus_command_set_section (const TactusTarget *target, gint64 old_ticks,
                                           gint64 ticks, const char *name);
/* The nearest section that starts after `time_s`, or before it for a negative `direction`. Returns
 * NULL where there is none. */
const TactusEvent *tactus_find_section_beyond (const TactusSong *song, double time_s,
                                               int direction);
