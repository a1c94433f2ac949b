/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Brings the keyboard focus back to `home`, the timeline, whenever a charter would expect the next
 * key to go there:
 *
 *   - after a click on a button or a row
 *   - after Enter in a text field, and after Esc, unless an input method has used the key
 *   - when a popover closes, or the control that had the focus disappears
 *
 * A control that was reached with Tab keeps the focus. So does a widget with the style class
 * `takes-keys`, in which the keys of commands work as they do on the timeline, and anything inside
 * a dialog as tactus_focus_find_dialog() means it. */
void tactus_focus_keep_on (GtkWindow *window, GtkWidget *home);

/* Returns the open popover that holds a widget, or the panel with the style class `keeps-focus`
 * that does. Returns NULL if there is neither. */
GtkWidget *tactus_focus_find_dialog (GtkWidget *widget);
