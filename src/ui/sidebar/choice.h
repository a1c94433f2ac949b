/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* A row with a title and one of a few options, to go beside fields (field.h).
 *
 * Property: title. Signal: chosen (int index), only for the user's own choice. */
#define TACTUS_TYPE_CHOICE (tactus_choice_get_type ())
G_DECLARE_FINAL_TYPE (TactusChoice, tactus_choice, TACTUS, CHOICE, GtkBox)

/* Copies the translated labels, which end with NULL. */
void tactus_choice_set_options (TactusChoice *self, const char *const *labels);
/* A negative index shows that the values of several things differ. */
void tactus_choice_set_selected (TactusChoice *self, int index);
