/* SPDX-License-Identifier: MIT */
#pragma once

#include "hands-private.h"
#include "rules-private.h"
#include "scroll-private.h"
#include "store-private.h"
#include "tracker-private.h"

/* A game runs on events, not frames: inputs and the notes' deadlines are handled in the order of
 * their own times, and a frame only says how far to go. So no result depends on the frame rate. */
struct TactusGame
{
  TactusGameOptions options;
  TactusRules *rules;
  TactusTracker *tracker;
  TactusStore store;
  TactusPool pool;
  TactusHands hands;
  TactusScroll scroll;

  TactusScore score;

  /* The rules in song time, at `rate`. */
  double rate;
  TactusWindows head_windows, tail_windows;
  int64_t press_reach_us; /* how early a press can affect a note */
  int64_t hold_gap_us;
  int64_t flick_us;

  int64_t travel_us;
  int64_t grace_us;
  size_t densest; /* no fewer than the most notes ever active at once */

  int64_t start_us, end_us; /* the range being played */
  int64_t judged_us;        /* deadlines before this have been handled */
  int64_t shown_us;         /* the time last advanced to */
  int64_t horizon_us;       /* notes up to this time have been activated */
  TactusRecord *upcoming;   /* the first one after the horizon */
  /* For each lane, a record before which no head in that lane is open. */
  TactusRecord *lane_cursors[TACTUS_MAX_GAME_LANES];
  uint64_t revision; /* counts seeks and changes of notes, for the bot */
};

static inline bool
tactus_game_times_tails (const TactusGame *game)
{
  return game->rules->tail_scale > 0;
}

/* OK if the game may be changed now. */
TactusStatus tactus_game_check_idle (const TactusGame *game);

/* scheduler.c */

/* Handles every deadline before `time_us`, and activates what a press at that time could take. */
TactusStatus tactus_scheduler_catch_up (TactusGame *game, int64_t time_us);
/* Activates the notes up to `horizon_us`. */
TactusStatus tactus_scheduler_activate (TactusGame *game, int64_t horizon_us);
/* Brings in a record that was added behind the horizon. */
void tactus_scheduler_admit (TactusGame *game, TactusRecord *record);
void tactus_scheduler_restart (TactusGame *game);
/* Fills the pool for the chart's densest stretch. Failing is harmless: it grows in play instead. */
void tactus_scheduler_fill_pool (TactusGame *game);

/* judge.c */

/* The note that a press in the lane would take at the time judged up to. */
TactusActive *tactus_judge_pick (TactusGame *game, int32_t lane);
void tactus_judge_touch (TactusGame *game, const TactusTouch *touch);
void tactus_judge_deadline (TactusGame *game, TactusActive *active);
/* After any change to an active note: sets its next deadline, or gives it back if it has none. */
void tactus_judge_reschedule (TactusGame *game, TactusActive *active);

/* judge-hold.c and judge-slide.c: a long note after its head */

void tactus_hold_join (TactusGame *game, TactusActive *active);
int64_t tactus_hold_get_deadline (const TactusGame *game, const TactusActive *active);
void tactus_hold_meet_deadline (TactusGame *game, TactusActive *active);
void tactus_hold_let_go (TactusGame *game, TactusActive *active, const TactusHand *hand);
/* Returns whether the move was used as its flick. */
bool tactus_hold_follow_move (TactusGame *game, TactusActive *active, const TactusHand *hand);
void tactus_hold_offer (TactusGame *game, TactusActive *active, const TactusHand *hand,
                        bool took_another);

void tactus_slide_begin (TactusActive *active, int64_t from_us);
int64_t tactus_slide_get_deadline (const TactusGame *game, const TactusActive *active);
/* Between its points, a slide that nobody is on need not be looked at. */
bool tactus_slide_heeds_input (const TactusActive *active);
void tactus_slide_meet_deadline (TactusGame *game, TactusActive *active);
void tactus_slide_follow_hand (TactusGame *game, TactusActive *active, const TactusHand *hand);
/* The slide that the hand's release, or else its last move, would end. */
TactusActive *tactus_slide_find_ending (const TactusGame *game, const TactusHand *hand,
                                        bool released);
void tactus_slide_end (TactusGame *game, TactusActive *active);

/* score.c: `point` is 0 for the head and counts along the path; a hold's tail is 1. */

void tactus_score_judge (TactusGame *game, const TactusActive *active, size_t point, int32_t grade);
/* Grades the part by how far it is from the time judged up to. Returns the grade. */
int32_t tactus_score_judge_timed (TactusGame *game, const TactusActive *active, size_t point);
