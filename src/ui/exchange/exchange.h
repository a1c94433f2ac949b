/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

extern const TactusCommand *const tactus_exchange_commands[];

/* Binds the import and export commands. */
void tactus_exchange_attach (TactusEditor *editor);
/* Asks how to read a foreign chart, then opens it as a song of its own. */
void tactus_exchange_import (TactusWindow *window, GFile *file);
