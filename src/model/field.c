/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/field.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/notation.h"
#include "model/wording.h"

#define USUAL_DECIMALS 6
/* Above this, a double no longer holds every whole number. */
#define LARGEST_INTEGER 9007199254740991.0

const char *
tactus_field_type_get_name (TactusFieldType type)
{
  static const char *const names[] = { "integer", "number", "boolean", "text",
                                       "choice",  "color",  "file" };

  return names[type];
}

static const char *
translate (const char *context, const char *label)
{
  return context != NULL ? g_dpgettext2 (NULL, context, label) : _ (label);
}

const char *
tactus_field_get_label (const TactusField *field)
{
  return translate (field->context, field->label);
}

const char *
tactus_field_get_hint (const TactusField *field)
{
  if (field->hint == NULL)
    return NULL;

  /* A profile's hints have the context of its labels, and those in the code have none. */
  const char *in_context = translate (field->context, field->hint);

  return in_context != field->hint ? in_context : _ (field->hint);
}

const char *
tactus_field_choice_get_label (const TactusFieldChoice *choice)
{
  return choice->label != NULL ? translate (choice->context, choice->label) : choice->name;
}

const TactusField *
tactus_fields_find (const TactusField *fields, const char *name)
{
  for (const TactusField *field = fields; field != NULL && field->name != NULL; field++)
    if (g_str_equal (field->name, name))
      return field;
  return NULL;
}

int
tactus_field_find_choice (const TactusField *field, const char *name)
{
  for (int i = 0; field->choices[i].name != NULL; i++)
    if (g_str_equal (field->choices[i].name, name))
      return i;
  return -1;
}

static GVariant *
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, message);
  return NULL;
}

static char *
format_number (const TactusField *field, double number)
{
  if (field->notation == TACTUS_FIELD_TIME)
    return tactus_notation_format_time (number, 3);
  return tactus_notation_format_number (number,
                                        field->decimals > 0 ? field->decimals : USUAL_DECIMALS);
}

static char *
ask_for_number (const TactusField *field)
{
  gboolean is_integer = field->type == TACTUS_FIELD_INTEGER;

  if (field->min == field->max)
    return g_strdup (is_integer ? _ ("Enter a whole number") : _ ("Enter a number"));

  g_autofree char *min = format_number (field, field->min),
                  *max = format_number (field, field->max);

  /* Translators: the lowest and the highest number that is allowed. */
  return is_integer ? g_strdup_printf (_ ("Enter a whole number from %s to %s"), min, max)
                    /* Translators: the lowest and the highest number that is allowed. */
                    : g_strdup_printf (_ ("Enter a number from %s to %s"), min, max);
}

static GVariant *
parse_number (const TactusField *field, const char *text, GError **error)
{
  gboolean is_time = field->notation == TACTUS_FIELD_TIME;
  double number = 0;
  gboolean is_read =
      (is_time ? tactus_notation_parse_time : tactus_notation_parse_number) (text, &number);

  if (is_time && !is_read)
    return refuse (error, _ ("Enter a time such as 1:23.5"));
  if (is_read && (field->min == field->max || (number >= field->min && number <= field->max)))
    {
      if (field->type == TACTUS_FIELD_NUMBER)
        return g_variant_new_double (number);
      if (number == floor (number) && fabs (number) <= LARGEST_INTEGER)
        return g_variant_new_int64 ((gint64)number);
    }

  g_autofree char *message = ask_for_number (field);

  return refuse (error, message);
}

static GVariant *
parse_boolean (const char *text, GError **error)
{
  static const char *const words[] = { "false", "true", "no", "yes", "0", "1" };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return g_variant_new_boolean (i % 2 == 1);
  /* Translators: keep the words "true" and "false" as they are. */
  return refuse (error, _ ("Enter true or false"));
}

static GVariant *
parse_choice (const TactusField *field, const char *text, GError **error)
{
  if (tactus_field_find_choice (field, text) >= 0)
    return g_variant_new_string (text);

  g_autoptr (GString) names = g_string_new (NULL);

  for (const TactusFieldChoice *choice = field->choices; choice->name != NULL; choice++)
    tactus_wording_add_to_list (names, "%s", choice->name);
  /* Translators: %s is a list of words. */
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("Enter one of these: %s"), names->str);
  return NULL;
}

static GVariant *
parse_value (const TactusField *field, const char *text, GError **error)
{
  if (!g_utf8_validate (text, -1, NULL))
    return refuse (error, _ ("The text is not valid UTF-8"));
  switch (field->type)
    {
    case TACTUS_FIELD_INTEGER:
    case TACTUS_FIELD_NUMBER:
      return parse_number (field, text, error);
    case TACTUS_FIELD_BOOLEAN:
      return parse_boolean (text, error);
    case TACTUS_FIELD_CHOICE:
      return parse_choice (field, text, error);
    case TACTUS_FIELD_COLOR:
      if (!g_regex_match_simple ("\\A#[0-9a-fA-F]{6}\\z", text, 0, 0))
        return refuse (error, _ ("Enter a color such as #ff8800"));
      return g_variant_new_take_string (g_ascii_strdown (text, -1));
    default:
      return g_variant_new_string (text);
    }
}

GVariant *
tactus_field_parse (const TactusField *field, const char *text, GError **error)
{
  GVariant *value = parse_value (field, text, error);

  return value != NULL ? g_variant_ref_sink (value) : NULL;
}

GVariant *
tactus_field_dup_default (const TactusField *field)
{
  static const char *const zeros[] = { "0", "0", "false", "", NULL, "#000000", "" };

  const char *zero =
      field->type == TACTUS_FIELD_CHOICE ? field->choices[0].name : zeros[field->type];

  const char *text = field->default_text != NULL ? field->default_text : zero;

  if (field->type == TACTUS_FIELD_INTEGER)
    return g_variant_ref_sink (g_variant_new_int64 ((gint64)g_ascii_strtod (text, NULL)));
  if (field->type == TACTUS_FIELD_NUMBER)
    return g_variant_ref_sink (g_variant_new_double (g_ascii_strtod (text, NULL)));
  return tactus_field_parse (field, text, NULL);
}

char *
tactus_field_format (const TactusField *field, GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_STRING))
    return g_variant_dup_string (value, NULL);
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_DOUBLE))
    return format_number (field, g_variant_get_double (value));
  return g_variant_print (value, FALSE);
}
