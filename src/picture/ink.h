/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/note.h"

#include <pango/pangocairo.h>

/* Colors are 0xRRGGBB. */
#define TACTUS_INK_PAGE 0x17171a
#define TACTUS_INK_LANES 0x222226
#define TACTUS_INK_TEXT 0xf2f2f4
#define TACTUS_INK_DIM 0x9a9aa2
#define TACTUS_INK_SECTION 0xf8e45c
#define TACTUS_INK_TEMPO 0x8ff0a4

typedef struct
{
  int size; /* In pixels. */
  gboolean is_bold;
  guint32 color;
  double align; /* Which part of the text is at x: 0 its left edge, 1 its right. */
  int room;     /* Text wider than this is cut short. */
} TactusInkStyle;

void tactus_ink_set_color (cairo_t *cr, guint32 color, double alpha);
guint32 tactus_ink_get_note_color (TactusNoteType type);

/* One line, centred on `y`. Returns its width. */
int tactus_ink_text (cairo_t *cr, const TactusInkStyle *style, double x, double y,
                     const char *text);
/* The bar of a note, or the cross of a mine, centred on `y`. */
void tactus_ink_head (cairo_t *cr, TactusNoteType type, double left, double right, double y);
/* The thinner bar of a long note's later points. */
void tactus_ink_point (cairo_t *cr, TactusNoteType type, double left, double right, double y);
/* The arrow above a flick at `y`. */
void tactus_ink_arrow (cairo_t *cr, TactusDirection direction, double x, double y);
