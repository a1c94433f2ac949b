/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "formats/format.h"

/* Songs from and to files. All of these block, and any thread may call them. */

typedef struct
{
  TactusSong *song;           /* A draft. */
  char *path;                 /* Absolute. */
  char *folder;               /* What the song's paths are relative to (paths.h). */
  const TactusFormat *format; /* NULL for a new song made from audio. */
  GPtrArray *losses;          /* Of TactusLoss: what reading changed or left out. */
  char *digest;               /* The SHA-256 of a native file as it was read, or NULL. */
} TactusSongFile;

void tactus_song_file_free (TactusSongFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusSongFile, tactus_song_file_free)

/* Reads a chart of any format. Of `options`, which may be NULL, it takes the encoding, the sample
 * rate and the MIDI mapping, and supplies the rest. Audio, stems and jacket are found whatever
 * their letter case or slashes. Those of an archive are unpacked into the user's cache, from where
 * tactus_song_relocate() brings them. */
TactusSongFile *tactus_song_file_load (const char *path, const TactusReadOptions *options,
                                       GError **error);

/* A song at 120 BPM with no chart, named by the audio's tags or else by its file. */
TactusSongFile *tactus_song_file_new_for_audio (const char *path, GCancellable *cancellable,
                                                GError **error);

/* Whichever of the two suits the file's content. `format`, which may be NULL, gets the chart format
 * that the content shows, or NULL, also where reading then fails. */
TactusSongFile *tactus_song_file_open (const char *path, const TactusFormat **format,
                                       GCancellable *cancellable, GError **error);

/* A draft for a chart file in `to_folder`, whose paths name the same content. Files that came out
 * of an archive are copied there, over no other file. */
TactusSong *tactus_song_relocate (const TactusSong *song, const char *from_folder,
                                  const char *to_folder, GError **error);

/* What a native file at `path` holds for a song whose paths are relative to `folder`. */
GBytes *tactus_song_encode (const TactusSong *song, const char *folder, const char *path,
                            GError **error);
/* Writes that safely. */
gboolean tactus_song_save (const TactusSong *song, const char *folder, const char *path,
                           GError **error);
