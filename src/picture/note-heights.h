/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "picture/note-pen.h"

/* Chooses how high to draw each note's head, in pixels, and writes that to `heights`. A note gets
 * `usual_height` unless it would then crowd the note before or after it in one of its lanes. So a
 * view that is zoomed out can keep its notes thick, and still show each note of a quick run in one
 * lane. `notes` are in order of time. */
void tactus_note_heights_fit (const TactusTimeAxis *axis, const TactusNote *const *notes,
                              guint n_notes, double usual_height, double *heights);
