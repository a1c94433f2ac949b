/* SPDX-License-Identifier: MIT */
#pragma once

#include "arguments-private.h"

typedef struct TactusScrollStretch TactusScrollStretch;

/* Maps a song time to a position along the track that the notes ride on. A position is in
 * microseconds of travel at a scroll speed of 1. */
typedef struct
{
  TactusScrollStretch *stretches;
  size_t n_stretches, capacity;
  size_t n_backward; /* stretches with a negative factor */
} TactusScroll;

/* Changes that take the place of all those from `from_us` up to but not including `to_us`. */
typedef struct
{
  int64_t from_us, to_us;
  const TactusScrollChange *changes;
  size_t n_changes;
} TactusScrollEdit;

/* If it fails, the old changes stay. */
TactusStatus tactus_scroll_edit (TactusScroll *scroll, const TactusScrollEdit *edit);
void tactus_scroll_clear (TactusScroll *scroll);

double tactus_scroll_get_position (const TactusScroll *scroll, int64_t time_us);
/* The time of the first change at `time_us` or later, or TACTUS_NEVER_US. */
int64_t tactus_scroll_find_next_change (const TactusScroll *scroll, int64_t time_us);
/* The first song time at which the track has come as far as `position`, or TACTUS_MAX_TIME_US if it
 * never does. */
int64_t tactus_scroll_find_first_time (const TactusScroll *scroll, double position);

/* The latest song time that has come into view by `now_us`, on a screen that shows `travel_us` of
 * track. It never decreases as `now_us` grows, even where the track runs backwards. */
int64_t tactus_scroll_get_horizon (const TactusScroll *scroll, int64_t now_us, int64_t travel_us);
