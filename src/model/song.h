/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/chart.h"

#define TACTUS_DEFAULT_LEAD_IN_S 3.0

typedef struct
{
  gint64 ticks; /* In the song's own timing. */
  char *name;
  char *unknown;
} TactusSection;

/* Everything that a chart file holds. It owns its members.
 *
 * A song from tactus_song_new() or tactus_song_copy() is a draft, which its one holder may change.
 * Once shared it is an immutable snapshot that any thread may read. So a command is a function
 * from a song to a new song, and edit.h keeps the difference. */
typedef struct
{
  char *title, *artist; /* Never NULL. */
  char *audio, *jacket; /* Paths relative to the chart file, or absolute, or NULL. */
  GStrv stems;          /* More audio paths, or NULL. */
  char *audio_sha256;   /* Or NULL. */
  double lead_in_s;
  TactusTiming *timing; /* Never NULL. */
  GArray *sections;     /* Of TactusSection, in order. Owns their strings. */
  GPtrArray *charts;    /* Of TactusChart, which it owns. */
  char *unknown;
  /*< private >*/
  guint highest_chart_id; /* 0 until looked up. */
} TactusSong;

/* 120 BPM in 4/4, and no chart. */
TactusSong *tactus_song_new (void);
/* Shares notes and timing, so its cost does not depend on their number. */
TactusSong *tactus_song_copy (const TactusSong *song);
TactusSong *tactus_song_ref (const TactusSong *song);
void tactus_song_unref (TactusSong *song);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusSong, tactus_song_unref)

/* Replaces a string member of a draft song or chart with a copy of `text`. */
void tactus_song_set_text (char **member, const char *text);
void tactus_song_take_timing (TactusSong *song, TactusTiming *timing);
/* Appends the chart under a fresh id, and lends it back. */
TactusChart *tactus_song_take_chart (TactusSong *song, TactusChart *chart);
/* Inserts it in order, after any other at that position. */
void tactus_song_add_section (TactusSong *song, gint64 ticks, const char *name,
                              const char *unknown);

static inline TactusChart *
tactus_song_get_chart (const TactusSong *song, guint index)
{
  return g_ptr_array_index (song->charts, index);
}

/* NULL where there is no such chart. `index` may be NULL. */
TactusChart *tactus_song_find_chart (const TactusSong *song, guint id, guint *index);
/* The timing that places the chart's notes. `chart` may be NULL. */
const TactusTiming *tactus_song_get_timing (const TactusSong *song, const TactusChart *chart);
/* When the last note of any chart ends; at least 0. */
double tactus_song_get_end_s (const TactusSong *song);
/* The tempo that holds longest before the last note ends. */
double tactus_song_get_main_bpm (const TactusSong *song);

/* A copy in which one chart's notes went through tactus_note_list_apply(). */
TactusSong *tactus_song_change_notes (const TactusSong *song, guint chart_id, GArray *removed,
                                      GArray *added);

/* Compares everything but the notes, the charts' ids and order included. */
gboolean tactus_song_fields_equal (const TactusSong *a, const TactusSong *b);
/* Checks lanes, note count and times against the limits, without reading the notes. */
gboolean tactus_song_validate (const TactusSong *song, GError **error);
