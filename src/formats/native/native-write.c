/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/native/native-parts.h"
#include "formats/native/native.h"

#include <math.h>
#include <string.h>

static void
write_optional_text (TactusJsonWriter *writer, const char *name, const char *text)
{
  if (text != NULL && *text != '\0')
    tactus_json_write_string (writer, name, text);
}

static void
write_rules (TactusJsonWriter *writer, const TactusChartRules *rules)
{
  tactus_json_begin_object (writer, "custom_rules", TACTUS_JSON_LINES);
  tactus_json_begin_array (writer, "grades", TACTUS_JSON_LINES);
  for (guint i = 0; i < rules->grades->len; i++)
    {
      const TactusChartGrade *grade = &g_array_index (rules->grades, TactusChartGrade, i);

      tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
      tactus_json_write_string (writer, "name", grade->name);
      tactus_json_write_number (writer, "early", grade->early_s);
      tactus_json_write_number (writer, "late", grade->late_s);
      tactus_json_write_number (writer, "weight", grade->weight);
      tactus_json_write_properties (writer, grade->properties, NULL);
      tactus_json_end_object (writer);
    }
  tactus_json_end_array (writer);
  if (!isnan (rules->tail_scale))
    tactus_json_write_number (writer, "tail_scale", rules->tail_scale);
  write_optional_text (writer, "pick", rules->pick);
  tactus_json_write_properties (writer, rules->properties, NULL);
  tactus_json_end_object (writer);
}

/* The name for a member that was added to the format later: `name` itself, or `spare_name` where
 * the file uses `name` for something of its own. An empty list, 0 or null there gives way, and is
 * taken out of `properties`. */
static const char *
claim_name (TactusProperties **properties, const char *spare_name)
{
  const char *name = spare_name + strlen (TACTUS_NATIVE_SPARE_PREFIX);
  TactusValue value = tactus_properties_get (*properties, name);

  if (value.type != TACTUS_VALUE_ABSENT && value.type != TACTUS_VALUE_NULL
      && tactus_value_compare (value, TACTUS_LIST (NULL)) != 0
      && tactus_properties_get_number (*properties, name, 1) != 0)
    return spare_name;
  tactus_properties_set (properties, name, TACTUS_ABSENT);
  return name;
}

static void
write_game_events (TactusJsonWriter *writer, const TactusNoteList *events,
                   const TactusTiming *timing, TactusProperties **properties)
{
  if (tactus_note_list_get_length (events) > 0)
    tactus_native_write_track (writer, claim_name (properties, TACTUS_NATIVE_SPARE_PREFIX "events"),
                               TACTUS_TRACK_EVENTS, events, timing);
}

static void
write_chart (TactusJsonWriter *writer, const TactusSong *song, const TactusChart *chart)
{
  const TactusTiming *timing = tactus_song_get_timing (song, chart);
  g_autoptr (TactusProperties) properties = tactus_properties_ref (chart->properties);

  tactus_json_begin_object (writer, NULL, TACTUS_JSON_LINES);
  tactus_json_write_string (writer, "name", chart->name);
  tactus_json_write_number (writer, "level", chart->level);
  write_optional_text (writer, "author", chart->author);
  tactus_json_write_integer (writer, "lanes", chart->lanes);
  if (chart->fingers != 0)
    tactus_json_write_integer (writer, "fingers", chart->fingers);
  if (chart->random_lanes)
    tactus_json_write_boolean (writer, "random_lanes", TRUE);
  write_optional_text (writer, "rules", chart->rules);
  if (chart->custom_rules != NULL)
    write_rules (writer, chart->custom_rules);
  if (chart->timing != NULL)
    tactus_native_write_timing (writer, chart->timing, chart->speeds);
  else if (chart->speeds != NULL)
    tactus_native_write_track (writer,
                               claim_name (&properties, TACTUS_NATIVE_SPARE_PREFIX "speeds"),
                               TACTUS_TRACK_SPEEDS, chart->speeds, timing);
  if (chart->scroll_groups->len > 0)
    tactus_native_write_scroll_groups (
        writer, claim_name (&properties, TACTUS_NATIVE_SPARE_PREFIX "scroll_groups"),
        chart->scroll_groups, timing);
  write_game_events (writer, chart->events, timing, &properties);
  tactus_json_begin_array (writer, "notes", TACTUS_JSON_LINES);
  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    tactus_native_write_note (writer, NULL, note, timing);
  tactus_json_end_array (writer);
  tactus_json_write_properties (writer, properties, NULL);
  tactus_json_end_object (writer);
}

void
tactus_native_write_song (TactusJsonWriter *writer, const char *name, const TactusSong *song)
{
  g_autoptr (TactusProperties) properties = tactus_properties_ref (song->properties);

  tactus_json_begin_object (writer, name, TACTUS_JSON_LINES);
  tactus_json_write_string (writer, "format", "tactus");
  tactus_json_write_integer (writer, "version", TACTUS_NATIVE_VERSION);
  tactus_json_write_string (writer, "title", song->title);
  tactus_json_write_string (writer, "artist", song->artist);
  write_optional_text (writer, "audio", song->audio);
  if (song->stems != NULL && song->stems[0] != NULL)
    {
      tactus_json_begin_array (writer, "stems", TACTUS_JSON_INLINE);
      for (char **stem = song->stems; *stem != NULL; stem++)
        tactus_json_write_string (writer, NULL, *stem);
      tactus_json_end_array (writer);
    }
  write_optional_text (writer, "audio_sha256", song->audio_sha256);
  if (song->audio_shift_s != 0)
    tactus_json_write_number (writer,
                              claim_name (&properties, TACTUS_NATIVE_SPARE_PREFIX "audio_shift"),
                              song->audio_shift_s);
  write_optional_text (writer, "jacket", song->jacket);
  tactus_json_write_number (writer, "lead_in", song->lead_in_s);
  tactus_native_write_timing (writer, song->timing, song->speeds);
  if (tactus_note_list_get_length (song->sections) > 0)
    tactus_native_write_track (writer, "sections", TACTUS_TRACK_SECTIONS, song->sections,
                               song->timing);
  write_game_events (writer, song->events, song->timing, &properties);
  tactus_json_begin_array (writer, "charts", TACTUS_JSON_LINES);
  for (guint i = 0; i < song->charts->len; i++)
    write_chart (writer, song, tactus_song_get_chart (song, i));
  tactus_json_end_array (writer);
  tactus_json_write_properties (writer, properties, NULL);
  tactus_json_end_object (writer);
}
