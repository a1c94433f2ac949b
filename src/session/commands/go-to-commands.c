/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that go to a place that is written down, and that write one down. */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "model/commands/timestamp.h"
#include "session/commands/command-tables.h"

static TactusOutcome *
go_to_time (TactusCall *call, double time_s)
{
  double start_s, end_s;

  tactus_session_get_extent (call->session, &start_s, &end_s);
  if (time_s < start_s || time_s > end_s)
    return tactus_outcome_new_refused (_ ("That is outside the song"));
  tactus_session_seek (call->session, time_s);
  return NULL;
}

static TactusOutcome *
go_to_ticks (TactusCall *call, gint64 ticks)
{
  return go_to_time (call, tactus_timing_get_time_s (call->timing, ticks));
}

TactusOutcome *
tactus_call_go_to_timestamp (TactusCall *call, const TactusTimestamp *timestamp)
{
  /* A timestamp is rounded to a millisecond, and the playhead should be exactly on its note. */
  TactusOutcome *refusal =
      tactus_note_list_get_length (timestamp->notes) > 0
          ? go_to_ticks (call, tactus_note_list_get (timestamp->notes, 0)->ticks)
          : go_to_time (call, timestamp->time_s);

  if (refusal != NULL)
    return refusal;
  tactus_session_set_selection (call->session, timestamp->notes);
  if (timestamp->n_missing > 0)
    {
      g_autofree char *text = g_strdup_printf (
          /* Translators: %u is a number of notes. A timestamp is the text by which a reviewer
           * points at notes. */
          ngettext ("%u note of that timestamp is not in this difficulty",
                    "%u notes of that timestamp are not in this difficulty", timestamp->n_missing),
          timestamp->n_missing);

      tactus_session_show_message (call->session, text);
    }
  return NULL;
}

static void
prepare_go_to (TactusCall *call)
{
  call->title = g_strdup (_ ("Go To"));
  call->button = C_ ("menu", "Go");
  tactus_call_suggest (call, "place",
                       g_variant_new_take_string (tactus_notation_format_position (
                           call->timing, tactus_call_get_ticks (call, "beat"))));
  tactus_call_suggest (call, "time",
                       g_variant_new_take_string (tactus_notation_format_time (
                           tactus_session_get_playhead_s (call->session), 3)));
}

/* Goes by the argument that was entered last. The two that the form asks for are text, so that a
 * timestamp can be pasted into either. */
static TactusOutcome *
go_to (TactusCall *call)
{
  gboolean is_time = tactus_call_was_set_last (call, "time");
  const char *text = tactus_call_get_text (call, is_time ? "time" : "place");
  g_auto (TactusTimestamp) timestamp = { 0 };
  double time_s;
  gint64 ticks;

  if (tactus_timestamp_read (&call->target, text, &timestamp))
    return tactus_call_go_to_timestamp (call, &timestamp);
  if (is_time)
    return tactus_notation_parse_time (text, &time_s)
               ? go_to_time (call, time_s)
               : tactus_outcome_new_refused (
                     _ ("Enter a time such as 1:23.5, or paste a timestamp"));
  return tactus_notation_parse_position (call->timing, text, &ticks)
             ? go_to_ticks (call, ticks)
             : tactus_outcome_new_refused (
                   _ ("Enter a bar and beat such as 13:4, or paste a timestamp"));
}

static TactusOutcome *
copy_timestamp (TactusCall *call)
{
  g_autofree char *text =
      tactus_timestamp_write (&call->target, tactus_session_get_insertion_s (call->session));

  g_signal_emit_by_name (call->session, "copied", text);
  tactus_session_show_message (call->session, _ ("The timestamp was copied"));
  return NULL;
}

static const TactusField go_to_parameters[] = {
  /* Translators: a timestamp is the text by which a reviewer points at notes in osu! or Quaver. */
  { "place", N_ ("Bar or Timestamp"), TACTUS_FIELD_TEXT },
  { "time", N_ ("Time"), TACTUS_FIELD_TEXT },
  TACTUS_BEAT_PARAMETER,
  { NULL },
};

const TactusCommand tactus_go_to_commands[] = {
  { "go-to", N_ ("Go to Bar, Time or Timestamp…"), TACTUS_MENU_GO, 5, "<Control>g", .run = go_to,
    .prepare = prepare_go_to, .parameters = go_to_parameters, .n_asked = 2 },
  { "copy-timestamp", N_ ("Copy Timestamp"), TACTUS_MENU_EDIT, 1, "<Control><Shift>c",
    .run = copy_timestamp },
  { NULL },
};
