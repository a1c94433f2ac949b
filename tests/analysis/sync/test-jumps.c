/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The parts of a song on either side of a jump in tempo are counted in the same octave. */

#include "analysis/sync/jumps.h"
#include "band.h"

#include <math.h>

#define N_PARTS 3
#define PART_BEATS 32

typedef struct
{
  const char *path;
  double played_bpms[N_PARTS];
  gboolean is_halved[N_PARTS]; /* whether the tracker took only every other beat */
} Case;

static const Case cases[] = {
  { "/jumps/halved-ending", { 170, 190, 200 }, { FALSE, TRUE, TRUE } },
  { "/jumps/halved-opening", { 180, 160, 160 }, { TRUE, FALSE, FALSE } },
  { "/jumps/halved-middle", { 150, 172, 160 }, { FALSE, TRUE, FALSE } },
  { "/jumps/real/large", { 130, 170, 130 } },
  { "/jumps/real/small", { 140, 150, 160 } },
};

static void
test_case (gconstpointer data)
{
  const Case *song = data;
  g_autoptr (GArray) played = band_beats_new (0.5, 0, 1);
  g_autoptr (GArray) tracked = band_beats_new (0.5, 0, 1);

  for (int i = 0; i < N_PARTS; i++)
    {
      int length = song->is_halved[i] ? 2 : 1;

      band_add_beats (played, PART_BEATS, song->played_bpms[i]);
      band_add_beats (tracked, PART_BEATS / length, song->played_bpms[i] / length);
    }

  g_autoptr (TactusPcm) pcm = band_play (BAND_ROCK, played, BAND_RATE);
  g_autoptr (TactusOnsets) onsets = tactus_onsets_detect (pcm, NULL, NULL, NULL, NULL);
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);

  tactus_jumps_match_octaves (&stretch, tracked);
  g_assert_cmpuint (tracked->len, ==, played->len);
  for (guint i = 0; i < played->len; i++)
    g_assert_cmpfloat_with_epsilon (TACTUS_BEAT_S (tracked, i), TACTUS_BEAT_S (played, i), 1e-6);
}

/* The later stages need rising beats that cover the song, whatever the tracker found. */
static void
test_any_beats_stay_in_order (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (int song = 0; song < 100; song++)
    {
      g_autoptr (GArray) beats = band_beats_new (0.5, 1, 120);

      for (int part = 0; part < 6; part++)
        {
          double bpm = g_rand_double_range (rand, 40, 400);

          band_add_beats (beats, g_rand_int_range (rand, 1, 24), bpm);
        }

      g_autoptr (TactusOnsets) onsets = band_write_onsets (beats, 0, 0);
      TactusStretch part = tactus_stretch (onsets, g_rand_double_range (rand, 0, 10), INFINITY);

      tactus_jumps_match_octaves (&part, beats);
      band_assert_in_order (beats);
      g_assert_cmpfloat (TACTUS_BEAT_S (beats, 0), ==, 0.5);
      g_assert_cmpfloat_with_epsilon (TACTUS_BEAT_S (beats, beats->len - 1), part.end_s, 1e-6);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i], test_case);
  g_test_add_func ("/jumps/any-beats", test_any_beats_stay_in_order);
  return g_test_run ();
}
