/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "document/decoding.h"

#include "document/file-io.h"
#include "document/job.h"
#include "document/paths.h"
#include "document/song-audio.h"

#define LONGEST_WAIT_MS 250
#define PROGRESS_INTERVAL_MS 33
#define PROGRESS_STEPS 1000

/* Shared between the main thread and the workers, and freed by whichever is done with it last. */
typedef struct
{
  TactusDecoding decoding;
  TactusDecodingFunc func;
  gpointer user_data;
  TactusSong *song;
  char *folder;
  GCancellable *job;
  guint idle, timer;
  int steps_done; /* Read and written atomically. */

  /* A worker's results, until the main thread moves them into `decoding`. */
  TactusPcm *pcm;
  GError *error;
  char *sha256;
} Run;

static void
clear_run (gpointer data)
{
  Run *run = data;

  tactus_song_unref (run->song);
  g_free (run->folder);
  g_strfreev (run->decoding.paths);
  g_clear_pointer (&run->decoding.peaks, tactus_peaks_unref);
  g_clear_pointer (&run->pcm, tactus_pcm_unref);
  g_clear_error (&run->error);
  g_free (run->sha256);
}

static void
release_run (gpointer run)
{
  g_atomic_rc_box_release_full (run, clear_run);
}

static void
remove_sources (Run *run)
{
  g_clear_handle_id (&run->idle, g_source_remove);
  g_clear_handle_id (&run->timer, g_source_remove);
}

static void
hash (gpointer data, GCancellable *cancellable)
{
  Run *run = data;

  run->sha256 = tactus_file_compute_digest (run->decoding.paths[0], cancellable, NULL);
}

static void
on_hashed (gpointer owner, gpointer data)
{
  Run *run = data;

  run->decoding.sha256 = run->sha256;
  if (run->sha256 != NULL)
    run->func (TACTUS_DECODING_HASHED, run->user_data);
}

static const TactusJobKind hashing = { hash, on_hashed, release_run };

static void
store_progress (double fraction, gpointer user_data)
{
  Run *run = user_data;

  g_atomic_int_set (&run->steps_done, MIN ((int)(fraction * PROGRESS_STEPS), PROGRESS_STEPS - 1));
}

static gboolean
show_progress (gpointer user_data)
{
  Run *run = user_data;

  run->decoding.progress = (double)g_atomic_int_get (&run->steps_done) / PROGRESS_STEPS;
  run->func (TACTUS_DECODING_ADVANCED, run->user_data);
  return G_SOURCE_CONTINUE;
}

static void
decode (gpointer data, GCancellable *cancellable)
{
  Run *run = data;

  run->pcm = tactus_song_decode_audio (run->song, run->folder, run->decoding.peaks, cancellable,
                                       store_progress, run, &run->error);
}

static void
on_decoded (gpointer owner, gpointer data)
{
  Run *run = data;

  remove_sources (run);
  run->decoding.progress = 1;
  run->decoding.pcm = run->pcm;
  run->decoding.error = run->error;
  if (run->pcm != NULL)
    tactus_job_start (&run->job, &hashing, g_atomic_rc_box_acquire (run), run);
  else
    g_clear_pointer (&run->decoding.peaks, tactus_peaks_unref);
  run->func (TACTUS_DECODING_ENDED, run->user_data);
}

static const TactusJobKind decoding_audio = { decode, on_decoded, release_run };

static gboolean
begin (gpointer user_data)
{
  Run *run = user_data;

  remove_sources (run);
  run->timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, run);
  tactus_job_start (&run->job, &decoding_audio, g_atomic_rc_box_acquire (run), run);
  return G_SOURCE_REMOVE;
}

gboolean
tactus_decoding_is_of (const TactusDecoding *decoding, const TactusSong *song, const char *folder)
{
  g_auto (GStrv) paths = tactus_song_dup_audio_paths (song, folder);

  if (decoding == NULL)
    return paths[0] == NULL;
  return decoding->shift_s == song->audio_shift_s
         && g_strv_equal ((const char *const *)paths, (const char *const *)decoding->paths);
}

TactusDecoding *
tactus_decoding_start (const TactusSong *song, const char *folder, TactusDecodingFunc func,
                       gpointer user_data)
{
  if (tactus_decoding_is_of (NULL, song, folder))
    return NULL;

  Run *run = g_atomic_rc_box_new0 (Run);

  run->song = tactus_song_ref (song);
  run->folder = g_strdup (folder);
  run->decoding.paths = tactus_song_dup_audio_paths (song, folder);
  run->decoding.shift_s = song->audio_shift_s;
  run->decoding.peaks = tactus_peaks_new ();
  run->func = func;
  run->user_data = user_data;
  /* Decoding takes every core, so it waits until the window has drawn its first frame. A window
   * that is playing may never become idle, which is why there is also a timer. */
  run->idle = g_idle_add (begin, run);
  run->timer = g_timeout_add (LONGEST_WAIT_MS, begin, run);
  return &run->decoding;
}

void
tactus_decoding_stop (TactusDecoding *decoding)
{
  Run *run = (Run *)decoding;

  tactus_job_stop (&run->job);
  remove_sources (run);
  release_run (run);
}
