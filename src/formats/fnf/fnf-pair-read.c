/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/importing.h"
#include "formats/convert/steps.h"
#include "formats/fnf/fnf-files.h"
#include "formats/fnf/fnf-notes.h"
#include "formats/fnf/fnf-pair.h"
#include "formats/text/encoding.h"
#include "formats/text/span.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

typedef struct
{
  TactusFnfInput input;
  TactusSong *song;
  /* What has not been taken out of the two files yet. */
  TactusProperties *chart, *metadata;
  GPtrArray *losses;
} Reader;

static void
clear_reader (Reader *reader)
{
  tactus_fnf_input_clear (&reader->input);
  tactus_song_unref (reader->song);
  tactus_properties_unref (reader->chart);
  tactus_properties_unref (reader->metadata);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

static gboolean
load_metadata (Reader *reader, const TactusReadOptions *options, GError **error)
{
  const TactusSiblings *siblings = &options->siblings;
  g_autofree char *name =
      tactus_fnf_dup_metadata_name (options->file_name != NULL ? options->file_name : "song");
  g_autofree char *shown = g_filename_display_name (name);
  g_autoptr (GBytes) content =
      siblings->read != NULL ? siblings->read (name, siblings->user_data) : NULL;

  if (content == NULL)
    {
      tactus_properties_set (&reader->song->properties, TACTUS_FNF_LACKS_METADATA,
                             TACTUS_BOOLEAN (TRUE));
      tactus_losses_add_remark (
          /* Translators: %s is a file's name. */
          reader->losses, _ ("“%s” is not beside the chart, so the title and tempo are not known"),
          shown);
      return TRUE;
    }

  g_autoptr (GBytes) text = tactus_text_decode (content, NULL, error);

  if (text != NULL && tactus_fnf_parse (text, &reader->metadata, error))
    return TRUE;
  g_prefix_error (error, "%s: ", shown);
  return FALSE;
}

typedef struct
{
  double time_ms;
  const TactusProperties *members;
} TimeChange;

/* The usable time changes in order. The game moves one before time 0 up to 0. */
static GArray *
list_time_changes (Reader *reader, const TactusProperties *list)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (TimeChange));

  for (guint i = 0; i < tactus_properties_get_length (list); i++)
    {
      TactusValue item = tactus_fnf_get_item (list, i);
      TimeChange change = { NAN, item.type == TACTUS_VALUE_MAP ? item.items : NULL };
      double bpm = tactus_properties_get_number (change.members, "bpm", 0);

      change.time_ms = tactus_properties_get_number (change.members, "t", NAN);
      if (tactus_fnf_is_usable_ms (&reader->input.clock, change.time_ms) && bpm >= TACTUS_MIN_BPM
          && bpm <= TACTUS_MAX_BPM)
        g_array_append_val (changes, change);
    }
  tactus_tally_report_count (TACTUS_TALLY_UNUSABLE_TEMPO,
                             tactus_properties_get_length (list) - changes->len, reader->losses);
  g_array_sort (changes, tactus_steps_compare_doubles);
  return changes;
}

static TactusTimingPoint
get_meter (const TactusProperties *change, gint64 ticks)
{
  gint64 beats = tactus_properties_get_integer (change, "n", 4),
         unit = tactus_properties_get_integer (change, "d", 4);
  TactusTimingPoint meter =
      TACTUS_METER_POINT (ticks, (int)CLAMP (beats, 0, G_MAXINT), (int)CLAMP (unit, 0, G_MAXINT));

  return tactus_timing_point_validate (&meter, NULL) ? meter : TACTUS_METER_POINT (ticks, 4, 4);
}

/* Adds a tempo for each time change, and a meter where that changes. `owned` gets the points'
 * properties. */
static void
add_points (const GArray *changes, GArray *points, GPtrArray *owned)
{
  TactusTimingPoint tempo = { 0 }, meter = { 0 };
  double tempo_ms = 0;

  for (guint i = 0; i < changes->len; i++)
    {
      const TimeChange *change = &g_array_index (changes, TimeChange, i);
      double time_ms = fmax (change->time_ms, 0);
      gint64 ticks = 0;
      TactusProperties *properties = NULL;

      if (i > 0)
        {
          ticks = tempo.ticks
                  + tactus_ticks_from_beats (fmax (time_ms - tempo_ms, 0) * tempo.bpm / 60000);

          /* A change that was rounded to a millisecond from a step goes back onto that step. */
          gint64 step_ticks =
              tactus_steps_round_down (ticks + TACTUS_FNF_STEP_TICKS / 2, TACTUS_FNF_STEP_TICKS);

          if (step_ticks > tempo.ticks
              && fabs (tactus_ticks_to_beats (step_ticks - ticks)) * 60000 / tempo.bpm < 1)
            ticks = step_ticks;
          time_ms = tempo_ms + tactus_ticks_to_beats (ticks - tempo.ticks) * 60000 / tempo.bpm;
        }
      tempo_ms = time_ms;
      tempo = TACTUS_TEMPO_POINT (ticks, tactus_properties_get_number (change->members, "bpm", 0));
      tactus_properties_set (&properties, TACTUS_FNF_TIME_CHANGE, TACTUS_MAP (change->members));
      tempo.properties = properties;
      g_ptr_array_add (owned, properties);
      g_array_append_val (points, tempo);

      TactusTimingPoint next = get_meter (change->members, ticks);

      if (next.beats != meter.beats || next.unit != meter.unit)
        g_array_append_val (points, next);
      meter = next;
    }
}

static gboolean
read_timing (Reader *reader, GError **error)
{
  TactusSong *song = reader->song;
  g_autoptr (TactusProperties) list =
      tactus_properties_ref (tactus_properties_get_list (reader->metadata, "timeChanges"));
  double instrumental_ms =
      tactus_properties_get_number (reader->metadata, "offsets/instrumental", 0);

  if (!tactus_import_check_points (reader->input.n_points += tactus_properties_get_length (list),
                                   error)
      || !tactus_import_check_time (instrumental_ms / 1000, error))
    return FALSE;
  reader->input.clock.start_s = -instrumental_ms / 1000;

  g_autoptr (GArray) changes = list_time_changes (reader, list);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  g_autoptr (GPtrArray) owned =
      g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_properties_unref);
  double beat_0_ms =
      changes->len > 0 ? fmax (g_array_index (changes, TimeChange, 0).time_ms, 0) : 0;
  gint64 offset_us = tactus_us_from_s ((beat_0_ms - instrumental_ms) / 1000);

  add_points (changes, points, owned);
  if (changes->len == 0 && reader->metadata != NULL)
    tactus_import_report_no_tempo (TACTUS_FNF_DEFAULT_BPM, reader->losses);

  TactusTiming *timing = changes->len == 0
                             ? tactus_timing_new_steady (TACTUS_FNF_DEFAULT_BPM, offset_us)
                             : tactus_timing_new (offset_us, (TactusTimingPoint *)points->data,
                                                  points->len, NULL, error);

  if (timing == NULL)
    return FALSE;
  tactus_song_take_timing (song, timing);
  reader->input.clock = (TactusFnfClock){ timing, tactus_us_to_s (offset_us) - beat_0_ms / 1000 };
  if (beat_0_ms != 0)
    tactus_properties_set (&song->properties, TACTUS_FNF_BEAT_0_MS, TACTUS_NUMBER (beat_0_ms));
  tactus_properties_set (&reader->metadata, "timeChanges", TACTUS_ABSENT);
  return TRUE;
}

/* The members that the names do not cover, as a note's or event's properties. A member that is null
 * or an empty list says nothing. */
static TactusProperties *
keep_other_members (const TactusProperties *members, const char *const *names)
{
  g_auto (TactusPropertiesBuilder) builder = { 0 };
  TactusProperties *properties = NULL;

  for (guint i = 0; i < tactus_properties_get_length (members); i++)
    {
      const TactusProperty *member = tactus_properties_get_item (members, i);

      if (!g_strv_contains (names, member->name) && member->value.type != TACTUS_VALUE_NULL
          && !(member->value.type == TACTUS_VALUE_LIST && member->value.items == NULL))
        tactus_properties_builder_add (&builder, member->name, member->value);
    }

  g_autoptr (TactusProperties) others = tactus_properties_builder_finish (&builder);

  if (others != NULL)
    tactus_properties_set (&properties, TACTUS_FNF_OTHER, TACTUS_MAP (others));
  return properties;
}

static const TactusProperties *
get_object_item (const TactusProperties *list, guint index)
{
  TactusValue item = tactus_fnf_get_item (list, index);

  return item.type == TACTUS_VALUE_MAP ? item.items : NULL;
}

/* An event's value may be any JSON, so the charter edits it as JSON text. */
static char *
format_value (TactusValue value)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  if (value.type == TACTUS_VALUE_ABSENT || value.type == TACTUS_VALUE_NULL)
    return NULL;
  tactus_json_write_value (&writer, NULL, value);
  return g_strchomp (tactus_json_writer_finish (&writer));
}

static void
read_preview (Reader *reader, TactusFnfEventList *events)
{
  double start_ms = tactus_properties_get_number (reader->metadata, "playData/previewStart", 0);

  /* Newer versions of the game give a fraction of the song's length, which is kept as it is. */
  if (start_ms <= 1 || start_ms / 1000 > TACTUS_MAX_AUDIO_S)
    return;
  /* The writer makes the end follow the start, so both stay in the metadata as well. */
  tactus_fnf_event_list_add (events, &(TactusFnfClock){ reader->song->timing, 0 },
                             TACTUS_EVENT_PREVIEW, start_ms, NULL);
}

static gboolean
read_events (Reader *reader, GError **error)
{
  static const char *const names[] = { "t", "e", "v", NULL };
  const TactusProperties *list = tactus_properties_get_list (reader->chart, "events");
  g_auto (TactusFnfEventList) events = tactus_fnf_event_list_new ();

  if (!tactus_import_check_points (reader->input.n_points += tactus_properties_get_length (list),
                                   error))
    return FALSE;
  for (guint i = 0; i < tactus_properties_get_length (list); i++)
    {
      const TactusProperties *members = get_object_item (list, i);
      double time_ms = tactus_properties_get_number (members, "t", NAN);
      const char *name = tactus_properties_get_text (members, "e", NULL);

      if (name == NULL || !tactus_fnf_is_usable_ms (&reader->input.clock, time_ms))
        {
          tactus_fnf_add_stray (&reader->input, "events[%u]", i);
          continue;
        }

      g_autoptr (TactusProperties) properties = keep_other_members (members, names);
      g_autofree char *value = format_value (tactus_properties_get (members, "v"));

      tactus_properties_set (&properties, "fields/name", TACTUS_TEXT (name));
      tactus_fnf_set_text (&properties, "fields/value", value);
      tactus_fnf_event_list_add (&events, &reader->input.clock, TACTUS_FNF_SONG_EVENT, time_ms,
                                 properties);
    }
  read_preview (reader, &events);
  tactus_note_list_replace (&reader->song->events, tactus_note_list_new (events.events));
  tactus_properties_set (&reader->chart, "events", TACTUS_ABSENT);
  return TRUE;
}

static gboolean
read_difficulty (Reader *reader, const TactusProperty *difficulty, GError **error)
{
  static const char *const names[] = { "t", "d", "l", "k", NULL };
  const TactusProperties *list = difficulty->value.items;
  g_autoptr (GArray) notes = tactus_note_array_new ();
  int lanes = 2 * TACTUS_FNF_KEYS;

  if (!tactus_import_check_notes (reader->input.n_notes + tactus_properties_get_length (list),
                                  error))
    return FALSE;
  for (guint i = 0; i < tactus_properties_get_length (list); i++)
    {
      const TactusProperties *members = get_object_item (list, i);
      const char *kind = tactus_properties_get_text (members, "k", "");
      TactusFnfNote note = { tactus_properties_get_number (members, "t", NAN),
                             tactus_properties_get_number (members, "l", 0),
                             tactus_properties_get_number (members, "d", NAN),
                             *kind != '\0' ? kind : NULL };
      g_autoptr (TactusProperties) properties = keep_other_members (members, names);

      if (!tactus_fnf_is_usable_note (&reader->input.clock, &note))
        tactus_fnf_add_stray (&reader->input, "notes.%.100s[%u]", difficulty->name, i);
      else if (tactus_fnf_add_note (&reader->input, &note, TACTUS_FNF_KEYS, properties, notes,
                                    error))
        lanes = MAX (lanes, (int)note.data + 1);
      else
        return FALSE;
    }
  return tactus_import_add_chart (reader->song, difficulty->name, lanes, notes, reader->losses,
                                  error)
         != NULL;
}

/* Adds the difficulties that the metadata lists in that order, and then the others. `charts` gets
 * each by its name. */
static gboolean
read_difficulties (Reader *reader, GHashTable *charts, GError **error)
{
  const TactusProperties *all = tactus_properties_get_map (reader->chart, "notes");
  const TactusProperties *listed =
      tactus_properties_get_list (reader->metadata, "playData/difficulties");
  guint n_listed = tactus_properties_get_length (listed),
        n_all = tactus_properties_get_length (all);
  g_autoptr (GHashTable) unread = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (TactusPropertiesBuilder) without_notes = { 0 };

  if (!tactus_import_check_charts (MAX (n_listed, n_all), error))
    return FALSE;
  for (guint i = 0; i < n_all; i++)
    if (tactus_fnf_get_item (all, i).type == TACTUS_VALUE_LIST)
      g_hash_table_insert (unread, (char *)tactus_properties_get_item (all, i)->name,
                           (gpointer)tactus_properties_get_item (all, i));
    else
      tactus_fnf_add_stray (&reader->input, "notes.%.100s",
                            tactus_properties_get_item (all, i)->name);
  for (guint i = 0; i < n_listed + n_all; i++)
    {
      TactusValue name = i < n_listed
                             ? tactus_fnf_get_item (listed, i)
                             : TACTUS_TEXT (tactus_properties_get_item (all, i - n_listed)->name);
      const TactusProperty *difficulty =
          name.type == TACTUS_VALUE_TEXT ? g_hash_table_lookup (unread, name.text) : NULL;

      if (difficulty == NULL && i < n_listed)
        tactus_properties_builder_add (&without_notes, NULL, name);
      if (difficulty == NULL)
        continue;
      g_hash_table_remove (unread, name.text);
      if (!read_difficulty (reader, difficulty, error))
        return FALSE;

      TactusChart *chart = tactus_song_get_chart (reader->song, reader->song->charts->len - 1);

      g_hash_table_insert (charts, chart->name, chart);
      if (i >= n_listed && reader->metadata != NULL)
        tactus_properties_set (&chart->properties, TACTUS_FNF_IS_UNLISTED, TACTUS_BOOLEAN (TRUE));
    }

  g_autoptr (TactusProperties) rest = tactus_properties_builder_finish (&without_notes);

  tactus_properties_set (&reader->metadata, "playData/difficulties",
                         rest != NULL ? TACTUS_LIST (rest) : TACTUS_ABSENT);
  tactus_properties_set (&reader->chart, "notes", TACTUS_ABSENT);
  return TRUE;
}

/* Takes each chart's number out of a map by difficulty. Returns a table from chart to number. */
static GHashTable *
take_numbers (TactusProperties **object, const char *path, GHashTable *charts)
{
  const TactusProperties *map = tactus_properties_get_map (*object, path);
  GHashTable *numbers = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_auto (TactusPropertiesBuilder) builder = { 0 };

  for (guint i = 0; i < tactus_properties_get_length (map); i++)
    {
      const TactusProperty *member = tactus_properties_get_item (map, i);
      TactusChart *chart = g_hash_table_lookup (charts, member->name);
      double number = tactus_fnf_to_number (member->value);

      if (chart != NULL && !isnan (number))
        g_hash_table_insert (numbers, chart, g_memdup2 (&number, sizeof number));
      else
        tactus_properties_builder_add (&builder, member->name, member->value);
    }

  g_autoptr (TactusProperties) rest = tactus_properties_builder_finish (&builder);

  if (map != NULL)
    tactus_properties_set (object, path, rest != NULL ? TACTUS_MAP (rest) : TACTUS_ABSENT);
  return numbers;
}

static void
read_chart_values (Reader *reader, GHashTable *charts)
{
  double usual_speed = tactus_properties_get_number (reader->chart, "scrollSpeed/default", 1);
  g_autoptr (GHashTable) speeds = take_numbers (&reader->chart, "scrollSpeed", charts);
  g_autoptr (GHashTable) ratings = take_numbers (&reader->metadata, "playData/ratings", charts);
  g_autofree char *charter = tactus_fnf_take_text (&reader->metadata, "charter");

  tactus_fnf_set_text (&reader->song->properties, TACTUS_FNF_CHARTER, charter);
  for (guint i = 0; i < reader->song->charts->len; i++)
    {
      TactusChart *chart = tactus_song_get_chart (reader->song, i);
      const double *speed = g_hash_table_lookup (speeds, chart),
                   *rating = g_hash_table_lookup (ratings, chart);

      tactus_span_store_author (tactus_span_of_string (charter), &chart->author);
      chart->level = rating != NULL ? *rating : 0;
      tactus_properties_set (&chart->properties, TACTUS_FNF_SCROLL_SPEED,
                             TACTUS_NUMBER (speed != NULL ? *speed : usual_speed));
      if (speed == NULL)
        tactus_properties_set (&chart->properties, TACTUS_FNF_LACKS_SPEED, TACTUS_BOOLEAN (TRUE));
      if (rating == NULL)
        tactus_properties_set (&chart->properties, TACTUS_FNF_IS_UNRATED, TACTUS_BOOLEAN (TRUE));
    }
}

static void
read_song_values (Reader *reader, const TactusReadOptions *options)
{
  TactusSong *song = reader->song;
  g_autofree char *title = tactus_fnf_take_text (&reader->metadata, "songName");
  g_autofree char *artist = tactus_fnf_take_text (&reader->metadata, "artist");
  g_autofree char *album = tactus_fnf_take_text (&reader->metadata, "playData/album");

  tactus_song_set_text (&song->title, title != NULL ? title : "");
  tactus_song_set_text (&song->artist, artist != NULL ? artist : "");
  tactus_properties_set (&song->properties, TACTUS_FNF_SOURCE, TACTUS_TEXT (TACTUS_FNF_PAIR));
  tactus_fnf_set_text (&song->properties, TACTUS_FNF_VALUE ("album"), album);
  if (!tactus_properties_get_boolean (song->properties, TACTUS_FNF_LACKS_METADATA, FALSE))
    tactus_fnf_read_cast (&reader->metadata, TACTUS_FNF_PAIR_CAST, song);
  tactus_fnf_find_audio (
      song, tactus_properties_get_text (reader->metadata, "playData/characters/instrumental", ""),
      options);
  if (reader->metadata != NULL)
    tactus_properties_set (&song->properties, TACTUS_FNF_OTHER, TACTUS_MAP (reader->metadata));
  if (reader->chart != NULL)
    tactus_properties_set (&song->properties, TACTUS_FNF_CHART_MEMBERS, TACTUS_MAP (reader->chart));
}

static gboolean
check_chart (const TactusProperties *chart, GError **error)
{
  if (tactus_properties_get (chart, "notes").type == TACTUS_VALUE_MAP)
    return TRUE;
  if (tactus_properties_get (chart, "timeChanges").type != TACTUS_VALUE_ABSENT)
    g_set_error (
        error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
        _ ("This is a song’s metadata. Open the file beside it that has “chart” in its name"));
  else
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 _ ("“notes” must be an object with a list for each difficulty"));
  return FALSE;
}

TactusSong *
tactus_fnf_read_pair (GBytes *content, const TactusReadOptions *options, GPtrArray *losses,
                      GError **error)
{
  g_auto (Reader) reader = { .song = tactus_song_new (), .losses = losses };
  g_autoptr (GHashTable) charts = g_hash_table_new (g_str_hash, g_str_equal);

  if (!tactus_fnf_parse (content, &reader.chart, error) || !check_chart (reader.chart, error)
      || !load_metadata (&reader, options, error) || !read_timing (&reader, error)
      || !read_events (&reader, error) || !read_difficulties (&reader, charts, error))
    return NULL;
  /* The game falls back on this difficulty, so a song with no notes yet starts with it. */
  if (reader.song->charts->len == 0)
    {
      TactusChart *chart =
          tactus_song_take_chart (reader.song, tactus_chart_new ("normal", 2 * TACTUS_FNF_KEYS));

      g_hash_table_insert (charts, chart->name, chart);
    }
  read_chart_values (&reader, charts);
  read_song_values (&reader, options);
  tactus_fnf_report_strays (&reader.input, losses);
  return tactus_song_ref (reader.song);
}
