/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/journal.h"

#define RETRY_MS 1000
/* These two limit the size of the file. Once more than MAX_APPENDED_BYTES have been appended, the
 * file is written again from scratch, with only as many steps before and after the current one as
 * hold MAX_KEPT_ITEMS notes and events. */
#define MAX_APPENDED_BYTES ((gsize)128 * 1024 * 1024)
#define MAX_KEPT_ITEMS 1000000

typedef struct
{
  TactusSong
      *song; /* The current song where the whole journal is to be written, or NULL to append. */
  GPtrArray *edits;
  gboolean is_growth; /* Its edit joins the current undo step, and starts no new one. */
  guint position;
  TactusFileState state;
} Job;

struct TactusJournal
{
  const TactusHistory *history;
  const TactusFileState *state;
  const char *folder;
  TactusJournalFunc func;
  gpointer user_data;

  gboolean is_started;
  gboolean is_failing;
  guint first, last; /* The file holds the history's steps between these positions. */
  guint retry_source;

  GThreadPool *writer;
  int n_queued;            /* Read and written atomically. */
  TactusJournalFile *file; /* Only the writing thread uses this. */
  gsize appended_bytes;    /* Only the writing thread uses this. */

  GSource *report; /* Reports `error` and `is_oversized` to the main thread. */
  GMutex mutex;
  GError *error;
  gboolean is_oversized;
};

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->song, tactus_song_unref);
  g_ptr_array_unref (job->edits);
  tactus_file_state_clear (&job->state);
  g_free (job);
}

static void
write_oldest_song (GString *text, const Job *job, const char *folder)
{
  g_autoptr (TactusSong) song = tactus_song_ref (job->song);

  for (guint i = job->position; i-- > 0;)
    {
      g_autoptr (TactusSong) later = g_steal_pointer (&song);

      song = tactus_edit_revert (job->edits->pdata[i], later);
    }
  tactus_journal_write_start (text, song, folder);
}

static void
run_job (TactusJournal *journal, const Job *job, gboolean is_last)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  if (job->song != NULL)
    write_oldest_song (text, job, journal->folder);
  for (guint i = 0; i < job->edits->len; i++)
    (job->is_growth ? tactus_journal_write_growth
                    : tactus_journal_write_edit) (text, job->edits->pdata[i]);
  if (job->song != NULL || job->edits->len == 0)
    tactus_journal_write_state (text, job->position, &job->state);

  if (job->song != NULL)
    {
      g_autoptr (GBytes) content = g_bytes_new_static (text->str, text->len);

      tactus_journal_file_replace (journal->file, content, &error);
      journal->appended_bytes = 0;
    }
  else
    {
      tactus_journal_file_append (journal->file, text, is_last, &error);
      journal->appended_bytes += text->len;
    }

  if (job->song == NULL && error == NULL && journal->appended_bytes <= MAX_APPENDED_BYTES)
    return;

  g_mutex_lock (&journal->mutex);
  g_clear_error (&journal->error);
  journal->error = g_steal_pointer (&error);
  journal->is_oversized = journal->appended_bytes > MAX_APPENDED_BYTES;
  journal->appended_bytes = 0;
  g_source_set_ready_time (journal->report, 0);
  g_mutex_unlock (&journal->mutex);
}

static void
on_job (gpointer data, gpointer user_data)
{
  TactusJournal *journal = user_data;
  Job *job = data;

  /* Of a burst of edits, only the last waits for the disk. */
  gboolean is_last = g_atomic_int_dec_and_test (&journal->n_queued);

  if (job->song != NULL || tactus_journal_file_can_append (journal->file))
    run_job (journal, job, is_last);
  free_job (job);
}

static Job *
new_job (TactusJournal *journal)
{
  Job *job = g_new0 (Job, 1);
  int saved = journal->state->saved_position;

  job->edits = g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_edit_unref);
  job->position = tactus_history_get_position (journal->history) - journal->first;
  job->state.path = g_strdup (journal->state->path);
  job->state.digest = g_strdup (journal->state->digest);
  job->state.saved_position = saved >= (int)journal->first && saved <= (int)journal->last
                                  ? saved - (int)journal->first
                                  : TACTUS_NO_POSITION;
  return job;
}

static void
queue_job (TactusJournal *journal, Job *job)
{
  g_atomic_int_inc (&journal->n_queued);
  g_thread_pool_push (journal->writer, job, NULL);
}

/* How many notes, events and points a step writes, as a measure of its size in the file. */
static gsize
count_items (const TactusEdit *edit)
{
  const TactusSong *fields = edit->new_fields;
  gsize n_items = 1;

  for (guint i = 0; i < edit->changes->len; i++)
    n_items += g_array_index (edit->changes, TactusTrackChange, i).added->len
               + g_array_index (edit->changes, TactusTrackChange, i).removed->len;
  if (fields == NULL)
    return n_items;
  for (TactusTimingKind kind = 0; kind < TACTUS_N_TIMING_KINDS; kind++)
    n_items += tactus_timing_count_points_to (fields->timing, kind, TACTUS_MAX_TICKS);
  return n_items + fields->charts->len;
}

static void
rewrite_file (TactusJournal *journal)
{
  const TactusHistory *history = journal->history;
  gsize n_items = 0;

  journal->first = journal->last = tactus_history_get_position (history);
  while (journal->first > 0 && n_items < MAX_KEPT_ITEMS)
    n_items += count_items (tactus_history_get_edit (history, --journal->first));
  while (journal->last < tactus_history_get_length (history) && n_items < MAX_KEPT_ITEMS)
    n_items += count_items (tactus_history_get_edit (history, journal->last++));

  Job *job = new_job (journal);

  job->song = tactus_song_ref (tactus_history_get_song (history));
  for (guint i = journal->first; i < journal->last; i++)
    g_ptr_array_add (job->edits, tactus_edit_ref (tactus_history_get_edit (history, i)));
  journal->is_started = TRUE;
  queue_job (journal, job);
}

void
tactus_journal_update (TactusJournal *journal, gboolean is_new_step)
{
  guint position = tactus_history_get_position (journal->history);
  const TactusEdit *latest = tactus_history_get_edit (journal->history, position - 1);

  if (!journal->is_started && (int)position == journal->state->saved_position)
    return;
  if (!journal->is_started || position < journal->first || position > journal->last + is_new_step)
    {
      rewrite_file (journal);
      return;
    }
  if (is_new_step)
    journal->last = position;

  Job *job = new_job (journal);

  if (is_new_step)
    g_ptr_array_add (job->edits, tactus_edit_ref (latest));
  queue_job (journal, job);
}

void
tactus_journal_grow (TactusJournal *journal, const TactusEdit *change)
{
  guint position = tactus_history_get_position (journal->history);

  if (!journal->is_started || position <= journal->first)
    {
      rewrite_file (journal);
      return;
    }
  journal->last = position;

  Job *job = new_job (journal);

  job->is_growth = TRUE;
  g_ptr_array_add (job->edits, tactus_edit_ref (change));
  queue_job (journal, job);
}

static gboolean
retry (gpointer user_data)
{
  TactusJournal *journal = user_data;

  journal->retry_source = 0;
  rewrite_file (journal);
  return G_SOURCE_REMOVE;
}

static gboolean
on_report (gpointer user_data)
{
  TactusJournal *journal = user_data;

  g_mutex_lock (&journal->mutex);

  g_autoptr (GError) error = journal->error != NULL ? g_error_copy (journal->error) : NULL;
  gboolean is_oversized = journal->is_oversized;

  g_source_set_ready_time (journal->report, -1);
  g_mutex_unlock (&journal->mutex);

  if ((error != NULL || is_oversized) && journal->retry_source == 0)
    journal->retry_source = g_timeout_add (journal->is_failing ? RETRY_MS : 0, retry, journal);
  if (journal->is_failing != (error != NULL))
    {
      journal->is_failing = error != NULL;
      journal->func (error, journal->user_data);
    }
  return G_SOURCE_CONTINUE;
}

static gboolean
dispatch_report (GSource *source, GSourceFunc callback, gpointer user_data)
{
  return callback (user_data);
}

TactusJournal *
tactus_journal_new (TactusJournalFile *file, const TactusHistory *history,
                    const TactusFileState *state, const char *folder, TactusJournalFunc func,
                    gpointer user_data)
{
  static const GSourceFuncs report_funcs = { .dispatch = dispatch_report };
  TactusJournal *journal = g_new (TactusJournal, 1);

  *journal = (TactusJournal){ history, state, folder, func, user_data, .file = file };
  g_mutex_init (&journal->mutex);
  journal->writer = g_thread_pool_new (on_job, journal, 1, FALSE, NULL);
  journal->report = g_source_new ((GSourceFuncs *)&report_funcs, sizeof (GSource));
  g_source_set_callback (journal->report, on_report, journal, NULL);
  g_source_attach (journal->report, NULL);
  tactus_journal_update (journal, FALSE);
  return journal;
}

void
tactus_journal_close (TactusJournal *journal, gboolean keep)
{
  g_thread_pool_free (journal->writer, FALSE, TRUE);
  if (!keep)
    tactus_journal_file_remove (journal->file);
  tactus_journal_file_free (journal->file);
  g_clear_handle_id (&journal->retry_source, g_source_remove);
  g_source_destroy (journal->report);
  g_source_unref (journal->report);
  g_clear_error (&journal->error);
  g_mutex_clear (&journal->mutex);
  g_free (journal);
}
