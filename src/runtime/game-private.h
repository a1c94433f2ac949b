/* SPDX-License-Identifier: MIT */
#pragma once

#include "event-queue-private.h"
#include "judging-rules-private.h"
#include "presses-private.h"
#include "scroll-groups-private.h"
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
  TactusPresses presses;
  TactusScroll scroll; /* the main one, which is group 0 */
  TactusScrollGroups groups;
  TactusEventQueue events;

  TactusScore score;

  /* The rules in song time, at `rate`. */
  double rate;
  TactusWindows head_windows, tail_windows;
  int64_t press_reach_us; /* how early a press can affect a note */
  int64_t hold_gap_us;
  int64_t flick_us;

  int64_t travel_us;
  int64_t grace_us;
  size_t max_active; /* at least the most notes that are ever active at once, without groups */

  int64_t start_us, end_us; /* the range being played */
  int64_t judged_us;        /* deadlines before this have been handled */
  int64_t shown_us;         /* the time last advanced to */
  /* A note is activated when a press could hit it, or earlier if it comes into view. */
  int64_t horizon_us;         /* all notes up to this time have been activated */
  TactusStoredNote *upcoming; /* the first one after the horizon */
  int64_t in_view_us;         /* the main group's notes up to this time have come into view */
  TactusStoredNote *unseen;   /* the first note of any group after that */
  /* Where the search for a press's note starts in each lane. No earlier head in that lane is still
   * waiting to be judged. */
  TactusStoredNote *lane_cursors[TACTUS_MAX_GAME_LANES];
  uint64_t revision; /* counts seeks and changes of notes, for the bot */
};

static inline bool
tactus_game_has_timed_tails (const TactusGame *game)
{
  return game->rules->tail_scale > 0;
}

/* Returns TACTUS_STATUS_BUSY inside one of the game's callbacks, where it must not be changed. */
TactusStatus tactus_game_check_idle (const TactusGame *game);

/* scheduler.c */

/* Handles every deadline before `time_us`, and activates what a press at that time could take. */
TactusStatus tactus_scheduler_catch_up (TactusGame *game, int64_t time_us);
/* Activates the notes up to `horizon_us`. */
TactusStatus tactus_scheduler_activate (TactusGame *game, int64_t horizon_us);
/* Activates the notes of every group that have come into view by `shown_us`. */
TactusStatus tactus_scheduler_show (TactusGame *game);
/* Activates a note that was just added or moved to the main group, if play has come that far. */
void tactus_scheduler_activate_late (TactusGame *game, TactusStoredNote *stored);
/* Empties the pool, and starts again at the game's `start_us`. */
void tactus_scheduler_restart (TactusGame *game);
/* Makes the pool large enough for the chart's busiest moment. If that fails, the pool grows during
 * play instead. */
void tactus_scheduler_fill_pool (TactusGame *game);
/* The same, going by `max_active` as it is. Any of the notes in groups may be in view at once. */
void tactus_scheduler_reserve_pool (TactusGame *game);

/* judge.c */

/* The note that a press in the lane would hit at `judged_us`, or NULL. */
TactusActiveNote *tactus_judge_find_target (TactusGame *game, int32_t lane);
/* Judges a key or finger that went down, moved or lifted at `judged_us`. */
void tactus_judge_touch (TactusGame *game, const TactusTouch *touch);
/* Handles the note's deadline, which `judged_us` has reached. */
void tactus_judge_deadline (TactusGame *game, TactusActiveNote *active);
/* Call this after any change to an active note. It sets the note's next deadline, or returns the
 * note to the pool if it has none. */
void tactus_judge_reschedule (TactusGame *game, TactusActiveNote *active);

/* judge-hold.c and judge-slide.c: a long note after its head */

/* Gives a hold that starts under way to any key or finger that is already down in its lane. */
void tactus_hold_join (TactusGame *game, TactusActiveNote *active);
int64_t tactus_hold_get_deadline (const TactusGame *game, const TactusActiveNote *active);
void tactus_hold_handle_deadline (TactusGame *game, TactusActiveNote *active);
void tactus_hold_let_go (TactusGame *game, TactusActiveNote *active, const TactusPress *press);
/* Returns whether the move was used as its flick. */
bool tactus_hold_follow_move (TactusGame *game, TactusActiveNote *active, const TactusPress *press);
/* Lets the press pick up a hold that nobody has. `took_another` says that it is on another note. */
void tactus_hold_try_pick_up (TactusGame *game, TactusActiveNote *active, const TactusPress *press,
                              bool took_another);

/* Opens the slide's points from `from_us` on for judging. */
void tactus_slide_begin (TactusActiveNote *active, int64_t from_us);
int64_t tactus_slide_get_deadline (const TactusGame *game, const TactusActiveNote *active);
/* Whether input can affect the slide now. Between its points, one that nobody is on is unaffected.
 */
bool tactus_slide_needs_input (const TactusActiveNote *active);
void tactus_slide_handle_deadline (TactusGame *game, TactusActiveNote *active);
/* Judges the slide's due points that the press has come near enough to. */
void tactus_slide_follow_press (TactusGame *game, TactusActiveNote *active,
                                const TactusPress *press);
/* The slide whose tail the press would play by its release, or else by its last move. May be NULL.
 */
TactusActiveNote *tactus_slide_find_ending (const TactusGame *game, const TactusPress *press,
                                            bool released);
void tactus_slide_end (TactusGame *game, TactusActiveNote *active);

/* score.c reports judgements and counts them. `point` is 0 for the head and counts along the path,
 * so a hold's tail is 1. */

void tactus_score_judge (TactusGame *game, const TactusActiveNote *active, size_t point,
                         int32_t grade);
/* Grades the part by how far its time is from `judged_us`. Returns the grade. */
int32_t tactus_score_judge_timed (TactusGame *game, const TactusActiveNote *active, size_t point);
