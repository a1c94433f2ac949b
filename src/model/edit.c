/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/edit.h"

static void
clear_edit_notes (gpointer data)
{
  TactusEditNotes *notes = data;

  g_array_unref (notes->removed);
  g_array_unref (notes->added);
}

static void
clear_edit (gpointer data)
{
  TactusEdit *edit = data;

  g_free (edit->label);
  g_clear_pointer (&edit->old_fields, tactus_song_unref);
  g_clear_pointer (&edit->new_fields, tactus_song_unref);
  g_array_unref (edit->notes);
}

TactusEdit *
tactus_edit_new_empty (const char *label)
{
  TactusEdit *edit = g_atomic_rc_box_new0 (TactusEdit);

  edit->label = g_strdup (label);
  edit->notes = g_array_new (FALSE, FALSE, sizeof (TactusEditNotes));
  g_array_set_clear_func (edit->notes, clear_edit_notes);
  return edit;
}

static TactusSong *
copy_without_notes (const TactusSong *song)
{
  TactusSong *copy = tactus_song_copy (song);

  for (guint i = 0; i < copy->charts->len; i++)
    tactus_chart_take_notes (tactus_song_get_chart (copy, i), tactus_note_list_new (NULL));
  return copy;
}

static void
record_notes (TactusEdit *edit, guint chart_id, const TactusNoteList *before,
              const TactusNoteList *after)
{
  if (before == after)
    return;

  TactusEditNotes notes = { chart_id, tactus_note_array_new (), tactus_note_array_new () };

  tactus_note_list_diff (before, after, notes.removed, notes.added);
  if (notes.removed->len > 0 || notes.added->len > 0)
    g_array_append_val (edit->notes, notes);
  else
    clear_edit_notes (&notes);
}

TactusEdit *
tactus_edit_new (const char *label, const TactusSong *before, const TactusSong *after)
{
  g_autoptr (TactusEdit) edit = tactus_edit_new_empty (label);
  g_autoptr (TactusNoteList) none = tactus_note_list_new (NULL);

  for (guint i = 0; i < before->charts->len; i++)
    {
      const TactusChart *old = tactus_song_get_chart (before, i);
      const TactusChart *new = tactus_song_find_chart (after, old->id, NULL);

      record_notes (edit, old->id, old->notes, new != NULL ? new->notes : none);
    }
  if (tactus_song_fields_equal (before, after))
    return edit->notes->len > 0 ? g_steal_pointer (&edit) : NULL;

  for (guint i = 0; i < after->charts->len; i++)
    {
      const TactusChart *new = tactus_song_get_chart (after, i);

      if (tactus_song_find_chart (before, new->id, NULL) == NULL)
        record_notes (edit, new->id, none, new->notes);
    }
  edit->old_fields = copy_without_notes (before);
  edit->new_fields = copy_without_notes (after);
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

const TactusEditNotes *
tactus_edit_find_notes (const TactusEdit *edit, guint chart_id)
{
  for (guint i = 0; i < edit->notes->len; i++)
    if (g_array_index (edit->notes, TactusEditNotes, i).chart_id == chart_id)
      return &g_array_index (edit->notes, TactusEditNotes, i);
  return NULL;
}

static TactusSong *
apply_side (const TactusEdit *edit, const TactusSong *song, gboolean forward)
{
  const TactusSong *fields = forward ? edit->new_fields : edit->old_fields;
  TactusSong *result = tactus_song_copy (fields != NULL ? fields : song);

  for (guint i = 0; fields != NULL && i < result->charts->len; i++)
    {
      TactusChart *chart = tactus_song_get_chart (result, i);
      const TactusChart *current = tactus_song_find_chart (song, chart->id, NULL);

      if (current != NULL)
        tactus_chart_take_notes (chart, tactus_note_list_ref (current->notes));
    }
  for (guint i = 0; i < edit->notes->len; i++)
    {
      const TactusEditNotes *notes = &g_array_index (edit->notes, TactusEditNotes, i);
      TactusChart *chart = tactus_song_find_chart (result, notes->chart_id, NULL);

      if (chart != NULL)
        tactus_chart_take_notes (
            chart, tactus_note_list_apply (chart->notes, forward ? notes->removed : notes->added,
                                           forward ? notes->added : notes->removed));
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
