/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* On X, GDK cannot place a menu whose button is off every monitor: it warns, and gives the menu a
 * random place and size. A button gets there in two ways, and each function here prevents one. */

/* A button keeps the focus when it scrolls out of sight. In `root`, Enter on such a button brings
 * it back, and does not open its menu. */
void tactus_menu_guard_scrolling (GtkWidget *root);

/* GTK moves a pane before it lays out what is in it, and a menu follows its button through both
 * steps. Call this when the panes of `root` change. It closes the menus of their buttons just
 * before the next layout, and so also one that has been opened by then. */
void tactus_menu_guard_layout (GtkWidget *root);
