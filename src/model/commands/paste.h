/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* Places `notes` as a block with the first at `ticks`. Notes from a wider chart are shifted into
 * the lanes if they fit, and refused if they do not. */
TactusOutcome *tactus_command_paste (const TactusTarget *target, const TactusNoteList *notes,
                                     gint64 ticks, gboolean mirrored);
/* Repeats the selection after its length, rounded up to a beat, and selects the copy. */
TactusOutcome *tactus_command_duplicate (const TactusTarget *target);
