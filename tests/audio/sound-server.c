/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/sound-server.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>

#define RATE G_STRINGIFY (TACTUS_TEST_SERVER_RATE)
#define PATIENCE_US (60 * G_USEC_PER_SEC)

struct TactusTestSoundServer
{
  char *folder;
  char *socket;
  GSubprocess *daemon;
  GSubprocess *recorder;
  GThread *reader;

  GMutex lock;
  GByteArray *recording;
  gint64 start_us;
};

TactusTestSoundServer *
tactus_test_sound_server_new (void)
{
  TactusTestSoundServer *server = g_new0 (TactusTestSoundServer, 1);

  server->folder = g_dir_make_tmp ("tactus-sound-XXXXXX", NULL);
  server->socket = g_build_filename (server->folder, "socket", NULL);
  server->recording = g_byte_array_new ();
  g_mutex_init (&server->lock);

  g_autofree char *address = g_strconcat ("unix:", server->socket, NULL);
  g_autofree char *cookie = g_build_filename (server->folder, "cookie", NULL);
  g_setenv ("PULSE_SERVER", address, TRUE);
  g_setenv ("PULSE_COOKIE", cookie, TRUE);
  g_setenv ("GST_PLUGIN_FEATURE_RANK",
            "alsasink:0,jackaudiosink:0,openalsink:0,oss4sink:0,osssink:0,pipewiresink:0", TRUE);
  return server;
}

static void
die_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

GSubprocess *
tactus_test_sound_server_spawn (TactusTestSoundServer *server, const char *const *argv)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  const char *folders[] = { "HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH",
                            "PULSE_STATE_PATH" };
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    g_subprocess_launcher_setenv (launcher, folders[i], server->folder, TRUE);
  g_subprocess_launcher_setenv (launcher, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);

  GSubprocess *process = g_subprocess_launcher_spawnv (launcher, argv, &error);
  g_assert_no_error (error);
  return process;
}

/* Samples can arrive late but never early, so the earliest arrival dates the whole recording. */
static gpointer
read_recording (gpointer data)
{
  TactusTestSoundServer *server = data;
  GInputStream *stream = g_subprocess_get_stdout_pipe (server->recorder);
  guint8 bytes[4096];
  gssize size;

  while ((size = g_input_stream_read (stream, bytes, sizeof bytes, NULL, NULL)) > 0)
    {
      G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&server->lock);
      gint64 now_us = g_get_monotonic_time ();

      g_byte_array_append (server->recording, bytes, size);
      now_us -= tactus_frames_to_us (server->recording->len / 2, TACTUS_TEST_SERVER_RATE);
      server->start_us = MIN (server->start_us, now_us);
    }
  return NULL;
}

static gboolean
is_listening (TactusTestSoundServer *server)
{
  g_autoptr (GSubprocess) query =
      tactus_test_sound_server_spawn (server, (const char *[]){ "pactl", "info", NULL });

  return g_subprocess_wait_check (query, NULL, NULL);
}

static gboolean
is_recording (TactusTestSoundServer *server)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&server->lock);

  return server->recording->len > 0;
}

static void
wait_until (gboolean (*condition) (TactusTestSoundServer *), TactusTestSoundServer *server)
{
  for (gint64 limit_us = g_get_monotonic_time () + PATIENCE_US; !condition (server);
       g_usleep (20000))
    g_assert_cmpint (g_get_monotonic_time (), <, limit_us);
}

void
tactus_test_sound_server_start (TactusTestSoundServer *server)
{
  g_autofree char *protocol =
      g_strdup_printf ("module-native-protocol-unix auth-anonymous=1 socket=%s", server->socket);
  /* With rewinds, a new stream's position stands still for up to two seconds. */
  const char *sink = "module-null-sink sink_name=test norewinds=1 rate=" RATE;
  const char *rate = "--rate=" RATE;

  server->daemon = tactus_test_sound_server_spawn (
      server,
      (const char *[]){ "pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no",
                        "--exit-idle-time=-1", "--disable-shm", "-L", sink, "-L", protocol, NULL });
  wait_until (is_listening, server);

  g_byte_array_set_size (server->recording, 0);
  server->start_us = G_MAXINT64;
  server->recorder = tactus_test_sound_server_spawn (
      server, (const char *[]){ "parec", "--device=test.monitor", rate, "--channels=1",
                                "--format=s16ne", "--latency-msec=4", NULL });
  server->reader = g_thread_new ("recorder", read_recording, server);
  wait_until (is_recording, server);
}

void
tactus_test_sound_server_stop (TactusTestSoundServer *server)
{
  if (server->daemon == NULL)
    return;

  g_subprocess_force_exit (server->daemon);
  g_subprocess_force_exit (server->recorder);
  g_subprocess_wait (server->daemon, NULL, NULL);
  g_subprocess_wait (server->recorder, NULL, NULL);
  g_thread_join (server->reader);
  g_clear_object (&server->daemon);
  g_clear_object (&server->recorder);
  g_unlink (server->socket);
}

TactusPcm *
tactus_test_sound_server_take (TactusTestSoundServer *server, gint64 *start_us)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&server->lock);
  TactusPcm *pcm = tactus_pcm_new (TACTUS_TEST_SERVER_RATE, 1, server->recording->len / 2);

  if (pcm->n_frames > 0)
    memcpy (pcm->samples, server->recording->data, pcm->n_frames * 2);
  g_byte_array_remove_range (server->recording, 0, pcm->n_frames * 2);
  if (start_us != NULL)
    *start_us = server->start_us;
  server->start_us += tactus_pcm_get_duration_us (pcm);
  return pcm;
}

void
tactus_test_sound_server_free (TactusTestSoundServer *server)
{
  tactus_test_sound_server_stop (server);

  g_autoptr (GSubprocess) remover = tactus_test_sound_server_spawn (
      server, (const char *[]){ "rm", "-rf", server->folder, NULL });
  g_subprocess_wait (remover, NULL, NULL);
  g_byte_array_unref (server->recording);
  g_mutex_clear (&server->lock);
  g_free (server->folder);
  g_free (server->socket);
  g_free (server);
}
