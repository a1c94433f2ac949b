/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/timeline/overview.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/grid.h"
#include "ui/widgets/command-prompt.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/window.h"

#define WIDTH 40
#define MARGIN 6
#define ROW_HEIGHT 6
#define PREVIEW_SIZE 14

#define TACTUS_TYPE_OVERVIEW (tactus_overview_get_type ())
G_DECLARE_FINAL_TYPE (TactusOverview, tactus_overview, TACTUS, OVERVIEW, GtkWidget)

struct _TactusOverview
{
  GtkWidget parent_instance;

  TactusSession *session;
  /* The cached picture of everything but the frame round the part in view, which alone moves in
   * playback. */
  GskRenderNode *strip;
  int strip_height;
  double playhead_y;
  double dragged_preview_y; /* NAN unless the preview point is being dragged. */
};

G_DEFINE_FINAL_TYPE (TactusOverview, tactus_overview, GTK_TYPE_WIDGET)

static TactusGeometry
get_geometry (TactusOverview *self)
{
  double width = gtk_widget_get_width (GTK_WIDGET (self)),
         height = gtk_widget_get_height (GTK_WIDGET (self));
  int n_lanes = tactus_session_get_chart (self->session)->lanes;
  double start_s, end_s;

  tactus_session_get_extent (self->session, &start_s, &end_s);

  double pixels_per_s = fmax (height - 2 * MARGIN, 1) / fmax (end_s - start_s, 1);

  return (TactusGeometry){ tactus_session_get_timing (self->session),
                           width,
                           height,
                           start_s - MARGIN / pixels_per_s,
                           pixels_per_s,
                           .lane_width = width / n_lanes,
                           .n_lanes = n_lanes,
                           .labels_x = width };
}

static void
draw_density (GtkSnapshot *snapshot, const TactusGeometry *geometry, const TactusNoteList *notes,
              const GdkRGBA *color)
{
  /* A row of under a second would show the rhythm, not the density. */
  double row_height = fmax (ROW_HEIGHT, fmin (round (geometry->pixels_per_s), 4 * ROW_HEIGHT));
  guint n_rows = (guint)ceil (geometry->height / row_height), first = 0, most = 1;
  g_autofree guint *counts = g_new (guint, n_rows);

  for (guint row = 0; row < n_rows; row++)
    {
      guint end = tactus_note_list_count_before (
          notes,
          tactus_geometry_get_ticks (geometry, geometry->height - MARGIN - (row + 1) * row_height));

      counts[row] = end - first;
      most = MAX (most, counts[row]);
      first = end;
    }
  for (guint row = 0; row < n_rows; row++)
    if (counts[row] > 0)
      tactus_paint_rect (snapshot, color, 2, geometry->height - MARGIN - (row + 1) * row_height,
                         ceil ((geometry->width - 10) * counts[row] / most), row_height - 1);
}

static GskRenderNode *
draw_strip (TactusOverview *self, const TactusGeometry *geometry, const TactusPalette *palette)
{
  const TactusSong *song = tactus_session_get_song (self->session);
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  GdkRGBA density = tactus_fade (&palette->tap, 0.55),
          section_color = tactus_fade (&palette->playhead, 0.8);
  double last_y = INFINITY;

  tactus_paint_rect (snapshot, &palette->lanes, 0, 0, geometry->width, geometry->height);
  tactus_paint_rect (snapshot, &palette->lane_line, 0, 0, 1, geometry->height);
  draw_density (snapshot, geometry, tactus_session_get_chart (self->session)->notes, &density);
  TACTUS_FOR_EACH_NOTE (section, song->sections)
    {
      double y = round (tactus_geometry_get_y (
          geometry, tactus_timing_get_time_s (song->timing, section->ticks)));

      if (y != last_y)
        tactus_paint_rect (snapshot, &section_color, 1, y, geometry->width, 1);
      last_y = y;
    }
  g_signal_emit_by_name (gtk_widget_get_root (GTK_WIDGET (self)), "draw-overview", snapshot,
                         geometry);
  return gtk_snapshot_free_to_node (snapshot);
}

/* Where the game's song list starts to play the song, or NAN where the song has no such point. */
static double
get_preview_y (TactusOverview *self, const TactusGeometry *geometry)
{
  const TactusEventLanes *lanes = tactus_session_get_event_tracks (self->session)->lanes;

  if (!isnan (self->dragged_preview_y))
    return self->dragged_preview_y;
  return lanes->preview_ticks != G_MININT64
             ? tactus_geometry_get_ticks_y (geometry, lanes->preview_ticks)
             : NAN;
}

static void
tactus_overview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusOverview *self = TACTUS_OVERVIEW (widget);
  TactusGeometry geometry = get_geometry (self);
  TactusGeometry view = tactus_session_get_geometry (self->session);
  TactusPalette palette = tactus_palette_get ();
  GdkRGBA tint = tactus_fade (&palette.text, 0.14);
  double bottom = round (fmin (tactus_geometry_get_y (&geometry, view.bottom_s), geometry.height));
  double top =
      round (fmax (tactus_geometry_get_y (&geometry, tactus_geometry_get_time_s (&view, 0)), 0));
  double height = fmax (bottom - top, 6);

  tactus_paint_begin (snapshot, widget);
  if (self->strip == NULL || self->strip_height != (int)geometry.height)
    {
      g_clear_pointer (&self->strip, gsk_render_node_unref);
      self->strip = draw_strip (self, &geometry, &palette);
      self->strip_height = (int)geometry.height;
    }
  if (self->strip != NULL)
    gtk_snapshot_append_node (snapshot, self->strip);
  self->playhead_y =
      round (tactus_geometry_get_y (&geometry, tactus_session_get_playhead_s (self->session)));
  tactus_paint_rect (snapshot, &tint, 1, bottom - height, geometry.width - 1, height);
  tactus_paint_outline (snapshot, &palette.text, 1, bottom - height, geometry.width - 1, height, 3,
                        1);
  if (!isnan (get_preview_y (self, &geometry)))
    tactus_paint_arrow (snapshot, &palette.warning, TACTUS_DIRECTION_LEFT,
                        geometry.width - PREVIEW_SIZE / 2.0, get_preview_y (self, &geometry),
                        PREVIEW_SIZE);
}

static void
redraw (TactusOverview *self)
{
  g_clear_pointer (&self->strip, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_playhead_moved (TactusOverview *self)
{
  TactusGeometry geometry = get_geometry (self);

  if (round (tactus_geometry_get_y (&geometry, tactus_session_get_playhead_s (self->session)))
      != self->playhead_y)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag (GtkGestureDrag *gesture, double unused_x, double unused_y, TactusOverview *self)
{
  TactusGeometry geometry = get_geometry (self);
  double start_y, offset_y;

  if (tactus_session_get_modes (self->session)->playtesting
      || !gtk_gesture_drag_get_start_point (gesture, NULL, &start_y))
    return;
  gtk_gesture_drag_get_offset (gesture, NULL, &offset_y);
  if (!isnan (self->dragged_preview_y))
    {
      self->dragged_preview_y = CLAMP (start_y + offset_y, MARGIN, geometry.height - MARGIN);
      gtk_widget_queue_draw (GTK_WIDGET (self));
      return;
    }
  tactus_session_seek_ticks (
      self->session,
      tactus_grid_snap_time (geometry.timing,
                             tactus_geometry_get_time_s (&geometry, start_y + offset_y),
                             tactus_session_get_modes (self->session)->snap));
}

static void
on_drag_begin (GtkGestureDrag *gesture, double x, double y, TactusOverview *self)
{
  TactusGeometry geometry = get_geometry (self);

  if (!tactus_session_get_modes (self->session)->playtesting && x >= geometry.width - PREVIEW_SIZE
      && fabs (y - get_preview_y (self, &geometry)) <= PREVIEW_SIZE / 2.0)
    self->dragged_preview_y = y;
  on_drag (gesture, x, y, self);
}

static void
on_drag_end (GtkGestureDrag *gesture, double offset_x, double offset_y, TactusOverview *self)
{
  TactusGeometry geometry = get_geometry (self);
  double y = self->dragged_preview_y;

  self->dragged_preview_y = NAN;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (isnan (y) || offset_y == 0 || tactus_window_for_session (self->session) == NULL)
    return;

  TactusCall *call = tactus_call_new (self->session, "add-event");

  tactus_call_set (call, "kind", g_variant_new_string (TACTUS_EVENT_PREVIEW));
  /* One pixel here is a large part of a beat, so finer snaps would only be chance. */
  tactus_call_set_ticks (
      call, "beat",
      tactus_grid_snap_time (geometry.timing, tactus_geometry_get_time_s (&geometry, y), 1));
  if (tactus_call_is_enabled (call))
    tactus_command_start (call);
  else
    tactus_call_free (call);
}

static void
tactus_overview_finalize (GObject *object)
{
  TactusOverview *self = TACTUS_OVERVIEW (object);

  g_clear_pointer (&self->strip, gsk_render_node_unref);
  g_object_unref (self->session);
  G_OBJECT_CLASS (tactus_overview_parent_class)->finalize (object);
}

static void
tactus_overview_class_init (TactusOverviewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_overview_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = tactus_overview_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
tactus_overview_init (TactusOverview *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_object_set (self, "name", "overview", "width-request", WIDTH, "overflow", GTK_OVERFLOW_HIDDEN,
                NULL);
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
      /* Translators: read aloud. The strip that shows the whole song beside the timeline. */
      _ ("Overview"), -1);
  self->dragged_preview_y = NAN;
  g_signal_connect (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (on_drag), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}

GtkWidget *
tactus_overview_new (TactusSession *session)
{
  TactusOverview *self = g_object_new (TACTUS_TYPE_OVERVIEW, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "song-changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "redraw", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "playhead-moved", G_CALLBACK (on_playhead_moved), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
