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
#define HALF_STEP_MS (CLICK_MAP_STEP_MS / 2.0)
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
  double recorded_ms;    /* Its place in the recording, or 0 if it was not found there. */
  double shown_error_ms; /* How far the playhead was past it when it was heard. */
} Sound;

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

/* Finds each sound of the map in the recording. They are a click, a note, a click and so on. The
 * playhead tells which is which, as they are far apart. */
static void
match_sounds (TactusTestSoundServer *server, GArray *frames, Sound *sounds)
{
  gint64 first_frame;
  g_autoptr (TactusPcm) heard = tactus_test_sound_server_take (server, &first_frame);
  g_autoptr (GArray) onsets = tactus_test_find_onsets (heard);

  for (guint i = 0; i < onsets->len; i++)
    {
      gint64 frame = first_frame + g_array_index (onsets, gint64, i);
      double shown_ms = get_shown_ms (frames, tactus_test_sound_server_date_frame (server, frame));
      double steps = (shown_ms - CLICK_MAP_FIRST_MS) / HALF_STEP_MS;
      long index = lround (steps);

      if (index >= 0 && index < 2L * N_NOTES)
        sounds[index] =
            (Sound){ 1000.0 * (double)frame / heard->rate, (steps - (double)index) * HALF_STEP_MS };
    }
}

static void
print_timing (const Sound *recorded)
{
  Errors sounds[2] = { 0 }, shown = { 0 };

  for (gsize i = 0; i + 1 < N_NOTES; i++)
    {
      Sound before = recorded[2 * i], note = recorded[2 * i + 1], after = recorded[2 * i + 2];
      Errors *kind = &sounds[i % 2];

      if (before.recorded_ms == 0 || note.recorded_ms == 0
          || fabs (after.recorded_ms - before.recorded_ms - CLICK_MAP_STEP_MS) > GAP_MS)
        continue;
      kind->values[kind->n_values++] = note.recorded_ms - before.recorded_ms - HALF_STEP_MS;
      shown.values[shown.n_values++] = note.shown_error_ms;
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
  Sound sounds[2 * N_NOTES] = { 0 };

  tactus_playback_play_from (driver_get_playback (session), 0);
  while (tactus_session_get_modes (session)->playing)
    driver_run_for_ms (100);
  g_signal_handler_disconnect (session, handler);
  driver_run_for_ms (300);
  match_sounds (server, frames, sounds);
  print_timing (sounds);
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
