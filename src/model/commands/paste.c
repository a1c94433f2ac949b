/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/paste.h"

#include "model/commands/place.h"
#include "model/commands/reshape.h"
#include "model/commands/scroll-group-edits.h"
#include "model/grid.h"

#include <glib/gi18n.h>

TactusOutcome *
tactus_command_paste (const TactusTarget *target, const TactusNoteList *notes, gint64 ticks,
                      gboolean mirrored)
{
  const TactusNoteSummary *summary = tactus_note_list_get_summary (notes);
  int lanes = tactus_target_get_chart (target)->lanes;
  int n_needed = summary->right_lane - summary->left_lane;
  int n_over = MAX (summary->right_lane - lanes, 0);

  if (n_needed > lanes)
    return tactus_outcome_new_refused (
        /* Translators: %d is a number of lanes. */
        ngettext ("These notes need %d lane, more than this difficulty has",
                  "These notes need %d lanes, more than this difficulty has", n_needed),
        n_needed);

  g_autoptr (GArray) added = tactus_note_list_dup_array (notes);

  for (guint i = 0; i < added->len; i++)
    {
      TactusNote *note = &g_array_index (added, TactusNote, i);

      note->ticks += ticks - summary->start_ticks;
      note->lane = (gint16)(note->lane - n_over);
      if (mirrored)
        tactus_note_reshape_mirror (note, lanes);
    }

  TactusOutcome *outcome = tactus_command_replace_block (target, NULL, added);

  tactus_outcome_bring_scroll_groups (outcome, target->chart_id, notes);
  if (n_over > 0)
    tactus_outcome_remark (outcome, _ ("The notes were shifted to fit the lanes"));
  return outcome;
}

/* Whether a copy of the notes that starts exactly where they end would collide with them. The end
 * of a slide never collides. The end of a hold does only if the copy starts in the hold's lanes. */
static gboolean
is_end_taken (const TactusNoteList *notes)
{
  const TactusNoteSummary *summary = tactus_note_list_get_summary (notes);
  TactusNoteIter first = tactus_note_list_iterate_range (notes, G_MININT64, summary->start_ticks);
  TactusNoteIter last = tactus_note_list_iterate_range (notes, summary->end_ticks, G_MAXINT64);
  guint64 first_lanes = 0;

  for (const TactusNote *note; (note = tactus_note_iter_next (&first)) != NULL;)
    first_lanes |= tactus_place_get_lane_mask (note->lane, note->width);
  for (const TactusNote *note; (note = tactus_note_iter_next (&last)) != NULL;)
    if (note->length_ticks == 0
        || (note->type == TACTUS_NOTE_HOLD
            && (first_lanes & tactus_place_get_lane_mask (note->lane, note->width)) != 0))
      return TRUE;
  return FALSE;
}

gint64
tactus_get_repeat_ticks (const TactusTarget *target)
{
  const TactusTiming *timing = tactus_target_get_timing (target);
  const TactusNoteSummary *summary = tactus_note_list_get_summary (target->selection);
  gint64 length_ticks =
      summary->end_ticks - summary->start_ticks + is_end_taken (target->selection);
  TactusBar bar = tactus_grid_get_bar_at (timing, summary->start_ticks);
  /* In 6/8 and its like, the pulse is three counts. */
  int pulse = bar.unit >= 8 && bar.beats % 3 == 0 ? 3 : 1;

  for (int counts = pulse; counts < bar.beats; counts += pulse)
    if (bar.beats % counts == 0 && counts * bar.beat_ticks >= length_ticks)
      return counts * bar.beat_ticks;
  return tactus_grid_get_bar_at (timing, bar.start_ticks + length_ticks - 1).end_ticks
         - bar.start_ticks;
}

TactusOutcome *
tactus_command_duplicate (const TactusTarget *target)
{
  return tactus_command_paste (target, target->selection,
                               tactus_note_list_get_summary (target->selection)->start_ticks
                                   + tactus_get_repeat_ticks (target),
                               FALSE);
}
