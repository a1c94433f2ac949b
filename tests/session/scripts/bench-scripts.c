/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A script that reads and rewrites every note, beside the built-in command that does the same. */
#include <time.h>

#include "session/scripts/script-session.h"

#define N_ROUNDS 3

static const char mirror_script[] = "for _, note in ipairs (editor:notes ()) do\n"
                                    "  editor:remove (note)\n"
                                    "  note.lane = editor.lanes - 1 - note.lane\n"
                                    "  editor:add (note)\n"
                                    "end";

/* Sixteenth notes, of which every eighth is a hold. */
static TactusSession *
new_session (int n_notes)
{
  TactusSession *session = sketch_session ("");
  g_autoptr (GArray) notes = tactus_note_array_new ();

  for (int i = 0; i < n_notes; i++)
    {
      TactusNote note =
          TACTUS_NOTE (i % 8 == 0 ? TACTUS_NOTE_HOLD : TACTUS_NOTE_TAP, i * BEATS (0.25), i % 4);

      note.length_ticks = i % 8 == 0 ? BEATS (0.5) : 0;
      tactus_note_array_add (notes, &note);
    }

  g_autoptr (TactusSong) song = tactus_song_change_notes (
      tactus_session_get_song (session), tactus_session_get_chart (session)->id, NULL, notes);

  tactus_session_commit (session, "Fill", song, NULL);
  tactus_session_set_selection (session, tactus_session_get_chart (session)->notes);
  return session;
}

/* The least processor time that the call takes, with its commit. */
static double
measure_ms (TactusCall *call)
{
  double best_ms = G_MAXDOUBLE;

  for (int round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GError) error = NULL;
      guint n_steps = count_steps (call->session);
      clock_t start = clock ();

      tactus_call_run (call, &error);

      double time_ms = 1000.0 * (double)(clock () - start) / CLOCKS_PER_SEC;

      g_assert_no_error (error);
      g_assert_cmpuint (count_steps (call->session), ==, n_steps + 1);
      best_ms = MIN (best_ms, time_ms);
    }
  return best_ms;
}

int
main (void)
{
  for (int n_notes = 10000; n_notes <= 100000; n_notes *= 10)
    {
      g_autoptr (TactusSession) session = new_session (n_notes);
      g_autoptr (TactusCall) built_in = tactus_call_new (session, "mirror");
      g_autoptr (TactusCall) scripted = new_call_of (session, mirror_script);
      double built_in_ms = measure_ms (built_in), scripted_ms = measure_ms (scripted);

      g_print ("Mirroring %6d notes: script %4.0f ms, built-in %4.0f ms, ratio %.1f\n", n_notes,
               scripted_ms, built_in_ms, scripted_ms / built_in_ms);
    }
  return 0;
}
