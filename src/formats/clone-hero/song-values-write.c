/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clone-hero/guitar-events.h"
#include "formats/clone-hero/key-lines.h"
#include "formats/clone-hero/song-values.h"
#include "formats/convert/game-fit.h"
#include "formats/text/append.h"
#include "formats/text/encoding.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/wording.h"

#define STAR_POWER_PITCH "116"
/* The game's levels usually run to 6, where those that Tactus estimates run to about 20. */
#define LEVEL_SCALE 0.3

/* One value as the song has it now. */
typedef struct
{
  TactusSongValue value;
  char *text; /* Spelled as tactus_song_values_dup() does. */
  gboolean is_edited;
} Setting;

typedef struct
{
  const TactusSong *song;
  const TactusProperties *ini, *section; /* As they were read. Either may be NULL. */
  GArray *list;                          /* Of Setting. */
} Settings;

static void
clear_setting (gpointer setting)
{
  g_free (((Setting *)setting)->text);
}

static void
clear_settings (Settings *settings)
{
  g_array_unref (settings->list);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Settings, clear_settings)

static char *
format_number (double number, int decimals)
{
  GString *text = g_string_new (NULL);

  tactus_text_append_rounded (text, number, decimals);
  return g_string_free (text, FALSE);
}

static char *
dup_read_text (const Settings *settings, TactusSongValue value)
{
  return tactus_song_values_dup (settings->ini, settings->section, &value);
}

/* A NULL `text` stands for the value that was read. */
static void
add_setting (Settings *settings, TactusSongValue value, const char *text)
{
  g_autofree char *old_text = dup_read_text (settings, value);
  Setting setting = { value, g_strdup (text != NULL ? text : old_text) };

  setting.is_edited = strcmp (setting.text, old_text) != 0;
  g_array_append_val (settings->list, setting);
}

static void
add_number (Settings *settings, TactusSongValue value, double number)
{
  g_autofree char *old_text = dup_read_text (settings, value);
  g_autofree char *text = format_number (CLAMP (number, -1e9, 1e9), 0);

  if (number == g_ascii_strtod (old_text, NULL))
    add_setting (settings, value, NULL);
  else if (value.type == TACTUS_SONG_VALUE_INTEGER ? round (number) != 0 : round (number) > 0)
    add_setting (settings, value, text);
  else
    add_setting (settings, value, "");
}

static void
add_field (Settings *settings, TactusSongValue field)
{
  const TactusProperties *map =
      tactus_properties_get_map (settings->song->properties, TACTUS_GUITAR_GAME);

  if (field.type == TACTUS_SONG_VALUE_BOOLEAN)
    add_setting (settings, field,
                 tactus_properties_get_boolean (map, field.ini_key, FALSE) ? "True" : "");
  else if (field.type == TACTUS_SONG_VALUE_INTEGER || field.type == TACTUS_SONG_VALUE_LEVEL)
    add_number (settings, field, tactus_properties_get_number (map, field.ini_key, 0));
  else
    add_setting (settings, field, tactus_properties_get_text (map, field.ini_key, ""));
}

static void
add_preview (Settings *settings, TactusSongValue value, const char *kind)
{
  const TactusTiming *timing = settings->song->timing;
  const TactusEvent *event = tactus_events_find_kind (settings->song->events, kind);
  g_autofree char *old_text = dup_read_text (settings, value);

  if (event == NULL)
    add_setting (settings, value, "");
  else if (event->ticks == tactus_timing_get_ticks (timing, g_ascii_strtod (old_text, NULL) / 1000))
    add_setting (settings, value, NULL);
  else
    add_number (settings, value, tactus_timing_get_time_s (timing, event->ticks) * 1000);
}

/* The files have one charter for the whole song, so an author who was edited in any chart wins. A
 * chart that was added in Tactus and has no author changes nothing. */
static void
add_charter (Settings *settings)
{
  TactusSongValue value = tactus_song_values_get_charter (settings->song);
  g_autofree char *old_text = dup_read_text (settings, value);
  g_autofree char *old_author = NULL;
  const char *edited = NULL;

  tactus_span_store_author (tactus_span_of_string (old_text), &old_author);
  for (guint i = 0; edited == NULL && i < settings->song->charts->len; i++)
    {
      const TactusChart *chart = tactus_song_get_chart (settings->song, i);

      if (g_strcmp0 (chart->author, old_author) != 0
          && (chart->author != NULL || tactus_guitar_get_read_slot (chart) >= 0))
        edited = chart->author != NULL ? chart->author : "";
    }
  add_setting (settings, value, edited);
}

/* The same holds for the one level of each instrument. The hardest edited difficulty wins. */
static void
add_level (Settings *settings, int instrument, const TactusSongValuesTarget *target,
           GPtrArray *losses)
{
  TactusSongValue value = tactus_song_values_get_level (instrument);
  g_autofree char *old_text = dup_read_text (settings, value);
  double old_level = g_ascii_strtod (old_text, NULL), level = old_level;
  const TactusChart *hardest = NULL;
  gboolean was_read = FALSE;

  for (int difficulty = 0; difficulty < TACTUS_GUITAR_N_DIFFICULTIES; difficulty++)
    {
      const TactusChart *chart =
          target->charts[instrument * TACTUS_GUITAR_N_DIFFICULTIES + difficulty];

      if (chart == NULL)
        continue;
      hardest = chart;
      was_read |= tactus_guitar_get_read_slot (chart) >= 0;
      if (chart->level != old_level
          && (chart->level != 0 || tactus_guitar_get_read_slot (chart) >= 0))
        level = chart->level;
    }
  /* A MIDI file by itself has no place for a level. */
  if (hardest != NULL && level == 0 && !was_read && (target->writes_ini || !target->is_midi))
    level = tactus_choose_level (settings->song, hardest, LEVEL_SCALE, losses);
  if (hardest != NULL)
    add_number (settings, value, level);
}

/* `losses` may be NULL. */
static Settings
collect_settings (const TactusSong *song, const TactusSongValuesTarget *target, GPtrArray *losses)
{
  Settings settings = { song, tactus_properties_get_list (song->properties, TACTUS_SONG_INI_LINES),
                        tactus_properties_get_list (song->properties, TACTUS_SONG_SECTION_LINES),
                        g_array_new (FALSE, FALSE, sizeof (Setting)) };
  const char *midi_title =
      tactus_properties_get_text (song->properties, TACTUS_GUITAR_FILE "midi_title", NULL);

  g_array_set_clear_func (settings.list, clear_setting);
  add_setting (&settings, tactus_song_value_title, song->title);
  /* A title that came from the MIDI file's first track, or from its name, is no edit of song.ini.
   */
  if (g_strcmp0 (song->title, midi_title) == 0)
    g_array_index (settings.list, Setting, 0).is_edited = FALSE;
  add_setting (&settings, tactus_song_value_artist, song->artist);
  add_charter (&settings);
  for (guint i = 0; tactus_song_values_get_field (i) != NULL; i++)
    add_field (&settings, *tactus_song_values_get_field (i));
  for (int instrument = 0; instrument < TACTUS_GUITAR_N_INSTRUMENTS; instrument++)
    add_level (&settings, instrument, target, losses);
  add_preview (&settings, tactus_song_value_preview, TACTUS_EVENT_PREVIEW);
  add_preview (&settings, tactus_song_value_preview_end, TACTUS_GUITAR_PREVIEW_END);
  return settings;
}

static gint64
get_read_delay_us (const TactusSong *song)
{
  return tactus_us_from_s (tactus_song_ini_get_number (song, "delay") / 1000);
}

/* The `delay` of song.ini after writing. A .chart file uses it only if it did so before. */
static gint64
get_delay_us (const TactusSong *song, const TactusSongValuesTarget *target)
{
  gint64 read_us = get_read_delay_us (song);

  if (!target->writes_ini || read_us == target->offset_us || (read_us == 0 && !target->is_midi))
    return read_us;
  return llround ((double)target->offset_us / 1000) * 1000;
}

static void
set_quoted (TactusProperties **lines, const char *key, const char *prefix, const char *text)
{
  g_autofree char *quoted = g_strconcat ("\"", *text != '\0' ? prefix : "", text, "\"", NULL);

  tactus_key_lines_set (lines, key, quoted);
}

/* Leaves the line alone where it already has that number, however it is spelled. */
static void
set_number (TactusProperties **lines, const char *key, double number, double absent_number)
{
  g_autofree char *text = format_number (number, 6);
  TactusSpan old_text = tactus_span_unquote (tactus_key_lines_get (*lines, key));

  if (!(fabs (tactus_span_to_number_or (old_text, absent_number) - number) <= 0.6e-6))
    tactus_key_lines_set (lines, key, text);
}

static void
set_in_section (TactusProperties **lines, const Setting *setting)
{
  const char *key = setting->value.section_key;
  double number = g_ascii_strtod (setting->text, NULL);

  if (setting->value.type == TACTUS_SONG_VALUE_TIME)
    set_number (lines, key, number / 1000, 0);
  else if (setting->value.type == TACTUS_SONG_VALUE_LEVEL)
    set_number (lines, key, number, 0);
  else
    set_quoted (lines, key, setting->value.type == TACTUS_SONG_VALUE_YEAR ? ", " : "",
                setting->text);
}

static void
set_streams (TactusProperties **lines, const TactusSong *song, GPtrArray *losses)
{
  guint n_stems = song->stems != NULL ? g_strv_length (song->stems) : 0, i = 0;

  if (tactus_song_values_has_read_audio (song))
    return;
  for (const char *key; (key = tactus_song_values_get_stream_key (i)) != NULL; i++)
    {
      const char *path = i == 0 ? song->audio : i <= n_stems ? song->stems[i - 1] : NULL;

      if (path != NULL || !tactus_span_is_empty (tactus_key_lines_get (*lines, key)))
        set_quoted (lines, key, "", path != NULL ? path : "");
    }
  if (n_stems >= i)
    tactus_losses_add (losses, _ ("The file does not name the song’s extra audio tracks"));
}

static TactusProperties *
make_section (const Settings *settings, const TactusSongValuesTarget *target, GPtrArray *losses)
{
  TactusProperties *lines = tactus_properties_ref (settings->section);
  gboolean is_new = lines == NULL, has_level = FALSE;
  gint64 delay_us = get_delay_us (settings->song, target);

  for (guint i = 0; i < settings->list->len; i++)
    {
      const Setting *setting = &g_array_index (settings->list, Setting, i);
      gboolean is_level = setting->value.type == TACTUS_SONG_VALUE_LEVEL;
      gboolean has_line =
          !tactus_span_is_empty (tactus_key_lines_get (lines, setting->value.section_key));
      gboolean is_in_ini = target->writes_ini && settings->ini != NULL;
      gboolean needs_line =
          *setting->text != '\0' && (is_new || (setting->is_edited && !is_in_ini));

      /* [Song] has one level for all instruments, so the first takes it. */
      if (setting->value.section_key == NULL || (is_level && has_level)
          || !(has_line ? setting->is_edited : needs_line))
        continue;
      set_in_section (&lines, setting);
      has_level |= is_level;
    }
  if (delay_us == 0 || (!target->writes_ini && (is_new || delay_us != target->offset_us)))
    set_number (&lines, "Offset", tactus_us_to_s (target->offset_us), is_new ? NAN : 0);
  set_number (&lines, "Resolution", target->resolution, NAN);
  set_streams (&lines, settings->song, losses);
  return lines;
}

TactusProperties *
tactus_song_values_make_section (const TactusSong *song, const TactusSongValuesTarget *target,
                                 GPtrArray *losses)
{
  g_auto (Settings) settings = collect_settings (song, target, NULL);

  return make_section (&settings, target, losses);
}

/* The keys of the values that would be read back wrongly if song.ini stayed as it is. */
static GString *
list_keys_needing_ini (const Settings *settings, const TactusSongValuesTarget *target)
{
  g_autoptr (TactusProperties) section =
      target->is_midi ? NULL : make_section (settings, target, NULL);
  GString *keys = g_string_new (NULL);

  for (guint i = 0; i < settings->list->len; i++)
    {
      const Setting *setting = &g_array_index (settings->list, Setting, i);
      g_autofree char *text = tactus_song_values_dup (settings->ini, section, &setting->value);
      g_autofree char *wanted = tactus_text_dup_line (setting->text);
      gboolean is_track_title = i == 0 && *text == '\0';

      if (strcmp (text, setting->text) != 0 && strcmp (text, wanted) != 0 && !is_track_title)
        tactus_wording_add_to_list (keys, "%s", setting->value.ini_key);
    }
  return keys;
}

/* A game takes the solos of a MIDI part that has no star power for star power, which is what those
 * notes meant in the first guitar games, unless song.ini says otherwise. */
static gboolean
needs_star_power_pitch (const TactusSong *song, const TactusSongValuesTarget *target)
{
  for (int slot = 0; target->is_midi && slot < TACTUS_GUITAR_N_SLOTS; slot++)
    if (target->charts[slot] != NULL
        && tactus_guitar_get_slot_controller (slot) == TACTUS_GUITAR_FIVE_FRET
        && tactus_events_find_kind (target->charts[slot]->events, TACTUS_GUITAR_SOLO) != NULL
        && tactus_events_find_kind (target->charts[slot]->events, TACTUS_EVENT_STAR_POWER) == NULL)
      return tactus_song_ini_get_number (song, "multiplier_note") == 0
             && tactus_song_ini_get_number (song, "star_power_note") == 0;
  return FALSE;
}

static const char *
get_ini_text (const Setting *setting)
{
  if (*setting->text != '\0' || setting->value.type == TACTUS_SONG_VALUE_TEXT
      || setting->value.type == TACTUS_SONG_VALUE_YEAR)
    return setting->text;
  return setting->value.type == TACTUS_SONG_VALUE_BOOLEAN ? "False" : "0";
}

GBytes *
tactus_song_values_make_ini (const TactusSong *song, const TactusSongValuesTarget *target,
                             gboolean is_in_place)
{
  g_auto (Settings) settings = collect_settings (song, target, NULL);
  g_autoptr (GString) needed = list_keys_needing_ini (&settings, target);
  g_autoptr (TactusProperties) lines = tactus_properties_ref (settings.ini);
  gint64 delay_us = get_delay_us (song, target);
  gboolean is_new = lines == NULL, sets_pitch = needs_star_power_pitch (song, target);

  if (is_new && is_in_place && needed->len == 0 && delay_us == 0 && !sets_pitch)
    return NULL;
  if (is_new)
    lines = tactus_key_lines_split (tactus_span_of_string ("[song]"));
  for (guint i = 0; i < settings.list->len; i++)
    {
      const Setting *setting = &g_array_index (settings.list, Setting, i);
      g_autofree char *old_text = tactus_song_values_dup (lines, NULL, &setting->value);
      /* A value that only [Song] had must move here when there is no [Song] any more. */
      gboolean is_homeless = target->is_midi && settings.section != NULL;
      /* The game's song list shows an instrument only if it has a level, which may be 0. */
      gboolean is_instrument =
          setting->value.type == TACTUS_SONG_VALUE_LEVEL && setting->value.section_key != NULL;

      if (setting->is_edited || (is_new && is_instrument)
          || ((is_new || is_homeless) && strcmp (old_text, setting->text) != 0))
        tactus_key_lines_set (&lines, setting->value.ini_key, get_ini_text (setting));
    }
  if (delay_us != get_read_delay_us (song))
    set_number (&lines, "delay", (double)delay_us / 1000, 0);
  if (sets_pitch)
    tactus_key_lines_set (&lines, "multiplier_note", STAR_POWER_PITCH);

  GString *out = g_string_new (NULL);

  tactus_key_lines_append (lines, "", out);

  g_autoptr (GBytes) text = g_string_free_to_bytes (out);

  return tactus_text_encode (
      text,
      tactus_properties_get_text (song->properties, TACTUS_GUITAR_FILE "song_ini_encoding", NULL),
      NULL);
}

static void
report_missing_ini (const Settings *settings, const TactusSongValuesTarget *target,
                    GPtrArray *losses)
{
  const TactusSong *song = settings->song;
  g_autoptr (GString) keys = list_keys_needing_ini (settings, target);
  gint64 delay_us = get_read_delay_us (song);
  gboolean is_of_the_game =
      tactus_properties_get_map (song->properties, TACTUS_GUITAR_GAME) != NULL;

  if (!target->is_midi && delay_us != 0 && delay_us != target->offset_us)
    tactus_wording_add_to_list (keys, "delay");
  if (needs_star_power_pitch (song, target))
    tactus_wording_add_to_list (keys, "multiplier_note");

  g_autofree char *message = g_strdup_printf (
      /* Translators: %s is a list of settings, such as “album, year”. */
      _ ("These values belong in song.ini, which is only written with a whole song folder: %s"),
      keys->str);

  if (keys->len > 0 && is_of_the_game)
    tactus_losses_add (losses, "%s", message);
  else if (keys->len > 0)
    tactus_losses_add_remark (losses, "%s", message);
  else if (delay_us != 0)
    tactus_losses_add_remark (losses, _ ("Keep the song’s song.ini beside this file, since its "
                                         "delay puts the notes in time with the music"));
}

void
tactus_song_values_report (const TactusSong *song, const TactusSongValuesTarget *target,
                           GPtrArray *losses)
{
  g_auto (Settings) settings = collect_settings (song, target, losses);
  gint64 delay_us = get_delay_us (song, target);

  if (!target->writes_ini)
    report_missing_ini (&settings, target, losses);
  else if ((target->is_midi || delay_us != 0) && ABS (delay_us - target->offset_us) > 100)
    tactus_losses_add_remark (losses, _ ("The offset is rounded to whole milliseconds, since "
                                         "song.ini holds nothing finer"));
}
