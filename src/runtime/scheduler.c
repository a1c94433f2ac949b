/* SPDX-License-Identifier: MIT */
#include "game-private.h"

#include <stdlib.h>

#define CACHE_LINE 64
#define PREFETCH_DISTANCE 2048

static bool
activate (TactusGame *game, TactusStoredNote *stored)
{
  TactusActiveNote *active = tactus_pool_take (&game->pool, stored);

  if (active != NULL)
    tactus_judge_reschedule (game, active);
  return active != NULL;
}

static bool
activate_under_way (TactusStoredNote *stored, void *user_data)
{
  TactusGame *game = user_data;
  int64_t from_us = tactus_later (game->start_us, game->judged_us);

  if (stored->note.end_us <= from_us)
    return true;

  TactusActiveNote *active = tactus_pool_take (&game->pool, stored);
  if (active == NULL)
    return false;
  active->state = TACTUS_GAME_NOTE_LOOSE;
  active->optional = true;
  if (stored->note.type == TACTUS_GAME_NOTE_HOLD)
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

/* Notes loaded together lie in order in memory, which in a long chart has left the cache by the
 * time they are played. */
static void
prefetch_after (const TactusStoredNote *stored)
{
#ifdef __GNUC__
  for (size_t offset = 0; offset < sizeof *stored + CACHE_LINE; offset += CACHE_LINE)
    __builtin_prefetch ((const void *)((uintptr_t)stored + PREFETCH_DISTANCE + offset));
#endif
}

TactusStatus
tactus_scheduler_activate (TactusGame *game, int64_t horizon_us)
{
  while (get_upcoming_us (game) <= horizon_us)
    {
      TactusStoredNote *stored = game->upcoming;
      if (stored->active == NULL && !activate (game, stored))
        return TACTUS_STATUS_NO_MEMORY;
      game->upcoming = stored->next;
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

/* Activates a note that has come into view. One up to the horizon is left alone: it has been
 * activated already, and may have been judged. Returns false if there is no memory. */
static bool
show (TactusGame *game, TactusStoredNote *stored)
{
  return stored->active != NULL || stored->note.time_us <= game->horizon_us
         || stored->note.time_us >= game->end_us || activate (game, stored);
}

typedef struct
{
  TactusGame *game;
  bool has_memory;
} Showing;

static bool
show_approaching (TactusStoredNote *span, void *user_data)
{
  Showing *showing = user_data;

  /* Approaches are visited in the order of their starts, so the rest are out of view too. */
  if (span->note.time_us > showing->game->shown_us)
    return false;
  showing->has_memory = show (showing->game, ((TactusApproach *)span)->stored);
  return showing->has_memory;
}

TactusStatus
tactus_scheduler_show (TactusGame *game)
{
  int64_t in_view_us = tactus_earlier (
      tactus_scroll_get_horizon (&game->scroll, game->shown_us, game->travel_us), game->end_us);
  Showing showing = { game, true };

  if (tactus_scheduler_activate (game, game->shown_us) != TACTUS_STATUS_OK)
    return TACTUS_STATUS_NO_MEMORY;
  for (; game->unseen != NULL && game->unseen->note.time_us <= in_view_us;
       game->unseen = game->unseen->next)
    {
      if (game->unseen->scroll_group == 0 && !show (game, game->unseen))
        return TACTUS_STATUS_NO_MEMORY;
      prefetch_after (game->unseen);
    }
  game->in_view_us = tactus_later (game->in_view_us, in_view_us);
  tactus_store_visit_under_way (&game->groups.approaches, game->horizon_us + 1, show_approaching,
                                &showing);
  return showing.has_memory ? TACTUS_STATUS_OK : TACTUS_STATUS_NO_MEMORY;
}

void
tactus_scheduler_activate_late (TactusGame *game, TactusStoredNote *stored)
{
  if (stored->note.time_us > tactus_later (game->horizon_us, game->in_view_us)
      || stored->note.time_us >= game->end_us)
    return;
  if (stored->note.time_us >= tactus_later (game->start_us, game->judged_us))
    activate (game, stored);
  else
    activate_under_way (stored, game);
}

void
tactus_scheduler_restart (TactusGame *game)
{
  while (game->pool.n_active > 0)
    tactus_pool_give_back (&game->pool, game->pool.heap[game->pool.n_active - 1]);

  game->judged_us = -TACTUS_MAX_TIME_US;
  game->horizon_us = game->in_view_us = game->start_us - 1;
  game->upcoming = game->unseen = tactus_store_find_from (&game->store, game->start_us);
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

/* The count of active notes peaks just before one of them leaves, so only those moments are
 * measured. */
void
tactus_scheduler_fill_pool (TactusGame *game)
{
  size_t n_notes = game->store.n_notes, i = 0;
  int64_t *ends_us = malloc ((n_notes + 1) * sizeof *ends_us);

  if (ends_us == NULL)
    return;
  for (const TactusStoredNote *stored = game->store.first; stored != NULL; stored = stored->next)
    ends_us[i++] = stored->note.end_us;
  qsort (ends_us, n_notes, sizeof *ends_us, compare_times);

  int64_t linger_us =
      tactus_later (game->head_windows.closes_us, game->tail_windows.closes_us) + game->grace_us;
  const TactusStoredNote *unseen = game->store.first;
  size_t n_seen = 0;
  game->max_active = 0;
  for (i = 0; i < n_notes; i++)
    {
      int64_t now_us = ends_us[i] + linger_us;
      int64_t horizon_us =
          tactus_later (tactus_scroll_get_horizon (&game->scroll, now_us, game->travel_us),
                        now_us + game->press_reach_us);
      for (; unseen != NULL && unseen->note.time_us <= horizon_us; unseen = unseen->next)
        n_seen++;
      if (n_seen - i > game->max_active)
        game->max_active = n_seen - i;
    }
  free (ends_us);
  tactus_scheduler_reserve_pool (game);
}

void
tactus_scheduler_reserve_pool (TactusGame *game)
{
  size_t n_active = game->max_active + game->groups.approaches.n_notes;

  tactus_pool_reserve (&game->pool,
                       n_active < game->store.n_notes ? n_active : game->store.n_notes);
}
