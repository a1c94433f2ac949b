/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/stepmania/sm-timing-import.h"

#include "formats/convert/importing.h"
#include "formats/convert/tally.h"
#include "model/grid.h"

#include <glib/gi18n.h>
#include <math.h>

/* An error that is smaller than this is carried along, and not worth an extra tick. */
#define NEGLIGIBLE_S 20e-6
/* From this tempo up, the nearest tick is always within 25 microseconds. */
#define FINE_BPM 30.0
#define LAST_TIME_S (TACTUS_MAX_TIME_S - 1)

/* The state of the walk along the clock's changes. */
typedef struct
{
  GArray *points;        /* Of TactusTimingPoint. */
  GArray *point_rows;    /* The row of each tempo point that is in the file, and otherwise NAN. */
  GPtrArray *properties; /* Owns the points' properties. */
  GArray *gaps;          /* The warps and extreme tempos. */
  gint64 ticks;          /* How far the walk has come. */
  double bpm;            /* The file's last tempo that is within the limits. */
  double fine_bpm;       /* The last of those that is at least FINE_BPM. */
  double tempo_row;      /* The row of `bpm`, and the position that it was added at. */
  gint64 tempo_ticks;
  double stop_error_s, extreme_error_s; /* Time that rounding has left out so far. */
} Walk;

static gboolean
is_within_limits (double bpm)
{
  return bpm >= TACTUS_MIN_BPM && bpm <= TACTUS_MAX_BPM;
}

/* Takes over `properties`. */
static void
add_point (Walk *walk, TactusTimingPoint point, double row, TactusProperties *properties)
{
  point.properties = properties;
  if (properties != NULL)
    g_ptr_array_add (walk->properties, properties);
  g_array_append_val (walk->points, point);
  g_array_append_val (walk->point_rows, row);
}

static void
set_tempo (Walk *walk, double bpm, double row)
{
  add_point (walk, TACTUS_TEMPO_POINT (walk->ticks, bpm), row, NULL);
  walk->bpm = bpm;
  walk->tempo_row = row;
  walk->tempo_ticks = walk->ticks;
  if (bpm >= FINE_BPM)
    walk->fine_bpm = bpm;
}

/* Gives the gap's ticks a tempo of their own, and goes on after them. */
static void
fill_gap (Walk *walk, const TactusSmGap *gap, double bpm)
{
  /* A tempo of the file that starts here is replaced, so the point after the gap takes its row. */
  double row = walk->tempo_ticks == walk->ticks ? walk->tempo_row : NAN;

  add_point (walk, TACTUS_TEMPO_POINT (walk->ticks, bpm), NAN,
             tactus_sm_gap_tempo_properties_new (gap));
  walk->ticks += gap->length_ticks;
  set_tempo (walk, walk->bpm, row);
}

static void
add_pause (Walk *walk, double duration_s, gboolean is_delay, gboolean becomes_beats)
{
  if (duration_s == 0)
    return;
  if (becomes_beats)
    {
      double n_rows = fmax (1, round (duration_s / tactus_sm_get_row_s (walk->fine_bpm)));
      double bpm = n_rows / TACTUS_SM_ROWS_PER_BEAT * 60 / duration_s;
      TactusSmGap gap = { .length_ticks = (gint64)n_rows * TACTUS_SM_ROW_TICKS,
                          .kind = is_delay ? TACTUS_SM_GAP_DELAY : TACTUS_SM_GAP_STOP };

      fill_gap (walk, &gap, CLAMP (bpm, TACTUS_MIN_BPM, TACTUS_MAX_BPM));
      return;
    }

  double owed_s = fabs (walk->stop_error_s) > NEGLIGIBLE_S ? walk->stop_error_s : 0;
  gint64 duration_us = MAX (tactus_us_from_s (duration_s + owed_s), 0);

  walk->stop_error_s += duration_s - tactus_us_to_s (duration_us);
  add_point (walk, TACTUS_STOP_POINT (walk->ticks, duration_us, is_delay), NAN, NULL);
}

static void
add_warp (Walk *walk, double n_rows)
{
  TactusSmGap *last =
      walk->gaps->len > 0 ? &g_array_index (walk->gaps, TactusSmGap, walk->gaps->len - 1) : NULL;
  TactusSmGap gap = { walk->ticks, .n_rows = n_rows, .kind = TACTUS_SM_GAP_WARP };

  if (last != NULL && last->kind == gap.kind && last->ticks == gap.ticks)
    last->n_rows += n_rows;
  else
    g_array_append_val (walk->gaps, gap);
}

static void
add_extreme_tempo (Walk *walk, double n_rows, double bpm)
{
  TactusSmGap gap = { walk->ticks, .n_rows = n_rows, .kind = TACTUS_SM_GAP_EXTREME_TEMPO,
                      .value = bpm };
  double tick_s = tactus_sm_get_row_s (walk->fine_bpm) / (double)TACTUS_SM_ROW_TICKS;

  walk->extreme_error_s += n_rows * tactus_sm_get_row_s (bpm);
  if (walk->extreme_error_s > NEGLIGIBLE_S)
    gap.length_ticks = llround (walk->extreme_error_s / tick_s);
  walk->extreme_error_s -= (double)gap.length_ticks * tick_s;
  g_array_append_val (walk->gaps, gap);
  if (gap.length_ticks > 0 && walk->bpm != walk->fine_bpm)
    fill_gap (walk, &gap, walk->fine_bpm);
  else
    walk->ticks += gap.length_ticks;
}

static gboolean
starts_gap (const TactusSmChange *change)
{
  return change->is_in_warp || !is_within_limits (change->bpm);
}

static double
find_first_bpm (const TactusSmChange *changes, guint n_changes)
{
  for (guint i = 0; i < n_changes; i++)
    if (changes[i].sets_tempo && is_within_limits (changes[i].bpm))
      return changes[i].bpm;
  return TACTUS_SM_DEFAULT_BPM;
}

/* Returns the last row that is within the limit of time. */
static double
walk_changes (Walk *walk, const TactusSmClock *clock, double start_s)
{
  const TactusSmChange *changes = (const TactusSmChange *)clock->changes->data;
  guint n_changes = clock->changes->len;

  set_tempo (walk, find_first_bpm (changes, n_changes), NAN);
  for (guint i = 0; i < n_changes && changes[i].row < TACTUS_SM_ENDLESS_ROW; i++)
    {
      const TactusSmChange *change = &changes[i];
      double n_rows = (i + 1 < n_changes ? change[1].row : TACTUS_SM_ENDLESS_ROW) - change->row;
      double leave_s = start_s + change->time_s + change->stop_s;

      if (start_s + change->time_s > LAST_TIME_S)
        return change->row - 1;
      add_pause (walk, change->delay_s, TRUE, i > 0 && starts_gap (&change[-1]));
      if (change->sets_tempo && is_within_limits (change->bpm))
        set_tempo (walk, change->bpm, change->row);
      if (leave_s > LAST_TIME_S)
        return change->row;
      add_pause (walk, change->stop_s, FALSE, starts_gap (change));

      if (change->is_in_warp)
        add_warp (walk, n_rows);
      else if (is_within_limits (change->bpm))
        walk->ticks += (gint64)n_rows * TACTUS_SM_ROW_TICKS;
      else if (leave_s + n_rows * tactus_sm_get_row_s (change->bpm) <= LAST_TIME_S)
        add_extreme_tempo (walk, n_rows, change->bpm);
      else
        return change->row;
    }
  return TACTUS_SM_ENDLESS_ROW - 1;
}

static void
add_gap_events (TactusSmTimingImport *import, const GArray *array)
{
  const TactusSmGap *gaps = (const TactusSmGap *)array->data;

  for (guint i = 0, order = 0; i < array->len; i++)
    {
      order = i > 0 && gaps[i - 1].ticks == gaps[i].ticks ? order + 1 : 0;

      TactusEvent event = tactus_sm_gap_event_new (&gaps[i], order);

      g_array_append_val (import->events, event);
    }
}

gboolean
tactus_sm_timing_import_is_in_range (const TactusSmTimingImport *import, double row)
{
  gint64 ticks = tactus_sm_row_map_get_ticks (import->rows, row);

  return row <= import->last_row
         && fabs (tactus_timing_get_time_s (import->timing, ticks)) <= LAST_TIME_S;
}

static void
keep_row (const TactusSmTimingImport *import, TactusNote *note, const char *path, gint64 ticks,
          double row)
{
  TactusValue shift = tactus_sm_row_map_get_shift (import->rows, ticks, row);

  if (shift.type != TACTUS_VALUE_ABSENT)
    tactus_note_set_property (note, path, shift);
}

void
tactus_sm_timing_import_place (const TactusSmTimingImport *import, TactusNote *note, double row,
                               double end_row)
{
  note->ticks = tactus_sm_row_map_get_ticks (import->rows, row);
  keep_row (import, note, TACTUS_SM_ROW_SHIFT, note->ticks, row);
  if (end_row <= row)
    return;
  note->type = TACTUS_NOTE_HOLD;
  note->length_ticks = MAX (tactus_sm_row_map_get_ticks (import->rows, end_row) - note->ticks, 1);
  keep_row (import, note, TACTUS_SM_END_ROW_SHIFT, tactus_note_get_end_ticks (note), end_row);
}

static TactusValue
to_field_value (double value)
{
  return value == floor (value) && fabs (value) <= G_MAXINT ? TACTUS_INTEGER ((gint64)value)
                                                            : TACTUS_NUMBER (value);
}

static void
add_entry_event (TactusSmTimingImport *import, TactusSmList list, const TactusSmEntry *entry)
{
  const TactusSmListInfo *info = tactus_sm_list_get_info (list);
  g_autofree char *label = list == TACTUS_SM_LABELS ? tactus_msd_unescape (entry->label) : NULL;
  TactusProperty items[TACTUS_SM_MAX_VALUES] = { { "text", TACTUS_TEXT (label) } };
  double end_row = entry->row;

  for (guint i = 0; i < TACTUS_SM_MAX_VALUES && info->fields[i] != NULL; i++)
    items[i] = (TactusProperty){ info->fields[i], to_field_value (entry->values[i]) };
  if (list == TACTUS_SM_SPEEDS)
    items[2].value = entry->values[2] != 0 ? TACTUS_TEXT ("seconds") : TACTUS_ABSENT;
  if (list == TACTUS_SM_FAKES)
    {
      gint64 latest_ticks = tactus_timing_get_ticks (import->timing, TACTUS_SM_LATEST_END_S);

      end_row = fmin (entry->row + rint (entry->values[0] * TACTUS_SM_ROWS_PER_BEAT),
                      floor (tactus_sm_row_map_get_row (import->rows, latest_ticks)));
      if (end_row <= entry->row)
        return;
    }

  g_autoptr (TactusProperties) fields = tactus_properties_new (items, G_N_ELEMENTS (items));
  TactusEvent event = tactus_event_new (info->event_kind, 0, 0, fields);

  tactus_sm_timing_import_place (import, &event, entry->row, end_row);
  g_array_append_val (import->events, event);
}

/* The entries that take effect and say something. Of several on one row, the game uses the last. */
static GArray *
select_entries (const TactusSmTimingImport *import, const TactusSmLists *lists, TactusSmList list)
{
  GArray *selected = g_array_new (FALSE, FALSE, sizeof (TactusSmEntry));

  TACTUS_SM_FOR_EACH_ENTRY (entry, lists->entries[list])
  {
    if (entry->n_values == 0 || entry->beat < 0
        || (list == TACTUS_SM_LABELS && tactus_span_is_empty (entry->label))
        || !tactus_sm_timing_import_is_in_range (import, entry->row))
      continue;
    if (selected->len > 0
        && g_array_index (selected, TactusSmEntry, selected->len - 1).row == entry->row)
      g_array_set_size (selected, selected->len - 1);
    if (!tactus_sm_entry_is_default (list, entry))
      g_array_append_vals (selected, entry, 1);
  }
  return selected;
}

/* A position has one meter and one scroll speed, so of those in a warp only the last can be one. */
static gboolean
is_last_at_position (const TactusSmTimingImport *import, const GArray *entries,
                     const TactusSmEntry *entry)
{
  return entry == &g_array_index (entries, TactusSmEntry, entries->len - 1)
         || tactus_sm_row_map_get_ticks (import->rows, entry[1].row)
                != tactus_sm_row_map_get_ticks (import->rows, entry->row);
}

static void
add_speeds_sections_and_events (TactusSmTimingImport *import, const TactusSmLists *lists,
                                gboolean is_song)
{
  g_autoptr (GArray) speeds = tactus_note_array_new ();

  for (TactusSmList list = TACTUS_SM_TIMESIGNATURES + 1; list < TACTUS_SM_N_LISTS; list++)
    {
      g_autoptr (GArray) entries = select_entries (import, lists, list);

      TACTUS_SM_FOR_EACH_ENTRY (entry, entries)
      if (list == TACTUS_SM_SCROLLS && is_last_at_position (import, entries, entry))
        {
          TactusEvent speed = tactus_speed_new (0, entry->values[0]);

          tactus_sm_timing_import_place (import, &speed, entry->row, entry->row);
          g_array_append_val (speeds, speed);
        }
      else if (list == TACTUS_SM_LABELS && is_song)
        {
          g_autofree char *name = tactus_msd_unescape (entry->label);
          TactusEvent section = tactus_section_new (0, name);

          tactus_sm_timing_import_place (import, &section, entry->row, entry->row);
          g_array_append_val (import->sections, section);
        }
      else
        add_entry_event (import, list, entry);
    }
  import->speeds = tactus_note_list_new (speeds);
}

/* The meter's position is its beat in the file, as if there were no gaps. */
static gboolean
to_meter (const TactusSmEntry *entry, TactusTimingPoint *meter)
{
  *meter = TACTUS_METER_POINT ((gint64)entry->row * TACTUS_SM_ROW_TICKS,
                               (int)CLAMP (entry->values[0], 0, G_MAXINT),
                               (int)CLAMP (entry->values[1], 0, G_MAXINT));
  return tactus_timing_point_validate (meter, NULL);
}

static void
add_meter (const TactusSmTimingImport *import, Walk *walk, TactusTimingPoint meter,
           const TactusProperties *properties)
{
  double row = rint ((double)meter.ticks / (double)TACTUS_SM_ROW_TICKS);

  meter.ticks = tactus_sm_row_map_get_ticks (import->rows, row);
  if (tactus_sm_timing_import_is_in_range (import, row))
    add_point (walk, meter, properties == NULL ? row : NAN, tactus_properties_ref (properties));
}

/* Adds a meter on the file's first bar line after each gap, so that bars stay where the game has
 * them. `meters` holds the file's own. */
static gboolean
restart_bars (const TactusSmTimingImport *import, Walk *walk, GArray *meters, GError **error)
{
  g_autoptr (GArray) points = g_array_copy (meters);
  g_autoptr (TactusProperties) mark = NULL;

  g_array_append_val (points, TACTUS_TEMPO_POINT (0, TACTUS_MAX_BPM));

  g_autoptr (TactusTiming) bars =
      tactus_timing_new (0, (TactusTimingPoint *)points->data, points->len, NULL, error);

  if (bars == NULL)
    return FALSE;
  tactus_properties_set (&mark, TACTUS_SM_RESTARTS_BARS, TACTUS_BOOLEAN (TRUE));
  for (guint i = 0; i < import->rows->gaps->len; i++)
    {
      const TactusSmGap *gap = &g_array_index (import->rows->gaps, TactusSmGap, i);
      /* A bar line on the row of a stop comes before the stop's beats. */
      double row = gap->row + gap->n_rows + (gap->kind == TACTUS_SM_GAP_STOP);
      TactusBar before = tactus_grid_get_bar_at (bars, (gint64)row * TACTUS_SM_ROW_TICKS - 1);
      TactusBar bar = tactus_grid_get_bar_at (bars, before.end_ticks);

      add_meter (import, walk, TACTUS_METER_POINT (bar.start_ticks, bar.beats, bar.unit), mark);
    }
  return TRUE;
}

static gboolean
add_meters (TactusSmTimingImport *import, Walk *walk, const TactusSmLists *lists, GError **error)
{
  g_autoptr (GArray) entries = select_entries (import, lists, TACTUS_SM_TIMESIGNATURES);
  g_autoptr (GArray) meters = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  TactusTimingPoint meter;

  TACTUS_SM_FOR_EACH_ENTRY (entry, entries)
  if (to_meter (entry, &meter) && is_last_at_position (import, entries, entry))
    g_array_append_val (meters, meter);
  else
    add_entry_event (import, TACTUS_SM_TIMESIGNATURES, entry);
  if (import->rows->gaps->len > 0 && !restart_bars (import, walk, meters, error))
    return FALSE;
  /* Of two meters at one position the later wins, so the file's own are added last. */
  add_point (walk, TACTUS_METER_POINT (0, 4, 4), NAN, NULL);
  for (guint i = 0; i < meters->len; i++)
    add_meter (import, walk, g_array_index (meters, TactusTimingPoint, i), NULL);
  return TRUE;
}

static void
keep_point_rows (const TactusSmTimingImport *import, Walk *walk)
{
  for (guint i = 0; i < walk->points->len; i++)
    {
      TactusTimingPoint *point = &g_array_index (walk->points, TactusTimingPoint, i);
      TactusValue shift = tactus_sm_row_map_get_shift (import->rows, point->ticks,
                                                       g_array_index (walk->point_rows, double, i));
      TactusProperties *properties = NULL;

      if (shift.type == TACTUS_VALUE_ABSENT)
        continue;
      tactus_properties_set (&properties, TACTUS_SM_ROW_SHIFT, shift);
      g_ptr_array_add (walk->properties, properties);
      point->properties = properties;
    }
}

static gboolean
make_timing (TactusSmTimingImport *import, const Walk *walk, double beat_0_s, GError **error)
{
  g_clear_pointer (&import->timing, tactus_timing_unref);
  import->timing =
      tactus_timing_new (tactus_us_from_s (beat_0_s), (TactusTimingPoint *)walk->points->data,
                         walk->points->len, NULL, error);
  return import->timing != NULL;
}

static void
report_oddities (const TactusSmClock *clock, const GArray *gaps, GPtrArray *losses)
{
  guint n_extreme = 0;

  for (guint i = 0; i < gaps->len; i++)
    n_extreme += g_array_index (gaps, TactusSmGap, i).kind == TACTUS_SM_GAP_EXTREME_TEMPO;
  if (!clock->has_tempo)
    tactus_import_report_no_tempo (TACTUS_SM_DEFAULT_BPM, losses);
  tactus_tally_report_count (TACTUS_TALLY_UNUSABLE_TEMPO, clock->n_ignored_tempos, losses);
  tactus_tally_report_count (TACTUS_TALLY_UNUSABLE_STOP, clock->n_ignored_pauses, losses);
  if (n_extreme > 0)
    tactus_losses_add_remark (
        losses,
        /* Translators: %u is a number of tempo changes. */
        ngettext ("%u tempo is too fast or too slow to show; notes keep their times",
                  "%u tempos are too fast or too slow to show; notes keep their times", n_extreme),
        n_extreme);
}

TactusSmTimingImport *
tactus_sm_timing_import (const TactusSmLists *lists, double offset_s, gboolean is_song,
                         TactusSmInput *input, GError **error)
{
  g_autoptr (TactusSmTimingImport) import = g_new0 (TactusSmTimingImport, 1);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  g_autoptr (GArray) point_rows = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (TactusSmGap));
  g_autoptr (GPtrArray) properties =
      g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_properties_unref);
  Walk walk = { points, point_rows, properties, gaps, .fine_bpm = 120 };

  import->clock = tactus_sm_clock_new (lists, input->dialect);
  import->sections = tactus_note_array_new ();
  import->events = tactus_note_array_new ();

  double start_s = import->clock->early_stops_s - offset_s;
  double beat_0_s = start_s + tactus_sm_clock_get_time_s (import->clock, 0);

  if (!tactus_import_check_time (beat_0_s, error))
    return NULL;
  import->last_row = walk_changes (&walk, import->clock, start_s);
  add_gap_events (import, gaps);

  /* Meters are placed with the row map, which needs the tempo points. So this takes two passes. */
  if (!make_timing (import, &walk, beat_0_s, error))
    return NULL;
  import->rows = tactus_sm_row_map_new (import->timing, import->events);
  if (!add_meters (import, &walk, lists, error))
    return NULL;
  keep_point_rows (import, &walk);
  if (!make_timing (import, &walk, beat_0_s, error))
    return NULL;
  add_speeds_sections_and_events (import, lists, is_song);
  report_oddities (import->clock, gaps, input->losses);
  return g_steal_pointer (&import);
}

void
tactus_sm_timing_import_free (TactusSmTimingImport *import)
{
  tactus_sm_clock_free (import->clock);
  g_clear_pointer (&import->timing, tactus_timing_unref);
  g_clear_pointer (&import->rows, tactus_sm_row_map_free);
  g_clear_pointer (&import->speeds, tactus_note_list_unref);
  g_array_unref (import->sections);
  g_array_unref (import->events);
  g_free (import);
}
