/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

typedef enum
{
  TACTUS_SCOPE_CHART, /* The notes of the target's chart alone. */
  TACTUS_SCOPE_SONG,  /* The timing in force, with every chart and event that follows it. */
} TactusScope;

/* Makes room before the bar that holds `ticks`, for bars in its meter. A long note across that bar
 * line grows. */
TactusOutcome *tactus_command_insert_bars (const TactusTarget *target, gint64 ticks, int n_bars,
                                           TactusScope scope);
/* Takes out bars from the one that holds `ticks`, and closes the gap. Notes and a game's events
 * that start in them go too, and the remark counts them; a long note that reaches into them
 * shrinks. */
TactusOutcome *tactus_command_remove_bars (const TactusTarget *target, gint64 ticks, int n_bars,
                                           TactusScope scope);

/* These two make room for a range, and take one out and close the gap. They move the chart's notes,
 * scroll speeds and own events. The timing, the sections and the song's events stay with the music.
 * Speeds that other charts share become the chart's own first. */
TactusOutcome *tactus_command_insert_range (const TactusTarget *target, TactusRange range);
TactusOutcome *tactus_command_remove_range (const TactusTarget *target, TactusRange range);
