/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/commands/bars.h"
#include "model/commands/case.h"
#include "model/commands/difficulties.h"
#include "model/commands/events.h"
#include "model/commands/speeds.h"
#include "model/commands/tap-tempo.h"

#include <math.h>

/* A song that commands are applied to one after another. */
typedef struct
{
  TactusTarget target;
  TactusSong *song;
  TactusNoteList *no_notes;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  f->song = sketch_song ("4:0 8:1-12");
  f->no_notes = tactus_note_list_new (NULL);
  f->target = (TactusTarget){ f->song, 1, f->no_notes };
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  tactus_song_unref (f->song);
  tactus_note_list_unref (f->no_notes);
}

/* Takes over the outcome. FALSE where it was refused. */
static gboolean
apply (Fixture *f, TactusOutcome *outcome)
{
  g_autoptr (TactusOutcome) owned = outcome;

  if (owned->song == NULL)
    {
      g_assert_nonnull (owned->remark);
      return FALSE;
    }
  tactus_song_unref (f->song);
  f->target.song = f->song = g_steal_pointer (&owned->song);
  if (owned->chart_id != 0)
    f->target.chart_id = owned->chart_id;
  return TRUE;
}

static void
add_point (Fixture *f, TactusTimingPoint point)
{
  g_assert_true (
      apply (f, tactus_command_replace_point (&f->target, NULL, &point, TACTUS_KEEP_BEATS)));
}

static double
get_time_s (Fixture *f, double beat)
{
  return tactus_timing_get_time_s (tactus_target_get_timing (&f->target), BEATS (beat));
}

static double
get_bpm (Fixture *f, double beat)
{
  return tactus_timing_get_bpm_at (tactus_target_get_timing (&f->target), BEATS (beat));
}

static const TactusNoteList *
get_notes (Fixture *f, guint index)
{
  return tactus_song_get_chart (f->song, index)->notes;
}

static gint64
get_section_ticks (Fixture *f, guint index)
{
  return tactus_note_list_get (f->song->sections, index)->ticks;
}

static void
test_keeping (void)
{
  const TactusTimingPoint stop = TACTUS_STOP_POINT (BEATS (1), 1000000, FALSE);

  CASE ("2:0-4", "", tactus_command_set_bpm (target, 0, 60, TACTUS_KEEP_BEATS), "2:0-4", NULL);
  CASE ("2:0-4 6:0>8:1", "", tactus_command_set_bpm (target, 0, 60, TACTUS_KEEP_TIMES),
        "1:0-2 3:0>4:1", NULL);
  CASE ("2:0", "", tactus_command_set_offset (target, 250000, TACTUS_KEEP_TIMES), "1.5:0", NULL);
  CASE ("1:0 2:1 4:0", "", tactus_command_replace_point (target, NULL, &stop, TACTUS_KEEP_TIMES),
        "1:0 1:1 2:0", "1 note fell inside a stop");
  CASE ("1:0 2:0", "", tactus_command_replace_point (target, NULL, &stop, TACTUS_KEEP_TIMES), "1:0",
        "1 note in the same place");
  CASE ("0.5:0-1.5 2:0", "", tactus_command_replace_point (target, NULL, &stop, TACTUS_KEEP_TIMES),
        "0.5:0-0.75 1:0", "shortened");
  CASE ("", "", tactus_command_set_bpm (target, 0, 0, TACTUS_KEEP_BEATS), NULL, "BPM");
  CASE (
      "", "",
      tactus_command_replace_point (target, &TACTUS_TEMPO_POINT (0, 120), NULL, TACTUS_KEEP_BEATS),
      NULL, "at least one tempo");
}

static void
test_timing_in_force (Fixture *f, gconstpointer data)
{
  apply (f, tactus_command_set_section (&f->target, BEATS (4), BEATS (4), "Verse"));
  apply (f, tactus_command_set_speed (&f->target, BEATS (4), BEATS (4), 2));
  apply (f, tactus_command_duplicate_chart (&f->target));
  apply (f, tactus_command_duplicate_chart (&f->target));
  apply (f, tactus_command_set_own_timing (&f->target, TRUE, TACTUS_KEEP_BEATS));
  apply (f, tactus_command_set_bpm (&f->target, 0, 240, TACTUS_KEEP_TIMES));
  assert_notes (get_notes (f, 1), "4:0 8:1-12");
  g_assert_cmpint (get_section_ticks (f, 0), ==, BEATS (4));

  f->target.chart_id = 1;
  apply (f, tactus_command_set_bpm (&f->target, 0, 60, TACTUS_KEEP_TIMES));
  assert_notes (get_notes (f, 1), "2:0 4:1-6");
  assert_notes (get_notes (f, 2), "8:0 16:1-24");
  g_assert_cmpint (get_section_ticks (f, 0), ==, BEATS (2));
  g_assert_cmpfloat (tactus_speeds_get_factor_at (f->song->speeds, BEATS (2)), ==, 2);

  f->target.chart_id = 3;
  apply (f, tactus_command_set_own_timing (&f->target, FALSE, TACTUS_KEEP_TIMES));
  assert_notes (get_notes (f, 2), "2:0 4:1-6");
  g_assert_null (tactus_target_get_chart (&f->target)->timing);
}

static void
test_pin_line (Fixture *f, gconstpointer data)
{
  add_point (f, TACTUS_STOP_POINT (BEATS (1), 500000, FALSE));
  apply (f, tactus_command_pin_line (&f->target, 0, 1, TACTUS_KEEP_BEATS));
  g_assert_cmpfloat (get_time_s (f, 0), ==, 1);

  apply (f, tactus_command_pin_line (&f->target, BEATS (8), 6.3, TACTUS_KEEP_BEATS));
  g_assert_cmpfloat_with_epsilon (get_bpm (f, 0), 100, 1e-9);
  g_assert_cmpfloat_with_epsilon (get_bpm (f, 9), 100, 1e-9);

  apply (f, tactus_command_pin_line (&f->target, BEATS (16), 11, TACTUS_KEEP_BEATS));
  apply (f, tactus_command_pin_line (&f->target, BEATS (4), 4, TACTUS_KEEP_BEATS));
  apply (f, tactus_command_pin_line (&f->target, BEATS (8), 6.4, TACTUS_KEEP_BEATS));
  g_assert_cmpfloat_with_epsilon (get_time_s (f, 4), 4, 1e-9);
  g_assert_cmpfloat_with_epsilon (get_time_s (f, 8), 6.4, 1e-9);
  g_assert_cmpfloat_with_epsilon (get_time_s (f, 16), 11, 1e-9);
  g_assert_false (
      apply (f, tactus_command_pin_line (&f->target, BEATS (8), 3.9, TACTUS_KEEP_BEATS)));
  g_assert_false (
      apply (f, tactus_command_pin_line (&f->target, BEATS (8), 11.1, TACTUS_KEEP_BEATS)));
}

static void
test_bars_of_the_song (Fixture *f, gconstpointer data)
{
  add_point (f, TACTUS_TEMPO_POINT (BEATS (6), 60));
  add_point (f, TACTUS_STOP_POINT (BEATS (5), 500000, FALSE));
  apply (f, tactus_command_set_section (&f->target, BEATS (4), BEATS (4), "Verse"));
  apply (f, tactus_command_set_section (&f->target, BEATS (8), BEATS (8), "Chorus"));
  apply (f, tactus_command_duplicate_chart (&f->target));

  apply (f, tactus_command_insert_bars (&f->target, 0, 1, TACTUS_SCOPE_SONG));
  assert_notes (get_notes (f, 0), "8:0 12:1-16");
  g_assert_cmpfloat_with_epsilon (get_time_s (f, 12), 7.5, 1e-9);

  apply (f, tactus_command_remove_bars (&f->target, BEATS (8), 1, TACTUS_SCOPE_SONG));
  assert_notes (get_notes (f, 0), "8:1-12");
  g_assert_cmpfloat_with_epsilon (get_time_s (f, 12), 8, 1e-9);
  g_assert_cmpuint (tactus_note_list_get_length (f->song->sections), ==, 1);
  g_assert_cmpstr (tactus_section_get_name (tactus_events_find_at (f->song->sections, BEATS (8))),
                   ==, "Chorus");
}

static void
test_sections (Fixture *f, gconstpointer data)
{
  apply (f, tactus_command_set_section (&f->target, BEATS (8), BEATS (8), " Chorus "));
  apply (f, tactus_command_set_section (&f->target, 0, 0, "Intro"));
  g_assert_cmpstr (tactus_section_get_name (tactus_find_section_beyond (f->song, 0, 1)), ==,
                   "Chorus");
  g_assert_cmpstr (tactus_section_get_name (tactus_find_section_beyond (f->song, 4, -1)), ==,
                   "Intro");
  g_assert_null (tactus_find_section_beyond (f->song, 4, 1));
  g_assert_false (apply (f, tactus_command_set_section (&f->target, 0, BEATS (8), "Intro")));
  apply (f, tactus_command_set_section (&f->target, 0, BEATS (16), "Outro"));
  apply (f, tactus_command_set_section (&f->target, BEATS (8), BEATS (8), ""));
  g_assert_cmpuint (tactus_note_list_get_length (f->song->sections), ==, 1);
  g_assert_cmpint (get_section_ticks (f, 0), ==, BEATS (16));
}

static void
test_difficulties (Fixture *f, gconstpointer data)
{
  static const char *const names[] = { "Expert", "Normal", "Hard 2" };

  g_assert_false (apply (f, tactus_command_delete_chart (&f->target)));
  apply (f, tactus_command_add_chart (&f->target));
  apply (f, tactus_command_add_chart (&f->target));
  apply (f, tactus_command_move_chart (&f->target, -5));
  f->target.chart_id = 2;
  apply (f, tactus_command_duplicate_chart (&f->target));
  g_assert_false (apply (f, tactus_command_rename_chart (&f->target, "Hard ")));
  g_assert_false (apply (f, tactus_command_rename_chart (&f->target, " ")));
  f->target.chart_id = 2;
  apply (f, tactus_command_delete_chart (&f->target));

  g_assert_cmpuint (f->target.chart_id, ==, 1);
  g_assert_cmpuint (f->song->charts->len, ==, G_N_ELEMENTS (names));
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_cmpstr (tactus_song_get_chart (f->song, i)->name, ==, names[i]);
}

static void
test_tap_tempo (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  TactusTapTempo taps = { 0 };

  for (int beat = 0; beat < 24; beat++)
    if (beat != 9)
      tactus_tap_tempo_add (&taps,
                            100 + beat * 60.0 / 170 + g_rand_double_range (random, -0.025, 0.025));
  g_assert_cmpfloat_with_epsilon (tactus_tap_tempo_get_bpm (&taps), 170, 0.5);
  g_assert_cmpfloat (tactus_tap_tempo_get_likely_bpm (&taps), ==, 170);

  for (int beat = 0; beat < 64; beat++)
    {
      tactus_tap_tempo_add (&taps, 200 + beat * 60 / 92.5);
      tactus_tap_tempo_add (&taps, 200.02 + beat * 60 / 92.5);
    }
  g_assert_cmpuint (taps.n_taps, ==, 64);
  g_assert_cmpfloat (tactus_tap_tempo_get_likely_bpm (&taps), ==, 92.5);
}

static double
get_speed (Fixture *f, guint chart_index, double beat)
{
  return tactus_speeds_get_factor_at (
      tactus_song_get_speeds (f->song, tactus_song_get_chart (f->song, chart_index)), BEATS (beat));
}

static void
test_own_speeds (Fixture *f, gconstpointer data)
{
  apply (f, tactus_command_set_speed (&f->target, BEATS (4), BEATS (4), 2));
  apply (f, tactus_command_duplicate_chart (&f->target));
  apply (f, tactus_command_set_own_speeds (&f->target, TRUE));
  apply (f, tactus_command_set_speed (&f->target, BEATS (4), BEATS (6), 3));
  g_assert_true (get_speed (f, 0, 4) == 2 && get_speed (f, 1, 4) == 1 && get_speed (f, 1, 6) == 3);
  g_assert_false (apply (f, tactus_command_set_speed (&f->target, 0, 0, NAN)));

  /* A correction made in the other difficulty moves this one too. */
  f->target.chart_id = 1;
  apply (f, tactus_command_set_offset (&f->target, 250000, TACTUS_KEEP_BEATS));
  apply (f, tactus_command_set_bpm (&f->target, 0, 60, TACTUS_KEEP_TIMES));
  f->target.chart_id = 2;
  g_assert_cmpfloat (get_time_s (f, 0), ==, 0.25);
  g_assert_true (get_speed (f, 1, 2.9) == 1 && get_speed (f, 1, 3) == 3);

  apply (f, tactus_command_set_own_timing (&f->target, TRUE, TACTUS_KEEP_BEATS));
  g_assert_false (apply (f, tactus_command_set_own_speeds (&f->target, FALSE)));
  apply (f, tactus_command_set_own_timing (&f->target, FALSE, TACTUS_KEEP_BEATS));
  g_assert_cmpfloat (get_speed (f, 1, 3), ==, 3);
  apply (f, tactus_command_remove_speed (&f->target, BEATS (3)));
  g_assert_cmpfloat (get_speed (f, 1, 3), ==, 1);
  apply (f, tactus_command_set_own_speeds (&f->target, FALSE));
  g_assert_cmpfloat (get_speed (f, 1, 3), ==, 2);
}

static void
test_events_follow_the_grid (Fixture *f, gconstpointer data)
{
  const double spans[][2] = { { 2, 8 }, { 5, 0 }, { 6, 4 }, { 12, 0 } };

  for (guint i = 0; i < G_N_ELEMENTS (spans); i++)
    {
      g_auto (TactusNote) event =
          tactus_event_new ("kiai", BEATS (spans[i][0]), BEATS (spans[i][1]), NULL);

      apply (f, tactus_command_replace_event (&f->target, 0, TACTUS_TRACK_EVENTS, NULL, &event));
    }
  apply (f, tactus_command_remove_bars (&f->target, BEATS (4), 1, TACTUS_SCOPE_SONG));
  assert_notes (f->song->events, "2:0-6 4:0-6 8:0");
  apply (f, tactus_command_insert_bars (&f->target, BEATS (4), 1, TACTUS_SCOPE_SONG));
  apply (f, tactus_command_set_bpm (&f->target, 0, 60, TACTUS_KEEP_TIMES));
  assert_notes (f->song->events, "1:0-5 4:0-5 6:0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/song/keeping", test_keeping);
  g_test_add ("/song/timing-in-force", Fixture, NULL, set_up, test_timing_in_force, tear_down);
  g_test_add ("/song/pin-line", Fixture, NULL, set_up, test_pin_line, tear_down);
  g_test_add ("/song/bars", Fixture, NULL, set_up, test_bars_of_the_song, tear_down);
  g_test_add ("/song/sections", Fixture, NULL, set_up, test_sections, tear_down);
  g_test_add ("/song/own-speeds", Fixture, NULL, set_up, test_own_speeds, tear_down);
  g_test_add ("/song/events", Fixture, NULL, set_up, test_events_follow_the_grid, tear_down);
  g_test_add ("/song/difficulties", Fixture, NULL, set_up, test_difficulties, tear_down);
  g_test_add_func ("/song/tap-tempo", test_tap_tempo);
  return g_test_run ();
}
