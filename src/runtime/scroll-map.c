/* SPDX-License-Identifier: MIT */
#include "scroll-map-private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static bool
is_valid_edit (const TactusScrollEdit *edit)
{
  int64_t earliest_us = edit->from_us;

  if (!TACTUS_IS_ARRAY (edit->changes, edit->n_changes) || edit->n_changes > INT32_MAX / 64
      || edit->to_us < edit->from_us)
    return false;
  for (size_t i = 0; i < edit->n_changes; i++)
    {
      const TactusScrollChange *change = TACTUS_ELEMENT (TactusScrollChange, edit->changes, i);

      if (!tactus_is_time (change->time_us) || !(fabs (change->factor) <= MAX_FACTOR)
          || change->time_us < earliest_us || change->time_us >= edit->to_us)
        return false;
      earliest_us = change->time_us;
    }
  return true;
}

static size_t
count_before (const TactusScroll *scroll, int64_t time_us)
{
  const TactusScrollStretch *last =
      find_stretch (scroll, tactus_later (time_us, -TACTUS_NEVER_US) - 1, INFINITY);

  return last != NULL ? (size_t)(last - scroll->stretches) + 1 : 0;
}

int64_t
tactus_scroll_find_next_change (const TactusScroll *scroll, int64_t time_us)
{
  size_t index = count_before (scroll, time_us);

  return index < scroll->n_stretches ? scroll->stretches[index].time_us : TACTUS_NEVER_US;
}

/* Works out the positions of the stretches from `first` on. */
static void
add_up_positions (TactusScroll *scroll, size_t first)
{
  for (size_t i = first; i < scroll->n_stretches; i++)
    {
      TactusScrollStretch *stretch = &scroll->stretches[i];

      stretch->position = stretch->furthest =
          position_in (i > 0 ? stretch - 1 : NULL, stretch->time_us);
      if (i > 0 && stretch[-1].furthest > stretch->furthest)
        stretch->furthest = stretch[-1].furthest;
    }
}

TactusStatus
tactus_scroll_edit (TactusScroll *scroll, const TactusScrollEdit *edit)
{
  if (!is_valid_edit (edit))
    return TACTUS_STATUS_BAD_ARGUMENT;

  size_t first = count_before (scroll, edit->from_us), end = count_before (scroll, edit->to_us);
  size_t n_later = scroll->n_stretches - end, length = first + edit->n_changes + n_later;

  if (length >= scroll->capacity)
    {
      size_t capacity = length + length / 8 + 1;
      TactusScrollStretch *grown = realloc (scroll->stretches, capacity * sizeof *grown);

      if (grown == NULL)
        return TACTUS_STATUS_NO_MEMORY;
      scroll->stretches = grown;
      scroll->capacity = capacity;
    }

  TactusScrollStretch *stretches = scroll->stretches;

  for (size_t i = first; i < end; i++)
    scroll->n_backward -= stretches[i].factor < 0;
  memmove (stretches + first + edit->n_changes, stretches + end, n_later * sizeof *stretches);
  for (size_t i = 0; i < edit->n_changes; i++)
    {
      const TactusScrollChange *change = TACTUS_ELEMENT (TactusScrollChange, edit->changes, i);

      stretches[first + i] = (TactusScrollStretch){ change->time_us, change->factor };
      scroll->n_backward += change->factor < 0;
    }
  scroll->n_stretches = length;
  add_up_positions (scroll, first);
  return TACTUS_STATUS_OK;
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
