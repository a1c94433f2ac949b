/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/midi/midi-events.h"
#include "formats/midi/midicsv-row.h"

#include <glib/gi18n.h>
#include <string.h>

/* How far down title rows and comments may push the Header record. */
#define MAX_LINES_TO_HEADER 1000
#define MAX_POSITION ((gint64)1 << 46)
#define TYPE_CELL 2

typedef struct
{
  const char *name;
  TactusMidiKind kind;
  int max[3]; /* The greatest value of each number that is read. */
} Record;

/* The records that are read. Of two with one kind, the first is the one that is written. */
static const Record records[] = {
  { "Note_on_c", TACTUS_MIDI_NOTE, { 15, 127, 127 } },
  { "Note_off_c", TACTUS_MIDI_NOTE, { 15, 127 } },
  { "Control_c", TACTUS_MIDI_CONTROL },
  { "Tempo", TACTUS_MIDI_TEMPO, { 0xffffff } },
  { "Time_signature", TACTUS_MIDI_METER, { 255, 255 } },
  { "Title_t", TACTUS_MIDI_TITLE },
  { "Text_t", TACTUS_MIDI_TEXT },
  { "Marker_t", TACTUS_MIDI_MARKER },
  { "Lyric_t", TACTUS_MIDI_LYRIC },
  { "System_exclusive", TACTUS_MIDI_SYSEX },
  { "End_track", TACTUS_MIDI_END },
};

/* The other records of the manual page midicsv(5), which are skipped. A record that is in neither
 * list is refused, since it may be a misspelled note. */
static const char *const other_records[] = {
  "Start_track",       "Program_c",          "Pitch_bend_c",       "Channel_aftertouch_c",
  "Poly_aftertouch_c", "Copyright_t",        "Instrument_name_t",  "Cue_point_t",
  "Sequence_number",   "MIDI_port",          "Channel_prefix",     "Key_signature",
  "SMPTE_offset",      "Sequencer_specific", "Unknown_meta_event", "System_exclusive_packet",
  "Unknown_event",
};

typedef struct
{
  const char *next;
  guint line;
  char separator;
  TactusCsvRow row;
} Reader;

static void
reader_clear (Reader *reader)
{
  tactus_csv_row_clear (&reader->row);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* Moves to the next line that is neither blank nor a comment. */
static gboolean
find_line (Reader *reader, const char **line, const char **end)
{
  while (*reader->next != '\0')
    {
      *line = reader->next;
      *end = *line + strcspn (*line, "\n");
      reader->next = *end + (**end == '\n');
      reader->line++;

      char first = (*line)[strspn (*line, " \t\"")];

      if (*line + strspn (*line, " \t,;\"") < *end && first != '#' && first != ';')
        return TRUE;
    }
  return FALSE;
}

static gboolean
find_header (Reader *reader)
{
  const char *line, *end;
  gint64 number;

  while (find_line (reader, &line, &end) && reader->line <= MAX_LINES_TO_HEADER)
    for (const char *separator = ",;\t"; *separator != '\0'; separator++)
      {
        reader->separator = *separator;
        tactus_csv_row_split (&reader->row, line, end, *separator);
        if (tactus_csv_row_has_word (&reader->row, TYPE_CELL, "Header")
            && tactus_csv_row_get_number (&reader->row, 0, &number))
          return TRUE;
      }
  return FALSE;
}

static gboolean
recognize (GBytes *content)
{
  g_auto (Reader) reader = { g_bytes_get_data (content, NULL) };
  const char *line, *end;
  gint64 number;

  if (!find_header (&reader))
    return FALSE;
  /* A title in another format's file may happen to look like the Header record, so a second record
   * must follow it. */
  if (!find_line (&reader, &line, &end))
    return TRUE;
  tactus_csv_row_split (&reader.row, line, end, reader.separator);
  return tactus_csv_row_get_number (&reader.row, 0, &number)
         || tactus_csv_row_get_number (&reader.row, 1, &number);
}

static char *
dup_excerpt (const Reader *reader, guint index)
{
  const TactusCsvCell *cell = &reader->row.cells[index];

  return g_utf8_make_valid (cell->start, MIN (cell->end - cell->start, 40));
}

static gboolean
read_number (const Reader *reader, guint index, gint64 min, gint64 max, gint64 *value,
             GError **error)
{
  if (tactus_csv_row_get_number (&reader->row, index, value) && *value >= min && *value <= max)
    return TRUE;

  g_autofree char *excerpt = dup_excerpt (reader, index);

  g_set_error (
      error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
      /* Translators: a line, a column, the lowest and highest number, and what is there. */
      _ ("Line %u: field %u must be plain digits from %.0f to %.0f, not “%s”"), reader->line,
      index + 1, (double)min, (double)max, excerpt);
  return FALSE;
}

static gboolean
check_other_record (const Reader *reader, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (other_records); i++)
    if (tactus_csv_row_has_word (&reader->row, TYPE_CELL, other_records[i]))
      return TRUE;

  g_autofree char *excerpt = dup_excerpt (reader, TYPE_CELL);

  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
               /* Translators: a line's number, then a word on that line. */
               _ ("Line %u: “%s” is not a record that can stand here"), reader->line, excerpt);
  return FALSE;
}

/* The bytes of a SysEx record, which are the numbers after its length. */
static GString *
read_sysex_bytes (const TactusCsvRow *row)
{
  GString *bytes = g_string_new (NULL);

  for (const char *c = row->starts[TYPE_CELL + 2]; c < row->end; c++)
    if (g_ascii_isdigit (*c))
      {
        char *end;

        g_string_append_c (bytes, (char)g_ascii_strtoull (c, &end, 10));
        c = end - 1;
      }
  return bytes;
}

static gboolean
read_record (const Reader *reader, const char *encoding, TactusMidiEvents *events, GError **error)
{
  const Record *record = records;
  gint64 track, position, values[3] = { 0 };

  while (record < records + G_N_ELEMENTS (records)
         && !tactus_csv_row_has_word (&reader->row, TYPE_CELL, record->name))
    record++;
  if (record == records + G_N_ELEMENTS (records))
    return check_other_record (reader, error);
  if (record->kind == TACTUS_MIDI_CONTROL)
    return TRUE;
  if (!read_number (reader, 0, 1, TACTUS_MIDI_MAX_TRACKS, &track, error)
      || !read_number (reader, 1, 0, MAX_POSITION, &position, error))
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (values) && record->max[i] > 0; i++)
    if (!read_number (reader, TYPE_CELL + 1 + i, 0, record->max[i], &values[i], error))
      return FALSE;

  gboolean is_note = record->kind == TACTUS_MIDI_NOTE;
  g_autofree char *text = record->kind <= TACTUS_MIDI_LAST_TEXT
                              ? tactus_csv_row_dup_text (&reader->row, TYPE_CELL + 1, encoding)
                              : NULL;
  g_autoptr (GString) data = record->kind == TACTUS_MIDI_SYSEX ? read_sysex_bytes (&reader->row)
                             : text != NULL                    ? g_string_new (text)
                                                               : NULL;

  tactus_midi_events_add (
      events, (TactusMidiEvent){ position, (guint16)(track - 1), (guint8)record->kind,
                                 is_note ? (guint8)values[0] : 0, (int)values[is_note],
                                 (int)values[is_note + 1], data != NULL ? data->str : NULL,
                                 data != NULL ? (guint)data->len : 0 });
  return tactus_midi_events_check (events, error);
}

static int
compare_events (gconstpointer first, gconstpointer second)
{
  const TactusMidiEvent *a = first, *b = second;

  if (a->track != b->track)
    return a->track - b->track;
  return (a->position > b->position) - (a->position < b->position);
}

/* People add lines by hand, and not always in order. Events at one position keep their order. */
static void
sort_events (GArray *events)
{
  const TactusMidiEvent *event = (const TactusMidiEvent *)events->data;

  for (guint i = 1; i < events->len; i++)
    if (compare_events (&event[i - 1], &event[i]) > 0)
      {
        g_array_sort (events, compare_events);
        return;
      }
}

static gboolean
read_records (Reader *reader, const char *encoding, TactusMidiEvents *events, GError **error)
{
  gint64 format, n_declared, division;
  gboolean has_end = FALSE;
  const char *line, *end;

  if (!find_header (reader))
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                   _ ("This is not a chart in any format that Tactus reads"));
      return FALSE;
    }
  if (!read_number (reader, 3, 0, 2, &format, error)
      || !read_number (reader, 4, 0, TACTUS_MIDI_MAX_TRACKS, &n_declared, error)
      || !read_number (reader, 5, G_MININT16, G_MAXUINT16, &division, error))
    return FALSE;
  events->format = (int)format;
  events->division = (int)(division & 0xffff);
  while (find_line (reader, &line, &end))
    {
      gint64 number;

      tactus_csv_row_split (&reader->row, line, end, reader->separator);
      if (tactus_csv_row_has_word (&reader->row, TYPE_CELL, "End_of_file"))
        has_end = TRUE;
      else if (has_end && !tactus_csv_row_get_number (&reader->row, 0, &number))
        continue; /* A spreadsheet may have added rows after the last record. */
      else if (!read_record (reader, encoding, events, error))
        return FALSE;
    }
  if (has_end
      || (events->n_tracks >= n_declared
          && tactus_csv_row_has_word (&reader->row, TYPE_CELL, "End_track")))
    return TRUE;
  /* Translators: a line's number, then a sentence about what is wrong. */
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("Line %u: %s"), reader->line,
               _ ("The file is cut off"));
  return FALSE;
}

static TactusSong *
read_file (GBytes *content, const TactusReadOptions *options, GPtrArray *losses, GError **error)
{
  g_auto (Reader) reader = { g_bytes_get_data (content, NULL) };
  /* The texts are UTF-8 by the time that they are in the list. */
  g_autoptr (TactusMidiEvents) events = tactus_midi_events_new (NULL);

  if (!read_records (&reader, options->encoding, events, error))
    return NULL;
  sort_events (events->events);
  return tactus_midi_import (events, options, losses, error);
}

static void
append_text (GString *out, const char *text)
{
  g_string_append (out, ", \"");
  for (const char *c = text; *c != '\0'; c++)
    if (*c == '"' || *c == '\\')
      g_string_append_printf (out, "%c%c", *c, *c);
    else if ((guchar)*c < 0x20 || *c == 0x7f)
      g_string_append_printf (out, "\\%03o", (guint)*c);
    else
      g_string_append_c (out, *c);
  g_string_append_c (out, '"');
}

static void
append_event (GString *out, const TactusMidiEvent *event)
{
  const Record *record = records;

  while (record->kind != event->kind)
    record++;
  g_string_append_printf (out, "%u, %" G_GINT64_FORMAT ", %s", event->track + 1U, event->position,
                          record->name);
  if (event->kind == TACTUS_MIDI_NOTE || event->kind == TACTUS_MIDI_CONTROL)
    g_string_append_printf (out, ", %d, %d, %d", event->channel, event->first, event->second);
  else if (event->kind == TACTUS_MIDI_TEMPO)
    g_string_append_printf (out, ", %d", event->first);
  else if (event->kind == TACTUS_MIDI_METER)
    g_string_append_printf (out, ", %d, %d, 24, 8", event->first, event->second);
  else if (event->data != NULL)
    append_text (out, event->data);
  g_string_append_c (out, '\n');
}

static GBytes *
write_file (const TactusSong *song, const TactusWriteOptions *options, GPtrArray *losses,
            GError **error)
{
  g_autoptr (TactusMidiEvents) events = tactus_midi_make_lane_tracks (song, options, losses, error);

  if (events == NULL)
    return NULL;

  GString *out = g_string_new (NULL);
  const TactusMidiEvent *event = (const TactusMidiEvent *)events->events->data;

  g_string_append_printf (out, "0, 0, Header, %d, %u, %d\n", events->format, events->n_tracks,
                          events->division);
  for (guint i = 0; i < events->events->len; i++)
    {
      if (i == 0 || event[i - 1].kind == TACTUS_MIDI_END)
        g_string_append_printf (out, "%u, 0, Start_track\n", event[i].track + 1U);
      append_event (out, &event[i]);
    }
  return g_string_free_to_bytes (g_string_append (out, "0, 0, End_of_file\n"));
}

const TactusFormat tactus_format_midicsv = {
  .name = "midicsv",
  .title = N_ ("midicsv text"),
  .extension = ".csv",
  .expected = N_ ("midicsv text starts with a line such as “0, 0, Header, 1, 2, 480”"),
  .holds_one_chart = TRUE,
  .recognize = recognize,
  .read = read_file,
  .write = write_file,
};
