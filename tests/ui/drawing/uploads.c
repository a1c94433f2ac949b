/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/drawing/uploads.h"

#include "ui/driver.h"

static void
count_texture (UploadCount *count, GdkTexture *texture)
{
  count->n_textures++;
  count->n_new_textures += g_object_get_data (G_OBJECT (texture), "counted") == NULL;
  g_object_set_data (G_OBJECT (texture), "counted", GINT_TO_POINTER (TRUE));
}

static void
add_children (GPtrArray *nodes, GskRenderNode *node)
{
  static const struct
  {
    GskRenderNodeType type;
    GskRenderNode *(*get_child) (const GskRenderNode *node);
  } parents[] = {
    { GSK_TRANSFORM_NODE, gsk_transform_node_get_child },
    { GSK_OPACITY_NODE, gsk_opacity_node_get_child },
    { GSK_COLOR_MATRIX_NODE, gsk_color_matrix_node_get_child },
    { GSK_REPEAT_NODE, gsk_repeat_node_get_child },
    { GSK_CLIP_NODE, gsk_clip_node_get_child },
    { GSK_ROUNDED_CLIP_NODE, gsk_rounded_clip_node_get_child },
    { GSK_SHADOW_NODE, gsk_shadow_node_get_child },
    { GSK_BLEND_NODE, gsk_blend_node_get_bottom_child },
    { GSK_BLEND_NODE, gsk_blend_node_get_top_child },
    { GSK_CROSS_FADE_NODE, gsk_cross_fade_node_get_start_child },
    { GSK_CROSS_FADE_NODE, gsk_cross_fade_node_get_end_child },
    { GSK_BLUR_NODE, gsk_blur_node_get_child },
    { GSK_DEBUG_NODE, gsk_debug_node_get_child },
  };
  GskRenderNodeType type = gsk_render_node_get_node_type (node);

  for (guint i = 0; type == GSK_CONTAINER_NODE && i < gsk_container_node_get_n_children (node); i++)
    g_ptr_array_add (nodes, gsk_container_node_get_child (node, i));
  for (gsize i = 0; i < G_N_ELEMENTS (parents); i++)
    if (parents[i].type == type)
      g_ptr_array_add (nodes, parents[i].get_child (node));
}

void
upload_count_add_frame (UploadCount *count, GskRenderNode *frame)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new ();

  count->n_frames++;
  g_ptr_array_add (nodes, frame);
  for (guint i = 0; i < nodes->len; i++)
    {
      GskRenderNode *node = nodes->pdata[i];
      GskRenderNodeType type = gsk_render_node_get_node_type (node);

      count->n_cairo_nodes += type == GSK_CAIRO_NODE;
      count->n_gradients += type == GSK_LINEAR_GRADIENT_NODE;
      if (type == GSK_TEXTURE_NODE)
        count_texture (count, gsk_texture_node_get_texture (node));
      add_children (nodes, node);
    }
}

typedef struct
{
  GtkWidget *window;
  UploadCount count;
} Watch;

/* The widgets still hold the nodes that were just painted, so nothing is drawn a second time. */
static void
on_after_paint (Watch *watch)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  gtk_widget_snapshot_child (watch->window, gtk_window_get_child (GTK_WINDOW (watch->window)),
                             snapshot);

  g_autoptr (GskRenderNode) frame = gtk_snapshot_free_to_node (snapshot);

  upload_count_add_frame (&watch->count, frame);
}

UploadCount
upload_count_window (GtkWindow *window, guint n_frames)
{
  Watch watch = { GTK_WIDGET (window) };
  GdkFrameClock *clock = gtk_widget_get_frame_clock (watch.window);
  gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_after_paint), &watch);

  DRIVER_WAIT (watch.count.n_frames >= n_frames);
  g_signal_handler_disconnect (clock, handler);
  return watch.count;
}
