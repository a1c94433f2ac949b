/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/paint.h"

#include <math.h>

#include "picture/cairo-drawing.h"

#define MAX_CACHED_LAYOUTS 512
#define MAX_TEXT_CHARS 200
#define PILL_PADDING 8

#define RECT(x, y, width, height) \
  GRAPHENE_RECT_INIT ((float)(x), (float)(y), (float)(width), (float)(height))

void
tactus_paint_rect (GtkSnapshot *snapshot, const GdkRGBA *color, double x, double y, double width,
                   double height)
{
  gtk_snapshot_append_color (snapshot, color, &RECT (x, y, width, height));
}

void
tactus_paint_outline (GtkSnapshot *snapshot, const GdkRGBA *color, double x, double y, double width,
                      double height, double radius, double line_width)
{
  const float line = (float)line_width;
  GskRoundedRect shape;

  gsk_rounded_rect_init_from_rect (&shape, &RECT (x, y, width, height),
                                   (float)fmin (radius, fmin (width, height) / 2));
  gtk_snapshot_append_border (snapshot, &shape, (float[]){ line, line, line, line },
                              (GdkRGBA[]){ *color, *color, *color, *color });
}

void
tactus_paint_rounded (GtkSnapshot *snapshot, const GdkRGBA *color, double x, double y, double width,
                      double height, double radius)
{
  GskRoundedRect shape;

  gsk_rounded_rect_init_from_rect (&shape, &RECT (x, y, width, height),
                                   (float)fmin (radius, fmin (width, height) / 2));
  gtk_snapshot_push_rounded_clip (snapshot, &shape);
  gtk_snapshot_append_color (snapshot, color, &shape.bounds);
  gtk_snapshot_pop (snapshot);
}

static void
fill_polygon (gpointer snapshot, const TactusColor *color, const TactusCorner *corners,
              guint n_corners)
{
  GdkRGBA rgba = tactus_color_to_rgba (color);

  tactus_paint_polygon (snapshot, &rgba, corners, n_corners);
}

static void
draw_symbol_sprite (cairo_t *cr, gconstpointer symbol)
{
  tactus_cairo_fill_symbol (cr, symbol, 0, 0);
}

static void
fill_symbol (gpointer snapshot, const TactusSymbol *symbol, double x, double y)
{
  float radius = 0;

  for (guint i = 0; i < symbol->n_corners; i++)
    radius = fmaxf (radius, fmaxf (fabsf (symbol->corners[i].x), fabsf (symbol->corners[i].y)));
  tactus_paint_sprite (snapshot, x, y, radius, draw_symbol_sprite, symbol,
                       offsetof (TactusSymbol, corners)
                           + symbol->n_corners * sizeof (TactusCorner));
}

static void
fill_box (gpointer snapshot, const TactusColor *color, const TactusRoundedBox *box)
{
  GdkRGBA rgba = tactus_color_to_rgba (color);

  if (box->radius > 0)
    tactus_paint_rounded (snapshot, &rgba, box->x, box->y, box->width, box->height, box->radius);
  else
    tactus_paint_rect (snapshot, &rgba, box->x, box->y, box->width, box->height);
}

static void
outline_box (gpointer snapshot, const TactusColor *color, const TactusRoundedBox *box)
{
  GdkRGBA rgba = tactus_color_to_rgba (color);

  tactus_paint_outline (snapshot, &rgba, box->x, box->y, box->width, box->height, box->radius, 2);
}

/* The sprite of a note's picture. The picture's TactusNoteImage follows it in memory, as a copy,
 * because a profile that is loaded again may put another picture at the same address. */
typedef struct
{
  double width, height, alpha;
} ImageSprite;

static void
draw_image_sprite (cairo_t *cr, gconstpointer data)
{
  const ImageSprite *sprite = data;

  tactus_cairo_draw_image (
      cr, (const TactusNoteImage *)(sprite + 1),
      &(TactusRoundedBox){ -sprite->width / 2, -sprite->height / 2, sprite->width, sprite->height },
      sprite->alpha);
}

static void
draw_image (gpointer snapshot, const TactusNoteImage *image, const TactusRoundedBox *box,
            double alpha)
{
  gsize image_size = sizeof *image + sizeof (guint32) * image->width * image->height;
  g_autofree ImageSprite *sprite = g_malloc (sizeof *sprite + image_size);

  *sprite = (ImageSprite){ round (box->width), round (box->height), alpha };
  memcpy (sprite + 1, image, image_size);
  tactus_paint_sprite (snapshot, box->x + box->width / 2, box->y + box->height / 2,
                       fmax (sprite->width, sprite->height) / 2, draw_image_sprite, sprite,
                       sizeof *sprite + image_size);
}

const TactusSurfaceFuncs tactus_snapshot_funcs = { fill_box, outline_box, fill_polygon, draw_image,
                                                   fill_symbol };

TactusNotePen
tactus_paint_new_note_pen (GtkSnapshot *snapshot, const TactusPalette *palette)
{
  return (TactusNotePen){ &tactus_snapshot_funcs, snapshot, .is_on_light = palette->is_light,
                          .background = tactus_color_from_rgba (&palette->lanes), .alpha = 1 };
}

void
tactus_paint_arrow (GtkSnapshot *snapshot, const GdkRGBA *color, TactusDirection direction,
                    double x, double y, double size)
{
  TactusColor fill = tactus_color_from_rgba (color);

  tactus_surface_fill_arrow (&tactus_snapshot_funcs, snapshot, &fill, direction, x, y, size);
}

static PangoLayout *
new_layout (GtkWidget *widget, const char *text, TactusTextStyle style)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_size_new_absolute (style.size * PANGO_SCALE));
  pango_attr_list_insert (
      attributes, pango_attr_weight_new (style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL));
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  if (style.max_width > 0)
    {
      pango_layout_set_width (layout, style.max_width * PANGO_SCALE);
      pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
    }
  return layout;
}

/* Shaping is most of the cost of text, and most text is the same from frame to frame. */
static PangoLayout *
get_layout (GtkWidget *widget, const char *text, TactusTextStyle style, PangoRectangle *extents)
{
  GHashTable *cache = g_object_get_data (G_OBJECT (widget), "tactus-layouts");
  const char *end = text;

  for (guint i = 0; i < MAX_TEXT_CHARS && *end != '\0'; i++)
    end = g_utf8_next_char (end);

  g_autofree char *shown = g_strndup (text, (gsize)(end - text));
  g_autofree char *key =
      g_strdup_printf ("%d %d %d %s", style.size, style.bold, style.max_width, shown);

  if (cache == NULL)
    {
      cache = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
      g_object_set_data_full (G_OBJECT (widget), "tactus-layouts", cache,
                              (GDestroyNotify)g_hash_table_unref);
    }

  PangoLayout *layout = g_hash_table_lookup (cache, key);

  if (layout == NULL)
    {
      if (g_hash_table_size (cache) >= MAX_CACHED_LAYOUTS)
        g_hash_table_remove_all (cache);
      layout = new_layout (widget, shown, style);
      g_hash_table_insert (cache, g_steal_pointer (&key), layout);
    }
  pango_layout_get_pixel_extents (layout, NULL, extents);
  return layout;
}

double
tactus_paint_text (GtkSnapshot *snapshot, GtkWidget *widget, const char *text,
                   TactusTextStyle style, const GdkRGBA *color, double x, double y)
{
  PangoRectangle extents;
  PangoLayout *layout = get_layout (widget, text, style, &extents);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT ((float)round (x - extents.x - extents.width * style.align),
                                      (float)round (y - extents.height / 2.0)));
  gtk_snapshot_append_layout (snapshot, layout, color);
  gtk_snapshot_restore (snapshot);
  return extents.width;
}

gboolean
tactus_text_fits (GtkWidget *widget, const char *text, TactusTextStyle style)
{
  PangoRectangle extents;

  return !pango_layout_is_ellipsized (get_layout (widget, text, style, &extents));
}

double
tactus_measure_pill (GtkWidget *widget, const char *text, TactusTextStyle style)
{
  PangoRectangle extents;

  get_layout (widget, text, style, &extents);
  return extents.width + 2 * PILL_PADDING;
}

double
tactus_paint_pill (GtkSnapshot *snapshot, GtkWidget *widget, const char *text,
                   TactusTextStyle style, const GdkRGBA *color, const GdkRGBA *ground, double x,
                   double y)
{
  double width = tactus_measure_pill (widget, text, style), height = tactus_get_pill_height (style);
  double left = round (x - width * style.align);
  GdkRGBA tint = { ground->red + (color->red - ground->red) * 0.2F,
                   ground->green + (color->green - ground->green) * 0.2F,
                   ground->blue + (color->blue - ground->blue) * 0.2F, ground->alpha };

  tactus_paint_rounded (snapshot, &tint, left, round (y - height / 2), width, height, height / 2);
  style.align = 0;
  tactus_paint_text (snapshot, widget, text, style, color, left + PILL_PADDING, y);
  return width;
}
