/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/samples.h"

#include <glib/gstdio.h>
#include <malloc.h>
#include <math.h>
#include <sys/resource.h>

/* The native format beside jq, and the importers on 10,000 and 100,000 notes: CPU time, best of
 * several runs. */

#define N_RUNS 5

static double
get_cpu_ms (int who)
{
  struct rusage usage;

  getrusage (who, &usage);
  return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1e3
         + (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

/* The tempo changes every 200 notes. */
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

static GBytes *
make_file (const TactusFormat *format, guint n_notes)
{
  g_autoptr (TactusSong) song = make_long_song (n_notes);

  return write_bytes (format, song, NULL);
}

/* With a `path`, also saves the song there. */
static double
time_load_ms (const TactusFormat *format, TactusMidiLayout layout, GBytes *bytes, guint n_notes,
              const char *path)
{
  const TactusMidiMapping mapping = { layout };

  /* An import happens once, so it does not get the pages that the last run left. */
  malloc_trim (0);

  double start_ms = get_cpu_ms (RUSAGE_SELF);
  g_auto (Reading) reading = read_bytes (format, bytes, &(TactusReadOptions){ .midi = &mapping });
  g_autoptr (GBytes) saved = path != NULL ? write_bytes (format, reading.song, NULL) : NULL;

  g_assert_true (saved == NULL
                 || g_file_set_contents (path, g_bytes_get_data (saved, NULL),
                                         (gssize)g_bytes_get_size (saved), NULL));
  g_assert_cmpuint (tactus_note_list_get_length (tactus_song_get_chart (reading.song, 0)->notes),
                    ==, n_notes);
  return get_cpu_ms (RUSAGE_SELF) - start_ms;
}

static void
compare_with_jq (void)
{
  g_autofree char *folder = g_dir_make_tmp ("tactus-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "long.tactus.json", NULL);
  const char *arguments[] = { "jq", "-c", ".", path, NULL };
  g_autoptr (GBytes) bytes = make_file (&tactus_format_native, 100000);
  double own_ms = G_MAXDOUBLE, jq_ms = G_MAXDOUBLE;

  for (int run = 0; run < N_RUNS; run++)
    {
      own_ms = fmin (own_ms, time_load_ms (&tactus_format_native, 0, bytes, 100000, path));

      double start_ms = get_cpu_ms (RUSAGE_CHILDREN);
      int status;

      if (g_spawn_sync (NULL, (char **)arguments, NULL,
                        G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                        &status, NULL)
          && status == 0)
        jq_ms = MIN (jq_ms, get_cpu_ms (RUSAGE_CHILDREN) - start_ms);
    }
  if (jq_ms < G_MAXDOUBLE)
    g_print (
        "Load and save of 100,000 notes: %.0f ms, %.2f times the %.0f ms of jq -c . (target: 2)\n",
        own_ms, own_ms / jq_ms, jq_ms);
  else
    g_print ("Load and save of 100,000 notes: %.0f ms; there is no jq to compare with\n", own_ms);
  g_remove (path);
  g_rmdir (folder);
}

static void
compare_sizes (const char *name, const TactusFormat *format, TactusMidiLayout layout)
{
  g_autoptr (GBytes) small = make_file (format, 10000);
  g_autoptr (GBytes) large = make_file (format, 100000);
  double small_ms = G_MAXDOUBLE, large_ms = G_MAXDOUBLE;

  /* Ten small loads last as long as a large one, so other programs disturb both alike. */
  for (int run = 0; run < N_RUNS; run++)
    {
      double sum_ms = 0;

      for (int i = 0; i < 10; i++)
        sum_ms += time_load_ms (format, layout, small, 10000, NULL);
      small_ms = fmin (small_ms, sum_ms / 10);
      large_ms = fmin (large_ms, time_load_ms (format, layout, large, 100000, NULL));
    }
  g_print ("%-16s %7.1f ms, %5.1f times the %5.2f ms of 10,000\n", name, large_ms,
           large_ms / small_ms, small_ms);
}

int
main (void)
{
  compare_with_jq ();
  g_print ("Targets: 100,000 notes in under 1000 ms, and at most 12 times the time of 10,000\n");
  for (guint i = 0; tactus_format_get (i) != NULL; i++)
    compare_sizes (tactus_format_get (i)->name, tactus_format_get (i),
                   TACTUS_MIDI_LAYOUT_AUTOMATIC);
  compare_sizes ("midi, by contour", &tactus_format_midi, TACTUS_MIDI_LAYOUT_OTHER);
  return 0;
}
