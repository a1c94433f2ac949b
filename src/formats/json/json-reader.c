/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/json/json-reader.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/wording.h"

#define SPACE " \t\r\n"

gboolean
tactus_json_starts_object (GBytes *content)
{
  const char *text = g_bytes_get_data (content, NULL);

  return text != NULL && text[strspn (text, SPACE)] == '{';
}

const char *
tactus_json_peek_member (GBytes *content, const char *name)
{
  g_autofree char *quoted = g_strdup_printf ("\"%s\"", name);
  const char *at = tactus_json_starts_object (content) ? g_bytes_get_data (content, NULL) : "";

  while ((at = strstr (at, quoted)) != NULL)
    {
      at += strlen (quoted);
      at += strspn (at, SPACE);
      if (*at == ':')
        return at + 1 + strspn (at + 1, SPACE);
    }
  return NULL;
}

static void
append_place (GString *place, const TactusJson *json)
{
  if (json->parent == NULL)
    return;
  append_place (place, json->parent);
  if (json->name == NULL)
    g_string_append_printf (place, "[%u]", json->index);
  else
    g_string_append_printf (place, "%s%s", place->len > 0 ? "." : "", json->name);
}

void
tactus_json_fail (const TactusJson *json, const char *name, TactusError code, const char *format,
                  ...)
{
  if (tactus_json_failed (json))
    return;

  g_autoptr (GString) message = g_string_new (NULL);
  TactusJson member = { .parent = json, .name = name };
  va_list arguments;

  append_place (message, name != NULL ? &member : json);
  if (message->len > 0)
    g_string_append (message, ": ");
  va_start (arguments, format);
  g_string_append_vprintf (message, format, arguments);
  va_end (arguments);
  g_set_error_literal (json->error, TACTUS_ERROR, code, message->str);
}

static TactusValue
find_member (const TactusJson *object, const char *name)
{
  TactusValue value = object->value;

  if (name != NULL)
    value = tactus_properties_get (value.type == TACTUS_VALUE_MAP ? value.items : NULL, name);
  return value.type != TACTUS_VALUE_NULL ? value : TACTUS_ABSENT;
}

static TactusJson
expect_type (TactusJson json, TactusJsonType type)
{
  TactusValueType found = json.value.type;
  gboolean is_scalar = found >= TACTUS_VALUE_BOOLEAN && found <= TACTUS_VALUE_TEXT;

  if (found == TACTUS_VALUE_ABSENT
      || type == (is_scalar ? TACTUS_JSON_SCALAR : (TactusJsonType)found))
    return json;
  json.value = TACTUS_ABSENT;
  tactus_json_fail (&json, NULL, TACTUS_ERROR_INVALID, "%s",
                    type == TACTUS_JSON_OBJECT  ? _ ("An object is expected")
                    : type == TACTUS_JSON_ARRAY ? _ ("A list is expected")
                                                : _ ("A single value is expected"));
  return json;
}

TactusJson
tactus_json_get_root (const TactusProperties *parsed, TactusJsonType type, GError **error)
{
  TactusValue root = parsed != NULL ? tactus_properties_get_item (parsed, 0)->value : TACTUS_ABSENT;

  return expect_type ((TactusJson){ root, .error = error }, type);
}

gboolean
tactus_json_has (const TactusJson *object, const char *name)
{
  return find_member (object, name).type != TACTUS_VALUE_ABSENT;
}

gboolean
tactus_json_require (const TactusJson *object, const char *name)
{
  if (tactus_json_has (object, name))
    return TRUE;
  tactus_json_fail (object, name, TACTUS_ERROR_INVALID, _ ("This value is missing"));
  return FALSE;
}

TactusJson
tactus_json_get_object (const TactusJson *object, const char *name)
{
  return expect_type ((TactusJson){ find_member (object, name), object, name, 0, object->error },
                      TACTUS_JSON_OBJECT);
}

TactusJson
tactus_json_get_array (const TactusJson *object, const char *name)
{
  return expect_type ((TactusJson){ find_member (object, name), object, name, 0, object->error },
                      TACTUS_JSON_ARRAY);
}

guint
tactus_json_get_length (const TactusJson *array)
{
  return tactus_json_failed (array) || array->value.type != TACTUS_VALUE_LIST
             ? 0
             : tactus_properties_get_length (array->value.items);
}

TactusJson
tactus_json_get_item (const TactusJson *array, guint index, TactusJsonType type)
{
  TactusValue item = tactus_properties_get_item (array->value.items, index)->value;

  return expect_type ((TactusJson){ item, array, NULL, index, array->error }, type);
}

/* Returns whether the member is there and of that type. An integer is also a number. */
static gboolean
find_scalar (const TactusJson *object, const char *name, TactusValueType type, TactusValue *value)
{
  *value = find_member (object, name);
  if (value->type == type || (value->type == TACTUS_VALUE_INTEGER && type == TACTUS_VALUE_NUMBER))
    return TRUE;
  if (value->type != TACTUS_VALUE_ABSENT)
    tactus_json_fail (object, name, TACTUS_ERROR_INVALID, "%s",
                      type == TACTUS_VALUE_NUMBER ? _ ("A number is expected")
                      : type == TACTUS_VALUE_TEXT ? _ ("Text is expected")
                                                  : _ ("“true” or “false” is expected"));
  return FALSE;
}

double
tactus_json_get_number (const TactusJson *object, const char *name, double min, double max,
                        double fallback)
{
  TactusValue value;

  if (!find_scalar (object, name, TACTUS_VALUE_NUMBER, &value))
    return fallback;

  double number = value.type == TACTUS_VALUE_INTEGER ? (double)value.integer : value.number;

  if (!isfinite (number))
    tactus_json_fail (object, name, TACTUS_ERROR_LIMIT, _ ("The number is not finite"));
  else if (number < min || number > max)
    tactus_json_fail (object, name, TACTUS_ERROR_LIMIT,
                      /* Translators: a number in a file, then the lowest and highest allowed. */
                      _ ("%.10g is outside the limit of %.10g to %.10g"), number, min, max);
  else
    return number;
  return fallback;
}

gint64
tactus_json_get_integer (const TactusJson *object, const char *name, gint64 min, gint64 max,
                         gint64 fallback)
{
  TactusValue value = find_member (object, name);

  if (value.type == TACTUS_VALUE_INTEGER && value.integer >= min && value.integer <= max)
    return value.integer;

  /* G_MAXINT64 as a double is one too many to convert back. */
  double number = tactus_json_get_number (object, name, (double)min,
                                          fmin ((double)max, nextafter (0x1p63, 0)), NAN);

  if (isfinite (number) && number != floor (number))
    tactus_json_fail (object, name, TACTUS_ERROR_INVALID, _ ("A whole number is expected"));
  return number == floor (number) ? (gint64)number : fallback;
}

gboolean
tactus_json_get_boolean (const TactusJson *object, const char *name, gboolean fallback)
{
  TactusValue value;

  return find_scalar (object, name, TACTUS_VALUE_BOOLEAN, &value) ? value.boolean : fallback;
}

const char *
tactus_json_get_string (const TactusJson *object, const char *name, const char *fallback)
{
  TactusValue value;

  return find_scalar (object, name, TACTUS_VALUE_TEXT, &value) && *value.text != '\0' ? value.text
                                                                                      : fallback;
}

int
tactus_json_get_choice (const TactusJson *object, const char *name, const char *const *words,
                        int fallback)
{
  const char *word = tactus_json_get_string (object, name, NULL);

  if (word == NULL)
    return fallback;
  for (int i = 0; words[i] != NULL; i++)
    if (g_ascii_strcasecmp (word, words[i]) == 0)
      return i;

  g_autofree char *choices = tactus_wording_join_list (words);
  g_autofree char *start = g_utf8_substring (word, 0, MIN (g_utf8_strlen (word, -1), 40));

  tactus_json_fail (object, name, TACTUS_ERROR_INVALID, _ ("“%s” is not one of: %s"), start,
                    choices);
  return fallback;
}

TactusProperties *
tactus_json_dup_unknown (const TactusJson *object, const char *const *known)
{
  const TactusProperties *members =
      object->value.type == TACTUS_VALUE_MAP ? object->value.items : NULL;
  g_auto (TactusPropertiesBuilder) unknown = { 0 };

  for (guint i = 0; i < tactus_properties_get_length (members); i++)
    {
      const TactusProperty *member = tactus_properties_get_item (members, i);

      if (!g_strv_contains (known, member->name))
        tactus_properties_builder_add (&unknown, member->name, member->value);
    }
  return tactus_properties_builder_finish (&unknown);
}

TactusSong *
tactus_json_read_song (GBytes *content, const TactusJsonNoteLists *note_lists,
                       TactusSong *(*read) (const TactusJson *root,
                                            const TactusReadOptions *options, GPtrArray *losses),
                       const TactusReadOptions *options, GPtrArray *losses, GError **error)
{
  g_autoptr (TactusProperties) parsed = tactus_json_parse (
      g_bytes_get_data (content, NULL), g_bytes_get_size (content), note_lists, error);
  GError *cause = NULL;

  if (parsed == NULL)
    return NULL;

  TactusJson root = tactus_json_get_root (parsed, TACTUS_JSON_OBJECT, &cause);
  TactusSong *song = read (&root, options, losses);

  if (cause != NULL)
    g_propagate_error (error, cause);
  return song;
}
