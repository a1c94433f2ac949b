/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/growing-step.h"
#include "session/pointer/hit.h"

/* A place in the graph of scroll speeds that is marked, with its value beside it. */
typedef struct
{
  gboolean is_shown;
  gint64 ticks;
  double speed;
} TactusShownSpeed;

/* What a drag would do, for the timeline to draw. It owns its members. */
typedef struct
{
  GArray *ghosts;        /* Notes that would be placed. */
  TactusNoteList *faded; /* Notes that would go or change, or NULL. */
  gboolean is_moving;    /* `faded` is drawn again, this far off. */
  gint64 move_ticks;
  int move_lanes;
  gboolean has_box;
  double box_x[2], box_s[2];
  TactusRange range; /* What would be selected, unless it is empty. */
  gboolean has_line; /* A marker or bar line is at this time. */
  double line_s;
  gboolean is_on_events;                    /* The notes here are stand-ins for events. */
  TactusTiming *timing;                     /* The grid as it would be, or NULL. */
  TactusNoteList *speeds, *speed_selection; /* The graph as it would be, or NULL. */
  TactusShownSpeed shown_speed;
} TactusOverlay;

/* What an event asks of the session. It owns its members; all zero asks nothing. */
typedef struct
{
  const char *label;
  TactusOutcome *outcome;
  TactusGrowingStep *step; /* Lent. The undo step that the outcome joins, or NULL for its own. */
  TactusNoteList *selection, *speed_selection;
  TactusRange range; /* To select, unless it is empty. */
  gboolean scrubs;
  double scrub_s;
  int note_width; /* To remember for the next notes, or 0. */
  gboolean opens_menu;
  gboolean edits_marker;
  TactusMarker marker;
} TactusEffect;

void tactus_effect_clear (TactusEffect *effect);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TactusEffect, tactus_effect_clear)

/* One press of a button, from going down to coming up. The song does not change meanwhile: a change
 * cancels the drag, so `hit` may borrow from it. */
typedef struct
{
  TactusHit hit;
  gboolean adds;    /* Ctrl was held. */
  gboolean extends; /* Shift was held. */
  gboolean is_double;
  double press_x, press_y, press_s;
  gint64 press_ticks; /* Snapped. */
  double x, y;
  gboolean has_travelled;   /* Far enough on screen not to be a click. */
  gboolean has_moved_aside; /* A dragged speed has left its value, and now follows the pointer. */
  TactusOverlay overlay;
} TactusDrag;

/* One kind of gesture. `update` fills the overlay for where the pointer is, and `finish` turns that
 * into an effect. Either may be NULL. */
typedef struct
{
  void (*update) (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect);
  void (*finish) (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect);
  gboolean scrolls_at_edges;
} TactusGesture;

/* drag-notes.c */
extern const TactusGesture tactus_gesture_place, tactus_gesture_aim, tactus_gesture_reshape,
    tactus_gesture_resize, tactus_gesture_insert_point;
/* drag-range.c */
extern const TactusGesture tactus_gesture_range;
/* What Shift+click selects: the range, or else the stretch of the selected notes or the playhead,
 * with its start or end moved to `ticks`. With `includes_line` it takes in what is at `ticks`. */
TactusRange tactus_drag_extend_range (const TactusScene *scene, gint64 ticks,
                                      gboolean includes_line);
/* drag-selection.c */
extern const TactusGesture tactus_gesture_move, tactus_gesture_box, tactus_gesture_erase;
/* drag-slide-point.c */
extern const TactusGesture tactus_gesture_hide_point;
void tactus_drag_cycle_curve (const TactusDrag *drag, const TactusScene *scene,
                              TactusEffect *effect);
/* drag-speeds.c */
extern const TactusGesture tactus_gesture_place_speed, tactus_gesture_move_speeds,
    tactus_gesture_box_speeds, tactus_gesture_erase_speeds;
/* drag-timing.c */
extern const TactusGesture tactus_gesture_scrub, tactus_gesture_marker, tactus_gesture_bar_line;

/* The selection after a click on `item`, which may be NULL, and after a box round the note array
 * `items`. The first returns NULL for no change. */
TactusNoteList *tactus_drag_pick (const TactusDrag *drag, const TactusNoteList *selection,
                                  const TactusNote *item);
TactusNoteList *tactus_drag_pick_all (const TactusDrag *drag, const TactusNoteList *selection,
                                      GArray *items);
/* The `update` function of a gesture that draws a box. */
void tactus_drag_update_box (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect);
/* Selects the note that was hit, or with Ctrl toggles it in the selection. */
void tactus_drag_select_hit (const TactusDrag *drag, const TactusScene *scene,
                             TactusEffect *effect);
/* Asks for `note` to be placed as a new one, which leaves nothing selected. `draft` is an earlier
 * form of it to take out, or NULL. */
void tactus_effect_place (TactusEffect *effect, const TactusScene *scene, const TactusNote *draft,
                          const TactusNote *note);
