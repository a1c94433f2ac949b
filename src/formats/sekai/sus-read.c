/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/importing.h"
#include "formats/convert/steps.h"
#include "formats/sekai/sekai-groups.h"
#include "formats/sekai/sus-headers.h"
#include "formats/sekai/sus-reader.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define N_TEMPO_IDS (TACTUS_SUS_BASE * TACTUS_SUS_BASE)
/* A hold is two pairs, and each may be marked by a tap and a directional. */
#define MAX_PAIRS_PER_NOTE 6

/* `#NAME value` or `#NAME: value`. */
typedef struct
{
  TactusSpan whole, name, value;
} Line;

typedef struct
{
  TactusSusReader reader;
  TactusSusHeaders headers;
  double *bpms;       /* By id; 0 where not defined. */
  GStringChunk *ids;  /* Of speed groups and attributes. */
  GHashTable *groups; /* From each speed group's id in lower case to its first spelling. */
  /* What the commands so far say about the next data line. */
  double first_bar;
  const char *speed_group, *attribute;
} Parser;

static gboolean
leave_out (Parser *parser, const Line *line, const char *reason)
{
  tactus_stray_lines_add (&parser->reader.stray, line->whole.start, reason);
  return TRUE;
}

/* NULL where the text is no id. */
static const char *
find_id (Parser *parser, TactusSpan text, gboolean is_group)
{
  char id[TACTUS_SUS_MAX_ID_BYTES + 1] = "", lower[sizeof id];

  if (tactus_span_get_length (text) < sizeof id)
    memcpy (id, text.start, tactus_span_get_length (text));
  if (!tactus_sus_is_id (id))
    return NULL;
  if (!is_group)
    return g_string_chunk_insert_const (parser->ids, id);
  for (gsize i = 0; i < sizeof id; i++)
    lower[i] = g_ascii_tolower (id[i]);

  char *group = g_hash_table_lookup (parser->groups, lower);

  if (group == NULL)
    {
      group = g_string_chunk_insert_const (parser->ids, id);
      g_hash_table_insert (parser->groups, g_string_chunk_insert (parser->ids, lower), group);
    }
  return group;
}

static const char *
find_group (Parser *parser, const char *id)
{
  return find_id (parser, tactus_span_of_string (id), TRUE);
}

/* Takes the bar number off a data line's name. */
static gboolean
cut_bar (const Parser *parser, TactusSpan *name, double *bar)
{
  if (tactus_span_get_length (*name) < 5
      || !tactus_span_read_whole ((TactusSpan){ name->start, name->start + 3 }, bar, NULL))
    return FALSE;
  name->start += 3;
  *bar = fmin (*bar + parser->first_bar, 1e15);
  return TRUE;
}

static gboolean
count_timing_point (Parser *parser, GError **error)
{
  return tactus_import_check_points (++parser->reader.n_timing_points, error);
}

static gboolean
read_bar_length (Parser *parser, const Line *line, double bar, GError **error)
{
  TactusSusBarLength length = { bar, tactus_span_to_number_or (line->value, NAN) };

  if (isnan (length.beats))
    return leave_out (parser, line, _ ("A bar’s length must be a number"));
  length.length = (double)tactus_sus_get_bar_ticks (length.beats);
  if (length.length == 0)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                   _ ("A bar’s length is outside the limit of 1/40320 to 65,535 beats"));
      return FALSE;
    }
  g_array_append_val (parser->reader.bar_lengths, length);
  return count_timing_point (parser, error);
}

static gboolean
read_list (Parser *parser, const Line *line, const char *speed_group, GError **error)
{
  TactusSusList list = { speed_group, tactus_span_trim (tactus_span_unquote (line->value)) };

  if (tactus_span_is_empty (list.entries))
    return TRUE;
  g_array_append_val (parser->reader.lists, list);
  return tactus_import_check_points (parser->reader.lists->len, error);
}

/* The index in `bpms` of a two-digit id, or -1. */
static int
parse_tempo_id (TactusSpan id)
{
  if (tactus_span_get_length (id) != 2 || !g_ascii_isalnum (id.start[0])
      || !g_ascii_isalnum (id.start[1]))
    return -1;
  return tactus_sus_parse_digit (id.start[0]) * TACTUS_SUS_BASE
         + tactus_sus_parse_digit (id.start[1]);
}

static gboolean
is_state_command (TactusSpan name)
{
  return tactus_span_is (name, "HISPEED") || tactus_span_is (name, "NOSPEED")
         || tactus_span_is (name, "ATTRIBUTE") || tactus_span_is (name, "NOATTRIBUTE")
         || tactus_span_is (name, "MEASUREBS");
}

/* The first pass reads all that holds for the whole file, wherever it stands. */
static gboolean
read_definition (Parser *parser, const Line *line, GError **error)
{
  TactusSpan name = line->name, id = name, request = tactus_span_unquote (line->value);
  double bar;

  if (cut_bar (parser, &name, &bar))
    return !tactus_span_is (name, "02") || read_bar_length (parser, line, bar, error);
  if (tactus_span_is_empty (name) || is_state_command (name))
    return TRUE;
  if (g_ascii_isdigit (*name.start))
    return leave_out (parser, line, NULL);
  if (tactus_span_is (name, "VOLUME"))
    return read_list (parser, line, NULL, error);
  if (tactus_span_skip_prefix (&id, "TIL") && find_id (parser, id, TRUE) != NULL)
    return read_list (parser, line, find_id (parser, id, TRUE), error)
           && tactus_import_check_points (g_hash_table_size (parser->groups), error);
  if (tactus_span_skip_prefix (&name, "BPM") && parse_tempo_id (name) >= 0)
    return tactus_span_to_number (line->value, &parser->bpms[parse_tempo_id (name)])
           || leave_out (parser, line, _ ("A tempo must be a number"));
  if (tactus_span_is (line->name, "REQUEST")
      && tactus_span_skip_prefix (&request, "ticks_per_beat"))
    {
      double ticks = tactus_span_to_number_or (request, 0);

      if (!(ticks >= 1 && ticks <= G_MAXINT))
        return leave_out (parser, line, NULL);
      parser->reader.ticks_per_beat = round (ticks);
      return TRUE;
    }
  if (!tactus_sus_headers_add (&parser->headers, line->whole, line->name, line->value))
    return leave_out (parser, line, _ ("The offset must be a number"));
  return count_timing_point (parser, error);
}

/* Takes the next pair off a line's data. A pair may be followed by a comma and its speed ratio.
 * Returns FALSE where the data does not go on with a pair. */
static inline gboolean
cut_pair (TactusSpan *data, TactusSusPair *pair)
{
  int digits[2];

  for (int i = 0; i < 2; i++)
    {
      while (data->start < data->end && g_ascii_isspace (*data->start))
        data->start++;
      if (data->start == data->end || (digits[i] = tactus_sus_parse_digit (*data->start)) < 0)
        return FALSE;
      data->start++;
    }
  pair->type = (guint8)digits[0];
  pair->width = (guint8)digits[1];
  pair->speed_ratio = 0;
  if (data->start == data->end || *data->start != ',')
    return TRUE;
  data->start++;
  pair->speed_ratio = tactus_span_to_number_or (tactus_span_cut_word (data), NAN);
  return isfinite (pair->speed_ratio);
}

/* Returns 0 where the data is not pairs. */
static gsize
count_pairs (TactusSpan data)
{
  gsize length = tactus_span_get_length (data), n_pairs = 0;
  TactusSusPair pair;

  /* Most of a large file is lines of nothing but digits. A line end follows every line. */
  if (length % 2 == 0 && strspn (data.start, "0123456789abcdef") == length)
    return length / 2;
  for (; !tactus_span_is_empty (data); n_pairs++)
    if (!cut_pair (&data, &pair))
      return 0;
  return n_pairs;
}

static gboolean
add_pair (Parser *parser, TactusSusPair pair, TactusSusBarLength bar, gsize index, gsize n_pairs,
          GError **error)
{
  TactusSusReader *reader = &parser->reader;
  gint64 common = tactus_steps_get_common_divisor ((gint64)n_pairs, (gint64)index);
  gint64 numerator = (gint64)index / common, division = (gint64)n_pairs / common;
  double since = bar.length * (double)numerator / (double)division;

  pair.position = bar.position + since;
  if (since != floor (since) || !tactus_sus_is_usual_position ((gint64)since))
    pair.division = (guint)division;
  if (pair.kind == TACTUS_SUS_TIMING && pair.lane == TACTUS_SUS_TEMPO)
    {
      TactusSusTempo tempo = { pair.position,
                               parser->bpms[pair.type * TACTUS_SUS_BASE + pair.width],
                               pair.division };

      g_array_append_val (reader->tempos, tempo);
      return count_timing_point (parser, error);
    }
  pair.order = reader->pairs->len;
  g_array_append_val (reader->pairs, pair);
  return tactus_import_check_notes (reader->pairs->len / MAX_PAIRS_PER_NOTE, error);
}

/* `name` is what follows the bar number. Editors that need more than 36 channels use any letter. */
static gboolean
read_pairs (Parser *parser, const Line *line, TactusSpan name, double bar_number, GError **error)
{
  int kind = tactus_sus_parse_digit (name.start[0]), lane = tactus_sus_parse_digit (name.start[1]);
  const char *channel = name.start + 2;
  TactusSpan data = line->value;

  if (kind < 0 || lane < 0 || (channel < name.end && g_utf8_next_char (channel) != name.end))
    return leave_out (parser, line, NULL);

  gsize n_pairs = count_pairs (data);
  TactusSusBarLength bar = tactus_sus_find_bar (&parser->reader, bar_number);
  TactusSusPair pair = { .speed_group = parser->speed_group,
                         .attribute = parser->attribute,
                         .kind = (guint8)kind,
                         .lane = (guint8)lane };

  if (n_pairs == 0 && !tactus_span_is_empty (data))
    return leave_out (parser, line, _ ("Note data must be pairs of digits and letters"));
  if (channel < name.end)
    pair.channel = g_ascii_isalpha (*channel) ? (gunichar)g_ascii_tolower (*channel)
                                              : g_utf8_get_char (channel);
  for (gsize i = 0; i < n_pairs; i++)
    if (data.start[0] == '0' && data.start[1] == '0' && data.start[2] != ',')
      data.start += 2;
    else if (cut_pair (&data, &pair) && (pair.type != 0 || pair.width != 0)
             && !add_pair (parser, pair, bar, i, n_pairs, error))
      return FALSE;
  return TRUE;
}

/* The second pass reads the data lines, and the commands that hold for the lines below them. */
static gboolean
read_data (Parser *parser, const Line *line, GError **error)
{
  TactusSpan name = line->name, value = line->value;
  gboolean is_group = tactus_span_is (name, "HISPEED");
  double bar;

  if (cut_bar (parser, &name, &bar))
    return tactus_span_is (name, "02") || read_pairs (parser, line, name, bar, error);
  if (tactus_span_is (name, "MEASUREBS") && !tactus_span_read_whole (value, &bar, NULL))
    return leave_out (parser, line, NULL);
  if (tactus_span_is (name, "NOSPEED"))
    parser->speed_group = find_group (parser, TACTUS_SUS_NO_GROUP);
  if (tactus_span_is (name, "NOATTRIBUTE"))
    parser->attribute = g_string_chunk_insert_const (parser->ids, "");
  if (!is_group && !tactus_span_is (name, "ATTRIBUTE"))
    return TRUE;

  const char *id = find_id (parser, tactus_span_cut_word (&value), is_group);

  if (id == NULL)
    return leave_out (parser, line, NULL);
  *(is_group ? &parser->speed_group : &parser->attribute) = id;
  if (is_group && parser->reader.main_group == NULL)
    parser->reader.main_group = id;
  return tactus_import_check_points (g_hash_table_size (parser->groups), error);
}

static gboolean
read_lines (Parser *parser, gboolean (*read_line) (Parser *, const Line *, GError **),
            GError **error)
{
  TactusSpan content = parser->reader.stray.content, rest = content;
  Line line;
  double first_bar;

  parser->first_bar = 0;
  while (tactus_span_next_line (&rest, &line.whole))
    {
      /* Any other line is a comment. */
      if (*line.whole.start != '#')
        continue;
      line.name = (TactusSpan){ line.whole.start + 1, line.whole.start + 1 };
      while (line.name.end < line.whole.end && *line.name.end != ':'
             && !g_ascii_isspace (*line.name.end))
        line.name.end++;
      line.value = tactus_span_trim ((TactusSpan){ line.name.end, line.whole.end });
      tactus_span_skip_prefix (&line.value, ":");
      line.value = tactus_span_trim (line.value);
      if (tactus_span_is (line.name, "MEASUREBS")
          && tactus_span_read_whole (line.value, &first_bar, NULL))
        parser->first_bar = first_bar;
      else if (!read_line (parser, &line, error))
        return tactus_span_prefix_error (content, line.whole.start, error);
    }
  return TRUE;
}

static gboolean
read_all_lines (Parser *parser, GError **error)
{
  if (!read_lines (parser, read_definition, error))
    return FALSE;
  tactus_sus_place_bars (&parser->reader);
  parser->speed_group = find_group (parser, TACTUS_SUS_FIRST_GROUP);
  parser->attribute = g_string_chunk_insert_const (parser->ids, "");
  if (!read_lines (parser, read_data, error))
    return FALSE;
  if (parser->reader.main_group == NULL)
    parser->reader.main_group = find_group (parser, TACTUS_SUS_FIRST_GROUP);
  return TRUE;
}

static TactusSong *
make_song (Parser *parser, const TactusReadOptions *options, GPtrArray *losses, GError **error)
{
  TactusSusReader *reader = &parser->reader;
  g_autoptr (TactusSong) song = tactus_song_new ();
  int lanes;

  if (!tactus_sus_read_timing (reader, song, -parser->headers.wave_offset_s, error))
    return NULL;
  tactus_stray_lines_finish (&reader->stray);

  g_autoptr (GArray) notes = tactus_sus_read_notes (reader, &lanes, error);
  TactusChart *chart =
      notes != NULL && tactus_sekai_put_notes_in_groups (notes, reader->groups, error)
          ? tactus_import_add_chart (song, "", lanes, notes, losses, error)
          : NULL;

  if (chart == NULL)
    return NULL;
  tactus_note_list_replace (&chart->events, tactus_note_list_new (reader->events));
  g_array_unref (chart->scroll_groups);
  chart->scroll_groups = g_array_ref (reader->groups);
  tactus_sus_headers_apply (&parser->headers, song, chart, options);
  if (lanes > TACTUS_SUS_LANES)
    tactus_properties_set (&chart->properties, "sekai/file/extra_lanes", TACTUS_BOOLEAN (TRUE));
  /* Every chart gets this, which tells the editor that it is of this game. */
  tactus_properties_set (&chart->properties, "sekai/file/ticks_per_beat",
                         TACTUS_INTEGER ((gint64)reader->ticks_per_beat));
  if (!g_str_equal (reader->main_group, TACTUS_SUS_FIRST_GROUP))
    tactus_properties_set (&chart->properties, "sekai/file/main_group",
                           TACTUS_TEXT (reader->main_group));
  return g_steal_pointer (&song);
}

TactusSong *
tactus_sus_read (GBytes *content, const TactusReadOptions *options, GPtrArray *losses,
                 GError **error)
{
  Parser parser = {
    .reader = { .stray = { tactus_span_of_bytes (content), losses },
                .bar_lengths = g_array_new (FALSE, FALSE, sizeof (TactusSusBarLength)),
                .tempos = g_array_new (FALSE, FALSE, sizeof (TactusSusTempo)),
                .lists = g_array_new (FALSE, FALSE, sizeof (TactusSusList)),
                .pairs = g_array_new (FALSE, FALSE, sizeof (TactusSusPair)),
                .ticks_per_beat = TACTUS_SUS_TICKS_PER_BEAT,
                .groups = tactus_scroll_groups_new (),
                .events = tactus_note_array_new () },
    .bpms = g_new0 (double, N_TEMPO_IDS),
    .ids = g_string_chunk_new (256),
    .groups = g_hash_table_new (g_str_hash, g_str_equal),
  };
  TactusSong *song =
      read_all_lines (&parser, error) ? make_song (&parser, options, losses, error) : NULL;

  g_array_unref (parser.reader.bar_lengths);
  g_array_unref (parser.reader.tempos);
  g_array_unref (parser.reader.lists);
  g_array_unref (parser.reader.pairs);
  g_array_unref (parser.reader.groups);
  g_array_unref (parser.reader.events);
  g_clear_pointer (&parser.reader.map, tactus_beat_map_free);
  tactus_sus_headers_clear (&parser.headers);
  g_free (parser.bpms);
  g_string_chunk_free (parser.ids);
  g_hash_table_unref (parser.groups);
  return song;
}
