/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/scratch-session.h"

static void
copy_event_tracks (TactusSession *scratch, TactusSession *session)
{
  const TactusEventTracks *tracks = tactus_session_get_event_tracks (session);

  if (tactus_note_list_get_length (tracks->selection) == 0)
    return;
  /* A selected event is known by its lane, so the copy must show the same kinds and no others. */
  for (const TactusProfileEvent *kind = tactus_session_get_song (session)->profile->events;
       kind->name != NULL; kind++)
    tactus_session_show_event_track (scratch, kind->name,
                                     tactus_event_lanes_find (tracks->lanes, kind->name) >= 0);
  tactus_session_set_event_selection (scratch, tracks->selection);
}

TactusSession *
tactus_session_new_scratch (TactusSession *session)
{
  g_autoptr (TactusDocument) document = tactus_document_new_scratch (
      tactus_session_get_song (session),
      tactus_document_get_folder (tactus_session_get_document (session)));
  TactusRegistry *registry = tactus_registry_copy (tactus_session_get_registry (session));
  TactusSession *scratch = tactus_session_new (document, registry);
  const TactusSessionModes *modes = tactus_session_get_modes (session);
  const TactusSpeedGraph *speeds = tactus_session_get_speed_graph (session);

  g_object_set_data_full (G_OBJECT (scratch), "registry", registry,
                          (GDestroyNotify)tactus_registry_free);
  g_object_set (scratch, "snap", modes->snap, "keep-times", modes->keep_times, "kind", modes->kind,
                "note-width", modes->note_width, NULL);
  tactus_session_show_chart (scratch, tactus_session_get_chart (session)->id);
  if (tactus_session_has_range (session, 0))
    tactus_session_set_range (scratch, tactus_session_get_range (session));
  else
    tactus_session_set_selection (scratch, tactus_session_get_selection (session));
  copy_event_tracks (scratch, session);
  tactus_session_show_scroll_group (scratch, speeds->group);
  if (tactus_note_list_get_length (speeds->selection) > 0)
    tactus_session_set_speed_selection (scratch, speeds->selection);
  /* Seeking would keep the playhead within the audio, and the copy has none. */
  tactus_session_follow_playback (scratch, tactus_session_get_playhead_s (session));
  tactus_session_set_hover (scratch, tactus_session_get_hover (session));
  tactus_session_set_onsets (scratch, tactus_session_get_onsets (session));
  return scratch;
}
