/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/samples.h"

#include <math.h>

#define SCOREDATA (&tactus_format_scoredata)
#define NOTEEDITOR (&tactus_format_noteeditor)

static Reading
read_json (const TactusFormat *format, const char *text)
{
  g_autofree char *json = requote (text);

  return read_text (format, json);
}

static void
test_scoredata_case (void)
{
  static const double beats[] = { 0, 1, 2, 3, 3.5, 4, 4.25, 5, 16 / 3.0, 17 / 3.0, 6, 32 };
  g_autoptr (GBytes) bytes = load_data ("scoredata.json");
  g_auto (Reading) reading = read_bytes (SCOREDATA, bytes, NULL);
  const TactusChart *chart = tactus_song_get_chart (reading.song, 0);
  g_autofree char *written = write_text (SCOREDATA, reading.song, reading.losses);

  g_assert_cmpfloat (tactus_song_get_main_bpm (reading.song), ==, 142);
  g_assert_cmpint (tactus_timing_get_offset_us (reading.song->timing), ==, 0);
  g_assert_cmpint (chart->lanes, ==, 4);
  g_assert_cmpuint (tactus_note_list_get_length (chart->notes), ==, G_N_ELEMENTS (beats));
  for (guint i = 0; i < G_N_ELEMENTS (beats); i++)
    g_assert_cmpint (tactus_note_list_get (chart->notes, i)->ticks, ==,
                     tactus_ticks_from_beats (beats[i]));
  assert_contains (written, "\"musicPath\": \"Music/demo\"");
  assert_losses (reading.losses, "");
}

typedef enum
{
  SINGLE_PRECISION,
  WITH_STRAYS,
  MILLISECONDS,
  NO_GRID,
} Noise;

/* Three minutes of a rhythm of mostly quarters and eighths. */
static char *
make_rhythm (GRand *rand, double bpm, double offset_s, Noise noise, GArray *times_s)
{
  static const int divisions[] = { 1, 1, 1, 2, 2, 2, 2, 4, 4, 3, 6, 8 };
  GString *text = g_string_new ("{'scoreDataModels':[");

  for (int beat = 4; beat < 3 * bpm; beat++)
    for (int step = 0, n = divisions[g_rand_int_range (rand, 0, G_N_ELEMENTS (divisions))];
         step < n; step++)
      {
        double time_s = offset_s + (beat + (double)step / n) * 60 / bpm;
        char number[G_ASCII_DTOSTR_BUF_SIZE];

        if (noise == NO_GRID || (noise == WITH_STRAYS && g_rand_int_range (rand, 0, 10) == 0))
          time_s += g_rand_double_range (rand, 0, 0.03);
        time_s = noise == MILLISECONDS ? round (time_s * 1000) / 1000 : (float)time_s;
        if (step > 0 && g_rand_int_range (rand, 0, 4) == 0)
          continue;
        g_string_append_printf (text, "%s{'time':%s}", times_s->len > 0 ? "," : "",
                                g_ascii_dtostr (number, sizeof number, time_s));
        g_array_append_val (times_s, time_s);
      }
  return g_string_free (g_string_append (text, "]}"), FALSE);
}

static void
test_tempo_recovery (void)
{
  for (guint seed = 0; seed < (g_test_thorough () ? 2000 : 24); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (GArray) times_s = g_array_new (FALSE, FALSE, sizeof (double));
      Noise noise = seed % 4;
      double bpm = g_rand_int_range (rand, 101, 200)
                   + (seed % 3 == 0 ? g_rand_int_range (rand, 0, 100) / 100.0 : 0);
      double offset_s = seed % 5 == 0 ? 0 : g_rand_double_range (rand, 0, 1);
      g_autofree char *text = make_rhythm (rand, bpm, offset_s, noise, times_s);
      g_auto (Reading) reading = read_json (SCOREDATA, text);
      const TactusTiming *timing = reading.song->timing;
      double late_beats =
          (tactus_us_to_s (tactus_timing_get_offset_us (timing)) - offset_s) * bpm / 60;

      g_test_message ("Seed %u: %g BPM", seed, bpm);
      g_assert_cmpfloat_with_epsilon (tactus_song_get_main_bpm (reading.song),
                                      noise == NO_GRID ? 120 : bpm, 1e-9);
      g_assert_cmpuint (reading.losses->len, ==, noise == NO_GRID);
      if (noise != NO_GRID)
        g_assert_cmpfloat_with_epsilon (late_beats, round (late_beats), 0.002);
      for (guint i = 0; i < times_s->len; i++)
        {
          gint64 ticks =
              tactus_note_list_get (tactus_song_get_chart (reading.song, 0)->notes, i)->ticks;

          g_assert_cmpfloat_with_epsilon (tactus_timing_get_time_s (timing, ticks),
                                          g_array_index (times_s, double, i), 1e-4);
          if (noise == SINGLE_PRECISION)
            g_assert_cmpint (ticks % (TACTUS_TICKS_PER_BEAT / 24), ==, 0);
        }
    }
}

/* Both tempos are in the preferred range, and both fit. */
static void
test_tempo_or_its_double (void)
{
  static const struct
  {
    double bpm;
    double beats[8];
  } rhythms[] = {
    { 95, { 0, 1, 2, 2.5, 3, 4, 5, 5.25 } },
    { 190, { 0, 0.5, 1, 1.5, 2, 3, 3.5, 5 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (rhythms); i++)
    {
      TactusNote notes[G_N_ELEMENTS (rhythms[i].beats)];

      for (guint n = 0; n < G_N_ELEMENTS (notes); n++)
        notes[n] = make_tap (rhythms[i].beats[n], 0);

      g_autoptr (TactusSong) song =
          make_song (tactus_timing_new_steady (rhythms[i].bpm, 0), 4, notes, G_N_ELEMENTS (notes));
      g_autoptr (TactusSong) again = round_trip (SCOREDATA, song, NULL);

      g_assert_cmpfloat (tactus_song_get_main_bpm (again), ==, rhythms[i].bpm);
    }
}

static void
test_scoredata_kinds (void)
{
  g_auto (Reading) reading = read_json (
      SCOREDATA,
      "{'musicPath':'','scoreDataModels':["
      "{'time':0,'notesType':3,'laneIndex':5,'noteIndex':7},{'time':0.5,'notesType':9},"
      "{'time':2,'laneIndex':1,'longNotesType':3,'longNotesGroupIndex':1,'notesType':1,'noteIndex':"
      "12},"
      "{'time':1,'laneIndex':1,'longNotesType':1,'longNotesGroupIndex':1,'noteIndex':11},"
      "{'time':1,'laneIndex':2,'longNotesType':1,'longNotesGroupIndex':2},"
      "{'time':1.5,'laneIndex':3,'longNotesType':2,'longNotesGroupIndex':2},"
      "{'time':2,'laneIndex':2,'longNotesType':3,'longNotesGroupIndex':2},"
      "{'time':3,'longNotesType':3,'longNotesGroupIndex':1},{'time':3,'longNotesType':1,'"
      "longNotesGroupIndex':4}]}");
  const char *notes = "5@0:flick>left 0@0.5[9] 1@1-2>up 2@1-2:slide";
  g_autoptr (TactusSong) saved = round_trip (&tactus_format_native, reading.song, NULL);
  g_autofree char *written = write_text (SCOREDATA, saved, NULL);
  g_auto (Reading) again = read_text (SCOREDATA, written);

  assert_notes (reading.song, 0, notes);
  assert_losses (
      reading.losses,
      "1 long note with no end is left out\n1 point that belongs to no long note is left out\n");
  assert_notes (again.song, 0, notes);
  assert_contains (written, "\"longNotesType\": 0, \"longNotesGroupIndex\": 0, \"noteIndex\": 7}");
  assert_contains (written, "\"longNotesType\": 1, \"longNotesGroupIndex\": 1, \"noteIndex\": 11}");
  assert_contains (written, "\"longNotesType\": 3, \"longNotesGroupIndex\": 1, \"noteIndex\": 12}");
}

static void
test_refusals (void)
{
  assert_refused (SCOREDATA, "{\"scoreDataModels\":[{\"time\":1e999}]}",
                  "scoreDataModels[0].time: The number is not finite");
  assert_refused (SCOREDATA, "{\"scoreDataModels\":[{\"time\":1,\"laneIndex\":-1}]}",
                  "scoreDataModels[0].laneIndex: -1 is outside the limit of 0 to 31");
  assert_refused (NOTEEDITOR, "{\"BPM\":120,\"notes\":[{\"LPB\":0,\"num\":1,\"block\":0}]}",
                  "notes[0].LPB: 0 is outside the limit of 1 to 2147483647");
  assert_refused (NOTEEDITOR, "{\"maxBlock\":4,\"notes\":[]}", "BPM: This value is missing");
}

static void
test_noteeditor_case (void)
{
  const char *notes = "0@1 4@1.1667 1@1.5-2 0@2.5-3:slide 2@3.5[3]";
  g_autoptr (GBytes) bytes = load_data ("noteeditor.json");
  g_auto (Reading) reading = read_bytes (NOTEEDITOR, bytes, NULL);
  g_auto (Reading) at_48k =
      read_bytes (NOTEEDITOR, bytes, &(TactusReadOptions){ .sample_rate = 48000 });
  g_autofree char *written = write_text (NOTEEDITOR, reading.song, NULL);
  g_auto (Reading) again = read_text (NOTEEDITOR, written);
  const TactusChart *chart = tactus_song_get_chart (reading.song, 0);

  assert_notes (reading.song, 0, notes);
  g_assert_cmpint (chart->lanes, ==, 5);
  g_assert_cmpint (tactus_note_get_point (tactus_note_list_get (chart->notes, 3), 1).lane, ==, 2);
  assert_losses (reading.losses,
                 "Without the audio, its sample rate is taken to be 44100 Hz for the offset\n");
  assert_losses (at_48k.losses, "");
  g_assert_cmpint (tactus_timing_get_offset_us (at_48k.song->timing), ==, 459375);
  assert_notes (again.song, 0, notes);
  assert_contains (written, "\"offset\": 22050");
  assert_contains (written, "{\"LPB\": 6, \"num\": 36, \"block\": 2, \"type\": 3, \"notes\": []}");
}

static void
test_noteeditor_fitting (void)
{
  const TactusNote notes[] = { make_tap (0, 0), make_hold (2, 3, 1), make_tap (3, 1),
                               make_tap (3, 1) };
  g_autoptr (TactusSong) song =
      make_song (tactus_timing_new_steady (62.5, -100000), 4, notes, G_N_ELEMENTS (notes));
  g_autoptr (GPtrArray) losses = tactus_losses_new ();
  g_autoptr (TactusSong) again = round_trip (NOTEEDITOR, song, losses);
  g_autofree char *messages = describe_losses (losses);

  g_assert_cmpfloat (tactus_song_get_main_bpm (again), ==, 125);
  assert_notes (again, 0, "1@1.82-2.66 1@2.78");
  assert_contains (messages, "The format cannot hold this tempo");
  assert_contains (messages, "1 note before the start of the audio is left out");
  assert_contains (messages, "1 long note is cut short");
  assert_contains (messages, "1 note is left out because another is in its place");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scoredata/case", test_scoredata_case);
  g_test_add_func ("/scoredata/tempo-recovery", test_tempo_recovery);
  g_test_add_func ("/scoredata/tempo-or-its-double", test_tempo_or_its_double);
  g_test_add_func ("/scoredata/kinds", test_scoredata_kinds);
  g_test_add_func ("/unity/refusals", test_refusals);
  g_test_add_func ("/noteeditor/case", test_noteeditor_case);
  g_test_add_func ("/noteeditor/fitting", test_noteeditor_fitting);
  return g_test_run ();
}
