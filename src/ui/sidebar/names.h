/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "model/note.h"
#include "model/timing.h"

/* What the sidebar and the menus call things. All are translated. */

const char *tactus_note_type_get_title (TactusNoteType type);
const char *tactus_timing_kind_get_title (TactusTimingKind kind);
