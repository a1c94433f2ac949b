/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "picture/ink.h"

#define HEAD_HEIGHT 8.0
#define POINT_HEIGHT 4.0
#define INSET 1.5
#define ARROW_RADIUS 5.0

void
tactus_ink_set_color (cairo_t *cr, guint32 color, double alpha)
{
  cairo_set_source_rgba (cr, (color >> 16) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0, alpha);
}

guint32
tactus_ink_get_note_color (TactusNoteType type)
{
  static const guint32 colors[TACTUS_N_NOTE_TYPES] = {
    [TACTUS_NOTE_TAP] = 0x62c4ff,   [TACTUS_NOTE_FLICK] = 0xff7b9c, [TACTUS_NOTE_HOLD] = 0x57e389,
    [TACTUS_NOTE_SLIDE] = 0xc69bff, [TACTUS_NOTE_MINE] = 0xff6b4a,
  };

  return colors[type];
}

int
tactus_ink_text (cairo_t *cr, const TactusInkStyle *style, double x, double y, const char *text)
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

  tactus_ink_set_color (cr, style->color, 1);
  cairo_move_to (cr, x - style->align * width, y - height / 2.0);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
  return width;
}

static void
fill_bar (cairo_t *cr, double left, double right, double y, double height)
{
  double radius = MIN (3, height / 2);
  double top = y - height / 2 + radius, bottom = y + height / 2 - radius;

  cairo_arc (cr, right - radius, top, radius, -G_PI_2, 0);
  cairo_arc (cr, right - radius, bottom, radius, 0, G_PI_2);
  cairo_arc (cr, left + radius, bottom, radius, G_PI_2, G_PI);
  cairo_arc (cr, left + radius, top, radius, G_PI, 3 * G_PI_2);
  cairo_fill (cr);
}

void
tactus_ink_head (cairo_t *cr, TactusNoteType type, double left, double right, double y)
{
  double x = (left + right) / 2, arm = HEAD_HEIGHT / 2;

  tactus_ink_set_color (cr, tactus_ink_get_note_color (type), 1);
  if (type != TACTUS_NOTE_MINE)
    {
      fill_bar (cr, left + INSET, right - INSET, y, HEAD_HEIGHT);
      return;
    }
  cairo_rectangle (cr, left + INSET, y - 0.5, right - left - 2 * INSET, 1);
  cairo_fill (cr);
  cairo_move_to (cr, x - arm, y - arm);
  cairo_line_to (cr, x + arm, y + arm);
  cairo_move_to (cr, x - arm, y + arm);
  cairo_line_to (cr, x + arm, y - arm);
  cairo_stroke (cr);
}

void
tactus_ink_point (cairo_t *cr, TactusNoteType type, double left, double right, double y)
{
  tactus_ink_set_color (cr, tactus_ink_get_note_color (type), 1);
  fill_bar (cr, left + 2 * INSET, right - 2 * INSET, y, POINT_HEIGHT);
}

void
tactus_ink_arrow (cairo_t *cr, TactusDirection direction, double x, double y)
{
  gboolean is_any = direction == TACTUS_DIRECTION_ANY;

  cairo_save (cr);
  tactus_ink_set_color (cr, tactus_ink_get_note_color (TACTUS_NOTE_FLICK), 1);
  cairo_translate (cr, x, y - HEAD_HEIGHT / 2 - ARROW_RADIUS - 2);
  cairo_scale (cr, ARROW_RADIUS, ARROW_RADIUS);
  cairo_rotate (cr, direction == TACTUS_DIRECTION_LEFT    ? -G_PI_2
                    : direction == TACTUS_DIRECTION_RIGHT ? G_PI_2
                    : direction == TACTUS_DIRECTION_DOWN  ? G_PI
                                                          : 0);
  cairo_move_to (cr, 0, -1);
  cairo_line_to (cr, 1, is_any ? 0 : 1);
  cairo_line_to (cr, 0, 1);
  cairo_line_to (cr, -1, is_any ? 0 : 1);
  cairo_fill (cr);
  cairo_restore (cr);
}
