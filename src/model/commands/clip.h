/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/event-lanes.h"

/* What a range holds, taken out of its chart: the notes, the scroll speeds of every group, and the
 * events in the tracks that are shown. An event that a song has only once, such as the preview
 * point, belongs to the music and is left out. Positions are as they were in the chart. */
typedef struct
{
  TactusRange range;
  /* Note arrays. A speed of a scroll group names it as a note does. */
  GArray *notes, *speeds, *events;
} TactusClip;

void tactus_clip_clear (TactusClip *clip);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TactusClip, tactus_clip_clear)

/* In each of these, `lanes` are the event lanes of the target's chart. */

TactusClip tactus_clip_take (const TactusTarget *target, const TactusEventLanes *lanes,
                             TactusRange range);
/* Removes what the range holds, and leaves it selected. */
TactusOutcome *tactus_command_clear_range (const TactusTarget *target,
                                           const TactusEventLanes *lanes, TactusRange range);

typedef struct
{
  gint64 ticks; /* Where the range's start goes. */
  int count;    /* Copies, one after the other. */
  gboolean is_mirrored;
  gboolean pushes; /* What is at `ticks` and later moves on to make room. */
} TactusClipPlacing;

/* Puts notes down by the placing rule. Where the clip has speeds, they replace those in their way.
 * The outcome selects the range of the last copy. */
TactusOutcome *tactus_command_paste_clip (const TactusTarget *target, const TactusEventLanes *lanes,
                                          const TactusClip *clip, const TactusClipPlacing *placing);
