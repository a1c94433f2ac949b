/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Saving, stamping and deleting the user's patterns. */
#include "session/patterns/pattern-store.h"
#include "session/scripts/script-session.h"

static TactusCall *
new_call (TactusSession *session, const char *command, const char *name)
{
  TactusCall *call = tactus_call_new (session, command);

  if (name != NULL)
    tactus_call_set (call, "name", g_variant_new_string (name));
  return call;
}

/* `option` is a boolean parameter to switch on, or NULL. */
static void
run (TactusSession *session, const char *command, const char *name, const char *option)
{
  g_autoptr (TactusCall) call = new_call (session, command, name);
  g_autoptr (GError) error = NULL;

  if (option != NULL)
    tactus_call_set (call, option, g_variant_new_boolean (TRUE));
  tactus_call_run (call, &error);
  g_assert_no_error (error);
}

static void
assert_refused (TactusSession *session, const char *command, const char *name, const char *pattern)
{
  g_autoptr (TactusCall) call = new_call (session, command, name);

  assert_call_fails (call, pattern);
}

static TactusSession *
select_all_of (const char *notes)
{
  TactusSession *session = sketch_session (notes);

  tactus_session_set_selection (session, tactus_session_get_chart (session)->notes);
  return session;
}

static void
assert_names (const char *expected)
{
  g_autoptr (GString) problems = g_string_new (NULL), names = g_string_new (NULL);
  g_autoptr (GPtrArray) patterns = tactus_pattern_store_list (problems);

  for (guint i = 0; i < patterns->len; i++)
    g_string_append_printf (names, "%s|", ((const TactusPattern *)patterns->pdata[i])->name);
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_stamping (void)
{
  g_autoptr (TactusSession) source = select_all_of ("5:0 5.5:1>6.5:2 6:3-6.5");
  g_autoptr (TactusSession) session = sketch_session ("1:1 9:1 14:1");

  run (source, "save-pattern", "Mine", NULL);
  g_assert_cmpuint (count_steps (source), ==, 0);

  tactus_session_seek_ticks (session, BEATS (2));
  run (session, "stamp-pattern", "Mine", "mirrored");
  assert_chart (session, "1:1 2:3 2.5:2>3.5:1 3:0-3.5 9:1 14:1");
  tactus_session_undo (session);

  tactus_session_set_hover (session, &(TactusSessionHover){ BEATS (20), .is_inside = TRUE });
  run (session, "stamp-pattern", "Mine", NULL);
  assert_selected (session, "20:0 20.5:1>21.5:2 21:3-21.5");
  tactus_session_undo (session);

  tactus_session_set_range (session, (TactusRange){ BEATS (8), BEATS (10.5) });
  run (session, "stamp-pattern", "Mine", NULL);
  assert_chart (session, "1:1 8:0 8.5:1>9.5:2 9:3-9.5 10:0 14:1");
  g_assert_cmpuint (count_steps (session), ==, 1);
  g_assert_true (tactus_session_has_range (session, 0));
}

static void
test_a_range_keeps_its_rests (void)
{
  g_autoptr (TactusSession) session = sketch_session ("1:2");

  tactus_session_set_range (session, (TactusRange){ 0, BEATS (3) });
  run (session, "save-pattern", "Rest", NULL);
  tactus_session_set_range (session, (TactusRange){ BEATS (4), BEATS (12) });
  run (session, "stamp-pattern", "Rest", NULL);
  assert_chart (session, "1:2 5:2 8:2 11:2");
  tactus_session_set_range (session, (TactusRange){ BEATS (20), BEATS (21) });
  assert_refused (session, "stamp-pattern", "Rest", "The range ends before *");
  tactus_session_set_range (session, (TactusRange){ 0, BEATS (1e8) });
  assert_refused (session, "stamp-pattern", "Rest", "*250,000 notes*");
}

static void
test_names_are_any_text (void)
{
  static const char *const names[] = { "../../x", "<b>&_\"%s", "a/b", "a-b", "階段", ".", "A/B" };
  g_autoptr (TactusSession) session = select_all_of ("0:0");
  g_autofree char *folder = tactus_pattern_store_dup_folder ();
  g_autofree char *too_long = g_strnfill (TACTUS_MAX_PATTERN_NAME_CHARACTERS + 1, 'x');
  guint n_files = 0;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    run (session, "save-pattern", names[i], NULL);

  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  while (g_dir_read_name (dir) != NULL)
    n_files++;
  g_assert_cmpuint (n_files, ==, G_N_ELEMENTS (names));
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    run (session, "delete-pattern", names[i], NULL);
  assert_names ("");

  assert_refused (session, "save-pattern", " \t", "A pattern needs a name *");
  assert_refused (session, "save-pattern", too_long, "A pattern needs a name *");
  run (session, "save-pattern", " e\u0301\n10 ", NULL);
  run (session, "save-pattern", "é 9", NULL);
  assert_names ("é 9|é 10|");
}

static void
test_nothing_is_lost_by_accident (void)
{
  g_autoptr (TactusSession) first = select_all_of ("0:0"), second = select_all_of ("0:1");
  g_autoptr (TactusSession) session = sketch_session ("");

  run (first, "save-pattern", "A", NULL);
  assert_refused (second, "save-pattern", "A", "There is already a pattern “A”");
  run (second, "save-pattern", "A", "replace");
  assert_names ("A|");
  run (session, "delete-pattern", "A", NULL);
  assert_refused (session, "stamp-pattern", "A", "There is no saved pattern “A”");
  run (session, "restore-pattern", NULL, NULL);
  assert_refused (session, "restore-pattern", NULL, "There is no deleted pattern to restore");
  run (session, "stamp-pattern", "A", NULL);
  assert_chart (session, "0:1");
}

#define START "{\"format\": \"tactus-pattern\", \"name\": \"A\",\r\n"
#define NOTES "\"notes\": [{\"beat\": 0, \"lane\": 6}, {\"beat\": 1, \"lane\": 0}]}"

static void
test_files_from_elsewhere (void)
{
  static const char *const cases[][2] = {
    { "\uFEFF" START "\"beats\": 2," NOTES, "" },
    { "", "*x.json: *" },
    { "[]", "*x.json: *" },
    { START NOTES, "*x.json: beats: This value is missing" },
    { START "\"beats\": 0," NOTES, "*x.json: beats: *" },
    { START "\"version\": 2, \"beats\": 2," NOTES, "*x.json: version: *" },
    { START "\"beats\": 2, \"notes\": []}", "*x.json: notes: A pattern needs at least one note*" },
  };
  g_autofree char *folder = tactus_pattern_store_dup_folder ();
  g_autofree char *path = g_build_filename (folder, "x.json", NULL);
  g_autoptr (TactusSession) session = select_all_of ("0:0");

  run (session, "save-pattern", "B", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) problems = g_string_new (NULL);

      g_assert_true (g_file_set_contents (path, cases[i][0], -1, NULL));
      g_ptr_array_unref (tactus_pattern_store_list (problems));
      if (!g_pattern_match_simple (cases[i][1], problems->str))
        g_test_fail_printf ("Expected “%s”, got “%s”", cases[i][1], problems->str);
      assert_names (i == 0 ? "A|B|" : "B|");
      assert_refused (session, "stamp-pattern", "A",
                      i == 0 ? "These notes need 7 lanes*"
                             : "There is no saved pattern “A”\n*x.json: *");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/patterns/stamping", test_stamping);
  g_test_add_func ("/patterns/a-range-keeps-its-rests", test_a_range_keeps_its_rests);
  g_test_add_func ("/patterns/names-are-any-text", test_names_are_any_text);
  g_test_add_func ("/patterns/nothing-is-lost-by-accident", test_nothing_is_lost_by_accident);
  g_test_add_func ("/patterns/files-from-elsewhere", test_files_from_elsewhere);
  return g_test_run ();
}
