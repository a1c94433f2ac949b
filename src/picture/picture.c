/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "picture/picture.h"

#include "picture/cairo-drawing.h"
#include "picture/picture-column.h"

#include <glib/gi18n.h>
#include <math.h>

static void
append_part (GString *line, const char *part)
{
  if (part != NULL && *part != '\0')
    g_string_append_printf (line, line->len > 0 ? "  ·  %s" : "%s", part);
}

static char *
describe_chart (const TactusSong *song, const TactusChart *chart)
{
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  guint n_notes = tactus_note_list_get_length (chart->notes);
  double bpm =
      tactus_timing_get_main_bpm (timing, tactus_note_list_get_summary (chart->notes)->end_ticks);
  /* Translators: %g is how hard a difficulty is, such as 7. */
  g_autofree char *level = g_strdup_printf (_ ("Level %g"), chart->level);
  /* Translators: %u is a number of notes. */
  g_autofree char *notes = g_strdup_printf (ngettext ("%u note", "%u notes", n_notes), n_notes);
  g_autofree char *tempo = g_strdup_printf (_ ("%g BPM"), round (bpm * 100) / 100);
  GString *line = g_string_new (NULL);

  append_part (line, song->artist);
  append_part (line, chart->name);
  append_part (line, chart->level != 0 ? level : NULL);
  append_part (line, notes);
  append_part (line, tempo);
  append_part (line, chart->author);
  return g_string_free (line, FALSE);
}

/* The kinds of note that the chart has. */
static void
draw_legend (cairo_t *cr, const TactusChart *chart, double y)
{
  static const TactusCairoTextStyle style = { 12, FALSE, TACTUS_PICTURE_COLOR_DIM, 0, 100 };
  const guint *counts = tactus_note_list_get_summary (chart->notes)->n_of_type;
  double x = TACTUS_PICTURE_MARGIN;

  for (int type = 0; type < TACTUS_N_NOTE_TYPES; type++)
    if (counts[type] > 0)
      {
        g_autofree char *text =
            g_strdup_printf ("%s %u", tactus_note_type_get_label (type), counts[type]);
        TactusNotePen pen = tactus_cairo_new_note_pen (cr, x - 1, 25);
        TactusNoteLook look = tactus_note_look_find (NULL, type, NULL);

        tactus_note_pen_draw_point (&pen, &look, (TactusPlacedPoint){ 0, 1, y }, TRUE,
                                    TACTUS_DIRECTION_NONE);
        x += 50 + tactus_cairo_draw_text (cr, &style, x + 30, y, text);
      }
}

static void
draw_header (cairo_t *cr, int width, const TactusSong *song, const TactusChart *chart)
{
  int room = width - 2 * TACTUS_PICTURE_MARGIN;
  TactusCairoTextStyle title_style = { 28, TRUE, TACTUS_PICTURE_COLOR_TEXT, 0, room };
  TactusCairoTextStyle line_style = { 15, FALSE, TACTUS_PICTURE_COLOR_TEXT, 0, room };
  g_autofree char *line = describe_chart (song, chart);

  tactus_cairo_draw_text (cr, &title_style, TACTUS_PICTURE_MARGIN, 38,
                          *song->title != '\0' ? song->title : _ ("Untitled"));
  tactus_cairo_draw_text (cr, &line_style, TACTUS_PICTURE_MARGIN, 72, line);
  draw_legend (cr, chart, 100);
}

static cairo_status_t
append_bytes (void *png, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (png, data, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
tactus_picture_render_png (const TactusSong *song, const TactusChart *chart, GError **error)
{
  g_auto (TactusPictureLayout) layout = { 0 };
  g_autoptr (GByteArray) png = g_byte_array_new ();

  tactus_picture_layout_init (&layout, chart, tactus_song_get_timing (song, chart));

  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, layout.width, layout.height);
  cairo_t *cr = cairo_create (surface);

  tactus_cairo_set_color (cr, TACTUS_PICTURE_COLOR_PAGE, 1);
  cairo_paint (cr);
  draw_header (cr, layout.width, song, chart);
  for (guint i = 0; i < layout.columns->len; i++)
    tactus_picture_draw_column (
        cr, &layout, &g_array_index (layout.columns, TactusPictureColumn, i), song, chart);

  cairo_status_t status = cairo_status (cr);

  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, append_bytes, png);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  if (status != CAIRO_STATUS_SUCCESS)
    {
      /* Translators: %s is the cause. */
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED, _ ("The picture cannot be drawn: %s"),
                   cairo_status_to_string (status));
      return NULL;
    }
  return g_byte_array_free_to_bytes (g_steal_pointer (&png));
}
