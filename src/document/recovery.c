/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "document/recovery.h"

#include <glib/gi18n.h>

#include "document/file-io.h"

#define MAX_JOURNAL_BYTES ((gsize)1024 * 1024 * 1024)

void
tactus_recovery_free (TactusRecovery *recovery)
{
  g_free (recovery->journal_path);
  g_date_time_unref (recovery->time);
  g_clear_pointer (&recovery->content, tactus_journal_content_free);
  g_clear_pointer (&recovery->claim, tactus_journal_file_free);
  g_clear_error (&recovery->error);
  g_free (recovery);
}

static TactusRecovery *
read_recovery (const char *journal_path)
{
  TactusRecovery *recovery = g_new0 (TactusRecovery, 1);
  g_autoptr (GBytes) bytes = tactus_file_read (journal_path, MAX_JOURNAL_BYTES, &recovery->error);

  recovery->journal_path = g_strdup (journal_path);
  recovery->time = tactus_file_get_time (journal_path);
  if (bytes != NULL)
    recovery->content = tactus_journal_read (bytes, &recovery->error);
  return recovery;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare ((*(TactusRecovery *const *)b)->time,
                              (*(TactusRecovery *const *)a)->time);
}

static gboolean
holds_nothing (const TactusRecovery *recovery)
{
  const TactusJournalContent *content = recovery->content;

  if (content == NULL)
    return g_error_matches (recovery->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  return (int)tactus_history_get_position (content->history) == content->file.saved_position;
}

GPtrArray *
tactus_recovery_list (void)
{
  g_autoptr (GPtrArray) paths = tactus_journal_file_list ();
  GPtrArray *recoveries = g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_recovery_free);

  for (guint i = 0; i < paths->len; i++)
    {
      /* The lock is only tested and not held. Holding it while reading would hide this journal from
       * a second window that looks at the same time. */
      g_autoptr (TactusRecovery) recovery =
          tactus_journal_file_is_in_use (paths->pdata[i]) ? NULL : read_recovery (paths->pdata[i]);

      if (recovery != NULL && holds_nothing (recovery))
        tactus_recovery_discard (recovery->journal_path);
      else if (recovery != NULL)
        g_ptr_array_add (recoveries, g_steal_pointer (&recovery));
    }
  g_ptr_array_sort (recoveries, compare_newest_first);
  return recoveries;
}

TactusRecovery *
tactus_recovery_claim (const char *journal_path, GError **error)
{
  g_autoptr (TactusJournalFile) claim = tactus_journal_file_claim (journal_path);

  if (claim == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_BUSY, _ ("This work is open in another window"));
      return NULL;
    }

  g_autoptr (TactusRecovery) recovery = read_recovery (journal_path);

  if (recovery->content == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&recovery->error));
      return NULL;
    }
  recovery->claim = g_steal_pointer (&claim);
  return g_steal_pointer (&recovery);
}

void
tactus_recovery_discard (const char *journal_path)
{
  g_autoptr (TactusJournalFile) claim = tactus_journal_file_claim (journal_path);

  if (claim != NULL)
    tactus_journal_file_remove (claim);
}
