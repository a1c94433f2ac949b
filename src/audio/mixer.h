/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/route.h"
#include "model/song.h"

/* What sounds, and how loudly. Volumes are gains from 0 to 1. */
typedef struct
{
  const TactusSong *song; /* NULL for no note sounds and no metronome */
  guint chart_id;         /* whose notes sound, and whose timing the metronome keeps */
  double music_volume;
  double note_volume;
  double metronome_volume; /* also of a count-in */
  gboolean metronome;
} TactusMix;

/* Makes what is heard along a route: the music, stretched if need be, with note sounds and the
 * metronome laid over it at exact frames. It reads no clock and no device, and its output does not
 * depend on how that is cut into calls. For one thread at a time. */
typedef struct TactusMixer TactusMixer;

/* `pcm` is NULL for a song without audio. */
TactusMixer *tactus_mixer_new (TactusPcm *pcm, const TactusRoute *route);
void tactus_mixer_free (TactusMixer *mixer);

/* The sample rate of a mixer for that audio, which may be NULL. */
int tactus_mixer_get_rate_for (const TactusPcm *pcm);

/* The next frames, in interleaved stereo. `mix` may differ from call to call at no cost. */
void tactus_mixer_render (TactusMixer *mixer, const TactusMix *mix, gint16 *out, gint64 n_frames);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusMixer, tactus_mixer_free)
