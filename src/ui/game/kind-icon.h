/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "model/profile.h"

/* The type of note that a picture of the kind shows: the first that the kind can be on. */
TactusNoteType tactus_kind_get_pictured_type (const TactusProfile *profile,
                                              const TactusNoteKind *kind);

/* A small picture of one kind of note. */
GtkWidget *tactus_kind_icon_new (const TactusProfile *profile, const TactusNoteKind *kind);
