/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

/* The build keeps all other code to the oldest supported API. */
#undef GDK_VERSION_MAX_ALLOWED

#include "ui/widgets/file-chooser.h"

#include <glib/gi18n.h>

#include "formats/format-table.h"
#include "ui/widgets/message.h"

#define CHOICE_KEY "tactus-file-choice"

/* A file chooser that is open. Its parent window owns it, as the data CHOICE_KEY. */
typedef struct
{
  GtkWindow *parent;
  GCancellable *closer; /* Cancelling it closes the chooser without a call of finish_choice(). */
  GtkFileChooserAction action;
  gboolean is_for_chart;
  TactusFileChosen chosen;
  gpointer user_data;
  GDestroyNotify destroy;
} Choice;

static void
free_choice (gpointer data)
{
  Choice *choice = data;

  g_cancellable_cancel (choice->closer);
  g_object_unref (choice->closer);
  if (choice->destroy != NULL)
    choice->destroy (choice->user_data);
  g_free (choice);
}

const char *
tactus_require_local_path (GtkWindow *parent, GFile *file, GtkFileChooserAction action)
{
  if (g_file_peek_path (file) == NULL)
    tactus_message_show (parent,
                         action == GTK_FILE_CHOOSER_ACTION_SAVE ? _ ("Could Not Save")
                                                                : _ ("Could Not Open the File"),
                         _ ("Only local files can be used"));
  return g_file_peek_path (file);
}

/* `file` is NULL if the user chose none. */
static void
finish_choice (Choice *choice, GFile *file)
{
  const char *path =
      file != NULL ? tactus_require_local_path (choice->parent, file, choice->action) : NULL;

  g_object_steal_data (G_OBJECT (choice->parent), CHOICE_KEY);
  if (path != NULL && choice->is_for_chart && !g_utf8_validate (path, -1, NULL))
    tactus_message_show (choice->parent, _ ("Could Not Open the File"),
                         _ ("A chart cannot refer to that file"));
  else if (path != NULL)
    choice->chosen (path, choice->user_data);
  free_choice (choice);
}

#if GTK_CHECK_VERSION(4, 10, 0)

typedef struct
{
  Choice *choice; /* Already freed if `closer` has been cancelled. */
  GCancellable *closer;
  GFile *(*finish) (GtkFileDialog *dialog, GAsyncResult *result, GError **error);
} Pending;

static void
on_finished (GObject *dialog, GAsyncResult *result, gpointer user_data)
{
  g_autofree Pending *pending = user_data;
  g_autoptr (GCancellable) closer = pending->closer;
  g_autoptr (GFile) file = pending->finish (GTK_FILE_DIALOG (dialog), result, NULL);

  if (!g_cancellable_is_cancelled (closer))
    finish_choice (pending->choice, file);
}

static void
show_chooser (Choice *choice, const TactusFileRequest *request, GListModel *filters, GFile *folder)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();
  Pending *pending = g_new (Pending, 1);

  gtk_file_dialog_set_title (dialog, request->title);
  gtk_file_dialog_set_initial_folder (dialog, folder);
  gtk_file_dialog_set_initial_name (dialog, request->name);
  if (request->filter != NULL)
    gtk_file_dialog_set_filters (dialog, filters);

  *pending = (Pending){ choice, g_object_ref (choice->closer) };
  switch (request->action)
    {
    case GTK_FILE_CHOOSER_ACTION_OPEN:
      pending->finish = gtk_file_dialog_open_finish;
      gtk_file_dialog_open (dialog, choice->parent, choice->closer, on_finished, pending);
      break;
    case GTK_FILE_CHOOSER_ACTION_SAVE:
      pending->finish = gtk_file_dialog_save_finish;
      gtk_file_dialog_save (dialog, choice->parent, choice->closer, on_finished, pending);
      break;
    case GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER:
      pending->finish = gtk_file_dialog_select_folder_finish;
      gtk_file_dialog_select_folder (dialog, choice->parent, choice->closer, on_finished, pending);
      break;
    }
}

#else

static void
on_response (GtkFileChooser *chooser, int response, Choice *choice)
{
  g_autoptr (GFile) file = gtk_file_chooser_get_file (chooser);

  finish_choice (choice, response == GTK_RESPONSE_ACCEPT ? file : NULL);
}

static void
release_chooser (GtkFileChooser *chooser)
{
  g_signal_handlers_disconnect_matched (chooser, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, on_response,
                                        NULL);
  g_object_unref (chooser);
}

static void
show_chooser (Choice *choice, const TactusFileRequest *request, GListModel *filters, GFile *folder)
{
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (
      gtk_file_chooser_native_new (request->title, choice->parent, request->action, NULL, NULL));

  for (guint i = 0; i < g_list_model_get_n_items (filters); i++)
    {
      g_autoptr (GtkFileFilter) filter = g_list_model_get_item (filters, i);

      gtk_file_chooser_add_filter (chooser, filter);
    }
  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  if (request->name != NULL)
    gtk_file_chooser_set_current_name (chooser, request->name);

  g_signal_connect (chooser, "response", G_CALLBACK (on_response), choice);
  g_signal_connect_swapped (choice->closer, "cancelled", G_CALLBACK (release_chooser), chooser);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

#endif

void
tactus_choose_file (GtkWindow *parent, const TactusFileRequest *request, TactusFileChosen chosen,
                    gpointer user_data, GDestroyNotify destroy)
{
  g_autoptr (GListStore) filters = g_list_store_new (GTK_TYPE_FILE_FILTER);
  g_autoptr (GtkFileFilter) filter = request->filter;
  g_autoptr (GFile) folder =
      request->folder != NULL && g_file_test (request->folder, G_FILE_TEST_IS_DIR)
          ? g_file_new_for_path (request->folder)
          : NULL;
  Choice *choice = g_new (Choice, 1);

  if (filter != NULL)
    {
      g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

      gtk_file_filter_set_name (all, _ ("All Files"));
      gtk_file_filter_add_pattern (all, "*");
      g_list_store_append (filters, filter);
      g_list_store_append (filters, all);
    }
  *choice = (Choice){
    parent, g_cancellable_new (), request->action, request->is_for_chart, chosen, user_data, destroy
  };
  g_object_set_data_full (G_OBJECT (parent), CHOICE_KEY, choice, free_choice);
  show_chooser (choice, request, G_LIST_MODEL (filters), folder);
}

GtkFileFilter *
tactus_file_filter_new (const char *name, const char *suffixes)
{
  GtkFileFilter *filter = gtk_file_filter_new ();
  g_auto (GStrv) list = g_strsplit (suffixes, " ", -1);

  gtk_file_filter_set_name (filter, name);
  for (guint i = 0; list[i] != NULL; i++)
    gtk_file_filter_add_suffix (filter, list[i]);
  return filter;
}

GtkFileFilter *
tactus_file_filter_new_audio (void)
{
  return tactus_file_filter_new (_ ("Audio Files"), "wav flac ogg oga opus mp3 m4a aac aif aiff");
}

GtkFileFilter *
tactus_file_filter_new_charts (gboolean with_songs)
{
  GtkFileFilter *filter = with_songs ? tactus_file_filter_new_audio () : gtk_file_filter_new ();
  const TactusFormat *format;

  gtk_file_filter_set_name (filter, with_songs ? _ ("Charts and Songs") : _ ("Charts"));
  for (guint i = 0; (format = tactus_format_get (i)) != NULL; i++)
    {
      gtk_file_filter_add_suffix (filter, format->extension + 1);
      if (format->other_extension != NULL)
        gtk_file_filter_add_suffix (filter, format->other_extension + 1);
    }
  gtk_file_filter_add_suffix (filter, "zip");
  return filter;
}
