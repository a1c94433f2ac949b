/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Makes the C library, on this thread only, write numbers with a decimal point and order text by
 * its bytes, whatever the user's locale is. Messages are still translated. Pass the result to
 * tactus_plain_locale_end() to undo it. */
gpointer tactus_plain_locale_begin (void);
void tactus_plain_locale_end (gpointer previous);
