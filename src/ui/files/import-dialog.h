/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/widgets/window.h"

/* Shows how the chart file at `path` will be read, and lets the user change that. It then opens as
 * a song of its own, or, with `into`, adds its difficulties to that session's song. */
void tactus_import_dialog_present (TactusWindow *window, const char *path, TactusSession *into);
/* The same for the file that the session's song was opened from. The song is then replaced in its
 * own window, as an undo step, because two windows must not save to one file. */
void tactus_import_dialog_present_again (TactusSession *session, const char *path);
