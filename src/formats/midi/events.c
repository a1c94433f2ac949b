/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/midi/events.h"

#include "formats/convert/import.h"
#include "formats/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_EVENTS 2000000

TactusMidiEvents *
tactus_midi_events_new (void)
{
  TactusMidiEvents *events = g_new0 (TactusMidiEvents, 1);

  events->events = g_array_new (FALSE, FALSE, sizeof (TactusMidiEvent));
  events->texts = g_string_chunk_new (1024);
  return events;
}

void
tactus_midi_events_free (TactusMidiEvents *events)
{
  g_array_unref (events->events);
  g_string_chunk_free (events->texts);
  g_free (events);
}

void
tactus_midi_events_add (TactusMidiEvents *events, TactusMidiEvent event)
{
  if (event.text != NULL)
    event.text = g_string_chunk_insert (events->texts, event.text);
  events->n_notes += event.kind == TACTUS_MIDI_NOTE && event.second > 0;
  events->n_tracks = MAX (events->n_tracks, event.track + 1U);
  g_array_append_val (events->events, event);
}

gboolean
tactus_midi_events_check (const TactusMidiEvents *events, GError **error)
{
  if (events->events->len <= MAX_EVENTS && events->n_tracks <= TACTUS_MIDI_MAX_TRACKS)
    return tactus_import_check_notes (events->n_notes, error);
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
               _ ("The file is past the limit of 2,000,000 MIDI events or 65,535 tracks"));
  return FALSE;
}

char *
tactus_midi_decode_text (const char *data, gsize size, const char *encoding)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, strnlen (data, size));
  g_autoptr (GBytes) text = tactus_text_decode (bytes, encoding, NULL);

  if (text == NULL)
    return g_utf8_make_valid (data, (gssize)g_bytes_get_size (bytes));
  return g_strchomp (g_strdup (g_bytes_get_data (text, NULL)));
}
