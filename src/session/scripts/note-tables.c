/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/scripts/note-tables.h"

#include <string.h>

#include "formats/native/native-parts.h"

/* Enough for a hold, so that few tables have to grow. */
#define USUAL_N_MEMBERS 8

/* A chart file may use a member's name for a property too, and then the member wins. The tables
 * have metatables that a script can change, so members are set raw. */
static void
set_member (lua_State *lua, const char *name, TactusValue value)
{
  lua_pushstring (lua, name);
  tactus_lua_push_value (lua, value);
  lua_rawset (lua, -3);
}

/* `text` may be NULL for no such member. */
static void
set_text (lua_State *lua, const char *name, const char *text)
{
  if (text != NULL)
    set_member (lua, name, TACTUS_TEXT (text));
}

static void
set_position (lua_State *lua, gboolean is_end, gint64 ticks, const TactusTiming *timing)
{
  set_member (lua, is_end ? "end_beat" : "beat", TACTUS_NUMBER (tactus_ticks_to_beats (ticks)));
  set_member (lua, is_end ? "end_time" : "time",
              TACTUS_NUMBER (tactus_timing_get_time_s (timing, ticks)));
}

static void
push_table (lua_State *lua, const TactusProperties *properties, gint64 ticks,
            const TactusTiming *timing)
{
  lua_createtable (lua, 0, USUAL_N_MEMBERS);
  if (tactus_properties_get_length (properties) > 0)
    tactus_lua_set_members (lua, properties);
  set_position (lua, FALSE, ticks, timing);
}

static void
set_lanes_and_ease (lua_State *lua, const TactusNotePoint *point)
{
  static const char *const ease_names[] = { NULL, "in", "out" };

  set_member (lua, "lane", TACTUS_INTEGER (point->lane));
  set_member (lua, "width", TACTUS_INTEGER (point->width));
  set_text (lua, "ease", ease_names[point->ease]);
}

static void
set_path (lua_State *lua, const TactusNote *slide, const TactusTiming *timing)
{
  lua_pushliteral (lua, "path");
  lua_createtable (lua, (int)tactus_note_get_n_points (slide) - 1, 0);
  for (guint i = 1; i < tactus_note_get_n_points (slide); i++)
    {
      TactusNotePoint point = tactus_note_get_point (slide, i);

      push_table (lua, point.properties, point.ticks, timing);
      set_lanes_and_ease (lua, &point);
      lua_rawseti (lua, -2, i);
    }
  lua_rawset (lua, -3);
}

static void
set_note_members (lua_State *lua, const TactusNote *note, const TactusTiming *timing)
{
  static const char *const direction_names[] = { NULL, "any", "up", "down", "left", "right" };
  TactusNotePoint head = tactus_note_get_point (note, 0);
  const char *foreign_type = tactus_note_get_foreign_type (note);
  gint64 index;

  set_lanes_and_ease (lua, &head);
  set_text (lua, "type", foreign_type != NULL ? foreign_type : tactus_note_types[note->type].name);
  set_text (lua, "direction", direction_names[note->direction]);
  set_text (lua, "tag", tactus_note_get_tag (note));
  if (tactus_note_get_index (note, &index))
    set_member (lua, "note_index", TACTUS_INTEGER (index));
  if (note->type == TACTUS_NOTE_SLIDE)
    set_path (lua, note, timing);
}

void
tactus_lua_push_items (lua_State *lua, const TactusNoteList *items, TactusTrack track,
                       const TactusTiming *timing)
{
  lua_Integer n_pushed = 0;

  lua_createtable (lua, (int)tactus_note_list_get_length (items), 0);
  TACTUS_FOR_EACH_NOTE (item, items)
    {
      /* A speed's factor is one of its properties. */
      push_table (lua, tactus_note_get_properties (item), item->ticks, timing);
      if (tactus_note_is_long (item))
        set_position (lua, TRUE, tactus_note_get_end_ticks (item), timing);
      if (track == TACTUS_TRACK_NOTES)
        set_note_members (lua, item, timing);
      else if (track == TACTUS_TRACK_EVENTS)
        set_text (lua, "kind", tactus_note_get_tag (item));
      lua_rawseti (lua, -2, ++n_pushed);
    }
}

static gboolean
has_member (const TactusProperties *members, const char *name)
{
  return tactus_properties_get (members, name).type != TACTUS_VALUE_ABSENT;
}

/* The members that a note of that type has no use for, or NULL. A script that turns a hold into a
 * tap leaves its `end_beat` behind, which the file's reader would keep as a game's own data. */
static const char *const *
get_leftover_names (const char *type)
{
  static const char *const names[] = { "direction", "end_beat", "end_time", "path", "ease", NULL };

  if (g_str_equal (type, "tap") || g_str_equal (type, "mine"))
    return names;
  if (g_str_equal (type, "flick"))
    return names + 1;
  return g_str_equal (type, "hold") ? names + 3 : NULL;
}

static gboolean
read_note_members (TactusLuaReader *reader, int index, TactusProperties **members, GError **error)
{
  if (!tactus_lua_read_map (reader, index, members, error))
    return FALSE;
  if (!has_member (*members, "type"))
    {
      if (has_member (*members, "path"))
        tactus_properties_set (members, "type", TACTUS_TEXT ("slide"));
      else if (has_member (*members, "end_beat") || has_member (*members, "end_time"))
        tactus_properties_set (members, "type", TACTUS_TEXT ("hold"));
      return TRUE;
    }

  const char *const *leftovers =
      get_leftover_names (tactus_properties_get_text (*members, "type", ""));

  for (guint i = 0; leftovers != NULL && leftovers[i] != NULL; i++)
    if (has_member (*members, leftovers[i]))
      {
        g_clear_pointer (members, tactus_properties_unref);
        reader->skipped = leftovers;
        return tactus_lua_read_map (reader, index, members, error);
      }
  return TRUE;
}

/* The file's reader takes a list, so its error starts with a place such as "[0].lane". */
static void
drop_list_index (GError *error)
{
  if (!g_str_has_prefix (error->message, "[0]"))
    return;

  const char *rest = error->message + strlen ("[0]");

  rest += strspn (rest, ".: ");
  memmove (error->message, rest, strlen (rest) + 1);
}

gboolean
tactus_lua_read_item (TactusLuaReader *reader, int index, TactusTrack track, int lanes,
                      const TactusTiming *timing, TactusNote *item, GError **error)
{
  g_autoptr (TactusProperties) members = NULL;

  if (!(track == TACTUS_TRACK_NOTES ? read_note_members : tactus_lua_read_map) (reader, index,
                                                                                &members, error))
    return FALSE;

  g_autoptr (TactusProperties) list = TACTUS_PROPERTIES_NEW ({ NULL, TACTUS_MAP (members) });
  TactusJson json = { .value = TACTUS_LIST (list), .error = error };
  TactusNativeTally tally = { 0 };
  g_autoptr (GArray) items = track == TACTUS_TRACK_NOTES
                                 ? tactus_native_read_chart_notes (&json, lanes, timing, &tally)
                                 : tactus_native_read_events (&json, track, timing, &tally);

  if (items == NULL)
    {
      drop_list_index (*error);
      return FALSE;
    }
  *item = tactus_note_copy (&g_array_index (items, TactusNote, 0));
  return TRUE;
}
