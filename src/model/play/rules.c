/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/play/rules.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/wording.h"

static const char *const pick_names[] = {
  [TACTUS_PICK_EARLIEST] = "earliest",
  [TACTUS_PICK_NEAREST] = "nearest",
  [TACTUS_PICK_UNTIL_NEXT] = "until-next",
};

static gboolean
follows_profile (const TactusProfile *profile, const TactusChart *chart)
{
  return profile != NULL && chart->rules == NULL && chart->custom_rules == NULL;
}

static const TactusChartRules *
get_custom_rules (const TactusProfile *profile, const TactusChart *chart)
{
  const TactusChartRules *custom =
      follows_profile (profile, chart) ? profile->custom_rules : chart->custom_rules;

  return custom != NULL && custom->grades->len > 0 ? custom : NULL;
}

const char *
tactus_play_rules_get_name (const TactusProfile *profile, const TactusChart *chart)
{
  const char *preset = follows_profile (profile, chart) ? profile->rules : chart->rules;

  if (get_custom_rules (profile, chart) != NULL)
    return TACTUS_PLAY_CUSTOM_RULES;
  return preset != NULL ? preset : "standard";
}

static gboolean
refuse (const char *member, GError **error)
{
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
               /* Translators: %s is a place in a chart file, such as custom_rules.pick. */
               _ ("%s has a value that cannot be played"), member);
  return FALSE;
}

static gboolean
is_window (double window_s)
{
  return window_s >= 0 && tactus_us_from_s (window_s) <= TACTUS_MAX_WINDOW_US;
}

/* Scores list their counts by grade name, so each name must be different, and none may be "miss".
 */
static gboolean
has_unique_name (const GArray *grades, guint index)
{
  const char *name = g_array_index (grades, TactusChartGrade, index).name;

  for (guint i = 0; i < index; i++)
    if (g_strcmp0 (g_array_index (grades, TactusChartGrade, i).name, name) == 0)
      return FALSE;
  return name != NULL && !g_str_equal (name, "miss");
}

static gboolean
init_custom (TactusPlayRules *rules, const TactusChartRules *custom, GError **error)
{
  if (custom->grades->len > TACTUS_MAX_GRADES)
    return refuse ("custom_rules.grades", error);

  rules->rules = *tactus_rules_get_preset ("standard");
  rules->rules.grades = rules->grades;
  rules->rules.n_grades = custom->grades->len;
  for (guint i = 0; i < custom->grades->len; i++)
    {
      const TactusChartGrade *grade = &g_array_index (custom->grades, TactusChartGrade, i);
      if (!has_unique_name (custom->grades, i) || !is_window (grade->early_s)
          || !is_window (grade->late_s) || !isfinite (grade->weight))
        {
          g_autofree char *place = g_strdup_printf ("custom_rules.grades[%u]", i);
          return refuse (place, error);
        }
      rules->grades[i] =
          (TactusGrade){ sizeof (TactusGrade), grade->name, tactus_us_from_s (grade->early_s),
                         tactus_us_from_s (grade->late_s), grade->weight };
    }

  if (custom->tail_scale < 0 || custom->tail_scale > TACTUS_MAX_TAIL_SCALE)
    return refuse ("custom_rules.tail_scale", error);
  if (!isnan (custom->tail_scale))
    rules->rules.tail_scale = custom->tail_scale;
  rules->rules.hold_gap_us = tactus_rules_get_preset ("etterna-j4")->hold_gap_us;

  for (guint i = 0; i < G_N_ELEMENTS (pick_names); i++)
    if (custom->pick == NULL || g_str_equal (custom->pick, pick_names[i]))
      {
        rules->rules.pick = (TactusPick)i;
        return TRUE;
      }
  return refuse ("custom_rules.pick", error);
}

gboolean
tactus_play_rules_init (TactusPlayRules *rules, const TactusProfile *profile,
                        const TactusChart *chart, const char *name, GError **error)
{
  const TactusChartRules *custom = get_custom_rules (profile, chart);

  if (name == NULL)
    name = tactus_play_rules_get_name (profile, chart);
  if (tactus_rules_get_preset (name) != NULL)
    {
      rules->rules = *tactus_rules_get_preset (name);
      return TRUE;
    }
  if (g_str_equal (name, TACTUS_PLAY_CUSTOM_RULES) && custom != NULL)
    return init_custom (rules, custom, error);

  g_autoptr (GString) presets = g_string_new (NULL);
  for (size_t i = 0; tactus_rules_get_preset_name (i) != NULL; i++)
    tactus_wording_add_to_list (presets, "%s", tactus_rules_get_preset_name (i));
  g_set_error (
      error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
      /* Translators: rules say how a player's timing is judged. The second %s lists names. */
      _ ("There are no rules named “%s”; the presets are %s"), name, presets->str);
  return FALSE;
}
