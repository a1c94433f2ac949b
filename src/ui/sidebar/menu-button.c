/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/sidebar/menu-button.h"

#include "ui/commands.h"

static GMenuModel *
new_section (const char *text)
{
  g_auto (GStrv) names = g_strsplit (text, " ", -1);
  GMenu *section = g_menu_new ();

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *action = g_strconcat ("win.", names[i], NULL);

      g_menu_append (section, tactus_command_get_label (tactus_commands_find (names[i])), action);
    }
  return G_MENU_MODEL (section);
}

static void
create_menu (GtkMenuButton *button, gpointer user_data)
{
  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  g_auto (GStrv) sections = g_strsplit (user_data, " | ", -1);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; sections[i] != NULL; i++)
    {
      g_autoptr (GMenuModel) section = new_section (sections[i]);

      g_menu_append_section (menu, NULL, section);
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

void
tactus_menu_button_offer (GtkMenuButton *button, const char *names)
{
  gtk_menu_button_set_create_popup_func (button, create_menu, (gpointer)names, NULL);
}
