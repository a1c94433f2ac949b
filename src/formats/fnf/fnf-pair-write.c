/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/game-fit.h"
#include "formats/convert/steps.h"
#include "formats/fnf/fnf-files.h"
#include "formats/fnf/fnf-notes.h"
#include "formats/fnf/fnf-pair.h"
#include "formats/json/json-parser.h"
#include "model/grid.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* The oldest versions of the two files that have all the members that are written here. */
#define CHART_VERSION "2.0.0"
#define METADATA_VERSION "2.2.2"
#define DEFAULT_PREVIEW_MS 15000
/* A time change stays as the file had it while its tempo point is this close to that time. */
#define SAME_CHANGE_MS 1.01

/* The time in the audio that the files call 0. A song from the game keeps beat 0 where it was. Any
 * other starts on the last bar line before its audio and notes, so that it keeps its grid. */
static double
find_start_s (const TactusSong *song)
{
  const TactusTiming *timing = song->timing;
  double start_s = 0;

  if (tactus_fnf_is_from (song, TACTUS_FNF_PAIR))
    return tactus_us_to_s (tactus_timing_get_offset_us (timing))
           - tactus_properties_get_number (song->properties, TACTUS_FNF_BEAT_0_MS, 0) / 1000;
  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);

      if (tactus_note_list_get_length (chart->notes) > 0)
        start_s = fmin (start_s, tactus_timing_get_time_s (
                                     tactus_song_get_timing (song, chart),
                                     tactus_note_list_get_summary (chart->notes)->start_ticks));
    }

  gint64 ticks =
      tactus_grid_get_bar_at (timing, tactus_timing_get_ticks (timing, start_s)).start_ticks;

  return fmin (tactus_timing_get_time_s (timing, MIN (ticks, 0)), start_s);
}

/* The game's name for each chart. Its own are in lower case. */
static GStrv
list_difficulties (const TactusSong *song)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GStrv names = g_new0 (char *, song->charts->len + 1);

  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);
      gboolean is_from_game = tactus_properties_get_map (chart->properties, "fnf") != NULL
                              && tactus_fnf_is_from (song, TACTUS_FNF_PAIR);
      g_autofree char *wanted =
          is_from_game ? g_strdup (chart->name) : tactus_fnf_dup_id (chart->name);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, wanted));

      names[i] = g_strdup (wanted);
      while (g_hash_table_contains (counts, names[i]))
        {
          g_free (names[i]);
          names[i] = g_strdup_printf ("%s-%u", wanted, ++count);
        }
      g_hash_table_insert (counts, g_strdup (names[i]), GUINT_TO_POINTER (1));
      g_hash_table_insert (counts, g_steal_pointer (&wanted), GUINT_TO_POINTER (MAX (count, 1)));
    }
  return names;
}

static gboolean
has_flag (const TactusChart *chart, const char *path)
{
  return tactus_properties_get_boolean (chart->properties, path, FALSE);
}

/* A map by difficulty: each chart's number that is not NAN, and the `rest` of the file's members.
 */
static TactusProperties *
make_number_map (char **names, const double *numbers, const TactusProperties *rest)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (TactusPropertiesBuilder) builder = { 0 };

  for (guint i = 0; names[i] != NULL; i++)
    if (!isnan (numbers[i]) && g_hash_table_add (taken, names[i]))
      tactus_properties_builder_add (&builder, names[i], tactus_fnf_from_number (numbers[i]));
  for (guint i = 0; i < tactus_properties_get_length (rest); i++)
    if (!g_hash_table_contains (taken, tactus_properties_get_item (rest, i)->name))
      tactus_properties_builder_add (&builder, tactus_properties_get_item (rest, i)->name,
                                     tactus_fnf_get_item (rest, i));
  return tactus_properties_builder_finish (&builder);
}

static void
write_scroll_speeds (TactusJsonWriter *writer, const TactusSong *song, char **names,
                     const TactusProperties *members)
{
  double usual = tactus_properties_get_number (members, "scrollSpeed/default", 1);
  g_autofree double *speeds = g_new (double, song->charts->len);

  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);

      speeds[i] = tactus_properties_get_number (chart->properties, TACTUS_FNF_SCROLL_SPEED, 1);
      if (speeds[i] == usual && has_flag (chart, TACTUS_FNF_LACKS_SPEED))
        speeds[i] = NAN;
    }

  g_autoptr (TactusProperties) map =
      make_number_map (names, speeds, tactus_properties_get_map (members, "scrollSpeed"));

  tactus_json_write_value (writer, "scrollSpeed", TACTUS_MAP (map));
}

/* Text that is not JSON is taken for a string. */
static void
write_event_value (TactusJsonWriter *writer, const char *text)
{
  g_autofree char *wrapped = g_strconcat ("[", text, "]", NULL);
  g_autoptr (TactusProperties) parsed = tactus_json_parse (wrapped, strlen (wrapped), NULL, NULL);
  const TactusProperties *list = parsed != NULL ? tactus_fnf_get_item (parsed, 0).items : NULL;

  if (*text != '\0')
    tactus_json_write_value (writer, "v",
                             tactus_properties_get_length (list) == 1
                                 ? tactus_fnf_get_item (list, 0)
                                 : TACTUS_TEXT (text));
}

static void
begin_event (TactusJsonWriter *writer, double time_ms, const char *name)
{
  tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
  tactus_json_write_number (writer, "t", time_ms);
  tactus_json_write_string (writer, "e", name);
}

static void
write_song_events (TactusJsonWriter *writer, const TactusFnfClock *clock,
                   const TactusNoteList *track)
{
  static const char *const written[] = { "t", "e", "v", NULL };
  g_autoptr (GPtrArray) events = tactus_fnf_list_events (track, TACTUS_FNF_SONG_EVENT);

  for (guint i = 0; i < events->len; i++)
    {
      const TactusEvent *event = events->pdata[i];
      const TactusProperties *properties = tactus_note_get_properties (event);

      begin_event (writer, tactus_fnf_get_ms (clock, event->ticks, properties),
                   tactus_properties_get_text (properties, "fields/name", ""));
      write_event_value (writer, tactus_properties_get_text (properties, "fields/value", ""));
      tactus_fnf_write_members (writer, tactus_properties_get_map (properties, TACTUS_FNF_OTHER),
                                written);
      tactus_json_end_object (writer);
    }
}

/* A legacy chart turns the camera by its sections. Here all difficulties share one camera, which
 * follows the first chart's. */
static void
write_camera_events (TactusJsonWriter *writer, const TactusSong *song, double start_s,
                     GPtrArray *losses)
{
  const TactusChart *chart = tactus_song_get_chart (song, 0);
  const TactusFnfClock clock = { tactus_song_get_timing (song, chart), start_s };
  g_autoptr (GPtrArray) events = tactus_fnf_list_events (chart->events, TACTUS_FNF_SECTION);
  int focus = -1;

  for (guint i = 0; i < events->len; i++)
    {
      const TactusEvent *event = events->pdata[i];
      const TactusProperties *fields = tactus_event_get_fields (event);
      /* The game numbers the player 0, the opponent 1 and the girlfriend 2. */
      int character = tactus_properties_get_boolean (fields, "gfSection", FALSE)
                          ? 2
                          : !tactus_properties_get_boolean (fields, "mustHitSection", FALSE);

      if (character == focus)
        continue;
      focus = character;
      begin_event (writer, tactus_fnf_get_ms (&clock, event->ticks, NULL), "FocusCamera");
      tactus_json_begin_object (writer, "v", TACTUS_JSON_INLINE);
      tactus_json_write_integer (writer, "char", focus);
      tactus_json_end_object (writer);
      tactus_json_end_object (writer);
    }
  if (events->len > 0)
    tactus_losses_add (losses,
                       _ ("Of the section settings, only the first difficulty’s camera is kept"));
}

static void
write_notes (TactusJsonWriter *writer, const TactusSong *song, const TactusChart *chart,
             double start_s, GPtrArray *losses)
{
  static const char *const written[] = { "t", "d", "l", "k", NULL };
  const TactusFnfClock clock = { tactus_song_get_timing (song, chart), start_s };
  g_autoptr (GArray) notes = tactus_fnf_list_notes (song, chart, losses);
  guint n_with_extras = 0;

  for (guint i = 0; i < notes->len; i++)
    {
      const TactusFlatNote *flat = &g_array_index (notes, TactusFlatNote, i);
      const TactusProperties *properties = tactus_note_get_properties (flat->source);
      TactusFnfNote note = tactus_fnf_convert_note (&clock, chart, flat);

      tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
      tactus_json_write_number (writer, "t", note.time_ms);
      tactus_json_write_number (writer, "d", note.data);
      if (note.length_ms != 0)
        tactus_json_write_number (writer, "l", note.length_ms);
      if (note.kind != NULL)
        tactus_json_write_string (writer, "k", note.kind);
      tactus_fnf_write_members (writer, tactus_properties_get_map (properties, TACTUS_FNF_OTHER),
                                written);
      tactus_json_end_object (writer);
      n_with_extras += tactus_properties_get_list (properties, TACTUS_FNF_OTHER) != NULL;
    }
  tactus_fnf_report_note_data (n_with_extras, losses);
}

/* The preview's start in the audio, or NAN if the song has none. */
static double
find_preview_ms (const TactusSong *song)
{
  TACTUS_FOR_EACH_TRACK (slot, song)
    {
      const TactusEvent *event = slot.track == TACTUS_TRACK_EVENTS
                                     ? tactus_events_find_kind (*slot.list, TACTUS_EVENT_PREVIEW)
                                     : NULL;

      if (event != NULL)
        return fmax (0, round (tactus_fnf_get_ms (
                            &(TactusFnfClock){ tactus_song_get_timing (song, slot.chart), 0 },
                            event->ticks, tactus_note_get_properties (event))));
    }
  return NAN;
}

static gboolean
counts_preview_in_fractions (const TactusProperties *metadata)
{
  double end = tactus_properties_get_number (metadata, "playData/previewEnd", DEFAULT_PREVIEW_MS);

  return end > 0 && end <= 1;
}

static void
report_losses (const TactusSong *song, const TactusWriteOptions *options, GPtrArray *losses)
{
  gboolean is_same_format = tactus_fnf_is_from (song, TACTUS_FNF_PAIR);
  guint n_stops;

  tactus_timing_get_points (song->timing, TACTUS_TIMING_STOP, &n_stops);
  tactus_tally_report_count (TACTUS_TALLY_STOP, n_stops, losses);
  tactus_flatten_report_song (song, NULL, tactus_fnf_keeps_stems (song) ? TACTUS_KEEPS_STEMS : 0,
                              losses);
  tactus_flatten_report_details (song, NULL, TACTUS_DETAIL_JACKET, losses);
  tactus_fnf_report_events (song, NULL, TACTUS_FNF_PSYCH_EVENT, losses);
  if (!is_same_format)
    tactus_fnf_report_other_data (tactus_song_get_chart (song, 0)->properties, losses);
  if (is_same_format && !isnan (find_preview_ms (song))
      && counts_preview_in_fractions (
          tactus_properties_get_map (song->properties, TACTUS_FNF_OTHER)))
    tactus_losses_add (losses, _ ("The preview point is left out, since this file gives it as a "
                                  "part of the song’s length"));

  g_autoptr (GBytes) metadata =
      options->writes_companion ? NULL : tactus_fnf_write_metadata (song, TRUE);

  if (metadata != NULL)
    tactus_losses_add (
        losses, _ ("The title and the tempo belong in the metadata file, which is not written"));
}

/* Returns NAN for no rating. A chart that was read from a pair of files keeps what it had. */
static double
choose_rating (const TactusSong *song, const TactusChart *chart, GPtrArray *losses)
{
  if (chart->level == 0 && has_flag (chart, TACTUS_FNF_IS_UNRATED))
    return NAN;
  if (tactus_fnf_is_from (song, TACTUS_FNF_PAIR)
      && tactus_properties_get_map (chart->properties, "fnf") != NULL)
    return round (chart->level);
  return round (tactus_choose_level (song, chart, 1, losses));
}

GBytes *
tactus_fnf_write_chart (const TactusSong *song, const TactusWriteOptions *options,
                        GPtrArray *losses, GError **error)
{
  static const char *const written[] = { "version", "scrollSpeed", "events", "notes", NULL };
  const TactusProperties *members =
      tactus_properties_get_map (song->properties, TACTUS_FNF_CHART_MEMBERS);
  g_auto (TactusJsonWriter) writer = { 0 };
  g_auto (GStrv) names = list_difficulties (song);
  double start_s = find_start_s (song);

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_LINES);
  tactus_json_write_string (&writer, "version",
                            tactus_properties_get_text (members, "version", CHART_VERSION));
  write_scroll_speeds (&writer, song, names, members);
  tactus_json_begin_array (&writer, "events", TACTUS_JSON_LINES);
  write_camera_events (&writer, song, start_s, losses);
  write_song_events (&writer, &(TactusFnfClock){ song->timing, start_s }, song->events);
  for (guint i = 0; i < song->charts->len; i++)
    write_song_events (
        &writer,
        &(TactusFnfClock){ tactus_song_get_timing (song, tactus_song_get_chart (song, i)),
                           start_s },
        tactus_song_get_chart (song, i)->events);
  tactus_json_end_array (&writer);
  tactus_json_begin_object (&writer, "notes", TACTUS_JSON_LINES);
  for (guint i = 0; i < song->charts->len; i++)
    {
      tactus_json_begin_array (&writer, names[i], TACTUS_JSON_LINES);
      write_notes (&writer, song, tactus_song_get_chart (song, i), start_s, losses);
      tactus_json_end_array (&writer);
    }
  tactus_json_end_object (&writer);
  tactus_fnf_write_members (&writer, members, written);
  if (!tactus_fnf_is_from (song, TACTUS_FNF_PAIR))
    tactus_json_write_string (&writer, "generatedBy", "Tactus");
  tactus_json_end_object (&writer);
  report_losses (song, options, losses);
  /* The ratings go in the metadata file, whose writer has no list of losses. */
  for (guint i = 0; options->writes_companion && i < song->charts->len; i++)
    choose_rating (song, tactus_song_get_chart (song, i), losses);
  return tactus_fnf_finish (&writer, error);
}

/* Sets a member unless it already has that value, or is absent and the value is its default. */
static void
update_number (TactusProperties **object, const char *path, double value, double usual,
               double tolerance)
{
  if (!(fabs (tactus_properties_get_number (*object, path, usual) - value) <= tolerance))
    tactus_properties_set (object, path, tactus_fnf_from_number (value));
}

static void
write_time_change (TactusJsonWriter *writer, const TactusFnfClock *clock, gint64 ticks,
                   gint64 first_ticks)
{
  guint n_tempos,
      n_passed = tactus_timing_count_points_to (clock->timing, TACTUS_TIMING_TEMPO, ticks);
  const TactusTimingPoint *tempo = &tactus_timing_get_points (clock->timing, TACTUS_TIMING_TEMPO,
                                                              &n_tempos)[MAX (n_passed, 1) - 1];
  TactusBar bar = tactus_grid_get_bar_at (clock->timing, ticks);
  g_autoptr (TactusProperties) change = tactus_properties_ref (
      tempo->ticks == ticks ? tactus_properties_get_map (tempo->properties, TACTUS_FNF_TIME_CHANGE)
                            : NULL);
  double time_ms = fmax (tactus_fnf_get_ms (clock, ticks, NULL), 0);

  /* The game counts a negative time as 0, and works out the beat `b` again. */
  if (change == NULL
      || fabs (fmax (tactus_properties_get_number (change, "t", 0), 0) - time_ms) > SAME_CHANGE_MS)
    {
      tactus_properties_set (&change, "t", tactus_fnf_from_number (time_ms));
      tactus_properties_set (&change, "b",
                             tactus_fnf_from_number (tactus_ticks_to_beats (ticks - first_ticks)));
    }
  update_number (&change, "bpm", tempo->bpm, NAN, 0);
  update_number (&change, "n", bar.beats, 4, 0);
  update_number (&change, "d", bar.unit, 4, 0);
  if (tactus_properties_get (change, "bt").type == TACTUS_VALUE_ABSENT && tempo->properties == NULL)
    {
      g_autoptr (TactusProperties) steps =
          TACTUS_PROPERTIES_NEW ({ NULL, TACTUS_INTEGER (4) }, { NULL, TACTUS_INTEGER (4) },
                                 { NULL, TACTUS_INTEGER (4) }, { NULL, TACTUS_INTEGER (4) });

      tactus_properties_set (&change, "bt", TACTUS_LIST (steps));
    }
  tactus_json_write_value (writer, NULL, TACTUS_MAP (change));
}

static void
write_time_changes (TactusJsonWriter *writer, const TactusSong *song, double start_s)
{
  g_autoptr (TactusRetimer) retimer = tactus_fnf_make_retimer (song->timing, TACTUS_TICKS_PER_BEAT);
  const TactusFnfClock clock = { retimer != NULL ? tactus_retimer_get_timing (retimer)
                                                 : song->timing,
                                 start_s };
  g_autoptr (GArray) points = tactus_timing_dup_points (clock.timing);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (gint64));
  gint64 first_ticks = tactus_fnf_is_from (song, TACTUS_FNF_PAIR)
                           ? 0
                           : tactus_timing_get_ticks (clock.timing, start_s);

  g_array_append_val (places, first_ticks);
  for (guint i = 0; i < points->len; i++)
    {
      const TactusTimingPoint *point = &g_array_index (points, TactusTimingPoint, i);
      TactusBar before = tactus_grid_get_bar_at (clock.timing, point->ticks - 1);
      gboolean is_change =
          point->kind == TACTUS_TIMING_METER
              ? point->beats != before.beats || point->unit != before.unit
              : point->properties != NULL
                    || point->bpm != tactus_timing_get_bpm_at (clock.timing, point->ticks - 1);

      if (point->kind != TACTUS_TIMING_STOP && point->ticks > first_ticks && is_change)
        g_array_append_val (places, point->ticks);
    }
  g_array_sort (places, tactus_steps_compare);
  tactus_json_begin_array (writer, "timeChanges", TACTUS_JSON_LINES);
  for (guint i = 0; i < places->len; i++)
    if (i == 0 || g_array_index (places, gint64, i) != g_array_index (places, gint64, i - 1))
      write_time_change (writer, &clock, g_array_index (places, gint64, i), first_ticks);
  tactus_json_end_array (writer);
}

static void
set_difficulties (TactusProperties **metadata, const TactusSong *song)
{
  const TactusProperties *rest = tactus_properties_get_list (*metadata, "playData/difficulties");
  g_auto (GStrv) names = list_difficulties (song);
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree double *levels = g_new (double, song->charts->len);
  g_auto (TactusPropertiesBuilder) builder = { 0 };

  for (guint i = 0; i < song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (song, i);

      levels[i] = choose_rating (song, chart, NULL);
      if (!has_flag (chart, TACTUS_FNF_IS_UNLISTED) && g_hash_table_add (taken, names[i]))
        tactus_properties_builder_add (&builder, NULL, TACTUS_TEXT (names[i]));
    }
  for (guint i = 0; i < tactus_properties_get_length (rest); i++)
    if (tactus_fnf_get_item (rest, i).type != TACTUS_VALUE_TEXT
        || !g_hash_table_contains (taken, tactus_fnf_get_item (rest, i).text))
      tactus_properties_builder_add (&builder, NULL, tactus_fnf_get_item (rest, i));

  g_autoptr (TactusProperties) listed = tactus_properties_builder_finish (&builder);
  g_autoptr (TactusProperties) ratings =
      make_number_map (names, levels, tactus_properties_get_map (*metadata, "playData/ratings"));

  tactus_properties_set (metadata, "playData/difficulties", TACTUS_LIST (listed));
  if (ratings != NULL)
    tactus_properties_set (metadata, "playData/ratings", TACTUS_MAP (ratings));
}

static void
set_preview (TactusProperties **metadata, const TactusSong *song)
{
  double old_ms = tactus_properties_get_number (*metadata, "playData/previewStart", 0);
  double end_ms =
      tactus_properties_get_number (*metadata, "playData/previewEnd", DEFAULT_PREVIEW_MS);
  double start_ms = find_preview_ms (song);

  if (isnan (start_ms))
    start_ms = old_ms > 1 && old_ms / 1000 <= TACTUS_MAX_AUDIO_S ? 0 : old_ms;
  if (fabs (start_ms - old_ms) < 1 || counts_preview_in_fractions (*metadata))
    return;
  tactus_properties_set (metadata, "playData/previewStart", tactus_fnf_from_number (start_ms));
  tactus_properties_set (
      metadata, "playData/previewEnd",
      tactus_fnf_from_number (start_ms + (end_ms > old_ms ? end_ms - old_ms : DEFAULT_PREVIEW_MS)));
}

/* The file has one charter for all difficulties, so an author that has been changed wins. */
static const char *
find_charter (const TactusSong *song)
{
  const char *in_file = tactus_properties_get_text (song->properties, TACTUS_FNF_CHARTER, NULL);
  const char *charter = NULL;

  for (guint i = 0; i < song->charts->len; i++)
    {
      const char *author = tactus_song_get_chart (song, i)->author;

      if (author != NULL && (charter == NULL || g_strcmp0 (charter, in_file) == 0))
        charter = author;
    }
  return charter;
}

/* The members that the game requires. */
static TactusProperties *
make_new_metadata (void)
{
  static const char *const texts[][2] = {
    { "version", METADATA_VERSION },
    { "songName", "Unknown" },
    { "artist", "Unknown" },
    { "timeFormat", "ms" },
    { "playData/characters/girlfriend", "gf" },
    { "playData/stage", "mainStage" },
    { "playData/noteStyle", "funkin" },
    { "generatedBy", "Tactus" },
  };
  TactusProperties *metadata = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    tactus_fnf_set_text (&metadata, texts[i][0], texts[i][1]);
  return metadata;
}

/* Whether a chart that came without metadata still has nothing that would go there. */
static gboolean
needs_no_metadata (const TactusSong *song)
{
  g_autoptr (TactusTiming) usual = tactus_timing_new_steady (TACTUS_FNF_DEFAULT_BPM, 0);

  for (guint i = 0; i < song->charts->len; i++)
    if (tactus_song_get_chart (song, i)->level != 0
        || tactus_song_get_chart (song, i)->author != NULL)
      return FALSE;
  /* The game's map then holds only `file`. */
  return *song->title == '\0' && *song->artist == '\0' && tactus_timing_equal (song->timing, usual)
         && tactus_properties_get_length (tactus_properties_get_map (song->properties, "fnf")) == 1
         && isnan (find_preview_ms (song));
}

GBytes *
tactus_fnf_write_metadata (const TactusSong *song, gboolean is_in_place)
{
  static const char *const written[] = { "timeChanges", NULL };
  gboolean lacked_metadata =
      tactus_properties_get_boolean (song->properties, TACTUS_FNF_LACKS_METADATA, FALSE);

  if (is_in_place && lacked_metadata && needs_no_metadata (song))
    return NULL;

  g_autoptr (TactusProperties) metadata =
      tactus_fnf_is_from (song, TACTUS_FNF_PAIR) && !lacked_metadata
          ? tactus_properties_ref (tactus_properties_get_map (song->properties, TACTUS_FNF_OTHER))
          : make_new_metadata ();
  g_auto (TactusJsonWriter) writer = { 0 };
  double start_s = find_start_s (song);

  tactus_fnf_set_text (&metadata, "songName", song->title);
  tactus_fnf_set_text (&metadata, "artist", song->artist);
  tactus_fnf_set_text (&metadata, "charter", find_charter (song));
  /* The tempo map holds the offset to the nearest microsecond. */
  update_number (&metadata, "offsets/instrumental", round (-start_s * 1e9) / 1e6, 0, 0.00051);
  tactus_fnf_set_text (
      &metadata, "playData/album",
      tactus_properties_get_text (song->properties, TACTUS_FNF_VALUE ("album"), ""));
  tactus_fnf_write_cast (&metadata, TACTUS_FNF_PAIR_CAST, song);
  if (tactus_properties_get (metadata, "playData/stage").type == TACTUS_VALUE_ABSENT)
    tactus_fnf_set_text (&metadata, "playData/stage", "mainStage");
  set_difficulties (&metadata, song);
  set_preview (&metadata, song);

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_LINES);
  tactus_fnf_write_members (&writer, metadata, written);
  write_time_changes (&writer, song, start_s);
  tactus_json_end_object (&writer);
  return tactus_json_writer_finish_bytes (&writer);
}
