/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/onsets.h"
#include "document/document.h"
#include "model/commands/note-settings.h"
#include "model/commands/retime.h"
#include "model/commands/tap-tempo.h"
#include "session/event-tracks.h"
#include "session/geometry.h"
#include "session/registry.h"
#include "session/speed-graph.h"
#include "session/tool.h"
#include "session/view.h"

/* What a user has in hand while editing one song: the document, the difficulty that is shown, the
 * selection, the playhead, the view and the modes. It makes no GTK call, so the command line and
 * the tests use it as the window does. The parts of a window watch its signals and never call each
 * other.
 *
 * Signals:
 *   song-changed ()        the song changed, or another difficulty is shown
 *   selection-changed ()
 *   playhead-moved ()      for any reason, so on every frame of playback
 *   seeked ()              the user put the playhead somewhere, and playback should follow
 *   scrubbed ()            comes after `seeked` if the user should hear a moment of that place
 *   taps-changed ()        the tapped tempo changed
 *   redraw ()              something else that the timeline or the overview shows has changed
 *   trial-changed ()       an edit is being tried out, or no longer is; "redraw" follows
 *   message (text)         plain text to tell the user, which the window shows as a toast
 *   copied (text)          text to put on the clipboard
 *   command-done::NAME (TactusCall *)   a command has run; the call's target is the song before it
 *   closing ()             the session is ending, so timers, workers and sound must stop
 *
 * Each member of TactusSessionModes is a property, and so is `onsets`, which is read only. */
#define TACTUS_TYPE_SESSION (tactus_session_get_type ())
G_DECLARE_FINAL_TYPE (TactusSession, tactus_session, TACTUS, SESSION, GObject)

/* Set these through the properties of the same names. */
typedef struct
{
  int snap; /* Lines per quarter note; 0 is off. */
  int tool; /* TactusTool */
  gboolean playing;
  gboolean playtesting;      /* The editing keys are off. */
  gboolean result_shown;     /* A playtest's result is showing, and its lane keys do nothing. */
  gboolean preview_expanded; /* The preview fills the window. */
  gboolean keep_times;       /* In a timing edit, notes keep their times and not their beats. */
  gboolean snap_to_onsets;   /* For dragged tempo points and bar lines, and notes with snap off. */
  int ghost_chart_id;        /* Another difficulty that is drawn faintly, or 0. */
  int estimated_level;       /* Of the difficulty that is shown, or 0 while that is not known. */
  int kind;             /* The game's kind that new notes get, counted from 1, or 0 for none. */
  int note_width;       /* Of new notes, in a game that has wide ones. */
  gboolean speed_graph; /* The graph of scroll speeds is shown beside the lanes. */
} TactusSessionModes;

typedef enum
{
  TACTUS_AREA_LANES,
  TACTUS_AREA_RULER, /* With the waveform. */
  TACTUS_AREA_EVENTS,
  TACTUS_AREA_SPEEDS,
  TACTUS_AREA_LABELS,
} TactusArea;

/* Where the pointer is over the timeline. It stays as it was while the context menu is open. */
typedef struct
{
  gint64 ticks;           /* Snapped. */
  const TactusNote *note; /* NULL if the pointer is on none. */
  gboolean is_inside;     /* If not, the other members are zero. */
  gboolean has_menu;
  TactusArea area;
  const char *label_commands; /* On a label: the names of the commands that change and remove it. */
} TactusSessionHover;

/* The registry must outlive the session. The document stays the same for the session's life. */
TactusSession *tactus_session_new (TactusDocument *document, const TactusRegistry *registry);
/* Emits "closing", and stops following the document. */
void tactus_session_close (TactusSession *self);

TactusDocument *tactus_session_get_document (TactusSession *self);
const TactusRegistry *tactus_session_get_registry (TactusSession *self);
const TactusSessionModes *tactus_session_get_modes (TactusSession *self);

/* None of these is ever NULL. Each is lent until the next change. */
const TactusSong *tactus_session_get_song (TactusSession *self);
const TactusChart *tactus_session_get_chart (TactusSession *self);
const TactusTiming *tactus_session_get_timing (TactusSession *self);
const TactusNoteList *tactus_session_get_selection (TactusSession *self);
/* The place of the difficulty that is shown among the song's. */
guint tactus_session_get_chart_index (TactusSession *self);
/* What the selected notes have in common. At least one note must be selected. */
const TactusCommonProperties *tactus_session_get_common_properties (TactusSession *self);

/* These suit a command's `is_enabled`, and ignore `value`. */
gboolean tactus_session_has_selection (gpointer session, int value);
gboolean tactus_session_has_notes_or_events (gpointer session, int value); /* Speeds count too. */
gboolean tactus_session_has_several_charts (gpointer session, int value);

void tactus_session_show_chart (TactusSession *self, guint chart_id);
/* `selection` holds notes of the difficulty that is shown. NULL selects none. */
void tactus_session_set_selection (TactusSession *self, const TactusNoteList *selection);

/* The selected stretch of time, which is empty if there is none. It takes in the notes, scroll
 * speeds and events that start in it, and its notes are the selection. It stays through edits,
 * until something else is selected. */
TactusRange tactus_session_get_range (TactusSession *self);
void tactus_session_set_range (TactusSession *self, TactusRange range);
/* What a tool that fills a stretch of time works on: the range, or else from the first selected
 * note or scroll speed to the end of the last. It may be empty. */
TactusRange tactus_session_get_span (TactusSession *self);
/* These suit a command's `is_enabled`, and ignore `value`. */
gboolean tactus_session_has_range (gpointer session, int value);
gboolean tactus_session_has_anything_selected (gpointer session, int value);
gboolean tactus_session_has_span (gpointer session, int value);

/* The game's events. Either notes or events are selected, never both, and "selection-changed" is
 * emitted for either. The tracks are lent until the next change. */
const TactusEventTracks *tactus_session_get_event_tracks (TactusSession *self);
void tactus_session_set_event_selection (TactusSession *self, const TactusNoteList *stand_ins);
void tactus_session_show_event_track (TactusSession *self, const char *kind, gboolean is_shown);
/* Takes over the outcome of a command on the tracks' stand-in chart, which may be NULL, and returns
 * the one to apply. */
TactusOutcome *tactus_session_translate_event_edit (TactusSession *self, TactusOutcome *outcome);

/* The scroll speeds that are shown and edited, lent until the next change. Speeds are selected
 * apart from notes and events, and "selection-changed" is emitted for them and for another group.
 */
const TactusSpeedGraph *tactus_session_get_speed_graph (TactusSession *self);
void tactus_session_set_speed_selection (TactusSession *self, const TactusNoteList *speeds);
/* NULL shows the main speeds. Selecting a note also shows its group. */
void tactus_session_show_scroll_group (TactusSession *self, const char *group);

/* Makes `song` current as one undo step with that translated label. If the song is past a limit, a
 * message says so. A NULL `selection` keeps whichever selected notes are still there. Returns FALSE
 * if nothing changed. */
gboolean tactus_session_commit (TactusSession *self, const char *label, const TactusSong *song,
                                const TactusNoteList *selection);
/* What a function of model/commands works on. */
TactusTarget tactus_session_get_target (TactusSession *self);
TactusKeep tactus_session_get_keep (TactusSession *self);
/* Commits what such a function returned: its song, its selection and the difficulty to show. Its
 * remark becomes a message. Returns FALSE if nothing changed. */
gboolean tactus_session_apply (TactusSession *self, const char *label,
                               const TactusOutcome *outcome);
/* Shows what an outcome would do, without committing it: a live preview. NULL or a refusal ends the
 * trial, and so does any change of the song. The outcome is not taken over. */
void tactus_session_set_trial (TactusSession *self, const TactusOutcome *outcome);
/* What the timeline and the preview should show: the trial, or else the session's own target. */
TactusTarget tactus_session_get_shown_target (TactusSession *self);
const TactusEventLanes *tactus_session_get_shown_event_lanes (TactusSession *self);
/* Both show and select the notes that they changed. */
void tactus_session_undo (TactusSession *self);
void tactus_session_redo (TactusSession *self);

/* The times between which the playhead can rest and the grid is drawn. They take in the audio,
 * beat 0 and every note, and end on a bar line. */
void tactus_session_get_extent (TactusSession *self, double *start_s, double *end_s);

double tactus_session_get_playhead_s (TactusSession *self);
gint64 tactus_session_get_playhead_ticks (TactusSession *self);
/* The snap line that is nearest to the playhead. */
gint64 tactus_session_get_snapped_playhead (TactusSession *self);
/* Where a command puts things: the place of the open context menu, or else the snapped playhead. */
gint64 tactus_session_get_insertion_ticks (TactusSession *self);
/* The same as a time, with the playhead not snapped. */
double tactus_session_get_insertion_s (TactusSession *self);
/* Both move the playhead within the extent, and scroll the view to keep it in sight. */
void tactus_session_seek (TactusSession *self, double time_s);
void tactus_session_seek_ticks (TactusSession *self, gint64 ticks);
/* Moves the playhead while the view stays still, and asks for a moment of sound. */
void tactus_session_scrub (TactusSession *self, double time_s);
/* Only for playback: moves the playhead to what is being heard, which may be outside the extent. */
void tactus_session_follow_playback (TactusSession *self, double time_s);

/* The timeline keeps the view's size up to date. After a change to its zoom, queue a draw. */
TactusView *tactus_session_get_view (TactusSession *self);
/* Where times and lanes are in that view now. Its timing is lent until the song changes. */
TactusGeometry tactus_session_get_geometry (TactusSession *self);
/* Goes to the selected notes, unless some of them are in view or the song is playing. */
void tactus_session_reveal_selection (TactusSession *self);

const TactusSessionHover *tactus_session_get_hover (TactusSession *self);
void tactus_session_set_hover (TactusSession *self, const TactusSessionHover *hover);

/* NULL until the audio has been analysed. */
TactusOnsets *tactus_session_get_onsets (TactusSession *self);
void tactus_session_set_onsets (TactusSession *self, TactusOnsets *onsets);

/* The presses with which the user taps along to find the tempo. `time_s` may be on any clock. */
const TactusTapTempo *tactus_session_get_taps (TactusSession *self);
void tactus_session_add_tap (TactusSession *self, double time_s);
void tactus_session_clear_taps (TactusSession *self);

/* What the commands that move the selection by a snap or a lane remember between uses. */
typedef struct
{
  TactusSong *first_song, *latest_song; /* Before the first move, and after the latest. */
  TactusNoteList *first_selection, *latest_selection;
  gint64 delta_ticks;
  int delta_lanes;
} TactusNudgeRun;

TactusNudgeRun *tactus_session_get_nudge_run (TactusSession *self);
void tactus_nudge_run_clear (TactusNudgeRun *run);

/* These emit "redraw" and "message". */
void tactus_session_queue_draw (TactusSession *self);
void tactus_session_show_message (TactusSession *self, const char *text);
