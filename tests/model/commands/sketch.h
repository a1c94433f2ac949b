/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* Notes as short text, one word each, with positions in beats and lanes from 0:
 *
 *   2:1        a tap on beat 2 in lane 1      2:1w3          three lanes wide
 *   2:1-4      a hold up to beat 4            2:1*           a mine
 *   2:1>3:0    a slide                        2:1i>3:0o>4:2  easing in, then out
 *   2:1U       an upward flick (A, U, D, L or R); after a long note, the flick that ends it */

#define BEATS(beats) tactus_ticks_from_beats (beats)

TactusNoteList *sketch_read (const char *text);
char *sketch_write (const TactusNoteList *notes);
/* At 120 BPM, with one chart of four lanes. */
TactusSong *sketch_song (const char *notes);

#define assert_notes(notes, expected)               \
  G_STMT_START                                      \
  {                                                 \
    g_autofree char *sketch = sketch_write (notes); \
    g_assert_cmpstr (sketch, ==, expected);         \
  }                                                 \
  G_STMT_END
