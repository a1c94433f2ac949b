/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n.h>

#include "model/commands/bars.h"
#include "model/commands/lanes.h"
#include "model/commands/properties.h"
#include "model/commands/select.h"
#include "model/commands/transform.h"
#include "model/grid.h"
#include "ui/editing/tables.h"
#include "ui/sidebar/form.h"

#define MAX_BARS 9999

static void
mirror (gpointer editor, int value)
{
  TactusTarget target = tactus_editor_get_target (editor);

  tactus_editing_apply (editor, _ ("Mirror"), tactus_command_mirror (&target));
}

static void
reverse (gpointer editor, int value)
{
  TactusTarget target = tactus_editor_get_target (editor);

  tactus_editing_apply (editor, _ ("Reverse"), tactus_command_reverse (&target));
}

static void
scale (gpointer editor, int doubles)
{
  TactusTarget target = tactus_editor_get_target (editor);

  tactus_editing_apply (editor, doubles ? _ ("Double Length") : _ ("Halve Length"),
                        tactus_command_scale (&target, doubles ? 2 : 0.5));
}

static void
quantize (gpointer editor, int value)
{
  TactusTarget target = tactus_editor_get_target (editor);

  tactus_editing_apply (editor, _ ("Quantize"),
                        tactus_command_quantize (&target, tactus_editor_get_modes (editor)->snap));
}

static void
shuffle (gpointer editor, int value)
{
  TactusTarget target = tactus_editor_get_target (editor);

  tactus_editing_apply (editor, _ ("Shuffle Lanes"),
                        tactus_command_shuffle (&target, g_random_int ()));
}

static void
set_type (gpointer editor, int type)
{
  TactusTarget target = tactus_editor_get_target (editor);

  tactus_editing_apply (
      editor, _ ("Change Type"),
      tactus_command_set_type (&target, type, tactus_editor_get_modes (editor)->snap));
}

/* The note under the pointer, unless it is one of the selection; else the selection; else the notes
 * at the playhead. */
static TactusNoteList *
dup_notes_meant (TactusEditor *editor)
{
  TactusTarget target = tactus_editor_get_target (editor);
  const TactusNote *hovered = tactus_editor_get_hover (editor)->note;

  if (hovered != NULL && !tactus_note_list_find (target.selection, hovered, NULL))
    {
      g_autoptr (GArray) single = tactus_note_array_new ();

      tactus_note_array_add (single, hovered);
      return tactus_note_list_new (single);
    }
  if (tactus_editing_has_selection (editor, 0))
    return tactus_note_list_ref (target.selection);
  return tactus_select_matching (&target, TACTUS_SELECT_AT,
                                 tactus_editor_get_snapped_playhead (editor));
}

static void
cycle_flick (gpointer editor, int value)
{
  g_autoptr (TactusNoteList) notes = dup_notes_meant (editor);
  TactusTarget target = tactus_editor_get_target (editor);

  target.selection = notes;

  TactusOutcome *outcome = tactus_command_cycle_flick (&target);

  /* A selection left behind would take the next F, wherever the playhead has gone by then. */
  if (!tactus_editing_has_selection (editor, 0))
    g_clear_pointer (&outcome->selection, tactus_note_list_unref);
  tactus_editing_apply (editor, _ ("Change Flick"), outcome);
}

typedef struct
{
  gint64 ticks;
  gboolean inserts;
  TactusField *count_field;
  GtkCheckButton *song_check;
} BarsForm;

static gboolean
submit_bars (TactusForm *form, TactusEditor *editor, gpointer data)
{
  const BarsForm *self = data;
  TactusTarget target = tactus_editor_get_target (editor);
  TactusScope scope =
      gtk_check_button_get_active (self->song_check) ? TACTUS_SCOPE_SONG : TACTUS_SCOPE_CHART;
  double count;

  return tactus_field_read_number (self->count_field, &count)
         && tactus_field_apply (
             self->count_field, editor, self->inserts ? _ ("Insert Bars") : _ ("Remove Bars"),
             (self->inserts ? tactus_command_insert_bars : tactus_command_remove_bars) (
                 &target, self->ticks, (int)count, scope));
}

static void
ask_bars (gpointer editor, int inserts)
{
  BarsForm *self = g_new0 (BarsForm, 1);
  gint64 ticks = tactus_editor_get_snapped_playhead (editor);
  int number = (int)tactus_grid_get_bar_at (tactus_editor_get_timing (editor), ticks).number;
  g_autofree char *title = inserts ? g_strdup_printf (_ ("Insert Before Bar %d"), number)
                                   : g_strdup_printf (_ ("Remove From Bar %d On"), number);
  TactusForm *form = tactus_form_new (
      editor, title, inserts ? _ ("Insert Bars") : _ ("Remove Bars"), submit_bars, self, g_free);

  self->ticks = ticks;
  self->inserts = inserts;
  self->count_field = tactus_form_add_field (
      form, tactus_field_new_number (_ ("Number of Bars"), NULL, 1, MAX_BARS, 0));
  self->song_check = tactus_form_add_check (form, _ ("Also Timing and Other Difficulties"), FALSE);
  tactus_field_set_number (self->count_field, 1);
  tactus_form_show (form, NULL, NULL);
}

const TactusCommand tactus_transform_commands[] = {
  { "make-tap", N_ ("Change to Tap"), TACTUS_MENU_NOTES, 0, NULL, set_type,
    tactus_editing_has_selection, .value = TACTUS_NOTE_TAP },
  { "make-flick", N_ ("Change to Flick"), TACTUS_MENU_NOTES, 0, NULL, set_type,
    tactus_editing_has_selection, .value = TACTUS_NOTE_FLICK },
  { "make-hold", N_ ("Change to Hold"), TACTUS_MENU_NOTES, 0, NULL, set_type,
    tactus_editing_has_selection, .value = TACTUS_NOTE_HOLD },
  { "make-slide", N_ ("Change to Slide"), TACTUS_MENU_NOTES, 0, NULL, set_type,
    tactus_editing_has_selection, .value = TACTUS_NOTE_SLIDE },
  { "make-mine", N_ ("Change to Mine"), TACTUS_MENU_NOTES, 0, NULL, set_type,
    tactus_editing_has_selection, .value = TACTUS_NOTE_MINE },
  { "cycle-flick", N_ ("Next Flick Direction"), TACTUS_MENU_NOTES, 0, "f", cycle_flick },
  { "mirror", N_ ("Mirror"), TACTUS_MENU_TRANSFORM, 0, "<Control>h", mirror,
    tactus_editing_has_selection, .flags = TACTUS_COMMAND_CONTEXT },
  { "reverse", N_ ("Reverse"), TACTUS_MENU_TRANSFORM, 0, "<Control>j", reverse,
    tactus_editing_has_selection, .flags = TACTUS_COMMAND_CONTEXT },
  { "shuffle", N_ ("Shuffle Lanes"), TACTUS_MENU_TRANSFORM, 0, NULL, shuffle,
    tactus_editing_has_selection },
  { "quantize", N_ ("Quantize"), TACTUS_MENU_TRANSFORM, 1, "<Control>u", quantize,
    tactus_editing_has_selection, .flags = TACTUS_COMMAND_CONTEXT },
  { "double", N_ ("Double Length"), TACTUS_MENU_TRANSFORM, 1, NULL, scale,
    tactus_editing_has_selection, .value = TRUE },
  { "halve", N_ ("Halve Length"), TACTUS_MENU_TRANSFORM, 1, NULL, scale,
    tactus_editing_has_selection, .value = FALSE },
  { "insert-bars", N_ ("Insert Bars…"), TACTUS_MENU_TRANSFORM, 3, "Insert", ask_bars,
    .value = TRUE },
  { "remove-bars", N_ ("Remove Bars…"), TACTUS_MENU_TRANSFORM, 3, "<Shift>Delete", ask_bars,
    .value = FALSE },
  { NULL },
};
