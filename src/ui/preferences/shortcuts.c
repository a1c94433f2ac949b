/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The window that lists the keyboard shortcuts. It is not a GtkShortcutsWindow, which in GTK 4.8
 * warns as soon as it needs a second page, and whose search knows no other words for a command. */
#include "config.h"

#include <glib/gi18n.h>

#include "session/search/search-index.h"
#include "ui/preferences/pages.h"
#include "ui/widgets/compat.h"
#include "ui/widgets/keyboard.h"

#define N_COLUMNS 3

typedef struct
{
  TactusSearchIndex *index;
  GHashTable *rows;  /* From each listed TactusCommand to its row. */
  GPtrArray *groups; /* A box for each menu, with its heading and its rows. */
  GtkWidget *no_match_label;
} Shortcuts;

/* The digit keys are not a command, but they are listed and found like one. */
static const TactusCommand digit_keys = { "digit-keys",
                                          N_ ("Toggle a note in that lane, or record"),
                                          TACTUS_MENU_NOTES };

static void
free_shortcuts (gpointer data)
{
  Shortcuts *self = data;

  tactus_search_index_free (self->index);
  g_hash_table_unref (self->rows);
  g_ptr_array_unref (self->groups);
  g_free (self);
}

static void
on_query_changed (const char *query, gpointer data)
{
  Shortcuts *self = data;
  g_autoptr (GPtrArray) found =
      tactus_search_index_find (self->index, query, (const char *const[]){ NULL });
  GHashTableIter iter;
  gpointer row;

  for (guint i = 0; i < self->groups->len; i++)
    gtk_widget_set_visible (self->groups->pdata[i], FALSE);
  g_hash_table_iter_init (&iter, self->rows);
  while (g_hash_table_iter_next (&iter, NULL, &row))
    gtk_widget_set_visible (row, FALSE);
  for (guint i = 0; i < found->len; i++)
    {
      row = g_hash_table_lookup (self->rows, ((TactusSearchItem *)found->pdata[i])->command);
      gtk_widget_set_visible (row, TRUE);
      gtk_widget_set_visible (gtk_widget_get_parent (row), TRUE);
    }
  gtk_widget_set_visible (self->no_match_label, found->len == 0);
}

/* `accelerator` is drawn as keycaps, and `key_label` is the same as searchable text. */
static void
append_row (Shortcuts *self, GtkBox *group, const TactusCommand *command, const char *accelerator,
            const char *key_label)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));

  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", tactus_command_get_label (command),
                                     "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, NULL));
  gtk_box_append (row, tactus_shortcut_label_new (accelerator));
  gtk_box_append (group, GTK_WIDGET (row));
  g_hash_table_insert (self->rows, (gpointer)command, row);
  tactus_search_index_add_command (self->index, command, key_label, TRUE);
}

/* Adds the commands of one menu that have a key. Returns how many lines that took. */
static guint
append_group (Shortcuts *self, GtkBox *column, TactusWindow *window, TactusMenu menu)
{
  GSettings *settings = tactus_window_get_settings (window);
  g_autoptr (GPtrArray) commands =
      tactus_registry_list_menu (tactus_window_get_registry (window), menu);
  GtkBox *group = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  guint n_rows_before = g_hash_table_size (self->rows);

  gtk_box_append (column, GTK_WIDGET (group));
  g_ptr_array_add (self->groups, group);
  gtk_box_append (group, g_object_new (GTK_TYPE_LABEL, "label", tactus_menu_get_title (menu),
                                       "xalign", 0.0, "margin-top", 18, "css-classes",
                                       (const char *[]){ "heading", NULL }, NULL));
  if (menu == digit_keys.menu)
    append_row (self, group, &digit_keys, "1...0", "1 2 3 4 5 6 7 8 9 0");
  for (guint i = 0; i < commands->len; i++)
    {
      g_auto (GStrv) keys = tactus_command_dup_keys (commands->pdata[i], settings);
      g_autofree char *key_label = tactus_command_dup_key_label (commands->pdata[i], settings);

      if (key_label != NULL)
        append_row (self, group, commands->pdata[i], keys[0], key_label);
    }

  guint n_rows = g_hash_table_size (self->rows) - n_rows_before;

  gtk_widget_set_visible (GTK_WIDGET (group), n_rows > 0);
  return n_rows > 0 ? n_rows + 1 : 0;
}

void
tactus_shortcuts_show (TactusWindow *window)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/tactus/Tactus/preferences/shortcuts.ui");
  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkWidget *entry = GTK_WIDGET (gtk_builder_get_object (builder, "search_entry"));
  Shortcuts *self = g_new (Shortcuts, 1);
  GtkBox *columns[N_COLUMNS];
  guint n_lines[N_COLUMNS] = { 0 };

  *self = (Shortcuts){ tactus_search_index_new (NULL), g_hash_table_new (NULL, NULL),
                       g_ptr_array_new (),
                       GTK_WIDGET (gtk_builder_get_object (builder, "no_match_label")) };
  g_object_set_data_full (G_OBJECT (dialog), "tactus-shortcuts", self, free_shortcuts);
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
        if (n_lines[i] < n_lines[shortest])
          shortest = i;
      n_lines[shortest] += append_group (self, columns[shortest], window, menu);
    }
  tactus_keyboard_watch_typing (GTK_EDITABLE (entry), on_query_changed, self);
  gtk_window_set_focus (dialog, entry);
  gtk_window_set_transient_for (dialog, GTK_WINDOW (window));
  gtk_window_present (dialog);
}
