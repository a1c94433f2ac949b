/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "session/scripts/script.h"

#include <glib/gi18n.h>
#include <string.h>

#include "formats/profile/profile-file.h"
#include "formats/text/encoding.h"
#include "model/field-values.h"
#include "session/call.h"
#include "session/scripts/editor-object.h"
#include "session/scripts/lua-values.h"

#define MAX_COMMANDS 256
#define MAX_NAME_LENGTH 64
#define MAX_DECLARATION_BYTES ((gint64)64 * 1024)
#define MAX_LABEL_CHARACTERS 100
/* The member of Lua's registry that holds the `run` function of the command that is to be run. */
#define RUN_FUNCTION "tactus.run"

/* A command's `value` says whether its parameter `snap` starts as the editor's snap. */
enum
{
  OWN_SNAP,
  EDITORS_SNAP,
};

/* One pass through a script's file: to load it, or to run one of its commands. */
typedef struct
{
  TactusEditorObject editor; /* First, as editor-object.h asks. */
  TactusScript *loading;     /* NULL in a run. */
  TactusCall *call;          /* NULL while loading. */
  TactusProperties *arguments;
  gboolean is_past_top_level;
} Pass;

static TactusOutcome *run (TactusCall *call);
static void prepare (TactusCall *call);

static gboolean
is_valid_name (const char *name)
{
  size_t length = strlen (name);

  return g_ascii_isalnum (*name) && length <= MAX_NAME_LENGTH
         && strspn (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_.") == length;
}

static const char *
read_name (const TactusScript *script, const TactusJson *declaration)
{
  const char *name = tactus_json_get_string (declaration, "name", "");

  tactus_json_require (declaration, "name");
  if (!is_valid_name (name))
    tactus_json_fail (
        declaration, "name", TACTUS_ERROR_INVALID,
        _ ("A command’s name has up to 64 of the letters a to z, digits and hyphens"));
  for (guint i = 0; i < script->tables->len; i++)
    if (g_str_equal (((const TactusCommand *)script->tables->pdata[i])->name, name))
      tactus_json_fail (declaration, "name", TACTUS_ERROR_INVALID,
                        /* Translators: %s is the name of a kind of note, an event or a field. */
                        _ ("“%s” is used twice"), name);
  return name;
}

/* A label is shown in menus, so it is made one short line. */
static const char *
read_label (TactusScript *script, const TactusJson *declaration, const char *name)
{
  g_autofree char *line =
      tactus_text_dup_line (tactus_json_get_string (declaration, "label", name));

  return tactus_profile_keep (
      script->fields,
      g_utf8_substring (line, 0, MIN (g_utf8_strlen (line, -1), MAX_LABEL_CHARACTERS)));
}

static void
read_parameters (TactusScript *script, const TactusJson *declaration, TactusCommand *command)
{
  const TactusField *fields =
      tactus_profile_read_fields (script->fields, declaration, "parameters", command->context);
  const TactusProperties *list =
      tactus_properties_get_list (declaration->value.items, "parameters");

  for (const TactusField *field = fields; field->name != NULL; field++)
    {
      TactusValue described = tactus_properties_get_item (list, command->n_asked++)->value;

      if (g_str_equal (field->name, "snap") && field->type == TACTUS_FIELD_INTEGER
          && tactus_properties_get (described.items, "default").type == TACTUS_VALUE_ABSENT)
        command->value = EDITORS_SNAP;
    }
  command->parameters = command->n_asked > 0 ? fields : NULL;
}

static gboolean
add_command (TactusScript *script, const TactusJson *declaration)
{
  TactusCommand *table = g_new0 (TactusCommand, 2);
  const char *name = read_name (script, declaration);

  *table = (TactusCommand){
    name,
    read_label (script, declaration, name),
    script->is_shipped ? TACTUS_MENU_PATTERNS : TACTUS_MENU_SCRIPTS,
    .flags = TACTUS_COMMAND_PREVIEWS | TACTUS_COMMAND_SLOW,
    /* No catalogue has this context, so a user's text stays as it is. */
    .context = script->is_shipped ? NULL : "user",
    .run = run,
    .prepare = prepare,
    .keywords = tactus_json_get_string (declaration, "keywords", NULL),
    .data = script,
  };
  read_parameters (script, declaration, table);
  g_ptr_array_add (script->tables, table);
  return !tactus_json_failed (declaration);
}

/* The stack holds the table that tactus.command was given, and its member `run`. */
static gboolean
read_declaration (lua_State *lua, gpointer data, GError **error)
{
  static const char *const skipped[] = { "run", NULL };
  Pass *pass = data;
  TactusLuaReader reader = { lua, skipped };
  g_autoptr (TactusProperties) members = NULL;
  const char *refusal = NULL;

  if (!tactus_lua_read_map (&reader, 1, &members, error))
    return FALSE;
  if (pass->is_past_top_level)
    /* Translators: keep "tactus.command" as it is. */
    refusal = _ ("A command cannot call tactus.command while it runs");
  else if (!lua_isfunction (lua, 2))
    /* Translators: keep "run" as it is. */
    refusal = _ ("A command needs a function as its member “run”");
  else if (reader.n_bytes > MAX_DECLARATION_BYTES || pass->loading->tables->len >= MAX_COMMANDS)
    refusal = _ ("A script may add up to 256 commands, each described in up to 64 kB");
  if (refusal != NULL)
    {
      g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_INVALID, refusal);
      return FALSE;
    }
  g_ptr_array_add (pass->loading->declarations, tactus_properties_ref (members));
  if (add_command (pass->loading, &(TactusJson){ .value = TACTUS_MAP (members), .error = error }))
    return TRUE;
  /* The script may catch the error and go on. */
  g_ptr_array_remove_index (pass->loading->tables, pass->loading->tables->len - 1);
  tactus_sandbox_spend (lua, MAX_DECLARATION_BYTES);
  return FALSE;
}

/* The function tactus.command. In a run it only looks out for the command that is wanted. */
static int
declare_command (lua_State *lua)
{
  Pass *pass = tactus_sandbox_get_task (lua)->data;

  luaL_checktype (lua, 1, LUA_TTABLE);
  lua_settop (lua, 1);
  lua_getfield (lua, 1, "run");
  if (pass->loading != NULL || pass->is_past_top_level)
    tactus_sandbox_call_host (lua, read_declaration);
  else if (lua_getfield (lua, 1, "name") == LUA_TSTRING
           && strcmp (lua_tostring (lua, -1), pass->call->command->name) == 0)
    {
      lua_pop (lua, 1);
      lua_setfield (lua, LUA_REGISTRYINDEX, RUN_FUNCTION);
    }
  return 0;
}

static int
run_top_level (lua_State *lua)
{
  Pass *pass = tactus_sandbox_get_task (lua)->data;

  lua_createtable (lua, 0, 2);
  lua_pushcfunction (lua, declare_command);
  lua_setfield (lua, -2, "command");
  lua_pushlightuserdata (lua, NULL);
  lua_setfield (lua, -2, "null");
  lua_setglobal (lua, "tactus");
  lua_call (lua, 0, 0);
  pass->is_past_top_level = TRUE;
  return 0;
}

static gboolean
commit_draft (lua_State *lua, gpointer data, GError **error)
{
  return tactus_song_draft_commit (((Pass *)data)->editor.draft, error);
}

static int
run_top_level_and_command (lua_State *lua)
{
  Pass *pass = tactus_sandbox_get_task (lua)->data;

  run_top_level (lua);
  lua_getfield (lua, LUA_REGISTRYINDEX, RUN_FUNCTION);
  tactus_editor_object_push (lua);
  tactus_lua_push_value (lua, TACTUS_MAP (pass->arguments));
  lua_call (lua, 2, 0);
  /* This is done inside the sandbox so that its errors name the file too. */
  tactus_sandbox_call_host (lua, commit_draft);
  return 0;
}

/* Gives every parameter its own default. Otherwise one that is named `beat` or `keep` would get a
 * value from the session (call.h), which may not even be of its type. */
static void
prepare (TactusCall *call)
{
  const TactusCommand *command = call->command;
  g_autofree char *label = g_strdup (tactus_command_get_label (command));

  for (guint i = 0; i < command->n_asked; i++)
    {
      const TactusField *field = &command->parameters[i];
      TactusValue snap = TACTUS_INTEGER (tactus_session_get_modes (call->session)->snap);
      gboolean takes_snap = command->value == EDITORS_SNAP && g_str_equal (field->name, "snap")
                            && tactus_field_check_value (field, snap, NULL);
      g_autoptr (GVariant) usual = tactus_field_dup_default (field);

      tactus_call_suggest (call, field->name,
                           takes_snap ? g_variant_new_int64 (snap.integer) : usual);
    }
  if (g_str_has_suffix (label, "…"))
    label[strlen (label) - strlen ("…")] = '\0';
  call->undo_label = g_intern_string (label);
}

static TactusProperties *
dup_arguments (TactusCall *call)
{
  g_auto (TactusPropertiesBuilder) builder = { 0 };

  for (guint i = 0; i < call->command->n_asked; i++)
    {
      const char *name = call->command->parameters[i].name;

      tactus_properties_builder_add (&builder, name,
                                     tactus_value_from_variant (tactus_call_get (call, name)));
    }
  return tactus_properties_builder_finish (&builder);
}

static TactusOutcome *
run_within_budget (TactusCall *call, TactusScriptBudget *budget)
{
  const TactusScript *script = call->command->data;
  g_autoptr (TactusProperties) arguments = dup_arguments (call);
  g_autoptr (GString) output = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  Pass pass = { { tactus_song_draft_new (call->session) }, NULL, call, arguments };
  TactusOutcome *outcome;

  g_signal_connect_swapped (pass.editor.draft->session, "message",
                            G_CALLBACK (tactus_sandbox_append_output), output);
  tactus_sandbox_run (&(TactusSandboxTask){ script->name, script->source, budget,
                                            run_top_level_and_command, &pass, output },
                      &error);
  if (pass.editor.refusal != NULL)
    outcome = tactus_outcome_new_refused ("%s", script->is_shipped ? _ (pass.editor.refusal)
                                                                   : pass.editor.refusal);
  else if (error != NULL)
    outcome = tactus_outcome_new_refused ("%s", error->message);
  else
    outcome = tactus_song_draft_get_outcome (pass.editor.draft);
  if (output->len > 0)
    tactus_outcome_remark (outcome, "%s", output->str);
  tactus_editor_object_clear (&pass.editor);
  return outcome;
}

static TactusOutcome *
run (TactusCall *call)
{
  TactusScriptBudget own = tactus_script_budget_start (call->cancellable, call->seed);
  TactusScriptBudget *budget = call->budget != NULL ? call->budget : &own;

  if (budget->depth >= TACTUS_SCRIPT_MAX_DEPTH)
    return tactus_outcome_new_refused (_ ("Scripts may run each other only 8 deep"));
  budget->depth++;

  TactusOutcome *outcome = run_within_budget (call, budget);

  budget->depth--;
  return outcome;
}

static GBytes *
decode (const char *name, GBytes *content, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (content, &size);
  GBytes *source = NULL;

  /* Lua would refuse this too, but the decoder would first call it binary data. */
  if (size > 0 && *data == LUA_SIGNATURE[0])
    g_set_error_literal (error, TACTUS_ERROR, TACTUS_ERROR_REFUSED,
                         _ ("A script must be Lua text, and not a precompiled chunk"));
  else
    source = tactus_text_decode (content, NULL, error);
  if (source == NULL)
    g_prefix_error (error, "%s: ", name);
  return source;
}

TactusScript *
tactus_script_load (const char *name, GBytes *content, gboolean is_shipped,
                    GCancellable *cancellable, GError **error)
{
  GBytes *source = decode (name, content, error);

  if (source == NULL)
    return NULL;

  g_autoptr (TactusScript) script = g_new (TactusScript, 1);
  g_autoptr (GString) output = g_string_new (NULL);
  TactusScriptBudget budget = tactus_script_budget_start (cancellable, 0);
  Pass pass = { .loading = script };

  *script =
      (TactusScript){ g_strdup (name),
                      source,
                      is_shipped,
                      g_ptr_array_new_with_free_func (g_free),
                      g_ptr_array_new_with_free_func ((GDestroyNotify)tactus_properties_unref),
                      tactus_profile_new () };
  return tactus_sandbox_run (
             &(TactusSandboxTask){ name, source, &budget, run_top_level, &pass, output }, error)
             ? g_steal_pointer (&script)
             : NULL;
}

void
tactus_script_free (TactusScript *script)
{
  g_free (script->name);
  g_bytes_unref (script->source);
  g_ptr_array_unref (script->tables);
  g_ptr_array_unref (script->declarations);
  tactus_profile_unref (script->fields);
  g_free (script);
}
