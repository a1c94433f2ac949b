/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/games/support.h"
#include "formats/set/game-files.h"
#include "model/commands/speeds.h"

#define QUA (&tactus_format_qua)
#define STEADY "TimingPoints:\n- Bpm: 120\nHitObjects:\n"

static void
test_sample (void)
{
  g_auto (Reading) reading = read_sample (QUA, "sample.qua");
  g_autoptr (TactusSong) again = round_trip (QUA, reading.song, NULL);

  assert_notes (reading.song, 0, "4@-0.3333 0@0 1@2.3333-4.5 2@5:mine");
  assert_losses (reading.losses, "1 unusable tempo is replaced; notes keep their times\n");
  g_assert_cmpint (tactus_song_get_chart (reading.song, 0)->lanes, ==, 5);
  g_assert_cmpstr (tactus_section_get_name (tactus_note_list_get (reading.song->sections, 0)), ==,
                   "Verse");
  g_assert_null (reading.song->jacket);
  g_assert_true (tactus_song_fields_equal (reading.song, again));
  assert_notes (again, 0, "4@-0.3333 0@0 1@2.3333-4.5 2@5:mine");
}

static void
test_lanes (void)
{
  g_auto (Reading) numbered = read_text (QUA, "Mode: 2\n" STEADY);
  g_auto (Reading) widened =
      read_text (QUA, "Mode: Keys4\nDifficultyName: Wide\n" STEADY "- Lane: 6\n");

  g_assert_cmpint (tactus_song_get_chart (numbered.song, 0)->lanes, ==, 7);
  g_assert_cmpint (tactus_song_get_chart (widened.song, 0)->lanes, ==, 6);
  assert_losses (widened.losses, "“Wide” was widened to 6 lanes to hold its notes\n");
}

static void
test_refusals (void)
{
  assert_refused (QUA, "AudioFile: a.mp3\n",
                  "The Quaver map has neither TimingPoints nor HitObjects");
  assert_refused (QUA, "Mode: Drums\n" STEADY, "The Quaver map’s Mode is not one such as “Keys4”");
  assert_refused (QUA, STEADY "- Lane: 33\n",
                  "Line 4: The lane count is outside the limit of 1 to 32");
  assert_refused (QUA, "HitObjects: 12\n", "Line 1: A list of entries was expected");
  assert_refused (QUA, STEADY "- &a [*a]\n",
                  "Line 4: The YAML is not valid (found undefined alias)");
  assert_refused (QUA, "Title: a: b\n" STEADY,
                  "Line 1: The YAML is not valid (mapping values are not allowed in this context)");
}

static void
test_stray_entries (void)
{
  g_auto (Reading) reading =
      read_text (QUA, STEADY
                 "- StartTime: 12\n  KeySounds: [{Sample: 1}]\n- {Lane: 1, StartTime: .nan}\n- 12\n"
                 "- {Lane: 1, StartTime: -2147483648}\n- {Lane: 2, StartTime: 500}\n");
  const TactusNote *note = tactus_note_list_get (tactus_song_get_chart (reading.song, 0)->notes, 0);

  assert_notes (reading.song, 0, "1@0.5");
  g_assert_null (tactus_note_get_properties (note));
  assert_losses (reading.losses,
                 "Line 4 is left out: A note needs a lane, counted from 1\n"
                 "Line 6 is left out: A time is not a finite number\n"
                 "Line 7 is left out: Keys with values were expected\n"
                 "Line 8 is left out: A time is past the limit of 6 hours from zero\n");
}

static void
test_timing_only (void)
{
  g_auto (Reading) reading = read_text (QUA, "TimingPoints:\n- {StartTime: 250, Bpm: 150}\n");

  assert_notes (reading.song, 0, "");
  g_assert_cmpint (tactus_timing_get_offset_us (reading.song->timing), ==, 250000);
}

static void
test_aliases (void)
{
  g_auto (Reading) reading =
      read_text (QUA, STEADY "- &a {Lane: &b 2, StartTime: 500}\n- *a\n- Lane: *b\n");

  assert_notes (reading.song, 0, "1@0 1@0.5 1@0.5");
}

/* Everything that a map can say, as the writer spells it. */
static const char whole_map[] =
    "QuaVersion: 1\nAudioFile: \"song.mp3\"\nSongPreviewTime: 2000\nBackgroundFile: \"back.jpg\"\n"
    "Mode: Keys7\nHasScratchKey: true\nTitle: \"Groups\"\nArtist: \"\"\nCreator: \"example\"\n"
    "DifficultyName: \"Scratch\"\nBannerFile: \"banner.png\"\nMapId: 12\nMapSetId: 3\n"
    "Source: \"A Game\"\nTags: \"a, b\"\nDescription: \"Two\\u000alines\"\nGenre: \"\"\n"
    "LegacyLNRendering: true\nBPMDoesNotAffectScrollVelocity: true\nInitialScrollVelocity: 0.5\n"
    "Future: {Kinds: [1, \"b\", null]}\n"
    "EditorLayers:\n- Name: \"Melody\"\n  Hidden: true\n  ColorRgb: \"255,0,0\"\n"
    "Bookmarks:\n- StartTime: 1001\n  Note: \"Verse\"\n"
    "CustomAudioSamples:\n- Path: \"kick.wav\"\n  UnaffectedByRate: true\n- Path: \"bell.wav\"\n"
    "- Path: \"kick.wav\"\n"
    "SoundEffects:\n- StartTime: 77.5\n  Sample: 2\n  Volume: 30\n"
    "TimingPoints:\n- StartTime: 0\n  Bpm: 120\n  Signature: 3\n  Hidden: true\n"
    "SliderVelocities:\n- StartTime: 1000.0123\n  Multiplier: 1\n"
    "ScrollSpeedFactors:\n- StartTime: 300\n  Multiplier: 2\n"
    "HitObjects:\n"
    "- StartTime: 500\n  Lane: 8\n  HitSound: Whistle, Clap\n"
    "  KeySounds:\n  - Sample: 2\n    Volume: 50\n  - Sample: 3\n  EditorLayer: 1\n"
    "- StartTime: 1000\n  Lane: 2\n  EndTime: 1200\n  Type: Mine\n  KeySounds: []\n"
    "- StartTime: 2000\n  Lane: 1\n  HitSound: \"Normal\"\n  KeySounds: []\n  TimingGroup: "
    "\"slow\"\n"
    "TimingGroups:\n  slow: !ScrollGroup\n    InitialScrollVelocity: 0.25\n"
    "    ScrollVelocities:\n    - StartTime: 1500\n      Multiplier: 2\n"
    "    - StartTime: 1500\n      Multiplier: 0\n    ScrollSpeedFactors: []\n";

static void
test_nothing_lost (void)
{
  g_auto (Reading) reading = read_text (QUA, whole_map);
  g_autoptr (TactusSong) kept = round_trip (tactus_format_get_native (), reading.song, NULL);
  g_autofree char *text = write_text (QUA, kept, reading.losses);

  g_assert_cmpstr (text, ==, whole_map);
  assert_losses (reading.losses, "");
  assert_notes (kept, 0, "7@0.5 1@1:mine 0@2");
  g_assert_true (tactus_speeds_get_factor_at (kept->speeds, 0) == 0.5);
}

static void
test_edited_fields (void)
{
  g_auto (Reading) reading = read_text (QUA, whole_map);
  TactusChart *chart = tactus_song_get_chart (reading.song, 0);
  g_autoptr (GArray) notes = tactus_note_list_dup_array (chart->notes);
  TactusNote *last = &g_array_index (notes, TactusNote, 2);
  g_autoptr (GString) expected = g_string_new (whole_map);

  tactus_note_set_property (last, "quaver/finish", TACTUS_BOOLEAN (TRUE));
  tactus_note_set_property (last, "quaver/keysound", TACTUS_TEXT ("new.wav"));
  g_string_replace (expected, "\"Normal\"\n  KeySounds: []", "Finish\n  KeySounds:\n  - Sample: 4",
                    1);
  g_string_replace (expected, "SoundEffects:", "- Path: \"new.wav\"\nSoundEffects:", 1);
  tactus_note_set_scroll_group (
      last, tactus_scroll_groups_add (chart->scroll_groups, "new one", NULL)->name);
  g_string_replace (expected, "\"slow\"", "\"new one\"", 1);
  g_string_append (expected, "  \"new one\": !ScrollGroup\n    InitialScrollVelocity: 1\n"
                             "    ScrollVelocities: []\n    ScrollSpeedFactors: []\n");
  tactus_chart_take_notes (chart, tactus_note_list_new (notes));
  tactus_properties_set (&chart->properties, "quaver/has_scratch_key", TACTUS_ABSENT);
  g_string_replace (expected, "Keys7\nHasScratchKey: true", "Keys8", 1);

  const TactusTarget target = { reading.song, chart->id, chart->notes };
  gint64 initial_ticks = tactus_note_list_get (reading.song->speeds, 0)->ticks;
  g_autoptr (TactusOutcome) outcome =
      tactus_command_set_speed (&target, initial_ticks, initial_ticks, 0.75);
  g_autofree char *text = write_text (QUA, outcome->song, NULL);

  g_string_replace (expected, "Velocity: 0.5", "Velocity: 0.75", 1);
  g_assert_cmpstr (text, ==, expected->str);
}

static void
test_mines_get_their_version (void)
{
  const TactusNote mine = TACTUS_NOTE (TACTUS_NOTE_MINE, 0, 0);
  g_auto (Reading) reading = read_text (QUA, STEADY "- Lane: 1\n");
  g_autofree char *without = write_text (QUA, reading.song, NULL);

  tactus_chart_take_notes (tactus_song_get_chart (reading.song, 0),
                           tactus_note_list_new_single (&mine));

  g_autofree char *with = write_text (QUA, reading.song, NULL);

  g_assert_true (g_str_has_prefix (without, "AudioFile"));
  g_assert_true (g_str_has_prefix (with, "QuaVersion: 1\n"));
}

static void
add_sample (const char *name, double volume, gpointer list)
{
  g_string_append_printf (list, "%s %.0f, ", name, volume * 100);
}

static void
test_samples (void)
{
  g_auto (Reading) reading = read_text (QUA, whole_map);
  const TactusChart *chart = tactus_song_get_chart (reading.song, 0);
  g_autoptr (GString) list = g_string_new (NULL);

  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    QUA->game_files->list_samples (reading.song, chart, note, 0, FALSE, add_sample, list);
  TACTUS_FOR_EACH_NOTE (event, chart->events)
    QUA->game_files->list_samples (reading.song, chart, event, 0, TRUE, add_sample, list);
  g_assert_cmpstr (list->str, ==, "bell.wav 50, kick.wav 100, bell.wav 30, ");
}

static void
test_export (void)
{
  const TactusNote notes[] = { make_hold (-2, -1, 0), make_hold (1, 2, 10), make_tap (1, 11) };
  g_autoptr (TactusSong) song =
      make_song (tactus_timing_new_steady (120, 0), 12, notes, G_N_ELEMENTS (notes));
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *text = write_text (QUA, song, losses);

  assert_contains (text, "Mode: Keys10\nHasScratchKey: true\n");
  assert_contains (text, "- StartTime: 500\n  Lane: 11\n  EndTime: 1000\n");
  assert_losses (
      losses, "1 long note becomes a tap\n1 note is left out because the format lacks its lane\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/qua/sample", test_sample);
  g_test_add_func ("/qua/lanes", test_lanes);
  g_test_add_func ("/qua/refusals", test_refusals);
  g_test_add_func ("/qua/export", test_export);
  g_test_add_func ("/qua/stray-entries", test_stray_entries);
  g_test_add_func ("/qua/timing-only", test_timing_only);
  g_test_add_func ("/qua/aliases", test_aliases);
  g_test_add_func ("/qua/nothing-lost", test_nothing_lost);
  g_test_add_func ("/qua/edited-fields", test_edited_fields);
  g_test_add_func ("/qua/mines-get-their-version", test_mines_get_their_version);
  g_test_add_func ("/qua/samples", test_samples);
  return g_test_run ();
}
