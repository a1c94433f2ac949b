/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "audio/decode.h"
#include "audio/encode.h"
#include "audio/signals.h"

#define RATE 48000
#define N_FRAMES (7 * RATE + 17) /* Long enough for two threads. */
#define EARLY_CLICK 12345
#define LATE_CLICK 300007
#define ITUNES_DELAY_FRAMES 2112
#define MP3_DELAY_FRAMES 1105

static void
run (const char *command)
{
  g_autoptr (GError) error = NULL;
  int status;

  g_spawn_command_line_sync (command, NULL, NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_true (g_spawn_check_wait_status (status, NULL));
}

static TactusPcm *
decode (const char *path)
{
  g_autoptr (GError) error = NULL;
  TactusPcm *pcm = tactus_audio_decode_file (path, &error);

  g_assert_no_error (error);
  return pcm;
}

static void
copy_part (const char *from, const char *to, double share)
{
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (from, &data, &size, NULL));
  g_assert_true (g_file_set_contents (to, data, (gssize)((double)size * share), NULL));
}

static void
append_box (GByteArray *bytes, const char *type, const void *content, guint size)
{
  guint32 length = GUINT32_TO_BE (8 + size);

  g_byte_array_append (bytes, (const guint8 *)&length, sizeof length);
  g_byte_array_append (bytes, (const guint8 *)type, 4);
  g_byte_array_append (bytes, content, size);
}

/* Adds the gapless tag in the form that iTunes writes, which ffmpeg cannot. ffmpeg's file ends with
 * its list of tags, so the tag is appended, and the boxes around it are made longer. */
static void
add_itunes_box (const char *path)
{
  static const char *const parents[] = { "ilst", "meta", "udta", "moov" };
  static const char mean[] = "\0\0\0\0com.apple.iTunes", name[] = "\0\0\0\0iTunSMPB";
  g_autoptr (GString) value = g_string_new_len ("\0\0\0\1\0\0\0\0", 8);
  g_autoptr (GByteArray) tag = g_byte_array_new ();
  char *data;
  gsize at;

  g_string_append_printf (value, " 00000000 %08X %08X %016X 00000000", ITUNES_DELAY_FRAMES,
                          1024 - (ITUNES_DELAY_FRAMES + N_FRAMES) % 1024, N_FRAMES);
  append_box (tag, "mean", mean, sizeof mean - 1);
  append_box (tag, "name", name, sizeof name - 1);
  append_box (tag, "data", value->str, value->len);
  g_assert_true (g_file_get_contents (path, &data, &at, NULL));

  g_autoptr (GByteArray) file = g_byte_array_new_take ((guint8 *)data, at);

  at -= 4;
  for (gsize i = 0; i < G_N_ELEMENTS (parents); i++)
    {
      guint32 length;

      while (memcmp (file->data + at, parents[i], 4) != 0)
        at--;
      memcpy (&length, file->data + at - 4, sizeof length);
      length = GUINT32_TO_BE (GUINT32_FROM_BE (length) + 8 + tag->len);
      memcpy (file->data + at - 4, &length, sizeof length);
    }
  append_box (file, "----", tag->data, tag->len);
  g_assert_true (g_file_set_contents (path, (const char *)file->data, file->len, NULL));
}

/* A tone with two clicks on the left, in every format. It starts with loud noise, which makes a
 * guess at a VBR file's length from its first frames far too short. */
static void
make_files (void)
{
  g_autoptr (TactusPcm) pcm = tactus_test_new_sine (RATE, 2, N_FRAMES, 220, 0.01);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 8000; i++)
    pcm->samples[i] = (gint16)g_rand_int_range (random, -8000, 8000);
  tactus_test_add_click (pcm, EARLY_CLICK, 0);
  tactus_test_add_click (pcm, LATE_CLICK, 0);
  tactus_test_write_wav (pcm, "clicks.wav");

#define TAGS " -metadata 'title=Première <3' -metadata artist=初音 "
  run ("ffmpeg -v error -i clicks.wav" TAGS "-c:a pcm_s24le clicks24.wav" TAGS "clicks.flac" TAGS
       "-c:a libvorbis -q:a 6 clicks.ogg" TAGS "-c:a libopus -b:a 192k clicks.opus" TAGS
       "-b:a 256k ffmpeg.mp3" TAGS "-b:a 256k clicks.m4a -ar 44100 -af pan=mono|c0=c0 mono44.wav"
       " -af pan=5.1|FC=c0 centre.wav -af pan=5.1|FR=c0 -c:a libvorbis right.ogg"
       " -af asetrate=44100 -b:a 256k slower.m4a"
       " -f matroska -live 1 -c:a flac undeclared.mka");
#define UNEVEN " -af \"asetnsamples=960:0,asetpts='PTS+400*mod(floor(N/48000),2)'\" -b:a 192k "
  run ("ffmpeg -v error -i clicks.wav" UNEVEN "uneven.opus" UNEVEN "-c:a libvorbis uneven.ogg");
  /* This encoder's delay is 1024 frames. With the added 1088, that makes the 2112 of iTunes. */
  run ("ffmpeg -v error -i clicks.wav -af adelay=1088S:all=1 -b:a 256k -use_editlist 0"
       " -movflags use_metadata_tags -metadata 'iTunSMPB= 00000000 00000840 00000000' itunes.m4a");
  run ("ffmpeg -v error -i clicks.wav -af adelay=1088S:all=1 -b:a 256k -use_editlist 0 apple.m4a");
  add_itunes_box ("apple.m4a");
  run ("lame --quiet -b 256 clicks.wav lame.mp3");
  run ("lame --quiet -V 0 clicks.wav vbr.mp3");
  run ("lame --quiet -V 0 -m m --resample 24 clicks.wav vbr-mono24.mp3");
  run ("lame --quiet -V 0 -t clicks.wav headerless.mp3");
}

static void
assert_clicks (const TactusPcm *pcm, int channel, gint64 delay_frames)
{
  g_assert_cmpint (tactus_test_find_peak (pcm, channel, 10000, N_FRAMES / 2), ==,
                   EARLY_CLICK + delay_frames);
  g_assert_cmpint (tactus_test_find_peak (pcm, channel, N_FRAMES / 2, N_FRAMES), ==,
                   LATE_CLICK + delay_frames);
}

static void
test_click_on_its_sample (gconstpointer path)
{
  g_autoptr (TactusPcm) pcm = decode (path);

  g_assert_cmpint (pcm->rate, ==, RATE);
  g_assert_cmpint (pcm->channels, ==, 2);
  /* AAC ends on a whole block. */
  g_assert_cmpint (ABS (pcm->n_frames - N_FRAMES), <=, strstr (path, "m4a") != NULL ? 1024 : 0);
  assert_clicks (pcm, 0, 0);
}

static void
test_headerless_vbr (void)
{
  g_autoptr (TactusPcm) pcm = decode ("headerless.mp3");

  g_assert_cmpint (pcm->n_frames, >=, N_FRAMES + MP3_DELAY_FRAMES);
  assert_clicks (pcm, 0, MP3_DELAY_FRAMES);
}

/* The positions on its pages wander, as ffmpeg's do when it converts from Vorbis, so a seek in it
 * lands in the wrong place. */
static void
test_uneven_pages (gconstpointer path)
{
  g_autoptr (TactusPcm) pcm = decode (path);

  assert_clicks (pcm, 0, 0);
}

/* Here the lead-in is no whole number of nanoseconds. */
static void
test_m4a_at_44100 (void)
{
  g_autoptr (TactusPcm) pcm = decode ("slower.m4a");

  g_assert_cmpint (pcm->rate, ==, 44100);
  assert_clicks (pcm, 0, 0);
}

/* A decoder that trims nothing, as StepMania's, has the click `trimmed_s` later, after any header
 * frame. The file with no header shows where that is. */
static void
test_mp3_start (void)
{
  const struct
  {
    const char *path;
    TactusMp3Start start;
  } cases[] = {
    { "lame.mp3", { FALSE, TRUE, 1152.0 / RATE, (double)MP3_DELAY_FRAMES / RATE } },
    { "ffmpeg.mp3", { FALSE, TRUE, 1152.0 / RATE, (double)MP3_DELAY_FRAMES / RATE } },
    { "vbr.mp3", { TRUE, FALSE, 1152.0 / RATE, (double)MP3_DELAY_FRAMES / RATE } },
    { "vbr-mono24.mp3", { TRUE, FALSE, 576.0 / 24000, MP3_DELAY_FRAMES / 24000.0 } },
    { "headerless.mp3", { FALSE, FALSE, 1152.0 / RATE, 0 } },
    { "clicks.ogg" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TactusAudioInfo) info = tactus_audio_probe (cases[i].path, NULL);

      g_assert_cmpint (info->mp3_start.has_xing_header, ==, cases[i].start.has_xing_header);
      g_assert_cmpint (info->mp3_start.has_info_header, ==, cases[i].start.has_info_header);
      g_assert_cmpfloat (info->mp3_start.frame_s, ==, cases[i].start.frame_s);
      g_assert_cmpfloat (info->mp3_start.trimmed_s, ==, cases[i].start.trimmed_s);
    }
}

static void
test_shift (void)
{
  const char *paths[] = { "clicks.wav", "lame.mp3", "undeclared.mka" };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    for (gint64 shift_frames = -1500; shift_frames <= 1500; shift_frames += 3000)
      {
        const TactusAudioSource source = { (const char *[]){ paths[i], NULL },
                                           (double)shift_frames / RATE };
        g_autoptr (TactusPcm) pcm =
            tactus_audio_decode_source (&source, NULL, NULL, NULL, NULL, NULL);

        g_assert_cmpint (pcm->n_frames, ==, N_FRAMES - shift_frames);
        g_assert_cmpint (tactus_test_find_peak (pcm, 0, 10000, N_FRAMES / 2), ==,
                         EARLY_CLICK - shift_frames);
        g_assert_cmpint (tactus_test_find_peak (pcm, 0, N_FRAMES / 2, pcm->n_frames), ==,
                         LATE_CLICK - shift_frames);
      }
}

static void
test_lossless (void)
{
  g_autoptr (TactusPcm) wav = decode ("clicks.wav");
  const char *paths[] = { "clicks.flac", "clicks24.wav", "undeclared.mka" };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (TactusPcm) pcm = decode (paths[i]);

      g_assert_cmpmem (pcm->samples, pcm->n_frames * 4, wav->samples, wav->n_frames * 4);
    }
}

static void
test_told_by_content (void)
{
  copy_part ("ffmpeg.mp3", "really-mp3.ogg", 1);
  copy_part ("clicks.m4a", "really m4a #1 ! é.mp3", 1);
  test_click_on_its_sample ("really-mp3.ogg");
  test_click_on_its_sample ("really m4a #1 ! é.mp3");
}

static void
test_tags (void)
{
  const char *paths[] = { "clicks24.wav", "clicks.flac", "clicks.ogg",
                          "clicks.opus",  "ffmpeg.mp3",  "clicks.m4a" };
  g_autoptr (TactusAudioInfo) untagged = tactus_audio_probe ("lame.mp3", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (TactusAudioInfo) info = tactus_audio_probe (paths[i], NULL);

      g_assert_cmpstr (info->title, ==, "Première <3");
      g_assert_cmpstr (info->artist, ==, "初音");
      g_assert_cmpint (info->rate, ==, RATE);
      g_assert_cmpfloat_with_epsilon (info->duration_us, 7e6, 30000);
      g_assert_cmpint (info->is_mp3, ==, g_str_has_suffix (paths[i], "mp3"));
    }
  g_assert_null (untagged->title);
  g_assert_null (untagged->artist);
}

static void
test_stems (void)
{
  g_autoptr (TactusPcm) wav = decode ("clicks.wav");
  g_autoptr (TactusPcm) short_tone = tactus_test_new_sine (RATE, 1, RATE, 100, 0.001);

  tactus_test_write_wav (short_tone, "short.wav");

  g_autoptr (TactusPcm) sum = tactus_audio_decode (
      (const char *[]){ "short.wav", "clicks.flac", NULL }, NULL, NULL, NULL, NULL, NULL);
  g_assert_cmpint (sum->n_frames, ==, N_FRAMES);
  for (int i = 0; i < 2 * N_FRAMES; i++)
    g_assert_cmpint (sum->samples[i], ==,
                     wav->samples[i] + (i < 2 * RATE ? short_tone->samples[i / 2] : 0));

  g_autoptr (TactusPcm) resampled = tactus_audio_decode (
      (const char *[]){ "short.wav", "mono44.wav", NULL }, NULL, NULL, NULL, NULL, NULL);
  g_assert_cmpint (resampled->rate, ==, RATE);
  g_assert_cmpint (ABS (resampled->n_frames - N_FRAMES), <=, 2);
  assert_clicks (resampled, 0, 0);

  g_autoptr (TactusPcm) loud = tactus_audio_decode (
      (const char *[]){ "clicks.wav", "clicks.flac", NULL }, NULL, NULL, NULL, NULL, NULL);
  g_assert_cmpint (loud->samples[2 * LATE_CLICK], ==, G_MAXINT16);
}

static void
test_surround (void)
{
  g_autoptr (TactusPcm) centre = decode ("centre.wav");
  g_autoptr (TactusPcm) right = decode ("right.ogg");

  assert_clicks (centre, 0, 0);
  assert_clicks (centre, 1, 0);
  assert_clicks (right, 1, 0);
  g_assert_cmpint (ABS (right->samples[2 * LATE_CLICK]), <, right->samples[2 * LATE_CLICK + 1] / 4);
}

static void
test_cut_off (void)
{
  const char *paths[] = { "clicks.wav", "clicks.flac", "clicks.ogg", "ffmpeg.mp3" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (paths); i++)
    {
      copy_part (paths[i / 2], "cut", i % 2 == 0 ? 0.45 : 0.85);

      g_autoptr (TactusPcm) whole = decode (paths[i / 2]);
      g_autoptr (TactusPcm) pcm = decode ("cut");
      g_assert_cmpint (pcm->n_frames, >, EARLY_CLICK);
      g_assert_cmpint (pcm->n_frames, <, N_FRAMES);
      for (gint64 sample = 0; sample < 2 * pcm->n_frames; sample += 7)
        g_assert_cmpint (ABS (pcm->samples[sample] - whole->samples[sample]), <=, 2);
    }
}

static void
assert_refused (const char *path, TactusAudioError code)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tactus_audio_decode_file (path, &error));
  g_assert_error (error, TACTUS_AUDIO_ERROR, (int)code);
  g_assert_nonnull (strstr (error->message, path));
}

static void
test_bad_files (void)
{
  g_autoptr (TactusPcm) nothing = tactus_pcm_new (RATE, 2, 0);
  g_autoptr (GError) error = NULL;

  g_file_set_contents ("empty.ogg", "", 0, NULL);
  g_file_set_contents ("text.mp3", "These are the words of the song, not its sound.\n", -1, NULL);
  g_mkdir ("folder.wav", 0700);
  tactus_test_write_wav (nothing, "header-only.wav");
  copy_part ("clicks.m4a", "cut.m4a", 0.5);
  copy_part ("clicks.ogg", "stub.ogg", 0.002);

  assert_refused ("absent.ogg", TACTUS_AUDIO_ERROR_MISSING);
  assert_refused ("empty.ogg", TACTUS_AUDIO_ERROR_EMPTY);
  assert_refused ("header-only.wav", TACTUS_AUDIO_ERROR_EMPTY);
  assert_refused ("folder.wav", TACTUS_AUDIO_ERROR_UNREADABLE);
  assert_refused ("text.mp3", TACTUS_AUDIO_ERROR_UNDECODABLE);
  assert_refused ("cut.m4a", TACTUS_AUDIO_ERROR_UNDECODABLE);
  assert_refused ("stub.ogg", TACTUS_AUDIO_ERROR_UNDECODABLE);

  tactus_audio_decode ((const char *[]){ "clicks.wav", "absent-stem.ogg", NULL }, NULL, NULL, NULL,
                       NULL, &error);
  g_assert_nonnull (strstr (error->message, "absent-stem.ogg"));
}

static void
test_two_hour_limit (void)
{
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (1000, 1, 7200 * 1000 + 1);

  tactus_test_write_wav (pcm, "long.wav");
  assert_refused ("long.wav", TACTUS_AUDIO_ERROR_TOO_LONG);

  run ("ffmpeg -v error -i long.wav -seekable 0 long.flac");
  g_autoptr (TactusAudioInfo) undeclared = tactus_audio_probe ("long.flac", NULL);
  g_assert_cmpint (undeclared->duration_us, ==, 0);
  assert_refused ("long.flac", TACTUS_AUDIO_ERROR_TOO_LONG);

  pcm->n_frames--;
  tactus_test_write_wav (pcm, "long.wav");
  g_autoptr (TactusAudioInfo) longest = tactus_audio_probe ("long.wav", NULL);
  g_assert_nonnull (longest);
}

typedef struct
{
  TactusPeaks *peaks;
  GCancellable *cancellable;
  double fraction;
  gboolean saw_part;
} Watch;

static void
watch_progress (double fraction, gpointer user_data)
{
  Watch *watch = user_data;
  TactusPeak peak;

  g_assert_cmpfloat (fraction, >=, watch->fraction);
  watch->fraction = fraction;
  watch->saw_part |= tactus_peaks_get (watch->peaks, 0, 4000, &peak)
                     && !tactus_peaks_get (watch->peaks, 0, N_FRAMES, &peak);
  g_cancellable_cancel (watch->cancellable);
}

static void
test_waveform_fills_in (gconstpointer path)
{
  g_autoptr (TactusPeaks) peaks = tactus_peaks_new ();
  Watch watch = { peaks };
  g_autoptr (TactusPcm) pcm = tactus_audio_decode ((const char *[]){ path, NULL }, peaks, NULL,
                                                   watch_progress, &watch, NULL);
  g_autoptr (TactusPeaks) whole = tactus_test_new_peaks (pcm);

  g_assert_true (watch.saw_part || g_str_has_prefix (path, "undeclared"));
  g_assert_cmpfloat (watch.fraction, ==, 1);
  g_assert_cmpint (tactus_peaks_get_n_frames (peaks), ==, pcm->n_frames);
  for (gint64 frame = 0; frame < pcm->n_frames; frame += 1000)
    {
      TactusPeak found, expected;

      g_assert_true (tactus_peaks_get (peaks, frame, frame + 1000, &found));
      tactus_peaks_get (whole, frame, frame + 1000, &expected);
      g_assert_cmpmem (&found, sizeof found, &expected, sizeof expected);
    }
}

static void
test_cancel (void)
{
  g_autoptr (TactusPeaks) peaks = tactus_peaks_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  Watch watch = { peaks, cancellable };

  g_assert_null (tactus_audio_decode ((const char *[]){ "clicks.ogg", NULL }, peaks, cancellable,
                                      watch_progress, &watch, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpfloat (watch.fraction, <, 1);
}

static void
test_encode_ogg (void)
{
  g_autoptr (TactusPcm) pcm = decode ("clicks.wav");
  g_autoptr (GBytes) ogg =
      tactus_audio_encode (pcm, TACTUS_AUDIO_FORMAT_OGG_VORBIS, NULL, NULL, NULL, NULL);

  g_assert_cmpmem (g_bytes_get_data (ogg, NULL), 4, "OggS", 4);
  g_file_set_contents ("ours.ogg", g_bytes_get_data (ogg, NULL), (gssize)g_bytes_get_size (ogg),
                       NULL);
  test_click_on_its_sample ("ours.ogg");
}

int
main (int argc, char **argv)
{
  const char *formats[] = { "clicks.wav",  "clicks24.wav", "clicks.flac", "clicks.ogg",
                            "clicks.opus", "lame.mp3",     "ffmpeg.mp3",  "clicks.m4a" };
  g_autofree char *folder = g_dir_make_tmp ("tactus-decode-XXXXXX", NULL);
  g_autofree char *quoted_folder = g_shell_quote (folder);
  g_autofree char *clean_up = g_strconcat ("rm -rf ", quoted_folder, NULL);

  g_test_init (&argc, &argv, NULL);
  g_assert_no_errno (g_chdir (folder));
  make_files ();

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *name = g_strconcat ("/decode/click-on-its-sample/", formats[i], NULL);

      g_test_add_data_func (name, formats[i], test_click_on_its_sample);
    }
  g_test_add_func ("/decode/headerless-vbr", test_headerless_vbr);
  g_test_add_data_func ("/decode/uneven-pages/opus", "uneven.opus", test_uneven_pages);
  g_test_add_data_func ("/decode/uneven-pages/vorbis", "uneven.ogg", test_uneven_pages);
  g_test_add_data_func ("/decode/itunes-m4a/metadata-key", "itunes.m4a", test_click_on_its_sample);
  g_test_add_data_func ("/decode/itunes-m4a/own-box", "apple.m4a", test_click_on_its_sample);
  g_test_add_func ("/decode/m4a-at-44100", test_m4a_at_44100);
  g_test_add_func ("/decode/mp3-start", test_mp3_start);
  g_test_add_func ("/decode/shift", test_shift);
  g_test_add_func ("/decode/lossless", test_lossless);
  g_test_add_func ("/decode/told-by-content", test_told_by_content);
  g_test_add_func ("/decode/tags", test_tags);
  g_test_add_func ("/decode/stems", test_stems);
  g_test_add_func ("/decode/surround", test_surround);
  g_test_add_func ("/decode/cut-off", test_cut_off);
  g_test_add_func ("/decode/bad-files", test_bad_files);
  g_test_add_func ("/decode/two-hour-limit", test_two_hour_limit);
  g_test_add_data_func ("/decode/waveform/two-threads", "clicks.ogg", test_waveform_fills_in);
  g_test_add_data_func ("/decode/waveform/gstreamer", "clicks.m4a", test_waveform_fills_in);
  g_test_add_data_func ("/decode/waveform/growing", "undeclared.mka", test_waveform_fills_in);
  g_test_add_func ("/decode/cancel", test_cancel);
  g_test_add_func ("/encode/ogg", test_encode_ogg);

  int status = g_test_run ();
  run (clean_up);
  return status;
}
