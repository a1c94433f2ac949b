/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/exchange/exchange.h"

#include "ui/exchange/export-dialog.h"
#include "ui/exchange/import-dialog.h"
#include "ui/file-chooser.h"
#include "ui/files/files.h"

#include <glib/gi18n.h>

static void
present_import (TactusWindow *window, GFile *file, TactusEditor *into)
{
  g_autofree char *path = g_file_get_path (file);

  if (path != NULL)
    tactus_import_dialog_present (window, path, into);
}

static void
on_file_chosen (GFile *file, gpointer editor)
{
  present_import (tactus_editor_get_window (editor), file, editor);
}

static void
import_charts (gpointer editor, int value)
{
  const TactusFileRequest request = {
    _ ("Import Difficulties"), GTK_FILE_CHOOSER_ACTION_OPEN, tactus_files_new_chart_filter (FALSE),
    tactus_document_get_folder (tactus_editor_get_document (editor))
  };

  tactus_choose_file (GTK_WINDOW (tactus_editor_get_window (editor)), &request, on_file_chosen,
                      editor, NULL);
}

static void
export_song (gpointer editor, int value)
{
  tactus_export_dialog_present (editor);
}

static const TactusCommand commands[] = {
  { "import", N_ ("Import Difficulties…"), TACTUS_MENU_FILE, 2, "<Control><Shift>o",
    import_charts },
  { "export", N_ ("Export…"), TACTUS_MENU_FILE, 2, "<Control>e", export_song },
  { NULL },
};

const TactusCommand *const tactus_exchange_commands[] = { commands, NULL };

void
tactus_exchange_attach (TactusEditor *editor)
{
  tactus_window_bind_commands (tactus_editor_get_window (editor), commands, editor);
}

void
tactus_exchange_import (TactusWindow *window, GFile *file)
{
  present_import (window, file, NULL);
}
