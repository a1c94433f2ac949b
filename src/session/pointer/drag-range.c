/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The gestures that select a stretch of time. */
#include "session/pointer/drag.h"

#include <math.h>

#include "model/grid.h"

/* A click in the ruler goes to a bar line that is this near, in pixels. A range's end sticks to one
 * that is within half of that. */
#define BAR_REACH 14

TactusRange
tactus_drag_extend_range (const TactusScene *scene, gint64 ticks, gboolean includes_line)
{
  const TactusTiming *timing = scene->geometry.timing;
  const TactusNoteList *selection = scene->target.selection;
  guint n_selected = tactus_note_list_get_length (selection);
  TactusRange range = scene->range;

  if (tactus_range_is_empty (range) && n_selected > 0)
    range = (TactusRange){ tactus_note_list_get (selection, 0)->ticks,
                           tactus_grid_next (
                               timing, tactus_note_list_get (selection, n_selected - 1)->ticks,
                               scene->snap) };
  else if (tactus_range_is_empty (range))
    range = (TactusRange){ scene->playhead_ticks, scene->playhead_ticks };
  if (ticks < range.start_ticks)
    range.start_ticks = ticks;
  else
    range.end_ticks = includes_line ? tactus_grid_next (timing, ticks, scene->snap) : ticks;
  return range;
}

/* The bar line near a time in the ruler, or else the snap line. Ranges are mostly whole bars. */
static gint64
locate_in_ruler (const TactusScene *scene, double y)
{
  gint64 bar_ticks;

  return tactus_hit_find_bar_line (&scene->geometry, y, BAR_REACH / 2.0, &bar_ticks)
             ? bar_ticks
             : tactus_scene_locate (scene, y);
}

static void
update_range (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  gint64 from_ticks =
      locate_in_ruler (scene, tactus_geometry_get_y (&scene->geometry, drag->press_s));
  gint64 to_ticks = locate_in_ruler (scene, drag->y);

  if (drag->has_travelled)
    drag->overlay.range = (TactusRange){ MIN (from_ticks, to_ticks), MAX (from_ticks, to_ticks) };
}

static void
finish_range (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  gint64 ticks = locate_in_ruler (scene, drag->y);

  if (drag->has_travelled)
    effect->range = drag->overlay.range;
  else if (drag->extends)
    effect->range = tactus_drag_extend_range (scene, ticks, FALSE);
  else
    {
      effect->scrubs = TRUE;
      effect->scrub_s = tactus_hit_find_bar_line (&scene->geometry, drag->y, BAR_REACH, &ticks)
                            ? tactus_timing_get_time_s (scene->geometry.timing, ticks)
                            : tactus_geometry_get_time_s (&scene->geometry, drag->y);
    }
}

const TactusGesture tactus_gesture_range = { update_range, finish_range, TRUE };
