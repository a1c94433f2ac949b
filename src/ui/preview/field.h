/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/preview/lane-keys.h"
#include "ui/preview/playtest.h"

/* The playing field: it draws the playtest's run, and nothing that the runtime does not tell it. */
#define TACTUS_TYPE_FIELD_VIEW (tactus_field_view_get_type ())
G_DECLARE_FINAL_TYPE (TactusFieldView, tactus_field_view, TACTUS, FIELD_VIEW, GtkWidget)

TactusFieldView *tactus_field_view_new (TactusPlaytest *playtest);

TactusPlaytest *tactus_field_view_get_playtest (TactusFieldView *self);
TactusFieldLayout tactus_field_view_get_layout (TactusFieldView *self);
/* For the difficulty shown. */
const TactusLaneKeys *tactus_field_view_get_keys (TactusFieldView *self);
