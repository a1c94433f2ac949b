/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/json/json-reader.h"
#include "formats/json/json-writer.h"

/* What the native format's files share. */

/* Counts that are kept while a file is read, so that each is reported once at the end. */
typedef struct
{
  guint n_notes; /* With path points. */
  guint n_disagreeing_times;
  guint n_times_in_pauses;
  guint n_foreign_types;
  guint n_replaced_points;
  GPtrArray *losses; /* For what is reported at once. May be NULL. */
} TactusNativeTally;

/* The position that the object's `beat` gives, or else its `time`. With `is_end`, its `end_beat` or
 * `end_time`. Without a `timing` only beats count. */
gint64 tactus_native_read_position (const TactusJson *object, gboolean is_end,
                                    const TactusTiming *timing, TactusNativeTally *tally);
void tactus_native_write_position (TactusJsonWriter *writer, gboolean is_end, gint64 ticks,
                                   const TactusTiming *timing);

/* Both readers return NULL after a failure. */
TactusTiming *tactus_native_read_timing (const TactusJson *object, TactusNativeTally *tally);
/* The file keeps the scroll speeds in the same object as the tempo map. */
void tactus_native_write_timing (TactusJsonWriter *writer, const TactusTiming *timing,
                                 const TactusNoteList *speeds);

GArray *tactus_native_read_chart_notes (const TactusJson *array, int lanes,
                                        const TactusTiming *timing, TactusNativeTally *tally);

/* A note array of the events in the list's order, or NULL after a failure. */
GArray *tactus_native_read_events (const TactusJson *array, TactusTrack track,
                                   const TactusTiming *timing, TactusNativeTally *tally);
/* The same as a track, which is empty after a failure. */
TactusNoteList *tactus_native_read_track (const TactusJson *array, TactusTrack track,
                                          const TactusTiming *timing, TactusNativeTally *tally);
/* Reads a member that an older file may be using for something of its own. It is read only if it
 * has the form that Tactus writes. Otherwise the result is NULL, and that is no failure. */
TactusNoteList *tactus_native_try_read_track (const TactusJson *object, const char *name,
                                              TactusTrack track, const TactusTiming *timing,
                                              TactusNativeTally *tally);
/* Says why the list `name` was kept as an unknown member, if its first item has a member
 * `typical_member` and so was probably meant for Tactus. */
void tactus_native_report_unread_list (const TactusJson *object, const char *name,
                                       const char *typical_member, const GError *cause,
                                       const TactusNativeTally *tally);
void tactus_native_write_track (TactusJsonWriter *writer, const char *name, TactusTrack track,
                                const TactusNoteList *events, const TactusTiming *timing);

/* Reads a chart's list of scroll groups into the empty array `groups`. Returns FALSE, and leaves
 * the array empty, where the member is missing, empty or a game's own. */
gboolean tactus_native_try_read_scroll_groups (const TactusJson *object, const char *name,
                                               const TactusTiming *timing, GArray *groups,
                                               TactusNativeTally *tally);
void tactus_native_write_scroll_groups (TactusJsonWriter *writer, const char *name,
                                        const GArray *groups, const TactusTiming *timing);

/* `events`, `audio_shift` and a chart's `speeds` and `scroll_groups` were added to version 1 of the
 * format, in which any name was free for a game's own use. Where a file already uses one, that
 * member is kept, and Tactus writes its own under the name with this prefix. */
#define TACTUS_NATIVE_SPARE_PREFIX "tactus_"
