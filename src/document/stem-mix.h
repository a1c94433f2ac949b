/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "document/decoding.h"

/* Which of a song's audio files are heard, and the audio that they make together. Here every one of
 * those files is a stem, the song's main audio file included, which is stem 0. Muting and soloing
 * change only what is played and drawn, and are never saved.
 *
 * Stems are not kept in memory one by one, since a song can have a dozen of 40 MB each. The stems
 * that are heard are decoded again on a worker, into one mix, and the earlier sound goes on until
 * that is ready. The latest such mix is kept, so switching between it and the whole song is
 * immediate.
 *
 * Signals:
 *   changed ()        any function below may now return something else
 *   failed (reason)   a stem could not be read again, so all of them are heard */
#define TACTUS_TYPE_STEM_MIX (tactus_stem_mix_get_type ())
G_DECLARE_FINAL_TYPE (TactusStemMix, tactus_stem_mix, TACTUS, STEM_MIX, GObject)

typedef struct
{
  char *name; /* The file's name without its extension, such as "guitar". */
  gboolean is_muted;
  gboolean is_soloed; /* While any stem is soloed, exactly the soloed ones are heard. */
} TactusStem;

TactusStemMix *tactus_stem_mix_new (void);
/* The document calls this whenever decoding the whole song begins or ends. `decoding` is borrowed
 * until the next call, and is NULL if there is no audio. What is muted and soloed is kept for as
 * long as the stems have the same names. */
void tactus_stem_mix_follow (TactusStemMix *self, const TactusDecoding *decoding);

guint tactus_stem_mix_get_n_stems (TactusStemMix *self);
const TactusStem *tactus_stem_mix_get_stem (TactusStemMix *self, guint index);
gboolean tactus_stem_mix_is_heard (TactusStemMix *self, guint index);
guint tactus_stem_mix_count_heard (TactusStemMix *self);

/* A stem is never both: muting it ends its solo, and soloing it unmutes it. */
void tactus_stem_mix_set_muted (TactusStemMix *self, guint index, gboolean is_muted);
void tactus_stem_mix_set_soloed (TactusStemMix *self, guint index, gboolean is_soloed);
/* Solos this stem, and ends every other solo. */
void tactus_stem_mix_solo_only (TactusStemMix *self, guint index);
/* Unmutes every stem, and ends every solo. */
void tactus_stem_mix_hear_all (TactusStemMix *self);

/* Whether the audio below is still that of an earlier choice of stems. */
gboolean tactus_stem_mix_is_pending (TactusStemMix *self);
/* What to play, at the whole song's sample rate. It is NULL until the whole song is decoded, and
 * has no frames if every stem is muted. */
TactusPcm *tactus_stem_mix_get_pcm (TactusStemMix *self);
/* The waveform of that audio, or NULL if there is none. */
TactusPeaks *tactus_stem_mix_get_peaks (TactusStemMix *self);
