/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "model/commands/notation.h"
#include "ui/timeline/canvas.h"

#define LABEL_MARGIN 14

/* The label stays in sight while any of the range is. */
static void
draw_label (const TactusCanvas *canvas, TactusRange range, double top, double bottom)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;
  g_autofree char *from = tactus_notation_format_position (geometry->timing, range.start_ticks);
  g_autofree char *to = tactus_notation_format_position (geometry->timing, range.end_ticks);
  g_autofree char *text = g_strconcat (from, " – ", to, NULL);

  tactus_paint_pill (canvas->snapshot, canvas->widget, text, (TactusTextStyle){ 11, TRUE },
                     &canvas->palette.accent, &canvas->palette.background,
                     geometry->waveform_x + TACTUS_BAR_GRIP_WIDTH + 4,
                     fmin (fmax (top, 0) + LABEL_MARGIN, bottom));
}

void
tactus_canvas_draw_range (const TactusCanvas *canvas)
{
  const TactusGeometry *geometry = &canvas->scene->geometry;
  TactusRange range = tactus_range_is_empty (canvas->overlay->range) ? canvas->scene->range
                                                                     : canvas->overlay->range;

  if (tactus_range_is_empty (range))
    return;

  const GdkRGBA *color = &canvas->palette.accent;
  GdkRGBA tint = tactus_fade (color, 0.13);
  double top = round (fmax (tactus_geometry_get_ticks_y (geometry, range.end_ticks), -2));
  double bottom = round (
      fmin (tactus_geometry_get_ticks_y (geometry, range.start_ticks), geometry->height + 2));

  if (bottom < top)
    return;
  tactus_paint_rect (canvas->snapshot, &tint, 0, top, geometry->labels_x, bottom - top);
  tactus_paint_rect (canvas->snapshot, color, 0, top, 4, bottom - top);
  tactus_paint_rect (canvas->snapshot, color, geometry->waveform_x, top - 1,
                     geometry->labels_x - geometry->waveform_x, 2);
  tactus_paint_rect (canvas->snapshot, color, geometry->waveform_x, bottom - 1,
                     geometry->labels_x - geometry->waveform_x, 2);
  draw_label (canvas, range, top, bottom);
}
