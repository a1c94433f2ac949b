/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/native/native.h"

/* What the native format's files share. */

/* Counts that run through one read, each reported once at its end. */
typedef struct
{
  guint n_notes; /* With path points. */
  guint n_disagreeing_times;
  guint n_times_in_pauses;
  guint n_foreign_types;
  guint n_replaced_points;
} TactusNativeTally;

/* The position that the object's `beat` gives, or else its `time`. With `is_end`, its `end_beat` or
 * `end_time`. Without a `timing` only beats count. */
gint64 tactus_native_read_position (const TactusJson *object, gboolean is_end,
                                    const TactusTiming *timing, TactusNativeTally *tally);
void tactus_native_write_position (TactusJsonWriter *writer, gboolean is_end, gint64 ticks,
                                   const TactusTiming *timing);

/* Both readers return NULL after a failure. */
TactusTiming *tactus_native_read_timing (const TactusJson *object, TactusNativeTally *tally);
void tactus_native_write_timing (TactusJsonWriter *writer, const TactusTiming *timing);

GArray *tactus_native_read_chart_notes (const TactusJson *array, int lanes,
                                        const TactusTiming *timing, TactusNativeTally *tally);
