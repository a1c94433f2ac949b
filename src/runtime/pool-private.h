/* SPDX-License-Identifier: MIT */
#pragma once

#include "record-private.h"

/* Names a key or a finger. */
typedef int64_t TactusOwner;
#define TACTUS_NOBODY INT64_MIN

/* A note in play. */
struct TactusActive
{
  TactusRecord *record;
  TactusGameNoteState state;
  TactusOwner owner; /* what took it, until that lets go */
  bool aimed_wrong;  /* a flick that another finger may take over */
  bool announced;    /* under TACTUS_PICK_UNTIL_NEXT, it has made the notes before it expire */
  bool optional;     /* joined under way and not played yet: it cannot be missed */
  bool tail_opened;  /* a slide's tail can be judged from the next microsecond on */
  bool tail_judged;
  int64_t let_go_us;
  size_t first_open_point; /* the points from here up to `next_point` are due */
  size_t next_point;

  /* The pool's links. */
  int64_t deadline_us;
  size_t heap_index;
  bool engaged;
  TactusActive *previous_engaged, *next_engaged;
  TactusActive *next_spare;
};

typedef struct TactusPoolBlock TactusPoolBlock;

/* The active notes, as a heap by deadline so that a frame in which nothing falls due looks at one
 * note. Those that input other than a press can affect are also on the engaged list. */
typedef struct
{
  TactusActive **heap;
  size_t n_active;
  size_t capacity;
  TactusActive *first_engaged, *last_engaged;
  TactusActive *spare;
  TactusPoolBlock *blocks;
} TactusPool;

void tactus_pool_clear (TactusPool *pool);
bool tactus_pool_reserve (TactusPool *pool, size_t capacity);

/* Grows if it must; NULL only without memory. The deadline starts as never. */
TactusActive *tactus_pool_take (TactusPool *pool, TactusRecord *record);
void tactus_pool_give_back (TactusPool *pool, TactusActive *active);

void tactus_pool_set_deadline (TactusPool *pool, TactusActive *active, int64_t deadline_us);
void tactus_pool_set_engaged (TactusPool *pool, TactusActive *active, bool engaged);

static inline int64_t
tactus_pool_get_next_deadline (const TactusPool *pool)
{
  return pool->n_active > 0 ? pool->heap[0]->deadline_us : TACTUS_NEVER_US;
}
