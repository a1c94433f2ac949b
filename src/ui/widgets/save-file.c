/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/widgets/save-file.h"

#include <glib/gi18n.h>

#include "document/file-io.h"
#include "document/job.h"
#include "ui/widgets/message.h"
#include "ui/widgets/window.h"

/* The file chooser and the job each hold a reference. */
typedef struct
{
  TactusSession *session; /* Borrowed: the chooser ends with its window, and the job has its own. */
  TactusMakeContent make;
  gpointer data;
  GDestroyNotify destroy;
  char *path;
  GError *error;
} Saving;

static void
clear_saving (gpointer data)
{
  Saving *self = data;

  self->destroy (self->data);
  g_clear_error (&self->error);
  g_free (self->path);
}

static void
release_saving (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear_saving);
}

static void
write_file (gpointer data, GCancellable *cancellable)
{
  Saving *self = data;
  g_autoptr (GBytes) content = self->make (self->data, &self->error);

  if (content != NULL)
    tactus_file_write (self->path, content, &self->error);
}

static void
on_written (gpointer owner, gpointer data)
{
  g_autoptr (TactusSession) session = owner;
  TactusWindow *window = tactus_window_for_session (session);
  const Saving *self = data;
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *message = g_strdup_printf (_ ("Exported “%s”"), name);

  if (self->error == NULL)
    tactus_session_show_message (session, message);
  else if (window != NULL)
    tactus_message_show (GTK_WINDOW (window), _ ("Could Not Export"), self->error->message);
}

static void
on_chosen (const char *path, gpointer data)
{
  static const TactusJobKind kind = { write_file, on_written, release_saving };
  Saving *self = data;

  self->path = g_strdup (path);
  tactus_job_run (NULL, &kind, g_atomic_rc_box_acquire (self), g_object_ref (self->session));
}

void
tactus_save_file (TactusSession *session, const char *title, const char *name,
                  GtkFileFilter *filter, TactusMakeContent make, gpointer data,
                  GDestroyNotify destroy)
{
  g_autofree char *safe_name = g_strstrip (g_strdelimit (g_strdup (name), "/", '_'));
  TactusFileRequest request = { title, GTK_FILE_CHOOSER_ACTION_SAVE, filter,
                                tactus_document_get_folder (tactus_session_get_document (session)),
                                safe_name };
  Saving *self = g_atomic_rc_box_new0 (Saving);

  *self = (Saving){ session, make, data, destroy };
  tactus_choose_file (GTK_WINDOW (tactus_window_for_session (session)), &request, on_chosen, self,
                      release_saving);
}
