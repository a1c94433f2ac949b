/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/decoding.h"

#include "document/file-io.h"

#define LONGEST_WAIT_MS 250
#define PROGRESS_INTERVAL_MS 33
#define PROGRESS_STEPS 1000

typedef struct
{
  TactusDecoding decoding;
  TactusDecodingFunc func;
  gpointer user_data;
  GCancellable *cancellable;
  guint idle, timer;
  int steps_done; /* Atomic. */
} Job;

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_strfreev (job->decoding.paths);
  g_clear_pointer (&job->decoding.peaks, tactus_peaks_unref);
  g_clear_pointer (&job->decoding.pcm, tactus_pcm_unref);
  g_free (job->decoding.sha256);
  g_clear_error (&job->decoding.error);
  g_object_unref (job->cancellable);
}

static void
release_job (gpointer job)
{
  g_atomic_rc_box_release_full (job, clear_job);
}

static void
remove_sources (Job *job)
{
  g_clear_handle_id (&job->idle, g_source_remove);
  g_clear_handle_id (&job->timer, g_source_remove);
}

static void
run_on_worker (Job *job, GTaskThreadFunc work, GAsyncReadyCallback on_done)
{
  g_autoptr (GTask) task = g_task_new (NULL, job->cancellable, on_done, job);

  g_task_set_task_data (task, g_atomic_rc_box_acquire (job), release_job);
  g_task_run_in_thread (task, work);
}

static void
hash (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  g_task_return_pointer (
      task, tactus_file_compute_digest (job->decoding.paths[0], cancellable, NULL), g_free);
}

static void
on_hashed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Job *job = user_data;

  job->decoding.sha256 = g_task_propagate_pointer (G_TASK (result), NULL);
  if (job->decoding.sha256 != NULL)
    job->func (TACTUS_DECODING_HASHED, job->user_data);
}

static void
store_progress (double fraction, gpointer user_data)
{
  Job *job = user_data;

  g_atomic_int_set (&job->steps_done, MIN ((int)(fraction * PROGRESS_STEPS), PROGRESS_STEPS - 1));
}

static gboolean
show_progress (gpointer user_data)
{
  Job *job = user_data;

  job->decoding.progress = (double)g_atomic_int_get (&job->steps_done) / PROGRESS_STEPS;
  job->func (TACTUS_DECODING_ADVANCED, job->user_data);
  return G_SOURCE_CONTINUE;
}

static void
decode (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;
  TactusPcm *pcm =
      tactus_audio_decode ((const char *const *)job->decoding.paths, job->decoding.peaks,
                           cancellable, store_progress, job, &error);

  if (pcm != NULL)
    g_task_return_pointer (task, pcm, (GDestroyNotify)tactus_pcm_unref);
  else
    g_task_return_error (task, error);
}

static void
on_decoded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Job *job = user_data;

  if (g_cancellable_is_cancelled (job->cancellable))
    return;
  remove_sources (job);
  job->decoding.progress = 1;
  job->decoding.pcm = g_task_propagate_pointer (G_TASK (result), &job->decoding.error);
  if (job->decoding.pcm != NULL)
    run_on_worker (job, hash, on_hashed);
  else
    g_clear_pointer (&job->decoding.peaks, tactus_peaks_unref);
  job->func (TACTUS_DECODING_ENDED, job->user_data);
}

static gboolean
begin (gpointer user_data)
{
  Job *job = user_data;

  remove_sources (job);
  job->timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, job);
  run_on_worker (job, decode, on_decoded);
  return G_SOURCE_REMOVE;
}

TactusDecoding *
tactus_decoding_start (const char *const *paths, TactusDecodingFunc func, gpointer user_data)
{
  Job *job = g_atomic_rc_box_new0 (Job);

  job->decoding.paths = g_strdupv ((GStrv)paths);
  job->decoding.peaks = tactus_peaks_new ();
  job->func = func;
  job->user_data = user_data;
  job->cancellable = g_cancellable_new ();
  /* Decoding takes every core, so a window's first frame goes first. One that is playing may never
   * be idle. */
  job->idle = g_idle_add (begin, job);
  job->timer = g_timeout_add (LONGEST_WAIT_MS, begin, job);
  return &job->decoding;
}

void
tactus_decoding_stop (TactusDecoding *decoding)
{
  Job *job = (Job *)decoding;

  g_cancellable_cancel (job->cancellable);
  remove_sources (job);
  release_job (job);
}
