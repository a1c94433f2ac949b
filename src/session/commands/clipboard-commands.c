/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "formats/clipboard-text.h"
#include "model/commands/paste.h"
#include "model/commands/place.h"
#include "session/commands/command-tables.h"

static TactusOutcome *
copy (TactusCall *call)
{
  g_autoptr (GArray) notes = tactus_note_list_dup_array (call->target.selection);
  g_autofree char *text =
      call->is_on_events ? tactus_clipboard_write_events (notes)
                         : tactus_clipboard_write (
                             notes, tactus_target_get_chart (&call->target)->lanes, call->timing);

  g_signal_emit_by_name (call->session, "copied", text);
  return NULL;
}

static TactusOutcome *
delete_selection (TactusCall *call)
{
  return tactus_command_delete (&call->target);
}

static TactusOutcome *
cut (TactusCall *call)
{
  copy (call);
  return delete_selection (call);
}

static TactusOutcome *
paste_events (TactusCall *call, GArray *events)
{
  const TactusProfile *profile = call->target.song->profile;

  for (guint i = 0; i < events->len; i++)
    {
      const char *kind = tactus_note_get_tag (&g_array_index (events, TactusEvent, i));

      if (tactus_profile_find_event (profile, kind) == NULL)
        return tactus_outcome_new_refused (_ ("The game has no event “%s”"), kind);
      tactus_session_show_event_track (call->session, kind, TRUE);
    }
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
paste (TactusCall *call)
{
  g_autoptr (GArray) events = tactus_clipboard_read_events (tactus_call_get_text (call, "notes"));

  if (events != NULL)
    return paste_events (call, events);

  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) array =
      tactus_clipboard_read (tactus_call_get_text (call, "notes"), NULL, &error);

  if (array == NULL || array->len == 0)
    return tactus_outcome_new_refused ("%s", error != NULL ? error->message
                                                           : _ ("The clipboard holds no notes"));

  g_autoptr (TactusNoteList) notes = tactus_note_list_new (array);

  return tactus_call_reveal (call, tactus_command_paste (&call->target, notes,
                                                         tactus_call_get_ticks (call, "beat"),
                                                         call->command->value));
}

static void
suggest_pointer_beat (TactusCall *call)
{
  tactus_call_suggest (call, "beat",
                       g_variant_new_double (tactus_ticks_to_beats (
                           tactus_session_get_hover (call->session)->ticks)));
}

static TactusOutcome *
duplicate (TactusCall *call)
{
  return tactus_call_reveal (call, tactus_command_duplicate (&call->target));
}

static const TactusField paste_parameters[] = {
  { "notes", N_ ("Copied Notes"), TACTUS_FIELD_TEXT },
  TACTUS_BEAT_PARAMETER,
  { NULL },
};

const TactusCommand tactus_clipboard_commands[] = {
  { "cut", N_ ("Cut"), TACTUS_MENU_EDIT, 0, "<Control>x", .run = cut, TACTUS_ON_NOTES_OR_EVENTS,
    .flags = TACTUS_COMMAND_CONTEXT },
  { "copy", N_ ("Copy"), TACTUS_MENU_EDIT, 0, "<Control>c", .run = copy, TACTUS_ON_NOTES_OR_EVENTS,
    .flags = TACTUS_COMMAND_CONTEXT },
  { "paste", N_ ("Paste"), TACTUS_MENU_EDIT, 0, "<Control>v", .run = paste,
    .parameters = paste_parameters, .flags = TACTUS_COMMAND_PASTES },
  { "paste-here", N_ ("Paste Here"), TACTUS_MENU_EDIT, 0, .run = paste,
    .parameters = paste_parameters, .prepare = suggest_pointer_beat, .undo_label = N_ ("Paste"),
    .flags = TACTUS_COMMAND_PASTES | TACTUS_COMMAND_CONTEXT | TACTUS_COMMAND_UNLISTED },
  { "paste-mirrored", N_ ("Paste Mirrored"), TACTUS_MENU_EDIT, 0, "<Control><Shift>v", .run = paste,
    .parameters = paste_parameters, .value = TRUE, .flags = TACTUS_COMMAND_PASTES },
  /* Translators: a verb. It repeats the selected notes after themselves. */
  { "duplicate", N_ ("Duplicate"), TACTUS_MENU_EDIT, 0, "<Control>d", .run = duplicate,
    TACTUS_ON_NOTES_OR_EVENTS, .flags = TACTUS_COMMAND_CONTEXT },
  { "delete", N_ ("Delete"), TACTUS_MENU_EDIT, 0, "Delete BackSpace KP_Delete",
    .run = delete_selection, TACTUS_ON_NOTES_OR_EVENTS, .flags = TACTUS_COMMAND_CONTEXT },
  { NULL },
};
