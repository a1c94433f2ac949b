/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The gestures that make or reshape one note. Each keeps that note as the overlay's only ghost. */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/place.h"
#include "model/commands/reshape.h"
#include "session/pointer/drag.h"

#define HOLD_THRESHOLD_SNAPS 0.75
#define HOLD_THRESHOLD_PX 8
#define MIDDLE_SLACK_PX 2

static void
show_ghost (TactusDrag *drag, const TactusNote *ghost)
{
  g_array_set_size (drag->overlay.ghosts, 0);
  tactus_note_array_add (drag->overlay.ghosts, ghost);
}

static void
show_changed_note (TactusDrag *drag, const TactusNote *ghost)
{
  show_ghost (drag, ghost);
  if (drag->overlay.faded == NULL)
    drag->overlay.faded = tactus_note_list_new_single (drag->hit.note);
}

static const TactusNote *
get_ghost (const TactusDrag *drag)
{
  return &g_array_index (drag->overlay.ghosts, TactusNote, 0);
}

void
tactus_effect_place (TactusEffect *effect, const TactusScene *scene, const TactusNote *draft,
                     const TactusNote *note)
{
  static const char *const labels[TACTUS_N_NOTE_TYPES] = {
    [TACTUS_NOTE_TAP] = N_ ("Place Tap"),
    [TACTUS_NOTE_FLICK] = N_ ("Place Flick"),
    [TACTUS_NOTE_HOLD] = N_ ("Place Hold"),
    [TACTUS_NOTE_SLIDE] = N_ ("Place Slide"),
  };

  effect->label = scene->events != NULL ? _ ("Place Event") : _ (labels[note->type]);
  effect->outcome = tactus_command_replace_note (&scene->target, draft, note);
  g_clear_pointer (&effect->outcome->selection, tactus_note_list_unref);
  effect->outcome->selection = tactus_note_list_new (NULL);
}

static void
replace_with_ghost (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect,
                    const char *label)
{
  effect->label = label;
  effect->outcome = tactus_command_replace_note (&scene->target, drag->hit.note, get_ghost (drag));
}

static void
update_place (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  const TactusGeometry *geometry = &scene->geometry;
  TactusNotePoint from = tactus_scene_make_point (scene, drag->press_ticks, drag->press_x);
  TactusNotePoint to =
      tactus_scene_make_point (scene, tactus_scene_locate (scene, drag->y), drag->x);
  g_auto (TactusNote) note = TACTUS_NOTE (TACTUS_NOTE_TAP, from.ticks, from.lane);
  double rise = fabs (tactus_geometry_get_y (geometry, drag->press_s) - drag->y);
  double aside = fabs (drag->x - tactus_geometry_get_x (geometry, from.lane + from.width / 2.0));

  note.width = (gint16)from.width;

  gboolean can_slide = tactus_scene_allows_type (scene, TACTUS_NOTE_SLIDE, from.lane);
  gboolean can_hold = tactus_scene_allows_type (scene, TACTUS_NOTE_HOLD, from.lane);

  if (drag->has_travelled && (can_hold || can_slide) && to.ticks != from.ticks
      && rise >= fmax (HOLD_THRESHOLD_PX,
                       HOLD_THRESHOLD_SNAPS * tactus_scene_get_snap_height (scene, drag->y)))
    {
      TactusNotePoint points[] = { from.ticks < to.ticks ? from : to,
                                   from.ticks < to.ticks ? to : from };

      note.ticks = points[0].ticks;
      if (!can_hold
          || (can_slide && to.lane != from.lane && aside >= geometry->lane_width - MIDDLE_SLACK_PX))
        tactus_note_set_points (&note, points, 2);
      else
        tactus_note_reshape_length (&note, points[1].ticks - points[0].ticks);
    }
  else if (drag->has_travelled && scene->sets_width)
    {
      int first = tactus_geometry_get_lane (geometry, drag->press_x),
          last = tactus_geometry_get_lane (geometry, drag->x);

      note.lane = (gint16)MIN (first, last);
      note.width = (gint16)(ABS (last - first) + 1);
    }
  tactus_scene_give_kind (scene, &note);
  show_ghost (drag, &note);
}

static void
finish_place (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  tactus_effect_place (effect, scene, NULL, get_ghost (drag));
  if (scene->sets_width)
    effect->note_width = get_ghost (drag)->width;
}

const TactusGesture tactus_gesture_place = { update_place, finish_place, TRUE };

static void
update_aim (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  double right = drag->x - drag->press_x, up = drag->press_y - drag->y;
  TactusDirection direction = TACTUS_DIRECTION_UP;
  TactusNotePoint head = tactus_scene_make_point (scene, drag->press_ticks, drag->press_x);
  g_auto (TactusNote) note =
      drag->hit.note != NULL
          ? tactus_note_copy (drag->hit.note)
          : (TactusNote){ head.ticks, .lane = (gint16)head.lane, .width = (gint16)head.width };

  if (drag->has_travelled && fabs (right) > fabs (up))
    direction = right > 0 ? TACTUS_DIRECTION_RIGHT : TACTUS_DIRECTION_LEFT;
  else if (drag->has_travelled && up < 0)
    direction = TACTUS_DIRECTION_DOWN;
  tactus_note_reshape_direction (&note, direction);
  if (drag->hit.note == NULL)
    tactus_scene_give_kind (scene, &note);
  (drag->hit.note != NULL ? show_changed_note : show_ghost) (drag, &note);
}

static void
finish_aim (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  if (drag->hit.note != NULL)
    replace_with_ghost (drag, scene, effect, _ ("Aim Flick"));
  else
    finish_place (drag, scene, effect);
}

const TactusGesture tactus_gesture_aim = { update_aim, finish_aim, FALSE };

/* Keeps a dragged point between its neighbours. Only the end of a note with two points may reach
 * the head. */
static gint64
clamp_point_ticks (const TactusNotePoint *points, guint n_points, guint index, gint64 ticks)
{
  gint64 old_ticks = points[index].ticks;

  if (index > 0)
    ticks = MAX (ticks, points[index - 1].ticks);
  if (index + 1 < n_points)
    ticks = MIN (ticks, points[index + 1].ticks);
  if (index == 0 && ticks == points[n_points - 1].ticks)
    return old_ticks;
  return n_points > 2 && index + 1 == n_points && ticks == points[0].ticks ? old_ticks : ticks;
}

static void
update_reshape (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  const TactusGeometry *geometry = &scene->geometry;
  g_auto (TactusNote) note = tactus_note_copy (drag->hit.note);
  gint64 ticks = tactus_scene_locate (scene, drag->y);

  if (!drag->has_travelled)
    return;
  if (note.type == TACTUS_NOTE_SLIDE)
    {
      g_autoptr (GArray) array = tactus_note_dup_points (drag->hit.note);
      TactusNotePoint *points = (TactusNotePoint *)array->data, *point = &points[drag->hit.point];
      int lane = point->lane + tactus_geometry_get_lane (geometry, drag->x)
                 - tactus_geometry_get_lane (geometry, drag->press_x);

      point->lane = CLAMP (lane, 0, geometry->n_lanes - point->width);
      point->ticks = clamp_point_ticks (points, array->len, drag->hit.point, ticks);
      tactus_note_reshape_points (&note, points);
    }
  else
    tactus_note_reshape_length (&note, MAX (ticks - note.ticks, 0));
  show_changed_note (drag, &note);
}

static void
finish_change (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect, const char *label)
{
  if (drag->has_travelled)
    replace_with_ghost (drag, scene, effect, label);
  else
    tactus_drag_select_hit (drag, scene, effect);
}

static void
finish_reshape (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  int lane = tactus_geometry_get_lane (&scene->geometry, drag->press_x);

  /* The handle may lie over the next snap line, where a click still places a note. */
  if (drag->hit.kind == TACTUS_HIT_HANDLE && !drag->has_travelled && scene->tool == TACTUS_TOOL_NOTE
      && drag->press_ticks != drag->hit.note->ticks)
    tactus_effect_place (effect, scene, NULL,
                         &TACTUS_NOTE (TACTUS_NOTE_TAP, drag->press_ticks, lane));
  else if (!drag->has_travelled && scene->tool == TACTUS_TOOL_SLIDE
           && drag->hit.note->type == TACTUS_NOTE_SLIDE
           && drag->hit.point + 1 < tactus_note_get_n_points (drag->hit.note))
    tactus_drag_cycle_curve (drag, scene, effect);
  else
    finish_change (drag, scene, effect,
                   drag->hit.note->type == TACTUS_NOTE_SLIDE ? _ ("Move Slide Point")
                                                             : _ ("Change Length"));
}

const TactusGesture tactus_gesture_reshape = { update_reshape, finish_reshape, TRUE };

static void
update_resize (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  if (!drag->has_travelled)
    return;

  g_auto (TactusNote) note = tactus_note_copy (drag->hit.note);
  g_autoptr (GArray) points = tactus_note_dup_points (drag->hit.note);
  TactusNotePoint *point = &g_array_index (points, TactusNotePoint, drag->hit.point);
  int left = point->lane, right = point->lane + point->width;
  int lane = tactus_geometry_get_lane (&scene->geometry, drag->x);

  if (drag->hit.kind == TACTUS_HIT_LEFT_EDGE)
    left = MIN (lane, right - 1);
  else
    right = MAX (lane, left) + 1;
  point->lane = left;
  point->width = right - left;
  if (note.type == TACTUS_NOTE_SLIDE)
    tactus_note_set_points (&note, (const TactusNotePoint *)points->data, points->len);
  else
    {
      note.lane = (gint16)point->lane;
      note.width = (gint16)point->width;
    }
  show_changed_note (drag, &note);
}

static void
finish_resize (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  finish_change (drag, scene, effect, _ ("Change Width"));
  if (scene->sets_width && drag->has_travelled)
    effect->note_width = tactus_note_get_point (get_ghost (drag), drag->hit.point).width;
}

const TactusGesture tactus_gesture_resize = { update_resize, finish_resize, FALSE };

static void
update_insert_point (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  g_auto (TactusNote) note = tactus_note_copy (drag->hit.note);
  g_autoptr (GArray) points = tactus_note_dup_points (drag->hit.note);
  TactusNotePoint below = tactus_note_get_point (&note, drag->hit.point);
  TactusNotePoint above = tactus_note_get_point (&note, drag->hit.point + 1);
  gint64 ticks = drag->has_travelled ? tactus_scene_locate (scene, drag->y) : drag->press_ticks;
  int lane = tactus_geometry_get_lane (
      &scene->geometry, drag->x - (below.width - 1) * scene->geometry.lane_width / 2);
  TactusNotePoint point = { CLAMP (ticks, below.ticks, above.ticks),
                            MIN (lane, scene->geometry.n_lanes - below.width), below.width };

  g_array_insert_val (points, drag->hit.point + 1, point);
  tactus_note_set_points (&note, (const TactusNotePoint *)points->data, points->len);
  show_changed_note (drag, &note);
}

static void
finish_insert_point (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  replace_with_ghost (drag, scene, effect, _ ("Add Slide Point"));
}

const TactusGesture tactus_gesture_insert_point = { update_insert_point, finish_insert_point,
                                                    TRUE };
