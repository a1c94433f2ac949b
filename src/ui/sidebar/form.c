/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/sidebar/form.h"

#include "ui/timeline/timeline.h"

struct _TactusForm
{
  GtkPopover parent_instance;

  GtkLabel *title_label;
  GtkBox *rows;
  GtkButton *remove_button, *submit_button;

  TactusEditor *editor;
  TactusFormFunc submit, remove;
  gpointer data;
};

G_DEFINE_FINAL_TYPE (TactusForm, tactus_form, GTK_TYPE_POPOVER)

static void
on_submit_clicked (TactusForm *self)
{
  if (self->submit (self, self->editor, self->data))
    gtk_popover_popdown (GTK_POPOVER (self));
}

static void
on_remove_clicked (TactusForm *self)
{
  if (self->remove (self, self->editor, self->data))
    gtk_popover_popdown (GTK_POPOVER (self));
}

static void
detach (gpointer self)
{
  /* Closed first, so that it gives the keyboard back. */
  gtk_popover_popdown (self);
  gtk_widget_unparent (self);
}

static void
detach_and_unref (gpointer self)
{
  detach (self);
  g_object_unref (self);
}

/* GTK still uses the popover when this returns. */
static void
tactus_form_closed (GtkPopover *popover)
{
  g_idle_add_once (detach_and_unref, g_object_ref (popover));
}

static void
tactus_form_finalize (GObject *object)
{
  g_object_unref (TACTUS_FORM (object)->editor);
  G_OBJECT_CLASS (tactus_form_parent_class)->finalize (object);
}

static void
tactus_form_class_init (TactusFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_form_finalize;
  GTK_POPOVER_CLASS (klass)->closed = tactus_form_closed;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/tactus/Tactus/sidebar/form.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusForm, title_label);
  gtk_widget_class_bind_template_child (widget_class, TactusForm, rows);
  gtk_widget_class_bind_template_child (widget_class, TactusForm, remove_button);
  gtk_widget_class_bind_template_child (widget_class, TactusForm, submit_button);
  gtk_widget_class_bind_template_callback (widget_class, on_submit_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

static void
tactus_form_init (TactusForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

TactusForm *
tactus_form_new (TactusEditor *editor, const char *title, const char *button, TactusFormFunc submit,
                 gpointer data, GDestroyNotify destroy)
{
  TactusForm *self = g_object_new (TACTUS_TYPE_FORM, NULL);

  self->editor = g_object_ref (editor);
  self->submit = submit;
  self->data = data;
  g_object_set_data_full (G_OBJECT (self), "tactus-form-data", data, destroy);
  gtk_label_set_label (self->title_label, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_button_set_label (self->submit_button, button);
  g_signal_connect_object (editor, "closing", G_CALLBACK (detach), self, G_CONNECT_SWAPPED);
  return self;
}

TactusField *
tactus_form_add_field (TactusForm *self, TactusField *field)
{
  GtkEditable *entry = tactus_field_get_editable (field);

  /* Entries of one width line up, whatever their titles. */
  gtk_widget_set_halign (GTK_WIDGET (entry), GTK_ALIGN_END);
  /* At once: the default button would first show itself pressed, and take the next keys. */
  gtk_entry_set_activates_default (GTK_ENTRY (entry), FALSE);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_submit_clicked), self);
  gtk_box_append (self->rows, GTK_WIDGET (field));
  return field;
}

GtkCheckButton *
tactus_form_add_check (TactusForm *self, const char *label, gboolean is_active)
{
  GtkCheckButton *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", label, "active", is_active, NULL);

  gtk_box_append (self->rows, GTK_WIDGET (check));
  return check;
}

void
tactus_form_offer_removal (TactusForm *self, TactusFormFunc remove)
{
  self->remove = remove;
  gtk_widget_set_visible (GTK_WIDGET (self->remove_button), TRUE);
}

static GdkRectangle
get_playhead_area (TactusEditor *editor)
{
  TactusGeometry geometry =
      tactus_timeline_get_geometry (TACTUS_TIMELINE (tactus_editor_get_timeline (editor)));
  double y = tactus_geometry_get_y (&geometry, tactus_editor_get_playhead_s (editor));

  return (GdkRectangle){ (int)geometry.labels_x, (int)CLAMP (y, 0, geometry.height - 1), 1, 1 };
}

void
tactus_form_show (TactusForm *self, GtkWidget *parent, const GdkRectangle *area)
{
  GdkRectangle pointed = area != NULL ? *area : get_playhead_area (self->editor);

  g_object_set (self->editor, "preview-expanded", FALSE, NULL);
  if (parent == NULL)
    parent = tactus_editor_get_timeline (self->editor);
  gtk_widget_set_parent (GTK_WIDGET (self), parent);
  /* A row may have scrolled away, and GTK cannot point at a place that is off every screen. */
  if (area != NULL)
    pointed.y = CLAMP (area->y, 0, gtk_widget_get_height (parent) - 1);
  gtk_popover_set_pointing_to (GTK_POPOVER (self), &pointed);
  gtk_popover_popup (GTK_POPOVER (self));
  gtk_widget_grab_focus (gtk_widget_get_first_child (GTK_WIDGET (self->rows)));
}
