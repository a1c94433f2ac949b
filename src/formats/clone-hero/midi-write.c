/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/clone-hero/guitar-events.h"
#include "formats/clone-hero/midi-markers.h"
#include "formats/clone-hero/midi-writer.h"
#include "formats/clone-hero/sync-points.h"
#include "formats/midi/midi-tempo.h"

#include <string.h>

static gint64
place (const TactusMidiWriter *writer, gint64 ticks)
{
  return tactus_guitar_output_place (writer->output, NULL, ticks);
}

/* `line` is from tactus_guitar_midi_format_sync_line(). */
static void
add_kept_sync_message (TactusMidiWriter *writer, TactusMidiEvent message, TactusValue line)
{
  char *data = NULL;
  guint64 track = line.type == TACTUS_VALUE_TEXT ? g_ascii_strtoull (line.text, &data, 10) : 0;
  g_autoptr (GBytes) bytes =
      data != NULL && *data == ' ' ? tactus_guitar_midi_unescape (data + 1) : NULL;

  if (bytes == NULL || g_bytes_get_size (bytes) == 0)
    return;
  message.track = track < writer->roles->len ? (guint16)track : 0;
  message.data = g_bytes_get_data (bytes, NULL);
  message.size = (guint)g_bytes_get_size (bytes);
  tactus_midi_writer_add (writer, message, TACTUS_MIDI_RANK_OTHER, 0);
}

static void
add_timing_points (TactusMidiWriter *writer)
{
  const GArray *points = writer->output->points;
  guint n_changed_meters = 0;

  for (guint i = 0; i < points->len; i++)
    {
      const TactusTimingPoint *point = &g_array_index (points, TactusTimingPoint, i);
      TactusMidiEvent message = { tactus_guitar_output_scale (writer->output, point->ticks) };
      gboolean is_exact = tactus_midi_spell_timing_point (point, &message);
      const TactusProperties *lines;

      if (tactus_sync_points_get_lines (point, TACTUS_GUITAR_MIDI_SPELLING, &lines))
        for (guint k = 0; k < tactus_properties_get_length (lines); k++)
          add_kept_sync_message (writer, message, tactus_properties_get_item (lines, k)->value);
      else
        {
          tactus_midi_writer_add (writer, message, TACTUS_MIDI_RANK_OTHER, 0);
          n_changed_meters += !is_exact;
        }
    }
  tactus_tally_report_count (TACTUS_TALLY_METER, n_changed_meters, writer->output->losses);
}

static int
get_events_track (TactusMidiWriter *writer)
{
  return tactus_midi_writer_get_track (writer, TACTUS_GUITAR_EVENTS_ROLE,
                                       TACTUS_GUITAR_EVENTS_TRACK);
}

static int
get_vocals_track (TactusMidiWriter *writer)
{
  return tactus_midi_writer_get_track (writer, TACTUS_GUITAR_VOCALS_ROLE,
                                       TACTUS_GUITAR_VOCALS_TRACK);
}

static void
add_sections (TactusMidiWriter *writer)
{
  TACTUS_FOR_EACH_NOTE (section, writer->output->song->sections)
    {
      int track = tactus_midi_writer_find_track (writer, tactus_guitar_get_file_map (section));

      tactus_midi_writer_add_text (writer, track >= 0 ? track : get_events_track (writer),
                                   place (writer, section->ticks), section);
    }
}

/* Each of the next three returns FALSE where the event's fields make no sense, which can only
 * happen in a native file that was edited by hand. */
static gboolean
add_kept_message (TactusMidiWriter *writer, const TactusEvent *event, TactusMidiKeptPart *parts)
{
  const TactusProperties *fields = tactus_event_get_fields (event);
  int track = tactus_midi_writer_find_track (writer, fields);
  gint64 type = tactus_properties_get_integer (fields, "type", -1);
  const char *escaped = tactus_properties_get_text (fields, "data", NULL);
  g_autoptr (GBytes) bytes = tactus_guitar_midi_unescape (escaped);

  if (track < 0 || bytes == NULL || type < 0 || type == TACTUS_MIDI_END
      || (type > TACTUS_MIDI_SYSEX && type != TACTUS_MIDI_SYSEX_END))
    return FALSE;

  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  gint64 fixed_ticks =
      tactus_properties_get_integer (tactus_guitar_get_file_map (event), "fixed_ticks", -1);
  gint64 position =
      fixed_ticks >= 0
          ? tactus_guitar_output_scale (writer->output, MIN (fixed_ticks, TACTUS_MAX_TICKS))
          : place (writer, event->ticks);
  TactusMidiEvent message = { position, (guint16)track, (guint8)type,
                              .data = size > 0 ? (const char *)data : "", .size = (guint)size };
  int instrument = tactus_midi_writer_get_instrument (writer, track);

  if (tactus_midi_is_for_channel (message.kind))
    {
      if (size != 2)
        return FALSE;
      message = (TactusMidiEvent){ message.position,    message.track,      message.kind & 0xf0,
                                   message.kind & 0x0f, MIN (data[0], 127), MIN (data[1], 127) };
    }
  else if (instrument >= 0 && type <= TACTUS_MIDI_LAST_TEXT)
    {
      parts[instrument].has_opens_switch |=
          tactus_guitar_midi_is_switch (escaped, TACTUS_GUITAR_OPENS_SWITCH);
      parts[instrument].has_dynamics_switch |=
          tactus_guitar_midi_is_switch (escaped, TACTUS_GUITAR_DYNAMICS_SWITCH);
    }
  if (message.kind == TACTUS_MIDI_NOTE && message.second > 0)
    tactus_midi_writer_add_unended_note (writer, message, message.position);
  else
    tactus_midi_writer_add (writer, message, TACTUS_MIDI_RANK_OTHER,
                            tactus_guitar_get_order (event));
  return TRUE;
}

static gboolean
collect_marker (TactusMidiWriter *writer, const TactusEvent *event, TactusMidiKeptPart *parts)
{
  const TactusProperties *fields = tactus_event_get_fields (event);
  int instrument =
      tactus_midi_writer_get_instrument (writer, tactus_midi_writer_find_track (writer, fields));
  g_autoptr (GBytes) sysex =
      tactus_guitar_midi_unescape (tactus_properties_get_text (fields, "sysex", NULL));
  gint64 pitch = tactus_properties_get_integer (fields, "pitch", 0);
  TactusMarker marker = { place (writer, event->ticks),
                          place (writer, tactus_note_get_end_ticks (event)), .event = event };
  gboolean is_start;

  if (instrument < 0)
    return FALSE;

  TactusGuitarController controller = tactus_guitar_get_instrument (instrument)->controller;

  if (sysex != NULL
          ? !tactus_marker_parse_sysex (&marker, controller, g_bytes_get_data (sysex, NULL),
                                        g_bytes_get_size (sysex), &is_start)
          : !tactus_marker_parse_pitch (&marker, controller, (int)(pitch & 0x7f)))
    return FALSE;
  g_array_append_val (parts[instrument].markers, marker);
  return TRUE;
}

static gboolean
add_kept_note (TactusMidiWriter *writer, const TactusEvent *event, const TactusMidiKeptPart *parts)
{
  const TactusProperties *fields = tactus_event_get_fields (event);
  int track = tactus_midi_writer_find_track (writer, fields);
  int instrument = tactus_midi_writer_get_instrument (writer, track);
  gint64 pitch = tactus_properties_get_integer (fields, "pitch", -1);

  if (track < 0 || pitch < 0 || pitch >= TACTUS_MIDI_N_PITCHES)
    return FALSE;
  /* The switch for open notes may be new. It would turn a hand animation into an open note. */
  for (int difficulty = 0; instrument >= 0 && difficulty < TACTUS_GUITAR_N_DIFFICULTIES;
       difficulty++)
    if (parts[instrument].has_opens_switch
        && tactus_guitar_get_instrument (instrument)->controller == TACTUS_GUITAR_FIVE_FRET
        && pitch == tactus_guitar_get_first_pitch (difficulty) - 1)
      return FALSE;
  tactus_midi_writer_add_note (
      writer,
      tactus_midi_writer_make_note (track, place (writer, event->ticks), (int)pitch, fields),
      place (writer, tactus_note_get_end_ticks (event)));
  return TRUE;
}

/* The last lyric phrase of a .chart file need not end. Here it ends a beat after the last lyric. */
static gint64
find_phrase_end_ticks (const TactusNoteList *events, const TactusEvent *phrase)
{
  if (phrase->length_ticks > 0
      || !tactus_properties_get_boolean (tactus_guitar_get_file_map (phrase), "lacks_end", FALSE))
    return tactus_note_get_end_ticks (phrase);

  gint64 end_ticks = phrase->ticks;

  for (guint i = tactus_note_list_count_before (events, phrase->ticks);
       i < tactus_note_list_get_length (events); i++)
    {
      const TactusEvent *event = tactus_note_list_get (events, i);

      if (event != phrase && tactus_event_is_kind (event, TACTUS_GUITAR_LYRIC_PHRASE))
        return MIN (end_ticks, event->ticks);
      if (tactus_event_is_kind (event, TACTUS_GUITAR_LYRIC))
        end_ticks = event->ticks + TACTUS_TICKS_PER_BEAT;
    }
  return end_ticks;
}

/* Returns FALSE where the format has no place for the event. Kept notes are left for later. */
static gboolean
add_song_event (TactusMidiWriter *writer, const TactusEvent *event, TactusMidiKeptPart *parts)
{
  if (tactus_event_is_kind (event, TACTUS_GUITAR_MIDI_EVENT))
    return add_kept_message (writer, event, parts);
  if (tactus_event_is_kind (event, TACTUS_GUITAR_MIDI_MARKER))
    return collect_marker (writer, event, parts);
  if (tactus_event_is_kind (event, TACTUS_GUITAR_LYRIC))
    tactus_midi_writer_add_text (writer, get_vocals_track (writer), place (writer, event->ticks),
                                 event);
  else if (tactus_event_is_kind (event, TACTUS_GUITAR_TEXT))
    tactus_midi_writer_add_text (writer, get_events_track (writer), place (writer, event->ticks),
                                 event);
  else if (tactus_event_is_kind (event, TACTUS_GUITAR_LYRIC_PHRASE))
    tactus_midi_writer_add_note (
        writer,
        tactus_midi_writer_make_note (get_vocals_track (writer), place (writer, event->ticks),
                                      TACTUS_GUITAR_LYRIC_PHRASE_PITCH,
                                      tactus_guitar_get_file_map (event)),
        place (writer, find_phrase_end_ticks (writer->output->song->events, event)));
  else /* The preview is a value of song.ini. */
    return tactus_event_is_kind (event, TACTUS_GUITAR_MIDI_NOTE)
           || tactus_event_is_kind (event, TACTUS_EVENT_PREVIEW)
           || tactus_event_is_kind (event, TACTUS_GUITAR_PREVIEW_END);
  return TRUE;
}

GBytes *
tactus_guitar_midi_write (const TactusSong *song, const TactusWriteOptions *options,
                          GPtrArray *losses, GError **error)
{
  g_autoptr (TactusGuitarOutput) output = tactus_guitar_output_new (
      song, TACTUS_GUITAR_MIDI_FORMAT, options->writes_companion, losses, error);

  if (output == NULL)
    return NULL;

  g_auto (TactusMidiWriter) writer = tactus_midi_writer_start (output);
  TactusMidiKeptPart parts[TACTUS_GUITAR_N_INSTRUMENTS];

  for (int instrument = 0; instrument < TACTUS_GUITAR_N_INSTRUMENTS; instrument++)
    parts[instrument] = (TactusMidiKeptPart){ g_array_new (FALSE, FALSE, sizeof (TactusMarker)) };
  add_timing_points (&writer);
  add_sections (&writer);
  TACTUS_FOR_EACH_NOTE (event, song->events)
    if (tactus_guitar_has_event_kind (event) && !add_song_event (&writer, event, parts))
      output->n_lost_events++;
  for (int instrument = 0; instrument < TACTUS_GUITAR_N_INSTRUMENTS; instrument++)
    {
      tactus_midi_writer_add_charts (&writer, instrument, &parts[instrument]);
      g_clear_pointer (&parts[instrument].markers, g_array_unref);
    }
  TACTUS_FOR_EACH_NOTE (event, song->events)
    if (tactus_event_is_kind (event, TACTUS_GUITAR_MIDI_NOTE)
        && !add_kept_note (&writer, event, parts))
      output->n_lost_events++;
  tactus_guitar_output_report (output, song);
  return tactus_midi_writer_finish (&writer, error);
}
