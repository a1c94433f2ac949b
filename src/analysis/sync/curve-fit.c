/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Fits time as a piecewise linear function of position by reweighted least squares. Every onset
 * near a slot of the song's pattern is a measurement. The penalty on a change of tempo is concave,
 * as in trend filtering (Kim, Koh, Boyd and Gorinevsky, 2009), so jumps stay sharp. */

#include "analysis/sync/curve-fit.h"

#include "analysis/sync/pattern.h"

#include <math.h>

#define N_ROUNDS 8
/* An onset's weight falls to nothing at this distance from its slot, as the rounds go by. */
#define FIRST_REACH_S 0.04
#define LAST_REACH_S 0.018
/* The weight of a bend, which halves once the beat's length changes by BEND_S. */
#define STIFFNESS 20.0
#define BEND_S 0.0007
/* Holds a beat in place where nothing else does. */
#define INERTIA 1e-4
/* Leaves room, within 10 ms, for the error of the measurement itself. */
#define TOLERANCE_S 0.006

/* Normal equations: row i has the coefficients of the unknowns i, i + 1 and i + 2. */
typedef struct
{
  double band[3];
  double value;
} Row;

static void
add_equation (Row *rows, const double *factors, int count, double value, double weight)
{
  for (int i = 0; i < count; i++)
    {
      for (int j = i; j < count; j++)
        rows[i].band[j - i] += weight * factors[i] * factors[j];
      rows[i].value += weight * factors[i] * value;
    }
}

/* Leaves the solution in `value`. The matrix is positive definite, so no pivoting is needed. */
static void
solve (Row *rows, int count)
{
  for (int i = 0; i < count; i++)
    for (int j = 1; j < 3 && i + j < count; j++)
      {
        double factor = rows[i].band[j] / rows[i].band[0];

        for (int k = j; k < 3; k++)
          rows[i + j].band[k - j] -= factor * rows[i].band[k];
        rows[i + j].value -= factor * rows[i].value;
      }
  for (int i = count - 1; i >= 0; i--)
    {
      for (int j = 1; j < 3 && i + j < count; j++)
        rows[i].value -= rows[i].band[j] * rows[i + j].value;
      rows[i].value /= rows[i].band[0];
    }
}

static void
add_onsets (Row *rows, const TactusStretch *stretch, const GArray *beats, double reach_s)
{
  TactusPattern pattern;
  double slots[TACTUS_PATTERN_BINS];

  tactus_pattern_learn (&pattern, stretch, beats);

  int n_slots = tactus_pattern_find_slots (&pattern, slots);

  for (gsize i = 0; i < stretch->n_items; i++)
    {
      const TactusOnset *onset = &stretch->items[i];
      double position = tactus_beats_get_position (beats, onset->time_s), miss = 1;

      for (int s = 0; s < n_slots; s++)
        if (fabs (remainder (position - slots[s], 1)) < fabs (miss))
          miss = remainder (position - slots[s], 1);
      position -= miss;

      double error_s = onset->time_s - tactus_beats_get_time_s (beats, position);
      int beat = (int)CLAMP (position, 0, beats->len - 2);
      double factors[] = { 1 - (position - beat), position - beat };

      if (fabs (error_s) < reach_s)
        add_equation (rows + beat, factors, 2, error_s,
                      onset->strength * MIN (1, onset->sharpness)
                          * pow (1 - pow (error_s / reach_s, 2), 2));
    }
}

/* The unknowns are the beats' corrections. */
void
tactus_curve_fit (const TactusStretch *stretch, GArray *beats)
{
  double *times_s = &TACTUS_BEAT_S (beats, 0);

  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_autofree Row *rows = g_new0 (Row, beats->len);
      double done = (double)round / (N_ROUNDS - 1);
      /* The first rounds smooth over the tracker's steps, which are not bends to keep. */
      double bend_s = BEND_S * pow (8, 1 - done);
      double limit_s = tactus_beats_get_mean_period_s (beats) / 16;

      add_onsets (rows, stretch, beats, FIRST_REACH_S + done * (LAST_REACH_S - FIRST_REACH_S));
      for (guint i = 0; i < beats->len; i++)
        rows[i].band[0] += INERTIA;
      for (guint i = 0; i + 2 < beats->len; i++)
        {
          double change_s = times_s[i] - 2 * times_s[i + 1] + times_s[i + 2];

          add_equation (rows + i, (const double[]){ 1, -2, 1 }, 3, -change_s,
                        STIFFNESS / (1 + pow (change_s / bend_s, 2)));
        }
      solve (rows, beats->len);
      for (guint i = 0; i < beats->len; i++)
        {
          double moved_s = times_s[i] + CLAMP (rows[i].value, -limit_s, limit_s);

          times_s[i] = i > 0 ? MAX (moved_s, times_s[i - 1] + limit_s) : moved_s;
        }
    }
}

typedef struct
{
  guint n_runs, from;
  double squares;
} Route;

/* Extends the best route to `from` by every run whose line passes near all the beats under it. The
 * slopes that do so form a cone, which narrows with each beat and ends the search when it closes.
 */
static void
extend_routes (const double *times_s, guint count, guint from, Route *routes)
{
  double lowest = -G_MAXDOUBLE, highest = G_MAXDOUBLE, xx = 0, xy = 0, yy = 0;

  for (guint to = from + 1; to < count && lowest <= highest; to++)
    {
      double x = to - from, y = times_s[to] - times_s[from], slope = y / x;
      Route route = { routes[from].n_runs + 1, from,
                      routes[from].squares + yy - 2 * slope * xy + slope * slope * xx };

      if (slope >= lowest && slope <= highest
          && (routes[to].n_runs == 0 || route.n_runs < routes[to].n_runs
              || (route.n_runs == routes[to].n_runs && route.squares < routes[to].squares)))
        routes[to] = route;
      lowest = MAX (lowest, (y - TOLERANCE_S) / x);
      highest = MIN (highest, (y + TOLERANCE_S) / x);
      xx += x * x;
      xy += x * y;
      yy += y * y;
    }
}

static GArray *
choose_corners (const GArray *beats)
{
  GArray *corners = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree Route *routes = g_new0 (Route, beats->len);
  guint corner = beats->len - 1;

  for (guint from = 0; from < corner; from++)
    extend_routes (&TACTUS_BEAT_S (beats, 0), beats->len, from, routes);
  g_array_set_size (corners, routes[corner].n_runs + 1);
  for (guint i = corners->len; i-- > 0; corner = routes[corner].from)
    g_array_index (corners, guint, i) = corner;
  return corners;
}

/* Smoothing can spread a jump over two beats. Where the runs on either side meet on the beat
 * between, that is the one place where the tempo changes. */
static void
sharpen_jumps (GArray *beats)
{
  g_autoptr (GArray) corners = choose_corners (beats);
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

GArray *
tactus_curve_simplify (GArray *beats)
{
  sharpen_jumps (beats);

  GArray *corners = choose_corners (beats);
  const guint *at = &g_array_index (corners, guint, 0);
  g_autofree Row *rows = g_new0 (Row, corners->len);

  /* A chord lies to one side of a curve. Least squares moves it to the middle. */
  for (guint run = 0; run + 1 < corners->len; run++)
    for (guint i = at[run]; i <= at[run + 1]; i++)
      {
        double along = (double)(i - at[run]) / (at[run + 1] - at[run]);

        add_equation (rows + run, (const double[]){ 1 - along, along }, 2, TACTUS_BEAT_S (beats, i),
                      1);
      }
  solve (rows, corners->len);
  for (guint run = 0; run + 1 < corners->len; run++)
    for (guint i = at[run]; i <= at[run + 1]; i++)
      TACTUS_BEAT_S (beats, i) =
          rows[run].value
          + (rows[run + 1].value - rows[run].value) * (i - at[run]) / (at[run + 1] - at[run]);
  return corners;
}
