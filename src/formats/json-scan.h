/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Where a format keeps the objects that count as notes: the name of the list at each level of
 * nesting, or NULL. The root is level 1. */
typedef struct
{
  const char *names[8];
} TactusJsonNoteLists;

/* Checks, in one pass and no memory, what json-glib does not: the limits on size, depth and values,
 * that each token is strictly JSON, and that one whole object or array is all there is.
 *
 * With `note_lists` it also checks the limit on notes, which parsing takes seconds to reach. To
 * `long_integers` it appends the gsize offset of the end of each whole number that does not fit
 * 64 bits. Both may be NULL. */
gboolean tactus_json_scan (const char *text, gsize length, const TactusJsonNoteLists *note_lists,
                           GArray *long_integers, GError **error);
