/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "cli/command.h"

#include <glib/gi18n.h>

GStrv
tactus_cli_parse (const TactusCliCommand *command, GStrv arguments, const GOptionEntry *entries,
                  guint min_operands, guint max_operands, GError **error)
{
  const char *usage = command->operands != NULL ? _ (command->operands) : "";
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_auto (GStrv) rest = g_strdupv (arguments);
  g_auto (GStrv) operands = NULL;
  const GOptionEntry operand_entries[] = {
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL },
    { NULL },
  };

  g_option_context_set_summary (context, _ (command->summary));
  g_option_context_add_main_entries (context, operand_entries, GETTEXT_PACKAGE);
  if (entries != NULL)
    g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv (context, &rest, error))
    return NULL;

  guint n_operands = operands != NULL ? g_strv_length (operands) : 0;

  if (n_operands < min_operands || n_operands > max_operands)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   /* Translators: a command's name, then what it takes, such as "IN OUT". */
                   _ ("Usage: tactus-cli %s [OPTION…] %s"), command->name, usage);
      return NULL;
    }
  return operands != NULL ? g_steal_pointer (&operands) : g_new0 (char *, 1);
}

gboolean
tactus_cli_parse_number (const char *option, const char *text, double min, double max,
                         double *value, GError **error)
{
  if (text == NULL)
    return TRUE;

  char *end;
  double number = g_ascii_strtod (text, &end);
  char min_text[G_ASCII_DTOSTR_BUF_SIZE], max_text[G_ASCII_DTOSTR_BUF_SIZE];

  if (end != text && *end == '\0' && number >= min && number <= max)
    {
      *value = number;
      return TRUE;
    }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               /* Translators: an option such as --bpm, its two limits, and what was typed. */
               _ ("%s takes a number from %s to %s, not “%s”"), option,
               g_ascii_formatd (min_text, sizeof min_text, "%.10g", min),
               g_ascii_formatd (max_text, sizeof max_text, "%.10g", max), text);
  return FALSE;
}

gboolean
tactus_cli_parse_whole (const char *option, const char *text, guint min, guint max, guint *value,
                        GError **error)
{
  double number = *value;

  if (!tactus_cli_parse_number (option, text, min, max, &number, error))
    return FALSE;
  *value = (guint)number;
  if (*value != number)
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 /* Translators: an option such as --lanes, then what was typed. */
                 _ ("%s takes a whole number, not “%s”"), option, text);
  return *value == number;
}

void
tactus_cli_warn (const char *message)
{
  /* Translators: %s is a sentence that says what is wrong. */
  g_printerr (_ ("Warning: %s\n"), message);
}
