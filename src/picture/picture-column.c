/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "picture/picture-column.h"

#include "model/grid.h"
#include "picture/cairo-drawing.h"

#include <glib/gi18n.h>
#include <math.h>

#define MIN_LINE_SPACING 6
#define LABEL_HEIGHT 15

/* No more long notes are drawn once their bodies could cover a column this many times. That bounds
 * the cost of a file with piles of them, each of which may cross every column. */
#define MAX_BODY_LAYERS 4
#define SAME_TIME_S 1e-7

typedef struct
{
  cairo_t *cr;
  const TactusPictureLayout *layout;
  const TactusPictureColumn *column;
  const TactusTiming *timing;
  int lanes;
  gint64 from_ticks, to_ticks;
  double top;
  GArray *label_ys;
} Canvas;

static double
x_of (const Canvas *self, double lane)
{
  return self->column->left + lane * self->layout->lane_width;
}

static double
y_of_time (const Canvas *self, double time_s)
{
  return self->column->bottom - (time_s - self->column->start_s) * self->layout->pixels_per_s;
}

static double
y_of (const Canvas *self, gint64 ticks)
{
  return y_of_time (self, tactus_timing_get_time_s (self->timing, ticks));
}

static gint64
ticks_at (const Canvas *self, double y)
{
  return tactus_timing_get_ticks (self->timing,
                                  self->column->start_s
                                      + (self->column->bottom - y) / self->layout->pixels_per_s);
}

/* A time on the line between two columns belongs to the later one. */
static gboolean
holds_time (const Canvas *self, double time_s)
{
  return time_s >= self->column->start_s - SAME_TIME_S
         && time_s < self->column->end_s - SAME_TIME_S;
}

static void
draw_lanes (const Canvas *self)
{
  double height = self->column->bottom - self->top;

  tactus_cairo_set_color (self->cr, TACTUS_PICTURE_COLOR_LANES, 1);
  cairo_rectangle (self->cr, x_of (self, 0), self->top, self->lanes * self->layout->lane_width,
                   height);
  cairo_fill (self->cr);
  tactus_cairo_set_color (self->cr, TACTUS_PICTURE_COLOR_TEXT, 0.09);
  for (int lane = 0; lane <= self->lanes; lane++)
    cairo_rectangle (self->cr, x_of (self, lane), self->top, 1, height);
  cairo_fill (self->cr);
}

static void
draw_line (const Canvas *self, double y, int overhang, guint32 color, double alpha)
{
  tactus_cairo_set_color (self->cr, color, alpha);
  cairo_rectangle (self->cr, x_of (self, 0) - overhang, round (y),
                   self->lanes * self->layout->lane_width + overhang + 1, 1);
  cairo_fill (self->cr);
}

static void
draw_bar_number (const Canvas *self, const TactusBar *bar, double y)
{
  static const TactusCairoTextStyle number_style = { 13, TRUE, TACTUS_PICTURE_COLOR_TEXT, 1, 48 };
  static const TactusCairoTextStyle time_style = { 10, FALSE, TACTUS_PICTURE_COLOR_DIM, 1, 48 };
  int time_s = (int)tactus_timing_get_time_s (self->timing, bar->start_ticks);
  g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, bar->number);
  g_autofree char *time =
      g_strdup_printf ("%s%d:%02d", time_s < 0 ? "−" : "", ABS (time_s) / 60, ABS (time_s) % 60);

  tactus_cairo_draw_text (self->cr, &number_style, x_of (self, 0) - 9, y, number);
  tactus_cairo_draw_text (self->cr, &time_style, x_of (self, 0) - 9, y + 13, time);
}

/* Steps by pixels as well as by beats, so the cost does not depend on the tempo. */
static void
draw_grid (const Canvas *self)
{
  double number_y = INFINITY;

  for (gint64 ticks = self->from_ticks; ticks <= self->to_ticks;)
    {
      TactusBar bar = tactus_grid_get_bar_at (self->timing, ticks);
      gint64 count = (ticks - bar.start_ticks + bar.beat_ticks - 1) / bar.beat_ticks;
      gint64 line_ticks = MIN (bar.end_ticks, bar.start_ticks + count * bar.beat_ticks);
      double y = y_of (self, line_ticks);

      if (y < self->top - 0.5)
        return;
      bar = tactus_grid_get_bar_at (self->timing, line_ticks);
      if (y <= self->column->bottom + 0.5)
        {
          gboolean is_bar = line_ticks == bar.start_ticks;

          draw_line (self, y, is_bar ? 5 : 0, TACTUS_PICTURE_COLOR_TEXT, is_bar ? 0.55 : 0.14);
          if (is_bar && y > self->top + 0.5 && y < number_y - 2 * LABEL_HEIGHT)
            draw_bar_number (self, &bar, number_y = y);
        }
      ticks = MAX (line_ticks + 1, ticks_at (self, y - MIN_LINE_SPACING));
    }
}

/* Finds room for a label at `*y` or just above it. */
static gboolean
reserve_label (Canvas *self, double *y)
{
  for (int attempt = 0; attempt < 3; attempt++, *y -= LABEL_HEIGHT)
    {
      gboolean is_free = TRUE;

      for (guint i = 0; is_free && i < self->label_ys->len; i++)
        is_free = fabs (g_array_index (self->label_ys, double, i) - *y) > LABEL_HEIGHT - 1;
      if (is_free)
        {
          g_array_append_val (self->label_ys, *y);
          return TRUE;
        }
    }
  return FALSE;
}

static void
draw_label (Canvas *self, double time_s, guint32 color, const char *text)
{
  TactusCairoTextStyle style = { 11, TRUE, color, 0, self->layout->label_width + 6 };
  double line_y = y_of_time (self, time_s), y = line_y;

  if (!holds_time (self, time_s) || !reserve_label (self, &y))
    return;
  draw_line (self, line_y, 0, color, 0.7);
  tactus_cairo_draw_text (self->cr, &style, x_of (self, self->lanes) + 6, y, text);
}

static char *
describe_point (const TactusTimingPoint *point)
{
  if (point->kind == TACTUS_TIMING_TEMPO)
    /* Translators: the placeholder is a tempo. */
    return g_strdup_printf (_ ("%g BPM"), round (point->bpm * 100) / 100);
  if (point->kind == TACTUS_TIMING_METER)
    return g_strdup_printf ("%d/%d", point->beats, point->unit);
  /* Translators: a pause of the chart, in a narrow margin. */
  return g_strdup_printf (_ ("Stop %.2f s"), tactus_us_to_s (point->duration_us));
}

static void
draw_labels (Canvas *self, const TactusSong *song)
{
  TACTUS_FOR_EACH_NOTE (section, song->sections)
    draw_label (self, tactus_timing_get_time_s (song->timing, section->ticks),
                TACTUS_PICTURE_COLOR_SECTION, tactus_section_get_name (section));
  for (TactusTimingKind kind = TACTUS_TIMING_TEMPO; kind <= TACTUS_TIMING_STOP; kind++)
    {
      guint count;
      const TactusTimingPoint *points = tactus_timing_get_points (self->timing, kind, &count);
      double previous_y = INFINITY;

      for (guint i = tactus_timing_count_points_to (self->timing, kind, self->from_ticks - 1);
           i < count && points[i].ticks <= self->to_ticks; i++)
        if (y_of (self, points[i].ticks) < previous_y - 2 * LABEL_HEIGHT)
          {
            g_autofree char *text = describe_point (&points[i]);

            previous_y = y_of (self, points[i].ticks);
            draw_label (self, tactus_timing_get_time_s (self->timing, points[i].ticks),
                        TACTUS_PICTURE_COLOR_TEMPO, text);
          }
    }
}

static double
get_axis_y (gconstpointer self, gint64 ticks)
{
  return y_of (self, ticks);
}

static void
draw_notes (const Canvas *self, const TactusNoteList *notes, const TactusProfile *profile)
{
  TactusNotePen pen =
      tactus_cairo_new_note_pen (self->cr, x_of (self, 0) + 0.5, self->layout->lane_width);
  TactusTimeAxis axis = { get_axis_y, self, self->from_ticks, self->to_ticks };
  TactusNoteIter bodies = tactus_note_list_iterate_range (notes, self->from_ticks, self->to_ticks);
  TactusNoteIter heads = bodies;
  double length_left = MAX_BODY_LAYERS * self->lanes * (self->column->bottom - self->top);
  double last_head_y[TACTUS_MAX_LANES] = { 0 };
  const TactusNote *note;

  pen.profile = profile;
  /* As in holds_time(), a note on the line between two columns belongs to the later one. */
  pen.top = self->top + SAME_TIME_S * self->layout->pixels_per_s;
  pen.bottom = self->column->bottom + SAME_TIME_S * self->layout->pixels_per_s;
  while (length_left > 0 && (note = tactus_note_iter_next (&bodies)))
    if (tactus_note_is_long (note))
      {
        tactus_note_pen_draw_body (&pen, &axis, note);
        tactus_note_pen_draw_later_points (&pen, &axis, note);
        length_left -= MAX (MIN (self->column->bottom, y_of (self, note->ticks))
                                - MAX (self->top, y_of (self, tactus_note_get_end_ticks (note))),
                            1);
      }
  while ((note = tactus_note_iter_next (&heads)))
    {
      if (note->ticks < self->from_ticks)
        continue;

      double y = y_of (self, note->ticks);

      /* A head less than a pixel from the last one in its lane would only cover it. */
      if (fabs (last_head_y[note->lane] - y) < 1)
        continue;
      last_head_y[note->lane] = y;
      tactus_note_pen_draw_head (&pen, &axis, note);
    }
}

void
tactus_picture_draw_column (cairo_t *cr, const TactusPictureLayout *layout,
                            const TactusPictureColumn *column, const TactusSong *song,
                            const TactusChart *chart)
{
  g_autoptr (GArray) label_ys = g_array_new (FALSE, FALSE, sizeof (double));
  Canvas self = { cr,           layout,
                  column,       tactus_song_get_timing (song, chart),
                  chart->lanes, .label_ys = label_ys };

  self.from_ticks = tactus_timing_get_ticks (self.timing, column->start_s);
  self.to_ticks = tactus_timing_get_ticks (self.timing, column->end_s);
  self.top = y_of_time (&self, column->end_s);
  draw_lanes (&self);
  draw_grid (&self);
  draw_labels (&self, song);
  draw_notes (&self, chart->notes, song->profile);
}
