/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/text/span.h"

#include "model/bounds.h"

#include <glib/gi18n.h>
#include <string.h>

#define HEAD_BYTES ((gsize)1024 * 1024)
#define NO_BREAK_SPACE "\xc2\xa0"
#define MAX_AUTHOR_BYTES 1000
#define MAX_EXACT_DIGITS 15
#define MAX_QUOTED_CHARACTERS 40

TactusSpan
tactus_span_of_bytes (GBytes *content)
{
  gsize size;
  const char *data = g_bytes_get_data (content, &size);

  return size > 0 ? (TactusSpan){ data, data + size } : tactus_span_of_string (NULL);
}

TactusSpan
tactus_span_of_string (const char *text)
{
  text = text != NULL ? text : "";
  return (TactusSpan){ text, text + strlen (text) };
}

TactusSpan
tactus_span_of_head (GBytes *content)
{
  TactusSpan span = tactus_span_of_bytes (content);

  span.end = span.start + MIN (tactus_span_get_length (span), HEAD_BYTES);
  return span;
}

/* The bytes of white space that the span starts with: one character's, or 0. */
static inline int
measure_space (const char *start, const char *end)
{
  if (start == end || g_ascii_isspace (*start))
    return start != end;
  return end - start >= 2 && memcmp (start, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
}

/* Shift_JIS that is read as Windows-1252 has this space as the second half of some letters, so it
 * counts as white space only after an ASCII character or another such space. */
static inline gboolean
ends_in_no_break_space (TactusSpan span)
{
  gsize length = tactus_span_get_length (span);

  return length >= 3 && measure_space (span.end - 2, span.end) == 2
         && ((guchar)span.end[-3] < 0x80
             || (length >= 4 && measure_space (span.end - 4, span.end) == 2));
}

TactusSpan
tactus_span_trim (TactusSpan span)
{
  for (int length; (length = measure_space (span.start, span.end)) > 0;)
    span.start += length;
  while (span.start < span.end)
    if (g_ascii_isspace (span.end[-1]))
      span.end--;
    else if (ends_in_no_break_space (span))
      span.end -= 2;
    else
      break;
  return span;
}

TactusSpan
tactus_span_unquote (TactusSpan span)
{
  if (tactus_span_get_length (span) >= 2 && *span.start == '"' && span.end[-1] == '"')
    return (TactusSpan){ span.start + 1, span.end - 1 };
  return span;
}

char *
tactus_span_dup (TactusSpan span)
{
  return g_strndup (span.start != NULL ? span.start : "", tactus_span_get_length (span));
}

void
tactus_span_store (TactusSpan span, char **member)
{
  g_free (*member);
  *member = tactus_span_dup (span);
}

void
tactus_span_store_author (TactusSpan span, char **member)
{
  if (tactus_span_get_length (span) > MAX_AUTHOR_BYTES)
    span.end = g_utf8_find_prev_char (span.start, span.start + MAX_AUTHOR_BYTES + 1);
  if (!tactus_span_is_empty (span))
    tactus_span_store (span, member);
}

gboolean
tactus_span_next_line (TactusSpan *rest, TactusSpan *line)
{
  for (int length; (length = measure_space (rest->start, rest->end)) > 0;)
    rest->start += length;
  if (tactus_span_is_empty (*rest))
    return FALSE;
  *line = tactus_span_cut (rest, '\n');
  return TRUE;
}

TactusSpan
tactus_span_cut (TactusSpan *rest, char separator)
{
  TactusSpan piece = *rest;

  if (tactus_span_is_empty (piece))
    return piece;

  const char *found = memchr (piece.start, separator, tactus_span_get_length (piece));

  piece.end = found != NULL ? found : rest->end;
  rest->start = found != NULL ? found + 1 : rest->end;
  return tactus_span_trim (piece);
}

TactusSpan
tactus_span_cut_word (TactusSpan *rest)
{
  TactusSpan word = tactus_span_trim (*rest);

  *rest = word;
  while (rest->start < rest->end && measure_space (rest->start, rest->end) == 0)
    rest->start++;
  word.end = rest->start;
  *rest = tactus_span_trim (*rest);
  return word;
}

static gboolean
to_whole (TactusSpan span, double *value)
{
  *value = 0;
  for (const char *place = span.start; place < span.end; place++)
    if (g_ascii_isdigit (*place))
      *value = *value * 10 + (*place - '0');
    else
      return FALSE;
  return !tactus_span_is_empty (span);
}

gboolean
tactus_span_to_number (TactusSpan span, double *value)
{
  char text[128], *end;

  span = tactus_span_trim (span);

  gsize length = tactus_span_get_length (span);

  if (length <= MAX_EXACT_DIGITS && to_whole (span, value))
    return TRUE;
  if (length == 0 || length >= sizeof text)
    return FALSE;
  for (gsize i = 0; i < length; i++)
    text[i] = span.start[i] == ',' ? '.' : span.start[i];
  text[length] = '\0';
  *value = g_ascii_strtod (text, &end);
  return *end == '\0';
}

double
tactus_span_to_number_or (TactusSpan span, double fallback)
{
  double value;

  return tactus_span_to_number (span, &value) ? value : fallback;
}

char *
tactus_span_dup_excerpt (TactusSpan span)
{
  const char *end = (span = tactus_span_trim (span)).start;

  for (int i = 0; i < MAX_QUOTED_CHARACTERS && end < span.end; i++)
    end = g_utf8_next_char (end);
  span.end = MIN (end, span.end);
  return g_strdelimit (tactus_span_dup (span), "\n", ' ');
}

static gboolean
fail_number (TactusSpan span, GError **error)
{
  g_autofree char *excerpt = error != NULL ? tactus_span_dup_excerpt (span) : NULL;

  if (excerpt != NULL && *excerpt == '\0')
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("A number is missing"));
  else if (excerpt != NULL)
    /* Translators: %s is a piece of a file. */
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("“%s” is not a usable number"),
                 excerpt);
  return FALSE;
}

gboolean
tactus_span_read_number (TactusSpan span, double *value, GError **error)
{
  return tactus_span_to_number (span, value) || fail_number (span, error);
}

gboolean
tactus_span_read_whole (TactusSpan span, double *value, GError **error)
{
  return to_whole (tactus_span_trim (span), value) || fail_number (span, error);
}

guint
tactus_span_get_line_number (TactusSpan content, const char *place)
{
  guint line = 1;

  for (; content.start < place; content.start++)
    line += *content.start == '\n';
  return line;
}

gboolean
tactus_span_prefix_error (TactusSpan content, const char *place, GError **error)
{
  return tactus_prefix_error_with_line (tactus_span_get_line_number (content, place), error);
}

gboolean
tactus_prefix_error_with_line (guint line, GError **error)
{
  if (error != NULL && *error != NULL)
    {
      g_autofree char *cause = (*error)->message;

      (*error)->message = g_strdup_printf (_ ("Line %u: %s"), line, cause);
    }
  return FALSE;
}

gboolean
tactus_span_fail_cut_off (GError **error)
{
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The file is cut off"));
  return FALSE;
}
