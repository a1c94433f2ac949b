/* SPDX-License-Identifier: MIT */
#include "loaded-chart-private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The largest scroll speed that the runtime takes. */
#define MAX_FACTOR 1e12
#define MAX_SCROLL_GROUPS 10000
/* Each group has its own copy of every stop, so this limits the groups times the stops. */
#define MAX_GROUP_STOPS 1000000

/* A moment at which the scroll speed changes, or a pause begins or ends. */
typedef struct
{
  int64_t time_us;
  size_t order;
  int n_pauses; /* 1 where a pause begins, -1 where it ends, and 0 for a speed */
  double factor;
} ScrollPoint;

static void
add_scroll_point (TactusBuffer *points, int64_t time_us, int n_pauses, double factor)
{
  ScrollPoint point = { time_us, points->size, n_pauses, factor };

  tactus_buffer_append (points, &point, sizeof point);
}

static int
compare_scroll_points (const void *first, const void *second)
{
  const ScrollPoint *a = first, *b = second;

  return a->time_us != b->time_us ? TACTUS_COMPARE (a->time_us, b->time_us)
                                  : TACTUS_COMPARE (a->order, b->order);
}

static void
add_speeds (TactusTree *tree, TactusNode list, const TactusTempoMap *map, TactusBuffer *points)
{
  TACTUS_FOR_EACH_CHILD (object, tree, list)
    {
      int64_t ticks = tactus_tempo_map_read_position (map, tree, object, false);
      double factor = tactus_tree_get_number (tree, object, "factor", -INFINITY, INFINITY, 1);

      tactus_tree_require (tree, object, "factor");
      add_scroll_point (points, tactus_tempo_map_get_time_us (map, ticks), 0,
                        fmax (-MAX_FACTOR, fmin (factor, MAX_FACTOR)));
    }
}

/* Returns whether the chart has a list of speeds that replaces the song's. */
static bool
add_own_speeds (TactusTree *tree, TactusNode chart_node, const TactusTempoMap *map,
                TactusBuffer *points)
{
  TactusNode list = tactus_load_find_later_member (tree, chart_node, "tactus_speeds");

  if (list == TACTUS_NO_NODE)
    return false;
  add_speeds (tree, tactus_load_check_later_list (tree, list), map, points);
  if (!tactus_load_forgive_later_member (tree))
    return true;
  points->size = 0;
  return false;
}

static void
add_pauses (const TactusTempoMap *map, TactusBuffer *points)
{
  for (size_t i = 0; i < map->n_anchors; i++)
    {
      const TactusTempoAnchor *anchor = &map->anchors[i];
      int64_t note_us = tactus_tempo_map_get_time_us (map, anchor->ticks);

      if (anchor->delay_us + anchor->stop_us == 0)
        continue;
      add_scroll_point (points, note_us - anchor->delay_us, +1, 0);
      add_scroll_point (points, note_us + anchor->stop_us, -1, 0);
    }
}

static void
make_scroll_changes (ScrollPoint *points, size_t n_points, TactusScrollChange *changes)
{
  double factor = 1;
  int n_pauses = 0;

  if (n_points > 0)
    qsort (points, n_points, sizeof *points, compare_scroll_points);
  for (size_t i = 0; i < n_points; i++)
    {
      n_pauses += points[i].n_pauses;
      if (points[i].n_pauses == 0)
        factor = points[i].factor;
      changes[i] =
          (TactusScrollChange){ sizeof *changes, points[i].time_us, n_pauses > 0 ? 0 : factor };
    }
}

/* Makes a group of the speeds in `points` and the chart's pauses, and empties `points`. */
static TactusLoadedGroup
make_group (TactusTree *tree, const char *name, TactusBuffer *points, const TactusBuffer *pauses)
{
  TactusLoadedGroup group = { name };

  if (pauses->size > 0)
    tactus_buffer_append (points, pauses->data, pauses->size);
  group.n_changes = TACTUS_BUFFER_LENGTH (points, ScrollPoint);
  group.changes = tactus_arena_allocate (tree->arena, group.n_changes, sizeof *group.changes);
  if (tactus_tree_check_memory (tree,
                                points->has_failed || pauses->has_failed ? NULL : group.changes)
      != NULL)
    make_scroll_changes (TACTUS_BUFFER_ITEMS (points, ScrollPoint), group.n_changes, group.changes);
  points->size = 0;
  return group;
}

static int
compare_groups (const void *first, const void *second)
{
  const TactusLoadedGroup *a = first, *b = second;

  return strcmp (a->name, b->name);
}

/* Adds the chart's scroll groups after the main one, unless `list` is a game's own data. */
static void
add_groups (TactusTree *tree, TactusNode list, TactusBuffer *points, const TactusBuffer *pauses,
            TactusLoadedChart *chart)
{
  list = tactus_tree_get (tree, list, NULL, TACTUS_NODE_LIST);
  if (tactus_tree_count_children (tree, list) > MAX_SCROLL_GROUPS)
    tactus_tree_fail (tree, list, NULL, "There are too many scroll groups");
  TACTUS_FOR_EACH_CHILD (object, tree, list)
    {
      tactus_tree_require (tree, object, "speeds");
      add_speeds (tree, tactus_tree_get (tree, object, "speeds", TACTUS_NODE_LIST),
                  &chart->tempo_map, points);
      chart->groups[chart->n_groups++] =
          make_group (tree, tactus_tree_get_text (tree, object, "name"), points, pauses);
    }
  qsort (chart->groups + 1, chart->n_groups - 1, sizeof *chart->groups, compare_groups);
  for (size_t i = 1; i < chart->n_groups; i++)
    if (compare_groups (&chart->groups[i - 1], &chart->groups[i]) == 0)
      tactus_tree_fail (tree, list, NULL, "Each scroll group needs a name of its own");
  if (tactus_load_forgive_later_member (tree))
    chart->n_groups = 1;
}

void
tactus_load_scroll (TactusTree *tree, TactusNode chart_node, TactusNode own_timing,
                    TactusLoadedChart *chart)
{
  const TactusTempoMap *map = &chart->tempo_map;
  TactusNode timing = own_timing != TACTUS_NO_NODE
                          ? own_timing
                          : tactus_tree_find (tree, TACTUS_ROOT_NODE, "timing");
  TactusNode groups = tactus_load_find_later_member (tree, chart_node, "tactus_scroll_groups");
  size_t n_groups = tactus_tree_count_children (tree, groups);
  TactusBuffer points = { 0 }, pauses = { 0 };

  /* A failure in the notes must not be taken for one in a later member, and forgiven. */
  if (tree->status != TACTUS_STATUS_OK)
    return;
  add_pauses (map, &pauses);
  if (own_timing != TACTUS_NO_NODE || !add_own_speeds (tree, chart_node, map, &points))
    add_speeds (tree, tactus_tree_get (tree, timing, "speeds", TACTUS_NODE_LIST), map, &points);
  if ((uint64_t)n_groups * (TACTUS_BUFFER_LENGTH (&pauses, ScrollPoint) / 2) > MAX_GROUP_STOPS)
    tactus_tree_fail (tree, groups, NULL,
                      "The scroll groups times the stops are past the limit of 1,000,000");
  chart->groups = tactus_tree_check_memory (
      tree, tactus_arena_allocate (tree->arena, 1 + n_groups, sizeof *chart->groups));
  if (chart->groups != NULL)
    chart->groups[chart->n_groups++] = make_group (tree, "", &points, &pauses);
  if (chart->groups != NULL && groups != TACTUS_NO_NODE && tree->status == TACTUS_STATUS_OK)
    add_groups (tree, groups, &points, &pauses, chart);
  tactus_buffer_clear (&points);
  tactus_buffer_clear (&pauses);
}

uint32_t
tactus_loaded_chart_find_group (const TactusLoadedChart *chart, const char *name)
{
  const TactusLoadedGroup key = { name != NULL ? name : "" };
  const TactusLoadedGroup *found =
      bsearch (&key, chart->groups, chart->n_groups, sizeof key, compare_groups);

  return found != NULL ? (uint32_t)(found - chart->groups) : 0;
}
