/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/widgets/paint-polygon.h"
#include "ui/widgets/palette.h"

/* The shapes that the timeline, the overview and the preview are drawn with. Rectangles are the
 * cheapest, so prefer them for anything numerous. */

void tactus_paint_rect (GtkSnapshot *snapshot, const GdkRGBA *color, double x, double y,
                        double width, double height);
void tactus_paint_rounded (GtkSnapshot *snapshot, const GdkRGBA *color, double x, double y,
                           double width, double height, double radius);
/* Draws the border of a rectangle. The line lies inside the rectangle. */
void tactus_paint_outline (GtkSnapshot *snapshot, const GdkRGBA *color, double x, double y,
                           double width, double height, double radius, double line_width);
/* A triangle centred on the point, or a diamond for TACTUS_DIRECTION_ANY. */
void tactus_paint_arrow (GtkSnapshot *snapshot, const GdkRGBA *color, TactusDirection direction,
                         double x, double y, double size);

/* Lets a note pen draw on a GtkSnapshot. */
extern const TactusSurfaceFuncs tactus_snapshot_funcs;
/* A pen for that snapshot and palette. The caller sets its lanes, limits and head height. */
TactusNotePen tactus_paint_new_note_pen (GtkSnapshot *snapshot, const TactusPalette *palette);

typedef struct
{
  int size; /* In pixels. */
  gboolean bold;
  double align;  /* Which part of the text is at `x`: 0 its left edge, 1 its right. */
  int max_width; /* Longer text is cut short; 0 for no limit. */
} TactusTextStyle;

/* Both paint one line of plain text, centred on `y`, and return its width. The widget gives the
 * font, and caches the layouts. A pill is text on a rounded background, whose colour is `ground`
 * with a little of the text's colour. */
double tactus_paint_text (GtkSnapshot *snapshot, GtkWidget *widget, const char *text,
                          TactusTextStyle style, const GdkRGBA *color, double x, double y);
double tactus_paint_pill (GtkSnapshot *snapshot, GtkWidget *widget, const char *text,
                          TactusTextStyle style, const GdkRGBA *color, const GdkRGBA *ground,
                          double x, double y);
/* The width that tactus_paint_pill() would return. */
double tactus_measure_pill (GtkWidget *widget, const char *text, TactusTextStyle style);
/* Whether the text is shown whole within the style's `max_width`. */
gboolean tactus_text_fits (GtkWidget *widget, const char *text, TactusTextStyle style);

static inline double
tactus_get_pill_height (TactusTextStyle style)
{
  return style.size + 9;
}
