/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/play/stage.h"

#include <time.h>

#define N_EDITS 500

static double
get_cpu_time_ms (void)
{
  return 1000.0 * (double)clock () / CLOCKS_PER_SEC;
}

/* The mean cost of following one moved note, in milliseconds. */
static double
measure (int n_notes)
{
  g_autoptr (TactusSong) song = tactus_song_new ();
  g_autoptr (GArray) notes = tactus_note_array_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  TactusChart *chart = tactus_song_take_chart (song, tactus_chart_new ("Long", 8));

  for (int i = 0; i < n_notes; i++)
    tactus_note_array_add (notes,
                           &TACTUS_NOTE (TACTUS_NOTE_TAP, i * (TACTUS_TICKS_PER_BEAT / 8), i % 4));
  tactus_chart_take_notes (chart, tactus_note_list_new (notes));

  double began_ms = get_cpu_time_ms ();
  g_autoptr (TactusStage) stage = tactus_stage_new (song, chart, &(TactusStageOptions){ 0 }, NULL);
  double load_ms = get_cpu_time_ms () - began_ms, total_ms = 0, worst_ms = 0;

  for (int i = 0; i < N_EDITS; i++)
    {
      g_autoptr (GArray) removed = tactus_note_array_new ();
      g_autoptr (GArray) added = tactus_note_array_new ();
      g_autoptr (TactusSong) before = song;
      TactusNote note = *tactus_note_list_get (chart->notes, g_rand_int_range (rand, 0, n_notes));

      tactus_note_array_add (removed, &note);
      note.lane ^= 4;
      tactus_note_array_add (added, &note);
      song = tactus_song_change_notes (before, chart->id, removed, added);
      chart = tactus_song_get_chart (song, 0);

      began_ms = get_cpu_time_ms ();
      g_assert_true (tactus_stage_update (stage, song, chart));
      double cost_ms = get_cpu_time_ms () - began_ms;
      total_ms += cost_ms;
      worst_ms = MAX (worst_ms, cost_ms);
    }
  g_print ("%6d notes: load %.1f ms, following an edit %.4f ms (worst %.3f ms)\n", n_notes, load_ms,
           total_ms / N_EDITS, worst_ms);
  return total_ms / N_EDITS;
}

/* The mean cost of following one changed speed, in milliseconds. `group` has `n_speeds` speeds and
 * `n_members` of the chart's 100,000 notes. */
static double
measure_speeds (const char *group, int n_members, int n_speeds)
{
  const int n_notes = 100000;
  const gint64 note_ticks = TACTUS_TICKS_PER_BEAT / 8;
  g_autoptr (TactusSong) song = tactus_song_new ();
  g_autoptr (GArray) notes = tactus_note_array_new ();
  g_autoptr (GArray) speeds = tactus_note_array_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  TactusChart *chart = tactus_song_take_chart (song, tactus_chart_new ("Long", 8));

  for (int i = 0; i < n_notes; i++)
    {
      TactusNote note = TACTUS_NOTE (TACTUS_NOTE_TAP, i * note_ticks, i % 4);

      tactus_note_set_scroll_group (&note, i % (n_notes / n_members) == 0 ? group : NULL);
      g_array_append_val (notes, note);
    }
  for (int i = 0; i < n_speeds; i++)
    {
      TactusEvent speed = tactus_speed_new (i * note_ticks * (n_notes / n_speeds), 0.5 + i % 2);

      g_array_append_val (speeds, speed);
    }
  tactus_chart_take_notes (chart, tactus_note_list_new (notes));
  if (group != NULL)
    tactus_scroll_groups_add (chart->scroll_groups, group, NULL);

  TactusNoteList **track = tactus_song_find_group_speeds (song, chart->id, group);

  tactus_note_list_replace (track, tactus_speeds_new (speeds));

  double began_ms = get_cpu_time_ms ();
  g_autoptr (TactusStage) stage = tactus_stage_new (song, chart, &(TactusStageOptions){ 0 }, NULL);
  double load_ms = get_cpu_time_ms () - began_ms, total_ms = 0;

  for (int i = 0; i < N_EDITS; i++)
    {
      g_autoptr (GArray) removed = tactus_note_array_new ();
      g_autoptr (GArray) added = tactus_note_array_new ();
      const TactusEvent *old = tactus_note_list_get (*track, g_rand_int_range (rand, 0, n_speeds));
      TactusEvent speed = tactus_speed_new (old->ticks + 1, g_rand_double_range (rand, 0.5, 2));

      tactus_note_array_add (removed, old);
      g_array_append_val (added, speed);
      tactus_note_list_replace (track, tactus_note_list_apply (*track, removed, added));
      began_ms = get_cpu_time_ms ();
      g_assert_true (tactus_stage_update (stage, song, chart));
      total_ms += get_cpu_time_ms () - began_ms;
    }
  g_print ("%6d speeds for %6d notes%s: load %.1f ms, following an edit %.4f ms\n", n_speeds,
           n_members, group != NULL ? " in a scroll group" : "", load_ms, total_ms / N_EDITS);
  return total_ms / N_EDITS;
}

int
main (void)
{
  measure (1000);

  gboolean is_quick = measure (100000) < 2;

  measure_speeds (NULL, 100000, 500);
  is_quick &= measure_speeds (NULL, 100000, 50000) < 2;
  is_quick &= measure_speeds ("A", 10000, 50000) < 2;
  measure_speeds ("A", 100000, 50000);
  return !is_quick;
}
