/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/keyboard.h"

#include <string.h>

/* Keycodes on X11 and Wayland are the kernel's, plus 8. These keyvals are their ASCII codes. */
static const struct
{
  guint first_keycode;
  const char *keys;
} rows[] = {
  { 10, "1234567890-=" },
  { 24, "qwertyuiop[]" },
  { 38, "asdfghjkl;'`" },
  { 51, "\\zxcvbnm,./" },
  { 65, " " },
};

guint
tactus_keyboard_get_physical_keyval (guint keycode)
{
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    if (keycode >= rows[i].first_keycode && keycode - rows[i].first_keycode < strlen (rows[i].keys))
      return (guint)rows[i].keys[keycode - rows[i].first_keycode];
  return 0;
}

guint
tactus_keyboard_get_keycode (guint physical_keyval)
{
  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    for (guint column = 0; rows[i].keys[column] != '\0'; column++)
      if ((guint)rows[i].keys[column] == physical_keyval)
        return rows[i].first_keycode + column;
  return 0;
}

void
tactus_keyboard_drop_own_keys (GtkWidget *widget)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_SHORTCUT_CONTROLLER (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}
