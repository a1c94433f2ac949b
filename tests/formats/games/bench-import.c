/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/games/support.h"

#include <malloc.h>
#include <time.h>

/* Each importer on 10,000 and on 100,000 notes, in CPU time. The tempo changes every 200 notes. */

#define N_RUNS 7

static TactusSong *
make_long_song (guint n_notes)
{
  g_autofree TactusNote *notes = g_new (TactusNote, n_notes);
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (TactusTimingPoint));

  for (guint i = 0; i < n_notes; i++)
    {
      double beat = i / 4.0;

      notes[i] =
          i % 5 == 0 ? make_hold (beat, beat + 0.5, (int)i % 4) : make_tap (beat, (int)i % 4);
      if (i % 200 == 0)
        g_array_append_val (points, TACTUS_TEMPO_POINT (notes[i].ticks, 150 + i % 70));
    }
  return make_song (
      tactus_timing_new (0, (TactusTimingPoint *)points->data, points->len, NULL, NULL), 4, notes,
      n_notes);
}

static double
time_read_ms (const TactusFormat *format, const TactusSong *song)
{
  g_autoptr (GBytes) bytes = write_bytes (format, song, NULL);
  guint n_notes = tactus_note_list_get_length (tactus_song_get_chart (song, 0)->notes);
  double best_ms = G_MAXDOUBLE;

  for (int run = 0; run < N_RUNS; run++)
    {
      /* An import happens once, so neither size gets the pages that the last run left. */
      malloc_trim (0);

      clock_t start = clock ();
      g_auto (Reading) reading = read_bytes (format, bytes, NULL);

      best_ms = MIN (best_ms, (double)(clock () - start) * 1000 / CLOCKS_PER_SEC);
      g_assert_cmpuint (
          tactus_note_list_get_length (tactus_song_get_chart (reading.song, 0)->notes), ==,
          n_notes);
    }
  return best_ms;
}

int
main (void)
{
  const TactusFormat *const formats[] = { &tactus_format_osu,   &tactus_format_osz,
                                          &tactus_format_sm,    &tactus_format_ssc,
                                          &tactus_format_chart, &tactus_format_qua,
                                          &tactus_format_sus };
  g_autoptr (TactusSong) small = make_long_song (10000);
  g_autoptr (TactusSong) large = make_long_song (100000);

  g_print ("Targets: 100,000 notes in under 1000 ms, and at most 12 times the time of 10,000\n");
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      double small_ms = time_read_ms (formats[i], small),
             large_ms = time_read_ms (formats[i], large);

      g_print ("%-6s %7.1f ms, %5.1f times the %5.2f ms of 10,000\n", formats[i]->name, large_ms,
               large_ms / small_ms, small_ms);
    }
  return 0;
}
