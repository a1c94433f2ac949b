/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/export/export.h"

/* The files of an export, in memory. */
typedef struct
{
  GPtrArray *names;
  GPtrArray *contents; /* A GBytes for each name. */
  GPtrArray *losses;
} TactusPackage;

/* Makes the chart files and, where the options have media, audio and jacket before them. With
 * `is_dry` those stay empty. Where there are none, the song's paths are written as they are. */
TactusPackage *tactus_package_new (const TactusSong *song, const char *folder,
                                   const TactusExportOptions *options, gboolean is_dry,
                                   GCancellable *cancellable, GError **error);
void tactus_package_free (TactusPackage *package);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusPackage, tactus_package_free)

/* The files as the zip that the format's game opens. */
GBytes *tactus_package_zip (const TactusPackage *package, const TactusSong *song,
                            const TactusFormat *format, GError **error);
