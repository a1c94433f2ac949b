/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/editing/nudge.h"

#include <glib/gi18n.h>

#include "model/commands/transform.h"
#include "model/grid.h"
#include "ui/editing/tables.h"

#define UNSNAPPED_STEP_S 0.001

typedef struct
{
  TactusEditor *editor; /* Which owns this. */
  /* Where the run began, or NULL. */
  TactusSong *song;
  TactusNoteList *selection;
  gint64 delta_ticks;
  int delta_lanes;
  gboolean is_moving;
} Run;

static void
end_run (Run *run)
{
  if (run->is_moving)
    return;
  g_clear_pointer (&run->song, tactus_song_unref);
  g_clear_pointer (&run->selection, tactus_note_list_unref);
  run->delta_ticks = 0;
  run->delta_lanes = 0;
}

static void
free_run (gpointer run)
{
  end_run (run);
  g_free (run);
}

/* A note between the lines stays as far from them. */
static gint64
get_step_ticks (TactusEditor *editor, int direction)
{
  const TactusTiming *timing = tactus_editor_get_timing (editor);
  int snap = tactus_editor_get_modes (editor)->snap;
  gint64 line_ticks = tactus_grid_snap (
      timing, tactus_note_list_get_summary (tactus_editor_get_selection (editor))->start_ticks,
      snap);

  if (snap == 0)
    return direction
           * MAX (tactus_ticks_from_beats (UNSNAPPED_STEP_S
                                           * tactus_timing_get_bpm_at (timing, line_ticks) / 60),
                  1);
  return (direction > 0 ? tactus_grid_next : tactus_grid_previous) (timing, line_ticks, snap)
         - line_ticks;
}

static void
nudge (Run *run, gint64 step_ticks, int step_lanes)
{
  TactusTarget target = tactus_editor_get_target (run->editor);
  gint64 room_ticks = step_ticks;
  int room_lanes = step_lanes;

  tactus_clamp_move (target.selection, tactus_target_get_chart (&target)->lanes,
                     tactus_get_move_floor_ticks (tactus_target_get_timing (&target)), &room_ticks,
                     &room_lanes);
  if (room_ticks == 0 && room_lanes == 0)
    {
      /* Refused, with the reason. */
      tactus_editing_apply (run->editor, _ ("Move"),
                            tactus_command_move (&target, step_ticks, step_lanes));
      return;
    }
  if (run->song == NULL)
    {
      run->song = tactus_song_ref (target.song);
      run->selection = tactus_note_list_ref (target.selection);
    }
  target = (TactusTarget){ run->song, target.chart_id, run->selection };
  run->is_moving = TRUE;
  run->delta_ticks += room_ticks;
  run->delta_lanes += room_lanes;

  gboolean has_moved = tactus_editing_apply (
      run->editor, _ ("Move"), tactus_command_shift (&target, run->delta_ticks, run->delta_lanes));

  run->is_moving = FALSE;
  if (!has_moved)
    end_run (run);
}

static void
nudge_in_time (gpointer owner, int direction)
{
  nudge (owner, get_step_ticks (((Run *)owner)->editor, direction), 0);
}

static void
nudge_across (gpointer owner, int direction)
{
  nudge (owner, 0, direction);
}

static gboolean
has_selection (gpointer owner, int value)
{
  return tactus_editing_has_selection (((Run *)owner)->editor, value);
}

const TactusCommand tactus_nudge_commands[] = {
  { "move-later", N_ ("Move Later"), TACTUS_MENU_TRANSFORM, 2, "<Alt>Up", nudge_in_time,
    has_selection, .value = 1 },
  { "move-earlier", N_ ("Move Earlier"), TACTUS_MENU_TRANSFORM, 2, "<Alt>Down", nudge_in_time,
    has_selection, .value = -1 },
  { "move-left", N_ ("Move Left"), TACTUS_MENU_TRANSFORM, 2, "<Alt>Left", nudge_across,
    has_selection, .value = -1 },
  { "move-right", N_ ("Move Right"), TACTUS_MENU_TRANSFORM, 2, "<Alt>Right", nudge_across,
    has_selection, .value = 1 },
  { NULL },
};

void
tactus_nudge_attach (TactusEditor *editor)
{
  Run *run = g_new0 (Run, 1);

  run->editor = editor;
  g_object_set_data_full (G_OBJECT (editor), "tactus-nudge-run", run, free_run);
  g_signal_connect_swapped (editor, "song-changed", G_CALLBACK (end_run), run);
  g_signal_connect_swapped (editor, "selection-changed", G_CALLBACK (end_run), run);
  tactus_window_bind_commands (tactus_editor_get_window (editor), tactus_nudge_commands, run);
}
