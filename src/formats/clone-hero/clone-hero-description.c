/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clone-hero/clone-hero-description.h"

#include "formats/clone-hero/guitar-events.h"

#include <glib/gi18n.h>

/* Each is named by its key in song.ini, and has a row in the table of song-values.c. */
static const TactusField song_fields[] = {
  { "album", N_ ("Album"), TACTUS_FIELD_TEXT },
  { "genre", N_ ("Genre"), TACTUS_FIELD_TEXT },
  { "year", N_ ("Year"), TACTUS_FIELD_TEXT },
  { "loading_phrase", N_ ("Loading Phrase"), TACTUS_FIELD_TEXT,
    .hint = N_ ("Shown while the game loads the song") },
  { "icon", N_ ("Icon"), TACTUS_FIELD_TEXT,
    .hint = N_ ("The name of the charter’s or the pack’s icon in the game") },
  { "album_track", N_ ("Album Track"), TACTUS_FIELD_INTEGER, .min = -1, .max = 99999 },
  { "playlist", N_ ("Playlist"), TACTUS_FIELD_TEXT },
  { "playlist_track", N_ ("Playlist Track"), TACTUS_FIELD_INTEGER, .min = -1, .max = 99999 },
  { "song_length", N_ ("Song Length"), TACTUS_FIELD_INTEGER, .min = 0, .max = 1e9, .step = 1000,
    .unit = NC_ ("unit", "ms") },
  /* Translators: how hard the song is for all the instruments together. */
  { "diff_band", N_ ("Band Level"), TACTUS_FIELD_INTEGER, .min = 0, .max = 99 },
  /* Translators: how hard the song is to sing. */
  { "diff_vocals", N_ ("Vocals Level"), TACTUS_FIELD_INTEGER, .min = 0, .max = 99 },
  /* Translators: Clone Hero's name for drum parts that tell cymbals from toms. */
  { "pro_drums", N_ ("Pro Drums"), TACTUS_FIELD_BOOLEAN,
    .hint = N_ ("The drum part tells cymbals from toms") },
  { "five_lane_drums", N_ ("Five-Lane Drums"), TACTUS_FIELD_BOOLEAN },
  /* Translators: a chart that comes with scripted visual effects. */
  { "modchart", N_ ("Modchart"), TACTUS_FIELD_BOOLEAN },
  { "background", N_ ("Background"), TACTUS_FIELD_FILE, .suffixes = "png jpg jpeg" },
  { "video", N_ ("Video"), TACTUS_FIELD_FILE, .suffixes = "mp4 webm avi ogv" },
  { "video_start_time", N_ ("Video Start"), TACTUS_FIELD_INTEGER, .min = -1e9, .max = 1e9,
    .unit = NC_ ("unit", "ms") },
  { NULL },
};

/* The names are those of the table in instruments.c. */
static const TactusFieldChoice instruments[] = {
  /* Translators: the instrument or difficulty follows from the chart's name, or from its file. */
  { "automatic", N_ ("As the Name Says") },
  { "guitar", N_ ("Lead Guitar") },
  { "coop", N_ ("Co-op Guitar") },
  { "bass", N_ ("Bass Guitar") },
  { "rhythm", N_ ("Rhythm Guitar") },
  { "keys", NC_ ("instrument", "Keys"), "instrument" },
  { "drums", N_ ("Drums") },
  { "six_fret_guitar", N_ ("Six-Fret Lead Guitar") },
  { "six_fret_coop", N_ ("Six-Fret Co-op Guitar") },
  { "six_fret_bass", N_ ("Six-Fret Bass Guitar") },
  { "six_fret_rhythm", N_ ("Six-Fret Rhythm Guitar") },
  { "six_fret_keys", N_ ("Six-Fret Keys") },
  { NULL },
};

static const TactusFieldChoice difficulties[] = {
  { "automatic", N_ ("As the Name Says") },
  { "Easy" },
  { "Medium" },
  { "Hard" },
  { "Expert" },
  { NULL },
};

static const TactusField chart_fields[] = {
  { "instrument", N_ ("Instrument"), TACTUS_FIELD_CHOICE, .choices = instruments },
  { "difficulty", N_ ("Difficulty"), TACTUS_FIELD_CHOICE, .choices = difficulties },
  { NULL },
};

const TactusGameDescription tactus_clone_hero_description = {
  .name = TACTUS_GUITAR_GAME,
  .title = N_ ("Clone Hero"),
  .song_fields = song_fields,
  .chart_fields = chart_fields,
  .export_fields =
      (const char *const[]){ "instrument", "difficulty", "album", "genre", "year", NULL },
};
