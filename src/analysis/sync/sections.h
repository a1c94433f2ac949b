/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

/* Finds where the parts of a song begin, such as a verse, a chorus or a drop. They nearly always
 * begin on a bar line, even in music whose single bars do not show where they start. */

#include "analysis/sync/beats.h"

typedef struct
{
  double position; /* in beats of the list that was searched, to the nearest half */
  double share;    /* of all the change of sound in the song; the shares add up to 1 */
} TactusSectionStart;

/* Returns an array of TactusSectionStart in time order. It is empty for less than eight bars. */
GArray *tactus_sections_find (const TactusStretch *stretch, const GArray *beats);
