/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/sidebar/point-filter.h"

#include <math.h>

#include "model/commands/notation.h"
#include "session/search/text-search.h"

#define MAX_TERMS 32
#define SHOWN_PRECISION 0.0005 /* The list shows three decimals. */

typedef struct
{
  GStrv words;   /* Folded. NULL for a term that starts with "<" or ">". */
  char relation; /* '<', '>' or '='; 0 if the term is not a number. */
  double number;
} Term;

struct TactusPointFilter
{
  Term terms[MAX_TERMS];
  guint n_terms;
};

static void
add_term (TactusPointFilter *filter, const char *text)
{
  gboolean is_limit = *text == '<' || *text == '>';
  Term term = { 0 };

  if (tactus_notation_parse_number (text + is_limit, &term.number))
    term.relation = (char)(is_limit ? *text : '=');
  else if (is_limit)
    return; /* The number has not been typed yet. */
  if (!is_limit)
    term.words = tactus_search_split_query (text);
  filter->terms[filter->n_terms++] = term;
}

TactusPointFilter *
tactus_point_filter_new (const char *text)
{
  TactusPointFilter *filter = g_new0 (TactusPointFilter, 1);
  /* This turns an input method's full-width digits and spaces into ASCII. */
  g_autofree char *normal = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  g_autoptr (GString) joined = g_string_new (normal);

  g_string_replace (joined, "< ", "<", 0);
  g_string_replace (joined, "> ", ">", 0);

  g_auto (GStrv) terms = g_strsplit (joined->str, " ", -1);

  for (guint i = 0; terms[i] != NULL && filter->n_terms < MAX_TERMS; i++)
    if (*terms[i] != '\0')
      add_term (filter, terms[i]);
  return filter;
}

void
tactus_point_filter_free (TactusPointFilter *filter)
{
  for (guint i = 0; i < filter->n_terms; i++)
    g_strfreev (filter->terms[i].words);
  g_free (filter);
}

guint32
tactus_point_filter_match_words (const TactusPointFilter *filter, const char *kind_words,
                                 const char *name)
{
  if (filter->n_terms == 0)
    return 0;

  g_autofree char *text = g_strjoin (" ", kind_words, name, NULL);
  g_autofree char *folded = tactus_search_fold (text);
  guint32 open_terms = 0;

  for (guint i = 0; i < filter->n_terms; i++)
    if (filter->terms[i].words == NULL
        || !tactus_search_match_all ((const char *const *)filter->terms[i].words, folded))
      open_terms |= 1U << i;
  return open_terms;
}

static gboolean
term_matches_value (const Term *term, double value)
{
  switch (term->relation)
    {
    case '<':
      return value < term->number;
    case '>':
      return value > term->number;
    case '=':
      return fabs (value - term->number) <= SHOWN_PRECISION;
    default:
      return FALSE;
    }
}

gboolean
tactus_point_filter_match_value (const TactusPointFilter *filter, guint32 open_terms, double value)
{
  for (guint i = 0; i < filter->n_terms; i++)
    if ((open_terms & (1U << i)) != 0 && !term_matches_value (&filter->terms[i], value))
      return FALSE;
  return TRUE;
}
