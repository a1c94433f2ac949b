/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "model/field.h"
#include "model/timing.h"

/* A box that shows any typed fields (model/field.h), one row for each. It holds no values itself:
 * its owner sets what each row shows, and is called when the user enters a value. In the sidebar,
 * give it the style classes `card` and `fields`.
 *
 * Signal: submitted (), when Enter is pressed in a row. */
#define TACTUS_TYPE_FORM (tactus_form_get_type ())
G_DECLARE_FINAL_TYPE (TactusForm, tactus_form, TACTUS, FORM, GtkBox)

/* `index` counts the rows from 0, and `value` suits that row's field. To accept the value, store it
 * and call tactus_form_set_value(). To refuse it, return FALSE with an error for the row to show.
 */
typedef gboolean (*TactusFormChanged) (guint index, GVariant *value, gpointer data, GError **error);

/* `destroy` may be NULL. It is given `data` when the form is finalized. */
TactusForm *tactus_form_new (TactusFormChanged changed, gpointer data, GDestroyNotify destroy);
/* Appends a row for a field that outlives the form, and lends the row. */
GtkWidget *tactus_form_add (TactusForm *self, const TactusField *field);
/* Lends the row at that index, counted from 0. */
GtkWidget *tactus_form_get_row (TactusForm *self, guint index);
/* The first row whose field has that name, which the form must have. */
GtkWidget *tactus_form_find_row (TactusForm *self, const char *name);

/* From now on, positions are written as a bar and a beat of this timing. */
void tactus_form_set_timing (TactusForm *self, const TactusTiming *timing);
/* Shows a value without calling back. NULL shows that the values of several things differ. A
 * floating reference is taken over. */
void tactus_form_set_value (TactusForm *self, guint index, GVariant *value);
/* The value that a row's text would give if it were entered now, for a live preview. Returns NULL,
 * and shows no error, if the text does not parse or the row has no text entry. */
GVariant *tactus_form_dup_typed_value (TactusForm *self, guint index);
/* Enters any text that has been typed and not yet entered. Returns FALSE if any is refused. */
gboolean tactus_form_confirm (TactusForm *self);
/* Shows `reason`, which is plain text, under the text row that has the focus, or else under the
 * first text row. */
void tactus_form_refuse (TactusForm *self, const char *reason);

/* The label that stands above a form in the sidebar. `text` is plain. */
GtkWidget *tactus_form_heading_new (const char *text);
