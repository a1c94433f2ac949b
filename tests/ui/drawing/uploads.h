/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Counts what a GPU renderer has to upload for each frame: every cairo node, and every texture that
 * no earlier frame had. It reads the frame's render nodes. */
typedef struct
{
  guint n_frames;
  guint n_cairo_nodes;
  guint n_new_textures;
  guint n_textures; /* Every use of a texture, new or not. */
  guint n_gradients;
} UploadCount;

/* Adds one frame. The textures that it has are marked, and are not new to any later count. */
void upload_count_add_frame (UploadCount *count, GskRenderNode *frame);
/* Runs the main loop until the window has drawn that many frames, and counts them. Something must
 * keep the window drawing, such as playback. */
UploadCount upload_count_window (GtkWindow *window, guint n_frames);
