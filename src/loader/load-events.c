/* SPDX-License-Identifier: MIT */
#include "loaded-chart-private.h"

#include <stdlib.h>
#include <string.h>

#define SPARE_PREFIX "tactus_"

TactusNode
tactus_load_find_later_member (const TactusTree *tree, TactusNode object, const char *spare_name)
{
  TactusNode spare = tactus_tree_find (tree, object, spare_name);

  return spare != TACTUS_NO_NODE
             ? spare
             : tactus_tree_find (tree, object, spare_name + strlen (SPARE_PREFIX));
}

bool
tactus_load_forgive_later_member (TactusTree *tree)
{
  if (tree->status != TACTUS_STATUS_BAD_FILE)
    return false;
  tree->status = TACTUS_STATUS_OK;
  return true;
}

TactusNode
tactus_load_check_later_list (TactusTree *tree, TactusNode list)
{
  list = tactus_tree_get (tree, list, NULL, TACTUS_NODE_LIST);
  TACTUS_FOR_EACH_CHILD (item, tree, list)
    {
      tactus_tree_require (tree, item, "beat");
      tactus_tree_require (tree, item, "time");
    }
  return list;
}

static TactusLevelEvent
read_event (TactusTree *tree, TactusNode object, const TactusTempoMap *map)
{
  int64_t ticks = tactus_tempo_map_read_position (map, tree, object, false), end_ticks = ticks;
  TactusLevelEvent event = { .kind = tactus_tree_get_text (tree, object, "kind") };

  event.is_long =
      tactus_tree_has (tree, object, "end_beat") || tactus_tree_has (tree, object, "end_time");
  if (event.is_long)
    end_ticks = tactus_tempo_map_read_position (map, tree, object, true);
  if (*event.kind == '\0' || end_ticks < ticks)
    tactus_tree_fail (tree, object, NULL, "This is not an event");
  event.time_us = tactus_tempo_map_get_time_us (map, ticks);
  event.end_us = tactus_tempo_map_get_time_us (map, end_ticks);
  event.beat = (double)ticks / TACTUS_LOADER_TICKS_PER_BEAT;
  event.fields = tactus_load_fields (tree, object);
  return event;
}

static void
append_events (TactusTree *tree, TactusNode list, const TactusTempoMap *map,
               TactusLoadedChart *chart)
{
  size_t n_before = chart->n_events;

  if (tree->status != TACTUS_STATUS_OK)
    return;
  list = tactus_load_check_later_list (tree, list);
  TACTUS_FOR_EACH_CHILD (object, tree, list)
    {
      TactusLevelEvent event = read_event (tree, object, map);

      event.id = (uint32_t)chart->n_events;
      /* Such an event only says how another game's file was written. */
      if (strcmp (event.kind, "file") != 0)
        chart->events[chart->n_events++] = event;
    }
  if (tactus_load_forgive_later_member (tree))
    chart->n_events = n_before;
}

static int
compare_events (const void *first, const void *second)
{
  const TactusLevelEvent *a = first, *b = second;

  return a->time_us != b->time_us ? TACTUS_COMPARE (a->time_us, b->time_us)
                                  : TACTUS_COMPARE (a->id, b->id);
}

void
tactus_load_events (TactusTree *tree, TactusNode chart_node, const TactusTempoMap *song_map,
                    TactusLoadedChart *chart)
{
  TactusNode of_song =
      tactus_load_find_later_member (tree, TACTUS_ROOT_NODE, SPARE_PREFIX "events");
  TactusNode of_chart = tactus_load_find_later_member (tree, chart_node, SPARE_PREFIX "events");
  size_t n_items =
      tactus_tree_count_children (tree, of_song) + tactus_tree_count_children (tree, of_chart);

  chart->events = tactus_tree_check_memory (
      tree, tactus_arena_allocate (tree->arena, n_items, sizeof *chart->events));
  append_events (tree, of_song, song_map, chart);
  append_events (tree, of_chart, &chart->tempo_map, chart);
  if (tree->status != TACTUS_STATUS_OK)
    return;

  qsort (chart->events, chart->n_events, sizeof *chart->events, compare_events);
  for (size_t i = 0; i < chart->n_events; i++)
    {
      const TactusLevelEvent *event = &chart->events[i];
      const int64_t values[] = { event->time_us, event->end_us, event->is_long };
      uint64_t hash = tactus_hash_bytes (chart->events_hash, values, sizeof values);

      chart->events_hash =
          tactus_level_fields_hash (tactus_hash_text (hash, event->kind), &event->fields);
    }
}
