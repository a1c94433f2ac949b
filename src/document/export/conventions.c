/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/export/conventions.h"

#include "formats/text.h"

#include <math.h>
#include <string.h>

#define MAX_NAME_BYTES 100

static const TactusConventions games[] = {
  { "osu", ".osz", TRUE },
  { "qua", ".qp", TRUE },
  { "chart", ".zip", FALSE, "notes", "song", "album" },
  { NULL, ".zip" },
};

const TactusConventions *
tactus_conventions_find (const TactusFormat *format)
{
  const TactusConventions *game = games;

  while (game->format_name != NULL && strcmp (game->format_name, format->name) != 0)
    game++;
  return game;
}

char *
tactus_conventions_make_name (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text + strspn (text, ". "), -1);
  GString *name = g_string_new (NULL);

  for (const char *c = valid; *c != '\0' && name->len < MAX_NAME_BYTES; c = g_utf8_next_char (c))
    if ((guchar)*c < 0x20 || strchr ("/\\:;*?\"<>|", *c) != NULL)
      g_string_append_c (name, '_');
    else
      g_string_append_unichar (name, g_utf8_get_char (c));
  while (name->len > 0 && strchr (". ", name->str[name->len - 1]) != NULL)
    g_string_truncate (name, name->len - 1);
  return g_string_free (name->len > 0 ? name : g_string_append (name, "song"), FALSE);
}

static void
append_value (GString *ini, const char *key, const char *value)
{
  g_autofree char *line = tactus_text_dup_line (value);

  if (*line != '\0')
    g_string_append_printf (ini, "%s = %s\n", key, line);
}

GBytes *
tactus_conventions_make_song_ini (const TactusSong *song)
{
  GString *ini = g_string_new ("[song]\n");
  double level = 0;

  for (guint i = 0; i < song->charts->len; i++)
    level = fmax (level, tactus_song_get_chart (song, i)->level);
  append_value (ini, "name", song->title);
  append_value (ini, "artist", song->artist);
  append_value (ini, "charter", tactus_song_get_chart (song, 0)->author);
  g_string_append_printf (ini, "diff_guitar = %d\n", (int)lround (fmin (level, 99)));
  return g_string_free_to_bytes (ini);
}
