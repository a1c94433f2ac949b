/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/event-lanes.h"
#include "model/timing.h"

#define TACTUS_NOTE_HEIGHT 14

/* Where times and lanes are in the timeline or the overview. Time runs upward, in proportion to
 * seconds, and lanes run from the left in every language. It makes no GTK call. */
typedef struct
{
  const TactusTiming *timing; /* Borrowed. */
  double width, height;
  double bottom_s; /* The time at the lower edge. */
  double pixels_per_s;
  /* From the left: bar numbers, the waveform, the lanes, the tracks of a game's events, the graph
   * of scroll speeds, and labels up to the right edge. */
  double waveform_x, waveform_width;
  double lanes_x, lane_width;
  int n_lanes;
  double labels_x;
  double events_x, event_lane_width;
  double speeds_x, speeds_width;       /* The width is 0 while the graph is hidden. */
  const TactusEventLanes *event_lanes; /* Which kind each track has. NULL outside the timeline. */
} TactusGeometry;

/* Sets the size and the columns of a timeline, whose `event_lanes` must be set already. */
void tactus_geometry_lay_out (TactusGeometry *geometry, double width, double height, int n_lanes,
                              gboolean has_speed_graph);

double tactus_geometry_get_y (const TactusGeometry *geometry, double time_s);
double tactus_geometry_get_ticks_y (const TactusGeometry *geometry, gint64 ticks);
double tactus_geometry_get_time_s (const TactusGeometry *geometry, double y);
gint64 tactus_geometry_get_ticks (const TactusGeometry *geometry, double y);

/* Lanes are measured from the left edge, so 1.5 is the middle of lane 1. */
double tactus_geometry_get_x (const TactusGeometry *geometry, double lane);
double tactus_geometry_get_lane_position (const TactusGeometry *geometry, double x);
/* The nearest lane that exists. */
int tactus_geometry_get_lane (const TactusGeometry *geometry, double x);

/* What is in view, with a margin for shapes that reach in from outside. */
void tactus_geometry_get_visible_ticks (const TactusGeometry *geometry, gint64 *from_ticks,
                                        gint64 *to_ticks);
