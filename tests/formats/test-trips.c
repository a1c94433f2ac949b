/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/samples.h"
#include "model/grid.h"

#include <math.h>

#define BEAT TACTUS_TICKS_PER_BEAT
#define N_NOTES 60

typedef enum
{
  WHOLE_TEMPO,
  ODD_TEMPO,
  CHANGING_TEMPO,
  OFF_GRID,
  N_KINDS,
} Kind;

static const TactusFormat *const formats[] = { &tactus_format_native, &tactus_format_midi,
                                               &tactus_format_midicsv, &tactus_format_scoredata,
                                               &tactus_format_noteeditor };

static TactusSong *
make_seeded_song (guint seed, Kind kind)
{
  static const int divisions[] = { 1, 1, 2, 2, 3, 4, 6, 8 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  double bpm = g_rand_double_range (rand, 90, 200);
  const TactusTimingPoint points[] = {
    TACTUS_TEMPO_POINT (0, kind == ODD_TEMPO ? bpm : round (bpm)),
    TACTUS_TEMPO_POINT (17 * BEAT, g_rand_double_range (rand, 60, 260)),
    TACTUS_METER_POINT (24 * BEAT, 7, 8),
    TACTUS_STOP_POINT (31 * BEAT, g_rand_int_range (rand, 20000, 900000), g_rand_boolean (rand)),
  };
  TactusTiming *timing =
      tactus_timing_new (g_rand_int_range (rand, -1000000, 2000000), points,
                         kind == CHANGING_TEMPO ? G_N_ELEMENTS (points) : 1, NULL, NULL);
  TactusNote notes[N_NOTES];
  gint64 ticks = 4 * BEAT;

  for (guint i = 0; i < N_NOTES; i++)
    {
      ticks += g_rand_int_range (rand, 1000, (int)BEAT);
      if (kind != OFF_GRID || i % 8 != 0)
        ticks = tactus_grid_next (timing, ticks,
                                  divisions[g_rand_int_range (rand, 0, G_N_ELEMENTS (divisions))]);
      notes[i] = TACTUS_NOTE (i % 5 == 4 ? TACTUS_NOTE_HOLD : TACTUS_NOTE_TAP, ticks, i % 4);
      notes[i].length_ticks = i % 5 == 4 ? BEAT : 0;
      ticks += notes[i].length_ticks;
    }
  return make_song (timing, 4, notes, N_NOTES);
}

static void
assert_in_place (const TactusSong *before, const TactusSong *after, double tolerance_s,
                 gboolean is_on_grid)
{
  const TactusNoteList *old = tactus_song_get_chart (before, 0)->notes,
                       *new = tactus_song_get_chart (after, 0)->notes;

  g_assert_cmpuint (tactus_note_list_get_length (new), ==, N_NOTES);
  for (guint i = 0; i < N_NOTES; i++)
    {
      const TactusNote *a = tactus_note_list_get (old, i), *b = tactus_note_list_get (new, i);

      g_assert_true (a->lane == b->lane && a->type == b->type);
      g_assert_cmpfloat_with_epsilon (tactus_timing_get_time_s (before->timing, a->ticks),
                                      tactus_timing_get_time_s (after->timing, b->ticks),
                                      tolerance_s);
      g_assert_cmpfloat_with_epsilon (
          tactus_timing_get_time_s (before->timing, tactus_note_get_end_ticks (a)),
          tactus_timing_get_time_s (after->timing, tactus_note_get_end_ticks (b)), tolerance_s);
      if (is_on_grid)
        g_assert_cmpint (tactus_grid_snap (after->timing, b->ticks, 24), ==, b->ticks);
    }
}

static void
test_no_drift (gconstpointer format)
{
  /* Seed 418 has a time that lies just beside the grid that scoredata's reader finds. */
  for (guint seed = 408; seed < (g_test_thorough () ? 2408 : 420); seed++)
    {
      Kind kind = seed % N_KINDS;
      /* These two have one tempo, which for NoteEditor is a whole number. */
      Kind last_on_grid = format == &tactus_format_noteeditor  ? WHOLE_TEMPO
                          : format == &tactus_format_scoredata ? ODD_TEMPO
                                                               : CHANGING_TEMPO;
      g_autoptr (TactusSong) song = make_seeded_song (seed, kind);
      g_autoptr (TactusSong) first = round_trip (format, song, NULL);
      g_autoptr (TactusSong) last = tactus_song_ref (first);

      g_test_message ("Seed %u", seed);
      assert_in_place (song, first, 1e-4, kind <= last_on_grid);
      for (int trip = 2; trip <= 10; trip++)
        {
          g_autoptr (TactusSong) earlier = last;
          last = round_trip (format, earlier, NULL);
        }
      /* Scoredata's tempo is recovered afresh from times of six decimals. */
      assert_in_place (first, last, format == &tactus_format_scoredata ? 2e-5 : 1e-9,
                       kind <= last_on_grid);
    }
}

static void
test_titles (gconstpointer format)
{
  static const char *const titles[] = { "Re: Start; // \"again\", \\ \\101",
                                        "\"Quoted\"",
                                        " \"a\", b",
                                        "One\n2, 0, End_track",
                                        "ソング — Ünï 🎵",
                                        "track_9",
                                        "PART GUITAR",
                                        "\"scoreDataModels\": [",
                                        "{\"format\": \"tactus\"}" };
  const TactusNote notes[] = { make_tap (1, 2) };

  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    {
      g_autoptr (TactusSong) song = make_song (tactus_timing_new_steady (120, 0), 4, notes, 1);

      tactus_song_set_text (&song->title, titles[i]);

      g_autoptr (GBytes) bytes = write_bytes (format, song, NULL);
      g_auto (Reading) reading = read_bytes (format, bytes, NULL);

      g_assert_true (tactus_format_recognize (bytes, NULL) == format);
      assert_notes (reading.song, 0, "2@0.5");
      g_assert_cmpint (tactus_song_get_chart (reading.song, 0)->lanes, <=, 6);
      if (format != &tactus_format_scoredata)
        g_assert_cmpstr (reading.song->title, ==, titles[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *drift = g_strconcat ("/trips/no-drift/", formats[i]->name, NULL);
      g_autofree char *titles = g_strconcat ("/trips/titles/", formats[i]->name, NULL);

      g_test_add_data_func (drift, formats[i], test_no_drift);
      g_test_add_data_func (titles, formats[i], test_titles);
    }
  return g_test_run ();
}
