/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/song-folder.h"

#include "formats/text.h"

#include <math.h>
#include <string.h>

#define MAX_INI_BYTES ((gsize)1024 * 1024)

static char *
find_first (const TactusReadOptions *options, const char *stem, const char *const *extensions)
{
  char *found = NULL;

  for (; found == NULL && options->siblings.find != NULL && *extensions != NULL; extensions++)
    {
      g_autofree char *name = g_strconcat (stem, *extensions, NULL);
      found = options->siblings.find (name, options->siblings.user_data);
    }
  return found;
}

char *
tactus_song_folder_find_audio (const TactusReadOptions *options, const char *stem)
{
  static const char *const extensions[] = {
    ".ogg", ".opus", ".wav", ".flac", ".mp3", ".m4a", NULL
  };

  return find_first (options, stem, extensions);
}

char *
tactus_song_folder_dup_stem (const char *path)
{
  const char *slash = strrchr (path, '/');
  const char *name = slash != NULL ? slash + 1 : path;
  const char *dot = strrchr (name, '.');

  return g_utf8_make_valid (name, dot != NULL && dot > name ? dot - name : -1);
}

/* GKeyFile refuses a whole file for one stray line or `;` comment, and these files have them. */
GHashTable *
tactus_song_folder_read_ini (const TactusReadOptions *options)
{
  const TactusSiblings *siblings = &options->siblings;
  g_autoptr (GBytes) bytes =
      siblings->read != NULL ? siblings->read ("song.ini", siblings->user_data) : NULL;

  if (bytes == NULL || g_bytes_get_size (bytes) > MAX_INI_BYTES)
    return NULL;

  g_autoptr (GBytes) text = tactus_text_decode (bytes, options->encoding, NULL);
  g_auto (GStrv) lines = g_strsplit (text != NULL ? g_bytes_get_data (text, NULL) : "", "\n", -1);
  GHashTable *ini = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gboolean is_in_song = TRUE;

  for (char **line = lines; *line != NULL; line++)
    {
      char *equals = strchr (g_strstrip (*line), '=');

      if (**line == '[')
        is_in_song = g_ascii_strncasecmp (*line, "[song]", strlen ("[song]")) == 0;
      else if (is_in_song && equals != NULL && equals[1] != '\0')
        g_hash_table_insert (ini, g_strchomp (g_ascii_strdown (*line, equals - *line)),
                             g_strchug (g_strdup (equals + 1)));
    }
  return ini;
}

static const char *
look_up (GHashTable *ini, const char *key)
{
  return ini != NULL ? g_hash_table_lookup (ini, key) : NULL;
}

double
tactus_song_folder_get_delay_s (GHashTable *ini, double fallback_s)
{
  const char *delay = look_up (ini, "delay");
  double delay_ms = delay != NULL ? g_ascii_strtod (delay, NULL) : 0;

  return delay_ms != 0 ? delay_ms / 1000 : fallback_s;
}

static void
find_band (TactusSong *song, const TactusReadOptions *options)
{
  static const char *const parts[] = { "song",   "guitar",   "rhythm",  "bass",    "keys",
                                       "drums",  "drums_1",  "drums_2", "drums_3", "drums_4",
                                       "vocals", "vocals_1", "vocals_2" };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      g_autofree char *found = tactus_song_folder_find_audio (options, parts[i]);

      if (song->audio == NULL)
        song->audio = g_steal_pointer (&found);
      else if (found != NULL)
        g_strv_builder_add (builder, found);
    }

  g_auto (GStrv) stems = g_strv_builder_end (builder);

  if (stems[0] != NULL && song->stems == NULL)
    song->stems = g_steal_pointer (&stems);
}

void
tactus_song_folder_apply (TactusSong *song, GHashTable *ini, const TactusReadOptions *options)
{
  static const char *const pictures[] = { ".png", ".jpg", ".jpeg", NULL };
  const char *author = look_up (ini, look_up (ini, "charter") != NULL ? "charter" : "frets");
  const char *level_text = look_up (ini, "diff_guitar");
  double level = level_text != NULL ? g_ascii_strtod (level_text, NULL) : 0;

  if (look_up (ini, "name") != NULL)
    tactus_song_set_text (&song->title, look_up (ini, "name"));
  if (look_up (ini, "artist") != NULL)
    tactus_song_set_text (&song->artist, look_up (ini, "artist"));
  for (guint i = 0; i < song->charts->len; i++)
    {
      if (author != NULL)
        tactus_song_set_text (&tactus_song_get_chart (song, i)->author, author);
      if (isfinite (level) && level > 0)
        tactus_song_get_chart (song, i)->level = level;
    }
  if (song->audio == NULL)
    find_band (song, options);
  if (song->jacket == NULL)
    song->jacket = find_first (options, "album", pictures);
  if (song->jacket == NULL)
    song->jacket = find_first (options, "label", pictures);
}
