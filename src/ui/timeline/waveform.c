/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/timeline/waveform.h"

#include <math.h>

#include "audio/spectrum.h"
#include "ui/widgets/paint-screen.h"

#define N_SHADES 256
#define TILE_ROWS 32

/* What the tiles were painted for. Lengths are in device pixels. */
typedef struct
{
  int width, height;
  double rows_per_s;
  gboolean as_spectrogram;
  gboolean for_gpu;
} Shape;

typedef struct
{
  gint64 index;        /* Tiles and their rows count upward from time 0. */
  GskRenderNode *node; /* One unit of it is one device pixel. */
} Tile;

struct TactusWaveform
{
  Shape shape;
  TactusPcm *pcm; /* The audio that the tiles show, or NULL while it is being decoded. */
  Tile *tiles;    /* A ring that covers the view, so scrolling paints only the rows that come in. */
  guint n_tiles;
  TactusSpectrum *spectrum;
  guint32 shades[N_SHADES]; /* From the background to the waveform's colour, or in a spectrogram
                               from quiet to loud. */
  guint32 core;             /* The colour of the inner band, which shows the mean loudness. */
};

TactusWaveform *
tactus_waveform_new (void)
{
  return g_new0 (TactusWaveform, 1);
}

void
tactus_waveform_invalidate (TactusWaveform *waveform)
{
  while (waveform->n_tiles > 0)
    {
      Tile *tile = &waveform->tiles[--waveform->n_tiles];

      g_clear_pointer (&tile->node, gsk_render_node_unref);
    }
  g_clear_pointer (&waveform->tiles, g_free);
  g_clear_pointer (&waveform->pcm, tactus_pcm_unref);
  g_clear_pointer (&waveform->spectrum, tactus_spectrum_free);
}

void
tactus_waveform_free (TactusWaveform *waveform)
{
  tactus_waveform_invalidate (waveform);
  g_free (waveform);
}

/* Mixes two colours into an opaque pixel of a cairo image. */
static guint32
blend (const GdkRGBA *from, const GdkRGBA *to, float share)
{
  return 0xff000000U | (guint32)lroundf (255 * (from->red + (to->red - from->red) * share)) << 16
         | (guint32)lroundf (255 * (from->green + (to->green - from->green) * share)) << 8
         | (guint32)lroundf (255 * (from->blue + (to->blue - from->blue) * share));
}

static void
mix_shades (TactusWaveform *waveform, const TactusPalette *palette)
{
  const GdkRGBA heat[] = { palette->background, palette->background, palette->waveform,
                           palette->flick,      palette->playhead,   palette->text };

  waveform->core = blend (&palette->waveform_core, &palette->waveform_core, 0);
  for (int shade = 0; shade < N_SHADES; shade++)
    {
      float place = (float)shade * (G_N_ELEMENTS (heat) - 1) / N_SHADES;
      int step = (int)place;

      waveform->shades[shade] =
          waveform->shape.as_spectrogram
              ? blend (&heat[step], &heat[step + 1], place - (float)step)
              : blend (&palette->background, &palette->waveform, (float)shade / (N_SHADES - 1));
    }
}

static void
fill (guint32 *row, int from, int to, guint32 pixel)
{
  for (int x = from; x < to; x++)
    row[x] = pixel;
}

static void
paint_wave_row (const TactusWaveform *waveform, guint32 *row, TactusPeaks *peaks, gint64 index)
{
  const int width = waveform->shape.width;
  const double frames_per_row = tactus_peaks_get_rate (peaks) / waveform->shape.rows_per_s;
  const float middle = (float)width / 2, reach = middle - 2;
  TactusPeak peak;

  fill (row, 0, width, waveform->shades[0]);
  /* One frame more, so that single samples join up into a line. */
  if (!tactus_peaks_get (peaks, (gint64)floor ((double)index * frames_per_row),
                         (gint64)floor ((double)(index + 1) * frames_per_row) + 1, &peak))
    return;

  float left = middle + peak.min * reach - 0.5F, right = middle + peak.max * reach + 0.5F;

  fill (row, (int)left, (int)right, waveform->shades[N_SHADES - 1]);
  row[(int)left] = waveform->shades[(int)((1 - (left - floorf (left))) * (N_SHADES - 1))];
  row[(int)right] = waveform->shades[(int)((right - floorf (right)) * (N_SHADES - 1))];
  fill (row, (int)lroundf (fmaxf (middle - peak.rms * reach, left)),
        (int)lroundf (fminf (middle + peak.rms * reach, right)), waveform->core);
}

static void
paint_spectrum_row (const TactusWaveform *waveform, guint32 *row, int rate, gint64 index)
{
  g_autofree float *levels = g_new (float, (gsize)waveform->shape.width);

  tactus_spectrum_get_column (waveform->spectrum,
                              llround (((double)index + 0.5) * rate / waveform->shape.rows_per_s),
                              levels);
  for (int x = 0; x < waveform->shape.width; x++)
    row[x] = waveform->shades[(int)(CLAMP (levels[x], 0, 1) * (N_SHADES - 1))];
}

/* A tile has one row more than its share, at the top, which the next tile covers. So no gap shows
 * between them even while the window is drawn off the pixel grid, as in an animation. */
static GskRenderNode *
paint_tile (const TactusWaveform *waveform, const TactusScreen *screen, gint64 tile_index,
            TactusPeaks *peaks)
{
  const Shape *shape = &waveform->shape;
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, shape->width, TILE_ROWS + 1);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data (image);

  for (int y = 0; y <= TILE_ROWS; y++)
    {
      guint32 *row = pixels + (gsize)y * (gsize)shape->width;
      gint64 index = (tile_index + 1) * TILE_ROWS - y;

      if (shape->as_spectrogram)
        paint_spectrum_row (waveform, row, tactus_peaks_get_rate (peaks), index);
      else
        paint_wave_row (waveform, row, peaks, index);
    }
  cairo_surface_mark_dirty (image);

  GskRenderNode *node = tactus_screen_new_image_node (screen, image);

  cairo_surface_destroy (image);
  return node;
}

static GskRenderNode *
get_tile (TactusWaveform *waveform, const TactusScreen *screen, gint64 index, TactusPeaks *peaks)
{
  const gint64 n_tiles = waveform->n_tiles;
  Tile *tile = &waveform->tiles[(index % n_tiles + n_tiles) % n_tiles];

  if (tile->node == NULL || tile->index != index)
    {
      g_clear_pointer (&tile->node, gsk_render_node_unref);
      *tile = (Tile){ index, paint_tile (waveform, screen, index, peaks) };
    }
  return tile->node;
}

static gboolean
shapes_equal (const Shape *a, const Shape *b)
{
  return a->width == b->width && a->height == b->height && a->rows_per_s == b->rows_per_s
         && a->as_spectrogram == b->as_spectrogram && a->for_gpu == b->for_gpu;
}

void
tactus_waveform_draw (TactusWaveform *waveform, GtkSnapshot *snapshot,
                      const TactusGeometry *geometry, const TactusPalette *palette,
                      TactusDocument *document, gboolean as_spectrogram)
{
  const TactusScreen *screen = tactus_paint_get_screen (snapshot);
  TactusPeaks *peaks = tactus_stem_mix_get_peaks (tactus_document_get_stem_mix (document));
  TactusPcm *pcm = tactus_stem_mix_get_pcm (tactus_document_get_stem_mix (document));
  Shape shape = { (int)(geometry->waveform_width * screen->scale),
                  (int)ceil (geometry->height * screen->scale),
                  geometry->pixels_per_s * screen->scale, as_spectrogram && pcm != NULL,
                  screen->has_gpu };
  gint64 bottom_row = llround (geometry->bottom_s * shape.rows_per_s);

  if (pcm != waveform->pcm)
    tactus_waveform_invalidate (waveform);
  if (peaks == NULL || tactus_peaks_get_rate (peaks) == 0 || shape.width < 8 || shape.height < 1)
    return;
  if (waveform->tiles == NULL || !shapes_equal (&shape, &waveform->shape))
    {
      tactus_waveform_invalidate (waveform);
      waveform->shape = shape;
      waveform->pcm = pcm != NULL ? tactus_pcm_ref (pcm) : NULL;
      waveform->n_tiles = (guint)shape.height / TILE_ROWS + 2;
      waveform->tiles = g_new0 (Tile, waveform->n_tiles);
      mix_shades (waveform, palette);
      if (shape.as_spectrogram)
        waveform->spectrum = tactus_spectrum_new (pcm, shape.width);
    }

  /* From here on, a unit is a device pixel, and (0, 0) is the waveform's lower left corner. */
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT ((float)tactus_screen_round_x (screen, geometry->waveform_x),
                                      (float)tactus_screen_round_y (screen, geometry->height)));
  gtk_snapshot_scale (snapshot, (float)(1 / screen->scale), (float)(1 / screen->scale));
  for (gint64 index = (gint64)floor ((double)bottom_row / TILE_ROWS);
       index * TILE_ROWS < bottom_row + shape.height; index++)
    {
      float top = (float)(bottom_row - (index + 1) * TILE_ROWS - 1);

      gtk_snapshot_save (snapshot);
      gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (0, top));
      gtk_snapshot_append_node (snapshot, get_tile (waveform, screen, index, peaks));
      gtk_snapshot_restore (snapshot);
    }
  gtk_snapshot_restore (snapshot);
}
