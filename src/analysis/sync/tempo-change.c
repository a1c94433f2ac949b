/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Following the music always fits it a little better than one tempo does, even where a band plays
 * to a click. So each bar is scored by how much it gains, less what chance would give, and a tempo
 * map needs a passage whose scores add up. The gain is measured in two ways: by the onsets, which
 * are exact, and by the beat network, which also copes with loose playing. */

#include "analysis/sync/tempo-change.h"

#include "analysis/sync/pattern.h"

#include <math.h>

#define BINS TACTUS_PATTERN_BINS
#define WINDOW_BEATS 4
#define ON_GRID_S 0.012
/* Players wander this far from a click, and charters leave that out, so such gains count less. */
#define WANDER_S 0.025
#define WANDER_WEIGHT 0.2
/* Where LEAST_EXACT_SHARE of the bars are within EXACT_S of the steady grid, that grid is the click
 * that the song was made to. Bars up to LATE_INSTRUMENT_S from it then gain nothing: they are led
 * by an instrument or a sample that sounds a little late, which charters ignore. But after
 * MOST_LATE_BEATS in a row that are further off than WANDER_S, the beat has really moved, as at a
 * cut. */
#define EXACT_S 0.006
#define LEAST_EXACT_SHARE 0.6
#define LATE_INSTRUMENT_S 0.035
#define MOST_LATE_BEATS 48
/* A bar with this share of its onsets on the steady grid, or on its triplets, has not left it. */
#define STEADY_SHARE 0.85
/* The share of the onsets that tracking gains by chance. It grows with the share that even the
 * tracked grid misses. */
#define CHANCE_GAIN 0.12
#define LOOSENESS_GAIN 1.5
/* The network must find the steady grid less likely than this share of the tracked one, and by a
 * margin. */
#define NETWORK_SHARE 0.7
#define NETWORK_CHANCE_GAIN 0.08
/* A bar is even if its length is within EVEN_SHARE of that of the one before. Two tempos are alike
 * if they are within ALIKE_SHARE. */
#define EVEN_SHARE 0.015
#define ALIKE_SHARE 0.02
/* A tempo is round if a whole number would move its passage's end by no more than this. One below
 * HALVED_BPM may be half of a whole number. */
#define ROUND_DRIFT_S 0.015
#define HALVED_BPM 100.0
/* A passage is judged without its last bar only if more bars than this are left. */
#define LEAST_TRIMMED_BARS 3
/* Tracked beats were chosen for their probability, so by chance it is up to this much higher. */
#define OWN_BEAT_CHANCE_GAIN 0.15
/* In beats: what a passage must gain for a song to get a tempo map. */
#define LEAST_GAIN 5.0

/* A few beats of the tracked grid. */
typedef struct
{
  int n_onsets;
  /* The weight of all its onsets, and of those on each grid. */
  double weight, on_tracked, on_steady, on_steady_triplets;
  double network_gain;
  double network_lead; /* how much likelier its beats are than the steady grid's nearest lines */
  double distance_s;   /* from its beats to the steady grid's beats and off-beats */
} Window;

typedef struct
{
  const TactusStretch *stretch;
  const GArray *steady, *tracked;
  double steady_beats_per_beat; /* 1, unless the two are counted at double or half the tempo */
  Window *windows;
  guint n_windows;
} Comparison;

/* Marks the places in a beat where this song has notes, and the sixteenths. */
static void
mark_grid (const Comparison *self, gboolean on_grid[BINS])
{
  int reach = (int)lround (ON_GRID_S / tactus_beats_get_mean_period_s (self->tracked) * BINS);
  double slots[BINS];
  TactusPattern pattern;

  tactus_pattern_learn (&pattern, self->stretch, self->tracked);

  int n_slots = tactus_pattern_find_slots (&pattern, slots);

  for (int i = 0; i < n_slots + 4; i++)
    {
      int centre = tactus_pattern_bin (i < n_slots ? slots[i] : i / 4.0);

      for (int j = -reach; j <= reach; j++)
        on_grid[(centre + j + BINS) % BINS] = TRUE;
    }
}

/* The time of the steady grid's nearest line, with `division` lines to a tracked beat. */
static double
snap_to_steady (const Comparison *self, double time_s, int division)
{
  double lines = division / self->steady_beats_per_beat;

  return tactus_beats_get_time_s (
      self->steady, round (tactus_beats_get_position (self->steady, time_s) * lines) / lines);
}

/* Each grid is asked only whether an onset is on some subdivision. Following a passage's off-beats,
 * dotted notes or triplets gains nothing by that, as they are on the steady grid too. */
static void
weigh_onsets (Comparison *self)
{
  gboolean on_grid[BINS] = { 0 };

  mark_grid (self, on_grid);
  for (gsize i = 0; i < self->stretch->n_items; i++)
    {
      const TactusOnset *onset = &self->stretch->items[i];
      double weight = onset->strength * MIN (1, onset->sharpness);
      double position = tactus_beats_get_position (self->tracked, onset->time_s);
      double steady_position =
          tactus_beats_get_position (self->steady, onset->time_s) / self->steady_beats_per_beat;
      Window *window =
          &self->windows[(guint)CLAMP (position / WINDOW_BEATS, 0, self->n_windows - 1)];

      window->n_onsets++;
      window->weight += weight;
      window->on_tracked += weight * on_grid[tactus_pattern_bin (position)];
      window->on_steady += weight * on_grid[tactus_pattern_bin (steady_position)];
      if (fabs (snap_to_steady (self, onset->time_s, 6) - onset->time_s) <= ON_GRID_S)
        window->on_steady_triplets += weight;
    }
}

static void
weigh_beats (Comparison *self)
{
  const TactusOnsets *onsets = self->stretch->onsets;

  for (guint i = 0; i < self->tracked->len; i++)
    {
      Window *window = &self->windows[i / WINDOW_BEATS];
      double time_s = TACTUS_BEAT_S (self->tracked, i), line_s = snap_to_steady (self, time_s, 2);
      double on_tracked = tactus_onsets_beat_at (onsets, time_s);
      double on_steady = tactus_onsets_beat_at (onsets, line_s);

      window->distance_s += fabs (time_s - line_s) / WINDOW_BEATS;
      window->network_gain += fdim (NETWORK_SHARE * on_tracked, on_steady) / WINDOW_BEATS;
      window->network_lead += (on_tracked - on_steady) / WINDOW_BEATS;
    }
}

/* Adds a window's gain to the running total of a passage. When the total falls to 0, that passage
 * has ended and the next begins. */
static double
extend_passage (double total, const Window *window, gboolean may_be_late, double gain)
{
  if (may_be_late && window->distance_s < LATE_INSTRUMENT_S)
    gain = fmin (gain, 0);
  else if (window->distance_s < WANDER_S)
    gain = fmin (gain, WANDER_WEIGHT * gain);
  return fmax (0, total + WINDOW_BEATS * gain);
}

static double
find_best_gain (const Comparison *self)
{
  double weight = 1e-6, missed = 0, passage = 0, network_passage = 0, best = 0;
  guint n_exact = 0;
  int n_late_beats = 0;

  for (guint i = 0; i < self->n_windows; i++)
    {
      weight += self->windows[i].weight;
      missed += self->windows[i].weight - self->windows[i].on_tracked;
      n_exact += self->windows[i].distance_s <= EXACT_S;
    }

  gboolean is_click = n_exact >= LEAST_EXACT_SHARE * self->n_windows;
  double chance_gain = CHANCE_GAIN + LOOSENESS_GAIN * missed / weight;
  double mean_weight = weight / (double)self->stretch->n_items;
  double mean_count = (double)self->stretch->n_items / self->n_windows;

  for (const Window *window = self->windows; window < self->windows + self->n_windows; window++)
    {
      /* Faint onsets and near silence count for less, as echoes keep a time of their own. */
      double full_weight =
          fmax (window->weight, mean_weight * fmax (window->n_onsets, 0.4 * mean_count));
      gboolean is_steady =
          fmax (window->on_steady, window->on_steady_triplets) > STEADY_SHARE * window->weight;
      double gain = (is_steady ? 0 : window->on_tracked - window->on_steady) / full_weight;
      double network_gain = is_steady ? 0 : window->network_gain * window->weight / full_weight;

      n_late_beats = window->distance_s > WANDER_S ? n_late_beats + WINDOW_BEATS : 0;

      gboolean may_be_late = is_click && n_late_beats <= MOST_LATE_BEATS;

      passage = extend_passage (passage, window, may_be_late, gain - chance_gain);
      network_passage =
          extend_passage (network_passage, window, may_be_late, network_gain - NETWORK_CHANCE_GAIN);
      best = fmax (best, fmax (passage, network_passage));
    }
  return best;
}

static double
get_window_start_s (const Comparison *self, int window)
{
  return tactus_beats_get_time_s (self->tracked, window * WINDOW_BEATS);
}

/* How far the tempo of the windows from `first` to `last` is from the steady one, as a ratio of at
 * least 1 in which octaves do not count. */
static double
compare_tempos (const Comparison *self, int first, int last)
{
  double steady_beats =
      tactus_beats_get_position (self->steady, get_window_start_s (self, last + 1))
      - tactus_beats_get_position (self->steady, get_window_start_s (self, first));

  return exp2 (fabs (remainder (log2 (steady_beats / (WINDOW_BEATS * (last + 1 - first))), 1)));
}

/* Whether a bar is even, and is either at another tempo or well beside the steady grid. A ratio of
 * four thirds does not count, because triplets and dotted notes pass for that tempo. */
static gboolean
has_own_beat (const Comparison *self, int window)
{
  double start_s = get_window_start_s (self, window);
  double length_s = get_window_start_s (self, window + 1) - start_s;
  double ratio = compare_tempos (self, window, window);

  return fabs (length_s / (start_s - get_window_start_s (self, window - 1)) - 1) <= EVEN_SHARE
         && (ratio > 1 + ALIKE_SHARE || self->windows[window].distance_s > LATE_INSTRUMENT_S)
         && fabs (ratio / (4 / 3.0) - 1) > ALIKE_SHARE;
}

/* An echo or a tremolo keeps up an even beat too, but at any rate. A tempo that somebody chose is
 * the song's main one, or a round number. */
static gboolean
has_chosen_tempo (const Comparison *self, int first, int last)
{
  double length_s = get_window_start_s (self, last + 1) - get_window_start_s (self, first);
  double bpm = 60 * WINDOW_BEATS * (last + 1 - first) / length_s;

  return compare_tempos (self, first, last) <= 1 + ALIKE_SHARE
         || fabs (remainder (bpm, bpm < HALVED_BPM ? 0.5 : 1)) / bpm * length_s <= ROUND_DRIFT_S;
}

/* The onsets miss two kinds of change. An opening or an ending at another tempo is often too quiet
 * to count, and after a pause of a sixteenth, every onset is still on the steady grid's sixteenths.
 * So in a passage that keeps up a beat of its own, the network alone is believed. */
static double
find_own_beat_gain (const Comparison *self)
{
  double total = 0, peak = 0, best = 0;

  for (int i = 0, first = 0, last = 0; i < (int)self->n_windows; i++)
    {
      double lead = has_own_beat (self, i) ? self->windows[i].network_lead : 0;

      total += WINDOW_BEATS * (lead - OWN_BEAT_CHANCE_GAIN);
      if (total > peak)
        {
          peak = total;
          last = i;
        }
      if (total > 0 && i + 1 < (int)self->n_windows)
        continue;
      /* The last bar often leads into the next tempo already. */
      if (peak > best
          && (has_chosen_tempo (self, first, last)
              || (last > first + LEAST_TRIMMED_BARS && has_chosen_tempo (self, first, last - 1))))
        best = peak;
      total = peak = 0;
      first = i + 1;
    }
  return best;
}

double
tactus_tempo_change_measure_gain (const TactusStretch *stretch, const GArray *steady,
                                  const GArray *tracked)
{
  double ratio = tactus_beats_get_mean_period_s (tracked) / tactus_beats_get_mean_period_s (steady);
  guint n_windows = tracked->len / WINDOW_BEATS + 1;
  g_autofree Window *windows = g_new0 (Window, n_windows);
  Comparison self = { stretch, steady, tracked, exp2 (round (log2 (ratio))), windows, n_windows };

  weigh_onsets (&self);
  weigh_beats (&self);
  return fmax (find_best_gain (&self), find_own_beat_gain (&self));
}

gboolean
tactus_tempo_change_is_real (const TactusStretch *stretch, const GArray *steady,
                             const GArray *tracked)
{
  return tactus_tempo_change_measure_gain (stretch, steady, tracked) > LEAST_GAIN;
}
