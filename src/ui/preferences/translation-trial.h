/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Try a Translation: shows the running program with a translator's own file, and again whenever
 * that file is saved. Each time, the windows are replaced by new ones that show the same songs. A
 * process has one language, so it has at most one trial. */

/* Starts to try a .po or .mo file, in place of any other. If the file has a fault, a notice in each
 * window gives its line, and the last good version stays in use. */
void tactus_translation_trial_start (const char *path);
/* Goes back to the usual language. */
void tactus_translation_trial_stop (void);
gboolean tactus_translation_trial_is_running (void);
