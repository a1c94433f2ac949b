/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/timeline/pointer.h"

#include <math.h>

#define CLICK_TRAVEL_PX 8

struct TactusPointer
{
  const TactusGesture *gesture;
  TactusDrag drag;
  /* The TactusNotePoint of each click so far, in order of time. From two on, the chart has the
   * slide, so that it is saved, played and undone like any note. */
  GArray *slide;
  guint slide_chart_id;
  TactusGrowingStep slide_step;
};

void
tactus_effect_clear (TactusEffect *effect)
{
  g_clear_pointer (&effect->outcome, tactus_outcome_free);
  g_clear_pointer (&effect->selection, tactus_note_list_unref);
}

TactusPointer *
tactus_pointer_new (void)
{
  TactusPointer *pointer = g_new0 (TactusPointer, 1);

  pointer->drag.overlay.ghosts = tactus_note_array_new ();
  pointer->slide = g_array_new (FALSE, FALSE, sizeof (TactusNotePoint));
  return pointer;
}

void
tactus_pointer_free (TactusPointer *pointer)
{
  tactus_pointer_cancel (pointer);
  g_array_unref (pointer->drag.overlay.ghosts);
  g_array_unref (pointer->slide);
  g_free (pointer);
}

void
tactus_pointer_cancel (TactusPointer *pointer)
{
  TactusOverlay *overlay = &pointer->drag.overlay;

  g_clear_pointer (&overlay->faded, tactus_note_list_unref);
  g_clear_pointer (&overlay->timing, tactus_timing_unref);
  pointer->drag = (TactusDrag){ .overlay.ghosts = g_array_set_size (overlay->ghosts, 0) };
  pointer->gesture = NULL;
}

/* A second point on one line replaces the first, so a wrong lane is mended by clicking again. */
static void
add_slide_point (GArray *points, const TactusScene *scene, double x, double y)
{
  TactusNotePoint point = { tactus_scene_locate (scene, y),
                            tactus_geometry_get_lane (&scene->geometry, x), 1 };
  guint index = 0;

  while (index < points->len && g_array_index (points, TactusNotePoint, index).ticks < point.ticks)
    index++;
  if (index < points->len && g_array_index (points, TactusNotePoint, index).ticks == point.ticks)
    g_array_remove_index (points, index);
  g_array_insert_val (points, index, point);
}

static TactusNote
make_slide (const GArray *points)
{
  const TactusNotePoint *head = (const TactusNotePoint *)points->data;
  TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, head->ticks, head->lane);

  tactus_note_set_type (&note, TACTUS_NOTE_SLIDE);
  if (points->len > 1)
    tactus_note_set_points (&note, head, points->len);
  return note;
}

void
tactus_pointer_end_slide (TactusPointer *pointer)
{
  g_array_set_size (pointer->slide, 0);
  tactus_pointer_cancel (pointer);
}

/* As after an undo, or in another difficulty. */
static void
end_slide_if_gone (TactusPointer *pointer, const TactusScene *scene)
{
  if (pointer->slide->len == 0)
    return;

  g_auto (TactusNote) note = make_slide (pointer->slide);

  if (pointer->slide_chart_id != scene->target.chart_id
      || (pointer->slide->len > 1 && !tactus_note_list_find (scene->notes, &note, NULL)))
    tactus_pointer_end_slide (pointer);
}

static gboolean
is_in_lanes (TactusHitKind kind)
{
  return kind >= TACTUS_HIT_LANE;
}

/* What a click here would leave. */
static void
show_hover (TactusPointer *pointer, const TactusScene *scene, TactusHitKind kind, double x,
            double y)
{
  GArray *ghosts = g_array_set_size (pointer->drag.overlay.ghosts, 0);

  end_slide_if_gone (pointer, scene);
  if (scene->tool == TACTUS_TOOL_SLIDE)
    {
      g_autoptr (GArray) points = g_array_copy (pointer->slide);

      if (kind == TACTUS_HIT_LANE || (points->len > 0 && is_in_lanes (kind)))
        add_slide_point (points, scene, x, y);
      if (points->len > 0)
        {
          g_auto (TactusNote) note = make_slide (points);
          tactus_note_array_add (ghosts, &note);
        }
    }
  else if (kind == TACTUS_HIT_LANE && scene->tool != TACTUS_TOOL_SELECT)
    {
      TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, tactus_scene_locate (scene, y),
                                     tactus_geometry_get_lane (&scene->geometry, x));

      tactus_note_set_type (&note,
                            scene->tool == TACTUS_TOOL_FLICK ? TACTUS_NOTE_FLICK : TACTUS_NOTE_TAP);
      tactus_note_array_add (ghosts, &note);
    }
}

static const TactusGesture *
pick_note_gesture (const TactusScene *scene, const TactusHit *hit)
{
  gboolean is_slide_tool = scene->tool == TACTUS_TOOL_SLIDE;
  gboolean is_among_many = tactus_note_list_get_length (scene->target.selection) > 1
                           && tactus_note_list_find (scene->target.selection, hit->note, NULL);

  if (is_among_many && !is_slide_tool)
    return &tactus_gesture_move;
  if (hit->kind == TACTUS_HIT_LEFT_EDGE || hit->kind == TACTUS_HIT_RIGHT_EDGE)
    return &tactus_gesture_resize;
  if (hit->kind == TACTUS_HIT_BODY)
    return is_slide_tool ? &tactus_gesture_insert_point : &tactus_gesture_move;
  if (hit->point > 0 || (is_slide_tool && hit->note->type == TACTUS_NOTE_SLIDE))
    return &tactus_gesture_reshape;
  return &tactus_gesture_move;
}

/* NULL for a click of the Slide tool. */
static const TactusGesture *
pick_gesture (const TactusScene *scene, const TactusHit *hit, const TactusPress *press)
{
  if (hit->kind == TACTUS_HIT_MARKER)
    return &tactus_gesture_marker;
  if (press->is_right)
    return &tactus_gesture_erase;
  if (press->shift || hit->kind == TACTUS_HIT_NOTHING
      || (press->control && hit->kind == TACTUS_HIT_LANE))
    return &tactus_gesture_box;
  if (hit->kind == TACTUS_HIT_WAVEFORM)
    return &tactus_gesture_scrub;
  if (hit->kind == TACTUS_HIT_BAR_LINE)
    return &tactus_gesture_bar_line;
  if (press->control)
    return &tactus_gesture_move;
  if (scene->tool == TACTUS_TOOL_FLICK)
    return &tactus_gesture_aim;
  if (hit->note != NULL)
    return pick_note_gesture (scene, hit);
  if (scene->tool == TACTUS_TOOL_SLIDE)
    return NULL;
  return scene->tool == TACTUS_TOOL_NOTE ? &tactus_gesture_place : &tactus_gesture_box;
}

static void
click_slide (TactusPointer *pointer, const TactusScene *scene, const TactusPress *press,
             TactusEffect *effect)
{
  guint n_before = pointer->slide->len;
  g_auto (TactusNote) old = n_before > 1 ? make_slide (pointer->slide) : (TactusNote){ 0 };

  if (!press->is_right)
    add_slide_point (pointer->slide, scene, press->x, press->y);
  pointer->slide_chart_id = scene->target.chart_id;
  if (n_before < 2)
    pointer->slide_step.is_open = FALSE;
  if (pointer->slide->len > 1)
    {
      g_auto (TactusNote) note = make_slide (pointer->slide);

      tactus_effect_place (effect, scene, n_before > 1 ? &old : NULL, &note);
      effect->step = &pointer->slide_step;
    }
  /* Quick clicks on two lines are not a double click. */
  if (press->is_right || (press->is_double && pointer->slide->len == n_before))
    tactus_pointer_end_slide (pointer);
  else if (pointer->slide->len == 1)
    show_hover (pointer, scene, TACTUS_HIT_NOTHING, 0, 0);
}

void
tactus_pointer_press (TactusPointer *pointer, const TactusScene *scene, const TactusPress *press,
                      TactusEffect *effect)
{
  TactusHit hit =
      (press->is_right ? tactus_hit_test_loosely : tactus_hit_test) (scene, press->x, press->y);
  const TactusGesture *gesture = pick_gesture (scene, &hit, press);
  TactusDrag *drag = &pointer->drag;

  tactus_pointer_cancel (pointer);
  end_slide_if_gone (pointer, scene);
  if (gesture == NULL || (pointer->slide->len > 0 && (press->is_right || is_in_lanes (hit.kind))))
    {
      click_slide (pointer, scene, press, effect);
      return;
    }
  pointer->gesture = gesture;
  drag->hit = hit;
  drag->adds = press->control;
  drag->press_x = press->x;
  drag->press_y = press->y;
  drag->press_s = tactus_geometry_get_time_s (&scene->geometry, press->y);
  drag->press_ticks = tactus_scene_locate (scene, press->y);
  tactus_pointer_move (pointer, scene, press->x, press->y, effect);
}

void
tactus_pointer_move (TactusPointer *pointer, const TactusScene *scene, double x, double y,
                     TactusEffect *effect)
{
  TactusDrag *drag = &pointer->drag;

  if (pointer->gesture == NULL)
    {
      show_hover (pointer, scene, tactus_hit_test (scene, x, y).kind, x, y);
      return;
    }
  drag->x = x;
  drag->y = y;
  /* On the screen, not in time: playback scrolls the lanes under a pointer that is only clicking.
   */
  drag->has_travelled |= hypot (x - drag->press_x, y - drag->press_y) >= CLICK_TRAVEL_PX;
  pointer->gesture->update (drag, scene, effect);
}

void
tactus_pointer_release (TactusPointer *pointer, const TactusScene *scene, TactusEffect *effect)
{
  if (pointer->gesture == NULL)
    return;
  if (pointer->gesture->finish != NULL)
    pointer->gesture->finish (&pointer->drag, scene, effect);
  tactus_pointer_cancel (pointer);
}

void
tactus_pointer_leave (TactusPointer *pointer, const TactusScene *scene)
{
  if (pointer->gesture == NULL)
    show_hover (pointer, scene, TACTUS_HIT_NOTHING, 0, 0);
}

const TactusGesture *
tactus_pointer_get_gesture (const TactusPointer *pointer)
{
  return pointer->gesture;
}

gboolean
tactus_pointer_has_travelled (const TactusPointer *pointer)
{
  return pointer->drag.has_travelled;
}

gboolean
tactus_pointer_is_making_slide (const TactusPointer *pointer)
{
  return pointer->slide->len > 0;
}

const TactusOverlay *
tactus_pointer_get_overlay (const TactusPointer *pointer)
{
  return &pointer->drag.overlay;
}
