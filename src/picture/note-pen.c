/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "picture/note-pen.h"

#include "model/note-parts.h"
#include "model/sorted-search.h"

#include <math.h>

/* How far each piece stays from the edges of its lanes, as a share of a lane's width. */
#define HEAD_INSET 0.06
#define POINT_INSET 0.12
#define BODY_INSET 0.17

#define BODY_ALPHA 0.36
#define UNJUDGED_ALPHA 0.3
#define CURVE_STEPS 16
/* A head that is lower than this has no room for round corners or a dot. */
#define MIN_DETAILED_HEIGHT 7
/* A flick's arrow stays large enough to read, until the head is lower than this. */
#define MIN_HEIGHT_WITH_ARROW 3
#define MIN_ARROW_SIZE 7
#define MIN_DOTTED_WIDTH 24

TactusColor
tactus_note_pen_get_color (const TactusNotePen *pen, const TactusNoteLook *look)
{
  TactusColor color =
      pen->color != NULL
          ? *pen->color
          : tactus_color_from_hex (pen->is_on_light ? look->on_light : look->on_dark, 1);

  color.alpha = (float)fmin (color.alpha * look->alpha * pen->alpha, 1);
  return color;
}

static void
get_edges (const TactusNotePen *pen, double lane, double width, double inset, double *left,
           double *right)
{
  *left = pen->lanes_x + lane * pen->lane_width + round (inset * pen->lane_width);
  *right = pen->lanes_x + (lane + width) * pen->lane_width - round (inset * pen->lane_width);
}

/* `turns` counts clockwise from straight up. */
static TactusCorner
get_polar_corner (double radius, double turns)
{
  return (TactusCorner){ (float)(radius * sin (2 * G_PI * turns)),
                         (float)(-radius * cos (2 * G_PI * turns)) };
}

/* In perspective a symbol grows in every frame. Steps of half a pixel look as smooth, and leave a
 * surface few enough sizes to cache. */
static double
round_symbol_size (double size)
{
  return round (2 * size) / 2;
}

void
tactus_surface_fill_arrow (const TactusSurfaceFuncs *funcs, gpointer surface,
                           const TactusColor *color, TactusDirection direction, double x, double y,
                           double size)
{
  double turns = direction == TACTUS_DIRECTION_RIGHT  ? 0.25
                 : direction == TACTUS_DIRECTION_DOWN ? 0.5
                 : direction == TACTUS_DIRECTION_LEFT ? 0.75
                                                      : 0;

  size = round_symbol_size (size);

  TactusSymbol arrow = { *color,
                         3,
                         { get_polar_corner (size * 0.5, turns),
                           get_polar_corner (size * 0.75, turns + 0.35),
                           get_polar_corner (size * 0.75, turns - 0.35) } };

  if (direction == TACTUS_DIRECTION_ANY)
    for (arrow.n_corners = 0; arrow.n_corners < 4; arrow.n_corners++)
      arrow.corners[arrow.n_corners] = get_polar_corner (size * 0.55, arrow.n_corners / 4.0);
  funcs->fill_symbol (surface, &arrow, x, y);
}

/* The shapes that are drawn once in each lane that a note covers. */
static const struct
{
  guint n_corners;
  double inner_radius; /* Of every second corner, as a share of the others'. */
} symbols[] = {
  [TACTUS_SHAPE_DIAMOND] = { 4, 1 },
  [TACTUS_SHAPE_CIRCLE] = { TACTUS_MAX_SYMBOL_CORNERS, 1 },
  [TACTUS_SHAPE_TRIANGLE] = { 3, 1 },
  [TACTUS_SHAPE_STAR] = { 10, 0.5 },
  [TACTUS_SHAPE_SPIKED_BALL] = { 16, 0.6 },
};

static void
fill_symbols (const TactusNotePen *pen, TactusNoteShape shape, const TactusColor *color,
              TactusPlacedPoint point, double height)
{
  double radius = round_symbol_size (fmin (height * 0.85, pen->lane_width / 2));
  TactusSymbol symbol = { *color, symbols[shape].n_corners };

  for (guint i = 0; i < symbol.n_corners; i++)
    symbol.corners[i] = get_polar_corner (
        i % 2 == 0 ? radius : radius * symbols[shape].inner_radius, (double)i / symbol.n_corners);
  for (int lane = 0; lane < point.width; lane++)
    pen->funcs->fill_symbol (pen->surface, &symbol,
                             pen->lanes_x + (point.lane + lane + 0.5) * pen->lane_width, point.y);
}

/* A picture keeps its proportions, and may be twice as high as a bar. */
static void
draw_image (const TactusNotePen *pen, const TactusNoteImage *image, const TactusRoundedBox *bar,
            double alpha)
{
  double scale = fmin (bar->width / image->width, 2 * bar->height / image->height);
  double width = fmax (image->width * scale, 1), height = fmax (image->height * scale, 1);
  TactusRoundedBox box = { bar->x + (bar->width - width) / 2, bar->y + (bar->height - height) / 2,
                           width, height };

  pen->funcs->draw_image (pen->surface, image, &box, alpha);
}

void
tactus_note_pen_draw_point (const TactusNotePen *pen, const TactusNoteLook *look,
                            TactusPlacedPoint point, gboolean is_head, TactusDirection direction)
{
  TactusColor color = tactus_note_pen_get_color (pen, look);
  gboolean is_detailed = pen->head_height >= MIN_DETAILED_HEIGHT;
  gboolean is_thin = !is_head || look->shape == TACTUS_SHAPE_THIN_BAR;
  double height = is_thin ? ceil (pen->head_height * 0.55) : pen->head_height, left, right;

  get_edges (pen, point.lane, point.width, is_head ? HEAD_INSET : POINT_INSET, &left, &right);

  double radius = look->shape == TACTUS_SHAPE_CAPSULE ? height : fmin (4, pen->head_height / 3);
  TactusRoundedBox box = { left, round (point.y - height / 2), right - left, height,
                           is_detailed ? radius : 0 };

  if (is_head && look->image != NULL && pen->color == NULL)
    draw_image (pen, look->image, &box, color.alpha);
  else if (symbols[look->shape].n_corners > 0)
    fill_symbols (pen, look->shape, &color, point, height);
  else
    pen->funcs->fill_box (pen->surface, &color, &box);
  if (pen->outline != NULL)
    pen->funcs->outline_box (
        pen->surface, pen->outline,
        &(TactusRoundedBox){ box.x - 2, box.y - 2, box.width + 4, box.height + 4, radius + 2 });
  if (is_detailed && is_head && look->has_dot && box.width >= MIN_DOTTED_WIDTH)
    pen->funcs->fill_box (pen->surface, &pen->background,
                          &(TactusRoundedBox){ left + 5, round (point.y) - 2, 4, 4, 2 });
  if (pen->head_height >= MIN_HEIGHT_WITH_ARROW && direction != TACTUS_DIRECTION_NONE)
    {
      TactusNoteLook flick = tactus_note_look_find (NULL, TACTUS_NOTE_FLICK, NULL);
      TactusColor arrow_color = tactus_note_pen_get_color (pen, &flick);
      double size = fmin (fmax (pen->head_height * 1.2, MIN_ARROW_SIZE), pen->lane_width * 0.7);
      double gap = height / 2 + size * 0.6 + 3;

      tactus_surface_fill_arrow (pen->funcs, pen->surface, &arrow_color, direction,
                                 (left + right) / 2, point.y + (pen->is_later_below ? gap : -gap),
                                 size);
    }
}

/* The two sides of a long note's body, as arrays of TactusCorner from its start to its end. */
typedef struct
{
  GArray *left, *right;
} Sides;

static Sides
new_sides (void)
{
  return (Sides){ g_array_new (FALSE, FALSE, sizeof (TactusCorner)),
                  g_array_new (FALSE, FALSE, sizeof (TactusCorner)) };
}

/* Adds the part of a stretch that is in view. */
static void
trace_stretch (const TactusNotePen *pen, Sides *sides, TactusPlacedPoint from, TactusPlacedPoint to)
{
  if (fmax (from.y, to.y) < pen->top || fmin (from.y, to.y) > pen->bottom)
    return;

  double span = to.y - from.y;
  double first = span != 0 ? (CLAMP (from.y, pen->top, pen->bottom) - from.y) / span : 0;
  double last = span != 0 ? (CLAMP (to.y, pen->top, pen->bottom) - from.y) / span : 1;
  int n_steps = from.ease == TACTUS_EASE_NONE || fabs (span) < CURVE_STEPS ? 1 : CURVE_STEPS;

  for (int step = 0; step <= n_steps; step++)
    {
      double progress = first + (last - first) * step / n_steps;
      double across = tactus_ease_apply (from.ease, progress), left, right;
      float y = (float)round (from.y + span * progress);

      get_edges (pen, from.lane + (to.lane - from.lane) * across,
                 from.width + (to.width - from.width) * across, BODY_INSET, &left, &right);
      g_array_append_vals (sides->left, &(TactusCorner){ (float)left, y }, 1);
      g_array_append_vals (sides->right, &(TactusCorner){ (float)right, y }, 1);
    }
}

/* Also frees the sides. A straight body is a box, which is much cheaper to draw than a polygon. */
static void
fill_sides (const TactusNotePen *pen, const TactusNoteLook *look, Sides sides)
{
  g_autoptr (GArray) outline = sides.left;
  g_autoptr (GArray) right = sides.right;
  TactusColor color = tactus_note_pen_get_color (pen, look);

  color.alpha = (float)(color.alpha * BODY_ALPHA * fmax (pen->alpha, 1));
  for (guint i = right->len; i-- > 0;)
    g_array_append_val (outline, g_array_index (right, TactusCorner, i));

  const TactusCorner *corners = (const TactusCorner *)outline->data;

  if (outline->len == 4 && corners[0].x == corners[1].x && corners[2].x == corners[3].x)
    pen->funcs->fill_box (pen->surface, &color,
                          &(TactusRoundedBox){ corners[0].x, fminf (corners[0].y, corners[1].y),
                                               corners[2].x - corners[0].x,
                                               fabsf (corners[1].y - corners[0].y) });
  else if (outline->len > 0)
    pen->funcs->fill_polygon (pen->surface, &color, corners, outline->len);
}

void
tactus_note_pen_draw_stretch (const TactusNotePen *pen, const TactusNoteLook *look,
                              TactusPlacedPoint from, TactusPlacedPoint to)
{
  Sides sides = new_sides ();

  trace_stretch (pen, &sides, from, to);
  fill_sides (pen, look, sides);
}

static TactusNoteLook
get_look (const TactusNotePen *pen, const TactusNote *note)
{
  return tactus_note_look_find (pen->profile, note->type, tactus_note_get_tag (note));
}

static TactusPlacedPoint
place_point (const TactusTimeAxis *axis, const TactusNote *note, guint index)
{
  TactusNotePoint point = tactus_note_get_point (note, index);
  double left = point.lane, right = point.lane + point.width;

  if (!tactus_note_is_bent_at (note, index))
    tactus_note_get_edges_at (note, point.ticks, &left, &right);
  return (TactusPlacedPoint){ left, right - left, axis->get_y (axis->data, point.ticks),
                              point.ease };
}

/* The index of the last point before the view, or 0. */
static guint
find_first_point (const TactusTimeAxis *axis, const TactusNote *note)
{
  guint n_before = TACTUS_SORTED_COUNT (tactus_note_get_n_points (note), i,
                                        tactus_note_get_point (note, i).ticks < axis->from_ticks);

  return MAX (n_before, 1) - 1;
}

void
tactus_note_pen_draw_body (const TactusNotePen *pen, const TactusTimeAxis *axis,
                           const TactusNote *note)
{
  if (!tactus_note_is_long (note))
    return;

  TactusNoteLook look = get_look (pen, note);
  Sides sides = new_sides ();
  guint from = find_first_point (axis, note);

  while (!tactus_note_is_bent_at (note, from))
    from--;
  for (guint to = from + 1; to < tactus_note_get_n_points (note)
                            && tactus_note_get_point (note, from).ticks <= axis->to_ticks;
       to++)
    if (tactus_note_is_bent_at (note, to))
      {
        trace_stretch (pen, &sides, place_point (axis, note, from), place_point (axis, note, to));
        from = to;
      }
  fill_sides (pen, &look, sides);
}

static void
draw_point_if_in_view (const TactusNotePen *pen, const TactusNote *note, guint index,
                       TactusPlacedPoint point)
{
  if (point.y <= pen->top || point.y > pen->bottom)
    return;

  TactusNoteLook look = get_look (pen, note);
  gboolean is_last = index + 1 == tactus_note_get_n_points (note);

  /* A point that the player does not see is still there for the charter to take hold of. */
  if (tactus_note_is_long (note) && !tactus_note_is_judged (note, index))
    look.alpha *= UNJUDGED_ALPHA;
  /* A diamond tells a point that rides on the body from one that bends it. */
  if (!tactus_note_is_bent_at (note, index))
    {
      look.shape = TACTUS_SHAPE_DIAMOND;
      point.lane += (point.width - 1) / 2;
      point.width = 1;
    }
  tactus_note_pen_draw_point (pen, &look, point, index == 0,
                              is_last ? note->direction : TACTUS_DIRECTION_NONE);
}

void
tactus_note_pen_draw_head (const TactusNotePen *pen, const TactusTimeAxis *axis,
                           const TactusNote *note)
{
  draw_point_if_in_view (pen, note, 0, place_point (axis, note, 0));
}

void
tactus_note_pen_draw_later_points (const TactusNotePen *pen, const TactusTimeAxis *axis,
                                   const TactusNote *note)
{
  guint n_points = tactus_note_get_n_points (note);
  double last_y = INFINITY;

  for (guint i = n_points > 1 ? find_first_point (axis, note) + 1 : n_points;
       i < n_points && last_y > pen->top; i++)
    {
      TactusPlacedPoint point = place_point (axis, note, i);

      /* A point that all but covers the one before it adds nothing. */
      if (last_y - point.y < 2 && i + 1 < n_points)
        continue;
      draw_point_if_in_view (pen, note, i, point);
      last_y = point.y;
    }
}
