/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The session's playhead, and the view that follows it. */
#include "session/session-private.h"

#include <math.h>

#include "model/grid.h"

/* With no audio there must still be room to chart in. */
#define SILENT_EXTENT_S 60.0

void
tactus_session_get_extent (TactusSession *self, double *start_s, double *end_s)
{
  const TactusTiming *timing = tactus_session_get_timing (self);
  const TactusNoteSummary *notes = tactus_note_list_get_summary (self->notes);
  TactusPeaks *peaks = tactus_document_get_peaks (self->document);
  double last_s = tactus_song_get_end_s (tactus_session_get_song (self));

  if (peaks != NULL && tactus_peaks_get_n_frames (peaks) > 0)
    last_s =
        fmax (last_s, (double)tactus_peaks_get_n_frames (peaks) / tactus_peaks_get_rate (peaks));
  else
    last_s += SILENT_EXTENT_S;

  TactusBar last_bar =
      tactus_grid_get_bar_at (timing, tactus_timing_get_ticks (timing, last_s) - 1);

  *start_s = fmin (0, tactus_timing_get_time_s (timing, MIN (notes->start_ticks, 0)));
  *end_s = fmin (tactus_timing_get_time_s (timing, MAX (last_bar.end_ticks, 0)), TACTUS_MAX_TIME_S);
}

double
tactus_session_get_playhead_s (TactusSession *self)
{
  return self->playhead_s;
}

gint64
tactus_session_get_playhead_ticks (TactusSession *self)
{
  return tactus_timing_get_ticks (tactus_session_get_timing (self), self->playhead_s);
}

gint64
tactus_session_get_snapped_playhead (TactusSession *self)
{
  return tactus_grid_snap_time (tactus_session_get_timing (self), self->playhead_s,
                                self->modes.snap);
}

gint64
tactus_session_get_insertion_ticks (TactusSession *self)
{
  return self->hover.has_menu ? self->hover.ticks : tactus_session_get_snapped_playhead (self);
}

double
tactus_session_get_insertion_s (TactusSession *self)
{
  return self->hover.has_menu
             ? tactus_timing_get_time_s (tactus_session_get_timing (self), self->hover.ticks)
             : self->playhead_s;
}

void
tactus_session_follow_playback (TactusSession *self, double time_s)
{
  if (time_s == self->playhead_s)
    return;
  self->playhead_s = time_s;
  tactus_view_follow (&self->view, self->modes.playing);
  g_signal_emit_by_name (self, "playhead-moved");
}

static void
place_playhead (TactusSession *self, double time_s)
{
  double start_s, end_s;

  tactus_session_get_extent (self, &start_s, &end_s);
  self->playhead_s = CLAMP (time_s, start_s, end_s);
}

void
tactus_session_seek (TactusSession *self, double time_s)
{
  place_playhead (self, time_s);
  tactus_view_follow (&self->view, self->modes.playing);
  g_signal_emit_by_name (self, "seeked");
  g_signal_emit_by_name (self, "playhead-moved");
}

void
tactus_session_seek_ticks (TactusSession *self, gint64 ticks)
{
  tactus_session_seek (self, tactus_timing_get_time_s (tactus_session_get_timing (self), ticks));
}

void
tactus_session_scrub (TactusSession *self, double time_s)
{
  double bottom_s = tactus_view_get_bottom_s (tactus_session_get_view (self));

  place_playhead (self, time_s);
  tactus_view_set_bottom_s (tactus_session_get_view (self), bottom_s);
  g_signal_emit_by_name (self, "seeked");
  g_signal_emit_by_name (self, "playhead-moved");
  g_signal_emit_by_name (self, "scrubbed");
}

TactusView *
tactus_session_get_view (TactusSession *self)
{
  self->view.playhead_s = self->playhead_s;
  tactus_session_get_extent (self, &self->view.start_s, &self->view.end_s);
  return &self->view;
}

TactusGeometry
tactus_session_get_geometry (TactusSession *self)
{
  const TactusView *view = tactus_session_get_view (self);
  TactusGeometry geometry = { .timing = tactus_session_get_timing (self),
                              .bottom_s = tactus_view_get_bottom_s (view),
                              .pixels_per_s = view->pixels_per_s,
                              .event_lanes = tactus_session_get_event_tracks (self)->lanes };

  tactus_geometry_lay_out (&geometry, view->width, view->height,
                           tactus_session_get_chart (self)->lanes, self->modes.speed_graph);
  return geometry;
}
