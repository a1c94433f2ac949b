/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "cli/command.h"
#include "cli/script-loading.h"
#include "formats/json/json-writer.h"
#include "session/commands/built-in.h"

static void
write_parameter (TactusJsonWriter *json, const TactusField *field)
{
  g_autoptr (GVariant) value = tactus_field_dup_default (field);

  tactus_json_begin_object (json, NULL, TACTUS_JSON_INLINE);
  tactus_json_write_string (json, "name", field->name);
  tactus_json_write_string (json, "type", tactus_field_type_get_name (field->type));
  if (field->type == TACTUS_FIELD_INTEGER)
    tactus_json_write_integer (json, "default", g_variant_get_int64 (value));
  else if (field->type == TACTUS_FIELD_NUMBER)
    tactus_json_write_number (json, "default", g_variant_get_double (value));
  else if (field->type == TACTUS_FIELD_BOOLEAN)
    tactus_json_write_boolean (json, "default", g_variant_get_boolean (value));
  else
    tactus_json_write_string (json, "default", g_variant_get_string (value, NULL));
  if (field->min < field->max)
    {
      tactus_json_write_number (json, "min", field->min);
      tactus_json_write_number (json, "max", field->max);
    }
  if (field->choices != NULL)
    {
      tactus_json_begin_array (json, "choices", TACTUS_JSON_INLINE);
      for (const TactusFieldChoice *choice = field->choices; choice->name != NULL; choice++)
        tactus_json_write_string (json, NULL, choice->name);
      tactus_json_end_array (json);
    }
  tactus_json_end_object (json);
}

static void
print_json (const GPtrArray *commands)
{
  g_auto (TactusJsonWriter) json = { 0 };

  tactus_json_begin_object (&json, NULL, TACTUS_JSON_LINES);
  tactus_json_begin_array (&json, "commands", TACTUS_JSON_LINES);
  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = commands->pdata[i];

      tactus_json_begin_object (&json, NULL, TACTUS_JSON_INLINE);
      tactus_json_write_string (&json, "name", command->name);
      tactus_json_write_string (&json, "label", tactus_command_get_label (command));
      tactus_json_begin_array (&json, "parameters", TACTUS_JSON_INLINE);
      for (const TactusField *field = command->parameters; field != NULL && field->name != NULL;
           field++)
        write_parameter (&json, field);
      tactus_json_end_array (&json);
      tactus_json_end_object (&json);
    }
  tactus_json_end_array (&json);
  tactus_json_end_object (&json);

  g_autofree char *text = tactus_json_writer_finish (&json);

  fputs (text, stdout);
}

static void
print_command (const TactusCommand *command)
{
  g_autoptr (GString) line = g_string_new (NULL);

  g_string_printf (line, "%-23s %s", command->name, tactus_command_get_label (command));
  for (const TactusField *field = command->parameters; field != NULL && field->name != NULL;
       field++)
    {
      g_string_append_printf (line, "  %s=", field->name);
      for (const TactusFieldChoice *choice = field->choices; choice != NULL && choice->name != NULL;
           choice++)
        g_string_append_printf (line, "%s%s", choice > field->choices ? "|" : "", choice->name);
      if (field->choices == NULL)
        g_string_append_printf (line, "<%s>", tactus_field_type_get_name (field->type));
    }
  g_print ("%s\n", line->str);
}

static TactusCliStatus
run (GStrv arguments, GError **error)
{
  gboolean as_json = FALSE;
  g_auto (GStrv) scripts = NULL;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, N_ ("Print JSON") },
    TACTUS_CLI_SCRIPT_ENTRY (&scripts),
    { NULL },
  };
  g_auto (GStrv) operands =
      tactus_cli_parse (&tactus_cli_commands, arguments, entries, 0, 0, error);
  g_autoptr (TactusRegistry) registry = tactus_registry_new ();
  g_autoptr (GPtrArray) commands = g_ptr_array_new ();

  tactus_registry_add_built_in (registry);
  if (operands == NULL || !tactus_cli_load_scripts (registry, scripts, error))
    return TACTUS_CLI_FAILED;
  for (guint i = 0; i < registry->commands->len; i++)
    if (((const TactusCommand *)registry->commands->pdata[i])->run != NULL)
      g_ptr_array_add (commands, registry->commands->pdata[i]);
  if (as_json)
    print_json (commands);
  for (guint i = 0; !as_json && i < commands->len; i++)
    print_command (commands->pdata[i]);
  return TACTUS_CLI_DONE;
}

const TactusCliCommand tactus_cli_commands = { "commands", NULL,
                                               N_ ("List the editing commands that “run” takes"),
                                               run };
