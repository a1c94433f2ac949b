/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/commands/select.h"

#include "model/grid.h"

static gboolean
matches (const TactusNote *note, const TactusTiming *timing, TactusSelectBy by, gint64 value)
{
  switch (by)
    {
    case TACTUS_SELECT_TYPE:
      return note->type == value;
    case TACTUS_SELECT_LANE:
      return note->lane <= value && value < note->lane + note->width;
    case TACTUS_SELECT_DIVISION:
      return tactus_grid_get_division_at (timing, note->ticks) == value;
    case TACTUS_SELECT_OFF_SNAP:
      return tactus_grid_snap (timing, note->ticks, (int)value) != note->ticks;
    case TACTUS_SELECT_AT:
      return note->ticks == value;
    case TACTUS_SELECT_FROM:
      return note->ticks >= value;
    default:
      return note->ticks < value;
    }
}

TactusNoteList *
tactus_select_matching (const TactusTarget *target, TactusSelectBy by, gint64 value)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  TactusNoteIter iter =
      tactus_note_list_iterate (tactus_note_list_get_length (target->selection) > 1
                                    ? target->selection
                                    : tactus_target_get_chart (target)->notes);
  g_autoptr (GArray) found = tactus_note_array_new ();

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    if (matches (note, timing, by, value))
      tactus_note_array_add (found, note);
  return tactus_note_list_new (found);
}

TactusNoteList *
tactus_select_inverse (const TactusTarget *target)
{
  g_autoptr (GArray) selected = tactus_note_list_dup_array (target->selection);

  return tactus_note_list_apply (tactus_target_get_chart (target)->notes, selected, NULL);
}

const TactusNote *
tactus_select_find_neighbor (const TactusTarget *target, gint64 ticks, int direction)
{
  const TactusNoteList *notes = tactus_target_get_chart (target)->notes;
  guint n_notes = tactus_note_list_get_length (notes);
  guint n_selected = tactus_note_list_get_length (target->selection);
  guint index = direction > 0 ? tactus_note_list_count_before (notes, ticks)
                              : tactus_note_list_count_before (notes, ticks + 1) - 1;

  if (n_selected > 0)
    {
      const TactusNote *edge =
          tactus_note_list_get (target->selection, direction > 0 ? n_selected - 1 : 0);

      /* Equal notes cannot be selected separately, so the search steps over all of them at once. */
      tactus_note_list_find (notes, edge, &index);
      while (index < n_notes && tactus_note_equal (tactus_note_list_get (notes, index), edge))
        index += direction;
    }
  return index < n_notes ? tactus_note_list_get (notes, index) : NULL;
}

GArray *
tactus_select_dup_range (const TactusNoteList *track, TactusRange range)
{
  GArray *notes = tactus_note_array_new ();
  TactusNoteIter iter =
      tactus_note_list_iterate_range (track, range.start_ticks, range.end_ticks - 1);

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    if (tactus_range_contains (range, note->ticks))
      tactus_note_array_add (notes, note);
  return notes;
}

TactusNoteList *
tactus_select_range (const TactusNoteList *track, TactusRange range)
{
  if (tactus_note_list_count_before (track, range.start_ticks) == 0
      && tactus_note_list_count_before (track, range.end_ticks)
             == tactus_note_list_get_length (track))
    return tactus_note_list_ref (track);

  g_autoptr (GArray) notes = tactus_select_dup_range (track, range);

  return tactus_note_list_new (notes);
}

TactusNoteList *
tactus_select_survivors (const TactusNoteList *selection, const TactusNoteList *before,
                         const TactusNoteList *after)
{
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();

  if (tactus_note_list_get_length (selection) > 0)
    tactus_note_list_diff (before, after, removed, added);
  if (removed->len == 0)
    return tactus_note_list_ref (selection);
  return tactus_note_list_apply (selection, removed, NULL);
}
