/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "document/scratch.h"

/* What a chart of 100,000 notes costs to load, save, journal and recover. Each figure is the best
 * of a few runs. */

#define N_NOTES 100000
#define N_RUNS 5
#define TARGET_RATIO 2.0

typedef struct
{
  double jq_ms, load_ms, save_ms, first_edit_ms, later_edit_ms, recover_ms;
} Figures;

static void
keep_best (double *best_ms, gint64 start_us)
{
  double time_ms = (double)(g_get_monotonic_time () - start_us) / 1000;

  *best_ms = *best_ms > 0 ? MIN (*best_ms, time_ms) : time_ms;
}

static const char *
write_long_song (void)
{
  g_autoptr (TactusSong) song = scratch_new_song (N_NOTES);
  const char *path = scratch_path ("long.tactus.json");

  tactus_song_take_timing (song, tactus_timing_new_steady (1700, 0));
  g_assert_true (tactus_song_save (song, "/", path, NULL));
  return path;
}

static goffset
get_journal_size (void)
{
  g_autoptr (GPtrArray) paths = tactus_journal_file_list ();
  GStatBuf status;

  return paths->len > 0 && g_stat (paths->pdata[0], &status) == 0 ? status.st_size : 0;
}

static void
time_edit (TactusDocument *document, double *best_ms)
{
  goffset size = get_journal_size ();
  gint64 start_us = g_get_monotonic_time ();

  scratch_add_note (document);
  SCRATCH_WAIT (get_journal_size () > size);
  keep_best (best_ms, start_us);
}

static void
run_once (const char *path, Figures *best)
{
  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (GSubprocess) jq =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, "jq", "-c", ".", path, NULL);

  g_assert_true (jq != NULL && g_subprocess_wait_check (jq, NULL, NULL));
  keep_best (&best->jq_ms, start_us);

  start_us = g_get_monotonic_time ();

  g_autoptr (TactusSongFile) file = tactus_song_file_open (path, NULL, NULL, NULL);
  TactusDocument *document = tactus_document_new_from_file (file);

  keep_best (&best->load_ms, start_us);
  tactus_document_protect (document);
  time_edit (document, &best->first_edit_ms);

  start_us = g_get_monotonic_time ();
  g_assert_true (scratch_save (document, NULL, NULL));
  keep_best (&best->save_ms, start_us);
  g_usleep (G_USEC_PER_SEC / 10); /* The save's own record goes first. */
  time_edit (document, &best->later_edit_ms);
  g_object_unref (document);

  start_us = g_get_monotonic_time ();

  g_autoptr (GPtrArray) recoveries = tactus_recovery_list ();

  keep_best (&best->recover_ms, start_us);
  g_assert_cmpuint (recoveries->len, ==, 1);
  tactus_recovery_discard (((TactusRecovery *)recoveries->pdata[0])->journal_path);
}

static void
bench_saving (void)
{
  const char *path = write_long_song ();
  Figures best = { 0 };

  for (int i = 0; i < N_RUNS; i++)
    run_once (path, &best);
  g_print ("# 100,000 notes: load %.0f ms + save with backup %.0f ms = %.2f times jq -c . (%.0f "
           "ms); target %.0f\n",
           best.load_ms, best.save_ms, (best.load_ms + best.save_ms) / best.jq_ms, best.jq_ms,
           TARGET_RATIO);
  g_print ("# In the journal after %.0f ms (first edit) and %.1f ms (later ones); read back in "
           "%.0f ms\n",
           best.first_edit_ms, best.later_edit_ms, best.recover_ms);
}

int
main (int argc, char **argv)
{
  scratch_init ();
  g_test_init (&argc, &argv, NULL);
  scratch_add_test ("/bench/saving", bench_saving);
  return scratch_run ();
}
