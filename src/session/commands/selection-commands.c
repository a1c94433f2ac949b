/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/select.h"
#include "model/grid.h"
#include "session/commands/command-tables.h"

static TactusOutcome *
select_all (TactusCall *call)
{
  tactus_session_set_selection (call->session, tactus_target_get_chart (&call->target)->notes);
  return NULL;
}

static TactusOutcome *
select_none (TactusCall *call)
{
  tactus_session_set_selection (call->session, NULL);
  return NULL;
}

static TactusOutcome *
select_inverse (TactusCall *call)
{
  g_autoptr (TactusNoteList) notes = tactus_select_inverse (&call->target);

  tactus_session_set_selection (call->session, notes);
  return NULL;
}

/* Most of the notes that match may be out of view, so the user is told how many there are. */
static TactusOutcome *
select_matching (TactusCall *call, TactusSelectBy by, gint64 value)
{
  g_autoptr (TactusNoteList) notes = tactus_select_matching (&call->target, by, value);
  guint n_notes = tactus_note_list_get_length (notes);
  g_autofree char *text =
      /* Translators: %u is a number of notes. */
      g_strdup_printf (ngettext ("%u note selected", "%u notes selected", n_notes), n_notes);

  tactus_session_set_selection (call->session, notes);
  tactus_session_show_message (call->session, text);
  return NULL;
}

static TactusOutcome *
select_type (TactusCall *call)
{
  return select_matching (call, TACTUS_SELECT_TYPE, call->command->value);
}

static TactusOutcome *
select_side (TactusCall *call)
{
  return select_matching (call, call->command->value, tactus_call_get_ticks (call, "beat"));
}

static TactusOutcome *
select_by_snap (TactusCall *call)
{
  return select_matching (call, call->command->value, tactus_call_get_integer (call, "snap"));
}

static TactusOutcome *
select_lane (TactusCall *call)
{
  int lane = tactus_call_get_integer (call, "lane"),
      n_lanes = tactus_target_get_chart (&call->target)->lanes;

  if (lane > n_lanes)
    /* Translators: %d is a lane's number. */
    return tactus_outcome_new_refused (_ ("The last lane is lane %d"), n_lanes);
  return select_matching (call, TACTUS_SELECT_LANE, lane - 1);
}

static void
prepare_form (TactusCall *call)
{
  call->title = g_strdup (_ ("Select Notes"));
  call->button = C_ ("menu", "Select");
  if (call->command->value == TACTUS_SELECT_DIVISION)
    tactus_call_suggest (
        call, "snap",
        g_variant_new_int64 (MAX (tactus_session_get_modes (call->session)->snap, 1)));
}

/* Steps on from the selection if the playhead is still on it, and otherwise from the playhead. */
static TactusOutcome *
step_to_neighbor (TactusCall *call, gboolean keeps_selection)
{
  TactusTarget target = call->target;
  gint64 ticks = tactus_session_get_playhead_ticks (call->session);
  g_autoptr (TactusNoteList) none = tactus_note_list_new (NULL);
  g_autoptr (GArray) added = tactus_note_array_new ();

  if (!keeps_selection
      && tactus_note_list_count_before (target.selection, ticks)
             == tactus_note_list_count_before (target.selection, ticks + 1))
    target.selection = none;

  const TactusNote *note = tactus_select_find_neighbor (&target, ticks, call->command->value);

  if (note == NULL)
    return NULL;
  tactus_note_array_add (added, note);

  g_autoptr (TactusNoteList) selection =
      tactus_note_list_apply (keeps_selection ? target.selection : none, NULL, added);

  tactus_session_set_selection (call->session, selection);
  tactus_session_seek_ticks (call->session, note->ticks);
  return NULL;
}

static TactusOutcome *
select_neighbor (TactusCall *call)
{
  return step_to_neighbor (call, FALSE);
}

static TactusOutcome *
add_neighbor (TactusCall *call)
{
  return step_to_neighbor (call, TRUE);
}

static gboolean
has_snap (gpointer session, int value)
{
  return tactus_session_get_modes (session)->snap > 0;
}

static const TactusField beat_parameter[] = { TACTUS_BEAT_PARAMETER, { NULL } };
static const TactusField lane_parameter[] = {
  { "lane", NC_ ("note", "Lane"), TACTUS_FIELD_INTEGER, "1", 1, TACTUS_MAX_LANES,
    .context = "note" },
  { NULL },
};
static const TactusField snap_parameter[] = {
  { "snap", N_ ("Lines per Quarter Note"), TACTUS_FIELD_INTEGER, "4", 1, TACTUS_MAX_DIVISION },
  { NULL },
};

const TactusCommand tactus_selection_commands[] = {
  { "select-all", N_ ("Select All"), TACTUS_MENU_SELECT, 0, "<Control>a", .run = select_all },
  { "select-none", N_ ("Select None"), TACTUS_MENU_SELECT, 0, "<Control><Shift>a",
    .run = select_none, .is_enabled = tactus_session_has_anything_selected },
  { "select-inverse", N_ ("Invert Selection"), TACTUS_MENU_SELECT, 0, "<Control>i",
    .run = select_inverse },
  { "select-next", N_ ("Next Note"), TACTUS_MENU_SELECT, 1, "<Control>Right",
    .run = select_neighbor, .value = 1 },
  { "select-previous", N_ ("Previous Note"), TACTUS_MENU_SELECT, 1, "<Control>Left",
    .run = select_neighbor, .value = -1 },
  { "select-also-next", N_ ("Extend to Next Note"), TACTUS_MENU_SELECT, 1, "<Control><Shift>Right",
    .run = add_neighbor, .value = 1 },
  { "select-also-previous", N_ ("Extend to Previous Note"), TACTUS_MENU_SELECT, 1,
    "<Control><Shift>Left", .run = add_neighbor, .value = -1 },
  { "select-before", N_ ("Before the Playhead"), TACTUS_MENU_SELECT, 1, "<Control><Shift>Home",
    .run = select_side, .value = TACTUS_SELECT_BEFORE, .parameters = beat_parameter },
  { "select-from", N_ ("From the Playhead On"), TACTUS_MENU_SELECT, 1, "<Control><Shift>End",
    .run = select_side, .value = TACTUS_SELECT_FROM, .parameters = beat_parameter },
  { "select-taps", N_ ("Taps"), TACTUS_MENU_SELECT, 2, .run = select_type,
    .value = TACTUS_NOTE_TAP },
  { "select-flicks", N_ ("Flicks"), TACTUS_MENU_SELECT, 2, .run = select_type,
    .value = TACTUS_NOTE_FLICK },
  { "select-holds", N_ ("Holds"), TACTUS_MENU_SELECT, 2, .run = select_type,
    .value = TACTUS_NOTE_HOLD },
  { "select-slides", N_ ("Slides"), TACTUS_MENU_SELECT, 2, .run = select_type,
    .value = TACTUS_NOTE_SLIDE },
  { "select-mines", N_ ("Mines"), TACTUS_MENU_SELECT, 2, .run = select_type,
    .value = TACTUS_NOTE_MINE },
  { "select-lane", N_ ("By Lane…"), TACTUS_MENU_SELECT, 3, .run = select_lane,
    .parameters = lane_parameter, .n_asked = 1, .prepare = prepare_form },
  { "select-snap", N_ ("By Snap…"), TACTUS_MENU_SELECT, 3, .run = select_by_snap,
    .value = TACTUS_SELECT_DIVISION, .parameters = snap_parameter, .n_asked = 1,
    .prepare = prepare_form },
  { "select-off-snap", N_ ("Off the Snap Lines"), TACTUS_MENU_SELECT, 3, .run = select_by_snap,
    .value = TACTUS_SELECT_OFF_SNAP, .is_enabled = has_snap, .parameters = snap_parameter },
  { NULL },
};
