/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "analysis/sync/jumps.h"

#include "analysis/sync/breaks.h"
#include "analysis/sync/meter.h"

#include <math.h>

/* A change of tempo by more than this ratio is a jump. */
#define JUMP_RATIO 1.25
/* Small jumps are commoner than large ones. This is the score that a jump of an octave costs. */
#define JUMP_COST 12.0
/* A part's score for doubling is limited to this either way, and counts in full only if the part
 * has SURE_BEATS. */
#define MOST_DOUBLING_SCORE 4.0
#define SURE_BEATS 48.0

/* The beats from one jump to the next. */
typedef struct
{
  int first;                 /* the index of its first beat */
  double first_s, last_s;    /* the length of a beat at either end */
  TactusOctaveRating rating; /* whether it would be doubled as a song of its own */
  int doublings;             /* how many more doublings it needs than the song's first part */
} Part;

/* The first beat in the break from which the lengths are nearer to the new tempo than to the old.
 */
static int
find_first_new_beat (const GArray *beats, const TactusBreak *gap)
{
  int beat = gap->last;

  for (; beat > gap->first; beat--)
    {
      double length_s = TACTUS_BEAT_S (beats, beat) - TACTUS_BEAT_S (beats, beat - 1);

      if (fabs (log (length_s / gap->before_s)) < fabs (log (length_s / gap->after_s)))
        break;
    }
  return beat;
}

static GArray *
split_at_jumps (const GArray *beats)
{
  GArray *parts = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Part)), 1);
  TactusBreak gap;

  for (int from = 0; tactus_break_find (beats, from, &gap); from = gap.last)
    if (fabs (log (gap.before_s / gap.after_s)) > log (JUMP_RATIO))
      {
        Part next = { .first = find_first_new_beat (beats, &gap), .first_s = gap.after_s };

        g_array_index (parts, Part, parts->len - 1).last_s = gap.before_s;
        g_array_append_val (parts, next);
      }
  return parts;
}

static int
get_end (const GArray *beats, const GArray *parts, guint index)
{
  return index + 1 < parts->len ? g_array_index (parts, Part, index + 1).first
                                : (int)beats->len - 1;
}

static TactusOctaveRating
rate_part (const TactusStretch *stretch, const GArray *beats, int first, int end)
{
  double start_s = TACTUS_BEAT_S (beats, first), end_s = TACTUS_BEAT_S (beats, end);
  TactusStretch part = tactus_stretch_slice (stretch, start_s, end_s);
  g_autoptr (GArray) own = tactus_beats_slice (beats, start_s, end_s);
  TactusOctaveRating rating = tactus_meter_rate_octave (&part, own);

  rating.doubling_score = CLAMP (rating.doubling_score, -MOST_DOUBLING_SCORE, MOST_DOUBLING_SCORE)
                          * MIN (1, (end - first) / SURE_BEATS);
  return rating;
}

/* Tries each part at its slow and at its fast reading. Returns how many more times the later one is
 * doubled in the likeliest of those four pairs. */
static int
compare_parts (const Part *before, const Part *after)
{
  double best = -G_MAXDOUBLE;
  int chosen = 0;

  for (int before_fast = 0; before_fast <= 1; before_fast++)
    for (int after_fast = 0; after_fast <= 1; after_fast++)
      {
        int doublings = after_fast - after->rating.octaves - (before_fast - before->rating.octaves);
        double score = before_fast * before->rating.doubling_score
                       + after_fast * after->rating.doubling_score
                       - JUMP_COST * fabs (log2 (before->last_s / after->first_s) + doublings);

        if (score > best)
          {
            best = score;
            chosen = doublings;
          }
      }
  return chosen;
}

void
tactus_jumps_match_octaves (const TactusStretch *stretch, GArray *beats)
{
  g_autoptr (GArray) parts = split_at_jumps (beats);
  Part *items = &g_array_index (parts, Part, 0);
  int fewest = 0;

  if (parts->len == 1)
    return;
  for (guint i = 0; i < parts->len; i++)
    {
      items[i].rating = rate_part (stretch, beats, items[i].first, get_end (beats, parts, i));
      if (i > 0)
        items[i].doublings = items[i - 1].doublings + compare_parts (&items[i - 1], &items[i]);
      fewest = MIN (fewest, items[i].doublings);
    }

  g_autoptr (GArray) tracked = g_array_copy (beats);

  g_array_set_size (beats, 1);
  for (guint i = 0; i < parts->len; i++)
    {
      /* No part is doubled more than once, because the tracker's tempos span little over an octave.
       */
      int division = items[i].doublings > fewest ? 2 : 1;

      for (int line = items[i].first * division + 1; line <= get_end (tracked, parts, i) * division;
           line++)
        {
          double time_s = tactus_beats_get_time_s (tracked, (double)line / division);

          g_array_append_val (beats, time_s);
        }
    }
}
