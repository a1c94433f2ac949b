/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Sends input to the Sway compositor, through a virtual pointer and a virtual keyboard. Both use
 * GTK's own connection, so after one round trip GTK has received the events that they caused. */
#include "ui/display-server.h"

#include <gdk/wayland/gdkwayland.h>
#include <glib/gstdio.h>
#include <linux/input-event-codes.h>
#include <math.h>
#include <unistd.h>
#include <xkbcommon/xkbcommon.h>

/* XKB numbers each key this much higher than the kernel and Wayland do. */
#define XKB_KEYCODE_OFFSET 8
#define WHEEL_STEP 15

/* Debian has no package with the descriptions of these two protocols, from which wayland-scanner
 * would make the tables below. Each table lists an interface's first requests, in order. */
static const struct wl_interface *untyped[5];

enum
{
  POINTER_MOTION_ABSOLUTE = 1,
  POINTER_BUTTON = 2,
  POINTER_FRAME = 4,
  POINTER_AXIS_DISCRETE = 7,
};

static const struct wl_message pointer_requests[] = {
  { "motion", "uff", untyped },   { "motion_absolute", "uuuuu", untyped },
  { "button", "uuu", untyped },   { "axis", "uuf", untyped },
  { "frame", "", untyped },       { "axis_source", "u", untyped },
  { "axis_stop", "uu", untyped }, { "axis_discrete", "uufi", untyped },
};

enum
{
  KEYBOARD_KEYMAP,
  KEYBOARD_KEY,
  KEYBOARD_MODIFIERS,
};

static const struct wl_message keyboard_requests[] = {
  { "keymap", "uhu", untyped },
  { "key", "uuu", untyped },
  { "modifiers", "uuuu", untyped },
};

static const struct wl_message create_request[] = { { "create", "on", untyped } };

typedef struct
{
  struct wl_interface manager; /* Its first request creates the device for a seat. */
  struct wl_interface interface;
  struct wl_proxy *proxy;
} Device;

static Device pointer = {
  { "zwlr_virtual_pointer_manager_v1", 1, 1, create_request },
  { "zwlr_virtual_pointer_v1", 1, G_N_ELEMENTS (pointer_requests), pointer_requests },
};
static Device keyboard = {
  { "zwp_virtual_keyboard_manager_v1", 1, 1, create_request },
  { "zwp_virtual_keyboard_v1", 1, G_N_ELEMENTS (keyboard_requests), keyboard_requests },
};
static struct xkb_state *keyboard_state;

static guint32
get_time_ms (void)
{
  return (guint32)(g_get_monotonic_time () / 1000);
}

static void
on_global (void *data, struct wl_registry *registry, uint32_t name, const char *interface,
           uint32_t version)
{
  Device *device = g_str_equal (interface, pointer.manager.name)    ? &pointer
                   : g_str_equal (interface, keyboard.manager.name) ? &keyboard
                                                                    : NULL;
  GdkSeat *seat = gdk_display_get_default_seat (gdk_display_get_default ());

  if (device != NULL)
    device->proxy = wl_proxy_marshal_constructor (
        wl_registry_bind (registry, name, &device->manager, 1), 0, &device->interface,
        gdk_wayland_seat_get_wl_seat (seat), NULL);
}

static void
on_global_removed (void *data, struct wl_registry *registry, uint32_t name)
{
}

static void
send_keymap (void)
{
  struct xkb_context *context = xkb_context_new (XKB_CONTEXT_NO_ENVIRONMENT_NAMES);
  struct xkb_keymap *keymap = xkb_keymap_new_from_names (
      context, &(struct xkb_rule_names){ .layout = "us" }, XKB_KEYMAP_COMPILE_NO_FLAGS);
  g_autofree char *text = xkb_keymap_get_as_string (keymap, XKB_KEYMAP_FORMAT_TEXT_V1);
  g_autofree char *path = NULL;
  gsize size = strlen (text) + 1;
  int fd = g_file_open_tmp (NULL, &path, NULL);

  g_assert_cmpint (write (fd, text, size), ==, size);
  wl_proxy_marshal (keyboard.proxy, KEYBOARD_KEYMAP, WL_KEYBOARD_KEYMAP_FORMAT_XKB_V1, fd,
                    (uint32_t)size);
  keyboard_state = xkb_state_new (keymap);
  g_unlink (path);
  close (fd);
  xkb_keymap_unref (keymap);
  xkb_context_unref (context);
}

static void
create_devices (void)
{
  static const struct wl_registry_listener listener = { on_global, on_global_removed };
  GdkDisplay *display = gdk_display_get_default ();
  struct wl_registry *registry =
      wl_display_get_registry (gdk_wayland_display_get_wl_display (display));

  wl_registry_add_listener (registry, &listener, NULL);
  gdk_display_sync (display);
  g_assert_nonnull (pointer.proxy);
  g_assert_nonnull (keyboard.proxy);
  send_keymap ();
  /* The first round trip tells GTK of the devices, and the second that it listens to them. */
  gdk_display_sync (display);
  gdk_display_sync (display);
}

static gboolean
set_flag (gpointer flag)
{
  *(gboolean *)flag = TRUE;
  return G_SOURCE_REMOVE;
}

/* GTK has no call that tells whether its queue of events is empty. A callback of slightly lower
 * priority than the queue runs only once it is. */
static void
handle_events (void)
{
  gboolean is_empty = FALSE;

  g_idle_add_full (GDK_PRIORITY_EVENTS + 1, set_flag, &is_empty, NULL);
  while (!is_empty)
    g_main_context_iteration (NULL, TRUE);
}

static gboolean
has_focus (GtkWindow *window)
{
  GdkSurface *surface = gtk_native_get_surface (GTK_NATIVE (window));

  return (gdk_toplevel_get_state (GDK_TOPLEVEL (surface)) & GDK_TOPLEVEL_STATE_FOCUSED) != 0;
}

/* Sway gives the focus to each new window, and back to the one before it when that closes. */
static void
give_focus (GtkWindow *window)
{
}

/* Wayland does not tell a window where it is, so with-display has Sway put each one, without its
 * shadow, in the screen's top left corner. */
static void
move_pointer (GdkSurface *surface, double x, double y)
{
  g_autoptr (GdkMonitor) monitor =
      g_list_model_get_item (gdk_display_get_monitors (gdk_display_get_default ()), 0);
  GdkRectangle screen;
  double shadow_x, shadow_y;

  for (; GDK_IS_POPUP (surface); surface = gdk_popup_get_parent (GDK_POPUP (surface)))
    {
      x += gdk_popup_get_position_x (GDK_POPUP (surface));
      y += gdk_popup_get_position_y (GDK_POPUP (surface));
    }
  gtk_native_get_surface_transform (gtk_native_get_for_surface (surface), &shadow_x, &shadow_y);
  gdk_monitor_get_geometry (monitor, &screen);
  wl_proxy_marshal (pointer.proxy, POINTER_MOTION_ABSOLUTE, get_time_ms (),
                    (uint32_t)MAX (lround (x - shadow_x), 0),
                    (uint32_t)MAX (lround (y - shadow_y), 0), screen.width, screen.height);
  wl_proxy_marshal (pointer.proxy, POINTER_FRAME);
}

static void
send_button (guint button, gboolean down)
{
  static const uint32_t codes[] = { 0, BTN_LEFT, BTN_MIDDLE, BTN_RIGHT };
  int wheel_steps = button == 4 ? -1 : 1;

  if (button < G_N_ELEMENTS (codes))
    wl_proxy_marshal (pointer.proxy, POINTER_BUTTON, get_time_ms (), codes[button], down);
  else if (down)
    wl_proxy_marshal (pointer.proxy, POINTER_AXIS_DISCRETE, get_time_ms (),
                      WL_POINTER_AXIS_VERTICAL_SCROLL, wl_fixed_from_int (WHEEL_STEP * wheel_steps),
                      wheel_steps);
  wl_proxy_marshal (pointer.proxy, POINTER_FRAME);
}

static xkb_keycode_t
find_keycode (guint keyval)
{
  struct xkb_keymap *keymap = xkb_state_get_keymap (keyboard_state);

  for (xkb_level_index_t level = 0; level < 2; level++)
    for (xkb_keycode_t code = XKB_KEYCODE_OFFSET; code < 256; code++)
      {
        const xkb_keysym_t *symbols;

        if (xkb_keymap_key_get_syms_by_level (keymap, code, 0, level, &symbols) > 0
            && symbols[0] == keyval)
          return code;
      }
  g_error ("The keyboard has no key %s", gdk_keyval_name (keyval));
}

/* The compositor does not work out the modifiers of a virtual keyboard from its keys. */
static void
send_key (guint keyval, gboolean down)
{
  xkb_keycode_t code = find_keycode (keyval);

  wl_proxy_marshal (keyboard.proxy, KEYBOARD_KEY, get_time_ms (), code - XKB_KEYCODE_OFFSET, down);
  if (xkb_state_update_key (keyboard_state, code, down ? XKB_KEY_DOWN : XKB_KEY_UP) != 0)
    wl_proxy_marshal (keyboard.proxy, KEYBOARD_MODIFIERS,
                      xkb_state_serialize_mods (keyboard_state, XKB_STATE_MODS_DEPRESSED), 0,
                      xkb_state_serialize_mods (keyboard_state, XKB_STATE_MODS_LOCKED), 0);
}

const DisplayServer display_server_wayland = {
  .connect = create_devices,
  .handle_events = handle_events,
  .has_focus = has_focus,
  .give_focus = give_focus,
  .move_pointer = move_pointer,
  .send_button = send_button,
  .send_key = send_key,
  .screenshot_command = "grim -t ppm - | convert - -trim +repage \"$1\"",
};
