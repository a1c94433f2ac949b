/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* A game's events laid out as if they were the notes of a chart, with one lane for each kind. The
 * commands and gestures that edit notes work on this stand-in chart unchanged, and their outcome is
 * then turned into the same change to the real events. That is how events are placed, dragged,
 * lengthened, selected and copied exactly as notes are. */
typedef struct
{
  GPtrArray *kinds;     /* The const TactusProfileEvent of each lane. There may be none. */
  TactusSong *song;     /* It has one chart, with the stand-in notes, in the real chart's timing. */
  gint64 preview_ticks; /* Of the preview point if its kind has a lane, or else G_MININT64. */
                        /*< private >*/
  TactusSong *source;
  guint chart_id;
  GHashTable *originals; /* From each stand-in note to its event. */
} TactusEventLanes;

/* Lays out the events of the song and of one of its charts. `shown` holds the names of the kinds to
 * give a lane, of which at most 32 get one. */
TactusEventLanes *tactus_event_lanes_new (const TactusSong *song, guint chart_id,
                                          GHashTable *shown);
/* The same kinds of the same chart, in another version of the song. */
TactusEventLanes *tactus_event_lanes_new_like (const TactusEventLanes *lanes,
                                               const TactusSong *song);
void tactus_event_lanes_free (TactusEventLanes *lanes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusEventLanes, tactus_event_lanes_free)

/* Whether they are still right for that song and chart. The cost does not depend on the events. */
gboolean tactus_event_lanes_are_current (const TactusEventLanes *lanes, const TactusSong *song,
                                         guint chart_id);

static inline const TactusChart *
tactus_event_lanes_get_chart (const TactusEventLanes *lanes)
{
  return tactus_song_get_chart (lanes->song, 0);
}

/* The lane of a kind of event, or -1 where it has none. */
int tactus_event_lanes_find (const TactusEventLanes *lanes, const char *kind);

/* Turns the outcome of a command on the stand-in chart into one for `song`, and frees it. A new
 * note with no tag becomes an event of its lane's kind. An event never changes its kind by changing
 * lane. The result selects no notes, and its `event_selection` holds stand-ins. */
TactusOutcome *tactus_event_lanes_translate (const TactusEventLanes *lanes, const TactusSong *song,
                                             TactusOutcome *outcome);
