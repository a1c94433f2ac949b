/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* What the timing list shows: a chart's tempos, meters, stops, scroll speeds and sections that pass
 * a filter, in order of time. Following an edit costs what the edit changed, however long the list
 * is. It makes no GTK call. */
typedef struct TactusPointList TactusPointList;

/* One item. Exactly one of the first three members is set. All are borrowed from the song. */
typedef struct
{
  const TactusTimingPoint *timing_point;
  const TactusEvent *speed, *section;
  const char *group;          /* The scroll group of a speed, or NULL for the main speeds. */
  const TactusTiming *timing; /* The timing that `ticks` is in. */
  gint64 ticks;
} TactusListedPoint;

/* It is empty until it is given a song. */
TactusPointList *tactus_point_list_new (void);
void tactus_point_list_free (TactusPointList *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusPointList, tactus_point_list_free)

/* Lists the points of one of the song's charts. Returns FALSE if every item still reads the same,
 * as after an edit of notes. */
gboolean tactus_point_list_show (TactusPointList *self, const TactusSong *song,
                                 const TactusChart *chart);
/* point-filter.h describes the text. */
void tactus_point_list_set_filter (TactusPointList *self, const char *text);

guint tactus_point_list_get_length (const TactusPointList *self);
/* The item is valid until the list is next given a song or a filter. */
TactusListedPoint tactus_point_list_get (const TactusPointList *self, guint index);
/* How many items are at or before that position of the chart. */
guint tactus_point_list_count_to (const TactusPointList *self, gint64 ticks);

/* What kind of point it is, and its value with its unit or its name. Both are translated. */
const char *tactus_listed_point_get_kind (const TactusListedPoint *point);
char *tactus_listed_point_dup_value (const TactusListedPoint *point);
