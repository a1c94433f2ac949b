/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* Places `notes` as a block with the first at `ticks`. Notes from a wider chart are shifted into
 * the lanes if they fit, and refused if they do not. */
TactusOutcome *tactus_command_paste (const TactusTarget *target, const TactusNoteList *notes,
                                     gint64 ticks, gboolean mirrored);
/* How far on a copy of the selection goes so that it keeps its place in the bar: the shortest equal
 * part of a bar, or number of whole bars, that holds it. */
gint64 tactus_get_repeat_ticks (const TactusTarget *target);
/* Repeats the selection that far on, and selects the copy. */
TactusOutcome *tactus_command_duplicate (const TactusTarget *target);
