/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Scrolls the scrolled window around `widget` up or down at once, just far enough to show it. It
 * does nothing if there is none, or if the widget has no place yet. */
void tactus_scroll_into_view (GtkWidget *widget);
