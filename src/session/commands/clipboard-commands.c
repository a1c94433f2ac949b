/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "formats/clipboard-text.h"
#include "model/commands/paste.h"
#include "model/commands/place.h"
#include "session/commands/command-tables.h"

#define MAX_COPIES 9999

static const TactusEventLanes *
get_event_lanes (TactusCall *call)
{
  return tactus_session_get_event_tracks (call->session)->lanes;
}

static TactusClip
take_range (TactusCall *call)
{
  return tactus_clip_take (&call->target, get_event_lanes (call),
                           tactus_session_get_range (call->session));
}

static char *
write_selection (TactusCall *call)
{
  int lanes = tactus_target_get_chart (&call->target)->lanes;

  if (tactus_session_has_range (call->session, 0))
    {
      g_auto (TactusClip) clip = take_range (call);

      return tactus_clipboard_write_clip (&clip, lanes, call->timing);
    }

  g_autoptr (GArray) items = tactus_note_list_dup_array (call->target.selection);

  return call->track == TACTUS_TRACK_NOTES ? tactus_clipboard_write (items, lanes, call->timing)
                                           : tactus_clipboard_write_events (items, call->track);
}

static TactusOutcome *
copy (TactusCall *call)
{
  g_autofree char *text = write_selection (call);

  g_signal_emit_by_name (call->session, "copied", text);
  return NULL;
}

static TactusOutcome *
delete_selection (TactusCall *call)
{
  if (tactus_session_has_range (call->session, 0))
    return tactus_command_clear_range (&call->target, get_event_lanes (call),
                                       tactus_session_get_range (call->session));
  return tactus_command_delete (&call->target);
}

static TactusOutcome *
cut (TactusCall *call)
{
  copy (call);
  return delete_selection (call);
}

/* Gives each kind among the events a track. Returns one that the game does not have, or NULL. */
static const char *
show_kinds (TactusCall *call, const GArray *events)
{
  const char *unknown = NULL;

  for (guint i = 0; i < events->len; i++)
    {
      const char *kind = tactus_note_get_tag (&g_array_index (events, TactusEvent, i));

      if (tactus_profile_find_event (call->target.song->profile, kind) == NULL)
        unknown = kind;
      else
        tactus_session_show_event_track (call->session, kind, TRUE);
    }
  /* Another track makes the session renew what the target borrows. */
  call->target = tactus_session_get_target (call->session);
  return unknown;
}

static TactusOutcome *
paste_events (TactusCall *call, GArray *events)
{
  const char *unknown = show_kinds (call, events);

  if (unknown != NULL)
    /* Translators: %s is the name of a kind of event. */
    return tactus_outcome_new_refused (_ ("The game has no event “%s”"), unknown);
  for (guint i = 0; i < events->len; i++)
    {
      TactusEvent *event = &g_array_index (events, TactusEvent, i);

      event->lane = (gint16)tactus_event_lanes_find (
          tactus_session_get_event_tracks (call->session)->lanes, tactus_note_get_tag (event));
    }

  g_autoptr (TactusNoteList) stand_ins = tactus_note_list_new (events);

  tactus_call_use_events (call);
  return tactus_command_paste (&call->target, stand_ins, tactus_call_get_ticks (call, "beat"),
                               FALSE);
}

static TactusOutcome *
paste_speeds (TactusCall *call, GArray *speeds)
{
  g_autoptr (TactusNoteList) stand_ins = tactus_speeds_new (speeds);

  tactus_call_use_speeds (call);
  return tactus_command_paste (&call->target, stand_ins, tactus_call_get_ticks (call, "beat"),
                               FALSE);
}

enum
{
  PASTE_PLAIN,
  PASTE_MIRRORED,
  PASTE_PUSHING,
};

static TactusOutcome *
paste_clip (TactusCall *call, const TactusClip *clip)
{
  TactusClipPlacing placing = { tactus_call_get_ticks (call, "beat"), 1,
                                call->command->value == PASTE_MIRRORED,
                                call->command->value == PASTE_PUSHING };

  show_kinds (call, clip->events);
  return tactus_call_reveal (
      call, tactus_command_paste_clip (&call->target, get_event_lanes (call), clip, &placing));
}

/* Notes that were selected one by one, as a range of the length that Duplicate gives them. */
static TactusClip
make_clip (TactusCall *call, const TactusNoteList *notes)
{
  gint64 start_ticks = tactus_note_list_get_summary (notes)->start_ticks;
  gint64 length_ticks =
      tactus_get_repeat_ticks (&(TactusTarget){ call->target.song, call->target.chart_id, notes });

  return (TactusClip){ { start_ticks, start_ticks + length_ticks },
                       tactus_note_list_dup_array (notes),
                       tactus_note_array_new (),
                       tactus_note_array_new () };
}

static TactusOutcome *
paste_notes (TactusCall *call, GArray *array)
{
  g_autoptr (TactusNoteList) notes = tactus_note_list_new (array);

  if (call->command->value == PASTE_PUSHING)
    {
      g_auto (TactusClip) clip = make_clip (call, notes);

      return paste_clip (call, &clip);
    }
  return tactus_call_reveal (call, tactus_command_paste (&call->target, notes,
                                                         tactus_call_get_ticks (call, "beat"),
                                                         call->command->value == PASTE_MIRRORED));
}

static TactusOutcome *
paste (TactusCall *call)
{
  const char *text = tactus_call_get_text (call, "notes");
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) items = NULL;
  g_auto (TactusClip) clip = { 0 };
  g_auto (TactusTimestamp) timestamp = { 0 };

  if (tactus_clipboard_read_clip (text, &clip, &error))
    return paste_clip (call, &clip);
  if (error != NULL)
    return tactus_outcome_new_refused ("%s", error->message);
  if ((items = tactus_clipboard_read_events (text, TACTUS_TRACK_EVENTS)) != NULL)
    return paste_events (call, items);
  if ((items = tactus_clipboard_read_events (text, TACTUS_TRACK_SPEEDS)) != NULL)
    return paste_speeds (call, items);
  if ((items = tactus_clipboard_read (text, NULL, &error)) != NULL)
    return paste_notes (call, items);
  if (tactus_timestamp_read (&call->target, text, &timestamp))
    return tactus_call_go_to_timestamp (call, &timestamp);
  return tactus_outcome_new_refused ("%s", error->message);
}

static void
suggest_pointer_beat (TactusCall *call)
{
  tactus_call_suggest (call, "beat",
                       g_variant_new_double (tactus_ticks_to_beats (
                           tactus_session_get_hover (call->session)->ticks)));
}

static TactusOutcome *
repeat_times (TactusCall *call, int count)
{
  g_auto (TactusClip) clip = tactus_session_has_range (call->session, 0)
                                 ? take_range (call)
                                 : make_clip (call, call->target.selection);

  return tactus_call_reveal (
      call, tactus_command_paste_clip (&call->target, get_event_lanes (call), &clip,
                                       &(TactusClipPlacing){ clip.range.end_ticks, count }));
}

static TactusOutcome *
duplicate (TactusCall *call)
{
  if (tactus_session_has_range (call->session, 0))
    return repeat_times (call, 1);
  return tactus_call_reveal (call, tactus_command_duplicate (&call->target));
}

static TactusOutcome *
repeat (TactusCall *call)
{
  return repeat_times (call, tactus_call_get_integer (call, "count"));
}

static gboolean
has_range_or_notes (gpointer session, int value)
{
  return tactus_session_has_range (session, 0) || tactus_session_has_selection (session, 0);
}

static const TactusField repeat_parameters[] = {
  { "count", N_ ("Number of Copies"), TACTUS_FIELD_INTEGER, "3", 1, MAX_COPIES },
  { NULL },
};

static const TactusField paste_parameters[] = {
  { "notes", N_ ("Copied Notes"), TACTUS_FIELD_TEXT },
  TACTUS_BEAT_PARAMETER,
  { NULL },
};

#define ON_ANY_SELECTION \
  .is_enabled = tactus_session_has_anything_selected, .prepare = tactus_call_use_selected_events

const TactusCommand tactus_clipboard_commands[] = {
  { "cut", N_ ("Cut"), TACTUS_MENU_EDIT, 0, "<Control>x", .run = cut, ON_ANY_SELECTION },
  { "copy", N_ ("Copy"), TACTUS_MENU_EDIT, 0, "<Control>c", .run = copy, ON_ANY_SELECTION },
  { "paste", N_ ("Paste"), TACTUS_MENU_EDIT, 0, "<Control>v", .run = paste,
    .parameters = paste_parameters, .flags = TACTUS_COMMAND_PASTES },
  { "paste-here", N_ ("Paste Here"), TACTUS_MENU_EDIT, 0, .run = paste,
    .parameters = paste_parameters, .prepare = suggest_pointer_beat, .undo_label = N_ ("Paste"),
    .flags = TACTUS_COMMAND_PASTES | TACTUS_COMMAND_UNLISTED },
  { "paste-mirrored", N_ ("Paste Mirrored"), TACTUS_MENU_EDIT, 0, "<Control><Shift>v", .run = paste,
    .parameters = paste_parameters, .value = PASTE_MIRRORED, .flags = TACTUS_COMMAND_PASTES },
  { "paste-insert", N_ ("Paste and Push Later Notes"), TACTUS_MENU_EDIT, 0, "<Control><Alt>v",
    .run = paste, .parameters = paste_parameters, .value = PASTE_PUSHING,
    .flags = TACTUS_COMMAND_PASTES },
  /* Translators: a verb. It repeats the selected notes after themselves. */
  { "duplicate", N_ ("Duplicate"), TACTUS_MENU_EDIT, 0, "<Control>d", .run = duplicate,
    ON_ANY_SELECTION },
  { "repeat", N_ ("Repeat…"), TACTUS_MENU_EDIT, 0, "<Control><Shift>d", .run = repeat,
    .is_enabled = has_range_or_notes, .parameters = repeat_parameters, .n_asked = 1,
    .flags = TACTUS_COMMAND_PREVIEWS,
    /* Translators: a verb. It makes several copies of the selection, one after the other. */
    .undo_label = N_ ("Repeat") },
  { "delete", N_ ("Delete"), TACTUS_MENU_EDIT, 0, "Delete BackSpace KP_Delete",
    .run = delete_selection, ON_ANY_SELECTION },
  { NULL },
};
