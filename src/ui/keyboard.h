/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* What a US keyboard has at that place, unshifted, for the digits, letters, punctuation and Space;
 * else 0. Unlike a keyval, it is the same at a key's press and at its release. */
guint tactus_keyboard_get_physical_keyval (guint keycode);
/* The reverse, or 0. */
guint tactus_keyboard_get_keycode (guint physical_keyval);

/* Switches off a container's built-in shortcuts, which would come before the window's commands. */
void tactus_keyboard_drop_own_keys (GtkWidget *widget);
