/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/sync/sync.h"

const TactusCommand *const tactus_sync_commands[] = { NULL };

void
tactus_sync_attach (TactusEditor *editor)
{
}

void
tactus_sync_time_new_song (TactusEditor *editor)
{
}

GtkWidget *
tactus_sync_panel_new (TactusEditor *editor)
{
  return adw_bin_new ();
}
