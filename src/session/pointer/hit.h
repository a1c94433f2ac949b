/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/pointer/markers.h"

/* How far above a selected tap its tail handle is, and how wide. */
#define TACTUS_HANDLE_RISE 15
#define TACTUS_HANDLE_WIDTH 22
/* A bar line is dragged by a grip at the left edge of the waveform. */
#define TACTUS_BAR_GRIP_WIDTH 16

typedef enum
{
  TACTUS_HIT_NOTHING,
  TACTUS_HIT_RULER,
  TACTUS_HIT_BAR_LINE, /* At its grip. */
  TACTUS_HIT_WAVEFORM,
  TACTUS_HIT_MARKER,
  TACTUS_HIT_SPEEDS, /* The graph of scroll speeds. */
  TACTUS_HIT_LANE,   /* An empty place. */
  TACTUS_HIT_POINT,
  TACTUS_HIT_BODY,
  TACTUS_HIT_HANDLE,
  TACTUS_HIT_LEFT_EDGE,
  TACTUS_HIT_RIGHT_EDGE,
} TactusHitKind;

/* What is under the pointer. It borrows from the scene. */
typedef struct
{
  TactusHitKind kind;
  const TactusNote *note; /* From POINT on; else NULL. */
  guint point;            /* For a body, the point below. */
  gint64 bar_ticks;
  const TactusEvent *speed; /* In the graph, the point that was hit, or NULL. */
  TactusMarker marker;
} TactusHit;

/* What a left click would take, with the scene's tool. */
TactusHit tactus_hit_test (const TactusScene *scene, double x, double y);
/* What a right click would take. It reaches half a snap, and ignores handles and edges. */
TactusHit tactus_hit_test_loosely (const TactusScene *scene, double x, double y);

/* Finds the bar line that is nearest to `y`, and returns whether it is within `reach` pixels. */
gboolean tactus_hit_find_bar_line (const TactusGeometry *geometry, double y, double reach,
                                   gint64 *ticks);
/* The one selected tap that shows a tail handle, or NULL. */
const TactusNote *tactus_hit_get_handle_note (const TactusScene *scene);
/* Adds the notes that have a point in the box, whose corners are in ticks and lanes. */
void tactus_hit_collect_box (const TactusScene *scene, gint64 from_ticks, gint64 to_ticks,
                             double left, double right, GArray *notes);
