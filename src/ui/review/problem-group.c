/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/review/problem-group.h"

#include <glib/gi18n.h>

#define FIRST_ROWS 4
#define MORE_ROWS 20

struct _TactusProblemGroup
{
  GtkBox parent_instance;

  GtkImage *icon;
  GtkLabel *title, *count_label;
  GtkWidget *fix_all_button, *more_button;
  GtkListBox *list;

  TactusChecker *checker;
  TactusReport *report;
  const TactusProblem *problems;
  guint count, most_rows;
};

G_DEFINE_FINAL_TYPE (TactusProblemGroup, tactus_problem_group, GTK_TYPE_BOX)

static void
on_row_activated (TactusProblemGroup *self, GtkListBoxRow *row)
{
  tactus_checker_go_to (self->checker, &self->problems[gtk_list_box_row_get_index (row)]);
}

static void
on_fix (TactusProblemGroup *self, GtkWidget *button)
{
  GtkListBoxRow *row = GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW));

  tactus_checker_fix (self->checker, &self->problems[gtk_list_box_row_get_index (row)], 1);
}

static void
on_fix_all (TactusProblemGroup *self)
{
  tactus_checker_fix (self->checker, self->problems, self->count);
}

static AdwActionRow *
ensure_row (TactusProblemGroup *self, guint index)
{
  GtkListBoxRow *existing = gtk_list_box_get_row_at_index (self->list, (int)index);

  if (existing != NULL)
    return ADW_ACTION_ROW (existing);

  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                    "title-lines", 5, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", C_ ("verb", "Fix"), "valign", GTK_ALIGN_CENTER, NULL);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_fix), self);
  g_object_set_data (G_OBJECT (row), "fix-button", button);
  adw_action_row_add_suffix (row, button);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
  return row;
}

static void
update_row (TactusProblemGroup *self, guint index)
{
  const TactusProblem *problem = &self->problems[index];
  AdwActionRow *row = ensure_row (self, index);
  GtkWidget *button = g_object_get_data (G_OBJECT (row), "fix-button");
  g_autofree char *message = tactus_problem_dup_message (problem);
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  g_autofree char *place = problem->has_place ? tactus_problem_dup_place (problem) : NULL;

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), valid);
  adw_action_row_set_subtitle (row, place != NULL ? place : "");
  gtk_widget_set_visible (button, problem->can_fix);
  gtk_widget_set_tooltip_text (button, problem->can_fix ? _ (problem->check->fix_label) : NULL);
}

static void
update_rows (TactusProblemGroup *self)
{
  guint n_rows = MIN (self->count, self->most_rows);

  for (guint i = 0; i < n_rows; i++)
    update_row (self, i);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, (int)n_rows));)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  gtk_widget_set_visible (self->more_button, n_rows < self->count);
}

static void
on_show_more (TactusProblemGroup *self)
{
  self->most_rows += MORE_ROWS;
  update_rows (self);
}

static void
update_header (TactusProblemGroup *self)
{
  static const char *const icons[] = { "dialog-error-symbolic", "dialog-warning-symbolic",
                                       "dialog-information-symbolic" };
  static const char *const classes[][2] = { { "error" }, { "warning" }, { "dim-label" } };
  const char *severities[] = { _ ("Error"), _ ("Warning"), _ ("Hint") };
  const TactusCheck *check = self->problems->check;

  gtk_label_set_label (self->title, _ (check->title));
  gtk_image_set_from_icon_name (self->icon, icons[check->severity]);
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon), (const char **)classes[check->severity]);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->icon), severities[check->severity]);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  severities[check->severity], -1);
}

void
tactus_problem_group_show (TactusProblemGroup *self, guint first, guint count)
{
  g_autoptr (TactusReport) earlier = self->report;
  const TactusCheck *earlier_check = earlier != NULL ? self->problems->check : NULL;
  g_autofree char *count_text = g_strdup_printf ("%u", count);

  self->report = tactus_report_ref (tactus_checker_get_report (self->checker));
  self->problems = tactus_report_get_problem (self->report, first);
  self->count = count;
  if (self->problems->check != earlier_check)
    {
      self->most_rows = FIRST_ROWS;
      update_header (self);
    }
  gtk_label_set_label (self->count_label, count > 1 ? count_text : "");
  gtk_widget_set_visible (self->fix_all_button,
                          count > 1 && self->problems->note != NULL && self->problems->can_fix);
  update_rows (self);
}

static void
tactus_problem_group_finalize (GObject *object)
{
  g_clear_pointer (&TACTUS_PROBLEM_GROUP (object)->report, tactus_report_unref);
  G_OBJECT_CLASS (tactus_problem_group_parent_class)->finalize (object);
}

static void
tactus_problem_group_class_init (TactusProblemGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_problem_group_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/review/problem-group.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusProblemGroup, icon);
  gtk_widget_class_bind_template_child (widget_class, TactusProblemGroup, title);
  gtk_widget_class_bind_template_child (widget_class, TactusProblemGroup, count_label);
  gtk_widget_class_bind_template_child (widget_class, TactusProblemGroup, fix_all_button);
  gtk_widget_class_bind_template_child (widget_class, TactusProblemGroup, more_button);
  gtk_widget_class_bind_template_child (widget_class, TactusProblemGroup, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_fix_all);
  gtk_widget_class_bind_template_callback (widget_class, on_show_more);
}

static void
tactus_problem_group_init (TactusProblemGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

TactusProblemGroup *
tactus_problem_group_new (TactusChecker *checker)
{
  TactusProblemGroup *self = g_object_new (TACTUS_TYPE_PROBLEM_GROUP, NULL);

  self->checker = checker;
  return self;
}
