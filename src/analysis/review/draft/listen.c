/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Proposes a note on each grid line where the audio has an onset. */

#include "analysis/review/draft/sketch.h"

#include "analysis/review/lag.h"
#include "analysis/review/quantile.h"

#include <math.h>

/* An onset further than this from its line is not on the grid. */
#define REACH_S 0.03
/* A grid that is further out than this is wrong, not late. */
#define MOST_LAG_S 0.06
/* Sixteenths slower than this are halved once more. */
#define SLOWEST_LINE_S 0.22
/* Triplets are chosen where they fit this much better, over this long either side. */
#define TRIPLET_FACTOR 1.5
#define TRIPLET_CONTEXT_S 2.0

/* What a line's priority is made of. A doubling of the onset's strength counts 1. */
#define POSITION_WEIGHT 0.5
#define MELODY_WEIGHT 2
#define RECURRENCE_WEIGHT 1
#define LOUDNESS_POWER 1
#define SEED_JITTER 0.15
#define LEAST_STRENGTH 0.05
#define SECOND_NOTE_PENALTY 4.0
#define RECURRENCE_BARS 4
#define SILENT_SHARE 0.01

typedef struct
{
  gint64 ticks;
  const TactusOnset *onset;
} Heard;

typedef struct
{
  TactusSketch *sketch;
  const TactusOnsets *onsets;
  double lag_s;
  GArray *heard; /* Of Heard, in order, one a line. */
} Listener;

/* The grid's own lag, so that a chart with a slightly wrong offset is still heard right. */
static double
measure_lag_s (const TactusSketch *sketch, const TactusOnsets *onsets)
{
  g_autoptr (GArray) beats_s = g_array_new (FALSE, FALSE, sizeof (double));
  double lag_s;

  for (gsize i = 0; i < onsets->n_items; i++)
    {
      double beat_s = tactus_timing_get_time_s (
          sketch->timing, tactus_grid_snap_time (sketch->timing, onsets->items[i].time_s, 1));

      g_array_append_val (beats_s, beat_s);
    }
  return tactus_lag_measure (onsets, beats_s, &lag_s) && fabs (lag_s) <= MOST_LAG_S ? lag_s : 0;
}

/* The onset's distance from the nearest line of the division, which goes to `ticks` if wanted. */
static double
measure_miss_s (const Listener *self, const TactusOnset *onset, int division, gint64 *ticks)
{
  double time_s = onset->time_s - self->lag_s;
  gint64 line_ticks = tactus_grid_snap_time (self->sketch->timing, time_s, division);

  if (ticks != NULL)
    *ticks = line_ticks;
  return fabs (tactus_timing_get_time_s (self->sketch->timing, line_ticks) - time_s);
}

/* Decided for the whole beat, so that one beat never mixes the two. */
static gboolean
is_in_triplets (const Listener *self, double time_s)
{
  const TactusTiming *timing = self->sketch->timing;
  double beat_s = tactus_timing_get_time_s (
      timing, tactus_grid_previous (timing, tactus_timing_get_ticks (timing, time_s) + 1, 1));
  double duple = 0, triple = 0;

  for (gsize i = tactus_onsets_search (self->onsets, beat_s - TRIPLET_CONTEXT_S);
       i < self->onsets->n_items && self->onsets->items[i].time_s < beat_s + TRIPLET_CONTEXT_S; i++)
    {
      const TactusOnset *onset = &self->onsets->items[i];
      double duple_s = measure_miss_s (self, onset, 4, NULL);
      double triple_s = measure_miss_s (self, onset, 3, NULL);

      if (duple_s < MIN (REACH_S, triple_s / 2))
        duple += onset->strength;
      else if (triple_s < MIN (REACH_S, duple_s / 2))
        triple += onset->strength;
    }
  return triple > TRIPLET_FACTOR * duple;
}

static int
choose_division (const Listener *self, double time_s)
{
  const TactusTiming *timing = self->sketch->timing;
  double beat_s = 60 / tactus_timing_get_bpm_at (timing, tactus_timing_get_ticks (timing, time_s));
  int division = is_in_triplets (self, time_s) ? 3 : 4;

  return beat_s / division > SLOWEST_LINE_S ? 2 * division : division;
}

static void
put_onsets_on_grid (Listener *self)
{
  for (gsize i = 0; i < self->onsets->n_items; i++)
    {
      Heard heard = { .onset = &self->onsets->items[i] };
      Heard *last =
          self->heard->len ? &g_array_index (self->heard, Heard, self->heard->len - 1) : NULL;
      int division = choose_division (self, heard.onset->time_s - self->lag_s);

      if (measure_miss_s (self, heard.onset, division, &heard.ticks) > REACH_S)
        continue;
      if (last == NULL || heard.ticks > last->ticks)
        g_array_append_val (self->heard, heard);
      else if (heard.ticks == last->ticks && heard.onset->strength > last->onset->strength)
        *last = heard;
    }
}

/* Players follow the tune before the drums, and the tune is in the middle bands. */
static double
weigh_onset (const TactusOnset *onset)
{
  return log2 (LEAST_STRENGTH + onset->strength)
         + MELODY_WEIGHT * (onset->bands[TACTUS_BAND_LOW] + onset->bands[TACTUS_BAND_MID]);
}

/* How strongly the same place sounds in the bars around. A part of the rhythm does; a stray sound
 * does not. */
static double
weigh_recurrence (const Listener *self, const TactusBar *bar, gint64 ticks)
{
  double sum = 0;

  for (int i = -RECURRENCE_BARS; i <= RECURRENCE_BARS; i++)
    {
      gint64 there_ticks = ticks + i * (bar->end_ticks - bar->start_ticks);
      const TactusOnset *onset = tactus_onsets_nearest (
          self->onsets, tactus_timing_get_time_s (self->sketch->timing, there_ticks) + self->lag_s,
          REACH_S);

      sum += onset != NULL ? onset->strength : 0;
    }
  return log2 (LEAST_STRENGTH + sum / (2 * RECURRENCE_BARS + 1));
}

/* The loudest moment just after the onset. */
static double
measure_loudness (const TactusOnsets *onsets, const TactusOnset *onset)
{
  double loudness = 0;

  for (int i = 0; i < 5; i++)
    loudness = MAX (loudness,
                    tactus_onsets_loudness_at (onsets, onset->time_s + i * onsets->frame_step_s));
  return loudness;
}

static void
propose_bar (Listener *self, const TactusBar *bar, const Heard *heard, guint count, double loud,
             GRand *dice)
{
  TactusSketch *sketch = self->sketch;
  guint first_proposal = sketch->notes->len;
  double loudness = 0;

  for (guint i = 0; i < count; i++)
    {
      TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, heard[i].ticks, 0);
      double own_loudness = measure_loudness (self->onsets, heard[i].onset) / loud;
      double priority = weigh_onset (heard[i].onset)
                        + POSITION_WEIGHT * tactus_sketch_weigh_position (sketch, note.ticks)
                        + RECURRENCE_WEIGHT * weigh_recurrence (self, bar, note.ticks)
                        + SEED_JITTER * g_rand_double (dice);

      loudness += own_loudness / count;
      if (note.ticks < sketch->from_ticks || note.ticks > sketch->to_ticks
          || own_loudness < SILENT_SHARE)
        continue;
      tactus_sketch_propose (sketch, &note, priority);
      if (sketch->lanes > 1 && tactus_sketch_weigh_position (sketch, note.ticks) >= 3)
        tactus_sketch_propose (sketch, &note, priority - SECOND_NOTE_PENALTY);
    }
  tactus_sketch_ration (sketch, first_proposal,
                        tactus_sketch_measure_bar_s (sketch, bar) * pow (loudness, LOUDNESS_POWER));
}

static double
measure_loud_onsets (const TactusOnsets *onsets)
{
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize i = 0; i < onsets->n_items; i++)
    {
      double level = measure_loudness (onsets, &onsets->items[i]);

      g_array_append_val (levels, level);
    }
  return tactus_quantile (levels, 0.9);
}

void
tactus_sketch_propose_heard (TactusSketch *sketch, const TactusOnsets *onsets)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (Heard));
  g_autoptr (GRand) dice = g_rand_new_with_seed (sketch->seed);
  Listener self = { sketch, onsets, measure_lag_s (sketch, onsets), array };
  double loud = measure_loud_onsets (onsets);

  put_onsets_on_grid (&self);

  const Heard *heard = (const Heard *)array->data;

  for (guint first = 0, end = 0; loud > 0 && first < array->len; first = end)
    {
      TactusBar bar = tactus_grid_get_bar_at (sketch->timing, heard[first].ticks);

      while (end < array->len && heard[end].ticks < bar.end_ticks)
        end++;
      propose_bar (&self, &bar, heard + first, end - first, loud, dice);
    }
}
