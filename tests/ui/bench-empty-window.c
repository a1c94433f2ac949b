/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The baseline of bench-window: an empty libadwaita window. Usage: bench-empty-window MEASURE */
#include <adwaita.h>

#include "bench-child.h"

static const char *measure;
static double frame_start_ms, frames_ms[BENCH_FRAMES];
static guint n_frames;

G_DECLARE_FINAL_TYPE (BenchGround, bench_ground, BENCH, GROUND, GtkWidget)

struct _BenchGround
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (BenchGround, bench_ground, GTK_TYPE_WIDGET)

/* GTK repaints only what changed, so the colour changes with every frame. */
static void
bench_ground_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ (float)(n_frames % 2), 0, 0, 1 },
                             &GRAPHENE_RECT_INIT (0, 0, (float)gtk_widget_get_width (widget),
                                                  (float)gtk_widget_get_height (widget)));
}

static void
bench_ground_class_init (BenchGroundClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = bench_ground_snapshot;
}

static gboolean
redraw (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  gtk_widget_queue_draw (widget);
  return G_SOURCE_CONTINUE;
}

static void
bench_ground_init (BenchGround *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self), redraw, NULL, NULL);
}

static void
on_before_paint (void)
{
  frame_start_ms = bench_now_ms ();
}

static void
on_after_paint (void)
{
  if (g_str_equal (measure, "start"))
    bench_answer (bench_now_ms ());
  if (g_str_equal (measure, "memory"))
    bench_answer (bench_get_resident_mb ());
  frames_ms[n_frames] = bench_now_ms () - frame_start_ms;
  if (++n_frames == BENCH_FRAMES)
    bench_answer (bench_median (frames_ms, n_frames));
}

static void
on_activate (GtkApplication *application)
{
  GtkWidget *window = adw_application_window_new (application);
  gboolean is_frame = g_str_equal (measure, "frame");

  gtk_window_set_default_size (GTK_WINDOW (window), is_frame ? 1600 : 1440, 900);
  if (is_frame)
    adw_application_window_set_content (ADW_APPLICATION_WINDOW (window),
                                        g_object_new (bench_ground_get_type (), NULL));
  gtk_window_present (GTK_WINDOW (window));
  g_signal_connect (gtk_widget_get_frame_clock (window), "before-paint",
                    G_CALLBACK (on_before_paint), NULL);
  g_signal_connect (gtk_widget_get_frame_clock (window), "after-paint", G_CALLBACK (on_after_paint),
                    NULL);
}

int
main (int argc, char **argv)
{
  g_autoptr (AdwApplication) application =
      adw_application_new ("org.tactus.Empty", G_APPLICATION_DEFAULT_FLAGS);

  measure = argv[1];
  g_signal_connect (application, "activate", G_CALLBACK (on_activate), NULL);
  return g_application_run (G_APPLICATION (application), 1, argv);
}
