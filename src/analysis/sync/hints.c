/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/hints.h"

#include "analysis/quantile.h"
#include "analysis/sync/meter.h"
#include "analysis/sync/pattern.h"
#include "analysis/sync/tempo-map.h"
#include "model/sorted-search.h"

#include <math.h>

#define BEAT TACTUS_TICKS_PER_BEAT
#define LEAST_GAP_S 0.1
/* How far a person's taps stray from the beat on average, the device's delay included. */
#define TAP_ERROR_S 0.04
/* How far off, as a share, the tempo of a few bars of taps may be. */
#define TAPPED_TEMPO_ERROR 0.055
/* In beats: a pin or a tap further than this from the grid contradicts it. */
#define PIN_REACH 0.1
#define TAP_REACH 0.25
/* Pins that miss the grid by amounts this close are met by moving it, with no change of tempo. */
#define SAME_MISS_S 0.002

static GArray *
select_times (const TactusStretch *stretch, const GArray *times_s, guint least_count)
{
  GArray *kept = g_array_new (FALSE, FALSE, sizeof (double));
  guint count = 0;

  for (guint i = 0; times_s != NULL && i < times_s->len; i++)
    if (TACTUS_BEAT_S (times_s, i) >= stretch->start_s
        && TACTUS_BEAT_S (times_s, i) <= stretch->end_s)
      g_array_append_val (kept, TACTUS_BEAT_S (times_s, i));
  tactus_sort_doubles (kept);
  for (guint i = 0; i < kept->len; i++)
    if (count == 0 || TACTUS_BEAT_S (kept, i) >= TACTUS_BEAT_S (kept, count - 1) + LEAST_GAP_S)
      TACTUS_BEAT_S (kept, count++) = TACTUS_BEAT_S (kept, i);
  return g_array_set_size (kept, count >= least_count ? count : 0);
}

TactusHints
tactus_hints_select (const TactusStretch *stretch, const GArray *pins_s, const GArray *taps_s)
{
  return (TactusHints){ select_times (stretch, pins_s, 1),
                        select_times (stretch, taps_s, TACTUS_LEAST_TAPS) };
}

void
tactus_hints_clear (TactusHints *self)
{
  g_clear_pointer (&self->pins, g_array_unref);
  g_clear_pointer (&self->taps, g_array_unref);
}

double
tactus_hints_get_tapped_period_s (const TactusHints *self)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (double));
  double sum_s = 0;
  int count = 0;

  for (guint i = 1; i < self->taps->len; i++)
    {
      double gap_s = TACTUS_BEAT_S (self->taps, i) - TACTUS_BEAT_S (self->taps, i - 1);

      g_array_append_val (gaps, gap_s);
    }

  double median_s = tactus_quantile (gaps, 0.5);

  for (guint i = 0; i < gaps->len; i++)
    if (fabs (g_array_index (gaps, double, i) / median_s - 1) < 0.4)
      {
        sum_s += g_array_index (gaps, double, i);
        count++;
      }
  return count > 0 ? CLAMP (sum_s / count, 60.0 / 400, 60.0 / 30) : 0;
}

double
tactus_hints_choose_beat_length (const TactusHints *self, const GArray *beats)
{
  static const double lengths[] = { 1 / 3.0, 1 / 2.0, 2 / 3.0, 3 / 4.0, 1, 4 / 3.0, 3 / 2.0, 2, 3 };

  if (self->taps->len == 0)
    return 1;

  double tap_s = TACTUS_BEAT_S (self->taps, self->taps->len / 2);
  double tapped = tactus_beats_get_position (beats, tap_s + tactus_hints_get_tapped_period_s (self))
                  - tactus_beats_get_position (beats, tap_s);

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    if (fabs (tapped / lengths[i] - 1) <= TAPPED_TEMPO_ERROR)
      return lengths[i];
  return 0;
}

/* The mean place of the times within their beats, from -0.5 to 0.5. */
static double
find_mean_phase (const GArray *times_s, const GArray *beats)
{
  double x = 0, y = 0;

  for (guint i = 0; i < times_s->len; i++)
    {
      double angle = 2 * G_PI * tactus_beats_get_position (beats, TACTUS_BEAT_S (times_s, i));

      x += cos (angle);
      y += sin (angle);
    }
  return atan2 (y, x) / (2 * G_PI);
}

/* Taps are rough, so they only choose among the places in a beat where the song has sounds. */
static double
find_tapped_phase (const TactusHints *self, const TactusStretch *stretch, const GArray *beats)
{
  double tapped = find_mean_phase (self->taps, beats), slots[TACTUS_PATTERN_BINS];
  double error = TAP_ERROR_S / tactus_beats_get_mean_period_s (beats);
  double best_phase = tapped, best = -G_MAXDOUBLE;
  TactusPattern pattern;

  tactus_pattern_learn (&pattern, stretch, beats);
  for (int i = tactus_pattern_find_slots (&pattern, slots) - 1; i >= 0; i--)
    {
      double miss = remainder (slots[i] - tapped, 1);
      double score = log (0.1 + tactus_meter_rate_phase (stretch, beats, slots[i]))
                     + logf (pattern.all[tactus_pattern_bin (slots[i])])
                     - pow (miss / error, 2) / 2;

      if (fabs (miss) < TAP_REACH && score > best)
        {
          best = score;
          best_phase = tapped + miss;
        }
    }
  return best_phase;
}

static guint
count_misses (const GArray *times_s, const GArray *beats, double reach)
{
  guint count = 0;

  for (guint i = 0; i < times_s->len; i++)
    count +=
        fabs (remainder (tactus_beats_get_position (beats, TACTUS_BEAT_S (times_s, i)), 1)) > reach;
  return count;
}

gboolean
tactus_hints_rotate_beats (const TactusHints *self, const TactusStretch *stretch, GArray *beats)
{
  if (self->pins->len > 0)
    tactus_beats_rotate (beats, find_mean_phase (self->pins, beats));
  else if (self->taps->len > 0)
    tactus_beats_rotate (beats, find_tapped_phase (self, stretch, beats));
  return count_misses (self->pins, beats, PIN_REACH) == 0
         && count_misses (self->taps, beats, TAP_REACH) <= self->taps->len / 4;
}

/* A beat of the map as it was found, and how much later it must come to be on its pin. */
typedef struct
{
  gint64 ticks;
  double delay_s;
} Anchor;

static GArray *
find_anchors (const TactusHints *self, const TactusTiming *timing)
{
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (Anchor));

  for (guint i = 0; i < self->pins->len; i++)
    {
      double pin_s = TACTUS_BEAT_S (self->pins, i);
      const Anchor *last = i > 0 ? &g_array_index (anchors, Anchor, i - 1) : NULL;
      Anchor anchor = { llround ((double)tactus_timing_get_ticks (timing, pin_s) / BEAT) * BEAT };

      if (last != NULL)
        anchor.ticks = MAX (anchor.ticks, last->ticks + BEAT);
      anchor.delay_s = pin_s - tactus_timing_get_time_s (timing, anchor.ticks);
      if (last != NULL && fabs (anchor.delay_s - last->delay_s) <= SAME_MISS_S)
        anchor.delay_s = last->delay_s;
      g_array_append_val (anchors, anchor);
    }
  return anchors;
}

/* How much longer the beats from `ticks` on become. */
static double
get_stretch_factor (const GArray *anchors, const TactusTiming *timing, gint64 ticks)
{
  const Anchor *items = &g_array_index (anchors, Anchor, 0);
  guint next = TACTUS_SORTED_COUNT (anchors->len, i, items[i].ticks <= ticks);

  if (next == 0 || next == anchors->len)
    return 1;
  return 1
         + (items[next].delay_s - items[next - 1].delay_s)
               / (tactus_timing_get_time_s (timing, items[next].ticks)
                  - tactus_timing_get_time_s (timing, items[next - 1].ticks));
}

TactusTiming *
tactus_hints_bend_timing (const TactusHints *self, const TactusTiming *timing)
{
  if (self->pins->len == 0)
    return tactus_timing_ref (timing);

  g_autoptr (GArray) anchors = find_anchors (self, timing);
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);
  const Anchor *items = &g_array_index (anchors, Anchor, 0);

  for (guint i = 0; i < anchors->len; i++)
    if (get_stretch_factor (anchors, timing, items[i].ticks)
        != get_stretch_factor (anchors, timing, items[i].ticks - 1))
      g_array_append_val (points, TACTUS_TEMPO_POINT (items[i].ticks, tactus_timing_get_bpm_at (
                                                                          timing, items[i].ticks)));
  for (guint i = 0; i < points->len; i++)
    {
      TactusTimingPoint *point = &g_array_index (points, TactusTimingPoint, i);

      point->bpm /= get_stretch_factor (anchors, timing, point->ticks);
    }

  g_autoptr (TactusTiming) unplaced = tactus_tempo_map_new (0, points);

  if (unplaced == NULL)
    return tactus_timing_ref (timing);
  return tactus_tempo_map_new (
      TACTUS_BEAT_S (self->pins, 0) - tactus_timing_get_time_s (unplaced, items[0].ticks), points);
}
