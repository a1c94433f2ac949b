/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

extern const TactusCommand *const tactus_sync_commands[];

/* Analyses the audio whenever it has loaded, and binds the sync commands. */
void tactus_sync_attach (TactusEditor *editor);
/* Says that the song is new, so that its timing is to be found. */
void tactus_sync_time_new_song (TactusEditor *editor);
/* The top of the Timing page. Made when that is first shown. */
GtkWidget *tactus_sync_panel_new (TactusEditor *editor);
