/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/play/grades.h"

#include <glib/gi18n.h>
#include <math.h>

const char *
tactus_grade_get_name (const TactusRules *rules, int grade)
{
  return grade == TACTUS_GRADE_MISS ? "miss" : rules->grades[grade].name;
}

const char *
tactus_grade_get_label (const TactusRules *rules, int grade)
{
  /* Translators: how well a note was hit, from best to worst. Many games leave these in English. */
  static const char *const labels[] = { NC_ ("grade", "Marvelous"), NC_ ("grade", "Perfect"),
                                        NC_ ("grade", "Great"),     NC_ ("grade", "Good"),
                                        NC_ ("grade", "Bad"),       NC_ ("grade", "Miss") };
  const char *name = tactus_grade_get_name (rules, grade);

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    if (g_ascii_strcasecmp (name, labels[i]) == 0)
      return g_dpgettext2 (NULL, "grade", labels[i]);
  return name;
}

double
tactus_grade_get_worth (const TactusRules *rules, int grade)
{
  if (grade == TACTUS_GRADE_MISS)
    return 0;
  if (rules->grades[grade].weight >= rules->grades[0].weight)
    return 1;
  return rules->grades[grade].weight > 0 ? rules->grades[grade].weight / rules->grades[0].weight
                                         : 0;
}

static void
add_row (GArray *rows, const char *label, guint count)
{
  TactusScoreRow row = { label, count };

  g_array_append_val (rows, row);
}

GArray *
tactus_score_dup_rows (const TactusScore *score, const TactusRules *rules)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (TactusScoreRow));

  for (int grade = 0; grade < (int)rules->n_grades; grade++)
    add_row (rows, tactus_grade_get_label (rules, grade), score->counts[grade]);
  add_row (rows, tactus_grade_get_label (rules, TACTUS_GRADE_MISS), score->misses);
  if (score->mines > 0)
    add_row (rows, _ ("Mines"), score->mines);
  /* Translators: the most notes hit in a row. */
  add_row (rows, _ ("Max Combo"), score->max_combo);
  return rows;
}

char *
tactus_score_dup_accuracy (const TactusScore *score)
{
  /* Translators: a percentage. */
  return g_strdup_printf (_ ("%.2f %%"), floor (score->accuracy * 10000 + 1e-6) / 100);
}
