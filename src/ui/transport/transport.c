/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/transport/transport.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/notation.h"
#include "model/grid.h"
#include "ui/transport/calibration.h"
#include "ui/transport/loop.h"
#include "ui/transport/popovers.h"
#include "ui/transport/stems-button.h"
#include "ui/widgets/command-menus.h"
#include "ui/widgets/settings.h"
#include "ui/widgets/sound-settings.h"

#define SPEED_STEP 0.25

#define TACTUS_TYPE_TRANSPORT (tactus_transport_get_type ())
G_DECLARE_FINAL_TYPE (TactusTransport, tactus_transport, TACTUS, TRANSPORT, GtkBox)

struct _TactusTransport
{
  GtkBox parent_instance;

  GtkButton *play_button;
  /* Unlike labels, these change their text without laying the window out again. */
  GtkInscription *time_text, *bar_text;
  GtkMenuButton *speed_button, *loop_menu_button, *volume_button;
  GtkLabel *speed_label;

  TactusSession *session;
  TactusPlayback *playback;
  GSettings *settings;
};

G_DEFINE_FINAL_TYPE (TactusTransport, tactus_transport, GTK_TYPE_BOX)

enum
{
  METRONOME,
  NOTE_SOUNDS,
  KEEP_PITCH,
};

static const char *const switch_keys[] = { "metronome", "note-sounds", "keep-pitch" };

static void
play_or_pause (gpointer owner, int value)
{
  TactusTransport *self = owner;

  if (tactus_session_get_modes (self->session)->playing)
    tactus_playback_pause (self->playback);
  else
    tactus_playback_play (self->playback);
}

static void
stop (gpointer owner, int value)
{
  tactus_playback_stop (TACTUS_TRANSPORT (owner)->playback);
}

/* To the next multiple of the step in that direction, or for 0 to full speed. */
static void
step_speed (gpointer owner, int direction)
{
  TactusPlayback *playback = TACTUS_TRANSPORT (owner)->playback;
  double steps = tactus_playback_get_speed (playback) / SPEED_STEP;

  steps = direction > 0 ? floor (steps) + 1 : ceil (steps) - 1;
  tactus_playback_set_speed (playback, direction == 0 ? 1 : steps * SPEED_STEP);
}

static gboolean
is_switched_on (gpointer owner, int which)
{
  return g_settings_get_boolean (TACTUS_TRANSPORT (owner)->settings, switch_keys[which]);
}

static void
toggle_switch (gpointer owner, int which)
{
  g_settings_set_boolean (TACTUS_TRANSPORT (owner)->settings, switch_keys[which],
                          !is_switched_on (owner, which));
}

static gboolean
has_count_in (gpointer owner, int count_in)
{
  return g_settings_get_enum (TACTUS_TRANSPORT (owner)->settings, "count-in") == count_in;
}

static void
toggle_count_in (gpointer owner, int count_in)
{
  g_settings_set_enum (TACTUS_TRANSPORT (owner)->settings, "count-in",
                       has_count_in (owner, count_in) ? TACTUS_COUNT_IN_NEVER : count_in);
}

static void
calibrate (gpointer owner, int value)
{
  tactus_calibration_show (GTK_WINDOW (gtk_widget_get_root (owner)));
}

static const TactusCommand commands[] = {
  { "play-pause", N_ ("Play or Pause"), TACTUS_MENU_PLAY, 0, "space", play_or_pause,
    .flags = TACTUS_COMMAND_PHYSICAL },
  { "stop", N_ ("Stop and Go Back"), TACTUS_MENU_PLAY, 0, "<Shift>space", stop,
    .flags = TACTUS_COMMAND_PHYSICAL },
  { "play-slower", N_ ("Slower"), TACTUS_MENU_PLAY, 2, "<Shift>Left", step_speed, .value = -1,
    .flags = TACTUS_COMMAND_IN_PLAYTEST },
  { "play-faster", N_ ("Faster"), TACTUS_MENU_PLAY, 2, "<Shift>Right", step_speed, .value = 1,
    .flags = TACTUS_COMMAND_IN_PLAYTEST },
  { "play-normal-speed", N_ ("Normal Speed"), TACTUS_MENU_PLAY, 2, NULL, step_speed, .value = 0 },
  { "toggle-keep-pitch", N_ ("Keep Pitch"), TACTUS_MENU_PLAY, 2, NULL, toggle_switch, NULL,
    is_switched_on, KEEP_PITCH, TACTUS_COMMAND_UNLISTED },
  /* Translators: a bar of clicks before a loop begins. */
  { "count-in-once", N_ ("Count In Once"), TACTUS_MENU_PLAY, 4, NULL, toggle_count_in, NULL,
    has_count_in, TACTUS_COUNT_IN_ONCE, TACTUS_COMMAND_UNLISTED },
  { "count-in-always", N_ ("Count In Every Time"), TACTUS_MENU_PLAY, 4, NULL, toggle_count_in, NULL,
    has_count_in, TACTUS_COUNT_IN_ALWAYS, TACTUS_COMMAND_UNLISTED },
  { "toggle-metronome", N_ ("Metronome"), TACTUS_MENU_PLAY, 5, "m", toggle_switch, NULL,
    is_switched_on, METRONOME },
  { "toggle-note-sounds", N_ ("Note Sounds"), TACTUS_MENU_PLAY, 5, "n", toggle_switch, NULL,
    is_switched_on, NOTE_SOUNDS },
  { "calibrate", N_ ("Calibrate Latency…"), TACTUS_MENU_PLAY, 5, NULL, calibrate },
  { NULL },
};

const TactusCommand *const tactus_transport_commands[] = { commands, tactus_loop_commands, NULL };

static void
show_position (TactusTransport *self)
{
  const TactusTiming *timing = tactus_session_get_timing (self->session);
  double playhead_s = tactus_session_get_playhead_s (self->session);
  /* A beat that the time shown cannot tell from the playhead has begun. */
  gint64 ticks = tactus_timing_get_ticks (timing, playhead_s + 0.0005);
  TactusBar bar = tactus_grid_get_bar_at (timing, ticks);
  g_autofree char *time = tactus_notation_format_time (playhead_s, 3);
  g_autofree char *place =
      /* Translators: a place in the music: its measure, and the beat within that. */
      g_strdup_printf (_ ("Bar %ld · Beat %d"), (long)bar.number,
                       (int)((ticks - bar.start_ticks) / bar.beat_ticks) + 1);

  gtk_inscription_set_text (self->time_text, time);
  gtk_inscription_set_text (self->bar_text, place);
}

static void
show_playing (TactusTransport *self)
{
  gboolean playing = tactus_session_get_modes (self->session)->playing;
  const char *name = playing ? _ ("Pause") : C_ ("start playback", "Play");

  gtk_button_set_icon_name (self->play_button, playing ? "media-playback-pause-symbolic"
                                                       : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->play_button), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->play_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
}

static void
refresh_commands (TactusTransport *self)
{
  TactusWindow *window = tactus_window_for_session (self->session);

  if (window != NULL)
    tactus_window_refresh_commands (window);
}

static void
show_speed (TactusTransport *self)
{
  double speed = tactus_playback_get_speed (self->playback);
  g_autofree char *text = tactus_transport_format_percent (100 * speed);

  gtk_label_set_text (self->speed_label, text);
  if (speed == 1)
    gtk_widget_remove_css_class (GTK_WIDGET (self->speed_label), "accent");
  else
    gtk_widget_add_css_class (GTK_WIDGET (self->speed_label), "accent");
}

static void
make_popover (GtkMenuButton *button, gpointer user_data)
{
  TactusTransport *self = user_data;

  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, button == self->speed_button
                                             ? tactus_speed_popover_new (self->playback)
                                             : tactus_volume_popover_new (self->settings));
}

static void
tactus_transport_finalize (GObject *object)
{
  TactusTransport *self = TACTUS_TRANSPORT (object);

  g_object_unref (self->session);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (tactus_transport_parent_class)->finalize (object);
}

static void
tactus_transport_class_init (TactusTransportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_transport_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/transport/transport.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusTransport, play_button);
  gtk_widget_class_bind_template_child (widget_class, TactusTransport, time_text);
  gtk_widget_class_bind_template_child (widget_class, TactusTransport, bar_text);
  gtk_widget_class_bind_template_child (widget_class, TactusTransport, speed_button);
  gtk_widget_class_bind_template_child (widget_class, TactusTransport, speed_label);
  gtk_widget_class_bind_template_child (widget_class, TactusTransport, loop_menu_button);
  gtk_widget_class_bind_template_child (widget_class, TactusTransport, volume_button);
}

static void
tactus_transport_init (TactusTransport *self)
{
  self->settings = tactus_settings_new ("playback");
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->speed_button, make_popover, self, NULL);
  gtk_menu_button_set_create_popup_func (self->volume_button, make_popover, self, NULL);
  tactus_menu_button_offer (
      self->loop_menu_button,
      "set-loop-start set-loop-end clear-loop | count-in-once count-in-always");
}

GtkWidget *
tactus_transport_new (TactusSession *session)
{
  TactusTransport *self = g_object_new (TACTUS_TYPE_TRANSPORT, NULL);

  self->session = g_object_ref (session);
  self->playback = tactus_window_get_playback (tactus_window_for_session (session));

  const struct
  {
    gpointer source;
    const char *signal;
    void (*handler) (TactusTransport *self);
  } connections[] = {
    { session, "playhead-moved", show_position },
    { session, "song-changed", show_position },
    { session, "notify::playing", show_playing },
    { self->playback, "changed", show_speed },
    { self->playback, "changed", refresh_commands },
    { self->settings, "changed", refresh_commands },
    { tactus_document_get_stem_mix (tactus_session_get_document (session)), "changed",
      refresh_commands },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (connections); i++)
    g_signal_connect_object (connections[i].source, connections[i].signal,
                             G_CALLBACK (connections[i].handler), self, G_CONNECT_SWAPPED);

  gtk_box_insert_child_after (GTK_BOX (self),
                              tactus_stems_button_new (tactus_document_get_stem_mix (
                                  tactus_session_get_document (session))),
                              gtk_widget_get_prev_sibling (GTK_WIDGET (self->volume_button)));
  tactus_window_bind_commands (tactus_window_for_session (session), commands, self);
  tactus_loop_attach (session);
  show_position (self);
  show_playing (self);
  show_speed (self);
  return GTK_WIDGET (self);
}
