/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/pointer/scene.h"

#define TACTUS_MARKER_HEIGHT 22
#define TACTUS_MARKER_INDENT 18

/* A label beside the lanes: a timing point's, a scroll speed's or a section's. */
typedef struct
{
  const TactusTimingPoint *point; /* Only one of these three is not NULL. */
  const TactusEvent *speed, *section;
  gint64 ticks;
  double line_y; /* Where it is in time. */
  double y;      /* Where its label is: higher, if others are in the way. */
} TactusMarker;

/* The TactusMarker of each label in view. Those that would not fit are left out. */
GArray *tactus_markers_lay_out (const TactusScene *scene);
gboolean tactus_markers_find (const TactusScene *scene, double x, double y, TactusMarker *marker);

/* The names of the commands that change and remove what the marker stands for, with a space between
 * them. */
const char *tactus_marker_get_commands (const TactusMarker *marker);
