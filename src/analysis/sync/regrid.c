/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/regrid.h"

#include "model/grid.h"

#include <math.h>

#define BEAT TACTUS_TICKS_PER_BEAT
/* If two grids have a beat this close together, they are joined without an uneven beat between. */
#define SEAMLESS_S 0.001

static TactusTiming *
make_timing (gint64 offset_us, const GArray *points, const TactusTiming *base)
{
  return tactus_timing_new (offset_us, &g_array_index (points, TactusTimingPoint, 0), points->len,
                            tactus_timing_get_properties (base), NULL);
}

/* Moves beat 0 to `origin_ticks`, and multiplies every tempo by `factor`. */
static TactusTiming *
shift_and_scale (const TactusTiming *timing, gint64 origin_ticks, double factor)
{
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);
  /* The first tempo also applies before its own position, so it is moved to beat 0 unless the
   * second tempo comes before that. */
  gint64 first_ticks = 0;

  if (n_tempos > 1 && tempos[1].ticks <= origin_ticks)
    first_ticks = llround ((double)(tempos[1].ticks - origin_ticks) * factor) - BEAT;
  for (guint i = 0; i < points->len; i++)
    {
      TactusTimingPoint *point = &g_array_index (points, TactusTimingPoint, i);
      gboolean is_first_meter = point->kind == TACTUS_TIMING_METER && point->ticks == 0;

      point->bpm *= factor;
      if (point->kind == TACTUS_TIMING_TEMPO && point->ticks == tempos[0].ticks)
        point->ticks = first_ticks;
      else if (!is_first_meter)
        point->ticks = llround ((double)(point->ticks - origin_ticks) * factor);
    }
  return make_timing (tactus_timing_get_time_us (timing, origin_ticks), points, timing);
}

TactusTiming *
tactus_regrid_scale (const TactusTiming *timing, double factor)
{
  return shift_and_scale (timing, 0, factor);
}

TactusTiming *
tactus_regrid_shift (const TactusTiming *timing, gint64 ticks)
{
  return shift_and_scale (timing, ticks, 1);
}

TactusTiming *
tactus_regrid_count_like (const TactusTiming *found, const TactusTiming *base, gint64 ticks)
{
  gint64 found_ticks = tactus_timing_get_ticks (found, tactus_timing_get_time_s (base, ticks));

  return shift_and_scale (found, llround (tactus_ticks_to_beats (found_ticks - ticks)) * BEAT, 1);
}

/* Copies the points of one kind from `from_ticks` to just before `to_ticks`, and shifts the copies.
 */
static void
copy_points (GArray *points, const TactusTiming *timing, TactusTimingKind kind, gint64 from_ticks,
             gint64 to_ticks, gint64 by_ticks)
{
  guint count;
  const TactusTimingPoint *source = tactus_timing_get_points (timing, kind, &count);

  for (guint i = 0; i < count; i++)
    {
      TactusTimingPoint point = source[i];
      /* A delay's pause lies before its beat. */
      gint64 ticks = point.ticks - (kind == TACTUS_TIMING_STOP && point.delay);

      point.ticks += by_ticks;
      if (ticks >= from_ticks && ticks < to_ticks)
        g_array_append_val (points, point);
    }
}

static void
copy_all (GArray *points, const TactusTiming *timing, TactusTimingKind kind)
{
  copy_points (points, timing, kind, G_MININT64, G_MAXINT64, 0);
}

TactusTiming *
tactus_regrid_adopt (const TactusTiming *base, const TactusTiming *found)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  guint n_runs;
  const TactusBarRun *runs = tactus_timing_get_bar_runs (base, &n_runs);
  gboolean is_plain = n_runs == 1 && runs[0].beats == 4 && runs[0].unit == 4;

  copy_all (points, found, TACTUS_TIMING_TEMPO);
  copy_all (points, is_plain ? found : base, TACTUS_TIMING_METER);
  return make_timing (tactus_timing_get_offset_us (found), points, base);
}

static gint64
beat_at_or_before (const TactusTiming *timing, double time_s)
{
  return (gint64)floor (tactus_ticks_to_beats (tactus_timing_get_ticks (timing, time_s))) * BEAT;
}

static gint64
nearest_beat (const TactusTiming *timing, double time_s)
{
  return llround (tactus_ticks_to_beats (tactus_timing_get_ticks (timing, time_s))) * BEAT;
}

static void
add_tempo (GArray *points, gint64 ticks, double bpm)
{
  g_array_append_val (points, TACTUS_TEMPO_POINT (ticks, bpm));
}

/* Adds a meter that starts a bar like `bar` at `ticks`, unless `points` already start one there. */
static void
add_bar (GArray *points, const TactusTiming *base, gint64 ticks, const TactusBar *bar)
{
  g_autoptr (TactusTiming) timing = make_timing (0, points, base);
  TactusBar there = tactus_grid_get_bar_at (timing ? timing : base, ticks);

  if (there.start_ticks != ticks || there.beats != bar->beats || there.unit != bar->unit)
    g_array_append_val (points, TACTUS_METER_POINT (ticks, bar->beats, bar->unit));
}

typedef struct
{
  const TactusTiming *base, *found;
  GArray *points;
  gint64 from_ticks, to_ticks; /* the part of `found` that is taken */
  gint64 by_ticks;             /* what is added to a position in `found` to give the result's */
} Splice;

/* Copies `base` up to `seam_ticks`. If `found` has no beat there, one beat of odd length leads into
 * it. */
static void
copy_part_before (Splice *self, gint64 seam_ticks)
{
  double seam_s = tactus_timing_get_time_s (self->base, seam_ticks);
  double next_s = tactus_timing_get_time_s (self->found, self->from_ticks + BEAT);

  if (tactus_timing_count_points_to (self->base, TACTUS_TIMING_TEMPO, seam_ticks - 1) == 0)
    add_tempo (self->points, seam_ticks - BEAT,
               tactus_timing_get_bpm_at (self->base, seam_ticks - 1));
  for (TactusTimingKind kind = TACTUS_TIMING_TEMPO; kind <= TACTUS_TIMING_STOP; kind++)
    copy_points (self->points, self->base, kind, G_MININT64, seam_ticks, 0);
  if (fabs (tactus_timing_get_time_s (self->found, self->from_ticks) - seam_s) > SEAMLESS_S)
    {
      add_tempo (self->points, seam_ticks, 60 / (next_s - seam_s));
      self->from_ticks += BEAT;
    }
}

/* Ends the part from `found` with one beat of odd length, so that the bar `seam` of `base` and all
 * after it keep their times. */
static void
copy_part_after (Splice *self, const TactusBar *seam, gint64 anchor_ticks, double anchor_s)
{
  g_autoptr (TactusTiming) timing = make_timing (0, self->points, self->base);
  gint64 ticks = self->to_ticks + self->by_ticks;

  if (timing == NULL)
    return;

  double last_s = tactus_timing_get_time_s (timing, ticks - BEAT)
                  - tactus_timing_get_time_s (timing, anchor_ticks) + anchor_s;
  double slack_s = tactus_timing_get_time_s (self->base, seam->start_ticks) - last_s;

  if (fabs (slack_s - 60 / tactus_timing_get_bpm_at (timing, ticks - BEAT)) > 1e-6)
    add_tempo (self->points, ticks - BEAT, 60 / slack_s);
  add_tempo (self->points, ticks, tactus_timing_get_bpm_at (self->base, seam->start_ticks));
  add_bar (self->points, self->base, ticks, seam);
  for (TactusTimingKind kind = TACTUS_TIMING_TEMPO; kind <= TACTUS_TIMING_STOP; kind++)
    copy_points (self->points, self->base, kind, seam->start_ticks, G_MAXINT64,
                 ticks - seam->start_ticks);
}

TactusTiming *
tactus_regrid_splice (const TactusTiming *base, const TactusTiming *found, double start_s,
                      double end_s)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  Splice self = { base, found, points, .to_ticks = TACTUS_MAX_TICKS };
  /* The offset is calculated last, so that this position falls at this time. */
  gint64 anchor_ticks = beat_at_or_before (base, MAX (start_s, tactus_timing_get_time_s (base, 0)));
  double anchor_s = tactus_timing_get_time_s (anchor_ticks > 0 ? base : found, anchor_ticks);
  TactusBar seam = { 0 };

  self.from_ticks = nearest_beat (found, anchor_s);
  self.by_ticks = anchor_ticks - self.from_ticks;
  if (anchor_ticks > 0)
    copy_part_before (&self, anchor_ticks);
  if (isfinite (end_s))
    {
      seam = tactus_grid_get_bar_at (base, tactus_timing_get_ticks (base, end_s) - 1);
      seam = tactus_grid_get_bar_at (base, seam.end_ticks);
      self.to_ticks = nearest_beat (found, tactus_timing_get_time_s (base, seam.start_ticks));
      if (self.to_ticks <= self.from_ticks)
        return NULL;
    }

  TactusBar bar = tactus_grid_get_bar_at (found, self.from_ticks - 1);

  add_tempo (points, self.from_ticks + self.by_ticks,
             tactus_timing_get_bpm_at (found, self.from_ticks));
  copy_points (points, found, TACTUS_TIMING_TEMPO, self.from_ticks, self.to_ticks, self.by_ticks);
  if (bar.end_ticks < self.to_ticks)
    add_bar (points, base, bar.end_ticks + self.by_ticks, &bar);
  if (isfinite (end_s))
    copy_part_after (&self, &seam, anchor_ticks, anchor_s);

  g_autoptr (TactusTiming) unplaced = make_timing (0, points, base);

  if (unplaced == NULL)
    return NULL;
  return make_timing (
      tactus_us_from_s (anchor_s - tactus_timing_get_time_s (unplaced, anchor_ticks)), points,
      base);
}

TactusTiming *
tactus_regrid_delay (const TactusTiming *timing, gint64 delay_us, GError **error)
{
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);

  return tactus_timing_new (tactus_timing_get_offset_us (timing) + delay_us,
                            &g_array_index (points, TactusTimingPoint, 0), points->len,
                            tactus_timing_get_properties (timing), error);
}
