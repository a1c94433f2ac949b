/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/quaver/qua.h"

#include <glib/gi18n.h>

static const TactusField song_fields[] = {
  { "source", N_ ("Source"), TACTUS_FIELD_TEXT },
  { "tags", N_ ("Tags"), TACTUS_FIELD_TEXT,
    .hint = N_ ("Words to search for, with commas between them") },
  { "genre", N_ ("Genre"), TACTUS_FIELD_TEXT },
  /* Translators: the wide picture in a game’s song list. */
  { "banner", N_ ("Banner"), TACTUS_FIELD_FILE, .suffixes = "png jpg jpeg",
    .hint = N_ ("Pictures") },
  /* Translators: the number of a set of maps on Quaver’s website. */
  { "map_set_id", N_ ("Mapset ID"), TACTUS_FIELD_INTEGER, "-1", -1, G_MAXINT },
  { NULL },
};

static const TactusField chart_fields[] = {
  { "description", N_ ("Description"), TACTUS_FIELD_TEXT },
  /* Translators: a scratch key is an extra lane at the side, as on a DJ controller. */
  { "has_scratch_key", N_ ("Scratch Key"), TACTUS_FIELD_BOOLEAN,
    .hint = N_ ("The last lane is the scratch key, so that eight lanes are 7+1 keys") },
  /* Translators: Quaver’s older way of drawing long notes (LN). */
  { "legacy_ln_rendering", N_ ("Legacy LN Rendering"), TACTUS_FIELD_BOOLEAN },
  /* Translators: the number of a map on Quaver’s website. */
  { "map_id", N_ ("Map ID"), TACTUS_FIELD_INTEGER, "-1", -1, G_MAXINT },
  { NULL },
};

static const TactusField note_fields[] = {
  { "whistle", N_ ("Whistle"), TACTUS_FIELD_BOOLEAN },
  { "finish", NC_ ("hit sound", "Finish"), TACTUS_FIELD_BOOLEAN, .context = "hit sound" },
  { "clap", N_ ("Clap"), TACTUS_FIELD_BOOLEAN },
  { "keysound", N_ ("Keysound"), TACTUS_FIELD_FILE, .suffixes = "wav ogg mp3",
    .hint = N_ ("Sounds") },
  { "volume", N_ ("Keysound Volume"), TACTUS_FIELD_INTEGER, "100", 1, 100 },
  /* Translators: Quaver’s editor sorts notes into numbered layers. */
  { "editor_layer", N_ ("Editor Layer"), TACTUS_FIELD_INTEGER, "0", 0, 9999 },
  { NULL },
};

const TactusGameDescription tactus_qua_description = {
  .name = "quaver",
  .title = N_ ("Quaver"),
  .song_fields = song_fields,
  .chart_fields = chart_fields,
  .note_fields = note_fields,
  .export_fields = (const char *const[]){ "has_scratch_key", "source", "tags", "banner", NULL },
};
