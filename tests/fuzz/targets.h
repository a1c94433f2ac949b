/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A target is a format's name, or "replay", "clipboard" or "journal". */

/* Every target in turn, then NULL. */
const char *fuzz_get_target (guint index);

/* Aborts unless the input is either refused with a message, or read, written and read again.
 * Returns whether it was read. */
gboolean fuzz_run (const char *target, const guint8 *data, gsize size);
