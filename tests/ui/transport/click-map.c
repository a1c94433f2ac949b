/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/transport/click-map.h"

#include "audio/signals.h"
#include "ui/driver.h"

#define RATE 44100
/* What an osu! map puts at a time is this much later in its audio file. */
#define OSU_DELAY_MS 20

static void
write_audio (const char *folder, int n_clicks)
{
  g_autoptr (TactusPcm) music = tactus_pcm_new (
      RATE, 1, (gint64)(CLICK_MAP_FIRST_MS + n_clicks * CLICK_MAP_STEP_MS) * RATE / 1000);
  g_autoptr (TactusPcm) keysound = tactus_pcm_new (RATE, 1, CLICK_MAP_KEYSOUND_FRAMES);
  g_autofree char *music_path = g_build_filename (folder, "clicks.wav", NULL);
  g_autofree char *keysound_path = g_build_filename (folder, "key.wav", NULL);

  /* These clicks have no rise, so they are found at their first frame at any volume. */
  for (int i = 0; i < n_clicks; i++)
    for (int frame = 0; frame < 8; frame++)
      music->samples[(gint64)(OSU_DELAY_MS + CLICK_MAP_FIRST_MS + i * CLICK_MAP_STEP_MS) * RATE
                         / 1000
                     + frame] = 24000;
  for (int i = 0; i < CLICK_MAP_KEYSOUND_FRAMES; i++)
    keysound->samples[i] = CLICK_MAP_KEYSOUND_LEVEL;
  tactus_test_write_wav (music, music_path);
  tactus_test_write_wav (keysound, keysound_path);
}

static gboolean
has_keysound (TactusDocument *document)
{
  TactusSampleBank *samples = tactus_document_get_samples (document);

  return samples != NULL && tactus_sample_bank_get_longest_frames (samples) > 0;
}

TactusSession *
click_map_open (int n_notes)
{
  g_autofree char *folder = g_dir_make_tmp ("click-map-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "clicks.osu", NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text,
                   "osu file format v14\n[General]\nAudioFilename: clicks.wav\nMode: 3\n"
                   "[Metadata]\nTitle:Clicks\nVersion:Normal\n[Difficulty]\nCircleSize:4\n"
                   "[TimingPoints]\n0,%d,4,1,0,100,1,0\n[HitObjects]\n",
                   CLICK_MAP_STEP_MS);
  for (int i = 0; i < n_notes; i++)
    g_string_append_printf (text, "%d,192,%d,1,0,0:0:0:100:%s\n", 64 + 128 * (i % 4),
                            CLICK_MAP_FIRST_MS + i * CLICK_MAP_STEP_MS + CLICK_MAP_STEP_MS / 2,
                            i % 2 == 1 ? "key.wav" : "");
  g_assert_true (g_file_set_contents (path, text->str, -1, NULL));
  write_audio (folder, n_notes);

  TactusSession *session = driver_open (path);

  DRIVER_WAIT (has_keysound (tactus_session_get_document (session)));
  return session;
}
