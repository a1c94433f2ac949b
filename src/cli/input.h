/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "cli/command.h"
#include "document/song-file.h"
#include "formats/midi/midi.h"

#include <glib/gi18n.h>

/* The chart file that a command reads. Declare it as `g_auto (TactusCliInput) input = { 0 };`, and
 * put the entries below among the command's options. */
typedef struct
{
  char *chart_name; /* From --chart, or NULL. */
  char *encoding;   /* From --encoding, or NULL. */
  char *audio;      /* From --audio, or NULL: it replaces the audio that the file names. */
  TactusMidiMapping midi;

  /* After loading. */
  TactusSongFile *file;
  TactusMidiSurvey midi_survey;
  TactusSong *song;   /* The file's song, which is a draft. */
  const char *folder; /* The folder to which the song's paths are relative. */
} TactusCliInput;

void tactus_cli_input_clear (TactusCliInput *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TactusCliInput, tactus_cli_input_clear)

#define TACTUS_CLI_STRING_ENTRY(name, place, description, value) \
  { name, 0, 0, G_OPTION_ARG_STRING, place, description, value }
#define TACTUS_CLI_CHART_ENTRY(input)                     \
  TACTUS_CLI_STRING_ENTRY ("chart", &(input)->chart_name, \
                           N_ ("The difficulty: its name, or #N counting from 0"), N_ ("NAME"))
#define TACTUS_CLI_ENCODING_ENTRY(input)                   \
  TACTUS_CLI_STRING_ENTRY ("encoding", &(input)->encoding, \
                           N_ ("The file’s text encoding, such as Shift_JIS"), N_ ("NAME"))
/* --chart and --encoding. */
#define TACTUS_CLI_INPUT_ENTRIES(input) \
  TACTUS_CLI_CHART_ENTRY (input), TACTUS_CLI_ENCODING_ENTRY (input)

/* Reads a chart file of any format, a song folder or an archive, and prints its warnings. It
 * replaces whatever was read before. */
gboolean tactus_cli_input_load (TactusCliInput *input, const char *path, GError **error);

/* The chart that --chart names, or else the first. `index` may be NULL. */
const TactusChart *tactus_cli_input_pick_chart (const TactusCliInput *input, guint *index,
                                                GError **error);
/* The chart with that name, or that number as "#N", or the first if `name` is NULL. */
const TactusChart *tactus_cli_find_chart (const TactusSong *song, const char *name, guint *index,
                                          GError **error);

/* Prints each TactusLoss as a warning. */
void tactus_cli_warn_of_losses (GPtrArray *losses);

/* Loads the profile that the user means by `name`: a built-in, one from the user's folder of
 * profiles, or a file. */
TactusProfile *tactus_cli_load_profile (const char *name, GError **error);
/* The name by which a file in the user's folder of profiles is known. */
char *tactus_cli_dup_user_profile_name (const char *path);
