/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/command-menus.h"

#include "session/pointer/context-menu.h"
#include "ui/widgets/keyboard.h"

/* A script chooses its command's name and label, and both may contain an underscore. That would be
 * refused in a detailed action name, and would mark a mnemonic in a label. */
static GMenuItem *
new_item (const TactusCommand *command)
{
  g_autofree char *action = g_strconcat ("win.", command->name, NULL);
  g_autoptr (GString) label = g_string_new (tactus_command_get_label (command));

  g_string_replace (label, "_", "__", 0);

  GMenuItem *item = g_menu_item_new (label->str, NULL);

  g_menu_item_set_attribute (item, G_MENU_ATTRIBUTE_ACTION, "s", action);
  return item;
}

static void
append_item (GMenu *section, const TactusCommand *command, GSettings *settings,
             gboolean hide_disabled)
{
  g_autoptr (GMenuItem) item = new_item (command);
  g_auto (GStrv) keys = tactus_command_dup_keys (command, settings);

  if (keys[0] != NULL)
    g_menu_item_set_attribute (item, "accel", "s", keys[0]);
  g_menu_item_set_attribute (item, "hidden-when", "s",
                             hide_disabled ? "action-disabled" : "action-missing");
  g_menu_append_item (section, item);
}

static GMenu *
append_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

static void
append_commands (GMenu *menu, TactusWindow *window, TactusMenu which)
{
  g_autoptr (GPtrArray) commands =
      tactus_registry_list_menu (tactus_window_get_registry (window), which);
  const TactusCommand *last = NULL;
  GMenu *section = NULL;

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = commands->pdata[i];

      if ((command->flags & TACTUS_COMMAND_UNLISTED) != 0)
        continue;
      if (last == NULL || last->section != command->section)
        section = append_section (menu);
      append_item (section, command, tactus_window_get_settings (window), FALSE);
      last = command;
    }
}

GMenuModel *
tactus_main_menu_new (TactusWindow *window)
{
  GMenu *menu = g_menu_new ();
  GMenu *submenus = tactus_window_get_session (window) != NULL ? append_section (menu) : NULL;

  for (TactusMenu which = 0; submenus != NULL && which < TACTUS_MENU_APP; which++)
    {
      g_autoptr (GMenu) submenu = g_menu_new ();

      append_commands (submenu, window, which);
      g_menu_append_submenu (submenus, tactus_menu_get_title (which), G_MENU_MODEL (submenu));
    }
  if (submenus == NULL)
    append_commands (menu, window, TACTUS_MENU_FILE);
  append_commands (menu, window, TACTUS_MENU_APP);
  return G_MENU_MODEL (menu);
}

GMenuModel *
tactus_context_menu_new (TactusWindow *window)
{
  g_autoptr (GPtrArray) commands = tactus_context_menu_list (tactus_window_get_session (window));
  GMenu *menu = g_menu_new ();
  GMenu *section = append_section (menu);

  for (guint i = 0; i < commands->len; i++)
    if (commands->pdata[i] == NULL)
      section = append_section (menu);
    else
      append_item (section, commands->pdata[i], tactus_window_get_settings (window), TRUE);
  return G_MENU_MODEL (menu);
}

static void
create_button_menu (GtkMenuButton *button, gpointer text)
{
  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  const TactusRegistry *registry =
      tactus_window_get_registry (TACTUS_WINDOW (gtk_widget_get_root (GTK_WIDGET (button))));
  g_auto (GStrv) names = g_strsplit (text, " ", -1);
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *section = append_section (menu);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *action = g_strconcat ("win.", names[i], NULL);

      if (g_str_equal (names[i], "|"))
        section = append_section (menu);
      else
        g_menu_append (
            section, tactus_command_get_label (tactus_registry_find (registry, names[i])), action);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
tactus_menu_button_offer (GtkMenuButton *button, const char *names)
{
  gtk_menu_button_set_create_popup_func (button, create_button_menu, (gpointer)names, NULL);
}
