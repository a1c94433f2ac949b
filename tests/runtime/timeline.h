/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "runtime/tactus.h"

#include <glib.h>

/* A judge test reads as a timeline: the notes, the inputs, and the judgements in their order. */

#define MS(ms) ((gint64)((ms) * 1000))
#define LIST(Type, ...) \
  (const Type[]) { __VA_ARGS__, { 0 } }
#define NOTES(...) LIST (TactusGameNote, __VA_ARGS__)
#define INPUTS(...) LIST (TactusInput, __VA_ARGS__)
#define EXPECT(...) LIST (Expected, __VA_ARGS__)
#define NOTHING { 0 }

#define NOTE(type, lane_, time, ...)                                                      \
  { sizeof (TactusGameNote), TACTUS_GAME_NOTE_##type, .time_us = (time), .lane = (lane_), \
    __VA_ARGS__ }
#define TAP(lane, time) NOTE (TAP, lane, time)
#define MINE(lane, time) NOTE (MINE, lane, time)
#define FLICK(lane, time, way) NOTE (FLICK, lane, time, .direction = TACTUS_DIRECTION_##way)
#define HOLD(lane, time, end) NOTE (HOLD, lane, time, .end_us = (end))
#define SLIDE(lane, time, ...) NOTE (SLIDE, lane, time, PATH (__VA_ARGS__))
#define VIA(lane_, time) { sizeof (TactusGamePoint), .time_us = (time), .lane = (lane_) }
#define PATH(...)                                   \
  .path = (const TactusGamePoint[]){ __VA_ARGS__ }, \
  .n_path = sizeof ((const TactusGamePoint[]){ __VA_ARGS__ }) / sizeof (TactusGamePoint)

#define INPUT(type, time, ...) { sizeof (TactusInput), TACTUS_INPUT_##type, (time), __VA_ARGS__ }
#define PRESS(lane_, time) INPUT (PRESS, time, .lane = (lane_))
#define RELEASE(lane_, time) INPUT (RELEASE, time, .lane = (lane_))
#define STRIKE(lane, time) PRESS (lane, time), RELEASE (lane, time)
#define DOWN(finger_, time, x_) INPUT (DOWN, time, .finger = (finger_), .x = (x_))
#define MOVE(finger_, time, x_, y_) INPUT (MOVE, time, .finger = (finger_), .x = (x_), .y = (y_))
#define UP(finger_, time) INPUT (UP, time, .finger = (finger_))

typedef struct
{
  const char *grade;
  TactusJudgedPart part;
  int note;
  gboolean timed;
  gint64 error_us;
} Expected;

/* After the grade may come OF (note), which is 0 otherwise, and BY (error), without which the
 * judgement must not be timed. */
#define HEAD(grade, ...) { #grade, TACTUS_JUDGED_HEAD, __VA_ARGS__ }
#define POINT(grade, ...) { #grade, TACTUS_JUDGED_POINT, __VA_ARGS__ }
#define TAIL(grade, ...) { #grade, TACTUS_JUDGED_TAIL, __VA_ARGS__ }
#define BLAST(...) { "miss", TACTUS_JUDGED_MINE, __VA_ARGS__ }
#define OF(index) .note = (index)
#define BY(error) .timed = TRUE, .error_us = (error)

/* Zero is four lanes, the standard rules, full speed and the whole chart. */
typedef struct
{
  const char *preset;
  const TactusRules *rules;
  double rate;
  gint64 start_us;
  gboolean mirror;
} Setup;

/* Plays the case with and without frames between its inputs. Notes are numbered from 0. */
TactusScore play_with (Setup setup, const TactusGameNote *notes, const TactusInput *inputs,
                       const Expected *expected);
#define play(...) play_with ((Setup){ 0 }, __VA_ARGS__)

#define assert_ok(call) g_assert_cmpstr (tactus_status_name (call), ==, "ok")

/* Adds the notes, which end with an empty one, under ids from `first_id`. */
void add_notes (TactusGame *game, const TactusGameNote *notes, guint64 first_id);
TactusScore get_score (const TactusGame *game);
