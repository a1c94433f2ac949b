/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/clipboard-text.h"
#include "formats/merge.h"
#include "formats/samples.h"

#include <math.h>
#include <string.h>

#define NATIVE (&tactus_format_native)
#define SAMPLE "everything.tactus.json"

static char *
wrap_notes (const char *notes)
{
  g_autofree char *text =
      g_strdup_printf ("{'format':'tactus','version':1.0,'timing':{'tempos':[{'beat':0,'bpm':120}],"
                       "'stops':[{'beat':8,'seconds':1}]},'charts':[{'lanes':4.0,'notes':[%s]}]}",
                       notes);

  return requote (text);
}

static void
test_stable (void)
{
  g_autofree char *text = load_data_text (SAMPLE);
  g_auto (Reading) reading = read_text (NATIVE, text);

  assert_notes (reading.song, 0,
                "1@0x2[critical] 3@0.4167:flick>up 0@0.75-1.75>left 2@2.25-3.25:slide 0@3.75:mine "
                "0@3.75:mine 1@4.25");
  assert_losses (reading.losses, "1 note has an unknown type and plays as a tap\n");
  assert_described (write_text (NATIVE, reading.song, NULL), text);
}

static void
test_every_tick_survives (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  TactusNote notes[2000];

  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    notes[i] = make_tap (g_rand_double_range (rand, -1, 1) * pow (10, i % 9), 0);

  g_autoptr (TactusSong) song =
      make_song (tactus_timing_new_steady (999999.9, 0), 1, notes, G_N_ELEMENTS (notes));
  g_autoptr (TactusSong) again = round_trip (NATIVE, song, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    g_assert_true (
        tactus_note_list_find (tactus_song_get_chart (again, 0)->notes, &notes[i], NULL));
}

static void
test_beats_and_times (void)
{
  g_autofree char *text = wrap_notes (
      "{'time':1.25,'lane':0,'type':'Hold','end_time':2},{'beat':1,'time':3,'lane':1.0},"
      "{'time':4.5,'lane':2,'type':'flick'},{'beat':9,'lane':3,'type':'slide','end_beat':10,'path':"
      "[]}");
  g_auto (Reading) reading = read_text (NATIVE, text);

  assert_notes (reading.song, 0, "1@0.5 0@1.25-2 2@4:flick>any 3@5.5-6:slide");
  assert_losses (reading.losses, "1 time disagrees with its beat, so the beat was used\n"
                                 "1 time inside a pause moves to the pause’s beat\n");
}

/* JsonUtility writes every field of a class, whether it has a value or not. */
static void
test_as_unity_writes_it (void)
{
  g_autofree char *notes = wrap_notes (
      "{'beat':1,'lane':0,'width':0,'type':'hold','direction':'','tag':'','end_beat':2}");
  g_autofree char *empties = requote (
      "'rules':'','custom_rules':{'grades':[]},'timing':{'offset':0.0,'tempos':[]},'notes'");
  g_autofree char *text = replace_all (notes, "\"notes\"", empties);
  g_auto (Reading) reading = read_text (NATIVE, text);

  assert_notes (reading.song, 0, "0@0.5-1");
  g_assert_null (tactus_song_get_chart (reading.song, 0)->timing);
  g_assert_null (tactus_song_get_chart (reading.song, 0)->custom_rules);
}

static void
test_unknown_values (void)
{
  g_autofree char *text = wrap_notes (
      "{'beat':0,'lane':0,'a':[18446744073709551615,1E2,-1e999,-0.5,2e-7,'\\ud83c\\udfb5\\/\\t']}");
  g_auto (Reading) reading = read_text (NATIVE, text);
  g_autofree char *written = write_text (NATIVE, reading.song, NULL);
  g_auto (Reading) again = read_text (NATIVE, written);

  assert_contains (written,
                   "\"a\": [1.8446744073709552e+19, 100.0, -1e999, -0.5, 2e-07, \"🎵/\\u0009\"]");
  assert_described (write_text (NATIVE, again.song, NULL), written);
}

static void
test_unknown_member_becomes_known (void)
{
  g_autofree char *text = wrap_notes ("{'beat':0,'lane':0,'type':'roll','end_beat':9,'x':1}");
  g_auto (Reading) reading = read_text (NATIVE, text);
  g_auto (TactusNote) note =
      tactus_note_copy (tactus_note_list_get (tactus_song_get_chart (reading.song, 0)->notes, 0));

  note.length_ticks = TACTUS_TICKS_PER_BEAT;
  tactus_note_set_type (&note, TACTUS_NOTE_HOLD);

  g_autoptr (TactusSong) song = make_song (tactus_timing_new_steady (120, 0), 4, &note, 1);
  g_autofree char *written = write_text (NATIVE, song, NULL);

  assert_contains (written, "\"type\": \"hold\", \"end_beat\": 1, \"end_time\": 0.5, \"x\": 1}");
}

static void
test_wrong_notes (void)
{
  static const char *const cases[][2] = {
    { "{'beat':0,'lane':7}", ".lane: 7 is outside the chart's 4 lanes" },
    { "{'beat':0,'lane':3,'width':2}", ".width: 2 is outside the chart's 4 lanes" },
    { "{'beat':0}", ".lane: This value is missing" },
    { "{'lane':0}", ".beat: This value is missing" },
    { "{'beat':0,'lane':0.5}", ".lane: A whole number is expected" },
    { "{'beat':0,'lane':18446744073709551616}",
      ".lane: 1.844674407e+19 is outside the limit of -2147483648 to 2147483647" },
    { "{'beat':'1','lane':0}", ".beat: A number is expected" },
    { "{'beat':1e999,'lane':0}", ".beat: The number is not finite" },
    { "{'beat':-2147483648,'lane':0}", ".beat: This is past the limit of 6 hours from zero" },
    { "{'time':21601,'lane':0}", ".time: This is past the limit of 6 hours from zero" },
    { "{'beat':2,'lane':0,'type':'hold'}", ".end_beat: This value is missing" },
    { "{'beat':2,'lane':0,'type':'hold','end_beat':1}",
      ".end_beat: The note runs backwards in time" },
    { "{'beat':2,'lane':0,'type':'slide','path':[{'beat':1,'lane':1}]}",
      ".path[0]: The note runs backwards in time" },
    { "{'beat':2,'lane':0,'type':'slide','path':{}}", ".path: A list is expected" },
    { "{'beat':0,'lane':0,'type':'flick','direction':'in'}",
      ".direction: “in” is not one of: any, up, down, left, right" },
    { "null", ": An object is expected" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = wrap_notes (cases[i][0]);
      g_autofree char *expected = g_strconcat ("charts[0].notes[0]", cases[i][1], NULL);

      assert_refused (NATIVE, text, expected);
    }
}

static void
test_wrong_files (void)
{
  static const char *const cases[][3] = {
    { "\"version\": 1", "\"version\": 2", "version: Version 2 of the format needs a newer Tactus" },
    { "\"bpm\": 120", "\"bpm\": 0",
      "timing.tempos[0].bpm: 0 BPM is outside the limit of 0.001 to 1,000,000" },
    { "\"lanes\": 4", "\"lanes\": 33", "charts[0].lanes: 33 is outside the limit of 1 to 32" },
    { "\"unit\": 8", "\"unit\": 11", "timing.meters[0].unit: 7/11 is not a usable meter" },
    { "\"tempos\"", "\"tempi\"", "timing.tempos: This value is missing" },
    { "\"charts\"", "\"maps\"", "charts: This value is missing" },
    { "1.5,\n  \"timing", "NaN,\n  \"timing", "Line 10: This is not valid JSON" },
    { "\"Example\",", "\"Example\"", "Line 5: This is not valid JSON" },
    { "Example", "\\ud800 ", "Line 5: This is not valid JSON" },
    { "Example", "a\\u0000b", "Line 5: This is not valid JSON" },
    { "null\n}", "null\n}{}", "Line 74: This is not valid JSON" },
  };
  g_autofree char *sample = load_data_text (SAMPLE);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = replace_all (sample, cases[i][0], cases[i][1]);
      assert_refused (NATIVE, text, cases[i][2]);
    }
  for (gssize length = 1; length < (gssize)strlen (sample) - 1; length += 7)
    {
      g_autofree char *message = describe_refusal (NATIVE, sample, length);
      assert_contains (message, "The file is cut off");
    }
  assert_refused (NATIVE, "", "The file is empty");
}

static char *
repeat (const char *start, const char *part, guint count, const char *end)
{
  GString *text = g_string_new (start);

  while (count-- > 0)
    g_string_append (text, part);
  return g_string_free (g_string_append (text, end), FALSE);
}

static void
test_limits (void)
{
  g_autofree char *deep = repeat ("{\"a\":", "[", 100000, "");
  g_autofree char *many = repeat ("{\"a\":[", "0,", TACTUS_MAX_JSON_VALUES - 2, "0]}");
  g_autofree char *closing = repeat ("", "]", TACTUS_MAX_NESTING, "");
  g_autofree char *deepest = repeat ("", "[", TACTUS_MAX_NESTING, closing);
  g_autoptr (TactusProperties) parsed = tactus_json_parse (deepest, strlen (deepest), NULL, NULL);

  g_assert_nonnull (parsed);
  assert_refused (NATIVE, deep, "The JSON is nested past the limit of 64 levels");
  assert_refused (NATIVE, many, "The JSON is past the limit of 3,000,000 values");
}

/* Each text is the value of an unknown member, with what a save makes of it. */
static void
test_json_values (void)
{
  static const char *const cases[][2] = {
    { "\"a\tb\\/\\u00e9\\ud83c\\udfb5\\\\\"", "\"a\\u0009b/é🎵\\\\\"" },
    { "[-0, 1E2, 1e999, true, false, null, {}, []]",
      "[0, 100.0, 1e999, true, false, null, {}, []]" },
    { "[9223372036854775807, 9223372036854775808]",
      "[9223372036854775807, 9.223372036854776e+18]" },
    { "{\"b\": [1], \"\": 2, \"b\": 3}", "{\"b\": 3, \"\": 2}" },
  };
  static const char *const wrong[] = { "[1 2]", "[1,]", "[,1]", "{\"b\": 1,}", "{\"b\" 1}", "01",
                                       "1.",    "+1",   "1e",   "tru",         "\"\\x\"",   "'a'" };
  g_autofree char *body = wrap_notes ("");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("{\"x\": %s, %s", cases[i][0], body + 1);
      g_auto (Reading) reading = read_text (NATIVE, text);
      g_autofree char *saved = write_text (NATIVE, reading.song, NULL);

      assert_contains (saved, cases[i][1]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    {
      g_autofree char *text = g_strdup_printf ("{\n\"x\": %s, %s", wrong[i], body + 1);

      assert_refused (NATIVE, text, "Line 2: This is not valid JSON");
    }
}

static void
test_repeated_name_in_large_object (void)
{
  g_autoptr (GString) text = g_string_new ("{");

  for (int i = 0; i < 100; i++)
    g_string_append_printf (text, "\"m%d\": [%d], ", i % 50, i);
  g_string_append (text, "\"m7\": 1}");

  g_autoptr (TactusProperties) parsed = tactus_json_parse (text->str, text->len, NULL, NULL);
  const TactusProperties *members = tactus_properties_get_item (parsed, 0)->value.items;

  g_assert_cmpuint (tactus_properties_get_length (members), ==, 50);
  g_assert_cmpint (tactus_properties_get_integer (members, "m7", 0), ==, 1);
}

static void
test_write_that_would_not_open (void)
{
  g_autofree char *path = repeat ("", "a/", TACTUS_MAX_NESTING, "a");
  g_autoptr (TactusSong) deep = tactus_song_new ();
  g_autoptr (TactusSong) early = tactus_song_new ();
  g_autoptr (GError) error = NULL;

  tactus_properties_set (&deep->properties, path, TACTUS_INTEGER (1));
  g_assert_null (tactus_format_write (NATIVE, deep, NULL, NULL, &error));
  g_assert_error (error, TACTUS_ERROR, TACTUS_ERROR_LIMIT);
  g_clear_error (&error);
  early->lead_in_s = -1;
  g_assert_null (tactus_format_write (NATIVE, early, NULL, NULL, &error));
  assert_contains (error->message, "lead_in");
}

static void
test_table (void)
{
  static const char *const samples[][2] = { { SAMPLE, "tactus" },
                                            { "lane-tracks.csv", "midicsv" },
                                            { "lane-tracks.mid", "midi" },
                                            { "scoredata.json", "scoredata" },
                                            { "noteeditor.json", "noteeditor" } };
  g_autoptr (GBytes) prose = g_bytes_new_static ("Dear diary", 10);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GBytes) bytes = load_data (samples[i][0]);
      g_assert_true (tactus_format_recognize (bytes, NULL)
                     == tactus_format_find (samples[i][1], NULL));
    }
  g_assert_true (tactus_format_find_for_file_name ("a.JSON") == NATIVE);
  g_assert_true (tactus_format_find_for_file_name ("a.Midi") == &tactus_format_midi);
  g_assert_null (tactus_format_find_for_file_name ("a.txt"));
  g_assert_null (
      tactus_format_read (prose, &(TactusReadOptions){ .file_name = "a.txt" }, NULL, NULL, &error));
  g_assert_cmpstr (error->message, ==,
                   "a.txt: This is not a chart in any format that Tactus reads");
}

static void
test_encodings (void)
{
  static const char *const cases[][4] = {
    { "UTF-8", NULL, "\xef\xbb\xbf", "ソング" },
    { "UTF-16LE", NULL, "\xef\xbb\xbf", "ソング" },
    { "UTF-16BE", NULL, "\xef\xbb\xbf", "ソング" },
    { "WINDOWS-1252", NULL, "", "Café €" },
    { "CP932", "CP932", "", "ソング" },
    { "UTF-16LE", "utf-16le", "", "ソング" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *body = wrap_notes ("");
      g_autofree char *text =
          g_strdup_printf ("%s{\r\n\"title\": \"%s\",\r%s\r\n", cases[i][2], cases[i][3], body + 1);
      gsize size;
      char *encoded = g_convert (text, -1, cases[i][0], "UTF-8", NULL, &size, NULL);
      g_autoptr (GBytes) bytes = g_bytes_new_take (encoded, size);
      g_auto (Reading) reading =
          read_bytes (NATIVE, bytes, &(TactusReadOptions){ .encoding = cases[i][1] });

      g_assert_cmpstr (reading.song->title, ==, cases[i][3]);
    }
  assert_described (
      describe_refusal (NATIVE, "{\0\0\0\0}", 6),
      "This file cannot be read as text: it is damaged, or its encoding must be named");
}

static void
test_clipboard (void)
{
  g_autoptr (GBytes) bytes = load_data (SAMPLE);
  g_auto (Reading) reading = read_bytes (NATIVE, bytes, NULL);
  g_autoptr (GArray) notes =
      tactus_note_list_dup_array (tactus_song_get_chart (reading.song, 0)->notes);
  g_autofree char *text = tactus_clipboard_write (notes, 6, reading.song->timing);
  int lanes;
  g_autoptr (GArray) pasted = tactus_clipboard_read (text, &lanes, NULL);

  g_assert_cmpint (lanes, ==, 6);
  g_assert_cmpuint (pasted->len, ==, notes->len);
  for (guint i = 0; i < notes->len; i++)
    g_assert_true (tactus_note_equal (&g_array_index (notes, TactusNote, i),
                                      &g_array_index (pasted, TactusNote, i)));

  g_autoptr (GArray) lines = tactus_clipboard_read (
      " {\"beat\": 2, \"lane\": 2},\n {\"beat\": 1, \"lane\": 0},\n", &lanes, NULL);
  const char *const others[] = { "", "hello", "[]", "\xff\xfe", "{\"beat\": 1" };

  g_assert_cmpint (lanes, ==, 3);
  g_assert_cmpint (g_array_index (lines, TactusNote, 0).ticks, ==, TACTUS_TICKS_PER_BEAT);
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (tactus_clipboard_read (others[i], NULL, &error));
      g_assert_cmpstr (error->message, ==, "The clipboard holds no notes");
    }
}

static void
test_merge (void)
{
  const TactusNote notes[] = { make_tap (2, 1) };
  g_autoptr (TactusSong) song = make_song (tactus_timing_new_steady (120, 0), 4, notes, 1);
  g_autoptr (TactusSong) slow = make_song (tactus_timing_new_steady (60, 0), 4, notes, 1);
  g_autoptr (TactusSong) by_time = tactus_merge_charts (song, slow, FALSE);
  g_autoptr (TactusSong) by_beat = tactus_merge_charts (by_time, slow, TRUE);
  g_autoptr (TactusSong) alike = tactus_merge_charts (song, song, FALSE);

  assert_notes (by_beat, 1, "1@2");
  assert_notes (by_beat, 2, "1@1");
  g_assert_cmpstr (tactus_song_get_chart (by_beat, 1)->name, ==, "Hard 2");
  g_assert_cmpstr (tactus_song_get_chart (by_beat, 2)->name, ==, "Hard 3");
  g_assert_null (tactus_song_get_chart (alike, 1)->timing);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/native/stable", test_stable);
  g_test_add_func ("/native/every-tick-survives", test_every_tick_survives);
  g_test_add_func ("/native/beats-and-times", test_beats_and_times);
  g_test_add_func ("/native/as-unity-writes-it", test_as_unity_writes_it);
  g_test_add_func ("/native/unknown-values", test_unknown_values);
  g_test_add_func ("/native/unknown-member-becomes-known", test_unknown_member_becomes_known);
  g_test_add_func ("/native/wrong-notes", test_wrong_notes);
  g_test_add_func ("/native/wrong-files", test_wrong_files);
  g_test_add_func ("/native/json-values", test_json_values);
  g_test_add_func ("/native/repeated-name-in-large-object", test_repeated_name_in_large_object);
  g_test_add_func ("/native/limits", test_limits);
  g_test_add_func ("/native/write-that-would-not-open", test_write_that_would_not_open);
  g_test_add_func ("/formats/table", test_table);
  g_test_add_func ("/formats/encodings", test_encodings);
  g_test_add_func ("/formats/clipboard", test_clipboard);
  g_test_add_func ("/formats/merge", test_merge);
  return g_test_run ();
}
