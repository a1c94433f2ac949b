/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Drives the dialogs that GTK and libadwaita provide, whichever version they come from. */
#include "ui/driver.h"

gboolean
driver_is_choosing_file (void)
{
  return GTK_IS_FILE_CHOOSER (driver_get_top_window ());
}

static void
keep_path_bars (GtkWidget *widget)
{
  if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkPathBar"))
    g_object_ref (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    keep_path_bars (child);
}

static gboolean
on_realized (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer user_data)
{
  GtkWidget *widget = g_value_get_object (&values[0]);

  if (GTK_IS_FILE_CHOOSER (widget) && GTK_IS_WINDOW (widget))
    keep_path_bars (widget);
  return TRUE;
}

void
driver_guard_file_choosers (void)
{
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("realize", GTK_TYPE_WIDGET), 0, on_realized, NULL,
                              NULL);
}

/* The chooser looks at a typed name a moment after the last key, and only then enables its button.
 * Until then it ignores Enter. */
static gboolean
chooser_takes_enter (void)
{
  return gtk_widget_is_sensitive (gtk_dialog_get_widget_for_response (
      GTK_DIALOG (driver_get_top_window ()), GTK_RESPONSE_ACCEPT));
}

static gboolean
refuse_completion (void)
{
  return TRUE;
}

/* The chooser completes a name once it has read the folder, which may be before or after Enter. */
static void
turn_off_completion (GtkWidget *text)
{
  GtkWidget *entry = gtk_widget_get_ancestor (text, GTK_TYPE_ENTRY);
  GtkEntryCompletion *completion = gtk_entry_get_completion (GTK_ENTRY (entry));

  gtk_entry_completion_set_popup_completion (completion, FALSE);
  g_signal_connect (completion, "insert-prefix", G_CALLBACK (refuse_completion), NULL);
}

void
driver_type_file_name (const char *name)
{
  DRIVER_WAIT (driver_is_choosing_file ()
               && GTK_IS_TEXT (gtk_window_get_focus (driver_get_top_window ())));

  g_autoptr (GtkWindow) chooser = g_object_ref (driver_get_top_window ());

  turn_off_completion (gtk_window_get_focus (chooser));
  driver_type (name);
  DRIVER_WAIT (chooser_takes_enter ());
  driver_press ("Return");
  DRIVER_WAIT (!gtk_widget_get_mapped (GTK_WIDGET (chooser)));
}

void
driver_choose_file (const char *path)
{
  DRIVER_WAIT (driver_is_choosing_file ());
  driver_press ("<Control>l");
  driver_press ("<Control>a");
  driver_type_file_name (path);
}

static gboolean
has_type_prefix (GtkWidget *widget, const char *prefix)
{
  g_autofree char *window = g_strconcat (prefix, "Window", NULL);
  g_autofree char *dialog = g_strconcat (prefix, "Dialog", NULL);

  return g_str_equal (G_OBJECT_TYPE_NAME (widget), window)
         || g_str_equal (G_OBJECT_TYPE_NAME (widget), dialog);
}

/* Finds libadwaita's PREFIXWindow, or the PREFIXDialog that replaces it from version 1.5. */
static GtkWidget *
find_adwaita_dialog (GtkWindow *window, const char *prefix)
{
  GtkWidget *child = window != NULL ? gtk_window_get_child (window) : NULL;

  if (window != NULL && has_type_prefix (GTK_WIDGET (window), prefix))
    return GTK_WIDGET (window);
  return child != NULL && has_type_prefix (child, prefix) ? child : NULL;
}

gboolean
driver_is_preferences (GtkWindow *window)
{
  return find_adwaita_dialog (window, "AdwPreferences") != NULL;
}

gboolean
driver_is_about (GtkWindow *window)
{
  return find_adwaita_dialog (window, "AdwAbout") != NULL;
}

void
driver_show_preferences_page (const char *name)
{
  DRIVER_WAIT (driver_is_preferences (driver_get_top_window ()));
  g_object_set (find_adwaita_dialog (driver_get_top_window (), "AdwPreferences"),
                "visible-page-name", name, NULL);
  driver_settle ();
}
