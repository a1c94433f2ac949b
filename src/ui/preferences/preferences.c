/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/preferences/preferences.h"

#include <glib/gi18n.h>

#include "ui/preferences/pages.h"
#include "ui/preview/preview.h"
#include "ui/transport/transport.h"

void
tactus_preferences_show (gpointer window, int value)
{
  AdwPreferencesWindow *dialog =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "transient-for", window, "destroy-with-parent",
                    TRUE, "default-width", 760, "default-height", 640, NULL);
  GSettings *settings = tactus_window_get_settings (window);

  adw_preferences_window_add (dialog, tactus_general_page_new (settings));
  adw_preferences_window_add (dialog, tactus_preview_preferences_new ());
  adw_preferences_window_add (dialog, tactus_transport_preferences_new ());
  adw_preferences_window_add (dialog, tactus_keys_page_new (settings));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
tactus_about_show (gpointer window, int value)
{
  adw_show_about_window (window, "application-name", "Tactus", "application-icon", TACTUS_APP_ID,
                         "version", TACTUS_VERSION, "developer-name", _ ("The Tactus developers"),
                         "license-type", GTK_LICENSE_GPL_3_0, "comments",
                         _ ("Make charts for rhythm games"),
                         /* Translators: your names, one a line. */
                         "translator-credits", _ ("translator-credits"), NULL);
}
