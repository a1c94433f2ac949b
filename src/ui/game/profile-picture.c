/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/game/profile-picture.h"

#include "picture/cairo-drawing.h"
#include "ui/game/kind-icon.h"

#define ROW_HEIGHT 44
#define LANE_WIDTH 64
#define MARGIN 12

/* Draws one row, and moves `y` on to the next. */
static void
draw_row (cairo_t *cr, int width, double *y, const TactusNoteLook *look, TactusNoteType type,
          const char *label)
{
  TactusNotePen pen = tactus_cairo_new_note_pen (cr, MARGIN, LANE_WIDTH);
  TactusCairoTextStyle style = { 13, FALSE, TACTUS_PICTURE_COLOR_TEXT, 0,
                                 MAX (width - LANE_WIDTH - 3 * MARGIN, 1) };
  TactusPlacedPoint head = { 0, 1, *y + 6 }, end = { 0, 1, *y - 16 };

  pen.head_height = 14;
  if (type == TACTUS_NOTE_HOLD || type == TACTUS_NOTE_SLIDE)
    {
      tactus_note_pen_draw_stretch (&pen, look, head, end);
      tactus_note_pen_draw_point (&pen, look, end, FALSE, TACTUS_DIRECTION_NONE);
    }
  tactus_note_pen_draw_point (&pen, look, head, TRUE,
                              type == TACTUS_NOTE_FLICK ? TACTUS_DIRECTION_UP
                                                        : TACTUS_DIRECTION_NONE);
  tactus_cairo_draw_text (cr, &style, LANE_WIDTH + 2 * MARGIN, *y + 4, label);
  *y += ROW_HEIGHT;
}

static void
draw_profile (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const TactusProfile *profile = data;
  double y = ROW_HEIGHT * 0.7;

  tactus_cairo_set_color (cr, TACTUS_PICTURE_COLOR_PAGE, 1);
  cairo_paint (cr);
  tactus_cairo_set_color (cr, TACTUS_PICTURE_COLOR_LANES, 1);
  cairo_rectangle (cr, MARGIN, 0, LANE_WIDTH, height);
  cairo_fill (cr);
  for (const TactusNoteKind *kind = profile->kinds; kind->tag != NULL && y < height; kind++)
    {
      TactusNoteLook look =
          tactus_note_look_find (profile, tactus_kind_get_pictured_type (profile, kind), kind->tag);

      draw_row (cr, width, &y, &look, tactus_kind_get_pictured_type (profile, kind), kind->label);
    }
  for (const TactusProfileEvent *event = profile->events; event->name != NULL && y < height;
       event++)
    {
      TactusNoteLook look = tactus_event_look_find (profile, event);

      draw_row (cr, width, &y, &look, event->is_long ? TACTUS_NOTE_HOLD : TACTUS_NOTE_TAP,
                event->label);
    }
  for (TactusNoteType type = 0; type < TACTUS_N_NOTE_TYPES; type++)
    if (tactus_profile_allows_type (profile, type))
      {
        TactusNoteLook look = tactus_note_look_find (NULL, type, NULL);

        draw_row (cr, width, &y, &look, type, tactus_note_type_get_label (type));
      }
}

void
tactus_profile_picture_show (GtkDrawingArea *area, const TactusProfile *profile)
{
  gtk_drawing_area_set_draw_func (area, draw_profile, tactus_profile_ref (profile),
                                  (GDestroyNotify)tactus_profile_unref);
}
