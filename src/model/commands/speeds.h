/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* Edits of scroll speeds. They work on the speeds of the target's scroll group. The main speeds are
 * the chart's own, or else the song's. */

#define TACTUS_MAX_SPEED_FACTOR 1000000

const TactusNoteList *tactus_target_get_speeds (const TactusTarget *target);
/* Whether the chart follows the song's main speeds together with another chart. */
gboolean tactus_song_shares_speeds (const TactusSong *song, const TactusChart *chart);
/* An outcome in which `speeds`, which it takes over, are the target's. */
TactusOutcome *tactus_command_take_speeds (const TactusTarget *target, TactusNoteList *speeds);

/* Puts a speed at `ticks`, in place of any at `old_ticks` or at `ticks`. */
TactusOutcome *tactus_command_set_speed (const TactusTarget *target, gint64 old_ticks, gint64 ticks,
                                         double factor);
TactusOutcome *tactus_command_remove_speed (const TactusTarget *target, gint64 ticks);
/* Gives the chart scroll speeds of its own, which start as a copy of the song's, or makes it follow
 * the song's again. A chart with its own timing always has its own speeds. */
TactusOutcome *tactus_command_set_own_speeds (const TactusTarget *target, gboolean has_own);

/* Replaces the speeds `old` with the note array `changed`, each of which also replaces any speed at
 * its position. Either may be NULL. The outcome selects the changed ones. */
TactusOutcome *tactus_command_replace_speeds (const TactusTarget *target, const TactusNoteList *old,
                                              GArray *changed);
/* A new track in which the note array `points`, which may be NULL, takes the place of all speeds in
 * the range. What follows the range scrolls as it did, for which a point is added at its end if one
 * is needed. */
TactusNoteList *tactus_speeds_replace_range (const TactusNoteList *speeds, TactusRange range,
                                             GArray *points);
/* A new note array of the speeds in the range. It begins with the speed that holds at the start. */
GArray *tactus_speeds_dup_range (const TactusNoteList *speeds, TactusRange range);

/* A song whose only chart has the target's speeds as the notes of its one lane. The commands that
 * copy, move and stretch notes work on this stand-in unchanged. */
TactusSong *tactus_speed_lane_new (const TactusTarget *target);
/* Turns the outcome of a command on that stand-in into one for the target, and frees it. */
TactusOutcome *tactus_speed_lane_translate (const TactusTarget *target, TactusOutcome *outcome);
