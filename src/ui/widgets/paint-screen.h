/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* What painting has to know about the screen that a widget is on.
 *
 * GTK's renderers are quick at opposite things. The GPU renderers draw a cairo node on the CPU and
 * upload it again in every frame, but keep a texture. The cairo renderer converts a texture again
 * in every frame, but draws a cairo node directly. So each is given the kind that suits it. */
typedef struct
{
  double scale; /* Device pixels to one of the widget's pixels. It may be fractional. */
  double origin_x, origin_y; /* The widget's corner within its surface, in the widget's pixels. */
  gboolean has_gpu;          /* Whether the renderer is any but the cairo renderer. */
} TactusScreen;

/* Call this first in the snapshot function of a widget that paints notes, arrows or sprites.
 * Without it they look the same, but may be slow on a GPU. */
void tactus_paint_begin (GtkSnapshot *snapshot, GtkWidget *widget);
/* The same for any screen. `owner` keeps the textures from one frame to the next. */
void tactus_paint_begin_on_screen (GtkSnapshot *snapshot, GObject *owner,
                                   const TactusScreen *screen);
/* The screen that was given for the snapshot, or else one with no GPU and a scale of 1. */
const TactusScreen *tactus_paint_get_screen (GtkSnapshot *snapshot);

/* The nearest edge between two device pixels. A texture is sharp only if it starts on one. */
double tactus_screen_round_x (const TactusScreen *screen, double x);
double tactus_screen_round_y (const TactusScreen *screen, double y);

/* A node that shows a CAIRO_FORMAT_ARGB32 image from (0, 0), one unit to a pixel of the image. Keep
 * it for as many frames as possible. The image must not be changed afterwards. */
GskRenderNode *tactus_screen_new_image_node (const TactusScreen *screen, cairo_surface_t *image);

/* Draws a small shape around (0, 0), in the widget's pixels. */
typedef void (*TactusSpriteFunc) (cairo_t *cr, gconstpointer data);

/* Paints a sprite: a small shape that is drawn many times, and reaches at most `radius` from (x, y)
 * along each axis. On a GPU it is drawn once and then kept as a texture. The bytes of `data` tell
 * one sprite from another, so they must hold no pointer and no uninitialised padding, and an
 * animated value should be rounded to a few steps. */
void tactus_paint_sprite (GtkSnapshot *snapshot, double x, double y, double radius,
                          TactusSpriteFunc draw, gconstpointer data, gsize data_size);
