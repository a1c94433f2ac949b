/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/notation.h"
#include "ui/timeline/canvas.h"
#include "ui/timeline/timeline-private.h"
#include "ui/window.h"

#define MIN_WIDTH 360

G_DEFINE_FINAL_TYPE (TactusTimeline, tactus_timeline, GTK_TYPE_WIDGET)

static TactusView *
update_view (TactusTimeline *self)
{
  self->view.height = gtk_widget_get_height (GTK_WIDGET (self));
  self->view.playhead_s = tactus_editor_get_playhead_s (self->editor);
  tactus_editor_get_extent (self->editor, &self->view.start_s, &self->view.end_s);
  return &self->view;
}

TactusGeometry
tactus_timeline_get_geometry (TactusTimeline *self)
{
  TactusGeometry geometry = { .timing = tactus_editor_get_timing (self->editor),
                              .bottom_s = tactus_view_get_bottom_s (update_view (self)),
                              .pixels_per_s = self->view.pixels_per_s };

  tactus_geometry_lay_out (&geometry, gtk_widget_get_width (GTK_WIDGET (self)), self->view.height,
                           tactus_editor_get_chart (self->editor)->lanes);
  return geometry;
}

TactusScene
tactus_timeline_get_scene (TactusTimeline *self)
{
  const TactusEditorModes *modes = tactus_editor_get_modes (self->editor);
  TactusGeometry geometry = tactus_timeline_get_geometry (self);

  return (TactusScene){ .geometry = geometry,
                        .target = tactus_editor_get_target (self->editor),
                        .notes = tactus_editor_get_chart (self->editor)->notes,
                        .snap = modes->snap,
                        .tool = (TactusTool)modes->tool,
                        .keep = tactus_editor_get_keep (self->editor),
                        .onsets =
                            modes->snap_to_onsets ? tactus_editor_get_onsets (self->editor) : NULL,
                        .start_s = self->view.start_s,
                        .end_s = self->view.end_s };
}

void
tactus_timeline_zoom (TactusTimeline *self, double pixels_per_s, double y)
{
  tactus_view_zoom (update_view (self), pixels_per_s, y);
  tactus_timeline_track_pointer (self);
  tactus_editor_queue_draw (self->editor);
}

static void
tactus_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusTimeline *self = TACTUS_TIMELINE (widget);
  TactusScene scene = tactus_timeline_get_scene (self);
  TactusCanvas canvas = { snapshot,
                          widget,
                          &scene,
                          tactus_pointer_get_overlay (self->pointer),
                          tactus_palette_get (),
                          tactus_editor_get_modes (self->editor)->playing };
  const TactusChart *ghost = tactus_song_find_chart (
      scene.target.song, (guint)tactus_editor_get_modes (self->editor)->ghost_chart_id, NULL);

  tactus_paint_rect (snapshot, &canvas.palette.background, 0, 0, scene.geometry.width,
                     scene.geometry.height);
  tactus_waveform_draw (self->waveform, snapshot, &scene.geometry,
                        gtk_widget_get_scale_factor (widget), &canvas.palette,
                        tactus_editor_get_document (self->editor), self->shows_spectrogram);
  tactus_canvas_draw_lanes (&canvas);
  tactus_canvas_draw_grid (&canvas);
  tactus_canvas_draw_markers (&canvas);
  g_signal_emit_by_name (self->editor, "draw-under-notes", snapshot, &scene.geometry);
  if (ghost != NULL && ghost->id != scene.target.chart_id)
    tactus_canvas_draw_ghost_chart (&canvas, ghost);
  tactus_canvas_draw_playhead (&canvas, self->view.playhead_s);
  tactus_canvas_draw_notes (&canvas, self->colors_by_snap);
  g_signal_emit_by_name (self->editor, "draw-over-notes", snapshot, &scene.geometry);
  tactus_canvas_draw_overlay (&canvas);
  GTK_WIDGET_CLASS (tactus_timeline_parent_class)->snapshot (widget, snapshot);
}

/* For screen readers. Not in playback, when it would never stop talking. */
static void
describe (TactusTimeline *self)
{
  const TactusTiming *timing = tactus_editor_get_timing (self->editor);
  const TactusNoteList *selection = tactus_editor_get_selection (self->editor);
  guint n_selected = tactus_note_list_get_length (selection);

  if (tactus_editor_get_modes (self->editor)->playing)
    return;

  g_autofree char *position =
      tactus_notation_format_position (timing, tactus_editor_get_playhead_ticks (self->editor));
  g_autofree char *time =
      tactus_notation_format_time (tactus_editor_get_playhead_s (self->editor), 3);
  /* Translators: read aloud. A position (bar and beat, "13:4"), then a time. */
  g_autofree char *playhead = g_strdup_printf (_ ("The playhead is at %s, %s."), position, time);
  g_autoptr (GString) text = g_string_new (playhead);

  g_string_append_c (text, ' ');
  if (n_selected == 0)
    g_string_append (text, _ ("No note is selected."));
  else
    {
      const TactusNote *first = tactus_note_list_get (selection, 0);
      g_autofree char *first_position = tactus_notation_format_position (timing, first->ticks);

      /* Translators: read aloud. %s is a position (bar and beat, "13:4"). */
      g_string_append_printf (text,
                              ngettext ("%u note is selected, at %s in lane %d.",
                                        "%u notes are selected, the first at %s in lane %d.",
                                        n_selected),
                              n_selected, first_position, first->lane + 1);
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text->str, -1);
}

static void
update_hint (TactusTimeline *self)
{
  gboolean is_empty =
      tactus_note_list_get_length (tactus_editor_get_chart (self->editor)->notes) == 0;

  gtk_widget_set_visible (self->hint,
                          is_empty && g_settings_get_boolean (self->settings, "show-hint"));
}

static void
on_settings_changed (TactusTimeline *self)
{
  self->shows_spectrogram = g_settings_get_boolean (self->settings, "spectrogram");
  self->colors_by_snap = g_settings_get_boolean (self->settings, "color-by-snap");
  update_hint (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_audio_changed (TactusTimeline *self)
{
  double progress = tactus_document_get_audio_progress (tactus_editor_get_document (self->editor));

  gtk_progress_bar_set_fraction (self->progress, progress);
  gtk_widget_set_visible (self->progress_box, progress < 1);
  tactus_waveform_invalidate (self->waveform);
  tactus_editor_queue_draw (self->editor);
}

static void
on_state_changed (TactusTimeline *self)
{
  tactus_timeline_track_pointer (self);
  describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_song_changed (TactusTimeline *self)
{
  tactus_pointer_cancel (self->pointer);
  update_hint (self);
  on_state_changed (self);
}

static void
on_playhead_moved (TactusTimeline *self)
{
  if (!self->is_scrubbing)
    tactus_view_follow (&self->view, tactus_editor_get_modes (self->editor)->playing);
  on_state_changed (self);
}

static void
on_closing (TactusTimeline *self)
{
  g_settings_set_double (self->settings, "zoom", self->view.pixels_per_s);
}

static void
reveal (TactusTimeline *self, gint64 from_ticks, gint64 to_ticks)
{
  TactusGeometry geometry = tactus_timeline_get_geometry (self);

  if (tactus_geometry_get_ticks_y (&geometry, from_ticks) < 0
      || tactus_geometry_get_ticks_y (&geometry, to_ticks) > geometry.height)
    tactus_editor_seek_ticks (self->editor, from_ticks);
}

static void
tactus_timeline_dispose (GObject *object)
{
  TACTUS_TIMELINE (object)->menu = NULL;
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL;)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (tactus_timeline_parent_class)->dispose (object);
}

static void
tactus_timeline_finalize (GObject *object)
{
  TactusTimeline *self = TACTUS_TIMELINE (object);

  tactus_pointer_free (self->pointer);
  tactus_waveform_free (self->waveform);
  g_object_unref (self->settings);
  g_object_unref (self->editor);
  G_OBJECT_CLASS (tactus_timeline_parent_class)->finalize (object);
}

static void
tactus_timeline_class_init (TactusTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tactus_timeline_dispose;
  G_OBJECT_CLASS (klass)->finalize = tactus_timeline_finalize;
  widget_class->snapshot = tactus_timeline_snapshot;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/timeline/timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusTimeline, hint);
  gtk_widget_class_bind_template_child (widget_class, TactusTimeline, progress_box);
  gtk_widget_class_bind_template_child (widget_class, TactusTimeline, progress);
  g_signal_new_class_handler ("reveal", TACTUS_TYPE_TIMELINE, G_SIGNAL_RUN_LAST,
                              G_CALLBACK (reveal), NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT64,
                              G_TYPE_INT64);
}

static void
tactus_timeline_init (TactusTimeline *self)
{
  self->pointer = tactus_pointer_new ();
  self->waveform = tactus_waveform_new ();
  self->view.anchor = TACTUS_VIEW_HOME_ANCHOR;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH, -1);
  tactus_timeline_add_controllers (self);
}

static void
connect_to (TactusTimeline *self, gpointer source, const char *signal,
            void (*handler) (TactusTimeline *))
{
  g_signal_connect_object (source, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED);
}

GtkWidget *
tactus_timeline_new (TactusEditor *editor)
{
  TactusTimeline *self = g_object_new (TACTUS_TYPE_TIMELINE, NULL);

  self->editor = g_object_ref (editor);
  self->settings = g_object_ref (tactus_window_get_settings (tactus_editor_get_window (editor)));
  self->view.pixels_per_s = g_settings_get_double (self->settings, "zoom");

  connect_to (self, editor, "song-changed", on_song_changed);
  connect_to (self, editor, "selection-changed", on_state_changed);
  connect_to (self, editor, "playhead-moved", on_playhead_moved);
  connect_to (self, editor, "notify::tool", tactus_timeline_end_slide);
  connect_to (self, editor, "notify", on_state_changed);
  connect_to (self, editor, "closing", on_closing);
  connect_to (self, self->settings, "changed", on_settings_changed);
  connect_to (self, tactus_editor_get_document (editor), "audio-changed", on_audio_changed);
  connect_to (self, tactus_editor_get_document (editor), "notify::audio-progress",
              on_audio_changed);
  connect_to (self, adw_style_manager_get_default (), "notify", on_audio_changed);
  g_signal_connect_object (editor, "redraw", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  tactus_timeline_bind_commands (self);

  on_settings_changed (self);
  on_audio_changed (self);
  describe (self);
  return GTK_WIDGET (self);
}
