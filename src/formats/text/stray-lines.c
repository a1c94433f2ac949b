/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/text/stray-lines.h"

#include <glib/gi18n.h>

/* Finding a line's number reads the file up to that line, so this also bounds the time. */
#define MAX_NAMED_LINES 20

void
tactus_stray_lines_add_number (TactusStrayLines *stray, guint line, const char *reason)
{
  if (++stray->count > MAX_NAMED_LINES)
    return;
  if (reason != NULL)
    /* Translators: %s is a sentence that says what is wrong with that line of a file. */
    tactus_losses_add (stray->losses, _ ("Line %u is left out: %s"), line, reason);
  else
    /* Translators: %u is a line's number. */
    tactus_losses_add (stray->losses, _ ("Line %u cannot be read and is left out"), line);
}

void
tactus_stray_lines_add (TactusStrayLines *stray, const char *place, const char *reason)
{
  guint line =
      stray->count < MAX_NAMED_LINES ? tactus_span_get_line_number (stray->content, place) : 0;

  tactus_stray_lines_add_number (stray, line, reason);
}

void
tactus_stray_lines_add_part (TactusStrayLines *stray, TactusSpan part)
{
  if (++stray->count > MAX_NAMED_LINES)
    return;

  g_autofree char *excerpt = tactus_span_dup_excerpt (part);

  /* Translators: %s is a piece of that line of a file. */
  tactus_losses_add (stray->losses, _ ("Line %u: “%s” cannot be read and is left out"),
                     tactus_span_get_line_number (stray->content, part.start), excerpt);
}

gboolean
tactus_stray_lines_take_error (TactusStrayLines *stray, const char *place, GError **cause,
                               GError **error)
{
  if (g_error_matches (*cause, TACTUS_ERROR, TACTUS_ERROR_LIMIT))
    {
      g_propagate_error (error, g_steal_pointer (cause));
      return tactus_span_prefix_error (stray->content, place, error);
    }
  tactus_stray_lines_add (stray, place, *cause != NULL ? (*cause)->message : NULL);
  g_clear_error (cause);
  return TRUE;
}

void
tactus_stray_lines_finish (TactusStrayLines *stray)
{
  if (stray->count <= MAX_NAMED_LINES)
    return;

  guint n = (guint)(stray->count - MAX_NAMED_LINES);

  tactus_losses_add (stray->losses,
                     /* Translators: %u is a number of lines. */
                     ngettext ("%u more line cannot be read and is left out",
                               "%u more lines cannot be read and are left out", n),
                     n);
}
