/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* What the lane keys do, under the placing rule (place.h). None of these selects its note. */

/* The note whose head covers that place, or NULL. */
const TactusNote *tactus_find_head_at (const TactusNoteList *notes, gint64 ticks, int lane);

/* Removes the note whose head is there, or else places a tap. */
TactusOutcome *tactus_command_toggle_note (const TactusTarget *target, gint64 ticks, int lane);
/* Places a hold between two positions, in either order, or a tap where they are the same. A note
 * whose head is at `from_ticks` becomes that hold. */
TactusOutcome *tactus_command_enter_hold (const TactusTarget *target, gint64 from_ticks,
                                          gint64 to_ticks, int lane);

/* A key that is down for less real time than this was only tapped. */
#define TACTUS_RECORD_HOLD_S 0.25

/* Records a key that went down and up at those song times, on the snap lines nearest in time.
 * `rate` is the playback speed. Call it on the press, with both times the same, and again on the
 * release. A tap never removes or changes a note that is already there. */
TactusOutcome *tactus_command_record (const TactusTarget *target, int lane, double press_s,
                                      double release_s, double rate, int division);
