/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "document/file-io.h"
#include "document/job.h"
#include "ui/preferences/pages.h"
#include "ui/preferences/translation-file.h"
#include "ui/preferences/translation-trial.h"
#include "ui/preferences/translation.h"
#include "ui/widgets/file-chooser.h"
#include "ui/widgets/message.h"

#define TACTUS_TYPE_GENERAL_PAGE (tactus_general_page_get_type ())
G_DECLARE_FINAL_TYPE (TactusGeneralPage, tactus_general_page, TACTUS, GENERAL_PAGE,
                      AdwPreferencesPage)

struct _TactusGeneralPage
{
  AdwPreferencesPage parent_instance;

  AdwComboRow *style_row, *language_row;
  GtkWidget *spectrogram, *color_by_snap, *stop_button, *create_button;
  GtkEditable *code_entry;

  GSettings *settings;
  GStrv languages;
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (TactusGeneralPage, tactus_general_page, ADW_TYPE_PREFERENCES_PAGE)

static const char *const styles[] = { "system", "light", "dark" };

static GtkWindow *
get_window (TactusGeneralPage *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

static void
on_style_picked (TactusGeneralPage *self)
{
  g_settings_set_string (self->settings, "color-scheme",
                         styles[adw_combo_row_get_selected (self->style_row)]);
}

static void
on_language_picked (TactusGeneralPage *self)
{
  guint row = adw_combo_row_get_selected (self->language_row);

  g_settings_set_string (self->settings, "language", row > 0 ? self->languages[row - 1] : "");
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->language_row),
                               _ ("Takes effect when Tactus next starts"));
}

/* The preferences close, because the window behind them is about to be replaced. */
static void
start_trial (TactusGeneralPage *self, const char *path)
{
  tactus_translation_trial_start (path);
  gtk_window_close (get_window (self));
}

static void
stop_trial (TactusGeneralPage *self)
{
  tactus_translation_trial_stop ();
  gtk_window_close (get_window (self));
}

static void
on_translation_chosen (const char *path, gpointer self)
{
  start_trial (self, path);
}

static void
choose_translation (TactusGeneralPage *self)
{
  TactusFileRequest request = { _ ("Try a Translation"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                tactus_file_filter_new (_ ("Translations"), "po mo") };

  tactus_choose_file (get_window (self), &request, on_translation_chosen, self, NULL);
}

/* A .po file that a worker is making. */
typedef struct
{
  char *language, *path;
  GError *error;
} NewFile;

static void
write_new_file (gpointer data, GCancellable *cancellable)
{
  NewFile *file = data;
  g_autoptr (GBytes) content = tactus_translation_create (file->language, &file->error);

  if (content != NULL)
    tactus_file_write (file->path, content, &file->error);
}

static void
on_new_file_written (gpointer self, gpointer data)
{
  NewFile *file = data;

  if (gtk_widget_get_root (self) == NULL)
    return;
  if (file->error != NULL)
    tactus_message_show (get_window (self), _ ("Could Not Save"), file->error->message);
  else
    start_trial (self, file->path);
}

static void
free_new_file (gpointer data)
{
  NewFile *file = data;

  g_free (file->language);
  g_free (file->path);
  g_clear_error (&file->error);
  g_free (file);
}

static void
on_new_file_chosen (const char *path, gpointer user_data)
{
  static const TactusJobKind kind = { write_new_file, on_new_file_written, free_new_file };
  TactusGeneralPage *self = user_data;
  NewFile *file = g_new (NewFile, 1);

  *file = (NewFile){ g_strdup (gtk_editable_get_text (self->code_entry)), g_strdup (path) };
  tactus_job_start (&self->job, &kind, file, self);
}

static void
choose_new_file (TactusGeneralPage *self)
{
  g_autofree char *name = g_strconcat (gtk_editable_get_text (self->code_entry), ".po", NULL);
  TactusFileRequest request = { _ ("Start a Translation"), GTK_FILE_CHOOSER_ACTION_SAVE,
                                .name = name };

  if (gtk_widget_get_sensitive (self->create_button))
    tactus_choose_file (get_window (self), &request, on_new_file_chosen, self, NULL);
}

static void
on_code_typed (TactusGeneralPage *self)
{
  gtk_widget_set_sensitive (self->create_button, tactus_translation_is_language_code (
                                                     gtk_editable_get_text (self->code_entry)));
}

static void
tactus_general_page_finalize (GObject *object)
{
  TactusGeneralPage *self = TACTUS_GENERAL_PAGE (object);

  g_object_unref (self->settings);
  g_strfreev (self->languages);
  tactus_job_stop (&self->job);
  G_OBJECT_CLASS (tactus_general_page_parent_class)->finalize (object);
}

static void
tactus_general_page_class_init (TactusGeneralPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_general_page_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/preferences/general-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusGeneralPage, style_row);
  gtk_widget_class_bind_template_child (widget_class, TactusGeneralPage, language_row);
  gtk_widget_class_bind_template_child (widget_class, TactusGeneralPage, spectrogram);
  gtk_widget_class_bind_template_child (widget_class, TactusGeneralPage, color_by_snap);
  gtk_widget_class_bind_template_child (widget_class, TactusGeneralPage, stop_button);
  gtk_widget_class_bind_template_child (widget_class, TactusGeneralPage, create_button);
  gtk_widget_class_bind_template_child (widget_class, TactusGeneralPage, code_entry);
  gtk_widget_class_bind_template_callback (widget_class, choose_translation);
  gtk_widget_class_bind_template_callback (widget_class, stop_trial);
  gtk_widget_class_bind_template_callback (widget_class, choose_new_file);
  gtk_widget_class_bind_template_callback (widget_class, on_code_typed);
}

static void
tactus_general_page_init (TactusGeneralPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->languages = tactus_translation_list_languages ();
  gtk_widget_set_visible (self->stop_button, tactus_translation_trial_is_running ());
}

AdwPreferencesPage *
tactus_general_page_new (GSettings *settings)
{
  TactusGeneralPage *self = g_object_new (TACTUS_TYPE_GENERAL_PAGE, NULL);
  GtkStringList *names = GTK_STRING_LIST (adw_combo_row_get_model (self->language_row));
  g_autofree char *language = g_settings_get_string (settings, "language");
  g_autofree char *style = g_settings_get_string (settings, "color-scheme");

  self->settings = g_object_ref (settings);
  for (guint i = 0; self->languages[i] != NULL; i++)
    {
      gtk_string_list_append (names, tactus_translation_get_language_name (self->languages[i]));
      if (g_str_equal (self->languages[i], language))
        adw_combo_row_set_selected (self->language_row, i + 1);
    }
  for (guint i = 0; i < G_N_ELEMENTS (styles); i++)
    if (g_str_equal (styles[i], style))
      adw_combo_row_set_selected (self->style_row, i);

  g_signal_connect_swapped (self->style_row, "notify::selected", G_CALLBACK (on_style_picked),
                            self);
  g_signal_connect_swapped (self->language_row, "notify::selected", G_CALLBACK (on_language_picked),
                            self);
  g_settings_bind (settings, "spectrogram", self->spectrogram, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "color-by-snap", self->color_by_snap, "active",
                   G_SETTINGS_BIND_DEFAULT);
  return ADW_PREFERENCES_PAGE (self);
}
