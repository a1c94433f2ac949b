/* SPDX-License-Identifier: MIT */
#include "tracker-private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 8

typedef struct
{
  TactusInputType type;
  uint32_t n_steps;
  double x, y; /* a place to go down, or one step of a move */
} Action;

struct TactusVirtualTouch
{
  TactusTracker *tracker;
  TactusInput last;
  Action *queue;
  size_t first, end, capacity;
  bool updated;
  uint64_t frame;
};

/* Makes room for `n_more` actions at the end of the queue. */
static bool
reserve (TactusVirtualTouch *touch, size_t n_more)
{
  size_t length = touch->end - touch->first;

  if (touch->end + n_more <= touch->capacity)
    return true;
  if (2 * (length + n_more) > touch->capacity)
    {
      size_t capacity = 2 * (length + n_more);
      Action *queue = realloc (touch->queue, capacity * sizeof *queue);
      if (queue == NULL)
        return false;
      touch->queue = queue;
      touch->capacity = capacity;
    }
  memmove (touch->queue, touch->queue + touch->first, length * sizeof *touch->queue);
  touch->first = 0;
  touch->end = length;
  return true;
}

static TactusStatus
enqueue (TactusVirtualTouch *touch, Action action)
{
  if (touch == NULL || !isfinite (action.x) || !isfinite (action.y))
    return TACTUS_STATUS_BAD_ARGUMENT;
  if (!reserve (touch, 1))
    return TACTUS_STATUS_NO_MEMORY;
  if (action.n_steps > 0)
    touch->queue[touch->end++] = action;
  return TACTUS_STATUS_OK;
}

TactusStatus
tactus_virtual_touch_new (TactusTracker *tracker, int32_t finger, TactusVirtualTouch **touch)
{
  if (tracker == NULL || touch == NULL)
    return TACTUS_STATUS_BAD_ARGUMENT;

  *touch = calloc (1, sizeof **touch);
  if (*touch == NULL || !reserve (*touch, FIRST_CAPACITY / 2))
    {
      free (*touch);
      *touch = NULL;
      return TACTUS_STATUS_NO_MEMORY;
    }
  (*touch)->tracker = tracker;
  (*touch)->last = (TactusInput){ sizeof (TactusInput), TACTUS_INPUT_UP, .finger = finger };
  return TACTUS_STATUS_OK;
}

void
tactus_virtual_touch_free (TactusVirtualTouch *touch)
{
  if (touch == NULL)
    return;
  touch->last.type = TACTUS_INPUT_UP;
  tactus_tracker_input (touch->tracker, &touch->last);
  free (touch->queue);
  free (touch);
}

TactusStatus
tactus_virtual_touch_down (TactusVirtualTouch *touch, double x, double y)
{
  return enqueue (touch, (Action){ TACTUS_INPUT_DOWN, 1, x, y });
}

TactusStatus
tactus_virtual_touch_move (TactusVirtualTouch *touch, double step_x, double step_y,
                           uint32_t n_steps, TactusMoveMode mode)
{
  if (touch == NULL || !isfinite (step_x) || !isfinite (step_y)
      || (unsigned)mode > TACTUS_MOVE_REPLACE)
    return TACTUS_STATUS_BAD_ARGUMENT;

  for (size_t i = touch->first; mode == TACTUS_MOVE_REPLACE && i < touch->end; i++)
    if (touch->queue[i].type == TACTUS_INPUT_MOVE)
      touch->end = i;
  return enqueue (touch, (Action){ TACTUS_INPUT_MOVE, n_steps, step_x, step_y });
}

TactusStatus
tactus_virtual_touch_lift (TactusVirtualTouch *touch)
{
  return enqueue (touch, (Action){ TACTUS_INPUT_UP, 1 });
}

TactusStatus
tactus_virtual_touch_tap (TactusVirtualTouch *touch, double x, double y)
{
  if (touch != NULL && !reserve (touch, 2))
    return TACTUS_STATUS_NO_MEMORY;

  TactusStatus status = tactus_virtual_touch_down (touch, x, y);
  return status == TACTUS_STATUS_OK ? tactus_virtual_touch_lift (touch) : status;
}

TactusStatus
tactus_virtual_touch_update (TactusVirtualTouch *touch, uint64_t frame, int64_t time_us)
{
  if (touch == NULL || !tactus_is_time (time_us))
    return TACTUS_STATUS_BAD_ARGUMENT;
  if (touch->updated && touch->frame == frame)
    return TACTUS_STATUS_OK;
  if (touch->tracker->busy)
    return TACTUS_STATUS_BUSY;

  /* With nothing queued it moves by nothing, which the tracker ignores of a lifted finger. */
  Action action = { TACTUS_INPUT_MOVE };
  if (touch->first < touch->end)
    {
      action = touch->queue[touch->first];
      if (--touch->queue[touch->first].n_steps == 0)
        touch->first++;
    }

  TactusInput *input = &touch->last;
  input->type = action.type;
  input->time_us = time_us;
  input->x = action.type == TACTUS_INPUT_DOWN ? action.x : input->x + action.x;
  input->y = action.type == TACTUS_INPUT_DOWN ? action.y : input->y + action.y;
  touch->updated = true;
  touch->frame = frame;
  return tactus_tracker_input (touch->tracker, input);
}
