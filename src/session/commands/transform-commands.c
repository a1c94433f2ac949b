/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The commands that move notes about. */
#include "config.h"

#include <glib/gi18n.h>

#include "analysis/sync/onset-commands.h"
#include "model/commands/bars.h"
#include "model/commands/lanes.h"
#include "model/commands/transform.h"
#include "model/grid.h"
#include "session/commands/command-tables.h"

#define MAX_BARS 9999
#define UNSNAPPED_STEP_S 0.001

static TactusOutcome *
mirror (TactusCall *call)
{
  return tactus_call_reveal (call, tactus_command_mirror (&call->target));
}

static TactusOutcome *
reverse (TactusCall *call)
{
  return tactus_call_reveal (call, tactus_command_reverse (&call->target));
}

static TactusOutcome *
scale (TactusCall *call)
{
  return tactus_call_reveal (call,
                             tactus_command_scale (&call->target, call->command->value / 100.0));
}

static TactusOutcome *
quantize (TactusCall *call)
{
  return tactus_call_reveal (
      call, tactus_command_quantize (&call->target, tactus_call_get_integer (call, "snap")));
}

static TactusOutcome *
shuffle (TactusCall *call)
{
  guint32 seed = (guint32)tactus_call_get_integer (call, "seed");

  return tactus_call_reveal (
      call, tactus_command_shuffle (&call->target, seed != 0 ? seed : g_random_int ()));
}

/* A run of nudges is worked out from where it began, so a note that the selection replaced in
 * passing comes back. The run goes on for as long as nothing else changes the song or the
 * selection.
 */
static TactusOutcome *
nudge (TactusCall *call, gint64 step_ticks, int step_lanes)
{
  const TactusTarget *target = &call->target;
  TactusNudgeRun *run = tactus_session_get_nudge_run (call->session);
  gint64 room_ticks = step_ticks;
  int room_lanes = step_lanes;

  tactus_clamp_move (target->selection, tactus_target_get_chart (target)->lanes,
                     tactus_get_move_floor_ticks (call->timing), &room_ticks, &room_lanes);
  /* With no room, this refuses the move and gives the reason. */
  if (room_ticks == 0 && room_lanes == 0)
    return tactus_command_move (target, step_ticks, step_lanes);
  if (run->latest_song != target->song || run->latest_selection != target->selection)
    {
      tactus_nudge_run_clear (run);
      run->first_song = tactus_song_ref (target->song);
      run->first_selection = tactus_note_list_ref (target->selection);
    }
  run->delta_ticks += room_ticks;
  run->delta_lanes += room_lanes;

  TactusOutcome *outcome = tactus_command_shift (
      &(TactusTarget){ run->first_song, target->chart_id, run->first_selection }, run->delta_ticks,
      run->delta_lanes);

  g_clear_pointer (&run->latest_song, tactus_song_unref);
  g_clear_pointer (&run->latest_selection, tactus_note_list_unref);
  if (outcome->song != NULL && outcome->selection != NULL)
    {
      run->latest_song = tactus_song_ref (outcome->song);
      run->latest_selection = tactus_note_list_ref (outcome->selection);
    }
  return tactus_call_reveal (call, outcome);
}

/* The step is from one snap line to the next, so a note between the lines stays as far from them.
 */
static TactusOutcome *
nudge_in_time (TactusCall *call)
{
  int direction = call->command->value, snap = tactus_call_get_integer (call, "snap");
  gint64 line_ticks = tactus_grid_snap (
      call->timing, tactus_note_list_get_summary (call->target.selection)->start_ticks, snap);
  double unsnapped_beats =
      UNSNAPPED_STEP_S * tactus_timing_get_bpm_at (call->timing, line_ticks) / 60;

  if (snap == 0)
    return nudge (call, direction * MAX (tactus_ticks_from_beats (unsnapped_beats), 1), 0);
  return nudge (
      call,
      (direction > 0 ? tactus_grid_next : tactus_grid_previous) (call->timing, line_ticks, snap)
          - line_ticks,
      0);
}

static TactusOutcome *
nudge_across (TactusCall *call)
{
  return nudge (call, 0, call->command->value);
}

static void
prepare_bars (TactusCall *call)
{
  int number =
      (int)tactus_grid_get_bar_at (call->timing, tactus_call_get_ticks (call, "beat")).number;

  /* Translators: %d is a bar's number. */
  call->title = call->command->value ? g_strdup_printf (_ ("Insert Before Bar %d"), number)
                                     /* Translators: %d is a bar's number. */
                                     : g_strdup_printf (_ ("Remove From Bar %d On"), number);
  call->button = call->undo_label;
}

static TactusOutcome *
change_bars (TactusCall *call)
{
  return (call->command->value ? tactus_command_insert_bars : tactus_command_remove_bars) (
      &call->target, tactus_call_get_ticks (call, "beat"), tactus_call_get_integer (call, "count"),
      tactus_call_get_boolean (call, "whole-song") ? TACTUS_SCOPE_SONG : TACTUS_SCOPE_CHART);
}

static gboolean
can_move_to_onsets (gpointer session, int value)
{
  return tactus_session_get_onsets (session) != NULL && tactus_session_has_selection (session, 0);
}

static TactusOutcome *
move_to_onsets (TactusCall *call)
{
  return tactus_command_move_to_onsets (&call->target, tactus_session_get_onsets (call->session));
}

static const TactusField snap_parameter[] = { TACTUS_SNAP_PARAMETER, { NULL } };
/* A seed of 0 gives another order each time. */
static const TactusField seed_parameter[] = {
  { "seed", N_ ("Seed"), TACTUS_FIELD_INTEGER, "0", 0, G_MAXINT }, { NULL }
};
static const TactusField bars_parameters[] = {
  { "count", N_ ("Number of Bars"), TACTUS_FIELD_INTEGER, "1", 1, MAX_BARS },
  { "whole-song", N_ ("Also Timing and Other Difficulties"), TACTUS_FIELD_BOOLEAN },
  TACTUS_BEAT_PARAMETER,
  { NULL },
};

#define ON_SELECTION .is_enabled = tactus_session_has_selection

const TactusCommand tactus_transform_commands[] = {
  /* Translators: a verb. It swaps left and right in the selected notes. */
  { "mirror", N_ ("Mirror"), TACTUS_MENU_TRANSFORM, 0, "<Control>h", .run = mirror, ON_SELECTION },
  /* Translators: a verb. It turns the selected notes round in time. */
  { "reverse", N_ ("Reverse"), TACTUS_MENU_TRANSFORM, 0, "<Control>j", .run = reverse,
    TACTUS_ON_NOTES_OR_EVENTS },
  { "shuffle", N_ ("Shuffle Lanes"), TACTUS_MENU_TRANSFORM, 0, .run = shuffle, ON_SELECTION,
    .parameters = seed_parameter },
  /* Translators: a verb. It moves the selected notes to the nearest snap lines. */
  { "quantize", N_ ("Quantize"), TACTUS_MENU_TRANSFORM, 1, "<Control>u", .run = quantize,
    TACTUS_ON_NOTES_OR_EVENTS, .parameters = snap_parameter },
  { "double", N_ ("Double Length"), TACTUS_MENU_TRANSFORM, 1, .run = scale,
    TACTUS_ON_NOTES_OR_EVENTS, .value = 200 },
  { "halve", N_ ("Halve Length"), TACTUS_MENU_TRANSFORM, 1, .run = scale, TACTUS_ON_NOTES_OR_EVENTS,
    .value = 50 },
  { "move-later", N_ ("Move Later"), TACTUS_MENU_TRANSFORM, 2, "<Alt>Up", .run = nudge_in_time,
    TACTUS_ON_NOTES_OR_EVENTS, .value = 1, .parameters = snap_parameter,
    .undo_label = N_ ("Move") },
  { "move-earlier", N_ ("Move Earlier"), TACTUS_MENU_TRANSFORM, 2, "<Alt>Down",
    .run = nudge_in_time, TACTUS_ON_NOTES_OR_EVENTS, .value = -1, .parameters = snap_parameter,
    .undo_label = N_ ("Move") },
  { "move-left", N_ ("Move Left"), TACTUS_MENU_TRANSFORM, 2, "<Alt>Left", .run = nudge_across,
    ON_SELECTION, .value = -1, .undo_label = N_ ("Move") },
  { "move-right", N_ ("Move Right"), TACTUS_MENU_TRANSFORM, 2, "<Alt>Right", .run = nudge_across,
    ON_SELECTION, .value = 1, .undo_label = N_ ("Move") },
  { "insert-bars", N_ ("Insert Bars…"), TACTUS_MENU_TRANSFORM, 3, "Insert", .run = change_bars,
    .value = TRUE, .parameters = bars_parameters, .n_asked = 2, .prepare = prepare_bars,
    .undo_label = N_ ("Insert Bars") },
  { "remove-bars", N_ ("Remove Bars…"), TACTUS_MENU_TRANSFORM, 3, "<Shift>Delete",
    .run = change_bars, .value = FALSE, .parameters = bars_parameters, .n_asked = 2,
    .prepare = prepare_bars, .undo_label = N_ ("Remove Bars") },
  { "move-to-onsets", N_ ("Move Notes to Onsets"), TACTUS_MENU_TIMING, 8, .run = move_to_onsets,
    .is_enabled = can_move_to_onsets, .flags = TACTUS_COMMAND_NEEDS_ONSETS },
  { NULL },
};
