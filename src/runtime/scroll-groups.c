/* SPDX-License-Identifier: MIT */
#include "scroll-groups-private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void
tactus_groups_clear (TactusScrollGroups *groups)
{
  for (size_t i = 0; i < groups->n_groups; i++)
    tactus_scroll_clear (&groups->groups[i].scroll);
  free (groups->groups);
  tactus_store_clear (&groups->approaches);
  *groups = (TactusScrollGroups){ 0 };
}

static bool
reserve_group (TactusScrollGroups *groups, uint32_t group)
{
  if (group < groups->n_groups)
    return true;

  size_t n_groups = 2 * (size_t)group + 1;
  TactusGameGroup *grown = realloc (groups->groups, n_groups * sizeof *grown);

  if (grown == NULL)
    return false;
  memset (grown + groups->n_groups, 0, (n_groups - groups->n_groups) * sizeof *grown);
  groups->groups = grown;
  groups->n_groups = n_groups;
  return true;
}

/* Puts the approach in the store, starting when the first part of its note comes into view. That
 * need not be the head, because a group may scroll backwards. */
static void
schedule (TactusScrollGroups *groups, TactusApproach *approach, int64_t travel_us)
{
  const TactusGameNote *note = &approach->stored->note;
  const TactusScroll *scroll = &groups->groups[approach->stored->scroll_group].scroll;
  double nearest = fmin (tactus_scroll_get_position (scroll, note->time_us),
                         tactus_scroll_get_position (scroll, note->end_us));
  int64_t appears_us = tactus_scroll_find_first_time (scroll, nearest - (double)travel_us);

  approach->span = (TactusStoredNote){ .note = {
                                           .id = note->id,
                                           .time_us = tactus_earlier (appears_us, note->time_us),
                                           .end_us = note->time_us,
                                       } };
  tactus_store_insert (&groups->approaches, &approach->span);
}

/* Reschedules the group's notes that are in view at some time from `from_us` to `to_us`. */
static void
reschedule_group (TactusScrollGroups *groups, size_t group, int64_t from_us, int64_t to_us,
                  int64_t travel_us)
{
  for (TactusApproach *approach = groups->groups[group].first; approach != NULL;
       approach = approach->next)
    if (approach->span.note.time_us <= to_us && approach->note_end_us >= from_us)
      {
        tactus_store_unlink (&groups->approaches, &approach->span);
        schedule (groups, approach, travel_us);
      }
}

TactusStatus
tactus_groups_edit_scroll (TactusScrollGroups *groups, uint32_t group, const TactusScrollEdit *edit,
                           int64_t travel_us)
{
  if (!reserve_group (groups, group))
    return TACTUS_STATUS_NO_MEMORY;

  TactusScroll *scroll = &groups->groups[group].scroll;
  size_t n_backward_before = scroll->n_backward;
  TactusStatus status = tactus_scroll_edit (scroll, edit);

  /* The last new change holds until the next old one. From there on the track is only shifted,
   * which changes no approach, unless the track turns back to where it has been. */
  if (status == TACTUS_STATUS_OK)
    reschedule_group (groups, group, edit->from_us,
                      n_backward_before + scroll->n_backward > 0
                          ? TACTUS_NEVER_US
                          : tactus_scroll_find_next_change (scroll, edit->to_us),
                      travel_us);
  return status;
}

const TactusScroll *
tactus_groups_get_scroll (const TactusScrollGroups *groups, uint32_t group)
{
  static const TactusScroll steady;

  return group < groups->n_groups ? &groups->groups[group].scroll : &steady;
}

void
tactus_groups_set_travel_time (TactusScrollGroups *groups, int64_t travel_us)
{
  for (size_t group = 0; group < groups->n_groups; group++)
    reschedule_group (groups, group, -TACTUS_NEVER_US, TACTUS_NEVER_US, travel_us);
}

void
tactus_groups_remove_note (TactusScrollGroups *groups, TactusStoredNote *stored)
{
  if (stored->scroll_group == 0)
    return;

  TactusApproach *approach =
      (TactusApproach *)tactus_store_lookup (&groups->approaches, stored->note.id);

  if (approach->previous != NULL)
    approach->previous->next = approach->next;
  else
    groups->groups[stored->scroll_group].first = approach->next;
  if (approach->next != NULL)
    approach->next->previous = approach->previous;
  tactus_store_remove (&groups->approaches, &approach->span);
  stored->scroll_group = 0;
}

static void
add_note (TactusScrollGroups *groups, TactusApproach *approach, TactusStoredNote *stored,
          uint32_t group, int64_t travel_us)
{
  TactusApproach **first = &groups->groups[group].first;

  *approach =
      (TactusApproach){ .stored = stored, .note_end_us = stored->note.end_us, .next = *first };
  if (*first != NULL)
    (*first)->previous = approach;
  *first = approach;
  stored->scroll_group = group;
  schedule (groups, approach, travel_us);
}

/* A list of `count` blank approaches, linked by `next`, or NULL if there is no memory. */
static TactusApproach *
allocate_approaches (size_t count)
{
  TactusApproach *list = NULL;

  for (; count > 0; count--)
    {
      TactusApproach *approach = malloc (sizeof *approach);

      if (approach == NULL)
        break;
      approach->next = list;
      list = approach;
    }
  while (count > 0 && list != NULL)
    {
      TactusApproach *next = list->next;

      free (list);
      list = next;
    }
  return list;
}

bool
tactus_groups_move_notes (TactusScrollGroups *groups, const TactusStore *store, const uint64_t *ids,
                          size_t n_ids, uint32_t group, int64_t travel_us)
{
  TactusApproach *blank = NULL;

  if (group > 0 && n_ids > 0
      && (!reserve_group (groups, group) || !tactus_store_reserve (&groups->approaches, n_ids)
          || (blank = allocate_approaches (n_ids)) == NULL))
    return false;
  for (size_t i = 0; i < n_ids; i++)
    {
      TactusStoredNote *stored = tactus_store_lookup (store, ids[i]);
      TactusApproach *approach = blank;

      tactus_groups_remove_note (groups, stored);
      if (approach == NULL)
        continue;
      blank = approach->next;
      add_note (groups, approach, stored, group, travel_us);
    }
  return true;
}
