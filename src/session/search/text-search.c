/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/search/text-search.h"

#include <string.h>

#define MAX_CHARS 200
#define MIN_BYTES_INSIDE_A_WORD                                    \
  3 /* Two Latin letters, such as "ln", are inside too many words. \
     */
#define MIN_MISSPELLED_CHARS 4
#define MAX_SKIPPED_CHARS 2

#define FIRST_ACCENT 0x0300
#define LAST_ACCENT 0x036f
#define FIRST_KATAKANA 0x30a1
#define LAST_KATAKANA 0x30f6
#define FIRST_HIRAGANA 0x3041
#define LAST_KANA 0x30ff
#define FIRST_HANGUL_VOWEL 0x1161
#define LAST_HANGUL_VOWEL 0x1175
#define FIRST_HANGUL_FINAL 0x11a8
#define LAST_HANGUL_FINAL 0x11c2

/* Japanese and Chinese have no spaces, so any of their characters may start a word. */
static gboolean
is_written_without_spaces (gunichar c)
{
  return c >= FIRST_HIRAGANA
         && (c <= LAST_KANA || g_unichar_get_script (c) == G_UNICODE_SCRIPT_HAN);
}

/* A picture such as a star or an emoji counts as a letter, since it may be all of a name. */
static gboolean
is_separator (gunichar c)
{
  return g_unichar_isspace (c) || g_unichar_iscntrl (c)
         || (g_unichar_ispunct (c) && g_unichar_type (c) != G_UNICODE_OTHER_SYMBOL);
}

/* Returns the keys with which a Korean final consonant or compound vowel is typed, or NULL for any
 * other character. Someone who types 미러 sees 밀 on the way, because the input method does not yet
 * know that ㄹ starts the next syllable. So a final consonant is folded to the initial one. */
static const char *
get_hangul_keys (gunichar c)
{
  static const char *const finals[LAST_HANGUL_FINAL - FIRST_HANGUL_FINAL + 1] = {
    "\u1100",       "\u1101",       "\u1100\u1109", "\u1102",       "\u1102\u110c", "\u1102\u1112",
    "\u1103",       "\u1105",       "\u1105\u1100", "\u1105\u1106", "\u1105\u1107", "\u1105\u1109",
    "\u1105\u1110", "\u1105\u1111", "\u1105\u1112", "\u1106",       "\u1107",       "\u1107\u1109",
    "\u1109",       "\u110a",       "\u110b",       "\u110c",       "\u110e",       "\u110f",
    "\u1110",       "\u1111",       "\u1112",
  };
  static const char *const vowels[LAST_HANGUL_VOWEL - FIRST_HANGUL_VOWEL + 1] = {
    [0x116a - FIRST_HANGUL_VOWEL] = "\u1169\u1161", /* ㅘ */
    [0x116b - FIRST_HANGUL_VOWEL] = "\u1169\u1162", /* ㅙ */
    [0x116c - FIRST_HANGUL_VOWEL] = "\u1169\u1175", /* ㅚ */
    [0x116f - FIRST_HANGUL_VOWEL] = "\u116e\u1165", /* ㅝ */
    [0x1170 - FIRST_HANGUL_VOWEL] = "\u116e\u1166", /* ㅞ */
    [0x1171 - FIRST_HANGUL_VOWEL] = "\u116e\u1175", /* ㅟ */
    [0x1174 - FIRST_HANGUL_VOWEL] = "\u1173\u1175", /* ㅢ */
  };

  if (c >= FIRST_HANGUL_FINAL && c <= LAST_HANGUL_FINAL)
    return finals[c - FIRST_HANGUL_FINAL];
  return c >= FIRST_HANGUL_VOWEL && c <= LAST_HANGUL_VOWEL ? vowels[c - FIRST_HANGUL_VOWEL] : NULL;
}

static void
append_letter (GString *folded, gunichar c)
{
  if (c >= FIRST_KATAKANA && c <= LAST_KATAKANA)
    g_string_append_unichar (folded, c - FIRST_KATAKANA + FIRST_HIRAGANA);
  else if (get_hangul_keys (c) != NULL)
    g_string_append (folded, get_hangul_keys (c));
  else if (c > 0x7f && g_unichar_get_script (c) == G_UNICODE_SCRIPT_LATIN)
    {
      /* Unicode does not split letters such as "ø" and "ł" into a plain letter and an accent. */
      char letter[8] = { 0 };

      g_unichar_to_utf8 (c, letter);

      g_autofree char *plain = g_str_to_ascii (letter, "C");

      g_string_append (folded, g_ascii_isalpha (*plain) ? plain : letter);
    }
  else
    g_string_append_unichar (folded, c);
}

char *
tactus_search_fold (const char *text)
{
  const char *end = text;

  for (guint i = 0; i < MAX_CHARS && *end != '\0'; i++)
    end = g_utf8_next_char (end);

  g_autofree char *decomposed = g_utf8_normalize (text, end - text, G_NORMALIZE_NFKD);
  g_autofree char *lower = g_utf8_casefold (decomposed, -1);
  GString *folded = g_string_new (NULL);
  gunichar previous = ' ';

  for (const char *at = lower; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (c >= FIRST_ACCENT && c <= LAST_ACCENT)
        continue;
      if (is_separator (c))
        {
          previous = ' ';
          continue;
        }
      /* "BPM変更" is two words. */
      if (folded->len > 0
          && (previous == ' '
              || is_written_without_spaces (previous) != is_written_without_spaces (c)))
        g_string_append_c (folded, ' ');
      append_letter (folded, c);
      previous = c;
    }
  return g_string_free (folded, FALSE);
}

/* Returns the end of the word if the text starts with it, or else NULL. Spaces in the text are
 * passed over, and so are up to `n_skips` other characters. */
static const char *
skip_word (const char *word, const char *text, guint n_skips)
{
  for (; *word != '\0'; text = g_utf8_next_char (text))
    {
      if (*text == '\0')
        return NULL;
      if (g_utf8_get_char (text) == g_utf8_get_char (word))
        word = g_utf8_next_char (word);
      else if (*text != ' ' && n_skips-- == 0)
        return NULL;
    }
  return text;
}

TactusMatch
tactus_search_match_word (const char *word, const char *text)
{
  gboolean has_no_spaces = is_written_without_spaces (g_utf8_get_char (word));
  TactusMatch best = TACTUS_MATCH_NONE;

  for (const char *at = text; *word != '\0' && (at = strchr (at, *word)) != NULL; at++)
    {
      const char *end = skip_word (word, at, 0);
      gboolean is_at_start = at == text || at[-1] == ' ';

      if (end != NULL && is_at_start && (*end == '\0' || *end == ' '))
        return TACTUS_MATCH_WORD;
      if (end != NULL && (is_at_start || has_no_spaces))
        best = TACTUS_MATCH_START;
      /* People leave out small words when they search: "テンポ変更" for "テンポを変更". */
      else if (has_no_spaces ? g_utf8_get_char (at) == g_utf8_get_char (word)
                                   && skip_word (word, at, MAX_SKIPPED_CHARS) != NULL
                             : end != NULL && strlen (word) >= MIN_BYTES_INSIDE_A_WORD)
        best = MAX (best, TACTUS_MATCH_INSIDE);
    }
  return best;
}

static gboolean
starts_with_one_mistake (const char *word, const char *text)
{
  while (*word != '\0' && g_utf8_get_char (word) == g_utf8_get_char (text))
    {
      word = g_utf8_next_char (word);
      text = g_utf8_next_char (text);
    }
  if (*word == '\0')
    return TRUE;

  const char *word_rest = g_utf8_next_char (word);

  if (g_str_has_prefix (text, word_rest)) /* A letter too many. */
    return TRUE;
  if (*text == '\0')
    return FALSE;

  const char *text_rest = g_utf8_next_char (text);

  if (g_str_has_prefix (text_rest, word) || g_str_has_prefix (text_rest, word_rest))
    return TRUE; /* A letter is missing, or wrong. */
  return g_utf8_get_char (word) == g_utf8_get_char (text_rest)
         && g_utf8_get_char (word_rest) == g_utf8_get_char (text)
         && g_str_has_prefix (g_utf8_next_char (text_rest), g_utf8_next_char (word_rest));
}

gboolean
tactus_search_match_misspelled (const char *word, const char *text)
{
  if (g_utf8_strlen (word, -1) < MIN_MISSPELLED_CHARS)
    return FALSE;
  for (const char *at = text; *at != '\0'; at++)
    if ((at == text || at[-1] == ' ') && starts_with_one_mistake (word, at))
      return TRUE;
  return FALSE;
}

gboolean
tactus_search_texts_equal (const char *a, const char *b)
{
  for (;; a++, b++)
    {
      a += *a == ' ';
      b += *b == ' ';
      if (*a != *b || *a == '\0')
        return *a == *b;
    }
}

GStrv
tactus_search_split_query (const char *query)
{
  g_autofree char *folded = tactus_search_fold (query);

  return g_strsplit (folded, " ", -1);
}

gboolean
tactus_search_match_all (const char *const *words, const char *text)
{
  for (; *words != NULL; words++)
    if (tactus_search_match_word (*words, text) == TACTUS_MATCH_NONE)
      return FALSE;
  return TRUE;
}
