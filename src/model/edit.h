/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* What an edit changed in one track: a chart's notes, or a list of events. */
typedef struct
{
  guint chart_id; /* 0 for a track of the song itself. */
  TactusTrack track;
  GArray *removed, *added; /* Sorted note arrays, which it owns. */
  char *group;             /* The scroll group whose speeds changed, or NULL. It owns this too. */
} TactusTrackChange;

/* The one way a song changes. An edit holds the notes and events that were taken out, those that
 * were put in, and the old and new fields. Undo swaps the two sides. Its size follows what changed,
 * not the size of the song. It is immutable once it is shared. */
typedef struct
{
  char *label; /* Translated; names the step in Undo and Redo. */
  /* The songs before and after, from tactus_song_copy_fields(). NULL where only tracks changed. */
  TactusSong *old_fields, *new_fields;
  GArray *changes; /* Of TactusTrackChange, one for each track that changed. */
} TactusEdit;

/* The difference between two songs, or NULL where there is none. */
TactusEdit *tactus_edit_new (const char *label, const TactusSong *before, const TactusSong *after);
/* For a reader of stored edits to fill in. */
TactusEdit *tactus_edit_new_empty (const char *label);
TactusEdit *tactus_edit_ref (const TactusEdit *edit);
void tactus_edit_unref (TactusEdit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusEdit, tactus_edit_unref)

/* The change to that chart's notes. Failing that, the first change to any chart's notes, or NULL.
 */
const TactusTrackChange *tactus_edit_find_notes (const TactusEdit *edit, guint chart_id);

/* Each returns a new song, with the edit done or undone. */
TactusSong *tactus_edit_apply (const TactusEdit *edit, const TactusSong *before);
TactusSong *tactus_edit_revert (const TactusEdit *edit, const TactusSong *after);
