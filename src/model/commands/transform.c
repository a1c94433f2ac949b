/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/transform.h"

#include "model/commands/place.h"
#include "model/commands/reshape.h"
#include "model/grid.h"

#include <glib/gi18n.h>
#include <math.h>

static TactusOutcome *
change_selection (const TactusTarget *target, TactusNoteChange change, gconstpointer data,
                  gboolean is_block)
{
  guint n_notes = tactus_note_list_get_length (target->selection);
  TactusNoteIter iter = tactus_note_list_iterate (target->selection);
  g_autoptr (GArray) removed =
      g_array_new (FALSE, FALSE, sizeof (TactusNote)); /* It borrows the notes. */
  g_autoptr (GArray) added = tactus_note_array_new ();

  g_array_set_size (removed, n_notes);
  g_array_set_size (added, n_notes);
  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    {
      g_array_index (removed, TactusNote, iter.index) = *note;
      g_array_index (added, TactusNote, iter.index) = tactus_note_copy (note);
      change (&g_array_index (added, TactusNote, iter.index), data);
    }
  return is_block ? tactus_command_replace_block (target, removed, added)
                  : tactus_command_replace (target, removed, added);
}

TactusOutcome *
tactus_command_change_each (const TactusTarget *target, TactusNoteChange change, gconstpointer data)
{
  return change_selection (target, change, data, FALSE);
}

void
tactus_clamp_move (const TactusNoteList *notes, int lanes, gint64 floor_ticks, gint64 *delta_ticks,
                   int *delta_lanes)
{
  const TactusNoteSummary *summary = tactus_note_list_get_summary (notes);

  *delta_lanes = CLAMP (*delta_lanes, -summary->left_lane, lanes - summary->right_lane);
  *delta_ticks = MAX (*delta_ticks, MIN (floor_ticks - summary->start_ticks, 0));
}

gint64
tactus_get_move_floor_ticks (const TactusTiming *timing)
{
  /* The limit is on a beat, so that notes which are stopped by it stay on the grid. */
  return MIN (tactus_grid_next (timing, tactus_timing_get_ticks (timing, 0) - 1, 1), 0);
}

typedef struct
{
  gint64 ticks;
  int lanes;
} Move;

static void
move_note (TactusNote *note, gconstpointer data)
{
  const Move *move = data;

  note->ticks += move->ticks;
  note->lane = (gint16)(note->lane + move->lanes);
}

TactusOutcome *
tactus_command_shift (const TactusTarget *target, gint64 delta_ticks, int delta_lanes)
{
  return change_selection (target, move_note, &(Move){ delta_ticks, delta_lanes }, TRUE);
}

TactusOutcome *
tactus_command_move (const TactusTarget *target, gint64 delta_ticks, int delta_lanes)
{
  Move move = { delta_ticks, delta_lanes };

  tactus_clamp_move (target->selection, tactus_target_get_chart (target)->lanes,
                     tactus_get_move_floor_ticks (tactus_target_get_timing (target)), &move.ticks,
                     &move.lanes);
  if (move.ticks == 0 && move.lanes == 0 && delta_lanes != 0)
    return tactus_outcome_new_refused (_ ("That would put a note outside the lanes"));
  if (move.ticks == 0 && move.lanes == 0 && delta_ticks != 0)
    return tactus_outcome_new_refused (_ ("That would put a note before the song"));
  return tactus_command_shift (target, move.ticks, move.lanes);
}

static void
mirror_note (TactusNote *note, gconstpointer chart)
{
  tactus_note_reshape_mirror (note, ((const TactusChart *)chart)->lanes);
}

TactusOutcome *
tactus_command_mirror (const TactusTarget *target)
{
  return change_selection (target, mirror_note, tactus_target_get_chart (target), TRUE);
}

static TactusEase
reverse_ease (TactusEase ease)
{
  if (ease == TACTUS_EASE_NONE)
    return ease;
  return ease == TACTUS_EASE_IN ? TACTUS_EASE_OUT : TACTUS_EASE_IN;
}

static void
reverse_note (TactusNote *note, gconstpointer data)
{
  const TactusNoteSummary *span = data;
  guint n_points = tactus_note_get_n_points (note);
  g_autofree TactusNotePoint *points = g_new (TactusNotePoint, n_points);

  for (guint i = 0; i < n_points; i++)
    {
      guint source = n_points - 1 - i;

      points[i] = tactus_note_get_point (note, source);
      points[i].ticks = span->start_ticks + span->end_ticks - points[i].ticks;
      /* An ease is stored on the point at the start of its stretch, so in a reversed slide it moves
       * to the stretch's other point. */
      points[i].ease = source > 0 ? reverse_ease (tactus_note_get_point (note, source - 1).ease)
                                  : TACTUS_EASE_NONE;
    }
  /* A head has no point properties of its own, so the last point keeps those that it had. */
  points[n_points - 1].properties = points[0].properties;
  tactus_note_reshape_points (note, points);
}

TactusOutcome *
tactus_command_reverse (const TactusTarget *target)
{
  return tactus_command_change_each (target, reverse_note,
                                     tactus_note_list_get_summary (target->selection));
}

typedef struct
{
  gint64 origin_ticks;
  double factor;
} Scale;

static void
scale_note (TactusNote *note, gconstpointer data)
{
  const Scale *scale = data;
  gint64 start_ticks = llround ((double)(note->ticks - scale->origin_ticks) * scale->factor);
  gint64 end_ticks =
      llround ((double)(tactus_note_get_end_ticks (note) - scale->origin_ticks) * scale->factor);

  note->ticks = scale->origin_ticks + start_ticks;
  tactus_note_reshape_length (note, end_ticks - start_ticks);
}

TactusOutcome *
tactus_command_scale (const TactusTarget *target, double factor)
{
  Scale scale = { tactus_note_list_get_summary (target->selection)->start_ticks, factor };

  return change_selection (target, scale_note, &scale, factor >= 1);
}

typedef struct
{
  const TactusTiming *timing;
  int division;
} Snap;

static void
quantize_note (TactusNote *note, gconstpointer data)
{
  const Snap *snap = data;
  g_autoptr (GArray) array = tactus_note_dup_points (note);
  TactusNotePoint *points = (TactusNotePoint *)array->data;

  for (guint i = 0; i < array->len; i++)
    {
      gboolean follows = i > 0 && points[i].ticks > tactus_note_get_point (note, i - 1).ticks;

      points[i].ticks = tactus_grid_snap (snap->timing, points[i].ticks, snap->division);
      if (i > 0 && points[i].ticks <= points[i - 1].ticks)
        points[i].ticks = follows
                              ? tactus_grid_next (snap->timing, points[i - 1].ticks, snap->division)
                              : points[i - 1].ticks;
    }
  tactus_note_reshape_points (note, points);
}

TactusOutcome *
tactus_command_quantize (const TactusTarget *target, int division)
{
  if (division <= 0)
    return tactus_outcome_new_refused (_ ("Turn snap on to quantize"));
  return tactus_command_change_each (target, quantize_note,
                                     &(Snap){ tactus_target_get_timing (target), division });
}
