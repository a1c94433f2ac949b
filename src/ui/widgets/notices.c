/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "ui/widgets/notices.h"

#include <glib/gi18n.h>

static void
dismiss (GtkWidget *notice)
{
  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (notice)), notice);
}

void
tactus_notices_hide (GtkBox *box, const char *id)
{
  for (GtkWidget *notice = gtk_widget_get_first_child (GTK_WIDGET (box)); notice != NULL;
       notice = gtk_widget_get_next_sibling (notice))
    if (g_str_equal (gtk_widget_get_name (notice), id))
      {
        dismiss (notice);
        return;
      }
}

void
tactus_notices_show (GtkBox *box, const char *id, const char *text, const char *button,
                     const char *action)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GtkBox *notice = g_object_new (GTK_TYPE_BOX, "name", id, "spacing", 8, "accessible-role",
                                 GTK_ACCESSIBLE_ROLE_ALERT, NULL);
  /* With the buttons directly beside a label that wraps, GTK 4.8 adds up their baselines when it
   * measures for a width, and then warns that its own two measures differ. */
  GtkBox *buttons = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *close = gtk_button_new_from_icon_name ("window-close-symbolic");

  gtk_widget_add_css_class (GTK_WIDGET (notice), "notice");
  gtk_box_append (notice, g_object_new (GTK_TYPE_LABEL, "label", valid, "wrap", TRUE, "wrap-mode",
                                        PANGO_WRAP_WORD_CHAR, "lines", 3, "ellipsize",
                                        PANGO_ELLIPSIZE_END, "xalign", 0.0, "hexpand", TRUE, NULL));
  if (button != NULL)
    {
      GtkWidget *widget = g_object_new (GTK_TYPE_BUTTON, "label", button, "use-underline", TRUE,
                                        "valign", GTK_ALIGN_CENTER, NULL);

      gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (widget), action);
      gtk_box_append (buttons, widget);
    }
  g_object_set (close, "has-frame", FALSE, "tooltip-text", _ ("Dismiss"), "valign",
                GTK_ALIGN_CENTER, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (close), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Dismiss"), -1);
  g_signal_connect_swapped (close, "clicked", G_CALLBACK (dismiss), notice);
  gtk_box_append (buttons, close);
  gtk_box_append (notice, GTK_WIDGET (buttons));

  tactus_notices_hide (box, id);
  gtk_box_append (box, GTK_WIDGET (notice));
}
