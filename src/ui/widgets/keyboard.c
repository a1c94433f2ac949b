/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/keyboard.h"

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

GStrv
tactus_command_dup_keys (const TactusCommand *command, GSettings *settings)
{
  g_autoptr (GVariant) rebound = g_settings_get_value (settings, "shortcuts");
  GStrv keys;

  if (g_variant_lookup (rebound, command->name, "^as", &keys))
    return keys;
  return g_strsplit (command->keys != NULL ? command->keys : "", " ", -1);
}

char *
tactus_command_dup_key_label (const TactusCommand *command, GSettings *settings)
{
  g_auto (GStrv) keys = tactus_command_dup_keys (command, settings);
  guint keyval;
  GdkModifierType modifiers;

  if (keys[0] == NULL || !gtk_accelerator_parse (keys[0], &keyval, &modifiers))
    return NULL;
  return gtk_accelerator_get_label (keyval, modifiers);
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

typedef struct
{
  TactusTypingFunc func;
  gpointer data;
} TypingWatch;

static void
on_preedit_changed (GtkEditable *text, const char *preedit, const TypingWatch *watch)
{
  g_autofree char *before = gtk_editable_get_chars (text, 0, gtk_editable_get_position (text));
  g_autofree char *whole =
      g_strconcat (before, preedit, gtk_editable_get_text (text) + strlen (before), NULL);

  watch->func (whole, watch->data);
}

static void
on_text_changed (GtkEditable *text, const TypingWatch *watch)
{
  watch->func (gtk_editable_get_text (text), watch->data);
}

void
tactus_keyboard_watch_typing (GtkEditable *entry, TactusTypingFunc func, gpointer data)
{
  GtkEditable *text = gtk_editable_get_delegate (entry);
  TypingWatch *watch = g_new (TypingWatch, 1);

  *watch = (TypingWatch){ func, data };
  g_object_set_data_full (G_OBJECT (text), "tactus-typing-watch", watch, g_free);
  g_signal_connect (text, "preedit-changed", G_CALLBACK (on_preedit_changed), watch);
  g_signal_connect (text, "changed", G_CALLBACK (on_text_changed), watch);
}
