/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/midi/events.h"

#include <glib/gi18n.h>
#include <string.h>

#define NOTE_OFF 0x80
#define SYSEX 0xf0
#define SYSEX_ESCAPE 0xf7
#define META 0xff
/* "RIFF", a size, "RMID", "data" and a size come before the MIDI data of an .rmi file. */
#define RIFF_HEADER_BYTES 20

/* Reading past `end` gives zeros and sets `is_damaged`. */
typedef struct
{
  const guint8 *at, *end;
  gboolean is_damaged;
} Cursor;

static gssize
find_header (GBytes *content)
{
  gsize size;
  const char *data = g_bytes_get_data (content, &size);
  gsize start = size >= RIFF_HEADER_BYTES && memcmp (data, "RIFF", 4) == 0
                        && memcmp (data + 8, "RMID", 4) == 0
                    ? RIFF_HEADER_BYTES
                    : 0;

  return size >= start + 4 && memcmp (data + start, "MThd", 4) == 0 ? (gssize)start : -1;
}

static gboolean
recognize (GBytes *content)
{
  return find_header (content) >= 0;
}

static Cursor
take (Cursor *cursor, gsize size)
{
  Cursor part = { cursor->at, cursor->at };

  if (size > (gsize)(cursor->end - cursor->at))
    cursor->is_damaged = TRUE;
  else
    part.end = cursor->at += size;
  return part;
}

static guint32
read_number (Cursor *cursor, gsize size)
{
  guint32 value = 0;

  for (Cursor part = take (cursor, size); part.at < part.end; part.at++)
    value = value << 8 | *part.at;
  return value;
}

static guint32
read_variable (Cursor *cursor)
{
  guint32 value = 0;

  for (int i = 0; i < 4; i++)
    {
      guint32 byte = read_number (cursor, 1);

      value = value << 7 | (byte & 0x7f);
      if (byte < 0x80)
        return value;
    }
  cursor->is_damaged = TRUE;
  return 0;
}

/* Returns FALSE at the end of the track. */
static gboolean
read_meta (Cursor *track, TactusMidiEvent event, const char *encoding, TactusMidiEvents *events)
{
  g_autofree char *text = NULL;

  event.kind = (guint8)read_number (track, 1);

  Cursor data = take (track, read_variable (track));

  if (event.kind == TACTUS_MIDI_TEMPO)
    event.first = (int)read_number (&data, 3);
  else if (event.kind == TACTUS_MIDI_METER)
    {
      event.first = (int)read_number (&data, 1);
      event.second = (int)read_number (&data, 1);
    }
  else if (event.kind == TACTUS_MIDI_TEXT || event.kind == TACTUS_MIDI_TITLE
           || event.kind == TACTUS_MIDI_MARKER)
    event.text = text =
        tactus_midi_decode_text ((const char *)data.at, (gsize)(data.end - data.at), encoding);
  else
    return event.kind != TACTUS_MIDI_END;
  tactus_midi_events_add (events, event);
  return TRUE;
}

static void
read_message (Cursor *track, TactusMidiEvent event, guint status, TactusMidiEvents *events)
{
  guint kind = status & 0xf0;

  event.kind = TACTUS_MIDI_NOTE;
  event.channel = status & 0x0f;
  event.first = (int)read_number (track, 1);
  event.second = kind == 0xc0 || kind == 0xd0 ? 0 : (int)read_number (track, 1);
  if (kind != NOTE_OFF && kind != TACTUS_MIDI_NOTE)
    return;
  if (kind == NOTE_OFF)
    event.second = 0;
  if (event.first < TACTUS_MIDI_N_PITCHES)
    tactus_midi_events_add (events, event);
  else
    track->is_damaged = TRUE;
}

static gboolean
read_track (Cursor *track, const char *encoding, TactusMidiEvents *events, GError **error)
{
  TactusMidiEvent event = { .track = (guint16)events->n_tracks++, .kind = TACTUS_MIDI_END };
  guint running_status = 0;

  while (track->at < track->end && !track->is_damaged)
    {
      event.position += read_variable (track);

      guint status =
          track->at < track->end && *track->at < 0x80 ? running_status : read_number (track, 1);

      if (status == 0)
        track->is_damaged = TRUE;
      else if (status < SYSEX)
        read_message (track, event, running_status = status, events);
      else if (status == SYSEX || status == SYSEX_ESCAPE)
        take (track, read_variable (track));
      else if (status != META) /* Messages of the wire, which some recorders leave in. */
        take (track, status == 0xf2 ? 2 : status == 0xf1 || status == 0xf3);
      else if (!read_meta (track, event, encoding, events))
        break;
      if (!tactus_midi_events_check (events, error))
        return FALSE;
    }
  tactus_midi_events_add (events, event);
  return tactus_midi_events_check (events, error);
}

static gboolean
read_chunks (GBytes *content, const char *encoding, TactusMidiEvents *events, GError **error)
{
  const guint8 *data = g_bytes_get_data (content, NULL);
  Cursor file = { data + MAX (find_header (content), 0), data + g_bytes_get_size (content) };

  take (&file, 4);

  Cursor header = take (&file, read_number (&file, 4));

  events->format = (int)read_number (&header, 2);

  guint n_declared = read_number (&header, 2);

  events->division = (int)read_number (&header, 2);
  /* More tracks than declared are read, and whatever else follows them is passed over. */
  while (!file.is_damaged && !header.is_damaged)
    {
      gboolean is_track = file.end - file.at >= 4 && memcmp (file.at, "MTrk", 4) == 0;

      if (!is_track && events->n_tracks >= n_declared)
        return TRUE;
      take (&file, 4);

      Cursor chunk = take (&file, read_number (&file, 4));

      if (is_track && !read_track (&chunk, encoding, events, error))
        return FALSE;
      if (chunk.is_damaged)
        {
          g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                       _ ("Track %u is damaged near byte %u"), events->n_tracks - 1,
                       (guint)(chunk.at - data));
          return FALSE;
        }
    }
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The file is cut off"));
  return FALSE;
}

static TactusSong *
read_file (GBytes *content, const TactusReadOptions *options, GPtrArray *losses, GError **error)
{
  g_autoptr (TactusMidiEvents) events = tactus_midi_events_new ();

  if (!read_chunks (content, options->encoding, events, error))
    return NULL;
  return tactus_midi_import (events, options, losses, error);
}

static void
append_number (GString *out, guint32 value, int size)
{
  while (size-- > 0)
    g_string_append_c (out, (char)(value >> 8 * size));
}

static void
append_variable (GString *out, guint32 value)
{
  for (int shift = 21; shift > 0; shift -= 7)
    if (value >> shift != 0)
      g_string_append_c (out, (char)(value >> shift | 0x80));
  g_string_append_c (out, (char)(value & 0x7f));
}

static void
append_event (GString *out, const TactusMidiEvent *event)
{
  if (event->kind == TACTUS_MIDI_NOTE || event->kind == TACTUS_MIDI_CONTROL)
    {
      append_number (out, event->kind | event->channel, 1);
      append_number (out, (guint32)(event->first << 8 | event->second), 2);
      return;
    }
  append_number (out, META << 8 | event->kind, 2);
  if (event->kind == TACTUS_MIDI_TEMPO)
    {
      append_variable (out, 3);
      append_number (out, (guint32)event->first, 3);
    }
  else if (event->kind == TACTUS_MIDI_METER)
    {
      append_variable (out, 4);
      append_number (out, (guint32)(event->first << 8 | event->second), 2);
      append_number (out, 24 << 8 | 8, 2);
    }
  else
    {
      const char *text = event->text != NULL ? event->text : "";

      append_variable (out, (guint32)strlen (text));
      g_string_append (out, text);
    }
}

static GBytes *
write_file (const TactusSong *song, const TactusWriteOptions *options, GPtrArray *losses,
            GError **error)
{
  g_autoptr (TactusMidiEvents) events = tactus_midi_export (song, options, losses, error);

  if (events == NULL)
    return NULL;

  GString *out = g_string_new ("MThd");
  g_autoptr (GString) track = g_string_new (NULL);
  gint64 position = 0;

  append_number (out, 6, 4);
  append_number (out, (guint32)events->format, 2);
  append_number (out, events->n_tracks, 2);
  append_number (out, (guint32)events->division, 2);
  for (guint i = 0; i < events->events->len; i++)
    {
      const TactusMidiEvent *event = &g_array_index (events->events, TactusMidiEvent, i);

      append_variable (track, (guint32)(event->position - position));
      append_event (track, event);
      position = event->position;
      if (event->kind != TACTUS_MIDI_END)
        continue;
      g_string_append (out, "MTrk");
      append_number (out, (guint32)track->len, 4);
      g_string_append_len (out, track->str, (gssize)track->len);
      g_string_truncate (track, 0);
      position = 0;
    }
  return g_string_free_to_bytes (out);
}

const TactusFormat tactus_format_midi = {
  .name = "midi",
  .title = N_ ("MIDI"),
  .extension = ".mid",
  .other_extension = ".midi",
  .holds_one_chart = TRUE,
  .is_binary = TRUE,
  .recognize = recognize,
  .read = read_file,
  .write = write_file,
};
