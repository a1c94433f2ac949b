/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/tempo-map.h"

#include "analysis/sync/least-squares.h"
#include "analysis/sync/meter.h"

#include <math.h>

/* How far a run of one tempo may stray from the beats. It leaves room, within 10 ms, for the error
 * of the measurement itself. */
#define TOLERANCE_S 0.006
/* A change of tempo inside a bar counts as this many on bar lines. */
#define MID_BAR_COST 1.75
/* How far rounding a tempo to a whole number may move the end of its run. Each decimal that is kept
 * allows less. */
#define ROUNDING_S 0.004
/* A long run is seldom near a whole number by chance, so it may be moved further to reach one. */
#define LONG_RUN_S 10.0
#define LONG_ROUNDING_S 0.008

/* The cheapest way found so far to reach a beat in runs of one tempo. */
typedef struct
{
  double cost;    /* 0 if there is none yet */
  double squares; /* the sum of the squared errors, which breaks ties */
  guint from;     /* where its last run starts */
} Route;

/* Extends the best route to `from` by every run whose line passes near all the beats under it. The
 * slopes that do so form a cone, which narrows with each beat and ends the search when it closes.
 */
static void
extend_routes (const GArray *beats, int bar_beats, guint from, Route *routes)
{
  double lowest = -G_MAXDOUBLE, highest = G_MAXDOUBLE, xx = 0, xy = 0, yy = 0;
  double cost = routes[from].cost + (from % bar_beats == 0 ? 1 : MID_BAR_COST);

  for (guint to = from + 1; to < beats->len && lowest <= highest; to++)
    {
      double x = to - from, y = TACTUS_BEAT_S (beats, to) - TACTUS_BEAT_S (beats, from);
      double slope = y / x;
      Route route = { cost, routes[from].squares + yy - 2 * slope * xy + slope * slope * xx, from };

      if (slope >= lowest && slope <= highest
          && (routes[to].cost == 0 || route.cost < routes[to].cost
              || (route.cost == routes[to].cost && route.squares < routes[to].squares)))
        routes[to] = route;
      lowest = MAX (lowest, (y - TOLERANCE_S) / x);
      highest = MIN (highest, (y + TOLERANCE_S) / x);
      xx += x * x;
      xy += x * y;
      yy += y * y;
    }
}

/* Returns the rising indices (guint) of the beats where runs meet, with the first and the last. */
static GArray *
choose_corners (const GArray *beats, int bar_beats)
{
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree Route *routes = g_new0 (Route, beats->len);
  guint corner = beats->len - 1, n_runs = 0;

  for (guint from = 0; from < corner; from++)
    extend_routes (beats, bar_beats, from, routes);
  for (guint beat = corner; beat > 0; beat = routes[beat].from)
    n_runs++;
  g_array_set_size (corners, n_runs + 1);
  for (guint i = corners->len; i-- > 0; corner = routes[corner].from)
    g_array_index (corners, guint, i) = corner;
  return corners;
}

/* Smoothing can spread a jump over two beats. Where the runs on either side meet on the beat
 * between, that is the one place where the tempo changes. */
static void
sharpen_jumps (GArray *beats)
{
  g_autoptr (GArray) corners = choose_corners (beats, 1);
  double *times_s = &TACTUS_BEAT_S (beats, 0);

  for (guint run = 1; run + 2 < corners->len; run++)
    {
      const guint *at = &g_array_index (corners, guint, run);
      double from_before_s = times_s[at[0]] + (times_s[at[0]] - times_s[at[-1]]) / (at[0] - at[-1]);
      double from_after_s = times_s[at[1]] - (times_s[at[2]] - times_s[at[1]]) / (at[2] - at[1]);

      if (at[1] - at[0] == 2 && fabs (from_before_s - from_after_s) <= 2 * TOLERANCE_S)
        times_s[at[0] + 1] = (from_before_s + from_after_s) / 2;
    }
}

/* A line between two beats lies to one side of a curve, so least squares moves the corners until
 * the runs go through its middle. Each row's value is the time of a corner. */
static TactusEquationRow *
fit_corners (const GArray *beats, const GArray *corners)
{
  const guint *at = &g_array_index (corners, guint, 0);
  TactusEquationRow *rows = g_new0 (TactusEquationRow, corners->len);

  for (guint run = 0; run + 1 < corners->len; run++)
    for (guint i = at[run]; i <= at[run + 1]; i++)
      {
        double along = (double)(i - at[run]) / (at[run + 1] - at[run]);

        tactus_least_squares_add (rows + run, (const double[]){ 1 - along, along }, 2,
                                  TACTUS_BEAT_S (beats, i), 1);
      }
  tactus_least_squares_solve (rows, (int)corners->len);
  return rows;
}

/* The tempo with the fewest decimals that keeps the run's last beat in place. */
static double
round_tempo (double n_beats, double length_s)
{
  double bpm = 60 * n_beats / length_s;

  for (int scale = 1; scale < 1000000; scale *= 10)
    {
      double rounded = round (bpm * scale) / scale;
      double allowed_s =
          scale == 1 && length_s >= LONG_RUN_S ? LONG_ROUNDING_S : ROUNDING_S / sqrt (scale);

      if (fabs (60 * n_beats / rounded - length_s) <= allowed_s)
        return rounded;
    }
  return bpm;
}

TactusTiming *
tactus_tempo_map_new (double offset_s, const GArray *points)
{
  /* A tenth of a millisecond is as fine as the measurement. */
  return tactus_timing_new (100 * llround (offset_s * 1e4),
                            &g_array_index (points, TactusTimingPoint, 0), points->len, NULL, NULL);
}

TactusTiming *
tactus_tempo_map_from_steady (const TactusStretch *stretch, const GArray *beats, double bpm)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  int bar_beats;
  guint downbeat = tactus_meter_find_downbeat (stretch, beats, &bar_beats);

  g_array_append_val (points, TACTUS_TEMPO_POINT (0, bpm));
  g_array_append_val (points, TACTUS_METER_POINT (0, bar_beats, 4));
  return tactus_tempo_map_new (tactus_beats_get_time_s (beats, downbeat), points);
}

/* The beats from `downbeat` to the last onset. */
static GArray *
select_beats (const TactusStretch *stretch, const GArray *beats, guint downbeat)
{
  double last = tactus_beats_get_position (beats, stretch->items[stretch->n_items - 1].time_s);
  GArray *selected = g_array_new (FALSE, FALSE, sizeof (double));

  g_array_set_size (selected, (guint)MAX (2, last - downbeat + 1.5));
  for (guint i = 0; i < selected->len; i++)
    TACTUS_BEAT_S (selected, i) = tactus_beats_get_time_s (beats, downbeat + i);
  return selected;
}

TactusTiming *
tactus_tempo_map_from_changing (const TactusStretch *stretch, const GArray *beats)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  int bar_beats;
  g_autoptr (GArray) selected =
      select_beats (stretch, beats, tactus_meter_find_downbeat (stretch, beats, &bar_beats));

  sharpen_jumps (selected);

  g_autoptr (GArray) corners = choose_corners (selected, bar_beats);
  g_autofree TactusEquationRow *fitted = fit_corners (selected, corners);
  const guint *at = &g_array_index (corners, guint, 0);
  double time_s = fitted[0].value;

  /* Each run aims at its own end, so the errors of rounding do not add up. */
  for (guint run = 0; run + 1 < corners->len; run++)
    {
      double bpm = round_tempo (at[run + 1] - at[run], fitted[run + 1].value - time_s);

      if (run == 0 || bpm != g_array_index (points, TactusTimingPoint, points->len - 1).bpm)
        g_array_append_val (points, TACTUS_TEMPO_POINT (at[run] * TACTUS_TICKS_PER_BEAT, bpm));
      time_s += (at[run + 1] - at[run]) * 60 / bpm;
    }
  g_array_append_val (points, TACTUS_METER_POINT (0, bar_beats, 4));
  return tactus_tempo_map_new (fitted[0].value, points);
}
