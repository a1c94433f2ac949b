/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"

/* How a game wants its song folder. */
typedef struct
{
  const char *format_name;
  const char *archive_extension;
  gboolean is_archive_flat; /* Otherwise the zip holds one folder, named for the song. */
  /* Fixed names, less their extensions, or NULL. A game that has them also reads a song.ini. */
  const char *chart_stem, *audio_stem, *jacket_stem;
} TactusConventions;

const TactusConventions *tactus_conventions_find (const TactusFormat *format);

/* The text as a short file name that every system takes, and that needs no escape in a chart. */
char *tactus_conventions_make_name (const char *text);

GBytes *tactus_conventions_make_song_ini (const TactusSong *song);
