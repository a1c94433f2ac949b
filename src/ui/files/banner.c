/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/files/banner.h"

#include <math.h>

#include "ui/widgets/paint-note.h"

#define N_LANES 4
#define N_BEATS 5
#define WAVEFORM_WIDTH 64
#define HALF_BEATS(n) ((n) * TACTUS_TICKS_PER_BEAT / 2)

struct _TactusBanner
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (TactusBanner, tactus_banner, GTK_TYPE_WIDGET)

static void
draw_waveform (GtkSnapshot *snapshot, const TactusGeometry *geometry, const TactusPalette *palette)
{
  for (int y = 0; y < geometry->height; y += 3)
    {
      double beats = tactus_ticks_to_beats (tactus_geometry_get_ticks (geometry, y + 1));
      double loudness =
          0.14 + 0.7 * exp (-5 * (beats - floor (beats))) + 0.16 * fabs (sin (y * 1.7));
      double width = loudness * WAVEFORM_WIDTH;

      tactus_paint_rect (snapshot, &palette->waveform, round ((WAVEFORM_WIDTH - width) / 2), y,
                         round (width), 2);
    }
}

static void
draw_grid (GtkSnapshot *snapshot, const TactusGeometry *geometry, const TactusPalette *palette)
{
  GdkRGBA ground = tactus_fade (&palette->background, 0.6),
          line = tactus_fade (&palette->text, 0.14);
  double width = N_LANES * geometry->lane_width;

  tactus_paint_rect (snapshot, &ground, geometry->lanes_x, 0, width, geometry->height);
  for (int lane = 0; lane <= N_LANES; lane++)
    tactus_paint_rect (snapshot, &line, tactus_geometry_get_x (geometry, lane), 0, 1,
                       geometry->height);
  for (int beat = 0; beat < N_BEATS; beat++)
    tactus_paint_rect (snapshot, beat == 0 ? &palette->playhead : &line, geometry->lanes_x,
                       round (tactus_geometry_get_ticks_y (geometry, beat * TACTUS_TICKS_PER_BEAT)),
                       width, 1);
}

static void
draw_notes (GtkSnapshot *snapshot, const TactusGeometry *geometry, const TactusPalette *palette)
{
  const TactusNoteStyle style = { palette, .alpha = 1, .height = 10 };
  const TactusNotePoint path[] = { { HALF_BEATS (2), 2, 1 },
                                   { HALF_BEATS (4), 3, 1 },
                                   { HALF_BEATS (8), 1, 1 } };
  g_auto (TactusNote) slide = TACTUS_NOTE (TACTUS_NOTE_TAP, 0, 0);
  const TactusNote notes[] = {
    { .ticks = HALF_BEATS (0), .lane = 1, .width = 1 },
    { .ticks = HALF_BEATS (0), .lane = 3, .width = 1 },
    { .ticks = HALF_BEATS (1),
      .lane = 0,
      .width = 1,
      .type = TACTUS_NOTE_HOLD,
      .length_ticks = HALF_BEATS (3) },
    { .ticks = HALF_BEATS (4), .lane = 1, .width = 1 },
    { .ticks = HALF_BEATS (6), .lane = 0, .width = 1 },
    { .ticks = HALF_BEATS (7),
      .lane = 3,
      .width = 1,
      .type = TACTUS_NOTE_FLICK,
      .direction = TACTUS_DIRECTION_UP },
  };

  tactus_note_set_points (&slide, path, G_N_ELEMENTS (path));
  tactus_paint_note (snapshot, geometry, &slide, &style);
  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    tactus_paint_note (snapshot, geometry, &notes[i], &style);
}

static void
tactus_banner_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  g_autoptr (TactusTiming) timing = tactus_timing_new_steady (60, 0);
  const TactusPalette palette = tactus_palette_get_dark ();
  TactusGeometry geometry = { timing, gtk_widget_get_width (widget), gtk_widget_get_height (widget),
                              .bottom_s = -0.5 };

  tactus_paint_begin (snapshot, widget);
  geometry.pixels_per_s = geometry.height / N_BEATS;
  geometry.n_lanes = N_LANES;
  geometry.lanes_x = WAVEFORM_WIDTH + 12;
  geometry.lane_width = floor ((geometry.width - geometry.lanes_x - 1) / N_LANES);
  draw_waveform (snapshot, &geometry, &palette);
  draw_grid (snapshot, &geometry, &palette);
  draw_notes (snapshot, &geometry, &palette);
}

static void
tactus_banner_class_init (TactusBannerClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = tactus_banner_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
tactus_banner_init (TactusBanner *self)
{
}
