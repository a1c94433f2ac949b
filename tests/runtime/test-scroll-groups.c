/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "runtime/allocations.h"
#include "runtime/timeline.h"

#include <math.h>

#define assert_status(call, name) g_assert_cmpstr (tactus_status_name (call), ==, name)
#define CHANGE(time_us, factor) \
  ((TactusScrollChange){ sizeof (TactusScrollChange), time_us, factor })

static TactusGame *
new_game (const TactusGameNote *notes)
{
  TactusGame *game;

  assert_ok (tactus_game_new (&(TactusGameOptions){ sizeof (TactusGameOptions), 4 }, &game));
  add_notes (game, notes, 0);
  return game;
}

static void
put_in_group (TactusGame *game, uint64_t id, uint32_t group)
{
  assert_ok (tactus_game_set_note_group (game, &id, 1, group));
  g_assert_cmpuint (tactus_game_get_note_group (game, id), ==, group);
}

static void
set_speed (TactusGame *game, uint32_t group, double factor)
{
  assert_ok (tactus_game_set_group_scroll (game, group, &CHANGE (MS (-100000), factor), 1));
}

static void
mark_visited (const TactusGameNote *note, TactusGameNoteState state, void *marks)
{
  ((char *)marks)[note->id] = 'x';
}

/* Has an x for each note that is visited, and a - for each other one. */
static char *
dup_visited (TactusGame *game, gint64 now_us, gsize n_notes)
{
  char *marks = g_strnfill (n_notes, '-');

  assert_ok (tactus_game_advance (game, now_us));
  assert_ok (tactus_game_visit_notes (game, mark_visited, marks));
  return marks;
}

static void
assert_visited (TactusGame *game, gint64 now_us, const char *expected)
{
  g_autofree char *marks = dup_visited (game, now_us, strlen (expected));

  g_assert_cmpstr (marks, ==, expected);
}

static void
test_each_group_comes_into_view_by_itself (void)
{
  TactusGame *game =
      new_game (NOTES (TAP (0, MS (10000)), TAP (1, MS (10000)), TAP (2, MS (10000))));

  set_speed (game, 1, 0.25);
  set_speed (game, 7, 2);
  put_in_group (game, 1, 1);
  put_in_group (game, 2, 7);
  assert_visited (game, MS (6000) - 1, "---");
  assert_visited (game, MS (6000), "-x-");
  g_assert_cmpfloat (tactus_game_get_group_distance (game, 0, MS (10000)), ==, 4);
  g_assert_cmpfloat (tactus_game_get_group_distance (game, 1, MS (10000)), ==, 1);
  g_assert_cmpfloat (tactus_game_get_group_distance (game, 7, MS (10000)), ==, 8);
  g_assert_cmpfloat (tactus_game_get_group_distance (game, 900, MS (10000)), ==, 4);
  assert_visited (game, MS (9000), "xx-");
  assert_visited (game, MS (9500), "xxx");
  assert_visited (game, MS (11000), "---");
  g_assert_true (tactus_game_is_over (game));
  g_assert_cmpuint (get_score (game).misses, ==, 3);
  tactus_game_free (game);
}

static void
test_main_speeds_do_not_show_other_groups (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, MS (50000)), TAP (1, MS (50000))));

  set_speed (game, 0, 0);
  assert_visited (game, 0, "xx");
  put_in_group (game, 1, 1);
  assert_visited (game, 0, "x-");
  put_in_group (game, 1, 0);
  assert_visited (game, 0, "xx");
  tactus_game_free (game);
}

static void
test_changes_during_play (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, MS (3000)), TAP (1, MS (6000)), TAP (2, MS (9000))));

  assert_ok (tactus_game_set_note_group (game, (uint64_t[]){ 0, 1, 2, 1 }, 4, 3));
  assert_visited (game, 0, "---");
  set_speed (game, 3, 0.3);
  assert_visited (game, 0, "x--");
  assert_ok (tactus_game_set_travel_time (game, MS (2000)));
  assert_visited (game, 0, "xx-");
  assert_ok (tactus_game_remove_notes (game, &(uint64_t){ 1 }, 1));
  assert_visited (game, 0, "x--");
  assert_ok (tactus_game_seek_range (game, MS (4000), MS (9000)));
  assert_visited (game, MS (4000), "---");
  assert_ok (tactus_game_seek (game, MS (4000)));
  assert_visited (game, MS (2000), "---");
  assert_visited (game, MS (2400), "--x");
  tactus_game_free (game);
}

/* At this speed, the note comes into view only after the press. */
static void
test_note_hit_before_it_is_seen_stays_judged (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, MS (1000))));

  set_speed (game, 1, 1000);
  put_in_group (game, 0, 1);
  assert_ok (tactus_game_input (game, INPUTS (PRESS (0, MS (980)))));
  assert_visited (game, MS (999.5), "-");
  put_in_group (game, 0, 0);
  assert_visited (game, MS (1000), "-");
  assert_ok (tactus_game_finish (game));
  g_assert_cmpuint (get_score (game).total, ==, 1);
  g_assert_cmpuint (get_score (game).counts[0], ==, 1);
  tactus_game_free (game);
}

#define N_RANDOM_NOTES 300
#define N_RANDOM_GROUPS 6
#define RANDOM_LENGTH_MS 30000

static void
set_random_speeds (TactusGame *game, uint32_t group, GRand *random, gboolean may_reverse)
{
  TactusScrollChange changes[20];

  for (gint64 i = 0; i < (gint64)G_N_ELEMENTS (changes); i++)
    changes[i] = CHANGE (MS (i * 1500 + g_rand_int_range (random, 0, 1500)),
                         g_rand_int_range (random, may_reverse ? -4 : 0, 12) / 4.0);
  assert_ok (tactus_game_set_group_scroll (game, group, changes, G_N_ELEMENTS (changes)));
}

/* Every note on the screen is visited. Where nothing scrolls backwards, no other note is, unless it
 * is nearly due. The bot's score does not depend on any of it, and no frame allocates. */
static void
test_random_groups (void)
{
  for (guint32 seed = 0; seed < 8; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      TactusGameNote notes[N_RANDOM_NOTES + 1] = { 0 };
      gboolean may_reverse = seed % 2 == 1;
      TactusBot *bot;

      for (gint64 i = 0; i < N_RANDOM_NOTES; i++)
        notes[i] = (TactusGameNote)TAP (i % 4, MS (i * 100));

      TactusGame *game = new_game (notes);

      for (uint32_t group = 0; group < N_RANDOM_GROUPS; group++)
        set_random_speeds (game, group, random, may_reverse && group > 0);
      for (uint64_t id = 0; id < N_RANDOM_NOTES; id++)
        put_in_group (game, id, g_rand_int_range (random, 0, N_RANDOM_GROUPS));
      assert_ok (tactus_bot_new (game, NULL, &bot));
      allocations.count = 0;
      for (gint64 now_us = MS (-2000); now_us < MS (RANDOM_LENGTH_MS + 1000); now_us += MS (173))
        {
          assert_ok (tactus_bot_advance (bot, now_us));

          g_autofree char *marks = dup_visited (game, now_us, N_RANDOM_NOTES);

          for (uint64_t id = 0; id < N_RANDOM_NOTES; id++)
            {
              double distance = tactus_game_get_group_distance (
                  game, tactus_game_get_note_group (game, id), notes[id].time_us);

              if (notes[id].time_us > now_us && distance < 0.999)
                g_assert_cmpint (marks[id], ==, 'x');
              if (!may_reverse && notes[id].time_us > now_us + MS (200) && distance > 1.001)
                g_assert_cmpint (marks[id], ==, '-');
            }
        }
      g_assert_cmpuint (allocations.count, ==, 0);
      g_assert_cmpuint (get_score (game).counts[0], ==, N_RANDOM_NOTES);
      g_assert_cmpuint (get_score (game).total, ==, N_RANDOM_NOTES);
      tactus_bot_free (bot);
      tactus_game_free (game);
    }
}

static void
test_refused_calls_change_nothing (void)
{
  TactusGame *game = new_game (NOTES (TAP (0, 0), TAP (1, 0)));
  const uint64_t ids[] = { 0, 1, 99 };
  TactusStatus status = TACTUS_STATUS_NO_MEMORY;

  assert_status (tactus_game_set_note_group (game, ids, 3, 1), "unknown-id");
  assert_status (tactus_game_set_note_group (game, NULL, 1, 1), "bad-argument");
  assert_status (tactus_game_set_note_group (NULL, ids, 1, 1), "bad-argument");
  assert_status (tactus_game_set_note_group (game, ids, 1, TACTUS_MAX_GAME_GROUP + 1),
                 "bad-argument");
  assert_status (tactus_game_set_group_scroll (game, TACTUS_MAX_GAME_GROUP + 1, NULL, 0),
                 "bad-argument");
  assert_status (tactus_game_set_group_scroll (game, 1, &CHANGE (0, NAN), 1), "bad-argument");
  assert_status (tactus_game_replace_group_scroll (game, 1, 0, 5, &CHANGE (5, 2), 1),
                 "bad-argument");
  assert_status (tactus_game_replace_group_scroll (game, 0, 5, 0, NULL, 0), "bad-argument");
  assert_status (tactus_game_replay_input (game, NULL), "bad-argument");
  g_assert_cmpuint (tactus_game_get_note_group (NULL, 0), ==, 0);
  for (size_t failing = 1; status == TACTUS_STATUS_NO_MEMORY; failing++)
    {
      g_assert_cmpuint (tactus_game_get_note_group (game, 0), ==, 0);
      allocations = (Allocations){ 0, failing };
      status = tactus_game_set_note_group (game, ids, 2, 50);
    }
  allocations.failing = 0;
  g_assert_cmpuint (tactus_game_get_note_group (game, 1), ==, 50);
  tactus_game_free (game);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/groups/each-comes-into-view-by-itself",
                   test_each_group_comes_into_view_by_itself);
  g_test_add_func ("/groups/main-speeds-do-not-show-others",
                   test_main_speeds_do_not_show_other_groups);
  g_test_add_func ("/groups/changes-during-play", test_changes_during_play);
  g_test_add_func ("/groups/hit-before-seen", test_note_hit_before_it_is_seen_stays_judged);
  g_test_add_func ("/groups/random", test_random_groups);
  g_test_add_func ("/groups/refused-calls", test_refused_calls_change_nothing);
  return g_test_run ();
}
