/* SPDX-License-Identifier: MIT */
#include "loaded-chart-private.h"

#include <stdlib.h>
#include <string.h>

#define MAX_NOTES_AND_POINTS 250000

/* In the order of their enums. Those of directions and eases start with "none", which has no name.
 */
static const char *const type_names[] = { "tap", "flick", "hold", "slide", "mine", NULL };
static const char *const direction_names[] = { "any", "up", "down", "left", "right", NULL };
static const char *const ease_names[] = { "in", "out", NULL };

static bool
has_tag_word (const char *tag, const char *word)
{
  while (*tag != '\0')
    {
      size_t length = 0;

      while (tag[length] != '\0' && tag[length] != ' ')
        length++;
      if (tactus_is_word (tag, length, word))
        return true;
      tag += length + (tag[length] == ' ');
    }
  return false;
}

/* These members are a game's own data unless they are exactly `true`. */
static bool
is_true (TactusTree *tree, TactusNode object, const char *name)
{
  TactusNode node = tactus_tree_find (tree, object, name);

  return node != TACTUS_NO_NODE && tree->nodes[node].type == TACTUS_NODE_BOOLEAN
         && tactus_tree_get_boolean (tree, node, NULL);
}

/* This member is a game's own data unless it is text. */
static const char *
read_scroll_group (TactusTree *tree, TactusNode object)
{
  TactusNode node = tactus_tree_find (tree, object, "scroll_group");

  return node != TACTUS_NO_NODE && tree->nodes[node].type == TACTUS_NODE_TEXT
             ? tactus_tree_get_text (tree, node, NULL)
             : "";
}

static TactusLoadedPoint
read_point (TactusTree *tree, TactusNode object, const TactusLoadedChart *chart)
{
  TactusLoadedPoint point = { .is_judged = true };
  int32_t lanes = chart->info.lanes;

  point.ticks = tactus_tempo_map_read_position (&chart->tempo_map, tree, object, false);
  tactus_tree_require (tree, object, "lane");
  point.lane = tactus_tree_get_integer (tree, object, "lane", INT32_MIN, INT32_MAX, 0);
  point.width = tactus_tree_get_integer (tree, object, "width", 0, TACTUS_MAX_GAME_LANES, 1);
  point.width = point.width > 0 ? point.width : 1;

  bool starts_inside = point.lane >= 0 && point.lane < lanes;

  if (!starts_inside || point.lane + point.width > lanes)
    tactus_tree_fail (
        tree, object, starts_inside ? "width" : "lane", "%d is outside the chart's %d lane%s",
        (int)(starts_inside ? point.width : point.lane), (int)lanes, lanes > 1 ? "s" : "");
  return point;
}

static TactusEase
read_ease (TactusTree *tree, TactusNode object)
{
  return (TactusEase)(tactus_tree_get_choice (tree, object, "ease", ease_names, -1) + 1);
}

static void
read_type (TactusTree *tree, TactusNode object, TactusLevelNote *note)
{
  note->own_type = tactus_tree_get_text (tree, object, "type");
  for (int type = 0; type_names[type] != NULL; type++)
    if (tactus_is_word (note->own_type, strlen (note->own_type), type_names[type]))
      {
        note->type = (TactusGameNoteType)type;
        note->own_type = "";
      }
}

/* Fills in `points` after the head, from the path or else from the end's position. */
static void
read_later_points (TactusTree *tree, TactusNode object, TactusNode path,
                   const TactusLoadedChart *chart, TactusLoadedPoint *points)
{
  TactusLoadedPoint *point = points;

  TACTUS_FOR_EACH_CHILD (item, tree, path)
    {
      *++point = read_point (tree, item, chart);
      point->ease = read_ease (tree, item);
      if (tree->nodes[item].next != TACTUS_NO_NODE)
        {
          point->is_judged = !is_true (tree, item, "hidden");
          point->is_attached = is_true (tree, item, "attached");
        }
      if (point->ticks < point[-1].ticks)
        tactus_tree_fail (tree, item, NULL, "The note runs backwards in time");
    }
  if (point > points)
    return;

  points[1] = points[0];
  points[1].ease = TACTUS_EASE_NONE;
  points[1].ticks = tactus_tempo_map_read_position (&chart->tempo_map, tree, object, true);
  if (points[1].ticks < points[0].ticks)
    tactus_tree_fail (tree, object,
                      tactus_tree_has (tree, object, "end_beat") ? "end_beat" : "end_time",
                      "The note runs backwards in time");
}

/* docs/rules.md lists the words that leave parts of a note unjudged. */
static void
apply_tag (TactusLevelNote *note, TactusLoadedPoint *points, size_t n_points)
{
  bool is_long = n_points > 1;

  note->is_played = note->type == TACTUS_GAME_NOTE_MINE
                    || !has_tag_word (note->tag, is_long ? "guide" : "marker");
  if (is_long)
    {
      points[0].is_judged = !has_tag_word (note->tag, "hidden-start");
      points[n_points - 1].is_judged = !has_tag_word (note->tag, "hidden-end");
    }
  for (size_t i = 0; i < n_points; i++)
    points[i].is_judged &= note->is_played;
}

static uint64_t
hash_note (const TactusLoadedNote *loaded)
{
  uint64_t hash = tactus_hash_text (TACTUS_HASH_START, loaded->note.own_type);

  hash = tactus_hash_text (hash, loaded->note.scroll_group);
  for (size_t i = 0; i < loaded->n_points; i++)
    {
      const TactusLoadedPoint *point = &loaded->points[i];
      const int64_t values[] = { point->time_us, point->is_judged, point->is_attached };

      hash = tactus_hash_bytes (hash, values, sizeof values);
    }
  return tactus_level_fields_hash (hash, &loaded->note.fields);
}

static TactusLoadedNote
read_note (TactusTree *tree, TactusNode object, const TactusLoadedChart *chart)
{
  TactusLevelNote note = { 0 };
  TactusLoadedPoint head = read_point (tree, object, chart);

  read_type (tree, object, &note);

  bool is_slide = note.type == TACTUS_GAME_NOTE_SLIDE;
  bool is_long = is_slide || note.type == TACTUS_GAME_NOTE_HOLD;
  bool is_flick = note.type == TACTUS_GAME_NOTE_FLICK;
  TactusNode path =
      is_slide ? tactus_tree_get (tree, object, "path", TACTUS_NODE_LIST) : TACTUS_NO_NODE;
  size_t n_path = tactus_tree_count_children (tree, path);
  size_t n_points = 1 + (n_path > 0 ? n_path : is_long);
  TactusLoadedPoint *points = tactus_tree_check_memory (
      tree, tactus_arena_allocate (tree->arena, n_points, sizeof *points));

  if (points == NULL)
    return (TactusLoadedNote){ 0 };
  points[0] = head;
  if (is_slide)
    points[0].ease = read_ease (tree, object);
  if (is_long)
    read_later_points (tree, object, path, chart, points);
  if (is_long || is_flick)
    note.direction = (TactusDirection)(tactus_tree_get_choice (tree, object, "direction",
                                                               direction_names, is_flick ? 0 : -1)
                                       + 1);
  for (size_t i = 0; i < n_points; i++)
    points[i].time_us = tactus_tempo_map_get_time_us (&chart->tempo_map, points[i].ticks);

  note.time_us = points[0].time_us;
  note.end_us = points[n_points - 1].time_us;
  note.beat = (double)head.ticks / TACTUS_LOADER_TICKS_PER_BEAT;
  note.lane = head.lane;
  note.width = head.width;
  note.tag = tactus_tree_get_text (tree, object, "tag");
  note.scroll_group = read_scroll_group (tree, object);
  note.fields = tactus_load_fields (tree, object);
  apply_tag (&note, points, n_points);

  TactusLoadedNote loaded = { note, points, n_points };

  loaded.hash = hash_note (&loaded);
  return loaded;
}

int
tactus_loaded_note_compare_heads (const TactusLoadedNote *a, const TactusLoadedNote *b)
{
  int order = TACTUS_COMPARE (a->points->ticks, b->points->ticks);

  return order != 0 ? order : TACTUS_COMPARE (a->note.lane, b->note.lane);
}

static int
compare_points (const TactusLoadedPoint *a, const TactusLoadedPoint *b)
{
  int order = TACTUS_COMPARE (a->ticks, b->ticks);

  order = order != 0 ? order : TACTUS_COMPARE (a->lane, b->lane);
  order = order != 0 ? order : TACTUS_COMPARE (a->width, b->width);
  return order != 0 ? order : TACTUS_COMPARE (a->ease, b->ease);
}

int
tactus_loaded_note_compare (const void *first, const void *second)
{
  const TactusLoadedNote *a = first, *b = second;
  int order = tactus_loaded_note_compare_heads (a, b);

  order = order != 0 ? order : TACTUS_COMPARE (a->note.type, b->note.type);
  if (order == 0)
    order = TACTUS_COMPARE (a->points[a->n_points - 1].ticks, b->points[b->n_points - 1].ticks);
  order = order != 0 ? order : TACTUS_COMPARE (a->note.width, b->note.width);
  order = order != 0 ? order : TACTUS_COMPARE (a->note.direction, b->note.direction);
  order = order != 0 ? order : TACTUS_COMPARE (a->points->ease, b->points->ease);
  order = order != 0 ? order : TACTUS_COMPARE (a->n_points, b->n_points);
  for (size_t i = 1; order == 0 && i < a->n_points; i++)
    order = compare_points (&a->points[i], &b->points[i]);
  order = order != 0 ? order : strcmp (a->note.tag, b->note.tag);
  return order != 0 ? order : TACTUS_COMPARE (a->hash, b->hash);
}

void
tactus_load_notes (TactusTree *tree, TactusNode chart_node, TactusLoadedChart *chart)
{
  TactusNode list = tactus_tree_get (tree, chart_node, "notes", TACTUS_NODE_LIST);
  size_t n_items = tactus_tree_count_children (tree, list);

  tactus_tree_require (tree, chart_node, "notes");
  TACTUS_FOR_EACH_CHILD (object, tree, list)
    n_items += tactus_tree_count_children (tree, tactus_tree_find (tree, object, "path"));
  if (n_items > MAX_NOTES_AND_POINTS)
    tactus_tree_fail (tree, list, NULL,
                      "The chart is past the limit of 250,000 notes and path points");

  chart->notes = tactus_tree_check_memory (
      tree, tactus_arena_allocate (tree->arena, tactus_tree_count_children (tree, list),
                                   sizeof *chart->notes));
  TACTUS_FOR_EACH_CHILD (object, tree, list)
    chart->notes[chart->n_notes++] = read_note (tree, object, chart);
  if (tree->status == TACTUS_STATUS_OK)
    qsort (chart->notes, chart->n_notes, sizeof *chart->notes, tactus_loaded_note_compare);
}
