/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/midi/midi.h"

/* The events of a MIDI file that matter to a chart, whichever way the file spells them. */

#define TACTUS_MIDI_MAX_TRACKS 65535
#define TACTUS_MIDI_MAX_DELTA 0x0fffffff

/* The lane-track layout. */
#define TACTUS_MIDI_LANE_PREFIX "track_"
#define TACTUS_MIDI_TAP_PITCH 71
#define TACTUS_MIDI_HOLD_PITCH 72
#define TACTUS_MIDI_FLICK_PITCH 73
/* Text events of the first track that carry what MIDI has no event for. */
#define TACTUS_MIDI_ARTIST_PREFIX "Artist: "
#define TACTUS_MIDI_CHART_PREFIX "Difficulty: "

/* Each is the event's status byte, or its meta type. */
typedef enum
{
  TACTUS_MIDI_TEXT = 0x01,
  TACTUS_MIDI_TITLE = 0x03,
  TACTUS_MIDI_MARKER = 0x06,
  TACTUS_MIDI_END = 0x2f,
  TACTUS_MIDI_TEMPO = 0x51,   /* Microseconds a quarter note. */
  TACTUS_MIDI_METER = 0x58,   /* Beats, and the unit's power of two. */
  TACTUS_MIDI_NOTE = 0x90,    /* Pitch and velocity, which is 0 for a note's end. */
  TACTUS_MIDI_CONTROL = 0xb0, /* Controller and value. Written, never read. */
} TactusMidiKind;

typedef struct
{
  gint64 position; /* In the file's division. */
  guint16 track;   /* From 0. */
  guint8 kind;     /* TactusMidiKind */
  guint8 channel;
  int first, second;
  const char *text; /* UTF-8. */
} TactusMidiEvent;

typedef struct
{
  int format;
  int division; /* The header's 16 bits. */
  guint n_tracks;
  GArray *events; /* Of TactusMidiEvent, by track and then by position. */
  /*< private >*/
  GStringChunk *texts;
  guint n_notes;
} TactusMidiEvents;

TactusMidiEvents *tactus_midi_events_new (void);
void tactus_midi_events_free (TactusMidiEvents *events);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusMidiEvents, tactus_midi_events_free)

/* Copies the event and its text. */
void tactus_midi_events_add (TactusMidiEvents *events, TactusMidiEvent event);
/* Fails once there are more notes or events than a chart may have. */
gboolean tactus_midi_events_check (const TactusMidiEvents *events, GError **error);
/* A text event's bytes as UTF-8. MIDI declares no encoding, so `encoding` may be NULL. */
char *tactus_midi_decode_text (const char *data, gsize size, const char *encoding);

/* import.c and export.c */
TactusSong *tactus_midi_import (const TactusMidiEvents *events, const TactusReadOptions *options,
                                GPtrArray *losses, GError **error);
TactusMidiEvents *tactus_midi_export (const TactusSong *song, const TactusWriteOptions *options,
                                      GPtrArray *losses, GError **error);
