/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/games/support.h"
#include "model/grid.h"
#include "model/note-parts.h"
#include "model/play/stage.h"

#define SUS (&tactus_format_sus)
#define STEADY "#BPM01:240\n#00008:01\n"

static void
test_sample (void)
{
  g_auto (Reading) reading = read_sample (SUS, "sample.sus");
  g_autoptr (TactusSong) again = round_trip (SUS, reading.song, NULL);
  const char *expected = "2@0.5x3 2@1.5x3:flick>left[critical] 2@2-2.875x3:slide 8@2.5-4.25x4 "
                         "2@3x2 6@3.25x4:flick>up 12@6.25x4";

  assert_notes (reading.song, 0, expected);
  assert_losses (reading.losses, "1 point belongs to no note; it is kept, but not played\n");
  g_assert_true (tactus_song_get_chart (reading.song, 0)->level == 12);
  g_assert_cmpint (tactus_grid_get_bar (reading.song->timing, 2).unit, ==, 8);
  g_assert_true (tactus_song_fields_equal (reading.song, again));
  assert_notes (again, 0, expected);
}

static void
test_bar_of_a_48th (void)
{
  g_auto (Reading) reading = read_text (SUS, "#00002:0.0208333\n#04802:4\n" STEADY "#04810:11\n");

  g_assert_cmpint (tactus_note_list_get (tactus_song_get_chart (reading.song, 0)->notes, 0)->ticks,
                   ==, TACTUS_TICKS_PER_BEAT);
}

static void
test_channels (void)
{
  /* Lines out of order, a channel used again without a gap, a start with no end, a repeated tap. */
  g_auto (Reading) reading =
      read_text (SUS, STEADY "#00131a:1121\n#00130A:21\n#00030a:11\n#00245a:1121\n#00325a:11\n"
                             "#00110:21\n#00019:11\n#00019:1100\n");

  assert_notes (reading.song, 0, "0@0-1[critical-end] 9@0 1@1-1.5 5@2-2.5[air]");
  assert_losses (reading.losses, "1 point belongs to no note; it is kept, but not played\n");
}

static void
test_stray_lines (void)
{
  g_auto (Reading) reading = read_text (SUS, STEADY "#00012:1?\n#00013:11\n#TIL00: \"0'0:2, 4'\"\n"
                                                    "#00102:x\n#00112:001");

  assert_notes (reading.song, 0, "3@0");
  assert_losses (reading.losses,
                 "Line 6 is left out: A bar’s length must be a number\n"
                 "Line 3 is left out: Note data must be pairs of digits and letters\n"
                 "Line 7 is left out: Note data must be pairs of digits and letters\n"
                 "Line 5: “4'” cannot be read and is left out\n");
  assert_refused (SUS, STEADY "#00002:1e-9\n",
                  "Line 3: A bar’s length is outside the limit of 1/40320 to 65,535 beats");
}

/* The bot's combo, which must be of nothing but best grades. */
static guint
count_combo (const TactusSong *song, const char *rules)
{
  g_autoptr (TactusStage) stage = tactus_stage_new (song, tactus_song_get_chart (song, 0),
                                                    &(TactusStageOptions){ rules }, NULL);
  TactusGame *game = tactus_stage_get_game (stage);
  TactusScore score = { sizeof score };
  TactusBot *bot;

  tactus_bot_new (game, NULL, &bot);
  tactus_bot_advance (bot, TACTUS_MAX_TIME_US);
  tactus_bot_free (bot);
  tactus_game_finish (game);
  tactus_game_get_score (game, &score);
  g_assert_cmpuint (score.counts[0], ==, score.total);
  return score.max_combo;
}

/* How many judgements a player who does nothing gets. */
static guint
count_misses (const TactusSong *song)
{
  g_autoptr (TactusStage) stage =
      tactus_stage_new (song, tactus_song_get_chart (song, 0), &(TactusStageOptions){ 0 }, NULL);
  TactusScore score = { sizeof score };

  tactus_game_finish (tactus_stage_get_game (stage));
  tactus_game_get_score (tactus_stage_get_game (stage), &score);
  return score.misses;
}

static void
test_kinds_of_note (void)
{
  static const struct
  {
    const char *lines, *notes;
    guint combo;
  } cases[] = {
    { "#000320:1323\n#00012:7373\n", "2@0-0.5x3[hidden-start hidden-end]", 0 },
    { "#000320:1323\n#00012:83\n", "2@0-0.5x3[critical hidden-start]", 1 },
    { "#000320:1323\n#00012:0053\n", "2@0-0.5x3[trace-end]", 2 },
    { "#000320:1323\n#00012:2363\n", "2@0-0.5x3[critical trace-end]", 2 },
    { "#000320:1323\n#00012:0023\n#00052:0013\n", "2@0-0.5x3>up[critical-end]", 2 },
    { "#000320:13335323\n#00012:00330000\n", "2@0-0.75x3:slide", 3 },
    { "#000320:13\n#000380:23\n#00012:73\n#00058:43\n", "2@0-0x3:slide>right[hidden-start]", 1 },
    { "#000920:1323\n#00012:83\n", "2@0-0.5x3[critical guide]", 0 },
    { "#000920:1323\n#00012:13\n#00052:63\n", "2@0x3 2@0-0.5x3:slide[guide]", 1 },
    { "#00012:5363\n#00052:0033\n", "2@0x3[trace] 2@0.5x3:flick>left[critical trace]", 2 },
    { "#00010:41\n#0001f:1121\n#00015:42\n",
      "0@0[marker skill] 5@0x2[marker damage] 15@0[marker fever-chance] 15@0.5[marker fever-start]",
      0 },
    { "#00010:11\n#0001f:11\n", "0@0 15@0", 2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (STEADY, cases[i].lines, NULL);
      g_auto (Reading) reading = read_text (SUS, text);
      g_autoptr (TactusSong) again = round_trip (SUS, reading.song, reading.losses);

      assert_notes (reading.song, 0, cases[i].notes);
      assert_notes (again, 0, cases[i].notes);
      g_assert_true (tactus_losses_are_only_remarks (reading.losses));
      g_assert_cmpuint (count_combo (reading.song, "standard"), ==, cases[i].combo);
      g_assert_cmpuint (count_combo (reading.song, "etterna-j4"), ==, cases[i].combo);
      g_assert_cmpuint (count_misses (reading.song), ==, cases[i].combo);
    }
}

static void
test_attached_tick_does_not_bend (void)
{
  g_auto (Reading) reading =
      read_text (SUS, STEADY "#000320:12\n#0003c0:0032\n#0001c:0032\n#001370:22\n#00052:22\n");
  const TactusNote *slide =
      tactus_note_list_get (tactus_song_get_chart (reading.song, 0)->notes, 0);
  g_autofree char *text = write_text (SUS, reading.song, NULL);
  double left, right;

  tactus_note_get_edges_at (slide, 2 * TACTUS_TICKS_PER_BEAT, &left, &right);
  g_assert_cmpfloat_with_epsilon (left, 2 + 5 * tactus_ease_apply (TACTUS_EASE_IN, 0.5), 1e-9);
  g_assert_cmpint (tactus_note_get_point (slide, 1).lane, ==, 3);
  assert_contains (text, "#0001c:0032\n");
  assert_contains (text, "#0003c0:0032\n");
}

/* Each of these lines must come back as it is, through the native format. */
static void
test_lines_are_kept (void)
{
  static const char *const lines[] = {
    "#TITLE \"First\"",
    "#TITLE \"Second\"",
    "#SONGID \"abc\"",
    "#DIFFICULTY 4:x",
    "#PLAYLEVEL 13+",
    "#MOVIEOFFSET 0.25",
    "#WAVEOFFSET 0.9665449857711792",
    "#REQUEST \"side_lane true\"",
    "#REQUEST \"ticks_per_beat 192\"",
    "#ATR01: \"pr:100\"",
    "#TIL00: \"0'0:1, 0'0:2, 0'800:0.5\"",
    "#TIL01: \"1'0:-1:i, \"",
    "#VOLUME: \"0'0:1.0,2'0:0.5\"",
    "#00002:4\n#00102:4\n#00202:0.0208333\n#00302:4",
    "#BPM01:240\n#BPM02:-60",
    "#00008:0101\n#00108:02",
    "#00012:0013000000000000000000",
    "#00014:13\n#00014:23",
    "#00015:0012,1.5 12",
    "#0001e:14",
    "#HISPEED 01\n#00118:12",
    "#NOSPEED\n#00119:12",
    "#HISPEED 00\n#00056:12",
    "#000341:22",
    "#00138ざ:124222",
    "#ATTRIBUTE 01\n#00016:0011",
  };
  g_autoptr (GString) file = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    g_string_append_printf (file, "%s\n", lines[i]);

  g_auto (Reading) reading = read_text (SUS, file->str);
  g_autoptr (TactusSong) kept = round_trip (tactus_format_get_native (), reading.song, NULL);
  g_autofree char *text = write_text (SUS, kept, reading.losses);

  g_assert_true (tactus_losses_are_only_remarks (reading.losses));
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    assert_contains (text, lines[i]);
}

static char *
write_with_tag (const TactusSong *song, const char *tag)
{
  const TactusChart *chart = tactus_song_get_chart (song, 0);
  g_autoptr (GArray) removed = tactus_note_list_dup_array (chart->notes);
  g_autoptr (GArray) added = tactus_note_list_dup_array (chart->notes);

  tactus_note_set_tag (&g_array_index (added, TactusNote, 0), tag);

  g_autoptr (TactusSong) edited = tactus_song_change_notes (song, chart->id, removed, added);

  return write_text (SUS, edited, NULL);
}

static void
test_edit_wins_over_kept_marks (void)
{
  g_auto (Reading) reading = read_text (SUS, STEADY "#00012:13\n#00052:53\n#000320:1323\n");
  g_autofree char *end_edited = write_with_tag (reading.song, "hidden-end");
  g_autofree char *start_edited = write_with_tag (reading.song, "critical");

  assert_contains (end_edited, "#00012:1373\n#00052:53\n");
  assert_contains (start_edited, "#00012:23\n#00052:63\n");
}

static void
test_narrow_chart_is_centred (void)
{
  const TactusNote notes[] = { make_tap (0, 0), make_hold (1, 2, 3) };
  g_autoptr (TactusSong) song = make_song (tactus_timing_new_steady (60, 0), 4, notes, 2);
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autoptr (TactusSong) again = round_trip (SUS, song, losses);

  assert_notes (again, 0, "6@0 9@1-2");
  assert_losses (losses, "The format has no place for: difficulty name\n"
                         "“Hard” has no level, so it gets the estimate of 1\n");
}

static void
test_export (void)
{
  const TactusNotePoint path[] = { { 0, 2, 3, TACTUS_EASE_IN },
                                   { TACTUS_TICKS_PER_BEAT / 7, 5, 2, TACTUS_EASE_OUT },
                                   { TACTUS_TICKS_PER_BEAT * 4001, 9, 1 } };
  TactusNote notes[] = { make_tap (0, 0), make_hold (0, 2, 0), make_tap (2, 0) };

  tactus_note_set_points (&notes[0], path, G_N_ELEMENTS (path));
  tactus_note_set_tag (&notes[0], "critical");
  notes[0].direction = TACTUS_DIRECTION_RIGHT;

  g_autoptr (TactusSong) song =
      make_song (tactus_timing_new_steady (240, 0), 16, notes, G_N_ELEMENTS (notes));
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *text = write_text (SUS, song, losses);
  g_auto (Reading) reading = read_text (SUS, text);

  assert_contains (text, "#REQUEST \"ticks_per_beat 480\"\n");
  assert_contains (text, "#00002:4\n");
  assert_contains (text, "#MEASUREBS 1000\n#00059:00410000\n");
  assert_notes (reading.song, 0, "0@0-0.4688 2@0-1000.25x3:slide>right[critical] 0@0.5");
  g_assert_true (tactus_note_equal (
      tactus_note_list_get (tactus_song_get_chart (reading.song, 0)->notes, 1), &notes[0]));
  assert_losses (
      losses, "The format has no place for: difficulty name\n"
              "“Hard” has no level, so it gets the estimate of 2\n"
              "Project Sekai plays only the middle 12 of 16 lanes, and 2 notes are outside them\n"
              "1 long note is cut short before the next note in its lane\n");
  tactus_note_clear (&notes[0]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sus/sample", test_sample);
  g_test_add_func ("/sus/bar-of-a-48th", test_bar_of_a_48th);
  g_test_add_func ("/sus/channels", test_channels);
  g_test_add_func ("/sus/stray-lines", test_stray_lines);
  g_test_add_func ("/sus/kinds-of-note", test_kinds_of_note);
  g_test_add_func ("/sus/attached-tick-does-not-bend", test_attached_tick_does_not_bend);
  g_test_add_func ("/sus/lines-are-kept", test_lines_are_kept);
  g_test_add_func ("/sus/edit-wins-over-kept-marks", test_edit_wins_over_kept_marks);
  g_test_add_func ("/sus/narrow-chart-is-centred", test_narrow_chart_is_centred);
  g_test_add_func ("/sus/export", test_export);
  return g_test_run ();
}
