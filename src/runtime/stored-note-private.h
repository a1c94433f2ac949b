/* SPDX-License-Identifier: MIT */
#pragma once

#include "arguments-private.h"

typedef struct TactusActiveNote TactusActiveNote;
typedef struct TactusStoredNote TactusStoredNote;

/* A game's copy of one note, in one block with its path. */
struct TactusStoredNote
{
  TactusGameNote note;      /* in the lanes where it is played, with all members filled in */
  int32_t given_lane;       /* orders notes, which mirroring and random lanes must not change */
  int32_t shift;            /* how far random lanes moved it */
  TactusActiveNote *active; /* while it is in play */
  TactusGamePoint *path;
  bool *points_judged;
  bool *skipped; /* for the head, and then for each point of the path */
  size_t n_skipped;
  uint32_t scroll_group;

  /* The store's links. */
  TactusStoredNote *next; /* in time order */
  TactusStoredNote *left, *right;
  TactusStoredNote *same_bucket;
  int64_t subtree_end_us;
  uint32_t priority;
};

/* Checks a caller's note against the lanes and copies it. Release it with free(). */
TactusStatus tactus_stored_note_new (const TactusGameNote *note, int32_t lanes, bool mirror,
                                     TactusStoredNote **stored);

void tactus_stored_note_set_shift (TactusStoredNote *stored, int32_t shift);

static inline bool
tactus_stored_note_precedes (const TactusStoredNote *a, const TactusStoredNote *b)
{
  if (a->note.time_us != b->note.time_us)
    return a->note.time_us < b->note.time_us;
  if (a->given_lane != b->given_lane)
    return a->given_lane < b->given_lane;
  return a->note.id < b->note.id;
}

static inline bool
tactus_stored_note_is_long (const TactusStoredNote *stored)
{
  return stored->note.type == TACTUS_GAME_NOTE_HOLD || stored->note.type == TACTUS_GAME_NOTE_SLIDE;
}

/* Whether every part of it is skipped. */
static inline bool
tactus_stored_note_is_only_shown (const TactusStoredNote *stored)
{
  return stored->n_skipped > stored->note.n_path;
}

/* A hold's tail, which is its part 1, is never skipped. */
static inline bool
tactus_stored_note_skips (const TactusStoredNote *stored, size_t part)
{
  return stored->n_skipped > 0 && stored->skipped[part];
}

/* A set of lanes, one bit each. */
typedef uint32_t TactusLanes;

static inline TactusLanes
tactus_lanes_span (int32_t lane, int32_t width)
{
  return (TactusLanes)(((UINT64_C (1) << width) - 1) << lane);
}

static inline TactusLanes
tactus_stored_note_head_lanes (const TactusStoredNote *stored)
{
  return tactus_lanes_span (stored->note.lane, stored->note.width);
}

/* The head as a point for index 0, and the path's points after it. */
static inline TactusGamePoint
tactus_stored_note_get_point (const TactusStoredNote *stored, size_t index)
{
  const TactusGameNote *note = &stored->note;

  if (index > 0)
    return stored->path[index - 1];
  return (TactusGamePoint){ sizeof (TactusGamePoint), note->ease, note->time_us, note->lane,
                            note->width };
}

/* Mixes the bits of a number, as the last step of the SplitMix64 generator does. */
static inline uint64_t
tactus_mix_bits (uint64_t value)
{
  value += UINT64_C (0x9e3779b97f4a7c15);
  value = (value ^ (value >> 30)) * UINT64_C (0xbf58476d1ce4e5b9);
  value = (value ^ (value >> 27)) * UINT64_C (0x94d049bb133111eb);
  return value ^ (value >> 31);
}
