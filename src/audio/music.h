/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "audio/route.h"

#define TACTUS_MUSIC_MAX_FRAMES 256

/* The song's own audio along a route, at the route's speed; private to this folder. Output frame N
 * is the place N × speed frames along the route. */
typedef struct TactusMusic TactusMusic;

TactusMusic *tactus_music_new (TactusPcm *pcm, const TactusRoute *route);
void tactus_music_free (TactusMusic *music);

/* The next frames, at most TACTUS_MUSIC_MAX_FRAMES. */
void tactus_music_read (TactusMusic *music, int n_frames, float *left, float *right);
