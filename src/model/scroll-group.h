/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/event.h"

/* A scroll group is a named track of scroll speeds that belongs to one chart. A note that names the
 * group scrolls by those speeds instead of the chart's main ones. A note that names no group, or
 * one that its chart lacks, scrolls by the main speeds. Stops hold every group still. */
typedef struct
{
  char *name;             /* A GRefString. Never empty, and unique in its chart. */
  TactusNoteList *speeds; /* With positions in the chart's timing. Never NULL. */
  TactusProperties *properties;
} TactusScrollGroup;

#define TACTUS_MAX_SCROLL_GROUPS 10000 /* Of one chart. */

/* The property of a note that names its group. It has the same name in a chart file. */
#define TACTUS_NOTE_SCROLL_GROUP "scroll_group"
/* A game's own event that belongs to a group names it in this field, and follows its renaming. */
#define TACTUS_EVENT_SCROLL_GROUP "fields/scroll_group"

/* Returns NULL where the note names no group. */
const char *tactus_note_get_scroll_group (const TactusNote *note);
/* Puts the whole note in a group, or in none where `name` is NULL or empty. */
void tactus_note_set_scroll_group (TactusNote *note, const char *name);

/* The functions below work on a chart's `scroll_groups`: a GArray of TactusScrollGroup that owns
 * its groups and is sorted by name. A pointer to a group is valid until the array next changes. */

GArray *tactus_scroll_groups_new (void);
/* The copy shares each group's speeds. */
GArray *tactus_scroll_groups_copy (const GArray *groups);
/* Compares the names and the properties, but not the speeds. */
gboolean tactus_scroll_groups_fields_equal (const GArray *a, const GArray *b);

static inline TactusScrollGroup *
tactus_scroll_groups_get (const GArray *groups, guint index)
{
  return &g_array_index (groups, TactusScrollGroup, index);
}

/* Returns NULL where `name` is NULL or there is no such group. `index` may be NULL. */
TactusScrollGroup *tactus_scroll_groups_find (const GArray *groups, const char *name, guint *index);
/* Returns the group of that name, which is added without speeds if it is missing. Returns NULL with
 * an error where that would pass TACTUS_MAX_SCROLL_GROUPS. `name` must not be empty. */
TactusScrollGroup *tactus_scroll_groups_add (GArray *groups, const char *name, GError **error);
/* Returns `wanted` if no group has that name, and otherwise that with a free number after it. */
char *tactus_scroll_groups_dup_free_name (const GArray *groups, const char *wanted);
