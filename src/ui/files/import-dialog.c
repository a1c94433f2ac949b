/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/files/import-dialog.h"

#include <glib/gi18n.h>

#include "document/job.h"
#include "document/storage.h"
#include "formats/merge.h"
#include "model/commands/notation.h"
#include "ui/files/chart-view.h"
#include "ui/files/dialog-rows.h"
#include "ui/files/midi-options.h"
#include "ui/widgets/song-text.h"

#define MAX_LISTED_CHARTS 256

/* The choices after "Automatic". Each has its label, and iconv's name for the variant of it that
 * Windows writes. */
static const char *const encodings[][2] = {
  { "UTF-8", "UTF-8" },         { "UTF-16", "UTF-16LE" },     { "Shift_JIS", "CP932" },
  { "EUC-JP", "EUC-JP" },       { "EUC-KR", "CP949" },        { "GB18030", "GB18030" },
  { "Big5", "BIG5" },           { "Windows-1250", "CP1250" }, { "Windows-1251", "CP1251" },
  { "Windows-1252", "CP1252" },
};

/* One read of the file, on a worker. */
typedef struct
{
  char *path;
  const char *encoding;
  int sample_rate;
  gboolean wants_whole_set;

  TactusMidiMapping mapping;
  TactusMidiSurvey survey;
  TactusSongFile *file;
  GError *error;
} Reading;

#define TACTUS_TYPE_IMPORT_DIALOG (tactus_import_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TactusImportDialog, tactus_import_dialog, TACTUS, IMPORT_DIALOG, AdwWindow)

struct _TactusImportDialog
{
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkWidget *accept_button, *timing_row, *warnings;
  GtkSpinner *spinner;
  TactusMidiOptions *midi_options;
  AdwComboRow *encoding_row;
  GtkSwitch *timing_switch;
  AdwPreferencesGroup *charts_group, *warnings_group;
  GtkLabel *song_label, *summary_label;
  GtkDropDown *chart_choice;
  TactusChartView *view;

  char *path;
  TactusSession *into;     /* Or NULL. */
  gboolean reads_again;    /* The file is the one that the dialog's parent window edits. */
  GCancellable *job;       /* NULL unless the file is being read. */
  gboolean is_stale;       /* What was read, or is being read, is not what the options say. */
  TactusSongFile *file;    /* NULL after a failure. */
  GPtrArray *chart_checks; /* With `into`, a check button for each of the first charts. */
};

G_DEFINE_FINAL_TYPE (TactusImportDialog, tactus_import_dialog, ADW_TYPE_WINDOW)

static void request_read (TactusImportDialog *self);

static void
free_reading (gpointer data)
{
  Reading *reading = data;

  g_free (reading->path);
  g_clear_pointer (&reading->file, tactus_song_file_free);
  g_clear_error (&reading->error);
  g_clear_pointer (&reading->mapping.tracks, g_array_unref);
  tactus_midi_survey_clear (&reading->survey);
  g_free (reading);
}

static void
read_file (gpointer data, GCancellable *cancellable)
{
  Reading *reading = data;
  const TactusReadOptions options = { .encoding = reading->encoding,
                                      .sample_rate = reading->sample_rate,
                                      .midi = &reading->mapping,
                                      .midi_survey = &reading->survey };

  reading->file = reading->wants_whole_set
                      ? tactus_song_file_load_set (reading->path, &options, &reading->error)
                      : tactus_song_file_load (reading->path, &options, &reading->error);
}

/* The file's song with only the difficulties that are checked. */
static TactusSong *
dup_checked (TactusImportDialog *self)
{
  TactusSong *song = tactus_song_copy (self->file->song);

  for (guint i = song->charts->len; self->into != NULL && i-- > 0;)
    if (i >= self->chart_checks->len || !gtk_check_button_get_active (self->chart_checks->pdata[i]))
      g_ptr_array_remove_index (song->charts, i);
  return song;
}

static void
update_accept (TactusImportDialog *self)
{
  g_autoptr (TactusSong) song = self->file != NULL ? dup_checked (self) : NULL;

  gtk_widget_set_sensitive (self->accept_button,
                            song != NULL && self->job == NULL && !self->is_stale
                                && (self->into == NULL || song->charts->len > 0));
  gtk_spinner_set_spinning (self->spinner, self->job != NULL);
}

static char *
describe_chart (const TactusChart *chart, const TactusTiming *timing)
{
  gint64 end_ticks = tactus_note_list_get_summary (chart->notes)->end_ticks;
  g_autofree char *notes = tactus_format_note_count (tactus_note_list_get_length (chart->notes));
  g_autofree char *bpm =
      tactus_notation_format_number (tactus_timing_get_main_bpm (timing, end_ticks), 2);
  /* Translators: the placeholder is a tempo. */
  g_autofree char *tempo = g_strdup_printf (_ ("%s BPM"), bpm);
  g_autofree char *length =
      tactus_notation_format_time (MAX (tactus_timing_get_time_s (timing, end_ticks), 0), 0);

  return g_strjoin (" · ", notes, tempo, length, NULL);
}

static void
show_chart (TactusImportDialog *self)
{
  guint index = gtk_drop_down_get_selected (self->chart_choice);

  if (self->file == NULL || index >= self->file->song->charts->len)
    {
      tactus_chart_view_show (self->view, NULL, 0);
      gtk_label_set_text (self->summary_label, "");
      return;
    }

  g_autoptr (TactusSong) song = tactus_song_copy (self->file->song);
  TactusChart *chart = tactus_song_get_chart (song, index);

  if (gtk_switch_get_active (self->timing_switch))
    tactus_chart_take_timing (chart,
                              tactus_timing_ref (tactus_session_get_song (self->into)->timing));

  g_autofree char *summary = describe_chart (chart, tactus_song_get_timing (song, chart));

  gtk_label_set_text (self->summary_label, summary);
  tactus_chart_view_show (self->view, song, index);
}

/* What the user has checked stays checked while the file gives the same number of difficulties. */
static void
list_charts (TactusImportDialog *self, const TactusSong *song, GtkStringList *names)
{
  guint n_charts = MIN (song->charts->len, MAX_LISTED_CHARTS);
  gboolean is_checked[MAX_LISTED_CHARTS];

  for (guint i = 0; i < n_charts; i++)
    is_checked[i] = self->chart_checks->len != n_charts
                    || gtk_check_button_get_active (self->chart_checks->pdata[i]);
  g_ptr_array_set_size (self->chart_checks, 0);
  tactus_rows_clear (self->charts_group);
  for (guint i = 0; i < n_charts; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);
      g_autofree char *summary = describe_chart (chart, tactus_song_get_timing (song, chart));
      GtkCheckButton *check = tactus_rows_add_check (
          self->charts_group, gtk_string_list_get_string (names, i), summary, is_checked[i]);

      g_signal_connect_swapped (check, "toggled", G_CALLBACK (update_accept), self);
      g_ptr_array_add (self->chart_checks, check);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->charts_group), n_charts > 1);
}

static void
show_song (TactusImportDialog *self, const TactusSong *song)
{
  g_autoptr (GtkStringList) names = tactus_rows_list_charts (song);
  g_autofree char *title = tactus_song_dup_short_title (song);
  guint shown = gtk_drop_down_get_selected (self->chart_choice);

  gtk_label_set_text (self->song_label, title);
  gtk_drop_down_set_model (self->chart_choice, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->chart_choice, shown < song->charts->len ? shown : 0);
  if (self->into != NULL)
    list_charts (self, song, names);
}

static void
show_result (TactusImportDialog *self, const Reading *reading, const GError *error)
{
  g_autoptr (GPtrArray) warnings =
      error == NULL ? g_ptr_array_ref (self->file->losses) : tactus_losses_new ();

  if (error == NULL)
    show_song (self, self->file->song);
  else
    {
      tactus_losses_add (warnings, "%s", error->message);
      gtk_label_set_text (self->song_label, _ ("Could Not Open the File"));
    }
  if (reading->survey.tracks != NULL)
    {
      tactus_midi_options_show_survey (self->midi_options, &reading->survey);
      gtk_widget_set_visible (GTK_WIDGET (self->midi_options), TRUE);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->chart_choice),
                          error == NULL && self->file->song->charts->len > 1);
  /* Without the picture, the cause stands right under the heading. */
  gtk_widget_set_visible (GTK_WIDGET (self->view), error == NULL);
  tactus_rows_clear (self->warnings_group);
  tactus_rows_add_losses (self->warnings_group, warnings, NULL);
  gtk_widget_set_visible (self->warnings, warnings->len > 0);
  show_chart (self);
}

static void
on_read (gpointer owner, gpointer data)
{
  TactusImportDialog *self = owner;
  Reading *reading = data;

  if (self->is_stale)
    {
      request_read (self);
      return;
    }

  gboolean is_first = *gtk_label_get_text (self->song_label) == '\0';

  g_clear_pointer (&self->file, tactus_song_file_free);
  self->file = g_steal_pointer (&reading->file);
  show_result (self, reading, reading->error);
  update_accept (self);
  if (is_first)
    gtk_widget_grab_focus (self->accept_button);
}

static void
request_read (TactusImportDialog *self)
{
  static const TactusJobKind kind = { read_file, on_read, free_reading };
  TactusPcm *pcm = self->into != NULL
                       ? tactus_document_get_pcm (tactus_session_get_document (self->into))
                       : NULL;
  guint encoding = adw_combo_row_get_selected (self->encoding_row);
  Reading *reading = g_new0 (Reading, 1);

  reading->path = g_strdup (self->path);
  reading->encoding = encoding > 0 ? encodings[encoding - 1][1] : NULL;
  reading->wants_whole_set = self->into == NULL;
  reading->sample_rate = pcm != NULL ? pcm->rate : 0;
  self->is_stale =
      !tactus_midi_options_get_mapping (self->midi_options, &reading->mapping) || self->job != NULL;
  if (self->is_stale)
    free_reading (reading);
  else
    tactus_job_start (&self->job, &kind, reading, self);
  update_accept (self);
}

static void
add_to_song (TactusImportDialog *self)
{
  const TactusSong *song = tactus_session_get_song (self->into);
  g_autoptr (TactusSong) source = dup_checked (self);
  g_autoptr (TactusSong) merged =
      tactus_merge_charts (song, source, gtk_switch_get_active (self->timing_switch));
  guint first_id = tactus_song_get_chart (merged, song->charts->len)->id;

  if (tactus_session_commit (self->into, _ ("Import Difficulties"), merged, NULL))
    tactus_session_show_chart (self->into, first_id);
}

static void
replace_song (TactusImportDialog *self, TactusSession *session)
{
  TactusDocument *document = tactus_session_get_document (session);

  if (tactus_document_is_modified (document))
    tactus_session_show_message (session,
                                 _ ("The file was read again. Undo brings your edits back"));
  tactus_document_take_reread_file (document, self->file);
}

static void
on_accept (TactusImportDialog *self)
{
  TactusWindow *window = TACTUS_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self)));
  g_autoptr (TactusDocument) document = NULL;

  if (self->reads_again)
    replace_song (self, tactus_window_get_session (window));
  else if (self->into != NULL)
    add_to_song (self);
  else
    document = tactus_document_new_from_file (self->file);
  gtk_window_destroy (GTK_WINDOW (self));
  if (document != NULL)
    tactus_window_edit (window, document);
}

/* A destroyed window may be held for a while, so this does not wait for its disposal. */
static void
tactus_import_dialog_unrealize (GtkWidget *widget)
{
  tactus_job_stop (&TACTUS_IMPORT_DIALOG (widget)->job);
  GTK_WIDGET_CLASS (tactus_import_dialog_parent_class)->unrealize (widget);
}

static void
tactus_import_dialog_dispose (GObject *object)
{
  TactusImportDialog *self = TACTUS_IMPORT_DIALOG (object);

  if (self->path != NULL)
    g_signal_handlers_disconnect_by_data (self->chart_choice, self);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->file, tactus_song_file_free);
  g_clear_pointer (&self->chart_checks, g_ptr_array_unref);
  g_clear_object (&self->into);
  tactus_job_stop (&self->job);
  G_OBJECT_CLASS (tactus_import_dialog_parent_class)->dispose (object);
}

static void
tactus_import_dialog_class_init (TactusImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tactus_import_dialog_dispose;
  widget_class->unrealize = tactus_import_dialog_unrealize;
  g_type_ensure (TACTUS_TYPE_CHART_VIEW);
  g_type_ensure (TACTUS_TYPE_MIDI_OPTIONS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/files/import-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, accept_button);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, timing_row);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, warnings);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, midi_options);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, encoding_row);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, timing_switch);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, charts_group);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, warnings_group);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, song_label);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, summary_label);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, chart_choice);
  gtk_widget_class_bind_template_child (widget_class, TactusImportDialog, view);
  gtk_widget_class_bind_template_callback (widget_class, on_accept);
  gtk_widget_class_bind_template_callback (widget_class, request_read);
  gtk_widget_class_bind_template_callback (widget_class, show_chart);
}

static void
tactus_import_dialog_init (TactusImportDialog *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  self->chart_checks = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_string_list_append (names, _ ("Automatic"));
  for (guint i = 0; i < G_N_ELEMENTS (encodings); i++)
    gtk_string_list_append (names, encodings[i][0]);
  adw_combo_row_set_model (self->encoding_row, G_LIST_MODEL (names));
  g_signal_connect_object (self->encoding_row, "notify::selected", G_CALLBACK (request_read), self,
                           G_CONNECT_SWAPPED);
}

static TactusImportDialog *
present (TactusWindow *window, const char *path, TactusSession *into)
{
  TactusImportDialog *self =
      g_object_new (TACTUS_TYPE_IMPORT_DIALOG, "transient-for", window, NULL);
  g_autofree char *name = g_filename_display_basename (path);

  self->path = g_strdup (path);
  self->into = into != NULL ? g_object_ref (into) : NULL;
  adw_window_title_set_subtitle (self->heading, name);
  gtk_widget_set_visible (self->timing_row, into != NULL);
  request_read (self);
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

void
tactus_import_dialog_present (TactusWindow *window, const char *path, TactusSession *into)
{
  present (window, path, into);
}

void
tactus_import_dialog_present_again (TactusSession *session, const char *path)
{
  present (tactus_window_for_session (session), path, NULL)->reads_again = TRUE;
}
