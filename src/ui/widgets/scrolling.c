/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/scrolling.h"

void
tactus_scroll_into_view (GtkWidget *widget)
{
  GtkWidget *scroller = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;

  /* A widget in a popover does not move with a scrolled window outside it. */
  if (scroller == NULL || scroller == widget
      || gtk_widget_get_native (scroller) != gtk_widget_get_native (widget)
      || !gtk_widget_compute_bounds (widget, scroller, &bounds))
    return;

  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  double top = gtk_adjustment_get_value (adjustment) + bounds.origin.y;

  /* Setting the value ends GTK's own scrolling towards the focus, which would undo this. */
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment));
  gtk_adjustment_clamp_page (adjustment, top, top + bounds.size.height);
}
