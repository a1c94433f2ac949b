/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "formats/format.h"

/* Helps a writer fit a chart to a game that has fixed kinds of note, difficulties and lane counts.
 */

/* Whether each word of the note's tag is among the NULL-terminated `words`. */
gboolean tactus_tag_has_only_words (const TactusNote *note, const char *const *words);

typedef enum
{
  TACTUS_DIFFICULTY_BEGINNER,
  TACTUS_DIFFICULTY_EASY,
  TACTUS_DIFFICULTY_MEDIUM,
  TACTUS_DIFFICULTY_HARD,
  TACTUS_DIFFICULTY_EXPERT,
  TACTUS_DIFFICULTY_OTHER,
} TactusDifficulty;

/* The difficulty that a chart's name suggests, such as “Hard” in “4K Hard”. */
TactusDifficulty tactus_guess_difficulty (const char *name);

/* Adds a loss where the game's lane count is greater than the chart's. */
void tactus_report_added_lanes (const TactusChart *chart, int lanes, GPtrArray *losses);

/* The level to write for a game that shows one for every difficulty. It is the chart's own, or
 * where that is not set, the estimate times `scale`, which is then remarked on. `losses` may be
 * NULL. */
double tactus_choose_level (const TactusSong *song, const TactusChart *chart, double scale,
                            GPtrArray *losses);
