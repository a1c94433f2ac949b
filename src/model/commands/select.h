/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

typedef enum
{
  TACTUS_SELECT_TYPE,     /* The value is a TactusNoteType. */
  TACTUS_SELECT_LANE,     /* The head covers that lane. */
  TACTUS_SELECT_DIVISION, /* That is the coarsest division with a line on the head. */
  TACTUS_SELECT_OFF_SNAP, /* The head is on no line of that division. */
  TACTUS_SELECT_FROM,     /* The head is at or after those ticks. */
  TACTUS_SELECT_AT,
  TACTUS_SELECT_BEFORE,
} TactusSelectBy;

/* The notes that match: among the selected ones where there are several, so that one choice narrows
 * another, or else in the whole chart. */
TactusNoteList *tactus_select_matching (const TactusTarget *target, TactusSelectBy by,
                                        gint64 value);
TactusNoteList *tactus_select_inverse (const TactusTarget *target);

/* The note after the selection in the chart's order, or before it for a negative `direction`; NULL
 * where there is none. With nothing selected it counts from `ticks`, and takes a note that starts
 * there. */
const TactusNote *tactus_select_find_neighbor (const TactusTarget *target, gint64 ticks,
                                               int direction);

/* A new note array of the notes or events of a track that start in the range. */
GArray *tactus_select_dup_range (const TactusNoteList *track, TactusRange range);
/* The same as a list, which shares the track's memory where it can. */
TactusNoteList *tactus_select_range (const TactusNoteList *track, TactusRange range);

/* The selection without what went between two versions of its track. */
TactusNoteList *tactus_select_survivors (const TactusNoteList *selection,
                                         const TactusNoteList *before, const TactusNoteList *after);
