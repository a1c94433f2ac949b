/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sends input through the XTest extension of an X server that has no window manager. */
#include "ui/display-server.h"

#include <X11/extensions/XTest.h>
#include <gdk/x11/gdkx.h>
#include <math.h>

static Display *
get_display (void)
{
  return gdk_x11_display_get_xdisplay (gdk_display_get_default ());
}

static Window
get_x_window (GtkWindow *window)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (window)));
}

static void
turn_on_key_repeat (void)
{
  XAutoRepeatOn (get_display ());
}

static void
handle_events (void)
{
  while (XPending (get_display ()) > 0)
    g_main_context_iteration (NULL, TRUE);
}

static gboolean
has_focus (GtkWindow *window)
{
  Window focus;
  int revert;

  XGetInputFocus (get_display (), &focus, &revert);
  return focus == get_x_window (window);
}

static void
give_focus (GtkWindow *window)
{
  gdk_x11_display_error_trap_push (gdk_display_get_default ());
  XSetInputFocus (get_display (), get_x_window (window), RevertToPointerRoot, CurrentTime);
  gdk_x11_display_error_trap_pop_ignored (gdk_display_get_default ());
}

static void
move_pointer (GdkSurface *surface, double x, double y)
{
  int scale = gdk_surface_get_scale_factor (surface), root_x, root_y;
  Window child;

  /* GTK 4.22 puts a right-to-left window's right edge at 0, for a window manager to correct. */
  if (GDK_IS_TOPLEVEL (surface) && gtk_widget_get_default_direction () == GTK_TEXT_DIR_RTL)
    XMoveWindow (get_display (), gdk_x11_surface_get_xid (surface), 0, 0);
  XTranslateCoordinates (get_display (), gdk_x11_surface_get_xid (surface),
                         DefaultRootWindow (get_display ()), (int)lround (x * scale),
                         (int)lround (y * scale), &root_x, &root_y, &child);
  XTestFakeMotionEvent (get_display (), -1, root_x, root_y, CurrentTime);
}

static void
send_button (guint button, gboolean down)
{
  XTestFakeButtonEvent (get_display (), button, down, CurrentTime);
}

static void
send_key (guint keyval, gboolean down)
{
  KeyCode keycode = XKeysymToKeycode (get_display (), keyval);

  g_assert_cmpuint (keycode, !=, 0);
  XTestFakeKeyEvent (get_display (), keycode, down, CurrentTime);
}

const DisplayServer display_server_x11 = {
  .connect = turn_on_key_repeat,
  .handle_events = handle_events,
  .has_focus = has_focus,
  .give_focus = give_focus,
  .move_pointer = move_pointer,
  .send_button = send_button,
  .send_key = send_key,
  .screenshot_command = "import -window root -trim +repage \"$1\"",
};
