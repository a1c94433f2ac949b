/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A text file's content as UTF-8 with LF line ends, no byte-order mark and a NUL after its end.
 * Without an `encoding` it may be UTF-8, UTF-16 with a byte-order mark, or Windows-1252. */
GBytes *tactus_text_decode (GBytes *bytes, const char *encoding, GError **error);

/* Line breaks and other control characters become spaces. `text` may be NULL. */
char *tactus_text_dup_line (const char *text);
