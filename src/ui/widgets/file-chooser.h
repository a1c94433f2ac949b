/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Gets the path of the chosen file. It is not called if the user cancels, if the parent window
 * closes first, or if the file cannot be used, which the user is then told. */
typedef void (*TactusFileChosen) (const char *path, gpointer user_data);

typedef struct
{
  const char *title;
  GtkFileChooserAction action;
  GtkFileFilter *filter; /* Taken over, or NULL. "All Files" is offered beside it. */
  const char *folder;    /* The folder to start in, or NULL. */
  const char *name;      /* The name to suggest when saving, or NULL. */
  gboolean is_for_chart; /* The path will be kept in a chart, so it must be valid UTF-8. */
} TactusFileRequest;

/* Opens the desktop's file chooser over `parent`, and returns at once. `destroy`, which may be
 * NULL, gets `user_data` when the chooser has closed, whether or not a file was chosen. */
void tactus_choose_file (GtkWindow *parent, const TactusFileRequest *request,
                         TactusFileChosen chosen, gpointer user_data, GDestroyNotify destroy);

/* Gives the file's path, which the file owns. A file that has none, such as one on a server that is
 * not mounted, gives NULL and a message over `parent` that it could not be opened or saved. */
const char *tactus_require_local_path (GtkWindow *parent, GFile *file, GtkFileChooserAction action);

/* A filter for the suffixes, which have no dot and are separated by spaces. */
GtkFileFilter *tactus_file_filter_new (const char *name, const char *suffixes);
GtkFileFilter *tactus_file_filter_new_audio (void);
/* A filter for every chart format, and with `with_songs` for audio files too. */
GtkFileFilter *tactus_file_filter_new_charts (gboolean with_songs);
