/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/mixer.h"

/* A player sends a mixer's output to the sound device, and knows which place in the song is being
 * heard. Use it from one thread. No function waits, except tactus_player_free(). The device is open
 * only while something plays, and for a second after. `now_us` and `moment_us` are from
 * g_get_monotonic_time(). */
typedef struct TactusPlayer TactusPlayer;

TactusPlayer *tactus_player_new (void);
void tactus_player_free (TactusPlayer *player);

/* Takes effect within a few milliseconds, also while playing. It keeps a reference to the song and
 * the samples. */
void tactus_player_set_mix (TactusPlayer *player, const TactusMix *mix);
/* How much later than it reports the device really sounds. */
void tactus_player_set_latency_us (TactusPlayer *player, gint64 latency_us);

/* Starts, or jumps, and plays on until stopped. `pcm` is NULL for a song without audio. */
void tactus_player_play (TactusPlayer *player, TactusPcm *pcm, const TactusRoute *route);
/* Changes the audio, speed or loop while playing, without a gap. Playback goes on from where it is,
 * unless that is outside the new loop and its count-in. Then it jumps to the route's start. */
void tactus_player_reroute (TactusPlayer *player, TactusPcm *pcm, const TactusRoute *route);
/* Stops playing, and sounds a short piece of the music from that time. */
void tactus_player_scrub (TactusPlayer *player, TactusPcm *pcm, gint64 time_us);
void tactus_player_stop (TactusPlayer *player);
/* The audio that it was last given, or NULL. */
TactusPcm *tactus_player_get_pcm (TactusPlayer *player);

/* For use while playing. The first returns the place that is being heard now, which is the route's
 * start until sound comes out. The second returns the place that was heard at a recent moment, such
 * as that of a key press. `pass` goes on counting after a reroute. */
TactusRoutePlace tactus_player_read_place (TactusPlayer *player, gint64 now_us);
TactusRoutePlace tactus_player_convert_moment (TactusPlayer *player, gint64 moment_us);

/* Call it regularly while playing. It returns FALSE, with the cause, if the output has failed. The
 * next tactus_player_play() then opens the device again. */
gboolean tactus_player_check (TactusPlayer *player, GError **error);
/* Whether it found no sound device, and keeps time in silence. */
gboolean tactus_player_lacks_device (TactusPlayer *player);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusPlayer, tactus_player_free)
