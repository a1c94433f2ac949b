/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/select.h"
#include "model/grid.h"
#include "ui/editing/tables.h"
#include "ui/sidebar/form.h"

static void
select_all (gpointer editor, int value)
{
  tactus_editor_set_selection (editor, tactus_editor_get_chart (editor)->notes);
}

static void
select_none (gpointer editor, int value)
{
  tactus_editor_set_selection (editor, NULL);
}

static void
select_inverse (gpointer editor, int value)
{
  TactusTarget target = tactus_editor_get_target (editor);
  g_autoptr (TactusNoteList) notes = tactus_select_inverse (&target);

  tactus_editor_set_selection (editor, notes);
}

/* Most of what matches may be out of view, so the count is told. */
static void
select_matching (TactusEditor *editor, TactusSelectBy by, gint64 value)
{
  TactusTarget target = tactus_editor_get_target (editor);
  g_autoptr (TactusNoteList) notes = tactus_select_matching (&target, by, value);
  guint n_notes = tactus_note_list_get_length (notes);
  g_autofree char *text =
      g_strdup_printf (ngettext ("%u note selected", "%u notes selected", n_notes), n_notes);

  tactus_editor_set_selection (editor, notes);
  tactus_editor_toast (editor, text);
}

static void
select_type (gpointer editor, int type)
{
  select_matching (editor, TACTUS_SELECT_TYPE, type);
}

static void
select_side (gpointer editor, int by)
{
  select_matching (editor, by, tactus_editor_get_snapped_playhead (editor));
}

static void
select_off_snap (gpointer editor, int value)
{
  select_matching (editor, TACTUS_SELECT_OFF_SNAP, tactus_editor_get_modes (editor)->snap);
}

/* Whether the playhead is still on the selection, so that a step goes on from that. */
static gboolean
is_on_selection (TactusEditor *editor)
{
  const TactusNoteList *selection = tactus_editor_get_selection (editor);
  gint64 ticks = tactus_editor_get_playhead_ticks (editor);

  return tactus_note_list_bisect (selection, ticks)
         < tactus_note_list_bisect (selection, ticks + 1);
}

static void
step (TactusEditor *editor, int direction, gboolean extends)
{
  TactusTarget target = tactus_editor_get_target (editor);
  g_autoptr (TactusNoteList) none = tactus_note_list_new (NULL);
  g_autoptr (GArray) added = tactus_note_array_new ();

  if (!extends && !is_on_selection (editor))
    target.selection = none;

  const TactusNote *note =
      tactus_select_find_neighbor (&target, tactus_editor_get_playhead_ticks (editor), direction);

  if (note == NULL)
    return;
  tactus_note_array_add (added, note);

  g_autoptr (TactusNoteList) selection =
      tactus_note_list_apply (extends ? target.selection : none, NULL, added);

  tactus_editor_set_selection (editor, selection);
  tactus_editor_seek_ticks (editor, note->ticks);
}

static void
select_neighbor (gpointer editor, int direction)
{
  step (editor, direction, FALSE);
}

static void
add_neighbor (gpointer editor, int direction)
{
  step (editor, direction, TRUE);
}

static gboolean
has_snap (gpointer editor, int value)
{
  return tactus_editor_get_modes (editor)->snap > 0;
}

typedef struct
{
  TactusSelectBy by;
  TactusField *field;
} SelectForm;

static gboolean
submit (TactusForm *form, TactusEditor *editor, gpointer data)
{
  const SelectForm *self = data;
  double number;

  if (!tactus_field_read_number (self->field, &number))
    return FALSE;
  select_matching (editor, self->by, (gint64)number - (self->by == TACTUS_SELECT_LANE));
  return TRUE;
}

static void
ask (gpointer editor, int by)
{
  SelectForm *self = g_new0 (SelectForm, 1);
  gboolean is_lane = by == TACTUS_SELECT_LANE;
  TactusForm *form =
      tactus_form_new (editor, _ ("Select Notes"), C_ ("menu", "Select"), submit, self, g_free);

  self->by = by;
  self->field = tactus_form_add_field (
      form, is_lane ? tactus_field_new_number (C_ ("note", "Lane"), NULL, 1,
                                               tactus_editor_get_chart (editor)->lanes, 0)
                    : tactus_field_new_number (_ ("Lines per Quarter Note"), NULL, 1,
                                               TACTUS_MAX_DIVISION, 0));
  tactus_field_set_number (self->field,
                           is_lane ? 1 : MAX (tactus_editor_get_modes (editor)->snap, 1));
  tactus_form_show (form, NULL, NULL);
}

const TactusCommand tactus_select_commands[] = {
  { "select-all", N_ ("Select All"), TACTUS_MENU_SELECT, 0, "<Control>a", select_all,
    .flags = TACTUS_COMMAND_CONTEXT },
  { "select-none", N_ ("Select None"), TACTUS_MENU_SELECT, 0, "<Control><Shift>a", select_none,
    tactus_editing_has_selection },
  { "select-inverse", N_ ("Invert Selection"), TACTUS_MENU_SELECT, 0, "<Control>i",
    select_inverse },
  { "select-next", N_ ("Next Note"), TACTUS_MENU_SELECT, 1, "<Control>Right", select_neighbor,
    .value = 1 },
  { "select-previous", N_ ("Previous Note"), TACTUS_MENU_SELECT, 1, "<Control>Left",
    select_neighbor, .value = -1 },
  { "select-also-next", N_ ("Extend to Next Note"), TACTUS_MENU_SELECT, 1, "<Control><Shift>Right",
    add_neighbor, .value = 1 },
  { "select-also-previous", N_ ("Extend to Previous Note"), TACTUS_MENU_SELECT, 1,
    "<Control><Shift>Left", add_neighbor, .value = -1 },
  { "select-before", N_ ("Before the Playhead"), TACTUS_MENU_SELECT, 1, "<Control><Shift>Home",
    select_side, .value = TACTUS_SELECT_BEFORE },
  { "select-from", N_ ("From the Playhead On"), TACTUS_MENU_SELECT, 1, "<Control><Shift>End",
    select_side, .value = TACTUS_SELECT_FROM },
  { "select-taps", N_ ("Taps"), TACTUS_MENU_SELECT, 2, NULL, select_type,
    .value = TACTUS_NOTE_TAP },
  { "select-flicks", N_ ("Flicks"), TACTUS_MENU_SELECT, 2, NULL, select_type,
    .value = TACTUS_NOTE_FLICK },
  { "select-holds", N_ ("Holds"), TACTUS_MENU_SELECT, 2, NULL, select_type,
    .value = TACTUS_NOTE_HOLD },
  { "select-slides", N_ ("Slides"), TACTUS_MENU_SELECT, 2, NULL, select_type,
    .value = TACTUS_NOTE_SLIDE },
  { "select-mines", N_ ("Mines"), TACTUS_MENU_SELECT, 2, NULL, select_type,
    .value = TACTUS_NOTE_MINE },
  { "select-lane", N_ ("By Lane…"), TACTUS_MENU_SELECT, 3, NULL, ask, .value = TACTUS_SELECT_LANE },
  { "select-snap", N_ ("By Snap…"), TACTUS_MENU_SELECT, 3, NULL, ask,
    .value = TACTUS_SELECT_DIVISION },
  { "select-off-snap", N_ ("Off the Snap Lines"), TACTUS_MENU_SELECT, 3, NULL, select_off_snap,
    has_snap },
  { NULL },
};
