/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/pointer/pointer.h"
#include "session/sketch-session.h"

/* A session with a pointer over it. The song is at 120 BPM, and the first four beats are in view.
 * Lane 1.5 is the middle of lane 1. */

#define LEFT (&(TactusPress){ 0 })
#define RIGHT (&(TactusPress){ .is_right = TRUE })
#define DOUBLE (&(TactusPress){ .is_double = TRUE })
#define SHIFT (&(TactusPress){ .shift = TRUE })
#define CONTROL (&(TactusPress){ .control = TRUE })

typedef struct
{
  TactusSession *session;
  TactusPointer *pointer;
} Fixture;

static inline void
set_up (Fixture *self, gconstpointer notes)
{
  self->session = sketch_session (notes);
  self->pointer = tactus_pointer_new (self->session);
}

static inline void
tear_down (Fixture *self, gconstpointer notes)
{
  tactus_pointer_free (self->pointer);
  g_object_unref (self->session);
}

static inline void
move (Fixture *self, double beat, double lane)
{
  TactusGeometry geometry = tactus_session_get_geometry (self->session);

  tactus_pointer_move (self->pointer, tactus_geometry_get_x (&geometry, lane),
                       tactus_geometry_get_ticks_y (&geometry, BEATS (beat)));
}

static inline TactusPointerRequest
drag (Fixture *self, const TactusPress *press, double beat, double lane, double to_beat,
      double to_lane)
{
  move (self, beat, lane);
  tactus_pointer_press (self->pointer, press);
  move (self, (beat + to_beat) / 2, (lane + to_lane) / 2);
  move (self, to_beat, to_lane);
  return tactus_pointer_release (self->pointer);
}

static inline TactusPointerRequest
click (Fixture *self, const TactusPress *press, double beat, int lane)
{
  return drag (self, press, beat, lane + 0.5, beat, lane + 0.5);
}

static inline void
set_tool (Fixture *self, TactusTool tool)
{
  g_object_set (self->session, "tool", tool, NULL);
}

static inline void
run (Fixture *self, const char *name)
{
  g_autoptr (TactusCall) call = tactus_call_new (self->session, name);

  g_assert_true (tactus_call_run (call, NULL));
}

#define ADD(name, notes, test) \
  g_test_add ("/pointer/" name, Fixture, notes, set_up, test, tear_down)
