/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clock/clock-moment.h"
#include "formats/clock/clock-values.h"
#include "formats/osu/osu.h"
#include "formats/quaver/qua-groups.h"
#include "formats/quaver/qua-samples.h"
#include "formats/quaver/qua.h"
#include "formats/quaver/yaml-writer.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* A map with mines says this, so that an older game refuses it and does not play them as notes. */
#define MINES_VERSION 1

typedef struct
{
  const TactusSong *song;
  const TactusChart *chart;
  const TactusProperties *data; /* The chart's map for Quaver. */
  TactusClockChart *timed;
  TactusTally *tally;
  TactusQuaSamples *samples;
  GPtrArray *groups; /* Of TactusQuaGroup. */
  /* From a group's name to an array of TactusClockLine: its scroll speed factors. */
  GHashTable *factors;
  gboolean has_mines;
} Writer;

static GArray *
add_factor_list (Writer *writer, const char *group)
{
  GArray *factors = g_array_new (FALSE, FALSE, sizeof (TactusClockLine));

  g_hash_table_insert (writer->factors, (gpointer)group, factors);
  return factors;
}

/* Sorts the scroll speed factors into their groups. A group that only they name is added. */
static void
collect_factors (Writer *writer)
{
  g_autoptr (GArray) events =
      tactus_clock_list_events (writer->song, writer->chart, TACTUS_QUA_EVENT_SPEED_FACTOR);

  add_factor_list (writer, TACTUS_QUA_DEFAULT_GROUP);
  for (guint i = 0; i < writer->groups->len; i++)
    add_factor_list (writer, ((TactusQuaGroup *)writer->groups->pdata[i])->name);
  for (guint i = 0; i < events->len; i++)
    {
      const TactusClockEvent *timed = &g_array_index (events, TactusClockEvent, i);
      const char *name = tactus_properties_get_text (tactus_note_get_properties (timed->event),
                                                     TACTUS_EVENT_SCROLL_GROUP, "");
      GArray *factors =
          g_hash_table_lookup (writer->factors, *name != '\0' ? name : TACTUS_QUA_DEFAULT_GROUP);
      TactusClockLine line = { tactus_clock_get_event_exact_ms (timed->timing, timed->event),
                               tactus_clock_get_number (tactus_event_get_fields (timed->event),
                                                        "multiplier", 1) };

      if (factors == NULL)
        {
          tactus_qua_groups_append (writer->groups, name)->settings =
              TACTUS_PROPERTIES_NEW ({ "InitialScrollVelocity", TACTUS_INTEGER (1) });
          factors = add_factor_list (writer, name);
        }
      g_array_append_val (factors, line);
    }
}

/* Writes a list of TactusClockLine under `key`, with `indent` before each line. */
static void
write_multipliers (GString *out, const char *indent, const char *key, const GArray *lines)
{
  g_autofree char *first_start = g_strconcat (indent, "- ", NULL);
  g_autofree char *start = g_strconcat (indent, "  ", NULL);

  tactus_yaml_start_list (out, indent, key, lines->len);
  for (guint i = 0; i < lines->len; i++)
    {
      const TactusClockLine *line = &g_array_index (lines, TactusClockLine, i);

      tactus_yaml_write_exact (out, first_start, "StartTime", line->time_ms);
      tactus_yaml_write_number (out, start, "Multiplier", line->value);
    }
}

static void
write_groups (const Writer *writer, GString *out)
{
  if (writer->groups->len > 0)
    g_string_append (out, "TimingGroups:\n");
  for (guint i = 0; i < writer->groups->len; i++)
    {
      const TactusQuaGroup *group = g_ptr_array_index (writer->groups, i);

      g_string_append (out, "  ");
      tactus_yaml_append_key (out, group->name);
      g_string_append (out, ": !ScrollGroup\n");
      tactus_yaml_write_members (out, "    ", "    ", group->settings);
      write_multipliers (out, "    ", "ScrollVelocities", group->velocities);
      write_multipliers (out, "    ", "ScrollSpeedFactors",
                         g_hash_table_lookup (writer->factors, group->name));
    }
}

static void
write_tempo (GString *out, const TactusClockLine *line)
{
  tactus_yaml_write_number (out, "  ", "Bpm", line->value);
  if (line->beats == 3 && !(line->flags & TACTUS_CLOCK_LINE_HAS_DIGITS))
    g_string_append (out, "  Signature: Triple\n");
  else if (line->beats != 4)
    tactus_yaml_write_exact (out, "  ", "Signature", line->beats);
  if (line->flags & TACTUS_CLOCK_LINE_HIDES_BAR_LINE)
    g_string_append (out, "  Hidden: true\n");
}

/* Writes the tempos, or else the multipliers. */
static void
write_lines (GString *out, const char *key, const GArray *lines, gboolean are_tempos)
{
  guint length = 0;

  for (guint i = 0; i < lines->len; i++)
    length += g_array_index (lines, TactusClockLine, i).is_tempo == are_tempos;
  tactus_yaml_start_list (out, "", key, length);
  for (guint i = 0; i < lines->len; i++)
    {
      const TactusClockLine *line = &g_array_index (lines, TactusClockLine, i);

      if (line->is_tempo != are_tempos)
        continue;
      tactus_yaml_write_exact (out, "- ", "StartTime", line->time_ms);
      if (are_tempos)
        write_tempo (out, line);
      else
        tactus_yaml_write_number (out, "  ", "Multiplier", line->value);
    }
}

static void
write_timing (const Writer *writer, GString *out)
{
  const GArray *factors = g_hash_table_lookup (writer->factors, TACTUS_QUA_DEFAULT_GROUP);

  write_lines (out, "TimingPoints", writer->timed->lines, TRUE);
  write_lines (out, "SliderVelocities", writer->timed->lines, FALSE);
  if (factors->len > 0)
    write_multipliers (out, "", "ScrollSpeedFactors", factors);
}

static gboolean
is_sample (TactusValue value)
{
  return value.type == TACTUS_VALUE_INTEGER
         || (value.type == TACTUS_VALUE_TEXT && *value.text != '\0');
}

/* `sample` is a file or the number of one. A volume of 0 means 100, and is left out. */
static void
write_sound (Writer *writer, GString *out, const char *first_start, const char *start,
             TactusValue sample, int volume)
{
  gint64 number = sample.type == TACTUS_VALUE_TEXT
                      ? tactus_qua_samples_add (writer->samples, sample.text)
                      : sample.integer;

  tactus_yaml_write_exact (out, first_start, "Sample", (double)number);
  if (volume != 0)
    tactus_yaml_write_exact (out, start, "Volume", volume);
}

static void
write_sound_effects (Writer *writer, GString *out)
{
  g_autoptr (GArray) events =
      tactus_clock_list_events (writer->song, writer->chart, TACTUS_CLOCK_EVENT_SOUND);
  g_autoptr (GString) entries = g_string_new (NULL);

  for (guint i = 0; i < events->len; i++)
    {
      const TactusClockEvent *timed = &g_array_index (events, TactusClockEvent, i);
      const TactusProperties *fields = tactus_event_get_fields (timed->event);
      TactusValue sample = tactus_properties_get (fields, "file");

      /* Quaver has no volume 0, which is silent in osu!. */
      if (!is_sample (sample) || tactus_clock_get_int (fields, "volume", 100) == 0)
        continue;
      tactus_yaml_write_exact (entries, "- ", "StartTime",
                               tactus_clock_get_event_start_ms (timed->timing, timed->event));
      write_sound (writer, entries, "  ", "  ", sample, tactus_clock_get_int (fields, "volume", 0));
    }
  tactus_yaml_start_list (out, "", "SoundEffects", (guint)entries->len);
  g_string_append (out, entries->str);
}

static void
write_keysounds (Writer *writer, GString *out, const TactusClockNote *note)
{
  const TactusProperties *data = tactus_properties_get_map (note->properties, "quaver");
  const TactusProperties *more = tactus_properties_get_list (data, "more_keysounds");
  TactusValue first = tactus_clock_get_shared (note->properties, TACTUS_CLOCK_QUAVER, "keysound");
  int volume = tactus_clock_get_int (data, "volume", 0);

  /* Removing a note's keysound in the sidebar, which shows the first, removes them all. */
  tactus_yaml_start_list (out, "  ", "KeySounds", is_sample (first));
  if (!is_sample (first))
    return;
  if (volume == 0 && !is_sample (tactus_properties_get (data, "keysound")))
    volume = tactus_osu_get_note_sound (writer->song, writer->chart, note->source).volume % 100;
  write_sound (writer, out, "  - ", "    ", first, volume);
  for (guint i = 0; i < tactus_properties_get_length (more); i++)
    {
      TactusValue item = tactus_properties_get_item (more, i)->value;

      if (item.type == TACTUS_VALUE_MAP
          && is_sample (tactus_properties_get (item.items, "keysound")))
        write_sound (writer, out, "  - ", "    ", tactus_properties_get (item.items, "keysound"),
                     tactus_clock_get_int (item.items, "volume", 0));
    }
}

/* The file's own spelling of the hit sounds and the type is used while it means the same. */
static void
write_note_kind (GString *out, const TactusClockNote *note, const TactusProperties *data)
{
  guint additions = tactus_clock_get_additions (note->properties, TACTUS_CLOCK_QUAVER);
  const char *hit_sound = tactus_properties_get_text (data, "file/hit_sound", NULL);
  const char *type = tactus_properties_get_text (data, "file/type", NULL);
  TactusSpan kept_type = tactus_span_of_string (type);

  if (hit_sound != NULL
      && (tactus_qua_parse_hit_sounds (tactus_span_of_string (hit_sound))
          & TACTUS_HIT_SOUND_ADDITIONS)
             == additions)
    tactus_yaml_write_text (out, "  ", "HitSound", hit_sound);
  else if (additions != 0)
    g_string_append_printf (out, "  HitSound: %s\n", tactus_qua_name_additions (additions));

  if (type != NULL
      && note->is_mine == (tactus_span_is (kept_type, "Mine") || tactus_span_is (kept_type, "1")))
    tactus_yaml_write_text (out, "  ", "Type", type);
  else if (note->is_mine)
    g_string_append (out, "  Type: Mine\n");
}

static void
write_note (Writer *writer, GString *out, const TactusClockNote *note)
{
  const TactusProperties *data = tactus_properties_get_map (note->properties, "quaver");
  const char *group = tactus_note_get_scroll_group (note->source);
  int layer = tactus_clock_get_int (data, "editor_layer", 0);
  int mine_length_ms = note->is_mine ? tactus_clock_get_int (data, "mine_length_ms", 0) : 0;
  int unused_end_ms = tactus_clock_get_int (data, "file/unused_end", 0);
  double start_ms = round (note->start_ms);
  double end_ms = mine_length_ms > 0 ? start_ms + mine_length_ms : round (note->end_ms);

  tactus_yaml_write_exact (out, "- ", "StartTime", start_ms);
  tactus_yaml_write_exact (out, "  ", "Lane", note->lane + 1);
  /* Only an end after time 0 makes a hold. */
  if (end_ms > 0)
    tactus_yaml_write_exact (out, "  ", "EndTime", end_ms);
  else if (tactus_note_is_long (note->source) && !isnan (end_ms))
    tactus_tally_add (writer->tally, TACTUS_TALLY_HOLD_AS_TAP, note->source);
  else if (unused_end_ms < 0)
    tactus_yaml_write_exact (out, "  ", "EndTime", unused_end_ms);
  write_note_kind (out, note, data);
  write_keysounds (writer, out, note);
  if (layer != 0)
    tactus_yaml_write_exact (out, "  ", "EditorLayer", layer);
  if (group != NULL)
    tactus_yaml_write_text (out, "  ", "TimingGroup", group);
  tactus_yaml_write_members (out, "  ", "  ", tactus_properties_get_map (data, "other_settings"));
  writer->has_mines |= note->is_mine;
}

/* Writes a list that was kept as the file had it. The list has `n_more` entries after these. */
static void
write_kept_list (GString *out, const char *key, const TactusProperties *list, guint n_more)
{
  tactus_yaml_start_list (out, "", key, tactus_properties_get_length (list) + n_more);
  for (guint i = 0; i < tactus_properties_get_length (list); i++)
    {
      TactusValue item = tactus_properties_get_item (list, i)->value;

      if (item.type == TACTUS_VALUE_MAP && item.items != NULL)
        tactus_yaml_write_members (out, "- ", "  ", item.items);
      else
        g_string_append (out, "- {}\n");
    }
}

static void
write_bookmarks (const Writer *writer, GString *out)
{
  const TactusSong *song = writer->song;
  g_autoptr (GArray) unnamed =
      tactus_clock_list_events (song, writer->chart, TACTUS_CLOCK_EVENT_BOOKMARK);

  if (tactus_note_list_get_length (song->sections) + unnamed->len > 0)
    g_string_append (out, "Bookmarks:\n");
  TACTUS_FOR_EACH_NOTE (section, song->sections)
    {
      tactus_yaml_write_exact (out, "- ", "StartTime",
                               round (tactus_clock_get_event_start_ms (song->timing, section)));
      tactus_yaml_write_text (out, "  ", "Note", tactus_section_get_name (section));
    }
  for (guint i = 0; i < unnamed->len; i++)
    {
      const TactusClockEvent *timed = &g_array_index (unnamed, TactusClockEvent, i);

      tactus_yaml_write_exact (
          out, "- ", "StartTime",
          round (tactus_clock_get_event_start_ms (timed->timing, timed->event)));
      tactus_yaml_write_text (out, "  ", "Note", "");
    }
}

static void
write_mode (const Writer *writer, GString *out)
{
  int lanes = writer->chart->lanes;
  const char *kept = tactus_properties_get_text (writer->data, "file/mode", "");
  double kept_keys = tactus_qua_parse_mode (tactus_span_of_string (kept));
  gboolean has_scratch_key = tactus_properties_get_boolean (writer->data, "has_scratch_key", FALSE);

  /* The chart may be wider than its mode only because the file had notes outside it. */
  if (kept_keys + has_scratch_key == lanes
      || (!isnan (kept_keys) && tactus_clock_get_int (writer->data, "file/widened_to", 0) == lanes))
    g_string_append_printf (out, "Mode: %s\n", kept);
  else
    {
      has_scratch_key = (has_scratch_key && lanes > 1) || lanes > TACTUS_QUA_MAX_KEYS;
      g_string_append_printf (out, "Mode: Keys%d\n",
                              MIN (lanes - has_scratch_key, TACTUS_QUA_MAX_KEYS));
    }
  if (has_scratch_key)
    g_string_append (out, "HasScratchKey: true\n");
}

static void
write_setting (const Writer *writer, GString *out, const TactusQuaSetting *setting)
{
  const TactusProperties *properties =
      setting->is_of_song ? writer->song->properties : writer->chart->properties;
  const char *text = tactus_clock_get_shared_text (properties, TACTUS_CLOCK_QUAVER,
                                                   strchr (setting->path, '/') + 1);

  if (setting->type == TACTUS_VALUE_INTEGER)
    tactus_yaml_write_exact (out, "", setting->key,
                             tactus_clock_get_int (properties, setting->path, -1));
  else if (setting->type == TACTUS_VALUE_TEXT)
    tactus_yaml_write_text (out, "", setting->key, text);
  else if (tactus_properties_get_boolean (properties, setting->path, FALSE))
    tactus_yaml_write_value (out, "", setting->key, TACTUS_BOOLEAN (TRUE));
}

static void
write_header (const Writer *writer, GString *out)
{
  const TactusSong *song = writer->song;
  const TactusClockRules *rules = &writer->timed->rules;
  int version =
      tactus_clock_get_int (writer->data, "file/version", writer->has_mines ? MINES_VERSION : 0);
  double preview_ms = tactus_clock_get_preview_ms (song, writer->chart);
  double initial_speed =
      rules->tempo_scales_speed
          ? tactus_clock_get_number (writer->data, "file/unused_initial_speed", 0)
          : rules->initial_speed;

  if (isnan (preview_ms))
    preview_ms = tactus_clock_get_int (writer->data, "file/unused_preview", 0);
  if (version != 0)
    tactus_yaml_write_exact (out, "", "QuaVersion", version);
  tactus_yaml_write_text (out, "", "AudioFile", tactus_clock_get_audio (song, writer->chart));
  if (preview_ms != 0)
    tactus_yaml_write_exact (out, "", "SongPreviewTime", preview_ms);
  tactus_yaml_write_text (out, "", "BackgroundFile", song->jacket);
  write_mode (writer, out);
  tactus_yaml_write_text (out, "", "Title", song->title);
  tactus_yaml_write_text (out, "", "Artist", song->artist);
  tactus_yaml_write_text (out, "", "Creator", writer->chart->author);
  tactus_yaml_write_text (out, "", "DifficultyName", writer->chart->name);
  for (const TactusQuaSetting *setting = tactus_qua_settings; setting->key != NULL; setting++)
    write_setting (writer, out, setting);
  if (!rules->tempo_scales_speed)
    g_string_append (out, "BPMDoesNotAffectScrollVelocity: true\n");
  if (initial_speed != 0)
    tactus_yaml_write_number (out, "", "InitialScrollVelocity", initial_speed);
  tactus_yaml_write_members (out, "", "",
                             tactus_properties_get_map (writer->data, "other_settings"));
}

static GString *
write_map (Writer *writer)
{
  const GArray *notes = writer->timed->notes;
  g_autoptr (GString) body = g_string_new (NULL);
  GString *out = g_string_new (NULL);

  /* The body comes first, since it shows which samples and which version the map needs. */
  collect_factors (writer);
  write_sound_effects (writer, body);
  write_timing (writer, body);
  tactus_yaml_start_list (body, "", "HitObjects", notes->len);
  for (guint i = 0; i < notes->len; i++)
    write_note (writer, body, &g_array_index (notes, TactusClockNote, i));
  write_groups (writer, body);

  write_header (writer, out);
  write_kept_list (out, "EditorLayers", tactus_properties_get_list (writer->data, "editor_layers"),
                   0);
  write_bookmarks (writer, out);
  write_kept_list (out, "CustomAudioSamples", writer->samples->list, writer->samples->added->len);
  for (guint i = 0; i < writer->samples->added->len; i++)
    tactus_yaml_write_text (out, "- ", "Path", g_ptr_array_index (writer->samples->added, i));
  return g_string_append_len (out, body->str, (gssize)body->len);
}

GBytes *
tactus_qua_write (const TactusSong *original, const TactusWriteOptions *options, GPtrArray *losses,
                  GError **error)
{
  g_autoptr (TactusSong) song = tactus_song_copy (original);
  TactusChart *chart = tactus_song_get_chart (song, options->chart_index);
  g_autoptr (GPtrArray) groups = tactus_qua_take_groups (song, chart, losses);
  const TactusProperties *data = tactus_properties_get_map (chart->properties, "quaver");
  const TactusFlatTarget target = {
    TACTUS_KEEPS_MINES | TACTUS_KEEPS_OVERLAPS | TACTUS_KEEPS_TOUCHING | TACTUS_KEEPS_SPEEDS
        | TACTUS_KEEPS_SECTIONS,
    MAX (TACTUS_QUA_MAX_KEYS + 1, tactus_clock_get_int (data, "file/widened_to", 0)),
  };
  g_auto (TactusClockChart) timed = tactus_clock_chart_new (TACTUS_CLOCK_QUAVER);
  g_auto (TactusTally) tally = { 0 };
  g_auto (TactusQuaSamples) samples = tactus_qua_samples_new (chart->properties);
  g_autoptr (GHashTable) factors =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
  Writer writer = { song, chart, data, &timed, &tally, &samples, groups, factors };

  tactus_clock_chart_fill (&timed, song, chart, &target, &tally, losses);

  GString *out = write_map (&writer);

  if (timed.notes->len == 0)
    tactus_losses_add_remark (losses, _ ("Quaver does not load a map without notes"));
  tactus_flatten_report_song (song, chart, target.keeps, losses);
  tactus_flatten_report_details (song, chart, TACTUS_DETAIL_LEVEL, losses);
  tactus_tally_report (&tally, song, chart, losses);
  return g_string_free_to_bytes (out);
}
