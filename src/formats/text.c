/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/text.h"

#include "model/bounds.h"

#include <glib/gi18n.h>
#include <gst/tag/tag.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* In place. Also takes CR CR LF, which a CRLF file becomes when written as text on Windows. */
static gsize
normalize (char *text)
{
  const char *from = text + (g_str_has_prefix (text, BYTE_ORDER_MARK) ? 3 : 0);
  char *to = text;

  while (*from != '\0')
    {
      gsize length = strcspn (from, "\r");

      memmove (to, from, length);
      to += length;
      from += length;
      if (*from == '\r')
        {
          from += strncmp (from, "\r\r\n", 3) == 0 ? 3 : from[1] == '\n' ? 2 : 1;
          *to++ = '\n';
        }
    }
  *to = '\0';
  return (gsize)(to - text);
}

/* The decoder trims the end, where a line end tells a whole last line from one that is cut off. */
static char *
restore_line_end (char *text, const char *data, gsize size)
{
  while (size > 0 && memchr (" \t", data[size - 1], sizeof " \t") != NULL)
    size--;
  if (text == NULL || size == 0 || (data[size - 1] != '\n' && data[size - 1] != '\r'))
    return text;
  size = strlen (text) + sizeof "\n";
  text = g_realloc (text, size);
  g_strlcat (text, "\n", size);
  return text;
}

GBytes *
tactus_text_decode (GBytes *bytes, const char *encoding, GError **error)
{
  gsize size, length = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autoptr (GError) cause = NULL;
  g_autofree char *text = NULL;

  if (size == 0)
    return g_bytes_new_static ("", 0);
  if (encoding != NULL)
    text = g_convert (data, (gssize)size, "UTF-8", encoding, NULL, &length, &cause);
  else
    text = restore_line_end (gst_tag_freeform_string_to_utf8 (data, (int)size, NULL), data, size);

  if (cause != NULL)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                   /* Translators: an encoding's name, such as Shift_JIS, then the reason. */
                   _ ("The text cannot be read as %s: %s"), encoding, cause->message);
      return NULL;
    }
  /* A zero byte would end the text early, and what follows it would be lost in silence. */
  if (text == NULL || strlen (text) < length
      || (encoding == NULL && (guchar)data[0] < 0xfe && memchr (data, 0, size - 1) != NULL))
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                   _ ("This is not a chart: it is damaged, or its text encoding must be named"));
      return NULL;
    }
  length = normalize (text);
  return g_bytes_new_take (g_steal_pointer (&text), length);
}

char *
tactus_text_dup_line (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  GString *line = g_string_new (NULL);

  for (const char *place = valid; *place != '\0'; place = g_utf8_next_char (place))
    {
      gunichar character = g_utf8_get_char (place);
      GUnicodeType type = g_unichar_type (character);

      if (character == '\r' && place[1] == '\n')
        continue;
      if (type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR
          || type == G_UNICODE_PARAGRAPH_SEPARATOR)
        character = ' ';
      g_string_append_unichar (line, character);
    }
  return g_string_free (line, FALSE);
}
