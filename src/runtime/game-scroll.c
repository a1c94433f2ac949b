/* SPDX-License-Identifier: MIT */

/* A game's functions that say where its notes are on the screen. */

#include "game-private.h"

TactusStatus
tactus_game_set_scroll (TactusGame *game, const TactusScrollChange *changes, size_t n_changes)
{
  return tactus_game_set_group_scroll (game, 0, changes, n_changes);
}

TactusStatus
tactus_game_set_group_scroll (TactusGame *game, uint32_t group, const TactusScrollChange *changes,
                              size_t n_changes)
{
  TactusStatus status = tactus_game_replace_group_scroll (game, group, -TACTUS_NEVER_US,
                                                          TACTUS_NEVER_US, changes, n_changes);

  if (status == TACTUS_STATUS_OK && group == 0)
    tactus_scheduler_fill_pool (game);
  return status;
}

TactusStatus
tactus_game_replace_group_scroll (TactusGame *game, uint32_t group, int64_t from_us, int64_t to_us,
                                  const TactusScrollChange *changes, size_t n_changes)
{
  const TactusScrollEdit edit = { from_us, to_us, changes, n_changes };
  TactusStatus status =
      group <= TACTUS_MAX_GAME_GROUP ? tactus_game_check_idle (game) : TACTUS_STATUS_BAD_ARGUMENT;

  if (status != TACTUS_STATUS_OK)
    return status;
  return group > 0 ? tactus_groups_edit_scroll (&game->groups, group, &edit, game->travel_us)
                   : tactus_scroll_edit (&game->scroll, &edit);
}

TactusStatus
tactus_game_set_note_group (TactusGame *game, const uint64_t *ids, size_t n_ids, uint32_t group)
{
  TactusStatus status = tactus_game_check_idle (game);

  if (status != TACTUS_STATUS_OK)
    return status;
  if (group > TACTUS_MAX_GAME_GROUP || (ids == NULL && n_ids > 0))
    return TACTUS_STATUS_BAD_ARGUMENT;
  for (size_t i = 0; i < n_ids; i++)
    if (tactus_store_lookup (&game->store, ids[i]) == NULL)
      return TACTUS_STATUS_UNKNOWN_ID;
  if (!tactus_groups_move_notes (&game->groups, &game->store, ids, n_ids, group, game->travel_us))
    return TACTUS_STATUS_NO_MEMORY;

  tactus_scheduler_reserve_pool (game);
  for (size_t i = 0; i < n_ids; i++)
    {
      TactusStoredNote *stored = tactus_store_lookup (&game->store, ids[i]);

      /* A note past the horizon is active only for being in view, which it may no longer be. */
      if (stored->note.time_us <= game->horizon_us)
        continue;
      if (stored->active != NULL)
        tactus_pool_give_back (&game->pool, stored->active);
      if (group == 0)
        tactus_scheduler_activate_late (game, stored);
    }
  return TACTUS_STATUS_OK;
}

uint32_t
tactus_game_get_note_group (const TactusGame *game, uint64_t id)
{
  const TactusStoredNote *stored = game != NULL ? tactus_store_lookup (&game->store, id) : NULL;

  return stored != NULL ? stored->scroll_group : 0;
}

TactusStatus
tactus_game_set_travel_time (TactusGame *game, int64_t travel_us)
{
  TactusStatus status = travel_us > 0 && tactus_is_time (travel_us) ? tactus_game_check_idle (game)
                                                                    : TACTUS_STATUS_BAD_ARGUMENT;

  if (status != TACTUS_STATUS_OK || travel_us == game->travel_us)
    return status;
  game->travel_us = travel_us;
  tactus_groups_set_travel_time (&game->groups, travel_us);
  tactus_scheduler_fill_pool (game);
  return TACTUS_STATUS_OK;
}

double
tactus_game_get_distance (const TactusGame *game, int64_t time_us)
{
  return tactus_game_get_group_distance (game, 0, time_us);
}

double
tactus_game_get_group_distance (const TactusGame *game, uint32_t group, int64_t time_us)
{
  if (game == NULL || !tactus_is_time (time_us))
    return 0;

  const TactusScroll *scroll =
      group > 0 ? tactus_groups_get_scroll (&game->groups, group) : &game->scroll;

  return (tactus_scroll_get_position (scroll, time_us)
          - tactus_scroll_get_position (scroll, game->shown_us))
         / (double)game->travel_us;
}
