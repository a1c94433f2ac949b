/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "session/patterns/saved-pattern.h"

/* A small picture of a pattern's notes, with time running upward. `profile` gives the game's kinds
 * of note their looks, and may be NULL. The picture keeps its own references. */
GtkWidget *tactus_pattern_picture_new (const TactusPattern *pattern, const TactusProfile *profile);
