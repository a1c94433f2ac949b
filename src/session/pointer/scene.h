/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/session.h"

/* All that the pointer and the drawing need to know of one moment. Everything is borrowed. */
typedef struct
{
  TactusGeometry geometry;
  TactusTarget target;
  const TactusNoteList *notes;
  TactusRange range;
  gint64 playhead_ticks; /* Snapped. */
  const TactusSpeedGraph *speed_graph;
  int snap;
  TactusTool tool;
  TactusKeep keep;
  const TactusOnsets *onsets; /* To snap to, or NULL. */
  double start_s, end_s;
  const TactusProfile *profile; /* Or NULL. */
  const TactusNoteKind *kind;   /* What new notes get, or NULL. */
  gboolean sets_width;          /* A sideways drag sets a new note's width. */
  int note_width;
  /* NULL for the notes. Otherwise the scene's lanes and notes stand for these events. */
  const TactusEventLanes *events;
} TactusScene;

/* The session as it is now. It is valid until the session next changes. */
TactusScene tactus_scene_read (TactusSession *session);
/* The same for drawing, with the edit that is being tried out, if there is one. */
TactusScene tactus_scene_read_shown (TactusSession *session);
/* The same for the tracks of the game's events. */
TactusScene tactus_scene_read_events (TactusSession *session);

/* Whether a note of that type can be placed in the lane. */
gboolean tactus_scene_allows_type (const TactusScene *scene, TactusNoteType type, int lane);
/* Where a new note or slide point that is put down there goes, and how wide it is. */
TactusNotePoint tactus_scene_make_point (const TactusScene *scene, gint64 ticks, double x);
/* Gives a new note, which owns its detail, the kind that the user has picked. */
void tactus_scene_give_kind (const TactusScene *scene, TactusNote *note);

/* Heads get flatter as the view zooms out, so that neighbours stay apart. */
double tactus_scene_get_note_height (const TactusScene *scene);
/* The pixels between the snap lines round `y`; 0 with snap off. */
double tactus_scene_get_snap_height (const TactusScene *scene, double y);

/* The time at `y`, or that of an onset close by. */
double tactus_scene_locate_time_s (const TactusScene *scene, double y);
/* Where a note put down at `y` goes: the nearest snap line, or with snap off, that time. */
gint64 tactus_scene_locate (const TactusScene *scene, double y);
