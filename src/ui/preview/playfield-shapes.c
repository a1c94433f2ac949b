/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/preview/playfield-shapes.h"

#include <math.h>

/* A slanted shape costs as much to draw as its whole bounding box. So a tall one is drawn in strips
 * of this height, and the middle of each strip as a plain rectangle. */
#define STRIP_HEIGHT 128

static void
fill_polygon (gpointer data, const TactusColor *color, const TactusCorner *corners, guint n_corners)
{
  const TactusLaneSurface *surface = data;
  const TactusPlayfieldLayout *layout = surface->layout;
  g_autofree TactusCorner *projected = g_new (TactusCorner, n_corners);

  for (guint i = 0; i < n_corners; i++)
    {
      double distance = (corners[i].y - layout->line_y) / (layout->far_y - layout->line_y);
      double scale = tactus_playfield_layout_get_scale (layout, distance);

      projected[i] =
          (TactusCorner){ (float)(layout->width / 2 + (corners[i].x - layout->width / 2) * scale),
                          (float)tactus_playfield_layout_get_seen_y (layout, distance) };
    }
  tactus_snapshot_funcs.fill_polygon (surface->snapshot, color, projected, n_corners);
}

static void
fill_box (gpointer data, const TactusColor *color, const TactusRoundedBox *box)
{
  const TactusLaneSurface *surface = data;
  float left = (float)box->x, right = (float)(box->x + box->width), top = (float)box->y,
        bottom = (float)(box->y + box->height);
  const TactusCorner corners[] = {
    { left, top }, { right, top }, { right, bottom }, { left, bottom }
  };

  if (surface->layout->style == TACTUS_STAGE_PERSPECTIVE)
    fill_polygon (data, color, corners, G_N_ELEMENTS (corners));
  else
    tactus_snapshot_funcs.fill_box (surface->snapshot, color, box);
}

const TactusSurfaceFuncs tactus_lane_surface_funcs = { fill_box, NULL, fill_polygon };

/* Where a lane's edge is seen at a height, which the edge crosses as a straight line. */
static float
get_seen_x (const TactusPlayfieldLayout *layout, double lane, double y)
{
  double along =
      (y - layout->line_y) / (tactus_playfield_layout_get_seen_y (layout, 1) - layout->line_y);
  double scale = 1 + along * (tactus_playfield_layout_get_scale (layout, 1) - 1);

  return (float)(layout->width / 2
                 + (tactus_playfield_layout_get_x (layout, lane) - layout->width / 2) * scale);
}

/* `corners` go clockwise from the top left. */
static void
fill_strip (GtkSnapshot *snapshot, const GdkRGBA *color, const TactusCorner *corners)
{
  TactusColor fill = tactus_color_from_rgba (color);
  float top = corners[0].y, bottom = corners[2].y;
  float left = ceilf (fmaxf (corners[0].x, corners[3].x)),
        right = floorf (fminf (corners[1].x, corners[2].x));

  if (right - left < STRIP_HEIGHT)
    {
      tactus_snapshot_funcs.fill_polygon (snapshot, &fill, corners, 4);
      return;
    }
  tactus_snapshot_funcs.fill_polygon (
      snapshot, &fill, (TactusCorner[]){ corners[0], { left, top }, { left, bottom }, corners[3] },
      4);
  tactus_snapshot_funcs.fill_polygon (
      snapshot, &fill,
      (TactusCorner[]){ { right, top }, corners[1], corners[2], { right, bottom } }, 4);
  gtk_snapshot_append_color (snapshot, color,
                             &GRAPHENE_RECT_INIT (left, top, right - left, bottom - top));
}

void
tactus_paint_on_lanes (GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout,
                       const GdkRGBA *color, double left, double right, double near, double far)
{
  double near_y = tactus_playfield_layout_get_seen_y (layout, near),
         far_y = tactus_playfield_layout_get_seen_y (layout, far);
  int end = (int)round (fmin (fmax (near_y, far_y), layout->height));

  for (int y = (int)round (fmax (fmin (near_y, far_y), 0)); y < end; y += STRIP_HEIGHT)
    {
      float top = (float)y, bottom = (float)MIN (y + STRIP_HEIGHT, end);

      fill_strip (snapshot, color,
                  (TactusCorner[]){ { get_seen_x (layout, left, top), top },
                                    { get_seen_x (layout, right, top), top },
                                    { get_seen_x (layout, right, bottom), bottom },
                                    { get_seen_x (layout, left, bottom), bottom } });
    }
}

/* The direction of a lane's panel in eighths of a turn, clockwise from up, or -1 for the middle of
 * the pad. Eight and ten lanes are two pads side by side. */
static int
get_panel (int n_lanes, int lane)
{
  static const int three[] = { 7, 4, 1 }, four[] = { 6, 4, 0, 2 }, five[] = { 5, 7, -1, 1, 3 },
                   six[] = { 6, 7, 4, 0, 1, 2 };

  if (n_lanes == 3 || n_lanes == 6)
    return n_lanes == 3 ? three[lane] : six[lane];
  return n_lanes % 5 == 0 ? five[lane % 5] : four[lane % 4];
}

/* Its bytes identify the sprite, so all its members have one size, which leaves no padding. */
typedef struct
{
  GdkRGBA fill, rim;
  float radius;
  gint32 panel; /* As get_panel() returns it. */
} DanceArrow;

static void
draw_dance_arrow (cairo_t *cr, gconstpointer data)
{
  /* Both point up, within a square that reaches from -1 to 1. */
  static const TactusCorner arrow[] = { { 0, -0.9F },       { 0.9F, 0 },       { 0.62F, 0.28F },
                                        { 0.27F, -0.07F },  { 0.27F, 0.86F },  { -0.27F, 0.86F },
                                        { -0.27F, -0.07F }, { -0.62F, 0.28F }, { -0.9F, 0 } };
  static const TactusCorner middle[] = { { 0, -0.8F }, { 0.8F, 0 }, { 0, 0.8F }, { -0.8F, 0 } };
  const DanceArrow *sprite = data;
  int panel = sprite->panel;

  cairo_scale (cr, sprite->radius, sprite->radius);
  cairo_rotate (cr, MAX (panel, 0) * G_PI_4);
  for (guint i = 0; i < (panel >= 0 ? G_N_ELEMENTS (arrow) : G_N_ELEMENTS (middle)); i++)
    cairo_line_to (cr, (panel >= 0 ? arrow : middle)[i].x, (panel >= 0 ? arrow : middle)[i].y);
  cairo_close_path (cr);
  gdk_cairo_set_source_rgba (cr, &sprite->fill);
  cairo_fill_preserve (cr);
  gdk_cairo_set_source_rgba (cr, &sprite->rim);
  cairo_set_line_width (cr, 0.11);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
}

void
tactus_paint_dance_arrow (GtkSnapshot *snapshot, const TactusPlayfieldLayout *layout, int lane,
                          double y, double size, const GdkRGBA *fill, const GdkRGBA *rim)
{
  const DanceArrow sprite = { *fill, *rim, (float)(size * layout->lane_width / 2),
                              get_panel (layout->n_lanes, lane) };

  tactus_paint_sprite (snapshot, tactus_playfield_layout_get_x (layout, lane + 0.5), y,
                       sprite.radius, draw_dance_arrow, &sprite, sizeof sprite);
}
