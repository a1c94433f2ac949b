/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/pointer/markers.h"

#include "model/commands/speeds.h"

#include <math.h>

/* How far a label may be pushed up by others. It is enough for a tempo, a meter, a stop, a speed
 * and a section on one beat. */
#define MAX_PUSH (4 * TACTUS_MARKER_HEIGHT)

static void
collect_points (const TactusGeometry *geometry, TactusTimingKind kind, GArray *markers)
{
  guint n_points;
  const TactusTimingPoint *points = tactus_timing_get_points (geometry->timing, kind, &n_points);
  gint64 from_ticks = tactus_geometry_get_ticks (geometry, geometry->height + MAX_PUSH);

  for (guint i = tactus_timing_count_points_to (geometry->timing, kind, from_ticks - 1);
       i < n_points;)
    {
      TactusMarker marker = { .point = &points[i],
                              .ticks = points[i].ticks,
                              .line_y = tactus_geometry_get_ticks_y (geometry, points[i].ticks) };
      gint64 clear_ticks =
          tactus_geometry_get_ticks (geometry, marker.line_y - TACTUS_MARKER_HEIGHT / 2.0);

      if (marker.line_y < -TACTUS_MARKER_HEIGHT)
        return;
      g_array_append_val (markers, marker);
      i++;
      if (i < n_points && points[i].ticks != marker.point->ticks)
        i = MAX (i, tactus_timing_count_points_to (geometry->timing, kind, clear_ticks));
    }
}

/* Of events that crowd together, only one in each half of a label's height is looked at. */
static void
collect_events (const TactusScene *scene, TactusTrack track, GArray *markers)
{
  const TactusSong *song = scene->target.song;
  gboolean is_speed = track == TACTUS_TRACK_SPEEDS;
  const TactusNoteList *events =
      is_speed ? tactus_target_get_speeds (&scene->target) : song->sections;
  TactusGeometry geometry = scene->geometry;

  geometry.timing = is_speed ? geometry.timing : song->timing;
  for (guint i = tactus_note_list_count_before (
           events, tactus_geometry_get_ticks (&geometry, geometry.height + MAX_PUSH));
       i < tactus_note_list_get_length (events);)
    {
      const TactusEvent *event = tactus_note_list_get (events, i);
      TactusMarker marker = { .speed = is_speed ? event : NULL,
                              .section = is_speed ? NULL : event,
                              .ticks = event->ticks,
                              .line_y = tactus_geometry_get_ticks_y (&geometry, event->ticks) };
      gint64 clear_ticks =
          tactus_geometry_get_ticks (&geometry, marker.line_y - TACTUS_MARKER_HEIGHT / 2.0);

      if (marker.line_y < -TACTUS_MARKER_HEIGHT)
        return;
      g_array_append_val (markers, marker);
      i = MAX (i + 1, tactus_note_list_count_before (events, clear_ticks + 1));
    }
}

static int
compare_upward (gconstpointer first, gconstpointer second)
{
  const TactusMarker *a = first, *b = second;

  return (a->line_y < b->line_y) - (a->line_y > b->line_y);
}

GArray *
tactus_markers_lay_out (const TactusScene *scene)
{
  GArray *markers = g_array_new (FALSE, FALSE, sizeof (TactusMarker));
  double free_y = INFINITY;
  guint n_kept = 0;

  for (guint kind = 0; kind < TACTUS_N_TIMING_KINDS; kind++)
    collect_points (&scene->geometry, kind, markers);
  collect_events (scene, TACTUS_TRACK_SPEEDS, markers);
  collect_events (scene, TACTUS_TRACK_SECTIONS, markers);
  g_array_sort (markers, compare_upward);

  for (guint i = 0; i < markers->len; i++)
    {
      TactusMarker marker = g_array_index (markers, TactusMarker, i);

      marker.y = fmin (marker.line_y, free_y);
      /* A speed's label that is not level with its point in the graph would mislead. */
      if (marker.line_y - marker.y
          > (marker.speed != NULL && scene->geometry.speeds_width > 0 ? 0 : MAX_PUSH + 1))
        continue;
      free_y = marker.y - TACTUS_MARKER_HEIGHT;
      g_array_index (markers, TactusMarker, n_kept++) = marker;
    }
  return g_array_set_size (markers, n_kept);
}

gboolean
tactus_markers_find (const TactusScene *scene, double x, double y, TactusMarker *marker)
{
  if (x < scene->geometry.labels_x + TACTUS_MARKER_INDENT)
    return FALSE;

  g_autoptr (GArray) markers = tactus_markers_lay_out (scene);

  for (guint i = 0; i < markers->len; i++)
    if (fabs (g_array_index (markers, TactusMarker, i).y - y) <= TACTUS_MARKER_HEIGHT / 2.0)
      {
        *marker = g_array_index (markers, TactusMarker, i);
        return TRUE;
      }
  return FALSE;
}

const char *
tactus_marker_get_commands (const TactusMarker *marker)
{
  static const char *const of_points[TACTUS_N_TIMING_KINDS] = { "add-tempo remove-tempo",
                                                                "add-meter remove-meter",
                                                                "add-stop remove-stop" };

  if (marker->point != NULL)
    return of_points[marker->point->kind];
  return marker->speed != NULL ? "add-speed remove-speed" : "name-section remove-section";
}
