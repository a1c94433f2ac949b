/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/review/checks-page.h"

#include "ui/review/problem-group.h"
#include "ui/widgets/song-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_OTHERS 20
#define MOST_SENTENCES 8

struct _TactusChecksPage
{
  AdwBin parent_instance;

  GtkWidget *comparison_list, *level_list, *clean_box;
  AdwActionRow *comparison_row, *changes_row, *level_row;
  GtkButton *level_button;
  GtkBox *groups;
  GtkListBox *others;

  TactusSession *session;
  TactusChecker *checker;
  TactusComparison *comparison;
};

G_DEFINE_FINAL_TYPE (TactusChecksPage, tactus_checks_page, ADW_TYPE_BIN)

static void
set_texts (AdwActionRow *row, const char *title, const char *subtitle)
{
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_set_subtitle (row, subtitle);
}

/* What differs besides the notes of the difficulty shown, a line for each. */
static char *
describe_rest (const TactusDiff *diff, guint shown_id)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (guint i = 0; i < diff->others->len && lines->len < MOST_SENTENCES; i++)
    g_ptr_array_add (lines, g_strdup (diff->others->pdata[i]));
  for (guint i = 0; i < diff->charts->len && lines->len < MOST_SENTENCES; i++)
    {
      const TactusChartDiff *pair = &g_array_index (diff->charts, TactusChartDiff, i);

      if (pair->old_chart != NULL && pair->new_chart != NULL && pair->new_chart->id != shown_id
          && pair->changes->len > 0)
        g_ptr_array_add (lines,
                         /* Translators: %s is the name of a difficulty. */
                         g_strdup_printf (_ ("Notes changed in “%s”"), pair->new_chart->name));
    }
  return lines->len > 0 ? g_strjoinv ("\n", (GStrv)lines->pdata) : g_strdup ("");
}

static void
update_comparison (TactusChecksPage *self)
{
  const TactusDiff *diff = tactus_comparison_get_diff (self->comparison);
  guint counts[TACTUS_N_CHANGE_KINDS];

  gtk_widget_set_visible (self->comparison_list, diff != NULL);
  if (diff == NULL)
    return;
  for (int kind = 0; kind < TACTUS_N_CHANGE_KINDS; kind++)
    counts[kind] = tactus_comparison_count (self->comparison, kind);

  g_autofree char *summary = tactus_diff_describe_counts (counts);
  g_autofree char *rest = describe_rest (diff, tactus_session_get_chart (self->session)->id);

  set_texts (self->comparison_row, tactus_comparison_get_title (self->comparison), rest);
  set_texts (self->changes_row, summary, "");
}

static void
update_level (TactusChecksPage *self)
{
  double level = tactus_checker_get_level (self->checker);
  /* Translators: %.1f is how hard a difficulty is, such as 7.5. */
  g_autofree char *title = g_strdup_printf (_ ("Estimated level: %.1f"), level);
  /* Translators: a button that sets a difficulty's level to this number. */
  g_autofree char *label = g_strdup_printf (_ ("Use %.0f"), round (level));

  gtk_widget_set_visible (self->level_list, level > 0);
  gtk_button_set_label (self->level_button, label);
  set_texts (self->level_row, title, "");
}

static void
show_other (TactusChecksPage *self, int index, const TactusChart *chart, guint count)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->others, index);
  /* Translators: %u is the number of problems that the checks found. */
  g_autofree char *text = g_strdup_printf (ngettext ("%u problem", "%u problems", count), count);
  g_autofree char *name = tactus_text_shorten_name (chart->name, _ ("Untitled"));

  if (row == NULL)
    {
      row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);
      gtk_list_box_append (self->others, GTK_WIDGET (row));
    }
  set_texts (ADW_ACTION_ROW (row), name, text);
  g_object_set_data (G_OBJECT (row), "chart-id", GUINT_TO_POINTER (chart->id));
}

static void
on_other_activated (TactusChecksPage *self, GObject *row)
{
  guint id = GPOINTER_TO_UINT (g_object_get_data (row, "chart-id"));

  if (tactus_song_find_chart (tactus_session_get_song (self->session), id, NULL) != NULL)
    tactus_session_show_chart (self->session, id);
}

/* Fills and returns the group that follows `previous`, and makes that group if there is none. */
static GtkWidget *
show_group (TactusChecksPage *self, GtkWidget *previous, guint first, guint count)
{
  GtkWidget *group = previous != NULL ? gtk_widget_get_next_sibling (previous)
                                      : gtk_widget_get_first_child (GTK_WIDGET (self->groups));

  if (group == NULL)
    {
      group = GTK_WIDGET (tactus_problem_group_new (self->checker));
      gtk_box_append (self->groups, group);
    }
  tactus_problem_group_show (TACTUS_PROBLEM_GROUP (group), first, count);
  return group;
}

/* Returns the index after the problems that follow `first` in the same chart, and with `by_rule`
 * also under the same rule. */
static guint
find_end (const TactusReport *report, guint first, gboolean by_rule)
{
  const TactusProblem *problem = tactus_report_get_problem (report, first);
  guint end = first + 1;

  while (end < report->problems->len
         && tactus_report_get_problem (report, end)->chart == problem->chart
         && (!by_rule || tactus_report_get_problem (report, end)->check == problem->check))
    end++;
  return end;
}

static gboolean
is_shown (TactusChecksPage *self, const TactusProblem *problem)
{
  return problem->chart == NULL
         || problem->chart->id == tactus_session_get_chart (self->session)->id;
}

/* The song's problems and those of the difficulty shown, the most severe first. */
static void
update_groups (TactusChecksPage *self, const TactusReport *report)
{
  GtkWidget *last_group = NULL;

  for (TactusSeverity severity = TACTUS_SEVERITY_ERROR; severity <= TACTUS_SEVERITY_HINT;
       severity++)
    for (guint first = 0, end; first < report->problems->len; first = end)
      {
        const TactusProblem *problem = tactus_report_get_problem (report, first);

        end = find_end (report, first, TRUE);
        if (problem->check->severity == severity && is_shown (self, problem))
          last_group = show_group (self, last_group, first, end - first);
      }
  for (GtkWidget *group;
       (group = gtk_widget_get_last_child (GTK_WIDGET (self->groups))) != last_group;)
    gtk_box_remove (self->groups, group);
  gtk_widget_set_visible (GTK_WIDGET (self->groups), last_group != NULL);
  gtk_widget_set_visible (self->clean_box, last_group == NULL);
}

static void
update_others (TactusChecksPage *self, const TactusReport *report)
{
  int n_others = 0;

  for (guint first = 0, end; first < report->problems->len && n_others < MOST_OTHERS; first = end)
    {
      const TactusProblem *problem = tactus_report_get_problem (report, first);

      end = find_end (report, first, FALSE);
      if (!is_shown (self, problem))
        show_other (self, n_others++, problem->chart, end - first);
    }
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->others, n_others));)
    gtk_list_box_remove (self->others, GTK_WIDGET (row));
  gtk_widget_set_visible (GTK_WIDGET (self->others), n_others > 0);
}

static void
update (TactusChecksPage *self)
{
  const TactusReport *report = tactus_checker_get_report (self->checker);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  update_comparison (self);
  update_level (self);
  if (report == NULL)
    return;
  update_groups (self, report);
  update_others (self, report);
}

static void
tactus_checks_page_class_init (TactusChecksPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/review/checks-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusChecksPage, comparison_list);
  gtk_widget_class_bind_template_child (widget_class, TactusChecksPage, comparison_row);
  gtk_widget_class_bind_template_child (widget_class, TactusChecksPage, changes_row);
  gtk_widget_class_bind_template_child (widget_class, TactusChecksPage, level_list);
  gtk_widget_class_bind_template_child (widget_class, TactusChecksPage, level_row);
  gtk_widget_class_bind_template_child (widget_class, TactusChecksPage, level_button);
  gtk_widget_class_bind_template_child (widget_class, TactusChecksPage, groups);
  gtk_widget_class_bind_template_child (widget_class, TactusChecksPage, clean_box);
  gtk_widget_class_bind_template_child (widget_class, TactusChecksPage, others);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_other_activated);
}

static void
tactus_checks_page_init (TactusChecksPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
tactus_checks_page_new_for (TactusSession *session, TactusChecker *checker,
                            TactusComparison *comparison)
{
  TactusChecksPage *self = g_object_new (TACTUS_TYPE_CHECKS_PAGE, NULL);

  self->session = session;
  self->checker = checker;
  self->comparison = comparison;
  g_signal_connect_object (checker, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (comparison, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
