/* SPDX-License-Identifier: GPL-3.0-or-later */
/* How a session commits an edit, tries one out, and takes one back. */
#include "session/session-private.h"

/* Commits the outcome's song, and selects what the outcome says. */
static gboolean
commit_outcome (TactusSession *self, const char *label, const TactusOutcome *outcome)
{
  g_return_val_if_fail (outcome->song->charts->len > 0, FALSE);

  g_autoptr (GError) error = NULL;

  /* This comes first, so that the events are never seen without their selection. */
  if (outcome->event_selection != NULL)
    tactus_note_list_replace (&self->events.selection,
                              tactus_note_list_ref (outcome->event_selection));
  self->committing = outcome;

  gboolean changed = tactus_document_commit (self->document, label, outcome->song, &error);

  self->committing = NULL;
  if (error != NULL)
    tactus_session_show_message (self, error->message);
  if (changed || error != NULL)
    return changed;
  if (!tactus_range_is_empty (outcome->range))
    tactus_session_set_range (self, outcome->range);
  else if (outcome->speed_selection != NULL)
    tactus_session_set_speed_selection (self, outcome->speed_selection);
  else if (outcome->event_selection != NULL)
    {
      tactus_note_list_replace (&self->events.selection, tactus_note_list_new (NULL));
      tactus_session_set_event_selection (self, outcome->event_selection);
    }
  else if (outcome->selection != NULL
           && !tactus_note_list_equal (outcome->selection, self->selection))
    tactus_session_set_selection (self, outcome->selection);
  return FALSE;
}

gboolean
tactus_session_commit (TactusSession *self, const char *label, const TactusSong *song,
                       const TactusNoteList *selection)
{
  return commit_outcome (self, label,
                         &(TactusOutcome){ (TactusSong *)song, (TactusNoteList *)selection });
}

TactusTarget
tactus_session_get_target (TactusSession *self)
{
  return (TactusTarget){ tactus_session_get_song (self), self->chart_id, self->selection,
                         self->speeds.group };
}

TactusKeep
tactus_session_get_keep (TactusSession *self)
{
  return self->modes.keep_times ? TACTUS_KEEP_TIMES : TACTUS_KEEP_BEATS;
}

gboolean
tactus_session_apply (TactusSession *self, const char *label, const TactusOutcome *outcome)
{
  /* The remark comes first, so that the message of a failed commit replaces it. */
  if (outcome->remark != NULL)
    tactus_session_show_message (self, outcome->remark);
  if (outcome->song == NULL)
    return FALSE;

  gboolean changed = commit_outcome (self, label, outcome);

  if (outcome->chart_id != 0)
    tactus_session_show_chart (self, outcome->chart_id);
  return changed;
}

void
tactus_session_set_trial (TactusSession *self, const TactusOutcome *outcome)
{
  g_autoptr (TactusOutcome) old = g_steal_pointer (&self->trial);
  const TactusChart *chart = outcome != NULL && outcome->song != NULL
                                 ? tactus_song_find_chart (outcome->song, self->chart_id, NULL)
                                 : NULL;

  g_clear_pointer (&self->trial_lanes, tactus_event_lanes_free);
  if (chart != NULL)
    {
      const TactusEventLanes *lanes = tactus_session_get_event_tracks (self)->lanes;

      tactus_session_notice_speeds (self, outcome->song, chart);
      if (outcome->song->profile == tactus_session_get_song (self)->profile
          && !tactus_event_lanes_are_current (lanes, outcome->song, chart->id))
        self->trial_lanes = tactus_event_lanes_new_like (lanes, outcome->song);
      self->trial = tactus_outcome_new (tactus_song_ref (outcome->song));
      self->trial->selection =
          tactus_note_list_ref (outcome->selection != NULL ? outcome->selection : self->selection);
    }
  else if (old == NULL)
    return;
  g_signal_emit_by_name (self, "trial-changed");
  tactus_session_queue_draw (self);
}

TactusTarget
tactus_session_get_shown_target (TactusSession *self)
{
  return self->trial != NULL ? (TactusTarget){ self->trial->song, self->chart_id,
                                               self->trial->selection, self->speeds.group }
                             : tactus_session_get_target (self);
}

const TactusEventLanes *
tactus_session_get_shown_event_lanes (TactusSession *self)
{
  return self->trial_lanes != NULL ? self->trial_lanes
                                   : tactus_session_get_event_tracks (self)->lanes;
}

static void
reveal (TactusSession *self, gint64 from_ticks, gint64 to_ticks)
{
  TactusGeometry geometry = tactus_session_get_geometry (self);

  if (!self->modes.playing
      && (tactus_geometry_get_ticks_y (&geometry, from_ticks) < 0
          || tactus_geometry_get_ticks_y (&geometry, to_ticks) > geometry.height))
    tactus_session_seek_ticks (self, from_ticks);
}

void
tactus_session_reveal_selection (TactusSession *self)
{
  const TactusNoteSummary *summary = tactus_note_list_get_summary (self->selection);

  if (tactus_session_has_selection (self, 0))
    reveal (self, summary->start_ticks, summary->end_ticks);
}

/* Shows the notes that an undo or redo changed, so that none comes or goes unseen. */
static void
show_step (TactusSession *self, const TactusEdit *edit, gboolean forward)
{
  const TactusTrackChange *notes =
      edit != NULL ? tactus_edit_find_notes (edit, self->chart_id) : NULL;

  if (notes == NULL
      || tactus_song_find_chart (tactus_session_get_song (self), notes->chart_id, NULL) == NULL)
    return;
  tactus_session_show_chart (self, notes->chart_id);
  if (edit->old_fields != NULL)
    return;

  GArray *come = forward ? notes->added : notes->removed;
  GArray *shown = come->len > 0 ? come : forward ? notes->removed : notes->added;
  g_autoptr (TactusNoteList) selection = tactus_note_list_new (come);

  /* A range stays while its contents are undone, so that another tool can be tried on it. */
  if (!tactus_range_contains (self->range, g_array_index (shown, TactusNote, 0).ticks)
      || !tactus_range_contains (self->range,
                                 g_array_index (shown, TactusNote, shown->len - 1).ticks))
    tactus_session_set_selection (self, selection);
  reveal (self, g_array_index (shown, TactusNote, 0).ticks,
          tactus_note_get_end_ticks (&g_array_index (shown, TactusNote, shown->len - 1)));
}

void
tactus_session_undo (TactusSession *self)
{
  show_step (self, tactus_document_undo (self->document), FALSE);
}

void
tactus_session_redo (TactusSession *self)
{
  show_step (self, tactus_document_redo (self->document), TRUE);
}
