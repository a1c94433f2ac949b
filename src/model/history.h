/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/edit.h"

/* The current song and the edits that lead to and from it. For one thread. */
typedef struct TactusHistory TactusHistory;

TactusHistory *tactus_history_new (const TactusSong *song);
void tactus_history_free (TactusHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusHistory, tactus_history_free)

/* Lent until the next change. */
const TactusSong *tactus_history_get_song (const TactusHistory *history);

/* Makes `song` current, as one step that replaces whatever could be redone, and lends that step.
 * Returns NULL with an error where the song is past a limit, and without one where nothing differs.
 */
const TactusEdit *tactus_history_commit (TactusHistory *history, const char *label,
                                         const TactusSong *song, GError **error);
/* Each lends the step that it took, or returns NULL where there is none. */
const TactusEdit *tactus_history_undo (TactusHistory *history);
const TactusEdit *tactus_history_redo (TactusHistory *history);

/* Edits below the position are done, and the rest can be redone. */
guint tactus_history_get_length (const TactusHistory *history);
guint tactus_history_get_position (const TactusHistory *history);
/* NULL past either end. */
const TactusEdit *tactus_history_get_edit (const TactusHistory *history, guint index);
/* Names the current state: undoing back to it gives the same number, and no other state has it. */
guint64 tactus_history_get_revision (const TactusHistory *history);
