/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/commands/notation.h"

#include "model/grid.h"

#include <math.h>
#include <string.h>

#define DECIMAL "(\\d+[.,]?\\d*|[.,]\\d+)"
#define MINUS_SIGN "\u2212"

/* The groups of `pattern`, all `n_groups` of them, or NULL. Full-width characters, as an input
 * method for Japanese or Chinese types them, count as their ASCII forms. */
static GStrv
match_groups (const char *pattern, const char *text, int n_groups)
{
  g_autofree char *normal = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);

  if (normal == NULL)
    return NULL;

  g_autoptr (GString) plain = g_string_new (g_strstrip (normal));
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  g_string_replace (plain, MINUS_SIGN, "-", 0);
  g_string_replace (plain, "\u3002", ".", 0);
  if (!g_regex_match (regex, plain->str, 0, &match))
    return NULL;

  GStrv groups = g_new0 (char *, n_groups + 1);

  for (int i = 0; i < n_groups; i++)
    {
      char *group = g_match_info_fetch (match, i + 1);

      groups[i] = group != NULL ? g_strdelimit (group, ",", '.') : g_strdup ("");
    }
  return groups;
}

static double
read_group (const char *group, double fallback)
{
  return *group != '\0' ? g_ascii_strtod (group, NULL) : fallback;
}

gboolean
tactus_notation_parse_number (const char *text, double *value)
{
  g_auto (GStrv) groups = match_groups ("([-+]?)" DECIMAL "$", text, 2);

  if (groups == NULL)
    return FALSE;
  /* Subtracting from zero keeps "-0" from becoming a negative zero. */
  *value = *groups[0] == '-' ? 0 - read_group (groups[1], 0) : read_group (groups[1], 0);
  return isfinite (*value);
}

gboolean
tactus_notation_parse_time (const char *text, double *time_s)
{
  g_auto (GStrv) groups = match_groups ("(-?)(?:(?:(\\d+):)?(\\d+):)?" DECIMAL " ?s?$", text, 4);

  if (groups == NULL)
    return FALSE;

  double minutes = read_group (groups[2], 0), seconds = read_group (groups[3], 0);
  double total_s = read_group (groups[1], 0) * 3600 + minutes * 60 + seconds;

  if ((*groups[1] != '\0' && minutes >= 60) || (*groups[2] != '\0' && seconds >= 60))
    return FALSE;
  *time_s = *groups[0] == '-' ? -total_s : total_s;
  return total_s <= TACTUS_MAX_TIME_S;
}

gboolean
tactus_notation_parse_position (const TactusTiming *timing, const char *text, gint64 *ticks)
{
  g_auto (GStrv) groups =
      match_groups ("(-?\\d{1,12})(?: ?: ?" DECIMAL "(?: ?[+ ] ?(\\d+)/(\\d+))?)?$", text, 4);

  if (groups == NULL)
    return FALSE;

  gint64 number = g_ascii_strtoll (groups[0], NULL, 10);
  TactusBar bar = tactus_grid_get_bar (timing, number);
  double counts =
      read_group (groups[1], 1) - 1 + read_group (groups[2], 0) / read_group (groups[3], 1);
  double into_ticks = round (counts * (double)bar.beat_ticks);

  if (bar.number != number
      || !(into_ticks >= 0 && into_ticks < (double)(bar.end_ticks - bar.start_ticks)))
    return FALSE;
  *ticks = bar.start_ticks + (gint64)into_ticks;
  return fabs (tactus_timing_get_time_s (timing, *ticks)) <= TACTUS_MAX_TIME_S;
}

gboolean
tactus_notation_parse_meter (const char *text, int *beats, int *unit)
{
  g_auto (GStrv) groups = match_groups ("(\\d{1,6}) ?/ ?(\\d{1,6})$", text, 2);

  if (groups == NULL)
    return FALSE;
  *beats = (int)read_group (groups[0], 0);
  *unit = (int)read_group (groups[1], 0);
  return TRUE;
}

char *
tactus_notation_format_number (double value, int max_decimals)
{
  char *text = g_strdup_printf ("%.*f", max_decimals, value);
  gsize length = strlen (text);

  while (max_decimals > 0 && text[length - 1] == '0')
    length--;
  while (length > 1 && !g_ascii_isdigit (text[length - 1]))
    length--;
  text[length] = '\0';
  if (strcmp (text, "-0") == 0)
    memmove (text, text + 1, 2);
  return text;
}

char *
tactus_notation_format_time (double time_s, int decimals)
{
  gint64 per_second = llround (pow (10, decimals));
  gint64 units = llround (fabs (time_s) * (double)per_second);
  int seconds = (int)(units / per_second);
  GString *text = g_string_new (time_s < 0 && units > 0 ? MINUS_SIGN : "");

  g_string_append_printf (text, "%d:%02d", seconds / 60, seconds % 60);
  if (decimals > 0)
    g_string_append_printf (text, ".%0*d", decimals, (int)(units % per_second));
  return g_string_free (text, FALSE);
}

char *
tactus_notation_format_position (const TactusTiming *timing, gint64 ticks)
{
  TactusBar bar = tactus_grid_get_bar_at (timing, ticks);
  gint64 into_ticks = ticks - bar.start_ticks, rest_ticks = into_ticks % bar.beat_ticks;

  /* Thirds and the like have no short decimal form. */
  for (int parts = 3; rest_ticks * 1000 % bar.beat_ticks != 0 && parts <= TACTUS_MAX_DIVISION;
       parts++)
    if (rest_ticks * parts % bar.beat_ticks == 0)
      return g_strdup_printf ("%" G_GINT64_FORMAT ":%d+%d/%d", bar.number,
                              (int)(into_ticks / bar.beat_ticks) + 1,
                              (int)(rest_ticks * parts / bar.beat_ticks), parts);

  g_autofree char *count =
      tactus_notation_format_number (1 + (double)into_ticks / (double)bar.beat_ticks, 6);

  return g_strdup_printf ("%" G_GINT64_FORMAT ":%s", bar.number, count);
}
