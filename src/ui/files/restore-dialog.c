/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/files/restore-dialog.h"

#include <glib/gi18n.h>

#include "document/backups.h"
#include "document/paths.h"
#include "document/storage.h"
#include "model/wording.h"
#include "ui/widgets/path-job.h"
#include "ui/widgets/song-text.h"

#define PATH_KEY "tactus-backup-path"
#define MAX_LISTED_CHARTS 12

#define TACTUS_TYPE_RESTORE_DIALOG (tactus_restore_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TactusRestoreDialog, tactus_restore_dialog, TACTUS, RESTORE_DIALOG, AdwWindow)

struct _TactusRestoreDialog
{
  AdwWindow parent_instance;

  AdwPreferencesGroup *group;
  GtkWidget *spinner;

  TactusSession *session; /* Outlives the dialog, which is destroyed with its window. */
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (TactusRestoreDialog, tactus_restore_dialog, ADW_TYPE_WINDOW)

static gpointer
load_backup (const char *path, GCancellable *cancellable, GError **error)
{
  return tactus_backup_load (path, error);
}

static void
on_backup_loaded (gpointer owner, gpointer backup, const GError *error)
{
  TactusRestoreDialog *self = owner;

  if (backup != NULL)
    {
      TactusDocument *document = tactus_session_get_document (self->session);
      g_autoptr (TactusSong) song = tactus_document_adopt_backup (document, backup);

      tactus_session_commit (self->session, _ ("Restore Backup"), song, NULL);
    }
  else
    {
      tactus_session_show_message (self->session, error->message);
    }
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_restore_clicked (GtkButton *button, TactusRestoreDialog *self)
{
  static const TactusPathJobKind kind = { load_backup, on_backup_loaded,
                                          (GDestroyNotify)tactus_song_unref };

  gtk_widget_set_visible (self->spinner, TRUE);
  tactus_path_job_start (&self->job, &kind, g_object_get_data (G_OBJECT (button), PATH_KEY), self);
}

static char *
describe_charts (const TactusBackup *backup)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (backup->n_notes->len, MAX_LISTED_CHARTS); i++)
    {
      g_autofree char *name = tactus_text_shorten_name (backup->chart_names[i], _ ("Untitled"));
      g_autofree char *notes = tactus_format_note_count (g_array_index (backup->n_notes, guint, i));
      g_autofree char *item = tactus_wording_prefix_name (name, notes);

      g_string_append_printf (text, "%s%s", i > 0 ? " · " : "", item);
    }
  if (backup->n_notes->len > MAX_LISTED_CHARTS)
    g_string_append (text, " …");
  return g_string_free (text, FALSE);
}

static GtkWidget *
new_row (TactusRestoreDialog *self, const TactusBackup *backup)
{
  g_autofree char *time = tactus_format_date_and_time (backup->time);
  g_autofree char *charts = describe_charts (backup);
  g_autofree char *markup = g_markup_escape_text (charts, -1);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", time, "subtitle", markup, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Restore"), "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set_data_full (G_OBJECT (button), PATH_KEY, g_strdup (backup->path), g_free);
  g_signal_connect (button, "clicked", G_CALLBACK (on_restore_clicked), self);
  adw_action_row_add_suffix (row, button);
  adw_action_row_set_activatable_widget (row, button);
  return GTK_WIDGET (row);
}

static gpointer
list_backups (const char *path, GCancellable *cancellable, GError **error)
{
  return tactus_backups_list (path, cancellable);
}

static void
on_listed (gpointer owner, gpointer result, const GError *error)
{
  TactusRestoreDialog *self = owner;
  const GPtrArray *backups = result;

  gtk_widget_set_visible (self->spinner, FALSE);
  for (guint i = 0; i < backups->len; i++)
    adw_preferences_group_add (self->group, new_row (self, backups->pdata[i]));
  if (backups->len == 0)
    adw_preferences_group_add (
        self->group, g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("No backups yet"), NULL));
}

static void
tactus_restore_dialog_unrealize (GtkWidget *widget)
{
  tactus_job_stop (&TACTUS_RESTORE_DIALOG (widget)->job);
  GTK_WIDGET_CLASS (tactus_restore_dialog_parent_class)->unrealize (widget);
}

static void
tactus_restore_dialog_class_init (TactusRestoreDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unrealize = tactus_restore_dialog_unrealize;
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/files/restore-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusRestoreDialog, group);
  gtk_widget_class_bind_template_child (widget_class, TactusRestoreDialog, spinner);
}

static void
tactus_restore_dialog_init (TactusRestoreDialog *self)
{

  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_dialog (gpointer session, int value)
{
  static const TactusPathJobKind kind = { list_backups, on_listed,
                                          (GDestroyNotify)g_ptr_array_unref };
  TactusRestoreDialog *self = g_object_new (TACTUS_TYPE_RESTORE_DIALOG, "transient-for",
                                            tactus_window_for_session (session), NULL);

  self->session = session;
  gtk_widget_set_visible (self->spinner, TRUE);
  tactus_path_job_start (&self->job, &kind,
                         tactus_document_get_path (tactus_session_get_document (session)), self);
  gtk_window_present (GTK_WINDOW (self));
}

static gboolean
has_file (gpointer session, int value)
{
  return tactus_document_get_path (tactus_session_get_document (session)) != NULL;
}

const TactusCommand tactus_restore_commands[] = {
  { "restore-backup", N_ ("Restore Backup…"), TACTUS_MENU_FILE, 1, NULL, show_dialog, has_file },
  { NULL },
};
