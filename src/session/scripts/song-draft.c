/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/scripts/song-draft.h"

#include "model/commands/place.h"
#include "model/commands/reshape.h"
#include "session/scratch-session.h"

static void
on_copied (TactusSongDraft *draft, const char *text)
{
  g_free (draft->clipboard);
  draft->clipboard = g_strdup (text);
}

TactusSongDraft *
tactus_song_draft_new (TactusSession *session)
{
  TactusSongDraft *draft = g_new0 (TactusSongDraft, 1);

  draft->session = tactus_session_new_scratch (session);
  draft->speeds = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify)tactus_track_draft_free);
  draft->placed = tactus_note_list_new (NULL);
  g_signal_connect_swapped (draft->session, "copied", G_CALLBACK (on_copied), draft);
  return draft;
}

static void
forget_changes (TactusSongDraft *draft)
{
  g_clear_pointer (&draft->notes, tactus_track_draft_free);
  g_clear_pointer (&draft->events, tactus_track_draft_free);
  g_clear_pointer (&draft->selection, tactus_note_list_unref);
  g_hash_table_remove_all (draft->speeds);
}

void
tactus_song_draft_free (TactusSongDraft *draft)
{
  forget_changes (draft);
  g_hash_table_unref (draft->speeds);
  tactus_note_list_unref (draft->placed);
  g_object_unref (draft->session);
  g_free (draft->clipboard);
  g_free (draft);
}

static gint64
keep_time (gint64 ticks, gconstpointer data)
{
  const TactusTiming *const *timings = data;

  return tactus_timing_get_ticks (timings[1], tactus_timing_get_time_s (timings[0], ticks));
}

/* A copy of the event at the same time in another timing. */
static TactusEvent
convert_event (const TactusEvent *event, const TactusTiming *from, const TactusTiming *to)
{
  TactusEvent copy = tactus_note_copy (event);

  if (from != to)
    tactus_note_reshape_ticks (&copy, keep_time, (const TactusTiming *[]){ from, to });
  return copy;
}

static TactusTrackDraft *
new_events_draft (const TactusSong *song, const TactusChart *chart)
{
  g_autoptr (GArray) of_song = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (event, song->events)
    {
      TactusEvent converted =
          convert_event (event, song->timing, tactus_song_get_timing (song, chart));

      g_array_append_val (of_song, converted);
    }

  g_autoptr (TactusNoteList) all = tactus_note_list_apply (chart->events, NULL, of_song);

  return tactus_track_draft_new (TACTUS_TRACK_EVENTS, all);
}

static TactusTrackDraft *
new_speeds_draft (const TactusSong *song, const TactusChart *chart, const char *group)
{
  const TactusScrollGroup *found = tactus_scroll_groups_find (chart->scroll_groups, group, NULL);
  g_autoptr (TactusNoteList) none = tactus_note_list_new (NULL);

  if (*group == '\0')
    return tactus_track_draft_new (TACTUS_TRACK_SPEEDS, tactus_song_get_speeds (song, chart));
  return tactus_track_draft_new (TACTUS_TRACK_SPEEDS, found != NULL ? found->speeds : none);
}

TactusTrackDraft *
tactus_song_draft_get_track (TactusSongDraft *draft, TactusTrack track, const char *group)
{
  const TactusSong *song = tactus_session_get_song (draft->session);
  const TactusChart *chart = tactus_session_get_chart (draft->session);

  if (track == TACTUS_TRACK_NOTES && draft->notes == NULL)
    draft->notes = tactus_track_draft_new (track, chart->notes);
  if (track == TACTUS_TRACK_EVENTS && draft->events == NULL)
    draft->events = new_events_draft (song, chart);
  if (track != TACTUS_TRACK_SPEEDS)
    return track == TACTUS_TRACK_NOTES ? draft->notes : draft->events;

  group = group != NULL ? group : "";
  if (!g_hash_table_contains (draft->speeds, group))
    g_hash_table_insert (draft->speeds, g_strdup (group), new_speeds_draft (song, chart, group));
  return g_hash_table_lookup (draft->speeds, group);
}

/* Those of `notes` that are also in `all`. */
static TactusNoteList *
intersect (const TactusNoteList *notes, const TactusNoteList *all)
{
  g_autoptr (GArray) missing = tactus_note_array_new ();
  g_autoptr (GArray) others = tactus_note_array_new ();

  if (tactus_note_list_get_length (notes) > 0)
    tactus_note_list_diff (notes, all, missing, others);
  return tactus_note_list_apply (notes, missing, NULL);
}

static TactusNoteList *
unite (const TactusNoteList *a, const TactusNoteList *b)
{
  g_autoptr (GArray) only_in_a = tactus_note_array_new ();
  g_autoptr (GArray) only_in_b = tactus_note_array_new ();

  tactus_note_list_diff (a, b, only_in_a, only_in_b);
  return tactus_note_list_apply (a, NULL, only_in_b);
}

static const TactusNoteList *
get_chosen (TactusSongDraft *draft)
{
  return draft->selection != NULL ? draft->selection
                                  : tactus_session_get_selection (draft->session);
}

TactusNoteList *
tactus_song_draft_dup_selection (TactusSongDraft *draft)
{
  return intersect (get_chosen (draft), tactus_track_draft_get_items (tactus_song_draft_get_track (
                                            draft, TACTUS_TRACK_NOTES, NULL)));
}

void
tactus_song_draft_select (TactusSongDraft *draft, const TactusNoteList *notes)
{
  tactus_note_list_replace (&draft->selection, tactus_note_list_ref (notes));
  draft->chose_selection = TRUE;
}

/* Whether placing the chart's notes one by one would replace or shorten any of them. */
static gboolean
has_overlaps (const TactusTarget *target)
{
  const TactusChart *chart = tactus_target_get_chart (target);
  g_autoptr (TactusChart) empty = tactus_chart_new ("", chart->lanes);
  g_autoptr (GArray) notes = tactus_note_list_dup_array (chart->notes);
  TactusPlacingCount count = { 0 };

  tactus_note_list_unref (
      tactus_place_notes (empty, tactus_target_get_timing (target), NULL, notes, FALSE, &count));
  return count.n_replaced + count.n_shortened > 0;
}

/* Returns an outcome whose song has the changed notes, and whose selection is the added ones. */
static TactusOutcome *
place_notes (TactusSongDraft *draft)
{
  TactusTarget target = tactus_session_get_target (draft->session);
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();

  if (draft->notes != NULL)
    tactus_track_draft_get_changes (draft->notes, removed, added);
  if (removed->len + added->len == 0)
    return tactus_outcome_new (tactus_song_copy (target.song));

  g_autoptr (TactusOutcome) outcome = tactus_command_replace (&target, removed, added);

  /* In some games notes lie on each other by design. A script that moves or copies such notes must
   * not lose them, so there the added notes may overlap each other, as pasted ones may. */
  if (outcome->remark != NULL && has_overlaps (&target))
    return tactus_command_replace_block (&target, removed, added);
  return g_steal_pointer (&outcome);
}

static gboolean
apply_speeds (TactusSongDraft *draft, TactusSong *song, TactusChart *chart, GError **error)
{
  GHashTableIter iter;
  gpointer key, track;

  g_hash_table_iter_init (&iter, draft->speeds);
  while (g_hash_table_iter_next (&iter, &key, &track))
    {
      const char *group = *(const char *)key != '\0' ? key : NULL;
      const TactusNoteList *speeds = tactus_track_draft_get_items (track);

      if (group != NULL && tactus_scroll_groups_find (chart->scroll_groups, group, NULL) == NULL)
        {
          /* The script only looked for a group that the chart lacks. */
          if (tactus_note_list_get_length (speeds) == 0)
            continue;
          if (tactus_scroll_groups_add (chart->scroll_groups, group, error) == NULL)
            return FALSE;
        }
      tactus_note_list_replace (tactus_song_find_group_speeds (song, chart->id, group),
                                tactus_note_list_ref (speeds));
    }
  return TRUE;
}

/* Takes the events of `removed` out of the song and the chart. `is_of_song` gets, for each kind of
 * them, whether it was the song's. */
static void
remove_events (TactusSong *song, TactusChart *chart, GArray *removed, GHashTable *is_of_song)
{
  g_autoptr (TactusNoteList) wanted = tactus_note_list_new (removed);
  g_autoptr (GArray) of_song = tactus_note_array_new ();

  TACTUS_FOR_EACH_NOTE (event, wanted)
    g_hash_table_insert (is_of_song, g_strdup (tactus_note_get_tag (event)),
                         GINT_TO_POINTER (!tactus_note_list_find (chart->events, event, NULL)));
  TACTUS_FOR_EACH_NOTE (event, song->events)
    {
      g_auto (TactusNote) converted =
          convert_event (event, song->timing, tactus_song_get_timing (song, chart));

      if (tactus_note_list_find (wanted, &converted, NULL)
          && !tactus_note_list_find (chart->events, &converted, NULL))
        tactus_note_array_add (of_song, event);
    }
  tactus_note_list_replace (&song->events, tactus_note_list_apply (song->events, of_song, NULL));
  tactus_note_list_replace (&chart->events, tactus_note_list_apply (chart->events, removed, NULL));
}

/* An event that was moved stays the song's or the chart's. For a new one the game decides. */
static gboolean
belongs_to_song (const TactusSong *song, const TactusEvent *event, GHashTable *is_of_song)
{
  const char *kind = tactus_note_get_tag (event);
  const TactusProfileEvent *described = tactus_profile_find_event (song->profile, kind);
  gpointer answer;

  if (g_hash_table_lookup_extended (is_of_song, kind, NULL, &answer))
    return GPOINTER_TO_INT (answer);
  return described != NULL ? described->is_of_song : g_str_equal (kind, TACTUS_EVENT_PREVIEW);
}

static void
apply_events (TactusTrackDraft *events, TactusSong *song, TactusChart *chart)
{
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();
  g_autoptr (GArray) for_song = tactus_note_array_new ();
  g_autoptr (GArray) for_chart = tactus_note_array_new ();
  g_autoptr (GHashTable) is_of_song = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  tactus_track_draft_get_changes (events, removed, added);
  remove_events (song, chart, removed, is_of_song);
  for (guint i = 0; i < added->len; i++)
    {
      const TactusEvent *event = &g_array_index (added, TactusEvent, i);
      const TactusTiming *timing = tactus_song_get_timing (song, chart);
      gboolean is_for_song = belongs_to_song (song, event, is_of_song);
      TactusEvent converted = convert_event (event, timing, is_for_song ? song->timing : timing);

      g_array_append_val (is_for_song ? for_song : for_chart, converted);
    }
  tactus_note_list_replace (&song->events, tactus_note_list_apply (song->events, NULL, for_song));
  tactus_note_list_replace (&chart->events,
                            tactus_note_list_apply (chart->events, NULL, for_chart));
}

gboolean
tactus_song_draft_commit (TactusSongDraft *draft, GError **error)
{
  g_autoptr (TactusOutcome) outcome = place_notes (draft);

  if (outcome->song == NULL)
    {
      g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED, outcome->remark);
      return FALSE;
    }

  TactusChart *chart =
      tactus_song_find_chart (outcome->song, tactus_session_get_chart (draft->session)->id, NULL);

  if (draft->events != NULL)
    apply_events (draft->events, outcome->song, chart);
  if (!apply_speeds (draft, outcome->song, chart, error)
      || !tactus_song_validate (outcome->song, error))
    return FALSE;
  if (outcome->selection != NULL)
    tactus_note_list_replace (&draft->placed, unite (draft->placed, outcome->selection));
  tactus_note_list_replace (&outcome->selection, draft->selection != NULL
                                                     ? intersect (draft->selection, chart->notes)
                                                     : NULL);
  forget_changes (draft);
  tactus_session_apply (draft->session, "", outcome);
  return TRUE;
}

TactusOutcome *
tactus_song_draft_get_outcome (TactusSongDraft *draft)
{
  TactusTarget target = tactus_session_get_target (draft->session);
  TactusOutcome *outcome = tactus_outcome_new (tactus_song_copy (target.song));
  g_autoptr (TactusNoteList) placed =
      intersect (draft->placed, tactus_target_get_chart (&target)->notes);

  outcome->chart_id = target.chart_id;
  outcome->selection = draft->chose_selection ? tactus_note_list_ref (target.selection)
                                              : unite (target.selection, placed);
  return outcome;
}
