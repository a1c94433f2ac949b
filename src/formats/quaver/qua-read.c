/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clock/clock-moment.h"
#include "formats/clock/clock-values.h"
#include "formats/convert/importing.h"
#include "formats/quaver/qua-groups.h"
#include "formats/quaver/qua-samples.h"
#include "formats/quaver/qua.h"
#include "formats/quaver/yaml-reader.h"
#include "formats/text/stray-lines.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* One of the map's samples, by its number from 1. A volume of 0 means 100. */
typedef struct
{
  double sample, volume;
} Sound;

/* One entry of any of the file's lists. The game leaves out members that are 0. */
typedef struct
{
  double start_ms, end_ms, lane, bpm, beats, multiplier, layer;
  Sound sound;
  gboolean is_hidden, has_signature, has_signature_digits;
  char *note, *hit_sound, *type, *group;
  TactusYamlValues unknown;
  GError *flaw; /* Why the entry is left out. */
} Entry;

/* A sound, which is named once the list of samples has been read. */
typedef struct
{
  guint note_index; /* G_MAXUINT for a sound effect. */
  double time_ms;
  Sound sound;
} PendingSound;

typedef struct Reader Reader;
/* Sets `entry->flaw` for an entry that is left out. */
typedef void (*TakeFunc) (Reader *reader, Entry *entry);

struct Reader
{
  TactusSong *song;
  TactusClockChart *chart;
  TactusStrayLines stray;
  TakeFunc take;         /* For the list that is being read. */
  Entry *entry;          /* That is being read. */
  TactusQuaGroup *group; /* Whose lists are being read, or NULL for the default one. */
  GPtrArray *groups;     /* Of TactusQuaGroup. */
  gsize n_group_velocities;
  GArray *sounds;   /* Of PendingSound. */
  GPtrArray *owned; /* The notes' properties. */
  TactusYamlValues unknown, group_members;
  char *name, *author, *mode;
  double version;
  gboolean has_timing_or_objects, has_mines;
};

static gboolean
is_key (const char *key, const char *name)
{
  return g_ascii_strcasecmp (key, name) == 0;
}

static void
set_flaw (Entry *entry, const char *message)
{
  if (entry->flaw == NULL)
    entry->flaw = g_error_new_literal (TACTUS_ERROR, TACTUS_ERROR_INVALID, message);
}

static GError **
get_flaw_place (Entry *entry)
{
  return entry->flaw == NULL ? &entry->flaw : NULL;
}

static void
store_text (const TactusYamlReader *yaml, char **member)
{
  const char *text = tactus_yaml_get_text (yaml);

  if (*text != '\0')
    tactus_song_set_text (member, text);
}

static gint64
to_integer (double number)
{
  return fabs (number) <= G_MAXINT ? (gint64)number : 0;
}

static gboolean
read_keysound_member (TactusYamlReader *yaml, const char *key, gpointer data, GError **error)
{
  Reader *reader = data;
  Sound *sound = &g_array_index (reader->sounds, PendingSound, reader->sounds->len - 1).sound;

  if (is_key (key, "Sample") || is_key (key, "Volume"))
    tactus_yaml_get_number (yaml, is_key (key, "Sample") ? &sound->sample : &sound->volume,
                            get_flaw_place (reader->entry));
  return TRUE;
}

static gboolean
read_keysound (TactusYamlReader *yaml, const char *key, gpointer data, GError **error)
{
  Reader *reader = data;
  PendingSound sound = { reader->chart->notes->len };

  g_array_append_val (reader->sounds, sound);
  return tactus_import_check_notes (reader->sounds->len / 2, error)
         && tactus_yaml_read_mapping (yaml, read_keysound_member, reader, error);
}

static void
read_signature (const TactusYamlReader *yaml, Entry *entry)
{
  TactusSpan text = tactus_span_of_string (tactus_yaml_get_text (yaml));

  entry->has_signature = !tactus_span_is_empty (text) && !tactus_span_is (text, "Quadruple");
  entry->has_signature_digits = entry->has_signature && !tactus_span_is (text, "Triple");
  entry->beats = 3;
  if (entry->has_signature_digits)
    tactus_yaml_get_number (yaml, &entry->beats, get_flaw_place (entry));
}

static gboolean
read_entry_member (TactusYamlReader *yaml, const char *key, gpointer data, GError **error)
{
  static const struct
  {
    const char *key;
    gsize offset;
    gboolean is_text;
  } members[] = {
    { "StartTime", offsetof (Entry, start_ms) },
    { "Lane", offsetof (Entry, lane) },
    { "EndTime", offsetof (Entry, end_ms) },
    { "Multiplier", offsetof (Entry, multiplier) },
    { "Bpm", offsetof (Entry, bpm) },
    { "EditorLayer", offsetof (Entry, layer) },
    { "Sample", offsetof (Entry, sound.sample) },
    { "Volume", offsetof (Entry, sound.volume) },
    { "HitSound", offsetof (Entry, hit_sound), TRUE },
    { "Type", offsetof (Entry, type), TRUE },
    { "TimingGroup", offsetof (Entry, group), TRUE },
    { "Note", offsetof (Entry, note), TRUE },
  };
  Reader *reader = data;
  Entry *entry = reader->entry;

  if (is_key (key, "KeySounds"))
    return tactus_yaml_read_list (yaml, read_keysound, reader, error);
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    {
      if (!is_key (key, members[i].key))
        continue;
      if (members[i].is_text)
        store_text (yaml, G_STRUCT_MEMBER_P (entry, members[i].offset));
      else
        tactus_yaml_get_number (yaml, G_STRUCT_MEMBER_P (entry, members[i].offset),
                                get_flaw_place (entry));
      return TRUE;
    }
  if (is_key (key, "Signature"))
    read_signature (yaml, entry);
  else if (is_key (key, "Hidden"))
    entry->is_hidden = tactus_yaml_get_boolean (yaml);
  else
    return tactus_yaml_collect (yaml, key, &entry->unknown, error);
  return TRUE;
}

/* Lends the properties of a note, without its keysounds. */
static const TactusProperties *
get_note_properties (Reader *reader, Entry *entry, gboolean is_mine)
{
  guint hit_sounds = tactus_qua_parse_hit_sounds (tactus_span_of_string (entry->hit_sound));
  gboolean is_long_mine = is_mine && entry->end_ms > 0 && entry->end_ms > entry->start_ms;
  g_autoptr (TactusProperties) unknown = tactus_properties_builder_finish (&entry->unknown.builder);
  g_autoptr (TactusProperties) file = TACTUS_PROPERTIES_NEW (
      { "hit_sound", g_strcmp0 (entry->hit_sound, tactus_qua_name_additions (hit_sounds)) != 0
                         ? TACTUS_TEXT (entry->hit_sound)
                         : TACTUS_ABSENT },
      { "type", g_strcmp0 (entry->type, "Mine") != 0 ? TACTUS_TEXT (entry->type) : TACTUS_ABSENT },
      { "unused_end", tactus_clock_integer (entry->end_ms < 0 ? to_integer (entry->end_ms) : 0) });
  g_autoptr (TactusProperties) data = TACTUS_PROPERTIES_NEW (
      TACTUS_HIT_SOUND_PROPERTIES (hit_sounds),
      { "editor_layer", tactus_clock_integer (to_integer (entry->layer)) },
      { "mine_length_ms",
        tactus_clock_integer (is_long_mine ? to_integer (entry->end_ms - entry->start_ms) : 0) },
      { "other_settings", tactus_clock_map (unknown) }, { "file", tactus_clock_map (file) });
  const char *group = g_strcmp0 (entry->group, TACTUS_QUA_DEFAULT_GROUP) != 0 ? entry->group : NULL;
  g_autoptr (TactusProperties) all = TACTUS_PROPERTIES_NEW (
      { "quaver", tactus_clock_map (data) }, { TACTUS_NOTE_SCROLL_GROUP, TACTUS_TEXT (group) });
  GPtrArray *owned = reader->owned;

  if (all == NULL)
    return NULL;
  /* Most maps have only a few kinds of note, so share with one of the latest. */
  for (guint i = owned->len; i > 0 && i + 8 > owned->len; i--)
    if (tactus_properties_equal (owned->pdata[i - 1], all))
      return owned->pdata[i - 1];
  g_ptr_array_add (owned, g_steal_pointer (&all));
  return owned->pdata[owned->len - 1];
}

static void
take_note (Reader *reader, Entry *entry)
{
  TactusSpan type = tactus_span_of_string (entry->type);
  gboolean is_mine = tactus_span_is (type, "Mine") || tactus_span_is (type, "1");

  if (!(entry->lane >= 1) || entry->lane != floor (entry->lane))
    set_flaw (entry, _ ("A note needs a lane, counted from 1"));
  else if (tactus_import_check_lanes (entry->lane, &entry->flaw) && !(entry->end_ms <= 0))
    tactus_clock_check_note_time (entry->end_ms, &entry->flaw);
  if (entry->flaw != NULL)
    return;

  gboolean has_end = entry->end_ms > 0 && !(is_mine && entry->end_ms > entry->start_ms);
  TactusClockNote note = { .start_ms = entry->start_ms,
                           .end_ms = has_end ? entry->end_ms : NAN,
                           .lane = (int)entry->lane - 1,
                           .is_mine = is_mine,
                           .properties = get_note_properties (reader, entry, is_mine) };

  reader->has_mines |= is_mine;
  g_array_append_val (reader->chart->notes, note);
}

static void
take_tempo (Reader *reader, Entry *entry)
{
  int beats = entry->has_signature ? (int)to_integer (entry->beats) : 4;
  TactusClockLine line = {
    .time_ms = entry->start_ms,
    .value = entry->bpm,
    .is_tempo = TRUE,
    .beats = beats,
    .flags = (entry->is_hidden ? TACTUS_CLOCK_LINE_HIDES_BAR_LINE : 0)
             | (entry->has_signature_digits && beats == 3 ? TACTUS_CLOCK_LINE_HAS_DIGITS : 0),
  };

  g_array_append_val (reader->chart->lines, line);
}

static void
take_speed (Reader *reader, Entry *entry)
{
  TactusClockLine line = { .time_ms = entry->start_ms, .value = entry->multiplier };

  reader->n_group_velocities += reader->group != NULL;
  g_array_append_val (reader->group != NULL ? reader->group->velocities : reader->chart->lines,
                      line);
}

static void
take_speed_factor (Reader *reader, Entry *entry)
{
  g_autoptr (TactusProperties) fields = TACTUS_PROPERTIES_NEW (
      { "multiplier", tactus_clock_number_to_value (entry->multiplier) },
      { "scroll_group", TACTUS_TEXT (reader->group != NULL ? reader->group->name : NULL) });

  tactus_clock_chart_take_event (reader->chart,
                                 tactus_event_new (TACTUS_QUA_EVENT_SPEED_FACTOR, 0, 0, fields),
                                 entry->start_ms, NAN, TACTUS_CLOCK_IN_CHART_EXACTLY);
}

static void
take_bookmark (Reader *reader, Entry *entry)
{
  tactus_clock_chart_take_event (reader->chart, tactus_section_new (0, entry->note),
                                 entry->start_ms, NAN, TACTUS_CLOCK_AS_SECTION);
}

static void
take_sound_effect (Reader *reader, Entry *entry)
{
  PendingSound sound = { G_MAXUINT, entry->start_ms, entry->sound };

  g_array_append_val (reader->sounds, sound);
}

static gboolean
read_entry (TactusYamlReader *yaml, const char *key, gpointer data, GError **error)
{
  Reader *reader = data;
  Entry entry = { 0 };
  guint line = tactus_yaml_get_line (yaml), n_sounds = reader->sounds->len;
  gboolean (*check_time) (double, GError **) =
      reader->take == take_note ? tactus_clock_check_note_time : tactus_clock_check_time;
  gboolean is_read = TRUE;

  reader->entry = &entry;
  if (tactus_yaml_is_mapping (yaml))
    is_read = tactus_yaml_read_mapping (yaml, read_entry_member, reader, error);
  else
    set_flaw (&entry, _ ("Keys with values were expected"));
  reader->entry = NULL;
  if (reader->take != take_note)
    g_array_set_size (reader->sounds, n_sounds);
  if (is_read && entry.flaw == NULL && check_time (entry.start_ms, &entry.flaw))
    reader->take (reader, &entry);
  if (is_read && g_error_matches (entry.flaw, TACTUS_ERROR, TACTUS_ERROR_LIMIT))
    {
      g_propagate_error (error, g_steal_pointer (&entry.flaw));
      tactus_yaml_set_error_line (yaml, line);
      is_read = FALSE;
    }
  else if (is_read && entry.flaw != NULL)
    {
      tactus_stray_lines_add_number (&reader->stray, line, entry.flaw->message);
      g_array_set_size (reader->sounds, n_sounds);
    }

  g_free (entry.note);
  g_free (entry.hit_sound);
  g_free (entry.type);
  g_free (entry.group);
  g_clear_error (&entry.flaw);
  tactus_yaml_values_clear (&entry.unknown);
  return is_read && tactus_clock_chart_check_size (reader->chart, error)
         && tactus_import_check_notes (reader->sounds->len / 2, error)
         && tactus_import_check_points (reader->chart->lines->len + reader->n_group_velocities,
                                        error);
}

static gboolean
read_entries (Reader *reader, TactusYamlReader *yaml, TakeFunc take, GError **error)
{
  reader->take = take;
  reader->has_timing_or_objects |= take == take_note || take == take_tempo;
  return tactus_yaml_read_list (yaml, read_entry, reader, error);
}

static gboolean
read_group_member (TactusYamlReader *yaml, const char *key, gpointer data, GError **error)
{
  Reader *reader = data;

  if (is_key (key, "ScrollVelocities"))
    return read_entries (reader, yaml, take_speed, error);
  if (is_key (key, "ScrollSpeedFactors"))
    return read_entries (reader, yaml, take_speed_factor, error);
  return tactus_yaml_collect (yaml, key, &reader->group_members, error);
}

static gboolean
read_group (TactusYamlReader *yaml, const char *name, gpointer data, GError **error)
{
  Reader *reader = data;

  /* The game replaces a listed default group with the map's own velocities. */
  if (*name == '\0' || g_str_equal (name, TACTUS_QUA_DEFAULT_GROUP))
    {
      tactus_stray_lines_add_number (&reader->stray, tactus_yaml_get_line (yaml),
                                     _ ("A scroll group needs a name of its own"));
      return TRUE;
    }
  reader->group = tactus_qua_groups_append (reader->groups, name);

  gboolean is_read = tactus_yaml_read_mapping (yaml, read_group_member, reader, error);

  reader->group->settings = tactus_properties_builder_finish (&reader->group_members.builder);
  tactus_yaml_values_clear (&reader->group_members);
  reader->group = NULL;
  return is_read;
}

/* Keeps a list as the file has it. */
static gboolean
keep_list (Reader *reader, TactusYamlReader *yaml, const char *path, GError **error)
{
  g_auto (TactusYamlValues) values = { 0 };

  if (!tactus_yaml_read_list (yaml, tactus_yaml_collect, &values, error))
    return FALSE;

  g_autoptr (TactusProperties) list = tactus_properties_builder_finish (&values.builder);

  if (list != NULL)
    tactus_properties_set (&reader->chart->properties, path, TACTUS_LIST (list));
  return TRUE;
}

/* A value that is not a number is left out with a warning, and gives the fallback. */
static double
get_number (Reader *reader, const TactusYamlReader *yaml, double fallback)
{
  g_autoptr (GError) cause = NULL;
  double number;

  if (tactus_yaml_get_number (yaml, &number, &cause))
    return number;
  tactus_stray_lines_add_number (&reader->stray, tactus_yaml_get_line (yaml), cause->message);
  return fallback;
}

static void
read_setting (Reader *reader, const TactusYamlReader *yaml, const TactusQuaSetting *setting)
{
  TactusValue value = tactus_clock_text (tactus_yaml_get_text (yaml));

  if (setting->type == TACTUS_VALUE_BOOLEAN)
    value = tactus_clock_flag (tactus_yaml_get_boolean (yaml));
  else if (setting->type == TACTUS_VALUE_INTEGER && value.type != TACTUS_VALUE_ABSENT)
    {
      gint64 id = to_integer (get_number (reader, yaml, -1));

      value = id != -1 ? TACTUS_INTEGER (id) : TACTUS_ABSENT;
    }
  tactus_properties_set (setting->is_of_song ? &reader->song->properties
                                             : &reader->chart->properties,
                         setting->path, value);
}

/* A converted osu! map has -1 for no preview point. */
static void
read_preview (Reader *reader, double time_ms)
{
  if (time_ms == -1 || !tactus_clock_check_time (time_ms, NULL))
    tactus_properties_set (&reader->chart->properties, "quaver/file/unused_preview",
                           tactus_clock_integer (to_integer (time_ms)));
  else if (time_ms != 0)
    tactus_clock_chart_take_event (reader->chart,
                                   tactus_event_new (TACTUS_EVENT_PREVIEW, 0, 0, NULL), time_ms,
                                   NAN, TACTUS_CLOCK_IN_SONG);
}

/* Returns FALSE for a key that is not one of the game's single values. */
static gboolean
read_single_value (Reader *reader, const TactusYamlReader *yaml, const char *key)
{
  const struct
  {
    const char *key;
    char **member;
  } texts[] = {
    { "Title", &reader->song->title },           { "Artist", &reader->song->artist },
    { "BackgroundFile", &reader->song->jacket }, { "Creator", &reader->author },
    { "DifficultyName", &reader->name },         { "Mode", &reader->mode },
  };
  TactusClockChart *chart = reader->chart;

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (is_key (key, texts[i].key))
      {
        store_text (yaml, texts[i].member);
        return TRUE;
      }
  for (const TactusQuaSetting *setting = tactus_qua_settings; setting->key != NULL; setting++)
    if (is_key (key, setting->key))
      {
        read_setting (reader, yaml, setting);
        return TRUE;
      }

  if (is_key (key, "AudioFile"))
    tactus_clock_store_audio (chart, reader->song, tactus_yaml_get_text (yaml));
  else if (is_key (key, "SongPreviewTime"))
    read_preview (reader, get_number (reader, yaml, 0));
  else if (is_key (key, "QuaVersion"))
    reader->version = get_number (reader, yaml, 0);
  else if (is_key (key, "InitialScrollVelocity"))
    chart->rules.initial_speed = get_number (reader, yaml, 1);
  else if (is_key (key, "BPMDoesNotAffectScrollVelocity"))
    chart->rules.tempo_scales_speed = !tactus_yaml_get_boolean (yaml);
  else if (is_key (key, "HasScratchKey"))
    tactus_properties_set (&chart->properties, "quaver/has_scratch_key",
                           tactus_clock_flag (tactus_yaml_get_boolean (yaml)));
  else
    return FALSE;
  return TRUE;
}

static gboolean
read_map_member (TactusYamlReader *yaml, const char *key, gpointer data, GError **error)
{
  static const struct
  {
    const char *key;
    TakeFunc take;
  } lists[] = {
    { "HitObjects", take_note },        { "TimingPoints", take_tempo },
    { "SliderVelocities", take_speed }, { "ScrollSpeedFactors", take_speed_factor },
    { "Bookmarks", take_bookmark },     { "SoundEffects", take_sound_effect },
  };
  Reader *reader = data;

  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    if (is_key (key, lists[i].key))
      return read_entries (reader, yaml, lists[i].take, error);
  if (is_key (key, "TimingGroups"))
    return tactus_yaml_read_mapping (yaml, read_group, reader, error);
  if (is_key (key, "EditorLayers"))
    return keep_list (reader, yaml, "quaver/editor_layers", error);
  if (is_key (key, "CustomAudioSamples"))
    return keep_list (reader, yaml, "quaver/file/samples", error);
  return (read_single_value (reader, yaml, key)
          || tactus_yaml_collect (yaml, key, &reader->unknown, error))
         && tactus_clock_chart_check_size (reader->chart, error);
}

/* A sound is kept under `name` as its file, so that it can be edited and copied to another map. It
 * stays a number where the file's name would not lead back to that number. */
static TactusProperties *
new_sound (const TactusQuaSamples *samples, Sound sound, const char *name)
{
  gint64 number = to_integer (sound.sample);
  const char *path = tactus_qua_samples_get_path (samples->list, number);
  gboolean has_path = *path != '\0' && tactus_qua_samples_find (samples, path) == number;

  return TACTUS_PROPERTIES_NEW ({ name, has_path ? TACTUS_TEXT (path) : TACTUS_INTEGER (number) },
                                { "volume", tactus_clock_integer (to_integer (sound.volume)) });
}

/* `sounds` are all the keysounds of one note. */
static void
add_keysounds (Reader *reader, const TactusQuaSamples *samples, const PendingSound *sounds,
               guint n_sounds)
{
  TactusClockNote *note =
      &g_array_index (reader->chart->notes, TactusClockNote, sounds->note_index);
  g_autoptr (TactusProperties) data = new_sound (samples, sounds->sound, "keysound");
  const TactusProperties *others = tactus_properties_get_map (note->properties, "quaver");
  g_auto (TactusPropertiesBuilder) more = { 0 };

  for (guint i = 1; i < n_sounds; i++)
    {
      g_autoptr (TactusProperties) sound = new_sound (samples, sounds[i].sound, "keysound");

      tactus_properties_builder_add (&more, NULL, TACTUS_MAP (sound));
    }
  if (n_sounds > 1)
    {
      g_autoptr (TactusProperties) list = tactus_properties_builder_finish (&more);

      tactus_properties_set (&data, "more_keysounds", TACTUS_LIST (list));
    }
  for (guint i = 0; i < tactus_properties_get_length (others); i++)
    tactus_properties_set (&data, tactus_properties_get_item (others, i)->name,
                           tactus_properties_get_item (others, i)->value);
  g_ptr_array_add (reader->owned,
                   TACTUS_PROPERTIES_NEW (
                       { "quaver", TACTUS_MAP (data) },
                       { TACTUS_NOTE_SCROLL_GROUP,
                         tactus_properties_get (note->properties, TACTUS_NOTE_SCROLL_GROUP) }));
  note->properties = reader->owned->pdata[reader->owned->len - 1];
}

static void
add_sounds (Reader *reader)
{
  g_auto (TactusQuaSamples) samples = tactus_qua_samples_new (reader->chart->properties);
  const PendingSound *sounds = (const PendingSound *)reader->sounds->data;

  for (guint i = 0, end; i < reader->sounds->len; i = end)
    {
      end = i + 1;
      if (sounds[i].note_index == G_MAXUINT)
        {
          g_autoptr (TactusProperties) fields = new_sound (&samples, sounds[i].sound, "file");

          tactus_clock_chart_take_event (reader->chart,
                                         tactus_event_new (TACTUS_CLOCK_EVENT_SOUND, 0, 0, fields),
                                         sounds[i].time_ms, NAN, TACTUS_CLOCK_IN_CHART_OFF_GRID);
          continue;
        }
      while (end < reader->sounds->len && sounds[end].note_index == sounds[i].note_index)
        end++;
      add_keysounds (reader, &samples, &sounds[i], end - i);
    }
}

static void
store_the_rest (Reader *reader)
{
  TactusClockChart *chart = reader->chart;
  g_autoptr (TactusProperties) unknown =
      tactus_properties_builder_finish (&reader->unknown.builder);

  tactus_properties_set (&chart->properties, "quaver/file/mode",
                         TACTUS_TEXT (reader->mode != NULL ? reader->mode : "Keys4"));
  if (reader->version != 0 || reader->has_mines)
    tactus_properties_set (&chart->properties, "quaver/file/version",
                           TACTUS_INTEGER (to_integer (reader->version)));
  /* The game pays no attention to this value where tempos scale speeds. */
  if (chart->rules.tempo_scales_speed && chart->rules.initial_speed != 0)
    tactus_properties_set (&chart->properties, "quaver/file/unused_initial_speed",
                           tactus_clock_number_to_value (chart->rules.initial_speed));
  tactus_properties_set (&chart->properties, "quaver/other_settings", tactus_clock_map (unknown));
}

static gboolean
read_map (Reader *reader, GPtrArray *losses, GError **error)
{
  if (!tactus_yaml_read_document (reader->stray.content, read_map_member, reader, error))
    return FALSE;
  tactus_stray_lines_finish (&reader->stray);

  double keys =
      reader->mode != NULL ? tactus_qua_parse_mode (tactus_span_of_string (reader->mode)) : 4;
  double lanes =
      keys
      + tactus_properties_get_boolean (reader->chart->properties, "quaver/has_scratch_key", FALSE);

  if (!reader->has_timing_or_objects || isnan (keys))
    {
      g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                           isnan (keys)
                               ? _ ("The Quaver map’s Mode is not one such as “Keys4”")
                               : _ ("The Quaver map has neither TimingPoints nor HitObjects"));
      return FALSE;
    }
  add_sounds (reader);
  store_the_rest (reader);
  if (!tactus_import_check_lanes (lanes, error)
      || !tactus_clock_chart_check_size (reader->chart, error))
    return FALSE;

  TactusChart *chart = tactus_clock_chart_finish (reader->chart, reader->song, reader->name,
                                                  (int)lanes, losses, error);

  if (chart == NULL)
    return FALSE;
  chart->author = g_steal_pointer (&reader->author);
  if (chart->lanes > lanes)
    tactus_properties_set (&chart->properties, "quaver/file/widened_to",
                           TACTUS_INTEGER (chart->lanes));
  return tactus_qua_add_groups (reader->song, chart, reader->groups, losses, error);
}

TactusSong *
tactus_qua_read (GBytes *content, const TactusReadOptions *options, GPtrArray *losses,
                 GError **error)
{
  g_autoptr (TactusSong) song = tactus_song_new ();
  g_auto (TactusClockChart) chart = tactus_clock_chart_new (TACTUS_CLOCK_QUAVER);
  g_autoptr (GArray) sounds = g_array_new (FALSE, FALSE, sizeof (PendingSound));
  g_autoptr (GPtrArray) owned =
      g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_properties_unref);
  g_autoptr (GPtrArray) groups = tactus_qua_groups_new ();
  Reader reader = { .song = song,
                    .groups = groups,
                    .chart = &chart,
                    .stray = { tactus_span_of_bytes (content), losses },
                    .sounds = sounds,
                    .owned = owned };
  gboolean is_read = read_map (&reader, losses, error);

  tactus_yaml_values_clear (&reader.unknown);
  g_free (reader.name);
  g_free (reader.author);
  g_free (reader.mode);
  return is_read ? g_steal_pointer (&song) : NULL;
}
