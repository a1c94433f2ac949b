/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The gestures in the graph of scroll speeds. They are those of notes, with the speed in place of
 * the lane. */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/select.h"
#include "model/commands/speeds.h"
#include "model/commands/transform.h"
#include "session/pointer/drag.h"
#include "session/pointer/speed-curve.h"

/* A drag along one axis wanders this far along the other without changing anything there. */
#define SLACK_PX 6

/* Makes the overlay show `outcome`, which it frees. */
static void
show_outcome (TactusDrag *drag, const TactusScene *scene, TactusOutcome *outcome)
{
  g_autoptr (TactusOutcome) shown = outcome;
  TactusTarget target = scene->target;

  target.song = shown->song;
  tactus_note_list_replace (&drag->overlay.speeds,
                            tactus_note_list_ref (tactus_target_get_speeds (&target)));
  tactus_note_list_replace (&drag->overlay.speed_selection,
                            g_steal_pointer (&shown->speed_selection));
}

static TactusOutcome *
place_point (TactusDrag *drag, const TactusScene *scene)
{
  g_autoptr (GArray) points = tactus_note_array_new ();
  gint64 ticks = drag->has_travelled ? tactus_scene_locate (scene, drag->y) : drag->press_ticks;
  double seen = tactus_speed_curve_get_speed (&scene->geometry, drag->x);
  TactusEvent speed =
      tactus_speed_new (ticks, seen / tactus_speed_curve_get_tempo_factor (scene, ticks));

  drag->overlay.shown_speed = (TactusShownSpeed){ TRUE, ticks, seen };
  g_array_append_val (points, speed);
  return tactus_command_replace_speeds (&scene->target, NULL, points);
}

static void
update_place (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  show_outcome (drag, scene, place_point (drag, scene));
}

static void
finish_place (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  effect->label = _ ("Place Scroll Speed");
  effect->outcome = place_point (drag, scene);
}

const TactusGesture tactus_gesture_place_speed = { update_place, finish_place, TRUE };

/* Moves the grabbed point to the pointer, and with it the other selected points. All move as far in
 * time, and their speeds change by as much. While the drag goes on, only those in view need to
 * move. */
static TactusOutcome *
move_points (TactusDrag *drag, const TactusScene *scene, gboolean is_only_in_view)
{
  const TactusGeometry *geometry = &scene->geometry;
  const TactusEvent *grabbed = drag->hit.speed;
  const TactusNoteList *selection = scene->speed_graph->selection;
  g_autoptr (TactusNoteList) moving = tactus_note_list_find (selection, grabbed, NULL)
                                          ? tactus_note_list_ref (selection)
                                          : tactus_note_list_new_single (grabbed);
  double rise = tactus_geometry_get_y (geometry, drag->press_s) - drag->y;
  double old_seen = tactus_speed_curve_get_seen (scene, grabbed);
  double seen = fabs (drag->x - drag->press_x) < SLACK_PX && !drag->has_moved_aside
                    ? old_seen
                    : tactus_speed_curve_get_speed (geometry, drag->x);
  gint64 delta_ticks =
      fabs (rise) < SLACK_PX
          ? 0
          : tactus_scene_locate (scene,
                                 tactus_geometry_get_ticks_y (geometry, grabbed->ticks) - rise)
                - grabbed->ticks;
  int no_lanes = 0;

  drag->has_moved_aside |= seen != old_seen;
  tactus_clamp_move (moving, 1, tactus_get_move_floor_ticks (geometry->timing), &delta_ticks,
                     &no_lanes);
  drag->overlay.shown_speed = (TactusShownSpeed){ TRUE, grabbed->ticks + delta_ticks, seen };
  if (is_only_in_view)
    {
      TactusRange view;

      tactus_geometry_get_visible_ticks (geometry, &view.start_ticks, &view.end_ticks);
      view.start_ticks -= MAX (delta_ticks, 0);
      view.end_ticks -= MIN (delta_ticks, 0);
      tactus_note_list_replace (&moving, tactus_select_range (moving, view));
    }

  g_autoptr (GArray) moved = tactus_note_list_dup_array (moving);

  for (guint i = 0; i < moved->len; i++)
    {
      TactusEvent *speed = &g_array_index (moved, TactusEvent, i);
      double above_grabbed = tactus_speed_curve_get_seen (scene, speed) - old_seen;

      speed->ticks += delta_ticks;
      if (seen != old_seen)
        tactus_speed_set_factor (speed,
                                 round ((seen + above_grabbed) * 1e6) / 1e6
                                     / tactus_speed_curve_get_tempo_factor (scene, speed->ticks));
    }
  return tactus_command_replace_speeds (&scene->target, moving, moved);
}

static void
update_move (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  if (drag->has_travelled)
    show_outcome (drag, scene, move_points (drag, scene, TRUE));
}

static void
select_hit (const TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  effect->speed_selection = tactus_drag_pick (drag, scene->speed_graph->selection, drag->hit.speed);
}

static void
finish_move (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  if (drag->has_travelled)
    {
      effect->label = _ ("Move Scroll Speeds");
      effect->outcome = move_points (drag, scene, FALSE);
    }
  else if (drag->is_double && !drag->adds)
    {
      effect->edits_marker = TRUE;
      effect->marker =
          (TactusMarker){ .speed = drag->hit.speed, .ticks = drag->hit.speed->ticks, .y = drag->y };
    }
  else
    select_hit (drag, scene, effect);
}

const TactusGesture tactus_gesture_move_speeds = { update_move, finish_move, TRUE };

static void
finish_box (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  const TactusOverlay *overlay = &drag->overlay;
  const TactusTiming *timing = scene->geometry.timing;
  TactusNoteIter iter = tactus_note_list_iterate_range (
      scene->speed_graph->speeds, tactus_timing_get_ticks (timing, overlay->box_s[0]),
      tactus_timing_get_ticks (timing, overlay->box_s[1]));
  g_autoptr (GArray) inside = tactus_note_array_new ();

  if (!drag->has_travelled)
    {
      select_hit (drag, scene, effect);
      return;
    }
  for (const TactusEvent *speed; (speed = tactus_note_iter_next (&iter)) != NULL;)
    if (tactus_speed_curve_get_point_x (scene, speed) >= overlay->box_x[0]
        && tactus_speed_curve_get_point_x (scene, speed) <= overlay->box_x[1])
      tactus_note_array_add (inside, speed);
  effect->speed_selection = tactus_drag_pick_all (drag, scene->speed_graph->selection, inside);
}

const TactusGesture tactus_gesture_box_speeds = { tactus_drag_update_box, finish_box, TRUE };

/* The points that a right-drag has passed, whatever their speeds, or the one that was clicked. */
static TactusOutcome *
erase_points (const TactusDrag *drag, const TactusScene *scene)
{
  gint64 from_ticks = tactus_timing_get_ticks (scene->geometry.timing, drag->press_s);
  gint64 to_ticks = tactus_geometry_get_ticks (&scene->geometry, drag->y);
  g_autoptr (TactusNoteList) erased =
      drag->has_travelled ? tactus_select_range (scene->speed_graph->speeds,
                                                 (TactusRange){ MIN (from_ticks, to_ticks),
                                                                MAX (from_ticks, to_ticks) + 1 })
                          : tactus_note_list_new_single (drag->hit.speed);

  return tactus_command_replace_speeds (&scene->target, erased, NULL);
}

static void
update_erase (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  if (drag->has_travelled)
    show_outcome (drag, scene, erase_points (drag, scene));
}

static void
finish_erase (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  const TactusNoteList *selection = scene->speed_graph->selection;

  effect->opens_menu =
      !drag->has_travelled
      && (drag->hit.speed == NULL || tactus_range_contains (scene->range, drag->hit.speed->ticks)
          || (tactus_note_list_get_length (selection) > 1
              && tactus_note_list_find (selection, drag->hit.speed, NULL)));
  if (effect->opens_menu)
    return;
  effect->label = _ ("Delete");
  effect->outcome = erase_points (drag, scene);
}

const TactusGesture tactus_gesture_erase_speeds = { update_erase, finish_erase, TRUE };
