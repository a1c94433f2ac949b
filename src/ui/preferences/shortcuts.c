/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "ui/preferences/preferences.h"

/* GtkShortcutsWindow takes its children from GtkBuilder alone, so they are written out as XML. */

static void
append_property (GString *xml, const char *name, const char *value)
{
  g_autofree char *escaped = g_markup_escape_text (value, -1);

  g_string_append_printf (xml, "<property name='%s'>%s</property>", name, escaped);
}

static void
append_shortcut (GString *xml, const char *title, const char *keys)
{
  g_string_append (xml, "<child><object class='GtkShortcutsShortcut'>");
  append_property (xml, "title", title);
  append_property (xml, "accelerator", keys);
  g_string_append (xml, "</object></child>");
}

static void
append_group (GString *xml, GPtrArray *commands, TactusMenu menu, GSettings *settings)
{
  g_autoptr (GString) shortcuts = g_string_new (NULL);

  if (menu == TACTUS_MENU_NOTES)
    append_shortcut (shortcuts, _ ("Toggle a note in that lane, or record"), "1...9 0");
  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = g_ptr_array_index (commands, i);
      g_auto (GStrv) keys = tactus_command_dup_keys (command, settings);

      if (command->menu == menu && keys[0] != NULL)
        append_shortcut (shortcuts, tactus_command_get_label (command), keys[0]);
    }
  if (shortcuts->len == 0)
    return;
  g_string_append (xml, "<child><object class='GtkShortcutsGroup'>");
  append_property (xml, "title", tactus_menu_get_title (menu));
  g_string_append_printf (xml, "%s</object></child>", shortcuts->str);
}

void
tactus_shortcuts_show (gpointer window, int value)
{
  g_autoptr (GPtrArray) commands = tactus_commands_list ();
  g_autoptr (GString) xml =
      g_string_new ("<interface><object class='GtkShortcutsWindow' id='window'>"
                    "<child><object class='GtkShortcutsSection'>");

  append_property (xml, "section-name", "shortcuts");
  append_property (xml, "max-height", "14");
  for (TactusMenu menu = 0; menu < TACTUS_N_MENUS; menu++)
    append_group (xml, commands, menu, tactus_window_get_settings (window));
  g_string_append (xml, "</object></child></object></interface>");

  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_string (xml->str, -1);
  GObject *dialog = gtk_builder_get_object (builder, "window");

  g_object_set (dialog, "transient-for", window, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}
