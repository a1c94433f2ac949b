/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/scripts/track-draft.h"

struct TactusTrackDraft
{
  TactusTrack track;
  TactusNoteList *original, *items;
  /* The changes that are not in `items` yet. */
  GArray *added, *removed;
  GHashTable *removed_indexes; /* Where those of `removed` are in `items`. */
};

/* How well an item fits the one that is to be removed. */
enum
{
  FIT_NONE,
  FIT_PLACE,
  FIT_PLACE_AND_ORIGINAL, /* It is at that place, and the script did not put it there. */
  FIT_EQUAL,
};

TactusTrackDraft *
tactus_track_draft_new (TactusTrack track, const TactusNoteList *items)
{
  TactusTrackDraft *draft = g_new (TactusTrackDraft, 1);

  *draft = (TactusTrackDraft){ track,
                               tactus_note_list_ref (items),
                               tactus_note_list_ref (items),
                               tactus_note_array_new (),
                               tactus_note_array_new (),
                               g_hash_table_new (NULL, NULL) };
  return draft;
}

void
tactus_track_draft_free (TactusTrackDraft *draft)
{
  tactus_note_list_unref (draft->original);
  tactus_note_list_unref (draft->items);
  g_array_unref (draft->added);
  g_array_unref (draft->removed);
  g_hash_table_unref (draft->removed_indexes);
  g_free (draft);
}

/* Leaves one speed at each position: the one that was added last. */
static void
replace_speeds (TactusTrackDraft *draft)
{
  g_autoptr (TactusNoteList) added = tactus_speeds_new (draft->added);

  g_array_set_size (draft->added, 0);
  TACTUS_FOR_EACH_NOTE (speed, added)
    {
      const TactusEvent *old = tactus_events_find_at (draft->items, speed->ticks);

      tactus_note_array_add (draft->added, speed);
      if (old != NULL)
        tactus_note_array_add (draft->removed, old);
    }
}

const TactusNoteList *
tactus_track_draft_get_items (TactusTrackDraft *draft)
{
  if (draft->added->len + draft->removed->len == 0)
    return draft->items;
  if (draft->track == TACTUS_TRACK_SPEEDS)
    replace_speeds (draft);
  tactus_note_list_replace (&draft->items,
                            tactus_note_list_apply (draft->items, draft->removed, draft->added));
  g_array_set_size (draft->added, 0);
  g_array_set_size (draft->removed, 0);
  g_hash_table_remove_all (draft->removed_indexes);
  return draft->items;
}

guint
tactus_track_draft_get_length (const TactusTrackDraft *draft)
{
  return tactus_note_list_get_length (draft->items) + draft->added->len - draft->removed->len;
}

void
tactus_track_draft_add (TactusTrackDraft *draft, const TactusNote *item)
{
  tactus_note_array_add (draft->added, item);
}

static int
get_fit (const TactusTrackDraft *draft, const TactusNote *item, const TactusNote *wanted)
{
  if (item->lane != wanted->lane
      || (draft->track == TACTUS_TRACK_EVENTS
          && !tactus_event_is_kind (item, tactus_note_get_tag (wanted))))
    return FIT_NONE;
  if (tactus_note_equal (item, wanted))
    return FIT_EQUAL;
  return tactus_note_list_find (draft->original, item, NULL) ? FIT_PLACE_AND_ORIGINAL : FIT_PLACE;
}

/* Looks among `items`, less those that have been removed. Returns the best fit. */
static int
find_best (const TactusTrackDraft *draft, const TactusNote *wanted, guint *best_index)
{
  guint length = tactus_note_list_get_length (draft->items);
  int best = FIT_NONE;

  for (guint i = tactus_note_list_count_before (draft->items, wanted->ticks);
       i < length && best < FIT_EQUAL; i++)
    {
      const TactusNote *item = tactus_note_list_get (draft->items, i);

      if (item->ticks != wanted->ticks)
        break;

      int fit = get_fit (draft, item, wanted);

      if (fit > best && !g_hash_table_contains (draft->removed_indexes, GUINT_TO_POINTER (i)))
        {
          best = fit;
          *best_index = i;
        }
    }
  return best;
}

gboolean
tactus_track_draft_remove (TactusTrackDraft *draft, const TactusNote *item)
{
  guint index = 0;
  int fit = find_best (draft, item, &index);

  /* A better fit may be among the items that were just added. */
  if (fit < FIT_EQUAL && draft->added->len > 0)
    {
      tactus_track_draft_get_items (draft);
      fit = find_best (draft, item, &index);
    }
  if (fit == FIT_NONE)
    return FALSE;
  tactus_note_array_add (draft->removed, tactus_note_list_get (draft->items, index));
  g_hash_table_add (draft->removed_indexes, GUINT_TO_POINTER (index));
  return TRUE;
}

void
tactus_track_draft_get_changes (TactusTrackDraft *draft, GArray *removed, GArray *added)
{
  tactus_note_list_diff (draft->original, tactus_track_draft_get_items (draft), removed, added);
}
