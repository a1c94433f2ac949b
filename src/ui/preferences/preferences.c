/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/preferences/preferences.h"
#include "ui/preview/preview.h"
#include "ui/transport/transport.h"

void
tactus_preferences_show (gpointer window, int value)
{
  AdwPreferencesWindow *dialog =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "transient-for", window, NULL);

  adw_preferences_window_add (dialog, tactus_preview_preferences_new ());
  adw_preferences_window_add (dialog, tactus_transport_preferences_new ());
  gtk_window_present (GTK_WINDOW (dialog));
}
void
tactus_shortcuts_show (gpointer window, int value)
{
}
void
tactus_about_show (gpointer window, int value)
{
}
