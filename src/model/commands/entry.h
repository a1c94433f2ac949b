/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* What the lane keys do, under the placing rule (place.h). None of these selects its note. */

/* One press of a lane key while paused. If the playhead has not moved under it, it removes the note
 * whose head is there, or else places a tap. If it has, it makes a hold between the two positions,
 * in either order, out of any note that starts at the first. */
typedef struct
{
  int lane;
  gint64 from_ticks, to_ticks;
  gboolean has_moved;
} TactusStroke;

TactusOutcome *tactus_command_enter_strokes (const TactusTarget *target,
                                             const TactusStroke *strokes, guint n_strokes);

/* A key that is down for less real time than this was only tapped. */
#define TACTUS_RECORD_HOLD_S 0.25

/* Records a key that went down and up at those song times, on the snap lines nearest in time.
 * `rate` is the playback speed. Call it on the press, with both times the same, and again on the
 * release. A tap where a note already starts changes nothing. */
TactusOutcome *tactus_command_record (const TactusTarget *target, int lane, double press_s,
                                      double release_s, double rate, int division);
