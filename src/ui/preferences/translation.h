/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* Which language the program speaks. */

/* Applies the language preference. Call it first in main(), before any thread starts. */
void tactus_translation_choose (void);

/* Makes every string that is translated from now on come from the catalogue in `folder`, which
 * tactus_translation_compile() made. The catalogue is read at once, so the folder may then be
 * removed. Existing widgets keep their text. */
void tactus_translation_switch (const char *language, const char *folder);
/* Goes back to the language that the program had before the first such switch. */
void tactus_translation_switch_back (void);

/* Returns the sorted codes of the installed catalogues, and "en". */
GStrv tactus_translation_list_languages (void);
/* The language's name in that language, or the code itself if Tactus has no name for it. */
const char *tactus_translation_get_language_name (const char *code);
