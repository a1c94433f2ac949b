/* SPDX-License-Identifier: MIT */
#include "game-private.h"

#define TAIL 1

static void
pick_up (TactusActive *active, const TactusHand *hand)
{
  active->state = TACTUS_GAME_NOTE_HELD;
  active->owner = hand->owner;
}

static void
finish (TactusGame *game, TactusActive *active, int32_t grade)
{
  active->tail_judged = true;
  if (grade == TACTUS_GRADE_MISS)
    active->state = TACTUS_GAME_NOTE_DROPPED;
  tactus_judge_reschedule (game, active);
}

/* A hold that appears under way goes to whatever is down in its lane already. */
void
tactus_hold_join (TactusGame *game, TactusActive *active)
{
  for (size_t i = 0; i < game->hands.n_down; i++)
    if (game->hands.down[i].lanes & tactus_record_head_lanes (active->record))
      pick_up (active, &game->hands.down[i]);
}

void
tactus_hold_offer (TactusGame *game, TactusActive *active, const TactusHand *hand,
                   bool took_another)
{
  bool in_gap = !active->optional && !tactus_game_times_tails (game);

  if ((hand->lanes & tactus_record_head_lanes (active->record)) && (in_gap || !took_another))
    {
      pick_up (active, hand);
      tactus_judge_reschedule (game, active);
    }
}

int64_t
tactus_hold_get_deadline (const TactusGame *game, const TactusActive *active)
{
  int64_t end_us = active->record->note.end_us;
  bool loose = active->state == TACTUS_GAME_NOTE_LOOSE;

  if (active->tail_judged)
    return TACTUS_NEVER_US;
  if (loose && active->optional)
    return end_us;
  if (tactus_game_times_tails (game))
    return end_us + game->tail_windows.closes_us;
  return loose ? tactus_earlier (end_us, active->let_go_us + game->hold_gap_us) : end_us;
}

void
tactus_hold_meet_deadline (TactusGame *game, TactusActive *active)
{
  bool held = active->state == TACTUS_GAME_NOTE_HELD;
  int32_t grade = TACTUS_GRADE_MISS;

  if (tactus_game_times_tails (game))
    grade = held ? game->tail_windows.n_grades - 1 : TACTUS_GRADE_MISS;
  else if (active->deadline_us == active->record->note.end_us)
    grade = 0;

  if (held || !active->optional)
    tactus_score_judge (game, active, TAIL, grade);
  finish (game, active, grade);
}

static bool
is_tail_open (const TactusGame *game, const TactusActive *active)
{
  return tactus_game_times_tails (game)
         && game->judged_us >= active->record->note.end_us - game->tail_windows.opens_us;
}

void
tactus_hold_let_go (TactusGame *game, TactusActive *active, const TactusHand *hand)
{
  bool in_run_up = active->optional && game->judged_us < game->start_us;
  bool awaits_flick = active->record->note.direction != TACTUS_DIRECTION_NONE && !hand->is_key
                      && is_tail_open (game, active);

  active->owner = TACTUS_NOBODY;
  if (in_run_up || awaits_flick || !tactus_game_times_tails (game))
    {
      active->state = TACTUS_GAME_NOTE_LOOSE;
      active->optional = in_run_up;
      active->let_go_us = game->judged_us;
      tactus_judge_reschedule (game, active);
    }
  else if (is_tail_open (game, active))
    finish (game, active, tactus_score_judge_timed (game, active, TAIL));
  else
    {
      tactus_score_judge (game, active, TAIL, TACTUS_GRADE_MISS);
      finish (game, active, TACTUS_GRADE_MISS);
    }
}

bool
tactus_hold_follow_move (TactusGame *game, TactusActive *active, const TactusHand *hand)
{
  if (is_tail_open (game, active) && tactus_hand_flicks (hand, active->record->note.direction))
    {
      finish (game, active, tactus_score_judge_timed (game, active, TAIL));
      return true;
    }
  if (!(hand->reach & tactus_record_head_lanes (active->record)))
    tactus_hold_let_go (game, active, hand);
  return false;
}
