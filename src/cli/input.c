/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/input.h"

#include "document/paths.h"
#include "document/profile-loading.h"
#include "document/song-audio.h"
#include "formats/profile/built-in-profiles.h"
#include "formats/text/encoding.h"

#include <string.h>

#include "model/wording.h"

#define MAX_LISTED_CHARTS 20

void
tactus_cli_input_clear (TactusCliInput *input)
{
  g_free (input->chart_name);
  g_free (input->encoding);
  g_free (input->audio);
  tactus_midi_survey_clear (&input->midi_survey);
  g_clear_pointer (&input->file, tactus_song_file_free);
}

void
tactus_cli_warn_of_losses (GPtrArray *losses)
{
  for (guint i = 0; i < losses->len; i++)
    {
      g_autofree char *line = tactus_text_dup_line (((TactusLoss *)losses->pdata[i])->message);

      tactus_cli_warn (line);
    }
}

static void
replace_audio (TactusSong *song, const char *folder, const char *audio)
{
  g_autofree char *path = tactus_path_follow (audio);

  g_free (song->audio);
  song->audio = tactus_path_relate (folder, path);
  g_clear_pointer (&song->stems, g_strfreev);
  g_clear_pointer (&song->audio_sha256, g_free);
}

gboolean
tactus_cli_input_load (TactusCliInput *input, const char *path, GError **error)
{
  TactusReadOptions options = { .encoding = input->encoding,
                                .midi = &input->midi,
                                .midi_survey = &input->midi_survey };

  tactus_midi_survey_clear (&input->midi_survey);

  if (input->audio != NULL)
    {
      g_autoptr (TactusAudioInfo) info = tactus_audio_probe (input->audio, error);

      if (info == NULL)
        return FALSE;
      options.sample_rate = info->rate;
    }

  TactusSongFile *file = tactus_song_file_load (path, &options, error);

  if (file == NULL)
    return FALSE;
  g_clear_pointer (&input->file, tactus_song_file_free);
  input->file = file;
  input->song = file->song;
  input->folder = file->folder;
  if (input->audio != NULL)
    replace_audio (file->song, file->folder, input->audio);
  /* A native file states its own shift. A game's file has the one that its game gives the audio. */
  if (input->audio != NULL && file->format->game_files != NULL)
    tactus_song_update_audio_shift (file->song, file->folder);
  tactus_cli_warn_of_losses (file->losses);
  return TRUE;
}

static char *
list_charts (const TactusSong *song)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < MIN (song->charts->len, MAX_LISTED_CHARTS); i++)
    tactus_wording_add_to_list (list, "#%u %s", i, tactus_song_get_chart (song, i)->name);
  return g_string_free (g_string_append (list, song->charts->len > MAX_LISTED_CHARTS ? "…" : ""),
                        FALSE);
}

static guint
count_named (const TactusSong *song, const char *name, int (*compare) (const char *, const char *),
             guint *index)
{
  guint n_found = 0;

  for (guint i = 0; i < song->charts->len; i++)
    if (compare (tactus_song_get_chart (song, i)->name, name) == 0 && n_found++ == 0)
      *index = i;
  return n_found;
}

const TactusChart *
tactus_cli_find_chart (const TactusSong *song, const char *name, guint *index, GError **error)
{
  guint found = 0, n_found = 1;
  guint64 number;

  if (song->charts->len == 0)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED, _ ("The song has no difficulty"));
      return NULL;
    }
  if (name != NULL && name[0] == '#'
      && g_ascii_string_to_unsigned (name + 1, 10, 0, song->charts->len - 1, &number, NULL))
    found = (guint)number;
  else if (name != NULL && (n_found = count_named (song, name, strcmp, &found)) == 0)
    n_found = count_named (song, name, g_ascii_strcasecmp, &found);

  if (n_found != 1)
    {
      g_autofree char *list = list_charts (song);

      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                   n_found == 0
                       /* Translators: the name that was typed, then a list of difficulties. */
                       ? _ ("There is no difficulty “%s”. The song has: %s")
                       /* Translators: the name that was typed, then a list of difficulties. */
                       : _ ("The name “%s” is ambiguous. Choose by number: %s"),
                   name, list);
      return NULL;
    }
  if (index != NULL)
    *index = found;
  return tactus_song_get_chart (song, found);
}

const TactusChart *
tactus_cli_input_pick_chart (const TactusCliInput *input, guint *index, GError **error)
{
  return tactus_cli_find_chart (input->song, input->chart_name, index, error);
}

char *
tactus_cli_dup_user_profile_name (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  return g_strndup (name, strlen (name) - strlen (TACTUS_PROFILE_SUFFIX));
}

TactusProfile *
tactus_cli_load_profile (const char *name, GError **error)
{
  g_autoptr (GPtrArray) user_paths = tactus_profile_list_user_paths ();
  g_autofree char *path = tactus_path_follow (name);

  if (tactus_profile_find_built_in (name) != NULL)
    return tactus_profile_ref (tactus_profile_find_built_in (name));
  for (guint i = 0; i < user_paths->len; i++)
    {
      g_autofree char *user_name = tactus_cli_dup_user_profile_name (user_paths->pdata[i]);

      if (g_str_equal (user_name, name))
        return tactus_profile_load (user_paths->pdata[i], error);
    }
  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return tactus_profile_load (path, error);

  g_autofree char *display_name = g_filename_display_name (name);

  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
               /* Translators: the placeholder is a profile's name or a file's. */
               _ ("There is no profile “%s”; “tactus-cli profiles” lists them"), display_name);
  return NULL;
}
