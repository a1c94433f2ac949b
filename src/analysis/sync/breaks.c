/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/breaks.h"

#include <math.h>

/* A beat is uneven if its length differs from that of the one before by more than this share. */
#define UNEVEN_SHARE 0.025
/* Uneven beats belong to one break unless this many even ones lie between them. */
#define EVEN_BEATS 8
/* The tempo on either side of a break is measured over this many beats. */
#define SIDE_BEATS 4

static gboolean
is_uneven (const GArray *beats, int index)
{
  const double *time_s = &TACTUS_BEAT_S (beats, index);

  return fabs ((time_s[1] - time_s[0]) / (time_s[0] - time_s[-1]) - 1) > UNEVEN_SHARE;
}

gboolean
tactus_break_find (const GArray *beats, int from, TactusBreak *found)
{
  const double *times_s = &TACTUS_BEAT_S (beats, 0);
  int end = (int)beats->len - 1 - SIDE_BEATS, first = MAX (from, SIDE_BEATS) + 1;

  while (first < end && !is_uneven (beats, first))
    first++;
  if (first >= end)
    return FALSE;

  int last = first;

  for (int i = first + 1; i < end && i <= last + EVEN_BEATS; i++)
    if (is_uneven (beats, i))
      last = i;
  first--;
  last++;
  *found = (TactusBreak){ first, last, (times_s[first] - times_s[first - SIDE_BEATS]) / SIDE_BEATS,
                          (times_s[last + SIDE_BEATS] - times_s[last]) / SIDE_BEATS };
  return TRUE;
}
