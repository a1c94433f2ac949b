/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

typedef struct
{
  guint chart_id;
  GArray *removed, *added; /* Sorted note arrays, which it owns. */
} TactusEditNotes;

/* The one way a song changes: a labelled value that holds the notes taken out, the notes put in,
 * and the old and new fields. Undo swaps the sides. Its size follows what changed. Immutable once
 * shared. */
typedef struct
{
  char *label; /* Translated; names the step in Undo and Redo. */
  /* The songs before and after, with no notes in their charts. NULL when only notes changed. */
  TactusSong *old_fields, *new_fields;
  GArray *notes; /* Of TactusEditNotes, for the charts whose notes changed. */
} TactusEdit;

/* The difference between two songs, or NULL where there is none. */
TactusEdit *tactus_edit_new (const char *label, const TactusSong *before, const TactusSong *after);
/* For a reader of stored edits to fill in. */
TactusEdit *tactus_edit_new_empty (const char *label);
TactusEdit *tactus_edit_ref (const TactusEdit *edit);
void tactus_edit_unref (TactusEdit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusEdit, tactus_edit_unref)

/* NULL where that chart's notes did not change. */
const TactusEditNotes *tactus_edit_find_notes (const TactusEdit *edit, guint chart_id);

TactusSong *tactus_edit_apply (const TactusEdit *edit, const TactusSong *before);
TactusSong *tactus_edit_revert (const TactusEdit *edit, const TactusSong *after);
