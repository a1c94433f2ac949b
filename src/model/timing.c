/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "model/timing.h"

#include "model/sorted-search.h"

#include <glib/gi18n.h>
#include <math.h>

#define WHOLE_NOTE_TICKS (4 * TACTUS_TICKS_PER_BEAT)

/* A position where the tempo changes or the chart pauses. Times count from beat 0. */
typedef struct
{
  gint64 ticks;
  double arrive_s; /* Before any pause. */
  double note_s;   /* After a delay, before a stop. */
  double leave_s;
  double tick_s; /* The length of a tick from here on. */
} Anchor;

struct TactusTiming
{
  gint64 offset_us;
  TactusProperties *properties;
  GArray *points[TACTUS_N_TIMING_KINDS];
  GArray *anchors;
  GArray *bar_runs;
};

static void
clear_point (gpointer point)
{
  tactus_properties_unref ((TactusProperties *)((TactusTimingPoint *)point)->properties);
}

static void
clear_timing (gpointer data)
{
  TactusTiming *timing = data;

  tactus_properties_unref (timing->properties);
  for (guint kind = 0; kind < TACTUS_N_TIMING_KINDS; kind++)
    g_array_unref (timing->points[kind]);
  g_array_unref (timing->anchors);
  g_array_unref (timing->bar_runs);
}

static gboolean
fail_too_far (GError **error)
{
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
               _ ("The timing reaches past the limit of 6 hours from zero"));
  return FALSE;
}

gboolean
tactus_timing_point_validate (const TactusTimingPoint *point, GError **error)
{
  if (point->ticks < -TACTUS_MAX_TICKS || point->ticks > TACTUS_MAX_TICKS)
    return fail_too_far (error);

  if (point->kind == TACTUS_TIMING_TEMPO
      && !(point->bpm >= TACTUS_MIN_BPM && point->bpm <= TACTUS_MAX_BPM))
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                 /* Translators: the placeholder is a tempo. */
                 _ ("%.10g BPM is outside the limit of 0.001 to 1,000,000"), point->bpm);
  else if (point->kind == TACTUS_TIMING_METER
           && (point->beats < 1 || point->beats > TACTUS_MAX_METER_BEATS || point->unit < 1
               || WHOLE_NOTE_TICKS % point->unit != 0))
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 /* Translators: a meter (time signature) such as 7/8. */
                 _ ("%d/%d is not a usable meter"), point->beats, point->unit);
  else if (point->kind == TACTUS_TIMING_STOP
           && (point->duration_us < 0 || tactus_us_to_s (point->duration_us) > TACTUS_MAX_TIME_S))
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                 /* Translators: %g is the length of a pause in the chart. */
                 _ ("A stop of %g seconds is outside the limit of 0 to 6 hours"),
                 tactus_us_to_s (point->duration_us));
  else
    return TRUE;
  return FALSE;
}

/* Zeroes the members of other kinds, so that points compare member by member. */
static TactusTimingPoint
normalize_point (const TactusTimingPoint *point)
{
  TactusTimingPoint clean = { .kind = point->kind, .ticks = point->ticks };

  if (point->kind == TACTUS_TIMING_TEMPO)
    clean.bpm = point->bpm;
  else if (point->kind == TACTUS_TIMING_METER)
    clean = TACTUS_METER_POINT (point->ticks, point->beats, point->unit);
  else
    clean = TACTUS_STOP_POINT (point->ticks, point->duration_us, point->delay != FALSE);
  clean.properties = point->properties;
  return clean;
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const TactusTimingPoint *a = first, *b = second;

  if (a->ticks != b->ticks)
    return a->ticks < b->ticks ? -1 : 1;
  return b->delay - a->delay;
}

static GArray *
collect_points (const TactusTimingPoint *points, guint n_points, TactusTimingKind kind)
{
  GArray *array = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  guint n_kept = 0;

  for (guint i = 0; i < n_points; i++)
    if (points[i].kind == kind)
      {
        TactusTimingPoint point = normalize_point (&points[i]);
        g_array_append_val (array, point);
      }
  g_array_sort (array, compare_places); /* The sort is stable, so the later point stays later. */

  TactusTimingPoint *sorted = (TactusTimingPoint *)array->data;

  for (guint i = 0; i < array->len; i++)
    if (i + 1 == array->len || compare_places (&sorted[i], &sorted[i + 1]) != 0)
      {
        sorted[n_kept++] = sorted[i];
        tactus_properties_ref (sorted[i].properties);
      }
  g_array_set_size (array, n_kept);
  g_array_set_clear_func (array, clear_point);
  return array;
}

/* Makes an anchor for beat 0 and for each position with a tempo or a stop. For now its `note_s` and
 * `leave_s` hold only the lengths of its pauses; place_anchors() turns them into times. Returns the
 * index of the anchor on beat 0. */
static guint
collect_anchors (TactusTiming *timing)
{
  guint n_tempos, n_stops, tempo = 0, stop = 0, origin = G_MAXUINT;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);
  const TactusTimingPoint *stops = tactus_timing_get_points (timing, TACTUS_TIMING_STOP, &n_stops);
  double bpm = tempos[0].bpm;

  while (tempo < n_tempos || stop < n_stops || origin == G_MAXUINT)
    {
      Anchor anchor = { .ticks = origin == G_MAXUINT ? 0 : G_MAXINT64 };

      if (tempo < n_tempos)
        anchor.ticks = MIN (anchor.ticks, tempos[tempo].ticks);
      if (stop < n_stops)
        anchor.ticks = MIN (anchor.ticks, stops[stop].ticks);
      if (anchor.ticks == 0)
        origin = timing->anchors->len;

      if (tempo < n_tempos && tempos[tempo].ticks == anchor.ticks)
        bpm = tempos[tempo++].bpm;
      for (; stop < n_stops && stops[stop].ticks == anchor.ticks; stop++)
        {
          anchor.leave_s += tactus_us_to_s (stops[stop].duration_us);
          if (stops[stop].delay)
            anchor.note_s = anchor.leave_s;
        }
      anchor.tick_s = 60 / (bpm * (double)TACTUS_TICKS_PER_BEAT);
      g_array_append_val (timing->anchors, anchor);
    }
  return origin;
}

static void
set_arrival (Anchor *anchor, double arrive_s)
{
  anchor->arrive_s = arrive_s;
  anchor->note_s += arrive_s;
  anchor->leave_s += arrive_s;
}

/* Works outwards from beat 0, so that it is exactly at the offset. */
static void
place_anchors (Anchor *anchors, guint n_anchors, guint origin)
{
  set_arrival (&anchors[origin], -anchors[origin].note_s);
  for (guint i = origin + 1; i < n_anchors; i++)
    set_arrival (&anchors[i],
                 anchors[i - 1].leave_s
                     + (double)(anchors[i].ticks - anchors[i - 1].ticks) * anchors[i - 1].tick_s);
  for (guint i = origin; i-- > 0;)
    set_arrival (&anchors[i],
                 anchors[i + 1].arrive_s - anchors[i].leave_s
                     - (double)(anchors[i + 1].ticks - anchors[i].ticks) * anchors[i].tick_s);
}

static void
append_bar_run (GArray *runs, gint64 ticks, int beats, int unit)
{
  TactusBarRun run = { ticks, 0, beats, unit };

  if (runs->len > 0)
    {
      const TactusBarRun *last = &g_array_index (runs, TactusBarRun, runs->len - 1);
      gint64 bar_ticks = last->beats * WHOLE_NOTE_TICKS / last->unit;

      run.bar_number = last->bar_number + (ticks - last->ticks + bar_ticks - 1) / bar_ticks;
    }
  g_array_append_val (runs, run);
}

static void
collect_bar_runs (TactusTiming *timing)
{
  guint n_meters;
  const TactusTimingPoint *meters =
      tactus_timing_get_points (timing, TACTUS_TIMING_METER, &n_meters);
  guint n_to_origin = tactus_timing_count_points_to (timing, TACTUS_TIMING_METER, 0);
  TactusTimingPoint at_origin =
      n_to_origin > 0 ? meters[n_to_origin - 1] : TACTUS_METER_POINT (0, 4, 4);
  GArray *runs = timing->bar_runs;

  for (guint i = 0; i < n_to_origin && meters[i].ticks < 0; i++)
    append_bar_run (runs, meters[i].ticks, meters[i].beats, meters[i].unit);
  append_bar_run (runs, 0, at_origin.beats, at_origin.unit);

  gint64 shift = 1 - g_array_index (runs, TactusBarRun, runs->len - 1).bar_number;

  for (guint i = 0; i < runs->len; i++)
    g_array_index (runs, TactusBarRun, i).bar_number += shift;
  for (guint i = n_to_origin; i < n_meters; i++)
    append_bar_run (runs, meters[i].ticks, meters[i].beats, meters[i].unit);
}

TactusTiming *
tactus_timing_new (gint64 offset_us, const TactusTimingPoint *points, guint n_points,
                   const TactusProperties *properties, GError **error)
{
  for (guint i = 0; i < n_points; i++)
    if (!tactus_timing_point_validate (&points[i], error))
      return NULL;

  g_autoptr (TactusTiming) timing = g_atomic_rc_box_new0 (TactusTiming);

  timing->offset_us = offset_us;
  timing->properties = tactus_properties_ref (properties);
  timing->anchors = g_array_new (FALSE, FALSE, sizeof (Anchor));
  timing->bar_runs = g_array_new (FALSE, FALSE, sizeof (TactusBarRun));
  for (guint kind = 0; kind < TACTUS_N_TIMING_KINDS; kind++)
    timing->points[kind] = collect_points (points, n_points, kind);
  if (timing->points[TACTUS_TIMING_TEMPO]->len == 0)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                   _ ("The timing needs at least one tempo"));
      return NULL;
    }

  guint origin = collect_anchors (timing);

  place_anchors ((Anchor *)timing->anchors->data, timing->anchors->len, origin);
  collect_bar_runs (timing);

  gboolean in_range = fabs (tactus_us_to_s (offset_us)) <= TACTUS_MAX_TIME_S;

  for (guint i = 0; in_range && i < n_points; i++)
    in_range = fabs (tactus_timing_get_time_s (timing, points[i].ticks)) <= TACTUS_MAX_TIME_S;
  if (!in_range)
    {
      fail_too_far (error);
      return NULL;
    }
  return g_steal_pointer (&timing);
}

TactusTiming *
tactus_timing_new_steady (double bpm, gint64 offset_us)
{
  const TactusTimingPoint points[] = { TACTUS_TEMPO_POINT (0, bpm), TACTUS_METER_POINT (0, 4, 4) };
  TactusTiming *timing = tactus_timing_new (offset_us, points, G_N_ELEMENTS (points), NULL, NULL);

  g_return_val_if_fail (timing != NULL, NULL);
  return timing;
}

TactusTiming *
tactus_timing_ref (const TactusTiming *timing)
{
  return g_atomic_rc_box_acquire ((TactusTiming *)timing);
}

void
tactus_timing_unref (TactusTiming *timing)
{
  g_atomic_rc_box_release_full (timing, clear_timing);
}

static gboolean
points_equal (const TactusTimingPoint *a, const TactusTimingPoint *b)
{
  return compare_places (a, b) == 0 && a->bpm == b->bpm && a->beats == b->beats
         && a->unit == b->unit && a->duration_us == b->duration_us
         && tactus_properties_equal (a->properties, b->properties);
}

gboolean
tactus_timing_equal (const TactusTiming *a, const TactusTiming *b)
{
  if (a == b)
    return TRUE;
  if (a == NULL || b == NULL || a->offset_us != b->offset_us
      || !tactus_properties_equal (a->properties, b->properties))
    return FALSE;
  for (guint kind = 0; kind < TACTUS_N_TIMING_KINDS; kind++)
    {
      if (a->points[kind]->len != b->points[kind]->len)
        return FALSE;
      for (guint i = 0; i < a->points[kind]->len; i++)
        if (!points_equal (&g_array_index (a->points[kind], TactusTimingPoint, i),
                           &g_array_index (b->points[kind], TactusTimingPoint, i)))
          return FALSE;
    }
  return TRUE;
}

gint64
tactus_timing_get_offset_us (const TactusTiming *timing)
{
  return timing->offset_us;
}

const TactusProperties *
tactus_timing_get_properties (const TactusTiming *timing)
{
  return timing->properties;
}

const TactusTimingPoint *
tactus_timing_get_points (const TactusTiming *timing, TactusTimingKind kind, guint *n_points)
{
  *n_points = timing->points[kind]->len;
  return (const TactusTimingPoint *)timing->points[kind]->data;
}

GArray *
tactus_timing_dup_points (const TactusTiming *timing)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));

  for (guint kind = 0; kind < TACTUS_N_TIMING_KINDS; kind++)
    g_array_append_vals (points, timing->points[kind]->data, timing->points[kind]->len);
  return points;
}

guint
tactus_timing_count_points_to (const TactusTiming *timing, TactusTimingKind kind, gint64 ticks)
{
  guint n_points;
  const TactusTimingPoint *points = tactus_timing_get_points (timing, kind, &n_points);

  return TACTUS_SORTED_COUNT (n_points, i, points[i].ticks <= ticks);
}

double
tactus_timing_get_bpm_at (const TactusTiming *timing, gint64 ticks)
{
  guint count = tactus_timing_count_points_to (timing, TACTUS_TIMING_TEMPO, ticks);

  return g_array_index (timing->points[TACTUS_TIMING_TEMPO], TactusTimingPoint, MAX (count, 1) - 1)
      .bpm;
}

double
tactus_timing_get_main_bpm (const TactusTiming *timing, gint64 end_ticks)
{
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);
  g_autoptr (GHashTable) totals = g_hash_table_new (g_double_hash, g_double_equal);
  g_autofree double *held_s = g_new0 (double, n_tempos);
  double best_bpm = tactus_timing_get_bpm_at (timing, 0), best_s = 0;

  for (guint i = 0; i < n_tempos; i++)
    {
      gint64 from_ticks = i == 0 ? 0 : MAX (tempos[i].ticks, 0);
      gint64 to_ticks = i + 1 < n_tempos ? MIN (tempos[i + 1].ticks, end_ticks) : end_ticks;
      double *total_s = g_hash_table_lookup (totals, &tempos[i].bpm);

      if (total_s == NULL)
        {
          total_s = &held_s[i];
          g_hash_table_insert (totals, (gpointer)&tempos[i].bpm, total_s);
        }
      *total_s += tactus_ticks_to_beats (MAX (to_ticks - from_ticks, 0)) * 60 / tempos[i].bpm;
      if (*total_s > best_s)
        {
          best_s = *total_s;
          best_bpm = tempos[i].bpm;
        }
    }
  return best_bpm;
}

/* The last anchor that is at or before both the position and the time, or else the first anchor. A
 * caller that searches by only one of them passes the largest value for the other. */
static const Anchor *
find_anchor (const TactusTiming *timing, gint64 ticks, double time_s)
{
  const Anchor *anchors = (const Anchor *)timing->anchors->data;
  guint n_passed = TACTUS_SORTED_COUNT (timing->anchors->len, i,
                                        anchors[i].ticks <= ticks && anchors[i].arrive_s <= time_s);

  return &anchors[MAX (n_passed, 1) - 1];
}

double
tactus_timing_get_time_s (const TactusTiming *timing, gint64 ticks)
{
  const Anchor *anchor = find_anchor (timing, ticks, INFINITY);
  double base_s = ticks > anchor->ticks   ? anchor->leave_s
                  : ticks < anchor->ticks ? anchor->arrive_s
                                          : anchor->note_s;

  return tactus_us_to_s (timing->offset_us) + base_s
         + ((double)ticks - (double)anchor->ticks) * anchor->tick_s;
}

gint64
tactus_timing_get_time_us (const TactusTiming *timing, gint64 ticks)
{
  return tactus_us_from_s (tactus_timing_get_time_s (timing, ticks));
}

gint64
tactus_timing_get_ticks (const TactusTiming *timing, double time_s)
{
  double since_offset_s = time_s - tactus_us_to_s (timing->offset_us);
  const Anchor *anchor = find_anchor (timing, G_MAXINT64, since_offset_s);
  double moving_s = since_offset_s - CLAMP (since_offset_s, anchor->arrive_s, anchor->leave_s);

  return anchor->ticks
         + tactus_ticks_from_beats (moving_s / anchor->tick_s / (double)TACTUS_TICKS_PER_BEAT);
}

const TactusBarRun *
tactus_timing_get_bar_runs (const TactusTiming *timing, guint *n_runs)
{
  *n_runs = timing->bar_runs->len;
  return (const TactusBarRun *)timing->bar_runs->data;
}
