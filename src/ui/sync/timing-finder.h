/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/tempo.h"
#include "ui/widgets/window.h"

/* Runs one session's audio analysis on workers: the onsets of whatever audio is loaded, which it
 * gives to the session, and the tempo finder on request. Its signal "changed" tells of progress and
 * results. The session owns it. */
#define TACTUS_TYPE_TIMING_FINDER (tactus_timing_finder_get_type ())
G_DECLARE_FINAL_TYPE (TactusTimingFinder, tactus_timing_finder, TACTUS, TIMING_FINDER, GObject)

/* Returns the session's finder, which is created on the first call. The session keeps it. */
TactusTimingFinder *tactus_timing_finder_get (TactusSession *session);

/* Both start a search as soon as the audio is ready. The first only offers its result. The second
 * also applies it, unless it is doubtful or the charter has begun on the timing or the notes
 * meanwhile. */
void tactus_timing_finder_start (TactusTimingFinder *self, double start_s, double end_s);
void tactus_timing_finder_start_for_new_song (TactusTimingFinder *self);
/* Stops the search. Onsets are still detected, because other features use them. */
void tactus_timing_finder_cancel (TactusTimingFinder *self);

/* What the charter has said about the beat, which every search honours: the exact times of pinned
 * beats, and the rough times of their latest run of taps. Both are arrays of seconds. */
const GArray *tactus_timing_finder_get_pins (TactusTimingFinder *self);
const GArray *tactus_timing_finder_get_taps (TactusTimingFinder *self);
/* Pins a beat on the sound nearest to that time, or takes away a pin that is there. It then
 * searches the last stretch again, or the whole song if the time is outside it. */
void tactus_timing_finder_toggle_pin (TactusTimingFinder *self, double time_s);
/* Removes every pin and tap. */
void tactus_timing_finder_forget_hints (TactusTimingFinder *self);

/* Plays with the metronome, from within the stretch that was searched. */
void tactus_timing_finder_listen (TactusTimingFinder *self);

/* Whether a search is waiting or under way, and how far it has come, from 0 to 1. */
gboolean tactus_timing_finder_is_busy (TactusTimingFinder *self);
double tactus_timing_finder_get_progress (TactusTimingFinder *self);
/* The result of the last search. It is NULL before that ends, and once the audio has changed. */
const TactusTempoEstimate *tactus_timing_finder_get_estimate (TactusTimingFinder *self);
/* Whether the estimate is of less than the whole audio. */
gboolean tactus_timing_finder_is_partial (TactusTimingFinder *self);

/* A reading is the estimate's timing or one of its alternatives. This makes one the song's timing,
 * as one undo step. */
void tactus_timing_finder_apply (TactusTimingFinder *self, const TactusTiming *reading,
                                 gboolean only_in_stretch);

/* The reading that the song now uses, or NULL if its timing is none of them. It follows undo and
 * redo. */
const TactusTiming *tactus_timing_finder_get_applied (TactusTimingFinder *self);
