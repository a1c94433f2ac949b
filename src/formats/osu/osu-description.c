/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/osu/osu.h"

#include <glib/gi18n.h>

static const TactusFieldChoice sample_sets[] = {
  /* Translators: a sample set is a family of hit sounds in osu!. “Auto” inherits one. */
  { "auto", NC_ ("sample set", "Auto"), "sample set" },
  { "normal", NC_ ("sample set", "Normal"), "sample set" },
  { "soft", NC_ ("sample set", "Soft"), "sample set" },
  { "drum", NC_ ("sample set", "Drum"), "sample set" },
  { NULL },
};

static const TactusField song_fields[] = {
  { "romanised_title", N_ ("Romanised Title"), TACTUS_FIELD_TEXT,
    .hint = N_ ("The title in Latin letters, where that differs") },
  { "romanised_artist", N_ ("Romanised Artist"), TACTUS_FIELD_TEXT,
    .hint = N_ ("The artist in Latin letters, where that differs") },
  /* Translators: the game, film or album that the song is from. */
  { "source", N_ ("Source"), TACTUS_FIELD_TEXT },
  { "tags", N_ ("Tags"), TACTUS_FIELD_TEXT,
    .hint = N_ ("Words to search for, with spaces between them") },
  /* Translators: the number of a set of maps on osu!’s website. */
  { "beatmap_set_id", N_ ("Beatmap Set ID"), TACTUS_FIELD_INTEGER, "-1", -1, G_MAXINT },
  { NULL },
};

static const TactusField chart_fields[] = {
  /* Translators: osu!’s setting for how exactly notes must be hit, “OD”. */
  { "overall_difficulty", N_ ("Overall Difficulty"), TACTUS_FIELD_NUMBER, "7", 0, 10, .decimals = 2,
    .step = 0.1 },
  /* Translators: osu!’s setting for how fast the player loses health. */
  { "hp_drain_rate", N_ ("HP Drain Rate"), TACTUS_FIELD_NUMBER, "7", 0, 10, .decimals = 2,
    .step = 0.1 },
  /* Translators: osu!mania’s setting that makes the first lane a scratch lane. */
  { "special_style", N_ ("Special Style (N+1)"), TACTUS_FIELD_BOOLEAN },
  /* Translators: the silence before the music starts. */
  { "audio_lead_in", N_ ("Audio Lead-In"), TACTUS_FIELD_INTEGER, "0", 0, 60000,
    .unit = NC_ ("unit", "ms") },
  { "epilepsy_warning", N_ ("Epilepsy Warning"), TACTUS_FIELD_BOOLEAN },
  /* Translators: black bars above and below the picture while there are no notes. */
  { "letterbox_in_breaks", N_ ("Letterbox in Breaks"), TACTUS_FIELD_BOOLEAN },
  /* Translators: a storyboard is the animation behind an osu! map. */
  { "widescreen_storyboard", N_ ("Widescreen Storyboard"), TACTUS_FIELD_BOOLEAN },
  /* Translators: the number of a map on osu!’s website. */
  { "beatmap_id", N_ ("Beatmap ID"), TACTUS_FIELD_INTEGER, "0", -1, G_MAXINT },
  { NULL },
};

static const TactusField note_fields[] = {
  /* Translators: a hit sound in osu! and Quaver. */
  { "whistle", N_ ("Whistle"), TACTUS_FIELD_BOOLEAN },
  /* Translators: a hit sound in osu! and Quaver, like a cymbal. */
  { "finish", NC_ ("hit sound", "Finish"), TACTUS_FIELD_BOOLEAN, .context = "hit sound" },
  /* Translators: a hit sound in osu! and Quaver. */
  { "clap", N_ ("Clap"), TACTUS_FIELD_BOOLEAN },
  /* Translators: a family of hit sounds in osu!. */
  { "sample_set", N_ ("Sample Set"), TACTUS_FIELD_CHOICE, .choices = sample_sets },
  /* Translators: the sample set of the whistle, finish and clap. */
  { "addition_set", N_ ("Additions"), TACTUS_FIELD_CHOICE, .choices = sample_sets },
  /* Translators: the number at the end of a hit sound’s file name. */
  { "sample_index", N_ ("Custom Sample Index"), TACTUS_FIELD_INTEGER, "0", 0, G_MAXINT,
    .hint = N_ ("0 takes it from the timing point") },
  { "volume", N_ ("Volume"), TACTUS_FIELD_INTEGER, "0", 0, 100,
    .hint = N_ ("0 takes it from the timing point") },
  /* Translators: a sound file that one note plays. */
  { "keysound", N_ ("Keysound"), TACTUS_FIELD_FILE, .suffixes = "wav ogg mp3",
    /* Translators: a file chooser's filter for sound files. */
    .hint = N_ ("Sounds") },
  { NULL },
};

const TactusGameDescription tactus_osu_description = {
  .name = "osu",
  .title = N_ ("osu!"),
  .song_fields = song_fields,
  .chart_fields = chart_fields,
  .note_fields = note_fields,
  .export_fields = (const char *const[]){ "overall_difficulty", "hp_drain_rate", "romanised_title",
                                          "romanised_artist", "source", "tags", NULL },
};
