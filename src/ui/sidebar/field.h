/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/editor.h"

/* A row with a title and a typed value, which says under itself why it refuses one. Several go in a
 * box with the style classes `card` and `fields`.
 *
 * A number takes a decimal point or comma, and Up and Down step it. Esc brings the old value back.
 *
 * Properties: title, unit, and for a number minimum, maximum, decimals and step.
 * Signal: entered () when changed text is confirmed by Enter, by leaving or by a shortcut such as
 * Ctrl+S. A handler reads it with one of the functions below. */
#define TACTUS_TYPE_FIELD (tactus_field_get_type ())
G_DECLARE_FINAL_TYPE (TactusField, tactus_field, TACTUS, FIELD, GtkBox)

TactusField *tactus_field_new (const char *title);
/* `unit` may be NULL. With no decimals it takes only whole numbers. */
TactusField *tactus_field_new_number (const char *title, const char *unit, double minimum,
                                      double maximum, int decimals);

GtkEditable *tactus_field_get_editable (TactusField *self);

/* None emits `entered`, or disturbs typing when the value is the one already shown. NULL and NAN
 * show that the values of several things differ. */
void tactus_field_set_text (TactusField *self, const char *text);
void tactus_field_set_number (TactusField *self, double number);
void tactus_field_set_position (TactusField *self, const TactusTiming *timing, gint64 ticks);
void tactus_field_set_meter (TactusField *self, int beats, int unit);

const char *tactus_field_get_text (TactusField *self);
/* Each refuses text that it cannot use, and then returns FALSE. A number whose text is unchanged
 * comes back as it was set, with all its digits. */
gboolean tactus_field_read_number (TactusField *self, double *number);
gboolean tactus_field_read_position (TactusField *self, const TactusTiming *timing, gint64 *ticks);
gboolean tactus_field_read_time (TactusField *self, double *time_s);
gboolean tactus_field_read_meter (TactusField *self, int *beats, int *unit);

/* Shows the plain `reason` until the text changes. */
void tactus_field_refuse (TactusField *self, const char *reason);
/* As tactus_editor_apply(), but shows a refusal in the field. Takes over the outcome. */
gboolean tactus_field_apply (TactusField *self, TactusEditor *editor, const char *label,
                             TactusOutcome *outcome);
