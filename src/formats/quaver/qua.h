/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"
#include "formats/text/span.h"

/* The parts of tactus_format_qua, which is one Quaver map. docs/quaver.md lists where each of the
 * file's values is kept. */

/* A scroll speed factor, which stretches the whole field and is eased from one to the next. */
#define TACTUS_QUA_EVENT_SPEED_FACTOR "speed_factor"

/* The group of notes that name none, and the group whose changes apply to all. */
#define TACTUS_QUA_DEFAULT_GROUP "$Default"
#define TACTUS_QUA_GLOBAL_GROUP "$Global"

#define TACTUS_QUA_MAX_KEYS 10

/* A top-level value that is kept as one property. */
typedef struct
{
  const char *key, *path;
  gboolean is_of_song;
  TactusValueType type; /* Text, boolean, or an integer that is -1 where the file lacks it. */
} TactusQuaSetting;

/* Ends with a NULL key. */
extern const TactusQuaSetting tactus_qua_settings[];
extern const TactusGameDescription tactus_qua_description;

TactusSong *tactus_qua_read (GBytes *content, const TactusReadOptions *options, GPtrArray *losses,
                             GError **error);
GBytes *tactus_qua_write (const TactusSong *original, const TactusWriteOptions *options,
                          GPtrArray *losses, GError **error);

/* The game takes each of these as a name or as a number. */

/* The keys of a mode, such as "Keys7" or "2", or NAN. */
double tactus_qua_parse_mode (TactusSpan text);
/* The TactusHitSounds of a text such as "Whistle, Clap" or "10". */
guint tactus_qua_parse_hit_sounds (TactusSpan text);
/* The names of the whistle, finish and clap among `hit_sounds`, as the game writes them. */
const char *tactus_qua_name_additions (guint hit_sounds);
