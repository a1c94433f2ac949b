/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/pointer/speed-curve.h"

#include <math.h>

#define MIN_BAND_HEIGHT 3
#define SAMPLES_PER_BAND 4
#define MARGIN 6 /* Keeps a point on an edge whole. */
#define REACH_PX 7

double
tactus_speed_curve_get_x (const TactusGeometry *geometry, double speed)
{
  return geometry->speeds_x + MARGIN
         + tactus_speed_to_share (speed) * (geometry->speeds_width - 2 * MARGIN);
}

double
tactus_speed_curve_get_speed (const TactusGeometry *geometry, double x)
{
  return tactus_speed_from_share ((x - geometry->speeds_x - MARGIN)
                                  / (geometry->speeds_width - 2 * MARGIN));
}

double
tactus_speed_curve_get_tempo_factor (const TactusScene *scene, gint64 ticks)
{
  double factor = tactus_speeds_get_factor_at (scene->speed_graph->tempo_factors, ticks);

  return factor != 0 ? factor : 1;
}

double
tactus_speed_curve_get_seen (const TactusScene *scene, const TactusEvent *speed)
{
  return tactus_speed_get_factor (speed)
         * tactus_speed_curve_get_tempo_factor (scene, speed->ticks);
}

double
tactus_speed_curve_get_point_x (const TactusScene *scene, const TactusEvent *speed)
{
  return tactus_speed_curve_get_x (&scene->geometry, tactus_speed_curve_get_seen (scene, speed));
}

/* The position of the point at `index`, which may be past the last. */
static gint64
get_point_ticks (const TactusNoteList *track, guint index)
{
  return index < tactus_note_list_get_length (track) ? tactus_note_list_get (track, index)->ticks
                                                     : TACTUS_MAX_TICKS;
}

/* The height at which the speed next changes after `ticks`. The next speed is at `speed_ticks`. */
static double
find_change_y (const TactusScene *scene, gint64 ticks, gint64 speed_ticks)
{
  const TactusNoteList *factors = scene->speed_graph->tempo_factors;
  const TactusTiming *timing = scene->geometry.timing;
  guint n_stops, n_passed = tactus_timing_count_points_to (timing, TACTUS_TIMING_STOP, ticks);
  const TactusTimingPoint *stops = tactus_timing_get_points (timing, TACTUS_TIMING_STOP, &n_stops);
  gint64 tempo_ticks =
      get_point_ticks (factors, tactus_note_list_count_before (factors, ticks + 1));
  /* A stop may pause before its own position, so the tick before it is taken. */
  gint64 stop_ticks = n_passed < n_stops ? stops[n_passed].ticks - 1 : TACTUS_MAX_TICKS;

  return tactus_geometry_get_ticks_y (&scene->geometry,
                                      MIN (MIN (speed_ticks, tempo_ticks), stop_ticks));
}

/* Takes a few of the points from index `first` on, spread evenly, and always the last of them. */
static void
sample_points (TactusSpeedBand *band, const TactusScene *scene, const TactusNoteList *speeds,
               guint first, guint n_inside)
{
  guint n_samples = MIN (n_inside, SAMPLES_PER_BAND);

  for (guint i = 1; i <= n_samples; i++)
    {
      band->last = tactus_speed_curve_get_seen (
          scene, tactus_note_list_get (speeds, first + i * n_inside / n_samples - 1));
      band->lowest = fmin (band->lowest, band->last);
      band->highest = fmax (band->highest, band->last);
    }
}

/* `n_read` counts the points that the bands below have taken in, and is moved on. */
static TactusSpeedBand
read_band (const TactusScene *scene, const TactusNoteList *speeds, double bottom, guint *n_read)
{
  /* Each row counts by its middle, so a change on its edge belongs to one band. */
  gint64 from_ticks = tactus_geometry_get_ticks (&scene->geometry, bottom - 0.5);
  gint64 to_ticks = tactus_geometry_get_ticks (&scene->geometry, bottom - MIN_BAND_HEIGHT);
  TactusSpeedBand band = { bottom - MIN_BAND_HEIGHT, bottom };
  guint n_passed = tactus_note_list_count_before (speeds, from_ticks + 1);
  double change_y =
      round (fmax (find_change_y (scene, from_ticks, get_point_ticks (speeds, n_passed)), 0));

  /* The position stands still in a stop, and so do the notes. */
  if (from_ticks == to_ticks)
    return band;
  band.lowest = band.highest = band.last =
      (n_passed > 0 ? tactus_speed_get_factor (tactus_note_list_get (speeds, n_passed - 1)) : 1)
      * tactus_speed_curve_get_tempo_factor (scene, from_ticks);

  /* A teleport comes and goes within the half pixel between two bands, and must still be seen. */
  gboolean is_steady = change_y <= band.top && n_passed - *n_read < 2;
  guint n_taken = is_steady ? n_passed : tactus_note_list_count_before (speeds, to_ticks + 1);

  if (is_steady)
    band.top = change_y;
  else
    sample_points (&band, scene, speeds, *n_read, n_taken - *n_read);
  *n_read = n_taken;
  return band;
}

GArray *
tactus_speed_curve_lay_out (const TactusScene *scene, const TactusNoteList *speeds)
{
  GArray *bands = g_array_new (FALSE, FALSE, sizeof (TactusSpeedBand));
  guint n_read = tactus_note_list_count_before (
      speeds, tactus_geometry_get_ticks (&scene->geometry, scene->geometry.height) + 1);

  for (double bottom = scene->geometry.height; bottom > 0;)
    {
      TactusSpeedBand band = read_band (scene, speeds, bottom, &n_read);
      TactusSpeedBand *below =
          bands->len > 0 ? &g_array_index (bands, TactusSpeedBand, bands->len - 1) : NULL;

      if (below != NULL && below->lowest == band.lowest && below->highest == band.highest)
        {
          below->top = band.top;
          below->last = band.last;
        }
      else
        g_array_append_val (bands, band);
      bottom = band.top;
    }
  return bands;
}

const TactusEvent *
tactus_speed_curve_find_point (const TactusScene *scene, double x, double y)
{
  const TactusGeometry *geometry = &scene->geometry;
  TactusNoteIter iter = tactus_note_list_iterate_range (
      scene->speed_graph->speeds, tactus_geometry_get_ticks (geometry, y + REACH_PX),
      tactus_geometry_get_ticks (geometry, y - REACH_PX));
  const TactusEvent *nearest = NULL;
  double least = REACH_PX;

  for (const TactusEvent *speed; (speed = tactus_note_iter_next (&iter)) != NULL;)
    {
      double distance = hypot (tactus_speed_curve_get_point_x (scene, speed) - x,
                               tactus_geometry_get_ticks_y (geometry, speed->ticks) - y);

      if (distance <= least)
        {
          nearest = speed;
          least = distance;
        }
    }
  return nearest;
}
