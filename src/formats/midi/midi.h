/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"

/* Standard MIDI files and midicsv text. Both go through one event list and one mapping to lanes. */

extern const TactusFormat tactus_format_midi, tactus_format_midicsv;

#define TACTUS_MIDI_N_PITCHES 128

typedef enum
{
  TACTUS_MIDI_LAYOUT_AUTOMATIC,
  TACTUS_MIDI_LAYOUT_LANES,  /* Tracks titled track_0, track_1… are the lanes. */
  TACTUS_MIDI_LAYOUT_GUITAR, /* Five pitches for each of four difficulties. */
  TACTUS_MIDI_LAYOUT_OTHER,  /* By a table of pitches, or else by the melody's contour. */
} TactusMidiLayout;

/* Which lane each pitch goes to. */
typedef struct
{
  gint8 lanes[TACTUS_MIDI_N_PITCHES]; /* -1 leaves the pitch out. */
} TactusMidiTable;

/* Reads `PITCH=LANE,…`, where a pitch may be a range such as 36-47. */
gboolean tactus_midi_table_parse (TactusMidiTable *table, const char *text, GError **error);

/* What the user chose. All zero leaves everything to the file. */
struct TactusMidiMapping
{
  TactusMidiLayout layout;
  GArray *tracks; /* Borrowed: the guint numbers, from 0, of the tracks to read, or NULL. */
  int lanes;
  gboolean has_table;
  TactusMidiTable table;
  double bpm; /* Replaces the file's tempos; notes keep their beats. */
  gboolean has_offset;
  double offset_s; /* The time in the audio of the file's start. */
};

typedef struct
{
  char *name; /* Never NULL. */
  guint n_notes;
  int low_pitch, high_pitch;
  gboolean is_read;
} TactusMidiTrack;

/* What a read found, for the user to choose from. It stays all zero for other formats. */
struct TactusMidiSurvey
{
  TactusMidiLayout layout;                 /* The one that was used. */
  GArray *tracks;                          /* Of TactusMidiTrack. Owns their names. */
  guint n_of_pitch[TACTUS_MIDI_N_PITCHES]; /* In the tracks that were read. */
};

void tactus_midi_survey_clear (TactusMidiSurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TactusMidiSurvey, tactus_midi_survey_clear)
