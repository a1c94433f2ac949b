/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "ui/window.h"

/* Each is a command of the TactusWindow that is its owner. */
void tactus_preferences_show (gpointer window, int value);
void tactus_shortcuts_show (gpointer window, int value);
void tactus_about_show (gpointer window, int value);
