/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/beats.h"

#include "model/sorted-search.h"

#include <math.h>

#define LEAST_GAP_S 0.1

TactusStretch
tactus_stretch (const TactusOnsets *onsets, double start_s, double end_s)
{
  TactusStretch stretch = { .onsets = onsets, .start_s = CLAMP (start_s, 0, onsets->duration_s) };
  gsize first = tactus_onsets_search (onsets, stretch.start_s);

  stretch.end_s = CLAMP (end_s, stretch.start_s, onsets->duration_s);
  stretch.n_items = tactus_onsets_search (onsets, stretch.end_s) - first;
  stretch.items = stretch.n_items > 0 ? onsets->items + first : NULL;
  return stretch;
}

TactusStretch
tactus_stretch_slice (const TactusStretch *stretch, double start_s, double end_s)
{
  return tactus_stretch (stretch->onsets, MAX (stretch->start_s, start_s),
                         MIN (stretch->end_s, end_s));
}

GArray *
tactus_beats_new_steady (const TactusStretch *stretch, double period_s, double beat_s)
{
  GArray *beats = g_array_new (FALSE, FALSE, sizeof (double));
  double first_s = beat_s + floor ((stretch->start_s - beat_s) / period_s) * period_s;

  g_array_set_size (beats, (guint)((stretch->end_s - first_s) / period_s) + 2);
  for (guint i = 0; i < beats->len; i++)
    TACTUS_BEAT_S (beats, i) = first_s + i * period_s;
  return beats;
}

GArray *
tactus_beats_new_from_timing (const TactusStretch *stretch, const TactusTiming *timing)
{
  GArray *beats = g_array_new (FALSE, FALSE, sizeof (double));
  double from_s = stretch->start_s;

  while (from_s <= stretch->end_s)
    {
      double beat = ceil (tactus_ticks_to_beats (tactus_timing_get_ticks (timing, from_s)));
      double time_s = tactus_timing_get_time_s (timing, (gint64)beat * TACTUS_TICKS_PER_BEAT);

      /* During a stop, the next beat may be the one that has already sounded. */
      if (time_s > from_s - LEAST_GAP_S / 100 && time_s <= stretch->end_s)
        g_array_append_val (beats, time_s);
      from_s = MAX (from_s, time_s) + LEAST_GAP_S;
    }
  return beats;
}

GArray *
tactus_beats_slice (const GArray *beats, double start_s, double end_s)
{
  int first = (int)CLAMP (tactus_beats_get_position (beats, start_s), 0, beats->len - 2);
  int last = (int)CLAMP (tactus_beats_get_position (beats, end_s) + 1, first + 1, beats->len - 1);

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (double)),
                              &TACTUS_BEAT_S (beats, first), last - first + 1);
}

double
tactus_beats_get_time_s (const GArray *beats, double position)
{
  guint index = (guint)CLAMP (position, 0, beats->len - 2);
  const double *times_s = &TACTUS_BEAT_S (beats, index);

  return times_s[0] + (position - index) * (times_s[1] - times_s[0]);
}

double
tactus_beats_get_position (const GArray *beats, double time_s)
{
  const double *times_s = &TACTUS_BEAT_S (beats, 0);
  guint index = TACTUS_SORTED_COUNT (beats->len - 2, i, times_s[i + 1] <= time_s);

  return index + (time_s - times_s[index]) / (times_s[index + 1] - times_s[index]);
}

double
tactus_beats_get_mean_period_s (const GArray *beats)
{
  return (TACTUS_BEAT_S (beats, beats->len - 1) - TACTUS_BEAT_S (beats, 0)) / (beats->len - 1);
}

void
tactus_beats_rotate (GArray *beats, double fraction)
{
  g_autoptr (GArray) old = g_array_copy (beats);

  for (guint i = 0; i < beats->len; i++)
    TACTUS_BEAT_S (beats, i) = tactus_beats_get_time_s (old, i + fraction);
}

void
tactus_beats_delay (GArray *beats, double delay_s)
{
  for (guint i = 0; i < beats->len; i++)
    TACTUS_BEAT_S (beats, i) += delay_s;
}

void
tactus_beats_recount (GArray *beats, double length)
{
  g_autoptr (GArray) old = g_array_copy (beats);

  g_array_set_size (beats, (guint)ceil ((old->len - 1) / length) + 1);
  for (guint i = 0; i < beats->len; i++)
    TACTUS_BEAT_S (beats, i) = tactus_beats_get_time_s (old, i * length);
}
