/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/registry.h"

#include <glib/gi18n.h>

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
    [TACTUS_MENU_PATTERNS] = NC_ ("menu", "Patterns"),
    [TACTUS_MENU_SCRIPTS] = NC_ ("menu", "Scripts"),
    [TACTUS_MENU_TOOLS] = NC_ ("menu", "Tool and Snap"),
    [TACTUS_MENU_TIMING] = NC_ ("menu", "Timing"),
    [TACTUS_MENU_SPEED] = NC_ ("menu", "Scroll Speed"),
    [TACTUS_MENU_DIFFICULTY] = NC_ ("menu", "Difficulty"),
    [TACTUS_MENU_GO] = NC_ ("menu", "Go"),
    [TACTUS_MENU_VIEW] = NC_ ("menu", "View"),
    [TACTUS_MENU_PLAY] = NC_ ("menu", "Play"),
    [TACTUS_MENU_REVIEW] = NC_ ("menu", "Review"),
    [TACTUS_MENU_APP] = NC_ ("menu", "General"),
  };

  return g_dpgettext2 (NULL, "menu", titles[menu]);
}

TactusRegistry *
tactus_registry_new (void)
{
  TactusRegistry *registry = g_atomic_rc_box_new0 (TactusRegistry);

  registry->commands = g_ptr_array_new ();
  registry->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  registry->kept = g_ptr_array_new_with_free_func ((GDestroyNotify)g_bytes_unref);
  return registry;
}

static void
add_row (TactusRegistry *registry, const TactusCommand *command)
{
  g_ptr_array_add (registry->commands, (gpointer)command);
  g_hash_table_insert (registry->by_name, (gpointer)command->name, (gpointer)command);
  registry->revision++;
}

TactusRegistry *
tactus_registry_copy (const TactusRegistry *registry)
{
  TactusRegistry *copy = tactus_registry_new ();

  copy->original = g_atomic_rc_box_acquire (registry->original != NULL ? registry->original
                                                                       : (gpointer)registry);
  for (guint i = 0; i < registry->commands->len; i++)
    add_row (copy, registry->commands->pdata[i]);
  return copy;
}

static void
clear_registry (gpointer data)
{
  TactusRegistry *registry = data;

  g_ptr_array_unref (registry->commands);
  g_hash_table_unref (registry->by_name);
  g_ptr_array_unref (registry->kept);
  if (registry->original != NULL)
    g_atomic_rc_box_release_full (registry->original, clear_registry);
}

void
tactus_registry_free (TactusRegistry *registry)
{
  g_atomic_rc_box_release_full (registry, clear_registry);
}

void
tactus_registry_add (TactusRegistry *registry, const TactusCommand *table)
{
  for (const TactusCommand *command = table; command->name != NULL; command++)
    {
      g_return_if_fail (tactus_registry_find (registry, command->name) == NULL);

      add_row (registry, command);
    }
}

void
tactus_registry_remove (TactusRegistry *registry, const TactusCommand *table)
{
  for (const TactusCommand *command = table; command->name != NULL; command++)
    if (g_ptr_array_remove (registry->commands, (gpointer)command))
      {
        g_hash_table_remove (registry->by_name, command->name);
        registry->revision++;
      }
}

void
tactus_registry_keep (TactusRegistry *registry, gpointer data, GDestroyNotify free_data)
{
  g_ptr_array_add (registry->kept, g_bytes_new_with_free_func (NULL, 0, free_data, data));
}

const TactusCommand *
tactus_registry_find (const TactusRegistry *registry, const char *name)
{
  return g_hash_table_lookup (registry->by_name, name);
}

static int
compare_sections (gconstpointer a, gconstpointer b)
{
  return (*(const TactusCommand *const *)a)->section - (*(const TactusCommand *const *)b)->section;
}

GPtrArray *
tactus_registry_list_menu (const TactusRegistry *registry, TactusMenu menu)
{
  GPtrArray *commands = g_ptr_array_new ();

  for (guint i = 0; i < registry->commands->len; i++)
    if (((const TactusCommand *)registry->commands->pdata[i])->menu == menu)
      g_ptr_array_add (commands, registry->commands->pdata[i]);
  g_ptr_array_sort (commands, compare_sections);
  return commands;
}
