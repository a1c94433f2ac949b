/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

/* Most songs that change tempo were made to a click, and hold each tempo exactly. Tracked beats
 * still wobble in them, and wander where the drums pause. If `beats` come from such a song, this
 * makes each steady part exactly even, and lets it run on until the music demands another tempo.
 * The beats of a freely played song are left as they are. */
void tactus_straighten_beats (const TactusStretch *stretch, GArray *beats);
