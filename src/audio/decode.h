/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "audio/pcm.h"
#include "audio/peaks.h"

/* Decodes the files of the NULL-terminated `paths` (a song and its stems) and mixes them at the
 * first one's rate. It blocks, using a second thread where the format allows. `peaks` fills as it
 * goes; it, `cancellable` and `progress` may be NULL. Errors name the file, and are in
 * TACTUS_AUDIO_ERROR unless cancelled. The result has at least one frame. */
TactusPcm *tactus_audio_decode (const char *const *paths, TactusPeaks *peaks,
                                GCancellable *cancellable, TactusAudioProgress progress,
                                gpointer user_data, GError **error);

/* The same for one file, with nobody watching. */
TactusPcm *tactus_audio_decode_file (const char *path, GError **error);

typedef struct
{
  int rate;
  gint64 duration_us; /* as the file declares it; 0 if it does not */
  char *title;        /* NULL if not tagged */
  char *artist;
  gboolean is_mp3; /* Games' decoders disagree about where an MP3 starts. */
} TactusAudioInfo;

/* Reads a file's header without decoding it. Fails as tactus_audio_decode() would on opening. */
TactusAudioInfo *tactus_audio_probe (const char *path, GError **error);
void tactus_audio_info_free (TactusAudioInfo *info);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusAudioInfo, tactus_audio_info_free)
