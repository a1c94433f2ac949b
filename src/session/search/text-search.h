/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Compares what a user types into a search field with a piece of text.
 *
 * Both sides are first folded, which removes the differences that a user does not want to think
 * about: case, accents, punctuation, full and half width, and katakana against hiragana. Korean is
 * compared letter by letter, so a syllable that is still being composed already matches. */

/* Returns the folded form of UTF-8 text: its words, with one space between them. Only the first
 * 200 characters count, so that a huge name cannot make a search slow. */
char *tactus_search_fold (const char *text);

/* How well one word of a query matches a text. A better match has a higher value. */
typedef enum
{
  TACTUS_MATCH_NONE,
  TACTUS_MATCH_INSIDE, /* The middle of a word: "wechsel" in "Tempowechsel". */
  TACTUS_MATCH_START,  /* The start of a word: "mir" in "Paste Mirrored". */
  TACTUS_MATCH_WORD,   /* A whole word, or several written as one: "hispeed" in "Hi-Speed". */
} TactusMatch;

/* In these two, `word` is one word of a folded query, and `text` is folded too. */
TactusMatch tactus_search_match_word (const char *word, const char *text);
/* Whether `word` would start a word of the text if one letter were added, removed, replaced or
 * swapped with the next. A word of fewer than four letters never does. */
gboolean tactus_search_match_misspelled (const char *word, const char *text);

/* Whether two folded texts are the same, apart from their spaces. */
gboolean tactus_search_texts_equal (const char *a, const char *b);

/* Folds a query and splits it into words. The list is empty if the query has no letter or digit. */
GStrv tactus_search_split_query (const char *query);
/* Whether every one of those words matches somewhere in the folded text. */
gboolean tactus_search_match_all (const char *const *words, const char *text);
