/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What a script cannot reach, and the limits that stop it. */
#include "session/scripts/budget.h"
#include "session/scripts/script-session.h"

#define MEMORY "test.lua:2: The script was stopped at the limit of 256 MB of memory"
#define FOREVER "function () while true do end end"

static void
test_only_the_listed_globals_exist (void)
{
  g_autoptr (TactusSession) session = sketch_session ("");

  run_body (session,
            "local names = {}\n"
            "for name in pairs (_G) do names[#names + 1] = name end\n"
            "table.sort (names)\n"
            "local all = table.concat (names, ' ')\n"
            "assert (all == '_G _VERSION assert collectgarbage coroutine error getmetatable "
            "ipairs math next pairs pcall print rawequal rawget rawlen rawset select setmetatable "
            "string table tactus tonumber tostring type utf8 warn xpcall', all)\n"
            "assert (string.dump == nil and ('').dump == nil and coroutine.close == nil)");
}

static void
test_nothing_is_kept_between_runs (void)
{
  g_autoptr (TactusSession) session = sketch_session ("");

  for (int i = 0; i < 2; i++)
    run_body (session, "assert (left == nil and string.rep); left, string.rep = 1, nil");
}

static void
test_a_notes_metatable_gets_no_finalizer (void)
{
  g_autoptr (TactusSession) session = sketch_session ("");

  run_body (session, "local has_run = false\n"
                     "editor:add { beat = 0, lane = 0, mood = 1 }\n"
                     "getmetatable (editor:notes ()[1]).__gc = function () has_run = true end\n"
                     "editor:notes () collectgarbage () assert (not has_run)");
}

/* Each body would run for hours. The budget is cut short, so that the test does not take long. */
static void
test_time_limit (void)
{
  static const char *const bodies[] = {
    "while true do end",
    "::again:: goto again",
    "local function f () return f () end f ()",
    "while true do pcall (" FOREVER ") end",
    "while true do xpcall (" FOREVER ", " FOREVER ") end",
    "xpcall (error, " FOREVER ")",
    "while true do coroutine.resume (coroutine.create (" FOREVER ")) end",
    "local x <close> = setmetatable ({}, { __close = " FOREVER " }) while true do end",
    "error (setmetatable ({}, { __tostring = " FOREVER " }))",
    "while true do pcall (string.find, ('a'):rep (99), ('a*'):rep (30) .. 'b') end",
    "string.gsub (('a'):rep (99), ('a-'):rep (30) .. 'b', '')",
    "string.find (('a'):rep (4e6), ('a'):rep (2e6) .. 'b', 1, true)",
    "string.rep ('', 1e18)",
    "table.move ({}, 1, 1e18, 2)",
    "table.insert (setmetatable ({}, { __len = function () return 1e18 end }), 1, 0)",
    "table.concat (setmetatable ({}, { __index = table.concat }), '', 1, 1e18)",
    ("table.sort (setmetatable ({}, { __len = function () return 2e9 end, __index = rawlen, "
     "__newindex = rawequal }))"),
    "while true do editor:add { beat = 1, lane = 0 } editor:remove { beat = 1, lane = 0 } end",
    "while true do pcall (editor.run, editor, 'spin') end",
  };

  for (guint i = 0; i < G_N_ELEMENTS (bodies); i++)
    {
      g_autoptr (TactusSession) session = sketch_session ("");
      g_autoptr (TactusCall) call = new_call_of (session, bodies[i]);

      add_script (session, "tactus.command { name = 'spin', run = " FOREVER " }");

      TactusScriptBudget budget = tactus_script_budget_start (NULL, 0);

      g_test_message ("%s", bodies[i]);
      budget.deadline_us -= TACTUS_SCRIPT_MAX_TIME_US - 30 * G_TIME_SPAN_MILLISECOND;
      call->budget = &budget;
      /* On a busy machine the time may be over before the script reaches its second line. */
      assert_call_fails (call, "test.lua:?: The script was stopped at the limit of 5 seconds");
    }
}

static void
test_memory_limit (void)
{
  static const char *const bodies[] = {
    "local t = {} while true do t[#t + 1] = {} end",
    "local s = 'x' while true do s = s .. s end",
    "string.rep ('x', 1e9)",
    "pcall (string.rep, 'x', 1e9)",
    "local t = {} while true do pcall (function () t[#t + 1] = ('x'):rep (1e4) end) end",
    "local s = ('x'):rep (1e4) while true do editor:add { beat = 0, lane = 0, tag = s } end",
    "local t = {} for _ = 1, 50 do t = { t, t } end editor:add { beat = 0, lane = 0, t = t }",
    "local s = ('x'):rep (1e4) while true do editor:run ('set-title', { title = s }) end",
    "for i = 1, 1e9 do editor:speeds (tostring (i)) end",
  };

  for (guint i = 0; i < G_N_ELEMENTS (bodies); i++)
    {
      g_autoptr (TactusSession) session = sketch_session ("");
      g_autoptr (TactusCall) call = new_call_of (session, bodies[i]);
      TactusScriptBudget budget = { G_MAXINT64, (gint64)1024 * 1024 };

      g_test_message ("%s", bodies[i]);
      call->budget = &budget;
      assert_call_fails (call, MEMORY);
    }
}

static void
test_garbage_does_not_count (void)
{
  g_autoptr (TactusSession) session = sketch_session ("");
  g_autoptr (TactusCall) call = new_call_of (
      session, "collectgarbage ('stop') for i = 1, 4e4 do local _ = { i, i, i, i } end");
  TactusScriptBudget budget = { G_MAXINT64, (gint64)1024 * 1024 };

  call->budget = &budget;
  g_assert_true (tactus_call_run (call, NULL));
  g_assert_cmpint (budget.bytes_left, ==, (gint64)1024 * 1024);
}

static gpointer
cancel (gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_the_top_level_is_limited_too (void)
{
  static const char source[] = "string.rep ('', 1e18)";
  g_autoptr (GBytes) bytes = g_bytes_new_static (source, strlen (source));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) cancelled = NULL, too_large = NULL;
  GThread *thread = g_thread_new (NULL, cancel, cancellable);

  g_assert_null (tactus_script_load ("test.lua", bytes, FALSE, cancellable, &cancelled));
  g_assert_error (cancelled, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
  g_assert_null (load_script ("\nlocal s = string.rep ('x', 257 * 1024 * 1024)", &too_large));
  g_assert_cmpstr (too_large->message, ==, MEMORY);
}

static void
test_errors_name_the_file_and_line (void)
{
  static const char *const cases[][2] = {
    { "\n\nerror ('no')", "test.lua:4: no" },
    { "\nerror ('no', 0)", "test.lua:3: no" },
    { "error ({})", "test.lua:2: table: *" },
    { "error ()", "test.lua:2: nil" },
    { "error ('\\xff')", "test.lua:2: \uFFFD" },
    { "coroutine.wrap (function ()\nerror ('no') end) ()", "test.lua:3: no" },
    { "io.open ('x')", "test.lua:2: attempt to index a nil value (global 'io')" },
    { "setmetatable ({}, { __gc = " FOREVER " })", "test.lua:2: *__gc" },
    { "setmetatable (1, {})", "test.lua:2: bad argument #1 to 'setmetatable' *" },
    { "local function f () return string.gsub ('a', '.', f) end f ()", "test.lua:2: *overflow*" },
    { "tactus.command { name = 'late', run = print }", "test.lua:2: *while it runs" },
    { "editor:run ('test')", "test.lua:2: test.lua:2: *: Scripts may run each other only 8 deep" },
    { "editor:run ('set-profile', { profile = 'a.json' })", "test.lua:2: *uses files" },
    { "editor:run ('choose-jacket', { file = 'a.png' })", "test.lua:2: *uses files" },
    { "editor:run ('undo')", "test.lua:2: There is no editing command “undo”*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TactusSession) session = sketch_session ("");
      g_autoptr (TactusCall) call = new_call_of (session, cases[i][0]);

      assert_call_fails (call, cases[i][1]);
    }
}

/* A command that takes a file's name and lacks the flag would let a script look at the disk. */
static void
test_commands_with_a_file_are_flagged (void)
{
  g_autoptr (TactusSession) session = sketch_session ("");
  const GPtrArray *commands = tactus_session_get_registry (session)->commands;

  for (guint i = 0; i < commands->len; i++)
    {
      const TactusCommand *command = commands->pdata[i];

      for (const TactusField *field = command->parameters; field != NULL && field->name != NULL;
           field++)
        if (field->type == TACTUS_FIELD_FILE && (command->flags & TACTUS_COMMAND_READS_FILES) == 0)
          g_test_fail_printf ("%s lacks TACTUS_COMMAND_READS_FILES", command->name);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sandbox/only-the-listed-globals-exist", test_only_the_listed_globals_exist);
  g_test_add_func ("/sandbox/nothing-is-kept-between-runs", test_nothing_is_kept_between_runs);
  g_test_add_func ("/sandbox/a-notes-metatable-gets-no-finalizer",
                   test_a_notes_metatable_gets_no_finalizer);
  g_test_add_func ("/sandbox/time-limit", test_time_limit);
  g_test_add_func ("/sandbox/memory-limit", test_memory_limit);
  g_test_add_func ("/sandbox/garbage-does-not-count", test_garbage_does_not_count);
  g_test_add_func ("/sandbox/top-level-is-limited-too", test_the_top_level_is_limited_too);
  g_test_add_func ("/sandbox/errors-name-the-file-and-line", test_errors_name_the_file_and_line);
  g_test_add_func ("/sandbox/commands-with-a-file-are-flagged",
                   test_commands_with_a_file_are_flagged);
  return g_test_run ();
}
