/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "model/grid.h"
#include "ui/timeline/timeline-private.h"
#include "ui/window.h"

#define ZOOM_STEP 1.5
#define FREE_STEP_PX 24

static const int snap_steps[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16 };
static const char *const view_keys[] = { "spectrogram", "color-by-snap" };

static const TactusEditorModes *
get_modes (gpointer self)
{
  return tactus_editor_get_modes (TACTUS_TIMELINE (self)->editor);
}

static void
set_tool (gpointer self, int tool)
{
  g_object_set (TACTUS_TIMELINE (self)->editor, "tool", tool, NULL);
}

static gboolean
has_tool (gpointer self, int tool)
{
  return get_modes (self)->tool == tool;
}

static void
set_snap (gpointer self, int snap)
{
  g_object_set (TACTUS_TIMELINE (self)->editor, "snap", snap, NULL);
}

static gboolean
has_snap (gpointer self, int snap)
{
  return get_modes (self)->snap == snap;
}

void
tactus_timeline_step_snap (TactusTimeline *self, int direction)
{
  for (guint i = 0; i < G_N_ELEMENTS (snap_steps); i++)
    {
      int snap = snap_steps[direction > 0 ? i : G_N_ELEMENTS (snap_steps) - 1 - i];

      if ((snap - get_modes (self)->snap) * direction > 0)
        {
          set_snap (self, snap);
          return;
        }
    }
}

static void
step_snap (gpointer self, int direction)
{
  tactus_timeline_step_snap (self, direction);
}

void
tactus_timeline_step (TactusTimeline *self, int direction)
{
  int snap = get_modes (self)->snap;

  if (snap == 0)
    tactus_editor_seek (self->editor, tactus_editor_get_playhead_s (self->editor)
                                          + direction * FREE_STEP_PX / self->view.pixels_per_s);
  else
    tactus_editor_seek_ticks (self->editor,
                              (direction > 0 ? tactus_grid_next : tactus_grid_previous) (
                                  tactus_editor_get_timing (self->editor),
                                  tactus_editor_get_playhead_ticks (self->editor), snap));
}

static void
step (gpointer self, int direction)
{
  tactus_timeline_step (self, direction);
}

/* To the same place in the next bar, so that the playhead keeps its beat. */
static void
step_bar (gpointer owner, int direction)
{
  TactusEditor *editor = TACTUS_TIMELINE (owner)->editor;
  const TactusTiming *timing = tactus_editor_get_timing (editor);
  gint64 ticks = tactus_editor_get_snapped_playhead (editor);
  TactusBar from = tactus_grid_get_bar_at (timing, ticks),
            to = tactus_grid_get_bar (timing, from.number + direction);

  ticks += to.start_ticks - from.start_ticks;
  tactus_editor_seek_ticks (editor, ticks < to.end_ticks ? ticks : to.start_ticks);
}

static void
go_to_end (gpointer owner, int is_end)
{
  if (is_end)
    tactus_editor_seek (TACTUS_TIMELINE (owner)->editor, TACTUS_MAX_TIME_S);
  else
    tactus_editor_seek_ticks (TACTUS_TIMELINE (owner)->editor, 0);
}

enum
{
  ZOOM_IN,
  ZOOM_OUT,
  ZOOM_DEFAULT,
  ZOOM_WHOLE,
};

static void
zoom (gpointer owner, int how)
{
  TactusTimeline *self = owner;
  const double zooms[] = { self->view.pixels_per_s * ZOOM_STEP, self->view.pixels_per_s / ZOOM_STEP,
                           TACTUS_VIEW_DEFAULT_ZOOM, 0 };

  tactus_view_follow (&self->view, FALSE);

  TactusGeometry geometry = tactus_timeline_get_geometry (self);
  double anchor = self->view.anchor;

  tactus_timeline_zoom (self, zooms[how], tactus_geometry_get_y (&geometry, self->view.playhead_s));
  /* The playhead stays exactly in place, also after a visit to the whole song. */
  self->view.anchor = anchor;
}

static gboolean
is_view_on (gpointer self, int key)
{
  return g_settings_get_boolean (TACTUS_TIMELINE (self)->settings, view_keys[key]);
}

static void
toggle_view (gpointer self, int key)
{
  g_settings_set_boolean (TACTUS_TIMELINE (self)->settings, view_keys[key],
                          !is_view_on (self, key));
}

static gboolean
has_slide_tool (gpointer self, int value)
{
  return has_tool (self, TACTUS_TOOL_SLIDE);
}

static void
end_slide (gpointer self, int value)
{
  tactus_timeline_end_slide (self);
}

static void
back_out (gpointer owner, int value)
{
  TactusTimeline *self = owner;

  if (tactus_pointer_get_gesture (self->pointer) != NULL)
    tactus_pointer_cancel (self->pointer);
  else if (tactus_pointer_is_making_slide (self->pointer))
    tactus_timeline_end_slide (self);
  else if (tactus_note_list_get_length (tactus_editor_get_selection (self->editor)) > 0)
    tactus_editor_set_selection (self->editor, NULL);
  else
    set_tool (self, TACTUS_TOOL_NOTE);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
open_menu (gpointer owner, int value)
{
  TactusTimeline *self = owner;
  TactusGeometry geometry = tactus_timeline_get_geometry (self);

  /* The preview is covering the timeline. */
  if (!gtk_widget_get_mapped (owner))
    return;
  tactus_editor_set_hover (
      self->editor,
      &(TactusEditorHover){ TRUE, tactus_editor_get_snapped_playhead (self->editor) });
  tactus_timeline_open_menu (
      self, geometry.lanes_x,
      CLAMP (tactus_geometry_get_y (&geometry, self->view.playhead_s), 0, geometry.height - 1));
}

#define TOOL(name, label, key, tool)                                                \
  {                                                                                 \
    "tool-" name, label, TACTUS_MENU_TOOLS, 0, key, set_tool, NULL, has_tool, tool, \
        TACTUS_COMMAND_PHYSICAL, "tool"                                             \
  }
#define SNAP(snap, label)                                                            \
  {                                                                                  \
    "snap-" #snap, label, TACTUS_MENU_TOOLS, 2, NULL, set_snap, NULL, has_snap, snap \
  }

static const TactusCommand commands[] = {
  TOOL ("select", NC_ ("tool", "Select"), "q", TACTUS_TOOL_SELECT),
  TOOL ("note", NC_ ("tool", "Note"), "w", TACTUS_TOOL_NOTE),
  TOOL ("slide", NC_ ("tool", "Slide"), "e", TACTUS_TOOL_SLIDE),
  TOOL ("flick", NC_ ("tool", "Flick"), "r", TACTUS_TOOL_FLICK),
  { "end-slide", N_ ("End Slide"), TACTUS_MENU_TOOLS, 1, "Return KP_Enter", end_slide,
    has_slide_tool },
  /* Translators: what Esc does: it cancels a drag, clears the selection and so on. */
  { "back-out", N_ ("Back Out"), TACTUS_MENU_TOOLS, 1, "Escape", back_out,
    .flags = TACTUS_COMMAND_IN_DRAG },
  { "context-menu", N_ ("Context Menu"), TACTUS_MENU_TOOLS, 1, "Menu <Shift>F10", open_menu,
    .flags = TACTUS_COMMAND_UNLISTED },
  { "snap-finer", N_ ("Finer Snap"), TACTUS_MENU_TOOLS, 2, "Right", step_snap, .value = 1,
    .flags = TACTUS_COMMAND_IN_DRAG },
  { "snap-coarser", N_ ("Coarser Snap"), TACTUS_MENU_TOOLS, 2, "Left", step_snap, .value = -1,
    .flags = TACTUS_COMMAND_IN_DRAG },
  SNAP (0, N_ ("Snap Off")),
  /* Translators: lines on every quarter note. The next five are finer note values. */
  SNAP (1, N_ ("Snap 1, Quarters")),
  SNAP (2, N_ ("Snap 2, 8ths")),
  SNAP (3, N_ ("Snap 3, 12ths")),
  SNAP (4, N_ ("Snap 4, 16ths")),
  SNAP (6, N_ ("Snap 6, 24ths")),
  SNAP (8, N_ ("Snap 8, 32nds")),
  { "step-forward", N_ ("One Snap Later"), TACTUS_MENU_GO, -3, "Up", step, .value = 1,
    .flags = TACTUS_COMMAND_IN_DRAG },
  { "step-back", N_ ("One Snap Earlier"), TACTUS_MENU_GO, -3, "Down", step, .value = -1,
    .flags = TACTUS_COMMAND_IN_DRAG },
  { "bar-forward", N_ ("One Bar Later"), TACTUS_MENU_GO, -3, "Page_Up <Shift>Up", step_bar,
    .value = 1, .flags = TACTUS_COMMAND_IN_DRAG },
  { "bar-back", N_ ("One Bar Earlier"), TACTUS_MENU_GO, -3, "Page_Down <Shift>Down", step_bar,
    .value = -1, .flags = TACTUS_COMMAND_IN_DRAG },
  { "go-to-start", N_ ("First Beat"), TACTUS_MENU_GO, -2, "Home", go_to_end, .value = FALSE,
    .flags = TACTUS_COMMAND_IN_DRAG },
  { "go-to-end", N_ ("End of Song"), TACTUS_MENU_GO, -2, "End", go_to_end, .value = TRUE,
    .flags = TACTUS_COMMAND_IN_DRAG },
  { "zoom-in", N_ ("Zoom In"), TACTUS_MENU_VIEW, -2, "plus equal KP_Add", zoom, .value = ZOOM_IN,
    .flags = TACTUS_COMMAND_IN_DRAG },
  { "zoom-out", N_ ("Zoom Out"), TACTUS_MENU_VIEW, -2, "minus KP_Subtract", zoom, .value = ZOOM_OUT,
    .flags = TACTUS_COMMAND_IN_DRAG },
  { "zoom-default", N_ ("Normal Zoom"), TACTUS_MENU_VIEW, -2, "<Control>0", zoom,
    .value = ZOOM_DEFAULT, .flags = TACTUS_COMMAND_PHYSICAL },
  { "zoom-whole", N_ ("Whole Song"), TACTUS_MENU_VIEW, -2, "<Control>9", zoom, .value = ZOOM_WHOLE,
    .flags = TACTUS_COMMAND_PHYSICAL },
  { "spectrogram", N_ ("Spectrogram"), TACTUS_MENU_VIEW, -1, NULL, toggle_view, NULL, is_view_on,
    0 },
  { "color-by-snap", N_ ("Color Notes by Snap"), TACTUS_MENU_VIEW, -1, NULL, toggle_view, NULL,
    is_view_on, 1 },
  { NULL },
};

const TactusCommand *const tactus_timeline_commands[] = { commands, NULL };

void
tactus_timeline_bind_commands (TactusTimeline *self)
{
  tactus_window_bind_commands (tactus_editor_get_window (self->editor), commands, self);
}
