/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What is selected in a session, and how that follows the song. */
#include "session/session-private.h"

#include "model/commands/select.h"

static gboolean
is_empty (const TactusNoteList *list)
{
  return tactus_note_list_get_length (list) == 0;
}

/* Whether `selection`, which is part of `notes`, is all that starts in the range. */
static gboolean
fills_range (const TactusNoteList *selection, const TactusNoteList *notes, TactusRange range)
{
  guint n_selected = tactus_note_list_get_length (selection);

  return tactus_note_list_count_before (selection, range.start_ticks) == 0
         && tactus_note_list_count_before (selection, range.end_ticks) == n_selected
         && tactus_note_list_count_before (notes, range.end_ticks)
                    - tactus_note_list_count_before (notes, range.start_ticks)
                == n_selected;
}

/* Sets the selection and the range for a new version of the difficulty that is shown. */
static void
follow_edit (TactusSession *self, const TactusNoteList *notes)
{
  const TactusOutcome *outcome = self->committing;
  TactusNoteList *selection;

  if (outcome != NULL && !tactus_range_is_empty (outcome->range))
    {
      self->range = outcome->range;
      selection = tactus_select_range (notes, self->range);
    }
  else if (outcome != NULL && outcome->speed_selection != NULL)
    {
      self->range = (TactusRange){ 0 };
      selection = tactus_note_list_new (NULL);
      tactus_note_list_replace (&self->events.selection, tactus_note_list_new (NULL));
    }
  else if (outcome != NULL && outcome->selection != NULL)
    {
      selection = tactus_note_list_ref (outcome->selection);
      if (!fills_range (selection, notes, self->range) || outcome->event_selection != NULL)
        self->range = (TactusRange){ 0 };
    }
  else if (!tactus_range_is_empty (self->range) && notes != self->notes)
    selection = tactus_select_range (notes, self->range);
  else
    selection = tactus_select_survivors (self->selection, self->notes, notes);
  tactus_note_list_replace (&self->selection, selection);
  if (outcome != NULL && (outcome->speed_selection != NULL || outcome->selection != NULL))
    tactus_note_list_replace (&self->speeds.selection,
                              outcome->speed_selection != NULL
                                  ? tactus_note_list_ref (outcome->speed_selection)
                                  : tactus_note_list_new (NULL));
}

static const char *
get_first_group (const TactusNoteList *notes)
{
  return is_empty (notes) ? NULL : tactus_note_get_scroll_group (tactus_note_list_get (notes, 0));
}

/* Selecting a note shows the speeds that it scrolls by. A range leaves the choice to the user,
 * unless an edit has just moved its notes to another group. */
static void
show_group_of_selection (TactusSession *self, gboolean has_changed_group)
{
  if (!is_empty (self->selection) && (has_changed_group || tactus_range_is_empty (self->range)))
    tactus_speed_graph_set_group (&self->speeds, get_first_group (self->selection));
}

void
tactus_session_notice_speeds (TactusSession *self, const TactusSong *song, const TactusChart *chart)
{
  if (self->has_shown_speeds
      || (is_empty (tactus_song_get_speeds (song, chart)) && chart->scroll_groups->len == 0))
    return;
  self->has_shown_speeds = TRUE;
  g_object_set (self, "speed-graph", TRUE, NULL);
}

void
tactus_session_settle_on_chart (TactusSession *self, guint chart_id)
{
  const TactusSong *song = tactus_session_get_song (self);
  const TactusChart *chart = tactus_song_find_chart (song, chart_id, &self->chart_index);
  g_autoptr (TactusNoteList) old_selection = tactus_note_list_ref (self->selection);
  gboolean had_events = !is_empty (self->events.selection);
  gboolean had_speeds = !is_empty (self->speeds.selection);

  if (chart == NULL)
    {
      self->chart_index = MIN (self->chart_index, song->charts->len - 1);
      chart = tactus_song_get_chart (song, self->chart_index);
    }
  if (chart->id == self->chart_id)
    follow_edit (self, chart->notes);
  else
    {
      self->range = (TactusRange){ 0 };
      tactus_note_list_replace (&self->selection, tactus_note_list_new (NULL));
      tactus_note_list_replace (&self->speeds.selection, tactus_note_list_new (NULL));
    }
  self->committing = NULL;
  self->chart_id = chart->id;
  tactus_note_list_replace (&self->notes, tactus_note_list_ref (chart->notes));
  if (self->hover.note != NULL && !tactus_note_list_find (chart->notes, self->hover.note, NULL))
    self->hover.note = NULL;
  if (had_events && (!is_empty (self->selection) || !tactus_range_is_empty (self->range)))
    tactus_note_list_replace (&self->events.selection, tactus_note_list_new (NULL));

  if (self->selection != old_selection)
    show_group_of_selection (
        self, g_strcmp0 (get_first_group (old_selection), get_first_group (self->selection)) != 0);

  tactus_session_set_trial (self, NULL);
  g_signal_emit_by_name (self, "song-changed");
  tactus_session_notice_speeds (self, tactus_session_get_song (self),
                                tactus_session_get_chart (self));
  if (self->selection != old_selection || had_events || had_speeds
      || !is_empty (self->speeds.selection))
    g_signal_emit_by_name (self, "selection-changed");
}

const TactusNoteList *
tactus_session_get_selection (TactusSession *self)
{
  return self->selection;
}

const TactusCommonProperties *
tactus_session_get_common_properties (TactusSession *self)
{
  if (self->summed_selection != self->selection)
    {
      g_clear_pointer (&self->summed_selection, tactus_note_list_unref);
      self->summed_selection = tactus_note_list_ref (self->selection);
      self->common = tactus_get_common_properties (self->selection, -1);
    }
  return &self->common;
}

gboolean
tactus_session_has_selection (gpointer session, int value)
{
  return tactus_note_list_get_length (tactus_session_get_selection (session)) > 0;
}

gboolean
tactus_session_has_notes_or_events (gpointer session, int value)
{
  return tactus_session_has_selection (session, 0)
         || !is_empty (tactus_session_get_speed_graph (session)->selection)
         || tactus_note_list_get_length (tactus_session_get_event_tracks (session)->selection) > 0;
}

/* Puts `list` in one of the session's selections, and empties the others. */
static void
select_only (TactusSession *self, TactusNoteList **chosen, const TactusNoteList *list,
             TactusRange range)
{
  TactusNoteList **selections[] = { &self->selection, &self->events.selection,
                                    &self->speeds.selection };
  g_autoptr (TactusNoteList) none = tactus_note_list_new (NULL);
  /* The caller may have lent `list` from one of them. */
  g_autoptr (TactusNoteList) held = tactus_note_list_ref (list != NULL ? list : none);
  gboolean changes =
      range.start_ticks != self->range.start_ticks || range.end_ticks != self->range.end_ticks;

  for (guint i = 0; i < G_N_ELEMENTS (selections); i++)
    {
      const TactusNoteList *wanted = selections[i] == chosen ? held : none;

      if (*selections[i] == wanted || (is_empty (*selections[i]) && is_empty (wanted)))
        continue;
      changes = TRUE;
      tactus_note_list_replace (selections[i], tactus_note_list_ref (wanted));
    }
  self->range = range;
  show_group_of_selection (self, FALSE);
  if (changes)
    g_signal_emit_by_name (self, "selection-changed");
}

void
tactus_session_set_selection (TactusSession *self, const TactusNoteList *selection)
{
  select_only (self, &self->selection, selection, (TactusRange){ 0 });
}

TactusRange
tactus_session_get_range (TactusSession *self)
{
  return self->range;
}

void
tactus_session_set_range (TactusSession *self, TactusRange range)
{
  g_autoptr (TactusNoteList) notes =
      tactus_range_is_empty (range) ? NULL : tactus_select_range (self->notes, range);

  select_only (self, &self->selection, notes, notes != NULL ? range : (TactusRange){ 0 });
}

TactusRange
tactus_session_get_span (TactusSession *self)
{
  const TactusNoteSummary *summary = tactus_note_list_get_summary (
      is_empty (self->selection) ? tactus_session_get_speed_graph (self)->selection
                                 : self->selection);

  return tactus_range_is_empty (self->range)
             ? (TactusRange){ summary->start_ticks, summary->end_ticks }
             : self->range;
}

gboolean
tactus_session_has_range (gpointer session, int value)
{
  return !tactus_range_is_empty (tactus_session_get_range (session));
}

gboolean
tactus_session_has_anything_selected (gpointer session, int value)
{
  return tactus_session_has_range (session, 0) || tactus_session_has_notes_or_events (session, 0);
}

gboolean
tactus_session_has_span (gpointer session, int value)
{
  return !tactus_range_is_empty (tactus_session_get_span (session));
}

const TactusEventTracks *
tactus_session_get_event_tracks (TactusSession *self)
{
  tactus_event_tracks_follow (&self->events, tactus_session_get_song (self),
                              tactus_session_get_chart (self)->id);
  return &self->events;
}

void
tactus_session_set_event_selection (TactusSession *self, const TactusNoteList *stand_ins)
{
  select_only (self, &self->events.selection, stand_ins, (TactusRange){ 0 });
}

void
tactus_session_show_event_track (TactusSession *self, const char *kind, gboolean is_shown)
{
  if (is_shown
      == (tactus_event_lanes_find (tactus_session_get_event_tracks (self)->lanes, kind) >= 0))
    return;
  tactus_event_tracks_set_shown (&self->events, kind, is_shown);
  /* The timeline's columns have moved, which ends a drag as any change of the song does. */
  tactus_session_settle_on_chart (self, self->chart_id);
}

TactusOutcome *
tactus_session_translate_event_edit (TactusSession *self, TactusOutcome *outcome)
{
  return tactus_event_lanes_translate (tactus_session_get_event_tracks (self)->lanes,
                                       tactus_session_get_song (self), outcome);
}

const TactusSpeedGraph *
tactus_session_get_speed_graph (TactusSession *self)
{
  tactus_speed_graph_follow (&self->speeds, tactus_session_get_song (self),
                             tactus_session_get_chart (self)->id);
  return &self->speeds;
}

void
tactus_session_set_speed_selection (TactusSession *self, const TactusNoteList *speeds)
{
  select_only (self, &self->speeds.selection, speeds, (TactusRange){ 0 });
}

void
tactus_session_show_scroll_group (TactusSession *self, const char *group)
{
  tactus_speed_graph_set_group (&self->speeds, group);
  g_signal_emit_by_name (self, "selection-changed");
}
