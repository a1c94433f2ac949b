/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/files/chart-view.h"

#include "model/grid.h"
#include "ui/widgets/paint-note.h"

#include <math.h>

#define PIXELS_PER_S 130.0
#define MARGIN_S 0.3
#define NUMBERS_WIDTH 36
#define SCROLLBAR_WIDTH 20
#define MAX_LANE_WIDTH 64
#define NOTE_HEIGHT 10
#define LEAST_LINE_GAP 8
#define MAX_DRAWN_NOTES 2000

struct _TactusChartView
{
  GtkWidget parent_instance;

  TactusSong *song;
  const TactusChart *chart;
  /* Time runs upward, so this holds the time at the top edge, negated. */
  GtkAdjustment *adjustment;
  GtkWidget *scrollbar;
};

G_DEFINE_FINAL_TYPE (TactusChartView, tactus_chart_view, GTK_TYPE_WIDGET)

static double
get_bottom_s (TactusChartView *self)
{
  return -gtk_adjustment_get_value (self->adjustment)
         - gtk_adjustment_get_page_size (self->adjustment);
}

static TactusGeometry
get_geometry (TactusChartView *self)
{
  TactusGeometry geometry = { tactus_song_get_timing (self->song, self->chart),
                              gtk_widget_get_width (GTK_WIDGET (self)),
                              gtk_widget_get_height (GTK_WIDGET (self)),
                              get_bottom_s (self),
                              PIXELS_PER_S,
                              .n_lanes = self->chart->lanes };
  double room = geometry.width - NUMBERS_WIDTH - SCROLLBAR_WIDTH;

  geometry.lane_width = CLAMP (floor (room / geometry.n_lanes), 1, MAX_LANE_WIDTH);
  geometry.lanes_x = NUMBERS_WIDTH + floor ((room - geometry.lane_width * geometry.n_lanes) / 2);
  return geometry;
}

static void
scroll_to (TactusChartView *self, double bottom_s)
{
  if (self->chart == NULL)
    return;

  const TactusTiming *timing = tactus_song_get_timing (self->song, self->chart);
  const TactusNoteSummary *notes = tactus_note_list_get_summary (self->chart->notes);
  double page_s = gtk_widget_get_height (GTK_WIDGET (self)) / PIXELS_PER_S;
  double start_s = tactus_timing_get_time_s (timing, notes->start_ticks) - MARGIN_S;
  double end_s = tactus_timing_get_time_s (timing, notes->end_ticks) + MARGIN_S;
  double lower = -fmax (end_s, start_s + page_s);

  /* GTK refuses a page that is larger than the range, even by a rounding error. */
  gtk_adjustment_configure (self->adjustment, -bottom_s - page_s, lower,
                            fmax (-start_s, lower + page_s), 0.5, page_s, page_s);
}

void
tactus_chart_view_show (TactusChartView *self, const TactusSong *song, guint chart_index)
{
  double bottom_s = self->chart != NULL ? get_bottom_s (self) : -TACTUS_MAX_TIME_S;
  TactusSong *held = song != NULL ? tactus_song_ref (song) : NULL;

  g_clear_pointer (&self->song, tactus_song_unref);
  self->song = held;
  self->chart = song != NULL && chart_index < song->charts->len
                    ? tactus_song_get_chart (song, chart_index)
                    : NULL;
  scroll_to (self, bottom_s);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw_grid (GtkWidget *widget, GtkSnapshot *snapshot, const TactusGeometry *geometry,
           const TactusPalette *palette)
{
  double width = geometry->lane_width * geometry->n_lanes;
  GdkRGBA beat_color = tactus_fade (&palette->bar_line, 0.3);

  tactus_paint_rect (snapshot, &palette->lanes, geometry->lanes_x, 0, width, geometry->height);
  for (int lane = 0; lane <= geometry->n_lanes; lane++)
    tactus_paint_rect (snapshot, &palette->lane_line, tactus_geometry_get_x (geometry, lane), 0, 1,
                       geometry->height);

  /* Stepping by pixels bounds the work at any tempo. */
  for (double y = geometry->height + LEAST_LINE_GAP; y > 0;)
    {
      gint64 ticks =
          tactus_grid_next (geometry->timing, tactus_geometry_get_ticks (geometry, y), 1);
      TactusBar bar = tactus_grid_get_bar_at (geometry->timing, ticks);
      double line_y = round (tactus_geometry_get_ticks_y (geometry, ticks));
      g_autofree char *number = g_strdup_printf ("%" G_GINT64_FORMAT, bar.number);

      tactus_paint_rect (snapshot, ticks == bar.start_ticks ? &palette->bar_line : &beat_color,
                         geometry->lanes_x, line_y, width, 1);
      if (ticks == bar.start_ticks)
        tactus_paint_text (snapshot, widget, number, (TactusTextStyle){ 11, FALSE, 1 },
                           &palette->dim_text, geometry->lanes_x - 6, line_y);
      y = fmin (y, line_y) - LEAST_LINE_GAP;
    }
}

static void
tactus_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusChartView *self = TACTUS_CHART_VIEW (widget);
  TactusPalette palette = tactus_palette_get ();
  const TactusNoteStyle style = { &palette, .alpha = 1, .height = NOTE_HEIGHT,
                                  .profile = self->song != NULL ? self->song->profile : NULL };
  gint64 from_ticks, to_ticks;

  tactus_paint_begin (snapshot, widget);
  tactus_paint_rect (snapshot, &palette.background, 0, 0, gtk_widget_get_width (widget),
                     gtk_widget_get_height (widget));
  if (self->chart == NULL)
    return;

  TactusGeometry geometry = get_geometry (self);

  draw_grid (widget, snapshot, &geometry, &palette);
  tactus_geometry_get_visible_ticks (&geometry, &from_ticks, &to_ticks);
  for (int pass = 0; pass < 2; pass++)
    {
      TactusNoteIter iter =
          tactus_note_list_iterate_range (self->chart->notes, from_ticks, to_ticks);
      const TactusNote *note;

      for (int n = 0; n < MAX_DRAWN_NOTES && (note = tactus_note_iter_next (&iter)) != NULL; n++)
        (pass == 0 ? tactus_paint_note_body : tactus_paint_note_points) (snapshot, &geometry, note,
                                                                         &style);
    }
  gtk_widget_snapshot_child (widget, self->scrollbar, snapshot);
}

static void
tactus_chart_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TactusChartView *self = TACTUS_CHART_VIEW (widget);
  int bar_width;

  scroll_to (self, get_bottom_s (self));
  gtk_widget_measure (self->scrollbar, GTK_ORIENTATION_HORIZONTAL, -1, &bar_width, NULL, NULL,
                      NULL);
  gtk_widget_size_allocate (self->scrollbar,
                            &(GtkAllocation){ width - bar_width, 0, bar_width, height }, -1);
}

static gboolean
on_scroll (TactusChartView *self, double dx, double dy)
{
  scroll_to (self, get_bottom_s (self) - dy * gtk_adjustment_get_step_increment (self->adjustment));
  return TRUE;
}

static gboolean
on_key_pressed (TactusChartView *self, guint keyval)
{
  double page = gtk_adjustment_get_page_size (self->adjustment)
                / gtk_adjustment_get_step_increment (self->adjustment);

  if (keyval == GDK_KEY_Up || keyval == GDK_KEY_Down)
    return on_scroll (self, 0, keyval == GDK_KEY_Up ? -1 : 1);
  if (keyval == GDK_KEY_Page_Up || keyval == GDK_KEY_Page_Down)
    return on_scroll (self, 0, keyval == GDK_KEY_Page_Up ? -page : page);
  return FALSE;
}

static void
tactus_chart_view_dispose (GObject *object)
{
  TactusChartView *self = TACTUS_CHART_VIEW (object);

  self->chart = NULL;
  g_clear_pointer (&self->song, tactus_song_unref);
  g_clear_pointer (&self->scrollbar, gtk_widget_unparent);
  G_OBJECT_CLASS (tactus_chart_view_parent_class)->dispose (object);
}

static void
tactus_chart_view_class_init (TactusChartViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = tactus_chart_view_dispose;
  GTK_WIDGET_CLASS (klass)->snapshot = tactus_chart_view_snapshot;
  GTK_WIDGET_CLASS (klass)->size_allocate = tactus_chart_view_size_allocate;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tactus_chart_view_init (TactusChartView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->adjustment = gtk_adjustment_new (0, 0, 1, 0.5, 1, 1);
  self->scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->adjustment);
  gtk_widget_set_parent (self->scrollbar, widget);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_focusable (widget, TRUE);
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_draw),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (widget, wheel);
  gtk_widget_add_controller (widget, keys);
}
