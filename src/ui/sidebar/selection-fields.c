/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/selection-fields.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/commands/notation.h"
#include "model/commands/properties.h"
#include "ui/sidebar/choice.h"
#include "ui/sidebar/field.h"
#include "ui/sidebar/follow.h"
#include "ui/sidebar/names.h"

struct _TactusSelectionFields
{
  GtkBox parent_instance;

  GtkLabel *count_label;
  TactusChoice *type_choice, *direction_choice, *ease_choice;
  TactusField *position_field, *time_field, *length_field, *lane_field, *width_field;
  TactusField *stretch_field, *tag_field;

  TactusEditor *editor;
  TactusNoteList *notes; /* The selection that `common` was read from, or NULL. */
  TactusCommonProperties common;
  int stretch; /* Of a single slide, whose curve is shown; -1 for all. */
};

G_DEFINE_FINAL_TYPE (TactusSelectionFields, tactus_selection_fields, GTK_TYPE_BOX)

static double
to_number (int common, int added)
{
  return common == TACTUS_MIXED ? NAN : (double)(common + added);
}

static void
update_curve (TactusSelectionFields *self, const TactusNoteList *notes)
{
  const TactusNoteSummary *summary = tactus_note_list_get_summary (notes);
  int n_stretches = tactus_note_list_get_length (notes) == 1 ? (int)summary->n_path_points : 0;

  if (n_stretches < 2 || self->stretch >= n_stretches)
    self->stretch = -1;
  gtk_widget_set_visible (GTK_WIDGET (self->ease_choice),
                          summary->n_of_type[TACTUS_NOTE_SLIDE] > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->stretch_field), n_stretches >= 2);
  g_object_set (self->stretch_field, "maximum", (double)n_stretches, NULL);
  tactus_field_set_number (self->stretch_field, self->stretch + 1);
}

static void
update (TactusSelectionFields *self)
{
  const TactusNoteList *notes = tactus_editor_get_selection (self->editor);
  guint n_notes = tactus_note_list_get_length (notes);

  gtk_widget_set_visible (GTK_WIDGET (self), n_notes > 0);
  if (n_notes == 0)
    return;
  update_curve (self, notes);
  if (notes != self->notes)
    {
      g_clear_pointer (&self->notes, tactus_note_list_unref);
      self->notes = tactus_note_list_ref (notes);
      self->common = tactus_get_common_properties (notes, self->stretch);
    }

  const TactusCommonProperties *common = &self->common;
  const TactusTiming *timing = tactus_editor_get_timing (self->editor);
  gint64 ticks = tactus_note_list_get_summary (notes)->start_ticks;
  double lanes = tactus_editor_get_chart (self->editor)->lanes;
  g_autofree char *count = g_strdup_printf (ngettext ("%u note", "%u notes", n_notes), n_notes);
  g_autofree char *time = tactus_notation_format_time (tactus_timing_get_time_s (timing, ticks), 3);

  gtk_label_set_label (self->count_label, count);
  tactus_choice_set_selected (self->type_choice, common->type);
  tactus_choice_set_selected (self->direction_choice, common->direction);
  tactus_choice_set_selected (self->ease_choice, common->ease);
  tactus_field_set_position (self->position_field, timing, ticks);
  tactus_field_set_text (self->time_field, time);
  tactus_field_set_number (self->length_field, common->length_ticks == TACTUS_MIXED
                                                   ? NAN
                                                   : tactus_ticks_to_beats (common->length_ticks));
  gtk_widget_set_visible (GTK_WIDGET (self->length_field), common->length_ticks != 0);
  g_object_set (self->lane_field, "maximum", lanes, NULL);
  g_object_set (self->width_field, "maximum", lanes, NULL);
  tactus_field_set_number (self->lane_field, to_number (common->lane, 1));
  tactus_field_set_number (self->width_field, to_number (common->width, 0));
  tactus_field_set_text (self->tag_field, common->tag);
}

static void
on_type_chosen (TactusSelectionFields *self, int type)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  g_autoptr (TactusOutcome) outcome =
      tactus_command_set_type (&target, type, tactus_editor_get_modes (self->editor)->snap);

  tactus_editor_apply (self->editor, _ ("Change Type"), outcome);
}

static void
on_direction_chosen (TactusSelectionFields *self, int direction)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  g_autoptr (TactusOutcome) outcome = tactus_command_set_direction (&target, direction);

  tactus_editor_apply (self->editor, _ ("Change Flick"), outcome);
}

static void
on_ease_chosen (TactusSelectionFields *self, int ease)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  g_autoptr (TactusOutcome) outcome = tactus_command_set_ease (&target, self->stretch, ease);

  tactus_editor_apply (self->editor, _ ("Change Curve"), outcome);
}

static void
on_stretch_entered (TactusSelectionFields *self, TactusField *field)
{
  double point;

  if (!tactus_field_read_number (field, &point))
    return;
  self->stretch = (int)point - 1;
  g_clear_pointer (&self->notes, tactus_note_list_unref);
  update (self);
}

static void
move_to (TactusSelectionFields *self, TactusField *field, gint64 ticks)
{
  TactusTarget target = tactus_editor_get_target (self->editor);

  if (tactus_field_apply (field, self->editor, _ ("Move"),
                          tactus_command_set_position (&target, ticks)))
    g_signal_emit_by_name (tactus_editor_get_timeline (self->editor), "reveal", ticks, ticks);
}

static void
on_position_entered (TactusSelectionFields *self, TactusField *field)
{
  gint64 ticks;

  if (tactus_field_read_position (field, tactus_editor_get_timing (self->editor), &ticks))
    move_to (self, field, ticks);
}

static void
on_time_entered (TactusSelectionFields *self, TactusField *field)
{
  double time_s;

  if (tactus_field_read_time (field, &time_s))
    move_to (self, field,
             tactus_timing_get_ticks (tactus_editor_get_timing (self->editor), time_s));
}

static void
on_length_entered (TactusSelectionFields *self, TactusField *field)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  double beats;

  if (tactus_field_read_number (field, &beats))
    tactus_field_apply (field, self->editor, _ ("Change Length"),
                        tactus_command_set_length (&target, tactus_ticks_from_beats (beats)));
}

static void
on_lane_entered (TactusSelectionFields *self, TactusField *field)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  double lane;

  if (tactus_field_read_number (field, &lane))
    tactus_field_apply (field, self->editor, _ ("Move"),
                        tactus_command_set_lane (&target, (int)lane - 1));
}

static void
on_width_entered (TactusSelectionFields *self, TactusField *field)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  double width;

  if (tactus_field_read_number (field, &width))
    tactus_field_apply (field, self->editor, _ ("Change Width"),
                        tactus_command_set_width (&target, (int)width));
}

static void
on_tag_entered (TactusSelectionFields *self, TactusField *field)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  g_autofree char *tag = g_strstrip (g_strdup (tactus_field_get_text (field)));

  tactus_field_apply (field, self->editor, _ ("Change Tag"), tactus_command_set_tag (&target, tag));
}

static void
tactus_selection_fields_finalize (GObject *object)
{
  g_clear_pointer (&TACTUS_SELECTION_FIELDS (object)->notes, tactus_note_list_unref);
  G_OBJECT_CLASS (tactus_selection_fields_parent_class)->finalize (object);
}

static void
tactus_selection_fields_class_init (TactusSelectionFieldsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_selection_fields_finalize;
  g_type_ensure (TACTUS_TYPE_CHOICE);
  g_type_ensure (TACTUS_TYPE_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sidebar/selection-fields.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, count_label);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, type_choice);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, direction_choice);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, ease_choice);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, position_field);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, time_field);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, length_field);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, lane_field);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, width_field);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, stretch_field);
  gtk_widget_class_bind_template_child (widget_class, TactusSelectionFields, tag_field);
  gtk_widget_class_bind_template_callback (widget_class, on_type_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_direction_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_ease_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_position_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_time_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_length_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_lane_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_width_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_stretch_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_tag_entered);
}

static void
tactus_selection_fields_init (TactusSelectionFields *self)
{
  const char *types[TACTUS_N_NOTE_TYPES + 1] = { NULL };
  /* In the order of TactusDirection and of TactusEase. */
  const char *const directions[] = { C_ ("flick", "None"),
                                     C_ ("flick", "Any Way"),
                                     C_ ("flick", "Up"),
                                     C_ ("flick", "Down"),
                                     C_ ("flick", "Left"),
                                     C_ ("flick", "Right"),
                                     NULL };
  const char *const eases[] = { C_ ("curve", "Straight"), C_ ("curve", "Ease In"),
                                C_ ("curve", "Ease Out"), NULL };

  for (TactusNoteType type = 0; type < TACTUS_N_NOTE_TYPES; type++)
    types[type] = tactus_note_type_get_title (type);
  self->stretch = -1;
  gtk_widget_init_template (GTK_WIDGET (self));
  tactus_choice_set_options (self->type_choice, types);
  tactus_choice_set_options (self->direction_choice, directions);
  tactus_choice_set_options (self->ease_choice, eases);
}

GtkWidget *
tactus_selection_fields_new (TactusEditor *editor)
{
  TactusSelectionFields *self = g_object_new (TACTUS_TYPE_SELECTION_FIELDS, NULL);

  tactus_follow_editor (self, &self->editor, editor, G_CALLBACK (update));
  g_signal_connect_object (editor, "selection-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
