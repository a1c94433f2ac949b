/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/call-job.h"

#include <glib/gi18n.h>

#include "document/job.h"
#include "session/scratch-session.h"

#define SLOT_KEY "tactus-call-slot"

typedef struct
{
  /* Not a reference, because the job may be freed on the worker and the session must not be. It is
   * valid in finish(), since closing the session cancels the job. */
  TactusSession *session;
  TactusSong *song; /* The session's, when the job began. */
  guint chart_id;
  gboolean commits;
  TactusCallDone done;

  TactusCall *call; /* On a scratch session. */
  TactusOutcome *outcome;
  GError *error;
} CallJob;

static void
free_job (gpointer data)
{
  CallJob *job = data;

  tactus_song_unref (job->song);
  tactus_call_free (job->call);
  g_clear_pointer (&job->outcome, tactus_outcome_free);
  g_clear_error (&job->error);
  g_free (job);
}

static void
run_on_worker (gpointer data, GCancellable *cancellable)
{
  CallJob *job = data;

  job->call->cancellable = cancellable;
  tactus_call_try (job->call, &job->outcome, &job->error);
}

static void
finish (gpointer owner, gpointer data)
{
  CallJob *job = data;
  TactusTarget now = tactus_session_get_target (job->session);

  if (job->error == NULL && (now.song != job->song || now.chart_id != job->chart_id))
    {
      g_clear_pointer (&job->outcome, tactus_outcome_free);
      g_set_error (&job->error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                   /* Translators: %s is the label of a command, such as "Stream". */
                   _ ("The chart changed while “%s” was running, so it was not applied"),
                   job->call->undo_label);
    }
  if (job->error == NULL && job->commits)
    {
      g_autoptr (TactusCall) call = tactus_call_copy (job->call, job->session);

      tactus_call_prepare (call);
      tactus_call_commit (call, job->outcome);
    }
  job->done (owner, job->outcome, job->error);
}

static void
run_at_once (const TactusCall *call, gboolean commits, TactusCallDone done, gpointer owner)
{
  g_autoptr (TactusCall) copy = tactus_call_copy (call, call->session);
  g_autoptr (TactusOutcome) outcome = NULL;
  g_autoptr (GError) error = NULL;

  if (commits)
    tactus_call_run (copy, &error);
  else
    tactus_call_try (copy, &outcome, &error);
  done (owner, outcome, error);
}

static void
free_slot (gpointer slot)
{
  tactus_job_stop (slot);
  g_free (slot);
}

/* Without one slot for all, holding down the key of a slow command would fill GLib's pool of
 * workers, and saving would have to wait for them. */
static GCancellable **
get_sessions_slot (TactusSession *session)
{
  if (g_object_get_data (G_OBJECT (session), SLOT_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (session), SLOT_KEY, g_new0 (GCancellable *, 1), free_slot);
  return g_object_get_data (G_OBJECT (session), SLOT_KEY);
}

static void
start (const TactusCall *call, gboolean commits, GCancellable **slot, TactusCallDone done,
       gpointer owner)
{
  static const TactusJobKind kind = { run_on_worker, finish, free_job };

  if ((call->command->flags & TACTUS_COMMAND_SLOW) == 0)
    {
      run_at_once (call, commits, done, owner);
      return;
    }

  g_autoptr (TactusSession) scratch = tactus_session_new_scratch (call->session);
  TactusTarget target = tactus_session_get_target (call->session);
  CallJob *job = g_new (CallJob, 1);

  *job = (CallJob){ call->session, tactus_song_ref (target.song),   target.chart_id, commits,
                    done,          tactus_call_copy (call, scratch) };
  slot = slot != NULL ? slot : get_sessions_slot (call->session);
  tactus_job_start (slot, &kind, job, owner);
  g_signal_connect_object (call->session, "closing", G_CALLBACK (g_cancellable_cancel), *slot,
                           G_CONNECT_SWAPPED);
}

void
tactus_call_start_preview (const TactusCall *call, GCancellable **slot, TactusCallDone done,
                           gpointer owner)
{
  start (call, FALSE, slot, done, owner);
}

void
tactus_call_start_run (const TactusCall *call, GCancellable **slot, TactusCallDone done,
                       gpointer owner)
{
  start (call, TRUE, slot, done, owner);
}
