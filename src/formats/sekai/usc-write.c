/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/convert/flatten.h"
#include "formats/convert/importing.h"
#include "formats/json/json-writer.h"
#include "formats/sekai/sekai-description.h"
#include "formats/sekai/sekai-groups.h"
#include "formats/sekai/sus-tags.h"
#include "formats/sekai/usc.h"
#include "model/note-parts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/wording.h"

typedef struct
{
  const TactusSong *song;
  const TactusChart *chart;
  const TactusTiming *timing; /* The one to write. */
  TactusRetimer *retimer;     /* NULL where that is the chart's own. */
  TactusUscForm form;
  GStrv group_ids;     /* Of each of the chart's scroll groups. */
  GHashTable *indexes; /* From a speed group's id in lower case to its index. */
  GPtrArray *groups;   /* For each index, a GPtrArray of the objects of its speeds. */
  GPtrArray *objects;  /* All others. An object is a TactusProperties. */
  TactusTally tally;
  guint n_with_sus_data;
} Writer;

static GPtrArray *
new_objects (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_properties_unref);
}

static gint64
place (const Writer *writer, gint64 ticks)
{
  if (writer->retimer == NULL)
    return ticks;
  ticks = tactus_retimer_place (writer->retimer,
                                tactus_song_get_timing (writer->song, writer->chart), ticks);
  return MAX (ticks, 0);
}

/* The index of a speed group. One that is new gets the next index. */
static guint
find_group (Writer *writer, const char *id)
{
  g_autofree char *key = g_ascii_strdown (id, -1);
  gpointer index;

  if (g_hash_table_lookup_extended (writer->indexes, key, NULL, &index))
    return GPOINTER_TO_UINT (index);
  g_hash_table_insert (writer->indexes, g_steal_pointer (&key),
                       GUINT_TO_POINTER (writer->groups->len));
  g_ptr_array_add (writer->groups, new_objects ());
  return writer->groups->len - 1;
}

static const char *
get_main_id (const TactusChart *chart)
{
  return tactus_properties_get_text (chart->properties, "sekai/file/main_group",
                                     TACTUS_SUS_FIRST_GROUP);
}

/* The main group comes first, and the groups of a USC file keep their indexes. */
static guint
start_groups (Writer *writer)
{
  const TactusProperties *file =
      tactus_properties_get_map (writer->chart->properties, "sekai/file");
  gint64 n_kept =
      CLAMP (tactus_properties_get_integer (file, "usc_groups", 1), 0, TACTUS_MAX_NOTES);

  find_group (writer, get_main_id (writer->chart));
  for (gint64 i = 1; i < n_kept; i++)
    {
      g_autofree char *id = tactus_usc_dup_group_id (i);

      find_group (writer, id);
    }
  return (guint)n_kept;
}

static void
add_change (Writer *writer, GPtrArray *objects, const char *name, gint64 ticks, double value,
            const TactusProperties *properties)
{
  TactusProperties *usual = tactus_usc_make_change (name, objects == writer->objects, ticks, value);

  g_ptr_array_add (objects, tactus_usc_apply_differences (properties, TACTUS_USC_OF_POINT, usual));
}

static void
add_speeds (Writer *writer, guint group, const TactusNoteList *speeds)
{
  GPtrArray *objects =
      writer->form == TACTUS_USC_BARE ? writer->objects : writer->groups->pdata[group];

  TACTUS_FOR_EACH_NOTE (speed, speeds)
    add_change (writer, objects, "timeScale", place (writer, speed->ticks),
                tactus_speed_get_factor (speed), tactus_note_get_properties (speed));
}

/* Kept objects are written first, so that a tempo or a speed at the same beat overrides them. */
static void
add_other_objects (Writer *writer, const TactusNoteList *events)
{
  TACTUS_FOR_EACH_NOTE (event, events)
    {
      const TactusProperties *properties = tactus_note_get_properties (event);
      gint64 group = tactus_properties_get_integer (properties, "sekai/file/group", -1);
      double beat = tactus_ticks_to_beats (place (writer, event->ticks));

      if (tactus_event_is_kind (event, TACTUS_USC_OTHER_OBJECT))
        g_ptr_array_add (group >= 0 && group < writer->groups->len ? writer->groups->pdata[group]
                                                                   : writer->objects,
                         tactus_usc_apply_differences (
                             properties, TACTUS_USC_OF_POINT,
                             TACTUS_PROPERTIES_NEW ({ "beat", TACTUS_NUMBER (beat) })));
    }
}

static void
add_timing (Writer *writer)
{
  guint n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (writer->timing, TACTUS_TIMING_TEMPO, &n_tempos);

  add_other_objects (writer, writer->song->events);
  add_other_objects (writer, writer->chart->events);
  for (guint i = 0; i < n_tempos; i++)
    add_change (writer, writer->objects, "bpm", tempos[i].ticks, tempos[i].bpm,
                tempos[i].properties);
  add_speeds (writer, 0, tactus_song_get_speeds (writer->song, writer->chart));
  for (guint i = 0; writer->form != TACTUS_USC_BARE && writer->group_ids[i] != NULL; i++)
    add_speeds (writer, find_group (writer, writer->group_ids[i]),
                tactus_scroll_groups_get (writer->chart->scroll_groups, i)->speeds);
}

/* Takes the speed group and the speed ratio from a point's own values, where it has them. */
static void
take_style (Writer *writer, TactusUscContext *context, const TactusProperties *values)
{
  const char *id = tactus_properties_get_text (values, "speed_group", "");

  if (*id != '\0')
    context->group = find_group (writer, id);
  context->speed_ratio = tactus_properties_get_number (values, "speed_ratio", context->speed_ratio);
}

static TactusProperties *
make_point (Writer *writer, const TactusNote *note, guint index)
{
  const TactusProperties *properties = tactus_note_get_properties (note);
  TactusNotePoint point = tactus_note_get_point (note, index);
  gboolean is_end = index > 0 && index + 1 == tactus_note_get_n_points (note);
  const char *id = tactus_sekai_get_group_id (writer->chart, writer->group_ids, note);
  guint group = id != NULL ? find_group (writer, id) : 0;
  TactusUscContext context = { writer->form, (TACTUS_SUS_LANES - writer->chart->lanes) / 2,
                               place (writer, point.ticks), group };

  take_style (writer, &context, tactus_properties_get_map (properties, TACTUS_SUS_GAME));
  if (is_end)
    take_style (writer, &context, tactus_properties_get_map (properties, "sekai/file/end"));
  else if (index > 0)
    {
      properties = point.properties;
      take_style (writer, &context, tactus_properties_get_map (properties, TACTUS_SUS_GAME));
    }
  if (!tactus_sekai_keeps_point_groups (note, id))
    context.group = group;
  return tactus_usc_apply_differences (properties, is_end ? TACTUS_USC_OF_END : TACTUS_USC_OF_POINT,
                                       tactus_usc_make_point (note, index, &context));
}

static void
count_losses (Writer *writer, const TactusNote *note, const TactusProperties *last_point)
{
  TactusSusTag tag = tactus_sus_parse_tag (note);
  const char *direction = tactus_properties_get_text (last_point, "direction", "");

  if (tag.has_other_words || tactus_note_get_foreign_type (note) != NULL
      || tag.start & TACTUS_SUS_TYPE_3 || tag.kind == TACTUS_SUS_HOLD
      || tag.kind == TACTUS_SUS_AIR_SLIDE)
    tactus_tally_add (&writer->tally, TACTUS_TALLY_TAG, note);
  if (note->direction == TACTUS_DIRECTION_ANY
      || (note->direction == TACTUS_DIRECTION_DOWN && !g_str_has_prefix (direction, "down"))
      || (note->direction != TACTUS_DIRECTION_NONE && *direction == '\0'))
    tactus_tally_add (&writer->tally, TACTUS_TALLY_DIRECTION, note);
  writer->n_with_sus_data +=
      *tactus_properties_get_text (tactus_note_get_properties (note), "sekai/attribute", "")
      != '\0';
}

static void
add_long_note (Writer *writer, const TactusNote *note)
{
  g_auto (TactusPropertiesBuilder) builder = { 0 };
  guint last = tactus_note_get_n_points (note) - 1;

  for (guint i = 0; i <= last; i++)
    {
      /* A point that is neither judged nor bends the slide does nothing, and the later forms would
       * judge it. */
      if (writer->form != TACTUS_USC_BARE && !tactus_note_is_bent_at (note, i)
          && tactus_properties_get_boolean (tactus_note_get_point (note, i).properties,
                                            TACTUS_POINT_HIDDEN, FALSE))
        continue;

      g_autoptr (TactusProperties) point = make_point (writer, note, i);

      tactus_properties_builder_add (&builder, NULL, TACTUS_MAP (point));
      if (i == last)
        count_losses (writer, note, point);
    }

  g_autoptr (TactusProperties) points = tactus_properties_builder_finish (&builder);
  TactusProperties *slide =
      tactus_usc_apply_differences (tactus_note_get_properties (note), TACTUS_USC_OF_SLIDE,
                                    tactus_usc_make_slide (note, writer->form));

  tactus_properties_set (&slide, tactus_usc_get_points_name (note, writer->form),
                         TACTUS_LIST (points));
  g_ptr_array_add (writer->objects, slide);
}

static void
add_note (Writer *writer, const TactusNote *note)
{
  if (tactus_note_is_long (note))
    add_long_note (writer, note);
  else if (note->type != TACTUS_NOTE_MINE && tactus_sus_parse_tag (note).start & TACTUS_SUS_HIDDEN)
    tactus_tally_add (&writer->tally, TACTUS_TALLY_ONLY_SHOWN, note);
  else
    {
      TactusProperties *object = make_point (writer, note, 0);

      count_losses (writer, note, object);
      g_ptr_array_add (writer->objects, object);
    }
}

static int
compare_beats (gconstpointer first, gconstpointer second)
{
  double a = tactus_properties_get_number (*(TactusProperties *const *)first, "beat", 0);
  double b = tactus_properties_get_number (*(TactusProperties *const *)second, "beat", 0);

  return (a > b) - (a < b);
}

static void
write_objects (TactusJsonWriter *json, GPtrArray *objects)
{
  for (guint i = 0; i < objects->len; i++)
    tactus_json_write_value (json, NULL, TACTUS_MAP (objects->pdata[i]));
}

/* `n_kept` groups are written even if the only one is empty. */
static void
write_body (TactusJsonWriter *json, const Writer *writer, guint n_kept)
{
  double offset_s = tactus_us_to_s (tactus_timing_get_offset_us (writer->timing));
  g_autoptr (TactusProperties) members =
      tactus_usc_apply_differences (writer->chart->properties, TACTUS_USC_OF_BODY,
                                    TACTUS_PROPERTIES_NEW ({ "offset", TACTUS_NUMBER (offset_s) }));
  gboolean has_groups = writer->form != TACTUS_USC_BARE
                        && (n_kept > 0 || writer->groups->len > 1
                            || ((GPtrArray *)writer->groups->pdata[0])->len > 0);

  tactus_json_write_properties (json, members, (const char *const[]){ "objects", NULL });
  tactus_json_begin_array (json, "objects", TACTUS_JSON_LINES);
  for (guint i = 0; has_groups && i < writer->groups->len; i++)
    {
      g_ptr_array_sort (writer->groups->pdata[i], compare_beats);
      tactus_json_begin_object (json, NULL, TACTUS_JSON_LINES);
      tactus_json_write_string (json, "type", "timeScaleGroup");
      tactus_json_begin_array (json, "changes", TACTUS_JSON_LINES);
      write_objects (json, writer->groups->pdata[i]);
      tactus_json_end_array (json);
      tactus_json_end_object (json);
    }
  write_objects (json, writer->objects);
  tactus_json_end_array (json);
}

static GBytes *
write_json (const Writer *writer, guint n_kept_groups, GError **error)
{
  g_auto (TactusJsonWriter) json = { 0 };
  g_autoptr (TactusProperties) members = tactus_usc_apply_differences (
      writer->chart->properties, TACTUS_USC_OF_ROOT,
      TACTUS_PROPERTIES_NEW ({ "version", TACTUS_INTEGER (writer->form) }));

  tactus_json_begin_object (&json, NULL, TACTUS_JSON_LINES);
  if (writer->form != TACTUS_USC_BARE)
    {
      tactus_json_write_properties (&json, members, (const char *const[]){ "usc", NULL });
      tactus_json_begin_object (&json, "usc", TACTUS_JSON_LINES);
    }
  write_body (&json, writer, n_kept_groups);
  if (writer->form != TACTUS_USC_BARE)
    tactus_json_end_object (&json);
  tactus_json_end_object (&json);
  /* The reader counts every object against the limit on notes. */
  if (!tactus_import_check_notes (writer->objects->len + writer->groups->len, error)
      || !tactus_json_writer_check_limits (&json, error))
    return NULL;
  return tactus_json_writer_finish_bytes (&json);
}

static void
add_set_fields (GString *list, const TactusField *fields, const TactusProperties *properties)
{
  const TactusProperties *values = tactus_properties_get_map (properties, TACTUS_SUS_GAME);

  for (const TactusField *field = fields; field->name != NULL; field++)
    if (tactus_properties_get (values, field->name).type != TACTUS_VALUE_ABSENT)
      tactus_wording_add_to_list (list, "%s", tactus_field_get_label (field));
}

/* The game's map also holds what only a SUS file has a place for. */
static void
report_sus_data (const Writer *writer, GPtrArray *losses)
{
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_headers = tactus_properties_get_length (
      tactus_properties_get_list (writer->chart->properties, "sekai/other_headers"));
  guint n = writer->n_with_sus_data;

  add_set_fields (list, tactus_sekai_description.song_fields, writer->song->properties);
  add_set_fields (list, tactus_sekai_description.chart_fields, writer->chart->properties);
  if (list->len > 0)
    /* Translators: %s is a list such as “artist, level”. */
    tactus_losses_add (losses, _ ("The format has no place for: %s"), list->str);
  if (n_headers > 0)
    tactus_losses_add (
        /* Translators: %u is a number of settings at the top of a SUS file. */
        losses, ngettext ("%u SUS header is left out", "%u SUS headers are left out", n_headers),
        n_headers);
  if (n > 0)
    tactus_losses_add (
        losses,
        /* Translators: %u is a number of notes. */
        ngettext ("%u note loses its SUS attribute", "%u notes lose their SUS attributes", n), n);
}

/* The format has no stops, and Sonolus expects the first tempo and no note before beat 0. A file
 * that had them otherwise is left as it was. */
static gboolean
needs_retimer (const Writer *writer, gboolean is_from_usc)
{
  guint n_stops, n_tempos;
  const TactusTimingPoint *tempos =
      tactus_timing_get_points (writer->timing, TACTUS_TIMING_TEMPO, &n_tempos);

  tactus_timing_get_points (writer->timing, TACTUS_TIMING_STOP, &n_stops);
  return n_stops > 0
         || (!is_from_usc
             && (tempos[0].ticks != 0
                 || tactus_note_list_get_summary (writer->chart->notes)->start_ticks < 0));
}

GBytes *
tactus_usc_write (const TactusSong *song, const TactusWriteOptions *options, GPtrArray *losses,
                  GError **error)
{
  static const TactusRetimeTarget target = { TACTUS_TICKS_PER_BEAT, .has_offset = TRUE };
  const TactusChart *chart = tactus_song_get_chart (song, options->chart_index);
  gint64 version = tactus_properties_get_integer (chart->properties, "sekai/file/usc_version", -1);
  gboolean is_from_usc = version >= TACTUS_USC_BARE && version <= TACTUS_USC_VERSION_2;
  g_autoptr (GHashTable) indexes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func ((GDestroyNotify)g_ptr_array_unref);
  g_autoptr (GPtrArray) objects = new_objects ();
  g_autoptr (TactusRetimer) retimer = NULL;
  Writer writer = { song,
                    chart,
                    tactus_song_get_timing (song, chart),
                    .form = is_from_usc ? (TactusUscForm)version : TACTUS_USC_VERSION_2,
                    .indexes = indexes,
                    .groups = groups,
                    .objects = objects };

  if (needs_retimer (&writer, is_from_usc))
    {
      writer.retimer = retimer = tactus_retimer_new (song, chart, &target, losses, error);
      if (retimer == NULL)
        return NULL;
      writer.timing = tactus_retimer_get_timing (retimer);
    }

  guint n_kept_groups = start_groups (&writer);
  gboolean has_groups = writer.form != TACTUS_USC_BARE;
  g_auto (GStrv) group_ids = tactus_sekai_choose_group_ids (chart, get_main_id (chart), G_MAXUINT,
                                                            has_groups ? losses : NULL);

  writer.group_ids = group_ids;
  if (!has_groups)
    tactus_losses_add_scroll_groups (losses, chart->scroll_groups->len, chart->id, NULL);
  add_timing (&writer);
  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    add_note (&writer, note);
  tactus_tally_report (&writer.tally, song, chart, losses);
  tactus_flatten_report_song (song, chart, TACTUS_KEEPS_SPEEDS, losses);
  tactus_flatten_report_meters (tactus_song_get_timing (song, chart), losses);
  report_sus_data (&writer, losses);
  tactus_flatten_report_details (song, chart,
                                 TACTUS_DETAIL_TITLE | TACTUS_DETAIL_ARTIST | TACTUS_DETAIL_AUTHOR
                                     | TACTUS_DETAIL_LEVEL | TACTUS_DETAIL_JACKET
                                     | (is_from_usc ? 0 : TACTUS_DETAIL_AUDIO | TACTUS_DETAIL_NAME),
                                 losses);
  return write_json (&writer, n_kept_groups, error);
}
