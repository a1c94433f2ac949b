/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What the search knows about a command besides its row in the registry. Both texts are English. */
typedef struct
{
  const char *command; /* Its name in the registry. NULL ends the table. */
  /* What charters and other editors call it, with semicolons between the phrases. NULL if its label
   * is all that people would type. Translate it in the context TACTUS_SEARCH_WORDS_CONTEXT. */
  const char *words;
  /* A title that is clear outside the command's menu, or NULL if the label is. Translate it in the
   * context TACTUS_SEARCH_TITLE_CONTEXT. */
  const char *title;
} TactusCommandWords;

#define TACTUS_SEARCH_WORDS_CONTEXT "search words"
#define TACTUS_SEARCH_TITLE_CONTEXT "search result"

extern const TactusCommandWords tactus_command_words[];

/* Returns NULL if the table has no row for the command of that name. */
const TactusCommandWords *tactus_command_words_find (const char *command);
