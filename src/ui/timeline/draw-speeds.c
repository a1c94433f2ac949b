/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/notation.h"
#include "model/commands/speeds.h"
#include "session/pointer/speed-curve.h"
#include "ui/timeline/canvas.h"

#define POINT_SIZE 7
/* Past this many points in view they would hide the curve, and only that is drawn. */
#define MAX_POINTS 160
#define TITLE_Y 12
#define SCALE_Y 30

static char *
format_speed (double speed)
{
  g_autofree char *number = tactus_notation_format_number (speed, 2);

  return g_strconcat ("×", number, NULL);
}

void
tactus_canvas_draw_speed_scale (const TactusCanvas *canvas)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;

  if (geometry->speeds_width == 0)
    return;
  tactus_paint_rect (canvas->snapshot, &canvas->palette.lanes, geometry->speeds_x, 0,
                     geometry->speeds_width, geometry->height);
  for (int speed = 0; speed <= 2; speed++)
    tactus_paint_rect (canvas->snapshot, &canvas->palette.lane_line,
                       round (tactus_speed_curve_get_x (geometry, speed)), 0, 1, geometry->height);
}

static void
draw_titles (const TactusCanvas *canvas)
{
  static const char *const numbers[] = { "0", "1", "2" };
  const TactusGeometry *geometry = &canvas->scene->geometry;
  const char *group = canvas->scene->speed_graph->group;

  tactus_paint_pill (
      canvas->snapshot, canvas->widget, group != NULL ? group : C_ ("timing point", "Scroll Speed"),
      (TactusTextStyle){ 11, TRUE, 0, (int)geometry->speeds_width - 16 }, &canvas->palette.success,
      &canvas->palette.background, geometry->speeds_x + 2, TITLE_Y);
  for (guint speed = 0; speed < G_N_ELEMENTS (numbers); speed++)
    tactus_paint_text (canvas->snapshot, canvas->widget, numbers[speed], (TactusTextStyle){ 11 },
                       &canvas->palette.dim_text, tactus_speed_curve_get_x (geometry, speed) + 4,
                       SCALE_Y);
}

/* A line of steps, with a tint between it and the normal speed. */
static void
draw_curve (const TactusCanvas *canvas, const TactusNoteList *speeds)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;
  const GdkRGBA *color = &canvas->palette.success;
  GdkRGBA tint = tactus_fade (color, 0.22);
  g_autoptr (GArray) bands = tactus_speed_curve_lay_out (canvas->scene, speeds);
  double normal_x = round (tactus_speed_curve_get_x (geometry, 1)), last_x = NAN;

  for (guint i = 0; i < bands->len; i++)
    {
      const TactusSpeedBand *band = &g_array_index (bands, TactusSpeedBand, i);
      double left = round (tactus_speed_curve_get_x (geometry, band->lowest));
      double right = round (tactus_speed_curve_get_x (geometry, band->highest));
      double height = band->bottom - band->top;

      if (left == right && left != normal_x)
        tactus_paint_rect (canvas->snapshot, &tint, fmin (left, normal_x), band->top,
                           fabs (left - normal_x), height);
      tactus_paint_rect (canvas->snapshot, color, left - 1, band->top, right - left + 2, height);
      if (last_x < left || last_x > right)
        tactus_paint_rect (canvas->snapshot, color, fmin (left, last_x), band->bottom - 1,
                           fabs (left - last_x), 1);
      last_x = round (tactus_speed_curve_get_x (geometry, band->last));
    }
}

static void
draw_points (const TactusCanvas *canvas, const TactusNoteList *speeds,
             const TactusNoteList *selection)
{
  const TactusScene *scene = canvas->scene;
  gint64 from_ticks, to_ticks;

  tactus_geometry_get_visible_ticks (&scene->geometry, &from_ticks, &to_ticks);

  guint first = tactus_note_list_count_before (speeds, from_ticks),
        end = tactus_note_list_count_before (speeds, to_ticks);
  gboolean is_crowded = end - first > MAX_POINTS;

  /* In a crowd, some of the selected points still show where the selection is. */
  if (is_crowded)
    {
      speeds = selection;
      first = tactus_note_list_count_before (speeds, from_ticks);
      end = tactus_note_list_count_before (speeds, to_ticks);
    }
  for (guint i = first; i < end; i += (end - first - 1) / MAX_POINTS + 1)
    {
      const TactusEvent *speed = tactus_note_list_get (speeds, i);
      gboolean is_selected = tactus_range_contains (scene->range, speed->ticks)
                             || tactus_note_list_find (selection, speed, NULL);

      tactus_paint_rect (
          canvas->snapshot, is_selected ? &canvas->palette.selection : &canvas->palette.success,
          round (tactus_speed_curve_get_point_x (scene, speed) - POINT_SIZE / 2.0),
          round (tactus_geometry_get_ticks_y (&scene->geometry, speed->ticks) - POINT_SIZE / 2.0),
          POINT_SIZE, POINT_SIZE);
    }
}

/* The speed that a click would place, or that the point under the pointer has or would get. */
static void
draw_shown_speed (const TactusCanvas *canvas, const TactusShownSpeed *shown)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;
  g_autofree char *text = format_speed (shown->speed);
  double x = round (tactus_speed_curve_get_x (geometry, shown->speed));
  double y = round (tactus_geometry_get_ticks_y (geometry, shown->ticks));

  tactus_paint_outline (canvas->snapshot, &canvas->palette.text, x - POINT_SIZE, y - POINT_SIZE,
                        2 * POINT_SIZE, 2 * POINT_SIZE, 2, 1);
  tactus_paint_pill (canvas->snapshot, canvas->widget, text, (TactusTextStyle){ 11, TRUE },
                     &canvas->palette.text, &canvas->palette.background, x + POINT_SIZE,
                     y - 2 * POINT_SIZE - 4);
}

void
tactus_canvas_draw_speeds (const TactusCanvas *canvas)
{
  const TactusOverlay *overlay = canvas->overlay;
  const TactusNoteList *speeds =
      overlay->speeds != NULL ? overlay->speeds : tactus_target_get_speeds (&canvas->scene->target);

  if (canvas->scene->geometry.speeds_width == 0)
    return;
  draw_curve (canvas, speeds);
  draw_points (canvas, speeds,
               overlay->speed_selection != NULL ? overlay->speed_selection
                                                : canvas->scene->speed_graph->selection);
  draw_titles (canvas);
  if (overlay->shown_speed.is_shown)
    draw_shown_speed (canvas, &overlay->shown_speed);
}
