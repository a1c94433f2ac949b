/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The gestures beside the lanes: on the waveform, the bar lines' grips and the markers. */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/events.h"
#include "model/commands/speeds.h"
#include "session/pointer/drag.h"

static void
update_scrub (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  effect->scrubs = TRUE;
  effect->scrub_s =
      tactus_geometry_get_time_s (&scene->geometry, CLAMP (drag->y, 0, scene->geometry.height));
}

const TactusGesture tactus_gesture_scrub = { update_scrub, NULL, TRUE };

/* Where the thing that was at `grabbed_s` has been dragged to. */
static double
get_dragged_y (const TactusDrag *drag, const TactusScene *scene, double grabbed_s)
{
  return drag->y - (grabbed_s - drag->press_s) * scene->geometry.pixels_per_s;
}

static void
update_bar_line (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  TactusOverlay *overlay = &drag->overlay;
  double bar_s = tactus_timing_get_time_s (scene->geometry.timing, drag->hit.bar_ticks);

  if (!drag->has_travelled)
    return;

  double time_s = tactus_scene_locate_time_s (scene, get_dragged_y (drag, scene, bar_s));
  /* Keeping beats gives the same grid, and does not touch the notes. */
  g_autoptr (TactusOutcome) trial =
      tactus_command_pin_line (&scene->target, drag->hit.bar_ticks, time_s, TACTUS_KEEP_BEATS);

  if (trial->song == NULL)
    return;
  overlay->has_line = TRUE;
  overlay->line_s = time_s;
  g_clear_pointer (&overlay->timing, tactus_timing_unref);
  overlay->timing = tactus_timing_ref (
      tactus_target_get_timing (&(TactusTarget){ trial->song, scene->target.chart_id }));
}

static void
finish_bar_line (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  if (drag->overlay.has_line)
    {
      effect->label = _ ("Move Bar Line");
      effect->outcome = tactus_command_pin_line (&scene->target, drag->hit.bar_ticks,
                                                 drag->overlay.line_s, scene->keep);
    }
  else if (!drag->has_travelled)
    {
      effect->scrubs = TRUE;
      effect->scrub_s = tactus_timing_get_time_s (scene->geometry.timing, drag->hit.bar_ticks);
    }
}

const TactusGesture tactus_gesture_bar_line = { update_bar_line, finish_bar_line, TRUE };

static gint64
locate_marker (const TactusDrag *drag, const TactusScene *scene)
{
  const TactusMarker *marker = &drag->hit.marker;
  double marker_s = tactus_timing_get_time_s (
      marker->section != NULL ? scene->target.song->timing : scene->geometry.timing, marker->ticks);

  return tactus_scene_locate (scene, get_dragged_y (drag, scene, marker_s));
}

static void
update_marker (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  drag->overlay.has_line = drag->has_travelled;
  drag->overlay.line_s =
      tactus_timing_get_time_s (scene->geometry.timing, locate_marker (drag, scene));
}

static void
finish_marker (TactusDrag *drag, const TactusScene *scene, TactusEffect *effect)
{
  const TactusMarker *marker = &drag->hit.marker;

  if (!drag->has_travelled)
    {
      effect->edits_marker = TRUE;
      effect->marker = *marker;
    }
  else if (marker->point != NULL)
    {
      TactusTimingPoint moved = *marker->point;

      moved.ticks = locate_marker (drag, scene);
      effect->label = _ ("Move Timing Point");
      effect->outcome =
          tactus_command_replace_point (&scene->target, marker->point, &moved, scene->keep);
    }
  else if (marker->speed != NULL)
    {
      effect->label = _ ("Move Timing Point");
      effect->outcome =
          tactus_command_set_speed (&scene->target, marker->ticks, locate_marker (drag, scene),
                                    tactus_speed_get_factor (marker->speed));
    }
  else
    {
      effect->label = _ ("Move Section");
      effect->outcome = tactus_command_set_section (
          &scene->target, marker->section->ticks,
          tactus_timing_get_ticks (scene->target.song->timing, drag->overlay.line_s),
          tactus_section_get_name (marker->section));
    }
}

const TactusGesture tactus_gesture_marker = { update_marker, finish_marker, TRUE };
