/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "session/scripts/script-library.h"

extern const TactusCommand *const tactus_scripts_part_commands[];

/* Keeps the library in step with the user's script folder. Each of the application's windows then
 * offers the scripts' commands, and shows a notice while a script is broken. The library must live
 * until the application shuts down. */
void tactus_scripts_part_start (GtkApplication *application, TactusScriptLibrary *library);
