/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "picture/cairo-drawing.h"

#include <math.h>

#define HEAD_HEIGHT 8.0

static void
set_source (cairo_t *cr, const TactusColor *color)
{
  cairo_set_source_rgba (cr, color->red, color->green, color->blue, color->alpha);
}

void
tactus_cairo_set_color (cairo_t *cr, guint32 hex, double alpha)
{
  TactusColor color = tactus_color_from_hex (hex, alpha);

  set_source (cr, &color);
}

int
tactus_cairo_draw_text (cairo_t *cr, const TactusCairoTextStyle *style, double x, double y,
                        const char *text)
{
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string ("Cantarell,Sans");
  /* No character is narrower than a pixel, and shaping megabytes of text takes long. */
  g_autofree char *shown = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), style->room));
  int width, height;

  pango_font_description_set_absolute_size (font, style->size * PANGO_SCALE);
  pango_font_description_set_weight (font,
                                     style->is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_width (layout, style->room * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_text (layout, shown, -1);
  pango_layout_get_pixel_size (layout, &width, &height);

  tactus_cairo_set_color (cr, style->color, 1);
  cairo_move_to (cr, x - style->align * width, y - height / 2.0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  return width;
}

static void
fill_box (gpointer cr, const TactusColor *color, const TactusRoundedBox *box)
{
  double radius = fmin (box->radius, fmin (box->width, box->height) / 2);
  double left = box->x + radius, right = box->x + box->width - radius;
  double top = box->y + radius, bottom = box->y + box->height - radius;

  cairo_arc (cr, right, top, radius, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, radius, 0, G_PI_2);
  cairo_arc (cr, left, bottom, radius, G_PI_2, G_PI);
  cairo_arc (cr, left, top, radius, G_PI, 3 * G_PI_2);
  set_source (cr, color);
  cairo_fill (cr);
}

static void
fill_polygon (gpointer cr, const TactusColor *color, const TactusCorner *corners, guint n_corners)
{
  for (guint i = 0; i < n_corners; i++)
    cairo_line_to (cr, corners[i].x, corners[i].y);
  set_source (cr, color);
  cairo_fill (cr);
}

void
tactus_cairo_fill_symbol (gpointer cr, const TactusSymbol *symbol, double x, double y)
{
  for (guint i = 0; i < symbol->n_corners; i++)
    cairo_line_to (cr, x + symbol->corners[i].x, y + symbol->corners[i].y);
  set_source (cr, &symbol->color);
  cairo_fill (cr);
}

void
tactus_cairo_draw_image (gpointer cr, const TactusNoteImage *image, const TactusRoundedBox *box,
                         double alpha)
{
  cairo_surface_t *source =
      cairo_image_surface_create_for_data ((unsigned char *)image->pixels, CAIRO_FORMAT_ARGB32,
                                           image->width, image->height, 4 * image->width);

  cairo_save (cr);
  cairo_translate (cr, box->x, box->y);
  cairo_scale (cr, box->width / image->width, box->height / image->height);
  cairo_set_source_surface (cr, source, 0, 0);
  cairo_paint_with_alpha (cr, alpha);
  cairo_restore (cr);
  cairo_surface_destroy (source);
}

TactusNotePen
tactus_cairo_new_note_pen (cairo_t *cr, double lanes_x, double lane_width)
{
  static const TactusSurfaceFuncs funcs = { fill_box, NULL, fill_polygon, tactus_cairo_draw_image,
                                            tactus_cairo_fill_symbol };

  return (TactusNotePen){ .funcs = &funcs,
                          .surface = cr,
                          .lanes_x = lanes_x,
                          .lane_width = lane_width,
                          .top = -INFINITY,
                          .bottom = INFINITY,
                          .head_height = HEAD_HEIGHT,
                          .background = tactus_color_from_hex (TACTUS_PICTURE_COLOR_LANES, 1),
                          .alpha = 1 };
}
