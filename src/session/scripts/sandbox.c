/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/scripts/sandbox.h"

#include <glib/gi18n.h>
#include <lualib.h>
#include <string.h>

#include "model/bounds.h"
#include "platform/interruptible.h"
#include "platform/plain-locale.h"

/* Lua cuts a long file name short, so it is given this one, and messages get the real one later. */
#define CHUNK_NAME "script"
#define MAX_TEXT_BYTES 2000
#define MAX_OVERDRAFT_BYTES ((gint64)1024 * 1024)
/* What a block costs beyond its contents: its header, and about as much again inside malloc(). */
#define BLOCK_OVERHEAD (2 * (gint64)sizeof (Block))
/* Reading a table takes a few slots of Lua's stack for each level of nesting. */
#define HOST_STACK_SLOTS (6 * TACTUS_MAX_NESTING)

/* The header of each block of Lua's memory. The blocks form a ring, so that they can all be freed
 * without asking Lua, whose state may have been abandoned half-way through a change. */
typedef struct Block
{
  struct Block *previous, *next;
} Block;

typedef struct
{
  const TactusSandboxTask *task;
  TactusInterruptible *interruptible;
  Block ring;
  gint64 n_bytes;     /* Taken from the budget for the blocks. */
  gsize refused_size; /* Of the latest allocation if it was refused, or else 0. */
  int line;           /* The script's latest. */
  GError *host_error;
  /* Of the Lua error that ended the run, or NULL. It lies in one of the blocks. */
  const char *message;
} Sandbox;

static Sandbox *
get_sandbox (lua_State *lua)
{
  return *(Sandbox **)lua_getextraspace (lua);
}

const TactusSandboxTask *
tactus_sandbox_get_task (lua_State *lua)
{
  return get_sandbox (lua)->task;
}

static void
link_block (Sandbox *self, Block *block)
{
  *block = (Block){ &self->ring, self->ring.next };
  block->previous->next = block->next->previous = block;
}

/* `block` is NULL for a new one, and `size` is 0 to free it. Returns NULL if it is refused. */
static Block *
resize_block (Sandbox *self, Block *block, gsize old_size, gsize size)
{
  TactusScriptBudget *budget = self->task->budget;
  gint64 old_cost = block != NULL ? (gint64)old_size + BLOCK_OVERHEAD : 0;
  gint64 cost = size > 0 ? (gint64)MIN (size, G_MAXINT32) + BLOCK_OVERHEAD : 0;
  gboolean is_refused = cost > old_cost && cost - old_cost > budget->bytes_left;

  /* After a refusal Lua collects its garbage and asks for the same size again. The script is out of
   * memory unless that succeeds. */
  if (size > 0)
    {
      if (self->refused_size > 0 && (is_refused || size != self->refused_size))
        budget->is_out_of_memory = TRUE;
      self->refused_size = is_refused ? size : 0;
    }
  if (is_refused)
    return NULL;
  if (block != NULL)
    {
      block->previous->next = block->next;
      block->next->previous = block->previous;
    }
  budget->bytes_left -= cost - old_cost;
  self->n_bytes += cost - old_cost;
  block = g_realloc (block, size > 0 ? sizeof (Block) + size : 0);
  if (block != NULL)
    link_block (self, block);
  return block;
}

static void *
allocate (void *data, void *memory, size_t old_size, size_t size)
{
  Sandbox *self = data;

  tactus_interruptible_hold (self->interruptible);

  Block *block = resize_block (self, memory != NULL ? (Block *)memory - 1 : NULL, old_size, size);

  tactus_interruptible_release (self->interruptible);
  return block != NULL ? block + 1 : NULL;
}

static void
free_blocks (Sandbox *self)
{
  for (Block *block = self->ring.next, *next; block != &self->ring; block = next)
    {
      next = block->next;
      g_free (block);
    }
  self->task->budget->bytes_left += self->n_bytes;
}

static gboolean
is_out_of_memory (const Sandbox *self)
{
  return self->refused_size > 0 || self->task->budget->is_out_of_memory;
}

/* Lua calls this before each line, and on each turn of a loop. */
static void
on_line (lua_State *lua, lua_Debug *debug)
{
  Sandbox *self = get_sandbox (lua);

  if (is_out_of_memory (self))
    tactus_interruptible_request_stop (self->interruptible);
  else
    self->line = debug->currentline;
  tactus_interruptible_check (self->interruptible);
}

void
tactus_sandbox_call_host (lua_State *lua, TactusHostFunc func)
{
  Sandbox *self = get_sandbox (lua);

  luaL_checkstack (lua, HOST_STACK_SLOTS, NULL);

  int top = lua_gettop (lua);

  tactus_interruptible_hold (self->interruptible);
  g_clear_error (&self->host_error);

  gboolean is_done = func (lua, self->task->data, &self->host_error);

  if (is_out_of_memory (self))
    tactus_interruptible_request_stop (self->interruptible);
  tactus_interruptible_release (self->interruptible);
  lua_settop (lua, top);
  if (!is_done)
    luaL_error (lua, "%s", self->host_error->message);
}

void
tactus_sandbox_spend (lua_State *lua, gint64 n_bytes)
{
  TactusScriptBudget *budget = tactus_sandbox_get_task (lua)->budget;

  /* Lua's garbage may be what fills the budget. If so, Lua's next allocation collects it. */
  budget->bytes_left -= n_bytes;
  if (budget->bytes_left < -MAX_OVERDRAFT_BYTES)
    budget->is_out_of_memory = TRUE;
}

/* A script's text may be any bytes, and of any length. */
static char *
dup_showable (const char *text)
{
  return g_utf8_make_valid (text, (gssize)strnlen (text, MAX_TEXT_BYTES));
}

void
tactus_sandbox_append_output (GString *output, const char *line)
{
  if (output->len >= MAX_TEXT_BYTES)
    return;

  g_autofree char *shown = dup_showable (line);

  g_string_append_printf (output, "%s%s%s", output->len > 0 ? "\n" : "", shown,
                          output->len + strlen (shown) + 1 >= MAX_TEXT_BYTES ? "…" : "");
}

static gboolean
keep_printed_line (lua_State *lua, gpointer data, GError **error)
{
  tactus_sandbox_append_output (tactus_sandbox_get_task (lua)->output, lua_tostring (lua, -1));
  return TRUE;
}

static int
print (lua_State *lua)
{
  int n_arguments = lua_gettop (lua);
  luaL_Buffer line;

  luaL_buffinit (lua, &line);
  for (int i = 1; i <= n_arguments; i++)
    {
      luaL_addstring (&line, i > 1 ? " " : "");
      luaL_tolstring (lua, i, NULL);
      luaL_addvalue (&line);
    }
  luaL_pushresult (&line);
  tactus_sandbox_call_host (lua, keep_printed_line);
  return 0;
}

static gboolean
refuse_finalizer (lua_State *lua, gpointer data, GError **error)
{
  g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                       /* Translators: keep "__gc", which is a word of the language Lua. */
                       _ ("A script cannot use the metamethod __gc"));
  return FALSE;
}

/* A finalizer could run in the middle of any function that makes a Lua value, and change the notes
 * that it is reading. Lua looks for one only when a metatable is set. The upvalue is Lua's own
 * setmetatable(), which is called directly so that its errors name the script's line. */
static int
set_metatable (lua_State *lua)
{
  int top = lua_gettop (lua);

  lua_pushliteral (lua, "__gc");
  if (top >= 2 && lua_istable (lua, 2) && lua_rawget (lua, 2) != LUA_TNIL)
    tactus_sandbox_call_host (lua, refuse_finalizer);
  lua_settop (lua, top);
  return lua_tocfunction (lua, lua_upvalueindex (1)) (lua);
}

static void
remove_function (lua_State *lua, const char *library, const char *name)
{
  lua_getglobal (lua, library);
  lua_pushnil (lua);
  lua_setfield (lua, -2, name);
  lua_pop (lua, 1);
}

static void
open_libraries (lua_State *lua)
{
  static const luaL_Reg libraries[] = {
    { LUA_GNAME, luaopen_base },       { LUA_COLIBNAME, luaopen_coroutine },
    { LUA_TABLIBNAME, luaopen_table }, { LUA_STRLIBNAME, luaopen_string },
    { LUA_MATHLIBNAME, luaopen_math }, { LUA_UTF8LIBNAME, luaopen_utf8 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (libraries); i++)
    {
      luaL_requiref (lua, libraries[i].name, libraries[i].func, TRUE);
      lua_pop (lua, 1);
    }
  remove_function (lua, LUA_GNAME, "dofile");
  remove_function (lua, LUA_GNAME, "loadfile");
  remove_function (lua, LUA_GNAME, "load");
  remove_function (lua, LUA_STRLIBNAME, "dump");
  /* In Lua 5.4.4, coroutines that close each other overflow the C stack. */
  remove_function (lua, LUA_COLIBNAME, "close");
  lua_register (lua, "print", print);
  lua_getglobal (lua, "setmetatable");
  lua_pushcclosure (lua, set_metatable, 1);
  lua_setglobal (lua, "setmetatable");

  lua_getglobal (lua, LUA_MATHLIBNAME);
  lua_getfield (lua, -1, "randomseed");
  lua_pushinteger (lua, tactus_sandbox_get_task (lua)->budget->seed);
  lua_call (lua, 1, 0);
  lua_pop (lua, 1);
}

static int
compile_and_call_main (lua_State *lua)
{
  const TactusSandboxTask *task = tactus_sandbox_get_task (lua);
  gsize size;
  const char *text = g_bytes_get_data (task->source, &size);
  /* As Lua's own interpreter does, skip a first line such as "#!/usr/bin/lua". */
  const char *start = size > 0 && *text == '#' ? memchr (text, '\n', size) : NULL;

  start = start != NULL ? start : text;
  /* Otherwise a missing "end" would be reported on a line that the file does not have. */
  if (size > 0 && text[size - 1] == '\n')
    size--;
  open_libraries (lua);
  lua_pushcfunction (lua, task->main);
  /* The mode "t" refuses a precompiled chunk. */
  if (luaL_loadbufferx (lua, start, size - (start - text), "=" CHUNK_NAME, "t") != LUA_OK)
    return lua_error (lua);
  lua_call (lua, 1, 0);
  return 0;
}

/* A script can raise any value as its error. */
static int
turn_error_into_text (lua_State *lua)
{
  luaL_tolstring (lua, 1, NULL);
  return 1;
}

static void
run_state (TactusInterruptible *interruptible, gpointer data)
{
  Sandbox *self = data;

  self->interruptible = interruptible;

  lua_State *lua = lua_newstate (allocate, self);

  if (lua == NULL)
    return;
  *(Sandbox **)lua_getextraspace (lua) = self;
  lua_sethook (lua, on_line, LUA_MASKLINE, 0);
  lua_pushcfunction (lua, turn_error_into_text);
  lua_pushcfunction (lua, compile_and_call_main);
  if (lua_pcall (lua, 0, 0, 1) != LUA_OK)
    self->message = lua_type (lua, -1) == LUA_TSTRING ? lua_tostring (lua, -1) : "?";
}

static gboolean
must_stop (gpointer data)
{
  const TactusScriptBudget *budget = ((const Sandbox *)data)->task->budget;

  return g_get_monotonic_time () >= budget->deadline_us
         || g_cancellable_is_cancelled (budget->cancellable);
}

static gboolean
fail (const Sandbox *self, TactusError code, const char *message, GError **error)
{
  int line = self->line;

  /* Each coroutine that an error passes through adds its own place. The last is the first cause. */
  while (g_str_has_prefix (message, CHUNK_NAME ":"))
    {
      char *end;
      gint64 number = g_ascii_strtoll (message + strlen (CHUNK_NAME ":"), &end, 10);

      if (number <= 0 || number > G_MAXINT || !g_str_has_prefix (end, ": "))
        break;
      line = (int)number;
      message = end + strlen (": ");
    }

  g_autofree char *shown = dup_showable (message);

  g_set_error (error, TACTUS_ERROR, code, "%s:%d: %s", self->task->name, line, shown);
  return FALSE;
}

static gboolean
check_result (const Sandbox *self, gboolean is_complete, GError **error)
{
  if (is_out_of_memory (self))
    {
      self->task->budget->is_out_of_memory = TRUE;
      return fail (self, TACTUS_ERROR_LIMIT,
                   _ ("The script was stopped at the limit of 256 MB of memory"), error);
    }
  if (g_cancellable_set_error_if_cancelled (self->task->budget->cancellable, error))
    return FALSE;
  if (!is_complete)
    return fail (self, TACTUS_ERROR_LIMIT, _ ("The script was stopped at the limit of 5 seconds"),
                 error);
  return self->message == NULL || fail (self, TACTUS_ERROR_INVALID, self->message, error);
}

gboolean
tactus_sandbox_run (const TactusSandboxTask *task, GError **error)
{
  Sandbox self = { .task = task, .ring = { &self.ring, &self.ring }, .line = 1 };
  /* Otherwise tostring (0.5) would be "0,5" for a user in Germany. */
  gpointer locale = tactus_plain_locale_begin ();
  gboolean is_complete = tactus_interruptible_run (run_state, must_stop, &self);

  tactus_plain_locale_end (locale);

  gboolean succeeded = check_result (&self, is_complete, error);

  free_blocks (&self);
  g_clear_error (&self.host_error);
  return succeeded;
}
