/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "formats/format.h"

/* A song written for another program: first prepared in memory, so that its losses and the files
 * in its way can be shown, and then written. All of it blocks, and any thread may call it. */

typedef enum
{
  TACTUS_EXPORT_FILE,    /* The chart alone, naming the audio where it lies. */
  TACTUS_EXPORT_FOLDER,  /* With audio and jacket, under the names that the game expects. */
  TACTUS_EXPORT_ARCHIVE, /* That folder as a zip. */
} TactusExportPackage;

typedef struct
{
  const TactusFormat *format;
  TactusExportPackage package; /* A format that is an archive is its own package. */
  /* The one difficulty to write, or 0 for all. Where the format holds one, a file then gets the
   * first, and a package a file for each. */
  guint chart_id;
  gboolean audio_as_ogg; /* In a package. Stems are mixed to Ogg for any format but the native. */
} TactusExportOptions;

/* Whether audio and jacket go along. */
gboolean tactus_export_has_media (const TactusExportOptions *options);
char *tactus_export_suggest_name (const TactusSong *song, const TactusExportOptions *options);

/* What exporting would lose, as TactusLoss entries. It reads and encodes no audio. The song's paths
 * are relative to `folder`. */
GPtrArray *tactus_export_list_losses (const TactusSong *song, const char *folder,
                                      const TactusExportOptions *options, GError **error);

typedef struct TactusExport TactusExport;

/* Changes nothing on disk. `path` is the file, folder or archive to make. */
TactusExport *tactus_export_prepare (const TactusSong *song, const char *folder, const char *path,
                                     const TactusExportOptions *options, GCancellable *cancellable,
                                     GError **error);
void tactus_export_free (TactusExport *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusExport, tactus_export_free)

GPtrArray *tactus_export_get_losses (const TactusExport *export);

/* Fails with G_IO_ERROR_EXISTS, writing nothing, where a different file is in the way and
 * `replaces` is not set. The song's own audio and jacket are never replaced. */
gboolean tactus_export_write (TactusExport *export, gboolean replaces, GError **error);
