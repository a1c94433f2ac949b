/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The real window plays a map into PulseAudio and into PipeWire, whose null sinks are recorded.
 * This measures each note's sound against the music and against the playhead, restarts the server
 * during play, and measures again. Run it on a quiet machine. */
#include <math.h>

#include "audio/signals.h"
#include "audio/sound-server.h"
#include "ui/bench-child.h"
#include "ui/driver.h"
#include "ui/transport/click-map.h"

#define N_NOTES 20
/* Two clicks of the music that are further than this from their true distance have a gap between
 * them, which the server or the recorder made when it got no processor time. */
#define GAP_MS 0.5

typedef struct
{
  gint64 moment_us;
  double playhead_s;
} Frame;

typedef struct
{
  double values[N_NOTES];
  guint n_values;
} Errors;

static void
record_frame (TactusSession *session, GArray *frames)
{
  Frame frame = { g_get_monotonic_time (), tactus_session_get_playhead_s (session) };

  g_array_append_val (frames, frame);
}

/* The time that the timeline and the preview were given in the last frame before a moment, carried
 * on to that moment. */
static double
get_shown_ms (GArray *frames, gint64 moment_us)
{
  guint i = frames->len - 1;

  while (i > 0 && g_array_index (frames, Frame, i).moment_us > moment_us)
    i--;

  const Frame *frame = &g_array_index (frames, Frame, i);

  return 1000 * frame->playhead_s + (double)(moment_us - frame->moment_us) / 1000;
}

static void
print_errors (const char *what, Errors *errors, int limit_ms)
{
  if (errors->n_values == 0)
    return;

  double median_ms = bench_median (errors->values, errors->n_values);

  printf ("  %s: median %+.2f ms, from %+.2f to %+.2f ms in %u notes (limit %d)\n", what, median_ms,
          errors->values[0], errors->values[errors->n_values - 1], errors->n_values, limit_ms);
}

/* Gives each sound of the map, which are a click, a note, a click and so on, the moment at which it
 * was heard, or 0. The playhead tells which sound is which, as they are far apart. */
static void
match_sounds (TactusTestSoundServer *server, GArray *frames, gint64 *heard_us)
{
  gint64 start_us;
  g_autoptr (TactusPcm) heard = tactus_test_sound_server_take (server, &start_us);
  g_autoptr (GArray) onsets = tactus_test_find_onsets (heard);

  for (guint i = 0; i < onsets->len; i++)
    {
      gint64 moment_us =
          start_us + tactus_frames_to_us (g_array_index (onsets, gint64, i), heard->rate);
      long index = lround ((get_shown_ms (frames, moment_us) - CLICK_MAP_FIRST_MS)
                           / (CLICK_MAP_STEP_MS / 2.0));

      if (index >= 0 && index < 2 * N_NOTES)
        heard_us[index] = moment_us;
    }
}

static void
print_timing (const gint64 *heard_us, GArray *frames)
{
  Errors sounds[2] = { 0 }, shown = { 0 };

  for (gsize note = 0; note + 1 < N_NOTES; note++)
    {
      gint64 before_us = heard_us[2 * note], note_us = heard_us[2 * note + 1],
             after_us = heard_us[2 * note + 2];
      Errors *sound = &sounds[note % 2];

      if (before_us == 0 || note_us == 0
          || fabs ((double)(after_us - before_us) / 1000 - CLICK_MAP_STEP_MS) > GAP_MS)
        continue;
      sound->values[sound->n_values++] =
          (double)(note_us - before_us) / 1000 - CLICK_MAP_STEP_MS / 2.0;
      shown.values[shown.n_values++] =
          get_shown_ms (frames, note_us)
          - (CLICK_MAP_FIRST_MS + ((double)note + 0.5) * CLICK_MAP_STEP_MS);
    }
  print_errors ("a note sound after its place in the music", &sounds[0], 1);
  print_errors ("a keysound after its place in the music", &sounds[1], 1);
  print_errors ("the time shown, ahead of what the server plays", &shown, 10);
  printf ("  notes left out for a gap in the recording: %u of %d (target 0)\n",
          N_NOTES - 1 - shown.n_values, N_NOTES - 1);
}

static void
measure (TactusTestSoundServer *server, TactusSession *session)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  gulong handler = g_signal_connect (session, "playhead-moved", G_CALLBACK (record_frame), frames);
  gint64 heard_us[2 * N_NOTES] = { 0 };

  tactus_playback_play_from (driver_get_playback (session), 0);
  while (tactus_session_get_modes (session)->playing)
    driver_run_for_ms (100);
  g_signal_handler_disconnect (session, handler);
  driver_run_for_ms (300);
  match_sounds (server, frames, heard_us);
  print_timing (heard_us, frames);
}

static void
measure_server (TactusTestSoundServer *server, TactusTestServerKind kind, const char *name)
{
  if (!tactus_test_sound_server_is_installed (kind))
    {
      printf ("%s is not installed\n", name);
      return;
    }

  TactusSession *session = click_map_open (N_NOTES);

  tactus_test_sound_server_start (server, kind);
  printf ("%s:\n", name);
  measure (server, session);

  tactus_playback_play_from (driver_get_playback (session), 0);
  DRIVER_WAIT (tactus_test_sound_server_take_onset (server));

  double killed_ms = bench_now_ms ();

  tactus_test_sound_server_stop (server);
  DRIVER_WAIT (driver_shows ("was lost"));
  printf ("%s, killed during play, which the window said within %.0f ms, and started again:\n",
          name, bench_now_ms () - killed_ms);
  tactus_test_sound_server_start (server, kind);
  measure (server, session);
  driver_close_all ();
  tactus_test_sound_server_stop (server);
}

int
main (int argc, char **argv)
{
  g_autoptr (TactusTestSoundServer) server = tactus_test_sound_server_new ();

  setvbuf (stdout, NULL, _IOLBF, 0);
  driver_init (&argc, &argv);
  measure_server (server, TACTUS_TEST_PULSEAUDIO, "PulseAudio");
  measure_server (server, TACTUS_TEST_PIPEWIRE, "PipeWire");
  return 0;
}
