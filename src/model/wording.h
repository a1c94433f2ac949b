/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Punctuation for messages that people read. Languages differ in it: Japanese separates the items
 * of a list with "、", and French puts a space before a colon. Do not use these for text that a
 * program reads back. */

/* Adds an item, formatted as by printf(), to a list such as "album, year". */
void tactus_wording_add_to_list (GString *list, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Returns the items of a NULL-terminated array as such a list. */
char *tactus_wording_join_list (const char *const *items);
/* Returns a message after the name of what it is about, as in "Hard: 3 mines are left out". */
char *tactus_wording_prefix_name (const char *name, const char *message);
