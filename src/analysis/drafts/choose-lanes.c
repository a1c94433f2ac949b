/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Moves each group to the lane where it costs least. Each lane that it moves costs a little, a fast
 * repeat in one lane costs more, and lying on a note that is still held costs most. */

#include "analysis/drafts/candidates.h"

#include <math.h>

#define REPEAT_S 0.3
#define MIN_REPEAT_COST 5.0
#define FAST_REPEAT_COST 60.0
/* Thinning a zigzag to every other note would leave a dull run in one lane. So slow repeats cost
 * something too, and two of them cost more than a move. */
#define SLOW_REPEAT_S 1.5
#define SLOW_REPEAT_COST 0.8
#define RUN_LENGTH 2
#define COLLISION_COST 1e4
/* A note whose lane is not settled yet can still move away, so meeting it costs at most this much.
 */
#define UNSETTLED_COST 0.5
#define NONE G_MAXUINT

/* An entry in a note's list of the notes with which it should not share a lane. */
typedef struct
{
  guint other;
  guint next; /* The index of the same note's next clash. */
  double cost;
} Clash;

typedef struct
{
  guint first_clash, next_in_group;
  int left, right;
  double end_s;
  gboolean is_settled;
} Place;

static void
add_clash (GArray *clashes, Place *place, guint other, double cost)
{
  Clash clash = { other, place->first_clash, cost };

  place->first_clash = clashes->len;
  g_array_append_val (clashes, clash);
}

static double
get_repeat_cost (double gap_s)
{
  if (gap_s <= 0)
    return COLLISION_COST;
  if (gap_s > REPEAT_S)
    return SLOW_REPEAT_COST;
  return MIN_REPEAT_COST + FAST_REPEAT_COST * pow (1 - gap_s / REPEAT_S, 2);
}

/* `recent` stays short, because a row has at most two notes and rows keep their distance. */
static GArray *
find_clashes (const TactusCandidates *draft, Place *places)
{
  GArray *clashes = g_array_new (FALSE, FALSE, sizeof (Clash));
  g_autoptr (GArray) recent = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < draft->notes->len; i++)
    {
      for (guint j = recent->len; j-- > 0;)
        {
          guint other = g_array_index (recent, guint, j);
          double gap_s = tactus_candidates_get (draft, i)->time_s - places[other].end_s;
          double cost = get_repeat_cost (gap_s);

          if (gap_s > (i - other <= RUN_LENGTH ? SLOW_REPEAT_S : REPEAT_S))
            {
              g_array_remove_index_fast (recent, j);
              continue;
            }
          add_clash (clashes, &places[i], other, cost);
          add_clash (clashes, &places[other], i, cost);
        }
      g_array_append_val (recent, i);
    }
  return clashes;
}

static double
measure_move_cost (const TactusCandidates *draft, const Place *places, const GArray *clashes,
                   guint first, int shift)
{
  double cost = 0;

  for (guint i = first; i != NONE; i = places[i].next_in_group)
    {
      int left = places[i].left + shift, right = places[i].right + shift;

      if (left < 0 || right > draft->lanes)
        return INFINITY;
      cost += (double)ABS (shift) / (right - left);
      for (guint j = places[i].first_clash; j != NONE; j = g_array_index (clashes, Clash, j).next)
        {
          const Clash *clash = &g_array_index (clashes, Clash, j);
          const Place *other = &places[clash->other];

          if (left < other->right && other->left < right)
            cost += other->is_settled ? clash->cost : MIN (UNSETTLED_COST, clash->cost / 8);
        }
    }
  return cost;
}

static void
settle_group (TactusCandidates *draft, Place *places, const GArray *clashes, guint first, int side)
{
  double least = measure_move_cost (draft, places, clashes, first, 0);
  int best = 0;

  for (int i = 1 - draft->lanes; least > 0 && i < draft->lanes; i++)
    {
      double cost = measure_move_cost (draft, places, clashes, first, i * side);

      if (cost < least)
        {
          least = cost;
          best = i * side;
        }
    }
  for (guint i = first; i != NONE; i = places[i].next_in_group)
    {
      tactus_candidates_get (draft, i)->note.lane += best;
      places[i].left += best;
      places[i].right += best;
      places[i].is_settled = TRUE;
    }
}

void
tactus_candidates_choose_lanes (TactusCandidates *draft)
{
  g_autofree Place *places = g_new (Place, draft->notes->len);
  g_autofree guint *first_in_group = g_new (guint, draft->n_groups);
  g_autoptr (GRand) random = g_rand_new_with_seed (draft->seed);

  for (guint group = 0; group < draft->n_groups; group++)
    first_in_group[group] = NONE;
  for (guint i = draft->notes->len; i-- > 0;)
    {
      const TactusCandidate *note = tactus_candidates_get (draft, i);

      places[i] = (Place){ NONE, first_in_group[note->group] };
      places[i].end_s =
          tactus_timing_get_time_s (draft->timing, tactus_note_get_end_ticks (&note->note));
      tactus_note_get_lane_range (&note->note, &places[i].left, &places[i].right);
      first_in_group[note->group] = i;
    }

  g_autoptr (GArray) clashes = find_clashes (draft, places);

  for (guint i = 0; i < draft->notes->len; i++)
    if (!places[i].is_settled)
      settle_group (draft, places, clashes, i, g_rand_boolean (random) ? 1 : -1);
}
