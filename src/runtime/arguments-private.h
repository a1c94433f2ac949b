/* SPDX-License-Identifier: MIT */
#pragma once

#include "tactus.h"

/* Later than any deadline, and small enough to add a window to or to negate. */
#define TACTUS_NEVER_US (4 * TACTUS_MAX_TIME_US)

static inline bool
tactus_is_time (int64_t time_us)
{
  return time_us >= -TACTUS_MAX_TIME_US && time_us <= TACTUS_MAX_TIME_US;
}

static inline bool
tactus_is_window (int64_t window_us)
{
  return window_us >= 0 && window_us <= TACTUS_MAX_WINDOW_US;
}

static inline bool
tactus_is_rate (double rate)
{
  return rate >= TACTUS_MIN_GAME_RATE && rate <= TACTUS_MAX_GAME_RATE;
}

static inline int64_t
tactus_earlier (int64_t a_us, int64_t b_us)
{
  return a_us < b_us ? a_us : b_us;
}

static inline int64_t
tactus_later (int64_t a_us, int64_t b_us)
{
  return a_us > b_us ? a_us : b_us;
}

/* Checks and reads a caller's array of structs. The caller may have been compiled with a newer
 * header, whose structs are longer, so the first element's `size` is the stride. */
#define TACTUS_IS_ARRAY(array, length)                     \
  ((length) == 0                                           \
   || ((array) != NULL && (array)->size >= sizeof *(array) \
       && (array)->size % _Alignof (int64_t) == 0))
#define TACTUS_ELEMENT(Type, array, index) \
  ((const Type *)((const char *)(array) + (size_t)(index) * (array)->size))
