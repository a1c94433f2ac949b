/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/search/result-row.h"

static GtkWidget *
append_label (GtkBox *row, const char *style_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                   "single-line-mode", TRUE, NULL);

  gtk_widget_add_css_class (label, style_class);
  gtk_box_append (row, label);
  return label;
}

void
tactus_result_row_build (GtkBox *row)
{
  append_label (row, "result-title");
  gtk_box_append (row, gtk_image_new_from_icon_name ("object-select-symbolic"));
  gtk_widget_set_hexpand (append_label (row, "result-context"), TRUE);

  GtkWidget *keys = append_label (row, "result-keys");

  gtk_widget_add_css_class (keys, "key-names");
  gtk_label_set_ellipsize (GTK_LABEL (keys), PANGO_ELLIPSIZE_NONE);
  gtk_widget_set_valign (keys, GTK_ALIGN_CENTER);
}

static gboolean
is_checked (const TactusSearchItem *item, TactusWindow *window)
{
  const TactusCommand *command = item->command;

  if (item->type == TACTUS_SEARCH_DIFFICULTY)
    return item->chart_id == tactus_session_get_chart (tactus_window_get_session (window))->id;

  gpointer owner = command != NULL ? tactus_window_get_command_owner (window, command) : NULL;

  return owner != NULL && command->is_checked != NULL
         && command->is_checked (owner, command->value);
}

void
tactus_result_row_fill (GtkBox *row, const TactusSearchItem *item, TactusWindow *window)
{
  GtkWidget *title = gtk_widget_get_first_child (GTK_WIDGET (row));
  GtkWidget *check = gtk_widget_get_next_sibling (title);
  GtkWidget *context = gtk_widget_get_next_sibling (check);
  GtkWidget *keys = gtk_widget_get_next_sibling (context);

  gtk_label_set_text (GTK_LABEL (title), item->title);
  gtk_widget_set_sensitive (title, item->is_enabled);
  gtk_widget_set_visible (check, is_checked (item, window));
  gtk_label_set_text (GTK_LABEL (context), item->context);
  gtk_label_set_text (GTK_LABEL (keys), item->keys != NULL ? item->keys : "");
  gtk_widget_set_visible (keys, item->keys != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, item->title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, item->context, -1);
}
