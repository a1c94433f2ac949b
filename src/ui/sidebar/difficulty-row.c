/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/difficulty-row.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"

struct _TactusDifficultyRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *name_label, *counts_label, *level_label;
  GtkToggleButton *ghost_button;

  TactusSession *session;
  guint chart_id;
};

G_DEFINE_FINAL_TYPE (TactusDifficultyRow, tactus_difficulty_row, GTK_TYPE_LIST_BOX_ROW)

static gboolean
is_ghost (TactusDifficultyRow *self)
{
  return tactus_session_get_modes (self->session)->ghost_chart_id == (int)self->chart_id;
}

static void
on_ghost_clicked (TactusDifficultyRow *self)
{
  g_object_set (self->session, "ghost-chart-id", is_ghost (self) ? 0 : (int)self->chart_id, NULL);
}

static void
tactus_difficulty_row_class_init (TactusDifficultyRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sidebar/difficulty-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyRow, counts_label);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyRow, level_label);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyRow, ghost_button);
  gtk_widget_class_bind_template_callback (widget_class, on_ghost_clicked);
}

static void
tactus_difficulty_row_init (TactusDifficultyRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

TactusDifficultyRow *
tactus_difficulty_row_new (TactusSession *session)
{
  TactusDifficultyRow *self = g_object_new (TACTUS_TYPE_DIFFICULTY_ROW, NULL);

  self->session = session;
  return self;
}

void
tactus_difficulty_row_show_chart (TactusDifficultyRow *self, const TactusChart *chart)
{
  const char *name = *chart->name != '\0' ? chart->name : _ ("Untitled");
  guint n_notes = tactus_note_list_get_length (chart->notes);
  g_autofree char *lanes =
      /* Translators: %d is a number of lanes. */
      g_strdup_printf (ngettext ("%d lane", "%d lanes", chart->lanes), chart->lanes);
  g_autofree char *notes = g_strdup_printf (ngettext ("%u note", "%u notes", n_notes), n_notes);
  g_autofree char *counts = g_strjoin (" · ", lanes, notes, NULL);
  g_autofree char *number = tactus_notation_format_number (chart->level, 2);
  /* Translators: short for "level". */
  g_autofree char *level = g_strdup_printf (_ ("Lv %s"), number);

  self->chart_id = chart->id;
  gtk_label_set_label (self->name_label, name);
  gtk_label_set_label (self->counts_label, counts);
  gtk_label_set_label (self->level_label, chart->level != 0 ? level : "");
  gtk_toggle_button_set_active (self->ghost_button, is_ghost (self));
  gtk_widget_set_visible (GTK_WIDGET (self->ghost_button),
                          chart != tactus_session_get_chart (self->session));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, counts, -1);
}
