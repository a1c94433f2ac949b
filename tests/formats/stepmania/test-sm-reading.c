/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/stepmania/facts.h"
#include "model/grid.h"

#include <math.h>
#include <string.h>

static void
test_sm_sample (void)
{
  g_auto (Reading) reading = read_sample (SM, "sample.sm");
  const TactusChart *chart = tactus_song_get_chart (reading.song, 0);

  assert_notes (
      reading.song, 0,
      "0@0.25 1@0.75-2.25 2@1.75:mine 3@2.25[lift] 0@2.75-3.25[roll] 2@2.75 3@3.25 1@3.75 3@4.75");
  assert_losses (reading.losses, "dance-single Hard: 4 notes that are fake or inside a warp are "
                                 "left out of play, and kept for StepMania\n");
  g_assert_cmpstr (reading.song->artist, ==, "No Semicolon");
  g_assert_cmpstr (reading.song->audio, ==, "Music/Song.ogg");
  g_assert_cmpstr (chart->name, ==, "dance-single Hard");
  g_assert_cmpstr (chart->author, ==, "Tactus");
  g_assert_true (chart->level == 7);
}

static void
test_ssc_sample (void)
{
  g_auto (Reading) reading = read_sample (SSC, "sample.ssc");
  g_autoptr (TactusSong) again = round_trip (SSC, reading.song, NULL);

  assert_notes (reading.song, 0, "0@0.1 1@0.6 0@1.35 1@1.85 2@2.85 3@3.35");
  assert_notes (reading.song, 1, "0@0.1 2@2.1 7@3.1[partner]");
  assert_losses (reading.losses, "dance-single Easy: 2 notes that are fake or inside a warp are "
                                 "left out of play, and kept for StepMania\n"
                                 "dance-routine Hard: 1 note that is fake or inside a warp is left "
                                 "out of play, and kept for StepMania\n");
  g_assert_cmpuint (tactus_note_list_get_length (reading.song->sections), ==, 1);
  g_assert_true (tactus_timing_equal (reading.song->timing, again->timing));
  assert_notes (again, 1, "0@0.1 2@2.1 7@3.1[partner]");
}

static void
assert_timing (const char *tags, gboolean is_ssc, const char *expected)
{
  g_autofree char *text =
      g_strconcat (tags, is_ssc ? NOTEDATA "#NOTES:" : NOTES, TWO_MEASURES, NULL);
  g_auto (Reading) reading = read_text (is_ssc ? SSC : SM, text);

  assert_notes (reading.song, 0, expected);
}

static void
test_timing_rules (void)
{
  /* A stop before beat 0 shifts the offset, and a delay on it comes before the first note. */
  assert_timing ("#BPMS:0=60;#STOPS:-1=0.5;#DELAYS:0=0.25;", FALSE,
                 "0@0.75 1@1.75 2@2.75 3@3.75 0@4.75 1@5.75 2@6.75 3@7.75");
  /* The first tempo holds from the start, and one of 0 is passed over. */
  assert_timing ("#BPMS:2=60,3=0,4=120;", FALSE, "0@0 1@1 2@2 3@3 0@4 1@4.5 2@5 3@5.5");
  assert_timing ("#BPMS:0=60,1=10000000,3=60;", FALSE, "0@0 3@1 0@2 1@3 2@4 3@5");
  /* A stop that outlasts a negative tempo ends its warp. */
  assert_timing ("#BPMS:0=60,1=-60,2=60;#STOPS:2=1.5;", FALSE,
                 "0@0 2@1 3@2.5 0@3.5 1@4.5 2@5.5 3@6.5");
  /* An .ssc file has no warps but those of its tag. */
  assert_timing ("#BPMS:0=60,1=1e9,3=60;", TRUE, "0@0 1@1 2@1 3@1 0@2 1@3 2@4 3@5");
  assert_timing ("#BPMS:0=60,1=-60;#STOPS:2=-1;", TRUE, "0@0 1@1 2@2 3@3 0@4 1@5 2@6 3@7");
  assert_timing ("#BPMS:0=60,5=-60;", FALSE, "0@0 1@1 2@2 3@3 0@4");
  /* Notes on a stop or delay inside a warp are played. */
  assert_timing ("#BPMS:0=60;#WARPS:1=4;#STOPS:1=0.5,2=0.5;#DELAYS:4=1;", TRUE,
                 "0@0 1@1 2@1.5 0@3 1@3 2@4 3@5");
  assert_timing ("#BPMS:0=60;#WARPS:1=2;#DELAYS:3=1;", TRUE, "0@0 3@2 0@3 1@4 2@5 3@6");
  /* Beats too fast for ticks stay on their own side of a delay. */
  assert_timing ("#BPMS:0=15,1=9000000,4=60;#DELAYS:4=1;", TRUE, "0@0 1@4 2@4 3@4 0@5 1@6 2@7 3@8");
  assert_timing ("#BPMS:0=60;#WARPS:1=2,2=3;", TRUE, "0@0 1@1 2@2 3@3");
  assert_timing ("#VERSION:0.6;#BPMS:0=60;#WARPS:4=6;", TRUE, "0@0 1@1 2@2 3@3 2@4 3@5");
}

/* The same rules, a row at a time. */
static void
test_random_gimmicks (void)
{
  for (guint seed = 0; seed < (g_test_thorough () ? 20000 : 100); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GString) tags = g_string_new ("#BPMS:0=120"), stops = g_string_new (";#STOPS:");
      g_autoptr (GString) delays = g_string_new (";#DELAYS:"), warps = g_string_new (";#WARPS:");
      g_autoptr (GString) rows = g_string_new (NULL);
      double expected_s[16], time_s = 0, bpm = 120;
      guint n_expected = 0;

      for (int beat = 0, warp_end = 0; beat < 16; beat++)
        {
          int stop_ms = g_rand_int_range (rand, 0, 4) == 0 ? g_rand_int_range (rand, 1, 900) : 0;
          int delay_ms = g_rand_int_range (rand, 0, 4) == 0 ? g_rand_int_range (rand, 1, 900) : 0;
          int warp_beats = g_rand_int_range (rand, 0, 5) == 0 ? g_rand_int_range (rand, 1, 4) : 0;

          if (g_rand_int_range (rand, 0, 4) == 0)
            {
              bpm = round (exp (g_rand_double_range (rand, 0, 15)));
              g_string_append_printf (tags, ",%d=%d", beat, (int)bpm);
            }
          g_string_append_printf (stops, "%d=%de-3,", beat, stop_ms);
          g_string_append_printf (delays, "%d=%de-3,", beat, delay_ms);
          g_string_append_printf (warps, "%d=%d,", beat, warp_beats);
          g_string_append (rows, beat % 4 == 3 ? "1000,\n" : "1000\n");
          warp_end = MAX (warp_end, beat + warp_beats);
          time_s += delay_ms / 1000.0;
          if (beat >= warp_end || stop_ms + delay_ms > 0)
            expected_s[n_expected++] = time_s;
          time_s += stop_ms / 1000.0 + (beat >= warp_end ? 60 / bpm : 0);
        }

      g_autofree char *text = g_strconcat (tags->str, stops->str, delays->str, warps->str,
                                           ";" NOTEDATA "#NOTES:", rows->str, ";", NULL);
      g_auto (Reading) reading = read_text (SSC, text);
      const TactusNoteList *notes = tactus_song_get_chart (reading.song, 0)->notes;

      g_assert_cmpuint (tactus_note_list_get_length (notes), ==, n_expected);
      for (guint i = 0; i < n_expected; i++)
        if (fabs (tactus_timing_get_time_s (reading.song->timing,
                                            tactus_note_list_get (notes, i)->ticks)
                  - expected_s[i])
            > 0.0001)
          g_error ("Note %u is not at %f in:\n%s", i, expected_s[i], text);
    }
}

static void
test_bars_after_a_warp (void)
{
  g_auto (Reading) reading =
      read_text (SSC, "#BPMS:0=120;#WARPS:1.25=0.3125;" NOTEDATA "#NOTES:" TWO_MEASURES);
  gint64 ticks = tactus_note_list_get (tactus_song_get_chart (reading.song, 0)->notes, 4)->ticks;

  g_assert_cmpint (tactus_grid_get_bar_at (reading.song->timing, ticks).start_ticks, ==, ticks);
}

static void
test_chart_timing_replaces_all (void)
{
  g_auto (Reading) reading = read_text (
      SSC, "#OFFSET:-1;#BPMS:0=120;#STOPS:0=5;" NOTEDATA "#BPMS:0=240;#NOTES:1000\n0100;" NOTEDATA
           "#OFFSET:-2;#NOTES:1000\n0100;" NOTEDATA "#NOTES:1000\n0100;");

  assert_notes (reading.song, 0, "0@1 1@1.5");
  assert_notes (reading.song, 1, "0@2 1@4");
  assert_notes (reading.song, 2, "0@1 1@7");
}

static void
test_oddities (void)
{
  g_auto (Reading) reading = read_text (SM, "#BPMS:0=60;" NOTES "2300\n2000\n3K00\n00021;");

  assert_notes (reading.song, 0, "0@1-2 4@3");
  assert_losses (reading.losses, "“dance-single Hard” was widened to 5 lanes to hold its notes\n"
                                 "dance-single Hard: 3 unknown symbols or unpaired halves of holds "
                                 "are left out of play, and kept for StepMania\n");
}

static void
test_named_encoding (void)
{
  static const char text[] = "#TITLE:\x83\x5c\x95\x5c;#BPMS:0=60;" NOTES "1000;";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_auto (Reading) reading = read_bytes (SM, bytes, &(TactusReadOptions){ .encoding = "CP932" });

  g_assert_cmpstr (reading.song->title, ==, "ソ表");
}

static void
test_refusals (void)
{
  assert_refused (SM, "#BPMS:0=60;\n" NOTES "1000\n01", "Line 2: The file is cut off");
  assert_refused (SM, "#TITLE:Empty;\n", "The simfile has neither #BPMS nor #NOTES");
  assert_refused (SSC, "#BPMS:0=60;\n" NOTEDATA, "The file ends before its #NOTES");
  assert_refused (SM, "#BPMS:0=60;\n#NOTES:1000;",
                  "Line 2: #NOTES needs six fields with colons between them");
  assert_refused (SM, "\n#BPMS:0=fast;" NOTES ";",
                  "Line 2: #BPMS needs a beat and a tempo, such as 0=120");
  assert_refused (SM, "#BPMS:0=60;#STOPS:0=30000;" NOTES "0000\n1000;",
                  "Line 3: A time is past the limit of 6 hours from zero");
}

static void
test_stray_entries (void)
{
  g_auto (Reading) reading =
      read_text (SM, "#OFFSET:nan;\n#BPMS:0=60,\n1=fast,\n2=120;\n#NOTES:cut short;\n" NOTES
                     "1000\n0100\n0010\n0001;");

  assert_notes (reading.song, 0, "0@0 1@1 2@2 3@2.5");
  assert_losses (reading.losses,
                 "Line 5 is left out: #NOTES needs six fields with colons between them\n"
                 "Line 1: “nan” cannot be read and is left out\n"
                 "Line 3: “1=fast” cannot be read and is left out\n");
}

static void
test_measures (void)
{
  /* The game counts a measure of white space, and passes over one with nothing in it. */
  g_auto (Reading) reading = read_text (SM, "#BPMS:0=240;" NOTES "1000,,0100,\n,0010;");

  assert_notes (reading.song, 0, "0@0 1@1 2@3");
}

static void
test_timing_only (void)
{
  g_auto (Reading) reading = read_text (SM, "#OFFSET:-0.25;#BPMS:0=174,32=87;");
  g_autoptr (GBytes) ssc = g_bytes_new_static ("#VERSION:0.83;#BPMS:0=1;", 24);

  g_assert_cmpint (tactus_timing_get_offset_us (reading.song->timing), ==, 250000);
  g_assert_true (tactus_timing_get_bpm_at (reading.song->timing, 32 * TACTUS_TICKS_PER_BEAT) == 87);
  assert_notes (reading.song, 0, "");
  assert_losses (reading.losses, "");
  g_assert_true (tactus_format_recognize (ssc, NULL) == SSC);
}

static void
test_stray_step_type (void)
{
  static const char text[] =
      "#BPMS:0=60;#STEPSTYPE:dance-single;#NOTES:dance-single::Easy:1::1000;";
  g_autoptr (GBytes) content = g_bytes_new_static (text, strlen (text));

  g_assert_true (tactus_format_recognize (content, NULL) == SM);
}

static void
test_chart_music (void)
{
  g_auto (Reading) reading =
      read_text (SSC, "#MUSIC:song.ogg;#BPMS:0=60;#NOTEDATA:;#DESCRIPTION:left over;" NOTEDATA
                      "#MUSIC:mix.ogg;#NOTES:1000;");

  g_assert_cmpuint (reading.song->charts->len, ==, 1);
  g_assert_cmpstr (reading.song->audio, ==, "mix.ogg");
}

static void
test_audio_shift (void)
{
  TactusAudioStart audio = { TRUE, TACTUS_MP3_HEADER_XING, 1152 / 44100.0, 1105 / 44100.0 };

  g_assert_cmpfloat_with_epsilon (SM->game_files->get_audio_shift_s (&audio), -0.0251, 0.0001);
  audio.mp3_header = TACTUS_MP3_HEADER_INFO;
  g_assert_cmpfloat_with_epsilon (SSC->game_files->get_audio_shift_s (&audio), -0.0512, 0.0001);
  g_assert_true (SM->game_files->get_audio_shift_s (&(TactusAudioStart){ 0 }) == 0);
}

static void
append_sample (const char *name, double volume, gpointer names)
{
  g_string_append_printf (names, "%s ", name);
}

static void
test_keysounds (void)
{
  g_auto (Reading) reading = read_text (SM, "#BPMS:0=60;#KEYSOUNDS:a.ogg,,b.ogg,c.ogg;" NOTES
                                            "1[1]1M[0]K[2]\n1[7]F[0]00;");
  const TactusChart *chart = tactus_song_get_chart (reading.song, 0);
  g_autoptr (GString) names = g_string_new (NULL);

  TACTUS_FOR_EACH_NOTE (note, chart->notes)
    SM->game_files->list_samples (reading.song, chart, note, 0, FALSE, append_sample, names);
  TACTUS_FOR_EACH_NOTE (event, chart->events)
    SM->game_files->list_samples (reading.song, chart, event, 0, TRUE, append_sample, names);
  g_assert_cmpstr (names->str, ==, "b.ogg c.ogg ");
}

static void
test_export (void)
{
  const TactusNote notes[] = { make_tap (-1, 0), make_hold (0, 1, 1), make_tap (1, 1),
                               make_tap (1.2, 0), make_tap (1, 1) };
  g_autoptr (TactusSong) song =
      make_song (tactus_timing_new_steady (120, 3000000), 2, notes, G_N_ELEMENTS (notes));
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autofree char *text = write_text (SM, song, losses);
  g_auto (Reading) reading = read_text (SM, text);

  assert_contains (text, "#OFFSET:-1;\n#BPMS:0=120;\n");
  assert_contains (text, "dance-threepanel:\n     :\n     Hard:\n     2:\n     "
                         "0,0,0,0,0:\n000\n000\n000\n100\n,\n020\n");
  assert_notes (reading.song, 0, "0@2.5 1@3-3.4896 1@3.5 0@3.6042");
  assert_losses (losses, "“Hard” has no level, so it gets the estimate of 2\n"
                         "“Hard” gets 3 lanes, the nearest that the game has\n"
                         "1 note moves to the nearest position that the format has\n"
                         "1 long note is cut short before the next note in its lane\n"
                         "1 note is left out because another is in its place\n");
}

static void
test_sm_export_of_chart_timing (void)
{
  g_auto (Reading) reading = read_sample (SSC, "sample.ssc");
  g_autoptr (TactusSong) again = round_trip (SM, reading.song, NULL);

  /* The second chart is placed by time on the song's timing, the only one that .sm has. */
  assert_notes (again, 0, "0@0.1 1@0.6 0@1.35 1@1.85 2@2.85 3@3.35");
  assert_notes (again, 1, "0@0.1 2@2.1 7@3.1[partner]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stepmania/sm-sample", test_sm_sample);
  g_test_add_func ("/stepmania/ssc-sample", test_ssc_sample);
  g_test_add_func ("/stepmania/timing-rules", test_timing_rules);
  g_test_add_func ("/stepmania/random-gimmicks", test_random_gimmicks);
  g_test_add_func ("/stepmania/bars-after-a-warp", test_bars_after_a_warp);
  g_test_add_func ("/stepmania/chart-timing-replaces-all", test_chart_timing_replaces_all);
  g_test_add_func ("/stepmania/oddities", test_oddities);
  g_test_add_func ("/stepmania/named-encoding", test_named_encoding);
  g_test_add_func ("/stepmania/refusals", test_refusals);
  g_test_add_func ("/stepmania/stray-entries", test_stray_entries);
  g_test_add_func ("/stepmania/measures", test_measures);
  g_test_add_func ("/stepmania/timing-only", test_timing_only);
  g_test_add_func ("/stepmania/chart-music", test_chart_music);
  g_test_add_func ("/stepmania/audio-shift", test_audio_shift);
  g_test_add_func ("/stepmania/keysounds", test_keysounds);
  g_test_add_func ("/stepmania/stray-step-type", test_stray_step_type);
  g_test_add_func ("/stepmania/export", test_export);

  g_test_add_func ("/stepmania/sm-export-of-chart-timing", test_sm_export_of_chart_timing);
  return g_test_run ();
}
