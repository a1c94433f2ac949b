/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* The audio and pictures that come inside an archive. Reading a chart must not litter its folder,
 * so they wait in the user's cache until the song is written somewhere. Both functions block. */

/* Stores those of the draft's files that `attachments` (TactusReadOptions) holds, and makes their
 * paths absolute. */
gboolean tactus_attachments_unpack (GHashTable *attachments, TactusSong *song, GError **error);

/* Copies whichever of the draft's files are in the cache into `folder`, to which its paths are
 * relative, and names the copies instead. */
gboolean tactus_attachments_bring (TactusSong *song, const char *folder, GError **error);
