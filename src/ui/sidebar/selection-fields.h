/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/editor.h"

/* The properties of the selected notes, which it edits all at once. It hides itself while nothing
 * is selected. */
#define TACTUS_TYPE_SELECTION_FIELDS (tactus_selection_fields_get_type ())
G_DECLARE_FINAL_TYPE (TactusSelectionFields, tactus_selection_fields, TACTUS, SELECTION_FIELDS,
                      GtkBox)

GtkWidget *tactus_selection_fields_new (TactusEditor *editor);
