/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/journal-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "document/file-io.h"
#include "document/paths.h"

#define SUFFIX ".journal"
#define CLAIM_TRIES 10
#define CLAIM_PAUSE_US 5000

struct TactusJournalFile
{
  char *path;
  /* The lock has a file of its own, because replacing the journal makes a new one. */
  int lock_fd;
  int append_fd;
};

static char *
dup_recovery_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "tactus", "recovery", NULL);
}

static void
close_fd (int *fd)
{
  if (*fd >= 0)
    close (*fd);
  *fd = -1;
}

static gboolean
is_linked (int fd)
{
  struct stat status;

  return fd >= 0 && fstat (fd, &status) == 0 && status.st_nlink > 0;
}

/* Returns 0 or an errno value. A file system without locks is no reason to go without a journal. */
static int
lock (TactusJournalFile *file, int mode)
{
  g_autofree char *path = g_strconcat (file->path, ".lock", NULL);

  close_fd (&file->lock_fd);
  file->lock_fd = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (file->lock_fd < 0)
    return errno;
  if (flock (file->lock_fd, mode | LOCK_NB) == 0 || errno != EWOULDBLOCK)
    return 0;
  close_fd (&file->lock_fd);
  return EWOULDBLOCK;
}

static TactusJournalFile *
new_file (const char *path)
{
  TactusJournalFile *file = g_new (TactusJournalFile, 1);

  *file = (TactusJournalFile){ g_strdup (path), -1, -1 };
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

  /* Another process may be looking at the lock just now. */
  for (int i = 0; i < CLAIM_TRIES; i++, g_usleep (CLAIM_PAUSE_US))
    if (lock (file, LOCK_EX) != EWOULDBLOCK)
      return g_steal_pointer (&file);
  return NULL;
}

gboolean
tactus_journal_file_is_in_use (const char *path)
{
  g_autoptr (TactusJournalFile) file = new_file (path);

  return lock (file, LOCK_SH) == EWOULDBLOCK;
}

void
tactus_journal_file_free (TactusJournalFile *file)
{
  close_fd (&file->append_fd);
  close_fd (&file->lock_fd);
  g_free (file->path);
  g_free (file);
}

gboolean
tactus_journal_file_replace (TactusJournalFile *file, GBytes *content, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (file->path);
  int code = g_mkdir_with_parents (folder, 0700) != 0 ? errno : 0;

  close_fd (&file->append_fd);
  if (code == 0 && !is_linked (file->lock_fd))
    code = lock (file, LOCK_EX);
  if (code != 0)
    return tactus_file_set_write_error (error, folder, code);
  if (!tactus_file_write (file->path, content, error))
    return FALSE;
  file->append_fd = open (file->path, O_WRONLY | O_APPEND | O_CLOEXEC);
  return file->append_fd >= 0 || tactus_file_set_write_error (error, file->path, errno);
}

gboolean
tactus_journal_file_is_sound (const TactusJournalFile *file)
{
  return file->append_fd >= 0;
}

gboolean
tactus_journal_file_append (TactusJournalFile *file, const GString *text, gboolean sync,
                            GError **error)
{
  int code = is_linked (file->append_fd) ? 0 : ENOENT;

  for (gsize done = 0; code == 0 && done < text->len;)
    {
      gssize n_written = write (file->append_fd, text->str + done, text->len - done);

      if (n_written >= 0)
        done += n_written;
      else if (errno != EINTR)
        code = errno;
    }
  if (code == 0 && sync && fdatasync (file->append_fd) != 0 && errno != EINVAL)
    code = errno;
  if (code == 0)
    return TRUE;
  /* Nothing may follow a record that is missing or cut off. */
  close_fd (&file->append_fd);
  return tactus_file_set_write_error (error, file->path, code);
}

void
tactus_journal_file_remove (TactusJournalFile *file)
{
  g_autofree char *folder = g_path_get_dirname (file->path);
  g_autoptr (GPtrArray) paths = tactus_path_list (folder, "");

  close_fd (&file->append_fd);
  /* In order: the journal, then its lock and any copy that a crash left half written. */
  for (guint i = 0; i < paths->len; i++)
    if (g_str_has_prefix (paths->pdata[i], file->path))
      g_unlink (paths->pdata[i]);
}
