/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/fnf/fnf-notes.h"

#include "formats/convert/importing.h"
#include "formats/convert/timed.h"
#include "model/grid.h"

#include <glib/gi18n.h>
#include <math.h>

#define LATE TACTUS_FNF_FILE ("late_ms")
#define LONGER TACTUS_FNF_FILE ("longer_ms")
/* The length that a file gives a note that is too short to be a hold. */
#define TAP_LENGTH TACTUS_FNF_FILE ("tap_length_ms")
#define ORDER TACTUS_FNF_FILE ("order")
#define MIN_HOLD_MS 2.0
/* Editors have stored times in single precision and with few decimals. */
#define ON_GRID_S 50e-6

/* The game writes numbers with 15 significant digits, which hides the errors of rounding. */
static double
round_as_game (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (fabs (value - round (value)) < 1e-8)
    return round (value) + 0.0;
  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", value), NULL);
}

static double
get_plain_ms (const TactusFnfClock *clock, gint64 ticks)
{
  return round_as_game ((tactus_timing_get_time_s (clock->timing, ticks) - clock->start_s) * 1000);
}

gboolean
tactus_fnf_is_usable_ms (const TactusFnfClock *clock, double time_ms)
{
  return fabs (clock->start_s + time_ms / 1000) < TACTUS_MAX_TIME_S - 1;
}

static gint64
find_ticks (const TactusFnfClock *clock, double time_ms)
{
  double time_s = clock->start_s + time_ms / 1000;
  gint64 ticks = tactus_timing_get_ticks (clock->timing, time_s);
  gint64 line_ticks = tactus_grid_snap (clock->timing, ticks, TACTUS_MAX_DIVISION);

  if (time_ms == floor (time_ms) && clock->start_s * 1000 == floor (clock->start_s * 1000))
    return tactus_timed_place_ms (clock->timing, time_ms + clock->start_s * 1000);
  return fabs (tactus_timing_get_time_s (clock->timing, line_ticks) - time_s) < ON_GRID_S
             ? line_ticks
             : ticks;
}

static void
keep_difference (TactusProperties **properties, const char *path, double difference)
{
  if (difference != 0)
    tactus_properties_set (properties, path, TACTUS_NUMBER (difference));
}

/* A difference is under a millisecond or under a tick. A larger one has lost its meaning. */
static double
get_difference (const TactusFnfClock *clock, gint64 ticks, const TactusProperties *properties,
                const char *path)
{
  double difference = tactus_properties_get_number (properties, path, 0);
  double tick_ms =
      60000 / (tactus_timing_get_bpm_at (clock->timing, ticks) * TACTUS_TICKS_PER_BEAT);

  return fabs (difference) <= 2 * (1 + tick_ms) ? difference : 0;
}

gint64
tactus_fnf_place (const TactusFnfClock *clock, double time_ms, TactusProperties **properties)
{
  gint64 ticks = find_ticks (clock, time_ms);

  keep_difference (properties, LATE, time_ms - get_plain_ms (clock, ticks));
  return ticks;
}

double
tactus_fnf_get_ms (const TactusFnfClock *clock, gint64 ticks, const TactusProperties *properties)
{
  return get_plain_ms (clock, ticks) + get_difference (clock, ticks, properties, LATE);
}

void
tactus_fnf_input_clear (TactusFnfInput *input)
{
  g_free (input->first_stray);
}

void
tactus_fnf_add_stray (TactusFnfInput *input, const char *format, ...)
{
  va_list arguments;

  if (input->n_strays++ > 0)
    return;
  va_start (arguments, format);
  input->first_stray = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

void
tactus_fnf_report_strays (const TactusFnfInput *input, GPtrArray *losses)
{
  if (input->n_strays > 0)
    tactus_losses_add (
        losses,
        /* Translators: %s is a place in a JSON file, such as “notes[3]”. */
        ngettext ("%u note or event cannot be read and is left out: %s",
                  "%u notes or events cannot be read and are left out. The first is %s",
                  input->n_strays),
        input->n_strays, input->first_stray);
}

gboolean
tactus_fnf_is_usable_note (const TactusFnfClock *clock, const TactusFnfNote *note)
{
  return tactus_fnf_is_usable_ms (clock, note->time_ms)
         && tactus_fnf_is_usable_ms (clock, note->time_ms + fmax (note->length_ms, 0))
         && note->data >= 0 && note->data < TACTUS_MAX_LANES && note->data == floor (note->data);
}

/* The file has the player's lanes first, and the editor the opponent's. This converts both ways. */
static int
swap_sides (int lane, int keys)
{
  return lane < 2 * keys ? (lane + keys) % (2 * keys) : lane;
}

static double
get_plain_length_ms (const TactusFnfClock *clock, const TactusNote *note)
{
  return round_as_game (get_plain_ms (clock, tactus_note_get_end_ticks (note))
                        - get_plain_ms (clock, note->ticks));
}

gboolean
tactus_fnf_add_note (TactusFnfInput *input, const TactusFnfNote *note, int keys,
                     const TactusProperties *properties, GArray *notes, GError **error)
{
  g_autoptr (TactusProperties) kept = tactus_properties_ref (properties);
  gint64 ticks = tactus_fnf_place (&input->clock, note->time_ms, &kept);
  gint64 end_ticks = note->length_ms >= MIN_HOLD_MS
                         ? find_ticks (&input->clock, note->time_ms + note->length_ms)
                         : ticks;
  TactusNote added = tactus_import_make_note (ticks, end_ticks, swap_sides ((int)note->data, keys));

  if (added.type == TACTUS_NOTE_HOLD)
    keep_difference (&kept, LONGER, note->length_ms - get_plain_length_ms (&input->clock, &added));
  else
    keep_difference (&kept, TAP_LENGTH, note->length_ms);
  tactus_note_set_properties (&added, kept);
  tactus_note_set_tag (&added, note->kind);
  g_array_append_val (notes, added);
  return tactus_import_check_notes (++input->n_notes, error);
}

/* Any tag is the name of a kind of note. The game plays one that it does not know as a plain note.
 */
static gboolean
keeps_tag (const TactusNote *note)
{
  return TRUE;
}

int
tactus_fnf_get_keys (const TactusChart *chart)
{
  gint64 keys =
      tactus_properties_get_integer (chart->properties, TACTUS_FNF_FILE ("keys"), TACTUS_FNF_KEYS);

  return (int)CLAMP (keys, 1, TACTUS_MAX_LANES / 2);
}

GArray *
tactus_fnf_list_notes (const TactusSong *song, const TactusChart *chart, GPtrArray *losses)
{
  /* Some mods have more lanes, so a chart that came from the game keeps those that it has. */
  gboolean is_from_game =
      tactus_properties_get_text (song->properties, TACTUS_FNF_SOURCE, NULL) != NULL;
  const TactusFlatTarget target = { TACTUS_KEEPS_OVERLAPS | TACTUS_KEEPS_TOUCHING,
                                    is_from_game ? 0 : 2 * TACTUS_FNF_KEYS, keeps_tag };
  g_auto (TactusTally) tally = { 0 };
  GArray *notes = tactus_flatten_chart (song, chart, NULL, &target, &tally);

  if (chart->lanes > tactus_fnf_get_keys (chart) && !is_from_game)
    /* Translators: %s is the name of a difficulty. */
    tactus_losses_add_remark (losses, _ ("The first four lanes of “%s” are sung by the opponent"),
                              chart->name);
  tactus_tally_report (&tally, song, chart, losses);
  return notes;
}

TactusFnfNote
tactus_fnf_convert_note (const TactusFnfClock *clock, const TactusChart *chart,
                         const TactusFlatNote *note)
{
  const TactusNote *source = note->source;
  const TactusProperties *properties = tactus_note_get_properties (source);
  int keys = tactus_fnf_get_keys (chart);
  TactusFnfNote converted = { tactus_fnf_get_ms (clock, source->ticks, properties),
                              tactus_properties_get_number (properties, TAP_LENGTH, 0),
                              chart->lanes > keys ? swap_sides (note->lane, keys) : note->lane,
                              tactus_note_get_tag (source) };

  /* A slide may have been cut short on its way to a hold. */
  if (note->type == TACTUS_NOTE_HOLD && source->type == TACTUS_NOTE_SLIDE)
    converted.length_ms = (double)(note->end - note->start);
  else if (note->type == TACTUS_NOTE_HOLD)
    converted.length_ms = get_plain_length_ms (clock, source)
                          + get_difference (clock, source->ticks, properties, LONGER);
  return converted;
}

TactusFnfEventList
tactus_fnf_event_list_new (void)
{
  return (TactusFnfEventList){ tactus_note_array_new (),
                               g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL) };
}

void
tactus_fnf_event_list_clear (TactusFnfEventList *list)
{
  g_array_unref (list->events);
  g_hash_table_unref (list->counts);
}

void
tactus_fnf_event_list_add (TactusFnfEventList *list, const TactusFnfClock *clock, const char *kind,
                           double time_ms, const TactusProperties *properties)
{
  g_autoptr (TactusProperties) kept = tactus_properties_ref (properties);
  gint64 ticks = tactus_fnf_place (clock, time_ms, &kept);
  guint n_earlier = GPOINTER_TO_UINT (g_hash_table_lookup (list->counts, &ticks));
  TactusEvent event = tactus_event_new (kind, ticks, 0, NULL);

  if (n_earlier > 0)
    tactus_properties_set (&kept, ORDER, TACTUS_INTEGER (n_earlier));
  g_hash_table_insert (list->counts, g_memdup2 (&ticks, sizeof ticks),
                       GUINT_TO_POINTER (n_earlier + 1));
  tactus_note_set_properties (&event, kept);
  g_array_append_val (list->events, event);
}

static int
compare_events (gconstpointer first, gconstpointer second)
{
  const TactusEvent *a = *(const TactusEvent *const *)first,
                    *b = *(const TactusEvent *const *)second;
  gint64 a_order = tactus_properties_get_integer (tactus_note_get_properties (a), ORDER, 0);
  gint64 b_order = tactus_properties_get_integer (tactus_note_get_properties (b), ORDER, 0);

  if (a->ticks != b->ticks)
    return a->ticks < b->ticks ? -1 : 1;
  return (a_order > b_order) - (a_order < b_order);
}

GPtrArray *
tactus_fnf_list_events (const TactusNoteList *track, const char *kind)
{
  GPtrArray *events = g_ptr_array_new ();

  TACTUS_FOR_EACH_NOTE (event, track)
    if (tactus_event_is_kind (event, kind))
      g_ptr_array_add (events, (gpointer)event);
  g_ptr_array_sort (events, compare_events);
  return events;
}

void
tactus_fnf_report_events (const TactusSong *song, const TactusChart *chart, const char *kind,
                          GPtrArray *losses)
{
  guint n = 0;

  TACTUS_FOR_EACH_TRACK (slot, song)
    {
      if (slot.track == TACTUS_TRACK_EVENTS
          && (chart == NULL || slot.chart == NULL || slot.chart == chart))
        TACTUS_FOR_EACH_NOTE (event, *slot.list)
          n += tactus_event_is_kind (event, kind);
    }
  if (n > 0)
    tactus_losses_add (
        losses,
        /* Translators: %u is a number of events. */
        ngettext ("%u event that only the game’s other chart format has is left out",
                  "%u events that only the game’s other chart format has are left out", n),
        n);
}

void
tactus_fnf_report_note_data (guint n_notes, GPtrArray *losses)
{
  if (n_notes > 0)
    tactus_losses_add (losses,
                       /* Translators: %u is a number of notes. */
                       ngettext ("%u note loses values that only the game’s other chart format has",
                                 "%u notes lose values that only the game’s other chart format has",
                                 n_notes),
                       n_notes);
}

TactusRetimer *
tactus_fnf_make_retimer (const TactusTiming *timing, int resolution)
{
  const TactusRetimeTarget target = { .resolution = resolution, .has_offset = TRUE };
  g_autoptr (GArray) points = tactus_timing_dup_points (timing);
  gboolean fits = TRUE;

  for (guint i = 0; i < points->len; i++)
    {
      const TactusTimingPoint *point = &g_array_index (points, TactusTimingPoint, i);

      fits &= point->kind != TACTUS_TIMING_STOP
              && point->ticks % (TACTUS_TICKS_PER_BEAT / resolution) == 0;
    }
  if (fits)
    return NULL;

  g_autoptr (TactusSong) song = tactus_song_new ();

  tactus_song_take_timing (song, tactus_timing_ref (timing));
  return tactus_retimer_new (song, NULL, &target, NULL, NULL);
}
