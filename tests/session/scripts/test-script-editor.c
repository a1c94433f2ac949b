/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Every member of the `editor` that a script is given. */
#include "formats/native/native.h"
#include "session/call-job.h"
#include "session/scripts/script-session.h"

/* Everything that a note, a speed and an event can have. The chart has a timing of its own. */
static const char full_song[] =
    "{'format': 'tactus', 'version': 1, 'timing': {'tempos': [{'beat': 0, 'bpm': 120}]},"
    " 'events': [{'beat': 2, 'time': 1, 'kind': 'kiai', 'end_beat': 4, 'z': 1, 'a': {}}],"
    " 'charts': [{'name': 'A', 'lanes': 6,"
    "  'timing': {'tempos': [{'beat': 0, 'bpm': 180}],"
    "             'speeds': [{'beat': 1, 'factor': 2, 'z': [], 'a': null}]},"
    "  'scroll_groups': [{'name': 'slow', 'speeds': [{'beat': 3, 'factor': 0.5}]}],"
    "  'events': [{'beat': 6, 'time': 2, 'kind': 'flash', 'fields': {'size': 2.0, 'color': "
    "'#ff0000'}}],"
    "  'notes': ["
    "   {'beat': 0.333333, 'lane': 0, 'z': {'y': 1, 'x': [1, 2.0, null, [], {}], '': true},"
    "    'big': 9007199254740993, '__index': 'é', 'scroll_group': 'slow'},"
    "   {'beat': 1, 'lane': 1, 'width': 3, 'type': 'flick', 'direction': 'left', 'tag': 'gold'},"
    "   {'beat': 1, 'lane': 2, 'type': 'mine', 'note_index': 7},"
    "   {'beat': 2, 'lane': 0, 'type': 'hold', 'end_beat': 5, 'direction': 'up'},"
    "   {'beat': 3, 'lane': 0}, {'beat': 3, 'lane': 0},"
    "   {'beat': 4, 'lane': 5, 'type': 'lift', 'end_beat': 6},"
    "   {'beat': 4, 'lane': 4, 'type': 'tap', 'end_beat': 'never'},"
    "   {'beat': 6, 'lane': 1, 'type': 'slide', 'ease': 'in', 'path': ["
    "     {'beat': 7, 'lane': 3, 'width': 2, 'ease': 'out', 'z': 1, 'a': 2},"
    "     {'beat': 8, 'lane': 0}]}]}]}";

static TactusSession *
open_full_song (void)
{
  TactusSession *session = sketch_session ("");
  g_autofree char *text = g_strdelimit (g_strdup (full_song), "'", '"');
  g_autoptr (GError) error = NULL;
  g_autoptr (TactusProperties) parsed = tactus_json_parse (text, strlen (text), NULL, &error);
  TactusJson root = tactus_json_get_root (parsed, TACTUS_JSON_OBJECT, &error);
  g_autoptr (TactusSong) song = tactus_native_read_song (&root, NULL);

  g_assert_no_error (error);
  tactus_session_commit (session, "Open", song, NULL);
  return session;
}

static char *
write_song (TactusSession *session)
{
  g_auto (TactusJsonWriter) writer = { 0 };

  tactus_native_write_song (&writer, NULL, tactus_session_get_song (session));
  return tactus_json_writer_finish (&writer);
}

static void
shift_everything (TactusSession *session, int beats)
{
  g_autofree char *body = g_strdup_printf (
      "local function shift (item)\n"
      "  item.beat = item.beat + %d\n"
      "  if item.end_time then item.end_beat = item.end_beat + %d end\n"
      "  for _, point in ipairs (item.path or {}) do shift (point) end\n"
      "  return item\n"
      "end\n"
      "local function rewrite (list, remove, add, group)\n"
      "  for _, item in ipairs (list) do remove (editor, item, group) end\n"
      "  for _, item in ipairs (list) do add (editor, shift (item), group) end\n"
      "end\n"
      "rewrite (editor:notes (), editor.remove, editor.add)\n"
      "rewrite (editor:events (), editor.remove_event, editor.add_event)\n"
      "rewrite (editor:speeds (), editor.remove_speed, editor.add_speed)\n"
      "for _, group in ipairs (editor:scroll_groups ()) do\n"
      "  rewrite (editor:speeds (group), editor.remove_speed, editor.add_speed, group)\n"
      "end",
      beats, beats);

  run_body (session, body);
}

static void
test_a_round_trip_loses_nothing (void)
{
  g_autoptr (TactusSession) session = open_full_song ();
  g_autofree char *before = write_song (session);

  shift_everything (session, 0);
  g_assert_cmpuint (count_steps (session), ==, 1);
  shift_everything (session, 3);

  const TactusSong *song = tactus_session_get_song (session);
  const TactusChart *chart = tactus_session_get_chart (session);

  /* Three beats at 180 BPM are two at 120. */
  g_assert_cmpint (tactus_note_list_get (song->events, 0)->ticks, ==, BEATS (4));
  g_assert_cmpint (tactus_note_list_get (chart->events, 0)->ticks, ==, BEATS (9));
  g_assert_nonnull (
      tactus_events_find_at (tactus_song_get_group_speeds (song, chart, "slow"), BEATS (6)));
  shift_everything (session, -3);

  g_autofree char *after = write_song (session);

  g_assert_cmpstr (after, ==, before);
  g_assert_cmpuint (count_steps (session), ==, 3);
}

static void
test_tables_have_the_members_of_the_file (void)
{
  g_autoptr (TactusSession) session = open_full_song ();

  run_body (session,
            "local n = editor:notes ()\n"
            "assert (#n == 9 and n[1].beat == 1 / 3 and n[1].type == 'tap' and n[1].width == 1)\n"
            "assert (n[1].z.x[3] == tactus.null and n[1].scroll_group == 'slow')\n"
            "assert (n[2].direction == 'left' and n[2].tag == 'gold' and n[3].note_index == 7)\n"
            "assert (n[4].end_beat == 5 and math.abs (n[4].end_time - 5 / 3) < 1e-9)\n"
            "assert (n[9].ease == 'in' and n[9].path[1].ease == 'out' and n[9].path[2].lane == 0)\n"
            "assert (editor:speeds ()[1].factor == 2 and #editor:speeds ('none') == 0)\n"
            "local events = editor:events ()\n"
            "assert (events[2].fields.size == 2 and events[1].kind == 'kiai')\n"
            "assert (events[1].beat == 3 and events[1].time == 1)\n"
            "assert (editor:time (3) == 1 and editor:beat (2) == 6 and editor.lanes == 6)");
  g_assert_cmpuint (count_steps (session), ==, 1);
}

static void
test_edits (void)
{
  static const struct
  {
    const char *notes, *body, *result, *selected;
  } cases[] = {
    { "", "editor:add { beat = 1, lane = 2 } editor:add { time = 1, lane = 0 }", "1:2 2:0",
      "1:2 2:0" },
    { "", "editor:add { beat = 1, lane = 2, end_beat = 3 }", "1:2-3", "1:2-3" },
    { "", "editor:add { beat = 1, lane = 2, path = { { beat = 2, lane = 0 } } }", "1:2>2:0",
      "1:2>2:0" },
    { "1:0 2:0", "editor:remove { beat = 1, lane = 0 }", "2:0", "2:0" },
    { "1:0-2", "local n = editor:notes ()[1] editor:remove (n) n.type = 'tap' editor:add (n)",
      "1:0", "1:0" },
    /* The placing rule. */
    { "1:0-4", "editor:add { beat = 1, lane = 0, type = 'mine' }", "1:0*", "1:0*" },
    { "", "for _ = 1, 2 do editor:add { beat = 1, lane = 0 } end", "1:0", "1:0" },
    /* A note that is moved onto another does not take its place before that has moved on. */
    { "1:0* 2:0",
      "for _, n in ipairs (editor:notes ()) do\n"
      "editor:remove (n) n.beat = n.beat + 1 editor:add (n) assert (#editor:notes () == 2) end",
      "2:0* 3:0", "2:0* 3:0" },
    { "", "local n = { beat = 1, lane = 0 } editor:add (n) editor:remove (n)", "", "" },
    { "1:0 2:0",
      "editor:add { beat = 3, lane = 0 } editor:remove (editor:notes ()[1])\n"
      "assert (#editor:selection () == 1) editor:run ('mirror')",
      "2:3 3:0", "2:3 3:0" },
    { "1:0 2:0", "editor:select { editor:notes ()[2] } editor:run ('mirror')", "1:0 2:3", "2:3" },
    { "1.3:0", "editor:run ('quantize', { snap = 2.0 }) assert (editor:notes ()[1].beat == 1.5)",
      "1.5:0", "1.5:0" },
    { "1:0", "editor:run ('go-to', { beat = 8 }) editor:add { beat = editor.playhead, lane = 1 }",
      "1:0 8:1", "1:0 8:1" },
    { "1:0", "editor:run ('cut') editor:run ('paste', { beat = 4 })", "4:0", "4:0" },
    /* A script that fails leaves nothing behind, also in the script that ran it. */
    { "1:0", "assert (not pcall (editor.run, editor, 'other', { fails = true }))", "1:0", "1:0" },
    { "1:0", "editor:run ('other')", "1:0 9:1", "1:0 9:1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TactusSession) session = sketch_session (cases[i].notes);

      g_test_message ("%s", cases[i].body);
      add_script (session, "tactus.command { name = 'other',"
                           "parameters = { { name = 'fails', type = 'boolean' } },"
                           "run = function (editor, arguments)"
                           "  editor:add { beat = 9, lane = 1 } editor:run ('select-all')"
                           "  assert (not arguments.fails) end }");
      tactus_session_set_selection (session, tactus_session_get_chart (session)->notes);
      run_body (session, cases[i].body);
      assert_chart (session, cases[i].result);
      assert_selected (session, cases[i].selected);
      TACTUS_FOR_EACH_NOTE (note, tactus_session_get_chart (session)->notes)
        g_assert_null (tactus_note_get_properties (note));
      g_assert_cmpuint (count_steps (session), <=, 1);
      tactus_session_undo (session);
      assert_chart (session, cases[i].notes);
    }
}

static void
test_speeds_and_events (void)
{
  g_autoptr (TactusSession) session = sketch_session ("");

  run_body (session, "editor:add_speed { beat = 1, factor = 2 }\n"
                     "assert (#editor:speeds () == 1)\n"
                     "editor:add_speed { beat = 1, factor = 3 }\n"
                     "editor:add_speed ({ beat = 2, factor = 4 }, 'new')\n"
                     "editor:add_event { beat = 1, kind = 'a' }\n"
                     "editor:add_event { beat = 1, kind = 'b', fields = {} }\n"
                     "editor:add_event { beat = 2, kind = 'preview' }\n"
                     "editor:remove_event { beat = 1, kind = 'a' }");

  const TactusSong *song = tactus_session_get_song (session);
  const TactusChart *chart = tactus_session_get_chart (session);

  g_assert_cmpuint (tactus_note_list_get_length (song->speeds), ==, 1);
  g_assert_cmpfloat (tactus_speeds_get_factor_at (song->speeds, BEATS (2)), ==, 3);
  g_assert_cmpfloat (
      tactus_speeds_get_factor_at (tactus_song_get_group_speeds (song, chart, "new"), BEATS (2)),
      ==, 4);
  g_assert_cmpuint (tactus_note_list_get_length (chart->events), ==, 1);
  g_assert_nonnull (tactus_events_find_kind (chart->events, "b"));
  g_assert_nonnull (tactus_events_find_kind (song->events, "preview"));
  g_assert_cmpuint (count_steps (session), ==, 1);
}

static void
test_playhead_snap_and_range (void)
{
  g_autoptr (TactusSession) session = sketch_session ("1:0 5:0");

  run_body (session, "assert (editor.range == nil and editor.snap == 0.25)");
  g_object_set (session, "snap", 0, NULL);
  tactus_session_seek_ticks (session, BEATS (2.5));
  tactus_session_set_range (session, (TactusRange){ BEATS (4), BEATS (8) });
  run_body (session, "assert (editor.playhead == 2.5 and editor.snap == 0)\n"
                     "assert (editor.range.beat == 4 and editor.range.end_beat == 8)\n"
                     "assert (#editor:selection () == 1) editor:add { beat = 6, lane = 1 }");
  g_assert_cmpint (tactus_session_get_range (session).end_ticks, ==, BEATS (8));
}

static void
test_wrong_values (void)
{
  static const char *const cases[][2] = {
    { "editor.notes ()", "Call the editor’s functions with a colon*" },
    { "editor:add (4)", "A table with names is needed*" },
    { "editor:add { 1, 2 }", "A table with names is needed*" },
    { "editor:add { lane = 0 }", "beat: This value is missing" },
    { "editor:add { beat = 1 }", "lane: This value is missing" },
    { "editor:add { beat = 1, lane = 4 }", "lane: 4 is outside the chart's 4 lanes" },
    { "editor:add { beat = 1, lane = 0.5 }", "lane: *" },
    { "editor:add { beat = 1, lane = math.maxinteger }", "lane: *" },
    { "editor:add { beat = '1', lane = 0 }", "beat: *number*" },
    { "editor:add { beat = 0 / 0, lane = 0 }", "beat: The number is infinite or NaN" },
    { "editor:add { beat = 1e300, lane = 0 }", "beat: *" },
    { "editor:add { beat = 1e6, lane = 0 }", "beat: *6 hours*" },
    { "editor:add { beat = 2, lane = 0, end_beat = 1 }", "end_beat: *backwards*" },
    { "editor:add { beat = 1, lane = 0, tag = '\\xff' }", "tag: The text is not valid UTF-8" },
    { "editor:add { beat = 1, lane = 0, tag = 'a\\0b' }", "tag: The text is not valid UTF-8" },
    { "editor:add { beat = 1, lane = 0, x = print }", "x: A function *" },
    { "editor:add { beat = 1, lane = 0, x = { 1, nil, 3 } }", "x: A table must have only names*" },
    { "local n = { beat = 1, lane = 0 } n.x = n editor:add (n)", "x: The table contains itself*" },
    { "editor:remove { beat = 1.5, lane = 3 }",
      "There is no note to remove at beat 1.5 in lane 3" },
    { "editor:add_speed { beat = 1, factor = 1 / 0 }", "factor: The number is infinite or NaN" },
    { "editor:speeds (1)", "The name of a scroll group *" },
    { "editor:add_event { beat = 1 }", "kind: This value is missing" },
    { "editor:select { 1 }", "A table with names is needed*" },
    { "editor:time (0 / 0)", "The beat or time must be *" },
    { "editor:beat (1e300)", "The beat or time must be *" },
    { "editor:beat ()", "bad argument #1 to 'beat' (number expected, got nil)" },
    { "editor:run ('quantize', { grid = 1 })", "*no parameter “grid”*" },
    { "editor:run ('quantize', { snap = 'x' })", "snap: \"x\" is not an integer" },
    { "editor:run ('quantize', { snap = 999 })", "snap: 999 is above the maximum of 192" },
    { "editor:run ('mirror')", "*none are selected" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TactusSession) session = sketch_session ("");
      g_autofree char *body =
          g_strconcat ("editor:add { beat = 9, lane = 1 }\n", cases[i][0], NULL);
      g_autofree char *pattern = g_strconcat ("test.lua:3: ", cases[i][1], NULL);
      g_autoptr (TactusCall) call = new_call_of (session, body);

      assert_call_fails (call, pattern);
    }
}

static void
test_printing_and_refusing (void)
{
  g_autoptr (TactusSession) session = sketch_session ("");
  g_autoptr (TactusCall) printing = new_call_of (session, "print (1, 'a', nil) print ('b')");
  g_autoptr (TactusCall) refusing = new_call_of (session, "editor:refuse ('Select %s first')");
  g_autoptr (TactusOutcome) outcome = NULL;

  g_assert_true (tactus_call_try (printing, &outcome, NULL));
  g_assert_cmpstr (outcome->remark, ==, "1 a nil\nb");
  assert_call_fails (refusing, "Select %s first");
}

typedef struct
{
  gboolean is_done;
  char *notes, *message;
} Result;

static void
keep_result (gpointer owner, const TactusOutcome *outcome, const GError *error)
{
  *(Result *)owner = (Result){
    TRUE, outcome != NULL ? sketch_write (tactus_song_get_chart (outcome->song, 0)->notes) : NULL,
    error != NULL ? g_strdup (error->message) : NULL
  };
}

static void
wait_for (const Result *result)
{
  while (!result->is_done)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_on_a_worker (void)
{
  g_autoptr (TactusSession) session = sketch_session ("");
  g_autoptr (TactusCall) call =
      new_call_of (session, "editor:add { beat = math.random (9999), lane = 0 }");
  Result preview = { 0 }, run = { 0 }, stale = { 0 };

  tactus_call_start_preview (call, NULL, keep_result, &preview);
  wait_for (&preview);
  assert_chart (session, "");

  /* The run gives what the preview showed, chance included. */
  tactus_call_start_run (call, NULL, keep_result, &run);
  wait_for (&run);
  assert_chart (session, preview.notes);

  tactus_call_start_run (call, NULL, keep_result, &stale);
  tactus_session_undo (session);
  wait_for (&stale);
  g_assert_cmpstr (stale.message, ==,
                   "The chart changed while “test” was running, so it was not applied");
  assert_chart (session, "");
  g_free (preview.notes);
  g_free (run.notes);
  g_free (stale.message);
}

/* A script's commands run on a worker, in a session with no audio or files. None may mind that. */
static void
test_every_command_can_be_tried (void)
{
  g_autoptr (TactusSession) session = open_full_song ();
  const GPtrArray *commands = tactus_session_get_registry (session)->commands;
  g_autoptr (GString) body = g_string_new ("local n_done = 0\n");
  Result result = { 0 };

  for (guint i = 0; i < commands->len; i++)
    g_string_append_printf (body,
                            "editor:add { beat = 1, lane = 0 } editor:run ('select-all')\n"
                            "n_done = n_done + (pcall (editor.run, editor, '%s') and 1 or 0)\n",
                            ((const TactusCommand *)commands->pdata[i])->name);
  g_string_append (body, "assert (n_done > 50, n_done)");

  g_autoptr (TactusCall) call = new_call_of (session, body->str);

  tactus_call_start_run (call, NULL, keep_result, &result);
  wait_for (&result);
  g_assert_null (result.message);
  g_assert_cmpuint (count_steps (session), ==, 2);
  g_free (result.notes);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/editor/a-round-trip-loses-nothing", test_a_round_trip_loses_nothing);
  g_test_add_func ("/editor/tables-have-the-members-of-the-file",
                   test_tables_have_the_members_of_the_file);
  g_test_add_func ("/editor/edits", test_edits);
  g_test_add_func ("/editor/speeds-and-events", test_speeds_and_events);
  g_test_add_func ("/editor/playhead-snap-and-range", test_playhead_snap_and_range);
  g_test_add_func ("/editor/wrong-values", test_wrong_values);
  g_test_add_func ("/editor/printing-and-refusing", test_printing_and_refusing);
  g_test_add_func ("/editor/on-a-worker", test_on_a_worker);
  g_test_add_func ("/editor/every-command-can-be-tried", test_every_command_can_be_tried);
  return g_test_run ();
}
