/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/play/scroll.h"

#include <math.h>

typedef struct
{
  gint64 time_us;
  int pauses; /* +1 where a stop begins, -1 where it ends, 0 for a speed. */
  double factor;
} ScrollPoint;

static int
compare_points (gconstpointer a, gconstpointer b)
{
  gint64 a_us = ((const ScrollPoint *)a)->time_us, b_us = ((const ScrollPoint *)b)->time_us;

  return (a_us > b_us) - (a_us < b_us);
}

static GArray *
dup_points (const TactusTiming *timing, const TactusNoteList *speeds)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (ScrollPoint));
  guint n_stops;
  const TactusTimingPoint *stops = tactus_timing_get_points (timing, TACTUS_TIMING_STOP, &n_stops);

  TACTUS_FOR_EACH_NOTE (speed, speeds)
    {
      ScrollPoint point = { tactus_timing_get_time_us (timing, speed->ticks), 0,
                            tactus_speed_get_factor (speed) };
      g_array_append_val (points, point);
    }
  for (guint i = 0; i < n_stops; i++)
    {
      gint64 start_us = tactus_timing_get_time_us (timing, stops[i].ticks)
                        - (stops[i].delay ? stops[i].duration_us : 0);
      ScrollPoint ends[] = { { start_us, +1 }, { start_us + stops[i].duration_us, -1 } };
      g_array_append_vals (points, ends, G_N_ELEMENTS (ends));
    }
  g_array_sort (points, compare_points);
  return points;
}

GArray *
tactus_play_dup_scroll (const TactusTiming *timing, const TactusNoteList *speeds)
{
  g_autoptr (GArray) points = dup_points (timing, speeds);
  GArray *changes = g_array_sized_new (FALSE, FALSE, sizeof (TactusScrollChange), points->len);
  double factor = 1;
  int pauses = 0;

  for (guint i = 0; i < points->len; i++)
    {
      const ScrollPoint *point = &g_array_index (points, ScrollPoint, i);
      pauses += point->pauses;
      if (point->pauses == 0)
        factor = point->factor;

      TactusScrollChange change = { sizeof change, point->time_us, pauses > 0 ? 0 : factor };
      g_array_append_val (changes, change);
    }
  return changes;
}

static void
add_factor (GArray *factors, gint64 ticks, double factor)
{
  TactusEvent point = tactus_speed_new (ticks, factor);

  g_array_append_val (factors, point);
}

/* A value that the reader of an osu! or Quaver map recorded about the file (see
 * formats/clock/clock-lines.h). */
static TactusValue
get_recorded (const TactusProperties *properties, const char *path)
{
  TactusValue value = tactus_properties_get (tactus_properties_get_map (properties, "osu"), path);

  return value.type != TACTUS_VALUE_ABSENT
             ? value
             : tactus_properties_get (tactus_properties_get_map (properties, "quaver"), path);
}

static void
add_recorded_factors (GArray *factors, const TactusChart *chart)
{
  TACTUS_FOR_EACH_NOTE (event, chart->events)
    {
      TactusValue scale = get_recorded (tactus_note_get_properties (event), "file/scale");

      /* An infinite scale is recorded as text. The game then ignores the multiplier. */
      if (scale.type == TACTUS_VALUE_NUMBER && isfinite (scale.number))
        add_factor (factors, event->ticks, scale.number);
      else if (scale.type != TACTUS_VALUE_ABSENT)
        add_factor (factors, event->ticks,
                    scale.type == TACTUS_VALUE_INTEGER ? (double)scale.integer : 1);
    }
}

static void
add_tempo_factors (GArray *factors, const TactusTiming *timing, gint64 end_ticks)
{
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);
  double main_bpm = tactus_timing_get_main_bpm (timing, end_ticks);

  for (guint i = 0; i < n_tempos; i++)
    if (i > 0 || tempos[i].bpm != main_bpm)
      add_factor (factors, tempos[i].ticks, tempos[i].bpm / main_bpm);
}

TactusTempoScaling *
tactus_tempo_scaling_new (const TactusSong *song, const TactusChart *chart, const char *group)
{
  TactusTempoScaling *scaling = g_new0 (TactusTempoScaling, 1);
  g_autoptr (GArray) factors = tactus_note_array_new ();
  const char *game = song->profile != NULL ? song->profile->built_in_name : NULL;

  scaling->is_included =
      get_recorded (chart->properties, "file/tempo_scales_speed").type != TACTUS_VALUE_ABSENT;
  /* Quaver scales only the main speeds, and neither of the other games has groups. */
  if (tactus_scroll_groups_find (chart->scroll_groups, group, NULL) == NULL)
    {
      if (scaling->is_included)
        add_recorded_factors (factors, chart);
      else if (game != NULL && g_str_has_prefix (game, "stepmania"))
        add_tempo_factors (factors, tactus_song_get_timing (song, chart),
                           tactus_note_list_get_summary (chart->notes)->end_ticks);
    }
  scaling->factors = tactus_speeds_new (factors);
  return scaling;
}

void
tactus_tempo_scaling_free (TactusTempoScaling *scaling)
{
  tactus_note_list_unref (scaling->factors);
  g_free (scaling);
}

double
tactus_tempo_scaling_get_factor (const TactusTempoScaling *scaling, gint64 ticks)
{
  return tactus_speeds_get_factor_at (scaling->factors, ticks);
}
