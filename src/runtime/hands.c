/* SPDX-License-Identifier: MIT */
#include "hands-private.h"

#include <math.h>
#include <stdlib.h>

#define SLACK_LANES 0.5
#define FLICK_LANES 0.5
/* Keeps 0.6 - 0.1 from falling short of half a lane. */
#define ROUNDING_LANES 1e-9
/* A tenth of a second of ten fingers at 1000 reports a second. */
#define FIRST_TRAIL_CAPACITY 1024

struct TactusTrailSample
{
  TactusOwner owner;
  int64_t time_us;
  double x, y;
};

bool
tactus_hands_init (TactusHands *hands)
{
  hands->trail_capacity = FIRST_TRAIL_CAPACITY;
  hands->trail = calloc (hands->trail_capacity, sizeof *hands->trail);
  tactus_hands_forget (hands);
  return hands->trail != NULL;
}

void
tactus_hands_clear (TactusHands *hands)
{
  free (hands->trail);
}

void
tactus_hands_forget (TactusHands *hands)
{
  tactus_hands_move_origins (hands, TACTUS_NEVER_US);
  for (int lane = 0; lane < TACTUS_MAX_GAME_LANES; lane++)
    hands->left_us[lane] = -TACTUS_NEVER_US;
}

TactusHand *
tactus_hands_find (TactusHands *hands, TactusOwner owner)
{
  for (size_t i = 0; i < hands->n_down; i++)
    if (hands->down[i].owner == owner)
      return &hands->down[i];
  return NULL;
}

static TactusTrailSample *
get_sample (const TactusHands *hands, uint64_t index)
{
  return &hands->trail[index & (hands->trail_capacity - 1)];
}

static void
retire_sample (TactusHands *hands)
{
  uint64_t index = hands->first_sample++;
  const TactusTrailSample *sample = get_sample (hands, index);
  TactusHand *hand = tactus_hands_find (hands, sample->owner);

  if (hand != NULL && index >= hand->first_sample)
    {
      hand->origin_x = sample->x;
      hand->origin_y = sample->y;
    }
}

void
tactus_hands_move_origins (TactusHands *hands, int64_t time_us)
{
  while (hands->first_sample < hands->end_sample
         && get_sample (hands, hands->first_sample)->time_us <= time_us)
    retire_sample (hands);
}

/* Without memory the trail gets shorter instead, which only makes flicks a little harder. */
static void
make_room_in_trail (TactusHands *hands)
{
  size_t capacity = 2 * hands->trail_capacity;
  TactusTrailSample *trail = malloc (capacity * sizeof *trail);

  if (trail == NULL)
    {
      retire_sample (hands);
      return;
    }
  for (uint64_t i = hands->first_sample; i < hands->end_sample; i++)
    trail[i & (capacity - 1)] = *get_sample (hands, i);
  free (hands->trail);
  hands->trail = trail;
  hands->trail_capacity = capacity;
}

void
tactus_hands_restart_flick (TactusHands *hands, TactusOwner owner)
{
  TactusHand *hand = tactus_hands_find (hands, owner);

  hand->origin_x = hand->x;
  hand->origin_y = hand->y;
  hand->first_sample = hands->end_sample;
}

static TactusLanes
reach_from (double x)
{
  double first = fmax (ceil (x - 1 - SLACK_LANES - ROUNDING_LANES), 0);
  double last = fmin (floor (x + SLACK_LANES + ROUNDING_LANES), TACTUS_MAX_GAME_LANES - 1);

  return first <= last ? tactus_lanes_span ((int32_t)first, (int32_t)(last - first) + 1) : 0;
}

static void
gather_lanes (TactusHands *hands, int64_t time_us)
{
  TactusLanes reached = hands->reach;

  hands->lanes = hands->reach = 0;
  for (size_t i = 0; i < hands->n_down; i++)
    {
      hands->lanes |= hands->down[i].lanes;
      hands->reach |= hands->down[i].reach;
    }
  for (int lane = 0; reached != 0; lane++, reached >>= 1)
    if (reached & 1)
      hands->left_us[lane] = time_us;
}

TactusHand
tactus_hands_apply (TactusHands *hands, const TactusTouch *touch)
{
  TactusOwner owner = tactus_owner_of (touch);

  if (touch->state == TACTUS_TOUCH_ENTER)
    hands->down[hands->n_down++] = (TactusHand){ owner, touch->is_key };

  TactusHand *hand = tactus_hands_find (hands, owner);
  hand->previous_reach = hand->reach;
  hand->lanes = touch->area != TACTUS_NO_AREA ? tactus_lanes_span (touch->area, 1) : 0;
  hand->reach = touch->is_key ? hand->lanes : reach_from (touch->x);
  hand->x = touch->x;
  hand->y = touch->y;

  if (touch->state == TACTUS_TOUCH_ENTER)
    tactus_hands_restart_flick (hands, owner);
  else if (touch->state == TACTUS_TOUCH_STAY)
    {
      if (hands->end_sample - hands->first_sample == hands->trail_capacity)
        make_room_in_trail (hands);
      *get_sample (hands, hands->end_sample++) =
          (TactusTrailSample){ owner, touch->time_us, touch->x, touch->y };
    }

  TactusHand after = *hand;
  if (touch->state == TACTUS_TOUCH_EXIT)
    *hand = hands->down[--hands->n_down];
  gather_lanes (hands, touch->time_us);
  return after;
}

bool
tactus_hands_have_reached (const TactusHands *hands, TactusLanes lanes, int64_t time_us)
{
  if (hands->reach & lanes)
    return true;
  for (int lane = 0; lanes != 0; lane++, lanes >>= 1)
    if ((lanes & 1) && hands->left_us[lane] >= time_us)
      return true;
  return false;
}

bool
tactus_hand_flicks (const TactusHand *hand, TactusDirection direction)
{
  double dx = hand->x - hand->origin_x, dy = hand->y - hand->origin_y;
  double most = fmax (fabs (dx), fabs (dy));

  if (most < FLICK_LANES - ROUNDING_LANES)
    return false;

  switch (direction)
    {
    case TACTUS_DIRECTION_UP:
      return dy == most;
    case TACTUS_DIRECTION_DOWN:
      return -dy == most;
    case TACTUS_DIRECTION_LEFT:
      return -dx == most;
    case TACTUS_DIRECTION_RIGHT:
      return dx == most;
    default:
      return direction == TACTUS_DIRECTION_ANY;
    }
}
