/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/clock/clock-chart.h"

#include "formats/convert/importing.h"
#include "formats/convert/timed.h"

#include <math.h>

/* A hint is absent, or one of the roundings. */
#define N_SHARED_HINTS (TACTUS_CLOCK_N_ROUNDINGS + 1)

typedef struct
{
  TactusEvent event;
  double start_ms, end_ms;
  TactusClockPlacing placing;
} UnplacedEvent;

static void
clear_event (gpointer event)
{
  tactus_note_clear (&((UnplacedEvent *)event)->event);
}

TactusClockChart
tactus_clock_chart_new (TactusClockGame game)
{
  TactusClockChart chart = { .rules = { .game = game, .tempo_scales_speed = TRUE },
                             .notes = g_array_new (FALSE, FALSE, sizeof (TactusClockNote)),
                             .lines = g_array_new (FALSE, FALSE, sizeof (TactusClockLine)),
                             .events = g_array_new (FALSE, FALSE, sizeof (UnplacedEvent)) };

  g_array_set_clear_func (chart.events, clear_event);
  return chart;
}

void
tactus_clock_chart_clear (TactusClockChart *chart)
{
  g_array_unref (chart->notes);
  g_array_unref (chart->lines);
  g_array_unref (chart->events);
  g_clear_pointer (&chart->properties, tactus_properties_unref);
}

gboolean
tactus_clock_check_note_time (double time_ms, GError **error)
{
  if (fabs (time_ms) <= 1000 * TACTUS_MAX_TIME_S)
    return TRUE;
  if (fabs (time_ms) < G_MAXINT32)
    return tactus_import_check_time (time_ms / 1000, error);
  return tactus_clock_check_time (time_ms, error);
}

gboolean
tactus_clock_check_time (double time_ms, GError **error)
{
  if (fabs (time_ms) <= 1000 * TACTUS_MAX_TIME_S)
    return TRUE;
  tactus_import_check_time (time_ms / 1000, error);
  if (error != NULL && *error != NULL)
    (*error)->code = TACTUS_ERROR_INVALID;
  return FALSE;
}

void
tactus_clock_chart_take_event (TactusClockChart *chart, TactusEvent event, double start_ms,
                               double end_ms, TactusClockPlacing placing)
{
  UnplacedEvent unplaced = { event, start_ms, end_ms, placing };

  g_array_append_val (chart->events, unplaced);
}

gboolean
tactus_clock_chart_check_size (const TactusClockChart *chart, GError **error)
{
  gsize n_points = (gsize)chart->lines->len + chart->events->len;

  return (chart->notes->len <= TACTUS_MAX_NOTES && n_points <= TACTUS_MAX_IMPORTED_POINTS)
         || (tactus_import_check_notes (chart->notes->len, error)
             && tactus_import_check_points (n_points, error));
}

typedef struct
{
  gint64 start_ticks, end_ticks; /* Equal for what has no length. */
} Placed;

static Placed
place (const TactusTiming *timing, gint64 start_ticks, double start_ms, double end_ms)
{
  if (!(end_ms > start_ms))
    return (Placed){ start_ticks, start_ticks };

  Placed placed = { start_ticks, tactus_timed_place_ms (timing, end_ms) };

  /* Ends that the grid draws this close together could be rounded to the same millisecond. */
  if (end_ms - start_ms < 4
      && tactus_timing_get_time_us (timing, placed.end_ticks)
                 - tactus_timing_get_time_us (timing, start_ticks)
             < 1050)
    placed = (Placed){ tactus_timing_get_ticks (timing, start_ms / 1000),
                       tactus_timing_get_ticks (timing, end_ms / 1000) };
  return placed;
}

/* Notes with the same properties and hints are copies of one template, so they share memory. */
typedef struct
{
  const TactusProperties *properties;
  guint hints; /* The start's and the end's, as one number. */
  TactusNote note;
} Template;

static guint
hash_template (gconstpointer data)
{
  const Template *template = data;

  return g_direct_hash (template->properties) * 31 + template->hints;
}

static gboolean
are_templates_equal (gconstpointer first, gconstpointer second)
{
  const Template *a = first, *b = second;

  return a->properties == b->properties && a->hints == b->hints;
}

static void
free_template (gpointer template)
{
  tactus_note_clear (&((Template *)template)->note);
  g_free (template);
}

static void
set_hints (TactusNote *note, TactusClockGame game, TactusValue start, TactusValue end,
           TactusValue length)
{
  tactus_clock_set_note_file_value (note, game, "start", start);
  tactus_clock_set_note_file_value (note, game, "end", end);
  tactus_clock_set_note_file_value (note, game, "length_ms", length);
}

static TactusNote
make_note (const TactusClockChart *chart, const TactusTiming *timing, const TactusClockNote *timed,
           Placed placed, TactusClockRounding usual, GHashTable *shared)
{
  gboolean is_long = placed.end_ticks > placed.start_ticks;
  TactusValue start =
      tactus_clock_find_whole_hint (timing, placed.start_ticks, timed->start_ms, usual);
  TactusValue end =
      is_long ? tactus_clock_find_whole_hint (timing, placed.end_ticks, timed->end_ms, usual)
              : TACTUS_ABSENT;
  gboolean has_lost_end = !is_long && !isnan (timed->end_ms);
  TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, 0, 0);

  if (has_lost_end || start.type == TACTUS_VALUE_NUMBER || end.type == TACTUS_VALUE_NUMBER)
    {
      tactus_note_set_properties (&note, timed->properties);
      set_hints (&note, chart->rules.game, start, end,
                 has_lost_end ? TACTUS_NUMBER (timed->end_ms - timed->start_ms) : TACTUS_ABSENT);
    }
  else if (timed->properties != NULL || start.type != TACTUS_VALUE_ABSENT
           || end.type != TACTUS_VALUE_ABSENT)
    {
      Template key = { timed->properties,
                       tactus_clock_rounding_from_hint (start, TACTUS_CLOCK_N_ROUNDINGS)
                               * N_SHARED_HINTS
                           + tactus_clock_rounding_from_hint (end, TACTUS_CLOCK_N_ROUNDINGS),
                       note };
      Template *template = g_hash_table_lookup (shared, &key);

      if (template == NULL)
        {
          tactus_note_set_properties (&key.note, timed->properties);
          set_hints (&key.note, chart->rules.game, start, end, TACTUS_ABSENT);
          template = g_memdup2 (&key, sizeof key);
          g_hash_table_add (shared, template);
        }
      note = tactus_note_copy (&template->note);
    }
  note.ticks = placed.start_ticks;
  note.length_ticks = placed.end_ticks - placed.start_ticks;
  note.lane = (gint16)timed->lane;
  note.type = timed->is_mine ? TACTUS_NOTE_MINE : is_long ? TACTUS_NOTE_HOLD : TACTUS_NOTE_TAP;
  return note;
}

/* The chart remembers whether most of its notes were rounded down, as osu!'s editor does. So few
 * notes need a hint, and a note that is added to a chord gets the same number as the others. */
static GArray *
place_notes (TactusClockChart *chart, const TactusTiming *timing)
{
  const TactusClockNote *timed = (const TactusClockNote *)chart->notes->data;
  guint n_notes = chart->notes->len;
  g_autofree Placed *placed = g_new (Placed, n_notes);
  gint64 start_ticks = 0, votes_for_down = 0;

  for (guint i = 0; i < n_notes; i++)
    {
      if (i == 0 || timed[i].start_ms != timed[i - 1].start_ms)
        {
          start_ticks = tactus_timed_place_ms (timing, timed[i].start_ms);

          double late_us =
              (double)tactus_timing_get_time_us (timing, start_ticks) - 1000 * timed[i].start_ms;

          votes_for_down += (late_us >= 500) - (late_us < 0);
        }
      placed[i] =
          place (timing, start_ticks, timed[i].start_ms, timed[i].is_tap ? NAN : timed[i].end_ms);
    }

  TactusClockRounding usual =
      votes_for_down > 0 ? TACTUS_CLOCK_ROUND_DOWN : TACTUS_CLOCK_ROUND_NEAREST;
  g_autoptr (GHashTable) shared =
      g_hash_table_new_full (hash_template, are_templates_equal, free_template, NULL);
  GArray *notes = tactus_note_array_new ();

  if (usual != TACTUS_CLOCK_ROUND_NEAREST)
    tactus_clock_set_file_value (&chart->properties, chart->rules.game, "rounding",
                                 tactus_clock_rounding_to_hint (usual));
  g_array_set_size (notes, n_notes);
  for (guint i = 0; i < n_notes; i++)
    g_array_index (notes, TactusNote, i) =
        make_note (chart, timing, &timed[i], placed[i], usual, shared);
  return notes;
}

static TactusEvent
place_event (TactusClockGame game, const TactusTiming *timing, const UnplacedEvent *unplaced)
{
  TactusEvent event = tactus_note_copy (&unplaced->event);
  double start_ms = unplaced->start_ms, end_ms = unplaced->end_ms;

  if (unplaced->placing == TACTUS_CLOCK_IN_CHART_EXACTLY)
    {
      event.ticks = tactus_timing_get_ticks (timing, start_ms / 1000);
      tactus_clock_set_note_file_value (
          &event, game, "start",
          tactus_clock_find_exact_hint (timing, event.ticks, start_ms, FALSE));
      return event;
    }

  gint64 ticks = unplaced->placing == TACTUS_CLOCK_IN_CHART_OFF_GRID
                     ? tactus_timing_get_ticks (timing, start_ms / 1000)
                     : tactus_timed_place_ms (timing, start_ms);
  Placed placed = place (timing, ticks, start_ms, end_ms);
  gboolean is_long = placed.end_ticks > placed.start_ticks;

  event.ticks = placed.start_ticks;
  if (is_long)
    {
      event.length_ticks = placed.end_ticks - placed.start_ticks;
      event.type = TACTUS_NOTE_HOLD;
    }
  set_hints (
      &event, game,
      tactus_clock_find_whole_hint (timing, event.ticks, start_ms, TACTUS_CLOCK_ROUND_NEAREST),
      is_long ? tactus_clock_find_whole_hint (timing, placed.end_ticks, end_ms,
                                              TACTUS_CLOCK_ROUND_NEAREST)
              : TACTUS_ABSENT,
      !is_long && !isnan (end_ms) ? TACTUS_NUMBER (end_ms - start_ms) : TACTUS_ABSENT);
  return event;
}

static void
place_events (const TactusClockChart *chart, TactusSong *song, GArray *chart_events)
{
  g_autoptr (GArray) song_events = tactus_note_array_new ();
  g_autoptr (GArray) sections = tactus_note_array_new ();
  gint64 previous_ticks = G_MININT64, order = 0;

  for (guint i = 0; i < chart->events->len; i++)
    {
      const UnplacedEvent *unplaced = &g_array_index (chart->events, UnplacedEvent, i);
      TactusEvent event = place_event (chart->rules.game, song->timing, unplaced);

      /* Of two speeds at one time the later holds, and a track would sort them by value. */
      if (unplaced->placing == TACTUS_CLOCK_IN_CHART_EXACTLY)
        {
          order = event.ticks == previous_ticks ? order + 1 : 0;
          previous_ticks = event.ticks;
          if (order > 0)
            tactus_clock_set_note_file_value (&event, chart->rules.game, "order",
                                              TACTUS_INTEGER (order));
        }
      g_array_append_val (unplaced->placing == TACTUS_CLOCK_IN_SONG      ? song_events
                          : unplaced->placing == TACTUS_CLOCK_AS_SECTION ? sections
                                                                         : chart_events,
                          event);
    }
  tactus_note_list_replace (&song->events, tactus_note_list_new (song_events));
  tactus_note_list_replace (&song->sections, tactus_note_list_new (sections));
}

TactusChart *
tactus_clock_chart_finish (TactusClockChart *chart, TactusSong *song, const char *name, int lanes,
                           GPtrArray *losses, GError **error)
{
  g_autoptr (GArray) times_ms =
      g_array_sized_new (FALSE, FALSE, sizeof (double), 2 * chart->notes->len);
  g_autoptr (GArray) events = tactus_note_array_new ();

  for (guint i = 0; i < chart->notes->len; i++)
    {
      const TactusClockNote *note = &g_array_index (chart->notes, TactusClockNote, i);
      const double ends_ms[] = { note->start_ms, note->end_ms };

      g_array_append_vals (times_ms, ends_ms, note->end_ms > note->start_ms ? 2 : 1);
    }
  if (!tactus_clock_lines_read (&chart->rules, chart->lines, times_ms, song, events,
                                &chart->properties, losses, error))
    return NULL;
  place_events (chart, song, events);

  g_autoptr (GArray) notes = place_notes (chart, song->timing);
  TactusChart *result = tactus_import_add_chart (song, name, lanes, notes, losses, error);

  if (result == NULL)
    return NULL;
  tactus_note_list_replace (&result->events, tactus_note_list_new (events));
  tactus_properties_assign (&result->properties, chart->properties);
  return result;
}

static TactusClockNote
time_note (const TactusTiming *timing, const TactusFlatNote *flat, TactusClockRounding usual)
{
  const TactusNote *source = flat->source;
  const TactusProperties *file = tactus_clock_get_file_map (tactus_note_get_properties (source));
  gint64 end_ticks = tactus_note_get_end_ticks (source);
  TactusClockNote note = {
    .start_ms = tactus_clock_get_whole_ms (timing, source->ticks,
                                           tactus_properties_get (file, "start"), usual),
    .end_ms = NAN,
    .lane = flat->lane,
    .is_mine = flat->type == TACTUS_NOTE_MINE,
    .properties = tactus_note_get_properties (source),
    .source = source,
  };

  if (flat->type != TACTUS_NOTE_HOLD)
    return note;

  /* A slide that became a hold may have been cut short. */
  note.end_ms = flat->end == tactus_timed_get_ms (timing, end_ticks)
                    ? tactus_clock_get_whole_ms (timing, end_ticks,
                                                 tactus_properties_get (file, "end"), usual)
                    : (double)flat->end;
  if (note.end_ms <= note.start_ms)
    note.end_ms = note.start_ms + 1;
  return note;
}

void
tactus_clock_chart_fill (TactusClockChart *clock_chart, const TactusSong *song,
                         const TactusChart *chart, const TactusFlatTarget *target,
                         TactusTally *tally, GPtrArray *losses)
{
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  TactusClockRounding usual = tactus_clock_rounding_from_hint (
      tactus_properties_get (tactus_clock_get_file_map (chart->properties), "rounding"),
      TACTUS_CLOCK_ROUND_NEAREST);
  const char *game = tactus_clock_get_game_name (clock_chart->rules.game);
  g_autoptr (GArray) flat = tactus_flatten_chart (song, chart, NULL, target, tally);
  double first_ms = NAN, last_ms = NAN;

  for (guint i = 0; i < flat->len; i++)
    {
      TactusClockNote note = time_note (timing, &g_array_index (flat, TactusFlatNote, i), usual);

      first_ms = fmin (first_ms, note.start_ms);
      last_ms = fmax (last_ms, fmax (note.start_ms, note.end_ms));
      /* A hold of no length goes back only to the game that it came from. */
      if (isnan (note.end_ms) && note.properties != NULL)
        {
          double length_ms = tactus_properties_get_number (
              tactus_properties_get_map (note.properties, game), "file/length_ms", NAN);

          if (length_ms >= -2000 * TACTUS_MAX_TIME_S && length_ms <= 1)
            note.end_ms = note.start_ms + length_ms;
        }
      g_array_append_val (clock_chart->notes, note);
    }
  g_array_unref (clock_chart->lines);
  clock_chart->lines =
      tactus_clock_lines_write (&clock_chart->rules, song, chart, first_ms, last_ms, losses);
}

static gint64
get_order (const TactusClockEvent *event)
{
  return tactus_properties_get_integer (
      tactus_clock_get_file_map (tactus_note_get_properties (event->event)), "order", 0);
}

static int
compare_events (gconstpointer first, gconstpointer second)
{
  const TactusClockEvent *a = first, *b = second;

  if (a->time_ms != b->time_ms)
    return a->time_ms < b->time_ms ? -1 : 1;
  return (get_order (a) > get_order (b)) - (get_order (a) < get_order (b));
}

static void
add_events (GArray *array, const TactusNoteList *events, const TactusTiming *timing,
            const char *kind)
{
  TACTUS_FOR_EACH_NOTE (event, events)
    if (tactus_event_is_kind (event, kind))
      {
        TactusClockEvent timed = { tactus_timing_get_time_s (timing, event->ticks) * 1000, event,
                                   timing };

        g_array_append_val (array, timed);
      }
}

GArray *
tactus_clock_list_events (const TactusSong *song, const TactusChart *chart, const char *kind)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (TactusClockEvent));

  add_events (events, song->events, song->timing, kind);
  add_events (events, chart->events, tactus_song_get_timing (song, chart), kind);
  g_array_sort (events, compare_events);
  return events;
}
