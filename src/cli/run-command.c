/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <math.h>
#include <stdio.h>

#include "cli/input.h"
#include "cli/script-loading.h"
#include "document/export/export.h"
#include "formats/format-table.h"
#include "session/call.h"
#include "session/commands/built-in.h"

/* What was asked for, apart from the input file. */
typedef struct
{
  const TactusCommand *command;
  GStrv settings; /* Each is NAME=VALUE. NULL if there are none. */
  double from_beat, to_beat;
  const TactusFormat *format;
} Request;

static gboolean
find_command (Request *request, TactusRegistry *registry, GStrv scripts, const char *name,
              GError **error)
{
  /* A built-in command does not wait for the user's scripts, or warn about them. */
  if ((scripts != NULL || tactus_registry_find (registry, name) == NULL)
      && !tactus_cli_load_scripts (registry, scripts, error))
    return FALSE;
  request->command = tactus_registry_find (registry, name);
  if (request->command != NULL && request->command->run != NULL)
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               /* Translators: %s is what was typed. */
               _ ("There is no editing command “%s”; “tactus-cli commands” lists them"), name);
  return FALSE;
}

static gboolean
find_format (Request *request, const char *name, const char *path, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);

  request->format =
      name != NULL ? tactus_format_find (name, error) : tactus_format_find_for_file_name (path);
  if (request->format == NULL && name == NULL)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                 _ ("The name “%s” does not tell the format: give it with --to"), shown);
  return request->format != NULL;
}

/* Either end may be left out. */
static gboolean
parse_range (Request *request, const char *text, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (text != NULL ? text : ":", ":", -1);
  double limit = tactus_ticks_to_beats (TACTUS_MAX_TICKS);

  request->from_beat = -INFINITY;
  request->to_beat = INFINITY;
  if (g_strv_length (ends) == 2
      && tactus_cli_parse_number ("--select", *ends[0] != '\0' ? ends[0] : NULL, -limit, limit,
                                  &request->from_beat, NULL)
      && tactus_cli_parse_number ("--select", *ends[1] != '\0' ? ends[1] : NULL, -limit, limit,
                                  &request->to_beat, NULL)
      && request->from_beat <= request->to_beat)
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               /* Translators: %s is what was typed. */
               _ ("--select takes two beats in order, such as 16:32, not “%s”"), text);
  return FALSE;
}

static void
select_range (TactusSession *session, const Request *request)
{
  const TactusNoteList *notes = tactus_session_get_chart (session)->notes;
  guint first = tactus_note_list_count_before (notes, tactus_ticks_from_beats (request->from_beat));
  guint end = tactus_note_list_count_before (notes, tactus_ticks_from_beats (request->to_beat));
  TactusRange range = { isfinite (request->from_beat)
                            ? tactus_ticks_from_beats (request->from_beat)
                            : MIN (tactus_note_list_get_summary (notes)->start_ticks, 0),
                        tactus_ticks_from_beats (request->to_beat) };
  g_autoptr (GArray) chosen = tactus_note_array_new ();

  for (guint i = first; i < end; i++)
    tactus_note_array_add (chosen, tactus_note_list_get (notes, i));

  g_autoptr (TactusNoteList) selection = tactus_note_list_new (chosen);

  /* A range needs an end. With none, or where it would be empty, only notes are selected. */
  if (isfinite (request->to_beat) && !tactus_range_is_empty (range))
    tactus_session_set_range (session, range);
  else
    tactus_session_set_selection (session, selection);
  tactus_session_seek_ticks (
      session, isfinite (request->from_beat) ? tactus_ticks_from_beats (request->from_beat) : 0);
}

static gboolean
set_arguments (TactusCall *call, GStrv settings, GError **error)
{
  for (guint i = 0; settings != NULL && settings[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (settings[i], "=", 2);

      if (g_strv_length (pair) != 2)
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       /* Translators: %s is what was typed. */
                       _ ("--set takes NAME=VALUE, not “%s”"), settings[i]);
          return FALSE;
        }
      if (!tactus_call_parse (call, pair[0], pair[1], error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
analyse_audio (TactusSession *session, GError **error)
{
  TactusDocument *document = tactus_session_get_document (session);

  while (tactus_document_get_audio_progress (document) < 1)
    g_main_context_iteration (NULL, TRUE);
  if (tactus_document_get_pcm (document) == NULL)
    {
      const GError *cause = tactus_document_get_audio_error (document);

      g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                           cause != NULL ? cause->message : _ ("This chart has no audio."));
      return FALSE;
    }

  g_autoptr (TactusOnsets) onsets =
      tactus_onsets_detect (tactus_document_get_pcm (document), NULL, NULL, NULL, error);

  tactus_session_set_onsets (session, onsets);
  return onsets != NULL;
}

static void
print_message (TactusSession *session, const char *text)
{
  g_printerr ("%s\n", text);
}

static void
print_copied (TactusSession *session, const char *text)
{
  fputs (text, stdout);
}

static gboolean
run_in_session (TactusSession *session, const Request *request, GError **error)
{
  g_autoptr (TactusCall) call = tactus_call_new (session, request->command->name);

  g_signal_connect (session, "message", G_CALLBACK (print_message), NULL);
  g_signal_connect (session, "copied", G_CALLBACK (print_copied), NULL);
  select_range (session, request);
  return set_arguments (call, request->settings, error)
         && ((request->command->flags & TACTUS_COMMAND_NEEDS_ONSETS) == 0
             || analyse_audio (session, error))
         && tactus_call_run (call, error);
}

/* A document decodes the audio that its song names. Few commands need that, so for the others the
 * names are taken out while the command runs. No command changes them. */
static TactusDocument *
new_document (const TactusCliInput *input, const Request *request)
{
  g_autoptr (TactusSong) song = tactus_song_copy (input->song);

  if ((request->command->flags & TACTUS_COMMAND_NEEDS_ONSETS) == 0)
    {
      g_clear_pointer (&song->audio, g_free);
      g_clear_pointer (&song->stems, g_strfreev);
    }
  return tactus_document_new_in_folder (song, input->folder);
}

static gboolean
write_result (TactusSession *session, const TactusCliInput *input, const Request *request,
              const char *path, GError **error)
{
  g_autoptr (TactusSong) song = tactus_song_copy (tactus_session_get_song (session));
  TactusExportOptions options = { .format = request->format };

  tactus_song_set_text (&song->audio, input->song->audio);
  g_strfreev (song->stems);
  song->stems = g_strdupv (input->song->stems);
  if (request->format->holds_one_chart)
    options.chart_id = tactus_session_get_chart (session)->id;

  g_autoptr (TactusExport) export =
      tactus_export_prepare (song, input->folder, path, &options, NULL, error);

  if (export == NULL)
    return FALSE;
  tactus_cli_warn_of_losses (tactus_export_get_losses (export));
  return tactus_export_write (export, TRUE, error);
}

static TactusCliStatus
run (GStrv arguments, GError **error)
{
  g_auto (TactusCliInput) input = { 0 };
  g_autofree char *range = NULL, *format_name = NULL;
  g_auto (GStrv) settings = NULL, scripts = NULL;
  const GOptionEntry entries[] = {
    { "set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &settings,
      N_ ("The value of one of the command’s parameters"), N_ ("NAME=VALUE") },
    TACTUS_CLI_STRING_ENTRY (
        "select", &range, N_ ("Work on the notes from beat FROM up to but not including beat TO"),
        N_ ("FROM:TO")),
    TACTUS_CLI_STRING_ENTRY ("to", &format_name,
                             N_ ("The format to write, if OUT’s name does not tell it"),
                             N_ ("NAME")),
    TACTUS_CLI_SCRIPT_ENTRY (&scripts),
    TACTUS_CLI_INPUT_ENTRIES (&input),
    { NULL },
  };
  g_auto (GStrv) operands = tactus_cli_parse (&tactus_cli_run, arguments, entries, 3, 3, error);
  g_autoptr (TactusRegistry) registry = tactus_registry_new ();
  Request request = { .settings = settings };
  const TactusChart *chart = NULL;

  tactus_registry_add_built_in (registry);
  if (operands == NULL || !find_command (&request, registry, scripts, operands[2], error)
      || !parse_range (&request, range, error)
      || !find_format (&request, format_name, operands[1], error)
      || !tactus_cli_input_load (&input, operands[0], error)
      || (chart = tactus_cli_input_pick_chart (&input, NULL, error)) == NULL)
    return TACTUS_CLI_FAILED;
  /* The extension .mid stands for guitar MIDI where the song came from that. */
  if (format_name == NULL && request.format->get_variant != NULL
      && request.format->get_variant (input.song) != NULL)
    request.format = request.format->get_variant (input.song);

  g_autoptr (TactusDocument) document = new_document (&input, &request);
  g_autoptr (TactusSession) session = tactus_session_new (document, registry);

  tactus_session_show_chart (session, chart->id);
  return run_in_session (session, &request, error)
                 && write_result (session, &input, &request, operands[1], error)
             ? TACTUS_CLI_DONE
             : TACTUS_CLI_FAILED;
}

const TactusCliCommand tactus_cli_run = { "run", N_ ("FILE OUT COMMAND"),
                                          N_ ("Run one editing command on a chart"), run };
