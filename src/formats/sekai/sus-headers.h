/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/sekai/sus.h"
#include "formats/text/span.h"

/* The lines that describe a SUS chart, such as `#TITLE "..."`, in both directions. */

#define TACTUS_SUS_N_HEADERS 15

/* The header lines of a file that is being read. All zero is a file without any. */
typedef struct
{
  double wave_offset_s;
  /*< private >*/
  TactusSpan lines[TACTUS_SUS_N_HEADERS], values[TACTUS_SUS_N_HEADERS];
  TactusPropertiesBuilder others;
} TactusSusHeaders;

/* Takes a whole line with its name and value. A line that Tactus does not know, or that a later one
 * overrides, is kept as it is. Returns FALSE for a #WAVEOFFSET that is no number. */
gboolean tactus_sus_headers_add (TactusSusHeaders *headers, TactusSpan line, TactusSpan name,
                                 TactusSpan value);
/* Puts the headers into a song that has its timing, and into its chart. */
void tactus_sus_headers_apply (TactusSusHeaders *headers, TactusSong *song, TactusChart *chart,
                               const TactusReadOptions *options);
void tactus_sus_headers_clear (TactusSusHeaders *headers);

/* `offset_us` is the time of the file's first bar. */
void tactus_sus_headers_write (GString *out, const TactusSong *song, const TactusChart *chart,
                               gint64 offset_us, GPtrArray *losses);
/* Whether the chart keeps a line that starts with that name, such as "#MEASUREHS". */
gboolean tactus_sus_headers_have_other (const TactusChart *chart, const char *name);
