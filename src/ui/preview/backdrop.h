/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* A song's jacket, blurred and dimmed to lie behind the lanes. Emits "loaded" when it is ready. */
#define TACTUS_TYPE_BACKDROP (tactus_backdrop_get_type ())
G_DECLARE_FINAL_TYPE (TactusBackdrop, tactus_backdrop, TACTUS, BACKDROP, GObject)

/* Reads the picture on a worker. With a NULL path, or one that cannot be read, it stays empty. */
TactusBackdrop *tactus_backdrop_new (const char *path);
const char *tactus_backdrop_get_path (TactusBackdrop *self);
/* Covers the area, and reaches past it on two sides. */
void tactus_backdrop_paint (TactusBackdrop *self, GtkSnapshot *snapshot, double width,
                            double height);
