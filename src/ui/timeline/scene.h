/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/onsets.h"
#include "model/commands/retime.h"
#include "ui/geometry.h"
#include "ui/tool.h"

/* All that the pointer and the drawing need to know of one moment. Everything is borrowed. */
typedef struct
{
  TactusGeometry geometry;
  TactusTarget target;
  const TactusNoteList *notes;
  int snap;
  TactusTool tool;
  TactusKeep keep;
  const TactusOnsets *onsets; /* To snap to, or NULL. */
  double start_s, end_s;
} TactusScene;

/* Heads get flatter as the view zooms out, so that neighbours stay apart. */
double tactus_scene_get_note_height (const TactusScene *scene);
/* The pixels between the snap lines round `y`; 0 with snap off. */
double tactus_scene_get_snap_height (const TactusScene *scene, double y);

/* The time at `y`, or that of an onset close by. */
double tactus_scene_locate_time_s (const TactusScene *scene, double y);
/* Where a note put down at `y` goes: the nearest snap line, or with snap off, that time. */
gint64 tactus_scene_locate (const TactusScene *scene, double y);
