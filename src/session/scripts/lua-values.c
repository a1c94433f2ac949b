/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/scripts/lua-values.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/bounds.h"

/* The table in Lua's registry that holds one metatable for each list of names. */
#define METATABLES "tactus.metatables"
/* In such a metatable, the index of the table that gives each name's place, counted from 1. */
#define PLACES 1
/* A note lies this deep in a chart file, and the file must stay within its limit of nesting. */
#define DEPTH_OF_A_NOTE 5
/* The budget may be full of garbage that Lua has not collected yet. */
#define ALWAYS_READABLE_BYTES ((gint64)1024 * 1024)

static void
push_metatable (lua_State *lua, const TactusProperties *map)
{
  guint length = tactus_properties_get_length (map);
  luaL_Buffer key;

  luaL_getsubtable (lua, LUA_REGISTRYINDEX, METATABLES);
  luaL_buffinit (lua, &key);
  for (guint i = 0; i < length; i++)
    {
      const char *name = tactus_properties_get_item (map, i)->name;

      luaL_addlstring (&key, name, strlen (name) + 1);
    }
  luaL_pushresult (&key);
  lua_pushvalue (lua, -1);
  if (lua_rawget (lua, -3) == LUA_TNIL)
    {
      lua_pop (lua, 1);
      lua_createtable (lua, 1, 0);
      lua_createtable (lua, 0, (int)length);
      for (guint i = 0; i < length; i++)
        {
          lua_pushinteger (lua, i + 1);
          lua_setfield (lua, -2, tactus_properties_get_item (map, i)->name);
        }
      lua_rawseti (lua, -2, PLACES);
      lua_pushvalue (lua, -2);
      lua_pushvalue (lua, -2);
      lua_rawset (lua, -5);
    }
  lua_replace (lua, -3);
  lua_pop (lua, 1);
}

void
tactus_lua_set_members (lua_State *lua, const TactusProperties *properties)
{
  for (guint i = 0; i < tactus_properties_get_length (properties); i++)
    {
      const TactusProperty *item = tactus_properties_get_item (properties, i);

      lua_pushstring (lua, item->name);
      tactus_lua_push_value (lua, item->value);
      lua_rawset (lua, -3);
    }
  push_metatable (lua, properties);
  /* The script may have got the metatable from an earlier table, and given it a finalizer. */
  lua_pushliteral (lua, "__gc");
  lua_pushnil (lua);
  lua_rawset (lua, -3);
  lua_setmetatable (lua, -2);
}

void
tactus_lua_push_value (lua_State *lua, TactusValue value)
{
  luaL_checkstack (lua, LUA_MINSTACK, NULL);
  switch (value.type)
    {
    case TACTUS_VALUE_BOOLEAN:
      lua_pushboolean (lua, value.boolean);
      break;
    case TACTUS_VALUE_INTEGER:
      lua_pushinteger (lua, value.integer);
      break;
    case TACTUS_VALUE_NUMBER:
      lua_pushnumber (lua, value.number);
      break;
    case TACTUS_VALUE_TEXT:
      lua_pushstring (lua, value.text);
      break;
    case TACTUS_VALUE_LIST:
      lua_createtable (lua, (int)tactus_properties_get_length (value.items), 0);
      for (guint i = 0; i < tactus_properties_get_length (value.items); i++)
        {
          tactus_lua_push_value (lua, tactus_properties_get_item (value.items, i)->value);
          lua_rawseti (lua, -2, i + 1);
        }
      break;
    case TACTUS_VALUE_MAP:
      lua_createtable (lua, 0, (int)tactus_properties_get_length (value.items));
      tactus_lua_set_members (lua, value.items);
      break;
    default:
      lua_pushlightuserdata (lua, NULL);
    }
}

/* One member of a table that is being read. It owns its items, if it is a list or a map. */
typedef struct
{
  TactusProperty property;
  gint64 place; /* A list's index, a name's place in the metatable, or G_MAXINT64 for a new name. */
} Member;

static void
clear_value (TactusValue *value)
{
  if (value->type == TACTUS_VALUE_LIST || value->type == TACTUS_VALUE_MAP)
    tactus_properties_unref ((TactusProperties *)value->items);
}

static void
clear_member (gpointer member)
{
  clear_value (&((Member *)member)->property.value);
}

static int
compare_members (gconstpointer first, gconstpointer second)
{
  const Member *a = first, *b = second;

  if (a->place != b->place)
    return a->place < b->place ? -1 : 1;
  return g_strcmp0 (a->property.name, b->property.name);
}

/* `name` is that of the nearest member that has one, or NULL. */
static gboolean
refuse (const char *name, const char *reason, GError **error)
{
  g_set_error (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, "%.100s%s%s", name != NULL ? name : "",
               name != NULL ? ": " : "", reason);
  return FALSE;
}

/* Tables may share their parts, so a small one can stand for a huge tree. Hence the count. */
static gboolean
count_bytes (TactusLuaReader *reader, gsize n_bytes, GError **error)
{
  TactusScriptBudget *budget = tactus_sandbox_get_task (reader->lua)->budget;

  reader->n_bytes += (gint64)n_bytes;
  if (reader->n_bytes <= MAX (budget->bytes_left, ALWAYS_READABLE_BYTES))
    return TRUE;
  /* The sandbox reports this itself, as soon as the host function has returned. */
  budget->is_out_of_memory = TRUE;
  return refuse (NULL, "", error);
}

static gboolean
read_text (TactusLuaReader *reader, int index, const char *name, const char **text, GError **error)
{
  gsize length;

  *text = lua_tolstring (reader->lua, index, &length);
  return count_bytes (reader, length, error)
         && (g_utf8_validate_len (*text, length, NULL)
             || refuse (name, _ ("The text is not valid UTF-8"), error));
}

static gboolean read_table (TactusLuaReader *reader, int table, const char *name, int depth,
                            TactusValue *value, GError **error);

/* Reads the value on top of the stack. */
static gboolean
read_value (TactusLuaReader *reader, const char *name, int depth, TactusValue *value,
            GError **error)
{
  lua_State *lua = reader->lua;

  switch (lua_type (lua, -1))
    {
    case LUA_TBOOLEAN:
      *value = TACTUS_BOOLEAN (lua_toboolean (lua, -1));
      return TRUE;
    case LUA_TNUMBER:
      *value = lua_isinteger (lua, -1) ? TACTUS_INTEGER (lua_tointeger (lua, -1))
                                       : TACTUS_NUMBER (lua_tonumber (lua, -1));
      return isfinite (lua_tonumber (lua, -1))
             /* Translators: NaN is "not a number", which is the result of 0/0. */
             || refuse (name, _ ("The number is infinite or NaN"), error);
    case LUA_TSTRING:
      *value = TACTUS_TEXT (NULL);
      return read_text (reader, -1, name, &value->text, error);
    case LUA_TLIGHTUSERDATA:
      *value = (TactusValue){ TACTUS_VALUE_NULL };
      return TRUE;
    case LUA_TTABLE:
      return read_table (reader, lua_gettop (lua), name, depth + 1, value, error);
    default:
      /* Translators: a coroutine is a kind of value in the language Lua. */
      return refuse (name, _ ("A function or a coroutine cannot be used here"), error);
    }
}

/* Pushes the table of places from the table's metatable, or nil. Returns whether there is one. */
static gboolean
push_places (lua_State *lua, int table)
{
  if (!lua_getmetatable (lua, table))
    {
      lua_pushnil (lua);
      return FALSE;
    }
  lua_rawgeti (lua, -1, PLACES);
  lua_remove (lua, -2);
  return lua_istable (lua, -1);
}

/* The stack ends with the table of places or nil, a key and its value. */
static gboolean
read_key (TactusLuaReader *reader, const char *name, Member *member, GError **error)
{
  lua_State *lua = reader->lua;

  if (lua_type (lua, -2) != LUA_TSTRING)
    {
      member->place = lua_isinteger (lua, -2) ? lua_tointeger (lua, -2) : 0;
      return TRUE;
    }
  member->place = G_MAXINT64;
  if (lua_istable (lua, -3))
    {
      lua_pushvalue (lua, -2);
      lua_rawget (lua, -4);
      member->place = lua_isinteger (lua, -1) ? lua_tointeger (lua, -1) : G_MAXINT64;
      lua_pop (lua, 1);
    }
  return read_text (reader, -2, name, &member->property.name, error);
}

static gboolean
is_skipped (const TactusLuaReader *reader, const Member *member)
{
  return reader->skipped != NULL && member->property.name != NULL && member->place == G_MAXINT64
         && g_strv_contains (reader->skipped, member->property.name);
}

/* Makes a list or a map of members, which it sorts. */
static gboolean
join_members (GArray *members, const char *name, gboolean is_map_if_empty, TactusValue *value,
              GError **error)
{
  g_autofree TactusProperty *items = g_new (TactusProperty, members->len);
  gboolean is_map =
      members->len > 0 ? g_array_index (members, Member, 0).property.name != NULL : is_map_if_empty;

  g_array_sort (members, compare_members);
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);

      if (is_map != (member->property.name != NULL) || (!is_map && member->place != i + 1))
        return refuse (name, _ ("A table must have only names, or be a list without gaps"), error);
      items[i] = member->property;
    }
  *value = (TactusValue){ is_map ? TACTUS_VALUE_MAP : TACTUS_VALUE_LIST,
                          .items = tactus_properties_new (items, members->len) };
  return TRUE;
}

static gboolean
read_table (TactusLuaReader *reader, int table, const char *name, int depth, TactusValue *value,
            GError **error)
{
  lua_State *lua = reader->lua;

  if (depth + DEPTH_OF_A_NOTE > TACTUS_MAX_NESTING)
    return refuse (name, _ ("The table contains itself, or is nested too deeply"), error);

  g_autoptr (GArray) members = g_array_sized_new (FALSE, FALSE, sizeof (Member), 8);
  /* The member "fields" of a note or an event is always a map. */
  gboolean is_map_if_empty =
      push_places (lua, table) || depth == 0 || g_strcmp0 (name, "fields") == 0;

  g_array_set_clear_func (members, clear_member);
  for (lua_pushnil (lua); lua_next (lua, table); lua_pop (lua, 1))
    {
      Member member = { 0 };

      if (!count_bytes (reader, sizeof member, error) || !read_key (reader, name, &member, error))
        return FALSE;
      if (depth == 0 && is_skipped (reader, &member))
        continue;
      if (!read_value (reader, member.property.name != NULL ? member.property.name : name, depth,
                       &member.property.value, error))
        return FALSE;
      g_array_append_val (members, member);
    }
  lua_pop (lua, 1);
  return join_members (members, name, is_map_if_empty, value, error);
}

gboolean
tactus_lua_read_map (TactusLuaReader *reader, int index, TactusProperties **map, GError **error)
{
  TactusValue value = TACTUS_ABSENT;

  if (lua_istable (reader->lua, index)
      && !read_table (reader, lua_absindex (reader->lua, index), NULL, 0, &value, error))
    return FALSE;
  if (value.type == TACTUS_VALUE_MAP)
    {
      *map = (TactusProperties *)value.items;
      return TRUE;
    }
  clear_value (&value);
  /* Translators: keep the text in braces, which is in the language Lua. */
  return refuse (NULL, _ ("A table with names is needed here, as in { name = value }"), error);
}
