/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/difficulty-list.h"

#include <glib/gi18n.h>

#include "ui/sidebar/difficulty-fields.h"
#include "ui/sidebar/difficulty-row.h"
#include "ui/widgets/command-menus.h"
#include "ui/widgets/scrolling.h"

/* A file may hold any number of charts. The list shows this many around the current one. */
#define MAX_ROWS 64

struct _TactusDifficultyList
{
  GtkBox parent_instance;

  GtkListBox *list;
  GtkToggleButton *details_button;
  GtkMenuButton *menu_button;
  GtkWidget *fields; /* NULL until first unfolded. */

  TactusSession *session;
  guint first_index; /* Of the chart in the first row. */
};

G_DEFINE_FINAL_TYPE (TactusDifficultyList, tactus_difficulty_list, GTK_TYPE_BOX)

static void
update (TactusDifficultyList *self)
{
  const TactusSong *song = tactus_session_get_song (self->session);
  guint current = tactus_session_get_chart_index (self->session),
        n_rows = MIN (song->charts->len, MAX_ROWS);
  GtkListBoxRow *row;

  self->first_index = MIN (current - MIN (current, MAX_ROWS / 2), song->charts->len - n_rows);
  while ((row = gtk_list_box_get_row_at_index (self->list, (int)n_rows)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < n_rows; i++)
    {
      if (gtk_list_box_get_row_at_index (self->list, (int)i) == NULL)
        gtk_list_box_append (self->list, GTK_WIDGET (tactus_difficulty_row_new (self->session)));
      row = gtk_list_box_get_row_at_index (self->list, (int)i);
      tactus_difficulty_row_show_chart (TACTUS_DIFFICULTY_ROW (row),
                                        tactus_song_get_chart (song, self->first_index + i));
      if (self->first_index + i == current)
        gtk_list_box_select_row (self->list, row);
    }
}

static void
show_chart_at (TactusSession *session, guint index)
{
  tactus_session_show_chart (session,
                             tactus_song_get_chart (tactus_session_get_song (session), index)->id);
}

static void
on_row_activated (TactusDifficultyList *self, GtkListBoxRow *row)
{
  guint index = self->first_index + (guint)gtk_list_box_row_get_index (row);

  if (index == tactus_session_get_chart_index (self->session))
    gtk_toggle_button_set_active (self->details_button,
                                  !gtk_toggle_button_get_active (self->details_button));
  else
    show_chart_at (self->session, index);
}

/* Runs at the start of each frame. GTK scrolls to a widget that gets the focus, but only if it
 * already has a place, which fields that were just unfolded have not. */
static gboolean
scroll_to_fields (GtkWidget *fields, GdkFrameClock *clock, gpointer user_data)
{
  if (!gtk_widget_get_mapped (fields))
    return G_SOURCE_REMOVE;
  if (gtk_widget_get_height (fields) == 0)
    return G_SOURCE_CONTINUE;
  tactus_scroll_into_view (fields);
  return G_SOURCE_REMOVE;
}

static void
on_details_toggled (TactusDifficultyList *self)
{
  if (self->fields == NULL)
    {
      self->fields = tactus_difficulty_fields_new (self->session);
      gtk_box_append (GTK_BOX (self), self->fields);
    }
  gtk_widget_set_visible (self->fields, gtk_toggle_button_get_active (self->details_button));
  gtk_widget_add_tick_callback (self->fields, scroll_to_fields, NULL, NULL);
}

static void
edit_details (gpointer owner, int value)
{
  TactusDifficultyList *self = owner;

  tactus_window_show_page (tactus_window_for_session (self->session), "song");
  gtk_toggle_button_set_active (self->details_button, TRUE);
  gtk_widget_grab_focus (gtk_widget_get_first_child (self->fields));
}

static void
unfold_details (TactusDifficultyList *self)
{
  gtk_toggle_button_set_active (self->details_button, TRUE);
}

const TactusCommand tactus_difficulty_list_commands[] = {
  { "edit-difficulty", N_ ("Edit Difficulty"), TACTUS_MENU_DIFFICULTY, 1, "F2", edit_details },
  { NULL },
};

static void
tactus_difficulty_list_class_init (TactusDifficultyListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sidebar/difficulty-list.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyList, list);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyList, details_button);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyList, menu_button);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
tactus_difficulty_list_init (TactusDifficultyList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  tactus_menu_button_offer (
      self->menu_button,
      "duplicate-difficulty move-difficulty-up move-difficulty-down delete-difficulty");
  g_signal_connect_swapped (self->details_button, "toggled", G_CALLBACK (on_details_toggled), self);
}

GtkWidget *
tactus_difficulty_list_new (TactusSession *session)
{
  TactusDifficultyList *self = g_object_new (TACTUS_TYPE_DIFFICULTY_LIST, NULL);

  self->session = session;
  g_signal_connect_object (session, "song-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "command-done::add-difficulty", G_CALLBACK (unfold_details),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "command-done::duplicate-difficulty",
                           G_CALLBACK (unfold_details), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "notify::ghost-chart-id", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  tactus_window_bind_commands (tactus_window_for_session (session), tactus_difficulty_list_commands,
                               self);
  update (self);
  return GTK_WIDGET (self);
}
