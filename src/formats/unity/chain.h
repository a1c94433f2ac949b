/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/convert/tally.h"
#include "formats/json-writer.h"

/* Both formats spell a long note as a chain of points, and a note's kind as a number. */

/* The note through `points`, which are in order: a slide where they change lane, else a hold, or a
 * tap where they have no length. */
TactusNote tactus_chain_make_note (const TactusNotePoint *points, guint n_points);
/* Counts what a chain cannot tell of a slide: its curves, and that it is one if it is straight. */
void tactus_chain_tally (const TactusNote *note, TactusTally *tally);

/* A kind that Tactus does not know is kept as the note's tag. */
void tactus_chain_set_kind (TactusNote *note, int kind);
/* Returns FALSE where the tag is no such number. */
gboolean tactus_chain_get_kind (const TactusNote *note, int *kind);
