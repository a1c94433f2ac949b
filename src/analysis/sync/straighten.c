/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A run is a part of the song in which the tracked beats lie on a straight line. Each pair of
 * neighbouring runs is extended to a beat that both share, and that replaces the tracked beats
 * between them unless tempo-change.h finds that the music really does something else there. */

#include "analysis/sync/straighten.h"

#include "analysis/sync/meter.h"
#include "analysis/sync/tempo-change.h"

#include <math.h>

/* A run ends at the first beat that is this far from its line. */
#define RUN_TOLERANCE_S 0.005
#define LEAST_RUN_S 8.0
/* A song was made to a click if runs of this length fill this share of it. A slowly drifting tempo
 * looks straight only for a shorter time. */
#define LONG_RUN_S 25.0
#define LEAST_LONG_SHARE 0.3
/* How far a whole-numbered tempo may move the last beat of a run against its first. */
#define ROUNDING_S 0.008
/* Two runs share a beat if their lines are this close there. They may do so up to OVERLAP_BEATS
 * inside either run, because similar tempos part slowly. */
#define JOIN_TOLERANCE_S 0.008
#define OVERLAP_BEATS 8
/* In choosing where to join, a tracked beat that is missed by more than this counts as just this.
 */
#define MOST_MISS_S 0.03
/* The music on either side of a join that shows what a good fit is like in this song. */
#define CONTEXT_S 10.0
/* How much worse than the tracked beats an even line may fit (see tempo-change.h). */
#define MOST_LOSS 3.5
/* A run is kept if measure_own_lead() gives more than this, even if its notes fit a neighbour's
 * grid, as the notes at 180 BPM fit the triplets at 120. */
#define MOST_OWN_LEAD 3.0
/* A run that scores CLEAR_PHASE_LEAD higher than its off-beats (see meter.h) is not moved to them
 * for a better join. One that scores SURE_PHASE_LEAD lower is moved, whatever that does to its
 * joins. */
#define CLEAR_PHASE_LEAD 0.5
#define SURE_PHASE_LEAD 3.0

/* The sums from which least squares fits time to the index of the beat. */
typedef struct
{
  double count, x, y, xx, xy;
} Sums;

typedef struct
{
  int first, last; /* indices of tracked beats */
  Sums sums;
  double period_s, origin_s; /* Beat i is at origin_s + i * period_s. */
} Run;

static double
get_time_s (const Run *run, double index)
{
  return run->origin_s + index * run->period_s;
}

static double
get_length_s (const Run *run)
{
  return (run->last - run->first) * run->period_s;
}

/* The same run, with its beats where its off-beats were. */
static Run
get_off_beats (const Run *run)
{
  Run moved = *run;

  moved.origin_s += run->period_s / 2;
  return moved;
}

static void
set_period (Run *run, double period_s)
{
  run->period_s = period_s;
  run->origin_s = (run->sums.y - period_s * run->sums.x) / run->sums.count;
}

/* Adds the measurements in `more` to the run, and fits its line again. */
static void
add_sums (Run *run, Sums more)
{
  Sums *sums = &run->sums;

  *sums = (Sums){ sums->count + more.count, sums->x + more.x, sums->y + more.y, sums->xx + more.xx,
                  sums->xy + more.xy };
  if (sums->count >= 2)
    set_period (run, (sums->count * sums->xy - sums->x * sums->y)
                         / (sums->count * sums->xx - sums->x * sums->x));
}

static Run
grow_run (const GArray *beats, int first)
{
  Run run = { .first = first };

  for (int i = first; i < (int)beats->len; i++)
    {
      double time_s = TACTUS_BEAT_S (beats, i);

      if (i >= first + 2 && fabs (time_s - get_time_s (&run, i)) > RUN_TOLERANCE_S)
        break;
      add_sums (&run, (Sums){ 1, i, time_s, (double)i * i, i * time_s });
      run.last = i;
    }
  return run;
}

static gboolean
lies_on (const Run *part, const Run *whole)
{
  return fabs (get_time_s (part, part->first) - get_time_s (whole, part->first)) <= JOIN_TOLERANCE_S
         && fabs (get_time_s (part, part->last) - get_time_s (whole, part->last))
                <= JOIN_TOLERANCE_S;
}

static GArray *
find_runs (const GArray *beats)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (Run));

  for (int first = 0; first + 1 < (int)beats->len;)
    {
      Run run = grow_run (beats, first);

      first = run.last;
      if (get_length_s (&run) >= LEAST_RUN_S)
        g_array_append_val (runs, run);
    }
  return runs;
}

static gboolean
is_made_to_a_click (const TactusStretch *stretch, const GArray *runs)
{
  double length_s = 0;

  for (guint i = 0; i < runs->len; i++)
    if (get_length_s (&g_array_index (runs, Run, i)) >= LONG_RUN_S)
      length_s += get_length_s (&g_array_index (runs, Run, i));
  return length_s >= LEAST_LONG_SHARE * (stretch->end_s - stretch->start_s);
}

/* Appends the run's beats with indices from `first` to before `end`. */
static void
append_run (GArray *beats, const Run *run, int first, int end)
{
  for (int i = first; i < end; i++)
    {
      double time_s = get_time_s (run, i);

      g_array_append_val (beats, time_s);
    }
}

static int
find_nearest_index (const Run *run, double time_s)
{
  return (int)lround ((time_s - run->origin_s) / run->period_s);
}

/* Whether the music between two times keeps to `even`, a list of beats that covers them. */
static gboolean
music_allows (const TactusStretch *stretch, const GArray *tracked, const GArray *even)
{
  TactusStretch part =
      tactus_stretch_slice (stretch, TACTUS_BEAT_S (even, 0), TACTUS_BEAT_S (even, even->len - 1));
  g_autoptr (GArray) tracked_part = tactus_beats_slice (tracked, part.start_s, part.end_s);

  return part.n_items == 0
         || tactus_tempo_change_measure_gain (&part, even, tracked_part) <= MOST_LOSS;
}

static int
count_context_beats (const Run *run)
{
  return (int)(MIN (CONTEXT_S, get_length_s (run)) / run->period_s);
}

/* Whether `run` can give the beats from index `first` to `last` of its line. */
static gboolean
can_extend (const TactusStretch *stretch, const GArray *tracked, const Run *run, int first,
            int last)
{
  g_autoptr (GArray) even = g_array_new (FALSE, FALSE, sizeof (double));

  append_run (even, run, first, last + 1);
  return music_allows (stretch, tracked, even);
}

/* How far a time is from the run's nearest beat or off-beat, up to MOST_MISS_S. */
static double
measure_miss_s (const Run *run, double time_s)
{
  return MIN (MOST_MISS_S, fabs (remainder (time_s - run->origin_s, run->period_s / 2)));
}

/* Finds the beat of `before`'s line at which `after` takes over, as the one that keeps nearest to
 * the tracked beats. Returns that join's cost in seconds of misses, which only serves to compare
 * joins, or INFINITY if the two lines share no beat. */
static double
find_join (const GArray *tracked, const Run *before, const Run *after, int *join)
{
  int first = MAX (before->last - OVERLAP_BEATS, (before->first + before->last) / 2 + 1);
  int last = MIN (after->first + OVERLAP_BEATS, (after->first + after->last) / 2 - 1);
  double least = INFINITY, cost = 0;

  for (int i = first, beat = first; get_time_s (before, i) <= get_time_s (after, last); i++)
    {
      double time_s = get_time_s (before, i);
      double gap_s = fabs (remainder (time_s - after->origin_s, after->period_s));

      for (; beat < last && TACTUS_BEAT_S (tracked, beat) < time_s; beat++)
        cost += measure_miss_s (before, TACTUS_BEAT_S (tracked, beat))
                - measure_miss_s (after, TACTUS_BEAT_S (tracked, beat));
      if (gap_s <= JOIN_TOLERANCE_S && cost + gap_s < least)
        {
          least = cost + gap_s;
          *join = i;
        }
    }
  return least;
}

/* Whether the music allows `before` to run up to its beat `join`, and `after` to go on from there.
 */
static gboolean
can_join (const TactusStretch *stretch, const GArray *tracked, const Run *before, const Run *after,
          int join)
{
  g_autoptr (GArray) even = g_array_new (FALSE, FALSE, sizeof (double));

  append_run (even, before, before->last - count_context_beats (before), join);
  append_run (even, after, find_nearest_index (after, get_time_s (before, join)),
              after->first + count_context_beats (after) + 1);
  return music_allows (stretch, tracked, even);
}

/* Makes one run of neighbours that lie on the same line, if the music between them allows it. */
static void
merge_runs (const TactusStretch *stretch, const GArray *tracked, GArray *runs)
{
  Run *items = &g_array_index (runs, Run, 0);
  guint count = 1;

  for (guint i = 1; i < runs->len; i++)
    {
      const Run *before = &items[count - 1], *after = &items[i];
      Run whole = *before;

      whole.last = after->last;
      add_sums (&whole, after->sums);
      if (lies_on (before, &whole) && lies_on (after, &whole)
          && can_extend (stretch, tracked, &whole, before->last - count_context_beats (before),
                         after->first + count_context_beats (after)))
        items[count - 1] = whole;
      else
        items[count++] = *after;
    }
  g_array_set_size (runs, count);
}

/* The network's probabilities on the run's beats, added up, less those on the nearest beats or
 * off-beats of `other`. */
static double
measure_own_lead (const TactusStretch *stretch, const Run *run, const Run *other)
{
  double lead = 0;

  for (int i = run->first; i <= run->last; i++)
    {
      double time_s = get_time_s (run, i);
      double other_s = time_s - remainder (time_s - other->origin_s, other->period_s / 2);

      lead += tactus_onsets_beat_at (stretch->onsets, time_s)
              - tactus_onsets_beat_at (stretch->onsets, other_s);
    }
  return lead;
}

/* Whether the line of `other` serves as well as `run` does, there and in the music next to it on
 * the side of `other`. */
static gboolean
can_replace (const TactusStretch *stretch, const GArray *tracked, const Run *other, const Run *run)
{
  gboolean is_later = run->first > other->first;
  int context = count_context_beats (other);
  int first = find_nearest_index (other, get_time_s (run, run->first)) - (is_later ? context : 0);
  int last = find_nearest_index (other, get_time_s (run, run->last)) + (is_later ? 0 : context);

  return get_length_s (other) > get_length_s (run)
         && measure_own_lead (stretch, run, other) <= MOST_OWN_LEAD
         && can_extend (stretch, tracked, other, first, last);
}

/* Where there is little to hear, as in a last chord that dies away, the tracker goes on at any
 * tempo, and that looks like a run too. So a run is dropped if a neighbour that is longer than it
 * can replace it. */
static void
drop_needless_runs (const TactusStretch *stretch, const GArray *tracked, GArray *runs)
{
  Run *items = &g_array_index (runs, Run, 0);
  guint count = 0;

  for (guint i = 0; i < runs->len; i++)
    {
      if (count > 0 && can_replace (stretch, tracked, &items[count - 1], &items[i]))
        continue;
      while (count > 0 && can_replace (stretch, tracked, &items[i], &items[count - 1]))
        count--;
      items[count++] = items[i];
    }
  g_array_set_size (runs, count);
}

static double
measure_phase_lead (const TactusStretch *stretch, const Run *run)
{
  TactusStretch part =
      tactus_stretch_slice (stretch, get_time_s (run, run->first), get_time_s (run, run->last));
  g_autoptr (GArray) beats = g_array_new (FALSE, FALSE, sizeof (double));

  append_run (beats, run, run->first, run->last + 1);
  return part.n_items > 0 ? tactus_meter_measure_phase_lead (&part, beats) : 0;
}

/* The phase was chosen for the song as a whole, but a change of tempo or a cut can leave one run on
 * its off-beats. */
static void
move_onto_the_beat (const TactusStretch *stretch, Run *run)
{
  Run moved = get_off_beats (run);

  if (measure_phase_lead (stretch, &moved) >= SURE_PHASE_LEAD)
    *run = moved;
}

/* At a change of tempo, the tracker can slip to the off-beat and stay there. Tempos change on a
 * beat, so a doubtful run is moved to its off-beats if those join the run before it better. Returns
 * whether the two runs join, at the beat `join` of the first. */
static gboolean
join_or_correct_slip (const TactusStretch *stretch, const GArray *tracked, const Run *before,
                      Run *after, int *join)
{
  Run moved = get_off_beats (after);
  int moved_join = 0;
  double cost_s = find_join (tracked, before, after, join);
  double moved_cost_s = find_join (tracked, before, &moved, &moved_join);

  if (moved_cost_s + MOST_MISS_S < cost_s && measure_phase_lead (stretch, after) < CLEAR_PHASE_LEAD
      && can_join (stretch, tracked, before, &moved, moved_join))
    {
      *after = moved;
      *join = moved_join;
      return TRUE;
    }
  return isfinite (cost_s) && can_join (stretch, tracked, before, after, *join);
}

static void
round_tempo (Run *run)
{
  double period_s = 60 / round (60 / run->period_s);

  if (fabs (period_s - run->period_s) * (run->last - run->first) <= ROUNDING_S)
    set_period (run, period_s);
}

static void
append_tracked (GArray *beats, const GArray *tracked, int first, int end)
{
  g_array_append_vals (beats, &TACTUS_BEAT_S (tracked, first), end - first);
}

/* Appends the beats before the first run, and returns the index from which that run goes on. */
static int
append_opening (GArray *beats, const TactusStretch *stretch, const GArray *tracked, const Run *run)
{
  int first = find_nearest_index (run, stretch->start_s) - 1;

  if (can_extend (stretch, tracked, run, first, run->first + count_context_beats (run)))
    return first;
  append_tracked (beats, tracked, 0, run->first);
  return run->first;
}

/* Appends `before` from its beat `first`, and whatever lies between it and `after`. Returns the
 * index from which `after` goes on. */
static int
append_up_to (GArray *beats, const TactusStretch *stretch, const GArray *tracked, const Run *before,
              int first, Run *after)
{
  int join = 0;

  if (join_or_correct_slip (stretch, tracked, before, after, &join))
    {
      append_run (beats, before, first, join);
      return find_nearest_index (after, get_time_s (before, join));
    }
  append_run (beats, before, first, before->last);
  append_tracked (beats, tracked, before->last, after->first);
  return after->first;
}

/* Appends the last run from its beat `first`, and the beats after it. */
static void
append_ending (GArray *beats, const TactusStretch *stretch, const GArray *tracked, const Run *run,
               int first)
{
  int last = find_nearest_index (run, stretch->end_s) + 1;

  if (can_extend (stretch, tracked, run, run->last - count_context_beats (run), last))
    append_run (beats, run, first, last + 1);
  else
    {
      append_run (beats, run, first, run->last);
      append_tracked (beats, tracked, run->last, (int)tracked->len);
    }
}

void
tactus_straighten_beats (const TactusStretch *stretch, GArray *beats)
{
  g_autoptr (GArray) runs = find_runs (beats);

  if (!is_made_to_a_click (stretch, runs))
    return;

  g_autoptr (GArray) tracked = g_array_copy (beats);

  merge_runs (stretch, tracked, runs);
  drop_needless_runs (stretch, tracked, runs);
  /* The runs on either side of a dropped one may lie on one line. */
  merge_runs (stretch, tracked, runs);

  Run *items = &g_array_index (runs, Run, 0);

  for (guint i = 0; i < runs->len; i++)
    {
      round_tempo (&items[i]);
      move_onto_the_beat (stretch, &items[i]);
    }
  g_array_set_size (beats, 0);

  int first = append_opening (beats, stretch, tracked, &items[0]);

  for (guint i = 1; i < runs->len; i++)
    first = append_up_to (beats, stretch, tracked, &items[i - 1], first, &items[i]);
  append_ending (beats, stretch, tracked, &items[runs->len - 1], first);
}
