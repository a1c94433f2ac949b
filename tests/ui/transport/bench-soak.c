/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <unistd.h>

#include "audio/signals.h"
#include "audio/sound-server.h"
#include "ui/driver.h"
#include "ui/widgets/playback.h"

/* Usage: bench-soak [SECONDS [PERCENT]]
 * The real window loops four bars into a recorded sound server beside three busy processes. The
 * music is a steady tone, so any silence in the recording is a dropout. */

#define DEFAULT_LENGTH_S 30
#define WARM_UP_MS 10000
#define N_BUSY 3
#define N_NOTES 64
#define DROPOUT_FRAMES 16

typedef struct
{
  gint64 n_frames;
  int n_silent_frames;
  int n_dropouts;
} Hearing;

static void
listen (TactusTestSoundServer *server, Hearing *hearing)
{
  g_autoptr (TactusPcm) heard = tactus_test_sound_server_take (server, NULL);

  for (gint64 i = 0; i < heard->n_frames; i++)
    {
      hearing->n_silent_frames = heard->samples[i] == 0 ? hearing->n_silent_frames + 1 : 0;
      hearing->n_dropouts += hearing->n_silent_frames == DROPOUT_FRAMES;
    }
  hearing->n_frames += heard->n_frames;
}

static double
get_resident_mb (void)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &text, NULL, NULL));
  return g_ascii_strtod (strchr (text, ' '), NULL) * (double)sysconf (_SC_PAGESIZE) / 1e6;
}

static TactusSession *
edit_tone (void)
{
  g_autoptr (TactusPcm) pcm = tactus_test_new_sine (44100, 2, 10 * 44100, 330, 0.3);
  double beats[N_NOTES];

  for (int i = 0; i < N_NOTES; i++)
    beats[i] = i / 4.0;

  g_autoptr (TactusSong) song = tactus_test_new_tapped_song (120, 500000, beats, N_NOTES);
  song->audio = g_build_filename (g_get_tmp_dir (), "tone.wav", NULL);
  tactus_test_write_wav (pcm, song->audio);

  TactusSession *session = driver_edit (song);
  DRIVER_WAIT (tactus_document_get_pcm (tactus_session_get_document (session)) != NULL);
  return session;
}

int
main (int argc, char **argv)
{
  g_autoptr (TactusTestSoundServer) server = tactus_test_sound_server_new ();
  double length_s = argc > 1 ? g_ascii_strtod (argv[1], NULL) : DEFAULT_LENGTH_S;
  double percent = argc > 2 ? g_ascii_strtod (argv[2], NULL) : 100;
  GSubprocess *busy[N_BUSY];
  Hearing hearing = { 0 };

  driver_init (&argc, &argv);
  tactus_test_sound_server_start (server, TACTUS_TEST_PULSEAUDIO);

  TactusPlayback *playback = driver_get_playback (edit_tone ());
  tactus_playback_set_loop (playback, &(TactusLoop){ 0, 16 * TACTUS_TICKS_PER_BEAT, TRUE });
  tactus_playback_set_speed (playback, percent / 100);
  tactus_playback_play_from (playback, G_USEC_PER_SEC);
  for (int i = 0; i < N_BUSY; i++)
    busy[i] = tactus_test_sound_server_spawn (
        server, (const char *[]){ "sh", "-c", "while :; do :; done", NULL });

  driver_run_for_ms (WARM_UP_MS);
  tactus_pcm_unref (tactus_test_sound_server_take (server, NULL));
  double before_mb = get_resident_mb ();
  while ((double)hearing.n_frames < length_s * TACTUS_TEST_SERVER_RATE)
    {
      driver_run_for_ms (500);
      listen (server, &hearing);
    }
  g_print ("%.0f s of looped play at %.0f %% beside %d busy processes: %d dropouts in %u passes; "
           "memory %.1f MB before and %.1f MB after (target: no dropout, no growth)\n",
           length_s, percent, N_BUSY, hearing.n_dropouts, tactus_playback_get_pass (playback),
           before_mb, get_resident_mb ());

  for (int i = 0; i < N_BUSY; i++)
    {
      g_subprocess_force_exit (busy[i]);
      g_object_unref (busy[i]);
    }
  driver_close_all ();
  return 0;
}
