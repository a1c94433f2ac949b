/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/tempo-fields.h"

#include <glib/gi18n.h>

#include "model/grid.h"
#include "ui/sidebar/field.h"
#include "ui/sidebar/follow.h"

struct _TactusTempoFields
{
  GtkBox parent_instance;

  TactusField *bpm_field, *meter_field, *offset_field;

  TactusEditor *editor;
  double shown_bpm;
  TactusBar shown_bar;
};

G_DEFINE_FINAL_TYPE (TactusTempoFields, tactus_tempo_fields, GTK_TYPE_BOX)

/* The audio before beat 0 counts as the first bar. */
static gint64
get_place_ticks (TactusTempoFields *self)
{
  return MAX (tactus_editor_get_playhead_ticks (self->editor), 0);
}

static void
update (TactusTempoFields *self)
{
  const TactusTiming *timing = tactus_editor_get_timing (self->editor);

  self->shown_bpm = tactus_timing_get_bpm_at (timing, get_place_ticks (self));
  self->shown_bar = tactus_grid_get_bar_at (timing, get_place_ticks (self));
  tactus_field_set_number (self->bpm_field, self->shown_bpm);
  tactus_field_set_meter (self->meter_field, self->shown_bar.beats, self->shown_bar.unit);
  tactus_field_set_number (self->offset_field, (double)tactus_timing_get_offset_us (timing) / 1000);
}

static void
on_playhead_moved (TactusTempoFields *self)
{
  const TactusTiming *timing = tactus_editor_get_timing (self->editor);
  TactusBar bar = tactus_grid_get_bar_at (timing, get_place_ticks (self));

  if (tactus_timing_get_bpm_at (timing, get_place_ticks (self)) != self->shown_bpm
      || bar.beats != self->shown_bar.beats || bar.unit != self->shown_bar.unit)
    update (self);
}

static void
on_bpm_entered (TactusTempoFields *self, TactusField *field)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  double bpm;

  if (tactus_field_read_number (field, &bpm))
    tactus_field_apply (field, self->editor, _ ("Change Tempo"),
                        tactus_command_set_bpm (&target, get_place_ticks (self), bpm,
                                                tactus_editor_get_keep (self->editor)));
}

static void
on_meter_entered (TactusTempoFields *self, TactusField *field)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  int beats, unit;

  if (tactus_field_read_meter (field, &beats, &unit))
    tactus_field_apply (field, self->editor, _ ("Change Meter"),
                        tactus_command_set_meter (&target, get_place_ticks (self), beats, unit));
}

static void
on_offset_entered (TactusTempoFields *self, TactusField *field)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  double offset_ms;

  if (tactus_field_read_number (field, &offset_ms))
    tactus_field_apply (field, self->editor, _ ("Change Offset"),
                        tactus_command_set_offset (&target, tactus_us_from_s (offset_ms / 1000),
                                                   tactus_editor_get_keep (self->editor)));
}

static void
tactus_tempo_fields_class_init (TactusTempoFieldsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TACTUS_TYPE_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sidebar/tempo-fields.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusTempoFields, bpm_field);
  gtk_widget_class_bind_template_child (widget_class, TactusTempoFields, meter_field);
  gtk_widget_class_bind_template_child (widget_class, TactusTempoFields, offset_field);
  gtk_widget_class_bind_template_callback (widget_class, on_bpm_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_meter_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_offset_entered);
}

static void
tactus_tempo_fields_init (TactusTempoFields *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkBox *
tactus_tempo_fields_new (TactusEditor *editor)
{
  TactusTempoFields *self = g_object_new (TACTUS_TYPE_TEMPO_FIELDS, NULL);

  tactus_follow_editor (self, &self->editor, editor, G_CALLBACK (update));
  g_signal_connect_object (editor, "playhead-moved", G_CALLBACK (on_playhead_moved), self,
                           G_CONNECT_SWAPPED);
  update (self);
  return GTK_BOX (self);
}
