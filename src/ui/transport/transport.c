/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/transport/transport.h"

const TactusCommand *const tactus_transport_commands[] = { NULL };

GtkWidget *
tactus_transport_new (TactusEditor *editor)
{
  return adw_bin_new ();
}

AdwPreferencesPage *
tactus_transport_preferences_new (void)
{
  return ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
}
