/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/convert/beat-map.h"
#include "formats/sekai/sus.h"
#include "formats/text/stray-lines.h"

/* What the files that read SUS share. sus-read.c goes through the lines and fills in the arrays,
 * and the others make the song from those. */

/* From `bar` on, bars have this length. */
typedef struct
{
  double bar;
  double beats;            /* As the file has it. */
  double length, position; /* In whole ticks. */
} TactusSusBarLength;

typedef struct
{
  double position;
  double bpm;
  guint division; /* As in a TactusSusPair. */
} TactusSusTempo;

/* The value of a #TIL or #VOLUME line. */
typedef struct
{
  const char *speed_group; /* NULL for #VOLUME. */
  TactusSpan entries;
} TactusSusList;

typedef struct
{
  TactusStrayLines stray;
  GArray *bar_lengths; /* Of TactusSusBarLength. */
  GArray *tempos;      /* Of TactusSusTempo. */
  GArray *lists;       /* Of TactusSusList. */
  GArray *pairs;       /* Of TactusSusPair, without the tempos. */
  gsize n_timing_points;
  double ticks_per_beat;
  const char *main_group; /* The speed group whose speeds are the song's main ones. */
  GArray *groups;         /* The scroll groups for the chart. */
  TactusBeatMap *map;     /* NULL unless a tempo is unusable, which moves the beats after it. */
  GArray *events;         /* A note array of the chart's events. */
} TactusSusReader;

/* Sorts the bar lengths and gives each its position. */
void tactus_sus_place_bars (TactusSusReader *reader);
/* After that, the position and length of a bar. */
TactusSusBarLength tactus_sus_find_bar (const TactusSusReader *reader, double bar);

/* Gives the song its timing and scroll speeds, and adds the scroll groups of the other #TIL lines
 * and the events of #VOLUME lines. */
gboolean tactus_sus_read_timing (TactusSusReader *reader, TactusSong *song, double offset_s,
                                 GError **error);
/* After that, the ticks of a position in the file. */
gint64 tactus_sus_get_ticks (const TactusSusReader *reader, double position);

/* Makes a note array of the pairs, and an event of each pair that is part of no note. Sets `lanes`
 * to the number that the notes need. */
GArray *tactus_sus_read_notes (TactusSusReader *reader, int *lanes, GError **error);
