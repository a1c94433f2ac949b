/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* Commands on the scroll groups of the target's chart (scroll-group.h). A name that a user enters
 * loses the spaces around it. */

/* Puts the selected notes in a group, which is added if the chart lacks it. An empty name takes
 * them out of their groups. */
TactusOutcome *tactus_command_set_scroll_group (const TactusTarget *target, const char *name);
/* The chart must have the group `name` for these two. Removing a group keeps its notes. */
TactusOutcome *tactus_command_rename_scroll_group (const TactusTarget *target, const char *name,
                                                   const char *new_name);
TactusOutcome *tactus_command_remove_scroll_group (const TactusTarget *target, const char *name);

/* A new list of the notes in that group. With a NULL name, those that follow the main speeds. */
TactusNoteList *tactus_select_scroll_group (const TactusTarget *target, const char *name);
/* The group that all the notes name, which is "" for none. Returns NULL where they differ. */
const char *tactus_get_common_scroll_group (const TactusNoteList *notes);

/* For the outcome of pasting `notes`: adds each group that they name and the chart lacks, as a copy
 * of another difficulty's group of that name. Remarks on those that the song does not have. */
void tactus_outcome_bring_scroll_groups (TactusOutcome *outcome, guint chart_id,
                                         const TactusNoteList *notes);
