/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/sekai/sekai-description.h"

#include "formats/sekai/sus-tags.h"

#include <glib/gi18n.h>

static const TactusField song_fields[] = {
  { "subtitle", N_ ("Subtitle"), TACTUS_FIELD_TEXT },
  { "genre", N_ ("Genre"), TACTUS_FIELD_TEXT },
  { "song_id", N_ ("Song ID"), TACTUS_FIELD_TEXT },
  { "background", N_ ("Background"), TACTUS_FIELD_FILE, .suffixes = "png jpg jpeg" },
  { "movie", N_ ("Movie"), TACTUS_FIELD_FILE, .suffixes = "mp4 webm" },
  { "movie_offset", N_ ("Movie Offset"), TACTUS_FIELD_NUMBER, .step = 0.01,
    .unit = NC_ ("unit", "s") },
  { NULL },
};

static const TactusField chart_fields[] = {
  { "difficulty", N_ ("Difficulty Slot"), TACTUS_FIELD_TEXT,
    .hint = N_ ("A number from 0 to 4, or a name") },
  { "base_bpm", N_ ("Base BPM"), TACTUS_FIELD_NUMBER, .max = TACTUS_MAX_BPM,
    .hint = N_ ("The tempo at which notes scroll at their normal speed; 0 for the first tempo") },
  { NULL },
};

const TactusGameDescription tactus_sekai_description = {
  .name = TACTUS_SUS_GAME,
  .title = N_ ("Project Sekai"),
  .song_fields = song_fields,
  .chart_fields = chart_fields,
};
