/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Editing commands that move notes and grid lines onto the audio's onsets. */

#include "analysis/sync/onsets.h"
#include "model/commands/retime.h"

/* The furthest that a note or a line is moved to reach an onset. */
#define TACTUS_ONSET_REACH_S 0.08

/* Moves the heads of the selected notes onto the nearest onsets. Their ends stay. */
TactusOutcome *tactus_command_move_to_onsets (const TactusTarget *target,
                                              const TactusOnsets *onsets);
/* Makes the line at `ticks` a tempo point on the nearest onset, as tactus_command_pin_line(). */
TactusOutcome *tactus_command_pin_to_onset (const TactusTarget *target, const TactusOnsets *onsets,
                                            gint64 ticks, TactusKeep keep);

/* Returns a copy of the song in which its timing, and that of any chart with its own, is `delay_us`
 * later. It fails if an offset would pass its limit. */
TactusSong *tactus_song_delay (const TactusSong *song, gint64 delay_us, GError **error);
