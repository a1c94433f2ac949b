/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Not a GtkShortcutsWindow, which in GTK 4.8 warns as soon as it needs a second page. */
#include "config.h"

#include <glib/gi18n.h>

#include "ui/preferences/pages.h"
#include "ui/widgets/compat.h"
#include "ui/widgets/keyboard.h"

#define N_COLUMNS 3

static void
append_shortcut (GPtrArray *rows, const char *title, const char *keys)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));

  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                     "wrap", TRUE, NULL));
  gtk_box_append (row, tactus_shortcut_label_new (keys));
  g_ptr_array_add (rows, row);
}

/* Returns how many rows it added. */
static guint
append_group (GtkBox *column, TactusWindow *window, TactusMenu menu)
{
  g_autoptr (GPtrArray) commands =
      tactus_registry_list_menu (tactus_window_get_registry (window), menu);
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  if (menu == TACTUS_MENU_NOTES)
    append_shortcut (rows, _ ("Toggle a note in that lane, or record"), "1...0");
  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = g_ptr_array_index (commands, i);
      g_auto (GStrv) keys = tactus_command_dup_keys (command, tactus_window_get_settings (window));

      if (keys[0] != NULL && gtk_accelerator_parse (keys[0], NULL, NULL))
        append_shortcut (rows, tactus_command_get_label (command), keys[0]);
    }
  if (rows->len == 0)
    return 0;

  GtkWidget *heading = g_object_new (GTK_TYPE_LABEL, "label", tactus_menu_get_title (menu),
                                     "xalign", 0.0, "margin-top", 18, NULL);

  gtk_widget_add_css_class (heading, "heading");
  gtk_box_append (column, heading);
  for (guint i = 0; i < rows->len; i++)
    gtk_box_append (column, g_ptr_array_index (rows, i));
  return rows->len + 1;
}

void
tactus_shortcuts_show (TactusWindow *window)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/tactus/Tactus/preferences/shortcuts.ui");
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkBox *columns[N_COLUMNS];
  guint n_rows[N_COLUMNS] = { 0 };

  for (guint i = 0; i < N_COLUMNS; i++)
    {
      columns[i] = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
      gtk_box_append (GTK_BOX (gtk_builder_get_object (builder, "columns")),
                      GTK_WIDGET (columns[i]));
    }
  for (TactusMenu menu = 0; menu < TACTUS_N_MENUS; menu++)
    {
      guint shortest = 0;

      for (guint i = 1; i < N_COLUMNS; i++)
        if (n_rows[i] < n_rows[shortest])
          shortest = i;
      n_rows[shortest] += append_group (columns[shortest], window, menu);
    }
  gtk_window_set_transient_for (dialog, GTK_WINDOW (window));
  gtk_window_present (dialog);
}
