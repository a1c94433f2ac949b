/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/commands.h"
#include "ui/editor.h"

/* The waveform, the grid and the notes, and the pointer's work on them. Popovers may be its
 * children.
 *
 * Signal: reveal (gint64 from_ticks, gint64 to_ticks) goes to the stretch unless some of it is in
 * view. */
#define TACTUS_TYPE_TIMELINE (tactus_timeline_get_type ())
G_DECLARE_FINAL_TYPE (TactusTimeline, tactus_timeline, TACTUS, TIMELINE, GtkWidget)

extern const TactusCommand *const tactus_timeline_commands[];

GtkWidget *tactus_timeline_new (TactusEditor *editor);
/* As of now; its timing is lent until the song changes. */
TactusGeometry tactus_timeline_get_geometry (TactusTimeline *self);
