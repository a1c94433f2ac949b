/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/timeline/waveform.h"

#include <math.h>
#include <string.h>

#include "audio/spectrum.h"

#define N_SHADES 256

/* What the rows were painted for. */
typedef struct
{
  int width, height;
  double rows_per_s;
  gboolean as_spectrogram;
} Shape;

struct TactusWaveform
{
  Shape shape;
  gint64 bottom_row; /* Rows count upward from time 0. */
  GBytes *pixels;
  GdkTexture *texture;
  TactusSpectrum *spectrum;
  guint32 shades[N_SHADES]; /* From the ground to the waveform's edge, or from quiet to loud. */
  guint32 core;
};

TactusWaveform *
tactus_waveform_new (void)
{
  return g_new0 (TactusWaveform, 1);
}

void
tactus_waveform_invalidate (TactusWaveform *waveform)
{
  g_clear_pointer (&waveform->pixels, g_bytes_unref);
  g_clear_object (&waveform->texture);
  g_clear_pointer (&waveform->spectrum, tactus_spectrum_free);
}

void
tactus_waveform_free (TactusWaveform *waveform)
{
  tactus_waveform_invalidate (waveform);
  g_free (waveform);
}

/* An opaque pixel in GDK_MEMORY_DEFAULT. */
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
  const GdkRGBA heat[] = { palette->background, palette->background,
                           palette->waveform,   palette->notes[TACTUS_NOTE_FLICK],
                           palette->playhead,   palette->text };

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

static void
paint_rows (TactusWaveform *waveform, gint64 bottom_row, TactusPeaks *peaks)
{
  const Shape *shape = &waveform->shape;
  const gsize stride = (gsize)shape->width * sizeof (guint32);
  g_autoptr (GBytes) old_pixels = waveform->pixels;
  const guint32 *old = old_pixels != NULL ? g_bytes_get_data (old_pixels, NULL) : NULL;
  guint32 *pixels = g_malloc_n ((gsize)shape->height, stride);

  for (int y = 0; y < shape->height; y++)
    {
      guint32 *row = pixels + (gsize)y * (gsize)shape->width;
      gint64 index = bottom_row + shape->height - 1 - y,
             old_y = y - (bottom_row - waveform->bottom_row);

      if (old != NULL && old_y >= 0 && old_y < shape->height)
        memcpy (row, old + old_y * shape->width, stride);
      else if (shape->as_spectrogram)
        paint_spectrum_row (waveform, row, tactus_peaks_get_rate (peaks), index);
      else
        paint_wave_row (waveform, row, peaks, index);
    }
  waveform->bottom_row = bottom_row;
  waveform->pixels = g_bytes_new_take (pixels, stride * (gsize)shape->height);
  g_clear_object (&waveform->texture);
  waveform->texture = gdk_memory_texture_new (shape->width, shape->height, GDK_MEMORY_DEFAULT,
                                              waveform->pixels, stride);
}

void
tactus_waveform_draw (TactusWaveform *waveform, GtkSnapshot *snapshot,
                      const TactusGeometry *geometry, int scale, const TactusPalette *palette,
                      TactusDocument *document, gboolean as_spectrogram)
{
  TactusPeaks *peaks = tactus_document_get_peaks (document);
  TactusPcm *pcm = tactus_document_get_pcm (document);
  Shape shape = { (int)geometry->waveform_width * scale, (int)geometry->height * scale,
                  geometry->pixels_per_s * scale, as_spectrogram && pcm != NULL };
  gint64 bottom_row = llround (geometry->bottom_s * shape.rows_per_s);

  if (peaks == NULL || tactus_peaks_get_rate (peaks) == 0 || shape.width < 8 || shape.height < 1)
    return;
  if (waveform->texture == NULL || shape.width != waveform->shape.width
      || shape.height != waveform->shape.height || shape.rows_per_s != waveform->shape.rows_per_s
      || shape.as_spectrogram != waveform->shape.as_spectrogram)
    {
      tactus_waveform_invalidate (waveform);
      waveform->shape = shape;
      mix_shades (waveform, palette);
      if (shape.as_spectrogram)
        waveform->spectrum = tactus_spectrum_new (pcm, shape.width);
    }
  if (waveform->texture == NULL || bottom_row != waveform->bottom_row)
    paint_rows (waveform, bottom_row, peaks);
  gtk_snapshot_append_texture (snapshot, waveform->texture,
                               &GRAPHENE_RECT_INIT ((float)geometry->waveform_x, 0,
                                                    (float)shape.width / (float)scale,
                                                    (float)shape.height / (float)scale));
}
