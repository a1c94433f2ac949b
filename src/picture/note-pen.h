/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "picture/note-look.h"

/* Every view draws notes with a pen, so that they have the same shapes everywhere. A pen turns a
 * note into bars and polygons, and hands them to a surface: a cairo context for the chart picture,
 * or a GTK snapshot in the window. */

typedef struct
{
  float x, y;
} TactusCorner;

typedef struct
{
  double x, y, width, height;
  double radius; /* Of the corners. It may be more than fits. */
} TactusRoundedBox;

#define TACTUS_MAX_SYMBOL_CORNERS 24

/* A small polygon that is drawn many times, such as an arrow or a mine. Its corners are relative to
 * its centre, and it comes in few sizes, so a surface can cache it. */
typedef struct
{
  TactusColor color;
  guint n_corners;
  TactusCorner corners[TACTUS_MAX_SYMBOL_CORNERS];
} TactusSymbol;

/* What a pen draws with. A surface that is given only the bodies of long notes needs only
 * `fill_box` and `fill_polygon`. */
typedef struct
{
  void (*fill_box) (gpointer surface, const TactusColor *color, const TactusRoundedBox *box);
  /* A line of two pixels, inside the box. Only a pen with an `outline` needs it. */
  void (*outline_box) (gpointer surface, const TactusColor *color, const TactusRoundedBox *box);
  /* No horizontal line crosses the polygon more than once. */
  void (*fill_polygon) (gpointer surface, const TactusColor *color, const TactusCorner *corners,
                        guint n_corners);
  void (*draw_image) (gpointer surface, const TactusNoteImage *image, const TactusRoundedBox *box,
                      double alpha);
  void (*fill_symbol) (gpointer surface, const TactusSymbol *symbol, double x, double y);
} TactusSurfaceFuncs;

/* All lengths are in pixels. */
typedef struct
{
  const TactusSurfaceFuncs *funcs;
  gpointer surface;

  double lanes_x, lane_width;
  double top, bottom; /* Bodies are cut off here, and points beyond are left out. */
  double head_height;
  gboolean is_later_below; /* Later notes are usually above earlier ones. */

  const TactusProfile *profile; /* Or NULL. */
  gboolean is_on_light;
  TactusColor background;     /* Of the lanes. */
  const TactusColor *color;   /* Replaces the look's colour, or NULL. */
  const TactusColor *outline; /* Drawn round the head and the points, or NULL. */
  double alpha;
} TactusNotePen;

/* The colour in which the pen draws a head of that look. */
TactusColor tactus_note_pen_get_color (const TactusNotePen *pen, const TactusNoteLook *look);

/* Where a view that scrolls evenly shows a chart. */
typedef struct
{
  double (*get_y) (gconstpointer data, gint64 ticks);
  gconstpointer data;
  gint64 from_ticks, to_ticks; /* What lies between the pen's `bottom` and `top`. */
} TactusTimeAxis;

/* A note in three layers. Draw the bodies of all notes first, so that they cover no head. The cost
 * follows what is in view, even for a slide with thousands of points. */
void tactus_note_pen_draw_body (const TactusNotePen *pen, const TactusTimeAxis *axis,
                                const TactusNote *note);
void tactus_note_pen_draw_head (const TactusNotePen *pen, const TactusTimeAxis *axis,
                                const TactusNote *note);
void tactus_note_pen_draw_later_points (const TactusNotePen *pen, const TactusTimeAxis *axis,
                                        const TactusNote *note);

/* The same pieces for a view that places each point itself, as the preview does. */
typedef struct
{
  double lane, width; /* In lanes. */
  double y;
  TactusEase ease; /* Curves the stretch that follows. */
} TactusPlacedPoint;

/* `direction` is that of the flick at this point, or TACTUS_DIRECTION_NONE. */
void tactus_note_pen_draw_point (const TactusNotePen *pen, const TactusNoteLook *look,
                                 TactusPlacedPoint point, gboolean is_head,
                                 TactusDirection direction);
/* The part of a long note's body between two of its points. */
void tactus_note_pen_draw_stretch (const TactusNotePen *pen, const TactusNoteLook *look,
                                   TactusPlacedPoint from, TactusPlacedPoint to);

/* A triangle centred on the point, or a diamond for TACTUS_DIRECTION_ANY. */
void tactus_surface_fill_arrow (const TactusSurfaceFuncs *funcs, gpointer surface,
                                const TactusColor *color, TactusDirection direction, double x,
                                double y, double size);
