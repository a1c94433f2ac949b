/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/pointer/drag.h"
#include "ui/widgets/paint-note.h"

/* One frame of the timeline being drawn. Each step's cost follows what is in view. */
typedef struct
{
  GtkSnapshot *snapshot;
  GtkWidget *widget;
  const TactusScene *scene;
  const TactusOverlay *overlay;
  TactusPalette palette;
  gboolean is_playing;
  const TactusProfile *profile; /* The song's, also where the scene is that of the events. */
} TactusCanvas;

/* draw-grid.c */
void tactus_canvas_draw_lanes (const TactusCanvas *canvas);
void tactus_canvas_draw_grid (const TactusCanvas *canvas);
void tactus_canvas_draw_playhead (const TactusCanvas *canvas, double time_s);
/* draw-events.c, for a canvas whose scene is that of the events */
void tactus_canvas_draw_event_tracks (const TactusCanvas *canvas);
/* draw-range.c */
void tactus_canvas_draw_range (const TactusCanvas *canvas);
/* draw-speeds.c: the first goes under the grid, and the second over it */
void tactus_canvas_draw_speed_scale (const TactusCanvas *canvas);
void tactus_canvas_draw_speeds (const TactusCanvas *canvas);
/* draw-markers.c */
void tactus_canvas_draw_markers (const TactusCanvas *canvas);
/* draw-notes.c */
void tactus_canvas_draw_ghost_chart (const TactusCanvas *canvas, const TactusChart *chart);
void tactus_canvas_draw_notes (const TactusCanvas *canvas, gboolean color_by_snap);
void tactus_canvas_draw_overlay (const TactusCanvas *canvas);
