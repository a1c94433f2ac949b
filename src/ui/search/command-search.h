/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/widgets/window.h"

/* The panel that Ctrl+K opens. It finds a command, a section or a difficulty by name, and asks for
 * a command's parameters in the same place.
 *
 * Put it in an overlay above the window's content. It covers all of that while it is open, so that
 * a click beside the panel closes it and does not place a note. */
#define TACTUS_TYPE_COMMAND_SEARCH (tactus_command_search_get_type ())
G_DECLARE_FINAL_TYPE (TactusCommandSearch, tactus_command_search, TACTUS, COMMAND_SEARCH, AdwBin)

/* It starts closed. */
TactusCommandSearch *tactus_command_search_new (TactusWindow *window);
/* Opens or closes it. The search field has the focus by the time this returns, so the very next key
 * goes there. */
void tactus_command_search_toggle (TactusCommandSearch *self);
