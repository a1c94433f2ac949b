/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "session/pointer/scene.h"

#include <math.h>

#include "model/commands/game-values.h"
#include "model/grid.h"

#define ONSET_REACH_PX 8

TactusScene
tactus_scene_read (TactusSession *session)
{
  const TactusSessionModes *modes = tactus_session_get_modes (session);
  /* This comes first, since it may change the scroll group that the target names. */
  const TactusSpeedGraph *speed_graph = tactus_session_get_speed_graph (session);
  TactusScene scene = { .speed_graph = speed_graph,
                        .geometry = tactus_session_get_geometry (session),
                        .target = tactus_session_get_target (session),
                        .notes = tactus_session_get_chart (session)->notes,
                        .range = tactus_session_get_range (session),
                        .playhead_ticks = tactus_session_get_snapped_playhead (session),
                        .snap = modes->snap,
                        .tool = (TactusTool)modes->tool,
                        .keep = tactus_session_get_keep (session),
                        .onsets =
                            modes->snap_to_onsets ? tactus_session_get_onsets (session) : NULL };

  tactus_session_get_extent (session, &scene.start_s, &scene.end_s);
  scene.profile = scene.target.song->profile;
  if (scene.tool > TACTUS_TOOL_NOTE
      && !tactus_profile_allows_type (
          scene.profile, scene.tool == TACTUS_TOOL_SLIDE ? TACTUS_NOTE_SLIDE : TACTUS_NOTE_FLICK))
    scene.tool = TACTUS_TOOL_NOTE;
  scene.sets_width = scene.profile != NULL && scene.profile->has_wide_notes;
  scene.note_width = scene.sets_width ? CLAMP (modes->note_width, 1, scene.geometry.n_lanes) : 1;
  for (int i = 0; scene.profile != NULL && scene.profile->kinds[i].tag != NULL; i++)
    if (i + 1 == modes->kind)
      scene.kind = &scene.profile->kinds[i];
  return scene;
}

TactusScene
tactus_scene_read_shown (TactusSession *session)
{
  TactusScene scene = tactus_scene_read (session);

  scene.target = tactus_session_get_shown_target (session);
  scene.geometry.timing = tactus_target_get_timing (&scene.target);
  /* The columns stay as they are during a trial, so the old notes stay if it changes the lanes. */
  if (tactus_target_get_chart (&scene.target)->lanes == scene.geometry.n_lanes)
    scene.notes = tactus_target_get_chart (&scene.target)->notes;
  return scene;
}

TactusScene
tactus_scene_read_events (TactusSession *session)
{
  const TactusEventTracks *tracks = tactus_session_get_event_tracks (session);
  TactusScene scene = tactus_scene_read (session);

  scene.events = tracks->lanes;
  scene.target = tactus_event_tracks_get_target (tracks);
  scene.notes = tactus_event_lanes_get_chart (tracks->lanes)->notes;
  scene.tool = MIN (scene.tool, TACTUS_TOOL_NOTE);
  scene.profile = NULL;
  scene.kind = NULL;
  scene.sets_width = FALSE;
  scene.note_width = 1;
  scene.geometry.lanes_x = scene.geometry.events_x;
  scene.geometry.lane_width = scene.geometry.event_lane_width;
  scene.geometry.n_lanes = MAX ((int)tracks->lanes->kinds->len, 1);
  return scene;
}

gboolean
tactus_scene_allows_type (const TactusScene *scene, TactusNoteType type, int lane)
{
  if (scene->events == NULL)
    return tactus_profile_allows_type (scene->profile, type);
  return type == TACTUS_NOTE_TAP
         || (type == TACTUS_NOTE_HOLD
             && ((const TactusProfileEvent *)scene->events->kinds->pdata[lane])->is_long);
}

TactusNotePoint
tactus_scene_make_point (const TactusScene *scene, gint64 ticks, double x)
{
  int lane = tactus_geometry_get_lane (
      &scene->geometry, x - (scene->note_width - 1) * scene->geometry.lane_width / 2);

  return (TactusNotePoint){ ticks, MIN (lane, scene->geometry.n_lanes - scene->note_width),
                            scene->note_width };
}

void
tactus_scene_give_kind (const TactusScene *scene, TactusNote *note)
{
  if (scene->kind != NULL)
    tactus_note_give_kind (note, scene->profile, scene->kind);
}

double
tactus_scene_get_note_height (const TactusScene *scene)
{
  /* Notes shrink more slowly than the zoom, so that they are still 7 pixels high with 16 s in a
   * small window. The timeline draws a note lower where it would crowd its neighbour. */
  return round (CLAMP (1.15 * sqrt (scene->geometry.pixels_per_s), 2, TACTUS_NOTE_HEIGHT));
}

double
tactus_scene_get_snap_height (const TactusScene *scene, double y)
{
  const TactusGeometry *geometry = &scene->geometry;

  if (scene->snap == 0)
    return 0;
  return geometry->pixels_per_s * 60 / scene->snap
         / tactus_timing_get_bpm_at (geometry->timing, tactus_geometry_get_ticks (geometry, y));
}

double
tactus_scene_locate_time_s (const TactusScene *scene, double y)
{
  double time_s = tactus_geometry_get_time_s (&scene->geometry, y);
  const TactusOnset *onset =
      scene->onsets != NULL ? tactus_onsets_nearest (scene->onsets, time_s,
                                                     ONSET_REACH_PX / scene->geometry.pixels_per_s)
                            : NULL;

  return onset != NULL ? onset->time_s : time_s;
}

gint64
tactus_scene_locate (const TactusScene *scene, double y)
{
  const TactusTiming *timing = scene->geometry.timing;
  double time_s = scene->snap > 0 ? tactus_geometry_get_time_s (&scene->geometry, y)
                                  : tactus_scene_locate_time_s (scene, y);
  gint64 ticks =
      tactus_grid_snap_time (timing, CLAMP (time_s, scene->start_s, scene->end_s), scene->snap);

  if (ticks < 0 && tactus_timing_get_time_s (timing, ticks) < scene->start_s - 1e-6)
    return tactus_grid_next (timing, ticks, scene->snap);
  return ticks;
}
