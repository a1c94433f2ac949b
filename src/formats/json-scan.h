/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Checks, in one pass and no memory, what json-glib does not: the limits on size, depth and values,
 * that each token is strictly JSON, and that one whole object or array is all there is. Where
 * `long_integers` is given, appends to it the gsize offset of the end of each whole number that
 * does not fit 64 bits. */
gboolean tactus_json_scan (const char *text, gsize length, GArray *long_integers, GError **error);
