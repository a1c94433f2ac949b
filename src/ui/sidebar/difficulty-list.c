/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/difficulty-list.h"

#include <glib/gi18n.h>

#include "model/commands/difficulties.h"
#include "ui/sidebar/difficulty-fields.h"
#include "ui/sidebar/difficulty-row.h"
#include "ui/sidebar/follow.h"
#include "ui/sidebar/menu-button.h"

/* A file may hold any number of charts. The list shows this many, round the current one. */
#define MAX_ROWS 64

struct _TactusDifficultyList
{
  GtkBox parent_instance;

  GtkListBox *list;
  GtkToggleButton *details_button;
  GtkMenuButton *menu_button;
  GtkWidget *fields; /* NULL until first unfolded. */

  TactusEditor *editor;
  guint first_index; /* Of the chart in the first row. */
};

G_DEFINE_FINAL_TYPE (TactusDifficultyList, tactus_difficulty_list, GTK_TYPE_BOX)

static guint
get_index (TactusEditor *editor, guint chart_id)
{
  guint index = 0;

  tactus_song_find_chart (tactus_editor_get_song (editor), chart_id, &index);
  return index;
}

static guint
get_current_index (TactusEditor *editor)
{
  return get_index (editor, tactus_editor_get_chart (editor)->id);
}

static void
update (TactusDifficultyList *self)
{
  const TactusSong *song = tactus_editor_get_song (self->editor);
  guint current = get_current_index (self->editor), n_rows = MIN (song->charts->len, MAX_ROWS);
  GtkListBoxRow *row;

  self->first_index = MIN (current - MIN (current, MAX_ROWS / 2), song->charts->len - n_rows);
  while ((row = gtk_list_box_get_row_at_index (self->list, (int)n_rows)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < n_rows; i++)
    {
      if (gtk_list_box_get_row_at_index (self->list, (int)i) == NULL)
        gtk_list_box_append (self->list, GTK_WIDGET (tactus_difficulty_row_new (self->editor)));
      row = gtk_list_box_get_row_at_index (self->list, (int)i);
      tactus_difficulty_row_show_chart (TACTUS_DIFFICULTY_ROW (row),
                                        tactus_song_get_chart (song, self->first_index + i));
      if (self->first_index + i == current)
        gtk_list_box_select_row (self->list, row);
    }
}

static void
show_chart_at (TactusEditor *editor, guint index)
{
  tactus_editor_show_chart (editor,
                            tactus_song_get_chart (tactus_editor_get_song (editor), index)->id);
}

static void
on_row_activated (TactusDifficultyList *self, GtkListBoxRow *row)
{
  guint index = self->first_index + (guint)gtk_list_box_row_get_index (row);

  if (index == get_current_index (self->editor))
    gtk_toggle_button_set_active (self->details_button,
                                  !gtk_toggle_button_get_active (self->details_button));
  else
    show_chart_at (self->editor, index);
}

/* The selection's fields come next, and would be pushed out of sight. */
static void
on_selection_changed (TactusDifficultyList *self)
{
  if (tactus_note_list_get_length (tactus_editor_get_selection (self->editor)) > 0
      && gtk_widget_get_focus_child (GTK_WIDGET (self)) == NULL)
    gtk_toggle_button_set_active (self->details_button, FALSE);
}

static void
on_details_toggled (TactusDifficultyList *self)
{
  if (self->fields == NULL)
    {
      self->fields = tactus_difficulty_fields_new (self->editor);
      gtk_box_append (GTK_BOX (self), self->fields);
    }
  gtk_widget_set_visible (self->fields, gtk_toggle_button_get_active (self->details_button));
}

static TactusEditor *
get_editor (gpointer owner)
{
  return TACTUS_DIFFICULTY_LIST (owner)->editor;
}

static guint
count_charts (gpointer owner)
{
  return tactus_editor_get_song (get_editor (owner))->charts->len;
}

static void
edit_details (gpointer owner, int value)
{
  TactusDifficultyList *self = owner;

  tactus_window_show_sidebar_page (tactus_editor_get_window (self->editor), "song");
  gtk_toggle_button_set_active (self->details_button, TRUE);
  gtk_widget_grab_focus (gtk_widget_get_first_child (self->fields));
}

static void
add (gpointer owner, int with_notes)
{
  TactusTarget target = tactus_editor_get_target (get_editor (owner));
  g_autoptr (TactusOutcome) outcome =
      (with_notes ? tactus_command_duplicate_chart : tactus_command_add_chart) (&target);

  if (tactus_editor_apply (get_editor (owner),
                           with_notes ? _ ("Duplicate Difficulty") : _ ("Add Difficulty"), outcome))
    gtk_toggle_button_set_active (TACTUS_DIFFICULTY_LIST (owner)->details_button, TRUE);
}

static void
delete_current (gpointer owner, int value)
{
  TactusTarget target = tactus_editor_get_target (get_editor (owner));
  g_autoptr (TactusOutcome) outcome = tactus_command_delete_chart (&target);

  tactus_editor_apply (get_editor (owner), _ ("Delete Difficulty"), outcome);
}

static void
move (gpointer owner, int n_places)
{
  TactusTarget target = tactus_editor_get_target (get_editor (owner));
  g_autoptr (TactusOutcome) outcome = tactus_command_move_chart (&target, n_places);

  tactus_editor_apply (get_editor (owner), _ ("Reorder Difficulties"), outcome);
}

static gboolean
can_move (gpointer owner, int n_places)
{
  return get_current_index (get_editor (owner)) != (n_places < 0 ? 0 : count_charts (owner) - 1);
}

static gboolean
has_several (gpointer owner, int value)
{
  return count_charts (owner) > 1;
}

static void
show_neighbor (gpointer owner, int step)
{
  show_chart_at (get_editor (owner),
                 (get_current_index (get_editor (owner)) + count_charts (owner) + step)
                     % count_charts (owner));
}

/* Goes up the list from the current chart, and ends with no ghosts. */
static void
cycle_ghosts (gpointer owner, int value)
{
  TactusEditor *editor = get_editor (owner);
  guint current = get_current_index (editor), index = current;

  tactus_song_find_chart (tactus_editor_get_song (editor),
                          (guint)tactus_editor_get_modes (editor)->ghost_chart_id, &index);
  index = (index + count_charts (owner) - 1) % count_charts (owner);
  g_object_set (editor, "ghost-chart-id",
                index == current
                    ? 0
                    : (int)tactus_song_get_chart (tactus_editor_get_song (editor), index)->id,
                NULL);
}

static gboolean
has_random_lanes (gpointer owner, int value)
{
  return tactus_editor_get_chart (get_editor (owner))->random_lanes;
}

static void
toggle_random_lanes (gpointer owner, int value)
{
  TactusEditor *editor = get_editor (owner);
  g_autoptr (TactusSong) song = tactus_song_copy (tactus_editor_get_song (editor));

  tactus_song_get_chart (song, get_current_index (editor))->random_lanes =
      !has_random_lanes (owner, 0);
  tactus_editor_commit (editor, _ ("Random Lanes in Play"), song, NULL);
}

const TactusCommand tactus_difficulty_list_commands[] = {
  { "next-difficulty", N_ ("Next Difficulty"), TACTUS_MENU_DIFFICULTY, 0,
    "<Control>Tab <Control>Page_Down", show_neighbor, has_several, .value = 1 },
  { "previous-difficulty", N_ ("Previous Difficulty"), TACTUS_MENU_DIFFICULTY, 0,
    "<Control><Shift>Tab <Control>Page_Up", show_neighbor, has_several, .value = -1 },
  { "cycle-ghosts", N_ ("Show Another as Ghosts"), TACTUS_MENU_DIFFICULTY, 0, "g", cycle_ghosts,
    has_several },
  { "add-difficulty", N_ ("Add Difficulty"), TACTUS_MENU_DIFFICULTY, 1, NULL, add, .value = FALSE },
  { "duplicate-difficulty", N_ ("Duplicate Difficulty"), TACTUS_MENU_DIFFICULTY, 1, NULL, add,
    .value = TRUE },
  { "edit-difficulty", N_ ("Edit Difficulty"), TACTUS_MENU_DIFFICULTY, 1, "F2", edit_details },
  { "toggle-random-lanes", N_ ("Random Lanes in Play"), TACTUS_MENU_DIFFICULTY, 1, NULL,
    toggle_random_lanes, NULL, has_random_lanes },
  { "move-difficulty-up", N_ ("Move Difficulty Up"), TACTUS_MENU_DIFFICULTY, 2, NULL, move,
    can_move, .value = -1 },
  { "move-difficulty-down", N_ ("Move Difficulty Down"), TACTUS_MENU_DIFFICULTY, 2, NULL, move,
    can_move, .value = 1 },
  { "delete-difficulty", N_ ("Delete Difficulty"), TACTUS_MENU_DIFFICULTY, 2, NULL, delete_current,
    has_several },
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
tactus_difficulty_list_new (TactusEditor *editor)
{
  TactusDifficultyList *self = g_object_new (TACTUS_TYPE_DIFFICULTY_LIST, NULL);

  tactus_follow_editor (self, &self->editor, editor, G_CALLBACK (update));
  g_signal_connect_object (editor, "notify::ghost-chart-id", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  tactus_window_bind_commands (tactus_editor_get_window (editor), tactus_difficulty_list_commands,
                               self);
  update (self);
  return GTK_WIDGET (self);
}
