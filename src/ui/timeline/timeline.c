/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/timeline/timeline.h"
#include "ui/paint-note.h"
#include "ui/timeline/overview.h"
#include "ui/timeline/toolbar.h"

struct _TactusTimeline
{
  GtkWidget parent_instance;
  TactusEditor *editor;
};
G_DEFINE_FINAL_TYPE (TactusTimeline, tactus_timeline, GTK_TYPE_WIDGET)
const TactusCommand *const tactus_timeline_commands[] = { NULL };

TactusGeometry
tactus_timeline_get_geometry (TactusTimeline *self)
{
  TactusGeometry geometry = { tactus_editor_get_timing (self->editor), .pixels_per_s = 270,
                              .bottom_s = tactus_editor_get_playhead_s (self->editor) - 0.5 };
  tactus_geometry_lay_out (&geometry, gtk_widget_get_width (GTK_WIDGET (self)),
                           gtk_widget_get_height (GTK_WIDGET (self)),
                           tactus_editor_get_chart (self->editor)->lanes);
  return geometry;
}

static void
snapshot_timeline (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusTimeline *self = TACTUS_TIMELINE (widget);
  TactusGeometry geometry = tactus_timeline_get_geometry (self);
  TactusPalette palette = tactus_palette_get ();
  TactusNoteIter iter =
      tactus_note_list_iterate_range (tactus_editor_get_chart (self->editor)->notes,
                                      tactus_geometry_get_ticks (&geometry, geometry.height),
                                      tactus_geometry_get_ticks (&geometry, 0));

  tactus_paint_rect (snapshot, &palette.background, 0, 0, geometry.width, geometry.height);
  g_signal_emit_by_name (self->editor, "draw-under-notes", snapshot, &geometry);
  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    tactus_paint_note (snapshot, &geometry, note, &(TactusNoteStyle){ &palette, .alpha = 1 });
  g_signal_emit_by_name (self->editor, "draw-over-notes", snapshot, &geometry);
}

static void
tactus_timeline_class_init (TactusTimelineClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = snapshot_timeline;
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), GTK_TYPE_BIN_LAYOUT);
  g_signal_new ("reveal", TACTUS_TYPE_TIMELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                2, G_TYPE_INT64, G_TYPE_INT64);
}

static void
tactus_timeline_init (TactusTimeline *self)
{
  gtk_widget_add_css_class (GTK_WIDGET (self), "takes-keys");
}

GtkWidget *
tactus_timeline_new (TactusEditor *editor)
{
  static const char *const changes[] = { "song-changed", "playhead-moved", "redraw" };
  TactusTimeline *self = g_object_new (TACTUS_TYPE_TIMELINE, "hexpand", TRUE, "focusable", TRUE,
                                       "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  self->editor = editor;
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    g_signal_connect_object (editor, changes[i], G_CALLBACK (gtk_widget_queue_draw), self,
                             G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

GtkWidget *
tactus_overview_new (TactusEditor *editor)
{
  return adw_bin_new ();
}
GtkWidget *
tactus_toolbar_new (TactusEditor *editor)
{
  return adw_bin_new ();
}
