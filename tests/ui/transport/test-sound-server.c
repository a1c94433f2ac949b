/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The window with a real sound server, and with none. Nothing here depends on exact timing. */
#include "audio/sound-server.h"
#include "ui/driver.h"

#define LOST_MESSAGE "connection to the sound device was lost"

static gboolean
is_playing (TactusSession *session)
{
  return tactus_session_get_modes (session)->playing;
}

static double
get_end_s (TactusSession *session)
{
  double start_s, end_s;

  tactus_session_get_extent (session, &start_s, &end_s);
  return end_s;
}

static void
test_no_device (void)
{
  TactusSession *session = driver_edit_empty ();

  driver_click_on ("Play");
  DRIVER_WAIT (driver_shows ("No sound device"));
  DRIVER_WAIT (tactus_session_get_playhead_s (session) > 0.1);
  driver_press ("space");

  driver_command (session, "calibrate");
  driver_click_on ("Start");
  DRIVER_WAIT (driver_shows ("No sound device"));
  driver_close_all ();
}

static void
restart_during_play (TactusTestSoundServer *server, TactusTestServerKind kind)
{
  TactusSession *session = driver_edit_empty ();

  driver_click_on ("Metronome");
  for (int round = 0; round < 2; round++)
    {
      tactus_test_sound_server_start (server, kind);
      driver_press ("space");
      DRIVER_WAIT (tactus_test_sound_server_take_onset (server));
      g_assert_false (driver_shows (LOST_MESSAGE));

      tactus_test_sound_server_stop (server);
      DRIVER_WAIT (driver_shows (LOST_MESSAGE));
      g_assert_false (is_playing (session));
    }
  driver_screenshot ("sound-lost");
  driver_close_all ();
}

static void
test_pulseaudio_restarts (gconstpointer server)
{
  restart_during_play ((TactusTestSoundServer *)server, TACTUS_TEST_PULSEAUDIO);
}

static void
test_pipewire_restarts (gconstpointer server)
{
  if (tactus_test_sound_server_is_installed (TACTUS_TEST_PIPEWIRE))
    restart_during_play ((TactusTestSoundServer *)server, TACTUS_TEST_PIPEWIRE);
  else
    g_test_skip ("PipeWire is not installed");
}

/* A window that is minimised, or on another workspace, gets no frames. */
static void
test_hidden_window (gconstpointer data)
{
  TactusTestSoundServer *server = (TactusTestSoundServer *)data;
  TactusSession *session = driver_edit_empty ();
  TactusPlayback *playback = driver_get_playback (session);
  GtkWidget *window = GTK_WIDGET (tactus_window_for_session (session));
  double end_s = get_end_s (session);

  tactus_test_sound_server_start (server, TACTUS_TEST_PULSEAUDIO);
  driver_click_on ("Metronome");
  gtk_widget_set_visible (window, FALSE);
  driver_settle ();

  tactus_playback_play_from (playback, tactus_us_from_s (end_s - 0.3));
  DRIVER_WAIT (!is_playing (session));
  g_assert_cmpfloat (tactus_session_get_playhead_s (session), ==, end_s);

  tactus_playback_play (playback);
  DRIVER_WAIT (tactus_session_get_playhead_s (session) > 0.1);
  tactus_test_sound_server_stop (server);
  DRIVER_WAIT (!is_playing (session));
  gtk_widget_set_visible (window, TRUE);
  DRIVER_WAIT (driver_shows (LOST_MESSAGE));
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  g_autoptr (TactusTestSoundServer) server = tactus_test_sound_server_new ();

  driver_init (&argc, &argv);
  g_test_add_func ("/sound-server/no-device", test_no_device);
  g_test_add_data_func ("/sound-server/pulseaudio-restarts", server, test_pulseaudio_restarts);
  g_test_add_data_func ("/sound-server/pipewire-restarts", server, test_pipewire_restarts);
  g_test_add_data_func ("/sound-server/hidden-window", server, test_hidden_window);
  return g_test_run ();
}
