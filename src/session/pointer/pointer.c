/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/pointer/pointer.h"

#include "session/commands/command-tables.h"
#include "session/pointer/speed-curve.h"
#include <math.h>

#define CLICK_TRAVEL_PX 8
#define EDGE_HEIGHT 28
#define EDGE_PIXELS_PER_FRAME 0.35
#define MAX_EDGE_DEPTH 150

struct TactusPointer
{
  TactusSession *session;
  double x, y;
  gboolean is_inside, has_menu;
  const char *cursor;

  const TactusGesture *gesture; /* NULL while no button is down. */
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
  g_clear_pointer (&effect->speed_selection, tactus_note_list_unref);
}

void
tactus_pointer_cancel (TactusPointer *pointer)
{
  TactusOverlay *overlay = &pointer->drag.overlay;

  g_clear_pointer (&overlay->faded, tactus_note_list_unref);
  g_clear_pointer (&overlay->timing, tactus_timing_unref);
  g_clear_pointer (&overlay->speeds, tactus_note_list_unref);
  g_clear_pointer (&overlay->speed_selection, tactus_note_list_unref);
  pointer->drag = (TactusDrag){ .overlay.is_on_events = overlay->is_on_events,
                                .overlay.ghosts = g_array_set_size (overlay->ghosts, 0) };
  pointer->gesture = NULL;
}

/* The notes' scene, or the events' while the pointer is over their tracks or a drag began there. */
static TactusScene
read_scene (TactusPointer *pointer)
{
  TactusScene scene = tactus_scene_read (pointer->session);
  gboolean *is_on_events = &pointer->drag.overlay.is_on_events;

  if (pointer->gesture == NULL)
    *is_on_events = pointer->x >= scene.geometry.events_x
                    && pointer->x < scene.geometry.events_x
                                        + scene.geometry.event_lanes->kinds->len
                                              * scene.geometry.event_lane_width
                    && pointer->slide->len == 0;
  return *is_on_events ? tactus_scene_read_events (pointer->session) : scene;
}

/* A second point on one line replaces the first, so a wrong lane is mended by clicking again. */
static void
add_slide_point (GArray *points, const TactusScene *scene, double x, double y)
{
  TactusNotePoint point = tactus_scene_make_point (scene, tactus_scene_locate (scene, y), x);
  guint index = 0;

  while (index < points->len && g_array_index (points, TactusNotePoint, index).ticks < point.ticks)
    index++;
  if (index < points->len && g_array_index (points, TactusNotePoint, index).ticks == point.ticks)
    g_array_remove_index (points, index);
  g_array_insert_val (points, index, point);
}

static TactusNote
make_slide (const TactusScene *scene, const GArray *points)
{
  const TactusNotePoint *head = (const TactusNotePoint *)points->data;
  TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, head->ticks, head->lane);

  note.width = (gint16)head->width;
  tactus_note_set_type (&note, TACTUS_NOTE_SLIDE);
  tactus_scene_give_kind (scene, &note);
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

/* Ends the slide that is being clicked if the chart no longer has it, as after an undo or in
 * another difficulty. */
static void
end_slide_if_gone (TactusPointer *pointer, const TactusScene *scene)
{
  if (pointer->slide->len == 0)
    return;

  g_auto (TactusNote) note = make_slide (scene, pointer->slide);

  if (pointer->slide_chart_id != scene->target.chart_id
      || (pointer->slide->len > 1 && !tactus_note_list_find (scene->notes, &note, NULL)))
    tactus_pointer_end_slide (pointer);
}

static gboolean
is_in_lanes (TactusHitKind kind)
{
  return kind >= TACTUS_HIT_LANE;
}

/* Shows faintly the note that a click here would place. */
static void
show_ghost (TactusPointer *pointer, const TactusScene *scene, TactusHitKind kind, double x,
            double y)
{
  GArray *ghosts = g_array_set_size (pointer->drag.overlay.ghosts, 0);

  pointer->drag.overlay.shown_speed.is_shown = FALSE;
  end_slide_if_gone (pointer, scene);
  if (scene->tool == TACTUS_TOOL_SLIDE)
    {
      g_autoptr (GArray) points = g_array_copy (pointer->slide);

      if (kind == TACTUS_HIT_LANE || (points->len > 0 && is_in_lanes (kind)))
        add_slide_point (points, scene, x, y);
      if (points->len > 0)
        {
          g_auto (TactusNote) note = make_slide (scene, points);
          tactus_note_array_add (ghosts, &note);
        }
    }
  else if (kind == TACTUS_HIT_LANE && scene->tool != TACTUS_TOOL_SELECT)
    {
      TactusNotePoint head = tactus_scene_make_point (scene, tactus_scene_locate (scene, y), x);
      g_auto (TactusNote) note = { head.ticks, .lane = (gint16)head.lane,
                                   .width = (gint16)head.width };

      tactus_note_set_type (&note,
                            scene->tool == TACTUS_TOOL_FLICK ? TACTUS_NOTE_FLICK : TACTUS_NOTE_TAP);
      tactus_scene_give_kind (scene, &note);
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

static const TactusGesture *
pick_speed_gesture (const TactusScene *scene, const TactusHit *hit, const TactusPress *press)
{
  if (press->is_right)
    return &tactus_gesture_erase_speeds;
  if (hit->speed != NULL && !press->shift)
    return &tactus_gesture_move_speeds;
  if (press->shift || press->control || scene->tool == TACTUS_TOOL_SELECT)
    return &tactus_gesture_box_speeds;
  return &tactus_gesture_place_speed;
}

/* Returns NULL for a click of the Slide tool, which adds a point at once and is no drag. */
static const TactusGesture *
pick_gesture (const TactusScene *scene, const TactusHit *hit, const TactusPress *press)
{
  if (hit->kind == TACTUS_HIT_SPEEDS)
    return pick_speed_gesture (scene, hit, press);
  if (press->is_right)
    return &tactus_gesture_erase;
  if (hit->kind == TACTUS_HIT_MARKER)
    return &tactus_gesture_marker;
  if (hit->kind == TACTUS_HIT_RULER)
    return &tactus_gesture_range;
  if (press->shift && scene->tool == TACTUS_TOOL_SLIDE && hit->note != NULL
      && hit->kind != TACTUS_HIT_BODY && hit->note->type == TACTUS_NOTE_SLIDE)
    return &tactus_gesture_hide_point;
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
  g_auto (TactusNote) old = n_before > 1 ? make_slide (scene, pointer->slide) : (TactusNote){ 0 };

  if (!press->is_right)
    add_slide_point (pointer->slide, scene, pointer->x, pointer->y);
  pointer->slide_chart_id = scene->target.chart_id;
  if (n_before < 2)
    pointer->slide_step.is_open = FALSE;
  if (pointer->slide->len > 1)
    {
      g_auto (TactusNote) note = make_slide (scene, pointer->slide);

      tactus_effect_place (effect, scene, n_before > 1 ? &old : NULL, &note);
      effect->step = &pointer->slide_step;
    }
  /* Quick clicks on two lines are not a double click. */
  if (press->is_right || (press->is_double && pointer->slide->len == n_before))
    tactus_pointer_end_slide (pointer);
  else if (pointer->slide->len == 1)
    show_ghost (pointer, scene, TACTUS_HIT_NOTHING, 0, 0);
}

static const char *
pick_cursor (const TactusHit *hit)
{
  switch (hit->kind)
    {
    case TACTUS_HIT_LEFT_EDGE:
    case TACTUS_HIT_RIGHT_EDGE:
      return "ew-resize";
    case TACTUS_HIT_HANDLE:
    case TACTUS_HIT_BAR_LINE:
      return "ns-resize";
    case TACTUS_HIT_MARKER:
      return "pointer";
    case TACTUS_HIT_SPEEDS:
      return hit->speed != NULL ? "grab" : "default";
    case TACTUS_HIT_POINT:
      return hit->note->type == TACTUS_NOTE_HOLD && hit->point > 0 ? "ns-resize" : "grab";
    default:
      return "default";
    }
}

static TactusArea
find_area (const TactusScene *scene, double x)
{
  if (scene->events != NULL)
    return TACTUS_AREA_EVENTS;
  if (x < scene->geometry.lanes_x)
    return TACTUS_AREA_RULER;
  if (x >= scene->geometry.labels_x)
    return TACTUS_AREA_LABELS;
  return x < scene->geometry.speeds_x ? TACTUS_AREA_LANES : TACTUS_AREA_SPEEDS;
}

/* The value of the point under the pointer, or else the one that a click would place. */
static TactusShownSpeed
describe_speed (const TactusScene *scene, const TactusEvent *speed, gint64 ticks, double x)
{
  if (speed != NULL)
    return (TactusShownSpeed){ TRUE, speed->ticks, tactus_speed_curve_get_seen (scene, speed) };
  return (TactusShownSpeed){ scene->tool != TACTUS_TOOL_SELECT, ticks,
                             tactus_speed_curve_get_speed (&scene->geometry, x) };
}

static void
update_hover (TactusPointer *pointer, const TactusScene *scene)
{
  TactusHit hit = tactus_hit_test (scene, pointer->x, pointer->y);
  TactusSessionHover hover = { tactus_scene_locate (scene, pointer->y),
                               scene->events == NULL ? hit.note : NULL, .is_inside = TRUE,
                               .area = find_area (scene, pointer->x) };

  if (hit.kind == TACTUS_HIT_MARKER)
    {
      hover.ticks = hit.marker.section != NULL
                        ? tactus_geometry_get_ticks (&scene->geometry, hit.marker.line_y)
                        : hit.marker.ticks;
      hover.label_commands = tactus_marker_get_commands (&hit.marker);
    }
  pointer->cursor = pick_cursor (&hit);
  show_ghost (pointer, scene, hit.kind, pointer->x, pointer->y);
  if (hit.kind == TACTUS_HIT_SPEEDS)
    pointer->drag.overlay.shown_speed = describe_speed (scene, hit.speed, hover.ticks, pointer->x);
  tactus_session_set_hover (pointer->session, &hover);
}

/* Works out what is under the pointer, or what its drag would now do. */
static void
update (TactusPointer *pointer, TactusEffect *effect)
{
  TactusScene scene = read_scene (pointer);
  TactusDrag *drag = &pointer->drag;

  if (pointer->has_menu)
    return;
  if (pointer->gesture != NULL)
    {
      drag->x = pointer->x;
      drag->y = pointer->y;
      /* This is measured on the screen, because playback scrolls the lanes under a mere click. */
      drag->has_travelled |=
          hypot (drag->x - drag->press_x, drag->y - drag->press_y) >= CLICK_TRAVEL_PX;
      if (pointer->gesture->update != NULL)
        pointer->gesture->update (drag, &scene, effect);
    }
  else if (pointer->is_inside && !tactus_session_get_modes (pointer->session)->playtesting)
    update_hover (pointer, &scene);
  else
    show_ghost (pointer, &scene, TACTUS_HIT_NOTHING, 0, 0);
}

/* For when the view or the song has changed under a pointer that has not moved. */
static void
refresh (TactusPointer *pointer)
{
  /* Its only effect could be another scrub, which would move the playhead again. */
  g_auto (TactusEffect) ignored = { 0 };

  update (pointer, &ignored);
}

static void
apply_effect (TactusPointer *pointer, TactusEffect *effect)
{
  gboolean is_on_events = pointer->drag.overlay.is_on_events;

  if (is_on_events)
    effect->outcome = tactus_session_translate_event_edit (pointer->session, effect->outcome);
  if (effect->step != NULL)
    tactus_growing_step_apply (effect->step, pointer->session, effect->label,
                               g_steal_pointer (&effect->outcome));
  else if (effect->outcome != NULL)
    tactus_session_apply (pointer->session, effect->label, effect->outcome);
  if (effect->selection != NULL)
    (is_on_events ? tactus_session_set_event_selection
                  : tactus_session_set_selection) (pointer->session, effect->selection);
  if (effect->speed_selection != NULL)
    tactus_session_set_speed_selection (pointer->session, effect->speed_selection);
  if (!tactus_range_is_empty (effect->range))
    tactus_session_set_range (pointer->session, effect->range);
  if (effect->note_width > 0)
    g_object_set (pointer->session, "note-width", effect->note_width, NULL);
  if (effect->scrubs)
    tactus_session_scrub (pointer->session, effect->scrub_s);
}

void
tactus_pointer_move (TactusPointer *pointer, double x, double y)
{
  g_auto (TactusEffect) effect = { 0 };

  if (pointer->has_menu || (pointer->is_inside && x == pointer->x && y == pointer->y))
    return;
  pointer->is_inside = TRUE;
  pointer->x = x;
  pointer->y = y;
  update (pointer, &effect);
  apply_effect (pointer, &effect);
}

void
tactus_pointer_press (TactusPointer *pointer, const TactusPress *press)
{
  TactusScene scene = read_scene (pointer);
  TactusHit hit = (press->is_right ? tactus_hit_test_loosely : tactus_hit_test) (&scene, pointer->x,
                                                                                 pointer->y);
  const TactusGesture *gesture = pick_gesture (&scene, &hit, press);
  g_auto (TactusEffect) effect = { 0 };
  TactusDrag *drag = &pointer->drag;

  tactus_pointer_cancel (pointer);
  end_slide_if_gone (pointer, &scene);
  if (gesture == NULL || (pointer->slide->len > 0 && (press->is_right || is_in_lanes (hit.kind))))
    click_slide (pointer, &scene, press, &effect);
  else
    {
      pointer->gesture = gesture;
      drag->hit = hit;
      drag->adds = press->control;
      drag->extends = press->shift;
      drag->is_double = press->is_double;
      drag->press_x = pointer->x;
      drag->press_y = pointer->y;
      drag->press_s = tactus_geometry_get_time_s (&scene.geometry, pointer->y);
      drag->press_ticks = tactus_scene_locate (&scene, pointer->y);
      update (pointer, &effect);
    }
  apply_effect (pointer, &effect);
}

static TactusCall *
new_call_for_marker (TactusSession *session, const TactusMarker *marker)
{
  if (marker->point != NULL)
    return tactus_call_new_for_point (session, marker->point);
  return tactus_call_new_at (session, marker->speed != NULL ? "add-speed" : "name-section",
                             marker->ticks);
}

TactusPointerRequest
tactus_pointer_release (TactusPointer *pointer)
{
  TactusScene scene = read_scene (pointer);
  g_auto (TactusEffect) effect = { 0 };

  if (pointer->gesture != NULL && pointer->gesture->finish != NULL)
    pointer->gesture->finish (&pointer->drag, &scene, &effect);

  TactusPointerRequest request = { effect.opens_menu,
                                   effect.edits_marker
                                       ? new_call_for_marker (pointer->session, &effect.marker)
                                       : NULL,
                                   effect.marker.y };

  tactus_pointer_cancel (pointer);
  apply_effect (pointer, &effect);
  refresh (pointer);
  return request;
}

void
tactus_pointer_leave (TactusPointer *pointer)
{
  pointer->is_inside = FALSE;
  if (!pointer->has_menu)
    tactus_session_set_hover (pointer->session, &(TactusSessionHover){ 0 });
  refresh (pointer);
}

void
tactus_pointer_set_menu_open (TactusPointer *pointer, gboolean is_open)
{
  TactusSessionHover hover =
      is_open ? *tactus_session_get_hover (pointer->session) : (TactusSessionHover){ 0 };

  hover.has_menu = pointer->has_menu = is_open;
  g_array_set_size (pointer->drag.overlay.ghosts, 0);
  tactus_session_set_hover (pointer->session, &hover);
}

gboolean
tactus_pointer_scroll_at_edges (TactusPointer *pointer)
{
  TactusView *view = tactus_session_get_view (pointer->session);
  double depth = CLAMP (pointer->y, EDGE_HEIGHT, view->height - EDGE_HEIGHT) - pointer->y;
  double anchor = view->anchor;

  if (pointer->gesture == NULL)
    return FALSE;
  if (depth == 0 || !pointer->gesture->scrolls_at_edges || !pointer->drag.has_travelled
      || tactus_session_get_modes (pointer->session)->playing)
    return TRUE;
  tactus_session_seek (pointer->session, view->playhead_s
                                             + CLAMP (depth, -MAX_EDGE_DEPTH, MAX_EDGE_DEPTH)
                                                   * EDGE_PIXELS_PER_FRAME / view->pixels_per_s);
  /* The view must not jump to a playhead that is at its very edge, or out of it. */
  view->anchor = anchor;
  refresh (pointer);
  return TRUE;
}

void
tactus_pointer_back_out (TactusPointer *pointer)
{
  if (pointer->gesture != NULL)
    tactus_pointer_cancel (pointer);
  else if (pointer->slide->len > 0)
    tactus_pointer_end_slide (pointer);
  else if (tactus_session_has_anything_selected (pointer->session, 0))
    tactus_session_set_selection (pointer->session, NULL);
  else
    g_object_set (pointer->session, "tool", TACTUS_TOOL_NOTE, NULL);
}

const TactusOverlay *
tactus_pointer_get_overlay (const TactusPointer *pointer)
{
  return &pointer->drag.overlay;
}

const char *
tactus_pointer_get_cursor (const TactusPointer *pointer)
{
  return pointer->cursor;
}

TactusPointer *
tactus_pointer_new (TactusSession *session)
{
  static const char *const changes[] = { "song-changed", "selection-changed", "playhead-moved",
                                         "notify", "redraw" };
  TactusPointer *pointer = g_new0 (TactusPointer, 1);

  pointer->session = g_object_ref (session);
  pointer->cursor = "default";
  pointer->drag.overlay.ghosts = tactus_note_array_new ();
  pointer->slide = g_array_new (FALSE, FALSE, sizeof (TactusNotePoint));
  /* A drag borrows from the song, so it cannot outlast a change. */
  g_signal_connect_swapped (session, "song-changed", G_CALLBACK (tactus_pointer_cancel), pointer);
  g_signal_connect_swapped (session, "notify::speed-graph", G_CALLBACK (tactus_pointer_cancel),
                            pointer);
  g_signal_connect_swapped (session, "notify::tool", G_CALLBACK (tactus_pointer_end_slide),
                            pointer);
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_swapped (session, changes[i], G_CALLBACK (refresh), pointer);
  return pointer;
}

void
tactus_pointer_free (TactusPointer *pointer)
{
  g_signal_handlers_disconnect_by_data (pointer->session, pointer);
  tactus_pointer_cancel (pointer);
  g_array_unref (pointer->drag.overlay.ghosts);
  g_array_unref (pointer->slide);
  g_object_unref (pointer->session);
  g_free (pointer);
}
