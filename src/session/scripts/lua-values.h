/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/properties.h"
#include "session/scripts/sandbox.h"

/* Turns the values of a chart file (model/properties.h) into Lua values and back, with nothing
 * lost. A Lua table has no order and cannot tell an empty map from an empty list, so a table that
 * is made from a map gets a metatable that remembers its names in order. JSON's null is the light
 * userdata NULL, which scripts know as `tactus.null`. */

/* These two make Lua values, so they must be called outside tactus_sandbox_call_host(). */
void tactus_lua_push_value (lua_State *lua, TactusValue value);
/* Sets each property as a member of the table on top of the stack. */
void tactus_lua_set_members (lua_State *lua, const TactusProperties *properties);

/* Reads tables inside tactus_sandbox_call_host(). */
typedef struct
{
  lua_State *lua;
  /* Names to leave out of the outermost table, unless tactus_lua_set_members() put them there. The
   * list ends with NULL, and may be NULL. */
  const char *const *skipped;
  gint64 n_bytes; /* Grows by about the memory that the results take. */
} TactusLuaReader;

/* Reads the table at `index`, which must have names and not be a list. It fails for a value that a
 * chart file cannot hold, such as a function or NaN, and where `n_bytes` passes the budget. */
gboolean tactus_lua_read_map (TactusLuaReader *reader, int index, TactusProperties **map,
                              GError **error);
