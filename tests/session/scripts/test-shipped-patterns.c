/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The scripts in data/scripts. */
#include "session/scripts/script-library.h"
#include "session/scripts/script-session.h"

static TactusSession *
new_session (const char *notes, int lanes)
{
  TactusSession *session = sketch_session (notes);
  g_autoptr (TactusSong) song = tactus_song_copy (tactus_session_get_song (session));

  tactus_script_library_free (
      tactus_script_library_new (g_object_get_data (G_OBJECT (session), "registry")));
  tactus_song_get_chart (song, 0)->lanes = lanes;
  tactus_session_commit (session, "Lanes", song, NULL);
  return session;
}

/* `line` is a command's name, and then NAME=VALUE for any of its parameters. */
static void
run (TactusSession *session, const char *line)
{
  g_auto (GStrv) words = g_strsplit_set (line, " =", -1);
  g_autoptr (TactusCall) call = tactus_call_new (session, words[0]);
  g_autoptr (GError) error = NULL;

  for (guint i = 1; words[i] != NULL; i += 2)
    g_assert_true (tactus_call_parse (call, words[i], words[i + 1], NULL));
  tactus_call_run (call, &error);
  g_assert_no_error (error);
}

static void
test_exact_results (void)
{
  static const struct
  {
    const char *notes;
    double range_end; /* From beat 1. With 0 every note is selected instead. */
    const char *line, *result;
  } cases[] = {
    { "0:0 1.5:0 3:0", 3, "trill lane=2 other=4 snap=2", "0:0 1:1 1.5:3 2:1 2.5:3 3:0" },
    { "1:0 1:1 2.5:0 3:3* 4:0-5", 0, "trill", "1:0 2.5:1 3:3* 4:0" },
    { "", 0, "trill snap=1", "0:0 1:1 2:0 3:1" },
    { "", 9, "stairs snap=1", "1:0 2:1 3:2 4:3 5:2 6:1 7:0 8:1" },
    { "", 6, "stairs snap=1 direction=right lane=3", "1:2 2:3 3:0 4:1 5:2" },
    { "", 4, "stairs snap=1 direction=left", "1:0 2:3 3:2" },
    { "1:0 1:1* 2:0 2:2 2.25:2 4:1", 0, "inverse", "1:0-1.75 1:1* 2:0-4 2:2 2.25:2-4 4:1" },
    { "1:0w2 2:1 3:3 5:3", 5, "inverse gap=0.5", "1:0w2-1.5 2:1-5 3:3-4.5 5:3" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TactusSession) session = new_session (cases[i].notes, 4);

      if (cases[i].range_end > 0)
        tactus_session_set_range (session, (TactusRange){ BEATS (1), BEATS (cases[i].range_end) });
      else
        tactus_session_set_selection (session, tactus_session_get_chart (session)->notes);
      run (session, cases[i].line);
      assert_chart (session, cases[i].result);
    }
}

#define N_ROWS 24

/* Fills eight beats with thirds of a beat, and gives each row's lanes as bits. */
static void
fill_rows (int lanes, const char *line, guint32 rows[N_ROWS])
{
  g_autoptr (TactusSession) session = new_session ("", lanes);

  g_object_set (session, "snap", 3, NULL);
  tactus_session_set_range (session, (TactusRange){ 0, BEATS (8) });
  run (session, line);
  memset (rows, 0, N_ROWS * sizeof *rows);
  TACTUS_FOR_EACH_NOTE (note, tactus_session_get_chart (session)->notes)
    {
      g_assert_cmpint (note->ticks % BEATS (1.0 / 3), ==, 0);
      g_assert_cmpint (note->ticks, <, BEATS (8));
      rows[note->ticks / BEATS (1.0 / 3)] |= 1U << note->lane;
    }
}

static void
test_any_lane_count (void)
{
  static const int lane_counts[] = { 1, 2, 3, 4, 7, 32 };

  for (guint i = 0; i < G_N_ELEMENTS (lane_counts); i++)
    {
      int lanes = lane_counts[i];
      guint32 stream[N_ROWS], jumps[N_ROWS], jacks[N_ROWS], stairs[N_ROWS], trill[N_ROWS];

      fill_rows (lanes, "stream variation=1", stream);
      fill_rows (lanes, "jumpstream variation=2", jumps);
      fill_rows (lanes, "jacks variation=3 length=3", jacks);
      fill_rows (lanes, "stairs", stairs);
      fill_rows (lanes, "trill", trill);
      for (int row = 1; row < N_ROWS; row++)
        {
          g_assert_cmpint (__builtin_popcount (stream[row]), ==, 1);
          g_assert_cmpint (__builtin_popcount (jumps[row]), ==, row % 2 == 0 && lanes > 2 ? 2 : 1);
          g_assert_true ((jacks[row] == jacks[row - 1]) == (row % 3 > 0 || lanes == 1));
          g_assert_true (lanes == 1 || stream[row] != stream[row - 1]);
          g_assert_true (lanes <= 2 || (jumps[row] & jumps[row - 1]) == 0);
          g_assert_true (lanes == 1 || stairs[row] == stairs[row - 1] << 1
                         || stairs[row] == stairs[row - 1] >> 1);
          g_assert_cmpuint (trill[row], ==, lanes > 1 && row % 2 == 1 ? 2 : 1);
        }
    }
}

static void
test_a_variation_always_gives_the_same (void)
{
  guint32 first[N_ROWS], again[N_ROWS], other[N_ROWS];

  fill_rows (4, "stream variation=7", first);
  fill_rows (4, "stream variation=7", again);
  fill_rows (4, "stream variation=8", other);
  g_assert_cmpmem (first, sizeof first, again, sizeof again);
  g_assert_cmpint (memcmp (first, other, sizeof first), !=, 0);
}

static void
test_inverse_needs_notes (void)
{
  g_autoptr (TactusSession) session = new_session ("1:0", 4);
  g_autoptr (TactusCall) call = tactus_call_new (session, "inverse");

  assert_call_fails (call, "Select the notes to turn into holds");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shipped/exact-results", test_exact_results);
  g_test_add_func ("/shipped/any-lane-count", test_any_lane_count);
  g_test_add_func ("/shipped/a-variation-always-gives-the-same",
                   test_a_variation_always_gives_the_same);
  g_test_add_func ("/shipped/inverse-needs-notes", test_inverse_needs_notes);
  return g_test_run ();
}
