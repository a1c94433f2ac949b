/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/journal-file.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "document/file-io.h"
#include "document/paths.h"
#include "platform/append-file.h"
#include "platform/file-lock.h"

#define SUFFIX ".journal"
/* Another process may be testing the lock at the moment when it is claimed. */
#define CLAIM_PATIENCE_MS 50

struct TactusJournalFile
{
  char *path;
  /* The lock has a file of its own, because replacing the journal makes a new one. */
  TactusFileLock *lock;
  TactusAppendFile *appender; /* NULL until the journal is written, and after a failure. */
};

static char *
dup_recovery_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "tactus", "recovery", NULL);
}

/* Returns 0 or an errno value. */
static int
lock (TactusJournalFile *file, TactusFileLockMode mode, guint patience_ms)
{
  g_autofree char *path = g_strconcat (file->path, ".lock", NULL);
  int code;

  g_clear_pointer (&file->lock, tactus_file_lock_release);
  file->lock = tactus_file_lock_take (path, mode, patience_ms, &code);
  return code;
}

static TactusJournalFile *
new_file (const char *path)
{
  TactusJournalFile *file = g_new (TactusJournalFile, 1);

  *file = (TactusJournalFile){ g_strdup (path) };
  return file;
}

GPtrArray *
tactus_journal_file_list (void)
{
  g_autofree char *folder = dup_recovery_folder ();

  return tactus_path_list (folder, SUFFIX);
}

TactusJournalFile *
tactus_journal_file_new (void)
{
  g_autofree char *folder = dup_recovery_folder ();
  g_autofree char *name = g_uuid_string_random ();
  g_autofree char *path = g_strconcat (folder, "/", name, SUFFIX, NULL);

  return new_file (path);
}

TactusJournalFile *
tactus_journal_file_claim (const char *path)
{
  g_autoptr (TactusJournalFile) file = new_file (path);

  if (lock (file, TACTUS_FILE_LOCK_EXCLUSIVE, CLAIM_PATIENCE_MS) == EBUSY)
    return NULL;
  return g_steal_pointer (&file);
}

gboolean
tactus_journal_file_is_in_use (const char *path)
{
  g_autoptr (TactusJournalFile) file = new_file (path);

  return lock (file, TACTUS_FILE_LOCK_SHARED, 0) == EBUSY;
}

void
tactus_journal_file_free (TactusJournalFile *file)
{
  g_clear_pointer (&file->appender, tactus_append_file_close);
  g_clear_pointer (&file->lock, tactus_file_lock_release);
  g_free (file->path);
  g_free (file);
}

gboolean
tactus_journal_file_replace (TactusJournalFile *file, GBytes *content, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (file->path);
  int code = g_mkdir_with_parents (folder, 0700) != 0 ? errno : 0;

  g_clear_pointer (&file->appender, tactus_append_file_close);
  if (code == 0 && (file->lock == NULL || tactus_file_lock_is_lost (file->lock)))
    code = lock (file, TACTUS_FILE_LOCK_EXCLUSIVE, 0);
  if (code != 0)
    return tactus_file_set_write_error (error, folder, code);
  if (!tactus_file_write (file->path, content, error))
    return FALSE;
  file->appender = tactus_append_file_open (file->path, &code);
  return file->appender != NULL || tactus_file_set_write_error (error, file->path, code);
}

gboolean
tactus_journal_file_can_append (const TactusJournalFile *file)
{
  return file->appender != NULL;
}

gboolean
tactus_journal_file_append (TactusJournalFile *file, const GString *text, gboolean sync,
                            GError **error)
{
  int code = file->appender != NULL
                 ? tactus_append_file_write (file->appender, text->str, text->len, sync)
                 : ENOENT;

  if (code == 0)
    return TRUE;
  /* The file is closed, because a reader stops at a broken record and would miss any after it. */
  g_clear_pointer (&file->appender, tactus_append_file_close);
  return tactus_file_set_write_error (error, file->path, code);
}

void
tactus_journal_file_remove (TactusJournalFile *file)
{
  g_autofree char *folder = g_path_get_dirname (file->path);
  g_autoptr (GPtrArray) paths = tactus_path_list (folder, "");

  g_clear_pointer (&file->appender, tactus_append_file_close);
  /* In order: the journal, then its lock and any copy that a crash left half written. */
  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_prefix (paths->pdata[i], file->path))
      g_unlink (paths->pdata[i]);
}
