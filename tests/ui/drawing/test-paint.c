/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is painted for a GPU must look like what is painted for the cairo renderer, at any scale.
 * Here both are drawn by cairo. */
#include <math.h>

#include "audio/signals.h"
#include "ui/drawing/uploads.h"
#include "ui/timeline/waveform.h"
#include "ui/widgets/paint.h"

#define SIDE 200
#define N_SLIDES 40

static const GdkRGBA translucent = { 1, 1, 1, 0.6F };

/* The origins put the widget's corner between two device pixels. */
static const TactusScreen gpu_screens[] = {
  { 1, 0, 0, TRUE }, { 1.25, 3, 5, TRUE }, { 1.5, 1, 1, TRUE }, { 2, 7, 2, TRUE }
};

static GtkSnapshot *
begin_frame (GObject *owner, const TactusScreen *screen)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  tactus_paint_begin_on_screen (snapshot, owner, screen);
  return snapshot;
}

/* A context for the widget's pixels, on an empty image of device pixels. */
static cairo_t *
new_device (const TactusScreen *screen)
{
  int side = (int)((SIDE + 10) * screen->scale);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, side, side);
  cairo_t *cr = cairo_create (image);

  cairo_surface_destroy (image);
  cairo_scale (cr, screen->scale, screen->scale);
  cairo_translate (cr, screen->origin_x, screen->origin_y);
  return cr;
}

/* Frees the snapshot. */
static cairo_t *
render (GtkSnapshot *snapshot, const TactusScreen *screen, UploadCount *count)
{
  g_autoptr (GskRenderNode) frame = gtk_snapshot_free_to_node (snapshot);
  cairo_t *cr = new_device (screen);

  upload_count_add_frame (count, frame);
  gsk_render_node_draw (frame, cr);
  return cr;
}

static int
get_alpha (cairo_t *cr, int x, int y)
{
  cairo_surface_t *image = cairo_get_target (cr);
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data (image);

  return (int)(pixels[y * cairo_image_surface_get_width (image) + x] >> 24);
}

/* Returns the largest difference in opacity between two images, out of 255, and frees them. */
static int
compare (cairo_t *a, cairo_t *b)
{
  int side = cairo_image_surface_get_width (cairo_get_target (a)), largest = 0, n_painted = 0;

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      {
        largest = MAX (largest, ABS (get_alpha (a, x, y) - get_alpha (b, x, y)));
        n_painted += get_alpha (a, x, y) > 0;
      }
  g_assert_cmpint (n_painted, >, 20);
  cairo_destroy (a);
  cairo_destroy (b);
  return largest;
}

static void
assert_polygon_is_exact (const TactusScreen *screen, const TactusCorner *corners, guint n_corners)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);
  GtkSnapshot *snapshot = begin_frame (owner, screen);
  cairo_t *expected = new_device (screen);
  UploadCount count = { 0 };

  tactus_paint_polygon (snapshot, &translucent, corners, n_corners);
  for (guint i = 0; i < n_corners; i++)
    cairo_line_to (expected, corners[i].x, tactus_screen_round_y (screen, corners[i].y));
  gdk_cairo_set_source_rgba (expected, &translucent);
  cairo_fill (expected);

  /* The two smooth an edge a little differently. A seam or a stray pixel would differ by 153. */
  g_assert_cmpint (compare (render (snapshot, screen, &count), expected), <=, 40);
  g_assert_cmpuint (count.n_cairo_nodes + count.n_textures, ==, 0);
  g_assert_cmpuint (count.n_gradients, <=, 20 * n_corners);
}

static void
test_slides (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint slide = 0; slide < N_SLIDES; slide++)
    {
      TactusCorner corners[12];
      guint n_points = (guint)g_rand_int_range (random, 2, G_N_ELEMENTS (corners) / 2 + 1);
      float y = SIDE, width = 40;

      for (guint i = 0; i < n_points; i++)
        {
          float left = (float)g_rand_double_range (random, 2, SIDE - 82);

          if (g_rand_boolean (random))
            width = (float)g_rand_double_range (random, 0.5, 80);
          corners[i] = (TactusCorner){ left, y };
          corners[2 * n_points - 1 - i] = (TactusCorner){ left + width, y };
          /* A later stretch may take no time, as in a stop. */
          y -= (float)g_rand_int_range (random, i == 0 ? 10 : 0, 39);
        }
      assert_polygon_is_exact (&gpu_screens[slide % G_N_ELEMENTS (gpu_screens)], corners,
                               2 * n_points);
    }
}

static void
test_other_polygons (void)
{
  static const TactusCorner thin_line[] = { { 90, 0 }, { 90.3F, 0 }, { 11, 200 }, { 10, 200 } };
  static const TactusCorner lanes[] = { { 80, 0 }, { 120, 0 }, { 198, 200 }, { 2, 200 } };
  static const TactusCorner triangle[] = { { 20, 150 }, { 100, 10 }, { 190, 90 } };

  for (gsize i = 0; i < G_N_ELEMENTS (gpu_screens); i++)
    {
      assert_polygon_is_exact (&gpu_screens[i], thin_line, G_N_ELEMENTS (thin_line));
      assert_polygon_is_exact (&gpu_screens[i], lanes, G_N_ELEMENTS (lanes));
      assert_polygon_is_exact (&gpu_screens[i], triangle, G_N_ELEMENTS (triangle));
    }
}

static void
test_arrow_is_sharp_and_kept (void)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);

  /* One owner meets every scale, as a window does that is dragged to another monitor. */
  for (gsize i = 0; i < G_N_ELEMENTS (gpu_screens); i++)
    {
      const TactusScreen *screen = &gpu_screens[i];
      UploadCount count = { 0 }, cairo_count = { 0 };

      for (int frame = 0; frame < 3; frame++)
        {
          GtkSnapshot *snapshot = begin_frame (owner, screen), *plain = gtk_snapshot_new ();
          double y = 50 + 7.3 * frame;
          TactusDirection direction = frame < 2 ? TACTUS_DIRECTION_UP : TACTUS_DIRECTION_LEFT;

          tactus_paint_arrow (snapshot, &translucent, direction, 40, y, 17);
          tactus_paint_arrow (plain, &translucent, direction, tactus_screen_round_x (screen, 40),
                              tactus_screen_round_y (screen, y), 17);
          g_assert_cmpint (
              compare (render (snapshot, screen, &count), render (plain, screen, &cairo_count)), <=,
              screen->scale == 1 ? 2 : 60);
        }
      g_assert_cmpuint (count.n_cairo_nodes, ==, 0);
      g_assert_cmpuint (count.n_textures, ==, 3);
      g_assert_cmpuint (count.n_new_textures, ==, 2);
      g_assert_cmpuint (cairo_count.n_cairo_nodes, ==, 3);
    }
}

static void
test_note_picture (void)
{
  g_autoptr (GObject) owner = g_object_new (G_TYPE_OBJECT, NULL);
  g_autofree TactusNoteImage *image = g_malloc0 (sizeof *image + sizeof (guint32) * 64 * 64);
  UploadCount count = { 0 };

  image->width = image->height = 64;
  /* The picture is changed at its address after the second frame, as by loading a profile again. */
  for (int frame = 0; frame < 3; frame++)
    {
      GtkSnapshot *snapshot = begin_frame (owner, &gpu_screens[0]);
      int alpha = frame < 2 ? 0xff : 0x80;

      memset (image->pixels, alpha, sizeof (guint32) * 64 * 64);
      tactus_snapshot_funcs.draw_image (snapshot, image, &(TactusRoundedBox){ 10, 20, 30, 30 }, 1);

      cairo_t *cr = render (snapshot, &gpu_screens[0], &count);

      g_assert_cmpint (get_alpha (cr, 12, 47), ==, alpha);
      g_assert_cmpint (get_alpha (cr, 8, 47), ==, 0);
      cairo_destroy (cr);
    }
  g_assert_cmpuint (count.n_new_textures, ==, 2);
}

static TactusDocument *
open_tone (const char *path)
{
  g_autoptr (TactusPcm) pcm = tactus_test_new_sine (8000, 1, 5 * 8000, 3, 0.8);
  g_autoptr (TactusSong) song = tactus_song_new ();

  tactus_test_write_wav (pcm, path);
  song->audio = g_strdup (path);

  TactusDocument *document = tactus_document_new (song);

  while (tactus_document_get_audio_sha256 (document) == NULL)
    g_main_context_iteration (NULL, TRUE);
  return document;
}

static void
test_waveform_has_no_seams (void)
{
  g_autofree char *path = g_build_filename (g_get_tmp_dir (), "tone.wav", NULL);
  g_autoptr (TactusDocument) document = open_tone (path);
  TactusWaveform *waveform = tactus_waveform_new ();
  const TactusPalette palette = { .background = { 0, 0, 0, 1 }, .waveform = { 1, 1, 1, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS (gpu_screens); i++)
    {
      const TactusScreen *screen = &gpu_screens[i];
      TactusGeometry geometry = {
        .height = SIDE, .pixels_per_s = 100, .waveform_x = 10, .waveform_width = 50
      };
      UploadCount count = { 0 };

      for (int frame = 0; frame < 8; frame++)
        {
          GtkSnapshot *snapshot = begin_frame (G_OBJECT (document), screen);

          geometry.bottom_s = frame / geometry.pixels_per_s;
          tactus_waveform_draw (waveform, snapshot, &geometry, &palette, document, FALSE);
          count.n_new_textures = frame == 1 ? 0 : count.n_new_textures;

          cairo_t *cr = render (snapshot, screen, &count);
          int left = (int)round ((screen->origin_x + geometry.waveform_x) * screen->scale);

          /* The edge is sharp only if the tiles lie on the device's pixels. */
          for (int y = (int)(10 * screen->scale); y < SIDE * screen->scale; y++)
            {
              g_assert_cmpint (get_alpha (cr, left - 1, y), ==, 0);
              g_assert_cmpint (get_alpha (cr, left, y), ==, 255);
            }
          cairo_destroy (cr);
        }
      g_assert_cmpuint (count.n_cairo_nodes, ==, 0);
      g_assert_cmpuint (count.n_new_textures, <=, 1);
    }
  tactus_waveform_free (waveform);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  gtk_init ();
  g_test_add_func ("/paint/slides", test_slides);
  g_test_add_func ("/paint/other-polygons", test_other_polygons);
  g_test_add_func ("/paint/arrow-is-sharp-and-kept", test_arrow_is_sharp_and_kept);
  g_test_add_func ("/paint/note-picture", test_note_picture);
  g_test_add_func ("/paint/waveform-has-no-seams", test_waveform_has_no_seams);
  return g_test_run ();
}
