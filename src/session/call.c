/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/call.h"

#include <glib/gi18n.h>

#include "model/commands/speeds.h"
#include "model/field-values.h"
#include "model/wording.h"

static void
free_argument (gpointer value)
{
  if (value != NULL)
    g_variant_unref (value);
}

static TactusCall *
new_call (TactusSession *session, const TactusCommand *command)
{
  TactusCall *call = g_new0 (TactusCall, 1);

  call->command = command;
  call->seed = g_random_int ();
  call->n_asked = command->n_asked;
  call->session = g_object_ref (session);
  call->arguments = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_argument);
  return call;
}

TactusCall *
tactus_call_new (TactusSession *session, const char *name)
{
  const TactusCommand *command = tactus_registry_find (tactus_session_get_registry (session), name);

  g_return_val_if_fail (command != NULL && command->run != NULL, NULL);

  return new_call (session, command);
}

TactusCall *
tactus_call_copy (const TactusCall *call, TactusSession *session)
{
  TactusCall *copy = new_call (session, call->command);
  GHashTableIter iter;
  gpointer name, value;

  g_hash_table_iter_init (&iter, call->arguments);
  while (g_hash_table_iter_next (&iter, &name, &value))
    g_hash_table_insert (copy->arguments, name, value != NULL ? g_variant_ref (value) : NULL);
  copy->seed = call->seed;
  copy->last_set = call->last_set;
  return copy;
}

void
tactus_call_free (TactusCall *call)
{
  g_clear_pointer (&call->removal, tactus_call_free);
  g_hash_table_unref (call->arguments);
  g_object_unref (call->session);
  g_free (call->title);
  g_free (call);
}

static const TactusField *
find_parameter (const TactusCall *call, const char *name)
{
  return tactus_fields_find (call->command->parameters, name);
}

static void
store (TactusCall *call, const char *name, GVariant *value)
{
  g_hash_table_insert (call->arguments, (gpointer)find_parameter (call, name)->name,
                       value != NULL ? g_variant_ref_sink (value) : NULL);
}

void
tactus_call_set (TactusCall *call, const char *name, GVariant *value)
{
  g_return_if_fail (find_parameter (call, name) != NULL);

  store (call, name, value);
  call->last_set = find_parameter (call, name)->name;
}

gboolean
tactus_call_was_set_last (const TactusCall *call, const char *name)
{
  return g_strcmp0 (call->last_set, name) == 0;
}

void
tactus_call_set_ticks (TactusCall *call, const char *name, gint64 ticks)
{
  tactus_call_set (call, name, g_variant_new_double (tactus_ticks_to_beats (ticks)));
}

static void
refuse_parameter (const TactusCall *call, const char *name, GError **error)
{
  const TactusField *parameters = call->command->parameters;
  g_autoptr (GString) names = g_string_new (NULL);

  for (const TactusField *field = parameters; field != NULL && field->name != NULL; field++)
    tactus_wording_add_to_list (names, "%s", field->name);
  if (parameters == NULL)
    /* Translators: %s is a command's name. */
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("“%s” has no parameters"),
                 call->command->name);
  else
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 /* Translators: a command's name, a wrong name, and a list of the right ones. */
                 _ ("“%s” has no parameter “%s”. It has: %s"), call->command->name, name,
                 names->str);
}

gboolean
tactus_call_parse (TactusCall *call, const char *name, const char *text, GError **error)
{
  const TactusField *field = find_parameter (call, name);
  g_autoptr (GError) cause = NULL;
  g_autoptr (GVariant) value = field != NULL ? tactus_field_parse (field, text, &cause) : NULL;

  if (field == NULL)
    refuse_parameter (call, name, error);
  else if (value == NULL)
    /* Translators: a parameter's name, what was typed, and a sentence such as "Enter a number". */
    g_set_error (error, cause->domain, cause->code, _ ("“%s” cannot be “%s”. %s"), name, text,
                 cause->message);
  else
    tactus_call_set (call, name, value);
  return value != NULL;
}

gboolean
tactus_call_set_checked (TactusCall *call, const char *name, TactusValue value, GError **error)
{
  const TactusField *field = find_parameter (call, name);

  if (field == NULL)
    {
      refuse_parameter (call, name, error);
      return FALSE;
    }
  if (!tactus_field_check_value (field, value, error))
    {
      g_prefix_error (error, "%s: ", name);
      return FALSE;
    }

  g_autoptr (TactusProperties) values = NULL;
  g_autofree char *path = g_strconcat (TACTUS_PROFILE_FIELDS "/", name, NULL);

  tactus_properties_set (&values, path, value);

  g_autoptr (GVariant) converted = tactus_field_dup_value (field, values, TACTUS_PROFILE_FIELDS);

  tactus_call_set (call, name, converted);
  return TRUE;
}

gboolean
tactus_call_has (const TactusCall *call, const char *name)
{
  return g_hash_table_contains (call->arguments, name);
}

void
tactus_call_suggest (TactusCall *call, const char *name, GVariant *value)
{
  g_autoptr (GVariant) held = value != NULL ? g_variant_ref_sink (value) : NULL;

  if (!tactus_call_has (call, name))
    store (call, name, held);
}

static void
set_default (TactusCall *call, const char *name)
{
  const TactusSessionModes *modes = tactus_session_get_modes (call->session);
  g_autoptr (GVariant) value = NULL;

  if (g_str_equal (name, "beat"))
    store (call, name,
           g_variant_new_double (
               tactus_ticks_to_beats (tactus_session_get_insertion_ticks (call->session))));
  else if (g_str_equal (name, "snap"))
    store (call, name, g_variant_new_int64 (modes->snap));
  else if (g_str_equal (name, "keep"))
    store (call, name, g_variant_new_string (modes->keep_times ? "times" : "beats"));
  else
    store (call, name, value = tactus_field_dup_default (find_parameter (call, name)));
}

GVariant *
tactus_call_get (TactusCall *call, const char *name)
{
  if (!tactus_call_has (call, name))
    set_default (call, name);
  return g_hash_table_lookup (call->arguments, name);
}

static GVariant *
get_or_default (TactusCall *call, const char *name)
{
  if (tactus_call_get (call, name) == NULL)
    set_default (call, name);
  return tactus_call_get (call, name);
}

int
tactus_call_get_integer (TactusCall *call, const char *name)
{
  return (int)g_variant_get_int64 (get_or_default (call, name));
}

double
tactus_call_get_number (TactusCall *call, const char *name)
{
  return g_variant_get_double (get_or_default (call, name));
}

gint64
tactus_call_get_ticks (TactusCall *call, const char *name)
{
  return tactus_ticks_from_beats (tactus_call_get_number (call, name));
}

gboolean
tactus_call_get_boolean (TactusCall *call, const char *name)
{
  return g_variant_get_boolean (get_or_default (call, name));
}

const char *
tactus_call_get_text (TactusCall *call, const char *name)
{
  return g_variant_get_string (get_or_default (call, name), NULL);
}

int
tactus_call_get_choice (TactusCall *call, const char *name)
{
  return tactus_field_find_choice (find_parameter (call, name), tactus_call_get_text (call, name));
}

gboolean
tactus_call_is_enabled (const TactusCall *call)
{
  const TactusCommand *command = call->command;

  return command->is_enabled == NULL || command->is_enabled (call->session, command->value);
}

void
tactus_call_prepare (TactusCall *call)
{
  const TactusCommand *command = call->command;

  call->target = tactus_session_get_target (call->session);
  call->track = TACTUS_TRACK_NOTES;
  call->timing = tactus_session_get_timing (call->session);
  call->undo_label =
      command->undo_label != NULL ? _ (command->undo_label) : tactus_command_get_label (command);
  call->button = _ ("Apply");
  g_clear_pointer (&call->title, g_free);
  g_clear_pointer (&call->removal, tactus_call_free);
  if (command->prepare != NULL)
    command->prepare (call);
  if (call->title == NULL)
    call->title = g_strdup (call->undo_label);
  for (const TactusField *field = command->parameters; field != NULL && field->name != NULL;
       field++)
    tactus_call_get (call, field->name);
}

void
tactus_call_use_events (TactusCall *call)
{
  call->target = tactus_event_tracks_get_target (tactus_session_get_event_tracks (call->session));
  call->track = TACTUS_TRACK_EVENTS;
}

void
tactus_call_use_speeds (TactusCall *call)
{
  const TactusSpeedGraph *graph = tactus_session_get_speed_graph (call->session);

  call->target =
      (TactusTarget){ graph->lane, tactus_song_get_chart (graph->lane, 0)->id, graph->selection };
  call->track = TACTUS_TRACK_SPEEDS;
}

void
tactus_call_use_selected_events (TactusCall *call)
{
  if (tactus_note_list_get_length (tactus_session_get_event_tracks (call->session)->selection) > 0)
    tactus_call_use_events (call);
  else if (tactus_note_list_get_length (tactus_session_get_speed_graph (call->session)->selection)
           > 0)
    tactus_call_use_speeds (call);
}

TactusOutcome *
tactus_call_reveal (TactusCall *call, TactusOutcome *outcome)
{
  call->reveals_selection = TRUE;
  return outcome;
}

static void
refuse_as_disabled (const TactusCall *call, GError **error)
{
  const char *name = call->command->name;

  if (call->command->is_enabled == tactus_session_has_selection
      || call->command->is_enabled == tactus_session_has_notes_or_events
      || call->command->is_enabled == tactus_session_has_anything_selected)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                 /* Translators: %s is a command's name. */
                 _ ("“%s” works on notes, and none are selected"), name);
  else
    /* Translators: %s is a command's name. */
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED, _ ("“%s” has nothing to work on here"),
                 name);
}

gboolean
tactus_call_try (TactusCall *call, TactusOutcome **outcome, GError **error)
{
  *outcome = NULL;
  if (!tactus_call_is_enabled (call))
    {
      refuse_as_disabled (call, error);
      return FALSE;
    }
  tactus_call_prepare (call);

  g_autoptr (TactusOutcome) result = call->command->run (call);
  TactusTarget real = tactus_session_get_target (call->session);

  if (call->track == TACTUS_TRACK_EVENTS)
    result = tactus_session_translate_event_edit (call->session, result);
  else if (call->track == TACTUS_TRACK_SPEEDS)
    result = tactus_speed_lane_translate (&real, result);
  if (result != NULL && result->song == NULL)
    {
      g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED, result->remark);
      return FALSE;
    }
  if (result != NULL && !tactus_song_validate (result->song, error))
    return FALSE;
  *outcome = g_steal_pointer (&result);
  return TRUE;
}

void
tactus_call_commit (TactusCall *call, const TactusOutcome *outcome)
{
  /* The handlers of "command-done" may compare the song with the one before. */
  G_GNUC_UNUSED g_autoptr (TactusSong) before = tactus_song_ref (call->target.song);
  g_autofree char *signal = g_strconcat ("command-done::", call->command->name, NULL);

  if (outcome != NULL && tactus_session_apply (call->session, call->undo_label, outcome)
      && call->reveals_selection && outcome->selection != NULL)
    tactus_session_reveal_selection (call->session);
  g_signal_emit_by_name (call->session, signal, call);
}

gboolean
tactus_call_run (TactusCall *call, GError **error)
{
  /* A command may commit edits itself, and the call's target must outlive those. */
  G_GNUC_UNUSED g_autoptr (TactusSong) before =
      tactus_song_ref (tactus_session_get_song (call->session));
  g_autoptr (TactusOutcome) outcome = NULL;

  if (!tactus_call_try (call, &outcome, error))
    return FALSE;
  tactus_call_commit (call, outcome);
  return TRUE;
}
