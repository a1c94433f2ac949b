/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clone-hero/guitar-output.h"
#include "formats/midi/midi-events.h"

#include <glib/gi18n.h>
#include <string.h>

#define NOTE_OFF 0x80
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

/* Moves past that many bytes, and returns a cursor for them. */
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

/* Reads a number that has seven bits in each byte, and the top bit set in all but its last. */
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

/* Reads a meta event or SysEx message whose kind is already set. */
static void
read_data (Cursor *track, TactusMidiEvent event, TactusMidiEvents *events)
{
  Cursor data = take (track, read_variable (track));

  event.data = (const char *)data.at;
  event.size = (guint)(data.end - data.at);
  if (event.kind == TACTUS_MIDI_TEMPO)
    event.first = (int)read_number (&data, 3);
  else if (event.kind == TACTUS_MIDI_METER)
    {
      event.first = (int)read_number (&data, 1);
      event.second = (int)read_number (&data, 1);
    }
  tactus_midi_events_add (events, event);
}

/* Returns FALSE at the end of the track. */
static gboolean
read_meta (Cursor *track, TactusMidiEvent event, TactusMidiEvents *events)
{
  event.kind = (guint8)read_number (track, 1);
  if (event.kind == TACTUS_MIDI_END || event.kind >= 0x80)
    take (track, read_variable (track));
  else
    read_data (track, event, events);
  return event.kind != TACTUS_MIDI_END;
}

/* Program changes and channel pressure have one value, and all other channel messages two. */
static gboolean
has_one_value (guint kind)
{
  return kind == 0xc0 || kind == 0xd0;
}

static void
read_channel_message (Cursor *track, TactusMidiEvent event, guint status, TactusMidiEvents *events)
{
  event.kind = status & 0xf0;
  event.channel = status & 0x0f;
  event.first = (int)read_number (track, 1);
  event.second = has_one_value (event.kind) ? 0 : (int)read_number (track, 1);
  if (event.kind == NOTE_OFF)
    {
      event.kind = TACTUS_MIDI_NOTE;
      event.second = 0;
    }
  if (event.kind != TACTUS_MIDI_NOTE || event.first < TACTUS_MIDI_N_PITCHES)
    tactus_midi_events_add (events, event);
  else
    track->is_damaged = TRUE;
}

static gboolean
read_track (Cursor *track, TactusMidiEvents *events, GError **error)
{
  TactusMidiEvent event = { .track = (guint16)events->n_tracks++ };
  guint running_status = 0;

  while (track->at < track->end && !track->is_damaged)
    {
      event.position += read_variable (track);

      /* A channel message may leave out its status byte, to repeat that of the one before. */
      guint status =
          track->at < track->end && *track->at < 0x80 ? running_status : read_number (track, 1);

      event.kind = (guint8)status;
      if (status == 0)
        track->is_damaged = TRUE;
      else if (tactus_midi_is_for_channel (status))
        read_channel_message (track, event, running_status = status, events);
      else if (status == TACTUS_MIDI_SYSEX || status == TACTUS_MIDI_SYSEX_END)
        read_data (track, event, events);
      else if (status != META) /* Meant for a MIDI cable only, but some recorders save them. */
        take (track, status == 0xf2 ? 2 : status == 0xf1 || status == 0xf3);
      else if (!read_meta (track, event, events))
        break;
      if (!tactus_midi_events_check (events, error))
        return FALSE;
    }
  event.kind = TACTUS_MIDI_END;
  tactus_midi_events_add (events, event);
  return tactus_midi_events_check (events, error);
}

static gboolean
read_chunks (GBytes *content, TactusMidiEvents *events, GError **error)
{
  const guint8 *data = g_bytes_get_data (content, NULL);
  Cursor file = { data + MAX (find_header (content), 0), data + g_bytes_get_size (content) };

  take (&file, 4);

  Cursor header = take (&file, read_number (&file, 4));

  events->format = (int)read_number (&header, 2);

  guint n_declared = read_number (&header, 2);

  events->division = (int)read_number (&header, 2);
  /* Tracks beyond the declared number are read too. Anything else after the last is ignored. */
  while (!file.is_damaged && !header.is_damaged)
    {
      gboolean is_track = file.end - file.at >= 4 && memcmp (file.at, "MTrk", 4) == 0;

      if (!is_track && events->n_tracks >= n_declared)
        return TRUE;
      take (&file, 4);

      Cursor chunk = take (&file, read_number (&file, 4));

      if (is_track && !read_track (&chunk, events, error))
        return FALSE;
      if (chunk.is_damaged)
        {
          g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                       /* Translators: a MIDI track's number, then a position in the file. */
                       _ ("Track %u is damaged near byte %u"), events->n_tracks - 1,
                       (guint)(chunk.at - data));
          return FALSE;
        }
    }
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The file is cut off"));
  return FALSE;
}

TactusSong *
tactus_midi_file_read (GBytes *content, const TactusReadOptions *options, GPtrArray *losses,
                       GError **error)
{
  g_autoptr (TactusMidiEvents) events = tactus_midi_events_new (options->encoding);

  if (!read_chunks (content, events, error))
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
  if (tactus_midi_is_for_channel (event->kind))
    {
      append_number (out, (guint32)((event->kind | event->channel) << 8 | event->first), 2);
      if (!has_one_value (event->kind))
        append_number (out, (guint32)event->second, 1);
      return;
    }
  if (event->kind < 0x80)
    append_number (out, META, 1);
  append_number (out, event->kind, 1);
  if (event->kind == TACTUS_MIDI_TEMPO && event->data == NULL)
    {
      append_variable (out, 3);
      append_number (out, (guint32)event->first, 3);
    }
  else if (event->kind == TACTUS_MIDI_METER && event->data == NULL)
    {
      append_variable (out, 4);
      append_number (out, (guint32)(event->first << 8 | event->second), 2);
      g_string_append (out, TACTUS_MIDI_USUAL_METER_END);
    }
  else
    {
      append_variable (out, event->size);
      g_string_append_len (out, event->data, event->size);
    }
}

GBytes *
tactus_midi_file_write (const TactusMidiEvents *events)
{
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

static GBytes *
write_lane_tracks (const TactusSong *song, const TactusWriteOptions *options, GPtrArray *losses,
                   GError **error)
{
  g_autoptr (TactusMidiEvents) events = tactus_midi_make_lane_tracks (song, options, losses, error);

  return events != NULL ? tactus_midi_file_write (events) : NULL;
}

static const TactusFormat *
get_variant (const TactusSong *song)
{
  return tactus_guitar_get_source (song) == TACTUS_GUITAR_MIDI_FORMAT ? &tactus_format_guitar_midi
                                                                      : NULL;
}

const TactusFormat tactus_format_midi = {
  .name = "midi",
  .title = N_ ("MIDI"),
  .extension = ".mid",
  .other_extension = ".midi",
  .expected = N_ ("A MIDI file starts with the letters “MThd”"),
  .get_variant = get_variant,
  .holds_one_chart = TRUE,
  .is_binary = TRUE,
  .recognize = recognize,
  .read = tactus_midi_file_read,
  .write = write_lane_tracks,
};
