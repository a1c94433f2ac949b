/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"

/* Sliding Universal Score, the chart format of Project Sekai and of Chunithm simulators.
 *
 * A data line such as `#00212:13002300` has a bar number, a kind of note, a lane and, for long
 * notes, a channel. Its data is pairs of base 36 digits, spread evenly over the bar. Each pair is a
 * type and a width, and 00 is a rest. docs/sekai.md says what the kinds and types mean. */

#define TACTUS_SUS_GAME "sekai"
#define TACTUS_SUS_LANES 16
/* Project Sekai plays the middle twelve lanes, and keeps two on each side for markers. */
#define TACTUS_SUS_OUTER_LANES 2
#define TACTUS_SUS_BASE 36
#define TACTUS_SUS_DEFAULT_BPM 120
#define TACTUS_SUS_MAX_ID_BYTES 16
#define TACTUS_SUS_TICKS_PER_BEAT 480
/* One of the game's ticks, in Tactus's. */
#define TACTUS_SUS_STEP_TICKS (TACTUS_TICKS_PER_BEAT / TACTUS_SUS_TICKS_PER_BEAT)

/* The speed group of notes before any #HISPEED line, and of those after #NOSPEED. */
#define TACTUS_SUS_FIRST_GROUP "00"
#define TACTUS_SUS_NO_GROUP "none"
/* The games read ids of two base 36 digits. */
#define TACTUS_SUS_N_GROUP_IDS (TACTUS_SUS_BASE * TACTUS_SUS_BASE)

/* The kinds of event that a chart from this format has. */
#define TACTUS_SUS_VOLUME "note_volume"
#define TACTUS_SUS_UNUSED_PAIR "unused_sus_data" /* A pair that is part of no note. */

/* The digit that follows a data line's bar number. */
enum
{
  TACTUS_SUS_TIMING = 0,
  TACTUS_SUS_TAP = 1,
  TACTUS_SUS_HOLD = 2,
  TACTUS_SUS_SLIDE = 3,
  TACTUS_SUS_AIR_SLIDE = 4,
  TACTUS_SUS_DIRECTIONAL = 5,
  TACTUS_SUS_GUIDE = 9,
};

/* A line of TACTUS_SUS_TIMING has one of these in place of a lane. */
enum
{
  TACTUS_SUS_BAR_LENGTH = 2,
  TACTUS_SUS_TEMPO = 8,
};

/* The types of a long note's points. The game shows and judges none above TACTUS_SUS_RELAY. */
enum
{
  TACTUS_SUS_START = 1,
  TACTUS_SUS_END = 2,
  TACTUS_SUS_RELAY = 3,
  TACTUS_SUS_HIDDEN_RELAY = 5,
};

/* One pair of a data line, with all that its line and the commands above that line say about it. */
typedef struct
{
  double position; /* In ticks. On reading, it need not be whole. */
  /* Both are from one GStringChunk, so equal ones have equal pointers. Neither is NULL. */
  const char *speed_group, *attribute;
  double speed_ratio; /* How much faster this one note scrolls; 0 where the file does not say. */
  gunichar channel;   /* 0 on a line without one. */
  /* Into how many parts the bar must be divided to reach the pair. It is 0 where
   * tactus_sus_is_usual_position() holds, since the ticks then say the same. */
  guint division;
  /* On reading, the pair's place in the file. On writing, pairs at one position whose order matters
   * count up from 0. */
  guint order;
  guint8 kind, lane, type, width;
} TactusSusPair;

static inline gboolean
tactus_sus_is_long_kind (int kind)
{
  return (kind >= TACTUS_SUS_HOLD && kind <= TACTUS_SUS_AIR_SLIDE) || kind == TACTUS_SUS_GUIDE;
}

/* The value of a base 36 digit in either case, or -1. */
static inline int
tactus_sus_parse_digit (char character)
{
  if (g_ascii_isdigit (character))
    return character - '0';
  return g_ascii_isalpha (character) ? (character | 0x20) - 'a' + 10 : -1;
}

static inline char
tactus_sus_format_digit (int value)
{
  return (char)(value < 10 ? '0' + value : 'a' + value - 10);
}

/* Whether a position, counted from the start of its bar, is on one of the game's ticks or on one of
 * the editor's grid lines. The writer rounds any other, unless it came from a file. */
gboolean tactus_sus_is_usual_position (gint64 since_ticks);

/* The ticks of a bar that the file gives this many beats, or 0 where no meter has that length. */
gint64 tactus_sus_get_bar_ticks (double beats);
/* The meter whose bars have that length, in the longest counts that fit. */
TactusTimingPoint tactus_sus_make_meter (gint64 ticks, gint64 bar_ticks);

/* An item of a list as a number, or NAN. */
double tactus_sus_get_number (TactusValue value);

/* Whether the text can name a speed group or an attribute. `text` may be NULL. */
gboolean tactus_sus_is_id (const char *text);

/* The game draws an attached point on the slide's body, whatever lane the file gives it. This moves
 * each point that has the property TACTUS_POINT_ATTACHED to the nearest whole lanes there. */
void tactus_sus_move_attached_points (TactusNotePoint *path, guint n_points);
/* A hold where the path is straight and has nothing between its ends, and otherwise a slide. */
TactusNote tactus_sus_make_long_note (const TactusNotePoint *path, guint n_points);

/* The properties `{"sekai": {..., "file": {...}}}`. Takes over both maps, which may be NULL. */
TactusProperties *tactus_sus_wrap_properties (TactusProperties *values, TactusProperties *file);

TactusSong *tactus_sus_read (GBytes *content, const TactusReadOptions *options, GPtrArray *losses,
                             GError **error);
GBytes *tactus_sus_write (const TactusSong *song, const TactusWriteOptions *options,
                          GPtrArray *losses, GError **error);
