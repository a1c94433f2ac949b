/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/transport/loop.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/grid.h"
#include "ui/widgets/paint.h"
#include "ui/widgets/playback.h"
#include "ui/widgets/window.h"

#define DEFAULT_BARS 4
#define BRACKET_WIDTH 3
#define BRACKET_ARM 14

typedef struct
{
  TactusSession *session;
  gboolean
      marks_are_newer; /* They were set after the selection, so turning the loop on uses them. */
} Marker;

static TactusLoop
get_loop (const Marker *marker)
{
  return *tactus_playback_get_loop (
      tactus_window_get_playback (tactus_window_for_session (marker->session)));
}

static void
set_loop (Marker *marker, const TactusLoop *loop)
{
  marker->marks_are_newer = TRUE;
  tactus_playback_set_loop (
      tactus_window_get_playback (tactus_window_for_session (marker->session)), loop);
}

static gint64
get_bar_start (const Marker *marker, gint64 ticks, int bars_later)
{
  const TactusTiming *timing = tactus_session_get_timing (marker->session);

  return tactus_grid_get_bar (timing, tactus_grid_get_bar_at (timing, ticks).number + bars_later)
      .start_ticks;
}

/* Sets the loop's start or end. If it would pass the other end, that moves too. */
static void
mark (gpointer owner, int is_end)
{
  Marker *marker = owner;
  TactusLoop loop = get_loop (marker);
  gboolean is_new = loop.start_ticks == loop.end_ticks;
  gint64 ticks = tactus_session_get_insertion_ticks (marker->session);

  if (is_end)
    {
      loop.end_ticks = ticks;
      if (is_new || loop.start_ticks >= ticks)
        loop.start_ticks = get_bar_start (marker, ticks - 1, 1 - DEFAULT_BARS);
      if (is_new && ticks > 0)
        loop.start_ticks = MAX (loop.start_ticks, 0);
    }
  else
    {
      loop.start_ticks = ticks;
      if (is_new || loop.end_ticks <= ticks)
        loop.end_ticks = get_bar_start (marker, ticks, DEFAULT_BARS);
    }
  set_loop (marker, &loop);
}

static void
toggle (gpointer owner, int value)
{
  Marker *marker = owner;
  const TactusNoteList *selection = tactus_session_get_selection (marker->session);
  TactusRange range = tactus_session_get_range (marker->session);
  TactusLoop loop = get_loop (marker);

  loop.is_on = !loop.is_on;
  if (!loop.is_on)
    {
      tactus_playback_set_loop (
          tactus_window_get_playback (tactus_window_for_session (marker->session)), &loop);
      return;
    }

  if (!tactus_range_is_empty (range) && !marker->marks_are_newer)
    {
      loop.start_ticks = range.start_ticks;
      loop.end_ticks = range.end_ticks;
    }
  else if (tactus_note_list_get_length (selection) > 0 && !marker->marks_are_newer)
    {
      const TactusNoteSummary *notes = tactus_note_list_get_summary (selection);

      loop.start_ticks = get_bar_start (marker, notes->start_ticks, 0);
      loop.end_ticks = get_bar_start (marker, notes->end_ticks, 1);
    }
  else if (loop.start_ticks == loop.end_ticks)
    {
      gint64 ticks = MAX (tactus_session_get_playhead_ticks (marker->session), 0);

      loop.start_ticks = get_bar_start (marker, ticks, 0);
      loop.end_ticks = get_bar_start (marker, ticks, DEFAULT_BARS);
    }
  set_loop (marker, &loop);
}

static void
clear (gpointer owner, int value)
{
  set_loop (owner, &(TactusLoop){ 0 });
  ((Marker *)owner)->marks_are_newer = FALSE;
}

static gboolean
is_on (gpointer owner, int value)
{
  return get_loop (owner).is_on;
}

static gboolean
is_marked (gpointer owner, int value)
{
  TactusLoop loop = get_loop (owner);

  return loop.end_ticks > loop.start_ticks;
}

const TactusCommand tactus_loop_commands[] = {
  /* Translators: a switch that repeats part of the song. */
  { "toggle-loop", N_ ("Loop"), TACTUS_MENU_PLAY, 3, "l", toggle, NULL, is_on,
    .flags = TACTUS_COMMAND_PHYSICAL },
  { "set-loop-start", N_ ("Start Loop Here"), TACTUS_MENU_PLAY, 3, "bracketleft", mark,
    .value = FALSE, .flags = TACTUS_COMMAND_PHYSICAL | TACTUS_COMMAND_IN_PLAYTEST },
  { "set-loop-end", N_ ("End Loop Here"), TACTUS_MENU_PLAY, 3, "bracketright", mark, .value = TRUE,
    .flags = TACTUS_COMMAND_PHYSICAL | TACTUS_COMMAND_IN_PLAYTEST },
  { "clear-loop", N_ ("Clear Loop"), TACTUS_MENU_PLAY, 3, NULL, clear, is_marked },
  { NULL },
};

/* A bracket on the left of the stretch, which is tinted while the loop is on. */
static void
draw_stretch (const Marker *marker, GtkSnapshot *snapshot, const TactusGeometry *geometry,
              double left, double right)
{
  TactusLoop loop = get_loop (marker);

  if (loop.end_ticks == loop.start_ticks)
    return;

  TactusPalette palette = tactus_palette_get ();
  GdkRGBA line = loop.is_on ? palette.accent : palette.dim_text;
  GdkRGBA tint = tactus_fade (&palette.accent, 0.1);
  double top = round (fmax (tactus_geometry_get_ticks_y (geometry, loop.end_ticks), -BRACKET_ARM));
  double bottom = round (fmin (tactus_geometry_get_ticks_y (geometry, loop.start_ticks),
                               geometry->height + BRACKET_ARM));
  double arm = loop.is_on ? right - left : fmin (BRACKET_ARM, right - left);

  if (bottom < top)
    return;
  if (loop.is_on)
    tactus_paint_rect (snapshot, &tint, left, top, right - left, bottom - top);
  tactus_paint_rect (snapshot, &line, left, top, BRACKET_WIDTH, bottom - top);
  tactus_paint_rect (snapshot, &line, left, top - 1, arm, 2);
  tactus_paint_rect (snapshot, &line, left, bottom - 1, arm, 2);
}

static void
draw_timeline (const Marker *marker, GtkSnapshot *snapshot, const TactusGeometry *geometry)
{
  draw_stretch (marker, snapshot, geometry, round (geometry->waveform_x),
                round (tactus_geometry_get_x (geometry, geometry->n_lanes)));
}

static void
draw_overview (const Marker *marker, GtkSnapshot *snapshot, const TactusGeometry *geometry)
{
  draw_stretch (marker, snapshot, geometry, 0, geometry->width);
}

static void
on_selection_changed (Marker *marker)
{
  marker->marks_are_newer = FALSE;
}

void
tactus_loop_attach (TactusSession *session)
{
  Marker *marker = g_new0 (Marker, 1);

  marker->session = session;
  g_object_set_data_full (G_OBJECT (session), "loop-marker", marker, g_free);
  tactus_window_bind_commands (tactus_window_for_session (session), tactus_loop_commands, marker);
  g_signal_connect_swapped (session, "selection-changed", G_CALLBACK (on_selection_changed),
                            marker);
  g_signal_connect_swapped (tactus_window_for_session (session), "draw-under-notes",
                            G_CALLBACK (draw_timeline), marker);
  g_signal_connect_swapped (tactus_window_for_session (session), "draw-overview",
                            G_CALLBACK (draw_overview), marker);
  g_signal_connect_object (tactus_window_get_playback (tactus_window_for_session (session)),
                           "changed", G_CALLBACK (tactus_session_queue_draw), session,
                           G_CONNECT_SWAPPED);
}
