/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "session/registry.h"

/* The scripts whose commands are in a registry. They come from three places: those that ship with
 * Tactus, the user's script folder, and files that the user names. Where two have a command of one
 * name, the later place wins. No script can replace a built-in command. */
typedef struct TactusScriptLibrary TactusScriptLibrary;

/* The user's script folder, which need not exist. */
char *tactus_scripts_dup_user_folder (void);

/* Adds the shipped scripts to the registry, which must have all of its built-in commands and must
 * outlive the library. */
TactusScriptLibrary *tactus_script_library_new (TactusRegistry *registry);
void tactus_script_library_free (TactusScriptLibrary *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusScriptLibrary, tactus_script_library_free)

/* These two block for as long as the scripts take to load. A broken script in the folder is left
 * out, and is listed among the problems. */
void tactus_script_library_load_user_folder (TactusScriptLibrary *library);
gboolean tactus_script_library_load_file (TactusScriptLibrary *library, const char *path,
                                          GError **error);

/* Loads the user's folder on a worker, now and whenever a file in it changes. After each time,
 * `on_loaded` is called on the main thread. Call it again once the folder has been created. */
void tactus_script_library_watch (TactusScriptLibrary *library, void (*on_loaded) (gpointer data),
                                  gpointer data);

/* Lends a message for each script that failed to load, and each command whose name was taken. */
const GPtrArray *tactus_script_library_get_problems (const TactusScriptLibrary *library);
