/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/lanes.h"

#include "model/commands/place.h"
#include "model/commands/reshape.h"

#include <glib/gi18n.h>

/* Tracks which lanes are free while notes are given new ones. The notes must come in order of
 * position. */
typedef struct
{
  const TactusNoteList *fixed; /* The notes that stay where they are. */
  int lanes;
  gint64 free_ticks[TACTUS_MAX_LANES]; /* For each lane, the position from which the notes that have
                                          been given a lane leave it free. */
} LaneAssigner;

static LaneAssigner
start_assigning (const TactusNoteList *fixed, int lanes)
{
  LaneAssigner assigner = { fixed, lanes };

  for (int lane = 0; lane < lanes; lane++)
    assigner.free_ticks[lane] = G_MININT64;
  return assigner;
}

/* Fills `choices` with the lanes that the note's head could take, from the left. */
static int
find_free_lanes (const LaneAssigner *assigner, const TactusNote *note, int *choices)
{
  TactusNoteIter iter = tactus_note_list_iterate_range (
      assigner->fixed, note->ticks, note->ticks + tactus_place_get_held_ticks (note));
  guint64 taken = 0;
  int left, right, n_choices = 0;

  for (const TactusNote *other; (other = tactus_note_iter_next (&iter)) != NULL;)
    if (other->ticks + tactus_place_get_held_ticks (other) >= note->ticks)
      taken |= tactus_place_get_lane_mask (other->lane, other->width);
  for (int lane = 0; lane < assigner->lanes; lane++)
    if (assigner->free_ticks[lane] > note->ticks)
      taken |= tactus_place_get_lane_mask (lane, 1);

  tactus_note_get_lane_range (note, &left, &right);
  for (int lane = note->lane - left; lane + right - note->lane <= assigner->lanes; lane++)
    if ((taken & tactus_place_get_lane_mask (lane, note->width)) == 0)
      choices[n_choices++] = lane;
  return n_choices;
}

static void
assign_lane (LaneAssigner *assigner, TactusNote *note, int lane)
{
  note->lane = (gint16)lane;
  for (int covered = lane; covered < lane + note->width; covered++)
    assigner->free_ticks[covered] =
        MAX (assigner->free_ticks[covered], note->ticks + tactus_place_get_held_ticks (note) + 1);
}

TactusOutcome *
tactus_command_shuffle (const TactusTarget *target, guint32 seed)
{
  const TactusChart *chart = tactus_target_get_chart (target);
  g_autoptr (GArray) removed = tactus_note_list_dup_array (target->selection);
  g_autoptr (GArray) added = tactus_note_list_dup_array (target->selection);
  g_autoptr (TactusNoteList) fixed = tactus_note_list_apply (chart->notes, removed, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  LaneAssigner assigner = start_assigning (fixed, chart->lanes);

  for (guint i = 0; i < added->len; i++)
    {
      TactusNote *note = &g_array_index (added, TactusNote, i);
      int choices[TACTUS_MAX_LANES];
      int n_choices = find_free_lanes (&assigner, note, choices);

      assign_lane (&assigner, note,
                   n_choices > 0 ? choices[g_rand_int_range (random, 0, n_choices)] : note->lane);
    }
  return tactus_command_replace (target, removed, added);
}

static void
fit_into_lanes (TactusNote *note, int lanes)
{
  g_autoptr (GArray) array = tactus_note_dup_points (note);
  TactusNotePoint *points = (TactusNotePoint *)array->data;

  for (guint i = 0; i < array->len; i++)
    {
      points[i].width = MIN (points[i].width, lanes);
      points[i].lane = MIN (points[i].lane, lanes - points[i].width);
    }
  tactus_note_reshape_points (note, points);
}

static GArray *
dup_notes_beyond (const TactusNoteList *notes, int lanes)
{
  GArray *beyond = tactus_note_array_new ();
  TactusNoteIter iter = tactus_note_list_iterate (notes);

  for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
    {
      int left, right;

      tactus_note_get_lane_range (note, &left, &right);
      if (right > lanes)
        tactus_note_array_add (beyond, note);
    }
  return beyond;
}

TactusOutcome *
tactus_command_set_lanes (const TactusTarget *target, int lanes)
{
  g_return_val_if_fail (lanes >= 1 && lanes <= TACTUS_MAX_LANES, tactus_outcome_new (NULL));

  TactusOutcome *outcome = tactus_outcome_new (tactus_song_copy (target->song));
  TactusChart *chart = tactus_song_find_chart (outcome->song, target->chart_id, NULL);
  g_autoptr (GArray) beyond = dup_notes_beyond (chart->notes, lanes);
  g_autoptr (TactusNoteList) fixed = tactus_note_list_apply (chart->notes, beyond, NULL);
  g_autoptr (GArray) moved = tactus_note_array_new ();
  LaneAssigner assigner = start_assigning (fixed, lanes);

  for (guint i = 0; i < beyond->len; i++)
    {
      TactusNote *note = &g_array_index (beyond, TactusNote, i);
      int choices[TACTUS_MAX_LANES];

      fit_into_lanes (note, lanes);

      int n_choices = find_free_lanes (&assigner, note, choices);

      if (n_choices == 0)
        continue;
      assign_lane (&assigner, note, choices[n_choices - 1]);
      tactus_note_array_add (moved, note);
    }
  chart->lanes = lanes;
  tactus_chart_take_notes (chart, tactus_note_list_apply (fixed, NULL, moved));

  guint n_lost = beyond->len - moved->len;

  if (moved->len > 0)
    tactus_outcome_remark (
        outcome,
        /* Translators: %u is a number of notes. */
        ngettext ("%u note moved to a free lane", "%u notes moved to free lanes", moved->len),
        moved->len);
  if (n_lost > 0)
    tactus_outcome_remark (outcome,
                           /* Translators: %u is a number of notes. */
                           ngettext ("%u note found no free lane and was removed",
                                     "%u notes found no free lane and were removed", n_lost),
                           n_lost);
  return outcome;
}
