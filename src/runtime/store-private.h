/* SPDX-License-Identifier: MIT */
#pragma once

#include "stored-note-private.h"

/* Every note of a game, linked in three ways: a list in time order, a hash table by id, and a treap
 * (a randomly balanced search tree) in which each node knows the latest end beneath it. The treap
 * finds a time, and the long notes under way at it, in logarithmic time however long the chart or
 * its holds are. */
typedef struct
{
  TactusStoredNote *first;
  TactusStoredNote *root;
  TactusStoredNote **buckets;
  size_t n_buckets; /* a power of two */
  size_t n_notes;
  uint64_t n_inserted;
} TactusStore;

typedef bool (*TactusStoredNoteFunc) (TactusStoredNote *stored, void *user_data);

void tactus_store_clear (TactusStore *store);

/* After this, `n_more` insertions cannot fail. */
bool tactus_store_reserve (TactusStore *store, size_t n_more);
void tactus_store_insert (TactusStore *store, TactusStoredNote *stored);
/* Takes the note out without freeing it. Inserting it again cannot fail. */
void tactus_store_unlink (TactusStore *store, TactusStoredNote *stored);
/* Takes the note out and frees it. */
void tactus_store_remove (TactusStore *store, TactusStoredNote *stored);

TactusStoredNote *tactus_store_lookup (const TactusStore *store, uint64_t id);
/* The first note at `time_us` or later. */
TactusStoredNote *tactus_store_find_from (const TactusStore *store, int64_t time_us);
/* Visits, in order, those that start before `time_us` and end at it or later, for as long as
 * `visit` returns true. Returns whether it always did. */
bool tactus_store_visit_under_way (const TactusStore *store, int64_t time_us,
                                   TactusStoredNoteFunc visit, void *user_data);
