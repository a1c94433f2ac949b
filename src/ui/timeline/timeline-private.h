/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/timeline/pointer.h"
#include "ui/timeline/timeline.h"
#include "ui/timeline/view.h"
#include "ui/timeline/waveform.h"

/* Shared by the widget's three files: its drawing, its input and its commands. */
struct _TactusTimeline
{
  GtkWidget parent_instance;

  GtkWidget *hint, *progress_box;
  GtkProgressBar *progress;
  GtkWidget *menu;

  TactusEditor *editor;
  GSettings *settings;
  gboolean shows_spectrogram, colors_by_snap;
  TactusView view;
  TactusWaveform *waveform;

  TactusPointer *pointer;
  gboolean has_pointer;
  double pointer_x, pointer_y;
  gboolean is_scrubbing; /* The playhead is moving, and the view is not. */
  guint32 last_press_ms;
  double wheel_remainder;
  double pinch_zoom;
  guint edge_scroll;
};

TactusScene tactus_timeline_get_scene (TactusTimeline *self);
void tactus_timeline_zoom (TactusTimeline *self, double pixels_per_s, double y);

/* timeline-input.c */
void tactus_timeline_add_controllers (TactusTimeline *self);
/* Works out again what is under the pointer, after the view or the song has changed. */
void tactus_timeline_track_pointer (TactusTimeline *self);
void tactus_timeline_end_slide (TactusTimeline *self);
void tactus_timeline_open_menu (TactusTimeline *self, double x, double y);

/* timeline-commands.c */
void tactus_timeline_bind_commands (TactusTimeline *self);
/* Moves the playhead by a snap line, and the snap through its usual values. */
void tactus_timeline_step (TactusTimeline *self, int direction);
void tactus_timeline_step_snap (TactusTimeline *self, int direction);
