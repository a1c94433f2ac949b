/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/transport/calibration.h"

#include <glib/gi18n.h>
#include <math.h>

#include "audio/player.h"
#include "ui/transport/tap-test.h"
#include "ui/widgets/event-clock.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/playback.h"
#include "ui/widgets/settings.h"
#include "ui/widgets/sound-settings.h"
#include "ui/widgets/window.h"

#define BEAT_US TACTUS_TAP_TEST_BEAT_US
#define FLASH_US 120000

/* Taps that follow a picture are late by the input latency. Taps that follow a sound are late by
 * that and by the audio latency. So one step has only sound, and the other only a picture. As in a
 * playtest, the player is the clock in both. */
typedef enum
{
  STEP_LISTEN,
  STEP_WATCH,
  STEP_RESULT,
} Step;

#define TACTUS_TYPE_CALIBRATION (tactus_calibration_get_type ())
G_DECLARE_FINAL_TYPE (TactusCalibration, tactus_calibration, TACTUS, CALIBRATION, AdwWindow)

struct _TactusCalibration
{
  AdwWindow parent_instance;

  GtkStack *stack;
  GtkLabel *heading, *instruction, *problem, *audio_label, *input_label;
  GtkDrawingArea *pad;
  GtkProgressBar *progress;
  GtkWidget *ear, *start_button, *apply_button;

  TactusPlayer *player;
  TactusEventClock event_clock;
  Step step;
  TactusTapTest test;
  gint64 late_us[STEP_RESULT];
  guint tick_id;    /* Not 0 while a step runs. */
  gint64 tapped_us; /* The latest tap, on the monotonic clock. */
  guint held_keycode;
};

G_DEFINE_FINAL_TYPE (TactusCalibration, tactus_calibration, ADW_TYPE_WINDOW)

static void
stop_beat (TactusCalibration *self)
{
  if (self->tick_id != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->tick_id);
  self->tick_id = 0;
  if (self->player != NULL)
    tactus_player_stop (self->player);
}

static void
show_latency (GtkLabel *label, gint64 latency_us)
{
  /* Translators: the placeholder is a number of milliseconds. */
  g_autofree char *text = g_strdup_printf (_ ("%d ms"), (int)round ((double)latency_us / 1000));

  gtk_label_set_text (label, text);
}

/* `problem` says why the step must be done again, or is empty. */
static void
offer_step (TactusCalibration *self, Step step, const char *problem)
{
  stop_beat (self);
  self->step = step;
  gtk_label_set_text (self->heading,
                      step == STEP_LISTEN ? _ ("Step 1: Listen") : _ ("Step 2: Watch"));
  gtk_label_set_text (self->instruction,
                      step == STEP_LISTEN
                          ? _ ("Press a key or tap the pad on every click that you hear.")
                          : _ ("Press a key or tap the pad as each note reaches the line."));
  gtk_label_set_text (self->problem, problem);
  gtk_widget_set_visible (self->ear, step == STEP_LISTEN);
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_widget_set_sensitive (self->start_button, TRUE);
  gtk_widget_queue_draw (GTK_WIDGET (self->pad));
  show_latency (self->audio_label, self->late_us[STEP_LISTEN] - self->late_us[STEP_WATCH]);
  show_latency (self->input_label, self->late_us[STEP_WATCH]);
  gtk_stack_set_visible_child_name (self->stack, step == STEP_RESULT ? "result" : "test");
  gtk_widget_grab_focus (step == STEP_RESULT ? self->apply_button : self->start_button);
}

static gboolean
on_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  TactusCalibration *self = TACTUS_CALIBRATION (widget);
  g_autoptr (GError) error = NULL;

  if (!tactus_player_check (self->player, &error))
    offer_step (self, self->step, error->message);
  else if (self->step == STEP_LISTEN && tactus_player_lacks_device (self->player))
    offer_step (self, STEP_LISTEN, _ ("No sound device was found"));
  gtk_widget_queue_draw (GTK_WIDGET (self->pad));
  return G_SOURCE_CONTINUE;
}

static void
on_start (TactusCalibration *self)
{
  g_autoptr (TactusSong) song = tactus_song_new ();

  self->test = (TactusTapTest){ 0 };
  gtk_label_set_text (self->problem, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->pad));
  gtk_widget_set_sensitive (self->start_button, FALSE);
  tactus_song_take_timing (song, tactus_timing_new_steady (60.0 * G_USEC_PER_SEC / BEAT_US, 0));
  tactus_player_set_mix (self->player, &(TactusMix){ song, .metronome_volume = 0.8,
                                                     .metronome = self->step == STEP_LISTEN });
  tactus_player_play (self->player, NULL, &(TactusRoute){ -BEAT_US / 2, 1 });
  self->tick_id = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_frame, NULL, NULL);
}

static void
tap (TactusCalibration *self, GtkEventController *source)
{
  self->tapped_us = tactus_event_clock_convert (
      &self->event_clock, gtk_event_controller_get_current_event_time (source),
      g_get_monotonic_time ());
  if (self->tick_id == 0)
    return;

  tactus_tap_test_add (&self->test,
                       tactus_player_convert_moment (self->player, self->tapped_us).time_us);
  gtk_progress_bar_set_fraction (self->progress, (double)self->test.n_taps / TACTUS_TAP_TEST_TAPS);
  if (!tactus_tap_test_is_done (&self->test))
    return;

  if (tactus_tap_test_get_latency (&self->test, &self->late_us[self->step]))
    offer_step (self, self->step + 1, "");
  else
    offer_step (self, self->step, _ ("The taps were too uneven to measure. Try again."));
}

static gboolean
on_key_pressed (GtkEventController *keys, guint keyval, guint keycode, GdkModifierType state,
                TactusCalibration *self)
{
  /* Someone tapping with Space goes on past the last beat, which must not press a button. */
  gboolean is_stray =
      keyval == GDK_KEY_space && g_get_monotonic_time () - self->tapped_us < BEAT_US * 3 / 2;

  if (keyval == GDK_KEY_Escape)
    gtk_window_close (GTK_WINDOW (self));
  else if (self->tick_id == 0 && !is_stray)
    return GDK_EVENT_PROPAGATE;
  else if (keycode != self->held_keycode)
    tap (self, keys);
  self->held_keycode = keycode;
  return GDK_EVENT_STOP;
}

static void
on_key_released (TactusCalibration *self)
{
  self->held_keycode = 0;
}

static void
on_pad_pressed (GtkEventController *click, int n_press, double x, double y, TactusCalibration *self)
{
  tap (self, click);
}

static void
on_restart (TactusCalibration *self)
{
  offer_step (self, STEP_LISTEN, "");
}

static void
on_apply (TactusCalibration *self)
{
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");

  tactus_sound_settings_set_latency (settings, "audio-latency-ms",
                                     self->late_us[STEP_LISTEN] - self->late_us[STEP_WATCH]);
  tactus_sound_settings_set_latency (settings, "input-latency-ms", self->late_us[STEP_WATCH]);
  gtk_window_close (GTK_WINDOW (self));
}

static void
draw_pad (GtkDrawingArea *pad, cairo_t *cr, int width, int height, gpointer user_data)
{
  TactusCalibration *self = user_data;
  TactusPalette palette = tactus_palette_get ();
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  gint64 now_us = g_get_monotonic_time ();
  double glow =
      self->tick_id != 0 ? fmax (0, 1 - (double)(now_us - self->tapped_us) / FLASH_US) : 0;
  GdkRGBA flash = tactus_fade (&palette.accent, 0.35 * glow);
  double line_y = round (0.8 * height);

  tactus_paint_rounded (snapshot, &flash, 0, 0, width, height, 12);
  if (self->step == STEP_WATCH)
    {
      double beats = self->tick_id != 0
                         ? (double)tactus_player_read_place (self->player, now_us).time_us / BEAT_US
                         : -0.5;
      double above = ceil (beats - 0.2) - beats;

      tactus_paint_rect (snapshot, &palette.text, 24, line_y - 1, width - 48, 2);
      tactus_paint_rounded (snapshot, &palette.tap, width / 2.0 - 44, line_y - above * height - 7,
                            88, 14, 5);
    }

  GskRenderNode *node = gtk_snapshot_free_to_node (snapshot);
  if (node != NULL)
    gsk_render_node_draw (node, cr);
  g_clear_pointer (&node, gsk_render_node_unref);
}

static void
tactus_calibration_dispose (GObject *object)
{
  TactusCalibration *self = TACTUS_CALIBRATION (object);

  stop_beat (self);
  g_clear_pointer (&self->player, tactus_player_free);
  G_OBJECT_CLASS (tactus_calibration_parent_class)->dispose (object);
}

/* A closed window can outlive its closing, and must not go on clicking. */
static void
tactus_calibration_unmap (GtkWidget *widget)
{
  stop_beat (TACTUS_CALIBRATION (widget));
  GTK_WIDGET_CLASS (tactus_calibration_parent_class)->unmap (widget);
}

static void
tactus_calibration_class_init (TactusCalibrationClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tactus_calibration_dispose;
  widget_class->unmap = tactus_calibration_unmap;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/transport/calibration.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, stack);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, heading);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, instruction);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, problem);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, audio_label);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, input_label);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, pad);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, ear);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, progress);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, start_button);
  gtk_widget_class_bind_template_child (widget_class, TactusCalibration, apply_button);
  gtk_widget_class_bind_template_callback (widget_class, on_start);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_key_released);
  gtk_widget_class_bind_template_callback (widget_class, on_pad_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_restart);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
}

static void
tactus_calibration_init (TactusCalibration *self)
{
  self->player = tactus_player_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (self->pad, draw_pad, self, NULL);
  offer_step (self, STEP_LISTEN, "");
}

void
tactus_calibration_show (GtkWindow *parent)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link != NULL; link = link->next)
    if (TACTUS_IS_WINDOW (link->data) && tactus_window_get_session (link->data) != NULL)
      tactus_playback_pause (tactus_window_get_playback (link->data));
  gtk_window_present (g_object_new (TACTUS_TYPE_CALIBRATION, "transient-for", parent, NULL));
}
