/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* A list of any number of rows of one height, to be put in a GtkScrolledWindow. One row may be the
 * current one, which is highlighted. Its natural height is that of its rows, up to ten.
 *
 * It has widgets only for the rows in view, and asks its owner to fill them by index. GtkListView
 * keeps 200 rows ready, which takes several frames to refill when a list changes with each key or
 * follows the playhead.
 *
 * Signal: activate (guint index), when a row is clicked, or Enter is pressed on the current row. */
#define TACTUS_TYPE_ROW_LIST (tactus_row_list_get_type ())
G_DECLARE_FINAL_TYPE (TactusRowList, tactus_row_list, TACTUS, ROW_LIST, GtkWidget)

#define TACTUS_NO_ROW G_MAXUINT

/* Appends the cells of a new, empty row. */
typedef void (*TactusRowBuild) (GtkBox *row);
/* Makes a row show the item at that index. */
typedef void (*TactusRowFill) (GtkBox *row, guint index, gpointer data);

/* Call this once, before the list is shown. */
void tactus_row_list_set_up (TactusRowList *self, TactusRowBuild build, TactusRowFill fill,
                             gpointer data);

/* Sets the number of items, and fills every row in view again. */
void tactus_row_list_reload (TactusRowList *self, guint length);
guint tactus_row_list_get_length (TactusRowList *self);

/* The index of the current row, or TACTUS_NO_ROW. Setting it does not scroll. */
guint tactus_row_list_get_current (TactusRowList *self);
void tactus_row_list_set_current (TactusRowList *self, guint index);
/* If that row is out of view, scrolls so that it is near the top, with the next rows below it. */
void tactus_row_list_reveal (TactusRowList *self, guint index);

/* Moves the current row for Up, Down, Page Up and Page Down. Returns FALSE for any other key. The
 * list does this by itself while it has the focus. */
gboolean tactus_row_list_handle_key (TactusRowList *self, guint keyval);
/* The place of a row in the list's own coordinates, which may be out of view. */
GdkRectangle tactus_row_list_get_row_area (TactusRowList *self, guint index);
