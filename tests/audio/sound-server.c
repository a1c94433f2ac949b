/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/sound-server.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>

#include "audio/signals.h"

#define RATE G_STRINGIFY (TACTUS_TEST_SERVER_RATE)
#define DATING_FRAMES (TACTUS_TEST_SERVER_RATE / 20)
#define PATIENCE_US (60 * G_USEC_PER_SEC)

/* By this moment, so many frames of the recording had been read. */
typedef struct
{
  gint64 moment_us;
  gint64 n_frames;
} Arrival;

struct TactusTestSoundServer
{
  char *folder;
  char *socket;
  GPtrArray *daemons; /* Of GSubprocess, in the order in which they were started. */
  GSubprocess *recorder;
  GThread *reader;

  GMutex lock; /* Guards the members below. */
  GByteArray *recording;
  gint64 n_taken_frames;
  GArray *arrivals; /* Of Arrival, for the whole recording. */
};

TactusTestSoundServer *
tactus_test_sound_server_new (void)
{
  TactusTestSoundServer *server = g_new0 (TactusTestSoundServer, 1);

  server->folder = g_dir_make_tmp ("tactus-sound-XXXXXX", NULL);
  server->socket = g_build_filename (server->folder, "pulse", "native", NULL);
  server->daemons = g_ptr_array_new_with_free_func (g_object_unref);
  server->recording = g_byte_array_new ();
  server->arrivals = g_array_new (FALSE, FALSE, sizeof (Arrival));
  g_mutex_init (&server->lock);

  g_autofree char *address = g_strconcat ("unix:", server->socket, NULL);
  g_autofree char *cookie = g_build_filename (server->folder, "cookie", NULL);
  g_setenv ("PULSE_SERVER", address, TRUE);
  g_setenv ("PULSE_SINK", "test", TRUE);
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
  const char *folders[] = { "HOME",           "XDG_CONFIG_HOME",  "XDG_RUNTIME_DIR",
                            "XDG_STATE_HOME", "PULSE_STATE_PATH", "PIPEWIRE_RUNTIME_DIR" };
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    g_subprocess_launcher_setenv (launcher, folders[i], server->folder, TRUE);
  g_subprocess_launcher_setenv (launcher, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_subprocess_launcher_setenv (launcher, "DBUS_SYSTEM_BUS_ADDRESS", "disabled:", TRUE);
  g_subprocess_launcher_unsetenv (launcher, "PULSE_RUNTIME_PATH");
  g_subprocess_launcher_unsetenv (launcher, "PIPEWIRE_REMOTE");
  g_subprocess_launcher_set_child_setup (launcher, die_with_parent, NULL, NULL);

  GSubprocess *process = g_subprocess_launcher_spawnv (launcher, argv, &error);
  g_assert_no_error (error);
  return process;
}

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

      g_byte_array_append (server->recording, bytes, size);

      Arrival arrival = { g_get_monotonic_time (),
                          server->n_taken_frames + server->recording->len / 2 };

      g_array_append_val (server->arrivals, arrival);
    }
  return NULL;
}

/* Runs a program to its end, and returns its output, or NULL if it failed. */
static char *
run (TactusTestSoundServer *server, const char *const *argv)
{
  g_autoptr (GSubprocess) process = tactus_test_sound_server_spawn (server, argv);
  g_autofree char *output = NULL;

  g_subprocess_communicate_utf8 (process, NULL, NULL, &output, NULL, NULL);
  return g_subprocess_get_successful (process) ? g_steal_pointer (&output) : NULL;
}

static gboolean
has_sink (TactusTestSoundServer *server)
{
  g_autofree char *sinks =
      run (server, (const char *[]){ "pactl", "list", "short", "sinks", NULL });

  return sinks != NULL && strstr (sinks, "\ttest\t") != NULL;
}

static gboolean
is_pipewire_listening (TactusTestSoundServer *server)
{
  g_autofree char *info = run (server, (const char *[]){ "pw-cli", "info", "0", NULL });

  return info != NULL;
}

static gboolean
is_listening (TactusTestSoundServer *server)
{
  g_autofree char *info = run (server, (const char *[]){ "pactl", "info", NULL });

  return info != NULL;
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

gboolean
tactus_test_sound_server_is_installed (TactusTestServerKind kind)
{
  static const char *const programs[][4] = {
    [TACTUS_TEST_PULSEAUDIO] = { "pulseaudio" },
    [TACTUS_TEST_PIPEWIRE] = { "pipewire", "pipewire-pulse", "wireplumber" },
  };

  for (const char *const *program = programs[kind]; *program != NULL; program++)
    {
      g_autofree char *path = g_find_program_in_path (*program);

      if (path == NULL)
        return FALSE;
    }
  return TRUE;
}

static void
start_daemon (TactusTestSoundServer *server, const char *const *argv)
{
  g_ptr_array_add (server->daemons, tactus_test_sound_server_spawn (server, argv));
}

static void
start_pulseaudio (TactusTestSoundServer *server)
{
  /* With rewinds, a new stream's position stands still for up to two seconds. */
  const char *sink = "module-null-sink sink_name=test norewinds=1 rate=" RATE;

  start_daemon (server, (const char *[]){ "pulseaudio", "-n", "--daemonize=no", "--use-pid-file=no",
                                          "--exit-idle-time=-1", "--disable-shm", "-L", sink, "-L",
                                          "module-native-protocol-unix auth-anonymous=1", NULL });
}

static void
start_pipewire (TactusTestSoundServer *server)
{
  g_autofree char *help = run (server, (const char *[]){ "wireplumber", "--help", NULL });
  /* With only its policy, WirePlumber connects streams and leaves the machine's real devices alone.
   * The option for that changed in version 0.5. */
  const char *policy =
      strstr (help, "--profile") != NULL ? "--profile=policy" : "--config-file=policy.conf";
  const char *rate = "rate=" RATE;

  start_daemon (server, (const char *[]){ "pipewire", NULL });
  wait_until (is_pipewire_listening, server);
  start_daemon (server, (const char *[]){ "wireplumber", policy, NULL });
  start_daemon (server, (const char *[]){ "pipewire-pulse", NULL });
  wait_until (is_listening, server);
  g_free (run (server, (const char *[]){ "pactl", "load-module", "module-null-sink",
                                         "sink_name=test", rate, NULL }));
}

void
tactus_test_sound_server_start (TactusTestSoundServer *server, TactusTestServerKind kind)
{
  const char *rate = "--rate=" RATE;

  if (kind == TACTUS_TEST_PIPEWIRE)
    start_pipewire (server);
  else
    start_pulseaudio (server);
  wait_until (has_sink, server);

  g_byte_array_set_size (server->recording, 0);
  g_array_set_size (server->arrivals, 0);
  server->n_taken_frames = 0;
  server->recorder = tactus_test_sound_server_spawn (
      server, (const char *[]){ "parec", "--device=test.monitor", rate, "--channels=1",
                                "--format=s16ne", "--latency-msec=4", NULL });
  server->reader = g_thread_new ("recorder", read_recording, server);
  wait_until (is_recording, server);
}

static void
kill_process (gpointer process, gpointer unused)
{
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
}

void
tactus_test_sound_server_stop (TactusTestSoundServer *server)
{
  if (server->daemons->len == 0)
    return;

  g_ptr_array_foreach (server->daemons, kill_process, NULL);
  g_ptr_array_set_size (server->daemons, 0);
  kill_process (server->recorder, NULL);
  g_thread_join (server->reader);
  g_clear_object (&server->recorder);
  g_unlink (server->socket);
}

TactusPcm *
tactus_test_sound_server_take (TactusTestSoundServer *server, gint64 *first_frame)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&server->lock);
  TactusPcm *pcm = tactus_pcm_new (TACTUS_TEST_SERVER_RATE, 1, server->recording->len / 2);

  if (pcm->n_frames > 0)
    memcpy (pcm->samples, server->recording->data, pcm->n_frames * 2);
  g_byte_array_remove_range (server->recording, 0, pcm->n_frames * 2);
  if (first_frame != NULL)
    *first_frame = server->n_taken_frames;
  server->n_taken_frames += pcm->n_frames;
  return pcm;
}

/* Samples can arrive late but never early, so the earliest arrival is the truest. Only arrivals
 * soon after the frame count: on a busy machine a null sink loses time, so one date for the whole
 * recording would be wrong by all the time that was lost. */
gint64
tactus_test_sound_server_date_frame (TactusTestSoundServer *server, gint64 frame)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&server->lock);
  gint64 moment_us = G_MAXINT64;

  for (guint i = 0; i < server->arrivals->len; i++)
    {
      const Arrival *arrival = &g_array_index (server->arrivals, Arrival, i);
      gint64 n_later = arrival->n_frames - frame;

      if (n_later > 0)
        moment_us = MIN (moment_us, arrival->moment_us
                                        - tactus_frames_to_us (n_later, TACTUS_TEST_SERVER_RATE));
      if (n_later > DATING_FRAMES)
        break;
    }
  return moment_us;
}

gboolean
tactus_test_sound_server_take_onset (TactusTestSoundServer *server)
{
  g_autoptr (TactusPcm) heard = tactus_test_sound_server_take (server, NULL);
  g_autoptr (GArray) onsets = tactus_test_find_onsets (heard);

  return onsets->len > 0;
}

void
tactus_test_sound_server_free (TactusTestSoundServer *server)
{
  tactus_test_sound_server_stop (server);
  g_free (run (server, (const char *[]){ "rm", "-rf", server->folder, NULL }));
  g_ptr_array_unref (server->daemons);
  g_byte_array_unref (server->recording);
  g_array_unref (server->arrivals);
  g_mutex_clear (&server->lock);
  g_free (server->folder);
  g_free (server->socket);
  g_free (server);
}
