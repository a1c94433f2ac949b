/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>
#include <lauxlib.h>

#include "session/scripts/budget.h"

/* A Lua state in which a stranger's script can run. It has Lua's libraries for strings, tables,
 * mathematics, UTF-8 and coroutines, and nothing that reaches outside the state.
 *
 * When the budget runs out, the state is abandoned where it stands (platform/interruptible.h) and
 * its memory is freed block by block. No Lua error is raised, so there is nothing for a script to
 * catch. This puts one rule on the C functions that a script can call: code that owns memory or
 * takes a lock must run inside tactus_sandbox_call_host(), and code that makes Lua values outside.
 */

typedef struct
{
  const char *name; /* The file's name, for messages. */
  GBytes *source;   /* UTF-8 text. */
  TactusScriptBudget *budget;
  /* Called with the compiled file as its one argument, which it has to run. */
  lua_CFunction main;
  gpointer data;
  GString *output; /* Gets the lines that the script prints. */
} TactusSandboxTask;

/* Makes a state, calls the task's `main` in it, and frees it. An error starts with the name of the
 * file and a line number. */
gboolean tactus_sandbox_run (const TactusSandboxTask *task, GError **error);

/* The task that the state is running. */
const TactusSandboxTask *tactus_sandbox_get_task (lua_State *lua);

/* C code that works for a script. It may read Lua's stack with the raw functions, but must not make
 * a Lua value, call a Lua function or raise a Lua error. `data` is the task's. */
typedef gboolean (*TactusHostFunc) (lua_State *lua, gpointer data, GError **error);

/* Calls `func` where it cannot be abandoned, and raises its error as a Lua error. */
void tactus_sandbox_call_host (lua_State *lua, TactusHostFunc func);

/* For a host function: counts memory that the script makes Tactus keep outside the state. */
void tactus_sandbox_spend (lua_State *lua, gint64 n_bytes);

/* Appends a line to a task's `output`, unless that is already too long to show. */
void tactus_sandbox_append_output (GString *output, const char *line);
