/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/game-description.h"
#include "formats/set/game-files.h"
#include "model/song.h"

/* Formats are bytes in and bytes out. Adding one is a file that defines a TactusFormat, and a row
 * in table.c. */

/* Something that a read changed or left out, or that a write cannot hold. */
typedef struct
{
  char *message;      /* A translated sentence, with its count. */
  guint chart_id;     /* Of the chart that `notes` are in, or 0. */
  GArray *notes;      /* A note array of the notes concerned, or NULL. */
  gboolean is_remark; /* Worth knowing, though nothing is lost. */
} TactusLoss;

/* A GPtrArray that owns its TactusLoss entries. */
GPtrArray *tactus_losses_new (void);
/* These add a loss or a remark with a printf-style message. `losses` may be NULL. */
void tactus_losses_add (GPtrArray *losses, const char *format, ...) G_GNUC_PRINTF (2, 3);
void tactus_losses_add_remark (GPtrArray *losses, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds a loss that concerns some notes, and keeps a reference to their array. */
void tactus_losses_add_notes (GPtrArray *losses, guint chart_id, GArray *notes, const char *format,
                              ...) G_GNUC_PRINTF (4, 5);

/* Adds the loss of that many scroll groups, unless it is 0. `notes` are their notes, or NULL. */
void tactus_losses_add_scroll_groups (GPtrArray *losses, guint n_groups, guint chart_id,
                                      GArray *notes);

/* Whether the list has nothing but remarks, so that `--strict` passes. */
gboolean tactus_losses_are_only_remarks (GPtrArray *losses);

/* Gives a reader or writer the files beside a chart. Names are as the chart has them, in any letter
 * case and with either slash. Any function may be NULL. */
typedef struct
{
  /* The relative path of the file that is really there, or NULL. */
  char *(*find) (const char *name, gpointer user_data);
  GBytes *(*read) (const char *name, gpointer user_data);
  /* The sample rate of an audio file, or 0. */
  int (*get_rate) (const char *name, gpointer user_data);
  gpointer user_data;
} TactusSiblings;

typedef struct TactusMidiMapping TactusMidiMapping;
typedef struct TactusMidiSurvey TactusMidiSurvey;

/* All zero is a valid default. */
typedef struct
{
  const char *file_name; /* Without its folder. */
  const char *encoding;  /* Named by the user, or NULL. */
  TactusSiblings siblings;
  int sample_rate; /* Of audio that the user named, or 0. */
  const TactusMidiMapping *midi;
  TactusMidiSurvey *midi_survey; /* Filled in where the file is MIDI or midicsv. May be NULL. */
} TactusReadOptions;

/* All zero is a valid default. */
typedef struct
{
  guint chart_index; /* The one to write, where the format holds one. */
  int sample_rate;   /* Of the song's audio, or 0. */
  /* The caller also writes the file that belongs beside the chart, such as song.ini. */
  gboolean writes_companion;
} TactusWriteOptions;

typedef struct TactusFormat TactusFormat;

/* Members that do not apply are zero. */
struct TactusFormat
{
  const char *name;            /* As `--to` takes it. */
  const char *title;           /* For people; marked with N_(). */
  const char *extension;       /* With its dot. */
  const char *other_extension; /* One more that its files go by. */
  /* A sentence, marked with N_(), that says how to tell such a file. It is the error for a file
   * that has the extension and not the content. */
  const char *expected;

  const TactusGameDescription *description; /* Of the game whose own data the format holds. */
  /* What write() holds beyond that game's map; tactus_format_write() reports the rest as lost. Both
   * lists end in NULL. A property is a member's name, or a path such as "quaver/tags". */
  const char *const *event_kinds, *const *other_properties;

  const TactusGameFiles *game_files; /* How the game keeps a song on disk. */
  const TactusFormat *member_format; /* Of the charts in an archive. */
  /* Where one extension stands for several formats, the one that suits the song, or NULL for this
   * one. */
  const TactusFormat *(*get_variant) (const TactusSong *song);

  gboolean holds_one_chart;
  gboolean holds_scroll_groups;
  gboolean is_binary;
  gboolean is_archive; /* Also holds the audio, so the size limit is on each chart inside. */

  /* Quickly tells whether the content is meant to be of this format, even if it is broken. A text
   * format gets the text from tactus_text_decode(), here and in read(). */
  gboolean (*recognize) (GBytes *content);
  /* tactus_format_read() validates the result, and puts the file's name before an error. */
  TactusSong *(*read) (GBytes *content, const TactusReadOptions *options, GPtrArray *losses,
                       GError **error);
  /* tactus_format_write() has already validated the song, and checked that it has the chosen chart.
   * A text format returns UTF-8. */
  GBytes *(*write) (const TactusSong *song, const TactusWriteOptions *options, GPtrArray *losses,
                    GError **error);
};
