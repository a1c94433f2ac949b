/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format-table.h"
#include "formats/games.h"

/* A file that was read, with its warnings. */
typedef struct
{
  TactusSong *song;
  GPtrArray *losses;
} Reading;

void reading_clear (Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

/* These fail the test where the file is refused. `options` may be NULL. */
Reading read_bytes (const TactusFormat *format, GBytes *bytes, const TactusReadOptions *options);
Reading read_text (const TactusFormat *format, const char *text);
Reading read_sample (const TactusFormat *format, const char *name);
GBytes *load_sample (const char *name);

/* `losses` may be NULL. */
GBytes *write_bytes (const TactusFormat *format, const TactusSong *song, GPtrArray *losses);
char *write_text (const TactusFormat *format, const TactusSong *song, GPtrArray *losses);
TactusSong *round_trip (const TactusFormat *format, const TactusSong *song, GPtrArray *losses);

/* A song with one chart of the notes, which hold no detail. */
TactusSong *make_song (TactusTiming *timing, int lanes, const TactusNote *notes, guint n_notes);
TactusNote make_hold (double beat, double end_beat, int lane);
TactusNote make_tap (double beat, int lane);

/* A chart's notes as `lane@seconds`, with `-seconds` for an end, `xwidth`, `:type` beyond taps and
 * holds, `>direction` and `[tag]`. */
char *describe_notes (const TactusSong *song, guint chart_index);
/* The messages, a line each. */
char *describe_losses (GPtrArray *losses);
/* Fails the test where the file is read. */
char *describe_refusal (const TactusFormat *format, const char *text, gssize length);

#define assert_described(description_, expected_) \
  G_STMT_START                                    \
  {                                               \
    g_autofree char *described = description_;    \
    g_assert_cmpstr (described, ==, expected_);   \
  }                                               \
  G_STMT_END
#define assert_notes(song_, index_, expected_) \
  assert_described (describe_notes (song_, index_), expected_)
#define assert_losses(losses_, expected_) assert_described (describe_losses (losses_), expected_)
#define assert_refused(format_, text_, expected_) \
  assert_described (describe_refusal (format_, text_, -1), expected_)

void assert_contains (const char *text, const char *part);

/* Lists the strings that only `old` has, each after a `-`, and then those that only `new` has, each
 * after a `+`. Those that both have are removed from `new`. */
char *compare_facts (const GPtrArray *old, GPtrArray *new);
