/* SPDX-License-Identifier: MIT */
#include "deal-private.h"

/* Wide notes and slides can leave no room for a later note, so a run gets several tries. */
#define N_TRIES 8

/* The lanes that the note touches anywhere along its length, before any deal. */
static void
measure (const TactusRecord *record, int32_t *left, int32_t *right)
{
  *left = TACTUS_MAX_GAME_LANES;
  *right = 0;
  for (size_t i = 0; i <= record->note.n_path; i++)
    {
      TactusGamePoint point = tactus_record_get_point (record, i);
      int32_t lane = point.lane - record->shift;
      *left = lane < *left ? lane : *left;
      *right = lane + point.width > *right ? lane + point.width : *right;
    }
}

static bool
try_run (TactusRecord *first, const TactusRecord *end, int32_t lanes, uint64_t random)
{
  int64_t taken_until_us[TACTUS_MAX_GAME_LANES];

  for (int32_t lane = 0; lane < lanes; lane++)
    taken_until_us[lane] = -TACTUS_NEVER_US;

  for (TactusRecord *record = first; record != end; record = record->next)
    {
      int32_t left, right, places[TACTUS_MAX_GAME_LANES];
      uint32_t n_places = 0;

      measure (record, &left, &right);
      for (int32_t lane = 0, n_free = 0; lane < lanes; lane++)
        {
          n_free = taken_until_us[lane] < record->note.time_us ? n_free + 1 : 0;
          if (n_free >= right - left)
            places[n_places++] = lane + 1 - (right - left);
        }
      if (n_places == 0)
        return false;

      random = tactus_scramble (random);
      int32_t shift = places[random % n_places] - left;
      tactus_record_set_shift (record, shift);
      for (int32_t lane = left; lane < right; lane++)
        taken_until_us[lane + shift] = record->note.end_us;
    }
  return true;
}

static void
deal_run (TactusRecord *first, const TactusRecord *end, int32_t lanes, uint64_t seed)
{
  uint64_t random = tactus_scramble (tactus_scramble (seed) ^ (uint64_t)first->note.time_us);

  for (int i = 0; i < N_TRIES; i++)
    if (try_run (first, end, lanes, random + i))
      return;
  for (TactusRecord *record = first; record != end; record = record->next)
    tactus_record_set_shift (record, 0);
}

static bool
take_start (TactusRecord *record, void *start_us)
{
  *(int64_t *)start_us = record->note.time_us;
  return false;
}

TactusRecord *
tactus_deal_lanes (TactusStore *store, int32_t lanes, uint64_t seed, int64_t from_us, int64_t to_us)
{
  while (!tactus_store_visit_under_way (store, from_us, take_start, &from_us))
    continue;

  TactusRecord *start = tactus_store_find_from (store, from_us);
  for (TactusRecord *first = start; first != NULL && first->note.time_us <= to_us;)
    {
      TactusRecord *end = first;
      for (int64_t run_end_us = first->note.end_us; end != NULL && end->note.time_us <= run_end_us;
           end = end->next)
        run_end_us = tactus_later (run_end_us, end->note.end_us);
      deal_run (first, end, lanes, seed);
      first = end;
    }
  return start;
}
