/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/scripts/scripts-part.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "document/file-io.h"
#include "ui/widgets/window.h"

#define LIBRARY_KEY "tactus-script-library"
/* On a window: the problems that it last showed, so that a dismissed notice stays away. */
#define SHOWN_KEY "tactus-script-problems"
#define NOTICE "scripts"

static TactusScriptLibrary *
get_library (GtkApplication *application)
{
  return g_object_get_data (G_OBJECT (application), LIBRARY_KEY);
}

static void
update_window (GtkApplication *application, TactusWindow *window)
{
  const GPtrArray *problems = tactus_script_library_get_problems (get_library (application));
  const char *shown = g_object_get_data (G_OBJECT (window), SHOWN_KEY);
  g_autoptr (GString) text = g_string_new (NULL);

  tactus_window_refresh_commands (window);
  for (guint i = 0; i < problems->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", (const char *)problems->pdata[i]);
  if (problems->len == 0)
    tactus_window_hide_notice (window, NOTICE);
  else if (g_strcmp0 (shown, text->str) != 0)
    tactus_window_show_notice (window, NOTICE, text->str, _ ("Open Script Folder"),
                               "win.open-script-folder");
  g_object_set_data_full (G_OBJECT (window), SHOWN_KEY, g_strdup (text->str), g_free);
}

static void
on_scripts_loaded (gpointer application)
{
  for (GList *link = gtk_application_get_windows (application); link != NULL; link = link->next)
    if (TACTUS_IS_WINDOW (link->data))
      update_window (application, link->data);
}

static void
on_folder_shown (GObject *window, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = tactus_scripts_dup_user_folder ();
  g_autofree char *shown = g_filename_display_name (folder);
  /* Translators: %s is the path of a folder. */
  g_autofree char *text = g_strdup_printf (_ ("No file manager opened. Scripts go in %s"), shown);

  if (!gtk_show_uri_full_finish (GTK_WINDOW (window), result, &error)
      && gtk_widget_get_realized (GTK_WIDGET (window)))
    tactus_window_show_notice (TACTUS_WINDOW (window), "script-folder", text, NULL, NULL);
}

static void
open_folder (gpointer window, int value)
{
  GtkApplication *application = gtk_window_get_application (window);
  g_autofree char *folder = tactus_scripts_dup_user_folder ();
  g_autofree char *uri = g_filename_to_uri (folder, NULL, NULL);
  g_autoptr (GError) error = NULL;

  if (g_mkdir_with_parents (folder, 0777) != 0)
    {
      tactus_file_set_write_error (&error, folder, errno);
      tactus_window_toast_with_button (window, error->message, NULL, NULL);
      return;
    }
  tactus_script_library_watch (get_library (application), on_scripts_loaded, application);
  gtk_show_uri_full (window, uri, GDK_CURRENT_TIME, NULL, on_folder_shown, NULL);
}

static const TactusCommand commands[] = {
  { "open-script-folder", N_ ("Open Script Folder"), TACTUS_MENU_SCRIPTS, 1, NULL, open_folder },
  { NULL },
};

const TactusCommand *const tactus_scripts_part_commands[] = { commands, NULL };

static void
on_window_added (GtkApplication *application, GtkWindow *window)
{
  if (!TACTUS_IS_WINDOW (window))
    return;
  for (const TactusCommand *const *table = tactus_scripts_part_commands; *table != NULL; table++)
    tactus_window_bind_commands (TACTUS_WINDOW (window), *table, window);
  update_window (application, TACTUS_WINDOW (window));
}

void
tactus_scripts_part_start (GtkApplication *application, TactusScriptLibrary *library)
{
  g_object_set_data (G_OBJECT (application), LIBRARY_KEY, library);
  g_signal_connect (application, "window-added", G_CALLBACK (on_window_added), NULL);
  tactus_script_library_watch (library, on_scripts_loaded, application);
}
