/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/timing.h"

/* Numbers, times and positions as people type and read them. Parsing is the same in every locale:
 * a point or a comma is the decimal mark, and nothing groups digits. Each parser returns FALSE for
 * text that it cannot read whole. */

gboolean tactus_notation_parse_number (const char *text, double *value);
/* "83.5", "1:23.5" or "1:02:03", within the limit of six hours. */
gboolean tactus_notation_parse_time (const char *text, double *time_s);
/* A bar, "13"; a count of its meter, "13:4"; or a place between counts, "13:4.5" or "13:4+1/3". */
gboolean tactus_notation_parse_position (const TactusTiming *timing, const char *text,
                                         gint64 *ticks);
/* "7/8". Whether it is usable is for tactus_timing_point_validate() to say. */
gboolean tactus_notation_parse_meter (const char *text, int *beats, int *unit);

/* With the locale's decimal mark, and no zeros at the end of the decimals. */
char *tactus_notation_format_number (double value, int max_decimals);
/* "0:16.941" with three decimals, "0:17" with none. */
char *tactus_notation_format_time (double time_s, int decimals);
/* Exact: parsing it gives the same tick. */
char *tactus_notation_format_position (const TactusTiming *timing, gint64 ticks);
