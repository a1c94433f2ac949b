/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/fnf/fnf-files.h"

#include "formats/convert/importing.h"

#include <string.h>

#define CHART_MARK "-chart"
#define MAX_ID_CHARACTERS 60

char *
tactus_fnf_dup_id (const char *title)
{
  g_autofree char *lower = g_utf8_strdown (title, -1);
  GString *id = g_string_new (NULL);
  const char *place = g_strstrip (lower);

  for (int n = 0; *place != '\0' && n < MAX_ID_CHARACTERS; place = g_utf8_next_char (place), n++)
    if (g_unichar_isalnum (g_utf8_get_char (place)) || strchr ("-_()", *place) != NULL)
      g_string_append_unichar (id, g_utf8_get_char (place));
    else if (*place == ' ')
      g_string_append_c (id, '-');
  if (id->len == 0)
    g_string_append (id, "song");
  return g_string_free (id, FALSE);
}

static char *
dup_stem (const char *file_name)
{
  const char *dot = strrchr (file_name, '.');

  return dot != NULL ? g_strndup (file_name, (gsize)(dot - file_name)) : g_strdup (file_name);
}

/* Cuts "x-chart-erect" down to "x", and returns "-erect". */
static const char *
cut_variation (char *stem)
{
  char *mark = g_strrstr (stem, CHART_MARK);

  if (mark == NULL)
    return "";
  *mark = '\0';
  return mark + strlen (CHART_MARK);
}

char *
tactus_fnf_dup_metadata_name (const char *chart_name)
{
  g_autofree char *stem = dup_stem (chart_name);
  const char *variation = cut_variation (stem);

  return g_strconcat (stem, "-metadata", variation, ".json", NULL);
}

char *
tactus_fnf_dup_chart_name (const TactusSong *song, const TactusChart *chart)
{
  g_autofree char *id = tactus_fnf_dup_id (song->title);

  return g_strconcat (id, CHART_MARK ".json", NULL);
}

char *
tactus_fnf_dup_legacy_name (const TactusSong *song, const TactusChart *chart)
{
  g_autofree char *id = tactus_fnf_dup_id (song->title);
  g_autofree char *difficulty = tactus_fnf_dup_id (chart->name);

  if (g_str_equal (difficulty, "normal"))
    return g_strconcat (id, ".json", NULL);
  return g_strconcat (id, "-", difficulty, ".json", NULL);
}

char *
tactus_fnf_dup_legacy_difficulty (const char *file_name, const char *title)
{
  g_autofree char *valid = g_utf8_make_valid (file_name != NULL ? file_name : "", -1);
  g_autofree char *lower = g_utf8_strdown (valid, -1);
  g_autofree char *stem = dup_stem (lower);
  g_autofree char *id = tactus_fnf_dup_id (title);
  const char *rest = g_str_has_prefix (stem, id) ? stem + strlen (id) : strrchr (stem, '-');

  return g_strdup (rest != NULL && rest[0] == '-' && rest[1] != '\0' ? rest + 1 : "normal");
}

/* Returns the path of FOLDER/STEM[-WORD]VARIATION.ogg, or of the .mp3 that the game's web build has
 * in its place, or NULL if there is no such file. */
static char *
find_sound (const TactusReadOptions *options, const char *folder, const char *stem,
            const char *word, const char *variation)
{
  static const char *const endings[] = { ".ogg", ".mp3" };
  char *found = NULL;

  if (strpbrk (word, "/\\") != NULL)
    return NULL;
  for (guint i = 0; found == NULL && i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *name =
          g_strconcat (folder, stem, *word != '\0' ? "-" : "", word, variation, endings[i], NULL);

      found = tactus_import_find (name, options);
    }
  return found;
}

/* A character such as "bf-car" sings with the voice of "bf" unless it has its own. */
static char *
find_voice (const TactusReadOptions *options, const char *folder, const char *character,
            const char *side, const char *variation)
{
  g_autofree char *base = g_strndup (character, strcspn (character, "-"));
  const char *const words[] = { character, base, side };
  char *found = NULL;

  for (guint i = 0; found == NULL && i < G_N_ELEMENTS (words); i++)
    if (*words[i] != '\0')
      found = find_sound (options, folder, "Voices", words[i], variation);
  return found;
}

static void
find_voices (TactusSong *song, const char *folder, const char *variation,
             const TactusReadOptions *options)
{
  const TactusProperties *game = tactus_properties_get_map (song->properties, "fnf");
  g_autofree char *player = find_voice (
      options, folder, tactus_properties_get_text (game, "player", ""), "Player", variation);
  g_autofree char *opponent = find_voice (
      options, folder, tactus_properties_get_text (game, "opponent", ""), "Opponent", variation);

  if (player == NULL)
    player = find_sound (options, folder, "Voices", "", variation);
  if (player == NULL)
    player = g_steal_pointer (&opponent);
  if (player != NULL)
    song->stems =
        g_strdupv ((char *[]){ player, g_strcmp0 (player, opponent) != 0 ? opponent : NULL, NULL });
}

/* Does nothing once the song has its audio. */
static void
find_audio_in (TactusSong *song, const char *folder, const char *instrumental,
               const char *variation, const TactusReadOptions *options)
{
  if (song->audio != NULL)
    return;
  song->audio = find_sound (options, folder, "Inst", instrumental, "");
  if (song->audio != NULL)
    find_voices (song, folder, variation, options);
}

void
tactus_fnf_find_audio (TactusSong *song, const char *instrumental, const TactusReadOptions *options)
{
  /* Charts are in data/ID, data/songs/ID or preload/data/songs/ID, and audio is in songs/ID. */
  static const char *const ways_up[] = { "../../", "../../../", "../../../../" };
  g_autofree char *stem = dup_stem (options->file_name != NULL ? options->file_name : "");
  gboolean is_pair = tactus_fnf_is_from (song, TACTUS_FNF_PAIR);
  const char *variation = is_pair ? cut_variation (stem) : "";
  g_autofree char *id = is_pair ? g_strdup (stem) : tactus_fnf_dup_id (song->title);
  /* The oldest engines keep a title's spaces and punctuation in the folder's name. */
  g_autofree char *old_id = g_strdelimit (g_utf8_strdown (song->title, -1), "/\\", '-');
  const char *const ids[] = { id, g_str_equal (id, old_id) ? NULL : old_id, NULL };

  find_audio_in (song, "", instrumental, variation, options);
  for (guint i = 0; ids[i] != NULL; i++)
    for (guint way = 0; way < G_N_ELEMENTS (ways_up); way++)
      {
        g_autofree char *folder = g_strconcat (ways_up[way], "songs/", ids[i], "/", NULL);

        find_audio_in (song, folder, instrumental, variation, options);
      }
}

gboolean
tactus_fnf_keeps_stems (const TactusSong *song)
{
  for (char **stem = song->stems; stem != NULL && *stem != NULL; stem++)
    {
      g_autofree char *name = g_path_get_basename (*stem);

      if (g_ascii_strncasecmp (name, "Voices", strlen ("Voices")) != 0)
        return FALSE;
    }
  return TRUE;
}
