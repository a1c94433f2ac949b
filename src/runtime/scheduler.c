/* SPDX-License-Identifier: MIT */
#include "game-private.h"

#include <stdlib.h>

#define CACHE_LINE 64
#define PREFETCH_DISTANCE 2048

static bool
activate (TactusGame *game, TactusRecord *record)
{
  TactusActive *active = tactus_pool_take (&game->pool, record);

  if (active != NULL)
    tactus_judge_reschedule (game, active);
  return active != NULL;
}

static bool
activate_under_way (TactusRecord *record, void *user_data)
{
  TactusGame *game = user_data;
  int64_t from_us = tactus_later (game->start_us, game->judged_us);

  if (record->note.end_us <= from_us)
    return true;

  TactusActive *active = tactus_pool_take (&game->pool, record);
  if (active == NULL)
    return false;
  active->state = TACTUS_GAME_NOTE_LOOSE;
  active->optional = true;
  if (record->note.type == TACTUS_GAME_NOTE_HOLD)
    tactus_hold_join (game, active);
  else
    tactus_slide_begin (active, from_us);
  tactus_judge_reschedule (game, active);
  return true;
}

static int64_t
get_upcoming_us (const TactusGame *game)
{
  if (game->upcoming == NULL || game->upcoming->note.time_us >= game->end_us)
    return TACTUS_NEVER_US;
  return game->upcoming->note.time_us;
}

/* Records loaded together lie in order in memory, which in a long chart has left the cache by the
 * time they are played. */
static void
prefetch_after (const TactusRecord *record)
{
#ifdef __GNUC__
  for (size_t offset = 0; offset < sizeof *record + CACHE_LINE; offset += CACHE_LINE)
    __builtin_prefetch ((const void *)((uintptr_t)record + PREFETCH_DISTANCE + offset));
#endif
}

TactusStatus
tactus_scheduler_activate (TactusGame *game, int64_t horizon_us)
{
  while (get_upcoming_us (game) <= horizon_us)
    {
      TactusRecord *record = game->upcoming;
      if (record->active == NULL && !activate (game, record))
        return TACTUS_STATUS_NO_MEMORY;
      game->upcoming = record->next;
      prefetch_after (record);
    }
  game->horizon_us = tactus_later (game->horizon_us, horizon_us);
  return TACTUS_STATUS_OK;
}

/* Notes are activated between the deadlines, not all beforehand, so that one long step needs no
 * larger a pool than many short ones. A note's first deadline is at most 1 µs before its time. */
TactusStatus
tactus_scheduler_catch_up (TactusGame *game, int64_t time_us)
{
  time_us = tactus_later (time_us, game->judged_us);
  for (;;)
    {
      int64_t deadline_us = tactus_pool_get_next_deadline (&game->pool);
      int64_t upcoming_us = get_upcoming_us (game);

      if (upcoming_us - 1 <= deadline_us && upcoming_us <= time_us)
        {
          if (tactus_scheduler_activate (game, upcoming_us) != TACTUS_STATUS_OK)
            return TACTUS_STATUS_NO_MEMORY;
        }
      else if (deadline_us < time_us)
        {
          game->judged_us = tactus_later (game->judged_us, deadline_us);
          tactus_judge_deadline (game, game->pool.heap[0]);
        }
      else
        break;
    }
  game->judged_us = time_us;
  return tactus_scheduler_activate (game, time_us + game->press_reach_us);
}

void
tactus_scheduler_admit (TactusGame *game, TactusRecord *record)
{
  if (record->note.time_us > game->horizon_us || record->note.time_us >= game->end_us)
    return;
  if (record->note.time_us >= tactus_later (game->start_us, game->judged_us))
    activate (game, record);
  else
    activate_under_way (record, game);
}

void
tactus_scheduler_restart (TactusGame *game)
{
  while (game->pool.n_active > 0)
    tactus_pool_give_back (&game->pool, game->pool.heap[game->pool.n_active - 1]);

  game->judged_us = -TACTUS_MAX_TIME_US;
  game->horizon_us = game->start_us - 1;
  game->upcoming = tactus_store_find_from (&game->store, game->start_us);
  for (int32_t lane = 0; lane < game->options.lanes; lane++)
    game->lane_cursors[lane] = game->upcoming;
  tactus_store_visit_under_way (&game->store, game->start_us, activate_under_way, game);
}

static int
compare_times (const void *a, const void *b)
{
  int64_t a_us = *(const int64_t *)a, b_us = *(const int64_t *)b;

  return (a_us > b_us) - (a_us < b_us);
}

/* The most notes are active just before one of them leaves, so only those moments are counted. */
void
tactus_scheduler_fill_pool (TactusGame *game)
{
  size_t n_records = game->store.n_records, i = 0;
  int64_t *ends_us = malloc ((n_records + 1) * sizeof *ends_us);

  if (ends_us == NULL)
    return;
  for (const TactusRecord *record = game->store.first; record != NULL; record = record->next)
    ends_us[i++] = record->note.end_us;
  qsort (ends_us, n_records, sizeof *ends_us, compare_times);

  int64_t linger_us =
      tactus_later (game->head_windows.closes_us, game->tail_windows.closes_us) + game->grace_us;
  const TactusRecord *unseen = game->store.first;
  size_t n_seen = 0;
  game->densest = 0;
  for (i = 0; i < n_records; i++)
    {
      int64_t now_us = ends_us[i] + linger_us;
      int64_t horizon_us =
          tactus_later (tactus_scroll_get_horizon (&game->scroll, now_us, game->travel_us),
                        now_us + game->press_reach_us);
      for (; unseen != NULL && unseen->note.time_us <= horizon_us; unseen = unseen->next)
        n_seen++;
      if (n_seen - i > game->densest)
        game->densest = n_seen - i;
    }
  free (ends_us);
  tactus_pool_reserve (&game->pool, game->densest);
}
