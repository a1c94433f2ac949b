/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/bounds.h"
#include "model/note-type.h"
#include "model/properties.h"
#include "runtime/tactus.h"

/* A place that a note passes through: its head, a slide's path point, or its end. */
typedef struct
{
  gint64 ticks;
  int lane;
  int width;                          /* At least 1. */
  TactusEase ease;                    /* Curves the stretch that follows. */
  const TactusProperties *properties; /* Borrowed. Only a slide's later points have their own. */
} TactusNotePoint;

typedef struct TactusNoteDetail TactusNoteDetail;

/* A note has no id. Two notes with equal contents are the same note, so a selection or an edit
 * refers to a note by holding a copy of it.
 *
 * The parts that most notes lack (a path, a tag, properties) are in a shared, immutable `detail`.
 * The path is relative to the head, so to move a note, assign it to a local and change `ticks` and
 * `lane`: the local borrows the detail. Only the setters below need a note that owns its detail:
 * one from tactus_note_copy(), or from TACTUS_NOTE(), declared with g_auto (TactusNote). */
typedef struct
{
  gint64 ticks;
  gint64 length_ticks; /* 0 unless a hold or slide. A slide's follows from its path. */
  TactusNoteDetail *detail;
  gint16 lane;
  gint16 width;     /* At least 1. */
  guint8 type;      /* TactusNoteType */
  guint8 direction; /* TactusDirection. Never NONE on a flick; a long note ends in that flick. */
  guint8 ease;      /* TactusEase of a slide's first stretch. */
} TactusNote;

#define TACTUS_NOTE(type_, ticks_, lane_) \
  ((TactusNote){ .ticks = (ticks_), .lane = (gint16)(lane_), .width = 1, .type = (type_) })

/* The copy holds a reference to the detail, which tactus_note_clear() releases. */
TactusNote tactus_note_copy (const TactusNote *note);
void tactus_note_clear (TactusNote *note);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TactusNote, tactus_note_clear)

/* The order of a chart: by position, then lane, then every other member. */
int tactus_note_compare (const TactusNote *a, const TactusNote *b);
/* For a GHashTable keyed by TactusNote pointers. */
gboolean tactus_note_equal (gconstpointer a, gconstpointer b);
guint tactus_note_hash (gconstpointer note);

static inline gboolean
tactus_note_is_long (const TactusNote *note)
{
  return note->type == TACTUS_NOTE_HOLD || note->type == TACTUS_NOTE_SLIDE;
}

static inline gint64
tactus_note_get_end_ticks (const TactusNote *note)
{
  return note->ticks + note->length_ticks;
}

/* Point 0 is the head and the last is the end: a tap has one, a hold two, a slide two or more. */
guint tactus_note_get_n_points (const TactusNote *note);
TactusNotePoint tactus_note_get_point (const TactusNote *note, guint index);
/* An array of TactusNotePoint, to change and pass to tactus_note_set_points(). */
GArray *tactus_note_dup_points (const TactusNote *note);

/* The lanes that any point covers: from `left` up to but not including `right`. */
void tactus_note_get_lane_range (const TactusNote *note, int *left, int *right);

/* Each returns NULL where the note has no such thing. A foreign type is a type's name from a file
 * that Tactus does not know. Such a note is played as a tap. */
const char *tactus_note_get_tag (const TactusNote *note);
const char *tactus_note_get_foreign_type (const TactusNote *note);
const TactusProperties *tactus_note_get_properties (const TactusNote *note);
/* The note's `note_index`, a number that the scoredata format gives each note. Returns FALSE where
 * there is none. */
gboolean tactus_note_get_index (const TactusNote *note, gint64 *index);

/* Makes the note a slide through at least two points, head included, in order of time. */
void tactus_note_set_points (TactusNote *note, const TactusNotePoint *points, guint n_points);
/* Drops what the new type cannot have, and makes a flick without a direction an upward one. A note
 * that becomes long keeps `length_ticks`, so set that first. */
void tactus_note_set_type (TactusNote *note, TactusNoteType type);
void tactus_note_set_tag (TactusNote *note, const char *tag);
void tactus_note_set_foreign_type (TactusNote *note, const char *name);
void tactus_note_set_properties (TactusNote *note, const TactusProperties *properties);
/* Changes one property, as tactus_properties_set() does. */
void tactus_note_set_property (TactusNote *note, const char *path, TactusValue value);
void tactus_note_set_index (TactusNote *note, gint64 index);

/* A "note array" is a GArray of TactusNote that owns its notes. Adding a note copies it. */
GArray *tactus_note_array_new (void);
void tactus_note_array_add (GArray *array, const TactusNote *note);
void tactus_note_array_sort (GArray *array);
