/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/app/menu-guard.h"

#include "ui/widgets/scrolling.h"

/* Returns whether the widget was out of sight. */
static gboolean
scroll_back_to (GtkWidget *widget)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;

  if (scroller == NULL || !gtk_widget_compute_bounds (widget, scroller, &bounds)
      || (bounds.origin.y + bounds.size.height > 0
          && bounds.origin.y < gtk_widget_get_height (scroller)))
    return FALSE;
  tactus_scroll_into_view (widget);
  return TRUE;
}

static gboolean
on_key_captured (GtkWidget *root, guint keyval)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (root));
  /* The button that takes the focus is inside the menu button. */
  GtkWidget *button = focus != NULL ? gtk_widget_get_parent (focus) : NULL;

  return (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter || keyval == GDK_KEY_ISO_Enter)
         && GTK_IS_MENU_BUTTON (button) && scroll_back_to (button);
}

void
tactus_menu_guard_scrolling (GtkWidget *root)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_captured), root);
  gtk_widget_add_controller (root, keys);
}

static gboolean
close_menus (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  if (GTK_IS_MENU_BUTTON (widget))
    gtk_menu_button_popdown (GTK_MENU_BUTTON (widget));
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      close_menus (child, clock, user_data);
  return G_SOURCE_REMOVE;
}

void
tactus_menu_guard_layout (GtkWidget *root)
{
  gtk_widget_add_tick_callback (root, close_menus, NULL, NULL);
}
