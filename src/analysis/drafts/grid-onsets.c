/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/drafts/grid-onsets.h"

#include "analysis/sync/lag.h"
#include "model/grid.h"

#include <math.h>

/* An onset further than this from its line is not on the grid. */
#define REACH_S 0.03
/* A larger lag than this means that the timing is wrong, and is not allowed for. */
#define MAX_LAG_S 0.06
/* Where a sixteenth lasts longer than this, the grid has lines on 32nds too. */
#define SLOWEST_LINE_S 0.22
/* Triplets are chosen where they fit this many times better, within this time on either side. */
#define TRIPLET_FACTOR 1.5
#define TRIPLET_CONTEXT_S 2.0
/* An onset is really an ending if the loudness shortly after it is under this share of that before.
 */
#define ENDING_S 0.04
#define ENDING_SHARE 0.25

typedef struct
{
  const TactusTiming *timing;
  const TactusOnsets *onsets;
  double lag_s;
} Snapper;

/* How late the audio is against the grid. Allowing for it lets a slightly wrong offset pass. */
static double
measure_lag_s (const TactusTiming *timing, const TactusOnsets *onsets)
{
  g_autoptr (GArray) beats_s = g_array_new (FALSE, FALSE, sizeof (double));
  double lag_s;

  for (gsize i = 0; i < onsets->n_items; i++)
    {
      double beat_s = tactus_timing_get_time_s (
          timing, tactus_grid_snap_time (timing, onsets->items[i].time_s, 1));

      g_array_append_val (beats_s, beat_s);
    }
  return tactus_lag_measure (onsets, beats_s, &lag_s) && fabs (lag_s) <= MAX_LAG_S ? lag_s : 0;
}

/* The onset's distance from the nearest line of that division. `ticks`, which may be NULL, gets the
 * line. */
static double
measure_distance_s (const Snapper *self, const TactusOnset *onset, int division, gint64 *ticks)
{
  double time_s = onset->time_s - self->lag_s;
  gint64 line_ticks = tactus_grid_snap_time (self->timing, time_s, division);

  if (ticks != NULL)
    *ticks = line_ticks;
  return fabs (tactus_timing_get_time_s (self->timing, line_ticks) - time_s);
}

/* This is decided for a whole beat, so that no beat mixes triplets and sixteenths. */
static gboolean
is_in_triplets (const Snapper *self, double time_s)
{
  const TactusTiming *timing = self->timing;
  double beat_s = tactus_timing_get_time_s (
      timing, tactus_grid_previous (timing, tactus_timing_get_ticks (timing, time_s) + 1, 1));
  double duple = 0, triple = 0;

  for (gsize i = tactus_onsets_search (self->onsets, beat_s - TRIPLET_CONTEXT_S);
       i < self->onsets->n_items && self->onsets->items[i].time_s < beat_s + TRIPLET_CONTEXT_S; i++)
    {
      const TactusOnset *onset = &self->onsets->items[i];
      double duple_s = measure_distance_s (self, onset, 4, NULL);
      double triple_s = measure_distance_s (self, onset, 3, NULL);

      if (duple_s < MIN (REACH_S, triple_s / 2))
        duple += onset->strength;
      else if (triple_s < MIN (REACH_S, duple_s / 2))
        triple += onset->strength;
    }
  return triple > TRIPLET_FACTOR * duple;
}

static int
choose_division (const Snapper *self, double time_s)
{
  const TactusTiming *timing = self->timing;
  double beat_s = 60 / tactus_timing_get_bpm_at (timing, tactus_timing_get_ticks (timing, time_s));
  int division = is_in_triplets (self, time_s) ? 3 : 4;

  return beat_s / division > SLOWEST_LINE_S ? 2 * division : division;
}

/* A sound that stops abruptly is detected as an onset too, but should get no note. */
static gboolean
is_ending (const TactusOnsets *onsets, const TactusOnset *onset)
{
  return tactus_onsets_loudness_at (onsets, onset->time_s + ENDING_S)
         < ENDING_SHARE * tactus_onsets_loudness_at (onsets, onset->time_s - ENDING_S);
}

GArray *
tactus_grid_onsets_find (const TactusOnsets *onsets, const TactusTiming *timing)
{
  Snapper self = { timing, onsets, measure_lag_s (timing, onsets) };
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (TactusGridOnset));

  for (gsize i = 0; i < onsets->n_items; i++)
    {
      TactusGridOnset snapped = { .onset = &onsets->items[i] };
      TactusGridOnset *last =
          lines->len ? &g_array_index (lines, TactusGridOnset, lines->len - 1) : NULL;
      int division = choose_division (&self, snapped.onset->time_s - self.lag_s);

      if (measure_distance_s (&self, snapped.onset, division, &snapped.ticks) > REACH_S
          || is_ending (onsets, snapped.onset))
        continue;
      if (last == NULL || snapped.ticks > last->ticks)
        g_array_append_val (lines, snapped);
      else if (snapped.ticks == last->ticks && snapped.onset->strength > last->onset->strength)
        *last = snapped;
    }
  return lines;
}
