/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/json-scan.h"

#include "formats/convert/import.h"
#include "model/bounds.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct
{
  const char *start, *at, *end;
  GArray *long_integers;
  const TactusJsonNoteLists *note_lists;
  const char *last_scalar;
  guint note_levels; /* A bit for each level at which a list of notes is open. */
  gsize n_notes;
} Scanner;

static gboolean
fail_at (const Scanner *scanner, const char *cause, GError **error)
{
  guint line = 1;

  for (const char *c = scanner->start; c < scanner->at; c++)
    line += *c == '\n';
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("Line %u: %s"), line, cause);
  return FALSE;
}

static gboolean
is_one_of (char c, const char *characters)
{
  return c != '\0' && strchr (characters, c) != NULL;
}

static gboolean
accept (Scanner *scanner, char wanted)
{
  if (scanner->at == scanner->end || *scanner->at != wanted)
    return FALSE;
  scanner->at++;
  return TRUE;
}

static gsize
skip_digits (Scanner *scanner)
{
  const char *first = scanner->at;

  while (scanner->at < scanner->end && g_ascii_isdigit (*scanner->at))
    scanner->at++;
  return (gsize)(scanner->at - first);
}

/* The four digits after `\u`, or 0. */
static guint
scan_code_unit (Scanner *scanner)
{
  guint unit = 0;

  for (int i = 0; i < 4; i++, scanner->at++)
    {
      if (scanner->at == scanner->end || !g_ascii_isxdigit (*scanner->at))
        return 0;
      unit = unit * 16 + (guint)g_ascii_xdigit_value (*scanner->at);
    }
  return unit;
}

/* Refuses U+0000, which a C string cannot hold, and half of a surrogate pair. */
static gboolean
scan_escape (Scanner *scanner)
{
  if (!accept (scanner, 'u'))
    return scanner->at < scanner->end && is_one_of (*scanner->at++, "\"\\/bfnrt");

  guint unit = scan_code_unit (scanner);

  if ((unit & 0xfc00) == 0xd800)
    return accept (scanner, '\\') && accept (scanner, 'u')
           && (scan_code_unit (scanner) & 0xfc00) == 0xdc00;
  return unit != 0 && (unit & 0xfc00) != 0xdc00;
}

static gboolean
scan_string (Scanner *scanner)
{
  for (scanner->at++; scanner->at < scanner->end && *scanner->at != '\n';)
    {
      char c = *scanner->at++;

      if (c == '"')
        return TRUE;
      if (c == '\0' || (c == '\\' && !scan_escape (scanner)))
        return FALSE;
    }
  return FALSE;
}

static gboolean
scan_number (Scanner *scanner)
{
  accept (scanner, '-');

  const char *digits = scanner->at;
  gsize n_digits = skip_digits (scanner);

  if (n_digits == 0 || (n_digits > 1 && *digits == '0'))
    return FALSE;
  if (accept (scanner, '.') && skip_digits (scanner) == 0)
    return FALSE;
  if (accept (scanner, 'e') || accept (scanner, 'E'))
    {
      if (!accept (scanner, '+'))
        accept (scanner, '-');
      return skip_digits (scanner) > 0;
    }
  if (scanner->long_integers != NULL && scanner->at == digits + n_digits
      && (n_digits > 19 || (n_digits == 19 && memcmp (digits, "9223372036854775807", 19) > 0)))
    {
      gsize offset = (gsize)(scanner->at - scanner->start);
      g_array_append_val (scanner->long_integers, offset);
    }
  return TRUE;
}

static gboolean
scan_word (Scanner *scanner, const char *word)
{
  while (*word != '\0' && accept (scanner, *word))
    word++;
  return *word == '\0';
}

static gboolean
scan_scalar (Scanner *scanner)
{
  scanner->last_scalar = scanner->at;

  char c = *scanner->at;
  gboolean is_valid = c == '"'   ? scan_string (scanner)
                      : c == 't' ? scan_word (scanner, "true")
                      : c == 'f' ? scan_word (scanner, "false")
                      : c == 'n' ? scan_word (scanner, "null")
                                 : scan_number (scanner);

  return is_valid && (scanner->at == scanner->end || is_one_of (*scanner->at, ",:]} \t\r\n"));
}

/* Takes in the bracket that opens level `depth`. */
static void
count_notes (Scanner *scanner, char bracket, guint depth)
{
  if (scanner->note_lists == NULL || depth >= G_N_ELEMENTS (scanner->note_lists->names))
    return;

  const char *name = scanner->note_lists->names[depth], *key = scanner->last_scalar;

  scanner->n_notes += bracket == '{' && (scanner->note_levels & 1U << (depth - 1));
  scanner->note_levels &= ~(1U << depth);
  if (bracket == '[' && name != NULL && key != NULL && *key == '"'
      && strncmp (key + 1, name, strlen (name)) == 0 && key[1 + strlen (name)] == '"')
    scanner->note_levels |= 1U << depth;
}

static gboolean
fail_limit (const char *message, GError **error)
{
  g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT, message);
  return FALSE;
}

gboolean
tactus_json_scan (const char *text, gsize length, const TactusJsonNoteLists *note_lists,
                  GArray *long_integers, GError **error)
{
  Scanner scanner = { text, text, text + length, long_integers, note_lists };
  gint64 n_values = 0;
  int depth = 0;

  if (length > TACTUS_MAX_FILE_BYTES)
    return fail_limit (_ ("The file is past the limit of 64 MB"), error);
  while (scanner.at < scanner.end)
    {
      char c = *scanner.at;

      if (c == ' ' || c == '\n' || c == '\t' || c == '\r' || (c == ',' && depth > 0))
        {
          scanner.at++;
          continue;
        }
      if (depth == 0 && (n_values > 0 || (c != '{' && c != '[')))
        return fail_at (&scanner, _ ("This is not valid JSON"), error);
      if (c == '{' || c == '[' || c == '}' || c == ']' || c == ':')
        {
          depth += (c == '{' || c == '[') - (c == '}' || c == ']');
          /* A member's name was counted as a value. */
          n_values += (c == '{' || c == '[') - (c == ':' && n_values > 1);
          if (c == '{' || c == '[')
            count_notes (&scanner, c, (guint)depth);
          scanner.at++;
        }
      else if (scan_scalar (&scanner))
        n_values++;
      else if (scanner.at < scanner.end)
        return fail_at (&scanner, _ ("This is not valid JSON"), error);

      if (depth > TACTUS_MAX_NESTING)
        return fail_limit (_ ("The JSON is nested past the limit of 64 levels"), error);
      if (n_values > TACTUS_MAX_JSON_VALUES)
        return fail_limit (_ ("The JSON is past the limit of 3,000,000 values"), error);
      if (scanner.n_notes > TACTUS_MAX_NOTES)
        return tactus_import_check_notes (scanner.n_notes, error);
    }
  if (depth > 0 || n_values == 0)
    return fail_at (&scanner, _ ("The file is cut off"), error);
  return TRUE;
}
