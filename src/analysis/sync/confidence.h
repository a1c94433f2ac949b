/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "analysis/sync/beats.h"

/* Evidence that a grid is right. meter-cues.h explains how cues are weighed. */
typedef enum
{
  TACTUS_CONFIDENCE_CUE_CONSTANT,    /* always 1 */
  TACTUS_CONFIDENCE_CUE_PHASE_LEAD,  /* how far its score is ahead of its off-beats' */
  TACTUS_CONFIDENCE_CUE_NETWORK,     /* how much likelier the network finds it than other places */
  TACTUS_CONFIDENCE_CUE_WORST_FIT,   /* how well the onsets keep to it in the song's worst tenth */
  TACTUS_CONFIDENCE_CUE_DISAGREEING, /* the root of the share of the song that disagrees with it */
  TACTUS_CONFIDENCE_CUE_MAP,         /* 1 if it has more than one tempo */
  TACTUS_CONFIDENCE_CUE_TEMPOS,      /* the logarithm of its number of tempos */
  /* 1 if its main tempo is not round. Such music was played freely or sped up, and charters' grids
   * for it differ more often. */
  TACTUS_CONFIDENCE_CUE_ODD_TEMPO,
  TACTUS_N_CONFIDENCE_CUES,
} TactusConfidenceCue;

typedef struct
{
  double of[TACTUS_N_CONFIDENCE_CUES];
} TactusConfidenceCues;

/* Fills `cues`. Returns FALSE if the stretch has too few beats or onsets to judge. */
gboolean tactus_confidence_measure (const TactusStretch *stretch, const TactusTiming *timing,
                                    TactusConfidenceCues *cues);

/* From 0 to 1, in hundredths: a cautious estimate of the probability that `timing` is the grid that
 * a charter would write for the stretch, or its double or half. */
double tactus_confidence_rate (const TactusStretch *stretch, const TactusTiming *timing);
