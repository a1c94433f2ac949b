/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/convert/retimer.h"

#include "formats/convert/steps.h"
#include "formats/convert/tally.h"
#include "model/grid.h"

#include <math.h>

#define BEAT TACTUS_TICKS_PER_BEAT
/* How far a note's time may be off. A beat at the highest tempo is shorter than this, so any gap
 * that must be filled has room for a whole beat. */
#define TOLERANCE_S 80e-6
/* Below this, the two nearest tempos that a format can hold are too far apart to stand in for the
 * one between them, so the tempo and the beats are both multiplied. */
#define SLOW_BPM 10.0

/* The source's timing from one of its points to the next. Positions named `new_` are in the timing
 * to write. */
typedef struct
{
  gint64 ticks;
  gint64 steady_ticks; /* The length at the source's tempo. Any rest gets its own tempo. */
  gint64 scale;        /* How many new ticks each of those becomes. */
  /* Where a note on its start goes, and where it goes on after any stop there. */
  gint64 new_note_ticks, new_leave_ticks;
} Stretch;

struct TactusRetimer
{
  TactusRetimeTarget target;
  gint64 step_ticks;
  const TactusTiming *source;
  TactusTiming *timing;
  GArray *stretches;
};

/* The timing to write, while it is built from left to right. */
typedef struct
{
  TactusRetimer *retimer;
  GArray *points;
  GArray *note_ticks; /* The source positions of notes, in order. */
  GArray *shifts;     /* Source positions after which bar lines have moved. */
  /* The position, time and tempo at the end of what is built so far. */
  gint64 ticks;
  double time_s, bpm;
} Builder;

/* The position of the meter in force, from which the format's steps are counted. `end_ticks`, which
 * may be NULL, gets that of the next meter. */
static gint64
get_meter_start (const TactusTiming *timing, gint64 ticks, gint64 *end_ticks)
{
  guint n_runs;
  const TactusBarRun *runs = tactus_timing_get_bar_runs (timing, &n_runs);
  guint n_started = TACTUS_SORTED_COUNT (n_runs, i, runs[i].ticks <= ticks);
  guint next = MAX (n_started, 1);

  if (end_ticks != NULL)
    *end_ticks = next < n_runs ? runs[next].ticks : G_MAXINT64;
  return runs[next - 1].ticks;
}

/* The positions in `timing` of every note point, in order. */
static GArray *
collect_note_ticks (const TactusSong *song, const TactusChart *only, const TactusTiming *timing)
{
  GArray *note_ticks = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < (only != NULL ? 1 : song->charts->len); i++)
    {
      const TactusChart *chart = only != NULL ? only : tactus_song_get_chart (song, i);
      const TactusTiming *own = tactus_song_get_timing (song, chart);
      TactusNoteIter iter = tactus_note_list_iterate (chart->notes);

      for (const TactusNote *note; (note = tactus_note_iter_next (&iter)) != NULL;)
        for (guint p = 0; p < tactus_note_get_n_points (note); p++)
          {
            gint64 ticks = tactus_note_get_point (note, p).ticks;

            if (own != timing)
              ticks = tactus_timing_get_ticks (timing, tactus_timing_get_time_s (own, ticks));
            g_array_append_val (note_ticks, ticks);
          }
    }
  g_array_sort (note_ticks, tactus_steps_compare);
  return note_ticks;
}

/* The song's timing, unless no chart follows it. */
static const TactusTiming *
pick_timing (const TactusSong *song, const TactusChart *chart)
{
  for (guint i = 0; chart == NULL && i < song->charts->len; i++)
    if (tactus_song_get_chart (song, i)->timing == NULL)
      return song->timing;
  if (chart == NULL && song->charts->len > 0)
    chart = tactus_song_get_chart (song, 0);
  return tactus_song_get_timing (song, chart);
}

int
tactus_retime_fit_resolution (const TactusSong *song, const TactusChart *chart, int base, int max)
{
  const TactusTiming *timing = pick_timing (song, chart);
  g_autoptr (GArray) note_ticks = collect_note_ticks (song, chart, timing);
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);
  int resolution = base;

  for (guint i = 0; i < points->len; i++)

    g_array_append_val (note_ticks, g_array_index (points, TactusTimingPoint, i).ticks);
  for (guint i = 0; i < note_ticks->len; i++)
    {
      gint64 ticks = g_array_index (note_ticks, gint64, i);
      gint64 since_ticks = ticks - get_meter_start (timing, ticks, NULL);
      int finer = resolution;

      while (finer <= max && (BEAT % finer != 0 || since_ticks % (BEAT / finer) != 0))
        finer += resolution;
      if (finer > max)
        return max;
      resolution = finer;
    }
  return resolution;
}

/* A near tempo that the format can hold. `to_whole` is floor(), round() or ceil(). */
static double
round_bpm (const TactusRetimer *retimer, double bpm, double (*to_whole) (double))
{
  bpm = CLAMP (bpm, TACTUS_MIN_BPM, TACTUS_MAX_BPM);
  if (retimer->target.precision == TACTUS_TEMPO_THOUSANDTHS)
    return fmax (to_whole (bpm * 1000), 1) / 1000;
  if (retimer->target.precision == TACTUS_TEMPO_MICROSECONDS)
    return 60e6 / fmin (to_whole (60e6 / bpm), 0xffffff);
  return bpm;
}

static double
get_tick_s (double bpm)
{
  return 60 / (bpm * (double)BEAT);
}

static void
append_ticks (Builder *builder, gint64 length_ticks, double bpm)
{
  if (bpm != builder->bpm)
    g_array_append_val (builder->points, TACTUS_TEMPO_POINT (builder->ticks, bpm));
  builder->bpm = bpm;
  builder->ticks += length_ticks;
  builder->time_s += (double)length_ticks * get_tick_s (bpm);
}

/* For how many ticks `rounded_bpm` can stand in for `bpm` before notes are off by the tolerance,
 * given that they are `late_s` late already. */
static double
count_usable_ticks (double bpm, double rounded_bpm, double late_s)
{
  double gain_s = get_tick_s (rounded_bpm) - get_tick_s (bpm);

  if (fabs (rounded_bpm - bpm) <= bpm * 1e-13)
    return INFINITY;
  return (copysign (TOLERANCE_S, gain_s) - late_s) / gain_s;
}

/* Appends `length_ticks` at `bpm`, which in the source start at `start_s`. Where the format cannot
 * hold that tempo, the two nearest take turns. */
static void
append_at_tempo (Builder *builder, gint64 length_ticks, double bpm, double start_s)
{
  const TactusRetimer *retimer = builder->retimer;
  const double choices[] = { round_bpm (retimer, bpm, round), round_bpm (retimer, bpm, floor),
                             round_bpm (retimer, bpm, ceil) };

  for (gint64 done_ticks = 0; done_ticks < length_ticks;)
    {
      double late_s = builder->time_s - start_s - (double)done_ticks * get_tick_s (bpm);
      double best_ticks = -INFINITY, best_bpm = choices[0];
      gint64 ticks = length_ticks - done_ticks;

      for (guint i = 0; i < G_N_ELEMENTS (choices) && best_ticks < (double)ticks; i++)
        if (count_usable_ticks (bpm, choices[i], late_s) > best_ticks)
          {
            best_ticks = count_usable_ticks (bpm, choices[i], late_s);
            best_bpm = choices[i];
          }
      if (best_ticks < (double)ticks && choices[1] != choices[2])
        {
          gint64 unit = best_ticks >= 4 * BEAT ? 4 * BEAT
                        : best_ticks >= BEAT   ? BEAT
                                               : retimer->step_ticks;

          ticks = MAX (tactus_steps_round_down ((gint64)fmax (best_ticks, 0), unit),
                       retimer->step_ticks);
        }
      append_ticks (builder, ticks, best_bpm);
      done_ticks += ticks;
    }
}

/* Appends `length_ticks` at whatever tempo makes them end at `time_s`. It appends nothing where
 * that time is reached already, and more or fewer beats where the tempo would be out of range. */
static void
append_until (Builder *builder, gint64 length_ticks, double time_s)
{
  double duration_s = time_s - builder->time_s;

  if (duration_s <= TOLERANCE_S)
    return;
  while ((double)length_ticks * get_tick_s (TACTUS_MAX_BPM) > duration_s)
    length_ticks -= BEAT;
  if ((double)length_ticks * get_tick_s (SLOW_BPM) < duration_s)
    length_ticks +=
        tactus_steps_round_up (tactus_ticks_from_beats (duration_s * SLOW_BPM / 60), BEAT);
  append_at_tempo (builder, length_ticks, tactus_ticks_to_beats (length_ticks) * 60 / duration_s,
                   builder->time_s);
}

static gint64
round_duration_to_units (double duration_s, double bpm, gint64 unit_ticks)
{
  return MAX (tactus_steps_round_down (
                  tactus_ticks_from_beats (duration_s * bpm / 60) + unit_ticks / 2, unit_ticks),
              unit_ticks);
}

static double
get_pause_s (const TactusTiming *timing, gint64 ticks, gboolean delay)
{
  guint n_stops;
  const TactusTimingPoint *stops = tactus_timing_get_points (timing, TACTUS_TIMING_STOP, &n_stops);

  for (guint i = tactus_timing_count_points_to (timing, TACTUS_TIMING_STOP, ticks);
       i > 0 && stops[i - 1].ticks == ticks; i--)
    if (stops[i - 1].delay == delay)
      return tactus_us_to_s (stops[i - 1].duration_us);
  return 0;
}

static double
get_arrival_s (const TactusTiming *timing, gint64 ticks)
{
  return tactus_timing_get_time_s (timing, ticks) - get_pause_s (timing, ticks, TRUE);
}

static double
get_leave_s (const TactusTiming *timing, gint64 ticks)
{
  return tactus_timing_get_time_s (timing, ticks) + get_pause_s (timing, ticks, FALSE);
}

static void
add_pause (Builder *builder, gint64 ticks, gboolean delay)
{
  const TactusTiming *source = builder->retimer->source;
  double duration_s = get_pause_s (source, ticks, delay);

  if (duration_s == 0)
    return;
  if (builder->retimer->target.has_stops)
    {
      g_array_append_val (builder->points,
                          TACTUS_STOP_POINT (builder->ticks, tactus_us_from_s (duration_s), delay));
      builder->time_s += duration_s;
      return;
    }
  append_until (
      builder, round_duration_to_units (duration_s, tactus_timing_get_bpm_at (source, ticks), BEAT),
      delay ? tactus_timing_get_time_s (source, ticks) : get_leave_s (source, ticks));
  g_array_append_val (builder->shifts, ticks);
}

static gboolean
is_steady (const TactusTiming *timing, gint64 from_ticks, gint64 to_ticks)
{
  return tactus_timing_count_points_to (timing, TACTUS_TIMING_TEMPO, from_ticks)
             == tactus_timing_count_points_to (timing, TACTUS_TIMING_TEMPO, to_ticks - 1)
         && tactus_timing_count_points_to (timing, TACTUS_TIMING_STOP, from_ticks)
                == tactus_timing_count_points_to (timing, TACTUS_TIMING_STOP, to_ticks - 1);
}

/* A stretch that is no whole number of steps ends with a tempo of its own. This is the length
 * before that: all but about a beat, and at least up to the last note. */
static gint64
get_steady_ticks (const Builder *builder, gint64 from_ticks, gint64 to_ticks)
{
  gint64 step_ticks = builder->retimer->step_ticks, length_ticks = to_ticks - from_ticks;
  guint n_before = TACTUS_SORTED_COUNT (builder->note_ticks->len, i,
                                        g_array_index (builder->note_ticks, gint64, i) < to_ticks);
  gint64 steady_ticks = MAX (tactus_steps_round_down (length_ticks - BEAT / 2, BEAT), 0);

  if (n_before > 0)
    steady_ticks =
        MAX (steady_ticks, g_array_index (builder->note_ticks, gint64, n_before - 1) - from_ticks);
  return MIN (tactus_steps_round_up (steady_ticks, step_ticks),
              tactus_steps_round_down (length_ticks, step_ticks));
}

static void
add_stretch (Builder *builder, gint64 ticks, gint64 end_ticks, gboolean is_first)
{
  TactusRetimer *retimer = builder->retimer;
  const TactusTiming *source = retimer->source;
  Stretch stretch = { .ticks = ticks, .steady_ticks = end_ticks - ticks, .scale = 1 };
  double bpm = tactus_timing_get_bpm_at (source, ticks), leave_s = get_leave_s (source, ticks);
  double arrival_s = get_arrival_s (source, end_ticks);

  if (!is_first)
    add_pause (builder, ticks, TRUE);
  stretch.new_note_ticks = builder->ticks;
  add_pause (builder, ticks, FALSE);
  stretch.new_leave_ticks = builder->ticks;

  if (stretch.steady_ticks % retimer->step_ticks != 0)
    stretch.steady_ticks = get_steady_ticks (builder, ticks, end_ticks);
  else if (!is_steady (source, ticks, end_ticks))
    bpm = fmin (tactus_ticks_to_beats (stretch.steady_ticks) * 60 / (arrival_s - leave_s),
                TACTUS_MAX_BPM);
  if (bpm < SLOW_BPM && fabs (round_bpm (retimer, bpm, round) - bpm) > bpm * 1e-13)
    {
      stretch.scale = (gint64)ceil (6 * SLOW_BPM / bpm);
      g_array_append_val (builder->shifts, (gint64){ end_ticks - 1 });
    }
  append_at_tempo (builder, stretch.steady_ticks * stretch.scale, bpm * (double)stretch.scale,
                   leave_s);

  if (ticks + stretch.steady_ticks < end_ticks)
    {
      gint64 near_ticks = builder->ticks + end_ticks - ticks - stretch.steady_ticks + BEAT / 2;

      append_until (builder,
                    MAX (tactus_steps_round_down (near_ticks, BEAT),
                         tactus_steps_round_up (builder->ticks + 1, BEAT))
                        - builder->ticks,
                    arrival_s);
    }
  g_array_append_val (retimer->stretches, stretch);
}

/* The source position to start from: the bar of the first note if that is before beat 0. Without an
 * offset, nothing before the audio can be written. */
static gint64
find_start (const Builder *builder)
{
  const TactusRetimer *retimer = builder->retimer;
  const TactusTiming *source = retimer->source;
  const gint64 *note_ticks = (const gint64 *)builder->note_ticks->data;
  gint64 ticks = 0;

  if (builder->note_ticks->len > 0 && note_ticks[0] < 0)
    ticks = tactus_grid_get_bar_at (source, note_ticks[0]).start_ticks;
  if (builder->note_ticks->len > 0 && tactus_timing_get_time_s (source, ticks) < -TACTUS_MAX_TIME_S)
    ticks = note_ticks[0];
  if (retimer->target.has_offset || tactus_timing_get_time_s (source, ticks) >= -TOLERANCE_S)
    return ticks;

  gint64 zero_ticks = tactus_timing_get_ticks (source, -TOLERANCE_S / 2);

  if (tactus_timing_get_time_s (source, zero_ticks) < -TOLERANCE_S)
    zero_ticks++;
  ticks = tactus_grid_get_bar_at (source, zero_ticks - 1).end_ticks;

  guint first = TACTUS_SORTED_COUNT (builder->note_ticks->len, i, note_ticks[i] < zero_ticks);

  if (first < builder->note_ticks->len && note_ticks[first] < ticks)
    {
      gint64 origin = get_meter_start (source, note_ticks[first], NULL);

      ticks = origin + tactus_steps_round_down (note_ticks[first] - origin, retimer->step_ticks);
      if (ticks < zero_ticks)
        ticks += retimer->step_ticks;
    }
  return ticks;
}

static void
add_leading_bars (Builder *builder, gint64 start_ticks)
{
  const TactusTiming *source = builder->retimer->source;
  gint64 step_ticks = builder->retimer->step_ticks;
  double start_s = tactus_timing_get_time_s (source, start_ticks);
  TactusBar bar = tactus_grid_get_bar_at (source, start_ticks);
  gint64 length_ticks = tactus_steps_round_down (start_ticks - bar.start_ticks, step_ticks);

  if (length_ticks == 0)
    length_ticks =
        round_duration_to_units (start_s, tactus_timing_get_bpm_at (source, start_ticks),
                                 tactus_steps_round_up (bar.beats * bar.beat_ticks, step_ticks));
  append_until (builder, length_ticks, start_s);
}

/* The start of each stretch of one tempo, and the end of the last. A tempo change that lies between
 * two of the format's steps gets a stretch that covers the whole step. */
static GArray *
collect_stretch_bounds (const Builder *builder, gint64 start_ticks)
{
  const TactusTiming *source = builder->retimer->source;
  gint64 step_ticks = builder->retimer->step_ticks, last_ticks = start_ticks;
  g_autoptr (GArray) points = tactus_timing_dup_points (source);
  GArray *bounds = g_array_new (FALSE, FALSE, sizeof (gint64));

  g_array_append_val (bounds, start_ticks);
  g_array_append_val (points, TACTUS_METER_POINT (0, 4, 4));
  for (guint i = 0; i < points->len; i++)
    {
      const TactusTimingPoint *point = &g_array_index (points, TactusTimingPoint, i);
      gint64 end_ticks, origin = get_meter_start (source, point->ticks, &end_ticks);
      gint64 around[] = { origin + tactus_steps_round_down (point->ticks - origin, step_ticks),
                          MIN (origin + tactus_steps_round_up (point->ticks - origin, step_ticks),
                               end_ticks) };

      last_ticks = MAX (last_ticks, around[1]);
      for (guint side = 0; side < 2; side++)
        if (around[side] > start_ticks)
          g_array_append_val (bounds, around[side]);
    }
  if (builder->note_ticks->len > 0)
    last_ticks =
        MAX (last_ticks, g_array_index (builder->note_ticks, gint64, builder->note_ticks->len - 1));
  g_array_sort (bounds, tactus_steps_compare);

  gint64 from_ticks = g_array_index (bounds, gint64, bounds->len - 1);

  last_ticks = from_ticks + tactus_steps_round_up (last_ticks - from_ticks + 1, step_ticks);
  g_array_append_val (bounds, last_ticks);
  return bounds;
}

/* Finds the steps in the timing to write that lie before and after a source position. They are
 * equal where it needs no rounding. */
static void
find_steps_around (const TactusRetimer *retimer, gint64 ticks, gboolean is_exact, gint64 around[2])
{
  const Stretch *stretches = (const Stretch *)retimer->stretches->data;
  guint next = TACTUS_SORTED_COUNT (retimer->stretches->len, i, stretches[i].ticks <= ticks);

  if (next == 0)
    {
      around[0] = around[1] =
          stretches[0].ticks - ticks < retimer->step_ticks ? stretches[0].new_note_ticks : -1;
      return;
    }

  const Stretch *stretch = &stretches[next - 1];
  gint64 since_ticks = ticks - stretch->ticks, unit = is_exact ? 1 : retimer->step_ticks;

  if (since_ticks == 0)
    around[0] = around[1] = stretch->new_note_ticks;
  else if (since_ticks > stretch->steady_ticks && next < retimer->stretches->len)
    {
      around[0] = stretch->new_leave_ticks + stretch->steady_ticks * stretch->scale;
      around[1] = stretch[1].new_note_ticks;
    }
  else
    {
      since_ticks = MIN (since_ticks, 2 * TACTUS_MAX_TICKS / stretch->scale) * stretch->scale;
      around[0] = stretch->new_leave_ticks + tactus_steps_round_down (since_ticks, unit);
      around[1] = stretch->new_leave_ticks + tactus_steps_round_up (since_ticks, unit);
    }
}

static void
add_meter (Builder *builder, gint64 ticks, gboolean is_optional)
{
  TactusBar bar = tactus_grid_get_bar_at (builder->retimer->source, ticks);
  gint64 around[2];

  find_steps_around (builder->retimer, ticks, FALSE, around);
  if (around[1] >= 0 && (!is_optional || around[1] < builder->ticks))
    g_array_append_val (builder->points, TACTUS_METER_POINT (around[1], bar.beats, bar.unit));
}

static void
add_meters (Builder *builder, gint64 start_ticks)
{
  const TactusTiming *source = builder->retimer->source;
  TactusBar first = tactus_grid_get_bar_at (source, start_ticks);
  gint64 first_ticks = g_array_index (builder->retimer->stretches, Stretch, 0).new_note_ticks;
  guint n_runs;
  const TactusBarRun *runs = tactus_timing_get_bar_runs (source, &n_runs);

  g_array_append_val (builder->points, TACTUS_METER_POINT (0, first.beats, first.unit));
  if ((first_ticks - start_ticks + first.start_ticks) % (first.beats * first.beat_ticks) != 0)
    add_meter (builder, tactus_grid_get_bar_at (source, start_ticks - 1).end_ticks, TRUE);
  for (guint i = 0; i < n_runs; i++)
    if (runs[i].ticks > start_ticks)
      add_meter (builder, runs[i].ticks, FALSE);
  for (guint i = 0; i < builder->shifts->len; i++)
    {
      gint64 ticks = g_array_index (builder->shifts, gint64, i);
      TactusBar bar = tactus_grid_get_bar_at (source, ticks);
      gboolean is_after_delay = ticks == bar.start_ticks && get_pause_s (source, ticks, FALSE) == 0;

      add_meter (builder, is_after_delay ? ticks : bar.end_ticks, TRUE);
    }
}

TactusRetimer *
tactus_retimer_new (const TactusSong *song, const TactusChart *chart,
                    const TactusRetimeTarget *target, GPtrArray *losses, GError **error)
{
  g_return_val_if_fail (target->resolution > 0 && BEAT % target->resolution == 0, NULL);

  g_autoptr (TactusRetimer) retimer = g_new0 (TactusRetimer, 1);
  const TactusTiming *source = pick_timing (song, chart);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  g_autoptr (GArray) note_ticks = collect_note_ticks (song, chart, source);
  g_autoptr (GArray) shifts = g_array_new (FALSE, FALSE, sizeof (gint64));
  Builder builder = {
    .retimer = retimer, .points = points, .note_ticks = note_ticks, .shifts = shifts
  };

  *retimer = (TactusRetimer){ *target, BEAT / target->resolution, source, NULL,
                              g_array_new (FALSE, FALSE, sizeof (Stretch)) };

  gint64 start_ticks = find_start (&builder);
  gint64 offset_us = target->has_offset ? tactus_timing_get_time_us (source, start_ticks) : 0;
  g_autoptr (GArray) bounds = collect_stretch_bounds (&builder, start_ticks);
  const gint64 *places = (const gint64 *)bounds->data;
  guint n_stops;

  builder.time_s = tactus_us_to_s (offset_us);
  add_leading_bars (&builder, start_ticks);
  for (guint i = 0; i + 1 < bounds->len; i++)
    if (places[i + 1] > places[i])
      add_stretch (&builder, places[i], places[i + 1], places[i] == start_ticks);
  add_meters (&builder, start_ticks);

  retimer->timing =
      tactus_timing_new (offset_us, (TactusTimingPoint *)points->data, points->len, NULL, error);
  if (retimer->timing == NULL)
    return NULL;
  tactus_timing_get_points (source, TACTUS_TIMING_STOP, &n_stops);
  tactus_tally_report_count (TACTUS_TALLY_STOP, target->has_stops ? 0 : n_stops, losses);
  return g_steal_pointer (&retimer);
}

void
tactus_retimer_free (TactusRetimer *retimer)
{
  g_clear_pointer (&retimer->timing, tactus_timing_unref);
  g_array_unref (retimer->stretches);
  g_free (retimer);
}

const TactusTiming *
tactus_retimer_get_timing (const TactusRetimer *retimer)
{
  return retimer->timing;
}

gint64
tactus_retimer_get_step_ticks (const TactusRetimer *retimer)
{
  return retimer->step_ticks;
}

static gboolean
is_on_a_line (const TactusTiming *timing, gint64 ticks)
{
  gint64 since_ticks = ticks - tactus_grid_get_bar_at (timing, ticks).start_ticks;

  return BEAT / tactus_steps_get_common_divisor (BEAT, since_ticks) <= TACTUS_MAX_DIVISION;
}

gint64
tactus_retimer_place (const TactusRetimer *retimer, const TactusTiming *timing, gint64 ticks)
{
  double time_s = tactus_timing_get_time_s (timing, ticks);
  gint64 around[2];

  if (time_s < tactus_timing_get_time_s (retimer->timing, 0) - 0.001)
    return -1;
  if (timing == retimer->source)
    find_steps_around (retimer, ticks,
                       retimer->target.has_every_division && is_on_a_line (timing, ticks), around);
  if (timing != retimer->source || around[0] < 0)
    {
      ticks = MAX (tactus_timing_get_ticks (retimer->timing, time_s), 0);
      around[0] = tactus_steps_round_down (ticks, retimer->step_ticks);
      around[1] = around[0] + retimer->step_ticks;
    }
  if (around[0] == around[1])
    return around[0];
  return fabs (tactus_timing_get_time_s (retimer->timing, around[0]) - time_s)
                 <= fabs (tactus_timing_get_time_s (retimer->timing, around[1]) - time_s)
             ? around[0]
             : around[1];
}
