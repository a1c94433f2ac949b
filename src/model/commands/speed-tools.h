/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/commands/outcome.h"

/* Tools that replace the scroll speeds in a range, which must not be empty. Their speeds are what
 * the player sees, so they allow for a game that scales the speed by the tempo. What follows the
 * range scrolls as it did. A `division` is a snap, as in grid.h, and must not be 0. */

typedef enum
{
  TACTUS_RAMP_STRAIGHT,
  TACTUS_RAMP_EASE_IN,  /* It changes slowly at first. */
  TACTUS_RAMP_EASE_OUT, /* It changes slowly at the end. */
  TACTUS_RAMP_SMOOTH,   /* It changes slowly at both ends. */
  TACTUS_RAMP_RATIO,    /* Each second multiplies the speed by the same ratio. */
} TactusRampCurve;

/* A point on each snap line, the first at `from_speed` and the last at `to_speed`. */
TactusOutcome *tactus_command_ramp_speed (const TactusTarget *target, TactusRange range,
                                          double from_speed, double to_speed, TactusRampCurve curve,
                                          int division);

typedef struct
{
  double first_speed;
  double share;   /* Of a step's time that has the first speed: above 0 and below 1. */
  double average; /* Of each step. The rest of the step has the speed that gives it. */
  int division; /* A step lasts from one snap line to the next, or for 0 from one note to the next.
                 */
} TactusStutter;

TactusOutcome *tactus_command_stutter_speed (const TactusTarget *target, TactusRange range,
                                             const TactusStutter *stutter);

/* Makes the notes jump in the shortest time that their game can store, at the start of the range or
 * at its end. `share` is how much of the range's distance at speed 1 they jump. The rest of the
 * range has the speed that holds the average at 1, which is 0 for a share of 1. */
TactusOutcome *tactus_command_teleport_speed (const TactusTarget *target, TactusRange range,
                                              double share, gboolean is_at_end);

/* Takes out the part of the speed that comes from the tempo, in a game that scrolls faster at a
 * higher one. With `keeps_speeds` the charter's own changes of speed stay, and without it the speed
 * is 1. */
TactusOutcome *tactus_command_cancel_tempo_speed (const TactusTarget *target, TactusRange range,
                                                  gboolean keeps_speeds);

/* Multiplies each of `speeds`, which are among the target's. The outcome selects them. */
TactusOutcome *tactus_command_scale_speeds (const TactusTarget *target,
                                            const TactusNoteList *speeds, double factor);

/* Multiplies the speed all through a range. */
TactusOutcome *tactus_command_scale_speed_range (const TactusTarget *target, TactusRange range,
                                                 double factor);
