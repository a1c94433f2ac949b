/* SPDX-License-Identifier: MIT */
#pragma once

#include "arguments-private.h"

typedef struct TactusScrollStretch TactusScrollStretch;

/* Song time to a position along the track, in microseconds of travel at a factor of 1. */
typedef struct
{
  TactusScrollStretch *stretches;
  size_t n_stretches;
} TactusScroll;

TactusStatus tactus_scroll_set (TactusScroll *scroll, const TactusScrollChange *changes,
                                size_t n_changes);
void tactus_scroll_clear (TactusScroll *scroll);

double tactus_scroll_get_position (const TactusScroll *scroll, int64_t time_us);

/* The time at which the track first gets over `travel_us` past the furthest it has been by
 * `now_us`. It never decreases with `now_us`, even where the track runs backwards. */
int64_t tactus_scroll_get_horizon (const TactusScroll *scroll, int64_t now_us, int64_t travel_us);
