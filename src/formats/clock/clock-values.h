/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/clock/clock-chart.h"

/* Values that osu! and Quaver files have in common. Both games' maps of properties use the same
 * names for them, so that a writer can take them from a chart that came from the other game. */

/* Both games number their hit sounds in this way. */
typedef enum
{
  TACTUS_HIT_SOUND_NORMAL = 1,
  TACTUS_HIT_SOUND_WHISTLE = 2,
  TACTUS_HIT_SOUND_FINISH = 4,
  TACTUS_HIT_SOUND_CLAP = 8,
} TactusHitSounds;

#define TACTUS_HIT_SOUND_ADDITIONS \
  (TACTUS_HIT_SOUND_WHISTLE | TACTUS_HIT_SOUND_FINISH | TACTUS_HIT_SOUND_CLAP)

/* The items for a note's hit sounds, to put in a list of TactusProperty. */
#define TACTUS_HIT_SOUND_PROPERTIES(bits)                                 \
  { "whistle", tactus_clock_flag ((bits) & TACTUS_HIT_SOUND_WHISTLE) },   \
      { "finish", tactus_clock_flag ((bits) & TACTUS_HIT_SOUND_FINISH) }, \
  {                                                                       \
    "clap", tactus_clock_flag ((bits) & TACTUS_HIT_SOUND_CLAP)            \
  }

/* These make values that are absent in place of FALSE, 0 or nothing. */
static inline TactusValue
tactus_clock_flag (guint is_set)
{
  return is_set != 0 ? TACTUS_BOOLEAN (TRUE) : TACTUS_ABSENT;
}

static inline TactusValue
tactus_clock_integer (gint64 value)
{
  return value != 0 ? TACTUS_INTEGER (value) : TACTUS_ABSENT;
}

static inline TactusValue
tactus_clock_text (const char *text)
{
  return text != NULL && *text != '\0' ? TACTUS_TEXT (text) : TACTUS_ABSENT;
}

static inline TactusValue
tactus_clock_map (const TactusProperties *map)
{
  return map != NULL ? TACTUS_MAP (map) : TACTUS_ABSENT;
}

/* The value of that name in the game's map, or else in the other game's. */
TactusValue tactus_clock_get_shared (const TactusProperties *properties, TactusClockGame game,
                                     const char *name);
/* The same for text. Returns "" where there is none. */
const char *tactus_clock_get_shared_text (const TactusProperties *properties, TactusClockGame game,
                                          const char *name);
/* A note's whistle, finish and clap, as TactusHitSounds. */
guint tactus_clock_get_additions (const TactusProperties *properties, TactusClockGame game);
/* The time of the preview point in whole milliseconds, or NAN where there is none. */
double tactus_clock_get_preview_ms (const TactusSong *song, const TactusChart *chart);

/* Both games name this in place of a file where all of the sound is in the notes. These keep it out
 * of the song's `audio`, and give it back. */
void tactus_clock_store_audio (TactusClockChart *chart, TactusSong *song, const char *name);
const char *tactus_clock_get_audio (const TactusSong *song, const TactusChart *chart);

/* Appends a time, in the fewest digits that give the same number back. */
void tactus_clock_append_ms (GString *out, double time_ms);
/* Appends a finite tempo, beat length or multiplier, with the 15 digits that osu! writes. */
void tactus_clock_append_value (GString *out, double value);
