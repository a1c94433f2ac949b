/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

/* Turns beats of the right length, but of any phase, onto the beat proper. Returns the probability
 * that the place chosen is the beat and not an off-beat. */
double tactus_accent_choose_phase (const TactusStretch *stretch, GArray *beats);

/* Moves beats that are within a few milliseconds onto the rising edge of their attacks. */
void tactus_accent_meet_attacks (const TactusStretch *stretch, GArray *beats);

/* Returns the index of the music's first downbeat, and sets the beats in a bar: 3 or 4. */
guint tactus_accent_find_downbeat (const TactusStretch *stretch, const GArray *beats,
                                   int *bar_beats);
