/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

extern const TactusCommand tactus_nudge_commands[];

/* Binds the commands that move the selection by a snap or a lane. A run of them is worked out from
 * where it began, so notes that the selection only passes over come back. */
void tactus_nudge_attach (TactusEditor *editor);
