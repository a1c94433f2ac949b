/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/samples.h"

GBytes *
load_data (const char *name)
{
  g_autofree char *path = g_build_filename ("..", "..", "data", name, NULL);

  return load_sample (path);
}

char *
load_data_text (const char *name)
{
  g_autoptr (GBytes) bytes = load_data (name);

  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

char *
replace_all (const char *text, const char *old_part, const char *new_part)
{
  GString *result = g_string_new (text);

  g_assert_cmpuint (g_string_replace (result, old_part, new_part, 0), >, 0);
  return g_string_free (result, FALSE);
}

char *
requote (const char *text)
{
  return g_strdelimit (g_strdup (text), "'", '"');
}
