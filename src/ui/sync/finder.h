/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/tempo.h"
#include "ui/editor.h"

/* Runs one editor's audio analysis on workers: the onsets of whatever audio is loaded, which it
 * gives to the editor, and the tempo finder on request. Its signal "changed" tells of progress and
 * results. The editor owns it. */
#define TACTUS_TYPE_FINDER (tactus_finder_get_type ())
G_DECLARE_FINAL_TYPE (TactusFinder, tactus_finder, TACTUS, FINDER, GObject)

/* Lends the editor's finder, which starts on the first call. */
TactusFinder *tactus_finder_get (TactusEditor *editor);

/* Both wait for the audio. The first only offers its result. The second also applies it, unless it
 * is doubtful or the charter has begun on the timing or the notes meanwhile. */
void tactus_finder_start (TactusFinder *self, double start_s, double end_s);
void tactus_finder_start_for_new_song (TactusFinder *self);
void tactus_finder_cancel (TactusFinder *self);

gboolean tactus_finder_is_busy (TactusFinder *self);
double tactus_finder_get_progress (TactusFinder *self);
/* NULL until there is one, and again once the audio has changed. */
const TactusTempoEstimate *tactus_finder_get_estimate (TactusFinder *self);
/* Whether the estimate is of less than the whole audio. */
gboolean tactus_finder_is_partial (TactusFinder *self);

/* Makes the estimate's timing, or one of its alternatives, the song's, as one undo step. */
void tactus_finder_apply (TactusFinder *self, const TactusTiming *reading,
                          gboolean only_in_stretch);
/* Says that the song's timing is now that reading, which need not be one of the estimate's. */
void tactus_finder_set_applied (TactusFinder *self, const TactusTiming *reading);
/* The reading that the song's timing is, or NULL. It follows undo and redo. */
const TactusTiming *tactus_finder_get_applied (TactusFinder *self);
