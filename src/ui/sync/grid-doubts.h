/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/widgets/window.h"

/* Finds the stretches in which the song's grid is off the music, after every change of timing, and
 * marks them on the overview. */

extern const TactusCommand tactus_grid_doubts_commands[];

/* Starts doing so for a session, and binds the commands above. */
void tactus_grid_doubts_attach (TactusSession *session);
