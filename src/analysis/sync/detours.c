/* SPDX-License-Identifier: GPL-3.0-or-later */
/* If the old beats, carried on through a break, fall on a subdivision of the new ones, only the
 * counting changed there, and not the tempo. */

#include "analysis/sync/detours.h"

#include "analysis/sync/breaks.h"
#include "analysis/sync/tempo-change.h"

#include <math.h>

/* A longer break is not counted through. */
#define MOST_BREAK_BEATS 16
/* How far the two tempos may be from an exact ratio. It leaves room for a song that speeds up. */
#define RATIO_TOLERANCE 0.03
/* How far the old beats may fall from a subdivision of the new ones. */
#define PHASE_TOLERANCE_S 0.025
/* A pause or a cut really moves the beat. That is believed if, for CLEAR_BEATS on either side, the
 * network finds the other side's beats less likely than CLEAR_SHARE of its own. The network is
 * often that sure of a passage's off-beats, so a move within OFF_BEAT_S of half a beat is not
 * believed. */
#define CLEAR_BEATS 48
#define CLEAR_SHARE 0.15
#define OFF_BEAT_S 0.01

/* A way to count the same pulse differently. */
typedef struct
{
  double length; /* of an old beat, in new beats */
  int division;  /* The old beats fall on these parts of a new beat. */
  /* Songs do change their tempo by such a ratio, so the old one must return, and fit meanwhile. */
  gboolean may_be_real;
} Relation;

static const Relation relations[] = {
  { 1, 4, FALSE },      { 2, 2, FALSE },      { 0.5, 4, FALSE },    { 3 / 2.0, 2, TRUE },
  { 2 / 3.0, 6, TRUE }, { 4 / 3.0, 3, TRUE }, { 3 / 4.0, 4, TRUE },
};

/* Returns NULL if the tempos on the two sides are unrelated. */
static const Relation *
find_relation (const TactusBreak *gap)
{
  for (guint i = 0; i < G_N_ELEMENTS (relations); i++)
    if (fabs (gap->before_s / gap->after_s / relations[i].length - 1) <= RATIO_TOLERANCE)
      return &relations[i];
  return NULL;
}

/* Returns a copy of `beats` that counts on through the break and to the end, or NULL if the old
 * beats do not meet the new ones. `resume` is set to the index of its first beat after the break.
 */
static GArray *
count_on (const GArray *beats, const TactusBreak *gap, const Relation *relation, int *resume)
{
  double first_s = TACTUS_BEAT_S (beats, gap->first);
  double span_s = TACTUS_BEAT_S (beats, gap->last) - first_s;
  double new_beat_s = (gap->before_s / relation->length + gap->after_s) / 2;
  double span = round (span_s / new_beat_s * relation->division) / relation->division;

  if (gap->last - gap->first > MOST_BREAK_BEATS
      || fabs (span * new_beat_s - span_s) > PHASE_TOLERANCE_S)
    return NULL;

  GArray *counted = g_array_set_size (g_array_copy ((GArray *)beats), gap->first);

  *resume = gap->first + MAX (1, (int)ceil (span / relation->length));
  for (int i = 0; gap->last + (i - 1) * relation->length - span < beats->len - 1; i++)
    {
      double elapsed = i * relation->length;
      double time_s = elapsed < span ? first_s + span_s * elapsed / span
                                     : tactus_beats_get_time_s (beats, gap->last + elapsed - span);

      g_array_append_val (counted, time_s);
    }
  return counted;
}

/* Whether the music between two times keeps to `counted`. */
static gboolean
music_allows (const TactusStretch *stretch, const GArray *tracked, const GArray *counted,
              double start_s, double end_s)
{
  TactusStretch part = tactus_stretch_slice (stretch, start_s, end_s);
  g_autoptr (GArray) tracked_part = tactus_beats_slice (tracked, part.start_s, part.end_s);
  g_autoptr (GArray) counted_part = tactus_beats_slice (counted, part.start_s, part.end_s);

  return part.n_items == 0 || !tactus_tempo_change_is_real (&part, counted_part, tracked_part);
}

static gboolean
is_on_an_eighth (const GArray *beats, double time_s)
{
  double position = round (2 * tactus_beats_get_position (beats, time_s)) / 2;

  return fabs (tactus_beats_get_time_s (beats, position) - time_s) <= PHASE_TOLERANCE_S;
}

/* Like count_on(), for a passage that ends at the next break, where the old tempo returns. The
 * count must then be on the beats or the off-beats that follow, as it is if the tempo never
 * changed. */
static GArray *
count_through_passage (const TactusStretch *stretch, const GArray *beats, const TactusBreak *gap,
                       const Relation *relation, int *resume)
{
  g_autoptr (GArray) entered = count_on (beats, gap, relation, resume);
  TactusBreak end;

  if (entered == NULL || !tactus_break_find (entered, *resume, &end))
    return NULL;

  const Relation *back = find_relation (&end);

  if (back == NULL || !back->may_be_real)
    return NULL;

  g_autoptr (GArray) counted = count_on (entered, &end, back, resume);

  if (counted == NULL || !is_on_an_eighth (beats, tactus_beats_get_time_s (counted, *resume + 1))
      || !music_allows (stretch, beats, counted, TACTUS_BEAT_S (beats, gap->first),
                        TACTUS_BEAT_S (entered, end.last)))
    return NULL;
  return g_steal_pointer (&counted);
}

/* Whether the CLEAR_BEATS beats from `first` are far likelier than they would be `shift` later. */
static gboolean
is_clear (const TactusOnsets *onsets, const GArray *beats, int first, double shift)
{
  double own = 0, shifted = 0;

  if (first < 0 || first + CLEAR_BEATS > (int)beats->len)
    return FALSE;
  for (int i = first; i < first + CLEAR_BEATS; i++)
    {
      own += tactus_onsets_beat_at (onsets, TACTUS_BEAT_S (beats, i));
      shifted += tactus_onsets_beat_at (onsets, tactus_beats_get_time_s (beats, i + shift));
    }
  return shifted < CLEAR_SHARE * own;
}

/* Whether a break between equal tempos has moved the beats to a place where they do not belong. */
static gboolean
is_slip (const TactusOnsets *onsets, const GArray *beats, const TactusBreak *gap)
{
  double beat_s = (gap->before_s + gap->after_s) / 2;
  double shift = remainder (
      (TACTUS_BEAT_S (beats, gap->last) - TACTUS_BEAT_S (beats, gap->first)) / beat_s, 1);

  if (fabs (shift) * beat_s <= PHASE_TOLERANCE_S)
    return FALSE;
  return (0.5 - fabs (shift)) * beat_s <= OFF_BEAT_S
         || !is_clear (onsets, beats, gap->first - CLEAR_BEATS, shift)
         || !is_clear (onsets, beats, gap->last, -shift);
}

void
tactus_detours_remove (const TactusStretch *stretch, GArray *beats)
{
  TactusBreak gap;

  for (int from = 0; tactus_break_find (beats, from, &gap);)
    {
      const Relation *relation = find_relation (&gap);
      g_autoptr (GArray) counted = NULL;

      if (relation != NULL && relation->may_be_real)
        counted = count_through_passage (stretch, beats, &gap, relation, &from);
      else if (relation != NULL
               && (relation->length != 1 || is_slip (stretch->onsets, beats, &gap)))
        counted = count_on (beats, &gap, relation, &from);
      if (counted == NULL)
        from = gap.last;
      else
        g_array_append_vals (g_array_set_size (beats, 0), counted->data, counted->len);
    }
}
