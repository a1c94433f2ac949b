/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/clipboard-text.h"

#include "formats/native/native.h"

#include <glib/gi18n.h>
#include <string.h>

static void
begin_notes (TactusJsonWriter *writer, GArray *notes, int lanes, const TactusTiming *timing)
{
  tactus_json_begin_object (writer, NULL, TACTUS_JSON_LINES);
  tactus_json_write_string (writer, "format", "tactus-notes");
  tactus_json_write_integer (writer, "version", TACTUS_NATIVE_VERSION);
  tactus_json_write_integer (writer, "lanes", lanes);
  tactus_native_write_notes (writer, "notes", notes, timing);
}

char *
tactus_clipboard_write (GArray *notes, int lanes, const TactusTiming *timing)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  begin_notes (&writer, notes, lanes, timing);
  tactus_json_end_object (&writer);
  return tactus_json_writer_finish (&writer);
}

/* Turns a bare list of notes, or lines copied from a chart file, into an object with `notes`. */
static char *
wrap_in_object (const char *text)
{
  g_autofree char *copy = g_strstrip (g_strdup (text));

  if (g_str_has_suffix (copy, ","))
    copy[strlen (copy) - 1] = '\0';
  if (*copy == '[')
    return g_strconcat ("{\"notes\":", copy, "}", NULL);
  if (strstr (copy, "\"tactus-notes\"") == NULL)
    return g_strconcat ("{\"notes\":[", copy, "]}", NULL);
  return g_steal_pointer (&copy);
}

static GArray *
read_notes (const TactusJson *root, int *lanes)
{
  TactusJson list = tactus_json_get_array (root, "notes");

  tactus_json_get_integer (root, "version", 1, TACTUS_NATIVE_VERSION, 1);
  *lanes = (int)tactus_json_get_integer (root, "lanes", 1, TACTUS_MAX_LANES, 1);

  GArray *notes = tactus_native_read_notes (&list);

  for (guint i = 0; notes != NULL && i < notes->len; i++)
    {
      int left, right;

      tactus_note_get_lane_range (&g_array_index (notes, TactusNote, i), &left, &right);
      *lanes = MAX (*lanes, right);
    }
  return notes;
}

GArray *
tactus_clipboard_read (const char *text, int *lanes, GError **error)
{
  g_autofree char *object = wrap_in_object (text);
  g_autoptr (GError) cause = NULL;
  g_autoptr (TactusProperties) parsed = tactus_json_parse (object, strlen (object), NULL, &cause);
  TactusJson root = tactus_json_get_root (parsed, TACTUS_JSON_OBJECT, &cause);
  int n_lanes;
  g_autoptr (GArray) notes = read_notes (&root, &n_lanes);

  /* A syntax error only says that something else was copied. */
  if (cause != NULL && (parsed != NULL || cause->code == TACTUS_ERROR_LIMIT))
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
  if (notes == NULL || notes->len == 0)
    {
      g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, _ ("The clipboard holds no notes"));
      return NULL;
    }
  if (lanes != NULL)
    *lanes = n_lanes;
  tactus_note_array_sort (notes);
  return g_steal_pointer (&notes);
}

static const char *
get_list_name (TactusTrack track)
{
  return track == TACTUS_TRACK_SPEEDS ? "speeds" : "events";
}

static const char *
get_format_name (TactusTrack track)
{
  return track == TACTUS_TRACK_SPEEDS ? "tactus-speeds" : "tactus-events";
}

static void
write_events (TactusJsonWriter *writer, GArray *events, TactusTrack track)
{
  tactus_json_begin_array (writer, get_list_name (track), TACTUS_JSON_LINES);
  for (guint i = 0; i < events->len; i++)
    tactus_native_write_item (writer, track, &g_array_index (events, TactusEvent, i));
  tactus_json_end_array (writer);
}

static GArray *
read_events (const TactusJson *root, TactusTrack track)
{
  TactusJson list = tactus_json_get_array (root, get_list_name (track));

  return tactus_native_read_items (&list, track);
}

/* Parses the text only if it has the word, so that other text is turned away quickly. */
static TactusProperties *
parse_if_has (const char *text, const char *word)
{
  return strstr (text, word) != NULL ? tactus_json_parse (text, strlen (text), NULL, NULL) : NULL;
}

char *
tactus_clipboard_write_events (GArray *events, TactusTrack track)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  tactus_json_begin_object (&writer, NULL, TACTUS_JSON_LINES);
  tactus_json_write_string (&writer, "format", get_format_name (track));
  tactus_json_write_integer (&writer, "version", TACTUS_NATIVE_VERSION);
  write_events (&writer, events, track);
  tactus_json_end_object (&writer);
  return tactus_json_writer_finish (&writer);
}

GArray *
tactus_clipboard_read_events (const char *text, TactusTrack track)
{
  g_autoptr (TactusProperties) parsed = parse_if_has (text, get_format_name (track));

  if (parsed == NULL)
    return NULL;

  g_autoptr (GError) error = NULL;
  TactusJson root = tactus_json_get_root (parsed, TACTUS_JSON_OBJECT, &error);
  g_autoptr (GArray) events = read_events (&root, track);

  return events != NULL && events->len > 0
                 && g_str_equal (tactus_json_get_string (&root, "format", ""),
                                 get_format_name (track))
             ? g_steal_pointer (&events)
             : NULL;
}

char *
tactus_clipboard_write_clip (const TactusClip *clip, int lanes, const TactusTiming *timing)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  begin_notes (&writer, clip->notes, lanes, timing);
  tactus_json_begin_object (&writer, "range", TACTUS_JSON_INLINE);
  tactus_json_write_beats (&writer, "from", clip->range.start_ticks);
  tactus_json_write_beats (&writer, "to", clip->range.end_ticks);
  tactus_json_end_object (&writer);
  write_events (&writer, clip->speeds, TACTUS_TRACK_SPEEDS);
  write_events (&writer, clip->events, TACTUS_TRACK_EVENTS);
  tactus_json_end_object (&writer);
  return tactus_json_writer_finish (&writer);
}

static gint64
read_ticks (const TactusJson *object, const char *name)
{
  double max_beats = tactus_ticks_to_beats (TACTUS_MAX_TICKS);

  tactus_json_require (object, name);
  return tactus_ticks_from_beats (tactus_json_get_number (object, name, -max_beats, max_beats, 0));
}

gboolean
tactus_clipboard_read_clip (const char *text, TactusClip *clip, GError **error)
{
  g_autoptr (TactusProperties) parsed = parse_if_has (text, "\"range\"");

  if (parsed == NULL)
    return FALSE;

  g_autoptr (GError) cause = NULL;
  TactusJson root = tactus_json_get_root (parsed, TACTUS_JSON_OBJECT, &cause);

  if (!g_str_equal (tactus_json_get_string (&root, "format", ""), "tactus-notes")
      || !tactus_json_has (&root, "range"))
    return FALSE;

  TactusJson range = tactus_json_get_object (&root, "range");
  int lanes;

  clip->range = (TactusRange){ read_ticks (&range, "from"), read_ticks (&range, "to") };
  if (tactus_range_is_empty (clip->range))
    tactus_json_fail (&root, "range", TACTUS_ERROR_INVALID, "%s",
                      _ ("The range must end after it starts"));
  clip->notes = read_notes (&root, &lanes);
  clip->speeds = read_events (&root, TACTUS_TRACK_SPEEDS);
  clip->events = read_events (&root, TACTUS_TRACK_EVENTS);
  if (cause == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}
