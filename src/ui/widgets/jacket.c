/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/widgets/jacket.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/widgets/path-job.h"

/* Sharp at 200 % for every size in use. */
#define TEXTURE_SIZE 192
#define MAX_PIXELS 100e6

struct _TactusJacket
{
  AdwBin parent_instance;

  GtkImage *image;
  int size;
  char *path;
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (TactusJacket, tactus_jacket, ADW_TYPE_BIN)

GdkTexture *
tactus_jacket_load (const char *path, int size, GError **error)
{
  int width = 0, height = 0;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR)
      || gdk_pixbuf_get_file_info (path, &width, &height) == NULL || width < 1 || height < 1
      || (double)width * height > MAX_PIXELS)
    {
      g_autofree char *name = g_filename_display_basename (path);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _ ("“%s” is missing or is not a usable picture"), name);
      return NULL;
    }

  double scale = fmin (1, (double)size / MIN (width, height));
  g_autoptr (GdkPixbuf) whole = gdk_pixbuf_new_from_file_at_scale (
      path, (int)ceil (width * scale), (int)ceil (height * scale), FALSE, error);

  if (whole == NULL)
    return NULL;
  width = gdk_pixbuf_get_width (whole);
  height = gdk_pixbuf_get_height (whole);

  int side = MIN (width, height);
  g_autoptr (GdkPixbuf) square =
      gdk_pixbuf_new_subpixbuf (whole, (width - side) / 2, (height - side) / 2, side, side);
  g_autoptr (GBytes) pixels = gdk_pixbuf_read_pixel_bytes (square);

  return gdk_memory_texture_new (
      side, side, gdk_pixbuf_get_has_alpha (square) ? GDK_MEMORY_R8G8B8A8 : GDK_MEMORY_R8G8B8,
      pixels, gdk_pixbuf_get_rowstride (square));
}

static gpointer
load (const char *path, GCancellable *cancellable, GError **error)
{
  return tactus_jacket_load (path, TEXTURE_SIZE, error);
}

static void
show_icon (TactusJacket *self, const char *name)
{
  gtk_image_set_from_icon_name (self->image, name);
  gtk_image_set_pixel_size (self->image, self->size / 2);
}

static void
on_loaded (gpointer owner, gpointer texture, const GError *error)
{
  TactusJacket *self = owner;

  if (texture == NULL)
    {
      show_icon (self, "dialog-warning-symbolic");
      gtk_widget_set_tooltip_text (GTK_WIDGET (self), error->message);
      return;
    }
  gtk_image_set_from_paintable (self->image, GDK_PAINTABLE (texture));
  gtk_image_set_pixel_size (self->image, self->size);
}

static void
tactus_jacket_finalize (GObject *object)
{
  tactus_job_stop (&TACTUS_JACKET (object)->job);
  g_free (TACTUS_JACKET (object)->path);
  G_OBJECT_CLASS (tactus_jacket_parent_class)->finalize (object);
}

static void
tactus_jacket_class_init (TactusJacketClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = tactus_jacket_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "jacket");
}

static void
tactus_jacket_init (TactusJacket *self)
{
  self->image =
      g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->image));
}

TactusJacket *
tactus_jacket_new (int size)
{
  TactusJacket *self =
      g_object_new (TACTUS_TYPE_JACKET, "width-request", size, "height-request", size, "valign",
                    GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN, NULL);

  self->size = size;
  show_icon (self, "audio-x-generic-symbolic");
  return self;
}

void
tactus_jacket_set_path (TactusJacket *self, const char *path)
{
  static const TactusPathJobKind kind = { load, on_loaded, g_object_unref };

  if (g_strcmp0 (path, self->path) == 0)
    return;
  g_free (self->path);
  self->path = g_strdup (path);
  show_icon (self, "audio-x-generic-symbolic");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), NULL);
  tactus_job_stop (&self->job);
  if (path != NULL)
    tactus_path_job_start (&self->job, &kind, path, self);
}
