/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/timing.h"

/* The usual ways in which a grid that keeps pace with the music can still be the wrong one. */
typedef enum
{
  TACTUS_ALTERNATIVE_HALF,
  TACTUS_ALTERNATIVE_DOUBLE,
  TACTUS_ALTERNATIVE_HALF_BEAT_OVER,
  TACTUS_ALTERNATIVE_TWO_THIRDS,
  TACTUS_ALTERNATIVE_THREE_HALVES,
  TACTUS_ALTERNATIVE_NEXT_DOWNBEAT, /* bars start one beat later */
} TactusAlternative;

#define TACTUS_N_ALTERNATIVES (TACTUS_ALTERNATIVE_NEXT_DOWNBEAT + 1)

/* Returns `timing` changed in that way. Tempo changes stay at their times. It is NULL where no
 * one would write the result, because the tempo that holds longest before `end_s` would become less
 * than 45 or more than 320 BPM. */
TactusTiming *tactus_alternative_apply (TactusAlternative alternative, const TactusTiming *timing,
                                        double end_s);

/* Its name in JSON, such as "half-beat-over". */
const char *tactus_alternative_get_id (TactusAlternative alternative);
/* Its translated name, such as "Half a Beat Over". */
const char *tactus_alternative_get_label (TactusAlternative alternative);
