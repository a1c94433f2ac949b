/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "audio/encode.h"
#include "band.h"
#include "document/file-io.h"
#include "model/grid.h"
#include "ui/driver.h"
#include "ui/sync/replace-audio.h"
#include "ui/sync/sync-part.h"
#include "ui/sync/timing-finder.h"
#include "ui/widgets/playback.h"

#include <glib/gstdio.h>
#include <math.h>

#define BEAT TACTUS_TICKS_PER_BEAT

typedef struct
{
  char *folder;
  char *audio; /* 24 beats at 150 BPM from 0.5 s */
} Fixture;

static char *
write_audio (Fixture *fixture, const char *name, TactusPcm *pcm)
{
  g_autoptr (GBytes) bytes =
      tactus_audio_encode (pcm, TACTUS_AUDIO_FORMAT_WAV, NULL, NULL, NULL, NULL);
  char *path = g_build_filename (fixture->folder, name, NULL);

  g_assert_true (tactus_file_write (path, bytes, NULL));
  tactus_pcm_unref (pcm);
  return path;
}

static char *
write_band (Fixture *fixture, const char *name, double first_s)
{
  g_autoptr (GArray) beats = band_beats_new (first_s, 24, 150);

  return write_audio (fixture, name, band_play (BAND_ROCK, beats, BAND_RATE));
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->folder = g_dir_make_tmp ("tactus-sync-XXXXXX", NULL);
  fixture->audio = write_band (fixture, "song.wav", 0.5);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_autofree char *other = g_build_filename (fixture->folder, "other.wav", NULL);

  driver_close_all ();
  g_remove (fixture->audio);
  g_remove (other);
  g_rmdir (fixture->folder);
  g_free (fixture->audio);
  g_free (fixture->folder);
}

static TactusSong *
song_new (const char *audio, double bpm, double offset_s)
{
  TactusSong *song = tactus_song_new ();

  tactus_song_set_text (&song->audio, audio);
  song->audio_sha256 = tactus_file_compute_digest (audio, NULL, NULL);
  tactus_song_take_timing (song, tactus_timing_new_steady (bpm, tactus_us_from_s (offset_s)));
  tactus_song_take_chart (song, tactus_chart_new ("Normal", 4));
  return song;
}

static TactusSession *
edit (const char *audio, double bpm, double offset_s)
{
  g_autoptr (TactusSong) song = song_new (audio, bpm, offset_s);
  TactusSession *session = driver_edit (song);

  DRIVER_WAIT (tactus_session_get_onsets (session) != NULL);
  return session;
}

static void
set_timing (TactusSession *session, double bpm, int bar_beats)
{
  const TactusTimingPoint points[] = { TACTUS_TEMPO_POINT (0, bpm),
                                       TACTUS_METER_POINT (0, bar_beats, 4) };
  g_autoptr (TactusSong) song = tactus_song_copy (tactus_session_get_song (session));

  tactus_song_take_timing (song, tactus_timing_new (0, points, 2, NULL, NULL));
  g_assert_true (tactus_session_commit (session, "Timing", song, NULL));
}

static void
assert_timing (TactusSession *session, double bpm, double offset_s)
{
  const TactusTiming *timing = tactus_session_get_timing (session);

  g_assert_cmpfloat (tactus_timing_get_bpm_at (timing, 0), ==, bpm);
  g_assert_cmpfloat_with_epsilon (tactus_timing_get_time_s (timing, 0), offset_s, 0.002);
}

static double
get_first_note_s (TactusSession *session)
{
  return tactus_timing_get_time_s (
      tactus_session_get_timing (session),
      tactus_note_list_get (tactus_session_get_chart (session)->notes, 0)->ticks);
}

static void
add_selected_tap (TactusSession *session, gint64 ticks)
{
  g_autoptr (GArray) notes = tactus_note_array_new ();

  tactus_note_array_add (notes, &TACTUS_NOTE (TACTUS_NOTE_TAP, ticks, 1));

  g_autoptr (TactusSong) song = tactus_song_change_notes (
      tactus_session_get_song (session), tactus_session_get_chart (session)->id, NULL, notes);
  g_autoptr (TactusNoteList) selection = tactus_note_list_new (notes);

  g_assert_true (tactus_session_commit (session, "Add", song, selection));
}

static void
test_new_song_is_timed_and_adjusted (Fixture *fixture, gconstpointer data)
{
  TactusSession *session = driver_open (fixture->audio);

  DRIVER_WAIT (driver_shows ("Confidence"));
  assert_timing (session, 150, 0.5);
  g_assert_null (driver_find ("Apply"));
  driver_screenshot ("sync-found");

  add_selected_tap (session, BEAT);
  driver_click_on ("Double Tempo");
  assert_timing (session, 300, 0.5);
  g_assert_true (driver_shows ("300 BPM"));
  driver_click_on ("Halve Tempo");
  driver_click_on ("Grid Half a Beat Later");
  assert_timing (session, 150, 0.7);
  driver_click_on ("Grid a Beat Earlier");
  assert_timing (session, 150, 0.3);
  g_assert_cmpfloat_with_epsilon (get_first_note_s (session), 0.9, 0.002);
  driver_press ("<Control>z");
  g_assert_true (driver_shows ("First downbeat at 0:00.70") || driver_shows ("at 0:00.69"));
  g_assert_null (driver_find ("Apply"));
  driver_click_widget (gtk_widget_get_first_child (driver_find ("readings_box")));
  /* The grid is back on the beat, though the note may make it count from another one. */
  g_assert_cmpfloat_with_epsilon (
      fmod (tactus_timing_get_time_s (tactus_session_get_timing (session), 0), 0.4), 0.1, 0.002);
  driver_press ("<Control>z");
  assert_timing (session, 150, 0.7);
}

static gboolean
has_doubts (TactusSession *session)
{
  return g_action_group_get_action_enabled (G_ACTION_GROUP (tactus_window_for_session (session)),
                                            "next-grid-doubt");
}

static void
test_doubts_and_pins (Fixture *fixture, gconstpointer data)
{
  TactusSession *session = edit (fixture->audio, 131, 0);

  DRIVER_WAIT (has_doubts (session));
  tactus_session_seek (session, 2.31);
  driver_command (session, "pin-beat");
  DRIVER_WAIT (driver_shows ("Confidence") && driver_shows ("1 pinned beat"));
  driver_screenshot ("sync-pinned");
  driver_click_on ("Apply");

  /* The pin is on an off-beat of the music, and is obeyed all the same. */
  double beats =
      tactus_ticks_to_beats (tactus_timing_get_ticks (tactus_session_get_timing (session), 2.3));

  g_assert_cmpfloat_with_epsilon (beats, round (beats), 0.05);
  driver_click_on ("Forget");
  g_assert_false (driver_shows ("pinned beat"));
  driver_click_on ("Grid Half a Beat Later");
  DRIVER_WAIT (tactus_session_get_modes (session)->playing && !has_doubts (session));
}

/* Results arrive on the main loop, which does not run between a start and the next line. */
static void
test_charters_timing_is_kept (Fixture *fixture, gconstpointer data)
{
  TactusSession *session = edit (fixture->audio, 120, 0);

  g_signal_emit_by_name (tactus_window_for_session (session), "new-song");
  set_timing (session, 99, 4);
  DRIVER_WAIT (driver_shows ("Confidence"));
  assert_timing (session, 99, 0);
  driver_screenshot ("sync-offered");
  driver_click_on ("Apply");
  assert_timing (session, 150, 0.5);

  set_timing (session, 120, 4);
  g_signal_emit_by_name (tactus_window_for_session (session), "new-song");
  set_timing (session, 120, 7);
  DRIVER_WAIT (driver_shows ("Confidence"));
  assert_timing (session, 150, 0.5);
  g_assert_cmpint (tactus_grid_get_bar_at (tactus_session_get_timing (session), 0).beats, ==, 7);
}

static void
test_notes_keep_their_bars (Fixture *fixture, gconstpointer data)
{
  TactusSession *session = edit (fixture->audio, 149, 2.07);

  add_selected_tap (session, 4 * BEAT);
  driver_command (session, "find-timing");
  DRIVER_WAIT (driver_shows ("Confidence"));
  driver_click_on ("Apply");
  assert_timing (session, 150, 2.1);
  g_assert_cmpfloat_with_epsilon (get_first_note_s (session), 3.7, 0.002);
}

static void
test_cancel_and_close (Fixture *fixture, gconstpointer data)
{
  TactusSession *session = edit (fixture->audio, 120, 0);
  GActionGroup *window = G_ACTION_GROUP (tactus_window_for_session (session));
  GObject *finder = G_OBJECT (tactus_timing_finder_get (session));

  tactus_window_show_page (TACTUS_WINDOW (window), "timing");

  guint idle_references = finder->ref_count;

  g_signal_emit_by_name (tactus_window_for_session (session), "new-song");
  g_action_group_activate_action (window, "cancel-find-timing", NULL);
  DRIVER_WAIT (finder->ref_count == idle_references);
  assert_timing (session, 120, 0);
  g_assert_false (driver_shows ("Confidence"));

  g_signal_emit_by_name (tactus_window_for_session (session), "new-song");
  g_object_ref (finder);
  driver_close_all ();
  DRIVER_WAIT (finder->ref_count == 1);
  g_object_unref (finder);
}

static void
test_noise_is_left_alone (Fixture *fixture, gconstpointer data)
{
  g_autofree char *noise = write_audio (fixture, "other.wav", band_noise (6, 0.3));
  TactusSession *session = driver_open (noise);

  DRIVER_WAIT (driver_shows ("No clear beat"));
  assert_timing (session, 120, 0);
}

static void
test_stretch (Fixture *fixture, gconstpointer data)
{
  TactusSession *session = edit (fixture->audio, 120, 0);

  add_selected_tap (session, 24 * BEAT);
  tactus_window_show_page (tactus_window_for_session (session), "timing");
  driver_click_on ("Find Timing in Selection or Loop");
  DRIVER_WAIT (driver_shows ("mark a loop"));
  tactus_playback_set_loop (driver_get_playback (session), &(TactusLoop){ 4 * BEAT, 20 * BEAT });
  driver_click_on ("Find Timing in Selection or Loop");
  DRIVER_WAIT (driver_shows ("Only from 0:02 to 0:10"));
  driver_screenshot ("sync-stretch");
  driver_click_on ("Apply");

  const TactusTiming *timing = tactus_session_get_timing (session);

  assert_timing (session, 120, 0);
  g_assert_cmpfloat (tactus_timing_get_bpm_at (timing, tactus_timing_get_ticks (timing, 6)), ==,
                     150);
  g_assert_cmpfloat_with_epsilon (get_first_note_s (session), 12, 1e-5);
  g_assert_cmpint (tactus_timing_get_ticks (timing, 12) % BEAT, ==, 0);
}

static void
test_snapping (Fixture *fixture, gconstpointer data)
{
  TactusSession *session = edit (fixture->audio, 148, 0.5);

  add_selected_tap (session, 8 * BEAT);
  driver_command (session, "move-to-onsets");
  g_assert_cmpfloat_with_epsilon (get_first_note_s (session), 3.7, 0.002);

  tactus_session_seek_ticks (session, 4 * BEAT);
  driver_command (session, "pin-to-onset");
  g_assert_cmpfloat_with_epsilon (
      tactus_timing_get_time_s (tactus_session_get_timing (session), 4 * BEAT), 2.1, 0.002);

  driver_command (session, "snap-to-onsets");
  g_assert_true (tactus_session_get_modes (session)->snap_to_onsets);
}

static void
test_replace_audio (Fixture *fixture, gconstpointer data)
{
  g_autofree char *trimmed = write_band (fixture, "other.wav", 0.125);
  g_autofree char *digest = tactus_file_compute_digest (trimmed, NULL, NULL);
  TactusSession *session = edit (fixture->audio, 150, 0.5);

  tactus_replace_audio (session, trimmed);
  DRIVER_WAIT (driver_shows ("moved by -375 ms"));
  g_assert_cmpint (tactus_timing_get_offset_us (tactus_session_get_timing (session)), ==, 125000);
  g_assert_true (g_str_has_suffix (tactus_session_get_song (session)->audio, "other.wav"));
  g_assert_cmpstr (tactus_session_get_song (session)->audio_sha256, ==, digest);
  DRIVER_WAIT (tactus_session_get_onsets (session) != NULL);
  g_assert_cmpfloat_with_epsilon (tactus_session_get_onsets (session)->items[0].time_s, 0.125,
                                  0.002);

  driver_press ("<Control>z");
  assert_timing (session, 150, 0.5);
  g_assert_true (g_str_has_suffix (tactus_session_get_song (session)->audio, "song.wav"));

  g_assert_true (g_file_set_contents (trimmed, "", 0, NULL));
  tactus_replace_audio (session, trimmed);
  DRIVER_WAIT (driver_shows ("Could Not Replace") && driver_shows ("other.wav"));
  g_assert_true (g_str_has_suffix (tactus_session_get_song (session)->audio, "song.wav"));
}

static void
test_locate_missing_audio (Fixture *fixture, gconstpointer data)
{
  g_autoptr (TactusSong) song = song_new (fixture->audio, 150, 0.5);
  g_autofree char *moved = g_build_filename (fixture->folder, "other.wav", NULL);

  g_assert_no_errno (g_rename (fixture->audio, moved));

  TactusSession *session = driver_edit (song);

  DRIVER_WAIT (tactus_document_get_audio_error (tactus_session_get_document (session)) != NULL);
  tactus_replace_audio (session, moved);
  DRIVER_WAIT (tactus_session_get_onsets (session) != NULL);
  assert_timing (session, 150, 0.5);
  g_assert_null (gtk_widget_get_first_child (driver_find ("notices")));
}

static void
test_lost_stem_is_left_out (Fixture *fixture, gconstpointer data)
{
  g_autoptr (TactusSong) song = song_new (fixture->audio, 150, 0.5);
  g_autofree char *lost = g_build_filename (fixture->folder, "guitar.wav", NULL);

  song->stems = g_strdupv ((char *[]){ lost, NULL });

  TactusSession *session = driver_edit (song);

  DRIVER_WAIT (tactus_document_get_audio_error (tactus_session_get_document (session)) != NULL);
  tactus_replace_audio (session, fixture->audio);
  DRIVER_WAIT (tactus_session_get_onsets (session) != NULL);
  g_assert_true (driver_shows ("could not be found were left out"));
  g_assert_null (tactus_session_get_song (session)->stems);
}

static void
test_changed_audio (Fixture *fixture, gconstpointer data)
{
  g_autoptr (TactusSong) song = song_new (fixture->audio, 150, 0.5);

  g_free (write_band (fixture, "song.wav", 0.25));

  TactusSession *session = driver_edit (song);

  driver_click_on ("Review Changed Audio…");
  driver_screenshot ("sync-changed");
  driver_click_on ("Use This File");
  DRIVER_WAIT (driver_shows ("First downbeat at 0:00.2"));
  g_assert_false (driver_shows ("has changed"));
  assert_timing (session, 150, 0.5);
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  add ("/sync/new-song", test_new_song_is_timed_and_adjusted);
  add ("/sync/doubts-and-pins", test_doubts_and_pins);
  add ("/sync/charters-timing", test_charters_timing_is_kept);
  add ("/sync/notes-keep-bars", test_notes_keep_their_bars);
  add ("/sync/cancel-and-close", test_cancel_and_close);
  add ("/sync/noise", test_noise_is_left_alone);
  add ("/sync/stretch", test_stretch);
  add ("/sync/snapping", test_snapping);
  add ("/sync/replace-audio", test_replace_audio);
  add ("/sync/locate-audio", test_locate_missing_audio);
  add ("/sync/lost-stem", test_lost_stem_is_left_out);
  add ("/sync/changed-audio", test_changed_audio);
  return g_test_run ();
}
