/* SPDX-License-Identifier: MIT */
#pragma once

#include "record-private.h"

/* Every note of a game, three ways: a list in time order to play along, a table by id, and a treap
 * in which each node knows the latest end beneath it. The treap finds a time, and the long notes
 * under way at it, in logarithmic time however long the chart or its holds are. */
typedef struct
{
  TactusRecord *first;
  TactusRecord *root;
  TactusRecord **buckets;
  size_t n_buckets; /* a power of two */
  size_t n_records;
  uint64_t n_inserted;
} TactusStore;

typedef bool (*TactusRecordFunc) (TactusRecord *record, void *user_data);

void tactus_store_clear (TactusStore *store);

/* After this, `n_more` insertions cannot fail. */
bool tactus_store_reserve (TactusStore *store, size_t n_more);
void tactus_store_insert (TactusStore *store, TactusRecord *record);
/* Frees the record. */
void tactus_store_remove (TactusStore *store, TactusRecord *record);

TactusRecord *tactus_store_lookup (const TactusStore *store, uint64_t id);
/* The first record at `time_us` or later. */
TactusRecord *tactus_store_find_from (const TactusStore *store, int64_t time_us);
/* Visits, in order, those that start before `time_us` and end at it or later, for as long as
 * `visit` returns true. Returns whether it always did. */
bool tactus_store_visit_under_way (const TactusStore *store, int64_t time_us,
                                   TactusRecordFunc visit, void *user_data);
