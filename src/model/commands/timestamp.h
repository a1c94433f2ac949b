/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* The text by which reviewers point at notes. osu! writes a time and then each note's millisecond
 * and lane, counted from 0: "03:29:917 (209917|1,210083|2) - ". Quaver writes only the notes, with
 * lanes counted from 1: "209917|2,210083|3". */

typedef struct
{
  double time_s;
  TactusNoteList *notes; /* Those that it names and the chart has. */
  guint n_missing;       /* How many it names that the chart does not have. */
} TactusTimestamp;

void tactus_timestamp_clear (TactusTimestamp *timestamp);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TactusTimestamp, tactus_timestamp_clear)

/* Reads the first timestamp in `text`, which may be a whole review comment or a link. Returns FALSE
 * if there is none. */
gboolean tactus_timestamp_read (const TactusTarget *target, const char *text,
                                TactusTimestamp *timestamp);
/* Points at the selected notes, or at `time_s` if none are selected. A Quaver map's notes are
 * written in Quaver's way, and everything else in osu!'s. */
char *tactus_timestamp_write (const TactusTarget *target, double time_s);
