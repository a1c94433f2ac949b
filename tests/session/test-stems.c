/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Muting and soloing, on a song whose three stems each have one click in a place of their own. */
#include <glib/gstdio.h>

#include "audio/signals.h"
#include "session/call.h"
#include "session/commands/built-in.h"

#define RATE 44100
#define N_STEMS 3

static const char *const names[N_STEMS] = { "song", "Guitar", "drums.1" };

typedef struct
{
  char *folder;
  char *paths[N_STEMS + 1];
  TactusRegistry *registry;
  TactusSession *session;
  TactusDocument *document;
  TactusStemMix *mix;
} Fixture;

static gint64
get_click_frame (int stem, int rate)
{
  return (gint64)(stem + 1) * rate / 10;
}

static void
write_stem (const char *path, int stem, int rate)
{
  g_autoptr (TactusPcm) pcm = tactus_pcm_new (rate, 1, rate / 2);

  tactus_test_add_click (pcm, get_click_frame (stem, rate), 0);
  tactus_test_write_wav (pcm, path);
}

static void
wait_for_audio (Fixture *fixture)
{
  while (tactus_document_get_audio_sha256 (fixture->document) == NULL
         || tactus_stem_mix_is_pending (fixture->mix))
    g_main_context_iteration (NULL, TRUE);
}

/* The last stem has another sample rate than the song. */
static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autoptr (TactusSong) song = tactus_song_new ();

  fixture->folder = g_dir_make_tmp ("tactus-stems-XXXXXX", NULL);
  for (int i = 0; i < N_STEMS; i++)
    {
      fixture->paths[i] = g_strdup_printf ("%s/%s.wav", fixture->folder, names[i]);
      write_stem (fixture->paths[i], i, i == N_STEMS - 1 ? 48000 : RATE);
    }
  song->audio = g_strdup (fixture->paths[0]);
  song->stems = g_strdupv (fixture->paths + 1);
  fixture->registry = tactus_registry_new ();
  tactus_registry_add_built_in (fixture->registry);
  fixture->document = tactus_document_new (song);
  fixture->session = tactus_session_new (fixture->document, fixture->registry);
  fixture->mix = tactus_document_get_stem_mix (fixture->document);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_assert_false (tactus_document_is_modified (fixture->document));
  g_object_unref (fixture->session);
  g_object_unref (fixture->document);
  tactus_registry_free (fixture->registry);
  for (int i = 0; i < N_STEMS; i++)
    {
      g_unlink (fixture->paths[i]);
      g_free (fixture->paths[i]);
    }
  g_rmdir (fixture->folder);
  g_free (fixture->folder);
}

static gboolean
try_command (Fixture *fixture, const char *name, const char *stem, GError **error)
{
  g_autoptr (TactusCall) call = tactus_call_new (fixture->session, name);

  if (stem != NULL)
    g_assert_true (tactus_call_parse (call, "stem", stem, NULL));
  return tactus_call_run (call, error);
}

static void
run (Fixture *fixture, const char *name, const char *stem)
{
  g_assert_true (try_command (fixture, name, stem, NULL));
}

/* `expected` has an "x" for each stem whose click is in the sound and in the waveform, and a "-"
 * for each whose click is in neither. */
static void
assert_heard (Fixture *fixture, const char *expected)
{
  wait_for_audio (fixture);

  TactusPcm *pcm = tactus_stem_mix_get_pcm (fixture->mix);
  TactusPeaks *peaks = tactus_stem_mix_get_peaks (fixture->mix);
  char sound[N_STEMS + 1] = { 0 }, picture[N_STEMS + 1] = { 0 };

  g_assert_cmpint (pcm->rate, ==, RATE);
  for (int i = 0; i < N_STEMS; i++)
    {
      gint64 frame = get_click_frame (i, RATE);
      TactusPeak peak = { 0 };
      float sample;

      tactus_pcm_read_mono (pcm, frame, 1, &sample);
      if (peaks != NULL)
        tactus_peaks_get (peaks, frame - 100, frame + 100, &peak);
      sound[i] = sample > 0.3 ? 'x' : '-';
      picture[i] = peak.max > 0.3 ? 'x' : '-';
    }
  g_assert_cmpstr (sound, ==, expected);
  g_assert_cmpstr (picture, ==, expected);
}

static void
test_mute_and_solo (Fixture *fixture, gconstpointer data)
{
  assert_heard (fixture, "xxx");
  g_assert_false (try_command (fixture, "hear-all-stems", NULL, NULL));
  run (fixture, "mute-stem", " guitar");
  assert_heard (fixture, "x-x");
  run (fixture, "solo-stem", "drums.1");
  assert_heard (fixture, "--x");
  run (fixture, "solo-stem", "1");
  assert_heard (fixture, "x-x");
  run (fixture, "mute-stem", "song");
  assert_heard (fixture, "--x");
  run (fixture, "mute-stem", "3");
  assert_heard (fixture, "---");
  run (fixture, "solo-stem", "Guitar");
  assert_heard (fixture, "-x-");
  run (fixture, "hear-all-stems", NULL);
  assert_heard (fixture, "xxx");
}

static void
test_solo_next (Fixture *fixture, gconstpointer data)
{
  for (const char *const *heard = (const char *[]){ "x--", "-x-", "--x", "xxx", NULL };
       *heard != NULL; heard++)
    {
      run (fixture, "solo-next-stem", NULL);
      assert_heard (fixture, *heard);
    }

  /* Only the last of several quick choices counts. */
  for (int i = 0; i < 2; i++)
    run (fixture, "solo-next-stem", NULL);
  assert_heard (fixture, "-x-");
}

static void
test_unknown_stem (Fixture *fixture, gconstpointer data)
{
  for (const char *const *stem = (const char *[]){ "bass", "0", "4", "", NULL }; *stem != NULL;
       stem++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (try_command (fixture, "mute-stem", *stem, &error));
      g_assert_nonnull (strstr (error->message, "song, Guitar, drums.1"));
    }
  assert_heard (fixture, "xxx");
}

static void
test_switching_back_is_immediate (Fixture *fixture, gconstpointer data)
{
  wait_for_audio (fixture);

  TactusPcm *whole = tactus_document_get_pcm (fixture->document);

  run (fixture, "solo-stem", "guitar");
  g_assert_true (tactus_stem_mix_get_pcm (fixture->mix) == whole); /* Until the solo is ready. */
  assert_heard (fixture, "-x-");
  g_assert_true (tactus_document_get_pcm (fixture->document) == whole);

  for (int i = 0; i < 2; i++)
    {
      run (fixture, "solo-stem", NULL);
      g_assert_false (tactus_stem_mix_is_pending (fixture->mix));
      assert_heard (fixture, i == 0 ? "xxx" : "-x-");
    }
}

static void
test_choice_outlasts_new_audio (Fixture *fixture, gconstpointer data)
{
  run (fixture, "solo-stem", "guitar");
  assert_heard (fixture, "-x-");

  /* The guitar's file gets the click of the song's. */
  write_stem (fixture->paths[1], 0, RATE);
  tactus_document_reload_audio (fixture->document);
  assert_heard (fixture, "x--");

  g_autoptr (TactusSong) song = tactus_song_copy (tactus_document_get_song (fixture->document));

  g_clear_pointer (&song->stems, g_strfreev);
  g_assert_true (tactus_document_commit (fixture->document, "Remove Stems", song, NULL));
  g_assert_false (try_command (fixture, "solo-next-stem", NULL, NULL));
  tactus_document_undo (fixture->document);
  assert_heard (fixture, "x-x");
}

static void
keep_reason (char **kept, const char *reason)
{
  *kept = g_strdup (reason);
}

static void
test_deleted_stem (Fixture *fixture, gconstpointer data)
{
  g_autofree char *reason = NULL;

  wait_for_audio (fixture);
  g_signal_connect_swapped (fixture->mix, "failed", G_CALLBACK (keep_reason), &reason);
  g_assert_no_errno (g_unlink (fixture->paths[1]));
  run (fixture, "solo-stem", "guitar");
  assert_heard (fixture, "xxx");
  g_assert_false (tactus_stem_mix_get_stem (fixture->mix, 1)->is_soloed);
  g_assert_nonnull (strstr (reason, "Guitar.wav"));
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    void (*run) (Fixture *fixture, gconstpointer data);
  } tests[] = {
    { "/stems/mute-and-solo", test_mute_and_solo },
    { "/stems/solo-next", test_solo_next },
    { "/stems/unknown-stem", test_unknown_stem },
    { "/stems/switching-back-is-immediate", test_switching_back_is_immediate },
    { "/stems/choice-outlasts-new-audio", test_choice_outlasts_new_audio },
    { "/stems/deleted-stem", test_deleted_stem },
  };

  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, NULL, set_up, tests[i].run, tear_down);
  return g_test_run ();
}
