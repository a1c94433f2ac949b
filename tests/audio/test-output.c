/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The player's output on real sound servers. How exactly it keeps time there depends on the
 * machine's load, so the benchmark `sound` measures that. */
#include "audio/player.h"
#include "audio/signals.h"
#include "audio/sound-server.h"

#define PATIENCE_US (60 * G_USEC_PER_SEC)

#define WAIT_UNTIL(condition)                                                                  \
  for (gint64 limit_us = g_get_monotonic_time () + PATIENCE_US; !(condition); g_usleep (5000)) \
  g_assert_cmpint (g_get_monotonic_time (), <, limit_us)

static gint64
read_time_us (TactusPlayer *player)
{
  return tactus_player_read_place (player, g_get_monotonic_time ()).time_us;
}

static void
test_no_device (void)
{
  g_autoptr (TactusPlayer) player = tactus_player_new ();
  gint64 start_us = g_get_monotonic_time ();

  tactus_player_play (player, NULL, &(TactusRoute){ -100000, 1 });
  WAIT_UNTIL (read_time_us (player) > 100000);
  g_assert_cmpint (g_get_monotonic_time () - start_us, >, 190000);
  g_assert_true (tactus_player_lacks_device (player));
  g_assert_true (tactus_player_check (player, NULL));
}

static void
restart_during_play (TactusTestSoundServer *server, TactusTestServerKind kind)
{
  g_autoptr (TactusSong) song = tactus_song_new ();
  g_autoptr (TactusPlayer) player = tactus_player_new ();

  tactus_player_set_mix (player, &(TactusMix){ song, .metronome_volume = 1, .metronome = TRUE });
  for (int round = 0; round < 2; round++)
    {
      g_autoptr (GError) error = NULL;

      tactus_test_sound_server_start (server, kind);
      tactus_player_play (player, NULL, &(TactusRoute){ 0, 2 });
      WAIT_UNTIL (tactus_test_sound_server_take_onset (server));
      WAIT_UNTIL (read_time_us (player) > 0);
      g_assert_true (tactus_player_check (player, NULL));
      g_assert_false (tactus_player_lacks_device (player));

      tactus_test_sound_server_stop (server);
      WAIT_UNTIL (!tactus_player_check (player, &error));
      g_assert_error (error, TACTUS_AUDIO_ERROR, TACTUS_AUDIO_ERROR_OUTPUT);
      g_assert_nonnull (strstr (error->message, "connection to the sound device was lost"));
      tactus_player_stop (player);
    }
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

int
main (int argc, char **argv)
{
  g_autoptr (TactusTestSoundServer) server = tactus_test_sound_server_new ();

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/output/no-device", test_no_device);
  g_test_add_data_func ("/output/pulseaudio-restarts", server, test_pulseaudio_restarts);
  g_test_add_data_func ("/output/pipewire-restarts", server, test_pipewire_restarts);
  return g_test_run ();
}
