/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

/* Opening songs, charts and recovered work on a worker, into this window or a new one. */

typedef struct
{
  gboolean as_copy; /* Save then asks for a name. */
  gboolean play;    /* Start a playtest once the audio is there. */
  guint chart_index;
} TactusOpenOptions;

void tactus_opening_attach (TactusWindow *window);
void tactus_opening_open (TactusWindow *window, const char *path, TactusOpenOptions options);
void tactus_opening_recover (TactusWindow *window, const char *journal_path);

/* A window that is started with a file has no use for a start page, unless opening fails. Gives a
 * widget that turns into one in that case, or NULL where nothing is being opened. */
GtkWidget *tactus_opening_new_placeholder (TactusWindow *window);
