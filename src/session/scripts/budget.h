/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#define TACTUS_SCRIPT_MAX_TIME_US (5 * G_TIME_SPAN_SECOND)
#define TACTUS_SCRIPT_MAX_BYTES ((gint64)256 * 1024 * 1024)
/* How many scripts may be running inside each other through editor:run(). */
#define TACTUS_SCRIPT_MAX_DEPTH 8

/* What is left for one run of a script. The scripts that it runs in turn share the same budget. */
typedef struct TactusScriptBudget
{
  gint64 deadline_us; /* On the clock of g_get_monotonic_time(). */
  gint64 bytes_left;
  GCancellable *cancellable; /* Borrowed, or NULL. */
  guint32 seed;              /* For math.random(). */
  int depth;
  gboolean is_out_of_memory;
} TactusScriptBudget;

/* The whole budget for a run that starts now. */
static inline TactusScriptBudget
tactus_script_budget_start (GCancellable *cancellable, guint32 seed)
{
  return (TactusScriptBudget){ g_get_monotonic_time () + TACTUS_SCRIPT_MAX_TIME_US,
                               TACTUS_SCRIPT_MAX_BYTES, cancellable, seed };
}
