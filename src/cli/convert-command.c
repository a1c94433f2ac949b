/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/input.h"
#include "document/export/export.h"
#include "document/origin.h"
#include "formats/format-table.h"
#include "formats/midi/midi.h"
#include "formats/set/file-name.h"
#include "model/wording.h"

/* The options as they were typed. */
typedef struct
{
  char *to, *package, *audio_shift;
  gboolean is_strict, as_ogg, replaces;
  char *bpm, *offset, *layout, *tracks, *lanes, *map;
} Request;

static void
request_clear (Request *request)
{
  char *texts[] = { request->to,     request->package, request->bpm,
                    request->offset, request->layout,  request->tracks,
                    request->lanes,  request->map,     request->audio_shift };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (texts[i]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

/* Returns the index of `text` in `words`, or `fallback` if `text` is NULL, or -1 with an error. */
static int
parse_word (const char *option, const char *text, const char *const *words, int fallback,
            GError **error)
{
  for (int i = 0; text != NULL && words[i] != NULL; i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return i;
  if (text == NULL)
    return fallback;

  g_autofree char *choices = tactus_wording_join_list (words);

  /* Translators: what was typed, then a list of the allowed words. */
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _ ("“%s” is not one of: %s"), text,
               choices);
  g_prefix_error (error, "%s: ", option);
  return -1;
}

static gboolean
parse_tracks (const char *text, GArray *tracks, GError **error)
{
  g_auto (GStrv) items = g_strsplit (*text != '\0' ? text : ",", ",", -1);

  for (char **item = items; *item != NULL; item++)
    {
      guint track = 0;

      if (!tactus_cli_parse_whole ("--tracks", g_strstrip (*item), 0, G_MAXUINT16, &track, error))
        return FALSE;
      g_array_append_val (tracks, track);
    }
  return TRUE;
}

static gboolean
parse_mapping (const Request *request, GArray *tracks, TactusMidiMapping *mapping, GError **error)
{
  static const char *const layouts[] = { "auto", "lanes", "guitar", "other", NULL };
  int layout =
      parse_word ("--layout", request->layout, layouts, TACTUS_MIDI_LAYOUT_AUTOMATIC, error);
  guint lanes = 0;

  if (layout < 0
      || !tactus_cli_parse_whole ("--lanes", request->lanes, 1, TACTUS_MAX_LANES, &lanes, error)
      || !tactus_cli_parse_number ("--bpm", request->bpm, TACTUS_MIN_BPM, TACTUS_MAX_BPM,
                                   &mapping->bpm, error)
      || !tactus_cli_parse_number ("--offset", request->offset, -TACTUS_MAX_TIME_S,
                                   TACTUS_MAX_TIME_S, &mapping->offset_s, error)
      || (request->tracks != NULL && !parse_tracks (request->tracks, tracks, error))
      || (request->map != NULL && !tactus_midi_table_parse (&mapping->table, request->map, error)))
    return FALSE;
  if (request->map != NULL && layout != TACTUS_MIDI_LAYOUT_AUTOMATIC
      && layout != TACTUS_MIDI_LAYOUT_OTHER)
    {
      /* Translators: both are options, as in "--ogg needs --package". */
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("%s needs %s"), "--map",
                   "--layout other");
      return FALSE;
    }
  mapping->layout = (TactusMidiLayout)layout;
  mapping->lanes = (int)lanes;
  mapping->tracks = request->tracks != NULL ? tracks : NULL;
  mapping->has_table = request->map != NULL;
  mapping->has_offset = request->offset != NULL;
  return TRUE;
}

/* What the options and the output's name say. The format is left NULL if they do not tell it. */
static gboolean
parse_target (const Request *request, const char *path, TactusExportOptions *options,
              GError **error)
{
  static const char *const packages[] = { "file", "folder", "archive", NULL };
  gboolean is_folder =
      g_str_has_suffix (path, G_DIR_SEPARATOR_S) || g_file_test (path, G_FILE_TEST_IS_DIR);
  TactusExportPackage by_name = is_folder                                    ? TACTUS_EXPORT_FOLDER
                                : tactus_file_name_has_suffix (path, ".zip") ? TACTUS_EXPORT_ARCHIVE
                                                                             : TACTUS_EXPORT_FILE;
  int package = parse_word ("--package", request->package, packages, by_name, error);

  if (package < 0
      || !tactus_cli_parse_number ("--audio-shift", request->audio_shift, -TACTUS_MAX_AUDIO_SHIFT_S,
                                   TACTUS_MAX_AUDIO_SHIFT_S, &options->audio_shift_s, error))
    return FALSE;
  options->package = (TactusExportPackage)package;
  options->audio_as_ogg = request->as_ogg;
  options->has_audio_shift = request->audio_shift != NULL;
  if (request->to != NULL)
    options->format = tactus_web_format_find (request->to, error);
  else if (!is_folder)
    options->format = tactus_format_find_for_file_name (path);
  return request->to == NULL || options->format != NULL;
}

/* A song folder or an archive is written as a folder unless the output's name says otherwise, and a
 * package is for the game that the song came from unless a format is named. */
static gboolean
complete_target (const Request *request, const TactusSongFile *file, const char *path,
                 TactusExportOptions *options, GError **error)
{
  gboolean has_named_format = options->format != NULL;
  gboolean brings_folder = has_named_format ? file->is_folder && !options->format->is_archive
                                            : file->is_folder || file->is_archive;
  g_autofree char *name = g_filename_display_name (path);

  if (request->package == NULL && options->package == TACTUS_EXPORT_FILE && brings_folder
      && tactus_format_find_for_file_name (path) == NULL)
    options->package = TACTUS_EXPORT_FOLDER;
  if (!has_named_format && options->package != TACTUS_EXPORT_FILE)
    options->format = tactus_origin_get (file->song).format;
  if (options->format == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   /* Translators: the placeholder is a file's name. */
                   _ ("The name “%s” does not tell the format: give it with --to"), name);
      return FALSE;
    }
  if (tactus_export_is_web_page (options) && options->package == TACTUS_EXPORT_FILE)
    options->package = TACTUS_EXPORT_FOLDER;
  if (request->to == NULL && options->format->get_variant != NULL
      && options->format->get_variant (file->song) != NULL)
    options->format = options->format->get_variant (file->song);
  if (!request->as_ogg || tactus_export_has_media (options))
    return TRUE;
  /* Translators: both are options, as in "--ogg needs --package". */
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("%s needs %s"), "--ogg",
               "--package");
  return FALSE;
}

static gboolean
load (TactusCliInput *input, const Request *request, const char *path, GError **error)
{
  if (!tactus_cli_input_load (input, path, error))
    return FALSE;
  if (input->midi_survey.tracks != NULL
      || !(request->bpm || request->offset || request->layout || request->tracks || request->lanes
           || request->map))
    return TRUE;
  g_set_error (
      error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
      _ ("--bpm, --offset, --layout, --tracks, --lanes and --map are only for MIDI input"));
  return FALSE;
}

static gboolean
convert (TactusCliInput *input, const Request *request, GStrv operands, GError **error)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint));
  TactusExportOptions options = { 0 };

  if (!parse_mapping (request, tracks, &input->midi, error)
      || !parse_target (request, operands[1], &options, error)
      || !load (input, request, operands[0], error)
      || !complete_target (request, input->file, operands[1], &options, error))
    return FALSE;
  if (input->chart_name != NULL)
    {
      const TactusChart *chart = tactus_cli_input_pick_chart (input, NULL, error);

      if (chart == NULL)
        return FALSE;
      options.chart_id = chart->id;
    }

  g_autoptr (TactusExport) export =
      tactus_export_prepare (input->song, input->folder, operands[1], &options, NULL, error);

  if (export == NULL)
    return FALSE;
  tactus_cli_warn_of_losses (tactus_export_get_losses (export));
  if (request->is_strict
      && (!tactus_losses_are_only_remarks (input->file->losses)
          || !tactus_losses_are_only_remarks (tactus_export_get_losses (export))))
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                   _ ("Something would be lost, so with --strict nothing is written"));
      return FALSE;
    }
  /* A file that the user names is replaced. The files inside a folder were not named, so they need
   * --force. */
  gboolean is_named = (options.package != TACTUS_EXPORT_FOLDER || options.format->is_archive)
                      && !tactus_export_replaces_unnamed_file (export);

  return tactus_export_write (export, request->replaces || is_named, error);
}

static TactusCliStatus
run (GStrv arguments, GError **error)
{
  g_auto (TactusCliInput) input = { 0 };
  g_auto (Request) request = { 0 };
  const GOptionEntry entries[] = {
    TACTUS_CLI_STRING_ENTRY (
        "to", &request.to, N_ ("The format to write, if OUT’s name does not tell it"), N_ ("NAME")),
    TACTUS_CLI_INPUT_ENTRIES (&input),
    { "audio", 0, 0, G_OPTION_ARG_FILENAME, &input.audio, N_ ("The song’s audio"), N_ ("FILE") },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &request.is_strict,
      N_ ("Fail if anything would be lost") },
    TACTUS_CLI_STRING_ENTRY ("package", &request.package,
                             N_ ("Write audio and jacket too, ready for the game"),
                             "folder|archive"),
    { "ogg", 0, 0, G_OPTION_ARG_NONE, &request.as_ogg, N_ ("Convert a package’s audio to Ogg") },
    TACTUS_CLI_STRING_ENTRY ("audio-shift", &request.audio_shift,
                             N_ ("The result’s audio shift in seconds, in place of its game’s"),
                             "S"),
    { "force", 0, 0, G_OPTION_ARG_NONE, &request.replaces,
      N_ ("Replace files in an existing folder") },
    TACTUS_CLI_STRING_ENTRY ("layout", &request.layout, N_ ("MIDI: how notes become lanes"),
                             "lanes|guitar|other"),
    TACTUS_CLI_STRING_ENTRY ("tracks", &request.tracks,
                             N_ ("MIDI: the tracks to read, counting from 0"), "N,…"),
    TACTUS_CLI_STRING_ENTRY ("lanes", &request.lanes, N_ ("MIDI: the number of lanes"), "N"),
    TACTUS_CLI_STRING_ENTRY ("map", &request.map, N_ ("MIDI: the lane of each pitch"),
                             N_ ("PITCH=LANE,…")),
    TACTUS_CLI_STRING_ENTRY ("bpm", &request.bpm, N_ ("MIDI: a tempo in place of the file’s"),
                             "BPM"),
    TACTUS_CLI_STRING_ENTRY ("offset", &request.offset,
                             N_ ("MIDI: when the file starts in the audio, in seconds"), "S"),
    { NULL },
  };
  g_auto (GStrv) operands = tactus_cli_parse (&tactus_cli_convert, arguments, entries, 2, 2, error);

  return operands != NULL && convert (&input, &request, operands, error) ? TACTUS_CLI_DONE
                                                                         : TACTUS_CLI_FAILED;
}

const TactusCliCommand tactus_cli_convert = {
  "convert", N_ ("IN OUT"), N_ ("Write a chart in another format, and list what that loses"), run
};
