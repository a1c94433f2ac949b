/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"
#include "runtime/tactus.h"

/* Merges the timing's stops, which become a speed of 0, with a track of scroll speeds. Returns an
 * array of TactusScrollChange in time order, as the runtime takes it, with the changes from
 * `from_us` up to but not including `to_us`. */
GArray *tactus_play_dup_scroll (const TactusTiming *timing, const TactusNoteList *speeds,
                                gint64 from_us, gint64 to_us);
/* Finds the times between which that array differs for two versions of a track, at a cost that
 * follows what changed. Returns FALSE where they are equal. */
gboolean tactus_play_find_changed_scroll (const TactusTiming *timing, const TactusNoteList *before,
                                          const TactusNoteList *after, gint64 *from_us,
                                          gint64 *to_us);

/* Some games scroll faster at a higher tempo. This is the factor by which a chart's game multiplies
 * the scroll speed at each position. It is 1 throughout for a game that scrolls by time alone. */
typedef struct
{
  /* TRUE for osu! and Quaver maps, whose scroll speeds already include the factor: the player sees
   * the speed itself, and the game's file has the speed divided by the factor. FALSE for StepMania,
   * where the player sees the speed times the factor. */
  gboolean is_included;
  /* A track of speeds with a point wherever the factor changes. Never NULL. */
  TactusNoteList *factors;
} TactusTempoScaling;

/* `group` is a scroll group's name, or NULL. The cost follows the number of the chart's tempos and
 * events, so keep the result while `chart->events`, the timing and the notes' end stay the same. */
TactusTempoScaling *tactus_tempo_scaling_new (const TactusSong *song, const TactusChart *chart,
                                              const char *group);
void tactus_tempo_scaling_free (TactusTempoScaling *scaling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusTempoScaling, tactus_tempo_scaling_free)

/* The factor that holds at a position, found by a binary search. It is finite, and may be 0. */
double tactus_tempo_scaling_get_factor (const TactusTempoScaling *scaling, gint64 ticks);
