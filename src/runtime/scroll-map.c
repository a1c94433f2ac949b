/* SPDX-License-Identifier: MIT */
#include "scroll-map-private.h"

#include <math.h>
#include <stdlib.h>

#define MAX_FACTOR 1e12

struct TactusScrollStretch
{
  int64_t time_us;
  double factor;
  double position; /* of the track when the stretch starts */
  double furthest; /* the highest position that the track has reached by then */
};

static double
position_in (const TactusScrollStretch *stretch, int64_t time_us)
{
  if (stretch == NULL)
    return (double)time_us;
  return stretch->position + (double)(time_us - stretch->time_us) * stretch->factor;
}

TactusStatus
tactus_scroll_set (TactusScroll *scroll, const TactusScrollChange *changes, size_t n_changes)
{
  if (!TACTUS_IS_ARRAY (changes, n_changes) || n_changes > INT32_MAX)
    return TACTUS_STATUS_BAD_ARGUMENT;

  TactusScrollStretch *stretches = calloc (n_changes + 1, sizeof *stretches);
  if (stretches == NULL)
    return TACTUS_STATUS_NO_MEMORY;

  for (size_t i = 0; i < n_changes; i++)
    {
      const TactusScrollChange *change = TACTUS_ELEMENT (TactusScrollChange, changes, i);
      const TactusScrollStretch *previous = i > 0 ? &stretches[i - 1] : NULL;
      if (!tactus_is_time (change->time_us) || !(fabs (change->factor) <= MAX_FACTOR)
          || (previous != NULL && change->time_us < previous->time_us))
        {
          free (stretches);
          return TACTUS_STATUS_BAD_ARGUMENT;
        }
      double position = position_in (previous, change->time_us);
      stretches[i] = (TactusScrollStretch){ change->time_us, change->factor, position,
                                            previous != NULL ? fmax (previous->furthest, position)
                                                             : position };
    }

  free (scroll->stretches);
  *scroll = (TactusScroll){ stretches, n_changes };
  return TACTUS_STATUS_OK;
}

void
tactus_scroll_clear (TactusScroll *scroll)
{
  free (scroll->stretches);
  *scroll = (TactusScroll){ 0 };
}

/* The last stretch that starts by `time_us` without the track having passed `furthest`. */
static const TactusScrollStretch *
find_stretch (const TactusScroll *scroll, int64_t time_us, double furthest)
{
  size_t low = 0, high = scroll->n_stretches;

  while (low < high)
    {
      size_t middle = low + (high - low) / 2;
      const TactusScrollStretch *stretch = &scroll->stretches[middle];
      if (stretch->time_us <= time_us && stretch->furthest <= furthest)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? &scroll->stretches[low - 1] : NULL;
}

double
tactus_scroll_get_position (const TactusScroll *scroll, int64_t time_us)
{
  return position_in (find_stretch (scroll, time_us, INFINITY), time_us);
}

/* The song time, with its fraction, at which the track first goes past `position`. */
static double
find_passing_time (const TactusScroll *scroll, double position)
{
  const TactusScrollStretch *last = find_stretch (scroll, TACTUS_NEVER_US, position);
  double time_us = position;

  if (last != NULL)
    time_us = last->factor > 0 ? (double)last->time_us + (position - last->position) / last->factor
                               : INFINITY;
  return fmax (fmin (time_us, (double)TACTUS_MAX_TIME_US), (double)-TACTUS_MAX_TIME_US);
}

int64_t
tactus_scroll_find_first_time (const TactusScroll *scroll, double position)
{
  /* The track may stop exactly at `position`, and pass it only much later. */
  return llround (find_passing_time (scroll, nextafter (position, -INFINITY)));
}

int64_t
tactus_scroll_get_horizon (const TactusScroll *scroll, int64_t now_us, int64_t travel_us)
{
  const TactusScrollStretch *current = find_stretch (scroll, now_us, INFINITY);
  double edge = position_in (current, now_us);

  if (current != NULL)
    edge = fmax (edge, current->furthest);
  return llround (find_passing_time (scroll, edge + (double)travel_us));
}
