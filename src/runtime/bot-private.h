/* SPDX-License-Identifier: MIT */
#pragma once

#include "game-private.h"

/* One of the bot's fingers. It is up, on a long note, or resting after a note so that the lane
 * is seen to be lit. Every action happens at the time that the game is judged up to. */
typedef struct
{
  TactusGame *game;
  TactusVirtualTouch *touch;
  TactusOwner owner;
  uint64_t n_steps;
  bool down;
  double x, y;
  int64_t down_us;
  TactusRecord *record; /* the long note it is on */
  size_t next_point;    /* along that note, counting the head as 0 */
  int64_t due_us;       /* of its next action; never while it is up */
} TactusBotFinger;

/* Goes down in the lane and plays whichever note that takes. */
void tactus_bot_finger_strike (TactusBotFinger *finger, int32_t lane);
/* Picks up a long note that is under way. */
void tactus_bot_finger_join (TactusBotFinger *finger, TactusRecord *record);
/* Goes on with the note that the game says it has, or else rests. */
void tactus_bot_finger_resume (TactusBotFinger *finger);
/* Does what is due. */
void tactus_bot_finger_act (TactusBotFinger *finger);
/* Lifts without ending anyone else's slide. */
void tactus_bot_finger_lift (TactusBotFinger *finger);
/* Gets out of the lanes, if its note allows. */
void tactus_bot_finger_dodge (TactusBotFinger *finger, TactusLanes mined);
