/* SPDX-License-Identifier: MIT */
#pragma once

#include "beat-times-private.h"

/* One difficulty of one version of a file, read and checked. docs/file-format.md is the format. */

typedef struct
{
  int64_t ticks, time_us;
  int32_t lane, width;
  TactusEase ease;
  bool is_judged, is_attached;
} TactusLoadedPoint;

typedef struct
{
  TactusLevelNote note; /* first, so that a pointer to it is also a pointer to this struct */
  /* The head, and then a hold's end or a slide's path. */
  const TactusLoadedPoint *points;
  size_t n_points;
  uint64_t hash; /* of all else about the note, so that a reload sees any change */

  /* Set by the level. */
  uint32_t group; /* the number of its scroll group in the game */
  bool is_in_game;
  bool was_judged; /* its head, since the last seek */
} TactusLoadedNote;

/* The stops and speeds by which some of the notes move. */
typedef struct
{
  const char *name; /* "" for the main speeds */
  TactusScrollChange *changes;
  size_t n_changes;
} TactusLoadedGroup;

typedef struct
{
  TactusArena arena;    /* holds all that the members point to */
  TactusLevelInfo info; /* without the revision, the notes and the events */
  size_t index;         /* among the file's difficulties */
  bool has_unique_name; /* so that a replay can name it */
  bool has_random_lanes;
  int64_t audio_shift_us;
  TactusTempoMap tempo_map;
  TactusLoadedGroup *groups; /* sorted by name, so the main speeds are group 0 */
  size_t n_groups;
  TactusLoadedNote *notes; /* in the order of tactus_loaded_note_compare() */
  size_t n_notes;
  TactusLevelEvent *events; /* in time order */
  size_t n_events;
  uint64_t events_hash;
} TactusLoadedChart;

/* load-chart.c */

/* Reads the difficulty that `difficulty` names, or on a reload the one that `previous` was. `rules`
 * is a name that replaces the chart's, or NULL. Clear the chart's arena even after a failure. */
TactusStatus tactus_load_chart (const char *text, size_t length, const char *difficulty,
                                const TactusLoadedChart *previous, const char *rules,
                                TactusLoadedChart *chart, TactusLoadError *error);

/* load-rules.c */

/* Sets the rules and their name in `info`. `name` is as `rules` above. */
void tactus_load_rules (TactusTree *tree, TactusNode chart_node, const char *name,
                        TactusLevelInfo *info);
bool tactus_rules_are_equal (const TactusRules *a, const TactusRules *b);

/* load-notes.c */

void tactus_load_notes (TactusTree *tree, TactusNode chart_node, TactusLoadedChart *chart);
/* Orders notes by the position and the lane of their heads. */
int tactus_loaded_note_compare_heads (const TactusLoadedNote *a, const TactusLoadedNote *b);
/* The editor's order of notes, which refines the one above. It is 0 only for equal notes. */
int tactus_loaded_note_compare (const void *first, const void *second);

/* load-events.c */

/* Reads the song's and the chart's events. */
void tactus_load_events (TactusTree *tree, TactusNode chart_node, const TactusTempoMap *song_map,
                         TactusLoadedChart *chart);
/* A member that joined the format after its first release, given its spare name, such as
 * "tactus_events". A file has the spare name where it uses the plain one for something else. */
TactusNode tactus_load_find_later_member (const TactusTree *tree, TactusNode object,
                                          const char *spare_name);
/* Takes back a failure in such a member, which then counts as the file's own data. Returns whether
 * there was one. The tree must have been sound before the member was read. */
bool tactus_load_forgive_later_member (TactusTree *tree);

/* Fails the tree unless `list` is a list whose items each have a beat and a time. Only then is such
 * a member Tactus's own. Returns the list. */
TactusNode tactus_load_check_later_list (TactusTree *tree, TactusNode list);

/* load-scroll.c */

/* Makes the chart's groups from its stops, its main speeds and its scroll groups. `own_timing` is
 * the chart's own `timing` object, or TACTUS_NO_NODE. */
void tactus_load_scroll (TactusTree *tree, TactusNode chart_node, TactusNode own_timing,
                         TactusLoadedChart *chart);
/* The index of the group with that name, or 0 if there is none. `name` may be NULL. */
uint32_t tactus_loaded_chart_find_group (const TactusLoadedChart *chart, const char *name);

/* load-fields.c */

/* Reads an object's `fields`. */
TactusLevelFields tactus_load_fields (TactusTree *tree, TactusNode object);
uint64_t tactus_level_fields_hash (uint64_t hash, const TactusLevelFields *fields);
/* Points `fields` at a copy of itself in `arena`. Returns false if there is no memory. */
bool tactus_level_fields_move (TactusLevelFields *fields, TactusArena *arena);
