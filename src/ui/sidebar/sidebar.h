/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

extern const TactusCommand tactus_song_page_commands[];

/* Goes in a scrolled window, 280 px wide. */
GtkWidget *tactus_song_page_new (TactusEditor *editor);
/* Made when first shown, with the sync panel at its top. It does its own scrolling. */
GtkWidget *tactus_timing_page_new (TactusEditor *editor, GtkWidget *sync_panel);
