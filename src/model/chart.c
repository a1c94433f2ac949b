/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/chart.h"

#include <math.h>

static void
clear_grade (gpointer data)
{
  TactusChartGrade *grade = data;

  g_free (grade->name);
  tactus_properties_unref (grade->properties);
}

static void
clear_rules (gpointer data)
{
  TactusChartRules *rules = data;

  g_array_unref (rules->grades);
  g_free (rules->pick);
  tactus_properties_unref (rules->properties);
}

TactusChartRules *
tactus_chart_rules_new (void)
{
  TactusChartRules *rules = g_atomic_rc_box_new0 (TactusChartRules);

  rules->grades = g_array_new (FALSE, TRUE, sizeof (TactusChartGrade));
  g_array_set_clear_func (rules->grades, clear_grade);
  rules->tail_scale = NAN;
  return rules;
}

void
tactus_chart_rules_unref (TactusChartRules *rules)
{
  g_atomic_rc_box_release_full (rules, clear_rules);
}

static gboolean
rules_equal (const TactusChartRules *a, const TactusChartRules *b)
{
  if (a == b)
    return TRUE;
  if (a == NULL || b == NULL || a->grades->len != b->grades->len)
    return FALSE;
  for (guint i = 0; i < a->grades->len; i++)
    {
      const TactusChartGrade *x = &g_array_index (a->grades, TactusChartGrade, i);
      const TactusChartGrade *y = &g_array_index (b->grades, TactusChartGrade, i);

      if (x->early_s != y->early_s || x->late_s != y->late_s || x->weight != y->weight
          || g_strcmp0 (x->name, y->name) != 0
          || !tactus_properties_equal (x->properties, y->properties))
        return FALSE;
    }
  return (a->tail_scale == b->tail_scale || (isnan (a->tail_scale) && isnan (b->tail_scale)))
         && g_strcmp0 (a->pick, b->pick) == 0
         && tactus_properties_equal (a->properties, b->properties);
}

TactusChart *
tactus_chart_new (const char *name, int lanes)
{
  TactusChart *chart = g_new0 (TactusChart, 1);

  chart->name = g_strdup (name != NULL ? name : "");
  chart->lanes = lanes;
  chart->notes = tactus_note_list_new (NULL);
  chart->events = tactus_note_list_ref (chart->notes);
  chart->scroll_groups = tactus_scroll_groups_new ();
  return chart;
}

TactusChart *
tactus_chart_copy (const TactusChart *chart)
{
  TactusChart *copy = g_memdup2 (chart, sizeof *chart);

  copy->name = g_strdup (chart->name);
  copy->author = g_strdup (chart->author);
  copy->rules = g_strdup (chart->rules);
  copy->properties = tactus_properties_ref (chart->properties);
  copy->events = tactus_note_list_ref (chart->events);
  copy->notes = tactus_note_list_ref (chart->notes);
  copy->scroll_groups = tactus_scroll_groups_copy (chart->scroll_groups);
  if (chart->speeds != NULL)
    copy->speeds = tactus_note_list_ref (chart->speeds);
  if (chart->custom_rules != NULL)
    copy->custom_rules = g_atomic_rc_box_acquire (chart->custom_rules);
  if (chart->timing != NULL)
    copy->timing = tactus_timing_ref (chart->timing);
  return copy;
}

void
tactus_chart_free (TactusChart *chart)
{
  g_free (chart->name);
  g_free (chart->author);
  g_free (chart->rules);
  tactus_properties_unref (chart->properties);
  g_clear_pointer (&chart->custom_rules, tactus_chart_rules_unref);
  g_clear_pointer (&chart->timing, tactus_timing_unref);
  g_clear_pointer (&chart->speeds, tactus_note_list_unref);
  g_array_unref (chart->scroll_groups);
  tactus_note_list_unref (chart->events);
  tactus_note_list_unref (chart->notes);
  g_free (chart);
}

gboolean
tactus_chart_fields_equal (const TactusChart *a, const TactusChart *b)
{
  return a->level == b->level && a->lanes == b->lanes && a->fingers == b->fingers
         && a->random_lanes == b->random_lanes && g_strcmp0 (a->name, b->name) == 0
         && g_strcmp0 (a->author, b->author) == 0 && g_strcmp0 (a->rules, b->rules) == 0
         && tactus_properties_equal (a->properties, b->properties)
         && rules_equal (a->custom_rules, b->custom_rules)
         && (a->speeds == NULL) == (b->speeds == NULL)
         && tactus_scroll_groups_fields_equal (a->scroll_groups, b->scroll_groups)
         && tactus_timing_equal (a->timing, b->timing);
}

void
tactus_chart_take_notes (TactusChart *chart, TactusNoteList *notes)
{
  tactus_note_list_replace (&chart->notes, notes);
}

void
tactus_chart_take_timing (TactusChart *chart, TactusTiming *timing)
{
  g_clear_pointer (&chart->timing, tactus_timing_unref);
  chart->timing = timing;
  if (timing != NULL && chart->speeds == NULL)
    chart->speeds = tactus_note_list_new (NULL);
}

/* Changes the property at `path` from `name` to `new_name`, in each item of the list that has it.
 * Where `keeps_items` is FALSE, those items are removed instead. */
static void
rename_in_track (TactusNoteList **list, const char *path, const char *name, const char *new_name,
                 gboolean keeps_items)
{
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (item, *list)
    if (g_str_equal (tactus_properties_get_text (tactus_note_get_properties (item), path, ""),
                     name))
      tactus_note_array_add (removed, item);
  for (guint i = 0; keeps_items && i < removed->len; i++)
    {
      tactus_note_array_add (added, &g_array_index (removed, TactusNote, i));
      tactus_note_set_property (&g_array_index (added, TactusNote, i), path,
                                TACTUS_TEXT (new_name));
    }
  tactus_note_list_replace (list, tactus_note_list_apply (*list, removed, added));
}

void
tactus_chart_rename_scroll_group (TactusChart *chart, const char *name, const char *new_name)
{
  guint index = 0;
  const TactusScrollGroup *old = tactus_scroll_groups_find (chart->scroll_groups, name, &index);

  g_return_if_fail (old != NULL);

  g_autoptr (TactusNoteList) speeds = tactus_note_list_ref (old->speeds);
  g_autoptr (TactusProperties) properties = tactus_properties_ref (old->properties);

  rename_in_track (&chart->notes, TACTUS_NOTE_SCROLL_GROUP, name, new_name, TRUE);
  rename_in_track (&chart->events, TACTUS_EVENT_SCROLL_GROUP, name, new_name, new_name != NULL);
  g_array_remove_index (chart->scroll_groups, index);
  if (new_name == NULL)
    return;

  TactusScrollGroup *renamed = tactus_scroll_groups_add (chart->scroll_groups, new_name, NULL);

  tactus_note_list_replace (&renamed->speeds, g_steal_pointer (&speeds));
  tactus_properties_assign (&renamed->properties, properties);
}

double
tactus_chart_get_density (const TactusChart *chart, const TactusTiming *timing)
{
  guint n_notes = tactus_note_list_get_length (chart->notes);

  if (n_notes == 0)
    return 0;

  double span_s =
      tactus_timing_get_time_s (timing, tactus_note_list_get (chart->notes, n_notes - 1)->ticks)
      - tactus_timing_get_time_s (timing, tactus_note_list_get (chart->notes, 0)->ticks);

  return span_s > 0 ? n_notes / span_s : 0;
}
