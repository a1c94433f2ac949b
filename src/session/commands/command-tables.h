/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/timestamp.h"
#include "session/call.h"

/* Each file of this folder defines one of these tables. */
extern const TactusCommand tactus_clipboard_commands[], tactus_difficulty_commands[],
    tactus_game_commands[], tactus_go_to_commands[], tactus_note_commands[],
    tactus_point_commands[], tactus_range_commands[], tactus_scroll_group_commands[],
    tactus_selection_commands[], tactus_speed_commands[], tactus_stem_commands[],
    tactus_song_commands[], tactus_tempo_commands[], tactus_transform_commands[];

/* Moving about, the tool, the snap, undo and redo. Most of these have an `activate` function, whose
 * owner is the session, because they are of no use to a program that edits a file in one step. */
extern const TactusCommand tactus_navigation_commands[];

/* What one of the commands that halve, double or shift the grid makes of a timing. Returns NULL for
 * any other command, and where the result would be past a limit. */
TactusTiming *tactus_command_regrid (const TactusCommand *command, const TactusTiming *timing);

/* Both make a call of the command that changes what is at a place, or adds one there. `name` is
 * "add-speed" or "name-section". */
TactusCall *tactus_call_new_for_point (TactusSession *session, const TactusTimingPoint *point);
TactusCall *tactus_call_new_at (TactusSession *session, const char *name, gint64 ticks);

/* For a command's `run` function: goes to the timestamp and selects its notes. Returns NULL or a
 * refusal. */
TactusOutcome *tactus_call_go_to_timestamp (TactusCall *call, const TactusTimestamp *timestamp);

/* The members of a row for a command that works on the selected notes, or else the selected events
 * or speeds.
 */
#define TACTUS_ON_NOTES_OR_EVENTS \
  .is_enabled = tactus_session_has_notes_or_events, .prepare = tactus_call_use_selected_events

/* A list of parameters for a row of a table. */
#define TACTUS_PARAMETERS(...) ((const TactusField[]){ __VA_ARGS__, { NULL } })

/* The three parameters that come from the session unless they are set (call.h). */
#define TACTUS_BEAT_PARAMETER \
  { "beat", N_ ("Position"), TACTUS_FIELD_NUMBER, .notation = TACTUS_FIELD_POSITION }
#define TACTUS_SNAP_PARAMETER \
  { "snap", N_ ("Lines per Quarter Note"), TACTUS_FIELD_INTEGER, "4", 0, TACTUS_MAX_DIVISION }
#define TACTUS_KEEP_PARAMETER \
  { "keep", N_ ("Placed Notes"), TACTUS_FIELD_CHOICE, .choices = tactus_keep_choices }

#define TACTUS_BPM_PARAMETER \
  { "bpm", N_ ("BPM"), TACTUS_FIELD_NUMBER, "120", TACTUS_MIN_BPM, TACTUS_MAX_BPM, 3 }
/* Translators: the time signature, such as 3/4. */
#define TACTUS_METER_PARAMETER { "meter", N_ ("Meter"), TACTUS_FIELD_TEXT, "4/4" }

#define TACTUS_GROUP_PARAMETER { "group", N_ ("Scroll Group"), TACTUS_FIELD_TEXT }

/* For a command's `prepare`: unless it is set, `group` is the scroll group that the graph shows. */
void tactus_call_suggest_scroll_group (TactusCall *call);
/* Makes the call's target the scroll group that the argument `group` names. An empty name stands
 * for the main speeds. Returns NULL, or a refusal if there is no such group. */
TactusOutcome *tactus_call_use_scroll_group (TactusCall *call);

/* Reads the argument `meter`. Returns NULL, or a refusal if it is not a usable meter. */
TactusOutcome *tactus_call_read_meter (TactusCall *call, int *beats, int *unit);

/* In the order of TactusKeep. */
extern const TactusFieldChoice tactus_keep_choices[];
