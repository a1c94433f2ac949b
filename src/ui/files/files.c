/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/files/files.h"

#include <glib/gi18n.h>

#include "document/recent.h"
#include "ui/files/export-dialog.h"
#include "ui/files/file-notices.h"
#include "ui/files/import-dialog.h"
#include "ui/files/opening.h"
#include "ui/files/restore-dialog.h"
#include "ui/files/saving.h"
#include "ui/widgets/file-chooser.h"

static void
open_path (const char *path, gpointer window)
{
  tactus_opening_open (window, path, (TactusOpenOptions){ 0 });
}

void
tactus_files_open (TactusWindow *window, GFile *file)
{
  const char *path =
      tactus_require_local_path (GTK_WINDOW (window), file, GTK_FILE_CHOOSER_ACTION_OPEN);

  if (path != NULL)
    open_path (path, window);
}

enum
{
  CHOOSE_CHART,
  CHOOSE_SONG,
  CHOOSE_FOLDER,
};

static void
choose (gpointer window, int wanted)
{
  g_autoptr (GPtrArray) recent = tactus_recent_list ();
  g_autofree char *folder = recent->len > 0 ? g_path_get_dirname (recent->pdata[0]) : NULL;
  TactusFileRequest request = { _ ("Open Song Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL,
                                folder };

  if (wanted == CHOOSE_SONG)
    request = (TactusFileRequest){ _ ("Open Song"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                   tactus_file_filter_new_audio (), folder };
  else if (wanted == CHOOSE_CHART)
    request = (TactusFileRequest){ _ ("Open Chart"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                   tactus_file_filter_new_charts (TRUE), folder };
  tactus_choose_file (window, &request, open_path, window, NULL);
}

static void
show_start_page (gpointer window, int value)
{
  gtk_window_present (GTK_WINDOW (tactus_window_new_sibling (window)));
}

static void
close_window (gpointer window, int value)
{
  gtk_window_close (window);
}

static void
quit (gpointer window, int value)
{
  tactus_saving_quit (gtk_window_get_application (window));
}

static const TactusCommand window_commands[] = {
  { "new", N_ ("New from Song…"), TACTUS_MENU_FILE, 0, "<Control>n", choose, .value = CHOOSE_SONG },
  { "open", N_ ("Open…"), TACTUS_MENU_FILE, 0, "<Control>o", choose, .value = CHOOSE_CHART },
  { "open-folder", N_ ("Open Song Folder…"), TACTUS_MENU_FILE, 0, NULL, choose,
    .value = CHOOSE_FOLDER },
  { "start-page", N_ ("Start Page"), TACTUS_MENU_FILE, 0, "<Control><Shift>n", show_start_page },
  { "close", N_ ("Close"), TACTUS_MENU_FILE, 9, "<Control>w", close_window,
    .flags = TACTUS_COMMAND_IN_PLAYTEST },
  { "quit", N_ ("Quit"), TACTUS_MENU_FILE, 9, "<Control>q", quit,
    .flags = TACTUS_COMMAND_IN_PLAYTEST },
  { NULL },
};

static void
on_import_chosen (const char *path, gpointer session)
{
  tactus_import_dialog_present (tactus_window_for_session (session), path, session);
}

static void
import_charts (gpointer session, int value)
{
  const TactusFileRequest request = {
    _ ("Import Difficulties"), GTK_FILE_CHOOSER_ACTION_OPEN, tactus_file_filter_new_charts (FALSE),
    tactus_document_get_folder (tactus_session_get_document (session))
  };

  tactus_choose_file (GTK_WINDOW (tactus_window_for_session (session)), &request, on_import_chosen,
                      session, NULL);
}

static void
export_song (gpointer session, int value)
{
  tactus_export_dialog_present (session);
}

static const TactusCommand session_commands[] = {
  { "import", N_ ("Import Difficulties…"), TACTUS_MENU_FILE, 2, "<Control><Shift>o",
    import_charts },
  { "export", N_ ("Export…"), TACTUS_MENU_FILE, 2, "<Control>e", export_song },
  { NULL },
};

const TactusCommand *const tactus_files_commands[] = { window_commands, session_commands,
                                                       tactus_saving_commands,
                                                       tactus_restore_commands, NULL };

static gboolean
on_drop (GtkDropTarget *target, const GValue *value, double x, double y, TactusWindow *window)
{
  for (GSList *item = g_value_get_boxed (value); item != NULL; item = item->next)
    tactus_files_open (window, item->data);
  return TRUE;
}

void
tactus_files_attach (TactusWindow *window)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect (target, "drop", G_CALLBACK (on_drop), window);
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (target));
  tactus_window_bind_commands (window, window_commands, window);
  tactus_opening_attach (window);
}

void
tactus_files_attach_session (TactusSession *session)
{
  TactusWindow *window = tactus_window_for_session (session);

  tactus_saving_attach (session);
  tactus_file_notices_attach (session);
  tactus_window_bind_commands (window, tactus_restore_commands, session);
  tactus_window_bind_commands (window, session_commands, session);
}
