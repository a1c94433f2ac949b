/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/timeline/toolbar.h"

#include <glib/gi18n.h>

#include "model/commands/notation.h"
#include "model/grid.h"

#define TACTUS_TYPE_TOOLBAR (tactus_toolbar_get_type ())
G_DECLARE_FINAL_TYPE (TactusToolbar, tactus_toolbar, TACTUS, TOOLBAR, GtkBox)

struct _TactusToolbar
{
  GtkBox parent_instance;

  GtkMenuButton *more_snaps;
  GtkLabel *snap_name;

  TactusSession *session;
};

G_DEFINE_FINAL_TYPE (TactusToolbar, tactus_toolbar, GTK_TYPE_BOX)

static char *
name_snap (int snap)
{
  if (snap == 0)
    return g_strdup (C_ ("snap", "Off"));
  if (snap == 1)
    return g_strdup (C_ ("snap", "1, quarters"));
  if (snap * 4 % 10 == 2 && snap * 4 % 100 != 12)
    /* Translators: lines a quarter note, then the note value: "8, 32nds". Only English needs
     * both this form and the next. */
    return g_strdup_printf (C_ ("snap", "%d, %dnds"), snap, snap * 4);
  /* Translators: lines a quarter note, then the note value: "4, 16ths". */
  return g_strdup_printf (C_ ("snap", "%d, %dths"), snap, snap * 4);
}

static void
show_snap (TactusToolbar *self)
{
  g_autofree char *name = name_snap (tactus_session_get_modes (self->session)->snap);

  gtk_label_set_text (self->snap_name, name);
}

static void
choose_snap (TactusToolbar *self, int snap)
{
  g_object_set (self->session, "snap", snap, NULL);
  gtk_menu_button_popdown (self->more_snaps);
}

static void
on_snap_clicked (GObject *button, TactusToolbar *self)
{
  choose_snap (self, GPOINTER_TO_INT (g_object_get_data (button, "snap")));
}

static void
on_division_typed (GtkWidget *entry, TactusToolbar *self)
{
  double value;

  if (tactus_notation_parse_number (gtk_editable_get_text (GTK_EDITABLE (entry)), &value)
      && value >= 1 && value <= TACTUS_MAX_DIVISION && value == (int)value)
    {
      gtk_widget_remove_css_class (entry, "error");
      choose_snap (self, (int)value);
    }
  else
    gtk_widget_add_css_class (entry, "error");
}

static void
create_snap_menu (GtkMenuButton *button, gpointer self)
{
  static const int snaps[] = { 5, 7, 9, 12, 16, 0 };

  if (gtk_menu_button_get_popover (button) != NULL)
    return;

  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 2));
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "name", "division", "placeholder-text", _ ("Other: 1 to 192"),
                    "input-purpose", GTK_INPUT_PURPOSE_DIGITS, "margin-top", 4, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (snaps); i++)
    {
      g_autofree char *name = name_snap (snaps[i]);
      GtkButton *choice = g_object_new (GTK_TYPE_BUTTON, "label", name, "has-frame", FALSE, NULL);

      gtk_widget_set_halign (gtk_button_get_child (choice), GTK_ALIGN_START);
      g_object_set_data (G_OBJECT (choice), "snap", GINT_TO_POINTER (snaps[i]));
      g_signal_connect (choice, "clicked", G_CALLBACK (on_snap_clicked), self);
      gtk_box_append (box, GTK_WIDGET (choice));
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Other: 1 to 192"), -1);
  g_signal_connect (entry, "activate", G_CALLBACK (on_division_typed), self);
  gtk_box_append (box, entry);
  gtk_menu_button_set_popover (button, g_object_new (GTK_TYPE_POPOVER, "child", box, NULL));
}

static void
tactus_toolbar_finalize (GObject *object)
{
  g_object_unref (TACTUS_TOOLBAR (object)->session);
  G_OBJECT_CLASS (tactus_toolbar_parent_class)->finalize (object);
}

static void
tactus_toolbar_class_init (TactusToolbarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = tactus_toolbar_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/tactus/Tactus/timeline/toolbar.ui");
  gtk_widget_class_bind_template_child (widget_class, TactusToolbar, more_snaps);
  gtk_widget_class_bind_template_child (widget_class, TactusToolbar, snap_name);
}

static void
tactus_toolbar_init (TactusToolbar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->more_snaps, create_snap_menu, self, NULL);
}

GtkWidget *
tactus_toolbar_new (TactusSession *session)
{
  TactusToolbar *self = g_object_new (TACTUS_TYPE_TOOLBAR, NULL);

  self->session = g_object_ref (session);
  g_signal_connect_object (session, "notify::snap", G_CALLBACK (show_snap), self,
                           G_CONNECT_SWAPPED);
  show_snap (self);
  return GTK_WIDGET (self);
}
