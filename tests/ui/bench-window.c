/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Usage: bench-window EMPTY-WINDOW | uploads
 * Measures start-up, memory, idling and frames, beside the program of an empty window. With
 * "uploads" it counts what a GPU renderer uploads in each frame, and needs such a renderer. */
#include <math.h>
#include <time.h>

#include "bench-child.h"
#include "model/commands/speeds.h"
#include "ui/app/application.h"
#include "ui/drawing/uploads.h"
#include "ui/preferences/translation.h"
#include "ui/tour.h"
#include "ui/widgets/game-chooser.h"
#include "ui/widgets/playback.h"

#define N_STARTS 15
#define N_UPLOAD_FRAMES 60
#define NOTES_PER_S (100000 / 3600.0)

static double
ask_child (const char *program, const char *measure, const char *file)
{
  const char *arguments[] = { program, measure, file, NULL };
  g_autofree char *answer = NULL;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &answer, NULL, &status, NULL));
  g_assert_true (g_spawn_check_wait_status (status, NULL));

  const char *last_line = strrchr (g_strchomp (answer), '\n');

  return g_ascii_strtod (last_line != NULL ? last_line : answer, NULL);
}

static void
answer_once_edited (GdkFrameClock *clock, TactusWindow *window)
{
  TactusSession *session = tactus_window_get_session (window);

  if (session != NULL && gtk_widget_get_height (driver_get_timeline (session)) > 0)
    bench_answer (bench_now_ms ());
}

static void
watch_frames (GtkWidget *window)
{
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint",
                    G_CALLBACK (answer_once_edited), window);
}

static void
on_window_added (GtkApplication *application, GtkWindow *window)
{
  g_signal_connect_after (window, "realize", G_CALLBACK (watch_frames), NULL);
}

/* As main.c does, up to the first frame that shows the chart. */
static int
run_start_child (char **argv)
{
  tactus_translation_choose ();

  TactusApplication *application = tactus_application_new (G_APPLICATION_DEFAULT_FLAGS);

  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), NULL);
  return g_application_run (G_APPLICATION (application), 2, argv + 1);
}

static void
measure_start (const char *self, const char *empty, const char *sample)
{
  double ours_ms[N_STARTS], empty_ms[N_STARTS];

  for (int i = 0; i < N_STARTS; i++)
    {
      ours_ms[i] = -bench_now_ms ();
      ours_ms[i] += ask_child (self, "start", sample);
      empty_ms[i] = -bench_now_ms ();
      empty_ms[i] += ask_child (empty, "start", NULL);
    }

  double ours = bench_median (ours_ms, N_STARTS), baseline = bench_median (empty_ms, N_STARTS);

  printf ("start to the first frame with the sample: %.0f ms, %.2f times an empty window's %.0f ms "
          "(target 2)\n",
          ours, ours / baseline, baseline);
}

static char *
make_audio (const char *sample, const char *name, const char *options)
{
  g_autofree char *folder = g_path_get_dirname (sample);
  g_autofree char *command =
      g_strdup_printf ("ffmpeg -v error -stream_loop -1 -i '%s/first-light.ogg' %s '%s/%s'", folder,
                       options, folder, name);

  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, NULL, NULL));
  return g_build_filename (folder, name, NULL);
}

/* Every tenth note is a hold, a flick or a slide in turn. */
static TactusSession *
open_dense_song (const char *audio, int n_notes)
{
  g_autoptr (TactusSong) song = tactus_song_new ();
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (int i = 0; i < n_notes; i++)
    {
      g_auto (TactusNote) note =
          TACTUS_NOTE (TACTUS_NOTE_TAP, tactus_ticks_from_beats (2 * i / NOTES_PER_S), i % 4);

      note.length_ticks = TACTUS_TICKS_PER_BEAT / 5;
      tactus_note_set_type (&note, i % 10 == 0 ? TACTUS_NOTE_FLICK + i / 10 % 3 : TACTUS_NOTE_TAP);
      tactus_note_array_add (notes, &note);
    }
  song->audio = g_strdup (audio);
  tactus_chart_take_notes (tactus_song_take_chart (song, tactus_chart_new ("Dense", 4)),
                           tactus_note_list_new (notes));

  TactusSession *session = driver_edit (song);

  DRIVER_WAIT (tactus_session_get_onsets (session) != NULL);
  driver_run_for_ms (3000); /* For the checks. */
  return session;
}

static int
run_memory_child (int argc, char **argv)
{
  const char *audio = argv[2];

  driver_init (&argc, &argv);
  driver_command (open_dense_song (audio, 1000), "play-pause");
  driver_run_for_ms (2000);
  bench_answer (bench_get_resident_mb ());
}

typedef struct
{
  GtkWidget *views[2]; /* The second is NULL while the preview fills the window. */
  double start_ms, update_ms;
  double build_ms[BENCH_FRAMES], whole_ms[BENCH_FRAMES];
  guint n_frames;
} Frames;

static void
on_before_paint (Frames *frames)
{
  frames->start_ms = bench_now_ms ();
}

static void
on_updated (Frames *frames)
{
  frames->update_ms = bench_now_ms () - frames->start_ms;
}

/* Builds what the paint phase would build next; GTK keeps the nodes for it. */
static void
on_laid_out (Frames *frames)
{
  g_autoptr (GtkSnapshot) snapshot = gtk_snapshot_new ();
  double start_ms = bench_now_ms ();

  for (guint i = 0; i < G_N_ELEMENTS (frames->views) && frames->views[i] != NULL; i++)
    gtk_widget_snapshot_child (gtk_widget_get_parent (frames->views[i]), frames->views[i],
                               snapshot);
  frames->build_ms[frames->n_frames % BENCH_FRAMES] =
      frames->update_ms + bench_now_ms () - start_ms;
}

static void
on_after_paint (Frames *frames)
{
  frames->whole_ms[frames->n_frames++ % BENCH_FRAMES] = bench_now_ms () - frames->start_ms;
}

static gboolean
request_layout (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
  return G_SOURCE_CONTINUE;
}

static void
measure_playback (TactusSession *session, double *build_ms, double *whole_ms)
{
  Frames frames = { { driver_find ("preview_bin"), driver_find ("timeline_row") } };
  GdkFrameClock *clock = gtk_widget_get_frame_clock (frames.views[0]);
  const GConnectFlags flags = G_CONNECT_SWAPPED | G_CONNECT_AFTER;

  tactus_playback_play_from (driver_get_playback (session), 10 * G_TIME_SPAN_SECOND);
  driver_run_for_ms (700);

  guint tick = gtk_widget_add_tick_callback (frames.views[0], request_layout, NULL, NULL);

  g_signal_connect_data (clock, "before-paint", G_CALLBACK (on_before_paint), &frames, NULL, flags);
  g_signal_connect_data (clock, "update", G_CALLBACK (on_updated), &frames, NULL, flags);
  g_signal_connect_data (clock, "layout", G_CALLBACK (on_laid_out), &frames, NULL, flags);
  g_signal_connect_data (clock, "after-paint", G_CALLBACK (on_after_paint), &frames, NULL, flags);
  DRIVER_WAIT (frames.n_frames >= BENCH_FRAMES);
  g_signal_handlers_disconnect_by_data (clock, &frames);
  gtk_widget_remove_tick_callback (frames.views[0], tick);
  tactus_playback_pause (driver_get_playback (session));
  *build_ms = bench_median (frames.build_ms, BENCH_FRAMES);
  *whole_ms = bench_median (frames.whole_ms, BENCH_FRAMES);
}

static void
measure_idling (TactusSession *session)
{
  GdkFrameClock *frame_clock = gtk_widget_get_frame_clock (driver_get_timeline (session));

  driver_run_for_ms (7000); /* For toasts and fading scroll bars to go. */

  gint64 first_frame = gdk_frame_clock_get_frame_counter (frame_clock);
  clock_t first_clock = clock ();

  driver_run_for_ms (5000);
  printf ("paused and untouched for 5 s: %d frames, %.2f %% of a core (targets 0 and 1)\n",
          (int)(gdk_frame_clock_get_frame_counter (frame_clock) - first_frame),
          20.0 * (double)(clock () - first_clock) / CLOCKS_PER_SEC);
}

static TactusSession *
widen (TactusSession *session)
{
  gtk_window_set_default_size (GTK_WINDOW (tactus_window_for_session (session)), 1600, 900);
  driver_run_for_ms (500);
  return session;
}

static void
measure_zooms (const char *const *audio)
{
  static const struct
  {
    const char *name, *command;
    int n_times;
  } zooms[] = { { "normal", "zoom-in", 0 },
                { "milliseconds", "zoom-in", 13 },
                { "6 s", "zoom-out", 2 },
                { "20 s", "zoom-out", 5 },
                { "whole song (100 times as dense)", "zoom-whole", 1 } };
  double build_ms[2][G_N_ELEMENTS (zooms)], whole_ms[2][G_N_ELEMENTS (zooms)];

  for (int big = 0; big < 2; big++)
    {
      TactusSession *session = widen (open_dense_song (audio[big], big ? 100000 : 1000));

      for (guint i = 0; i < G_N_ELEMENTS (zooms); i++)
        {
          driver_command (session, "zoom-default");
          for (int n = 0; n < zooms[i].n_times; n++)
            driver_command (session, zooms[i].command);
          measure_playback (session, &build_ms[big][i], &whole_ms[big][i]);
        }
      driver_close_all ();
    }
  for (guint i = 0; i < G_N_ELEMENTS (zooms); i++)
    printf ("building a frame, zoom %s: %.2f ms with 1,000 notes, %.2f ms with 100,000, %.2f times "
            "(targets 1 ms and 1.5); whole frames %.1f and %.1f ms\n",
            zooms[i].name, build_ms[0][i], build_ms[1][i], build_ms[1][i] / build_ms[0][i],
            whole_ms[0][i], whole_ms[1][i]);
}

static void
measure_sample (const char *empty, const char *sample)
{
  double baseline_ms = INFINITY, build_ms, whole_ms;

  /* It varies by half from run to run, so the strictest is taken. */
  for (int i = 0; i < 3; i++)
    baseline_ms = fmin (baseline_ms, ask_child (empty, "frame", NULL));

  TactusSession *session = widen (driver_open (sample));

  driver_command (session, "previous-difficulty");
  measure_playback (session, &build_ms, &whole_ms);
  printf ("whole frame at 1600x900, playing the sample: %.1f ms, %.2f times an empty window's %.1f "
          "ms (target 3)\n",
          whole_ms, whole_ms / baseline_ms, baseline_ms);
  measure_idling (session);

  driver_command (session, "expand-preview");
  measure_playback (session, &build_ms, &whole_ms);
  printf ("whole frame with the preview filling the window: %.1f ms, %.2f times (target 3)\n",
          whole_ms, whole_ms / baseline_ms);

  for (const char *const *game = (const char *[]){ "project-sekai", "stepmania-single", NULL };
       *game != NULL; game++)
    {
      tactus_game_choose (session, *game);
      measure_playback (session, &build_ms, &whole_ms);
      printf ("the same with the stage of %s: built in %.2f ms; whole frame %.1f ms, %.2f times "
              "(targets 1 ms and 3)\n",
              *game, build_ms, whole_ms, whole_ms / baseline_ms);
    }
  driver_close_all ();
}

static void
add_speeds (TactusSession *session, int n_speeds)
{
  g_autoptr (TactusSong) song = tactus_song_copy (tactus_session_get_song (session));
  g_autoptr (GArray) speeds = tactus_note_array_new ();

  for (int i = 0; i < n_speeds; i++)
    {
      TactusEvent speed =
          tactus_speed_new (i * (480 * TACTUS_TICKS_PER_BEAT / n_speeds), 0.25 + i % 7 * 0.25);

      g_array_append_val (speeds, speed);
    }
  tactus_note_list_replace (&song->speeds, tactus_speeds_new (speeds));
  tactus_session_commit (session, "Speeds", song, NULL);
}

/* Four minutes with 50,000 speed points, with the graph and the timing list showing. An edit is
 * timed with all that the window's parts do about it before the next frame. */
static void
measure_speeds (const char *audio)
{
  TactusSession *session = widen (open_dense_song (audio, 1000));
  double edit_ms[N_STARTS], build_ms, whole_ms;

  add_speeds (session, 50000);
  driver_command (session, "show-timing-page");
  for (const char *const *zoom = (const char *[]){ "zoom-default", "zoom-whole", NULL };
       *zoom != NULL; zoom++)
    {
      driver_command (session, *zoom);
      measure_playback (session, &build_ms, &whole_ms);
      printf (
          "50,000 speed points, %s: a frame is built in %.2f ms (target 1); whole frame %.1f ms\n",
          *zoom, build_ms, whole_ms);
    }
  for (int i = 0; i < N_STARTS; i++)
    {
      TactusTarget target = tactus_session_get_target (session);
      gint64 ticks = tactus_note_list_get (target.song->speeds, i * 3000)->ticks;
      double start_ms = bench_now_ms ();
      g_autoptr (TactusOutcome) outcome = tactus_command_set_speed (&target, ticks, ticks + 1, 3);

      tactus_session_apply (session, "Move", outcome);
      edit_ms[i] = bench_now_ms () - start_ms;
      driver_settle ();
    }
  printf ("50,000 speed points: moving one in the window takes %.2f ms (target 2)\n",
          bench_median (edit_ms, N_STARTS));
  driver_close_all ();
}

/* Sprites are cached as they are first seen, so the passage is played once before it counts. */
static void
print_uploads (TactusSession *session, const char *what)
{
  GtkWindow *window = GTK_WINDOW (tactus_window_for_session (session));
  UploadCount count = { 0 };

  for (int round = 0; round < 2; round++)
    {
      tactus_session_seek (session, 10);
      upload_count_window (window, 2);
      count = upload_count_window (window, N_UPLOAD_FRAMES);
    }

  double n_frames = count.n_frames;

  printf (
      "uploads a frame, %s: %.1f cairo nodes (target 0) and %.1f new textures, of %.0f textures "
      "drawn\n",
      what, count.n_cairo_nodes / n_frames, count.n_new_textures / n_frames,
      count.n_textures / n_frames);
}

/* OpenGL in software draws few frames a second, so each is given a sixtieth of a second. */
static gboolean
advance_playhead (GtkWidget *widget, GdkFrameClock *clock, gpointer session)
{
  tactus_session_seek (session, tactus_session_get_playhead_s (session) + 1 / 60.0);
  return G_SOURCE_CONTINUE;
}

static int
run_uploads (int argc, char **argv)
{
  g_autofree char *sample = tour_copy_sample ();
  g_autofree char *audio = make_audio (sample, "minute.wav", "-t 60");

  driver_init (&argc, &argv);

  TactusSession *session = widen (open_dense_song (audio, 1000));
  GtkNative *window = GTK_NATIVE (tactus_window_for_session (session));

  printf ("%s, 28 notes a second\n", G_OBJECT_TYPE_NAME (gtk_native_get_renderer (window)));
  gtk_widget_add_tick_callback (GTK_WIDGET (window), advance_playhead, session, NULL);
  print_uploads (session, "flat stage");
  tactus_game_choose (session, "project-sekai");
  print_uploads (session, "perspective stage");
  tactus_game_choose (session, "stepmania-single");
  print_uploads (session, "arrows");
  driver_close_all ();
  return 0;
}

int
main (int argc, char **argv)
{
  if (g_str_equal (argv[1], "start"))
    return run_start_child (argv);
  if (g_str_equal (argv[1], "memory"))
    return run_memory_child (argc, argv);
  if (g_str_equal (argv[1], "uploads"))
    return run_uploads (argc, argv);

  const char *empty = argv[1];
  g_autofree char *sample = tour_copy_sample ();

  setvbuf (stdout, NULL, _IOLBF, 0);
  measure_start (argv[0], empty, sample);

  g_autofree char *four_minutes = make_audio (sample, "four-minutes.ogg", "-t 240 -ar 44100");
  g_autofree char *hour = make_audio (sample, "hour.wav", "-t 3600 -ar 22050 -ac 1");
  double ours_mb = ask_child (argv[0], "memory", four_minutes),
         empty_mb = ask_child (empty, "memory", NULL);

  printf ("memory playing a four-minute song: %.0f MB, %.0f MB over an empty window's %.0f MB "
          "(target 120)\n",
          ours_mb, ours_mb - empty_mb, empty_mb);
  driver_init (&argc, &argv);
  measure_sample (empty, sample);
  measure_zooms ((const char *[]){ four_minutes, hour });
  measure_speeds (four_minutes);
  return 0;
}
