/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/call.h"

/* Runs calls for the window, which must never wait. A command with TACTUS_COMMAND_SLOW runs on a
 * worker thread, on a scratch copy of the session. Any other runs at once, and `done` is then
 * called before the function returns.
 *
 * Both functions copy the call. `slot` is as for tactus_job_start(): it is not NULL while a worker
 * runs, starting again or tactus_job_stop() cancels that run, and `done` is then not called. A NULL
 * `slot` stands for one that belongs to the session. Closing the session cancels every run. */

/* `error` says why the command refused, or is NULL. `outcome` is lent, and may be NULL. */
typedef void (*TactusCallDone) (gpointer owner, const TactusOutcome *outcome, const GError *error);

/* Works out what the call would do, and commits nothing. */
void tactus_call_start_preview (const TactusCall *call, GCancellable **slot, TactusCallDone done,
                                gpointer owner);
/* Commits the call's edit as one undo step. If the song has changed while the worker ran, the edit
 * is dropped and the error says so. */
void tactus_call_start_run (const TactusCall *call, GCancellable **slot, TactusCallDone done,
                            gpointer owner);
