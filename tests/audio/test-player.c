/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The player on a simulated device. test-output.c has it on real sound servers. */
#include "audio/player.h"
#include "audio/signals.h"
#include "audio/simulated-device.h"

#define RATE 48000
#define MS(n) ((gint64)(n) * 1000)

static TactusRoutePlace
read_place (TactusPlayer *player)
{
  return tactus_player_read_place (player, 0);
}

static gint64
count_loud_frames (gint64 duration_us)
{
  g_autoptr (TactusPcm) heard = tactus_test_device_play (duration_us);
  gint64 n_loud = 0;

  for (gint64 i = 0; i < heard->n_frames; i++)
    n_loud += heard->samples[2 * i] != 0;
  return n_loud;
}

/* Plays through what is sounding and the silence after it, up to the end of the millisecond in
 * which the next sound starts. */
static void
play_to_next_sound (void)
{
  for (int n_ms = 0; count_loud_frames (MS (1)) > 0; n_ms++)
    g_assert_cmpint (n_ms, <, 1000);
  for (int n_ms = 0; count_loud_frames (MS (1)) == 0; n_ms++)
    g_assert_cmpint (n_ms, <, 1000);
}

/* A loop with one note is slowed down. That happens shortly before the note, when the device
 * already holds it at the old speed. */
static void
test_time_is_what_is_heard (void)
{
  g_autoptr (TactusSong) song = tactus_test_new_tapped_song (60, 0, (double[]){ 0.2 }, 1);
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (44100, 2, 44100);
  g_autoptr (TactusPlayer) player = tactus_player_new ();
  TactusRoute route = { 0, 1, FALSE, 0, MS (400) };

  tactus_player_set_mix (player, &(TactusMix){ song, 1, .note_volume = 1 });
  tactus_player_play (player, pcm, &route);
  tactus_test_device_skip (MS (170));
  route.speed = 0.5;
  tactus_player_reroute (player, pcm, &route);

  for (guint pass = 0; pass < 3; pass++)
    {
      play_to_next_sound ();
      g_assert_cmpuint (read_place (player).pass, ==, pass);
      g_assert_cmpint (read_place (player).time_us, >=, MS (200));
      g_assert_cmpint (read_place (player).time_us, <=, MS (201));
      g_assert_cmpint (tactus_player_convert_moment (player, 0).time_us, ==,
                       read_place (player).time_us);
      tactus_test_device_skip (MS (100));
    }
}

static void
test_latency (void)
{
  g_autoptr (TactusPlayer) player = tactus_player_new ();

  tactus_player_set_latency_us (player, MS (150));
  tactus_player_play (player, NULL, &(TactusRoute){ MS (1000), 1 });
  tactus_test_device_skip (MS (100));
  /* The playhead waits at the start, but a key that is pressed now is early. */
  g_assert_cmpint (read_place (player).time_us, ==, MS (1000));
  g_assert_cmpint (tactus_player_convert_moment (player, 0).time_us, ==, MS (950));
  tactus_test_device_skip (MS (100));
  g_assert_cmpint (read_place (player).time_us, ==, MS (1050));
}

/* Every frame of the audio is `level` plus a count of the milliseconds. */
static TactusPcm *
new_ramp (int level)
{
  TactusPcm *pcm = tactus_pcm_new (RATE, 1, RATE);

  for (int i = 0; i < RATE; i++)
    pcm->samples[i] = (gint16)(level + i / (RATE / 1000));
  return pcm;
}

static void
test_audio_is_swapped_in_place (void)
{
  g_autoptr (TactusPcm) first = new_ramp (1000), second = new_ramp (5000);
  g_autoptr (TactusPlayer) player = tactus_player_new ();
  const TactusRoute route = { 0, 1 };

  tactus_player_set_mix (player, &(TactusMix){ .music_volume = 1 });
  tactus_player_play (player, first, &route);
  tactus_test_device_skip (MS (100));
  tactus_player_reroute (player, second, &route);

  g_autoptr (TactusPcm) heard = tactus_test_device_play (MS (200));

  for (gint64 i = 0; i < heard->n_frames; i++)
    g_assert_cmpint (heard->samples[2 * i], >=, first->samples[RATE / 10 + i]);
  for (gint64 i = RATE / 10; i < heard->n_frames; i++)
    g_assert_cmpint (heard->samples[2 * i], ==, second->samples[RATE / 10 + i]);
  g_assert_cmpint (read_place (player).time_us, ==, MS (300));
}

static void
test_scrub (void)
{
  g_autoptr (TactusPcm) pcm = new_ramp (1000);
  g_autoptr (TactusPlayer) player = tactus_player_new ();

  tactus_player_set_mix (player, &(TactusMix){ .music_volume = 1 });
  tactus_player_scrub (player, pcm, MS (100));
  g_assert_cmpfloat_with_epsilon ((double)count_loud_frames (MS (500)) / RATE, 0.093, 0.004);
  g_assert_true (tactus_test_device_is_open ());
  g_assert_cmpint (count_loud_frames (MS (700)), ==, 0);
  g_assert_false (tactus_test_device_is_open ());

  tactus_player_scrub (player, pcm, MS (100));
  g_assert_cmpint (count_loud_frames (MS (50)), >, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/player/time-is-what-is-heard", test_time_is_what_is_heard);
  g_test_add_func ("/player/latency", test_latency);
  g_test_add_func ("/player/audio-is-swapped-in-place", test_audio_is_swapped_in_place);
  g_test_add_func ("/player/scrub", test_scrub);
  return g_test_run ();
}
