/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/native/native-parts.h"
#include "formats/native/native.h"

#include <glib/gi18n.h>

/* Every other member of an event is one of its properties. */
static const char *const known_by_track[TACTUS_N_TRACKS][6] = {
  [TACTUS_TRACK_SPEEDS] = { "beat", "time", "factor" },
  [TACTUS_TRACK_SECTIONS] = { "beat", "time", "name" },
  [TACTUS_TRACK_EVENTS] = { "beat", "time", "kind", "end_beat", "end_time" },
};

static TactusEvent
read_game_event (const TactusJson *object, gint64 ticks, const TactusTiming *timing,
                 TactusNativeTally *tally)
{
  const char *kind = tactus_json_get_string (object, "kind", NULL);
  TactusEvent event = tactus_event_new (kind, ticks, 0, NULL);

  if (kind == NULL)
    tactus_json_fail (object, "kind", TACTUS_ERROR_INVALID, _ ("This value is missing"));
  if (tactus_json_has (object, "end_beat") || tactus_json_has (object, "end_time"))
    {
      event.type = TACTUS_NOTE_HOLD;
      event.length_ticks = tactus_native_read_position (object, TRUE, timing, tally) - ticks;
    }
  if (event.length_ticks < 0)
    tactus_json_fail (object, "end_beat", TACTUS_ERROR_INVALID,
                      _ ("An event runs backwards in time"));
  return event;
}

static TactusEvent
read_event (const TactusJson *object, TactusTrack track, const TactusTiming *timing,
            TactusNativeTally *tally)
{
  gint64 ticks = tactus_native_read_position (object, FALSE, timing, tally);
  g_autoptr (TactusProperties) unknown = tactus_json_dup_unknown (object, known_by_track[track]);
  g_auto (TactusPropertiesBuilder) builder = { 0 };
  TactusEvent event;

  if (track == TACTUS_TRACK_SPEEDS && tactus_json_require (object, "factor"))
    event = tactus_speed_new (
        ticks, tactus_json_get_number (object, "factor", -G_MAXDOUBLE, G_MAXDOUBLE, 1));
  else if (track == TACTUS_TRACK_EVENTS)
    event = read_game_event (object, ticks, timing, tally);
  else
    event = tactus_section_new (ticks, tactus_json_get_string (object, "name", ""));
  if (unknown == NULL)
    return event;

  const TactusProperties *parts[] = { tactus_note_get_properties (&event), unknown };

  for (guint part = 0; part < G_N_ELEMENTS (parts); part++)
    for (guint i = 0; i < tactus_properties_get_length (parts[part]); i++)
      {
        const TactusProperty *item = tactus_properties_get_item (parts[part], i);

        tactus_properties_builder_add (&builder, item->name, item->value);
      }

  g_autoptr (TactusProperties) properties = tactus_properties_builder_finish (&builder);

  tactus_note_set_properties (&event, properties);
  return event;
}

GArray *
tactus_native_read_events (const TactusJson *array, TactusTrack track, const TactusTiming *timing,
                           TactusNativeTally *tally)
{
  g_autoptr (GArray) events = tactus_note_array_new ();

  for (guint i = 0; i < tactus_json_get_length (array); i++)
    {
      TactusJson item = tactus_json_get_item (array, i, TACTUS_JSON_OBJECT);
      TactusEvent event = read_event (&item, track, timing, tally);

      g_array_append_val (events, event);
    }
  return tactus_json_failed (array) ? NULL : g_steal_pointer (&events);
}

TactusNoteList *
tactus_native_read_track (const TactusJson *array, TactusTrack track, const TactusTiming *timing,
                          TactusNativeTally *tally)
{
  g_autoptr (GArray) events = tactus_native_read_events (array, track, timing, tally);

  if (events == NULL || track != TACTUS_TRACK_SPEEDS)
    return tactus_note_list_new (events);

  TactusNoteList *speeds = tactus_speeds_new (events);

  tally->n_replaced_points += events->len - tactus_note_list_get_length (speeds);
  return speeds;
}

void
tactus_native_report_unread_list (const TactusJson *object, const char *name,
                                  const char *typical_member, const GError *cause,
                                  const TactusNativeTally *tally)
{
  g_autofree char *path = g_strdup_printf ("%s/0/%s", name, typical_member);

  if (tactus_properties_get (object->value.items, path).type != TACTUS_VALUE_ABSENT)
    tactus_losses_add_remark (
        tally->losses,
        /* Translators: the first %s is the name of a list in a chart file, such as “events”. The
         * second is an error message that starts with the place in the file. */
        _ ("The list “%s” is kept in the file, but has no effect: %s"), name, cause->message);
}

TactusNoteList *
tactus_native_try_read_track (const TactusJson *object, const char *name, TactusTrack track,
                              const TactusTiming *timing, TactusNativeTally *tally)
{
  g_autoptr (GError) mismatch = NULL;
  TactusJson trial = { object->value, object->parent, object->name, object->index, &mismatch };
  TactusJson array = tactus_json_get_array (&trial, name);
  TactusNativeTally counts = *tally;

  for (guint i = 0; i < tactus_json_get_length (&array); i++)
    {
      TactusJson item = tactus_json_get_item (&array, i, TACTUS_JSON_OBJECT);

      tactus_json_require (&item, "beat");
      tactus_json_require (&item, "time");
    }

  g_autoptr (TactusNoteList) list = tactus_native_read_track (&array, track, timing, &counts);

  if (counts.n_replaced_points > tally->n_replaced_points)
    tactus_json_fail (&array, NULL, TACTUS_ERROR_INVALID,
                      _ ("Two scroll speeds are on the same beat"));
  if (mismatch != NULL)
    tactus_native_report_unread_list (
        object, name, track == TACTUS_TRACK_SPEEDS ? "factor" : "kind", mismatch, tally);
  if (!tactus_json_has (&array, NULL) || mismatch != NULL)
    return NULL;
  *tally = counts;
  return g_steal_pointer (&list);
}

void
tactus_native_write_event (TactusJsonWriter *writer, const char *name, TactusTrack track,
                           const TactusEvent *event, const TactusTiming *timing)
{
  tactus_json_begin_object (writer, name, TACTUS_JSON_INLINE);
  tactus_native_write_position (writer, FALSE, event->ticks, timing);
  if (track == TACTUS_TRACK_SPEEDS)
    tactus_json_write_number (writer, "factor", tactus_speed_get_factor (event));
  else if (track == TACTUS_TRACK_SECTIONS)
    tactus_json_write_string (writer, "name", tactus_section_get_name (event));
  else
    tactus_json_write_string (writer, "kind", tactus_note_get_tag (event));
  if (tactus_note_is_long (event))
    tactus_native_write_position (writer, TRUE, tactus_note_get_end_ticks (event), timing);
  tactus_json_write_properties (writer, tactus_note_get_properties (event), known_by_track[track]);
  tactus_json_end_object (writer);
}

void
tactus_native_write_track (TactusJsonWriter *writer, const char *name, TactusTrack track,
                           const TactusNoteList *events, const TactusTiming *timing)
{
  tactus_json_begin_array (writer, name, TACTUS_JSON_LINES);
  TACTUS_FOR_EACH_NOTE (event, events)
    tactus_native_write_event (writer, NULL, track, event, timing);
  tactus_json_end_array (writer);
}
