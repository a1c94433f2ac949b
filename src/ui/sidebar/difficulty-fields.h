/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/editor.h"

/* The fields, counts and density of the chart shown. */
#define TACTUS_TYPE_DIFFICULTY_FIELDS (tactus_difficulty_fields_get_type ())
G_DECLARE_FINAL_TYPE (TactusDifficultyFields, tactus_difficulty_fields, TACTUS, DIFFICULTY_FIELDS,
                      GtkBox)

GtkWidget *tactus_difficulty_fields_new (TactusEditor *editor);
