/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Playback in the window, on a simulated sound device. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>

#include "audio/signals.h"
#include "audio/simulated-device.h"
#include "ui/driver.h"
#include "ui/transport/click-map.h"
#include "ui/transport/tap-test.h"
#include "ui/widgets/entry-row.h"
#include "ui/widgets/playback.h"
#include "ui/widgets/settings.h"

#define BEAT TACTUS_TICKS_PER_BEAT
#define MS(n) ((gint64)(n) * 1000)

/* At 120 BPM these are at 0.35, 0.6, 0.85 and 1.1 s. */
static const double note_beats[] = { 0.5, 1, 1.5, 2 };

static gboolean
is_playing (TactusSession *session)
{
  return tactus_session_get_modes (session)->playing;
}

/* Four seconds of silence but for one click at 0.1 s, on beat 0. */
static TactusSession *
edit_song (void)
{
  g_autoptr (TactusSong) song =
      tactus_test_new_tapped_song (120, 100000, note_beats, G_N_ELEMENTS (note_beats));
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (44100, 1, 4 * 44100);

  song->audio = g_build_filename (g_get_tmp_dir (), "click.wav", NULL);
  tactus_test_add_click (pcm, 4410, 0);
  tactus_test_write_wav (pcm, song->audio);

  TactusSession *session = driver_edit (song);
  DRIVER_WAIT (tactus_document_get_pcm (tactus_session_get_document (session)) != NULL);
  return session;
}

static void
wait_for_playhead_ms (TactusSession *session, double time_ms)
{
  DRIVER_WAIT (fabs (1000 * tactus_session_get_playhead_s (session) - time_ms) < 0.05);
}

/* Plays on for that long. `expected` lists the milliseconds from now at which a sound starts. */
static void
assert_sounds (int duration_ms, const char *expected)
{
  g_autoptr (TactusPcm) heard = tactus_test_device_play (MS (duration_ms));
  g_autoptr (GArray) onsets = tactus_test_find_onsets (heard);
  g_autoptr (GString) times = g_string_new (NULL);

  for (guint i = 0; i < onsets->len; i++)
    g_string_append_printf (times, i > 0 ? " %.0f" : "%.0f",
                            1000.0 * (double)g_array_index (onsets, gint64, i) / heard->rate);
  g_assert_cmpstr (times->str, ==, expected);
}

static void
test_shows_what_is_heard (void)
{
  TactusSession *session = edit_song ();
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");

  driver_press ("space");
  assert_sounds (700, "100 350 600");
  wait_for_playhead_ms (session, 700);

  /* With headphones that are 60 ms late, the picture waits for the sound. */
  g_settings_set_int (settings, "audio-latency-ms", 60);
  assert_sounds (500, "150 400");
  wait_for_playhead_ms (session, 1140);

  driver_press ("<Shift>space");
  g_assert_false (is_playing (session));
  g_assert_cmpfloat (tactus_session_get_playhead_s (session), ==, 0);
  assert_sounds (500, "");
  driver_close_all ();
}

/* It plays to the end of the last bar, and from there starts again at the top. */
static void
test_stops_at_the_end (void)
{
  TactusSession *session = edit_song ();

  tactus_session_seek (session, 3.5);
  driver_click_on ("Play");
  tactus_test_device_skip (MS (650));
  wait_for_playhead_ms (session, 4150);
  g_assert_true (is_playing (session));
  tactus_test_device_skip (MS (100));
  DRIVER_WAIT (!is_playing (session));
  g_assert_cmpfloat_with_epsilon (tactus_session_get_playhead_s (session), 4.1, 1e-6);
  tactus_playback_play (driver_get_playback (session));
  g_assert_cmpfloat (tactus_session_get_playhead_s (session), ==, 0);
  driver_close_all ();
}

/* The keysound is the only sound that stays at one level. */
static gboolean
has_keysound_at (const TactusPcm *heard, int time_ms)
{
  const gint16 *samples = heard->samples + 2 * tactus_frames_from_us (MS (time_ms), heard->rate);
  gboolean is_level = samples[-2] == 0 && samples[0] > CLICK_MAP_KEYSOUND_LEVEL / 2;

  for (gsize i = 0; i < CLICK_MAP_KEYSOUND_FRAMES; i++)
    is_level = is_level && samples[2 * i] == samples[0];
  return is_level;
}

static void
test_keysounds (void)
{
  TactusSession *session = click_map_open (4);
  TactusPlayback *playback = driver_get_playback (session);

  tactus_playback_play_from (playback, 0);
  assert_sounds (1100, "400 600 800 1000");

  g_autoptr (TactusPcm) heard = tactus_test_device_play (MS (800));

  g_assert_false (has_keysound_at (heard, 1400 - 1100));
  g_assert_true (has_keysound_at (heard, 1800 - 1100));
  wait_for_playhead_ms (session, 1900);
  tactus_playback_pause (playback);
  tactus_test_device_skip (MS (2000)); /* The device is let go. */

  /* A keysound moves with its note. One step of the snap is 100 ms. */
  driver_command (session, "select-all");
  driver_command (session, "move-later");
  tactus_playback_play_from (playback, MS (900));

  g_autoptr (TactusPcm) moved = tactus_test_device_play (MS (250));

  g_assert_false (has_keysound_at (moved, 100));
  g_assert_true (has_keysound_at (moved, 200));
  driver_close_all ();
}

/* The song's three files are steady levels of 1000, 4000 and 16000. */
static TactusSession *
edit_stems (void)
{
  static const char *const names[] = { "song.wav", "guitar.wav", "<drums> & co.wav" };
  g_autoptr (TactusSong) song = tactus_test_new_tapped_song (120, 0, NULL, 0);
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (8000, 1, 8 * 8000);
  g_auto (GStrv) paths = g_new0 (char *, G_N_ELEMENTS (names) + 1);

  for (guint stem = 0; stem < G_N_ELEMENTS (names); stem++)
    {
      for (gint64 i = 0; i < pcm->n_frames; i++)
        pcm->samples[i] = (gint16)(1000 << 2 * stem);
      paths[stem] = g_build_filename (g_get_tmp_dir (), names[stem], NULL);
      tactus_test_write_wav (pcm, paths[stem]);
    }
  song->audio = g_strdup (paths[0]);
  song->stems = g_strdupv (paths + 1);

  TactusSession *session = driver_edit (song);

  DRIVER_WAIT (tactus_document_get_pcm (tactus_session_get_document (session)) != NULL);
  return session;
}

/* Returns the steady level that the timeline's waveform shows, from where its line is. */
static double
read_waveform_level (TactusSession *session)
{
  GtkWidget *timeline = driver_get_timeline (session);
  TactusGeometry geometry = tactus_session_get_geometry (session);
  int width = (int)geometry.waveform_width, line_x = width / 2;
  cairo_surface_t *row = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, 1);
  const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data (row);
  cairo_t *cr = cairo_create (row);
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  GTK_WIDGET_GET_CLASS (timeline)->snapshot (timeline, snapshot);

  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);

  /* This row lies between two beats, where the grid has no line. */
  cairo_translate (cr, -geometry.waveform_x,
                   -round (tactus_geometry_get_y (
                       &geometry, round (2 * tactus_session_get_playhead_s (session)) / 2 + 0.6)));
  gsk_render_node_draw (node, cr);
  for (int x = width / 2; x < width - 2; x++)
    line_x = pixels[x] != pixels[2] ? x : line_x;
  cairo_destroy (cr);
  cairo_surface_destroy (row);
  return 32768 * (line_x - width / 2.0) / (width / 2.0 - 2);
}

static void
assert_stems_level (TactusSession *session, int level)
{
  TactusStemMix *mix = tactus_document_get_stem_mix (tactus_session_get_document (session));
  double start_ms = 1000 * tactus_session_get_playhead_s (session);

  DRIVER_WAIT (!tactus_stem_mix_is_pending (mix));

  g_autoptr (TactusPcm) heard = tactus_test_device_play (MS (200));

  g_assert_cmpint (heard->samples[2 * heard->n_frames - 1], ==, level);
  wait_for_playhead_ms (session, start_ms + 200);
  driver_settle ();
  g_assert_cmpfloat_with_epsilon (read_waveform_level (session), level, 1000);
}

/* Clicks a button in the popover of stems. Column 1 mutes, and column 2 solos. */
static void
click_stem (int column, int row)
{
  driver_click_widget (
      gtk_grid_get_child_at (GTK_GRID (gtk_widget_get_parent (driver_find ("Mute"))), column, row));
}

static void
test_stems (void)
{
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");

  driver_edit_empty ();
  g_assert_null (driver_find ("Mute or Solo Stems"));

  TactusSession *session = edit_stems ();

  g_settings_set_int (settings, "music-volume", 100);
  driver_press ("space");
  assert_stems_level (session, 21000);
  driver_press ("s");
  driver_press ("s");
  assert_stems_level (session, 4000);
  driver_press ("<Shift>s");
  assert_stems_level (session, 21000);

  driver_click_on ("Mute or Solo Stems");
  DRIVER_WAIT (driver_shows ("<drums> & co"));
  click_stem (1, 2);
  assert_stems_level (session, 5000);
  driver_screenshot ("stems");
  click_stem (2, 2);
  assert_stems_level (session, 16000);
  driver_click_on ("Hear All Stems");
  assert_stems_level (session, 21000);
  driver_press ("Escape");

  driver_command (session, "mute-stem");
  driver_type ("song");
  driver_screenshot ("mute-stem");
  driver_press ("Return");
  assert_stems_level (session, 20000);
  driver_close_all ();
}

static void
test_audio_changes_on_disk_during_play (void)
{
  TactusSession *session = edit_song ();
  TactusDocument *document = tactus_session_get_document (session);
  const char *path = tactus_session_get_song (session)->audio;
  g_autoptr (TactusPcm) other = tactus_pcm_new (44100, 1, 5 * 44100);

  DRIVER_WAIT (tactus_document_get_audio_sha256 (document) != NULL);
  driver_command (session, "toggle-note-sounds");
  driver_press ("space");

  /* Opening the file for writing changes nothing. There is no state to wait for. */
  g_autoptr (TactusPcm) first = tactus_pcm_ref (tactus_document_get_pcm (document));

  g_assert_true (g_close (g_open (path, O_WRONLY, 0), NULL));
  driver_run_for_ms (500);
  g_assert_true (tactus_document_get_pcm (document) == first);

  /* What was read stays in use after its file is deleted. */
  g_assert_no_errno (g_unlink (path));
  DRIVER_WAIT (driver_shows ("click.wav"));
  assert_sounds (500, "100");

  tactus_test_add_click (other, 44100, 0);
  tactus_test_write_wav (other, path);
  DRIVER_WAIT (tactus_document_get_pcm (document) != NULL
               && tactus_document_get_pcm (document)->n_frames == other->n_frames);
  DRIVER_WAIT (!driver_shows ("Locate Audio"));
  g_assert_true (is_playing (session));

  /* The device was opened again, so playback may have skipped what was in its buffer. */
  g_autoptr (TactusPcm) heard = tactus_test_device_play (MS (1000));
  g_autoptr (GArray) onsets = tactus_test_find_onsets (heard);

  g_assert_cmpuint (onsets->len, ==, 1);
  wait_for_playhead_ms (session,
                        2000 - (double)tactus_test_find_peak (heard, 0, 0, heard->n_frames) / 44.1);
  driver_close_all ();
}

static void
assert_loop (TactusSession *session, int start_beat, int end_beat, gboolean is_on)
{
  const TactusLoop *loop = tactus_playback_get_loop (driver_get_playback (session));

  g_assert_cmpint (loop->start_ticks, ==, start_beat * BEAT);
  g_assert_cmpint (loop->end_ticks, ==, end_beat * BEAT);
  g_assert_cmpint (loop->is_on, ==, is_on);
  g_assert_cmpint (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (driver_find ("Loop"))), ==,
                   is_on);
}

static void
assert_reads (const char *id, const char *text)
{
  g_assert_cmpstr (gtk_inscription_get_text (GTK_INSCRIPTION (driver_find (id))), ==, text);
}

static void
test_position (void)
{
  TactusSession *session = edit_song ();

  tactus_session_seek (session, 3.2);
  assert_reads ("time_text", "0:03.200");
  assert_reads ("bar_text", "Bar 2 · Beat 3");
  tactus_session_seek (session, 2.0997);
  assert_reads ("time_text", "0:02.100");
  assert_reads ("bar_text", "Bar 2 · Beat 1");
  driver_close_all ();
}

static void
test_loop_marks (void)
{
  TactusSession *session = edit_song ();

  tactus_session_seek_ticks (session, 5 * BEAT);
  driver_press ("l");
  assert_loop (session, 4, 20, TRUE);
  driver_press ("l");

  tactus_session_set_selection (session, tactus_session_get_chart (session)->notes);
  driver_click_on ("Loop");
  assert_loop (session, 0, 4, TRUE);
  driver_press ("l");

  /* Marks that are newer than the selection win over it. */
  driver_press ("bracketleft");
  tactus_session_seek_ticks (session, 7 * BEAT + 100);
  driver_press ("bracketright");
  assert_loop (session, 5, 7, FALSE);
  driver_press ("l");
  assert_loop (session, 5, 7, TRUE);

  driver_click_on ("Loop Options");
  driver_screenshot ("loop");
  driver_click_on ("Clear Loop");
  DRIVER_WAIT (!tactus_playback_get_loop (driver_get_playback (session))->is_on);
  assert_loop (session, 0, 0, FALSE);
  driver_close_all ();
}

static void
count (int *counter)
{
  (*counter)++;
}

/* The loop is one beat long, from 4 to 4.5 s. */
static void
test_loop_is_edited_while_it_runs (void)
{
  TactusSession *session = driver_edit_empty ();
  TactusPlayback *playback = driver_get_playback (session);
  g_autoptr (GArray) added = tactus_note_array_new ();
  int n_jumps = 0;

  tactus_playback_set_loop (playback, &(TactusLoop){ 8 * BEAT, 9 * BEAT, TRUE });
  tactus_playback_play (playback);
  g_assert_cmpfloat (tactus_session_get_playhead_s (session), ==, 2); /* A bar's count-in. */
  assert_sounds (2100, "0 500 1000 1500");
  wait_for_playhead_ms (session, 4100);

  g_signal_connect_swapped (playback, "jumped", G_CALLBACK (count), &n_jumps);
  assert_sounds (600, "");
  wait_for_playhead_ms (session, 4200);
  g_assert_cmpint (n_jumps, ==, 1);

  tactus_note_array_add (added, &TACTUS_NOTE (TACTUS_NOTE_TAP, 8 * BEAT, 0));
  g_autoptr (TactusSong) song = tactus_song_change_notes (
      tactus_session_get_song (session), tactus_session_get_chart (session)->id, NULL, added);
  tactus_session_commit (session, "Add", song, NULL);
  assert_sounds (1000, "300 800");

  driver_press ("<Shift>Left");
  driver_press ("<Shift>Left");
  g_assert_true (driver_shows ("50 %"));

  g_autoptr (TactusPcm) slow = tactus_test_device_play (MS (2000));
  g_autoptr (GArray) onsets = tactus_test_find_onsets (slow);

  g_assert_cmpuint (onsets->len, ==, 2);
  g_assert_cmpint (g_array_index (onsets, gint64, 1) - g_array_index (onsets, gint64, 0), ==,
                   slow->rate);
  driver_close_all ();
}

static void
test_speed_and_volume (void)
{
  TactusSession *session = driver_edit_empty ();
  TactusPlayback *playback = driver_get_playback (session);
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");

  tactus_playback_set_speed (playback, 1.9);
  driver_press ("<Shift>Right");
  driver_press ("<Shift>Right");
  g_assert_cmpfloat (tactus_playback_get_speed (playback), ==, 2);

  driver_click_on ("Playback Speed");
  driver_click_on ("Keep Pitch");
  g_assert_false (g_settings_get_boolean (settings, "keep-pitch"));
  driver_screenshot ("speed");
  driver_press ("Tab");
  driver_press ("Left");
  g_assert_cmpfloat (tactus_playback_get_speed (playback), ==, 1.95);
  driver_press ("Escape");

  driver_click_on ("Volume");
  DRIVER_WAIT (driver_shows ("Music"));
  driver_press ("Home");
  g_assert_cmpint (g_settings_get_int (settings, "music-volume"), ==, 0);
  driver_screenshot ("volume");
  driver_press ("Escape");
  driver_close_all ();
}

/* Starts a step of the calibration, and taps that long after each of its beats. Returns how many
 * clicks were heard. */
static guint
tap_along (gint64 late_us)
{
  guint n_clicks = 0;

  driver_click_on ("Start");
  for (int beat = 0; beat < TACTUS_TAP_TEST_TAPS; beat++)
    {
      /* A step begins half a beat before its first beat. */
      g_autoptr (TactusPcm) heard = tactus_test_device_play (
          beat == 0 ? TACTUS_TAP_TEST_BEAT_US / 2 + late_us : TACTUS_TAP_TEST_BEAT_US);
      g_autoptr (GArray) onsets = tactus_test_find_onsets (heard);

      n_clicks += onsets->len;
      if (beat == 1)
        driver_screenshot (n_clicks > 0 ? "calibration-listen" : "calibration-watch");
      driver_press ("j");
    }
  tactus_test_device_skip (MS (2000)); /* The device is let go. */
  return n_clicks;
}

static void
test_calibration (void)
{
  TactusSession *session = driver_edit_empty ();
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");

  driver_command (session, "calibrate");
  g_assert_cmpuint (tap_along (MS (180)), ==, TACTUS_TAP_TEST_TAPS);
  DRIVER_WAIT (driver_shows ("Step 2"));
  g_assert_cmpuint (tap_along (MS (60)), ==, 0);
  DRIVER_WAIT (driver_shows ("Audio Latency"));
  driver_screenshot ("calibration-result");
  driver_click_on ("Apply");
  g_assert_cmpint (g_settings_get_int (settings, "audio-latency-ms"), ==, 120);
  g_assert_cmpint (g_settings_get_int (settings, "input-latency-ms"), ==, 60);
  driver_close_all ();
}

static void
test_latency_preferences (void)
{
  TactusSession *session = driver_edit_empty ();
  g_autoptr (GSettings) settings = tactus_settings_new ("playback");

  driver_press ("<Control>comma");
  driver_click_on ("Latency");
  DRIVER_WAIT (driver_find ("input-latency-ms-field") != NULL);

  GtkWidget *field = GTK_WIDGET (
      tactus_entry_row_get_editable (TACTUS_ENTRY_ROW (driver_find ("input-latency-ms-field"))));
  driver_fill (field, "12,0");

  g_assert_cmpint (tactus_playback_get_input_latency_us (driver_get_playback (session)), ==, 12000);
  driver_fill (field, "9000");
  driver_screenshot ("latency");
  g_assert_true (driver_shows ("500"));
  g_assert_cmpint (g_settings_get_int (settings, "input-latency-ms"), ==, 12);
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/transport/position", test_position);
  g_test_add_func ("/transport/loop-marks", test_loop_marks);
  g_test_add_func ("/transport/speed-and-volume", test_speed_and_volume);
  g_test_add_func ("/transport/shows-what-is-heard", test_shows_what_is_heard);
  g_test_add_func ("/transport/stops-at-the-end", test_stops_at_the_end);
  g_test_add_func ("/transport/keysounds", test_keysounds);
  g_test_add_func ("/transport/stems", test_stems);
  g_test_add_func ("/transport/audio-changes-on-disk", test_audio_changes_on_disk_during_play);
  g_test_add_func ("/transport/loop-is-edited", test_loop_is_edited_while_it_runs);
  g_test_add_func ("/transport/latency-preferences", test_latency_preferences);
  g_test_add_func ("/transport/calibration", test_calibration);
  return g_test_run ();
}
