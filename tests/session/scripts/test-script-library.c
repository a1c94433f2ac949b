/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Loading scripts: what a file may declare, and where files come from. */
#include <glib/gstdio.h>

#include "session/scripts/script-library.h"
#include "session/scripts/script-session.h"

#define COMMAND(name, label) \
  "tactus.command { name = '" name "', label = '" label "', run = print }\n"

static void
test_wrong_declarations (void)
{
  static const char *const cases[][2] = {
    { "\nif", "test.lua:2: unexpected symbol near <eof>" },
    { "#!/usr/bin/lua\nerror ('no')", "test.lua:2: no" },
    { "\033LuaT", "test.lua: A script must be Lua text, and not a precompiled chunk" },
    { "tactus.command ('a')", "test.lua:1: bad argument #1 to 'command' *" },
    { "tactus.command { name = 'a' }", "test.lua:1: A command needs a function *" },
    { "tactus.command { run = print }", "test.lua:1: name: This value is missing" },
    { COMMAND ("a b", ""), "test.lua:1: name: A command’s name has *" },
    { COMMAND ("a", "") COMMAND ("a", ""), "test.lua:2: name: “a” is used twice" },
    { "tactus.command { name = 'a', run = print, parameters = { { name = 'p' } } }",
      "test.lua:1: parameters[0].type: This value is missing" },
    { "tactus.command { name = 'a', run = print, parameters = { 1 } }", "test.lua:1: parameters*" },
    { "tactus.command { name = 'a', run = print,"
      "parameters = { { name = 'p', type = 'number', max = 1, default = 2 } } }",
      "test.lua:1: parameters[0].default: 2 is above the maximum of 1" },
    { "for i = 1, 300 do tactus.command { name = 'a' .. i, run = print } end",
      "test.lua:1: A script may add up to 256 commands*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TactusScript) script = load_script (cases[i][0], &error);

      if (script != NULL || !g_pattern_match_simple (cases[i][1], error->message))
        g_test_fail_printf ("Expected “%s”, got “%s”", cases[i][1],
                            error != NULL ? error->message : "no error");
    }
}

static void
test_parameters (void)
{
  g_autoptr (TactusSession) session = sketch_session ("");

  /* To a built-in command, the names `beat` and `keep` stand for values of the session. */
  add_script (session, "tactus.command { name = 'a', parameters = {"
                       "  { name = 'beat', type = 'text', default = 'x' },"
                       "  { name = 'keep', type = 'boolean', default = true },"
                       "  { name = 'snap', type = 'integer' },"
                       "  { name = 'n', type = 'number', min = 2, max = 3 },"
                       "  { name = 'c', type = 'choice', choices = { 'p', { name = 'q' } } } },"
                       "run = function (_, a) print (a.beat, a.keep, a.snap, a.n, a.c) end }");
  g_object_set (session, "snap", 6, NULL);

  g_autoptr (TactusCall) call = tactus_call_new (session, "a");
  g_autoptr (TactusOutcome) outcome = NULL;

  g_assert_true (tactus_call_parse (call, "c", "q", NULL));
  g_assert_false (tactus_call_parse (call, "n", "4", NULL));
  g_assert_true (tactus_call_try (call, &outcome, NULL));
  g_assert_cmpstr (outcome->remark, ==, "x true 6 2.0 q");
}

static void
test_encodings_and_line_ends (void)
{
  static const char *const sources[] = {
    "\uFEFF-- x\n" COMMAND ("a", "é"),
    "-- x\r\ntactus.command { name = 'a', label = 'é', run = print }",
    "-- x\rtactus.command { name = 'a', label = 'é', run = print }\r",
    COMMAND ("a", "\xe9"),
  };

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    {
      g_autoptr (TactusScript) script = load_script (sources[i], NULL);

      g_assert_cmpstr (((const TactusCommand *)script->tables->pdata[0])->label, ==, "é");
    }
}

/* It saves as most editors do, by renaming a new file over the old one. NULL deletes the file. */
static void
save_script (const char *name, const char *source)
{
  g_autofree char *folder = tactus_scripts_dup_user_folder ();
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_mkdir_with_parents (folder, 0777);
  g_assert_true (source != NULL ? g_file_set_contents (path, source, -1, NULL)
                                : g_remove (path) == 0);
}

static const char *
get_label (const TactusRegistry *registry, const char *name)
{
  const TactusCommand *command = tactus_registry_find (registry, name);

  return command != NULL ? command->label : "";
}

static void
test_which_command_wins (void)
{
  g_autoptr (TactusRegistry) registry = tactus_registry_new ();

  tactus_registry_add_built_in (registry);

  g_autoptr (TactusScriptLibrary) library = tactus_script_library_new (registry);
  const GPtrArray *problems = tactus_script_library_get_problems (library);
  g_autofree char *folder = tactus_scripts_dup_user_folder ();
  g_autofree char *named = g_build_filename (folder, "named.txt", NULL);

  save_script ("a.lua", COMMAND ("stream", "Mine") COMMAND ("mirror", "Mine") COMMAND ("x", "A"));
  save_script ("b.LUA", COMMAND ("x", "B") COMMAND ("y", "B"));
  save_script (".#a.lua", "broken");
  save_script ("named.txt", COMMAND ("y", "Named"));
  tactus_script_library_load_user_folder (library);
  g_assert_true (tactus_script_library_load_file (library, named, NULL));
  g_assert_cmpstr (get_label (registry, "stream"), ==, "Mine");
  g_assert_cmpstr (get_label (registry, "mirror"), ==, "Mirror");
  g_assert_cmpstr (get_label (registry, "x"), ==, "A");
  g_assert_cmpstr (get_label (registry, "y"), ==, "Named");
  g_assert_cmpuint (problems->len, ==, 2);
  g_assert_cmpstr (problems->pdata[1], ==, "b.LUA: another command already has the name “x”");

  save_script ("a.lua", NULL);
  tactus_script_library_load_user_folder (library);
  g_assert_cmpstr (get_label (registry, "stream"), ==, "Stream…");
  g_assert_cmpstr (get_label (registry, "x"), ==, "B");
  g_assert_cmpuint (problems->len, ==, 0);
}

static void
ignore (gpointer data)
{
}

static void
wait_for_label (const TactusRegistry *registry, const char *label)
{
  while (!g_str_equal (get_label (registry, "x"), label))
    g_main_context_iteration (NULL, TRUE);
}

static void
test_saving_reloads (void)
{
  g_autoptr (TactusRegistry) registry = tactus_registry_new ();
  g_autoptr (TactusScriptLibrary) library = tactus_script_library_new (registry);

  save_script ("a.lua", COMMAND ("x", "First"));
  tactus_script_library_watch (library, ignore, NULL);
  wait_for_label (registry, "First");

  const TactusCommand *first = tactus_registry_find (registry, "x");

  save_script ("a.lua", "x =");
  wait_for_label (registry, "");
  g_assert_cmpuint (tactus_script_library_get_problems (library)->len, ==, 1);
  save_script ("a.lua", COMMAND ("x", "Second"));
  wait_for_label (registry, "Second");
  g_assert_cmpstr (first->label, ==, "First");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/library/wrong-declarations", test_wrong_declarations);
  g_test_add_func ("/library/parameters", test_parameters);
  g_test_add_func ("/library/encodings-and-line-ends", test_encodings_and_line_ends);
  g_test_add_func ("/library/which-command-wins", test_which_command_wins);
  g_test_add_func ("/library/saving-reloads", test_saving_reloads);
  return g_test_run ();
}
