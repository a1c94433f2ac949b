/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/scripts/track-draft.h"
#include "session/session.h"

/* The song while a script changes it: a scratch session, and the changes to the tracks of its
 * difficulty that have not been committed to that session yet. */
typedef struct
{
  TactusSession *session;
  char *clipboard; /* What a command has copied, or NULL. The user's clipboard is out of reach. */
  GHashTable *speeds; /* From a scroll group's name, or "", to its TactusTrackDraft. */
  /*< private >*/
  TactusTrackDraft *notes, *events; /* NULL until they are asked for. */
  TactusNoteList *placed;           /* The notes that have been added and committed. */
  TactusNoteList *selection;        /* NULL unless the script chose one since the last commit. */
  gboolean chose_selection;
} TactusSongDraft;

/* Starts from the song, selection and playhead of `session`, which is never changed. */
TactusSongDraft *tactus_song_draft_new (TactusSession *session);
void tactus_song_draft_free (TactusSongDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusSongDraft, tactus_song_draft_free)

/* Lends the draft of the notes, the speeds or the events, until the next commit. `group` is the
 * scroll group whose speeds are meant, or NULL. The events are the song's and the difficulty's
 * together, all with their positions in the difficulty's timing. */
TactusTrackDraft *tactus_song_draft_get_track (TactusSongDraft *draft, TactusTrack track,
                                               const char *group);

/* The selected notes that have not been removed. */
TactusNoteList *tactus_song_draft_dup_selection (TactusSongDraft *draft);
void tactus_song_draft_select (TactusSongDraft *draft, const TactusNoteList *notes);

/* Commits the changes to the scratch session, so that a command can work on them. Added notes
 * replace those that they land on (model/commands/place.h), and the session gets a message about
 * that. It fails if the song would be past a limit. */
gboolean tactus_song_draft_commit (TactusSongDraft *draft, GError **error);
/* The outcome of all that has been committed. Unless the script chose a selection, the notes that
 * it added join the selected ones. */
TactusOutcome *tactus_song_draft_get_outcome (TactusSongDraft *draft);
