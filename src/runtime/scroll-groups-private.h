/* SPDX-License-Identifier: MIT */
#pragma once

#include "scroll-map-private.h"
#include "store-private.h"

/* Notes in different scroll groups do not come into view in the order of their times. So each note
 * in a group has an "approach": the stretch of time from when it comes into view until it is due.
 * The approaches are kept in a store of their own, as if each were a long note. The notes in view
 * at any time are then those whose approaches are under way, and finding them costs the same
 * however many notes and groups there are. */

typedef struct TactusApproach TactusApproach;

struct TactusApproach
{
  TactusStoredNote span; /* First, so that the store can free it. It has its note's id. */
  TactusStoredNote *stored;
  int64_t note_end_us; /* a copy, so that a walk through a group need not read its notes */
  TactusApproach *previous, *next; /* among those of the same group */
};

typedef struct
{
  TactusScroll scroll;
  TactusApproach *first;
} TactusGameGroup;

/* Starts zeroed. Group 0 is the game's main scroll, which is not kept here. */
typedef struct
{
  TactusGameGroup *groups; /* by number */
  size_t n_groups;
  TactusStore approaches;
} TactusScrollGroups;

void tactus_groups_clear (TactusScrollGroups *groups);

/* Edits the scroll changes of a group above 0. */
TactusStatus tactus_groups_edit_scroll (TactusScrollGroups *groups, uint32_t group,
                                        const TactusScrollEdit *edit, int64_t travel_us);
/* The scroll of a group above 0. For a group that was never given one, it has a speed of 1. */
const TactusScroll *tactus_groups_get_scroll (const TactusScrollGroups *groups, uint32_t group);
/* Works out again when every note comes into view. */
void tactus_groups_set_travel_time (TactusScrollGroups *groups, int64_t travel_us);

/* Moves the notes of `store` that have those ids to a group, which may be 0. Returns false, having
 * moved none, if there is no memory. */
bool tactus_groups_move_notes (TactusScrollGroups *groups, const TactusStore *store,
                               const uint64_t *ids, size_t n_ids, uint32_t group,
                               int64_t travel_us);
/* Takes the note out of its group, if it is in one. Call this before the note is freed. */
void tactus_groups_remove_note (TactusScrollGroups *groups, TactusStoredNote *stored);
