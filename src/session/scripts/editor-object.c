/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/scripts/editor-object.h"

#include <glib/gi18n.h>
#include <math.h>

#include "session/call.h"
#include "session/scripts/note-tables.h"

/* A script may add the new notes before it removes the old ones. */
#define MAX_ITEMS (2 * TACTUS_MAX_NOTES)
#define MAX_ARGUMENT_BYTES ((gint64)1024 * 1024)
#define MAX_NAME_BYTES 1000
/* About what the draft of a scroll group's speeds takes while it is empty. */
#define BYTES_PER_GROUP 512

/* Where a method finds things on Lua's stack, and among its upvalues. */
enum
{
  SELF = 1,
  FIRST_ARGUMENT,
  SECOND_ARGUMENT,
};

#define EDITOR_UPVALUE lua_upvalueindex (1)
#define TRACK_UPVALUE lua_upvalueindex (2)

void
tactus_editor_object_clear (TactusEditorObject *self)
{
  g_clear_pointer (&self->draft, tactus_song_draft_free);
  g_clear_pointer (&self->refusal, g_free);
  g_clear_pointer (&self->result, tactus_note_list_unref);
}

static gboolean
fail (GError **error, const char *message)
{
  g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, message);
  return FALSE;
}

static gboolean
refuse_dot (lua_State *lua, gpointer data, GError **error)
{
  /* Translators: keep "editor:notes ()", which is in the language Lua. */
  return fail (error, _ ("Call the editor’s functions with a colon, as in editor:notes ()"));
}

/* Every method starts with this. */
static TactusEditorObject *
begin_method (lua_State *lua)
{
  TactusEditorObject *self = tactus_sandbox_get_task (lua)->data;

  lua_settop (lua, SECOND_ARGUMENT);
  if (!lua_rawequal (lua, SELF, EDITOR_UPVALUE))
    tactus_sandbox_call_host (lua, refuse_dot);
  self->track = (TactusTrack)lua_tointeger (lua, TRACK_UPVALUE);
  return self;
}

static const TactusTiming *
get_timing (const TactusEditorObject *self)
{
  return tactus_session_get_timing (self->draft->session);
}

/* Returns NULL unless the value is a string of valid UTF-8 that is not too long. */
static const char *
get_text (lua_State *lua, int index, gsize max_length)
{
  gsize length = 0;
  const char *text =
      lua_type (lua, index) == LUA_TSTRING ? lua_tolstring (lua, index, &length) : NULL;

  return text != NULL && length <= max_length && g_utf8_validate_len (text, length, NULL) ? text
                                                                                          : NULL;
}

/* The method's track. For speeds, the value at `group_index` may name a scroll group. */
static TactusTrackDraft *
get_track (lua_State *lua, TactusEditorObject *self, int group_index, GError **error)
{
  if (self->track != TACTUS_TRACK_SPEEDS || lua_isnil (lua, group_index))
    return tactus_song_draft_get_track (self->draft, self->track, NULL);

  const char *group = get_text (lua, group_index, MAX_NAME_BYTES);

  if (group == NULL)
    {
      fail (error, _ ("The name of a scroll group must be text of at most 1,000 bytes"));
      return NULL;
    }
  if (!g_hash_table_contains (self->draft->speeds, group))
    tactus_sandbox_spend (lua, BYTES_PER_GROUP + (gint64)strlen (group));
  return tactus_song_draft_get_track (self->draft, self->track, group);
}

static gboolean
find_items (lua_State *lua, gpointer data, GError **error)
{
  TactusEditorObject *self = data;
  TactusTrackDraft *track = get_track (lua, self, FIRST_ARGUMENT, error);

  if (track != NULL)
    tactus_note_list_replace (&self->result,
                              tactus_note_list_ref (tactus_track_draft_get_items (track)));
  return track != NULL;
}

static gboolean
find_selection (lua_State *lua, gpointer data, GError **error)
{
  TactusEditorObject *self = data;

  tactus_note_list_replace (&self->result, tactus_song_draft_dup_selection (self->draft));
  return TRUE;
}

static int
return_list (lua_State *lua, TactusHostFunc find)
{
  TactusEditorObject *self = begin_method (lua);

  tactus_sandbox_call_host (lua, find);
  tactus_lua_push_items (lua, self->result, self->track, get_timing (self));
  return 1;
}

static int
list_items (lua_State *lua)
{
  return return_list (lua, find_items);
}

static int
list_selection (lua_State *lua)
{
  return return_list (lua, find_selection);
}

static int
list_scroll_groups (lua_State *lua)
{
  const GArray *groups =
      tactus_session_get_chart (begin_method (lua)->draft->session)->scroll_groups;

  lua_createtable (lua, (int)groups->len, 0);
  for (guint i = 0; i < groups->len; i++)
    {
      lua_pushstring (lua, tactus_scroll_groups_get (groups, i)->name);
      lua_rawseti (lua, -2, i + 1);
    }
  return 1;
}

static gboolean
read_item (TactusLuaReader *reader, TactusEditorObject *self, int index, TactusNote *item,
           GError **error)
{
  return tactus_lua_read_item (reader, index, self->track,
                               tactus_session_get_chart (self->draft->session)->lanes,
                               get_timing (self), item, error);
}

static gboolean
add_to_draft (lua_State *lua, gpointer data, GError **error)
{
  TactusLuaReader reader = { lua };
  g_auto (TactusNote) item = { 0 };
  TactusTrackDraft *track = get_track (lua, data, SECOND_ARGUMENT, error);

  if (track == NULL || !read_item (&reader, data, FIRST_ARGUMENT, &item, error))
    return FALSE;
  if (tactus_track_draft_get_length (track) >= MAX_ITEMS)
    return fail (error, ((TactusEditorObject *)data)->track == TACTUS_TRACK_NOTES
                            ? _ ("The song is past the limit of 250,000 notes and path points")
                            : _ ("A script cannot make more than 500,000 scroll speeds or events"));
  tactus_sandbox_spend (lua, item.detail != NULL ? reader.n_bytes : (gint64)sizeof item);
  tactus_track_draft_add (track, &item);
  return TRUE;
}

static gboolean
remove_from_draft (lua_State *lua, gpointer data, GError **error)
{
  TactusEditorObject *self = data;
  g_auto (TactusNote) item = { 0 };
  TactusTrackDraft *track = get_track (lua, self, SECOND_ARGUMENT, error);

  if (track == NULL || !read_item (&(TactusLuaReader){ lua }, self, FIRST_ARGUMENT, &item, error))
    return FALSE;
  if (tactus_track_draft_remove (track, &item))
    return TRUE;
  if (self->track == TACTUS_TRACK_NOTES)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 /* Translators: a position in beats, and the number of a lane. */
                 _ ("There is no note to remove at beat %.9g in lane %d"),
                 tactus_ticks_to_beats (item.ticks), item.lane);
  else
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 /* Translators: the number is a position in beats. */
                 _ ("There is no such scroll speed or event to remove at beat %.9g"),
                 tactus_ticks_to_beats (item.ticks));
  return FALSE;
}

static gboolean
select_in_draft (lua_State *lua, gpointer data, GError **error)
{
  TactusEditorObject *self = data;
  TactusLuaReader reader = { lua };
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (lua_Integer i = 1; lua_rawgeti (lua, FIRST_ARGUMENT, i) != LUA_TNIL; i++, lua_pop (lua, 1))
    {
      TactusNote note;

      if (!read_item (&reader, self, -1, &note, error))
        return FALSE;
      g_array_append_val (notes, note);
    }

  g_autoptr (TactusNoteList) selection = tactus_note_list_new (notes);

  tactus_song_draft_select (self->draft, selection);
  return TRUE;
}

static int
add_item (lua_State *lua)
{
  begin_method (lua);
  tactus_sandbox_call_host (lua, add_to_draft);
  return 0;
}

static int
remove_item (lua_State *lua)
{
  begin_method (lua);
  tactus_sandbox_call_host (lua, remove_from_draft);
  return 0;
}

static int
select_notes (lua_State *lua)
{
  begin_method (lua);
  luaL_checktype (lua, FIRST_ARGUMENT, LUA_TTABLE);
  tactus_sandbox_call_host (lua, select_in_draft);
  return 0;
}

static gboolean
refuse_position (lua_State *lua, gpointer data, GError **error)
{
  return fail (error, _ ("The beat or time must be a number within six hours of the song’s start"));
}

static int
convert_beat_to_time (lua_State *lua)
{
  const TactusTiming *timing = get_timing (begin_method (lua));
  gint64 ticks = tactus_ticks_from_beats (luaL_checknumber (lua, FIRST_ARGUMENT));

  if (ABS (ticks) > TACTUS_MAX_TICKS)
    tactus_sandbox_call_host (lua, refuse_position);
  lua_pushnumber (lua, tactus_timing_get_time_s (timing, ticks));
  return 1;
}

static int
convert_time_to_beat (lua_State *lua)
{
  const TactusTiming *timing = get_timing (begin_method (lua));
  double time_s = luaL_checknumber (lua, FIRST_ARGUMENT);

  if (isnan (time_s) || fabs (time_s) > TACTUS_MAX_TIME_S)
    tactus_sandbox_call_host (lua, refuse_position);
  lua_pushnumber (lua, tactus_ticks_to_beats (tactus_timing_get_ticks (timing, time_s)));
  return 1;
}

static const TactusCommand *
find_command (TactusSession *session, const char *name, GError **error)
{
  const TactusCommand *command = tactus_registry_find (tactus_session_get_registry (session), name);

  if (command == NULL || command->run == NULL)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID,
                 /* Translators: %s is a name that is not a command's. */
                 _ ("There is no editing command “%s”; “tactus-cli commands” lists them"), name);
  else if ((command->flags & TACTUS_COMMAND_READS_FILES) != 0)
    g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                 /* Translators: %s is a command's name. */
                 _ ("A script cannot run “%s”, because that command uses files"), name);
  else
    return command;
  return NULL;
}

static gboolean
set_arguments (lua_State *lua, TactusCall *call, GError **error)
{
  TactusLuaReader reader = { lua };
  g_autoptr (TactusProperties) arguments = NULL;

  if (!lua_isnil (lua, SECOND_ARGUMENT)
      && !tactus_lua_read_map (&reader, SECOND_ARGUMENT, &arguments, error))
    return FALSE;
  if (reader.n_bytes > MAX_ARGUMENT_BYTES)
    return fail (error, _ ("The command’s arguments are past the limit of 1 MB"));
  /* The song may keep the text. */
  tactus_sandbox_spend (lua, reader.n_bytes);
  for (guint i = 0; i < tactus_properties_get_length (arguments); i++)
    {
      const TactusProperty *argument = tactus_properties_get_item (arguments, i);

      if (!tactus_call_set_checked (call, argument->name, argument->value, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
run_on_draft (lua_State *lua, gpointer data, GError **error)
{
  TactusSongDraft *draft = ((TactusEditorObject *)data)->draft;
  TactusScriptBudget *budget = tactus_sandbox_get_task (lua)->budget;
  const char *text = lua_tostring (lua, FIRST_ARGUMENT);
  g_autofree char *name = g_utf8_make_valid (text, (gssize)strnlen (text, MAX_NAME_BYTES));

  if (find_command (draft->session, name, error) == NULL)
    return FALSE;

  g_autoptr (TactusCall) call = tactus_call_new (draft->session, name);

  call->budget = budget;
  call->seed = ++budget->seed;
  if ((call->command->flags & TACTUS_COMMAND_PASTES) != 0 && draft->clipboard != NULL)
    tactus_call_set (call, call->command->parameters[0].name,
                     g_variant_new_string (draft->clipboard));
  return set_arguments (lua, call, error) && tactus_song_draft_commit (draft, error)
         && tactus_call_run (call, error);
}

static void
set_number (lua_State *lua, const char *name, double number)
{
  lua_pushnumber (lua, number);
  lua_setfield (lua, -2, name);
}

/* Sets the values of the editor that is on top of the stack. */
static void
set_values (lua_State *lua, TactusSession *session)
{
  TactusRange range = tactus_session_get_range (session);
  int snap = tactus_session_get_modes (session)->snap;

  set_number (lua, "playhead", tactus_ticks_to_beats (tactus_session_get_playhead_ticks (session)));
  set_number (lua, "snap", snap > 0 ? 1.0 / snap : 0);
  lua_pushinteger (lua, tactus_session_get_chart (session)->lanes);
  lua_setfield (lua, -2, "lanes");
  if (tactus_range_is_empty (range))
    lua_pushnil (lua);
  else
    {
      lua_createtable (lua, 0, 2);
      set_number (lua, "beat", tactus_ticks_to_beats (range.start_ticks));
      set_number (lua, "end_beat", tactus_ticks_to_beats (range.end_ticks));
    }
  lua_setfield (lua, -2, "range");
}

static int
run_command (lua_State *lua)
{
  TactusEditorObject *self = begin_method (lua);

  luaL_checktype (lua, FIRST_ARGUMENT, LUA_TSTRING);
  tactus_sandbox_call_host (lua, run_on_draft);
  /* The command may have moved the playhead, or shown another difficulty. */
  lua_settop (lua, SELF);
  set_values (lua, self->draft->session);
  return 0;
}

static gboolean
keep_refusal (lua_State *lua, gpointer data, GError **error)
{
  TactusEditorObject *self = data;
  g_autoptr (GString) text = g_string_new (NULL);

  tactus_sandbox_append_output (text, lua_tostring (lua, FIRST_ARGUMENT));
  g_free (self->refusal);
  self->refusal = g_strdup (text->str);
  return fail (error, self->refusal);
}

static int
refuse (lua_State *lua)
{
  begin_method (lua);
  luaL_checktype (lua, FIRST_ARGUMENT, LUA_TSTRING);
  tactus_sandbox_call_host (lua, keep_refusal);
  return 0;
}

void
tactus_editor_object_push (lua_State *lua)
{
  static const struct
  {
    const char *name;
    lua_CFunction function;
    TactusTrack track;
  } methods[] = {
    { "notes", list_items, TACTUS_TRACK_NOTES },
    { "selection", list_selection, TACTUS_TRACK_NOTES },
    { "select", select_notes, TACTUS_TRACK_NOTES },
    { "add", add_item, TACTUS_TRACK_NOTES },
    { "remove", remove_item, TACTUS_TRACK_NOTES },
    { "speeds", list_items, TACTUS_TRACK_SPEEDS },
    { "add_speed", add_item, TACTUS_TRACK_SPEEDS },
    { "remove_speed", remove_item, TACTUS_TRACK_SPEEDS },
    { "events", list_items, TACTUS_TRACK_EVENTS },
    { "add_event", add_item, TACTUS_TRACK_EVENTS },
    { "remove_event", remove_item, TACTUS_TRACK_EVENTS },
    { "scroll_groups", list_scroll_groups },
    { "time", convert_beat_to_time },
    { "beat", convert_time_to_beat },
    { "run", run_command },
    { "refuse", refuse },
  };
  const TactusEditorObject *self = tactus_sandbox_get_task (lua)->data;

  lua_newtable (lua);
  for (guint i = 0; i < G_N_ELEMENTS (methods); i++)
    {
      lua_pushvalue (lua, -1);
      lua_pushinteger (lua, methods[i].track);
      lua_pushcclosure (lua, methods[i].function, 2);
      lua_setfield (lua, -2, methods[i].name);
    }
  set_values (lua, self->draft->session);
}
