/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Lists every command with its keys, and rebinds them. */
#include "config.h"

#include <glib/gi18n.h>

#include "platform/key-codes.h"
#include "ui/preferences/pages.h"
#include "ui/widgets/keyboard.h"
#include "ui/widgets/message.h"
#include "ui/widgets/toast.h"

typedef struct
{
  const TactusRegistry *registry;
  const TactusCommand *command;
  GSettings *settings;
  GtkLabel *label;
} Row;

static void
free_row (gpointer data)
{
  Row *row = data;

  g_object_unref (row->settings);
  g_free (row);
}

static Row *
get_row (gpointer widget)
{
  return g_object_get_data (widget, "row");
}

static void
show_keys (GtkWidget *widget)
{
  const Row *row = get_row (widget);
  g_auto (GStrv) keys = tactus_command_dup_keys (row->command, row->settings);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; keys[i] != NULL; i++)
    {
      guint keyval;
      GdkModifierType modifiers;
      g_autofree char *label = gtk_accelerator_parse (keys[i], &keyval, &modifiers)
                                   ? gtk_accelerator_get_label (keyval, modifiers)
                                   : NULL;

      if (label != NULL)
        g_string_append_printf (text, "%s%s", text->len > 0 ? "  ·  " : "", label);
    }
  gtk_label_set_text (row->label, text->str);
}

/* Returns whether the command had the key. */
static gboolean
take_key_from (const TactusCommand *command, GSettings *settings, guint keyval,
               GdkModifierType modifiers)
{
  g_auto (GStrv) keys = tactus_command_dup_keys (command, settings);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  for (guint i = 0; keys[i] != NULL; i++)
    {
      guint own_keyval;
      GdkModifierType own_modifiers;

      if (!gtk_accelerator_parse (keys[i], &own_keyval, &own_modifiers) || own_keyval != keyval
          || own_modifiers != modifiers)
        g_ptr_array_add (kept, keys[i]);
    }
  if (kept->len == g_strv_length (keys))
    return FALSE;
  g_ptr_array_add (kept, NULL);
  tactus_command_set_keys (command, settings, (const char *const *)kept->pdata);
  return TRUE;
}

static void
rebind (const Row *row, guint keyval, GdkModifierType modifiers)
{
  const GPtrArray *commands = row->registry->commands;
  g_autofree char *key = gtk_accelerator_name (keyval, modifiers);

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *other = g_ptr_array_index (commands, i);

      if (other == row->command || !take_key_from (other, row->settings, keyval, modifiers))
        continue;

      g_autofree char *text =
          /* Translators: %s is the command that had this shortcut before. */
          g_strdup_printf (_ ("The key was taken from “%s”"), tactus_command_get_label (other));

      tactus_toast_show (ADW_TOAST_OVERLAY (gtk_widget_get_ancestor (GTK_WIDGET (row->label),
                                                                     ADW_TYPE_TOAST_OVERLAY)),
                         text, NULL, NULL);
    }
  tactus_command_set_keys (row->command, row->settings, (const char *[]){ key, NULL });
}

static gboolean
on_key_pressed (GtkEventController *controller, guint keyval, guint keycode, GdkModifierType state,
                const Row *row)
{
  GdkEvent *event = gtk_event_controller_get_current_event (controller);
  GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask ();
  guint physical_keyval = tactus_key_code_to_us_character (keycode);

  /* These work the dialog's own buttons. */
  if (gdk_key_event_is_modifier (event)
      || (modifiers == 0
          && (keyval == GDK_KEY_Escape || keyval == GDK_KEY_Tab || keyval == GDK_KEY_Return)))
    return GDK_EVENT_PROPAGATE;

  if ((row->command->flags & TACTUS_COMMAND_PHYSICAL) != 0 && physical_keyval != 0)
    keyval = physical_keyval;
  else
    gdk_key_event_get_match (event, &keyval, &modifiers);
  rebind (row, gdk_keyval_to_lower (keyval), modifiers);
  gtk_window_close (GTK_WINDOW (gtk_event_controller_get_widget (controller)));
  return GDK_EVENT_STOP;
}

static void
on_answered (const char *id, gpointer user_data)
{
  const Row *row = user_data;

  if (g_str_equal (id, "none"))
    tactus_command_set_keys (row->command, row->settings, (const char *[]){ NULL });
  if (g_str_equal (id, "default"))
    tactus_command_set_keys (row->command, row->settings, NULL);
}

static void
ask_for_key (GtkWidget *widget)
{
  const TactusAnswer answers[] = { { "cancel", _ ("_Cancel") },
                                   { "none", _ ("_No Shortcut") },
                                   { "default", _ ("_Default") },
                                   { NULL } };
  Row *row = get_row (widget);
  GtkWindow *dialog = tactus_message_ask (
      GTK_WINDOW (gtk_widget_get_root (widget)), tactus_command_get_label (row->command),
      _ ("Press the new shortcut."), NULL, answers, on_answered, row, NULL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  /* From GTK 4.18, a dialog otherwise keeps its keys from the window around it. */
  gtk_event_controller_set_propagation_limit (keys, GTK_LIMIT_NONE);
  g_signal_connect (keys, "key-pressed", G_CALLBACK (on_key_pressed), row);
  gtk_widget_add_controller (GTK_WIDGET (dialog), keys);
}

static GtkWidget *
new_row (const TactusRegistry *registry, const TactusCommand *command, GSettings *settings)
{
  GtkWidget *widget =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);
  Row *row = g_new (Row, 1);

  *row = (Row){ registry, command, g_object_ref (settings), GTK_LABEL (gtk_label_new (NULL)) };
  g_object_set_data_full (G_OBJECT (widget), "row", row, free_row);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (widget), tactus_command_get_label (command));
  gtk_widget_add_css_class (GTK_WIDGET (row->label), "dim-label");
  gtk_widget_add_css_class (GTK_WIDGET (row->label), "key-names");
  adw_action_row_add_suffix (ADW_ACTION_ROW (widget), GTK_WIDGET (row->label));
  g_signal_connect (widget, "activated", G_CALLBACK (ask_for_key), NULL);
  g_signal_connect_object (settings, "changed::shortcuts", G_CALLBACK (show_keys), widget,
                           G_CONNECT_SWAPPED);
  show_keys (widget);
  return widget;
}

static void
reset_all (GSettings *settings)
{
  g_settings_reset (settings, "shortcuts");
}

AdwPreferencesPage *
tactus_keys_page_new (const TactusRegistry *registry, GSettings *settings)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Shortcuts"),
                                           "icon-name", "input-keyboard-symbolic", NULL);

  for (TactusMenu menu = 0; menu < TACTUS_N_MENUS; menu++)
    {
      g_autoptr (GPtrArray) commands = tactus_registry_list_menu (registry, menu);
      g_autofree char *title = g_markup_escape_text (tactus_menu_get_title (menu), -1);
      AdwPreferencesGroup *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);

      for (guint i = 0; i < commands->len; i++)
        adw_preferences_group_add (group,
                                   new_row (registry, g_ptr_array_index (commands, i), settings));
      if (menu == 0)
        {
          GtkWidget *reset = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Reset All Shortcuts"),
                                           "valign", GTK_ALIGN_CENTER, NULL);

          g_signal_connect_object (reset, "clicked", G_CALLBACK (reset_all), settings,
                                   G_CONNECT_SWAPPED);
          adw_preferences_group_set_header_suffix (group, reset);
        }
      adw_preferences_page_add (page, group);
    }
  return page;
}
