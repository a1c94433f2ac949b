/* SPDX-License-Identifier: MIT */
#include "judging-rules-private.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LENGTH(array) (sizeof (array) / sizeof *(array))
#define GRADE(name, window_us, weight) { sizeof (TactusGrade), name, window_us, window_us, weight }
#define FIVE_GRADES(marvelous_us, perfect_us, great_us, good_us, bad_us)    \
  { GRADE ("marvelous", marvelous_us, 1), GRADE ("perfect", perfect_us, 1), \
    GRADE ("great", great_us, 0.7), GRADE ("good", good_us, 0.4), GRADE ("bad", bad_us, 0.2) }
#define RULES(pick, grades, ...) \
  { sizeof (TactusRules), pick, grades, LENGTH (grades), __VA_ARGS__ }

static const TactusGrade standard[] = {
  GRADE ("perfect", 40000, 1),
  GRADE ("great", 80000, 0.7),
  GRADE ("good", 120000, 0.4),
};
static const TactusGrade osu_od8[] = FIVE_GRADES (16500, 40500, 73500, 103500, 127500);
static const TactusGrade etterna_j4[] = FIVE_GRADES (22500, 45000, 90000, 135000, 180000);
static const TactusGrade quaver[] = FIVE_GRADES (18000, 43000, 76000, 106000, 127000);

static const struct
{
  const char *name;
  TactusRules rules;
} presets[] = {
  { "standard", RULES (TACTUS_PICK_EARLIEST, standard, .tail_scale = 1.5) },
  { "osu-od8",
    RULES (TACTUS_PICK_UNTIL_NEXT, osu_od8, .tail_scale = 1.5, .early_miss_us = 164500) },
  { "etterna-j4", RULES (TACTUS_PICK_NEAREST, etterna_j4, .hold_gap_us = 250000) },
  { "quaver", RULES (TACTUS_PICK_EARLIEST, quaver, .tail_scale = 1.5, .early_miss_us = 164000) },
};

const TactusRules *
tactus_rules_get_preset (const char *name)
{
  for (size_t i = 0; name != NULL && i < LENGTH (presets); i++)
    if (strcmp (presets[i].name, name) == 0)
      return &presets[i].rules;
  return NULL;
}

TactusStatus
tactus_rules_find_preset (const char *name, const TactusRules **rules)
{
  if (name == NULL || rules == NULL)
    return TACTUS_STATUS_BAD_ARGUMENT;
  if (tactus_rules_get_preset (name) == NULL)
    return TACTUS_STATUS_UNKNOWN_NAME;
  *rules = tactus_rules_get_preset (name);
  return TACTUS_STATUS_OK;
}

const char *
tactus_rules_get_preset_name (size_t index)
{
  return index < LENGTH (presets) ? presets[index].name : NULL;
}

static bool
are_valid (const TactusRules *rules)
{
  if (rules->size < sizeof *rules || (unsigned)rules->pick > TACTUS_PICK_UNTIL_NEXT
      || rules->n_grades == 0 || rules->n_grades > TACTUS_MAX_GRADES
      || !TACTUS_IS_ARRAY (rules->grades, rules->n_grades)
      || !(rules->tail_scale >= 0 && rules->tail_scale <= TACTUS_MAX_TAIL_SCALE)
      || !tactus_is_window (rules->hold_gap_us) || !tactus_is_window (rules->early_miss_us))
    return false;

  for (size_t i = 0; i < rules->n_grades; i++)
    {
      const TactusGrade *grade = TACTUS_ELEMENT (TactusGrade, rules->grades, i);
      if (grade->name == NULL || !tactus_is_window (grade->early_us)
          || !tactus_is_window (grade->late_us) || !isfinite (grade->weight))
        return false;
    }
  return true;
}

TactusStatus
tactus_rules_copy (const TactusRules *rules, TactusRules **copy)
{
  if (!are_valid (rules))
    return TACTUS_STATUS_BAD_ARGUMENT;

  size_t size = sizeof (TactusRules) + rules->n_grades * sizeof (TactusGrade);
  for (size_t i = 0; i < rules->n_grades; i++)
    size += strlen (TACTUS_ELEMENT (TactusGrade, rules->grades, i)->name) + 1;
  *copy = malloc (size);
  if (*copy == NULL)
    return TACTUS_STATUS_NO_MEMORY;

  TactusGrade *grades = (TactusGrade *)(*copy + 1);
  char *names = (char *)(grades + rules->n_grades);
  **copy = *rules;
  (*copy)->size = sizeof **copy;
  (*copy)->grades = grades;
  for (size_t i = 0; i < rules->n_grades; i++)
    {
      grades[i] = *TACTUS_ELEMENT (TactusGrade, rules->grades, i);
      grades[i].size = sizeof *grades;
      size_t name_size = strlen (grades[i].name) + 1;
      grades[i].name = memcpy (names, grades[i].name, name_size);
      names += name_size;
    }
  return TACTUS_STATUS_OK;
}

TactusWindows
tactus_windows_scale (const TactusRules *rules, double scale)
{
  TactusWindows windows = { .n_grades = (int32_t)rules->n_grades };

  for (size_t i = 0; i < rules->n_grades; i++)
    {
      windows.early_us[i] = llround ((double)rules->grades[i].early_us * scale);
      windows.late_us[i] = llround ((double)rules->grades[i].late_us * scale);
      windows.opens_us = tactus_later (windows.opens_us, windows.early_us[i]);
      windows.closes_us = tactus_later (windows.closes_us, windows.late_us[i]);
    }
  return windows;
}

int32_t
tactus_windows_grade (const TactusWindows *windows, int64_t error_us)
{
  for (int32_t i = 0; i < windows->n_grades; i++)
    if (error_us >= -windows->early_us[i] && error_us <= windows->late_us[i])
      return i;
  return TACTUS_GRADE_MISS;
}
