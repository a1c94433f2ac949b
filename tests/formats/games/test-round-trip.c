/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/games/support.h"
#include "model/grid.h"

#include <math.h>
#include <string.h>

#define BEAT TACTUS_TICKS_PER_BEAT
#define N_TRIPS 10
#define N_NOTES 40

typedef struct
{
  const TactusFormat *format;
  double on_grid_s;  /* How far a first trip may move a note that is on the grid, */
  double off_grid_s; /* and one that is not, at 60 BPM. */
} Case;

static const Case cases[] = {
  { &tactus_format_osu, 0.0001, 0.0015 }, { &tactus_format_osz, 0.0001, 0.0015 },
  { &tactus_format_qua, 0.0001, 0.0015 }, { &tactus_format_sm, 0.0001, 0.021 },
  { &tactus_format_ssc, 0.0001, 0.021 },  { &tactus_format_chart, 0.0001, 0.0001 },
  { &tactus_format_sus, 0.0001, 0.0022 },
};

static guint
count_seeds (guint usual)
{
  return g_test_thorough () ? usual * 200 : usual;
}

static double
pick_bpm (GRand *rand)
{
  double bpm = g_rand_double_range (rand, 60, 260);

  return g_rand_boolean (rand) ? round (bpm) : bpm;
}

/* Tempo changes, meters and stops inside bars, and bars that start at any tick. */
static TactusTiming *
make_timing (GRand *rand)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));
  gint64 ticks = 0;

  g_array_append_val (points, TACTUS_TEMPO_POINT (0, pick_bpm (rand)));
  for (int n = g_rand_int_range (rand, 0, 9); n > 0; n--)
    {
      int kind = g_rand_int_range (rand, 0, 5);

      ticks += g_rand_int_range (rand, 4, 100) * BEAT / 4;
      if (kind == 0)
        ticks += g_rand_int_range (rand, 600, (int)BEAT / 4 - 600);
      if (kind <= 1)
        g_array_append_val (points, TACTUS_METER_POINT (ticks, g_rand_int_range (rand, 2, 8),
                                                        g_rand_boolean (rand) ? 4 : 8));
      if (kind == 0 || kind == 2 || kind == 3)
        g_array_append_val (points, TACTUS_TEMPO_POINT (ticks, pick_bpm (rand)));
      if (kind == 4)
        g_array_append_val (points,
                            TACTUS_STOP_POINT (ticks, g_rand_int_range (rand, 20000, 2000000),
                                               g_rand_boolean (rand)));
    }
  return tactus_timing_new (g_rand_int_range (rand, -2000000, 3000000),
                            (TactusTimingPoint *)points->data, points->len, NULL, NULL);
}

static gint64
pick_position (GRand *rand, const TactusTiming *timing, gint64 after_ticks, gboolean is_on_grid)
{
  static const int divisions[] = { 1, 2, 3, 4, 6, 8, 12, 16 };
  gint64 ticks = after_ticks + g_rand_int_range (rand, (int)BEAT / 4, (int)BEAT * 4);
  guint n_points;
  const TactusTimingPoint *points =
      tactus_timing_get_points (timing, g_rand_int_range (rand, 0, 3), &n_points);

  /* Notes right on a change are the hard ones. */
  for (guint i = 0; i < n_points; i++)
    if (points[i].ticks > after_ticks + BEAT / 4 && points[i].ticks < ticks + 2 * BEAT)
      return points[i].ticks;
  return is_on_grid
             ? tactus_grid_next (timing, ticks,
                                 divisions[g_rand_int_range (rand, 0, G_N_ELEMENTS (divisions))])
             : ticks;
}

/* One note at a time, so that their order is the same whatever a format rounds. */
static TactusSong *
make_random_song (guint seed, gboolean is_on_grid)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  TactusTiming *timing = make_timing (rand);
  TactusNote notes[N_NOTES];
  gint64 ticks = -g_rand_int_range (rand, 0, 3) * 3 * BEAT;

  for (guint i = 0; i < N_NOTES; i++)
    {
      ticks = pick_position (rand, timing, ticks, is_on_grid);
      notes[i] = TACTUS_NOTE (TACTUS_NOTE_TAP, ticks, g_rand_int_range (rand, 0, 4));
      /* Quaver has no holds that end before the audio starts. */
      if (g_rand_int_range (rand, 0, 3) == 0 && tactus_timing_get_time_s (timing, ticks) > 0)
        {
          ticks = pick_position (rand, timing, ticks, is_on_grid);
          notes[i].type = TACTUS_NOTE_HOLD;
          notes[i].length_ticks = ticks - notes[i].ticks;
        }
    }
  return make_song (timing, 4, notes, N_NOTES);
}

static void
assert_same_notes (const TactusSong *before, const TactusSong *after, double tolerance_s,
                   gboolean is_on_grid, guint seed)
{
  const TactusChart *old = tactus_song_get_chart (before, 0),
                    *new = tactus_song_get_chart (after, 0);

  g_assert_cmpuint (tactus_note_list_get_length (new->notes), ==,
                    tactus_note_list_get_length (old->notes));
  for (guint i = 0; i < tactus_note_list_get_length (old->notes); i++)
    {
      const TactusNote *a = tactus_note_list_get (old->notes, i),
                       *b = tactus_note_list_get (new->notes, i);

      g_assert_cmpint (a->lane, ==, b->lane);
      g_assert_cmpint (a->type, ==, b->type);
      for (guint p = 0; p < tactus_note_get_n_points (a); p++)
        {
          gint64 ticks = tactus_note_get_point (b, p).ticks;
          double old_s =
              tactus_timing_get_time_s (before->timing, tactus_note_get_point (a, p).ticks);
          double new_s = tactus_timing_get_time_s (after->timing, ticks);

          if (fabs (new_s - old_s) > tolerance_s)
            g_error ("Seed %u: note %u moved from %f to %f", seed, i, old_s, new_s);
          if (is_on_grid && tactus_grid_snap (after->timing, ticks, 48) != ticks)
            g_error ("Seed %u: note %u, at %f, left the grid", seed, i, old_s);
        }
    }
}

/* A round trip that ends in the four lanes that it began with. SUS centres them on its sixteen. */
static TactusSong *
round_trip_four_lanes (const TactusFormat *format, const TactusSong *song)
{
  TactusSong *result = round_trip (format, song, NULL);
  TactusChart *chart = tactus_song_get_chart (result, 0);
  g_autoptr (GArray) notes = tactus_note_list_dup_array (chart->notes);

  for (guint i = 0; format == &tactus_format_sus && i < notes->len; i++)
    g_array_index (notes, TactusNote, i).lane -= 6;
  tactus_chart_take_notes (chart, tactus_note_list_new (notes));
  chart->lanes = 4;
  return result;
}

static void
test_no_drift (gconstpointer data)
{
  const Case *test = data;

  for (guint seed = 0; seed < count_seeds (20); seed++)
    {
      gboolean is_on_grid = seed % 4 != 0;
      g_autoptr (TactusSong) song = make_random_song (seed, is_on_grid);
      g_autoptr (TactusSong) first = round_trip_four_lanes (test->format, song);
      g_autoptr (TactusSong) last = tactus_song_ref (first);

      assert_same_notes (song, first, is_on_grid ? test->on_grid_s : test->off_grid_s, is_on_grid,
                         seed);
      for (guint trip = 1; trip < N_TRIPS; trip++)
        {
          g_autoptr (TactusSong) earlier = last;

          last = round_trip_four_lanes (test->format, earlier);
        }
      assert_same_notes (first, last, 1e-7, is_on_grid, seed);
    }
}

/* Each format's own rounding is the most that may show, in whatever order they come. */
static void
test_across_formats (void)
{
  for (guint seed = 0; seed < count_seeds (20); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (TactusSong) song = make_random_song (seed, TRUE);
      g_autoptr (TactusSong) last = tactus_song_ref (song);

      for (guint trip = 0; trip < N_TRIPS; trip++)
        {
          g_autoptr (TactusSong) earlier = last;

          last = round_trip_four_lanes (
              cases[g_rand_int_range (rand, 0, G_N_ELEMENTS (cases))].format, earlier);
        }
      assert_same_notes (song, last, 0.0002, TRUE, seed);
    }
}

static void
test_titles (gconstpointer data)
{
  static const char *const titles[][2] = {
    { "Re: Start; // \"again\" \\ 'x' = 1, #2" },
    { "\"Quoted\"" },
    { "C:\\songs\\" },
    { "///" },
    { "[HitObjects]" },
    { "null" },
    { "0, 0, Header, 1, 1, 96" },
    { "- {a: b} &c *d !e %s" },
    { "a;#NOTES:b;#NOTEDATA:;" },
    { "ソング — Ünï 🎵" },
    { "One\n#NOTES:\r\n[Events]\n}", "One #NOTES: [Events] }" },
    { "One\nHitObjects:\n#00012:11", "One HitObjects: #00012:11" },
  };
  const TactusFormat *format = ((const Case *)data)->format;
  const TactusNote notes[] = { make_tap (1, 2) };

  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    {
      g_autoptr (TactusSong) song = make_song (tactus_timing_new_steady (120, 0), 4, notes, 1);
      const char *expected =
          titles[i][1] != NULL && format != &tactus_format_qua ? titles[i][1] : titles[i][0];

      tactus_song_set_text (&song->title, titles[i][0]);
      tactus_song_set_text (&song->artist, titles[i][0]);
      tactus_song_set_text (&tactus_song_get_chart (song, 0)->author, titles[i][0]);

      g_auto (TactusNote) section = tactus_section_new (0, titles[i][0]);

      tactus_note_list_replace (&song->sections, tactus_note_list_new_single (&section));

      g_autoptr (GBytes) bytes = write_bytes (format, song, NULL);
      g_auto (Reading) reading = read_bytes (format, bytes, NULL);

      g_assert_true (tactus_format_recognize (bytes, NULL) == format);
      g_assert_cmpstr (reading.song->title, ==, expected);
      g_assert_cmpstr (reading.song->artist, ==, expected);
      g_assert_cmpstr (tactus_song_get_chart (reading.song, 0)->author, ==, expected);
      assert_notes (reading.song, 0, format == &tactus_format_sus ? "8@0.5" : "2@0.5");
    }
}

static char *
replace (const char *text, const char *old, const char *new)
{
  GString *result = g_string_new (text);

  g_string_replace (result, old, new, 0);
  return g_string_free (result, FALSE);
}

static void
assert_reads_the_same (const Reading *clean, const TactusFormat *format, const char *text,
                       const char *encoding)
{
  gsize size;
  char *encoded = g_convert (text, -1, encoding, "UTF-8", NULL, &size, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (encoded, size);
  g_auto (Reading) reading = read_bytes (format, bytes, NULL);
  g_autofree char *notes = describe_notes (clean->song, 0);

  g_assert_true (tactus_format_recognize (bytes, NULL) == format);
  if (format->description != NULL)
    {
      g_autofree char *path = g_strconcat (format->description->name, "/file/encoding", NULL);

      tactus_properties_set (&reading.song->properties, path, TACTUS_ABSENT);
      tactus_properties_set (&tactus_song_get_chart (reading.song, 0)->properties, path,
                             TACTUS_ABSENT);
    }
  g_assert_true (tactus_song_fields_equal (clean->song, reading.song));
  assert_notes (reading.song, 0, notes);
}

static void
test_as_people_save_them (gconstpointer data)
{
  const TactusFormat *format = ((const Case *)data)->format;
  g_autofree char *name = g_strconcat ("sample", format->extension, NULL);
  g_autoptr (GBytes) bytes = load_sample (name);
  const char *text = g_bytes_get_data (bytes, NULL);
  g_auto (Reading) clean = read_bytes (format, bytes, NULL);
  g_autofree char *marked = g_strconcat ("\xef\xbb\xbf", text, NULL);
  const char *const line_ends[] = { "\r\n", "\r", "\r\r\n", "\n\n", "  \n" };

  g_assert_cmpstr (clean.song->title, ==, "Café: Après");
  assert_reads_the_same (&clean, format, marked, "UTF-8");
  assert_reads_the_same (&clean, format, marked, "UTF-16LE");
  assert_reads_the_same (&clean, format, marked, "UTF-16BE");
  assert_reads_the_same (&clean, format, text, "WINDOWS-1252");
  for (guint i = 0; i < G_N_ELEMENTS (line_ends); i++)
    {
      g_autofree char *changed = replace (text, "\n", line_ends[i]);

      assert_reads_the_same (&clean, format, changed, "UTF-8");
    }

  g_autofree char *upper = g_ascii_strup (text, -1), *lower = g_ascii_strdown (text, -1);
  g_autofree char *notes = describe_notes (clean.song, 0);
  g_auto (Reading) upper_reading = read_text (format, upper);
  g_auto (Reading) lower_reading = read_text (format, lower);

  assert_notes (upper_reading.song, 0, notes);
  /* StepMania reads the letters of mines and lifts only in upper case. */
  if (format != &tactus_format_sm && format != &tactus_format_ssc)
    assert_notes (lower_reading.song, 0, notes);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *drift = g_strconcat ("/games/no-drift/", cases[i].format->name, NULL);
      g_autofree char *titles = g_strconcat ("/games/titles/", cases[i].format->name, NULL);
      g_autofree char *saved =
          g_strconcat ("/games/as-people-save-them/", cases[i].format->name, NULL);

      g_test_add_data_func (drift, &cases[i], test_no_drift);
      g_test_add_data_func (titles, &cases[i], test_titles);
      if (!cases[i].format->is_binary)
        g_test_add_data_func (saved, &cases[i], test_as_people_save_them);
    }
  g_test_add_func ("/games/across-formats", test_across_formats);
  return g_test_run ();
}
