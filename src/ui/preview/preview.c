/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/preview/preview.h"

const TactusCommand *const tactus_preview_commands[] = { NULL };

GtkWidget *
tactus_preview_new (TactusEditor *editor)
{
  return adw_bin_new ();
}

AdwPreferencesPage *
tactus_preview_preferences_new (void)
{
  return ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
}
