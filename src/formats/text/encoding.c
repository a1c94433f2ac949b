/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/text/encoding.h"

#include <glib/gi18n.h>
#include <gst/tag/tag.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* What GStreamer reads text as when it is not Unicode. */
static const char western[] = "WINDOWS-1252";
/* Windows-1252 leaves five bytes without a character, and Shift_JIS text is full of them. This code
 * page has a printable character for every byte above ASCII. */
static const char every_byte[] = "CP850";

/* Takes over the text. CR CR LF is one line end: a CRLF file becomes that when a program on Windows
 * writes it as text. */
static GBytes *
normalize_line_ends (char *text)
{
  const char *from = text + (g_str_has_prefix (text, BYTE_ORDER_MARK) ? 3 : 0);
  char *to = text;

  for (g_strchomp (text); *from != '\0';)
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

  gsize length = (gsize)(to - text);

  text = g_realloc (text, length + sizeof "\n");
  memcpy (text + length, "\n", sizeof "\n");
  return g_bytes_new_take (text, length + 1);
}

static char *
fail_zero_byte (GError **error)
{
  g_set_error (
      error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
      _ ("This file cannot be read as text: it is damaged, or its encoding must be named"));
  return NULL;
}

static char *
decode_as (const char *data, gsize size, const char *encoding, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gsize length;
  g_autofree char *text = g_convert (data, (gssize)size, "UTF-8", encoding, NULL, &length, &cause);

  if (text != NULL)
    return strlen (text) == length ? g_steal_pointer (&text) : fail_zero_byte (error);
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
               /* Translators: an encoding's name, such as Shift_JIS, then the reason. */
               _ ("The text cannot be read as %s: %s"), encoding, cause->message);
  return NULL;
}

static char *
decode_unnamed (const char *data, gsize size, const char **used, GError **error)
{
  gboolean is_utf16 = size >= 2 && (guchar)data[0] >= 0xfe && (guchar)data[1] >= 0xfe;

  /* A zero byte would end the text early, and what follows it would be lost in silence. */
  if (!is_utf16 && memchr (data, 0, size) != NULL)
    return fail_zero_byte (error);

  char *text = gst_tag_freeform_string_to_utf8 (data, (int)size, NULL);

  if (is_utf16)
    return text != NULL ? text : fail_zero_byte (error);
  if (!g_utf8_validate_len (data, size, NULL))
    *used = text != NULL ? western : every_byte;
  return text != NULL ? text : decode_as (data, size, every_byte, error);
}

/* Some programs write a C string with its terminator, and some games pad JSON with zero bytes. Many
 * of those after other text are more likely a crash's doing, and stay to be refused. */
static gsize
measure_without_padding (const char *data, gsize size)
{
  gsize length = size;

  while (length > 0 && (data[length - 1] == '\0' || g_ascii_isspace (data[length - 1])))
    length--;
  return length > 0 && data[length - 1] == '}' ? length : size - (data[size - 1] == '\0');
}

GBytes *
tactus_text_decode_keeping (GBytes *bytes, const char *encoding, const char **used, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  /* The games read UTF-8 wherever they read another form of Unicode. */
  *used = encoding != NULL && g_ascii_strncasecmp (encoding, "UTF", 3) != 0 ? encoding : NULL;
  if (size >= 3 && memcmp (data, BYTE_ORDER_MARK, 3) == 0)
    {
      data += 3;
      size -= 3;
    }
  if (encoding == NULL && size > 0 && (guchar)data[0] < 0xfe)
    size = measure_without_padding (data, size);

  char *text = size == 0          ? g_strdup ("")
               : encoding != NULL ? decode_as (data, size, encoding, error)
                                  : decode_unnamed (data, size, used, error);

  return text != NULL ? normalize_line_ends (text) : NULL;
}

GBytes *
tactus_text_decode (GBytes *bytes, const char *encoding, GError **error)
{
  const char *used;

  return tactus_text_decode_keeping (bytes, encoding, &used, error);
}

void
tactus_text_report_encoding (const char *used, GPtrArray *losses)
{
  /* Translators: keep --encoding and Shift_JIS as they are. */
  const char *remark = _ ("The text is not UTF-8, so it is read as Western European. If it looks "
                          "wrong, name its encoding, as in --encoding Shift_JIS");

  if (losses == NULL || (used != western && used != every_byte))
    return;
  for (guint i = 0; i < losses->len; i++)
    if (g_str_has_suffix (((TactusLoss *)losses->pdata[i])->message, remark))
      return;
  tactus_losses_add_remark (losses, "%s", remark);
}

/* Text in an unnamed encoding may be in any alphabet, and only its own bytes are sure to be right.
 * So each line that can keep them does. */
static GBytes *
encode_line_by_line (const char *text, gsize size, const char *encoding)
{
  GString *out = g_string_sized_new (size);

  for (const char *line = text, *end; line < text + size; line = end)
    {
      end = memchr (line, '\n', (gsize)(text + size - line));
      end = end != NULL ? end + 1 : text + size;

      gsize length = (gsize)(end - line);
      g_autofree char *encoded = g_convert (line, end - line, encoding, "UTF-8", NULL, NULL, NULL);

      g_string_append_len (out, encoded != NULL ? encoded : line,
                           encoded != NULL ? -1 : (gssize)length);
    }
  return g_string_free_to_bytes (out);
}

GBytes *
tactus_text_encode (GBytes *text, const char *encoding, GPtrArray *losses)
{
  gsize size, length;
  const char *data = g_bytes_get_data (text, &size);

  if (encoding == NULL || size == 0 || !g_utf8_validate_len (data, size, NULL))
    return g_bytes_ref (text);

  char *encoded = g_convert (data, (gssize)size, encoding, "UTF-8", NULL, &length, NULL);

  if (encoded != NULL)
    return g_bytes_new_take (encoded, length);
  if (g_str_equal (encoding, western) || g_str_equal (encoding, every_byte))
    {
      tactus_losses_add_remark (losses, _ ("Lines with letters that the file’s encoding lacks are "
                                           "written as UTF-8, and the others keep their bytes"));
      return encode_line_by_line (data, size, encoding);
    }
  tactus_losses_add_remark (
      /* Translators: %s is a text encoding, such as Shift_JIS. */
      losses, _ ("The text has letters that %s lacks, so it is written as UTF-8"), encoding);
  return g_bytes_ref (text);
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
