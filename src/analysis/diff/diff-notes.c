/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A removed note and an added one count as one changed note if they have the same place. Failing
 * that, they do if the note could have moved to another lane or a little in time. */

#include "analysis/diff/diff-private.h"

#define NUDGE_TICKS (TACTUS_TICKS_PER_BEAT / 4)
/* A removed and an added note count as one changed note where they are near each other. Where more
 * candidates than this are near, any pairing would be arbitrary, so the search stops. */
#define MOST_CANDIDATES 64

typedef enum
{
  PASS_SAME_PLACE,
  PASS_OTHER_LANE,
  PASS_NUDGED,
  N_PASSES,
} Pass;

/* How far the note moved, or -1 if this pass does not pair the two. */
static gint64
measure_move (Pass pass, const TactusNote *from, const TactusChange *change)
{
  const TactusNote *to = change->new_note;

  if (change->is_event && !tactus_event_is_kind (from, tactus_note_get_tag (to)))
    return -1;
  if (pass == PASS_SAME_PLACE)
    return from->lane == to->lane ? 0 : -1;
  if (from->type != to->type)
    return -1;
  if (pass == PASS_OTHER_LANE)
    return ABS (from->lane - to->lane);
  return from->lane == to->lane ? ABS (from->ticks - to->ticks) : -1;
}

/* `unpaired` holds the removed notes in order; those that find a partner become NULL. */
static void
run_pass (Pass pass, GArray *changes, const TactusNote **unpaired, guint n_removed)
{
  gint64 reach_ticks = pass == PASS_NUDGED ? NUDGE_TICKS : 0;
  guint first = 0;

  for (guint i = 0; i < changes->len; i++)
    {
      TactusChange *change = &g_array_index (changes, TactusChange, i);
      const TactusNote **best = NULL;
      gint64 least = G_MAXINT64;

      while (first < n_removed
             && (unpaired[first] == NULL || unpaired[first]->ticks < change->ticks - reach_ticks))
        first++;
      for (guint j = first; !change->old_note && j < MIN (n_removed, first + MOST_CANDIDATES); j++)
        {
          if (unpaired[j] == NULL)
            continue;
          if (unpaired[j]->ticks > change->ticks + reach_ticks)
            break;

          gint64 move = measure_move (pass, unpaired[j], change);

          if (move >= 0 && move < least)
            {
              least = move;
              best = &unpaired[j];
            }
        }
      if (best != NULL)
        {
          change->kind = TACTUS_CHANGE_CHANGED;
          change->old_note = g_steal_pointer (best);
        }
    }
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const TactusChange *first = a, *second = b;

  return tactus_note_compare (first->new_note ? first->new_note : first->old_note,
                              second->new_note ? second->new_note : second->old_note);
}

GArray *
tactus_diff_compare_lists (TactusDiff *diff, const TactusNoteList *old_list,
                           const TactusNoteList *new_list, gboolean are_events)
{
  g_autoptr (TactusNoteList) none = tactus_note_list_new (NULL);
  GArray *removed = tactus_note_array_new (), *added = tactus_note_array_new ();
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (TactusChange));

  g_ptr_array_add (diff->arrays, removed);
  g_ptr_array_add (diff->arrays, added);
  g_ptr_array_add (diff->arrays, changes);
  tactus_note_list_diff (old_list != NULL ? old_list : none, new_list != NULL ? new_list : none,
                         removed, added);

  g_autofree const TactusNote **unpaired = g_new (const TactusNote *, removed->len);

  for (guint i = 0; i < removed->len; i++)
    unpaired[i] = &g_array_index (removed, TactusNote, i);
  for (guint i = 0; i < added->len; i++)
    {
      const TactusNote *note = &g_array_index (added, TactusNote, i);
      TactusChange change = { TACTUS_CHANGE_ADDED, note->ticks, NULL, note, are_events };

      g_array_append_val (changes, change);
    }
  for (Pass pass = PASS_SAME_PLACE; pass < N_PASSES; pass++)
    run_pass (pass, changes, unpaired, removed->len);
  for (guint i = 0; i < removed->len; i++)
    if (unpaired[i] != NULL)
      {
        TactusChange change = { TACTUS_CHANGE_REMOVED, unpaired[i]->ticks, unpaired[i], NULL,
                                are_events };

        g_array_append_val (changes, change);
      }
  g_array_sort (changes, compare_changes);
  return changes;
}
