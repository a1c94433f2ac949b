/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/paint-screen.h"

#include <math.h>

/* Once a widget's sprites take this much memory, it forgets them all and draws them afresh. */
#define MAX_SPRITE_BYTES ((gsize)32 * 1024 * 1024)
/* A sprite's hash reads about this many bytes, so a large picture costs no more than a symbol. */
#define HASHED_BYTES 256

typedef struct
{
  TactusSpriteFunc draw;
  double radius;
  gconstpointer data;
  gsize data_size;
} SpriteKey;

typedef struct
{
  SpriteKey key; /* It points to `data`. */
  gpointer data;
  GdkTexture *texture;
} Sprite;

/* What a widget keeps between frames. The snapshot that it is painting holds a reference too. */
typedef struct
{
  TactusScreen screen;
  GHashTable *sprites; /* A set of Sprite, all drawn at the screen's scale. */
  gsize sprite_bytes;
} PaintState;

static GQuark
get_state_quark (void)
{
  return g_quark_from_static_string ("tactus-paint-state");
}

static guint
hash_sprite (gconstpointer pointer)
{
  const SpriteKey *key = pointer;
  const guint8 *bytes = key->data;
  /* An odd step visits every channel of a picture's pixels. */
  gsize step = (key->data_size / HASHED_BYTES) | 1;
  guint hash = (guint)key->radius;

  for (gsize i = 0; i < key->data_size; i += step)
    hash = hash * 33 + bytes[i];
  return hash;
}

static gboolean
sprites_equal (gconstpointer first, gconstpointer second)
{
  const SpriteKey *a = first, *b = second;

  return a->draw == b->draw && a->radius == b->radius && a->data_size == b->data_size
         && memcmp (a->data, b->data, a->data_size) == 0;
}

static void
free_sprite (gpointer pointer)
{
  Sprite *sprite = pointer;

  g_object_unref (sprite->texture);
  g_free (sprite->data);
  g_free (sprite);
}

static void
clear_state (gpointer state)
{
  g_hash_table_unref (((PaintState *)state)->sprites);
}

static void
release_state (gpointer state)
{
  g_rc_box_release_full (state, clear_state);
}

void
tactus_paint_begin_on_screen (GtkSnapshot *snapshot, GObject *owner, const TactusScreen *screen)
{
  PaintState *state = g_object_get_qdata (owner, get_state_quark ());

  if (state == NULL)
    {
      state = g_rc_box_new0 (PaintState);
      state->sprites = g_hash_table_new_full (hash_sprite, sprites_equal, free_sprite, NULL);
      g_object_set_qdata_full (owner, get_state_quark (), state, release_state);
    }
  if (state->screen.scale != screen->scale || state->sprite_bytes > MAX_SPRITE_BYTES)
    {
      g_hash_table_remove_all (state->sprites);
      state->sprite_bytes = 0;
    }
  state->screen = *screen;
  g_object_set_qdata_full (G_OBJECT (snapshot), get_state_quark (), g_rc_box_acquire (state),
                           release_state);
}

/* A surface has a fractional scale from GTK 4.12 on. Looking the property up lets a program that
 * was built against an older GTK use it too. */
static double
get_surface_scale (GdkSurface *surface)
{
  double scale = gdk_surface_get_scale_factor (surface);

  if (g_object_class_find_property (G_OBJECT_GET_CLASS (surface), "scale") != NULL)
    g_object_get (surface, "scale", &scale, NULL);
  return scale;
}

void
tactus_paint_begin (GtkSnapshot *snapshot, GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GskRenderer *renderer = native != NULL ? gtk_native_get_renderer (native) : NULL;
  TactusScreen screen = { .scale = 1 };
  graphene_point_t corner;

  if (renderer != NULL
      && gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (0, 0),
                                   &corner))
    {
      gtk_native_get_surface_transform (native, &screen.origin_x, &screen.origin_y);
      screen.origin_x += corner.x;
      screen.origin_y += corner.y;
      screen.scale = get_surface_scale (gtk_native_get_surface (native));
      screen.has_gpu = !GSK_IS_CAIRO_RENDERER (renderer);
    }
  tactus_paint_begin_on_screen (snapshot, G_OBJECT (widget), &screen);
}

const TactusScreen *
tactus_paint_get_screen (GtkSnapshot *snapshot)
{
  static const TactusScreen plain = { .scale = 1 };
  const PaintState *state = g_object_get_qdata (G_OBJECT (snapshot), get_state_quark ());

  return state != NULL ? &state->screen : &plain;
}

double
tactus_screen_round_x (const TactusScreen *screen, double x)
{
  return round ((screen->origin_x + x) * screen->scale) / screen->scale - screen->origin_x;
}

double
tactus_screen_round_y (const TactusScreen *screen, double y)
{
  return round ((screen->origin_y + y) * screen->scale) / screen->scale - screen->origin_y;
}

/* The texture shares the image's pixels. */
static GdkTexture *
new_texture (cairo_surface_t *image)
{
  int height = cairo_image_surface_get_height (image);
  gsize stride = (gsize)cairo_image_surface_get_stride (image);

  cairo_surface_flush (image);

  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (
      cairo_image_surface_get_data (image), stride * (gsize)height,
      (GDestroyNotify)cairo_surface_destroy, cairo_surface_reference (image));

  return gdk_memory_texture_new (cairo_image_surface_get_width (image), height, GDK_MEMORY_DEFAULT,
                                 pixels, stride);
}

GskRenderNode *
tactus_screen_new_image_node (const TactusScreen *screen, cairo_surface_t *image)
{
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float)cairo_image_surface_get_width (image),
                                               (float)cairo_image_surface_get_height (image));

  if (screen->has_gpu)
    {
      g_autoptr (GdkTexture) texture = new_texture (image);

      return gsk_texture_node_new (texture, &bounds);
    }

  GskRenderNode *node = gsk_cairo_node_new (&bounds);
  cairo_t *cr = gsk_cairo_node_get_draw_context (node);

  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  return node;
}

static Sprite *
draw_sprite (const SpriteKey *key, double scale)
{
  int half_side = (int)ceil (key->radius * scale) + 1;
  cairo_surface_t *image =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, 2 * half_side, 2 * half_side);
  cairo_t *cr = cairo_create (image);
  Sprite *sprite = g_new (Sprite, 1);

  cairo_translate (cr, half_side, half_side);
  cairo_scale (cr, scale, scale);
  key->draw (cr, key->data);
  cairo_destroy (cr);

  *sprite = (Sprite){ *key, g_memdup2 (key->data, key->data_size), new_texture (image) };
  sprite->key.data = sprite->data;
  cairo_surface_destroy (image);
  return sprite;
}

static GdkTexture *
get_sprite_texture (PaintState *state, const SpriteKey *key)
{
  Sprite *sprite = g_hash_table_lookup (state->sprites, key);

  if (sprite == NULL)
    {
      sprite = draw_sprite (key, state->screen.scale);

      gsize side = (gsize)gdk_texture_get_width (sprite->texture);

      state->sprite_bytes += key->data_size + side * side * sizeof (guint32);
      g_hash_table_add (state->sprites, sprite);
    }
  return sprite->texture;
}

void
tactus_paint_sprite (GtkSnapshot *snapshot, double x, double y, double radius,
                     TactusSpriteFunc draw, gconstpointer data, gsize data_size)
{
  PaintState *state = g_object_get_qdata (G_OBJECT (snapshot), get_state_quark ());

  if (!(radius > 0))
    return;
  if (state == NULL || !state->screen.has_gpu)
    {
      float left = (float)floor (x - radius), top = (float)floor (y - radius);
      cairo_t *cr = gtk_snapshot_append_cairo (
          snapshot, &GRAPHENE_RECT_INIT (left, top, (float)ceil (x + radius) - left,
                                         (float)ceil (y + radius) - top));

      cairo_translate (cr, x, y);
      draw (cr, data);
      cairo_destroy (cr);
      return;
    }

  const TactusScreen *screen = &state->screen;
  GdkTexture *texture = get_sprite_texture (state, &(SpriteKey){ draw, radius, data, data_size });
  double side = gdk_texture_get_width (texture) / screen->scale;

  gtk_snapshot_append_texture (
      snapshot, texture,
      &GRAPHENE_RECT_INIT ((float)(tactus_screen_round_x (screen, x) - side / 2),
                           (float)(tactus_screen_round_y (screen, y) - side / 2), (float)side,
                           (float)side));
}
