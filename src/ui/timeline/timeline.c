/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/notation.h"
#include "ui/timeline/canvas.h"
#include "ui/timeline/timeline-private.h"
#include "ui/timeline/timeline.h"

#define MIN_WIDTH 360

G_DEFINE_FINAL_TYPE (TactusTimeline, tactus_timeline, GTK_TYPE_WIDGET)

static void
draw_growing_holds (TactusTimeline *self, const TactusCanvas *canvas)
{
  TactusNote hold;

  for (int i = 0; i < TACTUS_N_DIGIT_KEYS; i++)
    if (tactus_note_entry_get_growing_hold (self->note_entry, i, &hold))
      tactus_paint_note (canvas->snapshot, &canvas->scene->geometry, &hold,
                         &(TactusNoteStyle){ &canvas->palette, .alpha = 1 });
}

static void
tactus_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TactusTimeline *self = TACTUS_TIMELINE (widget);
  TactusView *view = tactus_session_get_view (self->session);
  GtkRoot *window = gtk_widget_get_root (widget);

  view->width = gtk_widget_get_width (widget);
  view->height = gtk_widget_get_height (widget);

  TactusScene scene = tactus_scene_read_shown (self->session);
  TactusCanvas canvas = { snapshot,
                          widget,
                          &scene,
                          tactus_pointer_get_overlay (self->pointer),
                          tactus_palette_get (),
                          tactus_session_get_modes (self->session)->playing,
                          scene.profile };
  TactusScene event_scene = tactus_scene_read_events (self->session);
  TactusCanvas event_canvas = canvas;
  const TactusChart *ghost = tactus_song_find_chart (
      scene.target.song, (guint)tactus_session_get_modes (self->session)->ghost_chart_id, NULL);

  tactus_paint_begin (snapshot, widget);
  tactus_paint_rect (snapshot, &canvas.palette.background, 0, 0, scene.geometry.width,
                     scene.geometry.height);
  tactus_waveform_draw (self->waveform, snapshot, &scene.geometry, &canvas.palette,
                        tactus_session_get_document (self->session), self->shows_spectrogram);
  event_scene.notes =
      tactus_event_lanes_get_chart (tactus_session_get_shown_event_lanes (self->session))->notes;
  event_canvas.scene = &event_scene;
  tactus_canvas_draw_lanes (&canvas);
  tactus_canvas_draw_event_tracks (&event_canvas);
  tactus_canvas_draw_speed_scale (&canvas);
  tactus_canvas_draw_grid (&canvas);
  tactus_canvas_draw_markers (&canvas);
  tactus_canvas_draw_range (&canvas);
  g_signal_emit_by_name (window, "draw-under-notes", snapshot, &scene.geometry);
  if (ghost != NULL && ghost->id != scene.target.chart_id)
    tactus_canvas_draw_ghost_chart (&canvas, ghost);
  tactus_canvas_draw_playhead (&canvas, view->playhead_s);
  tactus_canvas_draw_notes (&canvas, self->colors_by_snap);
  tactus_canvas_draw_notes (&event_canvas, FALSE);
  tactus_canvas_draw_speeds (&canvas);
  g_signal_emit_by_name (window, "draw-over-notes", snapshot, &scene.geometry);
  draw_growing_holds (self, &canvas);
  tactus_canvas_draw_overlay (canvas.overlay->is_on_events ? &event_canvas : &canvas);
  GTK_WIDGET_CLASS (tactus_timeline_parent_class)->snapshot (widget, snapshot);
}

/* Describes the playhead and the selection for screen readers. It is silent in playback, when it
 * would never stop talking. */
static void
describe (TactusTimeline *self)
{
  const TactusTiming *timing = tactus_session_get_timing (self->session);
  const TactusNoteList *selection = tactus_session_get_selection (self->session);
  guint n_selected = tactus_note_list_get_length (selection);

  if (tactus_session_get_modes (self->session)->playing)
    return;

  g_autofree char *position =
      tactus_notation_format_position (timing, tactus_session_get_playhead_ticks (self->session));
  g_autofree char *time =
      tactus_notation_format_time (tactus_session_get_playhead_s (self->session), 3);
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

      g_string_append_printf (
          text,
          /* Translators: read aloud. A count, a position such as 13:4, and a lane. */
          ngettext ("%u note is selected, at %s in lane %d.",
                    "%u notes are selected, the first at %s in lane %d.", n_selected),
          n_selected, first_position, first->lane + 1);
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text->str, -1);
}

static void
update_hint (TactusTimeline *self)
{
  gboolean is_empty =
      tactus_note_list_get_length (tactus_session_get_chart (self->session)->notes) == 0;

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
  double progress =
      tactus_document_get_audio_progress (tactus_session_get_document (self->session));

  gtk_progress_bar_set_fraction (self->progress, progress);
  gtk_widget_set_visible (self->progress_box, progress < 1);
  tactus_waveform_invalidate (self->waveform);
  tactus_session_queue_draw (self->session);
}

static void
on_state_changed (TactusTimeline *self)
{
  describe (self);
  tactus_timeline_show_pointer (self);
}

static void
on_song_changed (TactusTimeline *self)
{

  update_hint (self);
  on_state_changed (self);
}

static void
on_closing (TactusTimeline *self)
{
  g_settings_set_double (self->settings, "zoom",
                         tactus_session_get_view (self->session)->pixels_per_s);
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
  tactus_note_entry_free (self->note_entry);
  tactus_waveform_free (self->waveform);
  g_object_unref (self->settings);
  g_object_unref (self->session);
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
}

static void
tactus_timeline_init (TactusTimeline *self)
{

  self->waveform = tactus_waveform_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH, -1);
  tactus_timeline_add_pointer_controllers (self);
}

static void
connect_to (TactusTimeline *self, gpointer source, const char *signal,
            void (*handler) (TactusTimeline *))
{
  g_signal_connect_object (source, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED);
}

GtkWidget *
tactus_timeline_new (TactusSession *session)
{
  TactusTimeline *self = g_object_new (TACTUS_TYPE_TIMELINE, NULL);

  self->session = g_object_ref (session);
  self->settings = g_object_ref (tactus_window_get_settings (tactus_window_for_session (session)));
  self->pointer = tactus_pointer_new (session);
  self->note_entry = tactus_note_entry_new (session);
  tactus_session_get_view (session)->pixels_per_s = g_settings_get_double (self->settings, "zoom");

  connect_to (self, session, "song-changed", on_song_changed);
  connect_to (self, session, "selection-changed", on_state_changed);
  connect_to (self, session, "playhead-moved", on_state_changed);

  connect_to (self, session, "notify", on_state_changed);
  connect_to (self, session, "closing", on_closing);
  connect_to (self, self->settings, "changed", on_settings_changed);
  connect_to (self, tactus_session_get_document (session), "audio-changed", on_audio_changed);
  connect_to (self, tactus_session_get_document (session), "notify::audio-progress",
              on_audio_changed);
  connect_to (self, adw_style_manager_get_default (), "notify", on_audio_changed);
  g_signal_connect_object (session, "redraw", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  tactus_timeline_add_keys (self);

  on_settings_changed (self);
  on_audio_changed (self);
  describe (self);
  return GTK_WIDGET (self);
}
