/* SPDX-License-Identifier: MIT */
#pragma once

#include "store-private.h"

/* Deals random lanes to every run of overlapping notes that touches the given times. A run's deal
 * depends on its own notes and the seed alone, so it is the same whichever edits led to them.
 * Returns the first record dealt, if any. */
TactusRecord *tactus_deal_lanes (TactusStore *store, int32_t lanes, uint64_t seed, int64_t from_us,
                                 int64_t to_us);
