/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "model/commands/notation.h"
#include "model/grid.h"
#include "ui/timeline/canvas.h"

/* Closer than these, in pixels, lines and numbers are left out. */
#define MIN_LINE_GAP 9
#define MIN_BAR_GAP 14
#define MIN_NUMBER_GAP 48
#define MIN_RULER_GAP 40
#define RULER_ZOOM 2000

static void
draw_line (const TactusCanvas *canvas, const GdkRGBA *color, double alpha, double x, double y,
           double thickness)
{
  GdkRGBA faded = tactus_fade (color, alpha);

  tactus_paint_rect (canvas->snapshot, &faded, x, round (y - thickness / 2),
                     canvas->scene->geometry.labels_x - x, thickness);
}

static void
shade_between (const TactusCanvas *canvas, const GdkRGBA *color, double from_s, double to_s)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;
  double top = round (fmax (tactus_geometry_get_y (geometry, to_s), 0));
  double bottom = round (fmin (tactus_geometry_get_y (geometry, from_s), geometry->height));

  if (bottom > top)
    tactus_paint_rect (canvas->snapshot, color, geometry->lanes_x, top,
                       geometry->n_lanes * geometry->lane_width, bottom - top);
}

static void
shade_stops (const TactusCanvas *canvas)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;
  GdkRGBA color = tactus_fade (&canvas->palette.warning, 0.14);
  guint n_stops;
  const TactusTimingPoint *stops =
      tactus_timing_get_points (geometry->timing, TACTUS_TIMING_STOP, &n_stops);
  gint64 from_ticks, to_ticks;

  tactus_geometry_get_visible_ticks (geometry, &from_ticks, &to_ticks);
  for (guint i =
           tactus_timing_count_points_to (geometry->timing, TACTUS_TIMING_STOP, from_ticks - 1);
       i < n_stops && stops[i].ticks <= to_ticks; i++)
    {
      double duration_s = tactus_us_to_s (stops[i].duration_us);

      if (duration_s * geometry->pixels_per_s < 1)
        continue;

      double from_s = tactus_timing_get_time_s (geometry->timing, stops[i].ticks)
                      - (stops[i].delay ? duration_s : 0);

      shade_between (canvas, &color, from_s, from_s + duration_s);
    }
}

void
tactus_canvas_draw_lanes (const TactusCanvas *canvas)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;

  shade_between (canvas, &canvas->palette.lanes, canvas->scene->start_s, canvas->scene->end_s);
  shade_stops (canvas);
  for (int lane = 0; lane <= geometry->n_lanes; lane++)
    tactus_paint_rect (canvas->snapshot, &canvas->palette.lane_line,
                       tactus_geometry_get_x (geometry, lane), 0, 1, geometry->height);
}

/* The finest division of the snap whose lines can be told apart, or 0. */
static int
pick_division (const TactusGeometry *geometry, gint64 ticks, int snap)
{
  double beat_height =
      geometry->pixels_per_s * 60 / tactus_timing_get_bpm_at (geometry->timing, ticks);
  int division = (int)fmin (MAX (snap, 1), beat_height / MIN_LINE_GAP);

  while (division > 0 && MAX (snap, 1) % division != 0)
    division--;
  return division;
}

static void
draw_snap_lines (const TactusCanvas *canvas, const TactusGeometry *geometry, gint64 from_ticks,
                 gint64 to_ticks)
{
  for (gint64 ticks = from_ticks;;)
    {
      int division = pick_division (geometry, ticks, canvas->scene->snap);
      gint64 line_ticks = tactus_grid_next (geometry->timing, ticks, MAX (division, 1));
      double y = tactus_geometry_get_ticks_y (geometry, line_ticks);

      if (line_ticks >= to_ticks)
        return;
      if (division > 0)
        {
          int coarsest = tactus_grid_get_division_at (geometry->timing, line_ticks);

          draw_line (canvas, tactus_palette_get_division (&canvas->palette, coarsest),
                     canvas->palette.line_alpha,
                     coarsest == 1 ? geometry->waveform_x : geometry->lanes_x, y, 1);
        }
      /* Each round of the loop moves up by some pixels, so that a huge tempo cannot stall the
       * frame. */
      ticks = division > 0
                  ? line_ticks
                  : MAX (line_ticks, tactus_geometry_get_ticks (geometry, y - MIN_LINE_GAP));
    }
}

/* The least power of two bars that is `gap` pixels long. */
static gint64
get_stride (double bar_height, double gap)
{
  return (gint64)1 << (int)CLAMP (ceil (log2 (gap / bar_height)), 0, 40);
}

static void
draw_number (const TactusCanvas *canvas, const TactusGeometry *geometry, const TactusBar *bar,
             double y)
{
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, bar->number);
  g_autofree char *time = tactus_notation_format_time (
      tactus_timing_get_time_s (geometry->timing, bar->start_ticks), 2);
  double x = geometry->waveform_x - 8;

  tactus_paint_rect (canvas->snapshot, &canvas->palette.dim_text, geometry->waveform_x,
                     round (y) - 4, TACTUS_BAR_GRIP_WIDTH - 4, 8);
  tactus_paint_text (canvas->snapshot, canvas->widget, number, (TactusTextStyle){ 15, TRUE, 1 },
                     &canvas->palette.text, x, y);
  tactus_paint_text (canvas->snapshot, canvas->widget, time, (TactusTextStyle){ 11, FALSE, 1 },
                     &canvas->palette.dim_text, x, y + 17);
}

/* Zoomed in this far, bars are screens apart and milliseconds matter. */
static void
draw_ruler (const TactusCanvas *canvas, const TactusGeometry *geometry)
{
  static const int steps_ms[] = { 1, 2, 5, 10, 20 };
  guint step = 0;

  while (step + 1 < G_N_ELEMENTS (steps_ms)
         && steps_ms[step] * geometry->pixels_per_s / 1000 < MIN_RULER_GAP)
    step++;
  for (gint64 index = (gint64)ceil (geometry->bottom_s * 1000 / steps_ms[step]);; index++)
    {
      double time_s = (double)index * steps_ms[step] / 1000,
             y = tactus_geometry_get_y (geometry, time_s);
      TactusBar bar =
          tactus_grid_get_bar_at (geometry->timing, tactus_geometry_get_ticks (geometry, y - 34));

      if (y < 0)
        return;
      tactus_paint_rect (canvas->snapshot, &canvas->palette.dim_text, geometry->waveform_x - 4,
                         round (y), 8, 1);
      if (tactus_geometry_get_ticks_y (geometry, bar.start_ticks) < y + 18)
        continue;

      g_autofree char *text = tactus_notation_format_time (time_s, 3);

      tactus_paint_text (canvas->snapshot, canvas->widget, text, (TactusTextStyle){ 11, FALSE, 1 },
                         &canvas->palette.dim_text, geometry->waveform_x - 8, y);
    }
}

void
tactus_canvas_draw_grid (const TactusCanvas *canvas)
{
  TactusGeometry geometry = canvas->scene->geometry;
  gint64 from_ticks, to_ticks;
  double last_number_y = INFINITY;

  if (canvas->overlay->timing != NULL)
    geometry.timing = canvas->overlay->timing;
  tactus_geometry_get_visible_ticks (&geometry, &from_ticks, &to_ticks);
  from_ticks = MAX (from_ticks, tactus_timing_get_ticks (geometry.timing, canvas->scene->start_s));
  to_ticks = MIN (to_ticks, tactus_timing_get_ticks (geometry.timing, canvas->scene->end_s));

  for (TactusBar bar = tactus_grid_get_bar_at (geometry.timing, from_ticks);
       bar.start_ticks <= to_ticks;)
    {
      double y = tactus_geometry_get_ticks_y (&geometry, bar.start_ticks);
      double bar_height =
          y - tactus_geometry_get_ticks_y (&geometry, bar.start_ticks + bar.beats * bar.beat_ticks);
      gint64 stride = get_stride (bar_height, MIN_BAR_GAP);

      if (stride == 1)
        draw_snap_lines (canvas, &geometry, MAX (bar.start_ticks, from_ticks),
                         MIN (bar.end_ticks, to_ticks));
      if (bar.start_ticks >= from_ticks && (bar.number - 1) % stride == 0)
        draw_line (canvas, &canvas->palette.bar_line, bar_height > 4 * MIN_BAR_GAP ? 0.85 : 0.35,
                   geometry.waveform_x, y, bar_height > 4 * MIN_BAR_GAP ? 2 : 1);
      if (bar.start_ticks >= from_ticks
          && (bar.number - 1) % get_stride (bar_height, MIN_NUMBER_GAP) == 0
          && last_number_y - y > MIN_NUMBER_GAP * 0.7)
        {
          draw_number (canvas, &geometry, &bar, y);
          last_number_y = y;
        }

      gint64 clear_number =
          tactus_grid_get_bar_at (geometry.timing, tactus_geometry_get_ticks (&geometry, y - 1))
              .number;

      bar = tactus_grid_get_bar (geometry.timing,
                                 MAX (((bar.number - 1) | (stride - 1)) + 2, clear_number));
    }
  /* In playback its numbers would pass too fast to read, and each would be shaped anew. */
  if (geometry.pixels_per_s >= RULER_ZOOM && !canvas->is_playing)
    draw_ruler (canvas, &geometry);
}

void
tactus_canvas_draw_playhead (const TactusCanvas *canvas, double time_s)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;
  double y = round (tactus_geometry_get_y (geometry, time_s));

  if (y < -TACTUS_NOTE_HEIGHT || y > geometry->height + TACTUS_NOTE_HEIGHT)
    return;
  draw_line (canvas, &canvas->palette.playhead, 1, geometry->waveform_x, y, 2);
  tactus_paint_arrow (canvas->snapshot, &canvas->palette.playhead, TACTUS_DIRECTION_LEFT,
                      geometry->labels_x + 8, y, 12);
}
