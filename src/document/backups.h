/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "model/song.h"

/* The versions of a chart file that saves replaced, kept in the user's state folder: the latest
 * few, and before those the last of each day. All of these block. */
#define TACTUS_BACKUPS_LATEST 20
#define TACTUS_BACKUPS_DAYS 10

typedef struct
{
  char *path;
  GDateTime *time; /* When this version was written. */
  GStrv chart_names;
  GArray *n_notes; /* Of guint, for each chart. */
} TactusBackup;

/* Keeps `content`, which is about to be replaced at `path`, unless it is the latest backup. */
gboolean tactus_backups_add (const char *path, GBytes *content, GError **error);
/* An array that owns its TactusBackup entries, newest first. It leaves out what is not a chart. */
GPtrArray *tactus_backups_list (const char *path, GCancellable *cancellable);
/* The song's paths are relative to the chart file's folder, not the backup's. */
TactusSong *tactus_backup_load (const char *backup_path, GError **error);
