/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/stepmania/facts.h"

#include <math.h>
#include <string.h>

static char *
replace (const char *pattern, const char *text, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);

  return g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);
}

static GStrv
split (const char *pattern, const char *text)
{
  return g_regex_split_simple (pattern, text, 0, 0);
}

/* Gives equal numbers the same spelling, and takes out escapes. */
static char *
normalize (const char *text)
{
  char *end;
  double number = g_ascii_strtod (text, &end);

  if (end > text && *end == '\0')
    return g_strdup_printf ("%.7g", number + 0.0);
  return replace ("\\\\(.)", text, "\\1");
}

static void
add_entries (GPtrArray *facts, guint chart, const char *name, const char *value)
{
  g_auto (GStrv) entries = split ("\\s*,\\s*", value);

  for (guint i = 0; entries[i] != NULL; i++)
    {
      g_auto (GStrv) parts = g_strsplit (entries[i], "=", -1);

      if (parts[0] == NULL)
        continue;

      GString *fact = g_string_new (NULL);

      g_string_printf (fact, "%u %s %g", chart, name,
                       rint (g_ascii_strtod (parts[0], NULL) * 48) / 48);
      for (guint part = 1; parts[part] != NULL; part++)
        {
          g_autofree char *text = normalize (parts[part]);

          g_string_append_printf (fact, "=%s", text);
        }
      g_ptr_array_add (facts, g_string_free (fact, FALSE));
    }
}

static void
add_line (GPtrArray *facts, const char *prefix, const char *line)
{
  for (int lane = 0; *line != '\0'; lane++)
    {
      const char *end = *line == '{' ? strchr (line, '}') + 1 : line + 1;

      if (*end == '[')
        end = strchr (end, ']') + 1;
      if (end > line + 1 || *line != '0')
        g_ptr_array_add (
            facts, g_strdup_printf ("%s lane %d %.*s", prefix, lane, (int)(end - line), line));
      line = end;
    }
}

static void
add_cells (GPtrArray *facts, guint chart, const char *rows)
{
  g_auto (GStrv) players = g_strsplit (rows, "&", -1);

  for (guint player = 0; players[player] != NULL; player++)
    {
      g_auto (GStrv) measures = g_strsplit (players[player], ",", -1);

      for (guint measure = 0; measures[measure] != NULL; measure++)
        {
          g_auto (GStrv) lines = g_strsplit (g_strstrip (measures[measure]), "\n", -1);
          guint n_lines = g_strv_length (lines);

          for (guint i = 0; i < n_lines; i++)
            {
              g_autofree char *prefix =
                  g_strdup_printf ("%u%.*s cell %g", chart, (int)player, "&&&&",
                                   rint (192 * (measure + (double)i / n_lines)) / 48);

              add_line (facts, prefix, g_strstrip (lines[i]));
            }
        }
    }
}

static void
add_tag (GPtrArray *facts, guint *chart, const char *name, const char *value)
{
  static const char *const lists[] = { "BPMS",       "STOPS",   "DELAYS", "WARPS",
                                       "FAKES",      "SCROLLS", "SPEEDS", "TIMESIGNATURES",
                                       "TICKCOUNTS", "COMBOS",  "LABELS", NULL };
  g_auto (GStrv) fields = split ("\\s*(?<!\\\\):\\s*", value);
  gboolean is_sm_chart = g_str_has_prefix (name, "NOTES") && g_strv_length (fields) == 6;

  *chart += is_sm_chart || g_str_equal (name, "NOTEDATA");
  if (is_sm_chart)
    g_ptr_array_add (facts, g_strdup_printf ("%u %s %s:%s:%s:%s:%s", *chart, name, fields[0],
                                             fields[1], fields[2], fields[3], fields[4]));
  if (g_str_has_prefix (name, "NOTES"))
    add_cells (facts, *chart, is_sm_chart ? fields[5] : value);
  else if (g_strv_contains (lists, name))
    add_entries (facts, *chart, name, value);
  else if (*value != '\0')
    {
      g_autofree char *line = replace ("\\s*\n\\s*", value, "");
      g_autofree char *text = normalize (line);

      g_ptr_array_add (facts, g_strdup_printf ("%u %s %s", *chart, name, text));
    }
}

static GPtrArray *
list_facts (const char *simfile)
{
  g_autofree char *text = replace ("(?<!\\\\)//.*", simfile, "");
  g_autoptr (GRegex) regex = g_regex_new ("#(\\w+):((?:[^;\\\\]++|\\\\.)*+);", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *facts = g_ptr_array_new_with_free_func (g_free);
  guint chart = 0;

  for (g_regex_match (regex, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *name = g_match_info_fetch (match, 1), *value = g_match_info_fetch (match, 2);

      add_tag (facts, &chart, name, g_strstrip (value));
    }
  return facts;
}

char *
describe_changes (const char *before, const char *after)
{
  g_autoptr (GPtrArray) old = list_facts (before), new = list_facts (after);

  return compare_facts (old, new);
}

TactusSong *
open_simfile (const TactusFormat *format, const char *text)
{
  g_auto (Reading) reading = read_text (format, text);

  return round_trip (tactus_format_get_native (), reading.song, NULL);
}

void
assert_changes (const TactusFormat *format, const char *text, const TactusSong *song,
                const char *changes)
{
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *written = write_text (format, song, losses);
  g_autofree char *found = describe_changes (text, written);
  g_autofree char *lost = describe_losses (losses);

  if (!g_str_equal (found, changes) || !tactus_losses_are_only_remarks (losses))
    g_error ("Expected:\n%sFound:\n%sLosses:\n%sBefore:\n%s\nAfter:\n%s", changes, found, lost,
             text, written);
}
