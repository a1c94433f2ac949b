/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/song.h"

/* A stretch of time, from its start up to but not including its end. All zero stands for none. */
typedef struct
{
  gint64 start_ticks, end_ticks;
} TactusRange;

static inline gboolean
tactus_range_is_empty (TactusRange range)
{
  return range.end_ticks <= range.start_ticks;
}

static inline gboolean
tactus_range_contains (TactusRange range, gint64 ticks)
{
  return ticks >= range.start_ticks && ticks < range.end_ticks;
}

/* What a command works on. Everything is borrowed. */
typedef struct
{
  const TactusSong *song;
  guint chart_id;
  const TactusNoteList *selection; /* Notes of that chart. Never NULL. */
  const char *scroll_group;        /* Whose scroll speeds are edited, or NULL for the main ones. */
} TactusTarget;

static inline const TactusChart *
tactus_target_get_chart (const TactusTarget *target)
{
  return tactus_song_find_chart (target->song, target->chart_id, NULL);
}

static inline const TactusTiming *
tactus_target_get_timing (const TactusTarget *target)
{
  return tactus_song_get_timing (target->song, tactus_target_get_chart (target));
}

/* Whether the track's positions are in the timing of the target's chart. `slot` is of the target's
 * song or of a copy of it. */
static inline gboolean
tactus_target_shares_timing (const TactusTarget *target, const TactusTrackSlot *slot)
{
  if (slot->chart != NULL && slot->chart->timing != NULL)
    return slot->chart_id == target->chart_id;
  return tactus_target_get_chart (target)->timing == NULL;
}

/* The result of a command, which always returns one. It owns its members. A command changes nothing
 * itself: the caller commits `song` to the history, which also checks the limits. */
typedef struct
{
  TactusSong *song;                /* A draft, or NULL where the command was refused. */
  TactusNoteList *selection;       /* NULL to keep whatever is left of the old one. */
  TactusNoteList *event_selection; /* Likewise for events; see event-lanes.h. */
  guint chart_id;                  /* The chart to show afterwards, or 0 to stay. */
  char *remark; /* Translated: the reason for a refusal, a side effect, or NULL. */
  TactusNoteList *speed_selection; /* The scroll speeds to select in place of notes, or NULL. */
  TactusRange range; /* Unless it is empty, this is selected in place of all the above. */
} TactusOutcome;

/* Takes over the reference. */
TactusOutcome *tactus_outcome_new (TactusSong *song);
TactusOutcome *tactus_outcome_new_refused (const char *format, ...) G_GNUC_PRINTF (1, 2);
void tactus_outcome_free (TactusOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TactusOutcome, tactus_outcome_free)

/* Adds a line to the remark. */
void tactus_outcome_remark (TactusOutcome *outcome, const char *format, ...) G_GNUC_PRINTF (2, 3);
