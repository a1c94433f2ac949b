/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/note-list.h"

/* An event is something at a position that is not played and moves no note: a scroll speed, a
 * section, or something of a game's own, such as kiai time. An event is stored as a note in lane 0,
 * and a track of events as a TactusNoteList. So events are shared between snapshots, undone,
 * compared and written to the journal by the code that does this for notes.
 *
 * Each function that returns an event by value returns one that the caller owns. Declare it with
 * g_auto (TactusNote), or hand it to a note array with g_array_append_val(). */
typedef TactusNote TactusEvent;

/* The lists that a song or a chart holds. song.h says which of the two has which. */
typedef enum
{
  TACTUS_TRACK_NOTES,
  TACTUS_TRACK_SPEEDS,   /* Scroll speeds, main or of one group. At most one at a position. */
  TACTUS_TRACK_SECTIONS, /* Named parts of the song. */
  TACTUS_TRACK_EVENTS,   /* A game's own events, of any kinds. */
} TactusTrack;

#define TACTUS_N_TRACKS (TACTUS_TRACK_EVENTS + 1)

/* Kinds of event that several games have. */
#define TACTUS_EVENT_PREVIEW "preview" /* Where a game's song list starts to play the music. */
#define TACTUS_EVENT_KIAI "kiai"
#define TACTUS_EVENT_STAR_POWER "star_power"

/* An event for TACTUS_TRACK_EVENTS. It is long where `length_ticks` is above 0. Its kind is its
 * tag, and must not be empty. Its `fields`, which may be NULL, are its property "fields". */
TactusEvent tactus_event_new (const char *kind, gint64 ticks, gint64 length_ticks,
                              const TactusProperties *fields);
gboolean tactus_event_is_kind (const TactusEvent *event, const char *kind);
const TactusProperties *tactus_event_get_fields (const TactusEvent *event);

/* From its position on, notes scroll `factor` times as fast. The factor must be finite. */
TactusEvent tactus_speed_new (gint64 ticks, double factor);
double tactus_speed_get_factor (const TactusEvent *speed);
void tactus_speed_set_factor (TactusEvent *speed, double factor);
/* Makes a track of a note array of speeds, which it sorts. Of several at one position, it keeps
 * the one that is last in the array. */
TactusNoteList *tactus_speeds_new (GArray *speeds);
/* The factor that holds at a position. It is 1 before the first speed. */
double tactus_speeds_get_factor_at (const TactusNoteList *speeds, gint64 ticks);

TactusEvent tactus_section_new (gint64 ticks, const char *name);
const char *tactus_section_get_name (const TactusEvent *section);
void tactus_section_set_name (TactusEvent *section, const char *name);

/* The first event at exactly that position, or NULL. */
const TactusEvent *tactus_events_find_at (const TactusNoteList *track, gint64 ticks);
/* The first event of that kind, or NULL. It reads the track from its start. */
const TactusEvent *tactus_events_find_kind (const TactusNoteList *track, const char *kind);
