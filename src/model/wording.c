/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/wording.h"

#include <glib/gi18n.h>

static const char *
get_list_separator (void)
{
  /* Translators: stands between the items of a list, as in "album, year". Mind the space. */
  return C_ ("list separator", ", ");
}

void
tactus_wording_add_to_list (GString *list, const char *format, ...)
{
  va_list arguments;

  if (list->len > 0)
    g_string_append (list, get_list_separator ());
  va_start (arguments, format);
  g_string_append_vprintf (list, format, arguments);
  va_end (arguments);
}

char *
tactus_wording_join_list (const char *const *items)
{
  return g_strjoinv (get_list_separator (), (char **)items);
}

char *
tactus_wording_prefix_name (const char *name, const char *message)
{
  /* Translators: the name of a difficulty, then something that is said about it. */
  return g_strdup_printf (C_ ("name and message", "%s: %s"), name, message);
}
