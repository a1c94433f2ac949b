/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/sidebar/field.h"

/* A popover of fields that asks for one command's values. Enter submits it, and it stays open until
 * the values are usable. It is destroyed once closed. */
#define TACTUS_TYPE_FORM (tactus_form_get_type ())
G_DECLARE_FINAL_TYPE (TactusForm, tactus_form, TACTUS, FORM, GtkPopover)

/* Returns whether the form is done with. `data` is the form's own. */
typedef gboolean (*TactusFormFunc) (TactusForm *form, TactusEditor *editor, gpointer data);

/* Takes over `data`, which may be NULL, and frees it with `destroy`. */
TactusForm *tactus_form_new (TactusEditor *editor, const char *title, const char *button,
                             TactusFormFunc submit, gpointer data, GDestroyNotify destroy);
/* Each lends back the row that it added. */
TactusField *tactus_form_add_field (TactusForm *self, TactusField *field);
GtkCheckButton *tactus_form_add_check (TactusForm *self, const char *label, gboolean is_active);
void tactus_form_offer_removal (TactusForm *self, TactusFormFunc remove);

/* Beside an area of `parent`. A NULL parent is the timeline, and a NULL area its playhead. */
void tactus_form_show (TactusForm *self, GtkWidget *parent, const GdkRectangle *area);
