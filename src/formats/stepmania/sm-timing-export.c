/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/stepmania/sm-timing-export.h"

#include "formats/convert/tally.h"
#include "formats/stepmania/sm-spelling.h"
#include "formats/stepmania/sm-timing-import.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* How often a spelling that no longer fits is dropped alone, before all are. */
#define MAX_SPELLING_ATTEMPTS 16
#define WARP_MARGIN_ROWS 0.005

static const TactusRetimeTarget retime_target = {
  .resolution = TACTUS_SM_ROWS_PER_BEAT,
  .has_offset = TRUE,
  .has_stops = TRUE,
};

/* Returns TACTUS_SM_N_LISTS for an event that is no entry of a list. */
static TactusSmList
find_list (const TactusEvent *event)
{
  TactusSmList list = TACTUS_SM_WARPS;

  while (list < TACTUS_SM_N_LISTS
         && !tactus_event_is_kind (event, tactus_sm_list_get_info (list)->event_kind))
    list++;
  return list;
}

static gboolean
was_split_in_file (const TactusChart *chart)
{
  return tactus_properties_get_boolean (chart->properties, TACTUS_SM_FILE ("split_timing"), FALSE);
}

gboolean
tactus_sm_has_split_timing (const TactusChart *chart)
{
  if (chart->timing != NULL || chart->speeds != NULL || was_split_in_file (chart))
    return TRUE;
  TACTUS_FOR_EACH_NOTE (event, chart->events)
    if (tactus_sm_event_is_gap (event) || find_list (event) < TACTUS_SM_N_LISTS)
      return TRUE;
  return FALSE;
}

/* Borrows the events that make the timing. In the game, split timing replaces all of the song's,
 * so a chart that has only been given it in Tactus takes the song's events along. */
static GArray *
collect_events (const TactusSong *song, const TactusChart *chart)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (TactusEvent));

  if (chart == NULL || !was_split_in_file (chart))
    TACTUS_FOR_EACH_NOTE (event, song->events)
      g_array_append_vals (events, event, 1);
  if (chart != NULL)
    TACTUS_FOR_EACH_NOTE (event, chart->events)
      g_array_append_vals (events, event, 1);
  return events;
}

static gint64
place (const TactusSmTimingExport *export, const TactusTiming *timing, gint64 ticks)
{
  gint64 placed = ticks;

  if (export->retimer != NULL)
    placed = tactus_retimer_place (export->retimer, timing, ticks);
  if (export->retimer != NULL ? placed < 0 : timing != export->source)
    placed = tactus_timing_get_ticks (export->timing, tactus_timing_get_time_s (timing, ticks));
  return placed;
}

double
tactus_sm_timing_export_get_row (const TactusSmTimingExport *export, const TactusTiming *timing,
                                 gint64 ticks, double shift)
{
  return tactus_sm_row_map_get_shifted_row (export->rows, place (export, timing, ticks),
                                            timing == export->source ? shift : 0);
}

const TactusTiming *
tactus_sm_timing_export_match (const TactusSmTimingExport *export, const TactusTiming *timing)
{
  return tactus_timing_equal (timing, export->source) ? export->source : timing;
}

static void
make_row_map (TactusSmTimingExport *export, const GArray *events)
{
  g_autoptr (GArray) gaps = g_array_new (FALSE, FALSE, sizeof (TactusEvent));

  for (guint i = 0; i < events->len; i++)
    {
      TactusEvent gap = g_array_index (events, TactusEvent, i);
      gint64 end_ticks = tactus_note_get_end_ticks (&gap);

      if (!tactus_sm_event_is_gap (&gap))
        continue;
      gap.ticks = place (export, export->source, gap.ticks);
      gap.length_ticks = place (export, export->source, end_ticks) - gap.ticks;
      g_array_append_val (gaps, gap);
    }
  g_clear_pointer (&export->rows, tactus_sm_row_map_free);
  export->rows = tactus_sm_row_map_new (export->timing, gaps);
}

static gboolean
has_early_notes (const TactusSmTimingExport *export, const TactusSong *song,
                 const TactusChart *chart)
{
  gint64 ticks = tactus_note_list_get_summary (chart->notes)->start_ticks;

  return tactus_note_list_get_length (chart->notes) > 0
         && place (export, tactus_song_get_timing (song, chart), ticks) < 0;
}

/* Whether the timing and the notes that are placed on it can be written without retiming. */
static gboolean
fits_rows (const TactusSmTimingExport *export, const TactusSmOutput *output)
{
  const TactusSong *song = output->song;
  g_autoptr (GArray) points = tactus_timing_dup_points (export->source);

  for (guint i = 0; i < points->len; i++)
    {
      double row = tactus_sm_row_map_get_row (export->rows,
                                              g_array_index (points, TactusTimingPoint, i).ticks);

      if (row < 0 || row != floor (row))
        return FALSE;
    }
  if (output->dialect.is_ssc && export->chart != NULL)
    return !has_early_notes (export, song, export->chart);
  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);

      if ((!output->dialect.is_ssc || chart->timing == NULL)
          && has_early_notes (export, song, chart))
        return FALSE;
    }
  return TRUE;
}

static TactusRetimer *
make_retimer (const TactusSmOutput *output, const TactusChart *chart, GError **error)
{
  g_autoptr (TactusSong) song = tactus_song_copy (output->song);

  /* All charts of an .sm file are placed on its one timing. */
  if (!output->dialect.is_ssc)
    chart = NULL;
  else if (chart == NULL)
    for (guint i = song->charts->len; i-- > 0;)
      if (tactus_song_get_chart (song, i)->timing != NULL)
        g_ptr_array_remove_index_fast (song->charts, i);
  return tactus_retimer_new (song, chart, &retime_target, output->losses, error);
}

static double
round_to (double value, double scale)
{
  return round (value * scale) / scale;
}

static void
add_entry (TactusSmTimingExport *export, TactusSmList list, double row, double value)
{
  TactusSmEntry entry = tactus_sm_entry_new (fmax (rint (row), 0), value);

  g_array_append_val (export->lists.entries[list], entry);
}

static TactusSmEntry *
get_last_entry (const TactusSmTimingExport *export, TactusSmList list)
{
  GArray *entries = export->lists.entries[list];

  return entries->len > 0 ? &g_array_index (entries, TactusSmEntry, entries->len - 1) : NULL;
}

static double
get_point_shift (const TactusTimingPoint *point)
{
  return tactus_properties_get_number (point->properties, TACTUS_SM_ROW_SHIFT, 0);
}

static double
get_point_row (const TactusSmTimingExport *export, const TactusTimingPoint *point)
{
  return tactus_sm_row_map_get_shifted_row (export->rows, point->ticks, get_point_shift (point));
}

static void
add_tempo_points (TactusSmTimingExport *export)
{
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (export->timing, TACTUS_TIMING_TEMPO, &n_tempos);
  gboolean follows_gap = FALSE;
  double bpm = 0;

  for (guint i = 0; i < n_tempos; i++)
    {
      gboolean fills_gap = tactus_sm_get_filled_gap (export->timing, i) != TACTUS_SM_GAP_NONE;
      gboolean only_resumes =
          follows_gap && tempos[i].bpm == bpm && get_point_shift (&tempos[i]) == 0;

      follows_gap = fills_gap;
      if (fills_gap || only_resumes)
        continue;
      add_entry (export, TACTUS_SM_BPMS, bpm == 0 ? 0 : get_point_row (export, &tempos[i]),
                 tempos[i].bpm);
      bpm = tempos[i].bpm;
    }
}

static void
list_tempos (TactusSmTimingExport *export, gboolean is_ssc)
{
  const TactusSmGap *gaps = (const TactusSmGap *)export->rows->gaps->data;
  GArray *entries = export->lists.entries[TACTUS_SM_BPMS];
  guint n_kept = 0;
  double resumed_bpm = TACTUS_SM_DEFAULT_BPM;

  /* Of the entries on one row, the last to be added is kept. Until the loop below, 0 stands for the
   * tempo that resumes after an extreme one, and an extreme tempo is negative. */
  for (guint i = 0; i < export->rows->gaps->len; i++)
    if (gaps[i].kind == TACTUS_SM_GAP_EXTREME_TEMPO
        && gaps[i].row + gaps[i].n_rows < TACTUS_SM_ENDLESS_ROW)
      add_entry (export, TACTUS_SM_BPMS, gaps[i].row + gaps[i].n_rows, 0);
  add_tempo_points (export);
  for (guint i = 0; i < export->rows->gaps->len; i++)
    if (gaps[i].kind == TACTUS_SM_GAP_EXTREME_TEMPO)
      add_entry (export, TACTUS_SM_BPMS, gaps[i].row,
                 -(is_ssc ? gaps[i].value : fmin (gaps[i].value, TACTUS_SM_MAX_BPM)));
  tactus_sm_entries_sort (entries);

  TACTUS_SM_FOR_EACH_ENTRY (entry, entries)
  {
    if (entry->values[0] > 0)
      resumed_bpm = entry->values[0];
    entry->values[0] = entry->values[0] < 0 ? -entry->values[0] : resumed_bpm;
    if (n_kept > 0 && g_array_index (entries, TactusSmEntry, n_kept - 1).row == entry->row)
      n_kept--;
    g_array_index (entries, TactusSmEntry, n_kept++) = *entry;
  }
  g_array_set_size (entries, n_kept);
}

/* The game keeps one stop and one delay on a row. */
static void
add_up_pauses (GArray *entries)
{
  guint n_kept = 0;

  tactus_sm_entries_sort (entries);
  TACTUS_SM_FOR_EACH_ENTRY (entry, entries)
  if (n_kept > 0 && g_array_index (entries, TactusSmEntry, n_kept - 1).row == entry->row)
    g_array_index (entries, TactusSmEntry, n_kept - 1).values[0] += entry->values[0];
  else
    g_array_index (entries, TactusSmEntry, n_kept++) = *entry;
  g_array_set_size (entries, n_kept);
}

static void
list_pauses (TactusSmTimingExport *export)
{
  guint n_stops;
  const TactusTimingPoint *stop =
      tactus_timing_get_points (export->timing, TACTUS_TIMING_STOP, &n_stops);

  export->start_s = tactus_us_to_s (tactus_timing_get_offset_us (export->timing));
  for (; n_stops > 0; n_stops--, stop++)
    {
      double duration_s = tactus_us_to_s (stop->duration_us);

      if (stop->delay && stop->ticks == 0)
        export->start_s -= duration_s;
      if (duration_s > 0)
        add_entry (export, stop->delay ? TACTUS_SM_DELAYS : TACTUS_SM_STOPS,
                   stop->delay ? tactus_sm_row_map_get_first_row (export->rows, stop->ticks)
                               : tactus_sm_row_map_get_row (export->rows, stop->ticks),
                   duration_s);
    }
  for (guint i = 0; i < export->rows->gaps->len; i++)
    {
      const TactusSmGap *gap = &g_array_index (export->rows->gaps, TactusSmGap, i);

      if (gap->kind == TACTUS_SM_GAP_STOP || gap->kind == TACTUS_SM_GAP_DELAY)
        add_entry (export, gap->kind == TACTUS_SM_GAP_STOP ? TACTUS_SM_STOPS : TACTUS_SM_DELAYS,
                   gap->row, round_to (gap->value, 1e9));
    }
  add_up_pauses (export->lists.entries[TACTUS_SM_STOPS]);
  add_up_pauses (export->lists.entries[TACTUS_SM_DELAYS]);
}

static void
list_warps (TactusSmTimingExport *export, TactusSmDialect dialect)
{
  double start_row = 0, end_row = -1;

  for (guint i = 0; i < export->rows->gaps->len; i++)
    {
      const TactusSmGap *gap = &g_array_index (export->rows->gaps, TactusSmGap, i);

      if (gap->kind != TACTUS_SM_GAP_WARP)
        continue;
      /* A pause inside a warp cuts it into two gaps, which are joined again here. */
      if (gap->row != end_row)
        {
          add_entry (export, TACTUS_SM_WARPS, gap->row, 0);
          start_row = dialect.version < TACTUS_SM_SPLIT_TIMING_VERSION ? 0 : gap->row;
        }
      end_row = gap->row + gap->n_rows;
      get_last_entry (export, TACTUS_SM_WARPS)->values[0] =
          round_to ((end_row - start_row) / TACTUS_SM_ROWS_PER_BEAT, 1e6);
    }
}

static void
list_meters (TactusSmTimingExport *export)
{
  guint n_meters;
  const TactusTimingPoint *meter =
      tactus_timing_get_points (export->timing, TACTUS_TIMING_METER, &n_meters);
  int beats = 4, unit = 4;

  for (; n_meters > 0; n_meters--, meter++)
    {
      gboolean is_implied =
          meter->beats == beats && meter->unit == unit
          && (meter->ticks == 0
              || tactus_properties_get_boolean (meter->properties, TACTUS_SM_RESTARTS_BARS, FALSE));

      if (is_implied)
        continue;
      beats = meter->beats;
      unit = meter->unit;
      add_entry (export, TACTUS_SM_TIMESIGNATURES, get_point_row (export, meter), beats);
      get_last_entry (export, TACTUS_SM_TIMESIGNATURES)->values[1] = unit;
      get_last_entry (export, TACTUS_SM_TIMESIGNATURES)->n_values = 2;
    }
}

static double
get_event_row (const TactusSmTimingExport *export, const TactusTiming *timing,
               const TactusEvent *event)
{
  return tactus_sm_timing_export_get_row (export, timing, event->ticks,
                                          tactus_sm_get_shift (event, TACTUS_SM_ROW_SHIFT));
}

static void
add_label (TactusSmTimingExport *export, const TactusSmOutput *output, double row, const char *text)
{
  g_autofree char *label = tactus_msd_escape (text);

  if (strpbrk (label, ",=") != NULL && tactus_sm_output_holds_list (output, TACTUS_SM_LABELS))
    tactus_losses_add (output->losses,
                       /* Translators: %s is the name of a section of the song. */
                       _ ("The label “%s” loses its commas and equals signs, which would end it"),
                       text);
  if (*g_strstrip (g_strdelimit (label, ",=", ' ')) == '\0')
    return;
  add_entry (export, TACTUS_SM_LABELS, row, 0);
  get_last_entry (export, TACTUS_SM_LABELS)->label =
      tactus_span_of_string (g_string_chunk_insert (export->labels, label));
}

static void
add_event_entry (TactusSmTimingExport *export, const TactusSmOutput *output, TactusSmList list,
                 const TactusEvent *event)
{
  const TactusSmListInfo *info = tactus_sm_list_get_info (list);
  const TactusProperties *fields = tactus_event_get_fields (event);
  double row = rint (get_event_row (export, export->source, event));

  if (list == TACTUS_SM_LABELS)
    {
      add_label (export, output, row, tactus_properties_get_text (fields, "text", ""));
      return;
    }
  add_entry (export, list, row, 0);

  TactusSmEntry *entry = get_last_entry (export, list);

  for (guint i = 0; i < TACTUS_SM_MAX_VALUES && info->fields[i] != NULL; i++)
    {
      entry->values[i] = tactus_properties_get_number (fields, info->fields[i], info->defaults[i]);
      entry->n_values = i + 1;
    }
  if (list == TACTUS_SM_SPEEDS)
    entry->values[2] = g_str_equal (tactus_properties_get_text (fields, "unit", ""), "seconds");
  if (list == TACTUS_SM_COMBOS && entry->values[0] == entry->values[1])
    entry->n_values = 1;
  if (list == TACTUS_SM_FAKES)
    {
      double end_row = tactus_sm_timing_export_get_row (
          export, export->source, tactus_note_get_end_ticks (event),
          tactus_sm_get_shift (event, TACTUS_SM_END_ROW_SHIFT));

      entry->values[0] =
          round_to (fmax (rint (end_row) - entry->row, 1) / TACTUS_SM_ROWS_PER_BEAT, 1e6);
    }
}

/* The game applies a list's first entry from the start of the song, wherever that entry is. */
static void
start_with_default (TactusSmTimingExport *export, TactusSmList list)
{
  const TactusSmListInfo *info = tactus_sm_list_get_info (list);
  GArray *entries = export->lists.entries[list];
  TactusSmEntry first = tactus_sm_entry_new (0, 0);

  if (info->fields[0] == NULL || entries->len == 0
      || g_array_index (entries, TactusSmEntry, 0).row == 0)
    return;
  memcpy (first.values, info->defaults, sizeof first.values);
  first.n_values = list == TACTUS_SM_SPEEDS ? TACTUS_SM_MAX_VALUES : info->min_values;
  g_array_prepend_val (entries, first);
}

static void
list_events (TactusSmTimingExport *export, const TactusSmOutput *output, const GArray *events)
{
  const TactusSong *song = output->song;

  for (guint i = 0; i < events->len; i++)
    {
      const TactusEvent *event = &g_array_index (events, TactusEvent, i);
      TactusSmList list = find_list (event);

      if (list != TACTUS_SM_WARPS && list < TACTUS_SM_N_LISTS)
        add_event_entry (export, output, list, event);
    }
  TACTUS_FOR_EACH_NOTE (speed, tactus_song_get_speeds (song, export->chart))
    add_entry (export, TACTUS_SM_SCROLLS, get_event_row (export, export->source, speed),
               tactus_speed_get_factor (speed));
  if (export->chart == NULL || !output->dialect.is_ssc)
    TACTUS_FOR_EACH_NOTE (section, song->sections)
      add_label (export, output, get_event_row (export, song->timing, section),
                 tactus_section_get_name (section));
  for (TactusSmList list = TACTUS_SM_N_CLOCK_LISTS; list < TACTUS_SM_N_LISTS; list++)
    {
      tactus_sm_entries_sort (export->lists.entries[list]);
      start_with_default (export, list);
    }
}

TactusSmTimingExport *
tactus_sm_timing_export_new (const TactusSmOutput *output, const TactusChart *chart, GError **error)
{
  g_autoptr (TactusSmTimingExport) export = g_new0 (TactusSmTimingExport, 1);
  g_autoptr (GArray) events = collect_events (output->song, chart);

  export->lists = tactus_sm_lists_new ();
  export->labels = g_string_chunk_new (256);
  export->chart = chart;
  export->source = export->timing = tactus_song_get_timing (output->song, chart);
  make_row_map (export, events);
  if (!fits_rows (export, output))
    {
      export->retimer = make_retimer (output, chart, error);
      if (export->retimer == NULL)
        return NULL;
      export->timing = tactus_retimer_get_timing (export->retimer);
      make_row_map (export, events);
    }
  list_tempos (export, output->dialect.is_ssc);
  list_pauses (export);
  list_warps (export, output->dialect);
  list_meters (export);
  list_events (export, output, events);
  return g_steal_pointer (&export);
}

/* The last row whose time matters: that of the last note, or of the last change of timing. */
static double
find_last_row (const TactusSmTimingExport *export, const TactusSong *song,
               const TactusSmClock *clock)
{
  const TactusSmChange *last = tactus_sm_clock_get_change (clock, INFINITY);
  double row = last->row + (last->stop_s > 0);

  for (guint i = 0; i < (export->chart != NULL ? 1 : song->charts->len); i++)
    {
      const TactusChart *chart =
          export->chart != NULL ? export->chart : tactus_song_get_chart (song, i);

      if (tactus_song_get_timing (song, chart) == export->source)
        row = fmax (row, tactus_sm_timing_export_get_row (
                             export, export->source,
                             tactus_note_list_get_summary (chart->notes)->end_ticks, 0));
    }
  return row;
}

/* On one row, a negative stop must follow a positive one, however that one's beat is spelled. */
static void
sort_stops (GArray *stops)
{
  double beat = -INFINITY;

  TACTUS_SM_FOR_EACH_ENTRY (stop, stops)
  stop->beat = stop->row;
  tactus_sm_entries_sort (stops);
  TACTUS_SM_FOR_EACH_ENTRY (stop, stops)
  beat = stop->beat = tactus_span_is_empty (stop->text)
                          ? fmax (beat, tactus_sm_entry_new (stop->row, 0).beat)
                          : tactus_sm_entry_parse (TACTUS_SM_STOPS, stop->text).beat;
}

/* An .sm file spells a warp as a negative stop that is as long as the warp's beats would take. */
static void
turn_warps_into_stops (TactusSmLists *lists, const TactusSmOutput *output)
{
  GArray *stops = lists->entries[TACTUS_SM_STOPS];

  if (lists->entries[TACTUS_SM_WARPS]->len == 0
      || tactus_sm_output_holds_list (output, TACTUS_SM_WARPS))
    return;

  g_autoptr (TactusSmClock) clock = tactus_sm_clock_new (lists, output->dialect);
  const TactusSmChange *last = tactus_sm_clock_get_change (clock, INFINITY);

  TACTUS_SM_FOR_EACH_ENTRY (warp, lists->entries[TACTUS_SM_WARPS])
  {
    const TactusSmChange *first = tactus_sm_clock_get_change (clock, warp->row);

    for (const TactusSmChange *change = first; change->is_in_warp && change < last; change++)
      {
        TactusSmEntry stop = tactus_sm_entry_new (change->row, 0);

        /* A stop inside the warp would be set off against the negative one, so that ends there. */
        if (change == first || change->stop_s > 0)
          g_array_append_val (stops, stop);

        double *stop_s = &g_array_index (stops, TactusSmEntry, stops->len - 1).values[0];

        double n_rows = change[1].row - change->row;

        /* Rounding could leave a few microseconds of the warp, which are many beats if a far
         * faster tempo follows. The game ends the warp on the nearest row, so it is safe to stop
         * a little early. */
        if (change[1].bpm > change->bpm && (!change[1].is_in_warp || change[1].stop_s > 0))
          n_rows -= WARP_MARGIN_ROWS;
        *stop_s = round_to (*stop_s - n_rows * tactus_sm_get_row_s (change->bpm), 1e9);
      }
  }
  g_array_set_size (lists->entries[TACTUS_SM_WARPS], 0);
  sort_stops (stops);
}

/* Drops the spellings of the entry or the warp on that row, or else all that could be at fault.
 * Returns FALSE if none is left to drop. */
static gboolean
drop_spelling (const TactusSmTimingExport *export, TactusSmSpelling *spelling, double row,
               guint attempt)
{
  gint64 ticks = tactus_sm_row_map_get_ticks (export->rows, row);
  double first_row = fmin (row, tactus_sm_row_map_get_first_row (export->rows, ticks));
  double last_row = fmax (row, tactus_sm_row_map_get_row (export->rows, ticks));

  return (attempt < MAX_SPELLING_ATTEMPTS
          && tactus_sm_spelling_drop (spelling, first_row, last_row))
         || tactus_sm_spelling_drop (spelling, -INFINITY, INFINITY);
}

/* An edit can change what a spelling elsewhere means: a negative stop reaches further at a faster
 * tempo. So the result is checked against the plain lists. */
static void
restore_spelling (TactusSmTimingExport *export, const TactusSmOutput *output)
{
  g_autoptr (TactusSmSpelling) spelling = tactus_sm_spelling_new (
      export->chart != NULL ? export->chart->properties : output->song->properties);
  g_autoptr (TactusSmClock) plain = tactus_sm_clock_new (&export->lists, output->dialect);
  double last_row = find_last_row (export, output->song, plain), row;

  for (guint attempt = 1;; attempt++)
    {
      TactusSmLists spelled = tactus_sm_spelling_apply (spelling, &export->lists);

      turn_warps_into_stops (&spelled, output);

      g_autoptr (TactusSmClock) clock = tactus_sm_clock_new (&spelled, output->dialect);

      if (!tactus_sm_clock_find_difference (plain, clock, last_row, &row)
          || !drop_spelling (export, spelling, row, attempt))
        {
          tactus_sm_lists_clear (&export->lists);
          export->lists = spelled;
          return;
        }
      tactus_sm_lists_clear (&spelled);
    }
}

static void
drop_list (TactusSmTimingExport *export, TactusSmList list, GPtrArray *losses)
{
  guint n = 0;

  TACTUS_SM_FOR_EACH_ENTRY (entry, export->lists.entries[list])
  n += !tactus_sm_entry_is_default (list, entry);
  g_array_set_size (export->lists.entries[list], 0);
  if (list == TACTUS_SM_SCROLLS || list == TACTUS_SM_LABELS)
    tactus_tally_report_count (
        list == TACTUS_SM_SCROLLS ? TACTUS_TALLY_SPEED : TACTUS_TALLY_SECTION, n, losses);
  else if (n > 0)
    tactus_losses_add (
        losses,
        /* Translators: %s is the name of a tag in a StepMania file, such as COMBOS. */
        ngettext ("%u entry of #%s is left out, since only .ssc files have that tag",
                  "%u entries of #%s are left out, since only .ssc files have that tag", n),
        n, tactus_sm_list_get_info (list)->tag);
}

/* Counts the scroll speeds that land on the same row as the next one. */
static guint
count_brief_speeds (const TactusSmTimingExport *export, const TactusSong *song)
{
  double last_row = -1;
  guint n_brief = 0;

  TACTUS_FOR_EACH_NOTE (speed, tactus_song_get_speeds (song, export->chart))
    {
      double row = rint (get_event_row (export, export->source, speed));

      n_brief += row >= 0 && row == last_row;
      last_row = row;
    }
  return n_brief;
}

void
tactus_sm_timing_export_finish (TactusSmTimingExport *export, const TactusSmOutput *output)
{
  if (output->is_same_format)
    restore_spelling (export, output);
  else
    turn_warps_into_stops (&export->lists, output);
  for (TactusSmList list = TACTUS_SM_N_CLOCK_LISTS; list < TACTUS_SM_N_LISTS; list++)
    if (!tactus_sm_output_holds_list (output, list))
      drop_list (export, list, output->losses);
  if (tactus_sm_output_holds_list (output, TACTUS_SM_SCROLLS))
    tactus_tally_report_count (TACTUS_TALLY_BRIEF_SPEED, count_brief_speeds (export, output->song),
                               output->losses);
  export->clock = tactus_sm_clock_new (&export->lists, output->dialect);
}

void
tactus_sm_timing_export_free (TactusSmTimingExport *export)
{
  tactus_sm_lists_clear (&export->lists);
  g_clear_pointer (&export->clock, tactus_sm_clock_free);
  g_clear_pointer (&export->retimer, tactus_retimer_free);
  g_clear_pointer (&export->rows, tactus_sm_row_map_free);
  g_string_chunk_free (export->labels);
  g_free (export);
}
