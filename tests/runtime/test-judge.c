/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "runtime/timeline.h"

static void
test_window_edges (void)
{
  static const struct
  {
    gint64 error_us;
    const char *grade;
  } edges[] = { { 0, "perfect" },   { 40000, "perfect" }, { 40001, "great" },
                { 80000, "great" }, { 80001, "good" },    { 120000, "good" } };

  for (int side = -1; side <= 1; side += 2)
    {
      for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
        play (NOTES (TAP (1, MS (1000))), INPUTS (PRESS (1, MS (1000) + side * edges[i].error_us)),
              EXPECT ({ edges[i].grade, BY (side * edges[i].error_us) }));
      play (NOTES (TAP (1, MS (1000))), INPUTS (PRESS (1, MS (1000) + side * 120001)),
            EXPECT (HEAD (miss)));
    }
}

static void
test_windows_are_real_time (void)
{
  play_with ((Setup){ .rate = 0.5 },
             NOTES (TAP (0, MS (1000)), TAP (0, MS (2000)), TAP (0, MS (3000))),
             INPUTS (STRIKE (0, MS (1020)), STRIKE (0, MS (2060)), STRIKE (0, MS (3061))),
             EXPECT (HEAD (perfect, BY (MS (40))), HEAD (good, OF (1), BY (MS (120))),
                     HEAD (miss, OF (2))));
}

static void
test_chord (void)
{
  TactusScore score =
      play (NOTES (TAP (0, MS (1000)), TAP (1, MS (1000)), TAP (2, MS (1000)), TAP (3, MS (1000))),
            INPUTS (PRESS (2, MS (950)), DOWN (7, MS (1000), 0.5), PRESS (3, MS (1100))),
            EXPECT (HEAD (great, OF (2), BY (MS (-50))), HEAD (perfect, BY (0)),
                    HEAD (good, OF (3), BY (MS (100))), HEAD (miss, OF (1))));

  g_assert_cmpuint (score.total, ==, 4);
  g_assert_cmpuint (score.max_combo, ==, 3);
  g_assert_cmpuint (score.combo, ==, 0);
  g_assert_cmpfloat_with_epsilon (score.accuracy, (1 + 0.7 + 0.4) / 4, 1e-12);
}

static void
test_fast_repeats (void)
{
  /* The earliest note is taken, even by a press exactly on the next. */
  play (
      NOTES (TAP (0, MS (1000)), TAP (0, MS (1060)), TAP (0, MS (1120))),
      INPUTS (STRIKE (0, MS (1060)), STRIKE (0, MS (1120))),
      EXPECT (HEAD (great, BY (MS (60))), HEAD (great, OF (1), BY (MS (60))), HEAD (miss, OF (2))));
  /* A key that repeats has not been pressed again. */
  play (NOTES (TAP (0, MS (1000)), TAP (0, MS (1060))),
        INPUTS (PRESS (0, MS (1000)), PRESS (0, MS (1060))),
        EXPECT (HEAD (perfect, BY (0)), HEAD (miss, OF (1))));
}

static void
test_lanes (void)
{
  play (NOTES (NOTE (TAP, 1, MS (1000), .width = 2), NOTE (TAP, 1, MS (2000), .width = 2)),
        INPUTS (STRIKE (2, MS (1000)), STRIKE (1, MS (1000)), STRIKE (0, MS (2000)),
                DOWN (0, MS (2000), 3)),
        EXPECT (HEAD (perfect, BY (0)), HEAD (miss, OF (1))));
  play (NOTES (TAP (0, MS (1000)), TAP (1, MS (1000))), INPUTS (DOWN (0, MS (1000), 1)),
        EXPECT (HEAD (perfect, OF (1), BY (0)), HEAD (miss)));
  play_with ((Setup){ .mirror = TRUE }, NOTES (FLICK (0, MS (1000), LEFT)),
             INPUTS (DOWN (0, MS (990), 3.5), MOVE (0, MS (1000), 4, 0)),
             EXPECT (HEAD (perfect, BY (0))));
}

static void
test_hold (void)
{
  const TactusGameNote *hold = NOTES (HOLD (0, MS (1000), MS (2000)));

  play (hold, INPUTS (PRESS (0, MS (1010)), RELEASE (0, MS (2060))),
        EXPECT (HEAD (perfect, BY (MS (10))), TAIL (perfect, BY (MS (60)))));
  play (hold, INPUTS (PRESS (0, MS (1000)), RELEASE (0, MS (1820))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (good, BY (MS (-180)))));
  play (hold,
        INPUTS (PRESS (0, MS (1000)), RELEASE (0, MS (1820) - 1), PRESS (0, MS (1900)),
                RELEASE (0, MS (2000))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (miss)));
  play (hold, INPUTS (PRESS (0, MS (1000)), RELEASE (0, MS (2180))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (good, BY (MS (180)))));
  play (hold, INPUTS (PRESS (0, MS (1000)), RELEASE (0, MS (2180) + 1)),
        EXPECT (HEAD (perfect, BY (0)), TAIL (good)));
  play (hold, INPUTS (PRESS (0, MS (1500)), RELEASE (0, MS (2000))),
        EXPECT (HEAD (miss), TAIL (miss)));
}

static void
test_hold_belongs_to_its_finger (void)
{
  const TactusGameNote *hold = NOTES (HOLD (1, MS (1000), MS (2000)));

  play (hold,
        INPUTS (DOWN (0, MS (1000), 1.5), DOWN (1, MS (1200), 1.5), UP (0, MS (1400)),
                UP (1, MS (2000))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (miss)));
  play (hold,
        INPUTS (DOWN (0, MS (1000), 1.5), MOVE (0, MS (1200), 2.5, 0), MOVE (0, MS (1400), 0.5, 0),
                UP (0, MS (2000))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (perfect, BY (0))));
  play (hold,
        INPUTS (DOWN (0, MS (1000), 1.5), MOVE (0, MS (1200), 2.51, 0), MOVE (0, MS (1300), 1.5, 0),
                UP (0, MS (2000))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (miss)));
}

static void
test_slide_points (void)
{
  const TactusGameNote *slide =
      NOTES (SLIDE (0, MS (1000), VIA (2, MS (1500)), VIA (0, MS (2000))));
  const gint64 touches_us[] = { MS (1380) - 1, MS (1380), MS (1500), MS (1620), MS (1620) + 1 };

  for (guint i = 0; i < G_N_ELEMENTS (touches_us); i++)
    play (slide, INPUTS (PRESS (0, MS (1000)), STRIKE (2, touches_us[i]), RELEASE (0, MS (2000))),
          EXPECT (HEAD (perfect, BY (0)), { i % 4 == 0 ? "miss" : "perfect", TACTUS_JUDGED_POINT },
                  TAIL (perfect, BY (0))));

  /* A finger has half a lane of slack, and stays where it was last reported. */
  play (slide, INPUTS (DOWN (0, MS (1000), 0.5), MOVE (0, MS (1100), 1.5, 0), UP (0, MS (1900))),
        EXPECT (HEAD (perfect, BY (0)), POINT (perfect), TAIL (great, BY (MS (-100)))));
  play (
      slide,
      INPUTS (DOWN (0, MS (1000), 0.5), MOVE (0, MS (1400), 1.49, 0), MOVE (0, MS (1500), 3.51, 0)),
      EXPECT (HEAD (perfect, BY (0)), POINT (miss), TAIL (miss)));
  play (slide, INPUTS (PRESS (2, MS (1400)), PRESS (0, MS (1900))),
        EXPECT (HEAD (miss), POINT (miss), TAIL (miss)));
}

static void
test_slide_tail (void)
{
  const TactusGameNote *slide = NOTES (SLIDE (0, MS (1000), VIA (3, MS (2000))));

  play (slide, INPUTS (STRIKE (0, MS (1000)), PRESS (3, MS (1900))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (good)));
  play (slide, INPUTS (PRESS (0, MS (1000)), STRIKE (3, MS (1819)), RELEASE (0, MS (2000))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (miss)));
  /* One release ends one note. */
  play (NOTES (SLIDE (0, MS (1000), VIA (1, MS (2000))), SLIDE (3, MS (1000), VIA (1, MS (2000)))),
        INPUTS (STRIKE (0, MS (1000)), STRIKE (3, MS (1000)), STRIKE (1, MS (2000))),
        EXPECT (HEAD (perfect, BY (0)), HEAD (perfect, OF (1), BY (0)), TAIL (perfect, BY (0)),
                TAIL (miss, OF (1))));
  play (NOTES (SLIDE (0, MS (1000), VIA (1, MS (2000))), HOLD (1, MS (1500), MS (2000))),
        INPUTS (STRIKE (0, MS (1000)), PRESS (1, MS (1500)), RELEASE (1, MS (2000))),
        EXPECT (HEAD (perfect, BY (0)), HEAD (perfect, OF (1), BY (0)),
                TAIL (perfect, OF (1), BY (0)), TAIL (miss)));
}

static void
test_fingers_crossing (void)
{
  play (NOTES (SLIDE (0, MS (1000), VIA (2, MS (1500)), VIA (3, MS (2000))),
               SLIDE (3, MS (1000), VIA (1, MS (1500)), VIA (0, MS (2000)))),
        INPUTS (DOWN (0, MS (1000), 0.5), DOWN (1, MS (1005), 3.5), MOVE (0, MS (1400), 2, 0),
                MOVE (1, MS (1400), 2, 0), MOVE (0, MS (1900), 3.5, 0), MOVE (1, MS (1900), 0.5, 0),
                UP (1, MS (1990)), UP (0, MS (2070))),
        EXPECT (HEAD (perfect, BY (0)), HEAD (perfect, OF (1), BY (MS (5))), POINT (perfect),
                POINT (perfect, OF (1)), TAIL (perfect, OF (1), BY (MS (-10))),
                TAIL (great, BY (MS (70)))));
}

static void
test_flick (void)
{
  const TactusGameNote *flick = NOTES (FLICK (1, MS (1000), UP));

  play (flick,
        INPUTS (DOWN (0, MS (950), 1.5), MOVE (0, MS (1000), 1.5, 0.49),
                MOVE (0, MS (1045), 1.5, 0.5)),
        EXPECT (HEAD (great, BY (MS (45)))));
  play (flick, INPUTS (PRESS (1, MS (990))), EXPECT (HEAD (perfect, BY (MS (-10)))));
  /* Too slow: never half a lane in 100 ms. */
  play (
      flick,
      INPUTS (DOWN (0, MS (900), 1.5), MOVE (0, MS (950), 1.5, 0.3), MOVE (0, MS (1050), 1.5, 0.7)),
      EXPECT (HEAD (miss)));
  /* A finger that was down before the window did not take the note. */
  play (flick, INPUTS (DOWN (0, MS (800), 1.5), MOVE (0, MS (1000), 1.5, 1)), EXPECT (HEAD (miss)));
  play (NOTES (FLICK (1, MS (1000), ANY)),
        INPUTS (DOWN (0, MS (990), 1.5), MOVE (0, MS (1000), 1, 0)),
        EXPECT (HEAD (perfect, BY (0))));
}

static void
test_flick_stays_open (void)
{
  const TactusGameNote *flick = NOTES (FLICK (1, MS (1000), UP));

  play (
      flick,
      INPUTS (DOWN (0, MS (900), 1.5), MOVE (0, MS (910), 2.5, 0.9), MOVE (0, MS (1020), 2.5, 1.5)),
      EXPECT (HEAD (perfect, BY (MS (20)))));
  play (flick,
        INPUTS (DOWN (0, MS (900), 1.5), UP (0, MS (950)), DOWN (1, MS (1000), 1.5),
                MOVE (1, MS (1010), 1.5, 1)),
        EXPECT (HEAD (perfect, BY (MS (10)))));
  /* While one finger is on it, the next goes to the next note. */
  play (NOTES (FLICK (1, MS (1000), UP), TAP (1, MS (1030))),
        INPUTS (DOWN (0, MS (1000), 1.5), DOWN (1, MS (1030), 1.5), MOVE (0, MS (1035), 1.5, 1)),
        EXPECT (HEAD (perfect, OF (1), BY (0)), HEAD (perfect, BY (MS (35)))));
}

static void
test_flick_at_the_end (void)
{
  const TactusGameNote *hold =
      NOTES (NOTE (HOLD, 1, MS (1000), .end_us = MS (2000), .direction = TACTUS_DIRECTION_RIGHT));
  const TactusGameNote *slide = NOTES (
      NOTE (SLIDE, 0, MS (1000), .direction = TACTUS_DIRECTION_ANY, PATH (VIA (3, MS (2000)))));

  play (hold, INPUTS (DOWN (0, MS (1000), 1.5), MOVE (0, MS (2010), 3.5, 0)),
        EXPECT (HEAD (perfect, BY (0)), TAIL (perfect, BY (MS (10)))));
  play (hold, INPUTS (DOWN (0, MS (1000), 1.5), UP (0, MS (2000))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (miss)));
  play (hold, INPUTS (PRESS (1, MS (1000)), RELEASE (1, MS (2000))),
        EXPECT (HEAD (perfect, BY (0)), TAIL (perfect, BY (0))));
  /* Arriving along the path is not the flick. */
  play (slide,
        INPUTS (DOWN (0, MS (1000), 0.5), MOVE (0, MS (1880), 3.5, 0), MOVE (0, MS (2000), 3.5, 1)),
        EXPECT (HEAD (perfect, BY (0)), TAIL (perfect, BY (0))));
}

static void
test_mine (void)
{
  const TactusGameNote *notes = NOTES (TAP (0, MS (500)), MINE (1, MS (1000)), TAP (0, MS (1500)));
  TactusScore score =
      play (notes, INPUTS (STRIKE (0, MS (500)), PRESS (1, MS (1000)), STRIKE (0, MS (1500))),
            EXPECT (HEAD (perfect, BY (0)), BLAST (OF (1)), HEAD (perfect, OF (2), BY (0))));

  g_assert_cmpuint (score.total, ==, 2);
  g_assert_cmpuint (score.mines, ==, 1);
  g_assert_cmpuint (score.max_combo, ==, 1);
  g_assert_cmpfloat (score.accuracy, ==, 1);
  play (NOTES (MINE (1, MS (1000))),
        INPUTS (PRESS (1, MS (900)), DOWN (0, MS (900), 2), RELEASE (1, MS (1000)),
                PRESS (1, MS (1000) + 1)),
        EXPECT (NOTHING));
}

static void
test_start_in_the_middle (void)
{
  const Setup setup = { .start_us = MS (1500) };
  const TactusGameNote *hold = NOTES (HOLD (0, MS (1000), MS (2000)), TAP (1, MS (1499)));
  const TactusGameNote *slide =
      NOTES (SLIDE (0, MS (1000), VIA (1, MS (1400)), VIA (2, MS (1800)), VIA (3, MS (2500))));

  play_with (setup, hold, INPUTS (PRESS (1, MS (1500))), EXPECT (NOTHING));
  play_with (setup, hold, INPUTS (PRESS (0, MS (1600)), RELEASE (0, MS (2010))),
             EXPECT (TAIL (perfect, BY (MS (10)))));
  play_with (setup, hold, INPUTS (STRIKE (0, MS (1600))), EXPECT (TAIL (miss)));
  play_with (setup, hold, INPUTS (STRIKE (0, MS (1200))), EXPECT (NOTHING));
  play_with (setup, slide, INPUTS (NOTHING), EXPECT (NOTHING));
  play_with (setup, slide, INPUTS (STRIKE (2, MS (1800))), EXPECT (POINT (perfect), TAIL (miss)));
  /* A run-up lets the first note be hit early. */
  play_with (setup, NOTES (TAP (0, MS (1500))), INPUTS (PRESS (0, MS (1450))),
             EXPECT (HEAD (great, BY (MS (-50)))));
}

static void
test_preset_windows (void)
{
  static const char *const grades[] = { "marvelous", "perfect", "great", "good", "bad" };
  static const struct
  {
    const char *name;
    gint64 windows_us[5];
  } presets[] = {
    { "osu-od8", { 16500, 40500, 73500, 103500, 127500 } },
    { "etterna-j4", { 22500, 45000, 90000, 135000, 180000 } },
    { "quaver", { 18000, 43000, 76000, 106000, 127000 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (presets); i++)
    for (guint grade = 0; grade < 5; grade++)
      {
        gint64 edge_us = presets[i].windows_us[grade];
        play_with ((Setup){ presets[i].name }, NOTES (TAP (0, MS (1000)), TAP (0, MS (2000))),
                   INPUTS (STRIKE (0, MS (1000) - edge_us), STRIKE (0, MS (2000) + edge_us + 1)),
                   EXPECT ({ grades[grade], BY (-edge_us) },
                           grade < 4 ? (Expected){ grades[grade + 1], OF (1), BY (edge_us + 1) }
                                     : (Expected)HEAD (miss, OF (1))));
      }
}

static void
test_preset_picks (void)
{
  const TactusGameNote *pair = NOTES (TAP (0, MS (1000)), TAP (0, MS (1100)));

  play_with ((Setup){ "quaver" }, pair, INPUTS (PRESS (0, MS (1100))),
             EXPECT (HEAD (good, BY (MS (100))), HEAD (miss, OF (1))));
  play_with ((Setup){ "osu-od8" }, pair, INPUTS (PRESS (0, MS (1100))),
             EXPECT (HEAD (miss), HEAD (marvelous, OF (1), BY (0))));
  play_with ((Setup){ "osu-od8" }, pair, INPUTS (PRESS (0, MS (1099))),
             EXPECT (HEAD (good, BY (MS (99))), HEAD (miss, OF (1))));
  play_with ((Setup){ "etterna-j4" }, pair, INPUTS (PRESS (0, MS (1051))),
             EXPECT (HEAD (great, OF (1), BY (MS (-49))), HEAD (miss)));
  play_with ((Setup){ "etterna-j4" }, pair, INPUTS (PRESS (0, MS (1050))),
             EXPECT (HEAD (great, BY (MS (50))), HEAD (miss, OF (1))));
  play_with ((Setup){ "quaver" }, NOTES (TAP (0, MS (1000)), TAP (0, MS (2000))),
             INPUTS (STRIKE (0, MS (836)), STRIKE (0, MS (1000)), STRIKE (0, MS (1836) - 1),
                     STRIKE (0, MS (2000))),
             EXPECT (HEAD (miss, BY (MS (-164))), HEAD (marvelous, OF (1), BY (0))));
}

static void
test_untimed_tails (void)
{
  const Setup etterna = { "etterna-j4" };
  const TactusGameNote *hold = NOTES (HOLD (0, MS (1000), MS (2000)));
  const Expected *kept = EXPECT (HEAD (marvelous, BY (0)), TAIL (marvelous));
  const Expected *lost = EXPECT (HEAD (marvelous, BY (0)), TAIL (miss));

  play_with (etterna, hold, INPUTS (PRESS (0, MS (1000))), kept);
  play_with (etterna, hold, INPUTS (PRESS (0, MS (1000)), RELEASE (0, MS (1750))), kept);
  play_with (etterna, hold, INPUTS (PRESS (0, MS (1000)), RELEASE (0, MS (1749))), lost);
  play_with (etterna, hold, INPUTS (STRIKE (0, MS (1000)), PRESS (0, MS (1250))), kept);
  play_with (etterna, hold, INPUTS (STRIKE (0, MS (1000)), PRESS (0, MS (1251))), lost);
  play_with (etterna, NOTES (SLIDE (0, MS (1000), VIA (2, MS (2000)))),
             INPUTS (STRIKE (0, MS (1000)), STRIKE (2, MS (1750))), kept);
}

static void
test_own_rules (void)
{
  const TactusGrade grades[] = { { sizeof (TactusGrade), "cool", MS (10), MS (50), 2 },
                                 { sizeof (TactusGrade), "fine", MS (30), MS (200), 1 } };
  const TactusRules rules = { sizeof rules, .grades = grades, .n_grades = 2, .tail_scale = 2 };
  TactusScore score = play_with (
      (Setup){ .rules = &rules }, NOTES (TAP (0, MS (1000)), HOLD (0, MS (2000), MS (3000))),
      INPUTS (STRIKE (0, MS (969)), STRIKE (0, MS (1200)), PRESS (0, MS (2050)),
              RELEASE (0, MS (2980))),
      EXPECT (HEAD (fine, BY (MS (200))), HEAD (cool, OF (1), BY (MS (50))),
              TAIL (cool, OF (1), BY (MS (-20)))));

  g_assert_cmpfloat_with_epsilon (score.accuracy, 5.0 / 3, 1e-12);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/judge/window-edges", test_window_edges);
  g_test_add_func ("/judge/windows-are-real-time", test_windows_are_real_time);
  g_test_add_func ("/judge/chord", test_chord);
  g_test_add_func ("/judge/fast-repeats", test_fast_repeats);
  g_test_add_func ("/judge/lanes", test_lanes);
  g_test_add_func ("/judge/hold", test_hold);
  g_test_add_func ("/judge/hold-belongs-to-its-finger", test_hold_belongs_to_its_finger);
  g_test_add_func ("/judge/slide-points", test_slide_points);
  g_test_add_func ("/judge/slide-tail", test_slide_tail);
  g_test_add_func ("/judge/fingers-crossing", test_fingers_crossing);
  g_test_add_func ("/judge/flick", test_flick);
  g_test_add_func ("/judge/flick-stays-open", test_flick_stays_open);
  g_test_add_func ("/judge/flick-at-the-end", test_flick_at_the_end);
  g_test_add_func ("/judge/mine", test_mine);
  g_test_add_func ("/judge/start-in-the-middle", test_start_in_the_middle);
  g_test_add_func ("/judge/preset-windows", test_preset_windows);
  g_test_add_func ("/judge/preset-picks", test_preset_picks);
  g_test_add_func ("/judge/untimed-tails", test_untimed_tails);
  g_test_add_func ("/judge/own-rules", test_own_rules);
  return g_test_run ();
}
