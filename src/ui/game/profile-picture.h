/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "model/profile.h"

/* Makes the area show lanes with a note of each of the profile's types and kinds, and a track for
 * each of its events. */
void tactus_profile_picture_show (GtkDrawingArea *area, const TactusProfile *profile);
