/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/geometry.h"

#include <math.h>

#define NUMBERS_WIDTH 66
#define LABELS_WIDTH 96
#define WAVEFORM_GAP 10
#define MAX_WAVEFORM_WIDTH 320
#define MAX_LANE_WIDTH 96
#define COLUMN_GAP 6
#define MAX_EVENT_LANE_WIDTH 24
/* The tracks of events get narrower once they would take more of the width than this. */
#define MAX_EVENTS_SHARE 0.25
#define SPEEDS_SHARE 0.18
#define MIN_SPEEDS_WIDTH 64
#define MAX_SPEEDS_WIDTH 180
#define VISIBLE_MARGIN 32

void
tactus_geometry_lay_out (TactusGeometry *geometry, double width, double height, int n_lanes,
                         gboolean has_speed_graph)
{
  int n_events = (int)geometry->event_lanes->kinds->len;
  double event_lane_width =
      CLAMP (floor (width * MAX_EVENTS_SHARE / MAX (n_events, 1)), 2, MAX_EVENT_LANE_WIDTH);
  double events_width = n_events > 0 ? COLUMN_GAP + n_events * event_lane_width : 0;
  double speeds_width =
      has_speed_graph ? CLAMP (floor (width * SPEEDS_SHARE), MIN_SPEEDS_WIDTH, MAX_SPEEDS_WIDTH)
                      : 0;
  double columns_width = events_width + (has_speed_graph ? COLUMN_GAP + speeds_width : 0);
  double room =
      fmax (width - NUMBERS_WIDTH - LABELS_WIDTH - WAVEFORM_GAP - columns_width, 2 * n_lanes);
  double lanes_share = n_lanes <= 5 ? 0.64 : n_lanes <= 10 ? 0.74 : 0.82;

  geometry->width = width;
  geometry->height = height;
  geometry->n_lanes = n_lanes;
  geometry->lane_width = fmin (floor (room * lanes_share / n_lanes), MAX_LANE_WIDTH);
  geometry->waveform_width = fmin (room - geometry->lane_width * n_lanes, MAX_WAVEFORM_WIDTH);

  double spare = room - geometry->lane_width * n_lanes - geometry->waveform_width;

  geometry->waveform_x = NUMBERS_WIDTH + floor (spare / 2);
  geometry->lanes_x = geometry->waveform_x + geometry->waveform_width + WAVEFORM_GAP;
  geometry->labels_x = geometry->lanes_x + geometry->lane_width * n_lanes + columns_width;
  geometry->event_lane_width = event_lane_width;
  geometry->events_x = geometry->lanes_x + geometry->lane_width * n_lanes + COLUMN_GAP;
  geometry->speeds_width = speeds_width;
  geometry->speeds_x = geometry->labels_x - speeds_width;
}

double
tactus_geometry_get_y (const TactusGeometry *geometry, double time_s)
{
  return geometry->height - (time_s - geometry->bottom_s) * geometry->pixels_per_s;
}

double
tactus_geometry_get_ticks_y (const TactusGeometry *geometry, gint64 ticks)
{
  return tactus_geometry_get_y (geometry, tactus_timing_get_time_s (geometry->timing, ticks));
}

double
tactus_geometry_get_time_s (const TactusGeometry *geometry, double y)
{
  return geometry->bottom_s + (geometry->height - y) / geometry->pixels_per_s;
}

gint64
tactus_geometry_get_ticks (const TactusGeometry *geometry, double y)
{
  return tactus_timing_get_ticks (geometry->timing, tactus_geometry_get_time_s (geometry, y));
}

double
tactus_geometry_get_x (const TactusGeometry *geometry, double lane)
{
  return geometry->lanes_x + lane * geometry->lane_width;
}

double
tactus_geometry_get_lane_position (const TactusGeometry *geometry, double x)
{
  return (x - geometry->lanes_x) / geometry->lane_width;
}

int
tactus_geometry_get_lane (const TactusGeometry *geometry, double x)
{
  double lane = floor (tactus_geometry_get_lane_position (geometry, x));

  return (int)CLAMP (lane, 0, geometry->n_lanes - 1);
}

void
tactus_geometry_get_visible_ticks (const TactusGeometry *geometry, gint64 *from_ticks,
                                   gint64 *to_ticks)
{
  *from_ticks = tactus_geometry_get_ticks (geometry, geometry->height + VISIBLE_MARGIN);
  *to_ticks = tactus_geometry_get_ticks (geometry, -VISIBLE_MARGIN);
}
