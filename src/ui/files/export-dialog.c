/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/files/export-dialog.h"

#include <glib/gi18n.h>

#include "document/export/export.h"
#include "document/job.h"
#include "document/origin.h"
#include "document/web/web-page.h"
#include "ui/files/dialog-rows.h"
#include "ui/files/export-choices.h"
#include "ui/files/export-fields.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/message.h"

#define TACTUS_TYPE_EXPORT_DIALOG (tactus_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TactusExportDialog, tactus_export_dialog, TACTUS, EXPORT_DIALOG, AdwWindow)

struct _TactusExportDialog
{
  AdwWindow parent_instance;

  GtkWidget *accept_button, *page, *all_row, *ogg_row, *fields_row;
  GtkSpinner *spinner;
  AdwComboRow *format_row, *package_row, *chart_row;
  GtkSwitch *all_switch, *ogg_switch;
  AdwPreferencesGroup *losses_group;
  AdwBin *fields_bin;

  TactusSession *session; /* NULL until the rows are filled in, and once closed. */
  TactusSong *original;   /* The session's song when the dialog opened. */
  TactusSong *song;       /* The same with the answers to the game's fields. */
  TactusExportOptions options;
  GCancellable *job;
  GPtrArray *losses;
  char *path;
  TactusExport *export;
};

G_DEFINE_FINAL_TYPE (TactusExportDialog, tactus_export_dialog, ADW_TYPE_WINDOW)

static const char *
get_folder (TactusExportDialog *self)
{
  return tactus_document_get_folder (tactus_session_get_document (self->session));
}

/* One step of an export, on a worker: listing the losses, preparing the files or writing them. */
typedef struct
{
  TactusSong *song;
  char *folder, *path;
  TactusExportOptions options;
  gboolean replaces;

  GPtrArray *losses;
  TactusExport *export;
  GError *error;
} Step;

static void
free_step (gpointer data)
{
  Step *step = data;

  tactus_song_unref (step->song);
  g_free (step->folder);
  g_free (step->path);
  g_clear_pointer (&step->losses, g_ptr_array_unref);
  g_clear_pointer (&step->export, tactus_export_free);
  g_clear_error (&step->error);
  g_free (step);
}

static void
list_losses (gpointer data, GCancellable *cancellable)
{
  Step *step = data;

  step->losses = tactus_export_list_losses (step->song, step->folder, &step->options, &step->error);
}

static void
prepare_files (gpointer data, GCancellable *cancellable)
{
  Step *step = data;

  step->export = tactus_export_prepare (step->song, step->folder, step->path, &step->options,
                                        cancellable, &step->error);
}

static void
write_files (gpointer data, GCancellable *cancellable)
{
  Step *step = data;

  tactus_export_write (step->export, step->replaces, &step->error);
}

static Step *
new_step (TactusExportDialog *self)
{
  Step step = { tactus_song_ref (self->song), g_strdup (get_folder (self)), g_strdup (self->path),
                self->options };

  return g_memdup2 (&step, sizeof step);
}

/* Shows that the dialog is busy, and returns what the worker needs. */
static Step *
begin_step (TactusExportDialog *self, gboolean locks_options)
{
  gtk_spinner_start (self->spinner);
  gtk_widget_set_sensitive (self->accept_button, FALSE);
  gtk_widget_set_sensitive (self->page, !locks_options);
  return new_step (self);
}

static void
end_step (TactusExportDialog *self)
{
  gtk_spinner_stop (self->spinner);
  gtk_widget_set_sensitive (self->accept_button, self->losses != NULL);
  gtk_widget_set_sensitive (self->page, TRUE);
}

static void
on_losses_listed (gpointer owner, gpointer data)
{
  TactusExportDialog *self = owner;
  const GError *error = ((Step *)data)->error;
  GPtrArray *losses = g_steal_pointer (&((Step *)data)->losses);

  g_clear_pointer (&self->losses, g_ptr_array_unref);
  self->losses = losses;
  tactus_rows_clear (self->losses_group);
  if (losses == NULL)
    tactus_rows_add (self->losses_group, ADW_TYPE_ACTION_ROW, _ ("Could Not Export"),
                     error->message);
  else if (losses->len == 0)
    tactus_rows_add (self->losses_group, ADW_TYPE_ACTION_ROW, _ ("Nothing is lost"), NULL);
  else
    tactus_rows_add_losses (self->losses_group, losses, "export.show-notes");
  end_step (self);
}

static const TactusJobKind listing_losses = { list_losses, on_losses_listed, free_step };

/* The Export button stays enabled, since a click on it is one way to enter a field. */
static void
on_field_changed (gpointer owner, TactusSong *changed)
{
  TactusExportDialog *self = owner;

  tactus_song_unref (self->song);
  self->song = changed;
  if (self->session != NULL)
    tactus_job_start (&self->job, &listing_losses, new_step (self), self);
}

/* Shows the fields that the chosen game needs. A song that came from that game has them already. */
static void
ask_for_game_fields (TactusExportDialog *self)
{
  const TactusFormat *format = tactus_export_get_chart_format (&self->options);
  const TactusGameDescription *game = format->description;
  gboolean asks =
      game != NULL && game->export_fields != NULL && !tactus_origin_is_game_of (self->song, format);

  gtk_widget_set_visible (self->fields_row, asks);
  adw_bin_set_child (self->fields_bin,
                     asks ? tactus_export_fields_new (game, &self->song, self->options.chart_id,
                                                      on_field_changed, self)
                          : NULL);
}

static TactusExportChoices
read_choices (TactusExportDialog *self)
{
  return (TactusExportChoices){ adw_combo_row_get_selected (self->format_row),
                                adw_combo_row_get_selected (self->package_row),
                                gtk_switch_get_active (self->all_switch),
                                gtk_switch_get_active (self->ogg_switch) };
}

/* Shows the rows that apply to the chosen format, and lists what it would lose. */
static void
apply_choices (TactusExportDialog *self)
{
  TactusExportChoices choices = read_choices (self);
  TactusExportOptions options = { tactus_export_choices_get_format (choices.format_index),
                                  choices.package, 0, choices.audio_as_ogg };
  gboolean is_web_page = tactus_export_is_web_page (&options);

  if (is_web_page)
    options.package = TACTUS_EXPORT_FOLDER;

  gboolean has_media = tactus_export_has_media (&options),
           has_several = self->song->charts->len > 1;
  gboolean can_hold_all = has_media || !options.format->holds_one_chart;

  if (has_several && !(can_hold_all && choices.has_all_charts))
    options.chart_id =
        tactus_song_get_chart (self->song, adw_combo_row_get_selected (self->chart_row))->id;
  self->options = options;
  gtk_widget_set_visible (GTK_WIDGET (self->package_row),
                          !options.format->is_archive && !is_web_page);
  gtk_widget_set_visible (self->all_row, has_several && can_hold_all);
  gtk_widget_set_visible (GTK_WIDGET (self->chart_row), options.chart_id != 0);
  gtk_widget_set_visible (self->ogg_row, has_media && !is_web_page && self->song->audio != NULL);
  ask_for_game_fields (self);
  tactus_job_start (&self->job, &listing_losses, begin_step (self, FALSE), self);
}

static void
on_options_changed (TactusExportDialog *self)
{
  if (self->session == NULL)
    return;
  tactus_export_choices_remember (self->session, read_choices (self));
  apply_choices (self);
}

/* Closes the dialog and selects the notes that a loss is about, so that they can be corrected. */
static void
show_notes (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TactusExportDialog *self = TACTUS_EXPORT_DIALOG (widget);
  const TactusLoss *loss = self->losses->pdata[g_variant_get_uint32 (parameter)];
  g_autoptr (TactusSession) session = g_object_ref (self->session);
  g_autoptr (TactusNoteList) notes = tactus_note_list_new (loss->notes);

  if (tactus_song_find_chart (tactus_session_get_song (session), loss->chart_id, NULL) != NULL)
    {
      tactus_session_show_chart (session, loss->chart_id);
      tactus_session_set_selection (session, notes);
      tactus_session_seek_ticks (session, tactus_note_list_get_summary (notes)->start_ticks);
      tactus_window_toast_with_button (tactus_window_for_session (session), loss->message,
                                       _ ("Export…"), "win.export");
    }
  gtk_window_destroy (GTK_WINDOW (self));
}

static void write_export (TactusExportDialog *self, gboolean replaces);

static void
on_replace_answered (const char *id, gpointer user_data)
{
  TactusExportDialog *self = user_data;

  if (self->session != NULL && g_str_equal (id, "replace"))
    write_export (self, TRUE);
}

/* The song keeps what the game asked for, unless it was reloaded while the dialog was open. */
static void
remember_answers (TactusExportDialog *self)
{
  tactus_export_choices_remember (self->session, read_choices (self));
  if (self->song != self->original && tactus_session_get_song (self->session) == self->original)
    tactus_session_commit (self->session, _ ("Set Export Details"), self->song, NULL);
}

static void
on_written (gpointer owner, gpointer data)
{
  const TactusAnswer answers[] = { { "cancel", _ ("_Cancel") },
                                   { "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
                                   { NULL } };
  g_autoptr (TactusExportDialog) self = owner;
  Step *step = data;
  const GError *error = step->error;
  g_autofree char *name = g_filename_display_basename (self->path);
  /* Translators: %s is a file's name. */
  g_autofree char *done = g_strdup_printf (_ ("Exported “%s”"), name);

  self->export = g_steal_pointer (&step->export);
  if (self->session == NULL)
    return;
  end_step (self);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    tactus_message_ask (GTK_WINDOW (self), _ ("Replace Files?"), error->message, NULL, answers,
                        on_replace_answered, g_object_ref (self), g_object_unref);
  else if (error != NULL)
    tactus_message_show (GTK_WINDOW (self), _ ("Could Not Export"), error->message);
  else
    {
      remember_answers (self);
      tactus_session_show_message (self->session, done);
      gtk_window_destroy (GTK_WINDOW (self));
    }
}

/* A write that has begun is never stopped, even if the dialog closes. */
static void
write_export (TactusExportDialog *self, gboolean replaces)
{
  static const TactusJobKind kind = { write_files, on_written, free_step };
  Step *step = begin_step (self, TRUE);

  step->export = g_steal_pointer (&self->export);
  step->replaces = replaces;
  tactus_job_run (NULL, &kind, step, g_object_ref (self));
}

static void
on_prepared (gpointer owner, gpointer data)
{
  TactusExportDialog *self = owner;
  const GError *error = ((Step *)data)->error;
  TactusExport *export = g_steal_pointer (&((Step *)data)->export);

  g_clear_pointer (&self->export, tactus_export_free);
  self->export = export;
  end_step (self);
  /* The file chooser has already asked before overwriting a file that it named. It has not asked
   * about the files inside a folder. */
  if (export != NULL)
    write_export (self, !g_file_test (self->path, G_FILE_TEST_IS_DIR));
  else
    tactus_message_show (GTK_WINDOW (self), _ ("Could Not Export"), error->message);
}

static void
on_place_chosen (const char *path, gpointer user_data)
{
  static const TactusJobKind kind = { prepare_files, on_prepared, free_step };
  TactusExportDialog *self = user_data;

  if (self->session == NULL)
    return;
  g_free (self->path);
  self->path = g_strdup (path);
  /* A folder goes inside the one that was chosen, as into a game's folder of songs. */
  if (self->options.package == TACTUS_EXPORT_FOLDER && !self->options.format->is_archive)
    {
      g_autofree char *name = tactus_export_suggest_name (self->song, &self->options);
      g_autofree char *parent = self->path;

      self->path = g_build_filename (parent, name, NULL);
    }
  tactus_job_start (&self->job, &kind, begin_step (self, TRUE), self);
}

static void
on_accept (TactusExportDialog *self)
{
  gboolean is_folder =
      self->options.package == TACTUS_EXPORT_FOLDER && !self->options.format->is_archive;
  g_autofree char *name = tactus_export_suggest_name (self->song, &self->options);
  /* Translators: %s is the name of the folder that will be made. */
  g_autofree char *title = g_strdup_printf (_ ("Choose Where to Put “%s”"), name);
  const TactusFileRequest request = { title,
                                      is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                : GTK_FILE_CHOOSER_ACTION_SAVE,
                                      NULL, get_folder (self), is_folder ? NULL : name };

  tactus_choose_file (GTK_WINDOW (self), &request, on_place_chosen, self, NULL);
}

static void
tactus_export_dialog_unrealize (GtkWidget *widget)
{
  TactusExportDialog *self = TACTUS_EXPORT_DIALOG (widget);

  tactus_job_stop (&self->job);
  g_clear_object (&self->session);
  GTK_WIDGET_CLASS (tactus_export_dialog_parent_class)->unrealize (widget);
}

static void
tactus_export_dialog_finalize (GObject *object)
{
  TactusExportDialog *self = TACTUS_EXPORT_DIALOG (object);

  g_clear_pointer (&self->original, tactus_song_unref);
  g_clear_pointer (&self->song, tactus_song_unref);
  g_clear_pointer (&self->losses, g_ptr_array_unref);
  g_clear_pointer (&self->export, tactus_export_free);
  g_free (self->path);
  G_OBJECT_CLASS (tactus_export_dialog_parent_class)->finalize (object);
}

static void
tactus_export_dialog_class_init (TactusExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_export_dialog_finalize;
  widget_class->unrealize = tactus_export_dialog_unrealize;
  gtk_widget_class_install_action (widget_class, "export.show-notes", "u", show_notes);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/files/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, accept_button);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, page);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, all_row);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, ogg_row);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, format_row);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, package_row);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, chart_row);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, all_switch);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, ogg_switch);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, losses_group);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, fields_row);
  gtk_widget_class_bind_template_child (widget_class, TactusExportDialog, fields_bin);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
  gtk_widget_class_bind_template_callback (widget_class, on_options_changed);
}

static void
tactus_export_dialog_init (TactusExportDialog *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  const TactusFormat *format;

  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; (format = tactus_export_choices_get_format (i)) != NULL; i++)
    if (format == tactus_web_format_get ())
      gtk_string_list_append (titles, _ (format->title));
    else
      gtk_string_list_take (titles,
                            /* Translators: a format and its extension, as in "MIDI (.mid)". */
                            g_strdup_printf (_ ("%s (%s)"), _ (format->title), format->extension));
  adw_combo_row_set_model (self->format_row, G_LIST_MODEL (titles));
  tactus_rows_show_whole_items (self->format_row);
  tactus_rows_show_whole_items (self->package_row);
}

void
tactus_export_dialog_present (TactusSession *session)
{
  TactusExportChoices choices = tactus_export_choices_suggest (session);
  TactusExportDialog *self = g_object_new (TACTUS_TYPE_EXPORT_DIALOG, "transient-for",
                                           tactus_window_for_session (session), NULL);
  g_autoptr (GtkStringList) names = tactus_rows_list_charts (tactus_session_get_song (session));
  guint chart_index = 0;

  self->original = tactus_song_ref (tactus_session_get_song (session));
  self->song = tactus_song_ref (self->original);
  tactus_song_find_chart (self->song, tactus_session_get_chart (session)->id, &chart_index);
  adw_combo_row_set_model (self->chart_row, G_LIST_MODEL (names));
  adw_combo_row_set_selected (self->chart_row, chart_index);
  adw_combo_row_set_selected (self->format_row, choices.format_index);
  adw_combo_row_set_selected (self->package_row, choices.package);
  gtk_switch_set_active (self->all_switch, choices.has_all_charts);
  gtk_switch_set_active (self->ogg_switch, choices.audio_as_ogg);
  self->session = g_object_ref (session);
  apply_choices (self);
  gtk_window_set_focus (GTK_WINDOW (self), GTK_WIDGET (self->format_row));
  gtk_window_present (GTK_WINDOW (self));
}
