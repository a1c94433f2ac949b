/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/diff/diff.h"

#include "analysis/diff/diff-private.h"

#include <glib/gi18n.h>

#define MIN_LIKENESS 0.5
/* Each renamed chart is compared with each candidate, so this many on each side bounds the cost. */
#define MAX_RENAMED 16

/* Charts of one name are paired in their order. Leaves in `old_charts` only those with no match. */
static void
pair_by_name (GArray *pairs, GPtrArray *old_charts)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);

  for (guint i = 0; i < old_charts->len; i++)
    {
      const TactusChart *chart = g_ptr_array_index (old_charts, i);

      if (!g_hash_table_contains (waiting, chart->name))
        g_hash_table_insert (waiting, chart->name, g_queue_new ());
      g_queue_push_tail (g_hash_table_lookup (waiting, chart->name), &old_charts->pdata[i]);
    }
  for (guint i = 0; i < pairs->len; i++)
    {
      TactusChartDiff *pair = &g_array_index (pairs, TactusChartDiff, i);
      GQueue *queue = g_hash_table_lookup (waiting, pair->new_chart->name);
      gpointer *slot = queue ? g_queue_pop_head (queue) : NULL;

      if (slot != NULL)
        pair->old_chart = g_steal_pointer (slot);
    }
}

/* The share of the two charts' notes that both have. */
static double
measure_likeness (const TactusChart *old_chart, const TactusChart *new_chart)
{
  g_autoptr (GArray) differing = tactus_note_array_new ();
  guint total = tactus_note_list_get_length (old_chart->notes)
                + tactus_note_list_get_length (new_chart->notes);

  tactus_note_list_diff (old_chart->notes, new_chart->notes, differing, differing);
  return 1 - (double)differing->len / MAX (1, total);
}

/* A new chart with no match by name counts as a renaming of the old one most like it, if they share
 * most of their notes. Two songs of one chart each are always compared, since many formats give a
 * chart no name. */
static void
pair_renamed (GArray *pairs, GPtrArray *old_charts)
{
  g_autoptr (GPtrArray) slots = g_ptr_array_new ();
  guint n_tried = 0;

  for (guint i = 0; i < old_charts->len && slots->len < MAX_RENAMED; i++)
    if (old_charts->pdata[i] != NULL)
      g_ptr_array_add (slots, &old_charts->pdata[i]);
  for (guint i = 0; i < pairs->len && n_tried < MAX_RENAMED; i++)
    {
      TactusChartDiff *pair = &g_array_index (pairs, TactusChartDiff, i);
      double most = pairs->len == 1 && old_charts->len == 1 ? -1 : MIN_LIKENESS;
      gpointer *best = NULL;

      if (pair->old_chart != NULL)
        continue;
      n_tried++;
      for (guint j = 0; j < slots->len; j++)
        {
          gpointer *slot = slots->pdata[j];
          double likeness = measure_likeness (*slot, pair->new_chart);

          if (likeness > most)
            {
              most = likeness;
              best = slot;
            }
        }
      if (best != NULL)
        {
          pair->old_chart = g_steal_pointer (best);
          g_ptr_array_remove (slots, best);
        }
    }
}

TactusDiff *
tactus_diff_new (const TactusSong *old_song, const TactusSong *new_song)
{
  TactusDiff *diff = g_new0 (TactusDiff, 1);
  g_autoptr (GPtrArray) old_charts = g_ptr_array_new ();

  diff->old_song = tactus_song_ref (old_song);
  diff->new_song = tactus_song_ref (new_song);
  diff->others = g_ptr_array_new_with_free_func (g_free);
  diff->charts = g_array_new (FALSE, FALSE, sizeof (TactusChartDiff));
  diff->arrays = g_ptr_array_new_with_free_func ((GDestroyNotify)g_array_unref);

  g_ptr_array_extend (old_charts, old_song->charts, NULL, NULL);
  for (guint i = 0; i < new_song->charts->len; i++)
    g_array_append_vals (diff->charts,
                         &(TactusChartDiff){ .new_chart = tactus_song_get_chart (new_song, i) }, 1);
  pair_by_name (diff->charts, old_charts);
  pair_renamed (diff->charts, old_charts);
  for (guint i = 0; i < old_charts->len; i++)
    if (old_charts->pdata[i] != NULL)
      g_array_append_vals (diff->charts, &(TactusChartDiff){ .old_chart = old_charts->pdata[i] },
                           1);

  for (guint i = 0; i < diff->charts->len; i++)
    {
      static const TactusChart absent;
      TactusChartDiff *pair = &g_array_index (diff->charts, TactusChartDiff, i);
      const TactusChart *old = pair->old_chart != NULL ? pair->old_chart : &absent;
      const TactusChart *new = pair->new_chart != NULL ? pair->new_chart : &absent;

      pair->changes = tactus_diff_compare_lists (diff, old->notes, new->notes, FALSE);
      pair->event_changes = tactus_diff_compare_lists (diff, old->events, new->events, TRUE);
    }
  diff->event_changes = tactus_diff_compare_lists (diff, old_song->events, new_song->events, TRUE);
  tactus_diff_compare_fields (diff);
  return diff;
}

void
tactus_diff_free (TactusDiff *diff)
{
  g_array_unref (diff->charts);
  g_ptr_array_unref (diff->others);
  g_ptr_array_unref (diff->arrays);
  tactus_song_unref (diff->old_song);
  tactus_song_unref (diff->new_song);
  g_free (diff);
}

const TactusChartDiff *
tactus_diff_find_chart (const TactusDiff *diff, guint new_chart_id)
{
  guint index;

  if (tactus_song_find_chart (diff->new_song, new_chart_id, &index) == NULL)
    return NULL;
  return &g_array_index (diff->charts, TactusChartDiff, index);
}

char *
tactus_diff_describe_counts (const guint counts[TACTUS_N_CHANGE_KINDS])
{
  /* Translators: numbers of notes and events. */
  return g_strdup_printf (_ ("Added: %u, removed: %u, changed: %u"), counts[TACTUS_CHANGE_ADDED],
                          counts[TACTUS_CHANGE_REMOVED], counts[TACTUS_CHANGE_CHANGED]);
}
