/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/convert/retimer.h"
#include "formats/convert/tally.h"
#include "formats/sekai/sus.h"

/* What the files that write SUS share. sus-write-timing.c and sus-write-notes.c collect pairs, and
 * sus-write.c puts those on lines. */

typedef struct
{
  const TactusSong *song;
  const TactusChart *chart;
  const TactusTiming *timing; /* The one to write. */
  TactusRetimer *retimer;     /* NULL where that is the chart's own. */
  GString *out;
  int ticks_per_beat; /* In #TIL and #VOLUME lines. */
  gint64 first_bar;   /* As the last #MEASUREBS line has it. */
  GArray *pairs;      /* Of TactusSusPair, with positions in `timing`. */
  GStringChunk *ids;
  GStrv group_ids; /* Of each of the chart's scroll groups. */
  /* The main speed group and no attribute, in the members of a pair. */
  TactusSusPair plain;
  TactusTally tally;
} TactusSusWriter;

/* Sets `timing`, and `retimer` where the chart's timing has what the format lacks. */
gboolean tactus_sus_choose_timing (TactusSusWriter *writer, GPtrArray *losses, GError **error);

/* Sets the pair's position from one in the chart. It is negative where that is too early to write.
 * `file` is the bookkeeping of whatever lies there. Returns FALSE where the time changes by more
 * than 0.1 ms. */
gboolean tactus_sus_place_pair (const TactusSusWriter *writer, TactusSusPair *pair, gint64 ticks,
                                const TactusProperties *file);

/* Starts a data line. `bar` counts from 0, and `name` is what follows it. */
void tactus_sus_start_line (TactusSusWriter *writer, gint64 bar, const char *name);

/* Collects the pairs of the notes and of the unused-data events. */
void tactus_sus_collect_notes (TactusSusWriter *writer, GPtrArray *losses);
/* After that, writes the #TIL and #VOLUME lines, the bar lengths and the tempo definitions, and
 * collects the pairs of the tempo changes. */
gboolean tactus_sus_write_timing (TactusSusWriter *writer, GError **error);
