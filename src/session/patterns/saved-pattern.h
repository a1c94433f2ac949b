/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* Notes that the user saved under a name, to stamp into any chart. */
typedef struct
{
  char *name;            /* One line of text, never empty. */
  int lanes;             /* Of the chart that it came from. */
  gint64 length_ticks;   /* From its start to where a repeat of it starts. Above 0. */
  TactusNoteList *notes; /* At least one, with positions from the pattern's start. */
} TactusPattern;

#define TACTUS_MAX_PATTERN_NAME_CHARACTERS 100

/* A pattern of the target's selected notes, of which there must be some. A range that is not empty
 * gives it its start and length. Otherwise it starts at its first note. */
TactusPattern *tactus_pattern_new (const char *name, const TactusTarget *target, TactusRange range);
void tactus_pattern_free (TactusPattern *pattern);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusPattern, tactus_pattern_free)

/* A pattern's name for what the user typed: one line, without spaces at its ends. Returns NULL with
 * an error if nothing is left, or too much. */
char *tactus_pattern_clean_name (const char *text, GError **error);

/* Places the pattern once with its start at `ticks`, as pasting does. */
TactusOutcome *tactus_pattern_stamp (const TactusPattern *pattern, const TactusTarget *target,
                                     gint64 ticks, gboolean mirrored);
/* Replaces the notes of the range with as many repeats of the pattern as start in it. */
TactusOutcome *tactus_pattern_fill (const TactusPattern *pattern, const TactusTarget *target,
                                    TactusRange range, gboolean mirrored);
