/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/timeline/drag.h"

/* The pointer's state machine: it picks a gesture at each press, and gathers the Slide tool's
 * clicks. It changes nothing itself and makes no GTK call: each event may fill in an effect. */
typedef struct TactusPointer TactusPointer;

typedef struct
{
  double x, y;
  gboolean is_right;
  gboolean is_double;
  gboolean shift, control;
} TactusPress;

TactusPointer *tactus_pointer_new (void);
void tactus_pointer_free (TactusPointer *pointer);

void tactus_pointer_press (TactusPointer *pointer, const TactusScene *scene,
                           const TactusPress *press, TactusEffect *effect);
/* Also to be called when the view has moved under the pointer. */
void tactus_pointer_move (TactusPointer *pointer, const TactusScene *scene, double x, double y,
                          TactusEffect *effect);
void tactus_pointer_release (TactusPointer *pointer, const TactusScene *scene,
                             TactusEffect *effect);
void tactus_pointer_leave (TactusPointer *pointer, const TactusScene *scene);

/* Drops the drag. It must be called whenever the song changes. */
void tactus_pointer_cancel (TactusPointer *pointer);
/* The Slide tool's next click starts another slide. */
void tactus_pointer_end_slide (TactusPointer *pointer);

/* NULL while no button is down. */
const TactusGesture *tactus_pointer_get_gesture (const TactusPointer *pointer);
gboolean tactus_pointer_has_travelled (const TactusPointer *pointer);
gboolean tactus_pointer_is_making_slide (const TactusPointer *pointer);
const TactusOverlay *tactus_pointer_get_overlay (const TactusPointer *pointer);
