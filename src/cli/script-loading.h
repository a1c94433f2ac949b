/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib/gi18n.h>

#include "session/registry.h"

/* The option --script, which may be given several times. `paths` points to a GStrv. */
#define TACTUS_CLI_SCRIPT_ENTRY(paths)                                                             \
  { "script",   0, 0, G_OPTION_ARG_FILENAME_ARRAY, paths, N_ ("Add the commands of a Lua script"), \
    N_ ("FILE") }

/* Adds the commands of the shipped scripts, the user's script folder and `paths`, which may be
 * NULL. A broken script in the folder only gets a warning, but one of `paths` is an error. */
gboolean tactus_cli_load_scripts (TactusRegistry *registry, GStrv paths, GError **error);
