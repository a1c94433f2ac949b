/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

/* The tracker keeps near one tempo, so after a large jump it may count at double or half of what a
 * charter would: 240 BPM and then 130, where the song goes on to 260. This doubles the parts of
 * `beats` that are counted too slowly beside the others. The octave of the whole song must be
 * chosen afterwards. */
void tactus_jumps_match_octaves (const TactusStretch *stretch, GArray *beats);
