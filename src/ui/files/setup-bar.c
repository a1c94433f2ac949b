/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/files/setup-bar.h"

#include <glib/gi18n.h>

#include "model/commands/lanes.h"
#include "ui/sidebar/field.h"
#include "ui/sidebar/tempo-fields.h"

#define BAR_NAME "setup"

#define TACTUS_TYPE_SETUP_BAR (tactus_setup_bar_get_type ())
G_DECLARE_FINAL_TYPE (TactusSetupBar, tactus_setup_bar, TACTUS, SETUP_BAR, GtkBox)

struct _TactusSetupBar
{
  GtkBox parent_instance;

  TactusField *lanes;

  TactusEditor *editor; /* The window's, so it outlives the bar. */
};

G_DEFINE_FINAL_TYPE (TactusSetupBar, tactus_setup_bar, GTK_TYPE_BOX)

static void
update (TactusSetupBar *self)
{
  tactus_field_set_number (self->lanes, tactus_editor_get_chart (self->editor)->lanes);
}

static void
on_lanes_entered (TactusField *field, TactusSetupBar *self)
{
  const TactusTarget target = tactus_editor_get_target (self->editor);
  double lanes;

  if (tactus_field_read_number (field, &lanes))
    tactus_field_apply (field, self->editor, _ ("Change Lanes"),
                        tactus_command_set_lanes (&target, (int)lanes));
}

static void
on_done (GtkButton *button, TactusSetupBar *self)
{
  gtk_widget_grab_focus (tactus_editor_get_timeline (self->editor));
  tactus_window_show_sidebar_page (tactus_editor_get_window (self->editor), "song");
  tactus_window_hide_notice (tactus_editor_get_window (self->editor), BAR_NAME);
}

static void
tactus_setup_bar_class_init (TactusSetupBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (TACTUS_TYPE_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/files/setup-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusSetupBar, lanes);
  gtk_widget_class_bind_template_callback (widget_class, on_lanes_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_done);
}

static void
tactus_setup_bar_init (TactusSetupBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
tactus_setup_bar_show (TactusEditor *editor)
{
  TactusSetupBar *self = g_object_new (TACTUS_TYPE_SETUP_BAR, "name", BAR_NAME, NULL);
  GtkWidget *tempo = GTK_WIDGET (tactus_tempo_fields_new (editor));

  g_object_set (tempo, "orientation", GTK_ORIENTATION_HORIZONTAL, "hexpand", FALSE, "valign",
                GTK_ALIGN_START, NULL);
  gtk_widget_remove_css_class (tempo, "card");
  gtk_widget_remove_css_class (tempo, "fields");
  gtk_box_insert_child_after (GTK_BOX (self), tempo,
                              gtk_widget_get_first_child (GTK_WIDGET (self)));
  self->editor = editor;
  update (self);
  g_signal_connect_object (editor, "song-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  tactus_window_add_bar (tactus_editor_get_window (editor), GTK_WIDGET (self));
}
