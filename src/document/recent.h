/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The chart files used last. Each is a link in the user's state folder, so that any number of
 * windows and processes can add to the list without a lock, and without waiting for the disk. */
#define TACTUS_MAX_RECENT 12

void tactus_recent_add (const char *path);
void tactus_recent_remove (const char *path);
/* Their paths, latest first. Some may be gone. */
GPtrArray *tactus_recent_list (void);
