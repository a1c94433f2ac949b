/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "runtime/timeline.h"

typedef struct
{
  TactusGame *game;
  GString *text;
} Log;

static void
describe (GString *text, const Expected *judgement)
{
  static const char *const parts[] = { "head", "point", "tail", "mine" };

  g_string_append_printf (text, "%d %s %s", judgement->note, parts[judgement->part],
                          judgement->grade);
  if (judgement->timed)
    g_string_append_printf (text, " %+.3f", (double)judgement->error_us / 1000);
  g_string_append (text, "; ");
}

static void
on_judgement (const TactusJudgement *judgement, void *user_data)
{
  Log *log = user_data;
  const TactusGrade *grades = tactus_game_get_rules (log->game)->grades;

  describe (log->text,
            &(Expected){
                judgement->grade == TACTUS_GRADE_MISS ? "miss" : grades[judgement->grade].name,
                judgement->part, (int)judgement->note->id, judgement->timed, judgement->error_us });
}

void
add_notes (TactusGame *game, const TactusGameNote *notes, guint64 first_id)
{
  g_autoptr (GArray) numbered = g_array_new (FALSE, FALSE, sizeof *notes);

  for (; notes->size != 0; notes++)
    {
      TactusGameNote note = *notes;
      note.id = first_id++;
      g_array_append_val (numbered, note);
    }
  assert_ok (tactus_game_add_notes (game, (TactusGameNote *)numbered->data, numbered->len));
}

TactusScore
get_score (const TactusGame *game)
{
  TactusScore score = { sizeof score };

  assert_ok (tactus_game_get_score (game, &score));
  return score;
}

static TactusScore
play_once (Setup setup, const TactusGameNote *notes, const TactusInput *inputs, gint64 frame_us,
           const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  Log log = { NULL, text };
  TactusGameOptions options = {
    sizeof options,
    .lanes = 4,
    .rules = setup.preset != NULL ? tactus_rules_get_preset (setup.preset) : setup.rules,
    .mirror = setup.mirror,
    .on_judgement = on_judgement,
    .user_data = &log,
  };

  assert_ok (tactus_game_new (&options, &log.game));
  add_notes (log.game, notes, 0);
  if (setup.rate != 0)
    assert_ok (tactus_game_set_rate (log.game, setup.rate));
  if (setup.start_us != 0)
    assert_ok (tactus_game_seek (log.game, setup.start_us));
  for (gint64 now_us = 0; inputs->size != 0; inputs++)
    {
      for (; now_us <= inputs->time_us; now_us += frame_us)
        assert_ok (tactus_game_advance (log.game, now_us));
      assert_ok (tactus_game_input (log.game, inputs));
    }
  assert_ok (tactus_game_finish (log.game));
  g_assert_true (tactus_game_is_over (log.game));
  g_assert_cmpstr (text->str, ==, expected);

  TactusScore score = get_score (log.game);
  tactus_game_free (log.game);
  return score;
}

TactusScore
play_with (Setup setup, const TactusGameNote *notes, const TactusInput *inputs,
           const Expected *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (; expected->grade != NULL; expected++)
    describe (text, expected);
  play_once (setup, notes, inputs, MS (10), text->str);
  return play_once (setup, notes, inputs, MS (1000000), text->str);
}
