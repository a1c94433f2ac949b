/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

/* Saving, and the questions that keep work from being lost: on closing, after a failed save, and
 * when the file changes under the editor. */

extern const TactusCommand tactus_saving_commands[];

void tactus_saving_attach (TactusEditor *editor);
/* Closes every window, asking about each that has unsaved work. Cancelling stops it. */
void tactus_saving_quit (GtkApplication *application);
