/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/event.h"

/* A track of notes, speeds or events while a script changes it one item at a time. Changes are
 * collected and applied to the list together, so each costs little however long the track is. */
typedef struct TactusTrackDraft TactusTrackDraft;

TactusTrackDraft *tactus_track_draft_new (TactusTrack track, const TactusNoteList *items);
void tactus_track_draft_free (TactusTrackDraft *draft);

/* The items with every change so far. They are lent until the next change. */
const TactusNoteList *tactus_track_draft_get_items (TactusTrackDraft *draft);
/* Counts a speed that is about to be replaced too. */
guint tactus_track_draft_get_length (const TactusTrackDraft *draft);

/* Adds a copy. A speed replaces the one at its position. */
void tactus_track_draft_add (TactusTrackDraft *draft, const TactusNote *item);
/* Removes the item that equals `item`, or else the most similar one that starts at the same
 * position: in the same lane for a note, and of the same kind for an event. Returns FALSE if there
 * is none. */
gboolean tactus_track_draft_remove (TactusTrackDraft *draft, const TactusNote *item);

/* Appends to two note arrays what differs from the items that the draft began with. An item that
 * was removed and added again is in neither. */
void tactus_track_draft_get_changes (TactusTrackDraft *draft, GArray *removed, GArray *added);
