/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"

/* What lies beside a chart that does not name its own audio. */

/* The relative path of an audio file called `stem` with any usual extension, or NULL. */
char *tactus_song_folder_find_audio (const TactusReadOptions *options, const char *stem);
/* The last part of a path, less its extension. */
char *tactus_song_folder_dup_stem (const char *path);

/* A guitar game's `song.ini` as a table from lower-case keys to values, or NULL without one. */
GHashTable *tactus_song_folder_read_ini (const TactusReadOptions *options);
/* Its `delay`, or `fallback_s`. `ini` may be NULL. */
double tactus_song_folder_get_delay_s (GHashTable *ini, double fallback_s);
/* Gives the song and its charts what the table says, and the folder's `song.ogg`, stems and album
 * art where the song names none. `ini` may be NULL. */
void tactus_song_folder_apply (TactusSong *song, GHashTable *ini, const TactusReadOptions *options);
