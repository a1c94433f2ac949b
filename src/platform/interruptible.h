/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Runs work that cannot be trusted to end, on the calling thread, and abandons it when told to.
 *
 * Abandoning is a long jump out of the work, from wherever it is. The work is first given a moment
 * to reach tactus_interruptible_check(). If it does not, a signal interrupts it. So the work must
 * put everything that takes a lock or owns memory, malloc() included, between
 * tactus_interruptible_hold() and tactus_interruptible_release(). */
typedef struct TactusInterruptible TactusInterruptible;

/* `must_stop` is called on another thread, about a hundred times a second. Returns FALSE if the
 * work was abandoned. While it holds, the work may call this function again. */
gboolean tactus_interruptible_run (void (*work) (TactusInterruptible *self, gpointer data),
                                   gboolean (*must_stop) (gpointer data), gpointer data);

/* Abandons the work if it must stop and does not hold. */
void tactus_interruptible_check (TactusInterruptible *self);
/* Makes the next check abandon the work, whatever `must_stop` says. */
void tactus_interruptible_request_stop (TactusInterruptible *self);

/* The work is never abandoned between these two, which may be nested. Releasing also checks. */
void tactus_interruptible_hold (TactusInterruptible *self);
void tactus_interruptible_release (TactusInterruptible *self);
