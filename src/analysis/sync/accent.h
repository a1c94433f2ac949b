/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* A second opinion, beside the beat network's, on where the beat and the bar start. It applies a
 * few rules of thumb to the whole song, so it also holds for music unlike any that the network
 * knows. Higher scores are likelier, and are added to those that the caller passes in. */

#include "analysis/sync/pattern.h"

/* Scores each of `count` phases (0 to 1) of `beats` as the place of the beat. */
void tactus_accent_score_phases (const TactusStretch *stretch, const GArray *beats,
                                 const TactusPattern *pattern, const double *phases, int count,
                                 double *scores);

/* Scores each of the first `bar_beats` beats, at most 4, as the start of a bar. */
void tactus_accent_score_downbeats (const TactusStretch *stretch, const GArray *beats,
                                    int bar_beats, double *scores);
