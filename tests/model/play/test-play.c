/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "formats/replay-file.h"
#include "model/play/bot-run.h"
#include "model/play/hit-errors.h"
#include "model/play/live-run.h"
#include "model/play/marks.h"
#include "model/play/stage.h"

/* Songs here are at 60 BPM, so a beat is a second. */
#define BEAT TACTUS_TICKS_PER_BEAT
#define MS(ms) ((gint64)(ms) * 1000)
#define TAP(beat, lane) TACTUS_NOTE (TACTUS_NOTE_TAP, (gint64)((beat) * BEAT), lane)
#define NEW_SONG(...)                      \
  new_song ((TactusNote[]){ __VA_ARGS__ }, \
            sizeof ((TactusNote[]){ __VA_ARGS__ }) / sizeof (TactusNote))
#define CHART(song) tactus_song_get_chart (song, 0)

static TactusSong *
new_song (const TactusNote *notes, guint n_notes)
{
  TactusSong *song = tactus_song_new ();
  g_autoptr (GArray) array = tactus_note_array_new ();

  g_array_append_vals (array, notes, n_notes);
  tactus_song_take_timing (song, tactus_timing_new_steady (60, 0));
  tactus_chart_take_notes (tactus_song_take_chart (song, tactus_chart_new ("Test", 4)),
                           tactus_note_list_new (array));
  return song;
}

static void
edit (TactusSong **song, const TactusNote *out, const TactusNote *in)
{
  g_autoptr (TactusSong) before = *song;
  g_autoptr (GArray) removed = tactus_note_array_new ();
  g_autoptr (GArray) added = tactus_note_array_new ();

  if (out != NULL)
    tactus_note_array_add (removed, out);
  if (in != NULL)
    tactus_note_array_add (added, in);
  *song = tactus_song_change_notes (before, CHART (before)->id, removed, added);
}

typedef struct
{
  TactusStage *stage;
  GArray *notes;
} Census;

static void
count_note (const TactusGameNote *played, TactusGameNoteState state, void *user_data)
{
  Census *census = user_data;
  const TactusNote *note = tactus_stage_get_note (census->stage, played->id);

  g_assert_cmpint (played->time_us, ==, note->ticks / BEAT * G_USEC_PER_SEC);
  g_assert_cmpint (played->lane, ==, note->lane);
  tactus_note_array_add (census->notes, note);
}

/* There are so few places that equal notes pile up. */
static void
test_stage_follows_edits (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (TactusSong) song = NEW_SONG (TAP (1, 0), TAP (1, 0), TAP (1, 1), TAP (2, 0));
  g_autoptr (TactusStage) stage =
      tactus_stage_new (song, CHART (song), &(TactusStageOptions){ 0 }, NULL);
  TactusGame *game = tactus_stage_get_game (stage);

  tactus_game_set_travel_time (game, MS (10000));
  for (int i = 0; i < 300; i++)
    {
      for (int j = g_rand_int_range (rand, 1, 4); j > 0; j--)
        {
          TactusNote note = TAP (g_rand_int_range (rand, 1, 3), g_rand_int_range (rand, 0, 2));
          gboolean removes = g_rand_int_range (rand, 0, 9) < 5;
          edit (&song, removes ? &note : NULL, removes ? NULL : &note);
        }
      g_assert_true (tactus_stage_update (stage, song, CHART (song)));

      g_autoptr (GArray) notes = tactus_note_array_new ();
      tactus_game_advance (game, 0);
      tactus_game_visit_notes (game, count_note, &(Census){ stage, notes });
      tactus_note_array_sort (notes);
      g_assert_cmpuint (notes->len, ==, tactus_note_list_get_length (CHART (song)->notes));
      for (guint j = 0; j < notes->len; j++)
        g_assert_true (tactus_note_equal (&g_array_index (notes, TactusNote, j),
                                          tactus_note_list_get (CHART (song)->notes, j)));
    }

  g_autoptr (TactusSong) retimed = tactus_song_copy (song);
  tactus_song_take_timing (retimed, tactus_timing_new_steady (61, 0));
  g_assert_false (tactus_stage_update (stage, retimed, CHART (retimed)));
}

static void
test_stops_and_speeds (void)
{
  const TactusTimingPoint points[] = { TACTUS_TEMPO_POINT (0, 60),
                                       TACTUS_STOP_POINT (2 * BEAT, MS (500), TRUE),
                                       TACTUS_STOP_POINT (2 * BEAT, MS (250), FALSE) };
  g_auto (TactusNote) speed = tactus_speed_new (2 * BEAT, 3);
  g_autoptr (TactusSong) song = NEW_SONG (TAP (3, 0));

  tactus_song_take_timing (song, tactus_timing_new (0, points, G_N_ELEMENTS (points), NULL, NULL));
  tactus_note_list_replace (&song->speeds, tactus_note_list_new_single (&speed));

  g_autoptr (TactusStage) stage =
      tactus_stage_new (song, CHART (song), &(TactusStageOptions){ 0 }, NULL);
  const TactusGame *game = tactus_stage_get_game (stage);
  g_assert_cmpfloat (tactus_game_get_distance (game, MS (2000)), ==, 2);
  g_assert_cmpfloat (tactus_game_get_distance (game, MS (2750)), ==, 2);
  g_assert_cmpfloat (tactus_game_get_distance (game, MS (3750)), ==, 5);
}

static void
add_id (const TactusGameNote *note, TactusGameNoteState state, void *ids)
{
  *(guint64 *)ids |= G_GUINT64_CONSTANT (1) << note->id;
}

/* A bit for each note that is in view at that time. */
static guint64
find_notes_in_view (const TactusStage *stage, gint64 now_us)
{
  guint64 ids = 0;

  tactus_game_seek (tactus_stage_get_game (stage), now_us);
  tactus_game_advance (tactus_stage_get_game (stage), now_us);
  tactus_game_visit_notes (tactus_stage_get_game (stage), add_id, &ids);
  return ids;
}

/* Takes away the speed at a random half beat, or puts one there. */
static void
toggle_random_speed (TactusNoteList **speeds, GRand *random, gboolean may_reverse)
{
  g_auto (TactusNote) speed =
      tactus_speed_new (g_rand_int_range (random, 0, 40) * BEAT / 2,
                        g_rand_int_range (random, may_reverse ? -2 : 0, 9) / 4.0);
  const TactusEvent *old = tactus_events_find_at (*speeds, speed.ticks);
  g_autoptr (GArray) items = tactus_note_array_new ();

  tactus_note_array_add (items, old != NULL ? old : &speed);
  tactus_note_list_replace (speeds, tactus_note_list_apply (*speeds, old != NULL ? items : NULL,
                                                            old != NULL ? NULL : items));
}

/* A stage that has followed edits of the speeds scrolls exactly as a new one does. */
static void
test_stage_follows_speeds (void)
{
  const TactusTimingPoint points[] = { TACTUS_TEMPO_POINT (0, 60),
                                       TACTUS_STOP_POINT (3 * BEAT, MS (500), TRUE),
                                       TACTUS_STOP_POINT (3 * BEAT, MS (250), FALSE),
                                       TACTUS_STOP_POINT (11 * BEAT, MS (750), FALSE) };
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (TactusSong) song = NEW_SONG (TAP (0, 0));
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (gint64 i = 0; i < 60; i++)
    {
      TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, i * BEAT / 3 + BEAT / 7, 0);

      tactus_note_set_scroll_group (&note, i % 4 > 0 ? "A" : NULL);
      g_array_append_val (notes, note);
    }
  tactus_song_take_timing (song, tactus_timing_new (0, points, G_N_ELEMENTS (points), NULL, NULL));
  tactus_chart_take_notes (CHART (song), tactus_note_list_new (notes));
  tactus_scroll_groups_add (CHART (song)->scroll_groups, "A", NULL);

  g_autoptr (TactusStage) followed =
      tactus_stage_new (song, CHART (song), &(TactusStageOptions){ 0 }, NULL);

  for (int step = 0; step < 300; step++)
    {
      for (int i = 0; i <= step % 2; i++)
        toggle_random_speed (
            tactus_song_find_group_speeds (song, CHART (song)->id, step % 3 > 0 ? "A" : NULL),
            random, step > 200);
      g_assert_true (tactus_stage_update (followed, song, CHART (song)));

      g_autoptr (TactusStage) fresh =
          tactus_stage_new (song, CHART (song), &(TactusStageOptions){ 0 }, NULL);

      for (gint64 now_us = MS (-1000); now_us < MS (22000); now_us += MS (777))
        {
          g_assert_cmphex (find_notes_in_view (followed, now_us), ==,
                           find_notes_in_view (fresh, now_us));
          for (guint32 group = 0; group < 2; group++)
            g_assert_cmpfloat (
                tactus_game_get_group_distance (tactus_stage_get_game (followed), group, 0), ==,
                tactus_game_get_group_distance (tactus_stage_get_game (fresh), group, 0));
        }
    }
}

static void
test_unreachable_notes (void)
{
  g_autoptr (TactusSong) song =
      NEW_SONG (TAP (1, 0), TAP (1, 1), TAP (1, 2), TAP (1.05, 2), TAP (2, 3));
  g_autoptr (GArray) with_two = tactus_play_find_unreachable (song, CHART (song), 2);
  g_autoptr (GArray) with_three = tactus_play_find_unreachable (song, CHART (song), 3);

  g_assert_cmpuint (with_two->len, ==, 1);
  g_assert_true (tactus_note_equal (with_two->data, &TAP (1, 2)));
  g_assert_cmpuint (with_three->len, ==, 0);
}

static void
log_judgement (const TactusNote *note, const TactusJudgement *judgement, const TactusRules *rules,
               gpointer log)
{
  g_string_append_printf (log, "%d:%d%+d ", note->lane, judgement->grade,
                          (int)(judgement->error_us / 1000));
}

static void
strike (TactusRun *run, int lane, gint64 time_us, int pass)
{
  TactusInput input = { sizeof input, TACTUS_INPUT_PRESS, time_us, lane };

  tactus_run_input (run, &input, pass);
  input.type = TACTUS_INPUT_RELEASE;
  tactus_run_input (run, &input, pass);
}

static TactusScore
judge_saved (const TactusSong *song, const TactusReplay *replay)
{
  g_autoptr (GBytes) bytes = tactus_replay_write (replay);
  g_autoptr (TactusReplay) read = tactus_replay_read (bytes, NULL);
  TactusStageOptions options = { read->rules, read->mirror, .seed = read->seed };
  g_autoptr (TactusStage) stage = tactus_stage_new (song, CHART (song), &options, NULL);
  TactusScore score = { sizeof score };

  g_assert_true (tactus_replay_run (read, tactus_stage_get_game (stage), NULL, 0, MS (16), NULL));
  tactus_game_get_score (tactus_stage_get_game (stage), &score);
  return score;
}

static void
test_hits_cross_the_seam_of_a_loop (void)
{
  g_autoptr (TactusSong) song =
      NEW_SONG (TAP (1, 0), TAP (1, 2), TAP (2.95, 1), TAP (2.95, 2), TAP (3, 3));
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (TactusRun) run = tactus_run_new (log_judgement, log);
  TactusRunPlan plan = { TACTUS_RUN_HUMAN,           .rate = 1,
                         .grace_us = MS (50),        .start_us = MS (2000),
                         .loop_start_us = MS (1000), .loop_end_us = MS (3000),
                         .period_us = MS (2000) };
  TactusScore score;

  tactus_run_set_chart (run, song, CHART (song));
  tactus_run_begin (run, &plan);
  tactus_run_advance (run, MS (2980));
  strike (run, 0, MS (2980), 0);
  strike (run, 2, MS (2990), 0);
  tactus_run_start_next_pass (run);
  tactus_run_advance (run, MS (1030));
  strike (run, 2, MS (2995), TACTUS_PASS_BEFORE);
  strike (run, 1, MS (1020), 0);
  tactus_run_advance (run, MS (2000));
  g_assert_cmpstr (log->str, ==, "0:0-20 2:0+40 2:0-5 1:1+70 ");

  g_autoptr (TactusReplay) replay = tactus_run_end (run, &score);
  TactusScore again = judge_saved (song, replay);
  g_assert_cmpuint (score.total, ==, 2);
  g_assert_cmpmem (&again, sizeof again, &score, sizeof score);
}

static void
test_broken_off_run_replays_the_same (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  TactusNote notes[200];

  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    {
      notes[i] = TACTUS_NOTE (i % 3, (gint64)i * BEAT / 8, i % 4);
      notes[i].length_ticks = notes[i].type == TACTUS_NOTE_HOLD ? BEAT / 3 : 0;
      notes[i].direction = notes[i].type == TACTUS_NOTE_FLICK ? TACTUS_DIRECTION_LEFT : 0;
    }

  g_autoptr (TactusSong) song = new_song (notes, G_N_ELEMENTS (notes));
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (TactusRun) run = tactus_run_new (log_judgement, log);
  CHART (song)->random_lanes = TRUE;
  tactus_run_set_chart (run, song, CHART (song));
  for (guint seed = 0; seed < 10; seed++)
    {
      TactusRunPlan plan = { TACTUS_RUN_HUMAN, seed % 2, seed, 0.75, MS (30), MS (2300) };
      TactusScore score;

      tactus_run_begin (run, &plan);
      for (gint64 now_us = MS (1000); now_us < MS (9000 + 37 * seed); now_us += MS (11))
        {
          TactusInput input = { sizeof input, g_rand_int_range (rand, 0, 5),
                                now_us - g_rand_int_range (rand, -9000, 60000) };
          input.lane = g_rand_int_range (rand, 0, 4);
          input.x = g_rand_double_range (rand, 0, 4);
          tactus_run_input (run, &input, 0);
          tactus_run_advance (run, now_us);
        }

      g_autoptr (TactusReplay) replay = tactus_run_end (run, &score);
      TactusScore again = judge_saved (song, replay);
      g_assert_cmpuint (score.counts[0], >, 0);
      g_assert_cmpmem (&again, sizeof again, &score, sizeof score);
    }
}

static void
mark (TactusMarks *marks, TactusNote note, int grade)
{
  tactus_marks_add (marks, &note, &(TactusJudgement){ .grade = grade },
                    tactus_rules_get_preset ("quaver"));
}

static void
test_marks (void)
{
  TactusNote mine = TACTUS_NOTE (TACTUS_NOTE_MINE, 4 * BEAT, 0);
  g_autoptr (TactusSong) song = NEW_SONG (TAP (1, 0), TAP (2, 0), TAP (3, 0), mine);
  g_autoptr (TactusMarks) marks = tactus_marks_new ();

  tactus_marks_set_chart (marks, song, CHART (song));
  mark (marks, TAP (1, 0), TACTUS_GRADE_MISS);
  mark (marks, TAP (2, 0), 2);
  mark (marks, TAP (3, 0), 1);
  mark (marks, mine, TACTUS_GRADE_MISS);
  g_assert_cmpint (tactus_marks_find_bad_spot (marks, 2 * BEAT, TRUE), ==, 4 * BEAT);
  tactus_marks_clear_mines (marks, 0, MS (5000));
  g_assert_cmpint (tactus_marks_find_bad_spot (marks, 2 * BEAT, TRUE), ==, BEAT);

  mark (marks, TAP (1, 0), 0);
  edit (&song, &TAP (2, 0), &TAP (2, 1));
  tactus_marks_set_chart (marks, song, CHART (song));
  g_assert_false (tactus_marks_have_bad_spots (marks));

  const TactusTimingPoint points[] = { TACTUS_TEMPO_POINT (0, 60),
                                       TACTUS_TEMPO_POINT (2 * BEAT, 90) };
  tactus_song_take_timing (song, tactus_timing_new (0, points, 2, NULL, NULL));
  tactus_marks_set_chart (marks, song, CHART (song));
  g_assert_nonnull (tactus_marks_lookup (marks, &TAP (1, 0)));
  g_assert_null (tactus_marks_lookup (marks, &TAP (3, 0)));
}

static void
test_spread (void)
{
  TactusHitErrors hit_errors = { 0 };

  for (int i = 0; i < 50; i++)
    {
      g_assert_false (tactus_hit_errors_have_enough_hits (&hit_errors));
      tactus_hit_errors_add (&hit_errors,
                             &(TactusJudgement){ .error_us = MS (i < 45 ? 2 * i - 30 : 400) }, 1);
      tactus_hit_errors_add (&hit_errors, &(TactusJudgement){ .part = TACTUS_JUDGED_TAIL }, 1);
      tactus_hit_errors_add (&hit_errors, &(TactusJudgement){ .grade = TACTUS_GRADE_MISS }, 1);
    }
  g_assert_true (tactus_hit_errors_have_enough_hits (&hit_errors));
  g_assert_cmpint (tactus_hit_errors_get_median_ms (&hit_errors), ==, 19);
  g_assert_cmpuint (tactus_hit_errors_count (&hit_errors, -1000, 0), ==, 15);

  for (int i = 0; i < 60; i++)
    tactus_hit_errors_add (&hit_errors, &(TactusJudgement){ .error_us = MS (-7) }, 0.5);
  g_assert_false (tactus_hit_errors_have_enough_hits (&hit_errors));
  g_assert_cmpint (tactus_hit_errors_get_median_ms (&hit_errors), ==, -7);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/play/stage-follows-edits", test_stage_follows_edits);
  g_test_add_func ("/play/stops-and-speeds", test_stops_and_speeds);
  g_test_add_func ("/play/unreachable-notes", test_unreachable_notes);
  g_test_add_func ("/play/hits-cross-the-seam-of-a-loop", test_hits_cross_the_seam_of_a_loop);
  g_test_add_func ("/play/broken-off-run-replays-the-same", test_broken_off_run_replays_the_same);
  g_test_add_func ("/play/marks", test_marks);
  g_test_add_func ("/play/spread", test_spread);
  g_test_add_func ("/play/stage-follows-speeds", test_stage_follows_speeds);
  return g_test_run ();
}
