/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/diff/diff-private.h"

#include <glib/gi18n.h>

static void
report_if (TactusDiff *diff, gboolean differs, const char *sentence)
{
  if (differs)
    g_ptr_array_add (diff->others, g_strdup (sentence));
}

/* A save leaves out empty text, so that is the same as none. */
static gboolean
texts_differ (const char *a, const char *b)
{
  return !g_str_equal (a != NULL ? a : "", b != NULL ? b : "");
}

static gboolean
stems_differ (GStrv a, GStrv b)
{
  static const char *const none[] = { NULL };

  return !g_strv_equal (a != NULL ? (const char *const *)a : none,
                        b != NULL ? (const char *const *)b : none);
}

/* Two versions are often kept in different folders, so a changed path need not be other audio. */
static gboolean
is_same_audio (const TactusSong *a, const TactusSong *b)
{
  g_autofree char *first = g_path_get_basename (a->audio ? a->audio : "");
  g_autofree char *second = g_path_get_basename (b->audio ? b->audio : "");

  if (a->audio_sha256 != NULL && b->audio_sha256 != NULL)
    return g_ascii_strcasecmp (a->audio_sha256, b->audio_sha256) == 0;
  return g_str_equal (first, second);
}

/* Adds the path of each value that differs between two maps. `prefix` is the maps' own path. */
static void
list_changed_paths (const TactusProperties *a, const TactusProperties *b, const char *prefix,
                    GPtrArray *paths)
{
  g_autoptr (GHashTable) unmatched = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < tactus_properties_get_length (a); i++)
    {
      const TactusProperty *old = tactus_properties_get_item (a, i);

      g_hash_table_insert (unmatched, (gpointer)old->name, (gpointer)old);
    }
  for (guint i = 0; i < tactus_properties_get_length (b); i++)
    {
      const TactusProperty *new = tactus_properties_get_item (b, i);
      const TactusProperty *old = g_hash_table_lookup (unmatched, new->name);
      g_autofree char *nested = g_strconcat (prefix, new->name, ".", NULL);

      if (old != NULL && old->value.type == TACTUS_VALUE_MAP && new->value.type == TACTUS_VALUE_MAP)
        list_changed_paths (old->value.items, new->value.items, nested, paths);
      else if (old == NULL || tactus_value_compare (old->value, new->value) != 0)
        g_ptr_array_add (paths, g_strconcat (prefix, new->name, NULL));
      g_hash_table_remove (unmatched, new->name);
    }
  for (guint i = 0; i < tactus_properties_get_length (a); i++)
    if (g_hash_table_contains (unmatched, tactus_properties_get_item (a, i)->name))
      g_ptr_array_add (paths, g_strconcat (prefix, tactus_properties_get_item (a, i)->name, NULL));
}

/* The properties "game_files" and "game_file" say where a song's files lie, as a chart file's own
 * name does. Two copies of a song may differ in that. */
static TactusProperties *
dup_without_location (const TactusProperties *properties, const TactusChart *chart)
{
  TactusProperties *rest = tactus_properties_ref (properties);

  tactus_properties_set (&rest, chart != NULL ? "game_file" : "game_files", TACTUS_ABSENT);
  return rest;
}

/* `chart` is NULL for the song's properties. */
static void
compare_properties (TactusDiff *diff, const TactusProperties *old, const TactusProperties *new,
                    const TactusChart *chart)
{
  g_autoptr (TactusProperties) a = dup_without_location (old, chart);
  g_autoptr (TactusProperties) b = dup_without_location (new, chart);

  if (tactus_properties_equal (a, b))
    return;

  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  list_changed_paths (a, b, "", paths);
  report_if (diff, paths->len == 0, _ ("The order of a game’s own values changed"));
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i];

      if (chart != NULL)
        g_ptr_array_add (diff->others,
                         /* Translators: the name of a member of the file, then of a difficulty. */
                         g_strdup_printf (_ ("The value “%s” of “%s” changed"), path, chart->name));
      else
        /* Translators: %s is the name of a member of the file. */
        g_ptr_array_add (diff->others, g_strdup_printf (_ ("The value “%s” changed"), path));
    }
}

static gboolean
settings_differ (const TactusChart *old, const TactusChart *new)
{
  g_autoptr (TactusChart) alike = tactus_chart_copy (old);

  /* The name, the properties and the scroll groups have sentences of their own. */
  tactus_song_set_text (&alike->name, new->name);
  tactus_properties_assign (&alike->properties, new->properties);
  g_array_unref (alike->scroll_groups);
  alike->scroll_groups = tactus_scroll_groups_copy (new->scroll_groups);
  return !tactus_chart_fields_equal (alike, new);
}

static void
compare_scroll_groups (GPtrArray *lines, const TactusChart *old, const TactusChart *new)
{
  for (guint i = 0; i < old->scroll_groups->len; i++)
    {
      const TactusScrollGroup *before = tactus_scroll_groups_get (old->scroll_groups, i);
      const TactusScrollGroup *after =
          tactus_scroll_groups_find (new->scroll_groups, before->name, NULL);

      if (after == NULL)
        g_ptr_array_add (
            lines, g_strdup_printf (
                       /* Translators: the name of a scroll group, then of a difficulty. */
                       _ ("The scroll group “%s” was removed from “%s”"), before->name, new->name));
      else if (!tactus_note_list_equal (before->speeds, after->speeds)
               || !tactus_properties_equal (before->properties, after->properties))
        g_ptr_array_add (lines,
                         g_strdup_printf (
                             /* Translators: the name of a scroll group, then of a difficulty. */
                             _ ("The scroll group “%s” of “%s” changed"), before->name, new->name));
    }
  for (guint i = 0; i < new->scroll_groups->len; i++)
    {
      const char *name = tactus_scroll_groups_get (new->scroll_groups, i)->name;

      if (tactus_scroll_groups_find (old->scroll_groups, name, NULL) == NULL)
        g_ptr_array_add (lines,
                         g_strdup_printf (
                             /* Translators: the name of a scroll group, then of a difficulty. */
                             _ ("The scroll group “%s” was added to “%s”"), name, new->name));
    }
}

static void
compare_charts (TactusDiff *diff, const TactusChart *old, const TactusChart *new)
{
  GPtrArray *lines = diff->others;

  if (old == NULL || new == NULL)
    {
      g_ptr_array_add (
          /* Translators: %s is the name of a difficulty. */
          lines, old == NULL ? g_strdup_printf (_ ("The difficulty “%s” was added"), new->name)
                             /* Translators: %s is the name of a difficulty. */
                             : g_strdup_printf (_ ("The difficulty “%s” was removed"), old->name));
      return;
    }
  if (!g_str_equal (old->name, new->name))
    /* Translators: the old name of a difficulty, then its new name. */
    g_ptr_array_add (lines, g_strdup_printf (_ ("“%s” was renamed “%s”"), old->name, new->name));
  if (settings_differ (old, new))
    /* Translators: %s is the name of a difficulty. */
    g_ptr_array_add (lines, g_strdup_printf (_ ("The settings of “%s” changed"), new->name));
  if (old->speeds != NULL && new->speeds != NULL
      && !tactus_note_list_equal (old->speeds, new->speeds))
    /* Translators: %s is the name of a difficulty. */
    g_ptr_array_add (lines, g_strdup_printf (_ ("The scroll speeds of “%s” changed"), new->name));
  compare_scroll_groups (lines, old, new);
  if (!tactus_note_list_equal (old->events, new->events))
    /* Translators: %s is the name of a difficulty. */
    g_ptr_array_add (lines, g_strdup_printf (_ ("The events of “%s” changed"), new->name));
  compare_properties (diff, old->properties, new->properties, new);
}

/* Whether the difficulties that both songs have come in another order. */
static gboolean
order_differs (const TactusDiff *diff)
{
  guint last_index = 0, index = 0;

  for (guint i = 0; i < diff->charts->len; i++, last_index = index)
    {
      const TactusChartDiff *pair = &g_array_index (diff->charts, TactusChartDiff, i);

      if (pair->old_chart != NULL && pair->new_chart != NULL)
        tactus_song_find_chart (diff->old_song, pair->old_chart->id, &index);
      if (index < last_index)
        return TRUE;
    }
  return FALSE;
}

void
tactus_diff_compare_fields (TactusDiff *diff)
{
  const TactusSong *a = diff->old_song, *b = diff->new_song;

  report_if (diff, texts_differ (a->title, b->title) || texts_differ (a->artist, b->artist),
             _ ("The title or artist changed"));
  if (!is_same_audio (a, b))
    report_if (diff, TRUE, _ ("The audio changed"));
  else if (texts_differ (a->audio, b->audio))
    report_if (diff, TRUE, _ ("The path of the audio changed"));
  else
    report_if (diff, texts_differ (a->audio_sha256, b->audio_sha256),
               _ ("The checksum of the audio changed"));
  report_if (diff, stems_differ (a->stems, b->stems), _ ("The extra audio tracks changed"));
  report_if (diff, a->audio_shift_s != b->audio_shift_s, _ ("The audio shift changed"));
  report_if (diff, texts_differ (a->jacket, b->jacket), _ ("The jacket changed"));
  report_if (diff, a->lead_in_s != b->lead_in_s, _ ("The lead-in changed"));
  report_if (diff, !tactus_timing_equal (a->timing, b->timing), _ ("The timing changed"));
  report_if (diff, !tactus_note_list_equal (a->speeds, b->speeds), _ ("The scroll speeds changed"));
  report_if (diff, !tactus_note_list_equal (a->sections, b->sections), _ ("The sections changed"));
  report_if (diff, !tactus_note_list_equal (a->events, b->events), _ ("The events changed"));
  compare_properties (diff, a->properties, b->properties, NULL);
  report_if (diff, order_differs (diff), _ ("The order of the difficulties changed"));
  for (guint i = 0; i < diff->charts->len; i++)
    {
      const TactusChartDiff *pair = &g_array_index (diff->charts, TactusChartDiff, i);

      compare_charts (diff, pair->old_chart, pair->new_chart);
    }
}
