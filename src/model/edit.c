/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/edit.h"

static void
clear_change (gpointer data)
{
  TactusTrackChange *change = data;

  g_array_unref (change->removed);
  g_array_unref (change->added);
  g_free (change->group);
}

static void
clear_edit (gpointer data)
{
  TactusEdit *edit = data;

  g_free (edit->label);
  g_clear_pointer (&edit->old_fields, tactus_song_unref);
  g_clear_pointer (&edit->new_fields, tactus_song_unref);
  g_array_unref (edit->changes);
}

TactusEdit *
tactus_edit_new_empty (const char *label)
{
  TactusEdit *edit = g_atomic_rc_box_new0 (TactusEdit);

  edit->label = g_strdup (label);
  edit->changes = g_array_new (FALSE, FALSE, sizeof (TactusTrackChange));
  g_array_set_clear_func (edit->changes, clear_change);
  return edit;
}

/* The song's track that corresponds to another song's `slot`, or `fallback` where it has none. */
static const TactusNoteList *
find_same_track (const TactusSong *song, const TactusTrackSlot *slot,
                 const TactusNoteList *fallback)
{
  TactusNoteList **list =
      tactus_song_find_group_track (song, slot->chart_id, slot->track, slot->group);

  return list != NULL && *list != NULL ? *list : fallback;
}

static void
record_change (TactusEdit *edit, const TactusTrackSlot *slot, const TactusNoteList *before,
               const TactusNoteList *after)
{
  if (before == after)
    return;

  TactusTrackChange change = { slot->chart_id, slot->track, tactus_note_array_new (),
                               tactus_note_array_new (), g_strdup (slot->group) };

  tactus_note_list_diff (before, after, change.removed, change.added);
  if (change.removed->len > 0 || change.added->len > 0)
    g_array_append_val (edit->changes, change);
  else
    clear_change (&change);
}

TactusEdit *
tactus_edit_new (const char *label, const TactusSong *before, const TactusSong *after)
{
  g_autoptr (TactusEdit) edit = tactus_edit_new_empty (label);
  g_autoptr (TactusNoteList) none = tactus_note_list_new (NULL);

  TACTUS_FOR_EACH_TRACK (old, before)
    {
      if (*old.list != NULL)
        record_change (edit, &old, *old.list, find_same_track (after, &old, none));
    }
  if (tactus_song_fields_equal (before, after))
    return edit->changes->len > 0 ? g_steal_pointer (&edit) : NULL;

  TACTUS_FOR_EACH_TRACK (new, after)
    {
      if (*new.list != NULL && find_same_track (before, &new, NULL) == NULL)
        record_change (edit, &new, none, *new.list);
    }
  edit->old_fields = tactus_song_copy_fields (before);
  edit->new_fields = tactus_song_copy_fields (after);
  return g_steal_pointer (&edit);
}

TactusEdit *
tactus_edit_ref (const TactusEdit *edit)
{
  return g_atomic_rc_box_acquire ((TactusEdit *)edit);
}

void
tactus_edit_unref (TactusEdit *edit)
{
  g_atomic_rc_box_release_full (edit, clear_edit);
}

const TactusTrackChange *
tactus_edit_find_notes (const TactusEdit *edit, guint chart_id)
{
  const TactusTrackChange *found = NULL;

  for (guint i = 0; i < edit->changes->len; i++)
    {
      const TactusTrackChange *change = &g_array_index (edit->changes, TactusTrackChange, i);

      if (change->track == TACTUS_TRACK_NOTES && (found == NULL || change->chart_id == chart_id))
        found = change;
    }
  return found;
}

static TactusSong *
apply_side (const TactusEdit *edit, const TactusSong *song, gboolean forward)
{
  const TactusSong *fields = forward ? edit->new_fields : edit->old_fields;
  TactusSong *result = tactus_song_copy (fields != NULL ? fields : song);

  tactus_profile_unref (result->profile);
  result->profile = tactus_profile_ref (song->profile);
  if (fields != NULL)
    TACTUS_FOR_EACH_TRACK (slot, result)
      if (*slot.list != NULL)
        tactus_note_list_replace (slot.list,
                                  tactus_note_list_ref (find_same_track (song, &slot, *slot.list)));
  for (guint i = 0; i < edit->changes->len; i++)
    {
      const TactusTrackChange *change = &g_array_index (edit->changes, TactusTrackChange, i);
      TactusNoteList **list =
          tactus_song_find_group_track (result, change->chart_id, change->track, change->group);

      if (list != NULL && *list != NULL)
        tactus_note_list_replace (
            list, tactus_note_list_apply (*list, forward ? change->removed : change->added,
                                          forward ? change->added : change->removed));
    }
  return result;
}

TactusSong *
tactus_edit_apply (const TactusEdit *edit, const TactusSong *before)
{
  return apply_side (edit, before, TRUE);
}

TactusSong *
tactus_edit_revert (const TactusEdit *edit, const TactusSong *after)
{
  return apply_side (edit, after, FALSE);
}
