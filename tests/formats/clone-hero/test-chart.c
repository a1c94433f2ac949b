/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "guitar-support.h"

#include "model/commands/retime.h"
#include "model/grid.h"

#include <string.h>

#define SONG "[Song]\n{\nResolution = 192\n}\n"

static void
test_sample (void)
{
  g_auto (Reading) reading = read_sample (CHART, "sample.chart");
  g_autoptr (TactusSong) again = round_trip (CHART, reading.song, NULL);
  const char *expected = "0@0.25[forced] 4@0.25[forced] 5@1.25 2@1.75-3.25[tap]";

  assert_notes (reading.song, 0, expected);
  assert_notes (reading.song, 1, "1@0.5-0.505");
  assert_losses (reading.losses, "");
  g_assert_cmpstr (reading.song->artist, ==, "Unquoted Band");
  g_assert_cmpstr (reading.song->stems[0], ==, "guitar.ogg");
  g_assert_cmpint (tactus_grid_get_bar_at (reading.song->timing, 0).unit, ==, 8);
  g_assert_true (tactus_song_fields_equal (reading.song, again));
  assert_notes (again, 0, expected);
}

static char *
find_usual (const char *name, gpointer user_data)
{
  return strcmp (name, "song.opus") == 0 || strcmp (name, "bass.opus") == 0 ? g_strdup (name)
                                                                            : NULL;
}

static GBytes *
read_ini (const char *name, gpointer user_data)
{
  static const char ini[] = "[song]\nname = From the Folder\ndelay = 1000\n";

  return g_bytes_new_static (ini, strlen (ini));
}

static void
test_song_folder (void)
{
  g_autoptr (GBytes) bytes = load_sample ("sample.chart");
  g_auto (Reading) reading =
      read_bytes (CHART, bytes, &(TactusReadOptions){ .siblings = { find_usual, read_ini } });

  g_assert_cmpstr (reading.song->title, ==, "From the Folder");
  g_assert_cmpstr (reading.song->audio, ==, "song.opus");
  g_assert_cmpstr (reading.song->stems[0], ==, "bass.opus");
  assert_notes (reading.song, 1, "1@1.25-1.255");
}

static void
test_unusable_tempos (void)
{
  g_auto (Reading) reading =
      read_text (CHART, "[Song]\n{\nResolution = 100\n}\n[SyncTrack]\n{\n100 = B 0\n"
                        "200 = B 2000000000000\n300 = B 1000\n400 = TS 0\n}\n"
                        "[ExpertSingle]\n{\n150 = N 0 0\n250 = N 1 0\n301 = N 2 0\n}\n");

  assert_notes (reading.song, 0, "0@0.75 1@1 2@1.6");
  assert_losses (
      reading.losses,
      "3 unusable tempos are replaced; notes keep their times\n1 unusable meter is left out\n");
}

static void
test_no_break_spaces (void)
{
  g_auto (Reading) reading = read_text (CHART, "[Song]\n{\n\u00a0Offset\u00a0= 1\u00a0\nResolution "
                                               "= 1\n}\n[ExpertSingle]\n{\n0 = N\u00a02 0\n}\n");

  assert_notes (reading.song, 0, "2@1");
}

static void
test_refusals (void)
{
  assert_refused (CHART, "[Song]\n{\n}\n[ExpertSingle]\n{\n}\n",
                  "[Song] needs a Resolution above 0");
  assert_refused (CHART, SONG "[ExpertSingle]\n{\n0 = N 0 0\n", "Line 7: The file is cut off");
  assert_refused (CHART, SONG "[ExpertSingle]\n{\n0 = N", "Line 7: The file is cut off");
}

static void
test_stray_lines (void)
{
  g_auto (Reading) reading = read_text (
      CHART, SONG
      "junk\n[ExpertSingle]\n{\n-5 = N 0 0\n192 = N x 0\n192 = N 1 0\n0 = S 2 4294967295\n}\n");

  assert_notes (reading.song, 0, "1@0.5");
  g_assert_cmpuint (reading.losses->len, ==, 4);
  for (guint i = 0; i < reading.losses->len; i++)
    assert_contains (((TactusLoss *)reading.losses->pdata[i])->message,
                     ((const char *[]){ "Line 5 ", "Line 8 ", "Line 9 ", "Line 11 " })[i]);
}

static void
test_meaning (void)
{
  g_auto (Reading) reading = read_text (CHART, full_chart);
  const char *const names[] = { "ExpertSingle", "EasySingle", "ExpertDrums", "HardGHLGuitar" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpstr (tactus_song_get_chart (reading.song, i)->name, ==, names[i]);
  assert_notes (reading.song, 0, "0@1 1@1.125[forced] 5@1.5-1.75 2@2[tap] 3@2[tap] 4@2.5[forced]");
  assert_notes (reading.song, 2, "0@1 0@1[double] 2@1.5[cymbal] 3@1.5[accent] 1@2[ghost]");
  assert_notes (reading.song, 3, "5@1 6@1.5 0@2");
  assert_events (tactus_song_get_chart (reading.song, 0)->events, "star_power@1-3 solo@3-4");
  assert_events (reading.song->sections, "@0=intro @4=Verse 1");
  assert_events (reading.song->events,
                 "lyric@1=\"far\" lyric@1=So  lyric_phrase@1-2 lyric_phrase@2-3 lyric@2.5=on "
                 "text@3.125=phrase_end anchor@4 preview@4 text@15.62=end");
  assert_losses (reading.losses, "");
}

static void
assert_written (const TactusSong *song, const char *text, const char *difference)
{
  g_autoptr (GBytes) before = g_bytes_new_static (text, strlen (text));
  g_autoptr (TactusSong) saved = save_and_open (song);
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autoptr (GBytes) after = write_bytes (CHART, saved, losses);

  assert_difference (before, after, difference);
  assert_losses (losses, "");
}

static void
test_round_trips (void)
{
  const char *const texts[] = {
    full_chart,
    SONG "[SyncTrack]\n{\n192 = B 140000\n384 = TS 0\n}\n", /* No notes yet, and no first tempo. */
    SONG "[ExpertDrums]\n{\n0 = N 5 96\n0 = N 68 0\n}\n",
    "[Song]\n{\nResolution = 100\n}\n[SyncTrack]\n{\n33 = B 99999\n}\n[EasySingle]\n{\n1 = N 0 "
    "7\n}\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_auto (Reading) reading = read_text (CHART, texts[i]);

      assert_written (reading.song, texts[i], "");
    }
}

static void
test_order_of_lyrics (void)
{
  g_auto (Reading) reading = read_text (CHART, full_chart);
  g_autofree char *text = write_text (CHART, reading.song, NULL);

  assert_contains (text,
                   "192 = E \"phrase_start\"\n  192 = E \"lyric So \"\n  192 = E \"lyric \"far");
}

static void
test_edits_win (void)
{
  g_auto (Reading) reading = read_text (CHART, full_chart);
  g_autoptr (TactusSong) unforced = change_note (reading.song, 0, 5, 4, NULL);
  g_autoptr (TactusNoteList) selection = tactus_note_list_new (NULL);
  const TactusTarget target = { reading.song, tactus_song_get_chart (reading.song, 0)->id,
                                selection };
  g_autoptr (TactusOutcome) slower = tactus_command_set_bpm (&target, 0, 60, TACTUS_KEEP_BEATS);

  assert_written (unforced, full_chart,
                  "-[ExpertSingle] 768 = N 5 0\n-[ExpertSingle] 768 = N 5 0\n");
  /* The anchor and the preview stay on their beats, so their times change. */
  assert_written (
      slower->song, full_chart,
      "-[Song] PreviewStart = 2.5\n+[Song] PreviewStart = 4.5\n-[SyncTrack] 0 = B 120000\n"
      "+[SyncTrack] 0 = B 60000\n-[SyncTrack] 0 = B 90000\n-[SyncTrack] 768 = A 2000003\n"
      "+[SyncTrack] 768 = A 4000003\n");
}

static void
test_slots (void)
{
  g_auto (Reading) reading = read_text (CHART, full_chart);
  TactusChart *six_fret = tactus_song_get_chart (reading.song, 3);

  tactus_song_set_text (&tactus_song_get_chart (reading.song, 1)->name, "MediumDoubleBass");
  tactus_song_set_text (&tactus_song_get_chart (reading.song, 2)->name, "Hard");
  tactus_properties_set (&six_fret->properties, "clone_hero/instrument",
                         TACTUS_TEXT ("six_fret_bass"));
  tactus_properties_set (&six_fret->properties, "clone_hero/difficulty", TACTUS_TEXT ("Easy"));

  g_autoptr (TactusSong) again = round_trip (CHART, reading.song, NULL);

  g_assert_cmpstr (tactus_song_get_chart (again, 1)->name, ==, "MediumDoubleBass");
  g_assert_cmpstr (tactus_song_get_chart (again, 2)->name, ==, "HardDrums");
  g_assert_cmpstr (tactus_song_get_chart (again, 3)->name, ==, "EasyGHLBass");
}

static void
test_finer_resolution (void)
{
  g_auto (Reading) reading = read_text (CHART, SONG "[ExpertSingle]\n{\n1 = S 2 1\n}\n");
  const TactusNote note = make_tap (0.2, 0);

  tactus_chart_take_notes (tactus_song_get_chart (reading.song, 0),
                           tactus_note_list_new_single (&note));
  assert_written (
      reading.song, SONG,
      "+[ExpertSingle] 192 = N 0 0\n+[ExpertSingle] 5 = S 2 5\n-[Song] Resolution = 192\n"
      "+[Song] Resolution = 960\n");
}

/* 133.3335 BPM, rounded to thousandths, would be 13 ms off after an hour. */
static void
test_tempo_that_cannot_be_spelled (void)
{
  const TactusNote notes[] = { make_tap (1.25, 0), make_tap (4000.2, 1), make_tap (8000, 2) };
  g_autoptr (TactusSong) song =
      make_song (tactus_timing_new_steady (133.3335, 0), 4, notes, G_N_ELEMENTS (notes));
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *text = write_text (CHART, song, losses);
  g_auto (Reading) reading = read_text (CHART, text);

  assert_contains (text, "  Resolution = 960\n");
  assert_losses (losses, "“Hard” has no level, so it gets the estimate of 1\n");
  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    {
      gint64 ticks =
          tactus_note_list_get (tactus_song_get_chart (reading.song, 0)->notes, i)->ticks;

      g_assert_cmpint (ticks, ==, notes[i].ticks);
      g_assert_cmpfloat_with_epsilon (tactus_timing_get_time_s (reading.song->timing, ticks),
                                      tactus_timing_get_time_s (song->timing, ticks), 0.0001);
    }
}

static void
test_export (void)
{
  const TactusTimingPoint points[] = { TACTUS_TEMPO_POINT (0, 120),
                                       TACTUS_STOP_POINT (TACTUS_TICKS_PER_BEAT, 400000, FALSE) };
  const TactusNote notes[] = { make_tap (1, 5), make_hold (4, 5, 0), make_tap (4, 6) };
  g_autoptr (TactusSong) song =
      make_song (tactus_timing_new (0, points, 2, NULL, NULL), 7, notes, G_N_ELEMENTS (notes));
  g_autoptr (GPtrArray) losses = tactus_losses_new ();

  for (int i = 0; i < 4; i++)
    tactus_song_take_chart (song, tactus_chart_new ("Other", 4));

  g_autofree char *text = write_text (CHART, song, losses);

  assert_contains (text, "[SyncTrack]\n{\n  0 = TS 4\n  0 = B 120000\n  192 = B 150000\n  384 = B "
                         "120000\n  960 = TS 4\n}\n");
  assert_contains (text, "[HardSingle]\n{\n  192 = N 7 0\n  960 = N 0 "
                         "192\n}\n[EasySingle]\n{\n}\n[MediumSingle]\n{\n}\n[ExpertSingle]\n");
  assert_losses (losses, "1 stop becomes extra beats; notes keep their times\n"
                         "Hard: 1 note is left out because the format lacks its lane\n"
                         "1 chart that the format cannot hold is left out\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/chart/sample", test_sample);
  g_test_add_func ("/chart/song-folder", test_song_folder);
  g_test_add_func ("/chart/unusable-tempos", test_unusable_tempos);
  g_test_add_func ("/chart/no-break-spaces", test_no_break_spaces);
  g_test_add_func ("/chart/refusals", test_refusals);
  g_test_add_func ("/chart/stray-lines", test_stray_lines);
  g_test_add_func ("/chart/meaning", test_meaning);
  g_test_add_func ("/chart/round-trips", test_round_trips);
  g_test_add_func ("/chart/order-of-lyrics", test_order_of_lyrics);
  g_test_add_func ("/chart/edits-win", test_edits_win);
  g_test_add_func ("/chart/slots", test_slots);
  g_test_add_func ("/chart/finer-resolution", test_finer_resolution);
  g_test_add_func ("/chart/tempo-that-cannot-be-spelled", test_tempo_that_cannot_be_spelled);
  g_test_add_func ("/chart/export", test_export);
  return g_test_run ();
}
