/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* Making and compiling a translator's catalogue, with gettext's own programs. These functions
 * block. */

/* Whether the text has the form of a language code, such as "fr", "pt_BR" or "sr@latin". */
gboolean tactus_translation_is_language_code (const char *text);

/* Returns the text of a new .po file with every string of the installed template. If Tactus
 * already speaks that language, the file starts with those translations. */
GBytes *tactus_translation_create (const char *language, GError **error);

/* Checks a .po or .mo file and compiles it into a new folder, which suits bindtextdomain(). Returns
 * the file's language, or "xx" if it names none. An error gives the line and cause of each fault.
 */
char *tactus_translation_compile (const char *path, char **folder, GError **error);
/* Deletes such a folder. */
void tactus_translation_remove_compiled (const char *folder, const char *language);

/* Where gettext looks for a language's catalogue in a folder of catalogues. */
char *tactus_translation_dup_path (const char *folder, const char *language);
