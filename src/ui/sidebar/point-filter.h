/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What the user has typed into the timing list's filter: terms with spaces between them, all of
 * which a point must match. A term is a word of the point's description, such as "tempo" or a
 * scroll group's name; a value, such as "180"; or a limit on the value, such as "<0" or ">2". */
typedef struct TactusPointFilter TactusPointFilter;

TactusPointFilter *tactus_point_filter_new (const char *text);
void tactus_point_filter_free (TactusPointFilter *filter);

/* Matching takes two steps, so that a track of many points has its words compared only once. The
 * first returns a set of bits: the terms that the words leave for the value to match. `name` may be
 * NULL. The second takes that set. */
guint32 tactus_point_filter_match_words (const TactusPointFilter *filter, const char *kind_words,
                                         const char *name);
gboolean tactus_point_filter_match_value (const TactusPointFilter *filter, guint32 open_terms,
                                          double value);
