/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/unity/grid-fit.h"
#include "formats/convert/steps.h"

#include <math.h>

/* Every line of the grid is on one of this many steps of a beat. */
#define STEPS 24
/* No note moves further than this to reach a line. */
#define SNAP_S 90e-6
#define SLOWEST_BPM 45.0
#define FASTEST_BPM 400.0
#define MAX_GAP_STEPS (16 * STEPS)
/* Tempos are compared on this many times, and only the winner is fitted to all. */
#define SAMPLE_TIMES 2000
/* Fewer times than this lie on some grid by chance. */
#define LEAST_ON_LINES 8
#define N_REFINEMENTS 4

typedef struct
{
  const double *times_s;
  guint n_times;
  double tolerance_s;
  double least_share; /* The share of the times that must lie on lines. */
  guint anchor;       /* The commonest gap lies between this time and the next. */
  double gap_s;
} Times;

/* Evenly spaced steps, of which the one at `start_s` is a beat. */
typedef struct
{
  double start_s, step_s;
} Grid;

/* A least-squares line through (step, time), both counted from the anchor. */
typedef struct
{
  double n, steps, times, steps_squared, products;
} Sums;

/* How far rounding to single precision may have moved a time. That grows with the time. */
static double
get_noise_s (double time_s)
{
  return 3e-6 + fabs (time_s) * 0x1p-22;
}

static void
sort_distinct (GArray *array)
{
  double *times_s = (double *)array->data;
  guint n_kept = 0;

  g_array_sort (array, tactus_steps_compare_doubles);
  for (guint i = 0; i < array->len; i++)
    if (n_kept == 0 || times_s[i] - times_s[n_kept - 1] > SNAP_S)
      times_s[n_kept++] = times_s[i];
  g_array_set_size (array, n_kept);
}

static void
find_commonest_gap (Times *times)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (double));
  guint best_first = 0, best_count = 0;
  double sum_s = 0;

  for (guint i = 0; i + 1 < times->n_times; i++)
    g_array_append_val (array, (double){ times->times_s[i + 1] - times->times_s[i] });
  g_array_sort (array, tactus_steps_compare_doubles);

  const double *gaps_s = (const double *)array->data;

  for (guint first = 0, last = 0; last < array->len; last++)
    {
      while (gaps_s[last] - gaps_s[first] > 2 * times->tolerance_s)
        first++;
      if (last - first + 1 > best_count)
        {
          best_first = first;
          best_count = last - first + 1;
        }
    }
  for (guint i = 0; i < best_count; i++)
    sum_s += gaps_s[best_first + i];
  times->gap_s = sum_s / MAX (best_count, 1);
  for (times->anchor = 0; times->anchor + 2 < times->n_times; times->anchor++)
    if (fabs (times->times_s[times->anchor + 1] - times->times_s[times->anchor] - times->gap_s)
        <= 2 * times->tolerance_s)
      break;
}

static void
add_to_sums (Sums *sums, double step, double time_s)
{
  sums->n++;
  sums->steps += step;
  sums->times += time_s;
  sums->steps_squared += step * step;
  sums->products += step * time_s;
}

static Grid
solve (const Sums *sums)
{
  double step_s = (sums->n * sums->products - sums->steps * sums->times)
                  / (sums->n * sums->steps_squared - sums->steps * sums->steps);

  return (Grid){ (sums->times - step_s * sums->steps) / sums->n, step_s };
}

/* Fits a grid on which the commonest gap is `gap_steps` steps. It works outwards from the anchor,
 * so that the step's length is always known well enough to count the steps to the next time. */
static Grid
fit_steps (const Times *times, int gap_steps)
{
  double anchor_s = times->times_s[times->anchor], reach_s = times->gap_s;
  Grid grid = { 0, times->gap_s / gap_steps };
  Sums sums = { 0 };

  add_to_sums (&sums, 0, 0);
  add_to_sums (&sums, gap_steps, times->gap_s);
  for (guint i = times->anchor + 2; i < times->n_times + times->anchor; i++)
    {
      double time_s =
          times->times_s[i < times->n_times ? i : times->anchor - 1 - (i - times->n_times)]
          - anchor_s;
      double step = round ((time_s - grid.start_s) / grid.step_s);
      double allowed_s = times->tolerance_s * (1 + fabs (time_s) / reach_s);

      if (fabs (grid.start_s + step * grid.step_s - time_s) > fmin (allowed_s, grid.step_s / 4))
        continue;
      add_to_sums (&sums, step, time_s);
      reach_s = fmax (reach_s, fabs (time_s));
      grid = solve (&sums);
    }
  grid.start_s += anchor_s;
  return grid;
}

/* Returns FALSE where the time is on no step. */
static gboolean
find_step (const Times *times, Grid grid, double time_s, gint64 *step)
{
  *step = llround ((time_s - grid.start_s) / grid.step_s);
  return fabs (grid.start_s + (double)*step * grid.step_s - time_s) <= times->tolerance_s;
}

/* Fits the grid again, to only the times that are on its steps. Otherwise a time beside a step
 * would shift the grid a little at every round trip, and the other notes would drift with it. */
static Grid
refine (const Times *times, Grid grid)
{
  for (int pass = 0; pass < N_REFINEMENTS; pass++)
    {
      Sums sums = { 0 };
      gint64 step;

      for (guint i = 0; i < times->n_times; i++)
        if (find_step (times, grid, times->times_s[i], &step))
          add_to_sums (&sums, (double)step, times->times_s[i] - grid.start_s);
      if (sums.n < LEAST_ON_LINES)
        break;

      Grid refined = solve (&sums);

      /* The fit fails where all the times fall on one step, and is then not used. */
      if (!(fabs (refined.step_s - grid.step_s) < grid.step_s / 100))
        break;
      grid = (Grid){ grid.start_s + refined.start_s, refined.step_s };
    }
  return grid;
}

/* The step's place in its beat. */
static guint
wrap (gint64 step)
{
  return (guint)((step % STEPS + STEPS) % STEPS);
}

/* How unusual a note on that step is. Negative where the grid has no line. */
static double
get_step_cost (guint step)
{
  static const struct
  {
    guint steps;
    double cost;
  } lines[] = { { 24, 0 }, { 12, 1 }, { 6, 2 }, { 8, 2.8 }, { 3, 3.4 }, { 4, 3.8 } };

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    if (step % lines[i].steps == 0)
      return lines[i].cost;
  return -1;
}

static double
get_bpm (Grid grid)
{
  return 60 / (grid.step_s * STEPS);
}

/* Moves step 0 to the likeliest beat, and gives the grid's cost, or INFINITY where it is no fit. */
static double
choose_beat (const Times *times, Grid *grid)
{
  static const double off_line_cost = 40;
  guint counts[STEPS] = { 0 }, best_phase = 0;
  double best_cost = INFINITY, bpm = get_bpm (*grid);
  double least_on_lines =
      fmax (times->least_share * times->n_times, MIN (times->n_times, LEAST_ON_LINES));
  /* A beat at time 0 is usual, but under a loose tolerance it also occurs by chance. */
  double zero_bonus = times->tolerance_s < 500e-6 ? 0.5 : 0.1;
  gint64 step, zero_step;
  gboolean has_zero = find_step (times, *grid, 0, &zero_step);

  for (guint i = 0; i < times->n_times; i++)
    if (find_step (times, *grid, times->times_s[i], &step))
      counts[wrap (step)]++;
  for (guint phase = 0; phase < STEPS; phase++)
    {
      double cost = 0, n_on_lines = 0;

      for (guint i = 0; i < STEPS; i++)
        if (get_step_cost (i) >= 0)
          {
            n_on_lines += counts[(phase + i) % STEPS];
            cost += counts[(phase + i) % STEPS] * get_step_cost (i);
          }
      cost = (cost + (times->n_times - n_on_lines) * off_line_cost) / times->n_times;
      cost -= has_zero && wrap (zero_step) == phase ? zero_bonus : 0;
      if (n_on_lines >= least_on_lines && cost < best_cost)
        {
          best_cost = cost;
          best_phase = phase;
        }
    }
  grid->start_s += best_phase * grid->step_s;
  /* Doubling the tempo always puts more notes on beats, whatever the music. This cost cancels that
   * advantage, so the slower tempo wins where more than half of the notes are on its beats. */
  best_cost += 0.5 * log2 (bpm);
  return best_cost + (bpm < 89.99 || bpm > 200.01 ? 2 : 0) + 0.5 * fabs (log2 (bpm / 135))
         + (fabs (bpm - round (bpm)) > 0.02 ? 0.5 : 0);
}

/* Each time is held to its own precision, so that rounding the offset cannot move the early ones.
 */
static guint
count_on_steps (const Times *times, Grid grid)
{
  double slack_s = times->tolerance_s - get_noise_s (times->times_s[times->n_times - 1]);
  guint n = 0;

  for (guint i = 0; i < times->n_times; i++)
    n += fabs (remainder (times->times_s[i] - grid.start_s, grid.step_s))
         <= slack_s + get_noise_s (times->times_s[i]);
  return n;
}

/* Starts the bars with the first note's beat, or with the audio where that is on a beat. Then takes
 * the roundest tempo and offset that lose no time from the grid. */
static TactusTiming *
make_timing (const Times *times, Grid grid)
{
  static const double units[] = { 1, 10, 100, 1000, 1e6 };
  double beat_s = grid.step_s * STEPS, first_s = times->times_s[0] + times->tolerance_s;
  double middle_s = (times->times_s[0] + times->times_s[times->n_times - 1]) / 2;
  guint n_on_steps = count_on_steps (times, grid);
  gint64 zero_step;

  if (find_step (times, grid, 0, &zero_step) && wrap (zero_step) == 0)
    grid.start_s += (double)zero_step * grid.step_s;
  else
    {
      grid.start_s += floor ((first_s - grid.start_s) / beat_s) * beat_s;
      grid.start_s -= floor (fmax (grid.start_s, 0) / (4 * beat_s)) * 4 * beat_s;
    }
  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    {
      double bpm = round (get_bpm (grid) * units[i]) / units[i];
      double start_s = middle_s - (middle_s - grid.start_s) * get_bpm (grid) / bpm;
      const double offsets_s[] = { round (start_s * 1000) / 1000, start_s };

      for (guint j = 0; j < G_N_ELEMENTS (offsets_s); j++)
        if (count_on_steps (times, (Grid){ offsets_s[j], 60 / (bpm * STEPS) }) >= n_on_steps)
          return tactus_timing_new_steady (bpm, tactus_us_from_s (offsets_s[j]));
    }
  return tactus_timing_new_steady (get_bpm (grid), tactus_us_from_s (grid.start_s));
}

static TactusTiming *
fit_within (GArray *times_s, double tolerance_s, double least_share)
{
  Times times = { (const double *)times_s->data, MIN (times_s->len, SAMPLE_TIMES), tolerance_s,
                  least_share };
  double best_cost = INFINITY;
  int best_steps = 0;

  find_commonest_gap (&times);
  for (int steps = 1; steps <= MAX_GAP_STEPS; steps++)
    {
      double bpm = 60.0 * steps / (STEPS * times.gap_s);

      if (bpm < SLOWEST_BPM || bpm > FASTEST_BPM)
        continue;

      Grid grid = fit_steps (&times, steps);
      double cost = choose_beat (&times, &grid);

      if (cost < best_cost)
        {
          best_cost = cost;
          best_steps = steps;
        }
    }
  if (best_steps == 0)
    return NULL;
  times.n_times = times_s->len;

  Grid grid = refine (&times, fit_steps (&times, best_steps));

  if (isinf (choose_beat (&times, &grid)) || fabs (grid.start_s) > TACTUS_MAX_TIME_S - 2)
    return NULL;
  return make_timing (&times, grid);
}

TactusGridFit
tactus_grid_fit (GArray *times_s)
{
  TactusGridFit fit = { 0 };

  sort_distinct (times_s);
  if (times_s->len < 2)
    return fit;

  double noise_s = get_noise_s (g_array_index (times_s, double, times_s->len - 1));
  /* Each attempt allows more rounding in the file: single precision, four decimals, then whole
   * milliseconds. The last accepts a grid that only some of the times fit. */
  const double attempts[][2] = {
    { noise_s, 1 }, { noise_s + 55e-6, 0.95 }, { noise_s + 700e-6, 0.95 }, { noise_s, 0.4 }
  };

  for (guint i = 0; i < G_N_ELEMENTS (attempts) && fit.timing == NULL; i++)
    if ((fit.timing = fit_within (times_s, attempts[i][0], attempts[i][1])) != NULL)
      fit.snap_s = fmin (attempts[i][0], SNAP_S);
  return fit;
}

gint64
tactus_grid_fit_place (const TactusGridFit *fit, double time_s)
{
  const gint64 step_ticks = TACTUS_TICKS_PER_BEAT / STEPS;
  gint64 ticks = tactus_timing_get_ticks (fit->timing, time_s);
  gint64 line_ticks = tactus_steps_round_down (ticks + step_ticks / 2, step_ticks);

  return fabs (tactus_timing_get_time_s (fit->timing, line_ticks) - time_s) <= fit->snap_s
             ? line_ticks
             : ticks;
}
