/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "picture/note-pen.h"
#include "ui/widgets/paint-screen.h"

/* Fills a polygon with smooth edges. No horizontal line may cross it more than once, which holds
 * for every convex polygon and for the body of a slide. It suits a shape that is large or changes
 * in every frame, because a GPU draws it with no upload. */
void tactus_paint_polygon (GtkSnapshot *snapshot, const GdkRGBA *color, const TactusCorner *corners,
                           guint n_corners);
