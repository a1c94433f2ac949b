/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/sidebar/difficulty-fields.h"

#include <glib/gi18n.h>

#include "model/commands/difficulties.h"
#include "model/commands/lanes.h"
#include "model/commands/notation.h"
#include "ui/sidebar/choice.h"
#include "ui/sidebar/field.h"
#include "ui/sidebar/follow.h"
#include "ui/sidebar/names.h"

struct _TactusDifficultyFields
{
  GtkBox parent_instance;

  TactusField *name_field, *level_field, *lanes_field, *author_field, *fingers_field;
  TactusChoice *rules_choice;
  GtkLabel *counts_label;

  TactusEditor *editor;
};

G_DEFINE_FINAL_TYPE (TactusDifficultyFields, tactus_difficulty_fields, GTK_TYPE_BOX)

/* The presets, the first being the default, and last any rules that only the file can give. */
static void
update_rules (TactusDifficultyFields *self, const TactusChart *chart)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  int selected = chart->rules == NULL ? 0 : -1;

  for (const char *name; (name = tactus_rules_get_preset_name (labels->len)) != NULL;)
    {
      if (g_strcmp0 (name, chart->rules) == 0)
        selected = (int)labels->len;
      g_ptr_array_add (labels, (gpointer)name);
    }
  if (chart->custom_rules != NULL || selected < 0)
    {
      selected = (int)labels->len;
      g_ptr_array_add (labels, (gpointer)C_ ("rules", "Custom"));
    }
  tactus_choice_set_options (self->rules_choice, (const char *const *)labels->pdata);
  tactus_choice_set_selected (self->rules_choice, selected);
}

static void
update_counts (TactusDifficultyFields *self, const TactusChart *chart)
{
  const TactusNoteSummary *summary = tactus_note_list_get_summary (chart->notes);
  g_autofree char *density = tactus_notation_format_number (
      tactus_chart_get_density (chart, tactus_editor_get_timing (self->editor)), 1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (TactusNoteType type = 0; type < TACTUS_N_NOTE_TYPES; type++)
    if (summary->n_of_type[type] > 0)
      g_string_append_printf (text, "%s%s\u00a0%u", text->len > 0 ? " · " : "",
                              tactus_note_type_get_title (type), summary->n_of_type[type]);
  g_string_append_c (text, '\n');
  g_string_append_printf (text, _ ("Notes per second: %s"), density);
  gtk_label_set_label (self->counts_label, text->str);
  gtk_widget_set_visible (GTK_WIDGET (self->counts_label),
                          tactus_note_list_get_length (chart->notes) > 0);
}

static void
update (TactusDifficultyFields *self)
{
  const TactusChart *chart = tactus_editor_get_chart (self->editor);

  tactus_field_set_text (self->name_field, chart->name);
  tactus_field_set_number (self->level_field, chart->level);
  tactus_field_set_number (self->lanes_field, chart->lanes);
  tactus_field_set_text (self->author_field, chart->author != NULL ? chart->author : "");
  tactus_field_set_number (self->fingers_field, chart->fingers);
  update_rules (self, chart);
  update_counts (self, chart);
}

/* An outcome in whose song `chart` may be changed. */
static TactusOutcome *
new_draft (TactusDifficultyFields *self, TactusChart **chart)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  TactusSong *song = tactus_song_copy (target.song);

  *chart = tactus_song_find_chart (song, target.chart_id, NULL);
  return tactus_outcome_new (song);
}

static void
on_name_entered (TactusDifficultyFields *self, TactusField *field)
{
  TactusTarget target = tactus_editor_get_target (self->editor);

  tactus_field_apply (field, self->editor, _ ("Rename Difficulty"),
                      tactus_command_rename_chart (&target, tactus_field_get_text (field)));
}

static void
on_lanes_entered (TactusDifficultyFields *self, TactusField *field)
{
  TactusTarget target = tactus_editor_get_target (self->editor);
  double lanes;

  if (tactus_field_read_number (field, &lanes))
    tactus_field_apply (field, self->editor, _ ("Change Lanes"),
                        tactus_command_set_lanes (&target, (int)lanes));
}

static void
on_level_entered (TactusDifficultyFields *self, TactusField *field)
{
  TactusChart *chart;
  g_autoptr (TactusOutcome) outcome = new_draft (self, &chart);

  if (tactus_field_read_number (field, &chart->level))
    tactus_field_apply (field, self->editor, _ ("Change Level"), g_steal_pointer (&outcome));
}

static void
on_fingers_entered (TactusDifficultyFields *self, TactusField *field)
{
  TactusChart *chart;
  double fingers;

  if (!tactus_field_read_number (field, &fingers))
    return;

  TactusOutcome *outcome = new_draft (self, &chart);

  chart->fingers = (int)fingers;
  tactus_field_apply (field, self->editor, _ ("Change Fingers"), outcome);
}

static void
on_author_entered (TactusDifficultyFields *self, TactusField *field)
{
  const char *author = tactus_field_get_text (field);
  TactusChart *chart;
  TactusOutcome *outcome = new_draft (self, &chart);

  tactus_song_set_text (&chart->author, *author != '\0' ? author : NULL);
  tactus_field_apply (field, self->editor, _ ("Change Author"), outcome);
}

static void
on_rules_chosen (TactusDifficultyFields *self, int index)
{
  const char *name = tactus_rules_get_preset_name ((size_t)index);
  TactusChart *chart;
  g_autoptr (TactusOutcome) outcome = new_draft (self, &chart);

  if (name == NULL)
    return;
  tactus_song_set_text (&chart->rules, index > 0 ? name : NULL);
  g_clear_pointer (&chart->custom_rules, tactus_chart_rules_unref);
  tactus_editor_apply (self->editor, _ ("Change Rules"), outcome);
}

static void
tactus_difficulty_fields_class_init (TactusDifficultyFieldsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TACTUS_TYPE_CHOICE);
  g_type_ensure (TACTUS_TYPE_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/sidebar/difficulty-fields.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyFields, name_field);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyFields, level_field);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyFields, lanes_field);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyFields, author_field);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyFields, fingers_field);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyFields, rules_choice);
  gtk_widget_class_bind_template_child (widget_class, TactusDifficultyFields, counts_label);
  gtk_widget_class_bind_template_callback (widget_class, on_name_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_level_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_lanes_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_author_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_fingers_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_rules_chosen);
}

static void
tactus_difficulty_fields_init (TactusDifficultyFields *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
tactus_difficulty_fields_new (TactusEditor *editor)
{
  TactusDifficultyFields *self = g_object_new (TACTUS_TYPE_DIFFICULTY_FIELDS, NULL);

  tactus_follow_editor (self, &self->editor, editor, G_CALLBACK (update));
  update (self);
  return GTK_WIDGET (self);
}
