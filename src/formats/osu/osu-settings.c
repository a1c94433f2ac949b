/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/osu/osu-settings.h"

#include "formats/clock/clock-values.h"
#include "formats/convert/importing.h"
#include "formats/text/append.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MANIA_MODE 3
#define MAX_LANES 18
#define MAX_SINGLE_FIELD_LANES 10
#define DEFAULT_NAME "Normal"

typedef enum
{
  OWN_TEXT, /* The first two have code of their own, and no path. */
  OWN_NUMBER,
  SONG_TEXT,
  SONG_NUMBER,
  CHART_TEXT,
  CHART_NUMBER,
  CHART_FLAG,
} Kind;

typedef struct
{
  TactusOsuSection section;
  const char *key;
  Kind kind;
  const char *path;
  /* What the game assumes where the file lacks the key. With NULL, it is not written back. */
  const char *game_default;
  /* What is written where the song lacks the property. With NULL, nothing is. */
  const char *our_default;
} Setting;

/* In the order in which the game writes them. What has no effect in osu!mania is under `file`. */
static const Setting table[TACTUS_OSU_N_SETTINGS] = {
  { TACTUS_OSU_GENERAL, "AudioFilename", OWN_TEXT },
  { TACTUS_OSU_GENERAL, "AudioLeadIn", CHART_NUMBER, "osu/audio_lead_in", "0", "0" },
  { TACTUS_OSU_GENERAL, "PreviewTime", OWN_NUMBER },
  { TACTUS_OSU_GENERAL, "Countdown", CHART_TEXT, "osu/file/countdown", "1", "0" },
  { TACTUS_OSU_GENERAL, "SampleSet", CHART_TEXT, "osu/file/sample_set", "Normal", "Soft" },
  { TACTUS_OSU_GENERAL, "StackLeniency", CHART_TEXT, "osu/file/stack_leniency", "0.7", "0.7" },
  { TACTUS_OSU_GENERAL, "Mode", OWN_NUMBER },
  { TACTUS_OSU_GENERAL, "LetterboxInBreaks", CHART_FLAG, "osu/letterbox_in_breaks", "0", "0" },
  { TACTUS_OSU_GENERAL, "StoryFireInFront", CHART_TEXT, "osu/file/story_fire_in_front" },
  { TACTUS_OSU_GENERAL, "EpilepsyWarning", CHART_FLAG, "osu/epilepsy_warning" },
  { TACTUS_OSU_GENERAL, "SpecialStyle", CHART_FLAG, "osu/special_style", "0", "0" },
  { TACTUS_OSU_GENERAL, "WidescreenStoryboard", CHART_FLAG, "osu/widescreen_storyboard", "0", "0" },
  { TACTUS_OSU_EDITOR, "Bookmarks", OWN_TEXT },
  { TACTUS_OSU_EDITOR, "DistanceSpacing", CHART_TEXT, "osu/file/distance_spacing" },
  { TACTUS_OSU_EDITOR, "BeatDivisor", CHART_TEXT, "osu/file/beat_divisor" },
  { TACTUS_OSU_EDITOR, "GridSize", CHART_TEXT, "osu/file/grid_size" },
  { TACTUS_OSU_EDITOR, "TimelineZoom", CHART_TEXT, "osu/file/timeline_zoom" },
  { TACTUS_OSU_METADATA, "Title", OWN_TEXT },
  { TACTUS_OSU_METADATA, "TitleUnicode", OWN_TEXT },
  { TACTUS_OSU_METADATA, "Artist", OWN_TEXT },
  { TACTUS_OSU_METADATA, "ArtistUnicode", OWN_TEXT },
  { TACTUS_OSU_METADATA, "Creator", OWN_TEXT },
  { TACTUS_OSU_METADATA, "Version", OWN_TEXT },
  { TACTUS_OSU_METADATA, "Source", SONG_TEXT, "osu/source", "", "" },
  { TACTUS_OSU_METADATA, "Tags", SONG_TEXT, "osu/tags", "", "" },
  { TACTUS_OSU_METADATA, "BeatmapID", CHART_NUMBER, "osu/beatmap_id", "0", "0" },
  { TACTUS_OSU_METADATA, "BeatmapSetID", SONG_NUMBER, "osu/beatmap_set_id", "-1", "-1" },
  { TACTUS_OSU_DIFFICULTY, "HPDrainRate", CHART_NUMBER, "osu/hp_drain_rate", "5", "7" },
  { TACTUS_OSU_DIFFICULTY, "CircleSize", OWN_NUMBER },
  { TACTUS_OSU_DIFFICULTY, "OverallDifficulty", CHART_NUMBER, "osu/overall_difficulty", "5", "7" },
  { TACTUS_OSU_DIFFICULTY, "ApproachRate", CHART_TEXT, "osu/file/approach_rate", NULL, "5" },
  { TACTUS_OSU_DIFFICULTY, "SliderMultiplier", CHART_TEXT, "osu/file/slider_multiplier", "1.4",
    "1.4" },
  { TACTUS_OSU_DIFFICULTY, "SliderTickRate", CHART_TEXT, "osu/file/slider_tick_rate", "1", "1" },
};

/* The title and the artist are each written twice. The song has the original spelling. */
typedef struct
{
  const char *romanised_key, *original_key;
  const char *romanised_path;
  const char *lack_path; /* On the chart: which of the two keys the file left empty. */
} Spellings;

static const Spellings title_spellings = { "Title", "TitleUnicode", "osu/romanised_title",
                                           "osu/file/empty_title" };
static const Spellings artist_spellings = { "Artist", "ArtistUnicode", "osu/romanised_artist",
                                            "osu/file/empty_artist" };

const char *
tactus_osu_get_section_name (TactusOsuSection section)
{
  static const char *const names[] = { "General", "Editor",       "Metadata",  "Difficulty",
                                       "Events",  "TimingPoints", "HitObjects" };

  return names[section];
}

static guint
find_setting (const char *key)
{
  guint i = 0;

  while (i + 1 < TACTUS_OSU_N_SETTINGS && strcmp (table[i].key, key) != 0)
    i++;
  return i;
}

static gboolean
is_of_song (const Setting *setting)
{
  return setting->kind == SONG_TEXT || setting->kind == SONG_NUMBER;
}

static gboolean
is_text (const Setting *setting)
{
  return setting->kind == OWN_TEXT || setting->kind == SONG_TEXT || setting->kind == CHART_TEXT;
}

gboolean
tactus_osu_settings_add (TactusOsuSettings *settings, TactusOsuSection section, TactusSpan key,
                         TactusSpan value, GError **error)
{
  for (guint i = 0; i < TACTUS_OSU_N_SETTINGS; i++)
    {
      double number = 0;

      if (table[i].section != section || !tactus_span_is (key, table[i].key))
        continue;
      if (!is_text (&table[i]) && !tactus_span_is_empty (value)
          && !tactus_span_read_number (value, &number, error))
        return TRUE;
      if (table[i].kind == OWN_NUMBER ? !isfinite (number) : !(fabs (number) <= G_MAXINT))
        g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The number is out of range"));
      else if (strcmp (table[i].key, "PreviewTime") != 0 || tactus_clock_check_time (number, error))
        settings->values[i] = value;
      return TRUE;
    }
  return FALSE;
}

static TactusSpan
get_value (const TactusOsuSettings *settings, const char *key)
{
  return settings->values[find_setting (key)];
}

static void
store_setting (const Setting *setting, TactusSpan span, TactusProperties **properties)
{
  g_autofree char *text = tactus_span_dup (
      tactus_span_is_empty (span) ? tactus_span_of_string (setting->game_default) : span);
  double number = tactus_span_to_number_or (tactus_span_of_string (text), 0);
  TactusValue value = number == floor (number) && !is_text (setting)
                          ? TACTUS_INTEGER ((gint64)number)
                          : TACTUS_NUMBER (number);

  if (strcmp (text, setting->our_default != NULL ? setting->our_default : "") == 0)
    return;
  tactus_properties_set (properties, setting->path,
                         is_text (setting)             ? TACTUS_TEXT (text)
                         : setting->kind == CHART_FLAG ? tactus_clock_flag (number == 1)
                                                       : value);
}

static void
store_spellings (const TactusOsuSettings *settings, const Spellings *spellings, char **member,
                 TactusSong *song, TactusClockChart *chart)
{
  g_autofree char *romanised = tactus_span_dup (get_value (settings, spellings->romanised_key));
  g_autofree char *original = tactus_span_dup (get_value (settings, spellings->original_key));

  tactus_song_set_text (member, *original != '\0' ? original : romanised);
  if (strcmp (romanised, original) == 0)
    return;
  if (*romanised != '\0' && *original != '\0')
    tactus_properties_set (&song->properties, spellings->romanised_path, TACTUS_TEXT (romanised));
  else
    tactus_properties_set (&chart->properties, spellings->lack_path,
                           TACTUS_TEXT (*original == '\0' ? "original" : "romanised"));
}

/* The game passes over a bookmark that is not a number. */
static gboolean
store_bookmarks (TactusSpan list, TactusClockChart *chart, GError **error)
{

  for (TactusSpan rest = list; !tactus_span_is_empty (rest);)
    {
      double time_ms = tactus_span_to_number_or (tactus_span_cut (&rest, ','), NAN);

      if (!tactus_clock_check_time (time_ms, NULL))
        continue;
      tactus_clock_chart_take_event (chart,
                                     tactus_event_new (TACTUS_CLOCK_EVENT_BOOKMARK, 0, 0, NULL),
                                     time_ms, NAN, TACTUS_CLOCK_IN_CHART);
      if (!tactus_clock_chart_check_size (chart, error))
        return FALSE;
    }
  return TRUE;
}

/* Above ten lanes the game splits the field in two equal halves. */
static int
fit_lanes (int lanes)
{
  return lanes <= MAX_SINGLE_FIELD_LANES ? lanes : MIN (lanes + lanes % 2, MAX_LANES);
}

/* The game takes a map without a CircleSize to have five lanes. */
static double
read_lanes (TactusSpan circle_size)
{
  return nearbyint (tactus_span_to_number_or (circle_size, 5));
}

static gboolean
store_lanes (TactusSpan circle_size, TactusClockChart *chart, int *lanes, GError **error)
{
  if (!tactus_import_check_lanes (read_lanes (circle_size), error))
    return FALSE;
  *lanes = (int)read_lanes (circle_size);

  g_autofree char *text = tactus_span_dup (circle_size);

  if (tactus_span_to_number_or (circle_size, NAN) != fit_lanes (*lanes))
    tactus_properties_set (&chart->properties, "osu/file/circle_size", TACTUS_TEXT (text));
  return TRUE;
}

char *
tactus_osu_settings_store (const TactusOsuSettings *settings, double delay_ms, TactusSong *song,
                           TactusClockChart *chart, char **author, int *lanes, GError **error)
{
  double mode = tactus_span_to_number_or (get_value (settings, "Mode"), 0);
  double preview_ms = tactus_span_to_number_or (get_value (settings, "PreviewTime"), -1);
  g_autofree char *audio = tactus_span_dup (get_value (settings, "AudioFilename"));

  if (mode != MANIA_MODE)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                   /* Translators: %g is the number of an osu! game mode. */
                   _ ("This osu! map is for mode %g; only osu!mania maps (mode 3) have lanes"),
                   mode);
      return NULL;
    }
  if (!store_lanes (get_value (settings, "CircleSize"), chart, lanes, error)
      || !store_bookmarks (get_value (settings, "Bookmarks"), chart, error))
    return NULL;

  store_spellings (settings, &title_spellings, &song->title, song, chart);
  store_spellings (settings, &artist_spellings, &song->artist, song, chart);
  for (guint i = 0; i < TACTUS_OSU_N_SETTINGS; i++)
    if (table[i].path != NULL)
      store_setting (&table[i], settings->values[i],
                     is_of_song (&table[i]) ? &song->properties : &chart->properties);
  tactus_clock_store_audio (chart, song, audio);
  tactus_span_store_author (get_value (settings, "Creator"), author);
  if (preview_ms != -1)
    tactus_clock_chart_take_event (chart, tactus_event_new (TACTUS_EVENT_PREVIEW, 0, 0, NULL),
                                   preview_ms + delay_ms, NAN, TACTUS_CLOCK_IN_SONG);

  if (!tactus_span_is_empty (get_value (settings, "Version")))
    return tactus_span_dup (get_value (settings, "Version"));
  tactus_properties_set (&chart->properties, "osu/file/has_no_name", TACTUS_BOOLEAN (TRUE));
  return g_strdup (DEFAULT_NAME);
}

/* The CircleSize that the file had, where that was unusual and still gives the chart's lanes. */
static const char *
get_kept_circle_size (const TactusChart *chart)
{
  const char *text = tactus_properties_get_text (chart->properties, "osu/file/circle_size", NULL);

  return text != NULL && read_lanes (tactus_span_of_string (text)) == chart->lanes ? text : NULL;
}

int
tactus_osu_count_lanes (const TactusChart *chart)
{
  return get_kept_circle_size (chart) != NULL ? chart->lanes : fit_lanes (chart->lanes);
}

static char *
format_number (double number)
{
  GString *text = g_string_new (NULL);

  tactus_text_append_number (text, number);
  return g_string_free (text, FALSE);
}

/* Returns NULL where the line is left out. */
static char *
format_setting (const Setting *setting, const TactusProperties *properties)
{
  TactusValue value =
      setting->kind == SONG_TEXT
          ? tactus_clock_get_shared (properties, TACTUS_CLOCK_OSU, strchr (setting->path, '/') + 1)
          : tactus_properties_get (properties, setting->path);
  double number = tactus_properties_get_number (properties, setting->path, NAN);

  if (is_text (setting) && value.type == TACTUS_VALUE_TEXT)
    return *value.text != '\0' || setting->kind == SONG_TEXT ? g_strdup (value.text) : NULL;
  if (setting->kind == CHART_FLAG && value.type == TACTUS_VALUE_BOOLEAN && value.boolean)
    return g_strdup ("1");
  if (!is_text (setting) && setting->kind != CHART_FLAG && fabs (number) <= G_MAXINT)
    return format_number (number);
  return g_strdup (setting->our_default);
}

static void
format_spellings (char **values, const Spellings *spellings, const char *original,
                  const TactusSong *song, const TactusChart *chart)
{
  const char *romanised =
      tactus_properties_get_text (song->properties, spellings->romanised_path, "");
  const char *lacking = tactus_properties_get_text (chart->properties, spellings->lack_path, "");

  if (*romanised == '\0')
    {
      romanised = strcmp (lacking, "romanised") == 0 ? "" : original;
      original = strcmp (lacking, "original") == 0 ? NULL : original;
    }
  values[find_setting (spellings->romanised_key)] = g_strdup (romanised);
  values[find_setting (spellings->original_key)] = g_strdup (original);
}

static char *
format_bookmarks (const TactusSong *song, const TactusChart *chart)
{
  g_autoptr (GArray) bookmarks =
      tactus_clock_list_events (song, chart, TACTUS_CLOCK_EVENT_BOOKMARK);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < bookmarks->len; i++)
    {
      const TactusClockEvent *bookmark = &g_array_index (bookmarks, TactusClockEvent, i);

      g_string_append (text, i > 0 ? "," : "");
      tactus_clock_append_ms (
          text, round (tactus_clock_get_event_start_ms (bookmark->timing, bookmark->event)));
    }
  return g_string_free (text, bookmarks->len == 0);
}

static void
format_all (char **values, const TactusSong *song, const TactusChart *chart, double delay_ms)
{
  double preview_ms = tactus_clock_get_preview_ms (song, chart);
  const char *circle_size = get_kept_circle_size (chart);
  gboolean has_no_name =
      strcmp (chart->name, DEFAULT_NAME) == 0
      && tactus_properties_get_boolean (chart->properties, "osu/file/has_no_name", FALSE);

  for (guint i = 0; i < TACTUS_OSU_N_SETTINGS; i++)
    if (table[i].path != NULL)
      values[i] =
          format_setting (&table[i], is_of_song (&table[i]) ? song->properties : chart->properties);
  format_spellings (values, &title_spellings, song->title, song, chart);
  format_spellings (values, &artist_spellings, song->artist, song, chart);
  values[find_setting ("AudioFilename")] = g_strdup (tactus_clock_get_audio (song, chart));
  values[find_setting ("PreviewTime")] =
      format_number (isnan (preview_ms) ? -1 : preview_ms - delay_ms);
  values[find_setting ("Mode")] = format_number (MANIA_MODE);
  values[find_setting ("Bookmarks")] = format_bookmarks (song, chart);
  values[find_setting ("Creator")] = g_strdup (chart->author != NULL ? chart->author : "");
  values[find_setting ("Version")] = g_strdup (has_no_name ? "" : chart->name);
  if (circle_size == NULL || *circle_size != '\0')
    values[find_setting ("CircleSize")] =
        circle_size != NULL ? g_strdup (circle_size) : format_number (fit_lanes (chart->lanes));
}

void
tactus_osu_settings_write (GString *out, const TactusSong *song, const TactusChart *chart,
                           double delay_ms)
{
  const TactusProperties *unknown =
      tactus_properties_get_map (chart->properties, "osu/other_settings");
  char *values[TACTUS_OSU_N_SETTINGS] = { NULL };

  format_all (values, song, chart, delay_ms);
  for (TactusOsuSection section = TACTUS_OSU_GENERAL; section <= TACTUS_OSU_DIFFICULTY; section++)
    {
      const char *name = tactus_osu_get_section_name (section);

      g_string_append_printf (out, "\n[%s]\n", name);
      for (guint i = 0; i < TACTUS_OSU_N_SETTINGS; i++)
        if (table[i].section == section && values[i] != NULL)
          {
            g_string_append (out, table[i].key);
            tactus_text_append_line (out, section <= TACTUS_OSU_EDITOR ? ": " : ":", values[i], "");
            g_free (values[i]);
          }
      tactus_osu_append_kept_lines (out, tactus_properties_get_text (unknown, name, ""));
    }
}

void
tactus_osu_append_kept_lines (GString *out, const char *lines)
{
  g_string_append (out, lines);
  if (*lines != '\0' && out->str[out->len - 1] != '\n')
    g_string_append_c (out, '\n');
}
