/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/files/files.h"

const TactusCommand *const tactus_files_commands[] = { NULL };

void
tactus_files_attach (TactusWindow *window)
{
}

void
tactus_files_attach_editor (TactusEditor *editor)
{
}

void
tactus_files_open (TactusWindow *window, GFile *file)
{
}

GtkWidget *
tactus_start_page_new (TactusWindow *window)
{
  return adw_bin_new ();
}
