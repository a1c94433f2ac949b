/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

extern const TactusCommand *const tactus_editing_commands[];

/* Binds the editing commands, the lane keys, and the editors of timing points and sections. */
void tactus_editing_attach (TactusEditor *editor);
