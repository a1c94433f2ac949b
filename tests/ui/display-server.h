/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* What the driver needs from the display server that tests/ui/with-display has started. The input
 * functions only queue their request; gdk_display_sync() sends it. */
typedef struct
{
  /* Called once, after GTK has opened the display. */
  void (*connect) (void);
  /* Runs the main loop until GTK has taken every event that has arrived. */
  void (*handle_events) (void);
  /* Whether key events go to the window. */
  gboolean (*has_focus) (GtkWindow *window);
  void (*give_focus) (GtkWindow *window);
  /* Moves the pointer to a point in the coordinates of the surface. */
  void (*move_pointer) (GdkSurface *surface, double x, double y);
  /* Buttons are numbered as in driver_button(). */
  void (*send_button) (guint button, gboolean down);
  /* Presses or releases the key that has `keyval` on it in the US layout. */
  void (*send_key) (guint keyval, gboolean down);
  /* Writes the screen to the PNG file named by $1, as a shell command. */
  const char *screenshot_command;
} DisplayServer;

extern const DisplayServer display_server_x11;
extern const DisplayServer display_server_wayland;
