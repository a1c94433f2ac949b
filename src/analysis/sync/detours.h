/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

/* The tracker follows the accents, so it can count an unchanged pulse in a new way: on the
 * off-beats, at double or half the tempo, or on the triplets of a passage. This makes the tracked
 * `beats` count on as they did before. Their phase and octave must be chosen afterwards, because
 * the song's opening then sets both. */
void tactus_detours_remove (const TactusStretch *stretch, GArray *beats);
