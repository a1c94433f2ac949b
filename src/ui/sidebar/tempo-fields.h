/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/editor.h"

/* The tempo and the meter in force at the playhead, and the offset, as a card of fields. More rows
 * may be appended to it. */
#define TACTUS_TYPE_TEMPO_FIELDS (tactus_tempo_fields_get_type ())
G_DECLARE_FINAL_TYPE (TactusTempoFields, tactus_tempo_fields, TACTUS, TEMPO_FIELDS, GtkBox)

GtkBox *tactus_tempo_fields_new (TactusEditor *editor);
