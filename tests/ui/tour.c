/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/tour.h"

#include "ui/files/files.h"

typedef void (*Visit) (GtkWidget *window, const char *place);

char *
tour_copy_sample (void)
{
  static const char *const names[] = { "first-light.ogg", "first-light.png",
                                       "first-light.tactus.json" };
  g_autofree char *folder = g_dir_make_tmp ("tactus-XXXXXX", NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GFile) from =
          g_file_new_build_filename (g_getenv ("TACTUS_SOURCE_DIR"), "charts", names[i], NULL);
      g_autoptr (GFile) to = g_file_new_build_filename (folder, names[i], NULL);

      g_assert_true (
          g_file_copy (from, to, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, NULL));
    }
  return g_build_filename (folder, names[2], NULL);
}

static gboolean
is_of_type (GtkWidget *widget, gpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (widget, *(GType *)type);
}

static GtkWidget *
find_of_type (gpointer root, GType type)
{
  return driver_walk (root, is_of_type, &type);
}

static void
visit_menus (GtkWindow *window, const char *place, Visit visit)
{
  g_autoptr (GPtrArray) buttons = driver_list_menu_buttons (window);

  for (guint i = 0; i < buttons->len; i++)
    {
      g_autofree char *name = g_strdup_printf ("%s-menu-%u", place, i);

      if (!gtk_widget_is_sensitive (buttons->pdata[i]))
        continue;
      gtk_menu_button_popup (buttons->pdata[i]);
      driver_settle ();
      visit (GTK_WIDGET (window), name);
      gtk_menu_button_popdown (buttons->pdata[i]);
    }
}

static void
visit_preferences (GtkWindow *window, Visit visit)
{
  AdwViewStack *stack = ADW_VIEW_STACK (find_of_type (window, ADW_TYPE_VIEW_STACK));
  g_autoptr (GtkSelectionModel) pages = adw_view_stack_get_pages (stack);

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (pages)); i++)
    {
      g_autofree char *name = g_strdup_printf ("preferences-%u", i);

      gtk_selection_model_select_item (pages, i, TRUE);
      driver_settle ();
      visit (GTK_WIDGET (window), name);
    }
}

static void
visit_and_close (TactusSession *session, const char *place, Visit visit)
{
  GtkWindow *home = GTK_WINDOW (tactus_window_for_session (session));

  driver_settle ();
  if (driver_is_preferences (driver_get_top_window ()))
    visit_preferences (driver_get_top_window (), visit);
  else if (!driver_is_choosing_file ())
    visit (GTK_WIDGET (driver_get_top_window ()), place);

  for (GtkWindow *top; (top = driver_get_top_window ()) != home; driver_settle ())
    gtk_window_close (top);
  for (GtkWidget *popover; (popover = find_of_type (home, GTK_TYPE_POPOVER)) != NULL;
       driver_settle ())
    gtk_popover_popdown (GTK_POPOVER (popover));
  if (driver_find ("command-search-entry") != NULL)
    driver_press ("Escape");
}

static void
start_over (TactusSession *session)
{
  const TactusHistory *history =
      tactus_document_get_history (tactus_session_get_document (session));

  if (tactus_session_get_modes (session)->playtesting)
    driver_command (session, "leave-playtest");
  if (tactus_session_get_modes (session)->playing)
    driver_command (session, "stop");
  g_object_set (session, "preview-expanded", FALSE, "snap", 4, NULL);
  while (tactus_history_get_position (history) > 0)
    tactus_session_undo (session);

  const TactusNoteList *notes = tactus_session_get_chart (session)->notes;
  g_autoptr (TactusNoteList) selection =
      tactus_note_list_new_single (tactus_note_list_get (notes, 0));

  tactus_session_set_selection (session, selection);
}

static void
visit_commands (TactusSession *session, Visit visit)
{
  /* These would end the tour, hide what it looks at, wait for GTK's file chooser, or start a file
   * manager. */
  static const char *const passed_over[] = { "close",
                                             "quit",
                                             "new",
                                             "open",
                                             "save",
                                             "save-as",
                                             "toggle-sidebar",
                                             "toggle-preview",
                                             "open-script-folder",
                                             NULL };
  const GPtrArray *commands = tactus_session_get_registry (session)->commands;

  for (guint i = 0; i < commands->len; i++)
    {
      const char *name = ((const TactusCommand *)commands->pdata[i])->name;

      start_over (session);
      if (g_strv_contains (passed_over, name)
          || !g_action_group_get_action_enabled (
              G_ACTION_GROUP (tactus_window_for_session (session)), name))
        continue;
      g_action_group_activate_action (G_ACTION_GROUP (tactus_window_for_session (session)), name,
                                      NULL);
      visit_and_close (session, name, visit);
    }
}

static void
visit_file (TactusSession *session, const char *path, const char *place, Visit visit)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  tactus_files_open (tactus_window_for_session (session), file);
  DRIVER_WAIT (driver_get_top_window () != GTK_WINDOW (tactus_window_for_session (session)));
  driver_settle ();
  visit (GTK_WIDGET (driver_get_top_window ()), place);
  while (driver_get_top_window () != GTK_WINDOW (tactus_window_for_session (session)))
    gtk_window_destroy (driver_get_top_window ());
}

void
tour_every_screen (Visit visit)
{
  static const char *const pages[] = { "song", "timing", "checks" };
  g_autofree char *path = tour_copy_sample ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *audio = g_build_filename (folder, "first-light.ogg", NULL);
  g_autofree char *missing = g_build_filename (folder, "first-light.sm", NULL);
  g_autofree char *midi = g_build_filename (folder, "first-light.csv", NULL);
  TactusSession *session = driver_open (path);
  TactusWindow *window = tactus_window_for_session (session);

  DRIVER_WAIT (tactus_session_get_onsets (session) != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    {
      start_over (session);
      tactus_window_show_page (window, pages[i]);
      visit_and_close (session, pages[i], visit);
      visit_menus (GTK_WINDOW (window), pages[i], visit);
    }
  visit_commands (session, visit);

  g_assert_true (
      g_file_set_contents (midi,
                           "0, 0, Header, 1, 1, 96\n1, 0, Start_track\n1, 0, Note_on_c, 0, 50, 90\n"
                           "1, 96, Note_on_c, 0, 50, 0\n1, 96, End_track\n0, 0, End_of_file\n",
                           -1, NULL));
  visit_file (session, midi, "import-midi", visit);
  visit_file (session, audio, "new-song", visit);
  visit_file (session, missing, "missing-file", visit);
  driver_close_all ();
}
