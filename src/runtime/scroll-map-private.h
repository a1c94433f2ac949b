/* SPDX-License-Identifier: MIT */
#pragma once

#include "arguments-private.h"

typedef struct TactusScrollStretch TactusScrollStretch;

/* Maps a song time to a position along the track that the notes ride on. A position is in
 * microseconds of travel at a scroll speed of 1. */
typedef struct
{
  TactusScrollStretch *stretches;
  size_t n_stretches;
} TactusScroll;

/* Replaces the changes. If it fails, the old ones stay. */
TactusStatus tactus_scroll_set (TactusScroll *scroll, const TactusScrollChange *changes,
                                size_t n_changes);
void tactus_scroll_clear (TactusScroll *scroll);

double tactus_scroll_get_position (const TactusScroll *scroll, int64_t time_us);
/* The first song time at which the track has come as far as `position`, or TACTUS_MAX_TIME_US if it
 * never does. */
int64_t tactus_scroll_find_first_time (const TactusScroll *scroll, double position);

/* The latest song time that has come into view by `now_us`, on a screen that shows `travel_us` of
 * track. It never decreases as `now_us` grows, even where the track runs backwards. */
int64_t tactus_scroll_get_horizon (const TactusScroll *scroll, int64_t now_us, int64_t travel_us);
