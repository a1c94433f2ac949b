/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/commands.h"

#include <glib/gi18n.h>

#include "ui/editing/editing.h"
#include "ui/editor-page.h"
#include "ui/exchange/exchange.h"
#include "ui/files/files.h"
#include "ui/preview/preview.h"
#include "ui/review/review.h"
#include "ui/sync/sync.h"
#include "ui/timeline/timeline.h"
#include "ui/transport/transport.h"
#include "ui/window.h"

static const TactusCommand *const *const parts[] = {
  tactus_files_commands,     tactus_exchange_commands, tactus_editor_page_commands,
  tactus_transport_commands, tactus_preview_commands,  tactus_timeline_commands,
  tactus_editing_commands,   tactus_sync_commands,     tactus_review_commands,
  tactus_window_commands,
};

GPtrArray *
tactus_commands_list (void)
{
  GPtrArray *commands = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    for (const TactusCommand *const *table = parts[i]; *table != NULL; table++)
      for (const TactusCommand *command = *table; command->name != NULL; command++)
        g_ptr_array_add (commands, (gpointer)command);
  return commands;
}

const TactusCommand *
tactus_commands_find (const char *name)
{
  g_autoptr (GPtrArray) commands = tactus_commands_list ();

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = g_ptr_array_index (commands, i);

      if (g_str_equal (command->name, name))
        return command;
    }
  return NULL;
}

const char *
tactus_command_get_label (const TactusCommand *command)
{
  if (command->context != NULL)
    return g_dpgettext2 (NULL, command->context, command->label);
  return _ (command->label);
}

const char *
tactus_menu_get_title (TactusMenu menu)
{
  static const char *const titles[TACTUS_N_MENUS] = {
    [TACTUS_MENU_FILE] = NC_ ("menu", "File"),
    [TACTUS_MENU_EDIT] = NC_ ("menu", "Edit"),
    [TACTUS_MENU_SELECT] = NC_ ("menu", "Select"),
    [TACTUS_MENU_NOTES] = NC_ ("menu", "Notes"),
    [TACTUS_MENU_TRANSFORM] = NC_ ("menu", "Transform"),
    [TACTUS_MENU_TOOLS] = NC_ ("menu", "Tool and Snap"),
    [TACTUS_MENU_TIMING] = NC_ ("menu", "Timing"),
    [TACTUS_MENU_DIFFICULTY] = NC_ ("menu", "Difficulty"),
    [TACTUS_MENU_GO] = NC_ ("menu", "Go"),
    [TACTUS_MENU_VIEW] = NC_ ("menu", "View"),
    [TACTUS_MENU_PLAY] = NC_ ("menu", "Play"),
    [TACTUS_MENU_REVIEW] = NC_ ("menu", "Review"),
    [TACTUS_MENU_APP] = NC_ ("menu", "General"),
  };

  return g_dpgettext2 (NULL, "menu", titles[menu]);
}

GStrv
tactus_command_dup_keys (const TactusCommand *command, GSettings *settings)
{
  g_autoptr (GVariant) rebound = g_settings_get_value (settings, "shortcuts");
  GStrv keys;

  if (g_variant_lookup (rebound, command->name, "^as", &keys))
    return keys;
  return g_strsplit (command->keys != NULL ? command->keys : "", " ", -1);
}

void
tactus_command_set_keys (const TactusCommand *command, GSettings *settings, const char *const *keys)
{
  g_autoptr (GVariant) rebound = g_settings_get_value (settings, "shortcuts");
  GVariantBuilder builder = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{sas}"));
  GVariantIter iter;
  const char *name;
  GVariant *other_keys;

  g_variant_iter_init (&iter, rebound);
  while (g_variant_iter_loop (&iter, "{&s@as}", &name, &other_keys))
    if (!g_str_equal (name, command->name))
      g_variant_builder_add (&builder, "{s@as}", name, other_keys);
  if (keys != NULL)
    g_variant_builder_add (&builder, "{s^as}", command->name, keys);
  g_settings_set_value (settings, "shortcuts", g_variant_builder_end (&builder));
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const TactusCommand *a = *(const TactusCommand *const *)first;
  const TactusCommand *b = *(const TactusCommand *const *)second;

  return a->menu != b->menu ? (int)a->menu - (int)b->menu : a->section - b->section;
}

static void
append_item (GMenu *section, const TactusCommand *command, GSettings *settings,
             gboolean hide_disabled)
{
  g_autofree char *action = g_strconcat ("win.", command->name, NULL);
  g_autoptr (GMenuItem) item = g_menu_item_new (tactus_command_get_label (command), action);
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
append_commands (GMenu *menu, GPtrArray *commands, TactusMenu which, GSettings *settings)
{
  const TactusCommand *last = NULL;
  GMenu *section = NULL;

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = g_ptr_array_index (commands, i);

      if (command->menu != which || (command->flags & TACTUS_COMMAND_UNLISTED) != 0)
        continue;
      if (last == NULL || last->section != command->section)
        section = append_section (menu);
      append_item (section, command, settings, FALSE);
      last = command;
    }
}

GMenuModel *
tactus_commands_new_main_menu (GSettings *settings, gboolean has_editor)
{
  g_autoptr (GPtrArray) commands = tactus_commands_list ();
  GMenu *menu = g_menu_new ();
  GMenu *submenus = has_editor ? append_section (menu) : NULL;

  g_ptr_array_sort (commands, compare_places);
  for (TactusMenu which = 0; has_editor && which < TACTUS_MENU_APP; which++)
    {
      g_autoptr (GMenu) submenu = g_menu_new ();

      append_commands (submenu, commands, which, settings);
      g_menu_append_submenu (submenus, tactus_menu_get_title (which), G_MENU_MODEL (submenu));
    }
  if (!has_editor)
    append_commands (menu, commands, TACTUS_MENU_FILE, settings);
  append_commands (menu, commands, TACTUS_MENU_APP, settings);
  return G_MENU_MODEL (menu);
}

GMenuModel *
tactus_commands_new_context_menu (GSettings *settings)
{
  g_autoptr (GPtrArray) commands = tactus_commands_list ();
  const TactusCommand *last = NULL;
  GMenu *menu = g_menu_new (), *section = NULL;

  g_ptr_array_sort (commands, compare_places);
  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = g_ptr_array_index (commands, i);

      if ((command->flags & TACTUS_COMMAND_CONTEXT) == 0)
        continue;
      if (last == NULL || last->menu != command->menu)
        section = append_section (menu);
      append_item (section, command, settings, TRUE);
      last = command;
    }
  return G_MENU_MODEL (menu);
}
