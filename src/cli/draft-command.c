/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "analysis/drafts/draft.h"
#include "cli/input.h"
#include "document/song-audio.h"
#include "formats/format-table.h"

/* Drafting from another chart needs the audio only to know where it ends, and works without it. */
static TactusSong *
draft (const TactusCliInput *input, TactusDraftRequest request, const char *name, guint model_id,
       GError **error)
{
  gboolean needs_audio = request.source_id == 0;
  g_autoptr (GError) cause = NULL;
  g_autoptr (TactusPcm) pcm =
      tactus_song_decode_audio (input->song, input->folder, NULL, NULL, NULL, NULL, &cause);
  g_autoptr (TactusOnsets) onsets = NULL;

  if (cause != NULL && needs_audio)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
  if (pcm != NULL)
    request.audio_duration_s = tactus_us_to_s (tactus_pcm_get_duration_us (pcm));
  if (pcm != NULL && needs_audio)
    request.onsets = onsets = tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);
  return tactus_draft_add_chart (input->song, &request, name, model_id, error);
}

/* Saving native text under another format's name would spoil a file that a game reads. */
static gboolean
check_output (const char *path, GError **error)
{
  const TactusFormat *format = tactus_format_find_for_file_name (path);
  g_autofree char *name = g_filename_display_name (path);

  if (format == NULL || format == tactus_format_get_native ())
    return TRUE;
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               /* Translators: the placeholder is a file's name. */
               _ ("“%s” names another format: save the draft as .tactus.json, and convert that"),
               name);
  return FALSE;
}

static void
print_result (const TactusSong *song)
{
  const TactusChart *chart = tactus_song_get_chart (song, song->charts->len - 1);
  g_autofree char *summary = tactus_draft_describe (chart, tactus_song_get_timing (song, chart));

  g_print ("%s: %s\n", chart->name, summary);
}

static TactusCliStatus
run (GStrv arguments, GError **error)
{
  g_auto (TactusCliInput) input = { 0 };
  g_autofree char *name = NULL, *density_text = NULL, *source_name = NULL, *seed_text = NULL;
  const GOptionEntry entries[] = {
    TACTUS_CLI_STRING_ENTRY ("name", &name, N_ ("The new difficulty’s name"), N_ ("NAME")),
    TACTUS_CLI_STRING_ENTRY ("density", &density_text, N_ ("Notes a second"), "D"),
    TACTUS_CLI_STRING_ENTRY ("from", &source_name,
                             N_ ("Thin out this difficulty instead of listening to the audio"),
                             N_ ("NAME")),
    TACTUS_CLI_STRING_ENTRY ("seed", &seed_text, N_ ("Another number gives another draft"), "N"),
    TACTUS_CLI_INPUT_ENTRIES (&input),
    { NULL },
  };
  g_auto (GStrv) operands = tactus_cli_parse (&tactus_cli_draft, arguments, entries, 2, 2, error);
  TactusDraftRequest request = { .seed = TACTUS_DRAFT_DEFAULT_SEED };
  const TactusChart *model = NULL;

  if (operands == NULL)
    return TACTUS_CLI_FAILED;
  if (name == NULL || density_text == NULL)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                           _ ("A draft needs --name and --density"));
      return TACTUS_CLI_FAILED;
    }
  if (!tactus_cli_parse_number ("--density", density_text, 0.001, 1000, &request.density, error)
      || !tactus_cli_parse_whole ("--seed", seed_text, 0, G_MAXUINT32, &request.seed, error)
      || !check_output (operands[1], error) || !tactus_cli_input_load (&input, operands[0], error))
    return TACTUS_CLI_FAILED;

  const char *model_name = source_name ? source_name : input.chart_name;

  if ((model_name != NULL || input.song->charts->len > 0)
      && (model = tactus_cli_find_chart (input.song, model_name, NULL, error)) == NULL)
    return TACTUS_CLI_FAILED;
  request.source_id = source_name ? model->id : 0;

  g_autoptr (TactusSong) song = draft (&input, request, name, model ? model->id : 0, error);

  if (song == NULL || !tactus_song_save (song, input.folder, operands[1], error))
    return TACTUS_CLI_FAILED;
  print_result (song);
  return TACTUS_CLI_DONE;
}

const TactusCliCommand tactus_cli_draft = {
  "draft", N_ ("FILE OUT"), N_ ("Add a difficulty drafted from another or from the audio"), run
};
