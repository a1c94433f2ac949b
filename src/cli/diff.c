/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "cli/command.h"

static TactusCliStatus
run (GStrv arguments, GError **error)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                       "This command is not available");
  return TACTUS_CLI_FAILED;
}

const TactusCliCommand tactus_cli_diff = { "diff", "FILE", "Not available", run };
