/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/steps.h"
#include "formats/sekai/sus-headers.h"
#include "formats/sekai/sus-writer.h"
#include "formats/text/append.h"
#include "model/grid.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_TEMPO_IDS (TACTUS_SUS_BASE * TACTUS_SUS_BASE - 1)
#define MOVED_S 100e-6
#define FILE_MAP "sekai/file"

static gboolean
is_on_division (const TactusBar *bar, gint64 ticks, double division)
{
  double length = (double)(bar->end_ticks - bar->start_ticks);
  double since = (double)(ticks - bar->start_ticks), index = round (since * division / length);

  return division >= 1 && division <= (double)TACTUS_MAX_FILE_BYTES && index < division
         && round (length * index / division) == since;
}

/* The division of its bar that a position came with, or 0. Where the position has since been moved
 * along the grid, it is that division with the grid's. */
static guint
get_division (const TactusBar *bar, gint64 ticks, const TactusProperties *file)
{
  double division = (double)tactus_properties_get_integer (file, "division", 0);

  if (is_on_division (bar, ticks, division))
    return (guint)division;
  division *= TACTUS_MAX_DIVISION;
  return is_on_division (bar, ticks, division)
                 && !tactus_sus_is_usual_position (ticks - bar->start_ticks)
             ? (guint)division
             : 0;
}

/* Whether the format holds the timing as it is. It has no stops and nothing before its first bar,
 * and the game rounds whatever is between its ticks. */
static gboolean
is_writable (const TactusTiming *timing, const TactusChart *chart)
{
  guint n_stops, n_tempos, n_runs;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (timing, TACTUS_TIMING_TEMPO, &n_tempos);
  const TactusBarRun *runs = tactus_timing_get_bar_runs (timing, &n_runs);

  tactus_timing_get_points (timing, TACTUS_TIMING_STOP, &n_stops);
  if (n_stops > 0 || tempos[0].ticks != 0 || runs[0].ticks != 0
      || tactus_note_list_get_summary (chart->notes)->start_ticks < 0)
    return FALSE;
  for (guint i = 1; i < n_runs; i++)
    {
      TactusBar before = tactus_grid_get_bar_at (timing, runs[i].ticks - 1);

      if ((runs[i].ticks - before.start_ticks) % (before.beats * before.beat_ticks)
              % TACTUS_SUS_STEP_TICKS
          != 0)
        return FALSE;
    }
  for (guint i = 1; i < n_tempos; i++)
    {
      TactusBar bar = tactus_grid_get_bar_at (timing, tempos[i].ticks);
      const TactusProperties *file = tactus_properties_get_map (tempos[i].properties, FILE_MAP);

      if (!tactus_sus_is_usual_position (tempos[i].ticks - bar.start_ticks)
          && get_division (&bar, tempos[i].ticks, file) == 0)
        return FALSE;
    }
  return TRUE;
}

gboolean
tactus_sus_choose_timing (TactusSusWriter *writer, GPtrArray *losses, GError **error)
{
  static const TactusRetimeTarget target = { TACTUS_SUS_TICKS_PER_BEAT, .has_offset = TRUE,
                                             .has_every_division = TRUE };

  writer->timing = tactus_song_get_timing (writer->song, writer->chart);
  if (is_writable (writer->timing, writer->chart))
    return TRUE;
  writer->retimer = tactus_retimer_new (writer->song, writer->chart, &target, losses, error);
  if (writer->retimer != NULL)
    writer->timing = tactus_retimer_get_timing (writer->retimer);
  return writer->retimer != NULL;
}

gboolean
tactus_sus_place_pair (const TactusSusWriter *writer, TactusSusPair *pair, gint64 ticks,
                       const TactusProperties *file)
{
  const TactusTiming *source = tactus_song_get_timing (writer->song, writer->chart);
  gint64 placed = ticks;

  pair->division = 0;
  if (writer->retimer != NULL)
    placed = tactus_retimer_place (writer->retimer, source, ticks);
  else if (ticks >= 0)
    {
      TactusBar bar = tactus_grid_get_bar_at (source, ticks);
      gint64 since_ticks = ticks - bar.start_ticks;

      pair->division = get_division (&bar, ticks, file);
      if (pair->division == 0 && !tactus_sus_is_usual_position (since_ticks))
        placed = MIN (bar.start_ticks
                          + tactus_steps_round_down (since_ticks + TACTUS_SUS_STEP_TICKS / 2,
                                                     TACTUS_SUS_STEP_TICKS),
                      bar.end_ticks);
    }
  pair->position = (double)placed;
  return fabs (tactus_timing_get_time_s (writer->timing, placed)
               - tactus_timing_get_time_s (source, ticks))
         <= MOVED_S;
}

static void
write_bar_length (TactusSusWriter *writer, const TactusBar *bar, double beats)
{
  tactus_sus_start_line (writer, bar->number - 1, "02");
  tactus_text_append_number (writer->out, beats);
  g_string_append_c (writer->out, '\n');
}

/* Writes the line of a meter, as the file had it. */
static void
write_meter (TactusSusWriter *writer, const TactusBar *bar)
{
  guint n_meters,
      n_to = tactus_timing_count_points_to (writer->timing, TACTUS_TIMING_METER, bar->start_ticks);
  const TactusTimingPoint *meters =
      tactus_timing_get_points (writer->timing, TACTUS_TIMING_METER, &n_meters);
  const TactusProperties *file =
      tactus_properties_get_map (n_to > 0 ? meters[n_to - 1].properties : NULL, FILE_MAP);
  const TactusProperties *overridden = tactus_properties_get_list (file, "overridden");
  gint64 length_ticks = bar->end_ticks - bar->start_ticks;
  double beats = tactus_properties_get_number (file, "beats", 0);

  for (guint i = 0; i < tactus_properties_get_length (overridden); i++)
    {
      TactusValue earlier = tactus_properties_get_item (overridden, i)->value;

      if (tactus_sus_get_bar_ticks (tactus_sus_get_number (earlier)) > 0)
        write_bar_length (writer, bar, tactus_sus_get_number (earlier));
    }
  write_bar_length (writer, bar,
                    tactus_sus_get_bar_ticks (beats) == length_ticks
                        ? beats
                        : tactus_ticks_to_beats (length_ticks));
}

static gboolean
write_bar_lengths (TactusSusWriter *writer, GError **error)
{
  guint n_runs;
  const TactusBarRun *runs = tactus_timing_get_bar_runs (writer->timing, &n_runs);

  for (guint i = 0; i < n_runs; i++)
    {
      TactusBar first = tactus_grid_get_bar_at (writer->timing, runs[i].ticks);
      TactusBar last =
          i + 1 < n_runs ? tactus_grid_get_bar_at (writer->timing, runs[i + 1].ticks - 1) : first;
      gint64 first_ticks = first.end_ticks - first.start_ticks;
      gint64 last_ticks = last.end_ticks - last.start_ticks;

      if (tactus_sus_get_bar_ticks (tactus_ticks_to_beats (first_ticks)) != first_ticks
          || tactus_sus_get_bar_ticks (tactus_ticks_to_beats (last_ticks)) != last_ticks)
        {
          g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT,
                       _ ("A bar’s length is outside the limit of 1/40320 to 65,535 beats"));
          return FALSE;
        }
      write_meter (writer, &first);
      /* The next meter cuts this bar short. */
      if (last_ticks != first_ticks)
        write_bar_length (writer, &last, tactus_ticks_to_beats (last_ticks));
    }
  return TRUE;
}

/* `ids` maps each tempo so far to its number. The game wants those in upper case. */
static gboolean
add_tempo (TactusSusWriter *writer, GHashTable *ids, TactusSusPair *pair, double bpm,
           GError **error)
{
  int id = GPOINTER_TO_INT (g_hash_table_lookup (ids, &bpm));

  if (id == 0)
    {
      id = (int)g_hash_table_size (ids) + 1;
      if (id > MAX_TEMPO_IDS)
        {
          g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                       _ ("This format holds at most 1,295 different tempos"));
          return FALSE;
        }
      g_hash_table_insert (ids, g_memdup2 (&bpm, sizeof bpm), GINT_TO_POINTER (id));
      g_string_append_printf (writer->out, "#BPM%c%c:",
                              g_ascii_toupper (tactus_sus_format_digit (id / TACTUS_SUS_BASE)),
                              g_ascii_toupper (tactus_sus_format_digit (id % TACTUS_SUS_BASE)));
      tactus_text_append_number (writer->out, bpm);
      g_string_append_c (writer->out, '\n');
    }
  pair->type = (guint8)(id / TACTUS_SUS_BASE);
  pair->width = (guint8)(id % TACTUS_SUS_BASE);
  g_array_append_val (writer->pairs, *pair);
  pair->order++;
  return TRUE;
}

static gboolean
is_tempo (double bpm)
{
  return fabs (bpm) >= TACTUS_MIN_BPM && fabs (bpm) <= TACTUS_MAX_BPM;
}

static gboolean
write_tempos (TactusSusWriter *writer, GError **error)
{
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (writer->timing, TACTUS_TIMING_TEMPO, &n_tempos);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_double_hash, g_double_equal, g_free, NULL);

  for (const TactusTimingPoint *tempo = tempos; tempo < tempos + n_tempos; tempo++)
    {
      const TactusProperties *file = tactus_properties_get_map (tempo->properties, FILE_MAP);
      const TactusProperties *overridden = tactus_properties_get_list (file, "overridden");
      TactusBar bar = tactus_grid_get_bar_at (writer->timing, tempo->ticks);
      TactusSusPair pair = writer->plain;

      if (tempo->ticks == 0 && tempo->bpm == TACTUS_SUS_DEFAULT_BPM
          && tactus_properties_get_boolean (file, "implied", FALSE))
        continue;
      pair.position = (double)tempo->ticks;
      pair.division = get_division (&bar, tempo->ticks, file);
      pair.kind = TACTUS_SUS_TIMING;
      pair.lane = TACTUS_SUS_TEMPO;
      for (guint i = 0; i < tactus_properties_get_length (overridden); i++)
        {
          double bpm = tactus_sus_get_number (tactus_properties_get_item (overridden, i)->value);

          if (is_tempo (bpm) && !add_tempo (writer, ids, &pair, bpm, error))
            return FALSE;
        }

      double negative_bpm = tactus_properties_get_number (file, "negative_bpm", 0);
      gboolean is_stand_in = tactus_properties_get_number (file, "stand_in_bpm", 0) == tempo->bpm;

      if (!add_tempo (writer, ids, &pair,
                      is_stand_in && is_tempo (negative_bpm) ? negative_bpm : tempo->bpm, error))
        return FALSE;
    }
  return TRUE;
}

/* The value of a #TIL or #VOLUME line. */
typedef struct
{
  GString *entries;
  guint n_last_commas;
} List;

/* Appends `bar'tick:value` to the list. */
static void
append_entry (const TactusSusWriter *writer, List *whole, gint64 ticks, double value,
              const TactusProperties *file)
{
  TactusBar bar = tactus_grid_get_bar_at (writer->timing, ticks);
  gint64 bars_back = tactus_properties_get_integer (file, "bars_back", 0);
  const char *spelling = tactus_properties_get_text (file, "spelling", "");
  TactusSpan rest = tactus_span_of_string (spelling);
  GString *list = whole->entries;

  whole->n_last_commas += tactus_properties_get_boolean (file, "last_comma", FALSE);
  if (bars_back != 0 && bars_back > -1000 && bars_back < bar.number)
    bar = tactus_grid_get_bar (writer->timing, bar.number - bars_back);
  if (list->len > 0)
    g_string_append (list, tactus_properties_get_boolean (file, "tight", FALSE) ? "," : ", ");
  g_string_append_printf (list, "%" G_GINT64_FORMAT "'", bar.number - 1);
  tactus_text_append_rounded (
      list, tactus_ticks_to_beats (ticks - bar.start_ticks) * (double)writer->ticks_per_beat, 0);
  g_string_append_c (list, ':');
  if (tactus_span_to_number_or (tactus_span_cut (&rest, ':'), NAN) == value
      && strpbrk (spelling, ",\"\n\r") == NULL)
    g_string_append (list, spelling);
  else
    tactus_text_append_number (list, value);
}

/* The event's position in the timing that is written. */
static gint64
place_event (const TactusSusWriter *writer, const TactusEvent *event)
{
  if (writer->retimer == NULL)
    return event->ticks;
  return tactus_retimer_place (writer->retimer,
                               tactus_song_get_timing (writer->song, writer->chart), event->ticks);
}

static void
append_event (const TactusSusWriter *writer, List *list, const TactusEvent *event, double value)
{
  const TactusProperties *file =
      tactus_properties_get_map (tactus_note_get_properties (event), FILE_MAP);
  const TactusProperties *overridden = tactus_properties_get_list (file, "overridden");
  gint64 ticks = MAX (place_event (writer, event), 0);

  for (guint i = 0; i < tactus_properties_get_length (overridden); i++)
    {
      TactusValue item = tactus_properties_get_item (overridden, i)->value;
      const TactusProperties *earlier = item.type == TACTUS_VALUE_MAP ? item.items : NULL;

      if (isfinite (tactus_properties_get_number (earlier, "value", NAN)))
        append_entry (writer, list, ticks, tactus_properties_get_number (earlier, "value", 1),
                      earlier);
    }
  append_entry (writer, list, ticks, isfinite (value) ? value : 1, file);
}

static void
free_list (gpointer list)
{
  g_string_free (((List *)list)->entries, TRUE);
  g_free (list);
}

/* The entries of a speed group, in a tree from each group's id to a List. */
static List *
get_list (GTree *lists, const char *speed_group)
{
  List *list = g_tree_lookup (lists, speed_group);

  if (list == NULL)
    {
      list = g_new0 (List, 1);
      list->entries = g_string_new (NULL);
      g_tree_insert (lists, (gpointer)speed_group, list);
    }
  return list;
}

static void
append_speeds (TactusSusWriter *writer, List *list, const TactusNoteList *speeds)
{
  double last_tick = -1;

  TACTUS_FOR_EACH_NOTE (speed, speeds)
    {
      /* The file has only whole ticks of its own, and of two speeds on one the later holds. */
      double tick =
          round (tactus_ticks_to_beats (place_event (writer, speed)) * writer->ticks_per_beat);

      if (tick >= 0 && tick == last_tick)
        tactus_tally_add (&writer->tally, TACTUS_TALLY_BRIEF_SPEED, NULL);
      last_tick = tick;
      append_event (writer, list, speed, tactus_speed_get_factor (speed));
    }
}

static void
append_volumes (const TactusSusWriter *writer, List *list, const TactusNoteList *events)
{
  TACTUS_FOR_EACH_NOTE (event, events)
    if (tactus_event_is_kind (event, TACTUS_SUS_VOLUME))
      append_event (writer, list, event,
                    tactus_properties_get_number (tactus_event_get_fields (event), "volume", 1));
}

static void
write_list (GString *out, const char *name, const char *id, const List *list)
{
  g_string_append_printf (out, "#%s%s: \"%s", name, id, list->entries->str);
  for (guint i = 0; i < list->n_last_commas; i++)
    g_string_append (out, ", ");
  g_string_append (out, "\"\n");
}

static gboolean
write_speed_group (gpointer speed_group, gpointer list, gpointer out)
{
  if (((List *)list)->entries->len > 0 || !g_str_equal (speed_group, TACTUS_SUS_NO_GROUP))
    write_list (out, "TIL", speed_group, list);
  return FALSE;
}

static int
compare_groups (gconstpointer first, gconstpointer second, gpointer user_data)
{
  return g_ascii_strcasecmp (first, second);
}

/* Every group that a note names gets a line, even an empty one, since some readers need that. */
static void
write_lists (TactusSusWriter *writer)
{
  g_autoptr (GTree) lists = g_tree_new_full (compare_groups, NULL, NULL, free_list);
  g_autoptr (GString) volume_entries = g_string_new (NULL);
  List volumes = { volume_entries };
  const char *main_group = writer->plain.speed_group;

  append_speeds (writer, get_list (lists, main_group),
                 tactus_song_get_speeds (writer->song, writer->chart));
  for (guint i = 0; writer->group_ids[i] != NULL; i++)
    if (!g_str_equal (writer->group_ids[i], main_group))
      append_speeds (writer, get_list (lists, writer->group_ids[i]),
                     tactus_scroll_groups_get (writer->chart->scroll_groups, i)->speeds);
  append_volumes (writer, &volumes, writer->song->events);
  append_volumes (writer, &volumes, writer->chart->events);
  for (guint i = 0; i < writer->pairs->len; i++)
    if (g_array_index (writer->pairs, TactusSusPair, i).speed_group != main_group)
      get_list (lists, g_array_index (writer->pairs, TactusSusPair, i).speed_group);
  g_tree_foreach (lists, write_speed_group, writer->out);
  if (volume_entries->len > 0)
    write_list (writer->out, "VOLUME", "", &volumes);
  /* The reader takes the first group that is named for the main one. */
  g_string_append_printf (writer->out, "#HISPEED %s\n", main_group);
  if (g_str_equal (main_group, TACTUS_SUS_FIRST_GROUP)
      && !tactus_sus_headers_have_other (writer->chart, "#MEASUREHS"))
    g_string_append (writer->out, "#MEASUREHS " TACTUS_SUS_FIRST_GROUP "\n");
}

gboolean
tactus_sus_write_timing (TactusSusWriter *writer, GError **error)
{
  write_lists (writer);
  return write_bar_lengths (writer, error) && write_tempos (writer, error);
}
