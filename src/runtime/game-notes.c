/* SPDX-License-Identifier: MIT */
#include "game-private.h"
#include "random-lanes-private.h"

#include <stdlib.h>

/* Measuring the busiest moment reads the whole chart. So it is done only for a batch that is more
 * than this fraction of the chart, and a smaller batch just adds its size to the pool. */
#define SMALL_BATCH_SHARE 8

typedef struct
{
  int64_t from_us, to_us;
} Span;

static void
widen (Span *span, const TactusStoredNote *stored)
{
  span->from_us = tactus_earlier (span->from_us, stored->note.time_us);
  span->to_us = tactus_later (span->to_us, stored->note.end_us);
}

static void
rewind_lane_cursors (TactusGame *game, TactusStoredNote *stored)
{
  for (int32_t lane = 0; stored != NULL && lane < game->options.lanes; lane++)
    if (game->lane_cursors[lane] == NULL
        || tactus_stored_note_precedes (stored, game->lane_cursors[lane]))
      game->lane_cursors[lane] = stored;
}

/* Updates everything that depends on the notes, after those within `span` have changed. */
static void
update_after_change (TactusGame *game, Span span)
{
  const TactusGameOptions *options = &game->options;

  if (options->random_lanes)
    rewind_lane_cursors (game,
                         tactus_random_lanes_assign (&game->store, options->lanes, options->seed,
                                                     span.from_us, span.to_us));
  game->upcoming = tactus_store_find_from (&game->store, game->horizon_us + 1);
  game->unseen = tactus_store_find_from (&game->store, game->in_view_us + 1);
  game->revision++;
}

static TactusStatus
store_note (TactusGame *game, const TactusGameNote *note, Span *span)
{
  TactusStoredNote *stored;

  if (tactus_store_lookup (&game->store, note->id) != NULL)
    return TACTUS_STATUS_DUPLICATE_ID;

  TactusStatus status =
      tactus_stored_note_new (note, game->options.lanes, game->options.mirror, &stored);
  if (status == TACTUS_STATUS_OK)
    {
      tactus_store_insert (&game->store, stored);
      widen (span, stored);
    }
  return status;
}

static TactusStoredNote *
find_stored (const TactusGame *game, const TactusGameNote *notes, size_t index)
{
  return tactus_store_lookup (&game->store, TACTUS_ELEMENT (TactusGameNote, notes, index)->id);
}

TactusStatus
tactus_game_add_notes (TactusGame *game, const TactusGameNote *notes, size_t n_notes)
{
  size_t refused_index;

  return tactus_game_add_notes_checked (game, notes, n_notes, &refused_index);
}

TactusStatus
tactus_game_add_notes_checked (TactusGame *game, const TactusGameNote *notes, size_t n_notes,
                               size_t *refused_index)
{
  TactusStatus status = tactus_game_check_idle (game);
  Span span = { TACTUS_NEVER_US, -TACTUS_NEVER_US };

  if (refused_index == NULL)
    return TACTUS_STATUS_BAD_ARGUMENT;
  *refused_index = n_notes;
  if (status != TACTUS_STATUS_OK || n_notes == 0)
    return status;
  if (!TACTUS_IS_ARRAY (notes, n_notes))
    return TACTUS_STATUS_BAD_ARGUMENT;
  if (!tactus_store_reserve (&game->store, n_notes))
    return TACTUS_STATUS_NO_MEMORY;

  for (size_t i = 0; i < n_notes; i++)
    {
      status = store_note (game, TACTUS_ELEMENT (TactusGameNote, notes, i), &span);
      if (status == TACTUS_STATUS_OK)
        continue;
      if (status != TACTUS_STATUS_NO_MEMORY)
        *refused_index = i;
      while (i-- > 0)
        tactus_store_remove (&game->store, find_stored (game, notes, i));
      return status;
    }

  if (n_notes > game->store.n_notes / SMALL_BATCH_SHARE)
    tactus_scheduler_fill_pool (game);
  else
    {
      game->max_active += n_notes;
      if (game->max_active > game->store.n_notes)
        game->max_active = game->store.n_notes;
      tactus_scheduler_reserve_pool (game);
    }

  update_after_change (game, span);
  rewind_lane_cursors (game, tactus_store_find_from (&game->store, span.from_us));
  for (size_t i = 0;
       i < n_notes && span.from_us <= tactus_later (game->horizon_us, game->in_view_us); i++)
    tactus_scheduler_activate_late (game, find_stored (game, notes, i));
  return TACTUS_STATUS_OK;
}

TactusStatus
tactus_game_remove_notes (TactusGame *game, const uint64_t *ids, size_t n_ids)
{
  TactusStatus status = tactus_game_check_idle (game);
  Span span = { TACTUS_NEVER_US, -TACTUS_NEVER_US };

  if (status != TACTUS_STATUS_OK || n_ids == 0)
    return status;
  if (ids == NULL)
    return TACTUS_STATUS_BAD_ARGUMENT;
  for (size_t i = 0; i < n_ids; i++)
    if (tactus_store_lookup (&game->store, ids[i]) == NULL)
      return TACTUS_STATUS_UNKNOWN_ID;

  for (size_t i = 0; i < n_ids; i++)
    {
      TactusStoredNote *stored = tactus_store_lookup (&game->store, ids[i]);
      if (stored == NULL) /* It was named twice. */
        continue;
      widen (&span, stored);
      if (stored->active != NULL)
        tactus_pool_give_back (&game->pool, stored->active);
      for (int32_t lane = 0; lane < game->options.lanes; lane++)
        if (game->lane_cursors[lane] == stored)
          game->lane_cursors[lane] = stored->next;
      tactus_groups_remove_note (&game->groups, stored);
      tactus_store_remove (&game->store, stored);
    }
  update_after_change (game, span);
  return TACTUS_STATUS_OK;
}

TactusStatus
tactus_game_skip_parts (TactusGame *game, uint64_t id, const size_t *parts, size_t n_parts)
{
  TactusStatus status = tactus_game_check_idle (game);

  if (status != TACTUS_STATUS_OK || n_parts == 0)
    return status;

  TactusStoredNote *stored = tactus_store_lookup (&game->store, id);
  if (stored == NULL)
    return TACTUS_STATUS_UNKNOWN_ID;
  if (parts == NULL || stored->note.type == TACTUS_GAME_NOTE_HOLD
      || stored->note.type == TACTUS_GAME_NOTE_MINE)
    return TACTUS_STATUS_BAD_ARGUMENT;
  for (size_t i = 0; i < n_parts; i++)
    if (parts[i] > stored->note.n_path)
      return TACTUS_STATUS_BAD_ARGUMENT;

  for (size_t i = 0; i < n_parts; i++)
    {
      stored->n_skipped += !stored->skipped[parts[i]];
      stored->skipped[parts[i]] = true;
    }
  if (stored->active != NULL)
    tactus_judge_reschedule (game, stored->active);
  game->revision++;
  return TACTUS_STATUS_OK;
}
