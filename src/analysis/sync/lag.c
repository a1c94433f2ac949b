/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Averages the attack curve around all the given times. Sounds that have nothing to do with them
 * cancel out, and the sounds that they were meant for pile up at one lag. */

#include "analysis/sync/lag.h"

#include "analysis/quantile.h"
#include "analysis/sync/audio-chunk.h"

#include <math.h>

#define STEP_S 0.001
#define REACH 125
#define N_LAGS (2 * REACH + 1)
/* Players are never exact, so a peak is measured over this many steps either side. */
#define BLUR 3
#define LEAST_TIMES 12
#define MOST_TIMES 4000
/* How high a peak must be, in standard errors of the mean above the curve's median. Chance gives
 * about 3 among this many lags. */
#define LEAST_SIGNIFICANCE 4.5
/* Each half of the song must have this share of its own highest peak at the lag. */
#define LEAST_AGREEMENT 0.5
/* In music with a steady run of sixteenths, a lag of one sixteenth fits almost as well as none. So
 * a peak counts for less the further out it is, and this share less at the end of the reach. */
#define DISTANCE_PENALTY 0.5

#define FINE_STEP_S 0.0005
/* The longest that an attack takes to rise to its peak, in fine steps. */
#define RISE_STEPS 40
#define ALIGN_REACH_S 0.025

typedef struct
{
  double height[N_LAGS]; /* The mean attack at each lag, less the median over the lags. */
  double error;          /* The standard error of a height. */
} Profile;

/* Sorts the times, drops repeats and those outside the audio, and thins them out to MOST_TIMES. */
static void
select_times (GArray *times_s, double duration_s)
{
  double *time_s = (double *)times_s->data;
  guint count = 0;

  tactus_sort_doubles (times_s);
  for (guint i = 0; i < times_s->len; i++)
    if (time_s[i] >= 0 && time_s[i] <= duration_s
        && (count == 0 || time_s[i] > time_s[count - 1] + BLUR * STEP_S))
      time_s[count++] = time_s[i];
  for (guint i = 0; count > MOST_TIMES && i < MOST_TIMES; i++)
    time_s[i] = time_s[(gsize)i * count / MOST_TIMES];
  g_array_set_size (times_s, MIN (count, MOST_TIMES));
}

static void
measure_profile (Profile *profile, const TactusOnsets *onsets, const double *times_s, guint count)
{
  g_autoptr (GArray) means = g_array_new (FALSE, FALSE, sizeof (double));
  double squares[N_LAGS] = { 0 }, variance = 0;

  *profile = (Profile){ 0 };
  for (guint i = 0; i < count; i++)
    {
      float attacks[N_LAGS + 2 * BLUR];

      for (int lag = 0; lag < N_LAGS + 2 * BLUR; lag++)
        attacks[lag] = tactus_onsets_attack_at (onsets, times_s[i] + (lag - REACH - BLUR) * STEP_S);
      for (int lag = 0; lag < N_LAGS; lag++)
        {
          double value = 0;

          for (int j = -BLUR; j <= BLUR; j++)
            value += attacks[lag + BLUR + j] * (float)(BLUR + 1 - ABS (j));
          profile->height[lag] += value / count;
          squares[lag] += value * value / count;
        }
    }
  g_array_append_vals (means, profile->height, N_LAGS);

  double median = tactus_quantile (means, 0.5);

  for (int lag = 0; lag < N_LAGS; lag++)
    {
      variance += MAX (0, squares[lag] - pow (profile->height[lag], 2)) / N_LAGS;
      profile->height[lag] -= median;
    }
  profile->error = sqrt (variance / count);
}

static double
weigh (const Profile *profile, int lag)
{
  return profile->height[lag] * (1 - DISTANCE_PENALTY * ABS (lag - REACH) / REACH);
}

static int
find_peak (const Profile *profile)
{
  int best = REACH;

  for (int lag = 0; lag < N_LAGS; lag++)
    if (weigh (profile, lag) > weigh (profile, best))
      best = lag;
  return best;
}

static gboolean
agrees (const Profile *part, int peak)
{
  double best = weigh (part, find_peak (part));

  for (int lag = MAX (0, peak - BLUR); lag <= MIN (N_LAGS - 1, peak + BLUR); lag++)
    if (weigh (part, lag) >= LEAST_AGREEMENT * best)
      return TRUE;
  return FALSE;
}

/* Finds the highest peak of the mean attack within `reach_s` of `guess_s`, and returns the lag at
 * which its sounds start. Instruments take different times to reach their peaks, so that is read
 * from the peak's rising edge. */
static double
find_start (const TactusOnsets *onsets, const GArray *times_s, double guess_s, double reach_s)
{
  int reach = (int)(reach_s / FINE_STEP_S), count = RISE_STEPS + 2 * reach + 1;
  double first_s = guess_s - (RISE_STEPS + reach) * FINE_STEP_S;
  g_autofree double *means = g_new0 (double, count);
  int peak = RISE_STEPS;

  for (guint i = 0; i < times_s->len; i++)
    for (int lag = 0; lag < count; lag++)
      means[lag] += tactus_onsets_attack_at (onsets, g_array_index (times_s, double, i) + first_s
                                                         + lag * FINE_STEP_S)
                    / (double)times_s->len;
  for (int lag = RISE_STEPS; lag < count; lag++)
    peak = means[lag] > means[peak] ? lag : peak;

  int edge = peak;

  for (int lag = peak - RISE_STEPS; lag < peak; lag++)
    edge = means[lag] < means[edge] ? lag : edge;
  if (edge == peak)
    return guess_s;

  double height = means[edge] + TACTUS_EDGE_HEIGHT * (means[peak] - means[edge]);

  while (means[edge + 1] < height)
    edge++;
  return first_s + (edge + (height - means[edge]) / (means[edge + 1] - means[edge])) * FINE_STEP_S
         + tactus_edge_get_lead_s (means[peak]);
}

double
tactus_lag_align_beats (const TactusOnsets *onsets, const GArray *beats, double guess_s)
{
  /* Looking again from the first answer makes the result independent of the guess. */
  return find_start (onsets, beats, find_start (onsets, beats, guess_s, ALIGN_REACH_S),
                     ALIGN_REACH_S);
}

gboolean
tactus_lag_measure (const TactusOnsets *onsets, GArray *times_s, double *lag_s)
{
  Profile early, late, whole;

  select_times (times_s, onsets->duration_s);
  if (times_s->len < LEAST_TIMES)
    return FALSE;

  const double *time_s = (const double *)times_s->data;
  guint half = times_s->len / 2;

  measure_profile (&early, onsets, time_s, half);
  measure_profile (&late, onsets, time_s + half, times_s->len - half);
  for (int lag = 0; lag < N_LAGS; lag++)
    whole.height[lag] = (early.height[lag] + late.height[lag]) / 2;
  whole.error = hypot (early.error, late.error) / 2;

  int peak = find_peak (&whole);

  *lag_s = find_start (onsets, times_s, (peak - REACH) * STEP_S, BLUR * STEP_S);
  return whole.height[peak] > LEAST_SIGNIFICANCE * whole.error && agrees (&early, peak)
         && agrees (&late, peak);
}
