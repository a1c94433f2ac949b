/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/native/parts.h"

#include <math.h>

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
      tactus_json_write_members (writer, grade->unknown);
      tactus_json_end_object (writer);
    }
  tactus_json_end_array (writer);
  if (!isnan (rules->tail_scale))
    tactus_json_write_number (writer, "tail_scale", rules->tail_scale);
  write_optional_text (writer, "pick", rules->pick);
  tactus_json_write_members (writer, rules->unknown);
  tactus_json_end_object (writer);
}

static void
write_chart (TactusJsonWriter *writer, const TactusSong *song, const TactusChart *chart)
{
  TactusNoteIter iter = tactus_note_list_iterate (chart->notes);
  const TactusNote *note;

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
    tactus_native_write_timing (writer, chart->timing);
  tactus_json_begin_array (writer, "notes", TACTUS_JSON_LINES);
  while ((note = tactus_note_iter_next (&iter)) != NULL)
    tactus_native_write_note (writer, NULL, note, tactus_song_get_timing (song, chart));
  tactus_json_end_array (writer);
  tactus_json_write_members (writer, chart->unknown);
  tactus_json_end_object (writer);
}

static void
write_sections (TactusJsonWriter *writer, const TactusSong *song)
{
  tactus_json_begin_array (writer, "sections", TACTUS_JSON_LINES);
  for (guint i = 0; i < song->sections->len; i++)
    {
      const TactusSection *section = &g_array_index (song->sections, TactusSection, i);

      tactus_json_begin_object (writer, NULL, TACTUS_JSON_INLINE);
      tactus_native_write_position (writer, FALSE, section->ticks, song->timing);
      tactus_json_write_string (writer, "name", section->name);
      tactus_json_write_members (writer, section->unknown);
      tactus_json_end_object (writer);
    }
  tactus_json_end_array (writer);
}

void
tactus_native_write_song (TactusJsonWriter *writer, const char *name, const TactusSong *song)
{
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
  write_optional_text (writer, "jacket", song->jacket);
  tactus_json_write_number (writer, "lead_in", song->lead_in_s);
  tactus_native_write_timing (writer, song->timing);
  if (song->sections->len > 0)
    write_sections (writer, song);
  tactus_json_begin_array (writer, "charts", TACTUS_JSON_LINES);
  for (guint i = 0; i < song->charts->len; i++)
    write_chart (writer, song, tactus_song_get_chart (song, i));
  tactus_json_end_array (writer);
  tactus_json_write_members (writer, song->unknown);
  tactus_json_end_object (writer);
}
