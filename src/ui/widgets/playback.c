/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/widgets/playback.h"

#include <glib/gi18n.h>

#include "audio/player.h"
#include "ui/widgets/event-clock.h"
#include "ui/widgets/settings.h"
#include "ui/widgets/sound-settings.h"

/* A hidden window gets no frames, but must still stop at the end and notice a lost device. So a
 * timer follows the sound whenever no frame has come for this long. */
#define WATCHDOG_MS 100

/* Playback goes on this long past the end, so that the last note can sound and be judged. */
#define RING_OUT_US 100000
#define PLAYTEST_RING_OUT_US 1000000

struct _TactusPlayback
{
  GObject parent_instance;

  TactusSession *session; /* NULL once it has closed. */
  GtkWidget *window;
  GSettings *settings;
  TactusPlayer *player;
  TactusEventClock event_clock;
  gint64 event_moment_us;    /* When the latest input event happened. */
  gint64 event_iteration_us; /* When the iteration of the main loop that handled it began. */
  double speed;
  TactusLoop loop;
  gint64 input_latency_us;
  gboolean told_of_no_device;

  /* While playing. */
  TactusRoute route;
  TactusRoutePlace place;
  double began_s;
  guint tick_id;
  guint watchdog_id;
  gboolean has_had_frame; /* Since the watchdog last looked. */
};

G_DEFINE_FINAL_TYPE (TactusPlayback, tactus_playback, G_TYPE_OBJECT)

enum
{
  JUMPED,
  FINISHED,
  CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static gboolean
is_playing (TactusPlayback *self)
{
  return self->tick_id != 0;
}

static TactusStemMix *
get_stem_mix (TactusPlayback *self)
{
  return tactus_document_get_stem_mix (tactus_session_get_document (self->session));
}

static TactusPcm *
get_pcm (TactusPlayback *self)
{
  return tactus_stem_mix_get_pcm (get_stem_mix (self));
}

/* The route for the present speed and loop. If there is a loop, it starts at the count-in. */
static TactusRoute
plan_route (TactusPlayback *self)
{
  TactusRoute route = { .speed = self->speed,
                        .keep_pitch = g_settings_get_boolean (self->settings, "keep-pitch") };

  if (tactus_playback_get_loop_us (self, NULL, NULL))
    tactus_sound_settings_add_loop (self->settings, tactus_session_get_timing (self->session),
                                    self->loop.start_ticks, self->loop.end_ticks, &route);
  route.start_us = route.loop_start_us - route.count_in_us;
  return route;
}

static gboolean
routes_equal (const TactusRoute *a, const TactusRoute *b)
{
  return a->speed == b->speed && a->keep_pitch == b->keep_pitch
         && a->loop_start_us == b->loop_start_us && a->loop_end_us == b->loop_end_us
         && a->count_in_beats == b->count_in_beats && a->count_in_us == b->count_in_us
         && a->count_in_repeats == b->count_in_repeats;
}

/* Passes the song and the settings on to the player. */
static void
update_player (TactusPlayback *self)
{
  TactusMix mix = tactus_sound_settings_get_mix (self->settings);
  TactusRoute route = plan_route (self);

  mix.song = tactus_session_get_song (self->session);
  mix.samples = tactus_document_get_samples (tactus_session_get_document (self->session));
  mix.chart_id = tactus_session_get_chart (self->session)->id;
  tactus_player_set_mix (self->player, &mix);
  tactus_player_set_latency_us (
      self->player, (gint64)g_settings_get_int (self->settings, "audio-latency-ms") * 1000);
  self->input_latency_us = (gint64)g_settings_get_int (self->settings, "input-latency-ms") * 1000;

  if (is_playing (self) && !routes_equal (&route, &self->route))
    {
      self->route = route;
      tactus_player_reroute (self->player, get_pcm (self), &route);
    }
}

static gboolean
is_past_end (TactusPlayback *self)
{
  gboolean playtesting = tactus_session_get_modes (self->session)->playtesting;
  double start_s, end_s;

  tactus_session_get_extent (self->session, &start_s, &end_s);
  return !tactus_route_has_loop (&self->route)
         && self->place.time_us
                >= tactus_us_from_s (end_s) + (playtesting ? PLAYTEST_RING_OUT_US : RING_OUT_US);
}

/* Tells the user of a missing or lost device. Returns FALSE if that has paused playback. */
static gboolean
check_output (TactusPlayback *self)
{
  g_autoptr (GError) error = NULL;

  if (!tactus_player_check (self->player, &error))
    {
      tactus_playback_pause (self);
      g_signal_emit_by_name (self, "failed", error->message);
      self->told_of_no_device = FALSE;
      return FALSE;
    }
  if (!self->told_of_no_device && tactus_player_lacks_device (self->player))
    {
      tactus_session_show_message (self->session,
                                   _ ("No sound device was found, so the song plays in silence"));
      self->told_of_no_device = TRUE;
    }
  return TRUE;
}

/* Moves the playhead to what is being heard, and stops at the end. */
static void
follow_sound (TactusPlayback *self)
{
  guint pass = self->place.pass;

  if (!check_output (self))
    return;

  self->place = tactus_player_read_place (self->player, g_get_monotonic_time ());
  if (self->place.pass != pass)
    g_signal_emit (self, signals[JUMPED], 0);
  if (is_playing (self))
    tactus_session_follow_playback (self->session, tactus_us_to_s (self->place.time_us));
  if (is_playing (self) && is_past_end (self))
    {
      g_signal_emit (self, signals[FINISHED], 0);
      if (is_playing (self) && is_past_end (self)) /* A handler may have started again. */
        tactus_playback_pause (self);
    }
}

static gboolean
on_frame (GtkWidget *window, GdkFrameClock *clock, gpointer user_data)
{
  TactusPlayback *self = user_data;

  self->has_had_frame = TRUE;
  follow_sound (self);
  return G_SOURCE_CONTINUE;
}

/* The frame clock's time cannot tell whether frames still come, because between frames it follows
 * the present. */
static gboolean
on_watchdog (gpointer user_data)
{
  TactusPlayback *self = user_data;

  if (!self->has_had_frame)
    follow_sound (self);
  self->has_had_frame = FALSE;
  return G_SOURCE_CONTINUE;
}

void
tactus_playback_play_from (TactusPlayback *self, gint64 time_us)
{
  if (self->session == NULL)
    return;

  TactusRoute route = plan_route (self);
  if (!tactus_route_has_loop (&route)
      || (time_us > route.loop_start_us && time_us < route.loop_end_us))
    route.start_us = time_us;

  self->route = route;
  self->place = (TactusRoutePlace){ .time_us = route.start_us };
  tactus_player_play (self->player, get_pcm (self), &route);
  if (!is_playing (self))
    {
      self->began_s = tactus_session_get_playhead_s (self->session);
      self->tick_id = gtk_widget_add_tick_callback (self->window, on_frame, self, NULL);
      self->watchdog_id = g_timeout_add (WATCHDOG_MS, on_watchdog, self);
      g_object_set (self->session, "playing", TRUE, NULL);
    }
  g_signal_emit (self, signals[JUMPED], 0);
  tactus_session_follow_playback (self->session, tactus_us_to_s (self->place.time_us));
}

void
tactus_playback_play (TactusPlayback *self)
{
  if (self->session == NULL || is_playing (self))
    return;

  double playhead_s = tactus_session_get_playhead_s (self->session), start_s, end_s;
  tactus_session_get_extent (self->session, &start_s, &end_s);
  tactus_playback_play_from (self, tactus_us_from_s (playhead_s < end_s ? playhead_s : start_s));
}

void
tactus_playback_pause (TactusPlayback *self)
{
  if (!is_playing (self))
    return;

  tactus_player_stop (self->player);
  gtk_widget_remove_tick_callback (self->window, self->tick_id);
  self->tick_id = 0;
  g_clear_handle_id (&self->watchdog_id, g_source_remove);
  g_object_set (self->session, "playing", FALSE, NULL);

  /* Playback may have been in a lead-in or past the end, where the playhead cannot rest. */
  double playhead_s = tactus_session_get_playhead_s (self->session), start_s, end_s;
  tactus_session_get_extent (self->session, &start_s, &end_s);
  if (!is_playing (self) && (playhead_s < start_s || playhead_s > end_s))
    tactus_session_seek (self->session, playhead_s);
}

void
tactus_playback_stop (TactusPlayback *self)
{
  tactus_playback_pause (self);
  if (self->session != NULL)
    tactus_session_seek (self->session, self->began_s);
}

gint64
tactus_playback_get_time_us (TactusPlayback *self)
{
  if (is_playing (self) || self->session == NULL)
    return self->place.time_us;
  return tactus_us_from_s (tactus_session_get_playhead_s (self->session));
}

gint64
tactus_playback_get_event_time_us (TactusPlayback *self, guint32 event_time_ms, int *pass_offset)
{
  gint64 moment_us =
      tactus_event_clock_convert (&self->event_clock, event_time_ms, g_get_monotonic_time ());
  TactusRoutePlace place = { .time_us = tactus_playback_get_time_us (self),
                             .pass = self->place.pass };

  if (is_playing (self))
    place = tactus_player_convert_moment (self->player, moment_us - self->input_latency_us);
  if (pass_offset != NULL)
    *pass_offset = (int)place.pass - (int)self->place.pass;
  return place.time_us;
}

/* When the current iteration of the main loop began, which tells it from any other. */
static gint64
get_iteration_us (void)
{
  GSource *source = g_main_current_source ();

  return source != NULL ? g_source_get_time (source) : g_get_monotonic_time ();
}

gint64
tactus_playback_get_input_moment_us (TactusPlayback *self)
{
  return get_iteration_us () == self->event_iteration_us ? self->event_moment_us
                                                         : g_get_monotonic_time ();
}

gint64
tactus_playback_get_input_latency_us (TactusPlayback *self)
{
  return self->input_latency_us;
}

void
tactus_playback_add_input_latency_us (TactusPlayback *self, gint64 error_us)
{
  tactus_sound_settings_set_latency (self->settings, "input-latency-ms",
                                     self->input_latency_us + error_us);
}

double
tactus_playback_get_speed (TactusPlayback *self)
{
  return self->speed;
}

static void
announce_change (TactusPlayback *self)
{
  if (self->session == NULL)
    return;

  update_player (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
tactus_playback_set_speed (TactusPlayback *self, double speed)
{
  speed = CLAMP (speed, TACTUS_MIN_SPEED, TACTUS_MAX_SPEED);
  if (speed == self->speed)
    return;

  self->speed = speed;
  announce_change (self);
}

const TactusLoop *
tactus_playback_get_loop (TactusPlayback *self)
{
  return &self->loop;
}

void
tactus_playback_set_loop (TactusPlayback *self, const TactusLoop *loop)
{
  g_return_if_fail (loop->end_ticks >= loop->start_ticks);

  self->loop = *loop;
  announce_change (self);
}

gboolean
tactus_playback_get_loop_us (TactusPlayback *self, gint64 *start_us, gint64 *end_us)
{
  if (self->session == NULL || !self->loop.is_on)
    return FALSE;

  const TactusTiming *timing = tactus_session_get_timing (self->session);
  gint64 from_us = tactus_timing_get_time_us (timing, self->loop.start_ticks);
  gint64 to_us = tactus_timing_get_time_us (timing, self->loop.end_ticks);

  if (start_us != NULL)
    *start_us = from_us;
  if (end_us != NULL)
    *end_us = to_us;
  return to_us > from_us;
}

gint64
tactus_playback_get_loop_period_us (TactusPlayback *self)
{
  TactusRoute route = is_playing (self) ? self->route : plan_route (self);

  return route.loop_end_us - tactus_route_get_repeat_us (&route);
}

guint
tactus_playback_get_pass (TactusPlayback *self)
{
  return self->place.pass;
}

static void
play_from_playhead (TactusPlayback *self)
{
  if (is_playing (self))
    tactus_playback_play_from (self,
                               tactus_us_from_s (tactus_session_get_playhead_s (self->session)));
}

static void
on_scrubbed (TactusPlayback *self)
{
  if (!is_playing (self) && get_pcm (self) != NULL)
    tactus_player_scrub (self->player, get_pcm (self), tactus_playback_get_time_us (self));
}

static void
on_stems_changed (TactusPlayback *self)
{
  if (is_playing (self) && get_pcm (self) != tactus_player_get_pcm (self->player))
    tactus_player_reroute (self->player, get_pcm (self), &self->route);
  tactus_session_queue_draw (self->session); /* The waveform shows what is heard. */
}

static void
on_stems_failed (TactusPlayback *self, const char *reason)
{
  tactus_session_show_message (self->session, reason);
}

static gboolean
on_event (TactusPlayback *self, GdkEvent *event)
{
  self->event_moment_us = tactus_event_clock_convert (
      &self->event_clock, gdk_event_get_time (event), g_get_monotonic_time ());
  self->event_iteration_us = get_iteration_us ();
  return GDK_EVENT_PROPAGATE;
}

static void
on_closing (TactusPlayback *self)
{
  tactus_playback_pause (self);
  g_signal_handlers_disconnect_by_data (self->settings, self);
  g_signal_handlers_disconnect_by_data (self->session, self);
  g_signal_handlers_disconnect_by_data (tactus_session_get_document (self->session), self);
  g_signal_handlers_disconnect_by_data (get_stem_mix (self), self);
  g_clear_pointer (&self->player, tactus_player_free);
  self->session = NULL;
}

static void
tactus_playback_finalize (GObject *object)
{
  TactusPlayback *self = TACTUS_PLAYBACK (object);

  g_clear_pointer (&self->player, tactus_player_free);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (tactus_playback_parent_class)->finalize (object);
}

static void
tactus_playback_class_init (TactusPlaybackClass *klass)
{
  static const char *const names[N_SIGNALS] = { "jumped", "finished", "changed" };

  G_OBJECT_CLASS (klass)->finalize = tactus_playback_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], TACTUS_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
  g_signal_new ("failed", TACTUS_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
}

static void
tactus_playback_init (TactusPlayback *self)
{
  self->settings = tactus_settings_new ("playback");
  self->player = tactus_player_new ();
  self->speed = 1;
}

static void
connect_to (TactusPlayback *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

TactusPlayback *
tactus_playback_new (TactusSession *session, GtkWidget *window)
{
  TactusPlayback *self = g_object_new (TACTUS_TYPE_PLAYBACK, NULL);
  GtkEventController *events = gtk_event_controller_legacy_new ();

  self->session = session;
  self->window = window;
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->window, events);

  connect_to (self, events, "event", G_CALLBACK (on_event));
  connect_to (self, self->settings, "changed", G_CALLBACK (update_player));
  connect_to (self, session, "song-changed", G_CALLBACK (update_player));
  connect_to (self, session, "seeked", G_CALLBACK (play_from_playhead));
  connect_to (self, session, "scrubbed", G_CALLBACK (on_scrubbed));
  connect_to (self, session, "closing", G_CALLBACK (on_closing));
  connect_to (self, get_stem_mix (self), "changed", G_CALLBACK (on_stems_changed));
  connect_to (self, get_stem_mix (self), "failed", G_CALLBACK (on_stems_failed));
  connect_to (self, tactus_session_get_document (session), "samples-changed",
              G_CALLBACK (update_player));
  update_player (self);
  return self;
}
