/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "picture/note-pen.h"

#include <pango/pangocairo.h>

/* Text and notes on the chart picture's cairo context. Colors are 0xRRGGBB. */
#define TACTUS_PICTURE_COLOR_PAGE 0x17171a
#define TACTUS_PICTURE_COLOR_LANES 0x222226
#define TACTUS_PICTURE_COLOR_TEXT 0xf2f2f4
#define TACTUS_PICTURE_COLOR_DIM 0x9a9aa2
#define TACTUS_PICTURE_COLOR_SECTION 0xf8e45c
#define TACTUS_PICTURE_COLOR_TEMPO 0x8ff0a4

typedef struct
{
  int size; /* In pixels. */
  gboolean is_bold;
  guint32 color;
  double align; /* Which part of the text is at x: 0 its left edge, 1 its right. */
  int room;     /* Text wider than this is cut short. */
} TactusCairoTextStyle;

void tactus_cairo_set_color (cairo_t *cr, guint32 hex, double alpha);

/* Draws one line of text, centred on `y`, and returns its width. */
int tactus_cairo_draw_text (cairo_t *cr, const TactusCairoTextStyle *style, double x, double y,
                            const char *text);
/* The `fill_symbol` and `draw_image` of a pen whose surface is a cairo context. */
void tactus_cairo_fill_symbol (gpointer cr, const TactusSymbol *symbol, double x, double y);
void tactus_cairo_draw_image (gpointer cr, const TactusNoteImage *image,
                              const TactusRoundedBox *box, double alpha);
/* A pen for notes in lanes of that width, with no limit at the top or the bottom. */
TactusNotePen tactus_cairo_new_note_pen (cairo_t *cr, double lanes_x, double lane_width);
