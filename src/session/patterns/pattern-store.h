/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/patterns/saved-pattern.h"

/* The user's saved patterns: one JSON file for each, in a folder of the user's data. A pattern's
 * name is inside its file, so it can be any text, and a file that was copied in can have any name.
 * Every function blocks, and takes names as tactus_pattern_clean_name() gives them. */

char *tactus_pattern_store_dup_folder (void);

/* An array of every TactusPattern, in the order of their names. For each file that cannot be read,
 * a line is appended to `problems`. */
GPtrArray *tactus_pattern_store_list (GString *problems);
TactusPattern *tactus_pattern_store_load (const char *name, GError **error);

/* Unless it `replaces`, it fails if a pattern has that name already. */
gboolean tactus_pattern_store_save (const TactusPattern *pattern, gboolean replaces,
                                    GError **error);
/* The pattern that was deleted last is kept out of sight, so that it can be restored. */
gboolean tactus_pattern_store_delete (const char *name, GError **error);
TactusPattern *tactus_pattern_store_restore (GError **error);
