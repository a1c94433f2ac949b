/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/scroll-group-edits.h"

#include <glib/gi18n.h>

/* The selected notes, with those in the group `name` moved to `new_name`. With a NULL `name`, all
 * of them are moved. */
static GArray *
regroup_selection (const TactusTarget *target, const char *name, const char *new_name)
{
  GArray *notes = tactus_note_list_dup_array (target->selection);

  for (guint i = 0; i < notes->len; i++)
    {
      TactusNote *note = &g_array_index (notes, TactusNote, i);

      if (name == NULL || g_strcmp0 (tactus_note_get_scroll_group (note), name) == 0)
        tactus_note_set_scroll_group (note, new_name);
    }
  return notes;
}

static GArray *
get_groups (const TactusSong *song, guint chart_id)
{
  return tactus_song_find_chart (song, chart_id, NULL)->scroll_groups;
}

TactusOutcome *
tactus_command_set_scroll_group (const TactusTarget *target, const char *name)
{
  /* A group that came from a file may have spaces around its name. */
  gboolean exists =
      tactus_scroll_groups_find (get_groups (target->song, target->chart_id), name, NULL) != NULL;
  g_autofree char *trimmed = exists ? g_strdup (name) : g_strstrip (g_strdup (name));
  g_autoptr (GArray) removed = tactus_note_list_dup_array (target->selection);
  g_autoptr (GArray) added = regroup_selection (target, NULL, trimmed);
  g_autoptr (TactusOutcome) outcome = tactus_outcome_new (
      tactus_song_change_notes (target->song, target->chart_id, removed, added));
  GArray *groups = get_groups (outcome->song, target->chart_id);
  g_autoptr (GError) error = NULL;

  outcome->selection = tactus_note_list_new (added);
  if (*trimmed == '\0' || tactus_scroll_groups_find (groups, trimmed, NULL) != NULL)
    return g_steal_pointer (&outcome);
  if (tactus_scroll_groups_add (groups, trimmed, &error) == NULL)
    return tactus_outcome_new_refused ("%s", error->message);
  /* Translators: %s is the name of a scroll group. */
  tactus_outcome_remark (outcome, _ ("“%s” is a new scroll group"), trimmed);
  return g_steal_pointer (&outcome);
}

/* A NULL `new_name` removes the group. */
static TactusOutcome *
rename_group (const TactusTarget *target, const char *name, const char *new_name)
{
  TactusOutcome *outcome = tactus_outcome_new (tactus_song_copy (target->song));
  g_autoptr (GArray) selected = regroup_selection (target, name, new_name);

  tactus_chart_rename_scroll_group (tactus_song_find_chart (outcome->song, target->chart_id, NULL),
                                    name, new_name);
  outcome->selection = tactus_note_list_new (selected);
  return outcome;
}

TactusOutcome *
tactus_command_rename_scroll_group (const TactusTarget *target, const char *name,
                                    const char *new_name)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (new_name));

  if (*trimmed == '\0')
    return tactus_outcome_new_refused (_ ("A scroll group needs a name of its own"));
  if (g_str_equal (trimmed, name))
    return tactus_outcome_new (tactus_song_copy (target->song));
  if (tactus_scroll_groups_find (get_groups (target->song, target->chart_id), trimmed, NULL)
      != NULL)
    return tactus_outcome_new_refused (_ ("Another scroll group has that name"));
  return rename_group (target, name, trimmed);
}

TactusOutcome *
tactus_command_remove_scroll_group (const TactusTarget *target, const char *name)
{
  TactusOutcome *outcome = rename_group (target, name, NULL);

  /* Translators: %s is the name of a scroll group. */
  tactus_outcome_remark (outcome, _ ("The notes of “%s” now follow the main speeds"), name);
  return outcome;
}

TactusNoteList *
tactus_select_scroll_group (const TactusTarget *target, const char *name)
{
  const TactusChart *chart = tactus_target_get_chart (target);
  const TactusScrollGroup *group = tactus_scroll_groups_find (chart->scroll_groups, name, NULL);
  g_autoptr (GArray) notes = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    if (tactus_scroll_groups_find (chart->scroll_groups, tactus_note_get_scroll_group (note), NULL)
        == group)
      tactus_note_array_add (notes, note);
  return tactus_note_list_new (notes);
}

const char *
tactus_get_common_scroll_group (const TactusNoteList *notes)
{
  const char *first = tactus_note_list_get_length (notes) > 0
                          ? tactus_note_get_scroll_group (tactus_note_list_get (notes, 0))
                          : NULL;

  TACTUS_FOR_EACH_NOTE (note, notes)
    if (g_strcmp0 (tactus_note_get_scroll_group (note), first) != 0)
      return NULL;
  return first != NULL ? first : "";
}

static const TactusScrollGroup *
find_in_any_chart (const TactusSong *song, const char *name)
{
  const TactusScrollGroup *found = NULL;

  for (guint i = 0; found == NULL && i < song->charts->len; i++)
    found = tactus_scroll_groups_find (tactus_song_get_chart (song, i)->scroll_groups, name, NULL);
  return found;
}

void
tactus_outcome_bring_scroll_groups (TactusOutcome *outcome, guint chart_id,
                                    const TactusNoteList *notes)
{
  if (outcome->song == NULL)
    return;

  GArray *groups = get_groups (outcome->song, chart_id);
  g_autoptr (GHashTable) missing = g_hash_table_new (g_str_hash, g_str_equal);

  TACTUS_FOR_EACH_NOTE (note, notes)
    {
      const char *name = tactus_note_get_scroll_group (note);

      if (name == NULL || tactus_scroll_groups_find (groups, name, NULL) != NULL
          || g_hash_table_contains (missing, name))
        continue;

      const TactusScrollGroup *source = find_in_any_chart (outcome->song, name);
      TactusScrollGroup *copy =
          source != NULL ? tactus_scroll_groups_add (groups, name, NULL) : NULL;

      if (copy == NULL)
        {
          g_hash_table_add (missing, (gpointer)name);
          continue;
        }
      tactus_note_list_replace (&copy->speeds, tactus_note_list_ref (source->speeds));
      tactus_properties_assign (&copy->properties, source->properties);
    }

  guint n_missing = g_hash_table_size (missing);

  if (n_missing > 0)
    tactus_outcome_remark (
        outcome,
        /* Translators: %u is a number of scroll groups that pasted notes belong to. */
        ngettext ("The song lacks %u scroll group of these notes, so they follow the main speeds",
                  "The song lacks %u scroll groups of these notes, so they follow the main speeds",
                  n_missing),
        n_missing);
}
