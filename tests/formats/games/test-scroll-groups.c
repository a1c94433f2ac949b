/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/games/support.h"

#include <string.h>

#define NATIVE (tactus_format_get_native ())
#define QUA (&tactus_format_qua)
#define SUS (&tactus_format_sus)
#define USC (&tactus_format_usc)

static void
append_speeds (GString *text, const TactusTiming *timing, const TactusNoteList *speeds)
{
  TACTUS_FOR_EACH_NOTE (speed, speeds)
    g_string_append_printf (text, " %gx@%g", tactus_speed_get_factor (speed),
                            tactus_timing_get_time_s (timing, speed->ticks));
}

/* A line for each note of the first chart: its group, and the speeds by which it moves. */
static char *
describe_scrolling (const TactusSong *song)
{
  const TactusChart *chart = tactus_song_get_chart (song, 0);
  GString *text = g_string_new (NULL);

  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    {
      const char *group = tactus_note_get_scroll_group (note);

      g_string_append_printf (text, "%s:", group != NULL ? group : "main");
      append_speeds (text, tactus_song_get_timing (song, chart),
                     tactus_song_get_group_speeds (song, chart, group));
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

#define assert_scrolling(song, expected) assert_described (describe_scrolling (song), expected)

/* Reads JSON in which apostrophes stand for quotation marks. */
static Reading
read_json (const TactusFormat *format, const char *text)
{
  g_autofree char *json = g_strdelimit (g_strdup (text), "'", '"');

  return read_text (format, json);
}

static Reading
read_chart (const char *members)
{
  g_autofree char *text = g_strdup_printf (
      "{'format': 'tactus', 'version': 1, 'timing': {'tempos': [{'beat': 0, 'bpm': 60}]},"
      " 'charts': [{'lanes': 4, %s}]}",
      members);

  return read_json (NATIVE, text);
}

#define TWO_GROUPS                                                                            \
  "'speeds': [{'beat': 1, 'time': 1, 'factor': 2}], 'scroll_groups': ["                       \
  " {'name': 'slow one', 'speeds': [{'beat': 0, 'factor': 0.5}, {'time': 2, 'factor': -1}]}," \
  " {'name': '01', 'speeds': []}],"                                                           \
  "'notes': [{'beat': 1, 'lane': 0}, {'beat': 2, 'lane': 1, 'scroll_group': 'slow one'},"     \
  " {'beat': 3, 'end_beat': 4, 'type': 'hold', 'lane': 2, 'scroll_group': '01'}]"

static void
test_conversions (void)
{
  g_auto (Reading) reading = read_chart (TWO_GROUPS);

  assert_scrolling (reading.song, "main: 2x@1\nslow one: 0.5x@0 -1x@2\n01:\n");
  for (guint i = 0; tactus_format_get (i) != NULL; i++)
    {
      const TactusFormat *format = tactus_format_get (i);
      g_autoptr (GPtrArray) losses = tactus_losses_new ();
      g_autoptr (GBytes) bytes = tactus_format_write (
          format, reading.song, &(TactusWriteOptions){ .sample_rate = 44100 }, losses, NULL);
      g_autofree char *messages = describe_losses (losses);
      gboolean is_named = format == NATIVE || format == QUA || format == &tactus_format_qp;

      g_assert_nonnull (bytes);
      g_assert_null (strstr (messages, "scroll_group"));
      if (!is_named && format != SUS && format != USC)
        {
          assert_contains (messages, "2 scroll groups are left out");
          continue;
        }

      g_auto (Reading) back = read_bytes (format, bytes, NULL);

      assert_scrolling (back.song, is_named ? "main: 2x@1\nslow one: 0.5x@0 -1x@2\n01:\n"
                                            : "main: 2x@1\n02: 0.5x@0 -1x@2\n01:\n");
      g_assert_cmpint (strstr (messages, "1 scroll group gets a number") == NULL, ==, is_named);
    }
}

static void
test_lists_of_a_games_own (void)
{
  static const char *const cases[][2] = {
    { "'scroll_groups': [1, 2]", "" },
    { "'scroll_groups': [{'name': 'a', 'speeds': [3]}]",
      "The list “scroll_groups” is kept in the file, but has no effect: "
      "charts[0].scroll_groups[0].speeds[0]: An object is expected\n" },
    { "'scroll_groups': [{'name': 'a', 'speeds': []}, {'name': 'a', 'speeds': []}]",
      "The list “scroll_groups” is kept in the file, but has no effect: "
      "charts[0].scroll_groups[1].name: Another scroll group has that name\n" },
    { "'events': [{'beat': 1, 'kind': 'flash'}]",
      "The list “events” is kept in the file, but has no effect: "
      "charts[0].events[0].time: This value is missing\n" },
    { "'events': [{'at': 1}]", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *members = g_strconcat ("'notes': [], ", cases[i][0], NULL);
      g_auto (Reading) reading = read_chart (members);
      TactusChart *chart = tactus_song_get_chart (reading.song, 0);

      assert_losses (reading.losses, cases[i][1]);
      g_assert_cmpuint (chart->scroll_groups->len, ==, 0);
      g_assert_cmpuint (tactus_properties_get_length (chart->properties), ==, 1);

      tactus_scroll_groups_add (chart->scroll_groups, "new", NULL);

      g_autoptr (TactusSong) back = round_trip (NATIVE, reading.song, NULL);

      g_assert_true (tactus_chart_fields_equal (chart, tactus_song_get_chart (back, 0)));
    }
}

#define QUA_START                                                    \
  "BPMDoesNotAffectScrollVelocity: true\nInitialScrollVelocity: 1\n" \
  "TimingPoints:\n- StartTime: 0\n  Bpm: 60\n"
#define QUA_SPEEDS \
  "SliderVelocities:\n- StartTime: 1000\n  Multiplier: 3\n- StartTime: 2000\n  Multiplier: 4\n"
#define QUA_NOTES                                                         \
  "HitObjects:\n- StartTime: 1000\n  Lane: 1\n  KeySounds: []\n"          \
  "- StartTime: 2000\n  Lane: 1\n  KeySounds: []\n  TimingGroup: \"z\"\n" \
  "- StartTime: 3000\n  Lane: 1\n  KeySounds: []\n  TimingGroup: \"missing\"\n"
#define QUA_GROUPS                                                                     \
  "TimingGroups:\n  z: !ScrollGroup\n    ColorRgb: \"1,2,3\"\n    ScrollVelocities:\n" \
  "    - StartTime: 3000\n      Multiplier: .nan\n"                                    \
  "    ScrollSpeedFactors:\n    - StartTime: 10\n      Multiplier: 2\n"                \
  "  $Global: !ScrollGroup\n    ScrollVelocities:\n"                                   \
  "    - StartTime: 2000\n      Multiplier: 7\n    ScrollSpeedFactors: []\n"
/* A group that gives no initial velocity stands still, and one that is missing is the default. */
#define QUA_SCROLLING "main: 3x@1 7x@2\nz: 0x@-3 7x@2 0x@3\nmissing: 3x@1 7x@2\n"

static void
test_quaver_global_group (void)
{
  g_auto (Reading) reading = read_text (QUA, QUA_START QUA_SPEEDS QUA_NOTES QUA_GROUPS);
  g_autoptr (TactusSong) song = round_trip (NATIVE, reading.song, NULL);
  g_autofree char *text = write_text (QUA, song, NULL);

  assert_scrolling (song, QUA_SCROLLING);
  assert_contains (text, QUA_SPEEDS QUA_NOTES QUA_GROUPS);
}

/* Once one copy of a global speed has been edited, each group gets its own. */
static void
test_quaver_edited_global_speed (void)
{
  g_auto (Reading) reading = read_text (QUA, QUA_START QUA_SPEEDS QUA_NOTES QUA_GROUPS);
  TactusNoteList **list = tactus_song_find_group_speeds (reading.song, 1, "z");
  g_autoptr (GArray) speeds = tactus_note_list_dup_array (*list);

  tactus_speed_set_factor (&g_array_index (speeds, TactusEvent, 1), 9);
  tactus_note_list_replace (list, tactus_speeds_new (speeds));

  g_autoptr (TactusSong) back = round_trip (QUA, reading.song, NULL);

  assert_scrolling (back, "main: 3x@1 7x@2\nz: 0x@-3 9x@2 0x@3\nmissing: 3x@1 7x@2\n");
}

static void
test_quaver_renamed_group (void)
{
  g_auto (Reading) reading = read_text (QUA, QUA_START QUA_SPEEDS QUA_NOTES QUA_GROUPS);
  g_autoptr (GString) expected = g_string_new (QUA_NOTES QUA_GROUPS);

  tactus_chart_rename_scroll_group (tactus_song_get_chart (reading.song, 0), "z", "$Default");

  g_autofree char *text = write_text (QUA, reading.song, reading.losses);

  g_string_replace (expected, "\"z\"", "\"Default\"", 1);
  g_string_replace (expected, " z:", " Default:", 1);
  assert_contains (text, expected->str);
  assert_described (
      g_strdup (((TactusLoss *)reading.losses->pdata[0])->message),
      "The scroll group “$Default” is written as “Default”, because Quaver reserves its name");
}

static void
test_quaver_too_many_global_speeds (void)
{
  g_autoptr (GString) groups =
      g_string_new ("TimingGroups:\n  $Global: !ScrollGroup\n    ScrollVelocities:\n");

  for (int i = 1; i <= 500; i++)
    g_string_append_printf (groups, "    - StartTime: %d\n      Multiplier: 2\n", i);
  g_string_append (groups, "    ScrollSpeedFactors: []\n");
  for (int i = 0; i < 500; i++)
    g_string_append_printf (
        groups, "  g%d: !ScrollGroup\n    ScrollVelocities: []\n    ScrollSpeedFactors: []\n", i);

  g_autofree char *map = g_strconcat (QUA_START, groups->str, NULL);
  g_auto (Reading) reading = read_text (QUA, map);
  g_autofree char *messages = describe_losses (reading.losses);
  g_autofree char *text = write_text (QUA, reading.song, NULL);

  assert_contains (messages, "“$Global” are too many to copy");
  assert_contains (text, groups->str);
}

/* The slide starts in group 0A, and ends in the main group. */
#define SUS_CHART                                                                   \
  "#BPM01: 60\n#00008: 01\n#TIL00: \"0'480:2\"\n#TIL0A: \"0'0:0.5\"\n#HISPEED 00\n" \
  "#00012: 11\n#HISPEED 0a\n#001340: 11\n#HISPEED 00\n#002340: 21\n#NOSPEED\n#00312: 11\n"

static void
test_sus (void)
{
  g_auto (Reading) reading = read_text (SUS, SUS_CHART);
  TactusChart *chart = tactus_song_get_chart (reading.song, 0);

  assert_scrolling (reading.song, "main: 2x@1\n0A: 0.5x@0\nnone:\n");

  /* A renamed group keeps its id, and the slide's end keeps its own group. */
  tactus_chart_rename_scroll_group (chart, "0A", "slow");

  g_autofree char *renamed = write_text (SUS, reading.song, NULL);

  assert_contains (renamed, "#HISPEED 00\n#002340:21\n#HISPEED 0A\n#001340:11\n");

  /* A slide that is put in another group goes there whole. */
  g_autoptr (GArray) notes = tactus_note_list_dup_array (chart->notes);

  tactus_note_set_scroll_group (&g_array_index (notes, TactusNote, 1), "none");
  tactus_chart_take_notes (chart, tactus_note_list_new (notes));

  g_autofree char *moved = write_text (SUS, reading.song, NULL);
  g_autofree char *as_usc = write_text (USC, reading.song, NULL);

  assert_contains (moved, "#NOSPEED\n#00312:11\n#001340:11\n#002340:21\n");
  g_assert_null (strstr (strstr (as_usc, "connections"), "\"timeScaleGroup\": 0"));
}

static void
test_sus_runs_out_of_ids (void)
{
  g_auto (Reading) reading = read_chart ("'notes': []");

  for (int i = 0; i < 1297; i++)
    {
      g_autofree char *name = g_strdup_printf ("group %d", i);

      tactus_scroll_groups_add (tactus_song_get_chart (reading.song, 0)->scroll_groups, name, NULL);
    }

  g_autofree char *text = write_text (SUS, reading.song, reading.losses);
  g_autofree char *messages = describe_losses (reading.losses);

  assert_contains (text, "#TILzz:");
  assert_contains (messages, "2 scroll groups are left out");
}

static void
test_brief_speeds (void)
{
  g_auto (Reading) reading = read_chart (
      "'level': 1, 'notes': [], 'speeds': [{'beat': -1, 'time': -1, 'factor': 5}, {'beat': 0, "
      "'time': 0, 'factor': 1},"
      " {'beat': 4, 'time': 4, 'factor': 900}, {'beat': 4.0005, 'time': 4.0005, 'factor': 1}]");
  const TactusFormat *const formats[] = { SUS, &tactus_format_ssc, USC, QUA };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (GPtrArray) losses = tactus_losses_new ();
      g_autoptr (TactusSong) back = round_trip (formats[i], reading.song, losses);
      g_autofree char *messages = describe_losses (losses);
      g_autoptr (GString) speeds = g_string_new (NULL);

      append_speeds (speeds, back->timing,
                     tactus_song_get_speeds (back, tactus_song_get_chart (back, 0)));
      g_assert_cmpint (strstr (speeds->str, "900x") == NULL, ==, i < 2);
      g_assert_cmpint (strstr (messages, "1 scroll speed is too brief") != NULL, ==, i < 2);
    }
}

#define OLD_EVENT(beat, kind, fields) \
  "{'beat': " #beat ", 'time': " #beat ", 'kind': '" kind "', 'fields': {" fields "}}"

static void
test_old_quaver_chart (void)
{
  g_auto (Reading) reading = read_chart (
      "'speeds': [{'beat': 1, 'time': 1, 'factor': 3}, {'beat': 2, 'time': 2, 'factor': 4}],"
      "'events': [" OLD_EVENT (0.01, "speed_factor", "'multiplier': 2, 'timing_group': 'z'") "," OLD_EVENT (
          2, "group_speed",
          "'multiplier': 7, 'timing_group': '$Global'") "," OLD_EVENT (3, "group_speed",
                                                                       "'multiplier': 'nan', "
                                                                       "'timing_group': 'z'") "],"
                                                                                              "'not"
                                                                                              "es':"
                                                                                              " [{'"
                                                                                              "beat"
                                                                                              "': "
                                                                                              "1, "
                                                                                              "'lan"
                                                                                              "e': "
                                                                                              "0}, "
                                                                                              "{'"
                                                                                              "beat"
                                                                                              "': "
                                                                                              "2, "
                                                                                              "'lan"
                                                                                              "e': "
                                                                                              "0, "
                                                                                              "'qua"
                                                                                              "ver'"
                                                                                              ": "
                                                                                              "{'"
                                                                                              "timi"
                                                                                              "ng_"
                                                                                              "grou"
                                                                                              "p': "
                                                                                              "'z'}"
                                                                                              "}],"
                                                                                              "'qua"
                                                                                              "ver'"
                                                                                              ": "
                                                                                              "{'"
                                                                                              "timi"
                                                                                              "ng_"
                                                                                              "grou"
                                                                                              "ps':"
                                                                                              " [{'"
                                                                                              "name"
                                                                                              "': "
                                                                                              "'z',"
                                                                                              " '"
                                                                                              "sett"
                                                                                              "ings"
                                                                                              "': "
                                                                                              "{'"
                                                                                              "Colo"
                                                                                              "rRgb"
                                                                                              "': "
                                                                                              "'1,"
                                                                                              "2,3'"
                                                                                              "}}, "
                                                                                              "{'"
                                                                                              "name"
                                                                                              "': "
                                                                                              "'$"
                                                                                              "Glob"
                                                                                              "al'}"
                                                                                              "]}");
  g_autofree char *text = write_text (QUA, reading.song, NULL);
  g_autofree char *saved = write_text (NATIVE, reading.song, NULL);

  assert_scrolling (reading.song, "main: 3x@1 7x@2\nz: 0x@-3 7x@2 0x@3\n");
  assert_contains (text, QUA_SPEEDS);
  assert_contains (text, QUA_GROUPS);
  g_assert_null (strstr (saved, "timing_group"));
  g_assert_null (strstr (saved, "group_speed"));
}

#define OLD_SEKAI                                                                                  \
  "'events': [" OLD_EVENT (1, "group_speed",                                                       \
                           "'factor': 3, 'speed_group': '0a'") "],"                                \
                                                               "'notes': [{'beat': 2, 'lane': 0, " \
                                                               "'sekai': {'speed_group': '0a'}}]"

static void
test_old_sekai_chart (void)
{
  g_auto (Reading) reading = read_chart (OLD_SEKAI ", 'sekai': {'file': {'ticks_per_beat': 480}}");
  g_auto (Reading) other_game = read_chart (OLD_SEKAI);

  assert_scrolling (reading.song, "0a: 3x@1\n");
  g_assert_cmpuint (tactus_note_list_get_length (tactus_song_get_chart (reading.song, 0)->events),
                    ==, 0);
  assert_scrolling (other_game.song, "main:\n");
  g_assert_cmpuint (
      tactus_note_list_get_length (tactus_song_get_chart (other_game.song, 0)->events), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scroll-groups/conversions", test_conversions);
  g_test_add_func ("/scroll-groups/lists-of-a-games-own", test_lists_of_a_games_own);
  g_test_add_func ("/scroll-groups/quaver/global-group", test_quaver_global_group);
  g_test_add_func ("/scroll-groups/quaver/edited-global-speed", test_quaver_edited_global_speed);
  g_test_add_func ("/scroll-groups/quaver/renamed-group", test_quaver_renamed_group);
  g_test_add_func ("/scroll-groups/quaver/too-many-global-speeds",
                   test_quaver_too_many_global_speeds);
  g_test_add_func ("/scroll-groups/sus", test_sus);
  g_test_add_func ("/scroll-groups/sus-runs-out-of-ids", test_sus_runs_out_of_ids);
  g_test_add_func ("/scroll-groups/brief-speeds", test_brief_speeds);
  g_test_add_func ("/scroll-groups/old-quaver-chart", test_old_quaver_chart);
  g_test_add_func ("/scroll-groups/old-sekai-chart", test_old_sekai_chart);
  return g_test_run ();
}
