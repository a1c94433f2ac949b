/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/session.h"

/* Shared by the files of the session, which hold the object itself, its selection, its edits and
 * its playhead. */
struct _TactusSession
{
  GObject parent_instance;

  const TactusRegistry *registry;
  TactusDocument *document;

  TactusOnsets *onsets;
  TactusSessionModes modes;

  guint chart_id;
  guint chart_index;     /* Picks the neighbour when the chart shown is deleted. */
  TactusNoteList *notes; /* The chart's, as of when the selection was last checked. */
  TactusNoteList *selection;
  const TactusOutcome *committing;  /* What to select once the song has changed, or NULL. */
  TactusNoteList *summed_selection; /* The selection that `common` was read from, or NULL. */
  TactusCommonProperties common;
  TactusEventTracks events;
  TactusSpeedGraph speeds;
  gboolean has_shown_speeds;
  TactusRange range;
  TactusOutcome *trial;
  TactusEventLanes *trial_lanes; /* NULL unless the trial changes the events. */

  double playhead_s;
  TactusView view;
  TactusTapTempo taps;
  TactusNudgeRun nudge_run;
  TactusSessionHover hover;
  TactusNote hovered_note;
};

/* Shows that difficulty, or its neighbour if it is gone. Brings the selection into agreement with
 * the song before any handler can see either. */
void tactus_session_settle_on_chart (TactusSession *self, guint chart_id);

/* Shows the graph the first time that a chart has scroll speeds. After that the user decides. */
void tactus_session_notice_speeds (TactusSession *self, const TactusSong *song,
                                   const TactusChart *chart);
