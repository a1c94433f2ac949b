/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/journal-format.h"
#include "model/commands/events.h"
#include "model/commands/retime.h"
#include "model/commands/speeds.h"

#include <malloc.h>

/* What one edit costs in a song with 50,000 scroll speeds and 20,000 notes: the time to run the
 * command, commit it and make its journal record, and the bytes that the undo history and the
 * journal grow by. Each figure is the mean of 200 edits. */

#define N_SPEEDS 50000
#define N_NOTES 20000
#define N_EDITS 200
#define STEP_TICKS (TACTUS_TICKS_PER_BEAT / 16)

typedef TactusOutcome *(*Edit) (const TactusTarget *target, int number);

static TactusSong *
new_song (void)
{
  TactusSong *song = tactus_song_new ();
  g_autoptr (GArray) speeds = tactus_note_array_new ();
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (int i = 0; i < N_SPEEDS; i++)
    {
      TactusEvent speed = tactus_speed_new (i * STEP_TICKS, 0.5 + i % 7 * 0.25);

      g_array_append_val (speeds, speed);
    }
  for (int i = 0; i < N_NOTES; i++)
    tactus_note_array_add (notes, &TACTUS_NOTE (TACTUS_NOTE_TAP, i * STEP_TICKS * 2, i % 4));
  tactus_note_list_replace (&song->speeds, tactus_speeds_new (speeds));
  tactus_chart_take_notes (tactus_song_take_chart (song, tactus_chart_new ("Hard", 4)),
                           tactus_note_list_new (notes));
  return song;
}

static TactusOutcome *
move_note (const TactusTarget *target, int number)
{
  const TactusNote *note =
      tactus_note_list_get (tactus_target_get_chart (target)->notes, number * (N_NOTES / N_EDITS));
  TactusNote moved = *note;

  moved.ticks++;
  return tactus_command_replace_event (target, target->chart_id, TACTUS_TRACK_NOTES, note, &moved);
}

static TactusOutcome *
move_speed (const TactusTarget *target, int number)
{
  gint64 ticks = number * STEP_TICKS * (N_SPEEDS / N_EDITS);

  return tactus_command_set_speed (target, ticks, ticks + 1, 2);
}

static TactusOutcome *
move_offset (const TactusTarget *target, int number)
{
  return tactus_command_set_offset (target, (number + 1) * G_TIME_SPAN_MILLISECOND,
                                    TACTUS_KEEP_BEATS);
}

static void
measure (const char *name, Edit edit)
{
  TactusSong *song = new_song ();
  TactusHistory *history = tactus_history_new (song);
  g_autoptr (TactusNoteList) selection = tactus_note_list_new (NULL);
  gsize journal_bytes = 0;

  tactus_song_unref (song);

  double heap_bytes = (double)mallinfo2 ().uordblks;
  gint64 start_us = g_get_monotonic_time ();

  for (int i = 0; i < N_EDITS; i++)
    {
      TactusTarget target = { tactus_history_get_song (history), 1, selection };
      g_autoptr (TactusOutcome) outcome = edit (&target, i);
      g_autoptr (GString) record = g_string_new (NULL);

      tactus_journal_write_edit (record,
                                 tactus_history_commit (history, name, outcome->song, NULL));
      journal_bytes += record->len;
    }

  double time_ms = (double)(g_get_monotonic_time () - start_us) / 1000;

  heap_bytes = (double)mallinfo2 ().uordblks - heap_bytes;
  g_assert_cmpuint (tactus_history_get_length (history), ==, N_EDITS);
  g_print ("%s: %.3f ms (target 2); history %.0f + journal %zu bytes (target 4096)\n", name,
           time_ms / N_EDITS, heap_bytes / N_EDITS, journal_bytes / N_EDITS);
  tactus_history_free (history);
}

int
main (void)
{
  measure ("Move a note", move_note);
  measure ("Move a speed", move_speed);
  measure ("Move the offset", move_offset);
  return 0;
}
