/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/json/json-writer.h"

#include "formats/json/json-parser.h"

#include <math.h>
#include <string.h>

#define MILLION 1000000

void
tactus_json_writer_clear (TactusJsonWriter *writer)
{
  if (writer->text != NULL)
    g_string_free (writer->text, TRUE);
  *writer = (TactusJsonWriter){ 0 };
}

gboolean
tactus_json_writer_check_limits (const TactusJsonWriter *writer, GError **error)
{
  return tactus_json_check_limits (writer->greatest_depth, writer->n_values, error);
}

char *
tactus_json_writer_finish (TactusJsonWriter *writer)
{
  g_return_val_if_fail (writer->text != NULL && writer->depth == 0, NULL);

  GString *text = g_steal_pointer (&writer->text);

  tactus_json_writer_clear (writer);
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

GBytes *
tactus_json_writer_finish_bytes (TactusJsonWriter *writer)
{
  char *text = tactus_json_writer_finish (writer);

  return g_bytes_new_take (text, strlen (text));
}

static void
append_quoted (GString *out, const char *text)
{
  g_autofree char *repaired =
      g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  g_string_append_c (out, '"');
  for (const char *c = repaired != NULL ? repaired : text; *c != '\0'; c++)
    if (*c == '"' || *c == '\\' || *c == '\n')
      g_string_append (out, *c == '"' ? "\\\"" : *c == '\n' ? "\\n" : "\\\\");
    else if ((guchar)*c < 0x20)
      g_string_append_printf (out, "\\u%04x", (guint)*c);
    else
      g_string_append_c (out, *c);
  g_string_append_c (out, '"');
}

static void
break_line (TactusJsonWriter *writer)
{
  g_string_append_c (writer->text, '\n');
  for (guint i = 0; i < 2 * writer->depth; i++)
    g_string_append_c (writer->text, ' ');
}

/* Writes what goes before a value, and lends the text to append it to. */
static GString *
begin_item (TactusJsonWriter *writer, const char *name)
{
  if (writer->text == NULL)
    writer->text = g_string_new (NULL);
  if (writer->has_item)
    g_string_append_c (writer->text, ',');
  if (writer->inline_depth == 0 && writer->depth > 0)
    break_line (writer);
  else if (writer->has_item)
    g_string_append_c (writer->text, ' ');
  writer->has_item = TRUE;
  writer->n_values++;
  if (name != NULL)
    {
      append_quoted (writer->text, name);
      g_string_append_len (writer->text, ": ", 2);
    }
  return writer->text;
}

static void
begin_container (TactusJsonWriter *writer, const char *name, TactusJsonLayout layout, char bracket)
{
  g_string_append_c (begin_item (writer, name), bracket);
  writer->depth++;
  writer->greatest_depth = MAX (writer->greatest_depth, writer->depth);
  writer->has_item = FALSE;
  if (layout == TACTUS_JSON_INLINE && writer->inline_depth == 0)
    writer->inline_depth = writer->depth;
}

static void
end_container (TactusJsonWriter *writer, char bracket)
{
  g_return_if_fail (writer->depth > 0);

  writer->depth--;
  if (writer->inline_depth == 0 && writer->has_item)
    break_line (writer);
  if (writer->inline_depth > writer->depth)
    writer->inline_depth = 0;
  g_string_append_c (writer->text, bracket);
  writer->has_item = TRUE;
}

void
tactus_json_begin_object (TactusJsonWriter *writer, const char *name, TactusJsonLayout layout)
{
  begin_container (writer, name, layout, '{');
}

void
tactus_json_end_object (TactusJsonWriter *writer)
{
  end_container (writer, '}');
}

void
tactus_json_begin_array (TactusJsonWriter *writer, const char *name, TactusJsonLayout layout)
{
  begin_container (writer, name, layout, '[');
}

void
tactus_json_end_array (TactusJsonWriter *writer)
{
  end_container (writer, ']');
}

void
tactus_json_write_string (TactusJsonWriter *writer, const char *name, const char *text)
{
  if (text != NULL)
    append_quoted (begin_item (writer, name), text);
  else
    g_string_append (begin_item (writer, name), "null");
}

void
tactus_json_write_boolean (TactusJsonWriter *writer, const char *name, gboolean value)
{
  g_string_append (begin_item (writer, name), value ? "true" : "false");
}

/* Appends `value` with a decimal point before its last `n_decimals` digits, and no trailing zeros.
 * A large chart is mostly such numbers, and printf() takes several times as long. */
static void
append_fixed (GString *out, gint64 value, int n_decimals)
{
  char digits[24];
  char *end = digits + sizeof digits, *at = end;
  guint64 rest = value < 0 ? -(guint64)value : (guint64)value;

  for (; n_decimals > 0; n_decimals--, rest /= 10)
    if (at < end || rest % 10 != 0)
      *--at = (char)('0' + rest % 10);
  if (at < end)
    *--at = '.';
  do
    *--at = (char)('0' + rest % 10);
  while ((rest /= 10) > 0);
  if (value < 0)
    *--at = '-';
  g_string_append_len (out, at, end - at);
}

void
tactus_json_write_integer (TactusJsonWriter *writer, const char *name, gint64 value)
{
  append_fixed (begin_item (writer, name), value, 0);
}

/* Lends the text of the number that was written. */
static const char *
write_exact (TactusJsonWriter *writer, const char *name, double value)
{
  static const char *const precisions[] = { "%.15g", "%.16g", "%.17g" };
  char text[G_ASCII_DTOSTR_BUF_SIZE] = "null";

  /* Adding 0 turns -0 into 0, which is what it would read back as. */
  for (guint i = 0; isfinite (value) && i < G_N_ELEMENTS (precisions); i++)
    if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, precisions[i], value + 0.0), NULL)
        == value)
      break;

  GString *out = g_string_append (begin_item (writer, name), text);

  return out->str + out->len - strlen (text);
}

void
tactus_json_write_number (TactusJsonWriter *writer, const char *name, double value)
{
  write_exact (writer, name, value);
}

void
tactus_json_write_rounded (TactusJsonWriter *writer, const char *name, double value)
{
  if (fabs (value) < 1e9)
    append_fixed (begin_item (writer, name), llround (value * MILLION), 6);
  else
    tactus_json_write_number (writer, name, value);
}

void
tactus_json_write_beats (TactusJsonWriter *writer, const char *name, gint64 ticks)
{
  gint64 millionths = ticks / TACTUS_TICKS_PER_BEAT * MILLION
                      + llround (tactus_ticks_to_beats (ticks % TACTUS_TICKS_PER_BEAT) * MILLION);

  append_fixed (begin_item (writer, name), millionths, 6);
}

void
tactus_json_write_seconds (TactusJsonWriter *writer, const char *name, gint64 time_us)
{
  append_fixed (begin_item (writer, name), time_us, 6);
}

/* A real number stays one, since its reader may care: 4.0 is not written as 4. */
static void
write_real (TactusJsonWriter *writer, const char *name, double value)
{
  if (isinf (value))
    g_string_append (begin_item (writer, name), value < 0 ? "-1e999" : "1e999");
  else if (strpbrk (write_exact (writer, name, value), ".e") == NULL)
    g_string_append (writer->text, ".0");
}

void
tactus_json_write_value (TactusJsonWriter *writer, const char *name, TactusValue value)
{
  gboolean is_map = value.type == TACTUS_VALUE_MAP;

  if (is_map || value.type == TACTUS_VALUE_LIST)
    {
      begin_container (writer, name, TACTUS_JSON_INLINE, is_map ? '{' : '[');
      tactus_json_write_properties (writer, value.items, NULL);
      end_container (writer, is_map ? '}' : ']');
    }
  else if (value.type == TACTUS_VALUE_INTEGER)
    tactus_json_write_integer (writer, name, value.integer);
  else if (value.type == TACTUS_VALUE_NUMBER)
    write_real (writer, name, value.number);
  else if (value.type == TACTUS_VALUE_BOOLEAN)
    tactus_json_write_boolean (writer, name, value.boolean);
  else
    tactus_json_write_string (writer, name, value.type == TACTUS_VALUE_TEXT ? value.text : NULL);
}

void
tactus_json_write_properties (TactusJsonWriter *writer, const TactusProperties *properties,
                              const char *const *skipped)
{
  guint inline_depth = writer->inline_depth;

  for (guint i = 0; i < tactus_properties_get_length (properties); i++)
    {
      const TactusProperty *item = tactus_properties_get_item (properties, i);

      if (skipped != NULL && g_strv_contains (skipped, item->name))
        continue;
      tactus_json_write_value (writer, item->name, item->value);
      if (writer->inline_depth == 0)
        writer->inline_depth = writer->depth;
    }
  writer->inline_depth = inline_depth;
}
