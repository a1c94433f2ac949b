/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/speeds.h"

#include "model/commands/select.h"

#include <glib/gi18n.h>
#include <math.h>

const TactusNoteList *
tactus_target_get_speeds (const TactusTarget *target)
{
  return tactus_song_get_group_speeds (target->song, tactus_target_get_chart (target),
                                       target->scroll_group);
}

gboolean
tactus_song_shares_speeds (const TactusSong *song, const TactusChart *chart)
{
  for (guint i = 0; chart->speeds == NULL && i < song->charts->len; i++)
    if (tactus_song_get_chart (song, i)->id != chart->id
        && tactus_song_get_chart (song, i)->speeds == NULL)
      return TRUE;
  return FALSE;
}

TactusOutcome *
tactus_command_take_speeds (const TactusTarget *target, TactusNoteList *speeds)
{
  TactusSong *song = tactus_song_copy (target->song);

  tactus_note_list_replace (
      tactus_song_find_group_speeds (song, target->chart_id, target->scroll_group), speeds);
  return tactus_outcome_new (song);
}

TactusOutcome *
tactus_command_replace_speeds (const TactusTarget *target, const TactusNoteList *old,
                               GArray *changed)
{
  g_autoptr (GArray) removed = old != NULL ? tactus_note_list_dup_array (old) : NULL;
  g_autoptr (TactusNoteList) kept =
      tactus_note_list_apply (tactus_target_get_speeds (target), removed, NULL);
  g_autoptr (TactusNoteList) arriving =
      changed != NULL ? tactus_speeds_new (changed) : tactus_note_list_new (NULL);
  g_autoptr (GArray) added = tactus_note_list_dup_array (arriving);
  g_autoptr (GArray) overwritten = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (speed, arriving)
    if (tactus_events_find_at (kept, speed->ticks) != NULL)
      tactus_note_array_add (overwritten, tactus_events_find_at (kept, speed->ticks));

  TactusOutcome *outcome =
      tactus_command_take_speeds (target, tactus_note_list_apply (kept, overwritten, added));

  outcome->speed_selection = g_steal_pointer (&arriving);
  if (old != NULL && overwritten->len > 0)
    tactus_outcome_remark (outcome, _ ("The timing point that was there was replaced"));
  return outcome;
}

/* The speed at that position as a list of one, or NULL. */
static TactusNoteList *
dup_speed_at (const TactusTarget *target, gint64 ticks)
{
  const TactusEvent *speed = tactus_events_find_at (tactus_target_get_speeds (target), ticks);

  return speed != NULL ? tactus_note_list_new_single (speed) : NULL;
}

/* An edit of one point through its form leaves the selection alone. */
static TactusOutcome *
keep_selection (TactusOutcome *outcome)
{
  g_clear_pointer (&outcome->speed_selection, tactus_note_list_unref);
  return outcome;
}

TactusOutcome *
tactus_command_set_speed (const TactusTarget *target, gint64 old_ticks, gint64 ticks, double factor)
{
  if (!isfinite (factor))
    return tactus_outcome_new_refused (_ ("A scroll speed must be a finite number"));

  g_autoptr (TactusNoteList) old = dup_speed_at (target, old_ticks);
  g_autoptr (GArray) changed = tactus_note_array_new ();
  TactusEvent speed =
      old != NULL ? tactus_note_copy (tactus_note_list_get (old, 0)) : tactus_speed_new (0, 1);

  speed.ticks = ticks;
  tactus_speed_set_factor (&speed, factor);
  g_array_append_val (changed, speed);
  return keep_selection (tactus_command_replace_speeds (target, old, changed));
}

TactusOutcome *
tactus_command_remove_speed (const TactusTarget *target, gint64 ticks)
{
  g_autoptr (TactusNoteList) old = dup_speed_at (target, ticks);

  return keep_selection (tactus_command_replace_speeds (target, old, NULL));
}

TactusOutcome *
tactus_command_set_own_speeds (const TactusTarget *target, gboolean has_own)
{
  const TactusChart *old = tactus_target_get_chart (target);

  if (!has_own && old->timing != NULL)
    return tactus_outcome_new_refused (
        _ ("A difficulty with its own timing needs its own scroll speeds"));

  TactusSong *song = tactus_song_copy (target->song);

  tactus_note_list_replace (
      &tactus_song_find_chart (song, old->id, NULL)->speeds,
      has_own ? tactus_note_list_ref (tactus_song_get_speeds (target->song, old)) : NULL);
  return tactus_outcome_new (song);
}

static void
add_speed (GArray *points, gint64 ticks, double factor)
{
  TactusEvent speed = tactus_speed_new (ticks, factor);

  g_array_append_val (points, speed);
}

TactusNoteList *
tactus_speeds_replace_range (const TactusNoteList *speeds, TactusRange range, GArray *points)
{
  g_autoptr (GArray) removed = tactus_select_dup_range (speeds, range);
  g_autoptr (TactusNoteList) replaced = tactus_note_list_apply (speeds, removed, points);
  g_autoptr (GArray) restored = tactus_note_array_new ();
  double factor_after = tactus_speeds_get_factor_at (speeds, range.end_ticks);

  if (tactus_speeds_get_factor_at (replaced, range.end_ticks) != factor_after)
    add_speed (restored, range.end_ticks, factor_after);
  return tactus_note_list_apply (replaced, NULL, restored);
}

GArray *
tactus_speeds_dup_range (const TactusNoteList *speeds, TactusRange range)
{
  GArray *points = tactus_select_dup_range (speeds, range);

  if (tactus_events_find_at (speeds, range.start_ticks) == NULL)
    {
      TactusEvent first = tactus_speed_new (
          range.start_ticks, tactus_speeds_get_factor_at (speeds, range.start_ticks));

      g_array_prepend_val (points, first);
    }
  return points;
}

TactusSong *
tactus_speed_lane_new (const TactusTarget *target)
{
  TactusSong *song = tactus_song_new ();

  tactus_song_take_timing (song, tactus_timing_ref (tactus_target_get_timing (target)));
  tactus_chart_take_notes (tactus_song_take_chart (song, tactus_chart_new ("", 1)),
                           tactus_note_list_ref (tactus_target_get_speeds (target)));
  return song;
}

TactusOutcome *
tactus_speed_lane_translate (const TactusTarget *target, TactusOutcome *outcome)
{
  if (outcome == NULL || outcome->song == NULL)
    return outcome;

  g_autoptr (TactusOutcome) on_lane = outcome;
  TactusOutcome *result = tactus_command_take_speeds (
      target, tactus_note_list_ref (tactus_song_get_chart (on_lane->song, 0)->notes));

  result->speed_selection = g_steal_pointer (&on_lane->selection);
  /* With one lane and no holds, all that the placing rule can have to say is that it replaced some.
   */
  if (on_lane->remark != NULL)
    tactus_outcome_remark (result, _ ("Scroll speeds in the same places were replaced"));
  return result;
}
