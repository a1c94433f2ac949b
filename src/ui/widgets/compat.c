/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The build keeps all other code to the oldest supported API. */
#undef ADW_VERSION_MAX_ALLOWED
#undef GDK_VERSION_MAX_ALLOWED

#include "ui/widgets/compat.h"

#define PREFERENCES_WIDTH 760
#define PREFERENCES_HEIGHT 640

/* In GTK 4.8, a dialog that outlives its parent keeps a dangling pointer to it. */
static void
leave_parent (GtkWindow *window)
{
  gtk_window_set_transient_for (window, NULL);
}

static void
attach_to_parent (GtkWindow *window, GtkWindow *parent)
{
  gtk_window_set_transient_for (window, parent);
  gtk_window_set_modal (window, TRUE);
  gtk_window_set_destroy_with_parent (window, TRUE);
  g_signal_connect (window, "unrealize", G_CALLBACK (leave_parent), NULL);
}

#if ADW_CHECK_VERSION(1, 5, 0)

static void
on_dialog_rooted (GtkWidget *dialog, GParamSpec *pspec, GtkWindow *parent)
{
  g_signal_handlers_disconnect_by_func (dialog, on_dialog_rooted, parent);
  attach_to_parent (GTK_WINDOW (gtk_widget_get_root (dialog)), parent);
}

/* Given a parent, libadwaita would draw the dialog inside it, where the editor's shortcuts would go
 * on working behind the dialog. Given none, it makes a window, which is attached before it shows.
 */
GtkWindow *
tactus_present_dialog (GtkWidget *dialog, GtkWindow *parent)
{
  g_signal_connect (dialog, "notify::root", G_CALLBACK (on_dialog_rooted), parent);
  adw_dialog_present (ADW_DIALOG (dialog), NULL);
  return GTK_WINDOW (gtk_widget_get_root (dialog));
}

#else

GtkWindow *
tactus_present_dialog (GtkWidget *dialog, GtkWindow *parent)
{
  attach_to_parent (GTK_WINDOW (dialog), parent);
  gtk_window_present (GTK_WINDOW (dialog));
  return GTK_WINDOW (dialog);
}

#endif

void
tactus_show_preferences (GtkWindow *parent, AdwPreferencesPage *const *pages)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  AdwPreferencesDialog *dialog =
      g_object_new (ADW_TYPE_PREFERENCES_DIALOG, "content-width", PREFERENCES_WIDTH,
                    "content-height", PREFERENCES_HEIGHT, "search-enabled", TRUE, NULL);

  for (; *pages != NULL; pages++)
    adw_preferences_dialog_add (dialog, *pages);
#else
  AdwPreferencesWindow *dialog =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "default-width", PREFERENCES_WIDTH,
                    "default-height", PREFERENCES_HEIGHT, NULL);

  for (; *pages != NULL; pages++)
    adw_preferences_window_add (dialog, *pages);
#endif
  tactus_present_dialog (GTK_WIDGET (dialog), parent);
}

void
tactus_show_about (GtkWindow *parent, const char *first_property, ...)
{
#if ADW_CHECK_VERSION(1, 5, 0)
  GType type = ADW_TYPE_ABOUT_DIALOG;
#else
  GType type = ADW_TYPE_ABOUT_WINDOW;
#endif
  va_list arguments;

  va_start (arguments, first_property);
  tactus_present_dialog (GTK_WIDGET (g_object_new_valist (type, first_property, arguments)),
                         parent);
  va_end (arguments);
}

void
tactus_add_style_sheet (const char *css)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

#if GTK_CHECK_VERSION(4, 12, 0)
  gtk_css_provider_load_from_string (provider, css);
#else
  gtk_css_provider_load_from_data (provider, css, -1);
#endif
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

GtkWidget *
tactus_shortcut_label_new (const char *accelerator)
{
#if ADW_CHECK_VERSION(1, 8, 0)
  GType type = ADW_TYPE_SHORTCUT_LABEL;
#else
  GType type = GTK_TYPE_SHORTCUT_LABEL;
#endif

  return g_object_new (type, "accelerator", accelerator, "valign", GTK_ALIGN_CENTER, NULL);
}
