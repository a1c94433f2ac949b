/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The gestures that work on many notes: moving, selecting and erasing. */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/place.h"
#include "model/commands/transform.h"
#include "session/pointer/drag.h"

#define ERASE_STEP_PX 3
#define OFF_GRID_SLACK_PX 6

static gboolean
is_selected (const TactusScene *scene, const TactusNote *note)
{
  return tactus_note_list_find (scene->target.selection, note, NULL);
}

static TactusNoteList *
toggle_in (const TactusNoteList *list, const TactusNote *note)
{
  g_autoptr (GArray) one = tactus_note_array_new ();
  gboolean is_in = tactus_note_list_find (list, note, NULL);

  tactus_note_array_add (one, note);
  return tactus_note_list_apply (list, is_in ? one : NULL, is_in ? NULL : one);
}

TactusNoteList *
tactus_drag_pick (const TactusDrag *drag, const TactusNoteList *selection, const TactusNote *item)
{
  if (item == NULL)
    return drag->adds ? NULL : tactus_note_list_new (NULL);
  return drag->adds ? toggle_in (selection, item) : tactus_note_list_new_single (item);
}

TactusNoteList *
tactus_drag_pick_all (const TactusDrag *drag, const TactusNoteList *selection, GArray *items)
{
  if (!drag->adds)
    return tactus_note_list_new (items);

  g_autoptr (TactusNoteList) others = tactus_note_list_apply (selection, items, NULL);

  return tactus_note_list_apply (others, NULL, items);
}

void
tactus_drag_select_hit (const TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  effect->selection = tactus_drag_pick (drag, scene->target.selection, drag->hit.note);
}

static void
update_move (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  const TactusGeometry *geometry = &scene->geometry;
  TactusOverlay *overlay = &drag->overlay;
  gint64 head_ticks = drag->hit.note->ticks;
  double rise = tactus_geometry_get_y (geometry, drag->press_s) - drag->y;

  if (!drag->has_travelled)
    return;
  if (overlay->faded == NULL)
    overlay->faded = is_selected (scene, drag->hit.note)
                         ? tactus_note_list_ref (scene->target.selection)
                         : tactus_note_list_new_single (drag->hit.note);
  overlay->is_moving = TRUE;
  /* An event's lane is its kind, which a move does not change. */
  overlay->move_lanes = scene->events != NULL
                            ? 0
                            : tactus_geometry_get_lane (geometry, drag->x)
                                  - tactus_geometry_get_lane (geometry, drag->press_x);
  /* A note between the lines can change lane without being pulled onto one. */
  overlay->move_ticks =
      fabs (rise) < OFF_GRID_SLACK_PX
          ? 0
          : tactus_scene_locate (scene, tactus_geometry_get_ticks_y (geometry, head_ticks) - rise)
                - head_ticks;
  tactus_clamp_move (overlay->faded, geometry->n_lanes,
                     tactus_get_move_floor_ticks (geometry->timing), &overlay->move_ticks,
                     &overlay->move_lanes);
}

static void
finish_move (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  const TactusOverlay *overlay = &drag->overlay;
  TactusTarget target = { scene->target.song, scene->target.chart_id, overlay->faded };

  if (!drag->has_travelled)
    tactus_drag_select_hit (drag, scene, effect);
  else if (overlay->move_ticks == 0 && overlay->move_lanes == 0)
    effect->selection = tactus_note_list_ref (overlay->faded);
  else
    {
      effect->label = scene->events != NULL ? _ ("Move Events") : _ ("Move Notes");
      effect->outcome = tactus_command_move (&target, overlay->move_ticks, overlay->move_lanes);
    }
}

const TactusGesture tactus_gesture_move = { update_move, finish_move, TRUE };

void
tactus_drag_update_box (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  TactusOverlay *overlay = &drag->overlay;
  double time_s = tactus_geometry_get_time_s (&scene->geometry, drag->y);

  overlay->has_box = drag->has_travelled;
  overlay->box_x[0] = fmin (drag->press_x, drag->x);
  overlay->box_x[1] = fmax (drag->press_x, drag->x);
  overlay->box_s[0] = fmin (drag->press_s, time_s);
  overlay->box_s[1] = fmax (drag->press_s, time_s);
}

static void
finish_box (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  const TactusGeometry *geometry = &scene->geometry;
  const TactusOverlay *overlay = &drag->overlay;
  double slack_s = tactus_scene_get_note_height (scene) / 2 / geometry->pixels_per_s;
  g_autoptr (GArray) inside = tactus_note_array_new ();

  if (!drag->has_travelled)
    {
      if (drag->extends && scene->events == NULL
          && (!tactus_range_is_empty (scene->range)
              || tactus_note_list_get_length (scene->target.selection) > 0))
        effect->range = tactus_drag_extend_range (
            scene, drag->hit.note != NULL ? drag->hit.note->ticks : drag->press_ticks,
            drag->hit.note != NULL);
      else
        tactus_drag_select_hit (drag, scene, effect);
      return;
    }
  tactus_hit_collect_box (scene,
                          tactus_timing_get_ticks (geometry->timing, overlay->box_s[0] - slack_s),
                          tactus_timing_get_ticks (geometry->timing, overlay->box_s[1] + slack_s),
                          tactus_geometry_get_lane_position (geometry, overlay->box_x[0]),
                          tactus_geometry_get_lane_position (geometry, overlay->box_x[1]), inside);
  effect->selection = tactus_drag_pick_all (drag, scene->target.selection, inside);
}

const TactusGesture tactus_gesture_box = { tactus_drag_update_box, finish_box, TRUE };

static void
erase_at (TactusDrag *drag, const TactusScene *scene, double x, double y)
{
  const TactusNote *note = tactus_hit_test_loosely (scene, x, y).note;
  g_autoptr (TactusNoteList) erased = g_steal_pointer (&drag->overlay.faded);

  if (erased == NULL)
    erased = tactus_note_list_new (NULL);
  drag->overlay.faded = note != NULL && !tactus_note_list_find (erased, note, NULL)
                            ? toggle_in (erased, note)
                            : g_steal_pointer (&erased);
}

/* A fast pointer jumps, so the whole way from its last place is swept. */
static void
update_erase (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  double from_x = drag->press_x, from_y = tactus_geometry_get_y (&scene->geometry, drag->press_s);
  int n_steps = (int)fmin (hypot (drag->x - from_x, drag->y - from_y) / ERASE_STEP_PX, 1000) + 1;

  if (!drag->has_travelled)
    return;
  for (int step = 0; step <= n_steps; step++)
    erase_at (drag, scene, from_x + (drag->x - from_x) * step / n_steps,
              from_y + (drag->y - from_y) * step / n_steps);
  drag->press_x = drag->x;
  drag->press_s = tactus_geometry_get_time_s (&scene->geometry, drag->y);
}

static void
finish_right_click (const TactusHit *hit, const TactusScene *scene, TactusEffect *effect)
{
  if (hit->note == NULL || tactus_range_contains (scene->range, hit->note->ticks)
      || (tactus_note_list_get_length (scene->target.selection) > 1
          && is_selected (scene, hit->note)))
    effect->opens_menu = TRUE;
  else if (hit->kind == TACTUS_HIT_POINT && hit->point > 0
           && hit->point + 1 < tactus_note_get_n_points (hit->note))
    {
      g_auto (TactusNote) note = tactus_note_copy (hit->note);
      g_autoptr (GArray) points =
          g_array_remove_index (tactus_note_dup_points (hit->note), hit->point);

      tactus_note_set_points (&note, (const TactusNotePoint *)points->data, points->len);
      effect->label = _ ("Remove Slide Point");
      effect->outcome = tactus_command_replace_note (&scene->target, hit->note, &note);
    }
  else
    {
      effect->label = _ ("Delete");
      effect->outcome = tactus_command_replace_note (&scene->target, hit->note, NULL);
      g_clear_pointer (&effect->outcome->selection, tactus_note_list_unref);
    }
}

static void
finish_erase (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  TactusTarget target = { scene->target.song, scene->target.chart_id, drag->overlay.faded };

  if (!drag->has_travelled)
    finish_right_click (&drag->hit, scene, effect);
  else if (tactus_note_list_get_length (target.selection) > 0)
    {
      effect->label = _ ("Delete");
      effect->outcome = tactus_command_delete (&target);
    }
}

const TactusGesture tactus_gesture_erase = { update_erase, finish_erase, TRUE };
