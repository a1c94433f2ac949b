/* SPDX-License-Identifier: MIT */
#pragma once

#include "pool-private.h"

/* A key or finger that is down. */
typedef struct
{
  TactusOwner owner;
  bool is_key;
  TactusLanes lanes;          /* the one it is in, if any */
  TactusLanes reach;          /* with a finger's half lane of slack */
  TactusLanes previous_reach; /* before its last move */
  double x, y;
  double origin_x, origin_y; /* where a flick is measured from */
  uint64_t first_sample;     /* earlier samples of the trail are not this finger's */
} TactusHand;

typedef struct TactusTrailSample TactusTrailSample;

/* What is down where, as of the input being judged. Recent moves wait in one ring, the trail, and
 * each becomes its finger's origin when it is old enough. */
typedef struct
{
  TactusHand down[TACTUS_MAX_TOUCHES];
  size_t n_down;
  TactusLanes lanes, reach;
  int64_t left_us[TACTUS_MAX_GAME_LANES]; /* when each lane was last within reach */
  TactusTrailSample *trail;
  size_t trail_capacity; /* a power of two */
  uint64_t first_sample, end_sample;
} TactusHands;

static inline TactusOwner
tactus_owner_of (const TactusTouch *touch)
{
  return touch->is_key ? (INT64_C (1) << 32) + touch->area : touch->finger;
}

bool tactus_hands_init (TactusHands *hands);
void tactus_hands_clear (TactusHands *hands);

/* Forgets the past, for a seek. What is down stays down. */
void tactus_hands_forget (TactusHands *hands);

TactusHand *tactus_hands_find (TactusHands *hands, TactusOwner owner);

/* Follows a report of the tracker, and returns the hand as it is after it, or was if it lifted. */
TactusHand tactus_hands_apply (TactusHands *hands, const TactusTouch *touch);

/* Makes each finger's origin the place where it was at `time_us`, or went down if later. */
void tactus_hands_move_origins (TactusHands *hands, int64_t time_us);
/* Uses up a flick, so that the next one is measured from here. */
void tactus_hands_restart_flick (TactusHands *hands, TactusOwner owner);

/* Whether any of the lanes has been within reach at `time_us` or since. */
bool tactus_hands_have_reached (const TactusHands *hands, TactusLanes lanes, int64_t time_us);

/* Whether the finger is far enough from its origin for a flick that way. */
bool tactus_hand_flicks (const TactusHand *hand, TactusDirection direction);
