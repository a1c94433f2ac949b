/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/commands/clip.h"

#include "model/commands/bars.h"
#include "model/commands/paste.h"
#include "model/commands/place.h"
#include "model/commands/select.h"
#include "model/commands/speeds.h"

#include <glib/gi18n.h>

void
tactus_clip_clear (TactusClip *clip)
{
  g_clear_pointer (&clip->notes, g_array_unref);
  g_clear_pointer (&clip->speeds, g_array_unref);
  g_clear_pointer (&clip->events, g_array_unref);
}

/* Steps through the scroll groups of a chart. Index 0 is the main speeds, which have no name. */
static gboolean
get_group_name (const TactusChart *chart, guint index, const char **name)
{
  *name = index > 0 && index <= chart->scroll_groups->len
              ? tactus_scroll_groups_get (chart->scroll_groups, index - 1)->name
              : NULL;
  return index <= chart->scroll_groups->len;
}

static gboolean
has_any_in (const TactusNoteList *track, TactusRange range)
{
  return tactus_note_list_count_before (track, range.end_ticks)
         > tactus_note_list_count_before (track, range.start_ticks);
}

static GArray *
take_speeds (const TactusTarget *target, TactusRange range)
{
  const TactusChart *chart = tactus_target_get_chart (target);
  GArray *all = tactus_note_array_new ();
  const char *group;

  for (guint index = 0; get_group_name (chart, index, &group); index++)
    {
      const TactusNoteList *track = tactus_song_get_group_speeds (target->song, chart, group);
      g_autoptr (GArray) speeds =
          has_any_in (track, range) ? tactus_speeds_dup_range (track, range) : NULL;

      for (guint i = 0; speeds != NULL && i < speeds->len; i++)
        {
          tactus_note_set_scroll_group (&g_array_index (speeds, TactusEvent, i), group);
          tactus_note_array_add (all, &g_array_index (speeds, TactusEvent, i));
        }
    }
  return all;
}

static GArray *
take_events (const TactusEventLanes *lanes, TactusRange range)
{
  g_autoptr (GArray) stand_ins =
      tactus_select_dup_range (tactus_event_lanes_get_chart (lanes)->notes, range);
  GArray *events = tactus_note_array_new ();

  for (guint i = 0; i < stand_ins->len; i++)
    {
      const TactusNote *event = &g_array_index (stand_ins, TactusNote, i);

      if (!((const TactusProfileEvent *)lanes->kinds->pdata[event->lane])->is_single)
        tactus_note_array_add (events, event);
    }
  return events;
}

TactusClip
tactus_clip_take (const TactusTarget *target, const TactusEventLanes *lanes, TactusRange range)
{
  return (TactusClip){ range,
                       tactus_select_dup_range (tactus_target_get_chart (target)->notes, range),
                       take_speeds (target, range), take_events (lanes, range) };
}

/* Takes events out of the outcome's song and puts others in. Both are stand-ins, or NULL. */
static void
change_events (TactusOutcome *outcome, const TactusEventLanes *lanes, GArray *removed,
               GArray *added)
{
  TactusTarget on_lanes = { lanes->song, tactus_event_lanes_get_chart (lanes)->id };
  g_autoptr (TactusOutcome) changed = tactus_event_lanes_translate (
      lanes, outcome->song, tactus_command_replace_block (&on_lanes, removed, added));

  tactus_song_unref (outcome->song);
  outcome->song = g_steal_pointer (&changed->song);
}

static void
remark_on_shared_speeds (TactusOutcome *outcome, const TactusTarget *target)
{
  if (outcome->song->speeds != target->song->speeds
      && tactus_song_shares_speeds (target->song, tactus_target_get_chart (target)))
    tactus_outcome_remark (outcome, _ ("Other difficulties share the scroll speeds that changed"));
}

TactusOutcome *
tactus_command_clear_range (const TactusTarget *target, const TactusEventLanes *lanes,
                            TactusRange range)
{
  const TactusChart *chart = tactus_target_get_chart (target);
  g_autoptr (GArray) notes = tactus_select_dup_range (chart->notes, range);
  g_autoptr (GArray) events = take_events (lanes, range);
  TactusOutcome *outcome = tactus_command_replace (target, notes, NULL);
  const char *group;

  for (guint index = 0; get_group_name (chart, index, &group); index++)
    {
      TactusNoteList **speeds = tactus_song_find_group_speeds (outcome->song, chart->id, group);

      if (has_any_in (*speeds, range))
        tactus_note_list_replace (speeds, tactus_speeds_replace_range (*speeds, range, NULL));
    }
  change_events (outcome, lanes, events, NULL);
  remark_on_shared_speeds (outcome, target);
  outcome->range = range;
  return outcome;
}

/* Every copy of the items, each where it goes. */
static GArray *
lay_out (const GArray *items, const TactusClip *clip, const TactusClipPlacing *placing)
{
  gint64 length_ticks = clip->range.end_ticks - clip->range.start_ticks;
  GArray *copies = tactus_note_array_new ();

  for (int copy = 0; copy < placing->count; copy++)
    for (guint i = 0; i < items->len; i++)
      {
        TactusNote item = tactus_note_copy (&g_array_index (items, TactusNote, i));

        item.ticks += placing->ticks - clip->range.start_ticks + copy * length_ticks;
        g_array_append_val (copies, item);
      }
  return copies;
}

static gboolean
paste_speeds (TactusSong *song, guint chart_id, GArray *speeds, TactusRange range, GError **error)
{
  /* From the name of a group, or "" for the main speeds, to a note array. */
  g_autoptr (GHashTable) tracks =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  GHashTableIter iter;
  gpointer name, points;

  for (guint i = 0; i < speeds->len; i++)
    {
      TactusEvent *speed = &g_array_index (speeds, TactusEvent, i);
      const char *group =
          tactus_note_get_scroll_group (speed) != NULL ? tactus_note_get_scroll_group (speed) : "";

      points = g_hash_table_lookup (tracks, group);
      if (points == NULL)
        g_hash_table_insert (tracks, g_strdup (group), points = tactus_note_array_new ());
      tactus_note_set_scroll_group (speed, NULL);
      if (tactus_range_contains (range, speed->ticks))
        tactus_note_array_add (points, speed);
    }
  g_hash_table_iter_init (&iter, tracks);
  while (g_hash_table_iter_next (&iter, &name, &points))
    {
      const char *group = *(char *)name != '\0' ? name : NULL;

      if (group != NULL
          && tactus_scroll_groups_add (tactus_song_find_chart (song, chart_id, NULL)->scroll_groups,
                                       group, error)
                 == NULL)
        return FALSE;

      TactusNoteList **track = tactus_song_find_group_speeds (song, chart_id, group);
      g_autoptr (TactusNoteList) one_at_a_place = tactus_speeds_new (points);
      g_autoptr (GArray) added = tactus_note_list_dup_array (one_at_a_place);

      tactus_note_list_replace (track, tactus_speeds_replace_range (*track, range, added));
    }
  return TRUE;
}

static void
paste_events (TactusOutcome *outcome, const TactusEventLanes *old_lanes, GArray *events)
{
  /* Making room may have moved the events that were there. */
  g_autoptr (TactusEventLanes) lanes = tactus_event_lanes_new_like (old_lanes, outcome->song);
  g_autoptr (GArray) added = tactus_note_array_new ();

  for (guint i = 0; i < events->len; i++)
    {
      TactusEvent *event = &g_array_index (events, TactusEvent, i);

      event->lane = (gint16)tactus_event_lanes_find (lanes, tactus_note_get_tag (event));
      if (event->lane >= 0)
        tactus_note_array_add (added, event);
    }
  change_events (outcome, lanes, NULL, added);
  if (added->len < events->len)
    tactus_outcome_remark (outcome, _ ("Events that the game does not have were left out"));
}

static TactusOutcome *
paste_notes (const TactusTarget *target, const TactusClip *clip, const TactusClipPlacing *placing)
{
  g_autoptr (GArray) copies = lay_out (clip->notes, clip, placing);
  g_autoptr (TactusNoteList) notes = tactus_note_list_new (copies);

  return tactus_command_paste (target, notes, tactus_note_list_get_summary (notes)->start_ticks,
                               placing->is_mirrored);
}

TactusOutcome *
tactus_command_paste_clip (const TactusTarget *target, const TactusEventLanes *lanes,
                           const TactusClip *clip, const TactusClipPlacing *placing)
{
  gint64 length_ticks = clip->range.end_ticks - clip->range.start_ticks;

  if ((gint64)(clip->notes->len + clip->speeds->len + clip->events->len) * placing->count
          > TACTUS_MAX_NOTES
      || length_ticks > TACTUS_MAX_TICKS / placing->count)
    return tactus_outcome_new_refused (_ ("That is more than a song can hold"));

  TactusRange filled = { placing->ticks, placing->ticks + length_ticks * placing->count };
  g_autoptr (TactusOutcome) room =
      placing->pushes ? tactus_command_insert_range (target, filled) : NULL;
  g_autoptr (TactusOutcome) outcome =
      paste_notes (&(TactusTarget){ room != NULL ? room->song : target->song, target->chart_id,
                                    target->selection },
                   clip, placing);
  g_autoptr (GArray) speeds = lay_out (clip->speeds, clip, placing);
  g_autoptr (GArray) events = lay_out (clip->events, clip, placing);
  g_autoptr (GError) error = NULL;

  if (outcome->song == NULL)
    return g_steal_pointer (&outcome);
  if (!paste_speeds (outcome->song, target->chart_id, speeds, filled, &error))
    return tactus_outcome_new_refused ("%s", error->message);
  if (events->len > 0)
    paste_events (outcome, lanes, events);
  if (room != NULL && room->remark != NULL)
    tactus_outcome_remark (outcome, "%s", room->remark);
  remark_on_shared_speeds (outcome, target);
  outcome->range = (TactusRange){ filled.end_ticks - length_ticks, filled.end_ticks };
  return g_steal_pointer (&outcome);
}
