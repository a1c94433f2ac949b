/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/scroll-group.h"
#include "model/timing.h"

/* One judgement, such as Perfect: how early or late a hit may be to earn it, and what it scores. */
typedef struct
{
  char *name;
  double early_s, late_s;
  double weight;
  TactusProperties *properties;
} TactusChartGrade;

/* A chart's own judging rules, as its file gives them. Never changed once a chart holds them. */
typedef struct
{
  GArray *grades;    /* Of TactusChartGrade, best first. Owns their strings. */
  double tail_scale; /* NAN where not given. */
  char *pick;        /* NULL where not given. */
  TactusProperties *properties;
} TactusChartRules;

/* Rules without any grades, for a reader to fill in. */
TactusChartRules *tactus_chart_rules_new (void);
void tactus_chart_rules_unref (TactusChartRules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusChartRules, tactus_chart_rules_unref)

/* One difficulty of a song. It owns its members, and may be changed only while its song is a draft
 * (see song.h). */
typedef struct
{
  guint id;     /* Stays the same through edits. Unique in its song, never 0, and not saved. */
  char *name;   /* Never NULL. */
  char *author; /* Or NULL. */
  double level;
  int lanes;
  int fingers; /* How many fingers the chart is meant for, or 0 for no limit. */
  gboolean random_lanes;
  char *rules;                    /* A preset's name, or NULL. */
  TactusChartRules *custom_rules; /* Or NULL. */
  TactusTiming *timing;           /* Replaces the song's, or NULL. Read tactus_song_get_timing(). */
  TactusNoteList *notes;          /* Never NULL. */
  /* Scroll speeds that replace the song's, or NULL. Never NULL in a chart that has its own timing.
   * Read tactus_song_get_speeds(). */
  TactusNoteList *speeds;
  GArray *scroll_groups;  /* Of TactusScrollGroup, sorted by name. Never NULL. */
  TactusNoteList *events; /* A game's own events, which add to the song's. Never NULL. */
  TactusProperties *properties;
} TactusChart;

/* A chart without notes, whose id is set by tactus_song_take_chart(). `name` may be NULL. */
TactusChart *tactus_chart_new (const char *name, int lanes);
/* The copy shares the notes and events, so it is cheap. */
TactusChart *tactus_chart_copy (const TactusChart *chart);
void tactus_chart_free (TactusChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusChart, tactus_chart_free)

/* Compares everything except the id and the notes, speeds and events themselves. */
gboolean tactus_chart_fields_equal (const TactusChart *a, const TactusChart *b);

/* Both take over the caller's reference. A chart that gets its own timing stops following the
 * song's scroll speeds, whose positions belong to the song's timing. */
void tactus_chart_take_notes (TactusChart *chart, TactusNoteList *notes);
void tactus_chart_take_timing (TactusChart *chart, TactusTiming *timing);

/* Renames a group that the chart has, also in the notes and events that name it. No group may have
 * `new_name` yet. With a NULL `new_name` it removes the group: its notes then follow the main
 * speeds, and its events are deleted. */
void tactus_chart_rename_scroll_group (TactusChart *chart, const char *name, const char *new_name);

/* Notes per second, from the first note to the last. It is 0 where all notes are at one time. */
double tactus_chart_get_density (const TactusChart *chart, const TactusTiming *timing);
