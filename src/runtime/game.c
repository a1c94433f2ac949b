/* SPDX-License-Identifier: MIT */
#include "game-private.h"

#include <math.h>
#include <stdlib.h>

/* A flick is measured from where the finger was this much real time ago. */
#define FLICK_US 100000
#define FIRST_TRAVEL_US 1000000

TactusStatus
tactus_game_check_idle (const TactusGame *game)
{
  if (game == NULL)
    return TACTUS_STATUS_BAD_ARGUMENT;
  return game->tracker->busy ? TACTUS_STATUS_BUSY : TACTUS_STATUS_OK;
}

static TactusStatus
check_call (const TactusGame *game, bool arguments_are_valid)
{
  return arguments_are_valid ? tactus_game_check_idle (game) : TACTUS_STATUS_BAD_ARGUMENT;
}

static TactusInput
as_input (const TactusTouch *touch)
{
  static const TactusInputType types[][2] = {
    [TACTUS_TOUCH_ENTER] = { TACTUS_INPUT_DOWN, TACTUS_INPUT_PRESS },
    [TACTUS_TOUCH_STAY] = { TACTUS_INPUT_MOVE },
    [TACTUS_TOUCH_EXIT] = { TACTUS_INPUT_UP, TACTUS_INPUT_RELEASE },
  };

  return (TactusInput){
    .size = sizeof (TactusInput),
    .type = types[touch->state][touch->is_key],
    .time_us = touch->time_us,
    .lane = touch->is_key ? touch->area : 0,
    .finger = touch->finger,
    .x = touch->x,
    .y = touch->y,
  };
}

static void
on_touch (const TactusTouch *reported, void *user_data)
{
  TactusGame *game = user_data;
  TactusTouch touch = *reported;

  if (touch.state == TACTUS_TOUCH_STAY && touch.direction == TACTUS_DIRECTION_NONE)
    return;

  tactus_scheduler_catch_up (game, touch.time_us);
  touch.time_us = tactus_earlier (game->judged_us, TACTUS_MAX_TIME_US);
  if (game->options.on_input != NULL)
    {
      TactusInput input = as_input (&touch);
      game->options.on_input (&input, game->options.user_data);
    }
  tactus_judge_touch (game, &touch);
}

static void
scale_rules (TactusGame *game, double rate)
{
  const TactusRules *rules = game->rules;

  game->rate = rate;
  game->head_windows = tactus_windows_scale (rules, rate);
  game->tail_windows = tactus_windows_scale (rules, rate * rules->tail_scale);
  game->press_reach_us =
      tactus_later (game->head_windows.opens_us, llround ((double)rules->early_miss_us * rate));
  game->hold_gap_us = llround ((double)rules->hold_gap_us * rate);
  game->flick_us = llround (FLICK_US * rate);
}

static TactusStatus
set_up (TactusGame *game)
{
  const TactusRules *rules = game->options.rules;
  TactusTouchArea areas[TACTUS_MAX_GAME_LANES];

  for (int32_t lane = 0; lane < TACTUS_MAX_GAME_LANES; lane++)
    areas[lane] = (TactusTouchArea){ sizeof *areas, lane, lane + 1, -INFINITY, INFINITY };

  TactusStatus status = tactus_rules_copy (
      rules != NULL ? rules : tactus_rules_get_preset ("standard"), &game->rules);
  if (status != TACTUS_STATUS_OK)
    return status;
  if (tactus_tracker_new (on_touch, game, &game->tracker) != TACTUS_STATUS_OK
      || tactus_tracker_set_areas (game->tracker, areas, (size_t)game->options.lanes)
             != TACTUS_STATUS_OK
      || !tactus_presses_init (&game->presses))
    return TACTUS_STATUS_NO_MEMORY;

  game->tracker->belongs_to_game = true;
  game->travel_us = FIRST_TRAVEL_US;
  scale_rules (game, 1);
  tactus_game_seek (game, -TACTUS_MAX_TIME_US);
  game->shown_us = 0;
  return TACTUS_STATUS_OK;
}

TactusStatus
tactus_game_new (const TactusGameOptions *options, TactusGame **game)
{
  if (game == NULL || options == NULL || options->size < sizeof *options || options->lanes < 1
      || options->lanes > TACTUS_MAX_GAME_LANES)
    return TACTUS_STATUS_BAD_ARGUMENT;

  *game = calloc (1, sizeof **game);
  if (*game == NULL)
    return TACTUS_STATUS_NO_MEMORY;
  (*game)->options = *options;

  TactusStatus status = set_up (*game);
  if (status != TACTUS_STATUS_OK)
    {
      tactus_game_free (*game);
      *game = NULL;
    }
  return status;
}

TactusStatus
tactus_game_new_live (const TactusGameOptions *options, TactusGame **game)
{
  TactusStatus status = tactus_game_new (options, game);

  return status == TACTUS_STATUS_OK
             ? tactus_game_set_input_grace (*game, TACTUS_LIVE_INPUT_GRACE_US)
             : status;
}

void
tactus_game_free (TactusGame *game)
{
  if (game == NULL)
    return;
  if (game->tracker != NULL)
    game->tracker->belongs_to_game = false;
  tactus_tracker_free (game->tracker);
  tactus_presses_clear (&game->presses);
  tactus_pool_clear (&game->pool);
  tactus_store_clear (&game->store);
  tactus_scroll_clear (&game->scroll);
  tactus_groups_clear (&game->groups);
  tactus_event_queue_clear (&game->events);
  free (game->rules);
  free (game);
}

TactusStatus
tactus_game_set_events (TactusGame *game, const TactusGameEvent *events, size_t n_events,
                        TactusGameEventFunc on_event, void *user_data)
{
  TactusStatus status = check_call (game, on_event != NULL || n_events == 0);

  if (status != TACTUS_STATUS_OK)
    return status;
  game->tracker->busy = true;
  status = tactus_event_queue_set (&game->events, events, n_events, on_event, user_data);
  game->tracker->busy = false;
  return status;
}

TactusStatus
tactus_game_set_input_grace (TactusGame *game, int64_t grace_us)
{
  TactusStatus status = check_call (game, tactus_is_window (grace_us));

  if (status != TACTUS_STATUS_OK || grace_us == game->grace_us)
    return status;
  game->grace_us = grace_us;
  tactus_scheduler_fill_pool (game);
  return TACTUS_STATUS_OK;
}

TactusStatus
tactus_game_set_rate (TactusGame *game, double rate)
{
  TactusStatus status = check_call (game, tactus_is_rate (rate));

  if (status != TACTUS_STATUS_OK || rate == game->rate)
    return status;
  scale_rules (game, rate);

  /* Every deadline changes. The heap stays valid if it is emptied and its notes are put back one by
   * one. */
  size_t n_active = game->pool.n_active;
  for (game->pool.n_active = 0; game->pool.n_active < n_active;)
    tactus_judge_reschedule (game, game->pool.heap[game->pool.n_active++]);
  tactus_scheduler_fill_pool (game);
  return TACTUS_STATUS_OK;
}

TactusStatus
tactus_game_seek_range (TactusGame *game, int64_t start_us, int64_t end_us)
{
  TactusStatus status = check_call (game, tactus_is_time (start_us) && end_us >= start_us);

  if (status != TACTUS_STATUS_OK)
    return status;
  game->start_us = game->shown_us = start_us;
  game->end_us = end_us;
  game->revision++;
  tactus_presses_forget (&game->presses);
  tactus_event_queue_seek (&game->events, start_us);
  tactus_scheduler_restart (game);
  return TACTUS_STATUS_OK;
}

TactusStatus
tactus_game_seek (TactusGame *game, int64_t start_us)
{
  return tactus_game_seek_range (game, start_us, TACTUS_NEVER_US);
}

TactusStatus
tactus_game_advance (TactusGame *game, int64_t now_us)
{
  TactusStatus status = check_call (game, tactus_is_time (now_us));

  if (status != TACTUS_STATUS_OK)
    return status;
  game->shown_us = now_us;
  game->tracker->busy = true;
  tactus_event_queue_advance (&game->events, now_us);
  game->tracker->busy = false;
  status = tactus_scheduler_catch_up (game, now_us - game->grace_us);
  return status == TACTUS_STATUS_OK ? tactus_scheduler_show (game) : status;
}

TactusStatus
tactus_game_finish (TactusGame *game)
{
  TactusStatus status = tactus_game_check_idle (game);

  return status == TACTUS_STATUS_OK ? tactus_scheduler_catch_up (game, 2 * TACTUS_MAX_TIME_US)
                                    : status;
}

bool
tactus_game_is_over (const TactusGame *game)
{
  return game != NULL && game->pool.n_active == 0
         && (game->upcoming == NULL || game->upcoming->note.time_us >= game->end_us);
}

TactusStatus
tactus_game_input (TactusGame *game, const TactusInput *input)
{
  return tactus_tracker_input (tactus_game_get_tracker (game), input);
}

static bool
is_holding_in_lane (const TactusGame *game, int32_t lane)
{
  for (size_t i = 0; i < game->pool.n_active; i++)
    if (game->pool.heap[i]->state == TACTUS_GAME_NOTE_HELD
        && (tactus_stored_note_head_lanes (game->pool.heap[i]->stored)
            & tactus_lanes_span (lane, 1)))
      return true;
  return false;
}

TactusStatus
tactus_game_replay_input (TactusGame *game, const TactusInput *input)
{
  TactusStatus status = check_call (game, input != NULL && input->size >= sizeof *input);

  if (status == TACTUS_STATUS_OK && input->type == TACTUS_INPUT_PRESS
      && tactus_tracker_is_down (game->tracker, input->lane))
    {
      TactusInput release = *input;

      release.type = TACTUS_INPUT_RELEASE;
      status = tactus_game_advance (game, input->time_us);
      if (status == TACTUS_STATUS_OK && !is_holding_in_lane (game, input->lane))
        status = tactus_game_input (game, &release);
    }
  return status == TACTUS_STATUS_OK ? tactus_game_input (game, input) : status;
}

TactusTracker *
tactus_game_get_tracker (TactusGame *game)
{
  return game != NULL ? game->tracker : NULL;
}

const TactusRules *
tactus_game_get_rules (const TactusGame *game)
{
  return game != NULL ? game->rules : NULL;
}

TactusStatus
tactus_game_visit_notes (TactusGame *game, TactusGameNoteFunc visit, void *user_data)
{
  TactusStatus status = check_call (game, visit != NULL);

  if (status != TACTUS_STATUS_OK)
    return status;
  game->tracker->busy = true;
  for (size_t i = 0; i < game->pool.n_active; i++)
    visit (&game->pool.heap[i]->stored->note, game->pool.heap[i]->state, user_data);
  game->tracker->busy = false;
  return TACTUS_STATUS_OK;
}
