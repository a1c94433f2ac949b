/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/stepmania/sm-description.h"

#include "formats/stepmania/sm-slots.h"

#include <glib/gi18n.h>

#define PICTURE_FIELD(name, label) \
  { name, label, TACTUS_FIELD_FILE, .suffixes = "png jpg jpeg gif bmp", .hint = N_ ("Pictures") }
#define DISPLAY_BPM_FIELD                                 \
  { "display_bpm", N_ ("Display BPM"), TACTUS_FIELD_TEXT, \
    .hint =                                               \
        N_ ("The tempo that the song list shows: 150, a range such as 75:150, or * to hide it") }
#define STEP_TYPE_CHOICE(name, lanes) { name },

static const TactusField song_fields[] = {
  { "subtitle", N_ ("Subtitle"), TACTUS_FIELD_TEXT },
  /* Translators: transliterated means written in Latin letters. */
  { "title_translit", N_ ("Transliterated Title"), TACTUS_FIELD_TEXT },
  { "subtitle_translit", N_ ("Transliterated Subtitle"), TACTUS_FIELD_TEXT },
  { "artist_translit", N_ ("Transliterated Artist"), TACTUS_FIELD_TEXT },
  { "genre", N_ ("Genre"), TACTUS_FIELD_TEXT },
  /* Translators: the game or album that a song comes from. */
  { "origin", N_ ("Origin"), TACTUS_FIELD_TEXT },
  /* Translators: who made a StepMania simfile. */
  { "credit", N_ ("Credit"), TACTUS_FIELD_TEXT },
  /* Translators: the wide picture of a song in StepMania's song list. */
  PICTURE_FIELD ("banner", N_ ("Banner")),
  PICTURE_FIELD ("background", N_ ("Background")),
  /* Translators: a small logo, mostly the charter's, in StepMania's song list. */
  PICTURE_FIELD ("cd_title", N_ ("CD Title")),
  { "lyrics", N_ ("Lyrics"), TACTUS_FIELD_FILE, .suffixes = "lrc", .hint = N_ ("Lyrics") },
  /* Translators: the sample is the part of a song that StepMania's song list plays. */
  { "sample_length", N_ ("Sample Length"), TACTUS_FIELD_NUMBER, .max = 3600, .decimals = 3,
    /* Translators: short for seconds. It is shown after a number. */
    .unit = NC_ ("unit", "s"),
    .hint = N_ ("How long the song list plays the song. With 0, the game decides") },
  DISPLAY_BPM_FIELD,
  { "selectable", N_ ("Selectable"), TACTUS_FIELD_BOOLEAN, "true",
    .hint = N_ ("Whether the song list shows the song") },
  /* Translators: a keysound is a sound that a note plays when it is hit. */
  { "keysounds", N_ ("Keysounds"), TACTUS_FIELD_TEXT,
    .hint = N_ ("The sound files, with commas between them. The first is number 0") },
  { NULL },
};

/* Step types and slots have no labels, since the game's files and editor use these very words. */
static const TactusFieldChoice step_types[] = {
  { "automatic", N_ ("As the Name Says") },
  TACTUS_SM_STEP_TYPES (STEP_TYPE_CHOICE){ NULL },
};

static const TactusFieldChoice difficulties[] = {
  { "automatic", N_ ("As the Name Says") },
  { "Beginner" },
  { "Easy" },
  { "Medium" },
  { "Hard" },
  { "Challenge" },
  { "Edit" },
  { NULL },
};

static const TactusField chart_fields[] = {
  /* Translators: the game mode of a StepMania chart, such as dance-single. */
  { "step_type", N_ ("Step Type"), TACTUS_FIELD_CHOICE, .choices = step_types },
  { "difficulty", N_ ("Difficulty Slot"), TACTUS_FIELD_CHOICE, .choices = difficulties },
  { "description", N_ ("Description"), TACTUS_FIELD_TEXT,
    /* Translators: Edit is the name of StepMania's slot for extra charts. */
    .hint = N_ ("The game shows this as the name of an Edit") },
  { "chart_name", N_ ("Chart Name"), TACTUS_FIELD_TEXT },
  { "chart_style", N_ ("Chart Style"), TACTUS_FIELD_TEXT,
    .hint = N_ ("How the chart is meant to be played, such as Pad or Keyboard") },
  DISPLAY_BPM_FIELD,
  { "music", N_ ("Own Music"), TACTUS_FIELD_FILE, .suffixes = "ogg mp3 wav oga",
    .hint = N_ ("Audio Files") },
  { NULL },
};

static const TactusField note_fields[] = {
  { "keysound", N_ ("Keysound"), TACTUS_FIELD_INTEGER, "-1", -1, 1e6,
    .hint = N_ ("The number of a file in the song’s keysounds, or -1 for none") },
  { NULL },
};

const TactusGameDescription tactus_stepmania_description = {
  .name = "stepmania",
  .title = N_ ("StepMania"),
  .song_fields = song_fields,
  .chart_fields = chart_fields,
  .note_fields = note_fields,
  .export_fields = (const char *const[]){ "step_type", "difficulty", "banner", "background", NULL },
};
