/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/sidebar/sidebar.h"

GtkWidget *
tactus_song_page_new (TactusEditor *editor)
{
  return adw_bin_new ();
}

GtkWidget *
tactus_timing_page_new (TactusEditor *editor, GtkWidget *sync_panel)
{
  return sync_panel;
}
