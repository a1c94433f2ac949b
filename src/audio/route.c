/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/route.h"

gint64
tactus_route_get_repeat_us (const TactusRoute *route)
{
  return route->loop_start_us - (route->count_in_repeats ? route->count_in_us : 0);
}

TactusRoutePlace
tactus_route_locate (const TactusRoute *route, int rate, gint64 travelled_frames)
{
  TactusRoutePlace place = { .frames_to_jump = G_MAXINT64 };
  gint64 from_us = route->start_us;

  if (tactus_route_has_loop (route))
    {
      gint64 end_frame = tactus_frames_from_us (route->loop_end_us, rate);
      gint64 pass_frames = MAX (end_frame - tactus_frames_from_us (from_us, rate), 0);

      if (travelled_frames >= pass_frames)
        {
          travelled_frames -= pass_frames;
          from_us = tactus_route_get_repeat_us (route);
          pass_frames = MAX (end_frame - tactus_frames_from_us (from_us, rate), 1);
          place.pass = 1 + (guint)(travelled_frames / pass_frames);
          travelled_frames %= pass_frames;
        }
      place.frames_to_jump = pass_frames - travelled_frames;
    }
  place.frame = tactus_frames_from_us (from_us, rate) + travelled_frames;
  place.time_us = from_us + tactus_frames_to_us (travelled_frames, rate);
  return place;
}
