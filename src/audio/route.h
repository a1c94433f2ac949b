/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/pcm.h"

#define TACTUS_MIN_SPEED 0.25
#define TACTUS_MAX_SPEED 2.0

/* The way that playback takes through a song. It is a pure function from the distance travelled to
 * a place, which the mixer and the clock both evaluate, so a loop has no gap and nothing drifts. */
typedef struct
{
  gint64 start_us; /* May be negative. With a loop, before the loop's end. */
  double speed;
  gboolean keep_pitch;

  gint64 loop_start_us;
  gint64 loop_end_us; /* There is no loop unless it is after the start. */

  /* The count-in is the stretch before the loop's start, where only its clicks sound. The first
   * pass has it if `start_us` lies there, and the others if `count_in_repeats`. */
  int count_in_beats;
  gint64 count_in_us;
  gboolean count_in_repeats;
} TactusRoute;

typedef struct
{
  gint64 frame;
  gint64 time_us;
  gint64 frames_to_jump; /* G_MAXINT64 without a loop */
  guint pass;            /* through the loop, from 0 */
} TactusRoutePlace;

static inline gboolean
tactus_route_has_loop (const TactusRoute *route)
{
  return route->loop_end_us > route->loop_start_us;
}

/* Where every pass but the first begins. */
gint64 tactus_route_get_repeat_us (const TactusRoute *route);

/* The place after so many frames of the song; a negative number lies before the start. */
TactusRoutePlace tactus_route_locate (const TactusRoute *route, int rate, gint64 travelled_frames);
