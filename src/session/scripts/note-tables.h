/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/chart.h"
#include "session/scripts/lua-values.h"

/* Notes, scroll speeds and events as Lua tables, with the members that they have in a chart file.
 * `track` says which of the three an item is. */

/* Pushes a list of tables. Call it outside tactus_sandbox_call_host(). */
void tactus_lua_push_items (lua_State *lua, const TactusNoteList *items, TactusTrack track,
                            const TactusTiming *timing);

/* Reads the table at `index` as the chart file's reader would, with the same errors. The caller
 * owns `item` afterwards. Call it inside tactus_sandbox_call_host(). */
gboolean tactus_lua_read_item (TactusLuaReader *reader, int index, TactusTrack track, int lanes,
                               const TactusTiming *timing, TactusNote *item, GError **error);
