/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

#include "cli/command.h"
#include "document/locations.h"
#include "platform/process.h"
#include "platform/utf8-locale.h"

static const TactusCliCommand *const commands[] = {
  &tactus_cli_info, &tactus_cli_convert,  &tactus_cli_play,     &tactus_cli_render,
  &tactus_cli_sync, &tactus_cli_new,      &tactus_cli_check,    &tactus_cli_draft,
  &tactus_cli_diff, &tactus_cli_profiles, &tactus_cli_commands, &tactus_cli_run,
};

static void
print_help (void)
{
  g_print ("%s\n\n", _ ("Usage: tactus-cli COMMAND [OPTION…] FILE…"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    g_print ("  %-8s %s\n", commands[i]->name, _ (commands[i]->summary));
  g_print ("\n%s\n", _ ("“tactus-cli COMMAND --help” lists a command’s options."));
}

static TactusCliStatus
run (GStrv arguments, GError **error)
{
  const char *name = arguments[0];

  if (name == NULL)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("Name a command; “tactus-cli --help” lists them"));
      return TACTUS_CLI_FAILED;
    }
  if (g_str_equal (name, "--help") || g_str_equal (name, "-h"))
    {
      print_help ();
      return TACTUS_CLI_DONE;
    }
  if (g_str_equal (name, "--version"))
    {
      g_print ("tactus-cli %s\n", TACTUS_VERSION);
      return TACTUS_CLI_DONE;
    }
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i]->name))
      {
        g_autofree char *program = g_strconcat ("tactus-cli ", name, NULL);

        g_set_prgname (program);
        return commands[i]->run (arguments, error);
      }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               /* Translators: %s is what was typed. */
               _ ("There is no command “%s”; “tactus-cli --help” lists them"), name);
  return TACTUS_CLI_FAILED;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  tactus_process_survive_file_size_limit ();
  tactus_location_bind_translations ();
  tactus_utf8_locale_replace_plain (LC_CTYPE);

  TactusCliStatus status = run (argv + MIN (argc, 1), &error);

  if (error == NULL && (fflush (stdout) != 0 || ferror (stdout)))
    {
      /* Translators: %s is the cause. */
      g_set_error (&error, G_FILE_ERROR, G_FILE_ERROR_IO, _ ("Could not write the result: %s"),
                   g_strerror (errno));
      status = TACTUS_CLI_FAILED;
    }
  if (error != NULL)
    g_printerr ("tactus-cli: %s\n", error->message);
  return (int)status;
}
