/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/actions.h"

#include "ui/keyboard.h"

typedef struct
{
  TactusActions *actions;
  const TactusCommand *command;
  gpointer owner;
  GSimpleAction *action;
} Binding;

struct TactusActions
{
  GActionMap *map;
  GSettings *settings;
  GHashTable *bindings; /* By command. */
};

static void
free_binding (gpointer data)
{
  Binding *binding = data;

  g_signal_handlers_disconnect_by_data (binding->action, binding);
  g_object_unref (binding->action);
  g_free (binding);
}

TactusActions *
tactus_actions_new (GActionMap *map, GSettings *settings)
{
  TactusActions *actions = g_new0 (TactusActions, 1);

  actions->map = map;
  actions->settings = g_object_ref (settings);
  actions->bindings = g_hash_table_new_full (NULL, NULL, NULL, free_binding);
  return actions;
}

void
tactus_actions_free (TactusActions *actions)
{
  g_hash_table_unref (actions->bindings);
  g_object_unref (actions->settings);
  g_free (actions);
}

static gboolean
is_enabled (const Binding *binding)
{
  const TactusCommand *command = binding->command;

  return command->is_enabled == NULL || command->is_enabled (binding->owner, command->value);
}

static void
refresh_binding (Binding *binding)
{
  const TactusCommand *command = binding->command;

  g_simple_action_set_enabled (binding->action, is_enabled (binding));
  if (command->is_checked != NULL)
    g_simple_action_set_state (binding->action, g_variant_new_boolean (command->is_checked (
                                                    binding->owner, command->value)));
}

void
tactus_actions_refresh (TactusActions *actions)
{
  GHashTableIter iter;
  gpointer binding;

  g_hash_table_iter_init (&iter, actions->bindings);
  while (g_hash_table_iter_next (&iter, NULL, &binding))
    refresh_binding (binding);
}

static void
activate (Binding *binding)
{
  /* The command may close the window, which frees the binding. The reference keeps the actions. */
  TactusActions *actions = binding->actions;
  G_GNUC_UNUSED g_autoptr (GActionMap) map = g_object_ref (actions->map);

  if (!is_enabled (binding))
    return;
  binding->command->activate (binding->owner, binding->command->value);
  tactus_actions_refresh (actions);
}

void
tactus_actions_unbind_all (TactusActions *actions)
{
  g_hash_table_remove_all (actions->bindings);
}

void
tactus_actions_bind (TactusActions *actions, const TactusCommand *table, gpointer owner)
{
  for (const TactusCommand *command = table; command->name != NULL; command++)
    {
      Binding *binding = g_new (Binding, 1);
      GVariant *state = command->is_checked != NULL ? g_variant_new_boolean (FALSE) : NULL;

      *binding =
          (Binding){ actions, command, owner,
                     state != NULL ? g_simple_action_new_stateful (command->name, NULL, state)
                                   : g_simple_action_new (command->name, NULL) };
      g_signal_connect_swapped (binding->action, "activate", G_CALLBACK (activate), binding);
      g_hash_table_insert (actions->bindings, (gpointer)command, binding);
      g_action_map_add_action (actions->map, G_ACTION (binding->action));
    }
}

static GdkKeyMatch
match_key (GdkEvent *event, const char *key, gboolean is_physical, gboolean allow_bare_keys)
{
  guint keyval;
  GdkModifierType modifiers;
  GdkModifierType held =
      gdk_event_get_modifier_state (event) & gtk_accelerator_get_default_mod_mask ();

  if (!gtk_accelerator_parse (key, &keyval, &modifiers))
    return GDK_KEY_MATCH_NONE;
  if (!allow_bare_keys && (modifiers & GDK_CONTROL_MASK) == 0
      && (keyval < GDK_KEY_F1 || keyval > GDK_KEY_F12))
    return GDK_KEY_MATCH_NONE;
  if (is_physical && tactus_keyboard_get_keycode (keyval) != 0)
    return tactus_keyboard_get_keycode (keyval) == gdk_key_event_get_keycode (event)
                   && held == modifiers
               ? GDK_KEY_MATCH_EXACT
               : GDK_KEY_MATCH_NONE;
  return gdk_key_event_matches (event, keyval, modifiers);
}

static gboolean
works_on_notes (const TactusCommand *command)
{
  /* Undo and Redo, which stand above the Edit menu's first section, also take back a field's edit.
   */
  return command->menu >= TACTUS_MENU_EDIT && command->menu <= TACTUS_MENU_TRANSFORM
         && command->section >= 0;
}

gboolean
tactus_actions_handle_key (TactusActions *actions, GdkEvent *event, TactusKeyScope scope,
                           gboolean is_playtesting)
{
  g_autoptr (GPtrArray) commands = tactus_commands_list ();
  GdkKeyMatch best_match = GDK_KEY_MATCH_NONE;
  Binding *best = NULL;
  gboolean is_taken = FALSE;
  gboolean is_dragging =
      (gdk_event_get_modifier_state (event) & (GDK_BUTTON1_MASK | GDK_BUTTON3_MASK)) != 0;
  TactusCommandFlags needed = is_playtesting ? TACTUS_COMMAND_IN_PLAYTEST
                              : is_dragging  ? TACTUS_COMMAND_IN_DRAG
                                             : 0;

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = g_ptr_array_index (commands, i);
      Binding *binding = g_hash_table_lookup (actions->bindings, command);

      if (binding == NULL || (scope == TACTUS_KEYS_TYPING && works_on_notes (command)))
        continue;

      g_auto (GStrv) keys = tactus_command_dup_keys (command, actions->settings);

      for (guint k = 0; keys[k] != NULL; k++)
        {
          GdkKeyMatch match =
              match_key (event, keys[k], (command->flags & TACTUS_COMMAND_PHYSICAL) != 0,
                         scope == TACTUS_KEYS_ALL);

          /* A disabled command still takes its key, or an arrow would move the focus. */
          is_taken |= match != GDK_KEY_MATCH_NONE;
          if (match > best_match && is_enabled (binding) && (command->flags & needed) == needed)
            {
              best_match = match;
              best = binding;
            }
        }
    }
  if (best != NULL)
    activate (best);
  return is_taken;
}
