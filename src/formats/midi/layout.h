/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/midi/events.h"

/* From the notes of a MIDI file to lanes. */

typedef struct
{
  gint64 start, end;             /* In the file's division. */
  gint64 start_ticks, end_ticks; /* In the song's timing. */
  guint16 track;
  guint8 pitch;
} TactusMidiNote;

typedef struct
{
  const TactusMidiMapping *mapping;
  TactusMidiSurvey *survey;
  GArray *notes;          /* Of TactusMidiNote, from the tracks that are read, in order of start. */
  double division;        /* A quarter note. */
  const char *chart_name; /* For a layout that has one chart. */
} TactusMidiImport;

/* Sets the survey's layout, and which of its tracks are read. It must list the tracks, and count
 * the pitches of them all. */
gboolean tactus_midi_choose_layout (TactusMidiSurvey *survey, const TactusMidiMapping *mapping,
                                    gboolean has_song_ini, GError **error);
/* Whether a track's name gives it a role in a layout, and so is no title. */
gboolean tactus_midi_is_role (const char *track_name);

gboolean tactus_midi_add_charts (const TactusMidiImport *import, TactusSong *song,
                                 GPtrArray *losses, GError **error);

/* spread.c: a note array for music that was not written for a game. No two notes overlap. Pitches
 * that the mapping's table leaves out are counted in `n_left_out`. */
GArray *tactus_midi_spread (const TactusMidiImport *import, int lanes,
                            guint n_left_out[TACTUS_MIDI_N_PITCHES]);
