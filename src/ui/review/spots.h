/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/editor.h"

/* Places of one chart to point at, as problems or changes. They are gathered on a worker, so that
 * drawing them costs only what is in view. */
typedef struct
{
  gint64 ticks, end_ticks;
  gconstpointer item; /* Borrowed: what is marked. */
  /*< private >*/
  gint64 reach_ticks; /* The latest end of this spot and all before it. */
} TactusSpot;

#define TACTUS_N_SPOT_KINDS 3

/* A list for each colour: a severity or a kind of change. The first is drawn on top. */
typedef struct
{
  GArray *of_kind[TACTUS_N_SPOT_KINDS]; /* Of TactusSpot. */
} TactusSpots;

TactusSpots *tactus_spots_new (void);
void tactus_spots_free (TactusSpots *spots);
void tactus_spots_add (TactusSpots *spots, int kind, gint64 ticks, gint64 end_ticks,
                       gconstpointer item);
/* Call it after the last is added, and before any function below. */
void tactus_spots_sort (TactusSpots *spots);

/* The first spot to begin after `ticks`, or the last before it for a negative `direction`. At the
 * end it goes round. NULL only where there is no spot. */
const TactusSpot *tactus_spots_step (const TactusSpots *spots, gint64 ticks, int direction);

typedef void (*TactusSpotPainter) (GtkSnapshot *snapshot, const TactusGeometry *geometry,
                                   const TactusSpot *spot, const GdkRGBA *color);

/* Calls `paint` for those in view, unless they are too many to tell apart. */
void tactus_spots_draw (const TactusSpots *spots, GtkSnapshot *snapshot,
                        const TactusGeometry *geometry, const GdkRGBA *colors,
                        TactusSpotPainter paint);
/* Ticks in the third of the overview's width that begins at the share `left` of it, each with a
 * line to its end. */
void tactus_spots_draw_overview (const TactusSpots *spots, GtkSnapshot *snapshot,
                                 const TactusGeometry *geometry, const GdkRGBA *colors,
                                 double left);

/* Moves the playhead there, and selects the note if it is still in the chart. It may be NULL. */
void tactus_spots_go_to (TactusEditor *editor, gint64 ticks, const TactusNote *note);
