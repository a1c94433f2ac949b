/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/retime.h"

/* Commands on the target's chart as a whole. Its lane count is in lanes.h. */

/* Each puts the new chart after the target's, under a name that is free, and shows it. An added one
 * is empty, with the target's lanes, author, rules and timing. */
TactusOutcome *tactus_command_add_chart (const TactusTarget *target);
TactusOutcome *tactus_command_duplicate_chart (const TactusTarget *target);
/* Refused for the last one. Shows a neighbour. */
TactusOutcome *tactus_command_delete_chart (const TactusTarget *target);
/* Moves it that many places down the list, as far as there is room. */
TactusOutcome *tactus_command_move_chart (const TactusTarget *target, int n_places);
/* Refuses an empty name, and one that another chart has. */
TactusOutcome *tactus_command_rename_chart (const TactusTarget *target, const char *name);
/* Gives the chart a copy of the song's timing for itself, or takes its own away. */
TactusOutcome *tactus_command_set_own_timing (const TactusTarget *target, gboolean has_own,
                                              TactusKeep keep);
