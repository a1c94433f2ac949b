/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/pointer/scene.h"

/* The graph of scroll speeds as it lies in the timeline. Its speeds are what the player sees. The
 * cost of each function follows the view's height, however many points are in it. */

/* Some rows of pixels. Where the speed changes within them, it has a lowest and a highest value. */
typedef struct
{
  double top, bottom;
  double lowest, highest;
  double last; /* At the top. */
} TactusSpeedBand;

/* The TactusSpeedBand of the whole view, from the bottom up. */
GArray *tactus_speed_curve_lay_out (const TactusScene *scene, const TactusNoteList *speeds);

double tactus_speed_curve_get_x (const TactusGeometry *geometry, double speed);
/* The round speed that is nearest to `x`. */
double tactus_speed_curve_get_speed (const TactusGeometry *geometry, double x);
/* What the game multiplies a speed at that position by. It is never 0. */
double tactus_speed_curve_get_tempo_factor (const TactusScene *scene, gint64 ticks);
/* The speed that the player sees from a point on, and where that is in the graph. */
double tactus_speed_curve_get_seen (const TactusScene *scene, const TactusEvent *speed);
double tactus_speed_curve_get_point_x (const TactusScene *scene, const TactusEvent *speed);

/* The point that a click there would take, or NULL. */
const TactusEvent *tactus_speed_curve_find_point (const TactusScene *scene, double x, double y);
