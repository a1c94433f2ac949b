/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/app/actions.h"

#include "platform/key-codes.h"
#include "ui/widgets/command-prompt.h"
#include "ui/widgets/keyboard.h"

/* Marks an action that stands for a command. */
#define OF_COMMAND_KEY "tactus-of-command"
/* On the window: the registry's revision when its actions were last compared with the commands. */
#define REVISION_KEY "tactus-registry-revision"

static gboolean
is_enabled (TactusWindow *window, const TactusCommand *command)
{
  gpointer owner = tactus_window_get_command_owner (window, command);

  return owner != NULL
         && (command->is_enabled == NULL || command->is_enabled (owner, command->value));
}

static void
activate (TactusWindow *window, const TactusCommand *command)
{
  /* The command may close the window. */
  G_GNUC_UNUSED g_autoptr (TactusWindow) held = g_object_ref (window);
  gpointer owner = tactus_window_get_command_owner (window, command);

  if (!is_enabled (window, command))
    return;
  if (command->run != NULL)
    tactus_command_start (tactus_call_new (owner, command->name));
  else
    command->activate (owner, command->value);
  tactus_actions_refresh (window);
}

static void
on_action_activated (GAction *action, GVariant *parameter, TactusWindow *window)
{
  activate (window,
            tactus_registry_find (tactus_window_get_registry (window), g_action_get_name (action)));
}

static GSimpleAction *
ensure_action (TactusWindow *window, const TactusCommand *command)
{
  GAction *existing = g_action_map_lookup_action (G_ACTION_MAP (window), command->name);

  if (existing != NULL)
    return G_SIMPLE_ACTION (existing);

  /* g_simple_action_new() would refuse the underscores that a script's names may have. */
  g_autoptr (GSimpleAction) action =
      command->is_checked != NULL
          ? g_simple_action_new_stateful (command->name, NULL, g_variant_new_boolean (FALSE))
          : g_object_new (G_TYPE_SIMPLE_ACTION, "name", command->name, NULL);

  g_object_set_data (G_OBJECT (action), OF_COMMAND_KEY, window);
  g_signal_connect_object (action, "activate", G_CALLBACK (on_action_activated), window, 0);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
  return action;
}

/* Removes the actions of commands that have left the registry, as a deleted script's do. */
static void
remove_stale_actions (TactusWindow *window)
{
  const TactusRegistry *registry = tactus_window_get_registry (window);

  if (GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (window), REVISION_KEY)) == registry->revision)
    return;

  g_auto (GStrv) names = g_action_group_list_actions (G_ACTION_GROUP (window));

  g_object_set_data (G_OBJECT (window), REVISION_KEY, GUINT_TO_POINTER (registry->revision));
  for (guint i = 0; names[i] != NULL; i++)
    if (tactus_registry_find (registry, names[i]) == NULL
        && g_object_get_data (
               G_OBJECT (g_action_map_lookup_action (G_ACTION_MAP (window), names[i])),
               OF_COMMAND_KEY)
               != NULL)
      g_action_map_remove_action (G_ACTION_MAP (window), names[i]);
}

void
tactus_actions_refresh (TactusWindow *window)
{
  const GPtrArray *commands = tactus_window_get_registry (window)->commands;

  remove_stale_actions (window);
  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = commands->pdata[i];
      gpointer owner = tactus_window_get_command_owner (window, command);

      if (owner == NULL)
        continue;

      GSimpleAction *action = ensure_action (window, command);

      g_simple_action_set_enabled (action, is_enabled (window, command));
      if (command->is_checked != NULL)
        g_simple_action_set_state (
            action, g_variant_new_boolean (command->is_checked (owner, command->value)));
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
  if (is_physical && tactus_key_code_from_us_character (keyval) != 0)
    return tactus_key_code_from_us_character (keyval) == gdk_key_event_get_keycode (event)
                   && held == modifiers
               ? GDK_KEY_MATCH_EXACT
               : GDK_KEY_MATCH_NONE;
  return gdk_key_event_matches (event, keyval, modifiers);
}

/* Whether the command's keys belong to a text field while the user types in one, as Ctrl+A does.
 * Undo and Redo have a negative section, and stay the window's: they take back a field's edit too.
 */
static gboolean
works_on_notes (const TactusCommand *command)
{
  return command->menu >= TACTUS_MENU_EDIT && command->menu <= TACTUS_MENU_SCRIPTS
         && command->section >= 0;
}

/* The flag that a command needs for its keys to work at this moment, or 0. */
static TactusCommandFlags
get_needed_flag (TactusWindow *window, GdkEvent *event)
{
  TactusSession *session = tactus_window_get_session (window);

  if (session != NULL && tactus_session_get_modes (session)->playtesting)
    return TACTUS_COMMAND_IN_PLAYTEST;
  return (gdk_event_get_modifier_state (event) & (GDK_BUTTON1_MASK | GDK_BUTTON3_MASK)) != 0
             ? TACTUS_COMMAND_IN_DRAG
             : 0;
}

/* Every key works while the timeline or the preview has the focus. With the focus on another
 * control, only keys with Ctrl and F1 to F12 do, and in a text field none of those that work on
 * notes. */
gboolean
tactus_actions_handle_key (TactusWindow *window, GdkEvent *event)
{
  const GPtrArray *commands = tactus_window_get_registry (window)->commands;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));
  gboolean allow_bare_keys = focus == NULL || !gtk_widget_get_mapped (focus)
                             || gtk_widget_has_css_class (focus, "takes-keys");
  gboolean is_typing = !allow_bare_keys && GTK_IS_EDITABLE (focus);
  TactusCommandFlags needed = get_needed_flag (window, event);
  GdkKeyMatch best_match = GDK_KEY_MATCH_NONE;
  const TactusCommand *best = NULL;
  gboolean is_taken = FALSE;

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = commands->pdata[i];

      if (tactus_window_get_command_owner (window, command) == NULL
          || (is_typing && works_on_notes (command)))
        continue;

      g_auto (GStrv) keys = tactus_command_dup_keys (command, tactus_window_get_settings (window));

      for (guint k = 0; keys[k] != NULL; k++)
        {
          GdkKeyMatch match = match_key (
              event, keys[k], (command->flags & TACTUS_COMMAND_PHYSICAL) != 0, allow_bare_keys);

          /* A disabled command still takes its key, or an arrow would move the focus. */
          is_taken |= match != GDK_KEY_MATCH_NONE;
          if (match > best_match && is_enabled (window, command)
              && (command->flags & needed) == needed)
            {
              best_match = match;
              best = command;
            }
        }
    }
  if (best != NULL)
    activate (window, best);
  return is_taken;
}
