/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/fnf/fnf-json.h"

#include "formats/json/json-parser.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/wording.h"

#define MAX_LISTED_NAMES 12

gboolean
tactus_fnf_parse (GBytes *content, TactusProperties **object, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (content, &size);
  gsize length = size;

  while (length > 0 && data[length - 1] != '}')
    length--;

  g_autofree char *text = g_strndup (data, length > 0 ? length : size);
  const char *start = g_str_has_prefix (text, "\xef\xbb\xbf") ? text + 3 : text;
  g_autoptr (TactusProperties) parsed = tactus_json_parse (start, strlen (start), NULL, error);

  if (parsed == NULL)
    return FALSE;
  if (tactus_fnf_get_item (parsed, 0).type != TACTUS_VALUE_MAP)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The file is not a JSON object"));
      return FALSE;
    }
  tactus_properties_assign (object, tactus_fnf_get_item (parsed, 0).items);
  return TRUE;
}

TactusValue
tactus_fnf_get_item (const TactusProperties *list, guint index)
{
  return index < tactus_properties_get_length (list)
             ? tactus_properties_get_item (list, index)->value
             : TACTUS_ABSENT;
}

double
tactus_fnf_to_number (TactusValue value)
{
  if (value.type == TACTUS_VALUE_INTEGER)
    return (double)value.integer;
  return value.type == TACTUS_VALUE_NUMBER && isfinite (value.number) ? value.number : NAN;
}

TactusValue
tactus_fnf_from_number (double number)
{
  return number == floor (number) && fabs (number) < 1e15 ? TACTUS_INTEGER ((gint64)number)
                                                          : TACTUS_NUMBER (number);
}

char *
tactus_fnf_take_text (TactusProperties **object, const char *path)
{
  const char *found = tactus_properties_get_text (*object, path, "");

  /* Empty text stays where it is, since the writer leaves empty values out. */
  if (*found == '\0')
    return NULL;

  char *text = g_strdup (found);

  tactus_properties_set (object, path, TACTUS_ABSENT);
  return text;
}

double
tactus_fnf_take_number (TactusProperties **object, const char *path)
{
  double number = tactus_fnf_to_number (tactus_properties_get (*object, path));

  if (!isnan (number))
    tactus_properties_set (object, path, TACTUS_ABSENT);
  return number;
}

void
tactus_fnf_set_text (TactusProperties **object, const char *path, const char *text)
{
  if (text != NULL && *text != '\0')
    tactus_properties_set (object, path, TACTUS_TEXT (text));
}

void
tactus_fnf_read_cast (TactusProperties **object, const TactusFnfCastPaths *paths, TactusSong *song)
{
  g_autofree char *player = tactus_fnf_take_text (object, paths->player);
  g_autofree char *opponent = tactus_fnf_take_text (object, paths->opponent);
  g_autofree char *girlfriend = tactus_fnf_take_text (object, paths->girlfriend);
  g_autofree char *stage = tactus_fnf_take_text (object, paths->stage);

  /* Without these two properties, the writer would name the usual characters. */
  tactus_properties_set (&song->properties, TACTUS_FNF_VALUE ("player"),
                         TACTUS_TEXT (player != NULL ? player : ""));
  tactus_properties_set (&song->properties, TACTUS_FNF_VALUE ("opponent"),
                         TACTUS_TEXT (opponent != NULL ? opponent : ""));
  tactus_fnf_set_text (&song->properties, TACTUS_FNF_VALUE ("girlfriend"), girlfriend);
  tactus_fnf_set_text (&song->properties, TACTUS_FNF_VALUE ("stage"), stage);
}

void
tactus_fnf_write_cast (TactusProperties **object, const TactusFnfCastPaths *paths,
                       const TactusSong *song)
{
  const TactusProperties *game = tactus_properties_get_map (song->properties, "fnf");

  tactus_fnf_set_text (object, paths->player, tactus_properties_get_text (game, "player", "bf"));
  tactus_fnf_set_text (object, paths->opponent,
                       tactus_properties_get_text (game, "opponent", "dad"));
  tactus_fnf_set_text (object, paths->girlfriend,
                       tactus_properties_get_text (game, "girlfriend", ""));
  tactus_fnf_set_text (object, paths->stage, tactus_properties_get_text (game, "stage", ""));
}

void
tactus_fnf_write_members (TactusJsonWriter *writer, const TactusProperties *members,
                          const char *const *skipped)
{
  for (guint i = 0; i < tactus_properties_get_length (members); i++)
    {
      const TactusProperty *member = tactus_properties_get_item (members, i);

      if (!g_strv_contains (skipped, member->name))
        tactus_json_write_value (writer, member->name, member->value);
    }
}

GBytes *
tactus_fnf_finish (TactusJsonWriter *writer, GError **error)
{
  return tactus_json_writer_check_limits (writer, error) ? tactus_json_writer_finish_bytes (writer)
                                                         : NULL;
}

/* Collects the names of the members that say something about the song. */
static void
list_names (const TactusProperties *members, GPtrArray *names)
{
  static const char *const bookkeeping[] = {
    "version",  "generatedBy",    "timeFormat", "format",      "chartVersion",
    "sections", "sectionLengths", "validScore", "needsVoices", "bpm",
    NULL
  };

  for (guint i = 0; i < tactus_properties_get_length (members); i++)
    {
      const TactusProperty *member = tactus_properties_get_item (members, i);
      TactusValue value = member->value;

      if (value.type == TACTUS_VALUE_MAP)
        list_names (value.items, names);
      else if (names->len < MAX_LISTED_NAMES && !g_strv_contains (bookkeeping, member->name)
               && value.type != TACTUS_VALUE_NULL && tactus_fnf_to_number (value) != 0
               && !(value.type == TACTUS_VALUE_LIST && value.items == NULL)
               && !(value.type == TACTUS_VALUE_TEXT && *value.text == '\0'))
        g_ptr_array_add (names, (char *)member->name);
    }
}

void
tactus_fnf_report_other_data (const TactusProperties *properties, GPtrArray *losses)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  list_names (tactus_properties_get_map (properties, TACTUS_FNF_OTHER), names);
  if (names->len == 0)
    return;

  g_autofree char *list = tactus_wording_join_list ((const char *const *)names->pdata);

  tactus_losses_add (
      /* Translators: %s is a list of names of settings. */
      losses, _ ("Settings that only the game’s other chart format has are left out: %s"), list);
}
