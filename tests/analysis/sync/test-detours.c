/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Tracked beats count on where only the accents changed, and keep every real change. */

#include "analysis/sync/detours.h"
#include "band.h"

#include <math.h>

#define MOST_PARTS 5

typedef struct
{
  int n_beats;
  double bpm;
} Part;

typedef struct
{
  const char *path;
  Part tracked[MOST_PARTS];
  Part played[MOST_PARTS]; /* empty if the tracked beats are right */
} Case;

/* One beat at 100 BPM lasts for one and a half at 150, and one at 120 for one and a quarter. */
static const Case cases[] = {
  { "/detours/off-beats",
    { { 64, 150 }, { 1, 100 }, { 63, 150 }, { 1, 300 }, { 64, 150 } },
    { { 193, 150 } } },
  { "/detours/sixteenth-in-the-opening",
    { { 16, 150 }, { 1, 120 }, { 96, 150 } },
    { { 113, 150 } } },
  { "/detours/double", { { 32, 100 }, { 64, 200 } }, { { 64, 100 } } },
  { "/detours/half", { { 64, 200 }, { 32, 100 } }, { { 128, 200 } } },
  { "/detours/triplets", { { 32, 110 }, { 48, 165 }, { 32, 110 } }, { { 96, 110 } } },
  { "/detours/real/jump", { { 64, 128 }, { 64, 150 } } },
  { "/detours/real/related-tempo-to-the-end", { { 64, 120 }, { 64, 180 } } },
  { "/detours/real/related-tempo-that-moves-the-beat", { { 64, 200 }, { 64, 150 }, { 64, 200 } } },
  { "/detours/real/related-tempo-off-the-grid", { { 64, 120 }, { 64, 160 }, { 64, 120 } } },
  { "/detours/real/pause", { { 64, 150 }, { 1, 120 }, { 64, 150 } } },
  { "/detours/real/too-short-to-judge", { { 1, 150 }, { 1, 100 } } },
};

static GArray *
make_beats (const Part parts[MOST_PARTS])
{
  GArray *beats = band_beats_new (0.5, 0, 1);

  for (int i = 0; i < MOST_PARTS; i++)
    band_add_beats (beats, parts[i].n_beats, parts[i].bpm);
  return beats;
}

static void
test_case (gconstpointer data)
{
  const Case *song = data;
  g_autoptr (GArray) beats = make_beats (song->tracked);
  g_autoptr (GArray) played = make_beats (song->played[0].n_beats ? song->played : song->tracked);
  g_autoptr (TactusOnsets) onsets = band_write_onsets (played, 0, 0);
  TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);

  /* The network agrees with the tracker, because it is what led the tracker astray. */
  onsets->duration_s += 1;
  band_write_probabilities (onsets, beats);
  tactus_detours_remove (&stretch, beats);
  g_assert_cmpuint (beats->len, >=, played->len);
  for (guint i = 0; i < played->len; i++)
    g_assert_cmpfloat_with_epsilon (TACTUS_BEAT_S (beats, i), TACTUS_BEAT_S (played, i), 0.002);
}

/* The later stages need rising beats that cover the song, whatever the tracker found. */
static void
test_any_beats_stay_in_order (void)
{
  static const double bpms[] = { 80, 90, 120, 121, 160, 180, 240, 1900 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (int song = 0; song < 100; song++)
    {
      g_autoptr (GArray) beats = band_beats_new (0.5, 1, 120);

      for (int part = 0; part < 8; part++)
        {
          double bpm = bpms[g_rand_int_range (rand, 0, G_N_ELEMENTS (bpms))];

          band_add_beats (beats, g_rand_int_range (rand, 1, 24), bpm);
        }

      g_autoptr (TactusOnsets) onsets = band_write_onsets (beats, 0, 0);
      TactusStretch stretch = tactus_stretch (onsets, 0, INFINITY);

      tactus_detours_remove (&stretch, beats);
      band_assert_in_order (beats);
      g_assert_cmpfloat (TACTUS_BEAT_S (beats, beats->len - 1), >, stretch.end_s - 0.001);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i], test_case);
  g_test_add_func ("/detours/any-beats", test_any_beats_stay_in_order);
  return g_test_run ();
}
