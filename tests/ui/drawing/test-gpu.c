/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Under a GPU renderer, playback must upload only what is new: the waveform that scrolls into view,
 * and in perspective a size of arrow or mine that was not drawn before. */
#include "audio/signals.h"
#include "audio/simulated-device.h"
#include "model/commands/sketch.h"
#include "ui/drawing/uploads.h"
#include "ui/driver.h"
#include "ui/widgets/game-chooser.h"

#define N_FRAMES 3
#define FRAME_US 16000

/* Every shape is in view from beat 4 on: flicks, mines, holds, and straight and curved slides. */
#define NOTES "3:0-6 3.5:1>5:3i>6:1w2 4.2:3U 4.5:1* 4.75:3A 5:1L 5.5:3* 6.5:0o>7.5:3R"

static TactusSession *
edit_song (void)
{
  g_autoptr (TactusSong) song = sketch_song (NOTES);
  g_autoptr (TactusPcm) pcm = tactus_test_new_sine (8000, 1, 6 * 8000, 3, 0.8);

  song->audio = g_build_filename (g_get_tmp_dir (), "tone.wav", NULL);
  tactus_test_write_wav (pcm, song->audio);

  TactusSession *session = driver_edit (song);

  DRIVER_WAIT (tactus_session_get_onsets (session) != NULL);
  return session;
}

/* Plays a few frames from 2 s. The device moves on with each frame. */
static UploadCount
play_frames (TactusSession *session)
{
  GtkWindow *window = GTK_WINDOW (tactus_window_for_session (session));
  UploadCount total = { 0 };

  tactus_playback_play_from (driver_get_playback (session), 2 * G_TIME_SPAN_SECOND);
  tactus_test_device_skip (100000);
  upload_count_window (window, 1);
  for (int frame = 0; frame < N_FRAMES; frame++)
    {
      tactus_test_device_skip (FRAME_US);

      UploadCount count = upload_count_window (window, 1);

      total.n_cairo_nodes += count.n_cairo_nodes;
      total.n_new_textures += count.n_new_textures;
      total.n_textures += count.n_textures;
      total.n_gradients += count.n_gradients;
    }
  return total;
}

static void
test_steady_frames (void)
{
  static const char *const games[] = { "generic", "project-sekai", "stepmania-single" };
  TactusSession *session = edit_song ();

  g_assert_false (GSK_IS_CAIRO_RENDERER (
      gtk_native_get_renderer (GTK_NATIVE (tactus_window_for_session (session)))));
  for (gsize i = 0; i < G_N_ELEMENTS (games); i++)
    {
      if (i > 0)
        tactus_game_choose (session, games[i]);
      g_assert_cmpuint (play_frames (session).n_cairo_nodes, ==, 0);

      UploadCount again = play_frames (session);

      g_assert_cmpuint (again.n_cairo_nodes, ==, 0);
      g_assert_cmpuint (again.n_textures, >, 10 * N_FRAMES);
      g_assert_cmpuint (again.n_gradients, >, 10 * N_FRAMES);
      g_assert_cmpuint (again.n_new_textures, <, again.n_textures / 10);
      driver_screenshot (games[i]);
    }
  driver_close_all ();
}

int
main (int argc, char **argv)
{
  driver_init (&argc, &argv);
  g_test_add_func ("/gpu/steady-frames", test_steady_frames);
  return g_test_run ();
}
