/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "runtime/allocations.h"
#include "runtime/timeline.h"

#include <math.h>

#define assert_status(call, name) g_assert_cmpstr (tactus_status_name (call), ==, name)
#define assert_refused(call) assert_status (call, "bad-argument")

static TactusGame *
new_game (const TactusGameNote *notes)
{
  TactusGame *game;

  assert_ok (tactus_game_new (&(TactusGameOptions){ sizeof (TactusGameOptions), 4 }, &game));
  add_notes (game, notes, 0);
  return game;
}

static void
note_state (const TactusGameNote *note, TactusGameNoteState state, void *states)
{
  ((char *)states)[note->id] = "whld"[state];
}

/* One letter an id: waiting, held, loose, dropped, or - where it is not active. */
static void
assert_active (TactusGame *game, gint64 now_us, const char *expected)
{
  g_autofree char *states = g_strnfill (strlen (expected), '-');

  assert_ok (tactus_game_advance (game, now_us));
  assert_ok (tactus_game_visit_notes (game, note_state, states));
  g_assert_cmpstr (states, ==, expected);
}

static void
test_activation (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, MS (2000)), HOLD (1, MS (2500), MS (4000))));

  assert_active (game, MS (1000) - 1, "--");
  assert_active (game, MS (1000), "w-");
  g_assert_cmpfloat (tactus_game_get_distance (game, MS (2000)), ==, 1);
  assert_ok (tactus_game_set_travel_time (game, MS (2000)));
  assert_active (game, MS (1000), "ww");
  g_assert_cmpfloat (tactus_game_get_distance (game, MS (2000)), ==, 0.5);
  assert_active (game, MS (3000), "-d");
  g_assert_false (tactus_game_is_over (game));
  assert_active (game, MS (4001), "--");
  g_assert_true (tactus_game_is_over (game));
  tactus_game_free (game);
}

static void
test_stops_and_speeds (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, MS (5000)), TAP (0, MS (5300))));
  const TactusScrollChange changes[] = { { sizeof *changes, MS (2000), 0 },
                                         { sizeof *changes, MS (4900), 4 },
                                         { sizeof *changes, MS (6000), -1 } };

  assert_ok (tactus_game_set_scroll (game, changes, G_N_ELEMENTS (changes)));
  assert_active (game, MS (1399), "--");
  assert_active (game, MS (1400), "w-");
  assert_active (game, MS (4000), "w-");
  g_assert_cmpfloat (tactus_game_get_distance (game, MS (5000)), ==, 0.4);
  g_assert_cmpfloat (tactus_game_get_distance (game, MS (7000)), ==, 3.4);
  assert_active (game, MS (5050), "ww");
  tactus_game_free (game);
}

static void
test_seek (void)
{
  TactusGame *game = new_game (NOTES (HOLD (0, 0, MS (100000)), TAP (1, MS (1000)),
                                      TAP (1, MS (50000)), TAP (1, MS (50500))));

  assert_ok (tactus_game_seek (game, MS (50000)));
  assert_active (game, MS (50000), "l-ww");
  assert_ok (tactus_game_seek_range (game, MS (50000), MS (50500)));
  assert_active (game, MS (50000), "l-w-");
  assert_ok (tactus_game_seek (game, 0));
  assert_active (game, 0, "ww--");
  g_assert_cmpuint (get_score (game).total, ==, 0);
  tactus_game_free (game);
}

static void
test_range_cuts_long_notes (void)
{
  TactusGame *game = new_game (NOTES (HOLD (0, 0, MS (1000)), HOLD (1, 0, MS (1000) + 1)));

  assert_ok (tactus_game_seek_range (game, 0, MS (1000)));
  tactus_game_finish (game);
  g_assert_cmpuint (get_score (game).misses, ==, 3);
  tactus_game_free (game);
}

static void
test_edits_during_play (void)
{
  TactusGame *game =
      new_game (NOTES (TAP (0, MS (1000)), HOLD (1, MS (1000), MS (3000)), TAP (2, MS (1500))));

  tactus_game_input (game, INPUTS (PRESS (0, MS (1000))));
  tactus_game_input (game, INPUTS (PRESS (1, MS (1000))));
  assert_active (game, MS (1200), "-hw");

  /* The key that held a hold goes on with the longer one that replaces it. */
  assert_ok (tactus_game_remove_notes (game, (uint64_t[]){ 0, 1, 2, 2 }, 4));
  add_notes (game, NOTES (TAP (3, MS (500)), HOLD (1, MS (1000), MS (4000)), TAP (3, MS (1300))),
             3);
  assert_active (game, MS (1200), "----hw");
  tactus_game_input (game, INPUTS (PRESS (3, MS (1300))));
  tactus_game_input (game, INPUTS (RELEASE (1, MS (4000))));
  tactus_game_finish (game);
  g_assert_cmpuint (get_score (game).total, ==, 4);
  g_assert_cmpuint (get_score (game).counts[0], ==, 4);
  tactus_game_free (game);
}

static void
test_late_input (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, MS (1000)), TAP (0, MS (2000))));

  assert_ok (tactus_game_set_input_grace (game, MS (200)));
  tactus_game_advance (game, MS (1200));
  tactus_game_input (game, INPUTS (DOWN (0, MS (1000), 0.5)));
  g_assert_cmpuint (get_score (game).counts[0], ==, 1);
  tactus_game_advance (game, MS (2250));
  tactus_game_input (game, INPUTS (DOWN (1, MS (2000), 0.5)));
  g_assert_cmpuint (get_score (game).counts[1], ==, 1);
  tactus_game_free (game);
}

static void
test_rate_changes_in_play (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, MS (1000)), TAP (1, MS (1020)), TAP (2, MS (1500))));

  assert_active (game, MS (1070), "www");
  assert_ok (tactus_game_set_rate (game, 0.5));
  assert_active (game, MS (1071), "-ww");
  tactus_game_free (game);
}

static void
on_skip (const TactusGameNote *note, void *skipped)
{
  g_string_append_printf (skipped, "%d ", (int)note->id);
}

static void
assert_skips (guint fingers, const TactusGameNote *notes, const char *expected, guint misses)
{
  g_autoptr (GString) skipped = g_string_new (NULL);
  TactusGame *game = new_game (notes);
  TactusBotOptions options = { sizeof options, fingers, on_skip, skipped };
  TactusBot *bot;

  assert_ok (tactus_bot_new (game, &options, &bot));
  assert_ok (tactus_bot_advance (bot, TACTUS_MAX_TIME_US));
  tactus_game_finish (game);
  g_assert_cmpstr (skipped->str, ==, expected);
  g_assert_cmpuint (get_score (game).misses, ==, misses);
  g_assert_cmpuint (get_score (game).counts[0], ==, get_score (game).total - misses);
  tactus_bot_free (bot);
  tactus_game_free (game);
}

static void
test_bot_finger_limit (void)
{
  const TactusGameNote *chord =
      NOTES (TAP (0, MS (1000)), FLICK (1, MS (1000), UP), TAP (2, MS (1000)));

  assert_skips (3, chord, "", 0);
  assert_skips (2, chord, "2 ", 1);
  assert_skips (1, chord, "1 2 ", 2);
  assert_skips (1,
                NOTES (HOLD (0, MS (1000), MS (2000)), TAP (1, MS (1500)), TAP (2, MS (2000)),
                       TAP (3, MS (2010))),
                "1 ", 1);
  /* Beside a slide's end, a careless lift would end it early. */
  assert_skips (2, NOTES (SLIDE (0, MS (1000), VIA (1, MS (2000))), TAP (2, MS (1800))), "", 0);
}

static void
test_bot_follows_seeks_and_edits (void)
{
  TactusGame *game = new_game (NOTES (HOLD (0, MS (1000), MS (3000)),
                                      SLIDE (1, MS (1000), VIA (3, MS (2500)), VIA (1, MS (3000))),
                                      TAP (2, MS (4000))));
  TactusBot *bot;

  assert_ok (tactus_bot_new (game, NULL, &bot));
  for (int lap = 0; lap < 2; lap++)
    {
      tactus_game_seek (game, MS (2000));
      tactus_bot_advance (bot, MS (2600));
      assert_active (game, MS (2600), "hh-");
    }
  assert_ok (tactus_game_remove_notes (game, (uint64_t[]){ 0, 2 }, 2));
  add_notes (game, NOTES (HOLD (0, MS (1000), MS (3500)), TAP (3, MS (2700))), 3);
  tactus_bot_advance (bot, MS (5000));
  tactus_game_finish (game);
  g_assert_cmpuint (get_score (game).total, ==, 5);
  g_assert_cmpuint (get_score (game).counts[0], ==, 5);
  tactus_bot_free (bot);
  tactus_game_free (game);
}

static void
test_steady_play_allocates_nothing (void)
{
  TactusGameNote notes[1501] = { 0 };

  /* The densest stretch comes last. */
  for (int i = 0; i < 1500; i++)
    notes[i] = (TactusGameNote)HOLD (i % 4, MS (20) * i - MS (i) * i / 160, 0);
  for (int i = 0; i < 1500; i++)
    notes[i].end_us = notes[i].time_us + MS (2);

  TactusGame *game = new_game (notes);
  TactusBot *bot;
  assert_ok (tactus_bot_new (game, NULL, &bot));
  allocations.count = 0;
  for (gint64 now_us = MS (-2000); !tactus_game_is_over (game); now_us += MS (16))
    {
      assert_ok (tactus_bot_advance (bot, now_us));
      assert_ok (tactus_game_advance (game, now_us));
    }
  assert_ok (tactus_game_seek (game, MS (10000)));
  g_assert_cmpuint (allocations.count, ==, 0);
  g_assert_cmpuint (get_score (game).max_combo, ==, 3000);
  tactus_bot_free (bot);
  tactus_game_free (game);
}

/* Whichever allocation fails, the call says so or the game plays on whole, and nothing leaks. */
static void
test_out_of_memory (void)
{
  TactusGameNote notes[40];

  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    notes[i] = (TactusGameNote)NOTE (TAP, (int)i % 4, MS (10) * i, .id = i);
  for (size_t failing = 1; failing == 1 || allocations.count >= failing - 1; failing++)
    {
      TactusGame *game = NULL;
      TactusBot *bot = NULL;

      allocations = (Allocations){ 0, failing };
      TactusStatus status =
          tactus_game_new (&(TactusGameOptions){ sizeof (TactusGameOptions), 4 }, &game);
      if (status == TACTUS_STATUS_OK)
        status = tactus_game_add_notes (game, notes, G_N_ELEMENTS (notes));
      if (status == TACTUS_STATUS_OK)
        status = tactus_bot_new (game, &(TactusBotOptions){ sizeof (TactusBotOptions), 2 }, &bot);
      if (status == TACTUS_STATUS_OK)
        {
          assert_ok (tactus_game_advance (game, -1));
          assert_ok (tactus_bot_advance (bot, MS (1000)));
          g_assert_cmpuint (get_score (game).counts[0], ==, G_N_ELEMENTS (notes));
        }
      else
        assert_status (status, "no-memory");
      tactus_bot_free (bot);
      tactus_game_free (game);
    }
  allocations.failing = 0;
}

static void
test_bad_notes (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, MS (1000))));
  const TactusGameNote *bad =
      NOTES (TAP (4, 0), TAP (-1, 0), TAP (0, INT64_MAX), NOTE (TAP, 3, 0, .width = 2),
             NOTE (TAP, 1, 0, .width = INT32_MAX), HOLD (0, 10, 9), NOTE (SLIDE, 0, 0),
             NOTE (SLIDE, 0, 0, .n_path = 1), SLIDE (0, 10, VIA (1, 9)), SLIDE (0, 0, VIA (4, 9)),
             NOTE (FLICK, 0, 0, .direction = 9), { sizeof (TactusGameNote), 7 });

  for (; bad->size != 0; bad++)
    {
      TactusGameNote pair[] = { NOTE (TAP, 1, MS (1000), .id = 1), *bad };
      pair[1].id = 2;
      assert_refused (tactus_game_add_notes (game, pair, 2));
    }
  assert_refused (tactus_game_add_notes (game, NULL, 1));
  assert_refused (tactus_game_add_notes (game, &(TactusGameNote){ 8 }, 1));
  assert_status (tactus_game_add_notes (game, NOTES (TAP (1, 0)), 1), "duplicate-id");
  assert_status (tactus_game_remove_notes (game, (uint64_t[]){ 0, 1 }, 2), "unknown-id");
  assert_active (game, MS (500), "w--");
  tactus_game_free (game);
}

static void
test_bad_arguments (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, MS (1000)))), *other = NULL;
  TactusGameOptions options = { sizeof options, 33 };
  const TactusScrollChange unsorted[] = { { sizeof *unsorted, 1, 1 }, { sizeof *unsorted, 0, 1 } };

  assert_refused (tactus_game_new (&options, &other));
  options = (TactusGameOptions){ sizeof options, 4, &(TactusRules){ sizeof (TactusRules) } };
  assert_refused (tactus_game_new (&options, &other));
  g_assert_null (other);
  for (const TactusInput *input =
           INPUTS (PRESS (4, 0), PRESS (-1, 0), PRESS (0, INT64_MIN), DOWN (0, 0, NAN),
                   MOVE (0, 0, 0, INFINITY), { sizeof (TactusInput), 9 }, { 4 });
       input->size != 0; input++)
    assert_refused (tactus_game_input (game, input));
  assert_refused (tactus_game_set_rate (game, NAN));
  assert_refused (tactus_game_set_travel_time (game, 0));
  assert_refused (tactus_game_set_input_grace (game, -1));
  assert_refused (tactus_game_set_scroll (game, unsorted, 2));
  assert_refused (tactus_game_seek_range (game, 1, 0));
  assert_refused (tactus_game_advance (game, INT64_MAX));
  assert_refused (tactus_game_get_score (game, &(TactusScore){ 0 }));
  assert_refused (tactus_tracker_set_areas (tactus_game_get_tracker (game), NULL, 0));
  tactus_tracker_free (tactus_game_get_tracker (game));
  assert_ok (tactus_game_input (game, INPUTS (DOWN (0, -TACTUS_MAX_TIME_US, -1e300))));
  assert_ok (tactus_game_input (game, INPUTS (MOVE (0, TACTUS_MAX_TIME_US, 1e300, 1e300))));
  tactus_game_free (game);
}

static void
test_null (void)
{
  const TactusStatus statuses[] = {
    tactus_clock_new (NULL),
    tactus_clock_seek (NULL, 0, 1),
    tactus_clock_report (NULL, 0, 0),
    tactus_tracker_new (NULL, NULL, NULL),
    tactus_tracker_set_areas (NULL, NULL, 0),
    tactus_tracker_input (NULL, NULL),
    tactus_tracker_step (NULL, 0),
    tactus_tracker_release_all (NULL, 0),
    tactus_virtual_touch_new (NULL, 0, NULL),
    tactus_virtual_touch_down (NULL, 0, 0),
    tactus_virtual_touch_move (NULL, 0, 0, 1, TACTUS_MOVE_FOLLOW),
    tactus_virtual_touch_lift (NULL),
    tactus_virtual_touch_tap (NULL, 0, 0),
    tactus_virtual_touch_update (NULL, 0, 0),
    tactus_game_new (NULL, NULL),
    tactus_game_add_notes (NULL, NULL, 0),
    tactus_game_remove_notes (NULL, NULL, 0),
    tactus_game_set_scroll (NULL, NULL, 0),
    tactus_game_set_travel_time (NULL, 1),
    tactus_game_set_rate (NULL, 1),
    tactus_game_set_input_grace (NULL, 0),
    tactus_game_seek (NULL, 0),
    tactus_game_advance (NULL, 0),
    tactus_game_finish (NULL),
    tactus_game_input (NULL, NULL),
    tactus_game_visit_notes (NULL, note_state, NULL),
    tactus_game_get_score (NULL, NULL),
    tactus_game_reset_score (NULL),
    tactus_bot_new (NULL, NULL, NULL),
    tactus_bot_advance (NULL, 0),
  };

  for (guint i = 0; i < G_N_ELEMENTS (statuses); i++)
    assert_refused (statuses[i]);
  g_assert_true (tactus_clock_read (NULL, 0) == 0 && tactus_clock_convert (NULL, 0) == 0
                 && !tactus_tracker_is_down (NULL, 0) && !tactus_game_is_over (NULL)
                 && tactus_game_get_distance (NULL, 0) == 0 && !tactus_game_get_rules (NULL)
                 && !tactus_rules_get_preset (NULL));
}

static void
meddle (const TactusJudgement *judgement, void *user_data)
{
  TactusGame *game = *(TactusGame **)user_data;

  assert_status (tactus_game_remove_notes (game, &judgement->note->id, 1), "busy");
  assert_status (tactus_game_seek (game, 0), "busy");
  assert_status (tactus_game_input (game, INPUTS (PRESS (0, 0))), "busy");
}

static void
test_calls_from_a_callback (void)
{
  TactusGame *game;
  TactusGameOptions options = { sizeof options, 4, .on_judgement = meddle, .user_data = &game };

  assert_ok (tactus_game_new (&options, &game));
  add_notes (game, NOTES (TAP (0, 0), TAP (1, 0)), 0);
  assert_ok (tactus_game_input (game, INPUTS (PRESS (1, 0))));
  assert_ok (tactus_game_finish (game));
  g_assert_cmpuint (get_score (game).total, ==, 2);
  tactus_game_free (game);
}

static void
test_structs_of_a_newer_header (void)
{
  struct
  {
    TactusGameNote note;
    double added_later;
  } notes[] = { { NOTE (TAP, 0, 0, .id = 1) }, { NOTE (TAP, 1, 0, .id = 2) } };
  TactusGame *game = new_game (NOTES (NOTHING));

  notes[0].note.size = sizeof *notes;
  assert_ok (tactus_game_add_notes (game, &notes[0].note, 2));
  assert_active (game, 0, "-ww");
  tactus_game_free (game);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/game/activation", test_activation);
  g_test_add_func ("/game/stops-and-speeds", test_stops_and_speeds);
  g_test_add_func ("/game/seek", test_seek);
  g_test_add_func ("/game/range-cuts-long-notes", test_range_cuts_long_notes);
  g_test_add_func ("/game/edits-during-play", test_edits_during_play);
  g_test_add_func ("/game/late-input", test_late_input);
  g_test_add_func ("/game/rate-changes-in-play", test_rate_changes_in_play);
  g_test_add_func ("/game/bot-finger-limit", test_bot_finger_limit);
  g_test_add_func ("/game/bot-follows-seeks-and-edits", test_bot_follows_seeks_and_edits);
  g_test_add_func ("/game/steady-play-allocates-nothing", test_steady_play_allocates_nothing);
  g_test_add_func ("/game/out-of-memory", test_out_of_memory);
  g_test_add_func ("/game/bad-notes", test_bad_notes);
  g_test_add_func ("/game/bad-arguments", test_bad_arguments);
  g_test_add_func ("/game/null", test_null);
  g_test_add_func ("/game/calls-from-a-callback", test_calls_from_a_callback);
  g_test_add_func ("/game/structs-of-a-newer-header", test_structs_of_a_newer_header);
  return g_test_run ();
}
