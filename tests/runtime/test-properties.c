/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "runtime/timeline.h"

#define LANES 6
#define N_NOTES 120
#define MAX_PATH 3
#define N_SEEDS 40

typedef struct
{
  TactusGameNote notes[N_NOTES];
  TactusGamePoint paths[N_NOTES][MAX_PATH];
  guint n_parts;
  gint64 end_us;
} Chart;

static void
get_lanes (const TactusGameNote *note, int *left, int *right)
{
  *left = note->lane;
  *right = note->lane + note->width;
  for (size_t i = 0; i < note->n_path; i++)
    {
      *left = MIN (*left, note->path[i].lane);
      *right = MAX (*right, note->path[i].lane + note->path[i].width);
    }
}

static gboolean
collide (const TactusGameNote *a, const TactusGameNote *b)
{
  int a_left, a_right, b_left, b_right;

  get_lanes (a, &a_left, &a_right);
  get_lanes (b, &b_left, &b_right);
  return a->time_us <= b->end_us && b->time_us <= a->end_us && a_left < b_right && b_left < a_right;
}

/* Times are multiples of 20 ms, so that windows' edges and inputs often coincide. */
static void
make_note (GRand *rand, gint64 time_us, TactusGameNote *note, TactusGamePoint *path)
{
  *note = (TactusGameNote){ sizeof *note, g_rand_int_range (rand, 0, 5), .time_us = time_us,
                            .end_us = time_us, .width = g_rand_int_range (rand, 0, 6) ? 1 : 2 };
  note->lane = g_rand_int_range (rand, 0, LANES + 1 - note->width);
  if (note->type == TACTUS_GAME_NOTE_FLICK || g_rand_boolean (rand))
    note->direction = g_rand_int_range (rand, 1, 6);
  if (note->type == TACTUS_GAME_NOTE_HOLD)
    note->end_us += MS (20) * g_rand_int_range (rand, 1, 30);
  if (note->type != TACTUS_GAME_NOTE_SLIDE)
    return;

  note->path = path;
  note->n_path = g_rand_int_range (rand, 1, MAX_PATH + 1);
  for (size_t i = 0; i < note->n_path; i++)
    {
      note->end_us += MS (20) * g_rand_int_range (rand, 1, 15);
      path[i] = (TactusGamePoint){ sizeof *path, g_rand_int_range (rand, 0, 3), note->end_us,
                                   g_rand_int_range (rand, 0, LANES), 1 };
    }
}

static void
make_chart (GRand *rand, Chart *chart, gboolean may_collide)
{
  gint64 time_us = 0;

  *chart = (Chart){ 0 };
  for (int i = 0; i < N_NOTES;)
    {
      TactusGameNote *note = &chart->notes[i];
      gboolean fits = TRUE;

      time_us += MS (20) * g_rand_int_range (rand, 0, 4);
      make_note (rand, time_us, note, chart->paths[i]);
      for (int j = 0; j < i && !may_collide; j++)
        fits &= !collide (note, &chart->notes[j]);
      if (!fits)
        continue;
      note->id = i++;
      chart->n_parts += (note->type != TACTUS_GAME_NOTE_MINE)
                        + (note->type == TACTUS_GAME_NOTE_HOLD) + note->n_path;
      chart->end_us = MAX (chart->end_us, note->end_us);
    }
}

static GArray *
make_inputs (GRand *rand, gint64 end_us)
{
  GArray *inputs = g_array_new (FALSE, FALSE, sizeof (TactusInput));

  for (gint64 time_us = MS (-200); time_us < end_us;
       time_us += MS (10) * g_rand_int_range (rand, 0, 3))
    {
      TactusInput input = { sizeof input, g_rand_int_range (rand, 0, 5), time_us };
      input.lane = g_rand_int_range (rand, 0, LANES);
      input.finger = g_rand_int_range (rand, 0, 3);
      input.x = g_rand_int_range (rand, -2, 4 * LANES + 2) / 4.0;
      input.y = g_rand_int_range (rand, -4, 5) / 2.0;
      g_array_append_val (inputs, input);
    }
  return inputs;
}

typedef struct
{
  TactusGameOptions options;
  gint64 start_us;
  gint64 frame_us;
  gint64 lateness_us;   /* How long inputs take to arrive. */
  const GArray *inputs; /* NULL for the bot. */
  GArray *heard;        /* The inputs as they were judged, or NULL. */
  GString *log;
  TactusScore score;
} Run;

static void
on_judgement (const TactusJudgement *judgement, void *user_data)
{
  g_string_append_printf (((Run *)user_data)->log, "%d:%d:%d=%d%+d@%d ", (int)judgement->note->id,
                          judgement->part, (int)judgement->point, judgement->grade,
                          (int)judgement->error_us, (int)judgement->time_us);
}

static void
on_input (const TactusInput *input, void *user_data)
{
  Run *run = user_data;

  if (run->heard != NULL)
    g_array_append_val (run->heard, *input);
}

static char *
play_chart (const Chart *chart, Run *run)
{
  TactusGame *game;
  TactusBot *bot = NULL;
  guint next = 0;

  run->log = g_string_new (NULL);
  run->options.size = sizeof run->options;
  run->options.lanes = LANES;
  run->options.on_judgement = on_judgement;
  run->options.on_input = on_input;
  run->options.user_data = run;
  assert_ok (tactus_game_new (&run->options, &game));
  assert_ok (tactus_game_add_notes (game, chart->notes, N_NOTES));
  assert_ok (tactus_game_seek (game, run->start_us));
  if (run->inputs == NULL)
    assert_ok (tactus_bot_new (game, NULL, &bot));

  for (gint64 now_us = MS (-500); now_us < chart->end_us + MS (1000); now_us += run->frame_us)
    {
      if (bot != NULL)
        tactus_bot_advance (bot, now_us);
      for (; bot == NULL && next < run->inputs->len; next++)
        {
          const TactusInput *input = &g_array_index (run->inputs, TactusInput, next);
          if (input->time_us + run->lateness_us > now_us)
            break;
          assert_ok (tactus_game_input (game, input));
        }
      tactus_game_advance (game, now_us);
    }
  g_assert_true (tactus_game_is_over (game));
  run->score = get_score (game);
  tactus_bot_free (bot);
  tactus_game_free (game);
  return g_string_free (run->log, FALSE);
}

static Run
choose_run (GRand *rand, guint seed)
{
  return (
      Run){ .options = { .rules = tactus_rules_get_preset (tactus_rules_get_preset_name (seed % 4)),
                         .mirror = g_rand_boolean (rand),
                         .random_lanes = g_rand_boolean (rand),
                         .seed = seed } };
}

static char *
play_at_every_frame_rate (const Chart *chart, Run *run)
{
  static const int frame_rates[] = { 7, 60, 1000 };
  char *first = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (frame_rates); i++)
    {
      run->frame_us = G_USEC_PER_SEC / frame_rates[i];
      g_autofree char *log = play_chart (chart, run);
      if (first == NULL)
        first = g_strdup (log);
      g_assert_cmpstr (log, ==, first);
    }
  return first;
}

static void
test_frame_rate_changes_nothing (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Chart chart;
      make_chart (rand, &chart, TRUE);

      g_autoptr (GArray) inputs = make_inputs (rand, chart.end_us);
      Run run = choose_run (rand, seed);
      run.inputs = inputs;
      run.start_us = seed % 3 == 0 ? MS (1000) : 0;
      g_free (play_at_every_frame_rate (&chart, &run));
      g_assert_cmpuint (run.score.misses, >, 0);
      g_assert_cmpuint (run.score.counts[0], >, 0);
      if (run.start_us == 0)
        g_assert_cmpuint (run.score.total, ==, chart.n_parts);
    }
}

static void
test_bot_is_perfect (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Chart chart;
      make_chart (rand, &chart, FALSE);

      Run run = choose_run (rand, seed);
      g_autofree char *log = play_at_every_frame_rate (&chart, &run);
      g_test_message ("seed %u: %s", seed, run.score.counts[0] == chart.n_parts ? "perfect" : log);
      g_assert_cmpuint (run.score.counts[0], ==, chart.n_parts);
      g_assert_cmpuint (run.score.max_combo, ==, chart.n_parts);
      g_assert_cmpuint (run.score.mines, ==, 0);
    }
}

/* Even when inputs arrive too late to be judged at their own times. */
static void
test_heard_inputs_replay_exactly (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Chart chart;
      make_chart (rand, &chart, TRUE);

      g_autoptr (GArray) inputs = make_inputs (rand, chart.end_us);
      g_autoptr (GArray) heard = g_array_new (FALSE, FALSE, sizeof (TactusInput));
      Run live = choose_run (rand, seed), again = live;
      live.inputs = seed % 5 == 0 ? NULL : inputs;
      live.heard = heard;
      live.frame_us = MS (16);
      live.lateness_us = MS (30);
      again.inputs = heard;
      again.frame_us = MS (100);

      g_autofree char *live_log = play_chart (&chart, &live);
      g_autofree char *replayed_log = play_chart (&chart, &again);
      g_assert_cmpstr (replayed_log, ==, live_log);
    }
}

static void
copy_note (const TactusGameNote *note, TactusGameNoteState state, void *user_data)
{
  Chart *dealt = user_data;

  dealt->notes[note->id] = *note;
  dealt->notes[note->id].path = dealt->paths[note->id];
  for (size_t i = 0; i < note->n_path; i++)
    dealt->paths[note->id][i] = note->path[i];
}

/* With `shuffle`, the notes come one by one out of order, beside one that goes away again. */
static void
deal (const Chart *chart, guint64 seed, gboolean shuffle, Chart *dealt)
{
  TactusGameOptions options = { sizeof options, LANES, .random_lanes = TRUE, .seed = seed };
  TactusGame *game;

  assert_ok (tactus_game_new (&options, &game));
  if (shuffle)
    {
      add_notes (game, NOTES (HOLD (0, MS (1000), MS (3000))), N_NOTES);
      for (int i = 0; i < N_NOTES; i++)
        assert_ok (tactus_game_add_notes (game, &chart->notes[i * 7 % N_NOTES], 1));
      assert_ok (tactus_game_remove_notes (game, (uint64_t[]){ N_NOTES }, 1));
    }
  else
    assert_ok (tactus_game_add_notes (game, chart->notes, N_NOTES));
  tactus_game_set_travel_time (game, MS (1000000));
  tactus_game_advance (game, MS (-1000));
  tactus_game_visit_notes (game, copy_note, dealt);
  tactus_game_free (game);
}

static void
test_random_lanes (void)
{
  for (guint seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      Chart chart, dealt, again, other;
      int n_moved = 0, n_different = 0;

      make_chart (rand, &chart, FALSE);
      deal (&chart, seed, FALSE, &dealt);
      deal (&chart, seed, TRUE, &again);
      deal (&chart, seed + 1, FALSE, &other);
      for (int i = 0; i < N_NOTES; i++)
        {
          int left, right;
          get_lanes (&dealt.notes[i], &left, &right);
          g_assert_true (left >= 0 && right <= LANES);
          g_assert_cmpint (again.notes[i].lane, ==, dealt.notes[i].lane);
          n_moved += dealt.notes[i].lane != chart.notes[i].lane;
          n_different += dealt.notes[i].lane != other.notes[i].lane;
          for (int j = 0; j < i; j++)
            g_assert_false (collide (&dealt.notes[i], &dealt.notes[j]));
        }
      g_assert_cmpint (n_moved, >, N_NOTES / 5);
      g_assert_cmpint (n_different, >, N_NOTES / 5);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/properties/frame-rate-changes-nothing", test_frame_rate_changes_nothing);
  g_test_add_func ("/properties/bot-is-perfect", test_bot_is_perfect);
  g_test_add_func ("/properties/heard-inputs-replay-exactly", test_heard_inputs_replay_exactly);
  g_test_add_func ("/properties/random-lanes", test_random_lanes);
  return g_test_run ();
}
