/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"

/* Counts what a conversion changes or leaves out, and reports each kind as one loss with its count.
 */

typedef enum
{
  /* Notes that a target cannot hold as they are. */
  TACTUS_TALLY_FLICK_AS_TAP,
  TACTUS_TALLY_DIRECTION, /* Changed, or gone from a long note's end. */
  TACTUS_TALLY_SLIDE_AS_HOLD,
  TACTUS_TALLY_HOLD_AS_TAP,
  TACTUS_TALLY_WIDTH,
  TACTUS_TALLY_EASE,
  TACTUS_TALLY_TAG,
  TACTUS_TALLY_MINE,
  TACTUS_TALLY_ONLY_SHOWN, /* A guide or a marker. */
  TACTUS_TALLY_MOVED,
  TACTUS_TALLY_SHORTENED,
  TACTUS_TALLY_STACKED,
  TACTUS_TALLY_NO_LANE,
  TACTUS_TALLY_TOO_EARLY,
  /* Oddities in a file that is read. */
  TACTUS_TALLY_UNUSABLE_TEMPO,
  TACTUS_TALLY_UNUSABLE_METER,
  TACTUS_TALLY_UNUSABLE_STOP,
  TACTUS_TALLY_UNENDED,
  TACTUS_TALLY_UNPAIRED,
  TACTUS_TALLY_OTHER_MODE,
  /* The rest of a song. */
  TACTUS_TALLY_STOP,
  TACTUS_TALLY_METER,
  TACTUS_TALLY_SPEED,
  TACTUS_TALLY_BRIEF_SPEED, /* It lands on the same position in the file as the next one. */
  TACTUS_TALLY_SECTION,
  TACTUS_TALLY_CHART,
  TACTUS_N_TALLY_KINDS
} TactusTallyKind;

/* Declare it as `g_auto (TactusTally) tally = { 0 };`. */
typedef struct
{
  guint counts[TACTUS_N_TALLY_KINDS];
  GArray *notes[TACTUS_N_TALLY_KINDS];
} TactusTally;

/* `note`, as the song has it, may be NULL. */
void tactus_tally_add (TactusTally *tally, TactusTallyKind kind, const TactusNote *note);
/* Adds a loss for each kind that occurred and empties the tally. `chart` holds the notes, and is
 * named where `song` has several. Both may be NULL. */
void tactus_tally_report (TactusTally *tally, const TactusSong *song, const TactusChart *chart,
                          GPtrArray *losses);
/* One loss without notes, unless `count` is 0. */
void tactus_tally_report_count (TactusTallyKind kind, guint count, GPtrArray *losses);
void tactus_tally_clear (TactusTally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TactusTally, tactus_tally_clear)
