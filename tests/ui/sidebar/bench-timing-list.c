/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the timing list adds to an edit and to a frame, with 50,000 speeds. Each figure is taken
 * with the list hidden and with it shown, in CPU time of the main thread. */
#include <time.h>

#include "session/call.h"
#include "ui/bench-child.h"
#include "ui/editing/sketch-editor.h"
#include "ui/sidebar/point-list.h"

#define N_SPEEDS 50000
#define SPEEDS_PER_BEAT 96 /* 192 a second, so the list is filled anew whenever it follows. */
#define N_GROUPS 100
#define N_EDITS 41

static double
get_cpu_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Every other speed is a main one, and the rest are shared among the groups. */
static TactusSong *
new_song (void)
{
  TactusSong *song = sketch_song ("0:0 520:0");

  for (int track = 0; track <= N_GROUPS; track++)
    {
      g_autoptr (GArray) speeds = tactus_note_array_new ();
      g_autofree char *name = g_strdup_printf ("Group %d", track);
      GArray *groups = tactus_song_get_chart (song, 0)->scroll_groups;

      for (int i = track == 0 ? 0 : 2 * track - 1; i < N_SPEEDS; i += track == 0 ? 2 : 2 * N_GROUPS)
        {
          TactusEvent speed = tactus_speed_new (BEATS (i) / SPEEDS_PER_BEAT, 0.5 + i % 7 / 4.0);

          g_array_append_val (speeds, speed);
        }
      tactus_note_list_replace (track == 0 ? &song->speeds
                                           : &tactus_scroll_groups_add (groups, name, NULL)->speeds,
                                tactus_speeds_new (speeds));
    }
  return song;
}

/* The median time of a command, with all that the window does about it before the next frame. */
static double
measure_edit (TactusSession *session, const char *command, const char *parameter)
{
  static int value = 1;
  double times_ms[N_EDITS];

  for (int i = 0; i < N_EDITS; i++)
    {
      g_autoptr (TactusCall) call = tactus_call_new (session, command);

      tactus_call_set (call, parameter, g_variant_new_double (++value));
      times_ms[i] = -get_cpu_ms ();
      g_assert_true (tactus_call_run (call, NULL));
      times_ms[i] += get_cpu_ms ();
      driver_settle ();
    }
  return bench_median (times_ms, N_EDITS);
}

typedef struct
{
  double start_ms, times_ms[BENCH_FRAMES];
  guint n_frames;
} Frames;

static void
on_before_paint (Frames *frames)
{
  frames->start_ms = get_cpu_ms ();
}

static void
on_after_paint (Frames *frames)
{
  if (frames->n_frames < BENCH_FRAMES)
    frames->times_ms[frames->n_frames++] = get_cpu_ms () - frames->start_ms;
}

static void
measure_window (TactusSession *session, const char *name)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (driver_get_timeline (session));
  Frames frames = { 0 };

  tactus_session_seek (session, 10);
  driver_command (session, "play-pause");
  driver_run_for_ms (700);
  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (on_before_paint), &frames);
  g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_after_paint), &frames);
  DRIVER_WAIT (frames.n_frames == BENCH_FRAMES);
  g_signal_handlers_disconnect_by_data (clock, &frames);
  driver_command (session, "stop");

  double median_ms = bench_median (frames.times_ms, BENCH_FRAMES);

  printf ("%s: a whole frame %.1f ms, and %.1f ms at the 95th percentile\n", name, median_ms,
          frames.times_ms[BENCH_FRAMES * 95 / 100]);
  printf ("%s: changing a speed %.2f ms (target 2)\n", name,
          measure_edit (session, "add-speed", "factor"));
  printf ("%s: changing the offset %.2f ms (target 2)\n", name,
          measure_edit (session, "set-offset", "milliseconds"));
}

static void
measure_filling (const TactusSong *song)
{
  static const char *const filters[] = { "", ">1", "group 7" };
  g_autoptr (TactusPointList) list = tactus_point_list_new ();

  tactus_point_list_show (list, song, tactus_song_get_chart (song, 0));
  for (guint i = 0; i < G_N_ELEMENTS (filters); i++)
    {
      double start_ms = get_cpu_ms ();

      tactus_point_list_set_filter (list, filters[i]);
      printf ("listing %u points with the filter “%s”: %.1f ms\n",
              tactus_point_list_get_length (list), filters[i], get_cpu_ms () - start_ms);
    }
}

int
main (int argc, char **argv)
{
  g_autoptr (TactusSong) song = new_song ();

  driver_init (&argc, &argv);
  measure_filling (song);

  TactusSession *session = driver_edit (song);

  /* The Timing page is built first, so that its other controls count in both figures. */
  driver_command (session, "show-timing-page");
  gtk_widget_set_visible (driver_find ("TactusTimingList"), FALSE);
  measure_window (session, "list hidden");
  gtk_widget_set_visible (gtk_widget_get_last_child (driver_find ("TactusTimingPage")), TRUE);
  measure_window (session, "list shown");
  driver_close_all ();
  return 0;
}
