/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/sekai/sus-headers.h"

#include "formats/convert/game-fit.h"
#include "formats/convert/importing.h"
#include "formats/text/append.h"

#include <math.h>

#define OTHER_HEADERS "sekai/other_headers"
#define LEVEL_TEXT "sekai/file/level"
#define EXACT_OFFSET "sekai/file/wave_offset"

/* The headers that Tactus has members for come first in the table. */
enum
{
  TITLE,
  ARTIST,
  DESIGNER,
  PLAYLEVEL,
  WAVE,
  WAVEOFFSET,
  JACKET,
  FIRST_PROPERTY,
};

static const struct
{
  const char *name;
  const char *path;
  gboolean is_number, is_of_chart;
} known[TACTUS_SUS_N_HEADERS] = {
  { "TITLE" },
  { "ARTIST" },
  { "DESIGNER" },
  { "PLAYLEVEL" },
  { "WAVE" },
  { "WAVEOFFSET", .is_number = TRUE },
  { "JACKET" },
  { "SUBTITLE", "sekai/subtitle" },
  { "GENRE", "sekai/genre" },
  { "SONGID", "sekai/song_id" },
  { "BACKGROUND", "sekai/background" },
  { "MOVIE", "sekai/movie" },
  { "MOVIEOFFSET", "sekai/movie_offset", .is_number = TRUE },
  { "BASEBPM", "sekai/base_bpm", .is_number = TRUE, .is_of_chart = TRUE },
  { "DIFFICULTY", "sekai/difficulty", .is_of_chart = TRUE },
};

static void
keep_line (TactusSusHeaders *headers, TactusSpan line)
{
  g_autofree char *text = tactus_span_dup (line);

  tactus_properties_builder_add (&headers->others, NULL, TACTUS_TEXT (text));
}

gboolean
tactus_sus_headers_add (TactusSusHeaders *headers, TactusSpan line, TactusSpan name,
                        TactusSpan value)
{
  guint i = 0;

  value = tactus_span_unquote (value);
  while (i < TACTUS_SUS_N_HEADERS && !tactus_span_is (name, known[i].name))
    i++;

  double number = tactus_span_is_empty (value) ? 0 : tactus_span_to_number_or (value, NAN);

  if (i == WAVEOFFSET && isnan (number))
    return FALSE;
  if (i == WAVEOFFSET)
    headers->wave_offset_s = number;
  else if (i == TACTUS_SUS_N_HEADERS || (known[i].is_number && !isfinite (number)))
    {
      /* The writer adds this one by itself. */
      if (!tactus_span_is (name, "MEASUREHS") || !tactus_span_is (value, TACTUS_SUS_FIRST_GROUP))
        keep_line (headers, line);
      return TRUE;
    }
  if (!tactus_span_is_empty (headers->values[i]))
    keep_line (headers, headers->lines[i]);
  headers->lines[i] = line;
  headers->values[i] = value;
  return TRUE;
}

/* A level such as "13+" is 13. */
static double
parse_level (TactusSpan text)
{
  double level = tactus_span_to_number_or (tactus_span_cut (&text, '+'), 0);

  return isfinite (level) ? level : 0;
}

static void
apply_level (TactusSpan value, TactusChart *chart)
{
  g_autoptr (GString) usual = g_string_new (NULL);
  g_autofree char *text = tactus_span_dup (value);

  chart->level = parse_level (value);
  tactus_text_append_rounded (usual, chart->level, 2);
  if (*text != '\0' && !g_str_equal (text, usual->str))
    tactus_properties_set (&chart->properties, LEVEL_TEXT, TACTUS_TEXT (text));
}

void
tactus_sus_headers_apply (TactusSusHeaders *headers, TactusSong *song, TactusChart *chart,
                          const TactusReadOptions *options)
{
  g_autofree char *wave = tactus_span_dup (headers->values[WAVE]);
  g_autofree char *jacket = tactus_span_dup (headers->values[JACKET]);
  g_autoptr (TactusProperties) others = tactus_properties_builder_finish (&headers->others);

  tactus_span_store (headers->values[TITLE], &song->title);
  tactus_span_store (headers->values[TITLE], &chart->name);
  tactus_span_store (headers->values[ARTIST], &song->artist);
  tactus_span_store_author (headers->values[DESIGNER], &chart->author);
  tactus_import_set_path (&song->audio, wave, options);
  tactus_import_set_path (&song->jacket, jacket, options);
  for (guint i = FIRST_PROPERTY; i < TACTUS_SUS_N_HEADERS; i++)
    {
      g_autofree char *text = tactus_span_dup (headers->values[i]);
      double number = tactus_span_to_number_or (tactus_span_of_string (text), 1);

      /* Editors write each of these as empty or 0 where the charter has left it alone. */
      if (*text != '\0' && number != 0)
        tactus_properties_set (known[i].is_of_chart ? &chart->properties : &song->properties,
                               known[i].path,
                               known[i].is_number ? TACTUS_NUMBER (number) : TACTUS_TEXT (text));
    }
  if (others != NULL)
    tactus_properties_set (&chart->properties, OTHER_HEADERS, TACTUS_LIST (others));
  apply_level (headers->values[PLAYLEVEL], chart);
  if (tactus_us_to_s (tactus_us_from_s (headers->wave_offset_s)) != headers->wave_offset_s)
    tactus_properties_set (&chart->properties, EXACT_OFFSET,
                           TACTUS_NUMBER (headers->wave_offset_s));
}

void
tactus_sus_headers_clear (TactusSusHeaders *headers)
{
  tactus_properties_builder_clear (&headers->others);
}

static void
write_text (GString *out, const char *name, const char *text, gboolean is_quoted)
{
  g_string_append_printf (out, "#%s ", name);
  tactus_text_append_line (out, is_quoted ? "\"" : "", text, is_quoted ? "\"" : "");
}

static void
write_number (GString *out, const char *name, double number)
{
  g_string_append_printf (out, "#%s ", name);
  tactus_text_append_number (out, number);
  g_string_append_c (out, '\n');
}

static void
write_level (GString *out, const TactusSong *song, const TactusChart *chart, GPtrArray *losses)
{
  /* A chart that a SUS file left without a level is saved as it was. */
  gboolean is_from_sus = tactus_properties_get (chart->properties, "sekai/file/ticks_per_beat").type
                         != TACTUS_VALUE_ABSENT;
  double level = is_from_sus ? chart->level : tactus_choose_level (song, chart, 1, losses);
  const char *text = tactus_properties_get_text (chart->properties, LEVEL_TEXT, NULL);
  g_autoptr (GString) usual = g_string_new (NULL);

  tactus_text_append_rounded (usual, level, 2);
  if (text == NULL || parse_level (tactus_span_of_string (text)) != level)
    text = usual->str;
  write_text (out, known[PLAYLEVEL].name, text, FALSE);
}

void
tactus_sus_headers_write (GString *out, const TactusSong *song, const TactusChart *chart,
                          gint64 offset_us, GPtrArray *losses)
{
  const TactusProperties *others = tactus_properties_get_list (chart->properties, OTHER_HEADERS);
  double exact_s = tactus_properties_get_number (chart->properties, EXACT_OFFSET, 0);

  /* These come first, so that a header which Tactus knows overrides an older one among them. */
  for (guint i = 0; i < tactus_properties_get_length (others); i++)
    {
      TactusValue line = tactus_properties_get_item (others, i)->value;

      if (line.type == TACTUS_VALUE_TEXT && line.text[0] == '#' && !g_ascii_isdigit (line.text[1]))
        tactus_text_append_line (out, "", line.text, "");
    }
  write_text (out, known[TITLE].name, song->title, TRUE);
  write_text (out, known[ARTIST].name, song->artist, TRUE);
  write_text (out, known[DESIGNER].name, chart->author, TRUE);
  write_level (out, song, chart, losses);
  write_text (out, known[WAVE].name, song->audio, TRUE);
  write_number (out, known[WAVEOFFSET].name,
                tactus_us_from_s (exact_s) == -offset_us ? exact_s : tactus_us_to_s (-offset_us));
  write_text (out, known[JACKET].name, song->jacket, TRUE);
  for (guint i = FIRST_PROPERTY; i < TACTUS_SUS_N_HEADERS; i++)
    {
      const TactusProperties *owner = known[i].is_of_chart ? chart->properties : song->properties;
      const char *text = tactus_properties_get_text (owner, known[i].path, "");
      double number = tactus_properties_get_number (owner, known[i].path, 0);

      if (number != 0 && isfinite (number))
        write_number (out, known[i].name, number);
      else if (*text != '\0')
        /* A difficulty is a bare number, with perhaps more after it, or else a quoted name. */
        write_text (out, known[i].name, text, !known[i].is_of_chart || !g_ascii_isdigit (*text));
    }
}

gboolean
tactus_sus_headers_have_other (const TactusChart *chart, const char *name)
{
  const TactusProperties *others = tactus_properties_get_list (chart->properties, OTHER_HEADERS);

  for (guint i = 0; i < tactus_properties_get_length (others); i++)
    {
      TactusValue line = tactus_properties_get_item (others, i)->value;
      TactusSpan text = tactus_span_of_string (line.type == TACTUS_VALUE_TEXT ? line.text : NULL);

      if (tactus_span_skip_prefix (&text, name))
        return TRUE;
    }
  return FALSE;
}
