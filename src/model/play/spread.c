/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "model/play/spread.h"

#include <math.h>

#define RANGE_MS TACTUS_SPREAD_RANGE_MS

void
tactus_spread_add (TactusSpread *spread, const TactusJudgement *judgement, double rate)
{
  if (judgement->part != TACTUS_JUDGED_HEAD || judgement->grade == TACTUS_GRADE_MISS)
    return;
  if (spread->rate != rate)
    *spread = (TactusSpread){ rate };

  long error_ms = lround ((double)judgement->error_us / 1000);
  spread->counts[RANGE_MS + CLAMP (error_ms, -RANGE_MS, RANGE_MS)]++;
  spread->n_hits++;
}

guint
tactus_spread_count (const TactusSpread *spread, int from_ms, int to_ms)
{
  guint count = 0;

  for (int error_ms = MAX (from_ms, -RANGE_MS); error_ms < MIN (to_ms, RANGE_MS + 1); error_ms++)
    count += spread->counts[RANGE_MS + error_ms];
  return count;
}

static int
find_ranked_ms (const TactusSpread *spread, guint rank)
{
  int index = 0;

  for (; rank >= spread->counts[index]; index++)
    rank -= spread->counts[index];
  return index - RANGE_MS;
}

int
tactus_spread_get_median_ms (const TactusSpread *spread)
{
  if (spread->n_hits == 0)
    return 0;
  return (find_ranked_ms (spread, (spread->n_hits - 1) / 2)
          + find_ranked_ms (spread, spread->n_hits / 2))
         / 2;
}

gboolean
tactus_spread_is_telling (const TactusSpread *spread)
{
  return spread->rate == 1 && spread->n_hits >= TACTUS_SPREAD_MIN_HITS;
}
