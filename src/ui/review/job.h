/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* Work on another thread, of which only the latest counts. `data` carries its input and its result,
 * and may be freed on either thread. */
typedef struct
{
  void (*run) (gpointer data, GCancellable *cancellable);
  /* On the main thread, and never after the job was stopped or replaced. */
  void (*done) (gpointer owner, gpointer data);
  GDestroyNotify free_data;
} TactusJobKind;

/* `slot` is a member of `owner`, and is not NULL while its job runs. A job that is there is
 * stopped. The owner stops the slot before it goes. */
void tactus_job_start (GCancellable **slot, const TactusJobKind *kind, gpointer data,
                       gpointer owner);
void tactus_job_stop (GCancellable **slot);
