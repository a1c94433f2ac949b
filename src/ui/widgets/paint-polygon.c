/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/paint-polygon.h"

#include <math.h>

/* GTK 4.8 has no node for a polygon, and later versions fill a path on the CPU. But every GPU
 * renderer draws a linear gradient itself, and a gradient that goes from clear to a colour within
 * one pixel is a smooth edge at any angle. So a polygon is cut into trapezoids, and each of those
 * is painted with a few gradients. The functions for that work in device pixels. */

/* Two edges count as parallel if the distance between them changes by less than this. */
#define PARALLEL_TOLERANCE 0.25

typedef struct
{
  GtkSnapshot *snapshot;
  const TactusScreen *screen;
  const GdkRGBA *color;
} Brush;

/* A side of a trapezoid: its x at the top and at the bottom. */
typedef struct
{
  double top_x, bottom_x;
} Edge;

/* `top` and `bottom` are whole numbers, so that translucent neighbours meet with no seam. */
typedef struct
{
  double top, bottom;
  Edge left, right;
} Trapezoid;

static graphene_point_t
to_widget_point (const Brush *brush, double x, double y)
{
  const TactusScreen *screen = brush->screen;

  return GRAPHENE_POINT_INIT ((float)(x / screen->scale - screen->origin_x),
                              (float)(y / screen->scale - screen->origin_y));
}

/* The part of the trapezoid's rows that lies between two columns. */
static graphene_rect_t
to_widget_rect (const Brush *brush, const Trapezoid *shape, double from_x, double to_x)
{
  graphene_point_t corner = to_widget_point (brush, from_x, shape->top);

  return GRAPHENE_RECT_INIT (corner.x, corner.y, (float)((to_x - from_x) / brush->screen->scale),
                             (float)((shape->bottom - shape->top) / brush->screen->scale));
}

/* The width of an edge's blur along a row. It is one pixel at right angles to the edge. */
static double
get_blur_width (const Trapezoid *shape, Edge edge)
{
  return hypot (1, (edge.bottom_x - edge.top_x) / (shape->bottom - shape->top));
}

/* The first column that an edge's blur touches, and the column after its last. */
static double
get_first_column (const Trapezoid *shape, Edge edge)
{
  return floor (fmin (edge.top_x, edge.bottom_x) - get_blur_width (shape, edge) / 2);
}

static double
get_end_column (const Trapezoid *shape, Edge edge)
{
  return ceil (fmax (edge.top_x, edge.bottom_x) + get_blur_width (shape, edge) / 2);
}

static Edge
shift_edge (Edge edge, double distance)
{
  return (Edge){ edge.top_x + distance, edge.bottom_x + distance };
}

/* Paints what lies between two columns of a stripe with parallel sides. The stripe is `width` wide
 * along a row, and `middle` runs down its centre. */
static void
paint_stripe (const Brush *brush, const Trapezoid *shape, Edge middle, double width, double from_x,
              double to_x)
{
  double height = shape->bottom - shape->top, lean = middle.bottom_x - middle.top_x;
  double length = hypot (height, lean);
  double thickness = width * height / length;
  /* A stripe that is thinner than a pixel is painted fainter instead. */
  double coverage = fmin (thickness, 1), reach = (thickness + 1) / 2;
  double across_x = reach * height / length, across_y = -reach * lean / length;
  double x = (middle.top_x + middle.bottom_x) / 2, y = shape->top + height / 2;
  graphene_point_t start = to_widget_point (brush, x - across_x, y - across_y);
  graphene_point_t end = to_widget_point (brush, x + across_x, y + across_y);
  graphene_rect_t bounds = to_widget_rect (brush, shape, from_x, to_x);
  float blur_share = (float)(coverage / (2 * reach));
  GdkRGBA clear = *brush->color, full = *brush->color;

  clear.alpha = 0;
  full.alpha *= (float)coverage;

  const GskColorStop stops[] = {
    { 0, clear }, { blur_share, full }, { 1 - blur_share, full }, { 1, clear }
  };

  gtk_snapshot_append_linear_gradient (brush->snapshot, &bounds, &start, &end, stops,
                                       G_N_ELEMENTS (stops));
}

/* For a trapezoid whose edges share no column: each edge is one side of a stripe that is too wide
 * for its other side to show, and a plain rectangle lies between them. */
static void
paint_edges_apart (const Brush *brush, const Trapezoid *shape)
{
  double left_start = get_first_column (shape, shape->left);
  double left_end = get_end_column (shape, shape->left);
  double right_start = get_first_column (shape, shape->right);
  double right_end = get_end_column (shape, shape->right);
  double left_width = left_end - left_start, right_width = right_end - right_start;
  graphene_rect_t between = to_widget_rect (brush, shape, left_end, right_start);

  paint_stripe (brush, shape, shift_edge (shape->left, left_width), 2 * left_width, left_start,
                left_end);
  if (right_start > left_end)
    gtk_snapshot_append_color (brush->snapshot, brush->color, &between);
  paint_stripe (brush, shape, shift_edge (shape->right, -right_width), 2 * right_width, right_start,
                right_end);
}

/* The rows of a trapezoid from `top` to `bottom`. */
static Trapezoid
cut_rows (const Trapezoid *shape, double top, double bottom)
{
  double height = shape->bottom - shape->top;
  double from = (top - shape->top) / height, to = (bottom - shape->top) / height;
  double left_lean = shape->left.bottom_x - shape->left.top_x;
  double right_lean = shape->right.bottom_x - shape->right.top_x;

  return (Trapezoid){
    top,
    bottom,
    { shape->left.top_x + from * left_lean, shape->left.top_x + to * left_lean },
    { shape->right.top_x + from * right_lean, shape->right.top_x + to * right_lean },
  };
}

/* Paints the trapezoid if its edges are apart or parallel, and returns whether they were. */
static gboolean
paint_if_simple (const Brush *brush, const Trapezoid *shape)
{
  double top_width = shape->right.top_x - shape->left.top_x;
  double bottom_width = shape->right.bottom_x - shape->left.bottom_x;
  double width = fmax ((top_width + bottom_width) / 2, 0);
  Edge middle = { shape->left.top_x + top_width / 2, shape->left.bottom_x + bottom_width / 2 };

  if (fabs (top_width - bottom_width) < PARALLEL_TOLERANCE * get_blur_width (shape, middle)
      || shape->bottom - shape->top < 2)
    paint_stripe (brush, shape, middle, width, get_first_column (shape, shape->left),
                  get_end_column (shape, shape->right));
  else if (get_end_column (shape, shape->left) <= get_first_column (shape, shape->right))
    paint_edges_apart (brush, shape);
  else
    return FALSE;
  return TRUE;
}

/* Works down the trapezoid in pieces, halving each piece until it is simple. */
static void
paint_trapezoid (const Brush *brush, const Trapezoid *shape)
{
  for (double top = shape->top; top < shape->bottom;)
    {
      Trapezoid piece = cut_rows (shape, top, shape->bottom);

      while (!paint_if_simple (brush, &piece))
        piece = cut_rows (shape, top, ceil ((top + piece.bottom) / 2));
      top = piece.bottom;
    }
}

/* One of the polygon's two sides, followed from its top corner down. */
typedef struct
{
  const TactusScreen *screen;
  const TactusCorner *corners;
  guint n_corners;
  guint index; /* The upper corner of the current edge. */
  guint step;  /* Added to an index, modulo `n_corners`, to reach the next corner down. */
} Side;

static double
get_corner_x (const Side *side, guint index)
{
  return (side->corners[index % side->n_corners].x + side->screen->origin_x) * side->screen->scale;
}

static double
get_corner_row (const Side *side, guint index)
{
  return round ((side->corners[index % side->n_corners].y + side->screen->origin_y)
                * side->screen->scale);
}

/* Moves on to the edge that goes down from `row`, and returns the row where that edge ends. The
 * polygon must have a corner below `row`. */
static double
advance_side (Side *side, double row)
{
  while (get_corner_row (side, side->index + side->step) <= row)
    side->index = (side->index + side->step) % side->n_corners;
  return get_corner_row (side, side->index + side->step);
}

static Edge
get_edge (const Side *side, double top, double bottom)
{
  double x = get_corner_x (side, side->index), row = get_corner_row (side, side->index);
  double slope = (get_corner_x (side, side->index + side->step) - x)
                 / (get_corner_row (side, side->index + side->step) - row);

  return (Edge){ x + (top - row) * slope, x + (bottom - row) * slope };
}

static void
paint_with_gradients (const Brush *brush, const TactusCorner *corners, guint n_corners)
{
  guint highest = 0, lowest = 0;

  for (guint i = 1; i < n_corners; i++)
    {
      highest = corners[i].y < corners[highest].y ? i : highest;
      lowest = corners[i].y > corners[lowest].y ? i : lowest;
    }

  Side forward = { brush->screen, corners, n_corners, highest, 1 };
  Side backward = { brush->screen, corners, n_corners, highest, n_corners - 1 };
  double top = get_corner_row (&forward, highest), end = get_corner_row (&forward, lowest);

  while (top < end)
    {
      double bottom = fmin (advance_side (&forward, top), advance_side (&backward, top));
      Edge a = get_edge (&forward, top, bottom), b = get_edge (&backward, top, bottom);
      gboolean a_is_left = a.top_x + a.bottom_x < b.top_x + b.bottom_x;

      paint_trapezoid (brush, &(Trapezoid){ top, bottom, a_is_left ? a : b, a_is_left ? b : a });
      top = bottom;
    }
}

void
tactus_paint_polygon (GtkSnapshot *snapshot, const GdkRGBA *color, const TactusCorner *corners,
                      guint n_corners)
{
  const TactusScreen *screen = tactus_paint_get_screen (snapshot);
  float left = G_MAXFLOAT, top = G_MAXFLOAT, right = -G_MAXFLOAT, bottom = -G_MAXFLOAT;

  for (guint i = 0; i < n_corners; i++)
    {
      if (!isfinite (corners[i].x) || !isfinite (corners[i].y))
        return;
      left = fminf (left, floorf (corners[i].x));
      right = fmaxf (right, ceilf (corners[i].x));
      top = fminf (top, floorf (corners[i].y));
      bottom = fmaxf (bottom, ceilf (corners[i].y));
    }
  if (right <= left || bottom <= top)
    return;
  if (screen->has_gpu)
    {
      paint_with_gradients (&(Brush){ snapshot, screen, color }, corners, n_corners);
      return;
    }

  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (left, top, right - left, bottom - top));

  for (guint i = 0; i < n_corners; i++)
    cairo_line_to (cr, corners[i].x, corners[i].y);
  gdk_cairo_set_source_rgba (cr, color);
  cairo_fill (cr);
  cairo_destroy (cr);
}
