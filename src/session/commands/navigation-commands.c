/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that change where the user is and how they work, and undo and redo. */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/events.h"
#include "model/grid.h"
#include "session/commands/command-tables.h"

#define ZOOM_STEP 1.5
#define UNSNAPPED_STEP_PX 24
/* In playback, going back passes over a section that began less than this long ago. Otherwise a
 * second press could never get beyond it. */
#define JUST_BEGUN_S 1.0

static void
step_history (gpointer session, int forward)
{
  (forward ? tactus_session_redo : tactus_session_undo) (session);
}

static gboolean
can_step_history (gpointer session, int forward)
{
  const TactusHistory *history =
      tactus_document_get_history (tactus_session_get_document (session));

  return tactus_history_get_position (history)
         != (forward ? tactus_history_get_length (history) : 0);
}

static void
set_tool (gpointer session, int tool)
{
  g_object_set (session, "tool", tool, NULL);
}

static gboolean
is_tool_of_game (gpointer session, int tool)
{
  const TactusProfile *profile = tactus_session_get_song (session)->profile;

  return tool <= TACTUS_TOOL_NOTE
         || tactus_profile_allows_type (profile, tool == TACTUS_TOOL_SLIDE ? TACTUS_NOTE_SLIDE
                                                                           : TACTUS_NOTE_FLICK);
}

static gboolean
has_tool (gpointer session, int tool)
{
  return tactus_session_get_modes (session)->tool == tool;
}

static void
set_snap (gpointer session, int snap)
{
  g_object_set (session, "snap", snap, NULL);
}

static gboolean
has_snap (gpointer session, int snap)
{
  return tactus_session_get_modes (session)->snap == snap;
}

static void
step_snap (gpointer session, int direction)
{
  static const int usual[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16 };

  for (guint i = 0; i < G_N_ELEMENTS (usual); i++)
    {
      int snap = usual[direction > 0 ? i : G_N_ELEMENTS (usual) - 1 - i];

      if ((snap - tactus_session_get_modes (session)->snap) * direction > 0)
        {
          set_snap (session, snap);
          return;
        }
    }
}

static gboolean
keeps_times (gpointer session, int value)
{
  return tactus_session_get_modes (session)->keep_times;
}

static void
toggle_keep_times (gpointer session, int value)
{
  g_object_set (session, "keep-times", !keeps_times (session, value), NULL);
}

static gboolean
has_speed_graph (gpointer session, int value)
{
  return tactus_session_get_modes (session)->speed_graph;
}

static void
toggle_speed_graph (gpointer session, int value)
{
  g_object_set (session, "speed-graph", !has_speed_graph (session, value), NULL);
}

static gboolean
has_scroll_groups (gpointer session, int value)
{
  return tactus_session_get_chart (session)->scroll_groups->len > 0;
}

/* The main speeds come before the first group and after the last. */
static void
show_next_group (gpointer session, int value)
{
  const GArray *groups = tactus_session_get_chart (session)->scroll_groups;
  guint index;
  guint next =
      tactus_scroll_groups_find (groups, tactus_session_get_speed_graph (session)->group, &index)
              != NULL
          ? index + 1
          : 0;

  tactus_session_show_scroll_group (
      session, next < groups->len ? tactus_scroll_groups_get (groups, next)->name : NULL);
  g_object_set (session, "speed-graph", TRUE, NULL);
}

static void
step_line (gpointer session, int direction)
{
  int snap = tactus_session_get_modes (session)->snap;

  if (snap == 0)
    tactus_session_seek (session, tactus_session_get_playhead_s (session)
                                      + direction * UNSNAPPED_STEP_PX
                                            / tactus_session_get_view (session)->pixels_per_s);
  else
    tactus_session_seek_ticks (session, (direction > 0 ? tactus_grid_next : tactus_grid_previous) (
                                            tactus_session_get_timing (session),
                                            tactus_session_get_playhead_ticks (session), snap));
}

/* Goes to the same place in the next bar, so that the playhead keeps its beat. */
static void
step_bar (gpointer session, int direction)
{
  const TactusTiming *timing = tactus_session_get_timing (session);
  gint64 ticks = tactus_session_get_snapped_playhead (session);
  TactusBar from = tactus_grid_get_bar_at (timing, ticks),
            to = tactus_grid_get_bar (timing, from.number + direction);

  ticks += to.start_ticks - from.start_ticks;
  tactus_session_seek_ticks (session, ticks < to.end_ticks ? ticks : to.start_ticks);
}

static void
go_to_start (gpointer session, int value)
{
  tactus_session_seek_ticks (session, 0);
}

static void
go_to_end (gpointer session, int value)
{
  tactus_session_seek (session, TACTUS_MAX_TIME_S);
}

static void
go_to_section (gpointer session, int direction)
{
  const TactusSong *song = tactus_session_get_song (session);
  double grace_s = direction < 0 && tactus_session_get_modes (session)->playing ? JUST_BEGUN_S : 0;
  const TactusEvent *section = tactus_find_section_beyond (
      song, tactus_session_get_playhead_s (session) - grace_s, direction);

  if (section != NULL)
    tactus_session_seek (session, tactus_timing_get_time_s (song->timing, section->ticks));
}

static gboolean
has_sections (gpointer session, int value)
{
  return tactus_note_list_get_length (tactus_session_get_song (session)->sections) > 0;
}

enum
{
  ZOOM_IN,
  ZOOM_OUT,
  ZOOM_DEFAULT,
  ZOOM_WHOLE,
};

static void
zoom (gpointer session, int how)
{
  TactusView *view = tactus_session_get_view (session);
  const double zooms[] = { view->pixels_per_s * ZOOM_STEP, view->pixels_per_s / ZOOM_STEP,
                           TACTUS_VIEW_DEFAULT_ZOOM, 0 };

  tactus_view_follow (view, FALSE);

  double anchor = view->anchor;

  tactus_view_zoom (view, zooms[how], 0);
  /* The playhead stays exactly in place, also after a visit to the whole song. */
  view->anchor = anchor;
  tactus_session_queue_draw (session);
}

static const TactusChart *
get_chart_beyond (TactusSession *session, guint index, int step)
{
  const TactusSong *song = tactus_session_get_song (session);

  return tactus_song_get_chart (song, (index + song->charts->len + step) % song->charts->len);
}

static void
show_neighbor (gpointer session, int step)
{
  tactus_session_show_chart (
      session, get_chart_beyond (session, tactus_session_get_chart_index (session), step)->id);
}

/* Goes up the list from the difficulty that is shown, and ends with no ghosts. */
static void
cycle_ghosts (gpointer session, int value)
{
  guint index = tactus_session_get_chart_index (session);

  tactus_song_find_chart (tactus_session_get_song (session),
                          (guint)tactus_session_get_modes (session)->ghost_chart_id, &index);

  const TactusChart *next = get_chart_beyond (session, index, -1);

  g_object_set (session, "ghost-chart-id",
                next == tactus_session_get_chart (session) ? 0 : (int)next->id, NULL);
}

#define IN_DRAG .flags = TACTUS_COMMAND_IN_DRAG
#define TOOL(name, label, key, tool)                                                     \
  { "tool-" name, label, TACTUS_MENU_TOOLS,       0,     key, set_tool, is_tool_of_game, \
    has_tool,     tool,  TACTUS_COMMAND_PHYSICAL, "tool" }
#define SNAP(snap, label) \
  { "snap-" #snap, label, TACTUS_MENU_TOOLS, 2, NULL, set_snap, NULL, has_snap, snap }

const TactusCommand tactus_navigation_commands[] = {
  { "undo", N_ ("Undo"), TACTUS_MENU_EDIT, -1, "<Control>z", step_history, can_step_history,
    .value = FALSE },
  { "redo", N_ ("Redo"), TACTUS_MENU_EDIT, -1, "<Control><Shift>z <Control>y", step_history,
    can_step_history, .value = TRUE },
  TOOL ("select", NC_ ("tool", "Select"), "q", TACTUS_TOOL_SELECT),
  TOOL ("note", NC_ ("tool", "Note"), "w", TACTUS_TOOL_NOTE),
  TOOL ("slide", NC_ ("tool", "Slide"), "e", TACTUS_TOOL_SLIDE),
  TOOL ("flick", NC_ ("tool", "Flick"), "r", TACTUS_TOOL_FLICK),
  { "snap-finer", N_ ("Finer Snap"), TACTUS_MENU_TOOLS, 2, "Right", step_snap, .value = 1,
    IN_DRAG },
  { "snap-coarser", N_ ("Coarser Snap"), TACTUS_MENU_TOOLS, 2, "Left", step_snap, .value = -1,
    IN_DRAG },
  SNAP (0, N_ ("Snap Off")),
  /* Translators: lines on every quarter note. The next five are finer note values. */
  SNAP (1, N_ ("Snap 1, Quarters")),
  SNAP (2, N_ ("Snap 2, 8ths")),
  SNAP (3, N_ ("Snap 3, 12ths")),
  SNAP (4, N_ ("Snap 4, 16ths")),
  SNAP (6, N_ ("Snap 6, 24ths")),
  SNAP (8, N_ ("Snap 8, 32nds")),
  { "toggle-keep-times", N_ ("Notes Keep Their Times"), TACTUS_MENU_TIMING, 3, NULL,
    toggle_keep_times, NULL, keeps_times },
  { "toggle-speed-graph", N_ ("Speed Graph"), TACTUS_MENU_SPEED, -1, "<Alt>g", toggle_speed_graph,
    NULL, has_speed_graph },
  { "next-speed-group", N_ ("Show the Next Scroll Group"), TACTUS_MENU_SPEED, -1, "<Shift>g",
    show_next_group, has_scroll_groups },
  { "next-difficulty", N_ ("Next Difficulty"), TACTUS_MENU_DIFFICULTY, 0,
    "<Control>Tab <Control>Page_Down", show_neighbor, tactus_session_has_several_charts,
    .value = 1 },
  { "previous-difficulty", N_ ("Previous Difficulty"), TACTUS_MENU_DIFFICULTY, 0,
    "<Control><Shift>Tab <Control>Page_Up", show_neighbor, tactus_session_has_several_charts,
    .value = -1 },
  { "cycle-ghosts", N_ ("Show Another as Ghosts"), TACTUS_MENU_DIFFICULTY, 0, "g", cycle_ghosts,
    tactus_session_has_several_charts },
  { "step-forward", N_ ("One Snap Later"), TACTUS_MENU_GO, -3, "Up", step_line, .value = 1,
    IN_DRAG },
  { "step-back", N_ ("One Snap Earlier"), TACTUS_MENU_GO, -3, "Down", step_line, .value = -1,
    IN_DRAG },
  { "bar-forward", N_ ("One Bar Later"), TACTUS_MENU_GO, -3, "Page_Up <Shift>Up", step_bar,
    .value = 1, IN_DRAG },
  { "bar-back", N_ ("One Bar Earlier"), TACTUS_MENU_GO, -3, "Page_Down <Shift>Down", step_bar,
    .value = -1, IN_DRAG },
  { "go-to-start", N_ ("First Beat"), TACTUS_MENU_GO, -2, "Home", go_to_start, IN_DRAG },
  { "go-to-end", N_ ("End of Song"), TACTUS_MENU_GO, -2, "End", go_to_end, IN_DRAG },
  { "next-section", N_ ("Next Section"), TACTUS_MENU_GO, 5, "<Control>Up", go_to_section,
    has_sections, .value = 1 },
  { "previous-section", N_ ("Previous Section"), TACTUS_MENU_GO, 5, "<Control>Down", go_to_section,
    has_sections, .value = -1 },
  { "zoom-in", N_ ("Zoom In"), TACTUS_MENU_VIEW, -2, "plus equal KP_Add", zoom, .value = ZOOM_IN,
    IN_DRAG },
  { "zoom-out", N_ ("Zoom Out"), TACTUS_MENU_VIEW, -2, "minus KP_Subtract", zoom, .value = ZOOM_OUT,
    IN_DRAG },
  { "zoom-default", N_ ("Normal Zoom"), TACTUS_MENU_VIEW, -2, "<Control>0", zoom,
    .value = ZOOM_DEFAULT, .flags = TACTUS_COMMAND_PHYSICAL },
  { "zoom-whole", N_ ("Whole Song"), TACTUS_MENU_VIEW, -2, "<Control>9", zoom, .value = ZOOM_WHOLE,
    .flags = TACTUS_COMMAND_PHYSICAL },
  { NULL },
};
