/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/driver.h"

/* A copy of the sample song in a new temporary folder. Gives the chart's path. */
char *tour_copy_sample (void);

/* Shows every screen that a command or a menu button leads to, and calls `visit` with its window
 * and a name for it. File choosers are GTK's own, and are passed over. */
void tour_every_screen (void (*visit) (GtkWidget *window, const char *place));
