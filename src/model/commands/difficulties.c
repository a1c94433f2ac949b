/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/difficulties.h"

#include <glib/gi18n.h>

static const TactusChart *
find_chart_named (const TactusSong *song, const char *name)
{
  for (guint i = 0; i < song->charts->len; i++)
    if (g_str_equal (tactus_song_get_chart (song, i)->name, name))
      return tactus_song_get_chart (song, i);
  return NULL;
}

static char *
dup_free_name (const TactusSong *song, const char *wanted)
{
  char *name = g_strdup (wanted);

  for (int number = 2; find_chart_named (song, name) != NULL; number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %d", wanted, number);
    }
  return name;
}

/* The first usual name that is free, going up from the current chart's. These are the words that
 * games show, so they stay in English. */
static char *
dup_next_name (const TactusSong *song, const char *current)
{
  static const char *const names[] = { "Easy", "Normal", "Hard", "Expert", "Master" };
  guint start = 0;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (names[i], current))
      start = i;
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (find_chart_named (song, names[(start + i) % G_N_ELEMENTS (names)]) == NULL)
      return g_strdup (names[(start + i) % G_N_ELEMENTS (names)]);
  return dup_free_name (song, names[G_N_ELEMENTS (names) - 1]);
}

static void
reorder (TactusSong *song, guint from, guint to)
{
  g_ptr_array_insert (song->charts, (int)to, g_ptr_array_steal_index (song->charts, from));
}

static guint
get_index (const TactusTarget *target)
{
  guint index = 0;

  tactus_song_find_chart (target->song, target->chart_id, &index);
  return index;
}

/* Takes over `chart` and `name`. */
static TactusOutcome *
insert_chart (const TactusTarget *target, TactusChart *chart, char *name)
{
  TactusOutcome *outcome = tactus_outcome_new (tactus_song_copy (target->song));

  g_free (chart->name);
  chart->name = name;
  outcome->chart_id = tactus_song_take_chart (outcome->song, chart)->id;
  outcome->selection = tactus_note_list_new (NULL);
  reorder (outcome->song, outcome->song->charts->len - 1, get_index (target) + 1);
  return outcome;
}

TactusOutcome *
tactus_command_add_chart (const TactusTarget *target)
{
  TactusChart *chart = tactus_chart_copy (tactus_target_get_chart (target));

  tactus_chart_take_notes (chart, tactus_note_list_new (NULL));
  tactus_note_list_replace (&chart->events, tactus_note_list_new (NULL));
  g_array_set_size (chart->scroll_groups, 0);
  tactus_properties_assign (&chart->properties, NULL);
  chart->level = 0;
  return insert_chart (target, chart, dup_next_name (target->song, chart->name));
}

TactusOutcome *
tactus_command_duplicate_chart (const TactusTarget *target)
{
  const TactusChart *chart = tactus_target_get_chart (target);

  return insert_chart (target, tactus_chart_copy (chart),
                       dup_free_name (target->song, chart->name));
}

TactusOutcome *
tactus_command_delete_chart (const TactusTarget *target)
{
  if (target->song->charts->len == 1)
    return tactus_outcome_new_refused (_ ("A song needs at least one difficulty"));

  TactusOutcome *outcome = tactus_outcome_new (tactus_song_copy (target->song));
  guint index = get_index (target);

  g_ptr_array_remove_index (outcome->song->charts, index);
  outcome->chart_id = tactus_song_get_chart (outcome->song, index > 0 ? index - 1 : 0)->id;
  outcome->selection = tactus_note_list_new (NULL);
  /* Translators: %s is the name of a difficulty. */
  tactus_outcome_remark (outcome, _ ("“%s” was deleted"), tactus_target_get_chart (target)->name);
  return outcome;
}

TactusOutcome *
tactus_command_move_chart (const TactusTarget *target, int n_places)
{
  TactusSong *song = tactus_song_copy (target->song);
  int index = (int)get_index (target);

  reorder (song, index, CLAMP (index + n_places, 0, (int)song->charts->len - 1));
  return tactus_outcome_new (song);
}

TactusOutcome *
tactus_command_rename_chart (const TactusTarget *target, const char *name)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (name));
  const TactusChart *namesake = find_chart_named (target->song, trimmed);

  if (*trimmed == '\0')
    return tactus_outcome_new_refused (_ ("A difficulty needs a name"));
  if (namesake != NULL && namesake->id != target->chart_id)
    return tactus_outcome_new_refused (_ ("Another difficulty has that name"));

  TactusSong *song = tactus_song_copy (target->song);

  tactus_song_set_text (&tactus_song_find_chart (song, target->chart_id, NULL)->name, trimmed);
  return tactus_outcome_new (song);
}

TactusOutcome *
tactus_command_set_own_timing (const TactusTarget *target, gboolean has_own, TactusKeep keep)
{
  gboolean had_own = tactus_target_get_chart (target)->timing != NULL;
  TactusOutcome *outcome = had_own && !has_own
                               ? tactus_command_set_timing (target, target->song->timing, keep)
                               : tactus_outcome_new (tactus_song_copy (target->song));

  if (outcome->song == NULL || has_own == had_own)
    return outcome;

  TactusChart *chart = tactus_song_find_chart (outcome->song, target->chart_id, NULL);
  g_autoptr (TactusNoteList) speeds =
      tactus_note_list_ref (tactus_song_get_speeds (outcome->song, chart));

  /* Either way, the chart scrolls as it did. */
  tactus_song_set_chart_timing (outcome->song, chart, outcome->song->timing, speeds);
  if (has_own)
    {
      tactus_note_list_replace (&chart->speeds, g_steal_pointer (&speeds));
      tactus_chart_take_timing (chart, tactus_timing_ref (outcome->song->timing));
    }
  return outcome;
}
