/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/pointer/hit.h"

#include <math.h>

#include "model/grid.h"
#include "model/note-parts.h"
#include "session/pointer/speed-curve.h"

#define BAR_GRIP_REACH 8
#define HANDLE_REACH 4
#define MIN_REACH 3

const TactusNote *
tactus_hit_get_handle_note (const TactusScene *scene)
{
  const TactusNoteList *selection = scene->target.selection;

  if (tactus_note_list_get_length (selection) != 1 || scene->tool > TACTUS_TOOL_NOTE
      || tactus_note_list_get (selection, 0)->type != TACTUS_NOTE_TAP
      || !tactus_scene_allows_type (scene, TACTUS_NOTE_HOLD,
                                    tactus_note_list_get (selection, 0)->lane))
    return NULL;
  return tactus_note_list_get (selection, 0);
}

static TactusHit
hit_point (const TactusScene *scene, double x, double y, double reach)
{
  const TactusGeometry *geometry = &scene->geometry;
  int lane = tactus_geometry_get_lane (geometry, x);
  /* A note on the snap line where a click would place one is hit, however far from the pointer that
   * line is. */
  gint64 line_ticks = tactus_scene_locate (scene, y);
  gint64 from_ticks = tactus_geometry_get_ticks (geometry, y + reach),
         to_ticks = tactus_geometry_get_ticks (geometry, y - reach);
  TactusNoteIter iter = tactus_note_list_iterate_range (scene->notes, MIN (from_ticks, line_ticks),
                                                        MAX (to_ticks, line_ticks));
  TactusHit hit = { TACTUS_HIT_LANE };
  double best = INFINITY;

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    for (guint i = 0; i < tactus_note_get_n_points (note); i++)
      {
        TactusNotePoint point = tactus_note_get_point (note, i);

        if (lane < point.lane || lane >= point.lane + point.width)
          continue;

        double distance = fabs (tactus_geometry_get_ticks_y (geometry, point.ticks) - y);

        if ((distance <= reach || point.ticks == line_ticks) && distance <= best)
          {
            best = distance;
            hit = (TactusHit){ TACTUS_HIT_POINT, note, i };
          }
      }
  return hit;
}

static TactusHit
hit_body (const TactusScene *scene, double x, double y)
{
  gint64 ticks = tactus_geometry_get_ticks (&scene->geometry, y);
  double lane = tactus_geometry_get_lane_position (&scene->geometry, x);
  TactusNoteIter iter = tactus_note_list_iterate_range (scene->notes, ticks, ticks);
  TactusHit hit = { TACTUS_HIT_LANE };

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    {
      double left, right;

      if (!tactus_note_is_long (note)
          || (note->type == TACTUS_NOTE_SLIDE && scene->tool == TACTUS_TOOL_NOTE))
        continue;
      tactus_note_get_edges_at (note, ticks, &left, &right);
      if (lane < left || lane >= right)
        continue;
      hit = (TactusHit){ TACTUS_HIT_BODY, note };
      while (hit.point + 2 < tactus_note_get_n_points (note)
             && tactus_note_get_point (note, hit.point + 1).ticks <= ticks)
        hit.point++;
    }
  return hit;
}

gboolean
tactus_hit_find_bar_line (const TactusGeometry *geometry, double y, double reach, gint64 *ticks)
{
  TactusBar bar =
      tactus_grid_get_bar_at (geometry->timing, tactus_geometry_get_ticks (geometry, y));
  double below = fabs (tactus_geometry_get_ticks_y (geometry, bar.start_ticks) - y);
  double above = fabs (tactus_geometry_get_ticks_y (geometry, bar.end_ticks) - y);

  *ticks = below <= above ? bar.start_ticks : bar.end_ticks;
  return fmin (below, above) <= reach;
}

static TactusHit
hit_within (const TactusScene *scene, double x, double y, double reach)
{
  const TactusGeometry *geometry = &scene->geometry;
  TactusHit hit = { TACTUS_HIT_NOTHING };

  if (x < geometry->waveform_x)
    return (TactusHit){ TACTUS_HIT_RULER };
  if (x < geometry->waveform_x + TACTUS_BAR_GRIP_WIDTH
      && tactus_hit_find_bar_line (geometry, y, BAR_GRIP_REACH, &hit.bar_ticks))
    return (TactusHit){ TACTUS_HIT_BAR_LINE, .bar_ticks = hit.bar_ticks };
  if (x < geometry->lanes_x)
    return (TactusHit){ TACTUS_HIT_WAVEFORM };
  if (x >= geometry->labels_x)
    {
      if (tactus_markers_find (scene, x, y, &hit.marker))
        hit.kind = TACTUS_HIT_MARKER;
      return hit;
    }
  if (x >= geometry->speeds_x && scene->events == NULL)
    return (TactusHit){ TACTUS_HIT_SPEEDS, .speed = tactus_speed_curve_find_point (scene, x, y) };
  hit = hit_point (scene, x, y, reach);
  return hit.note != NULL ? hit : hit_body (scene, x, y);
}

static gboolean
is_on_handle (const TactusScene *scene, const TactusNote *note, double x, double y)
{
  return fabs (tactus_geometry_get_x (&scene->geometry, note->lane + note->width / 2.0) - x)
             <= TACTUS_HANDLE_WIDTH / 2.0 + 2
         && fabs (tactus_geometry_get_ticks_y (&scene->geometry, note->ticks) - TACTUS_HANDLE_RISE
                  - y)
                <= HANDLE_REACH;
}

/* Only wide or selected notes have edges, so that a quick drag of a plain note never resizes it. */
static TactusHitKind
find_edge (const TactusScene *scene, const TactusHit *hit, double x)
{
  TactusNotePoint point = tactus_note_get_point (hit->note, hit->point);
  double grip = scene->geometry.lane_width * 0.18;
  gboolean can_widen =
      scene->events == NULL && (scene->profile == NULL || scene->profile->has_wide_notes);

  if (point.width == 1
      && !(can_widen && tactus_note_list_find (scene->target.selection, hit->note, NULL)))
    return TACTUS_HIT_POINT;
  if (x < tactus_geometry_get_x (&scene->geometry, point.lane) + grip)
    return TACTUS_HIT_LEFT_EDGE;
  if (x > tactus_geometry_get_x (&scene->geometry, point.lane + point.width) - grip)
    return TACTUS_HIT_RIGHT_EDGE;
  return TACTUS_HIT_POINT;
}

TactusHit
tactus_hit_test (const TactusScene *scene, double x, double y)
{
  const TactusNote *handle_note = tactus_hit_get_handle_note (scene);
  double reach = tactus_scene_get_note_height (scene) / 2 + 1;

  /* A head may be drawn over the next snap line, where a click must still place a note. */
  if (scene->snap > 0 && scene->tool != TACTUS_TOOL_SELECT)
    reach = fmin (reach, tactus_scene_get_snap_height (scene, y) / 2);

  TactusHit hit = hit_within (scene, x, y, fmax (reach, MIN_REACH));

  if (handle_note != NULL && is_on_handle (scene, handle_note, x, y)
      && (hit.kind != TACTUS_HIT_POINT || tactus_note_equal (hit.note, handle_note)))
    return (TactusHit){ TACTUS_HIT_HANDLE, handle_note, 1 };
  if (hit.kind == TACTUS_HIT_POINT && scene->tool != TACTUS_TOOL_FLICK)
    hit.kind = find_edge (scene, &hit, x);
  return hit;
}

TactusHit
tactus_hit_test_loosely (const TactusScene *scene, double x, double y)
{
  return hit_within (scene, x, y,
                     fmax (tactus_scene_get_note_height (scene) / 2 + 1,
                           tactus_scene_get_snap_height (scene, y) / 2));
}

void
tactus_hit_collect_box (const TactusScene *scene, gint64 from_ticks, gint64 to_ticks, double left,
                        double right, GArray *notes)
{
  TactusNoteIter iter = tactus_note_list_iterate_range (scene->notes, from_ticks, to_ticks);

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    for (guint i = 0; i < tactus_note_get_n_points (note); i++)
      {
        TactusNotePoint point = tactus_note_get_point (note, i);

        if (point.ticks >= from_ticks && point.ticks <= to_ticks && point.lane < right
            && point.lane + point.width > left)
          {
            tactus_note_array_add (notes, note);
            break;
          }
      }
}
