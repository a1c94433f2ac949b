/* SPDX-License-Identifier: GPL-3.0-or-later */
/* On real songs. Only their beginnings are analysed, to keep it quick; bench-listening takes them
 * whole. */

#include "analysis/checks/check.h"
#include "frets-on-fire.h"
#include "model/level-estimate.h"

#define CLIP_S 20

typedef struct
{
  const char *name;
  double least_ms, most_ms; /* Both 0 where the song is in sync. */
} Lag;

static const Lag lags[] = {
  { "sectoid/Metal madness", 34, 40 },
  { "muldjord/chaos_god", 0, 0 },
};

static void
test_offset (gconstpointer data)
{
  const Lag *lag = data;
  g_autoptr (TactusOnsets) onsets = NULL;
  g_autoptr (TactusSong) song = frets_on_fire_load (lag->name, CLIP_S, &onsets);

  if (song == NULL)
    {
      g_test_skip ("The song is not installed");
      return;
    }

  g_autoptr (TactusReport) report =
      tactus_report_new (song, &(TactusCheckFacts){ .onsets = onsets }, NULL);
  double lag_ms = 0;

  for (guint i = 0; i < report->problems->len; i++)
    {
      const TactusProblem *problem = tactus_report_get_problem (report, i);

      g_assert_true (problem->check != &tactus_check_silent_note);
      if (problem->check == &tactus_check_offset)
        lag_ms = problem->amount * 1000;
    }
  g_assert_cmpfloat (lag_ms, >=, lag->least_ms);
  g_assert_cmpfloat (lag_ms, <=, lag->most_ms);
}

static void
test_levels_rank_difficulties (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (muldjord_songs); i++)
    {
      g_autoptr (TactusSong) song = frets_on_fire_load (muldjord_songs[i], 0, NULL);

      if (song == NULL)
        {
          g_test_skip ("The songs are not installed");
          return;
        }
      g_assert_cmpuint (song->charts->len, ==, 4);
      for (guint j = 1; j < song->charts->len; j++)
        g_assert_cmpfloat (
            tactus_level_estimate (tactus_song_get_chart (song, j - 1), song->timing), <,
            tactus_level_estimate (tactus_song_get_chart (song, j), song->timing));
    }
}

static void
test_draft_listens (void)
{
  g_autoptr (TactusOnsets) onsets = NULL;
  g_autoptr (TactusSong) song =
      frets_on_fire_load ("muldjord/internal_degeneration", 2 * CLIP_S, &onsets);

  if (song == NULL)
    {
      g_test_skip ("The song is not installed");
      return;
    }

  Listening score = frets_on_fire_score_draft (song, onsets);

  g_assert_cmpfloat (score.hits, >=, score.chance + 0.1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (lags); i++)
    {
      g_autofree char *path =
          g_strdelimit (g_strconcat ("/recordings/offset/", lags[i].name, NULL), " ", '-');

      g_test_add_data_func (path, &lags[i], test_offset);
    }
  g_test_add_func ("/recordings/levels", test_levels_rank_difficulties);
  g_test_add_func ("/recordings/listening", test_draft_listens);
  return g_test_run ();
}
