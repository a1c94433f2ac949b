/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sync/grid-doubts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/sync/disagreement.h"
#include "document/job.h"
#include "ui/widgets/paint.h"

#define DOUBTS_KEY "tactus-grid-doubts"
#define BAND_WIDTH 4

/* A grid and the music that it is compared with. */
typedef struct
{
  TactusOnsets *onsets;
  TactusTiming *timing;
  GArray *stretches; /* Of TactusDisagreement. NULL until the worker has finished. */
} Comparison;

typedef struct
{
  TactusSession *session; /* It owns this struct. */
  GCancellable *job;
  TactusTiming *timing; /* The one that was last sent to be compared, or NULL. */
  GArray *stretches;    /* Of TactusDisagreement; NULL before the first comparison. */
} Doubts;

static void
free_comparison (gpointer data)
{
  Comparison *comparison = data;

  tactus_onsets_unref (comparison->onsets);
  tactus_timing_unref (comparison->timing);
  g_clear_pointer (&comparison->stretches, g_array_unref);
  g_free (comparison);
}

static void
compare (gpointer data, GCancellable *cancellable)
{
  Comparison *comparison = data;

  comparison->stretches =
      tactus_disagreements_find (comparison->onsets, comparison->timing, 0, INFINITY);
}

static void
on_compared (gpointer owner, gpointer data)
{
  Doubts *self = owner;

  g_clear_pointer (&self->stretches, g_array_unref);
  self->stretches = g_steal_pointer (&((Comparison *)data)->stretches);
  tactus_session_queue_draw (self->session);
  tactus_window_refresh_commands (tactus_window_for_session (self->session));
}

static void
on_song_changed (Doubts *self)
{
  static const TactusJobKind kind = { compare, on_compared, free_comparison };
  TactusOnsets *onsets = tactus_session_get_onsets (self->session);
  const TactusTiming *timing = tactus_session_get_timing (self->session);

  if (onsets == NULL || timing == self->timing)
    return;

  Comparison comparison = { tactus_onsets_ref (onsets), tactus_timing_ref (timing) };

  g_clear_pointer (&self->timing, tactus_timing_unref);
  self->timing = tactus_timing_ref (timing);
  tactus_job_start (&self->job, &kind, g_memdup2 (&comparison, sizeof comparison), self);
}

static void
forget (Doubts *self)
{
  tactus_job_stop (&self->job);
  g_clear_pointer (&self->timing, tactus_timing_unref);
  g_clear_pointer (&self->stretches, g_array_unref);
}

static void
on_onsets_changed (Doubts *self)
{
  forget (self);
  on_song_changed (self);
}

static void
on_closing (Doubts *self)
{
  g_signal_handlers_disconnect_by_data (self->session, self);
  forget (self);
}

static gboolean
has_doubts (gpointer owner, int value)
{
  Doubts *self = owner;

  return self->stretches != NULL && self->stretches->len > 0;
}

static void
draw_overview (Doubts *self, GtkSnapshot *snapshot, const TactusGeometry *geometry)
{
  TactusPalette palette = tactus_palette_get ();
  GdkRGBA tint = tactus_fade (&palette.warning, 0.12);

  for (guint i = 0; self->stretches != NULL && i < self->stretches->len; i++)
    {
      const TactusDisagreement *stretch = &g_array_index (self->stretches, TactusDisagreement, i);
      double top = floor (tactus_geometry_get_y (geometry, stretch->end_s));
      double height = ceil (tactus_geometry_get_y (geometry, stretch->start_s)) - top;

      tactus_paint_rect (snapshot, &tint, 0, top, geometry->width, height);
      tactus_paint_rect (snapshot, &palette.warning, 0, top, BAND_WIDTH, height);
    }
}

/* After the last stretch it starts again from the first. */
static void
go_to_next (gpointer owner, int value)
{
  Doubts *self = owner;
  const TactusDisagreement *stretches = (gconstpointer)self->stretches->data;
  guint next = 0;

  while (next < self->stretches->len
         && stretches[next].start_s <= tactus_session_get_playhead_s (self->session) + 0.001)
    next++;
  tactus_session_seek (self->session, stretches[next % self->stretches->len].start_s);
}

const TactusCommand tactus_grid_doubts_commands[] = {
  { "next-grid-doubt", N_ ("Go to Where the Grid Is Off the Music"), TACTUS_MENU_TIMING, -2, NULL,
    go_to_next, has_doubts },
  { NULL },
};

void
tactus_grid_doubts_attach (TactusSession *session)
{
  TactusWindow *window = tactus_window_for_session (session);
  Doubts *self = g_new (Doubts, 1);

  *self = (Doubts){ session };
  g_object_set_data_full (G_OBJECT (session), DOUBTS_KEY, self, g_free);
  g_signal_connect_swapped (session, "song-changed", G_CALLBACK (on_song_changed), self);
  g_signal_connect_swapped (session, "notify::onsets", G_CALLBACK (on_onsets_changed), self);
  g_signal_connect_swapped (session, "closing", G_CALLBACK (on_closing), self);
  g_signal_connect_swapped (window, "draw-overview", G_CALLBACK (draw_overview), self);
  tactus_window_bind_commands (window, tactus_grid_doubts_commands, self);
  on_song_changed (self);
}
